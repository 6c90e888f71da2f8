#include "paint/painters.h"

/* Leaves `style` with only the fill, or only the stroke, that a piece gets. False for none. */
static bool
take_brush(cel_style_t *style, const cel_coat_t *coat, bool stroke)
{
    bool fills = coat->fill.set || cel_style_fills(style);

    if (coat->stroke.set)
        *style = (cel_style_t){.fill = style->fill,
                               .stroke = coat->stroke,
                               .line_width = coat->line_width,
                               .join = CEL_JOIN_ROUND};
    if (coat->fill.set)
        style->fill = coat->fill;
    style->fill.set = !stroke;
    style->stroke.set = stroke && style->stroke.set && !coat->unstroked;
    return stroke ? style->stroke.set : fills;
}

static bool
has_own_paint(const cel_coat_t *coat)
{
    return coat->fill.set || coat->stroke.set || coat->unstroked;
}

/* Browsers put a level baseline on a pixel's edge, which keeps small text crisp. */
static void
snap_baseline(const cel_canvas_t *canvas, double baseline)
{
    cel_matrix_t matrix = cel_canvas_matrix(canvas);
    double y = matrix.d * baseline + matrix.ty;

    if (canvas->vector || matrix.b != 0 || !isfinite(y))
        return;
    matrix.ty += floor(y + 0.5) - y;
    cel_canvas_set_matrix(canvas, matrix);
}

static void
paint_pieces(const cel_drawing_t *drawing, cel_canvas_t *canvas, bool stroke)
{
    const cel_text_layout_t *layout = drawing->asset.text;
    const cel_coat_t *coats = layout->coats.items;
    bool has_gradient = drawing->content->style.fill.paint || drawing->content->style.stroke.paint;

    for (size_t first = 0, end; first < layout->pieces.count; first = end) {
        cel_content_t content = *drawing->content;
        cel_drawing_t part = *drawing;
        /* Pieces in the node's own gradient go together, since it is slow to set. */
        end = first + 1;
        while (has_gradient && end < layout->pieces.count && !has_own_paint(&coats[first]) &&
               !has_own_paint(&coats[end]))
            end++;
        if (!take_brush(&content.style, &coats[first], stroke))
            continue;
        part.content = &content;
        /* A pattern may narrow the clip. */
        cairo_save(canvas->cr);
        snap_baseline(canvas, coats[first].baseline);
        cel_paint_paths(&part, canvas, layout->pieces.items + first, end - first);
        cairo_restore(canvas->cr);
    }
}

void
cel_paint_text(const cel_drawing_t *drawing, cel_canvas_t *canvas)
{
    const cel_text_layout_t *layout = drawing->asset.text;
    const cel_brush_t *fill = &drawing->content->style.fill;
    cel_drawing_t pictures = *drawing;

    /* As in a browser, colour glyphs take only the alpha of the fill. */
    pictures.alpha *= fill->paint ? 1 : fill->color.a / 255.0;
    pictures.smoothing = CEL_SMOOTHING_HIGH;
    for (size_t i = 0; i < layout->pictures.count; i++)
        cel_paint_picture(&pictures, canvas, layout->pictures.items[i].texture->texels,
                          layout->pictures.items[i].box);
    paint_pieces(drawing, canvas, drawing->content->style.stroke_first);
    paint_pieces(drawing, canvas, !drawing->content->style.stroke_first);
}
