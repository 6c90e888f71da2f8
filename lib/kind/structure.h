/* The kinds with no picture of their own: groups, cameras, includes and callbacks. */
#ifndef CEL_KIND_STRUCTURE_H
#define CEL_KIND_STRUCTURE_H

#include "base/memory.h"
#include "kind/kind.h"

typedef struct cel_camera_content {
    double zoom;
} cel_camera_content_t;

/* What an include's `set` does to one node. */
typedef struct cel_change {
    const char *path; /* shared; below the included root */
    const cel_property_t *property;
    cel_slot_t value;
} cel_change_t;

typedef CEL_ARRAY(cel_change_t) cel_change_list_t;

typedef struct cel_include {
    const char *file, *level, *animation;
    double animation_offset;
    cel_point_t frame;                /* its file's size */
    cel_change_list_t *changes;       /* a shared block, or NULL */
    const struct cel_clip_set *clips; /* its file's, likewise */
} cel_include_t;

typedef struct cel_callback {
    void (*draw)(void); /* a cel_draw_t, which this library cannot name without Cairo */
    void *data;
    const void *held; /* a shared block that lasts as long as the node and its copies, or NULL */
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

/* Its `width` and `height`, or else its file's. */
cel_point_t cel_include_size(const cel_content_t *content);

/* How far an include's anchor moves the included root. */
cel_point_t cel_include_shift(const cel_content_t *content);

/* `content` has one owner. */
static inline cel_include_t *
cel_include_edit(cel_content_t *content)
{
    return (cel_include_t *)(content + 1);
}

static inline const cel_callback_t *
cel_callback_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

#endif
