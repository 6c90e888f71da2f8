#include "paint/raster/raster.h"
#include "paint/text/embed.h"
#include "paint/text/fit.h"

#include <stdlib.h>

/* Leaves `style` with only the fill, or only the stroke, that a piece gets. False for none. */
static bool
pick_brush(cel_style_t *style, const cel_piece_style_t *piece_style, bool stroke)
{
    bool fills = piece_style->fill.set || cel_style_fills(style);

    if (piece_style->stroke.set)
        *style = (cel_style_t){.fill = style->fill,
                               .stroke = piece_style->stroke,
                               .line_width = piece_style->line_width,
                               .join = CEL_JOIN_ROUND};
    if (piece_style->fill.set)
        style->fill = piece_style->fill;
    style->fill.set = !stroke;
    style->stroke.set = stroke && style->stroke.set && !piece_style->unstroked;
    return stroke ? style->stroke.set : fills;
}

/* Browsers put a level baseline on a pixel's edge, which keeps small text crisp. */
static void
snap_baseline(const cel_target_t *target, double baseline)
{
    cel_matrix_t matrix = cel_target_matrix(target);
    double y = matrix.d * baseline + matrix.ty;

    if (target->vector || matrix.b != 0 || !isfinite(y))
        return;
    matrix.ty += floor(y + 0.5) - y;
    cel_target_set_matrix(target, matrix);
}

/* Cairo takes time in the square of a path's edges, even of those that are out of sight. */
static bool
is_in_sight(const cel_target_t *target, cel_matrix_t to_device, const cel_placed_outline_t *glyph,
            double reach)
{
    const cel_box_t box =
        cel_box_grow(cel_matrix_apply_box(glyph->matrix, glyph->outline->hull), reach);

    return !cel_rect_is_empty(cel_rect_intersect(
        target->ink,
        cel_box_pixels(cel_box_grow(cel_matrix_apply_box(to_device, box), CEL_FITTED_REACH + 1))));
}

/* `fit` may be NULL. */
static void
paint_outlines(const cel_drawing_t *drawing, cel_target_t *target, const cel_text_piece_t *piece,
               const cel_text_fit_t *fit, cel_box_t hull)
{
    const cel_placed_outline_t *outlines = drawing->asset.text->outlines.items + piece->first;
    cel_path_t path = {0};
    cel_matrix_t to_device = cel_target_matrix(target);
    cel_pen_t pen;

    if (target->vector && drawing->content->style.fill.set &&
        cel_can_embed(target, drawing->asset.text, piece)) {
        if (cel_set_fill(drawing, target))
            cel_embed_piece(target, drawing->asset.text, piece);
        return;
    }
    if (cel_paint_glyphs_quickly(drawing, target, outlines, piece->count, fit))
        return;
    const double reach = cel_style_pen(&drawing->content->style, &pen) ? cel_pen_reach(&pen) : 0;
    for (size_t i = 0; i < piece->count; i++) {
        if (!is_in_sight(target, to_device, &outlines[i], reach))
            continue;
        if (fit)
            cel_text_fit_append(fit, &path, outlines[i].outline,
                                cel_text_fit_place(outlines[i].matrix, to_device));
        else
            cel_path_append(&path, outlines[i].outline, outlines[i].matrix);
    }
    if (path.failed)
        target->failure = CEL_PAINT_NO_MEMORY;
    else if (path.segments.count > 0)
        cel_paint_path(drawing, target,
                       &(cel_outline_t){path.segments.items, path.segments.count, hull});
    free(path.segments.items);
}

/* It narrows the target's `ink`. */
static void
paint_piece(const cel_drawing_t *drawing, cel_target_t *target, const cel_text_piece_t *piece,
            bool may_fit)
{
    cel_text_fit_t fit;
    cel_pen_t pen;

    snap_baseline(target, piece->style.baseline);
    cel_matrix_t matrix = cel_target_matrix(target);
    bool fits = may_fit && cel_text_fit_init(&fit, drawing->asset.text, matrix);
    cel_box_t hull =
        fits ? cel_box_grow(piece->hull, CEL_FITTED_REACH / cel_min(fabs(matrix.a), fabs(matrix.d)))
             : piece->hull;
    cel_box_t reach =
        cel_box_grow(hull, cel_style_pen(&drawing->content->style, &pen) ? cel_pen_reach(&pen) : 0);
    target->ink =
        cel_rect_intersect(target->ink, cel_box_pixels(cel_matrix_apply_box(matrix, reach)));
    if (piece->count > 0 && !cel_rect_is_empty(target->ink))
        paint_outlines(drawing, target, piece, fits ? &fit : NULL, hull);
}

static void
paint_pieces(const cel_drawing_t *drawing, cel_target_t *target, bool stroke)
{
    const cel_text_layout_t *layout = drawing->asset.text;
    const cel_text_content_t *text = cel_text_of(drawing->content);
    bool is_hinted = text->rendering != CEL_RENDERING_GEOMETRIC && !target->vector;
    cel_rect_t ink = target->ink;

    for (size_t i = 0; i < layout->pieces.count; i++) {
        const cel_text_piece_t *piece = &layout->pieces.items[i];
        struct {
            cel_content_t content;
            cel_text_content_t text;
        } restyled = {*drawing->content, *text};
        cel_drawing_t part = *drawing;
        if (!pick_brush(&restyled.content.style, &piece->style, stroke))
            continue;
        restyled.content.style.thickens = is_hinted;
        part.content = &restyled.content;
        /* A pattern may narrow the clip. */
        cairo_save(target->cr);
        /* Spans have sizes of their own, and an underline is no letter. */
        paint_piece(&part, target, piece, is_hinted && !text->markup && !piece->style.unstroked);
        cairo_restore(target->cr);
        target->ink = ink;
    }
}

static void
paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    const cel_text_layout_t *layout = drawing->asset.text;
    const cel_brush_t *fill = &drawing->content->style.fill;
    cel_drawing_t pictures = *drawing;

    /* As in a browser, colour glyphs take only the alpha of the fill. */
    pictures.alpha *= fill->paint ? 1 : fill->color.a / 255.0;
    if (!cel_text_of(drawing->content)->bitmap_font)
        pictures.smoothing = CEL_SMOOTHING_HIGH;
    for (size_t i = 0; i < layout->pictures.count; i++)
        cel_paint_picture(&pictures, target, layout->pictures.items[i].texture->texels,
                          layout->pictures.items[i].box);
    paint_pieces(drawing, target, drawing->content->style.stroke_first);
    paint_pieces(drawing, target, !drawing->content->style.stroke_first);
}

static cel_status_t
find_layout(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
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
