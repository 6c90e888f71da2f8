/* The fast paths' inner loops: a row of pixels at a time, without Cairo. */
#ifndef CEL_PAINT_SPAN_H
#define CEL_PAINT_SPAN_H

#include "image/cpu.h"
#include "paint/painters.h"

/* The pixels of a quick target's `ink`; none if Cairo has failed. */
typedef struct cel_rows {
    uint32_t *first;
    size_t stride;
    cel_rect_t area;
    int right; /* of the whole surface */
} cel_rows_t;

cel_rows_t cel_rows_begin(const cel_target_t *target);
void cel_rows_end(const cel_target_t *target);

static inline uint32_t *
cel_rows_at(const cel_rows_t *rows, int x, int y)
{
    return rows->first + (size_t)(y - rows->area.y) * rows->stride + (x - rows->area.x);
}

/* Whether the target and the drawing's blend allow the fast paths. */
bool cel_can_span(const cel_drawing_t *drawing, const cel_target_t *target);

/* Premultiplied colours through weights. It may read 8 more of each. */
void cel_span_composite(const cel_target_t *target, cairo_operator_t blend, uint32_t *pixels,
                        int count, const uint16_t *weights, const uint32_t *colors);

/* Paints the target's `ink`. Without `soft_edges`, all of it lies inside the texels. */
void cel_paint_spans(const cel_drawing_t *drawing, const cel_target_t *target, cel_texels_t texels,
                     cel_matrix_t to_texels, bool soft_edges);

/* The loops below are source-over. */

/* What is the same for every row. Both versions of a loop follow the same arithmetic. */
typedef struct cel_sampler {
    cel_texels_t texels;
    float step_u, step_v;           /* texels from one pixel to the next */
    float sharpness_u, sharpness_v; /* pixels to a texel, across the edges */
    float shift_u, shift_v;         /* half a texel, or the bias of nearest sampling */
    float weight;                   /* alpha, in 256ths */
    bool nearest, soft_edges;
} cel_sampler_t;

/* (u, v) is where the centre of the pixel `skipped` before the first lies among the texels. */
void cel_span_sample(uint32_t *pixels, int count, const cel_sampler_t *sampler, float u, float v,
                     int skipped);

/* Texels that lie exactly on pixels. */
void cel_span_blend(uint32_t *pixels, int count, const uint32_t *texels, uint32_t weight);

/* Weights from the running sum of cells. These three may read and set weights up to a multiple
 * of 8. */
void cel_span_sum(uint16_t *weights, int count, const int32_t *cells);
void cel_span_color(uint32_t *pixels, int count, const uint16_t *weights, uint32_t color);
void cel_span_colors(uint32_t *pixels, int count, const uint16_t *weights, const uint32_t *colors);

#if CEL_HAVE_AVX2
void cel_span_sum_avx2(uint16_t *weights, int count, const int32_t *cells);
void cel_span_color_avx2(uint32_t *pixels, int count, const uint16_t *weights, uint32_t color);
void cel_span_colors_avx2(uint32_t *pixels, int count, const uint16_t *weights,
                          const uint32_t *colors);
void cel_span_sample_avx2(uint32_t *pixels, int count, const cel_sampler_t *sampler, float u,
                          float v, int skipped);
void cel_span_blend_avx2(uint32_t *pixels, int count, const uint32_t *texels, uint32_t weight);
#else
#define cel_span_sum_avx2 cel_span_sum
#define cel_span_color_avx2 cel_span_color
#define cel_span_colors_avx2 cel_span_colors
#define cel_span_sample_avx2 cel_span_sample
#define cel_span_blend_avx2 cel_span_blend
#endif

#endif
