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
    cel_rect_t ink = canvas->ink;

    for (size_t i = 0; i < layout->pieces.count; i++) {
        cel_content_t content = *drawing->content;
        cel_drawing_t part = *drawing;
        cel_pen_t pen;
        if (!take_brush(&content.style, &layout->coats.items[i], stroke))
            continue;
        part.content = &content;
        /* A pattern may narrow the clip. */
        cairo_save(canvas->cr);
        snap_baseline(canvas, layout->coats.items[i].baseline);
        cel_box_t reach =
            cel_box_grow(layout->pieces.items[i]->hull,
                         cel_style_pen(&content.style, &pen) ? cel_pen_reach(&pen) : 0);
        canvas->ink = cel_rect_intersect(
            ink, cel_box_pixels(cel_matrix_apply_box(cel_canvas_matrix(canvas), reach)));
        if (!cel_rect_is_empty(canvas->ink))
            cel_paint_path(&part, canvas, layout->pieces.items[i]);
        cairo_restore(canvas->cr);
    }
    canvas->ink = ink;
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
