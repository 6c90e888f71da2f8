/* Finding the rows of pixels that a sprite covers. */
#include "paint/span.h"

#include "paint/raster/clip.h"
#include "paint/raster/scratch.h"

cel_rows_t
cel_rows_begin(const cel_target_t *target)
{
    cairo_surface_t *surface = cairo_get_group_target(target->cr);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface) / sizeof *pixels;
    double x, y;

    cairo_surface_get_device_offset(surface, &x, &y);
    cel_rect_t area = cel_rect_intersect(
        target->ink, (cel_rect_t){(int)-x, (int)-y, cairo_image_surface_get_width(surface),
                                  cairo_image_surface_get_height(surface)});
    if (!pixels || cel_rect_is_empty(area))
        return (cel_rows_t){0};
    return (cel_rows_t){pixels + (size_t)(area.y + y) * stride + (size_t)(area.x + x), stride, area,
                        (int)-x + cairo_image_surface_get_width(surface)};
}

void
cel_rows_end(const cel_target_t *target)
{
    cairo_surface_mark_dirty(cairo_get_group_target(target->cr));
}

/* One row of a sprite. Under a clip or a blend, it is first drawn on its own. */
typedef struct span {
    const cel_target_t *target;
    cairo_operator_t blend;
    cel_rows_t rows;

    cel_interval_t pixels;
    int unwanted; /* pixels before those, which arithmetic still counts from */
    uint32_t *first;
    const uint16_t *weights;
} span_t;

static bool
begin_span(span_t *span, int start, int end, int y)
{
    const cel_target_t *target = span->target;
    cel_interval_t *pixels = &span->pixels;

    *pixels = (cel_interval_t){
        start, target->wanted_right && target->wanted_right < end ? target->wanted_right : end};
    span->weights = target->clip                         ? cel_clip_row(target->clip, y, pixels)
                    : span->blend == CAIRO_OPERATOR_OVER ? NULL
                                                         : target->raster->full_weights;
    span->unwanted = target->wanted_right && target->wanted_left > pixels->start
                         ? target->wanted_left - pixels->start
                         : 0;
    pixels->start += span->unwanted;
    if (pixels->start >= pixels->end || (target->clip && !span->weights))
        return false;
    if (span->weights) {
        span->weights += span->unwanted;
        span->first = memset(target->raster->colors, 0,
                             sizeof(uint32_t) * (size_t)(pixels->end - pixels->start));
    } else {
        span->first = cel_rows_at(&span->rows, pixels->start, y);
    }
    return true;
}

static void
end_span(const span_t *span, int y)
{
    if (span->weights)
        cel_span_composite(span->target, span->blend,
                           cel_rows_at(&span->rows, span->pixels.start, y),
                           span->pixels.end - span->pixels.start, span->weights, span->first);
}

static bool
lies_on_pixels(cel_matrix_t matrix)
{
    return matrix.a == 1 && matrix.b == 0 && matrix.c == 0 && matrix.d == 1 &&
           matrix.tx == floor(matrix.tx) && matrix.ty == floor(matrix.ty);
}

static void
copy_rows(span_t span, cel_texels_t texels, cel_matrix_t to_texels, uint32_t weight)
{
    int left = (int)-to_texels.tx, top = (int)-to_texels.ty;
    cel_rect_t inside =
        cel_rect_intersect(span.rows.area, (cel_rect_t){left, top, texels.width, texels.height});

    for (int y = inside.y; inside.width > 0 && y < inside.y + inside.height; y++) {
        if (!begin_span(&span, inside.x, inside.x + inside.width, y))
            continue;
        const uint32_t *row =
            texels.pixels + (size_t)(y - top) * (size_t)texels.stride + (span.pixels.start - left);
        int count = span.pixels.end - span.pixels.start;
        if (texels.opaque && weight == 256)
            memcpy(span.first, row, sizeof *row * (size_t)count);
        else
            (span.target->avx2 ? cel_span_blend_avx2 : cel_span_blend)(span.first, count, row,
                                                                       weight);
        end_span(&span, y);
    }
}

/* Narrows [*first, *last] to the pixels at which start + pixel · step lies within `margin` of
 * 0..size. */
static inline void
narrow(double start, double step, double size, double margin, double *first, double *last)
{
    if (step == 0) {
        if (start < -margin || start > size + margin)
            *last = -1;
        return;
    }
    double enters = (-margin - start) / step, leaves = (size + margin - start) / step;
    *first = cel_max(*first, cel_min(enters, leaves));
    *last = cel_min(*last, cel_max(enters, leaves));
}

static void
sample_rows(span_t span, const cel_sampler_t *sampler, cel_matrix_t to_texels)
{
    const cel_rows_t rows = span.rows;
    double margin_u = 0.5 / sampler->sharpness_u, margin_v = 0.5 / sampler->sharpness_v;

    for (int y = 0; y < rows.area.height; y++) {
        cel_point_t start =
            cel_transform(&to_texels, (cel_point_t){rows.area.x + 0.5, rows.area.y + y + 0.5});
        double first = 0, last = rows.area.width - 1;
        if (sampler->soft_edges) {
            narrow(start.x, to_texels.a, sampler->texels.width, margin_u, &first, &last);
            narrow(start.y, to_texels.b, sampler->texels.height, margin_v, &first, &last);
        }
        if (!(first <= last))
            continue;
        if (!begin_span(&span, rows.area.x + (int)first, rows.area.x + (int)last + 1,
                        rows.area.y + y))
            continue;
        int x = span.pixels.start - span.unwanted - rows.area.x;
        (span.target->avx2 ? cel_span_sample_avx2 : cel_span_sample)(
            span.first, span.pixels.end - span.pixels.start, sampler,
            (float)(start.x + x * to_texels.a), (float)(start.y + x * to_texels.b), span.unwanted);
        end_span(&span, rows.area.y + y);
    }
}

void
cel_paint_spans(const cel_drawing_t *drawing, const cel_target_t *target, cel_texels_t texels,
                cel_matrix_t to_texels, bool soft_edges)
{
    const span_t span = {target, drawing->blend, cel_rows_begin(target)};
    double rate_u = hypot(to_texels.a, to_texels.c), rate_v = hypot(to_texels.b, to_texels.d);
    /* Bounded so that no product in single precision overflows. */
    const double sharpest = 1e20;
    bool nearest = drawing->smoothing == CEL_SMOOTHING_NEAREST;
    cel_sampler_t sampler = {texels,
                             (float)to_texels.a,
                             (float)to_texels.b,
                             (float)cel_min(1 / rate_u, sharpest),
                             (float)cel_min(1 / rate_v, sharpest),
                             nearest ? (float)cel_nearest_bias(rate_u) : 0.5F,
                             nearest ? (float)cel_nearest_bias(rate_v) : 0.5F,
                             (float)(drawing->alpha * 256),
                             nearest,
                             soft_edges};

    if (!span.rows.first || !(rate_u < 1e4 * texels.width && rate_v < 1e4 * texels.height))
        return;
    if (lies_on_pixels(to_texels))
        copy_rows(span, texels, to_texels, (uint32_t)lrintf(sampler.weight));
    else
        sample_rows(span, &sampler, to_texels);
    cel_rows_end(target);
}
