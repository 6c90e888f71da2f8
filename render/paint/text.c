#include "paint/painters.h"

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
    cel_paint_paths(drawing, canvas, layout->lines.items, layout->lines.count);
}
