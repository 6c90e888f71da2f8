/* Rects, ellipses and paths. */
#ifndef CEL_KIND_SHAPES_H
#define CEL_KIND_SHAPES_H

#include "kind/kind.h"

/* The own struct of a rect, and of a path. */
typedef struct cel_shape_content {
    union {
        const cel_numbers_t *radius;
        const cel_outline_t *outline;
    };
} cel_shape_content_t;

static inline const cel_shape_content_t *
cel_shape_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

/* A rect's corner radii, clockwise from the top left. */
void cel_content_radii(const cel_content_t *content, double radii[4]);

#endif
