/*
 * The route of the fast paths: any source, through any rows of coverage and the target's clip, with
 * any blend. None of those knows of the others.
 */
#ifndef CEL_PAINT_RASTER_COMPOSITOR_H
#define CEL_PAINT_RASTER_COMPOSITOR_H

#include "paint/loops/loops.h"
#include "paint/painters.h"

/* Pixels that may be written. */
typedef struct cel_rows {
    uint32_t *first;
    size_t stride;
    cel_rect_t area;
    const uint32_t *end; /* of the memory that they lie in, which no other thread writes */
} cel_rows_t;

/* The part of an image surface that is in `area`; none if Cairo has failed. */
cel_rows_t cel_rows_of(cairo_surface_t *surface, cel_rect_t area);

static inline uint32_t *
cel_rows_at(const cel_rows_t *rows, int x, int y)
{
    return rows->first + (size_t)(y - rows->area.y) * rows->stride + (x - rows->area.x);
}

typedef enum cel_source_kind {
    CEL_SOURCE_COLOR,
    CEL_SOURCE_GRADIENT,
    CEL_SOURCE_SAMPLED,
    CEL_SOURCE_PLACED /* texels that lie exactly on pixels */
} cel_source_kind_t;

/* Its sink takes rows inside `rows.area`. */
typedef struct cel_compositor {
    cel_row_sink_t sink;
    cel_rows_t rows;
    const cel_loops_t *loops;
    cel_target_t *target;
    cel_blending_t mix;
    cel_blend_loop_t blend;
    uint16_t thickening;
    cel_source_kind_t kind;
    /* Pixels are numbered from the corner of `rows.area`. */
    union {
        uint32_t color;
        cel_gradient_t gradient;
        cel_sampler_t sampler;
        struct {
            cel_texels_t texels;
            int x, y; /* of the first, in device space */
        } placed;
    } source;
    cel_stretch_t stretch; /* for the sampler */
    cel_curves_t curves;   /* for a colour in a costly mode */
} cel_compositor_t;

/* For the `ink` of a quick target. False if it has no pixels. Set a source next. */
bool cel_compositor_begin(cel_compositor_t *compositor, cel_target_t *target,
                          cairo_operator_t blend);

/* Likewise for other `rows`, where the target gives only its clip, memory and loops. */
void cel_compositor_begin_rows(cel_compositor_t *compositor, cel_target_t *target, cel_rows_t rows,
                               cairo_operator_t blend);

void cel_compositor_set_color(cel_compositor_t *compositor, cel_color_t color, double alpha);

/* Paint only inside the texels afterwards. `alpha` is a weight. */
void cel_compositor_place(cel_compositor_t *compositor, cel_texels_t texels, int x, int y,
                          uint16_t alpha);

/* Paints a rectangle wholly. */
void cel_compositor_fill(cel_compositor_t *compositor, cel_rect_t rect);

/* The next two are false for a source that floats cannot hold, which is left to Cairo. */
bool cel_compositor_set_gradient(cel_compositor_t *compositor, const cel_paint_t *paint,
                                 cel_matrix_t to_device, double alpha);

typedef enum cel_edge_kind {
    CEL_EDGE_NONE,   /* the coverage ends the picture */
    CEL_EDGE_SHARP,  /* it ends as a shape does */
    CEL_EDGE_FADING, /* it is sampled as if transparent texels lay around it */
} cel_edge_kind_t;

/* Texels as a source. The arrays are for across and down. */
typedef struct cel_image_source {
    cel_texels_t texels;
    cel_matrix_t from_device;
    cel_box_t box; /* of the edges, in texels */
    cel_edge_kind_t edges[2];
    bool repeats[2];
} cel_image_source_t;

/* Takes the drawing's alpha and smoothing. The caller has picked a mipmap, if one is needed. */
bool cel_compositor_set_picture(cel_compositor_t *compositor, const cel_drawing_t *drawing,
                                const cel_image_source_t *picture);

/* Paints that picture, up to its edges. */
void cel_compositor_fill_picture(cel_compositor_t *compositor);

/* Whether all that it does is to lay one colour over pixels, which loops have short cuts for. */
static inline bool
cel_compositor_is_plain(const cel_compositor_t *compositor)
{
    return compositor->kind == CEL_SOURCE_COLOR && compositor->mix.blend == CAIRO_OPERATOR_OVER &&
           !compositor->target->clip;
}

/* For a row whose `pixels` or `colors` have no room for a loop to run over. */
void cel_blend_tightly(cel_blend_loop_t blend, uint32_t *pixels, int count, const uint16_t *weights,
                       const uint32_t *colors, cel_blending_t mix);

static inline bool
cel_has_room(const uint32_t *first, int count, const uint32_t *end)
{
    return end - first >= count + CEL_OVERRUN;
}

/* How many rows of a rectangle of that size, from the first on, have such room. */
static inline int
cel_rows_with_room(const uint32_t *first, size_t stride, cel_rect_t size, const uint32_t *end)
{
    while (size.height > 0 &&
           !cel_has_room(first + (size_t)(size.height - 1) * stride, size.width, end))
        size.height--;
    return size.height;
}

static inline const uint32_t *
cel_texels_end(const cel_texels_t *texels)
{
    return texels->pixels + (size_t)(texels->height - 1) * (size_t)texels->stride + texels->width;
}

#endif
