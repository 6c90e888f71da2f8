/* Which fills and strokes the fast paths take, and how their rows reach the pixels. */
#include "paint/raster/raster.h"

#include "paint/raster/clip.h"
#include "paint/raster/gradient-row.h"
#include "paint/raster/scratch.h"

typedef struct compositor {
    cel_row_sink_t sink;
    const cel_target_t *target;
    cel_rows_t rows;
    cairo_operator_t blend;
    uint32_t color;
    const cel_gradient_rows_t *gradient; /* or NULL, for the colour */
} compositor_t;

static uint32_t
premultiplied(cel_color_t color, double alpha)
{
    double opacity = color.a * alpha / 255;

    return (uint32_t)(255 * opacity + 0.5) << 24 | (uint32_t)(color.r * opacity + 0.5) << 16 |
           (uint32_t)(color.g * opacity + 0.5) << 8 | (uint32_t)(color.b * opacity + 0.5);
}

static void
composite_row(cel_row_sink_t *sink, int x, int y, int count, uint16_t *weights)
{
    const compositor_t *compositor = (compositor_t *)sink;
    const cel_target_t *target = compositor->target;
    cel_interval_t span = {x, x + count};

    weights = cel_clip_weights(target->clip, y, &span, weights);
    if (!weights)
        return;
    uint32_t *pixels = cel_rows_at(&compositor->rows, span.start, y);
    count = span.end - span.start;
    if (!compositor->gradient && compositor->blend == CAIRO_OPERATOR_OVER) {
        (target->avx2 ? cel_span_color_avx2 : cel_span_color)(pixels, count, weights,
                                                              compositor->color);
        return;
    }
    if (compositor->gradient)
        cel_gradient_row(compositor->gradient, target->raster->colors, span.start, y, count,
                         target->avx2);
    cel_span_composite(target, compositor->blend, pixels, count, weights, target->raster->colors);
}

static void
trace_fill(cel_lines_t *lines, const void *path)
{
    cel_lines_add_fill(lines, path, 1);
}

bool
cel_paint_quickly(const cel_drawing_t *drawing, cel_target_t *target, const cel_outline_t *path,
                  const cel_pen_t *pen)
{
    const cel_content_t *content = drawing->content;
    const cel_brush_t *brush = pen ? &content->style.stroke : &content->style.fill;
    cel_matrix_t matrix = cel_target_matrix(target);
    cel_gradient_rows_t gradient;
    cel_ring_t ring;

    if (!cel_can_span(drawing, target) ||
        !cel_is_near(cel_matrix_apply_box(matrix, cel_drawing_ink(drawing))))
        return false;
    /* Glyphs may overlap a little; summing their areas is what font rasterisers do too. */
    cel_tracer_t trace = pen                              ? cel_ring_init(&ring, content, pen)
                         : content->kind == CEL_KIND_PATH ? NULL
                                                          : trace_fill;
    /* The first edition has no more than this. */
    if (!target->raster && (!trace || brush->paint))
        return false;
    if (pen && cel_count_dashes(path, pen) >= (double)cel_pen_dash_limit(pen))
        return false;
    if (brush->paint &&
        !cel_gradient_rows_init(&gradient, brush->paint,
                                cel_paint_space(matrix, pen ? content->style.stroke_matrix
                                                            : content->style.fill_matrix),
                                drawing->alpha))
        return false;

    compositor_t compositor = {{composite_row},
                               target,
                               cel_rows_begin(target),
                               drawing->blend,
                               premultiplied(brush->color, drawing->alpha),
                               brush->paint ? &gradient : NULL};
    cel_rect_t area = compositor.rows.area;
    if (!compositor.rows.first)
        return true;
    for (int i = 0; !brush->paint && drawing->blend != CAIRO_OPERATOR_OVER && i < area.width; i++)
        target->raster->colors[i] = compositor.color;
    if (trace)
        cel_cover_by_area(target, area, trace, pen ? (const void *)&ring : path, &compositor.sink);
    else
        cel_cover_by_winding(target, area, path, pen, content->style.even_odd, &compositor.sink);
    cel_rows_end(target);
    return true;
}
