/* Rects, ellipses, paths and text: paths with a fill and a stroke. */
#include "paint/raster/raster.h"

#include "kind/shapes.h"
#include "paint/assets/mipmap.h"

static bool
set_pattern(const cel_drawing_t *drawing, cel_target_t *target, cel_texels_t texels,
            cel_repeat_t repeat)
{
    cel_smoothing_t smoothing = drawing->smoothing;
    cel_point_t margin = cel_pattern_margin(repeat);
    cel_matrix_t inverse;
    cel_outline_room_t room;

    /* A mipmap would smear the margin into the picture, so the clip alone ends a shrunk pattern. */
    cel_texels_t inner = cel_texels_part(texels, (cel_rect_t){(int)margin.x, (int)margin.y,
                                                              texels.width - 2 * (int)margin.x,
                                                              texels.height - 2 * (int)margin.y});
    if (cel_mipmap_is_wanted(
            cel_mipmap_choose(&smoothing, target, inner, cel_target_matrix(target)))) {
        texels = inner;
        margin = (cel_point_t){0, 0};
    }
    if ((repeat == CEL_REPEAT_X || repeat == CEL_REPEAT_Y) &&
        cel_matrix_invert(cel_target_matrix(target), &inverse)) {
        cel_box_t strip = cel_matrix_apply_box(inverse, cel_rect_box(target->ink));
        if (repeat == CEL_REPEAT_X)
            strip = (cel_box_t){strip.left, -margin.y, strip.right, texels.height - margin.y};
        else
            strip = (cel_box_t){-margin.x, strip.top, texels.width - margin.x, strip.bottom};
        cel_clip_to_path(target, cel_outline_rect(&room, strip, NULL), false);
    }
    return cel_set_texels(drawing, target, texels, (cel_matrix_t){1, 0, 0, 1, -margin.x, -margin.y},
                          repeat == CEL_NO_REPEAT ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_REPEAT);
}

static bool
set_paint(const cel_drawing_t *drawing, cel_target_t *target, const cel_brush_t *brush,
          const cel_texture_t *image)
{
    switch (brush->paint->kind) {
    case CEL_PAINT_LINEAR:
    case CEL_PAINT_RADIAL:
        return cel_set_gradient(drawing, target, brush->paint);
    case CEL_PAINT_CONIC:
        return cel_set_conic(drawing, target, brush->paint);
    case CEL_PAINT_PATTERN:
        return image && set_pattern(drawing, target, image->texels, brush->paint->repeat);
    }
    return false;
}

static bool
set_brush(const cel_drawing_t *drawing, cel_target_t *target, const cel_brush_t *brush,
          const cel_numbers_t *placement, const cel_texture_t *image)
{
    if (!brush->paint) {
        double alpha = drawing->alpha;
        const cel_color_t color = cel_brush_color(target, brush, &alpha);
        cel_set_color(target->cr, color, alpha);
        return brush->color.a > 0;
    }
    cel_matrix_t matrix = cel_target_matrix(target), placed = cel_paint_space(matrix, placement);
    if (!cel_matrix_is_invertible(placed))
        return false;
    cel_target_set_matrix(target, placed);
    bool paints = set_paint(drawing, target, brush, image);
    cel_target_set_matrix(target, matrix);
    return paints;
}

bool
cel_set_fill(const cel_drawing_t *drawing, cel_target_t *target)
{
    const cel_style_t *style = &drawing->content->style;

    return set_brush(drawing, target, &style->fill, style->fill_matrix, drawing->fill_image);
}

/* Paints the source through the path's coverage, once that has been thickened. */
static void
fill_thickened(cel_target_t *target, const cel_outline_t *path, uint16_t thickening)
{
    cel_target_t inner = *target;
    cel_matrix_t matrix = cel_target_matrix(target);
    cairo_surface_t *mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, target->ink.width, target->ink.height);
    uint8_t *levels = cairo_image_surface_get_data(mask);

    cairo_surface_set_device_offset(mask, -target->ink.x, -target->ink.y);
    inner.cr = cairo_create(mask);
    cel_target_set_matrix(&inner, matrix);
    cel_fill_path(&inner, path, false);
    if (cairo_status(inner.cr) != CAIRO_STATUS_SUCCESS)
        target->failure = CEL_PAINT_NO_MEMORY;
    cairo_destroy(inner.cr);
    cairo_surface_flush(mask);
    for (size_t i = 0;
         levels && i < (size_t)cairo_image_surface_get_stride(mask) * (size_t)target->ink.height;
         i++)
        levels[i] = (uint8_t)cel_thicken(levels[i], thickening);
    cairo_surface_mark_dirty(mask);
    cairo_identity_matrix(target->cr);
    cairo_mask_surface(target->cr, mask, 0, 0);
    cel_target_set_matrix(target, matrix);
    cairo_surface_destroy(mask);
}

static void
fill(cel_target_t *target, const cel_content_t *content, const cel_outline_t *path)
{
    uint16_t thickening = target->vector ? 0 : cel_thickening(&content->style);

    if (thickening)
        fill_thickened(target, path, thickening);
    else
        cel_fill_path(target, path, content->style.even_odd && content->kind != CEL_KIND_TEXT);
}

void
cel_paint_path(const cel_drawing_t *drawing, cel_target_t *target, const cel_outline_t *path)
{
    const cel_style_t *style = &drawing->content->style;
    cel_outline_room_t room;
    cel_pen_t pen;

    /* A pattern may narrow the clip. */
    if (drawing->fill_image)
        cairo_save(target->cr);
    if (cel_style_fills(style) && !cel_paint_quickly(drawing, target, path, NULL) &&
        cel_set_fill(drawing, target))
        fill(target, drawing->content, path ? path : cel_content_outline(drawing->content, &room));
    if (drawing->fill_image)
        cairo_restore(target->cr);
    if (cel_style_pen(style, &pen) && !cel_paint_quickly(drawing, target, path, &pen) &&
        set_brush(drawing, target, &style->stroke, style->stroke_matrix, drawing->stroke_image))
        cel_stroke_path(target, path ? path : cel_content_outline(drawing->content, &room), &pen);
}

static void
paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    /* Most rects never need their outline. */
    cel_paint_path(drawing, target, NULL);
}

cel_box_t
cel_with_stroke(cel_box_t box, const cel_style_t *style, bool any_angle)
{
    cel_pen_t pen;

    return cel_style_pen(style, &pen)
               ? cel_box_grow(box,
                              any_angle || pen.dash_count ? cel_pen_reach(&pen) : pen.width / 2)
               : box;
}

static cel_box_t
box_ink(const cel_drawing_t *drawing)
{
    return cel_with_stroke(cel_content_box(drawing->content, (cel_point_t){0, 0}),
                           &drawing->content->style, false);
}

static cel_box_t
path_ink(const cel_drawing_t *drawing)
{
    const cel_outline_t *outline = cel_shape_of(drawing->content)->outline;

    return outline ? cel_with_stroke(outline->hull, &drawing->content->style, true) : CEL_BOX_EMPTY;
}

static bool
paints_once(const cel_drawing_t *drawing)
{
    return cel_style_has_one_brush(&drawing->content->style);
}

static bool
is_solid_rect(const cel_drawing_t *drawing)
{
    const cel_style_t *style = &drawing->content->style;

    return !style->stroke.set && !style->fill.paint && style->fill.color.a == 255 &&
           !cel_shape_of(drawing->content)->radius;
}

const cel_painter_t cel_rect_painter = {NULL, box_ink, paint, paints_once, is_solid_rect};
const cel_painter_t cel_ellipse_painter = {NULL, box_ink, paint, paints_once};
const cel_painter_t cel_path_painter = {NULL, path_ink, paint, paints_once};
