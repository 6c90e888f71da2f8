/* Rects, ellipses, paths and text: paths with a fill and a stroke. */
#include "paint/coverage.h"

static bool
set_pattern(const cel_drawing_t *drawing, cel_canvas_t *canvas, cel_texels_t texels,
            cel_repeat_t repeat)
{
    cel_point_t margin = cel_pattern_margin(repeat);
    cel_matrix_t inverse;
    cel_outline_t outline;

    if (margin.x + margin.y > 0 && cel_matrix_invert(cel_canvas_matrix(canvas), &inverse)) {
        cel_box_t strip = cel_matrix_apply_box(inverse, cel_rect_box(canvas->ink));
        if (repeat == CEL_REPEAT_X)
            strip = (cel_box_t){strip.left, -1, strip.right, texels.height - 1};
        else
            strip = (cel_box_t){-1, strip.top, texels.width - 1, strip.bottom};
        cel_clip_to_path(canvas, cel_outline_rect(&outline, strip, NULL));
    }
    return cel_set_texels(drawing, canvas, texels, (cel_matrix_t){1, 0, 0, 1, -margin.x, -margin.y},
                          repeat == CEL_NO_REPEAT ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_REPEAT);
}

static bool
set_brush(const cel_drawing_t *drawing, cel_canvas_t *canvas, const cel_brush_t *brush,
          const cel_texture_t *image)
{
    cel_color_t color = brush->color;

    if (!brush->paint) {
        cel_set_color(canvas->cr, color, drawing->alpha);
        return color.a > 0;
    }
    switch (brush->paint->kind) {
    case CEL_PAINT_LINEAR:
    case CEL_PAINT_RADIAL:
        return cel_set_gradient(drawing, canvas, brush->paint);
    case CEL_PAINT_CONIC:
        return cel_set_conic(drawing, canvas, brush->paint);
    case CEL_PAINT_PATTERN:
        return image && set_pattern(drawing, canvas, image->texels, brush->paint->repeat);
    }
    return false;
}

void
cel_paint_path(const cel_drawing_t *drawing, cel_canvas_t *canvas, const cel_path_t *path)
{
    const cel_style_t *style = &drawing->content->style;
    bool even_odd = style->even_odd && drawing->content->kind != CEL_KIND_TEXT;
    cel_pen_t pen;

    /* A pattern may narrow the clip. */
    if (drawing->fill_image)
        cairo_save(canvas->cr);
    if (cel_style_fills(style) && !cel_fill_quickly(drawing, canvas, path) &&
        set_brush(drawing, canvas, &style->fill, drawing->fill_image))
        cel_fill_path(canvas, path, even_odd);
    if (drawing->fill_image)
        cairo_restore(canvas->cr);
    if (cel_style_pen(style, &pen) && !cel_stroke_quickly(drawing, canvas, &pen) &&
        set_brush(drawing, canvas, &style->stroke, drawing->stroke_image))
        cel_stroke_path(canvas, path, &pen);
}

void
cel_paint_shape(const cel_drawing_t *drawing, cel_canvas_t *canvas)
{
    cel_outline_t outline;
    cel_paint_path(drawing, canvas, cel_content_path(drawing->content, &outline));
}
