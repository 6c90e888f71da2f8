/* Which fills and strokes the fast paths take, and how their rows reach the pixels. */
#include "paint/raster/raster.h"

#include "paint/raster/clip.h"
#include "paint/raster/gradient-row.h"
#include "paint/raster/scratch.h"

#include "kind/shapes.h"

typedef struct compositor {
    cel_row_sink_t sink;
    const cel_target_t *target;
    cel_rows_t rows;
    cairo_operator_t blend;
    uint32_t color;
    void (*paint_color)(uint32_t *pixels, int count, const uint16_t *weights, uint32_t color);
    uint16_t thickening;
    bool has_gradient;
    cel_gradient_rows_t gradient;
} compositor_t;

static uint32_t
premultiplied(cel_color_t color, double alpha)
{
    double opacity = color.a * alpha / 255;

    return (uint32_t)(255 * opacity + 0.5) << 24 | (uint32_t)(color.r * opacity + 0.5) << 16 |
           (uint32_t)(color.g * opacity + 0.5) << 8 | (uint32_t)(color.b * opacity + 0.5);
}

/* Storing a part of a vector is slow, so the last is filled up with weights that change nothing. */
static inline int
pad_row(const compositor_t *compositor, int x, int count, uint16_t *weights)
{
    if (x + count + 8 > compositor->rows.right)
        return count;
    memset(weights + count, 0, 8 * sizeof *weights);
    return (count + 7) & ~7;
}

/* One colour, source-over, with no clip. */
static void
composite_plain_row(cel_row_sink_t *sink, int x, int y, int count, uint16_t *weights)
{
    const compositor_t *compositor = (compositor_t *)sink;

    compositor->paint_color(cel_rows_at(&compositor->rows, x, y),
                            pad_row(compositor, x, count, weights), weights, compositor->color);
}

static void
composite_row(cel_row_sink_t *sink, int x, int y, int count, uint16_t *weights)
{
    const compositor_t *compositor = (compositor_t *)sink;
    const cel_target_t *target = compositor->target;
    const uint16_t thickening = compositor->thickening;
    cel_interval_t span = {x, x + count};

    /* Whole vectors, which the compiler needs. */
    for (int i = 0; thickening && i < count; i += 8)
        for (int lane = 0; lane < 8; lane++)
            weights[i + lane] = cel_thicken(weights[i + lane], thickening);
    weights = cel_clip_weights(target->clip, y, &span, weights);
    if (!weights)
        return;
    uint32_t *pixels = cel_rows_at(&compositor->rows, span.start, y);
    count = pad_row(compositor, span.start, span.end - span.start, weights);
    if (!compositor->has_gradient && compositor->blend == CAIRO_OPERATOR_OVER) {
        compositor->paint_color(pixels, count, weights, compositor->color);
        return;
    }
    if (compositor->has_gradient)
        cel_gradient_row(&compositor->gradient, target->raster->colors, span.start, y, count,
                         target->avx2);
    cel_span_composite(target, compositor->blend, pixels, count, weights, target->raster->colors);
}

static bool
is_eligible(const cel_drawing_t *drawing, const cel_target_t *target)
{
    return cel_can_span(drawing, target) &&
           cel_is_near(cel_matrix_apply_box(cel_target_matrix(target), cel_drawing_ink(drawing)));
}

/* False for a paint that is Cairo's. Otherwise call cel_rows_end() afterwards. */
static bool
begin(compositor_t *compositor, const cel_drawing_t *drawing, const cel_target_t *target,
      bool strokes)
{
    const cel_style_t *style = &drawing->content->style;
    const cel_brush_t *brush = strokes ? &style->stroke : &style->fill;

    compositor->has_gradient = brush->paint != NULL;
    if (brush->paint && !cel_gradient_rows_init(
                            &compositor->gradient, brush->paint,
                            cel_paint_space(cel_target_matrix(target),
                                            strokes ? style->stroke_matrix : style->fill_matrix),
                            drawing->alpha))
        return false;
    compositor->target = target;
    compositor->rows = cel_rows_begin(target);
    compositor->blend = drawing->blend;
    compositor->color = premultiplied(brush->color, drawing->alpha);
    compositor->thickening = strokes ? 0 : cel_thickening(style);
    compositor->paint_color = target->avx2 ? cel_span_color_avx2 : cel_span_color;
    compositor->sink.add = brush->paint || compositor->thickening || target->clip ||
                                   drawing->blend != CAIRO_OPERATOR_OVER
                               ? composite_row
                               : composite_plain_row;
    for (int i = 0;
         !brush->paint && drawing->blend != CAIRO_OPERATOR_OVER && i < compositor->rows.area.width;
         i++)
        target->raster->colors[i] = compositor->color;
    return true;
}

/* A box, and a hole in it that may be empty. */
static void
trace_frame(cel_lines_t *lines, const void *data)
{
    const cel_box_t *boxes = data;
    cel_outline_room_t room;

    for (int i = 0; i < 2 && !cel_box_is_empty(boxes[i]); i++)
        cel_lines_add_fill(lines, cel_outline_rect(&room, boxes[i], NULL), i ? -1 : 1);
}

/* Scanlines would place a level edge only to a sixteenth of a pixel, and small boxes cost more. */
static bool
is_upright_frame(const cel_content_t *content, cel_matrix_t matrix, const cel_pen_t *pen,
                 cel_box_t boxes[2])
{
    if (content->kind != CEL_KIND_RECT || cel_shape_of(content)->radius ||
        !cel_matrix_is_upright(matrix))
        return false;
    cel_box_t box = cel_content_box(content, (cel_point_t){0, 0});
    boxes[0] = pen ? cel_box_grow(box, pen->width / 2) : box;
    boxes[1] = pen ? cel_box_grow(box, -pen->width / 2) : CEL_BOX_EMPTY;
    return !pen || (pen->dash_count == 0 && pen->join == CEL_JOIN_MITER &&
                    pen->miter_limit >= M_SQRT2 && !cel_box_is_empty(boxes[1]));
}

bool
cel_paint_quickly(const cel_drawing_t *drawing, cel_target_t *target, const cel_outline_t *path,
                  const cel_pen_t *pen)
{
    const cel_content_t *content = drawing->content;
    cel_matrix_t matrix = cel_target_matrix(target);
    compositor_t compositor;
    cel_box_t boxes[2];

    if (!is_eligible(drawing, target) || (pen && cel_has_many_dashes(path, pen)) ||
        !begin(&compositor, drawing, target, pen))
        return false;
    if (is_upright_frame(content, matrix, pen, boxes))
        cel_cover_by_area(matrix, compositor.rows.area, trace_frame, boxes, &compositor.sink,
                          target->avx2);
    else
        cel_cover_by_winding(target, compositor.rows.area, path, pen,
                             content->style.even_odd && content->kind != CEL_KIND_TEXT,
                             &compositor.sink);
    cel_rows_end(target);
    return true;
}

bool
cel_paint_glyphs_quickly(const cel_drawing_t *drawing, cel_target_t *target,
                         const cel_placed_outline_t *glyphs, size_t count,
                         const cel_text_fit_t *fit)
{
    compositor_t compositor;

    if (drawing->content->style.stroke.set || !is_eligible(drawing, target) ||
        !cel_glyphs_are_small(cel_target_matrix(target), glyphs, count) ||
        !begin(&compositor, drawing, target, false))
        return false;
    if (compositor.rows.first)
        cel_cover_by_glyphs(target, compositor.rows.area, glyphs, count, fit, &compositor.sink);
    cel_rows_end(target);
    return true;
}
