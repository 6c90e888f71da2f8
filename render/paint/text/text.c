#include "paint/raster/glyphs.h"
#include "paint/text/embed.h"
#include "paint/text/fit.h"

#include <stdlib.h>

static bool
has_brush(const cel_style_t *style, const cel_piece_style_t *piece_style, bool stroke)
{
    return stroke ? (style->stroke.set || piece_style->stroke.set) && !piece_style->is_underline
                  : piece_style->fill.set || cel_style_fills(style);
}

/* Leaves `style` with only the fill, or only the stroke, that a piece gets. */
static void
pick_brush(cel_style_t *style, const cel_piece_style_t *piece_style, bool stroke)
{
    if (piece_style->stroke.set)
        *style = (cel_style_t){.fill = style->fill,
                               .stroke = piece_style->stroke,
                               .line_width = piece_style->line_width,
                               .join = CEL_JOIN_ROUND};
    if (piece_style->fill.set)
        style->fill = piece_style->fill;
    style->fill.set = !stroke;
    style->stroke.set = stroke;
}

/* Browsers put a level baseline on a pixel's edge, which keeps small text crisp. */
static cel_matrix_t
snap_baseline(cel_matrix_t matrix, double baseline)
{
    double y = matrix.d * baseline + matrix.ty;

    if (matrix.b == 0 && isfinite(y))
        matrix.ty += floor(y + 0.5) - y;
    return matrix;
}

/* Cairo takes time in the square of a path's edges, so glyphs that are out of sight are left out.
 */
static void
paint_outlines(const cel_drawing_t *drawing, cel_target_t *target, const cel_shown_piece_t *shown,
               cel_box_t hull)
{
    const cel_placed_glyph_t *glyphs = shown->layout->glyphs.items + shown->piece->first_glyph;
    cel_pen_t own_pen, *pen = cel_style_pen(&drawing->content->style, &own_pen) ? &own_pen : NULL;
    cel_path_t path = {0};
    cel_text_fit_t fit;

    if (shown->is_fitted)
        cel_text_fit_init(&fit, shown->layout, shown->matrix);
    for (size_t i = 0; i < shown->piece->glyph_count; i++) {
        if (!glyphs[i].outline ||
            !cel_glyph_is_in_sight(shown->layout, &glyphs[i], shown->matrix, pen, target->ink))
            continue;
        const cel_matrix_t placement = cel_glyph_placement(shown->layout, &glyphs[i]);
        if (shown->is_fitted)
            cel_text_fit_append(&fit, &path, glyphs[i].outline,
                                cel_text_fit_place(placement, shown->matrix));
        else
            cel_path_append(&path, glyphs[i].outline, placement);
    }
    if (path.failed)
        target->failure = CEL_PAINT_NO_MEMORY;
    else if (path.segments.count > 0)
        cel_paint_path(drawing, target,
                       &(cel_outline_t){path.segments.items, path.segments.count, hull});
    free(path.segments.items);
}

static void
paint_without_masks(const cel_drawing_t *drawing, cel_target_t *target,
                    const cel_shown_piece_t *shown, cel_box_t hull)
{
    const cel_matrix_t matrix = cel_target_matrix(target);
    cel_outline_room_t room;

    /* A pattern may narrow the clip. */
    cairo_save(target->cr);
    cel_target_set_matrix(target, shown->matrix);
    if (shown->piece->style.is_underline)
        cel_paint_path(drawing, target, cel_outline_rect(&room, hull, NULL));
    else if (!target->vector || !drawing->content->style.fill.set ||
             !cel_can_embed(target, shown->layout, shown->piece))
        paint_outlines(drawing, target, shown, hull);
    else if (cel_set_fill(drawing, target))
        cel_embed_piece(target, shown->layout, shown->piece);
    cel_target_set_matrix(target, matrix);
    cairo_restore(target->cr);
}

/* The drawing has one brush. It narrows the target's `ink`. */
static void
paint_piece(const cel_drawing_t *drawing, cel_target_t *target, const cel_text_piece_t *piece)
{
    const cel_style_t *style = &drawing->content->style;
    cel_shown_piece_t shown = {drawing->asset.text, piece, cel_target_matrix(target)};
    cel_box_t hull = piece->hull;
    cel_pen_t pen;

    if (!target->vector)
        shown.matrix = snap_baseline(shown.matrix, piece->style.baseline);
    /* Spans have sizes of their own, and an underline is no letter. */
    shown.is_fitted = style->thickens && !cel_text_of(drawing->content)->markup &&
                      !piece->style.is_underline && cel_text_can_fit(shown.layout, shown.matrix);
    if (shown.is_fitted)
        hull = cel_box_grow(hull,
                            CEL_FITTED_REACH / cel_min(fabs(shown.matrix.a), fabs(shown.matrix.d)));
    const cel_box_t reach =
        cel_box_grow(hull, cel_style_pen(style, &pen) ? cel_pen_reach(&pen) : 0);
    target->ink =
        cel_rect_intersect(target->ink, cel_box_pixels(cel_matrix_apply_box(shown.matrix, reach)));
    if (!cel_rect_is_empty(target->ink) &&
        (piece->style.is_underline || !cel_paint_glyphs_quickly(drawing, target, &shown)))
        paint_without_masks(drawing, target, &shown, hull);
}

static bool
is_hinted(const cel_drawing_t *drawing, const cel_target_t *target)
{
    return cel_text_of(drawing->content)->rendering != CEL_RENDERING_GEOMETRIC && !target->vector;
}

static void
paint_pieces(const cel_drawing_t *drawing, cel_target_t *target, bool stroke)
{
    const cel_text_layout_t *layout = drawing->asset.text;
    const cel_text_content_t *text = cel_text_of(drawing->content);
    const cel_rect_t ink = target->ink;

    for (size_t i = 0; i < layout->pieces.count; i++) {
        const cel_text_piece_t *piece = &layout->pieces.items[i];
        if (cel_box_is_empty(piece->hull) ||
            !has_brush(&drawing->content->style, &piece->style, stroke))
            continue;
        struct {
            cel_content_t content;
            cel_text_content_t text;
        } restyled = {*drawing->content, *text};
        cel_drawing_t part = *drawing;
        pick_brush(&restyled.content.style, &piece->style, stroke);
        restyled.content.style.thickens = is_hinted(drawing, target);
        part.content = &restyled.content;
        paint_piece(&part, target, piece);
        target->ink = ink;
    }
}

/*
 * Browsers put an upright colour glyph on a row's edge and a quarter of a pixel. False if
 * it is not such a glyph.
 */
static bool
paint_snapped(const cel_drawing_t *drawing, cel_target_t *target, const cel_picture_t *picture)
{
    const cel_matrix_t matrix = cel_target_matrix(target);
    const cel_point_t origin = cel_transform(&matrix, picture->origin);
    const double x = floor(origin.x * CEL_FITTED_PHASES + 0.5) / CEL_FITTED_PHASES,
                 y = floor(origin.y + 0.5);
    const cel_box_t box = cel_matrix_apply_box(
                        (cel_matrix_t){matrix.a, 0, 0, matrix.d, x - floor(x), 0}, picture->box),
                    placed = cel_box_move(box, floor(x), y);

    if (matrix.b != 0 || matrix.c != 0 || matrix.a < 0 || matrix.d < 0 || !cel_is_near(box) ||
        !cel_is_near(placed) ||
        cel_max(box.right - box.left, box.bottom - box.top) > CEL_LARGEST_KEPT)
        return false;
    if (cel_target_is_quick(target)) {
        cel_paint_kept_picture(drawing, target, picture, (int)floor(x), (int)y, box);
        return true;
    }
    cel_target_set_matrix(target, cel_matrix_identity());
    cel_paint_picture(drawing, target, picture->texture->texels, placed);
    cel_target_set_matrix(target, matrix);
    return true;
}

/* Browsers shrink a font's bitmaps through mipmaps. */
static cel_smoothing_t
smoothing_of(const cel_target_t *target, const cel_picture_t *picture)
{
    const bool shrinks =
        (picture->box.right - picture->box.left) * cel_matrix_stretch(cel_target_matrix(target)) <
        picture->texture->texels.width;

    return picture->is_bitmap && shrinks && !target->vector ? CEL_SMOOTHING_BILINEAR
                                                            : CEL_SMOOTHING_HIGH;
}

static void
paint_picture(const cel_drawing_t *drawing, cel_target_t *target, const cel_picture_t *picture)
{
    const cel_brush_t *fill = &drawing->content->style.fill;
    cel_drawing_t part = *drawing;

    /* As in a browser, colour glyphs take only the alpha of the fill. */
    part.alpha *= fill->paint ? 1 : fill->color.a / 255.0;
    if (!cel_text_of(drawing->content)->bitmap_font)
        part.smoothing = smoothing_of(target, picture);
    if (!picture->identity || !is_hinted(drawing, target) || !paint_snapped(&part, target, picture))
        cel_paint_picture(&part, target, picture->texture->texels, cel_picture_box(picture));
}

static void
paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    for (size_t i = 0; i < drawing->asset.text->pictures.count; i++)
        paint_picture(drawing, target, &drawing->asset.text->pictures.items[i]);
    paint_pieces(drawing, target, drawing->content->style.stroke_first);
    paint_pieces(drawing, target, !drawing->content->style.stroke_first);
}

static cel_status_t
find_layout(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
    /* A canvas has laid its text out already. */
    if (drawing->asset.text)
        return CEL_OK;
    return cel_lookup_text(lookup, drawing->content, &drawing->asset.text, error);
}

static cel_box_t
text_ink(const cel_drawing_t *drawing)
{
    const cel_text_layout_t *layout = drawing->asset.text;

    if (!layout)
        return CEL_BOX_EMPTY;
    /* Fitting may make the smallest text a quarter taller. */
    double slack = cel_text_of(drawing->content)->rendering == CEL_RENDERING_GEOMETRIC
                       ? 0
                       : layout->font_size / 4;
    return cel_with_stroke(cel_box_grow(layout->bounds, slack), &drawing->content->style, true);
}

static bool
paints_once(const cel_drawing_t *drawing)
{
    return cel_style_has_one_brush(&drawing->content->style) &&
           !cel_text_of(drawing->content)->markup &&
           drawing->asset.text->pieces.count + drawing->asset.text->pictures.count == 1;
}

const cel_painter_t cel_text_painter = {find_layout, text_ink, paint, paints_once};
