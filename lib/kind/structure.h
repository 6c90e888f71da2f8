/* The kinds with no picture of their own: groups, cameras, includes and callbacks. */
#ifndef CEL_KIND_STRUCTURE_H
#define CEL_KIND_STRUCTURE_H

#include "kind/kind.h"

typedef struct cel_camera_content {
    double zoom;
} cel_camera_content_t;

typedef struct cel_include {
    const char *file;
} cel_include_t;

typedef struct cel_callback {
    void (*draw)(void); /* a cel_draw_t, which this library cannot name without Cairo */
    void *data;
} cel_callback_t;

static inline const cel_camera_content_t *
cel_camera_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

static inline const cel_include_t *
cel_include_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

static inline const cel_callback_t *
cel_callback_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

#endif
