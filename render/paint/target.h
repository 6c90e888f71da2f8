/* Where painters draw: a cairo_t, and what they may assume about it. */
#ifndef CEL_PAINT_TARGET_H
#define CEL_PAINT_TARGET_H

#include "geom/color.h"
#include "geom/matrix.h"

#include <cairo.h>

typedef enum cel_paint_failure {
    CEL_PAINT_OK,
    CEL_PAINT_NO_MEMORY,
    CEL_PAINT_TOO_MANY_DASHES,
    CEL_PAINT_LAYER_TOO_LARGE
} cel_paint_failure_t;

typedef struct cel_raster cel_raster_t;
typedef struct cel_clip_mask cel_clip_mask_t;

/* Device space is that of the identity matrix. */
typedef struct cel_target {
    cairo_t *cr;
    cel_rect_t window; /* nothing outside it will be seen */
    cel_rect_t ink;    /* the part of the window that the current item can touch */
    int wanted_left,
        wanted_right; /* unless both are 0, pixels of `ink` outside these may be left wrong */
    /* The target is our own image and only `window` clips it, so fast paths may write pixels. */
    bool direct;
    const cel_clip_mask_t *clip; /* if set, it is not direct, but they may write through this */
    cel_raster_t *raster;        /* the fast paths' memory; NULL turns them off */
    bool avx2, vector;
    cel_color_t silhouette; /* unless it is transparent, it stands for every plain colour */
    cel_paint_failure_t failure;
} cel_target_t;

static inline bool
cel_target_is_quick(const cel_target_t *target)
{
    return target->direct || target->clip;
}

static inline void
cel_target_set_matrix(const cel_target_t *target, cel_matrix_t matrix)
{
    cairo_set_matrix(target->cr, &(cairo_matrix_t){matrix.a, matrix.b, matrix.c, matrix.d,
                                                   matrix.tx, matrix.ty});
}

static inline cel_matrix_t
cel_target_matrix(const cel_target_t *target)
{
    cairo_matrix_t matrix;

    cairo_get_matrix(target->cr, &matrix);
    return (cel_matrix_t){matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.x0, matrix.y0};
}

static inline void
cel_set_color(cairo_t *cr, cel_color_t color, double alpha)
{
    cairo_set_source_rgba(cr, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                          color.a / 255.0 * alpha);
}

/* Narrows the clip to whole device pixels. It drops the current path. */
void cel_target_clip_to(const cel_target_t *target, cel_rect_t rect);

/*
 * Starts a transparent group as large as `rect`, to be drawn on without the outer clip or operator.
 * It leaves the clip narrowed to `rect` after the pop, so call it inside a save.
 */
void cel_target_push_group(const cel_target_t *target, cel_rect_t rect);

#endif
