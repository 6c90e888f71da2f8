#include "paint/text/place.h"

#include "base/text.h"
#include "paint/text/glyphs.h"
#include "paint/text/match.h"

double
cel_align_fraction(const cel_text_content_t *text)
{
    switch ((cel_align_t)text->align) {
    case CEL_ALIGN_START:
        return text->right_to_left;
    case CEL_ALIGN_END:
        return !text->right_to_left;
    case CEL_ALIGN_RIGHT:
        return 1;
    case CEL_ALIGN_CENTER:
        return 0.5;
    case CEL_ALIGN_LEFT:
        break;
    }
    return 0;
}

cel_point_t
cel_text_corner(const cel_content_t *content, cel_point_t size, cel_point_t unanchored)
{
    const cel_text_content_t *text = cel_text_of(content);
    double across = isnan(text->align_x) ? cel_align_fraction(text) : text->align_x;
    double width = content->width > 0 ? content->width : size.x,
           height = content->height > 0 ? content->height : size.y;

    return (cel_point_t){
        content->anchor_x != 0 ? across * (width - size.x) - content->anchor_x * width
                               : unanchored.x,
        content->anchor_y != 0 ? text->align_y * (height - size.y) - content->anchor_y * height
                               : unanchored.y};
}

typedef struct placing {
    const cel_shaping_t *shaping;
    cel_color_t foreground;
    cel_text_layout_t *layout;
    cel_error_t *error;
} placing_t;

/* `pen` is in the node's space, but for the squeeze. */
static cel_matrix_t
placement_at(const cel_shaping_t *shaping, double scale, cel_point_t pen)
{
    return (cel_matrix_t){scale * shaping->squeeze, 0, 0, scale, pen.x * shaping->squeeze, pen.y};
}

/* Starts a piece, for the glyphs that follow. */
static cel_text_piece_t *
add_piece(cel_text_layout_t *layout, cel_piece_style_t style)
{
    cel_text_piece_t *piece = &layout->pieces.items[layout->pieces.count++];

    *piece = (cel_text_piece_t){layout->glyphs.count, .hull = CEL_BOX_EMPTY, .style = style};
    return piece;
}

static void
add_underline(const placing_t *placing, const cel_span_t *span, cel_point_t start, double width)
{
    const cel_shaping_t *shaping = placing->shaping;
    const double top = start.y + (isnan(span->size) ? shaping->request.style.size : span->size) *
                                     shaping->shrink / 8;
    const cel_piece_style_t style = {
        .fill = span->piece_style.fill, .is_underline = true, .baseline = start.y};

    add_piece(placing->layout, style)->hull =
        cel_matrix_apply_box(placement_at(shaping, 1, (cel_point_t){0, 0}),
                             (cel_box_t){cel_min(start.x, start.x + width), top,
                                         cel_max(start.x, start.x + width), top + span->underline});
}

/* Adds to the last piece. */
static void
add_outline(cel_text_layout_t *layout, cel_placed_glyph_t glyph)
{
    cel_text_piece_t *piece = &layout->pieces.items[layout->pieces.count - 1];

    layout->glyphs.items[layout->glyphs.count++] = glyph;
    piece->glyph_count++;
    if (!glyph.outline)
        return;
    const cel_box_t hull = glyph.outline->hull;
    const double scale = glyph.size / CEL_SHAPING_SIZE;
    piece->hull =
        cel_box_union(piece->hull, cel_matrix_apply_box(cel_glyph_placement(layout, &glyph), hull));
    piece->largest =
        cel_max(piece->largest, scale * cel_max(hull.right - hull.left, hull.bottom - hull.top));
    piece->farthest = cel_max(piece->farthest, scale * cel_max(cel_max(-hull.left, hull.right),
                                                               cel_max(-hull.top, hull.bottom)));
}

static bool
add_picture(cel_text_layout_t *layout, cel_picture_t picture, cel_matrix_t placement)
{
    picture.origin = (cel_point_t){placement.tx, placement.ty};
    placement.tx = placement.ty = 0;
    picture.box = cel_matrix_apply_box(placement, picture.box);
    if (!CEL_PUSH(layout->pictures, picture))
        return false;
    cel_shared_retain(picture.texture);
    return true;
}

static void
hold_font(cel_text_layout_t *layout, cel_instance_t *font)
{
    for (size_t i = layout->fonts.count; i-- > 0;)
        if (layout->fonts.items[i] == font)
            return;
    layout->fonts.items[layout->fonts.count++] = font;
    cel_instance_retain(font);
}

static void
warn_of_missing(const placing_t *placing, const cel_instance_t *font,
                const cel_shaped_glyph_t *shaped)
{
    for (size_t i = shaped->start;
         i == shaped->start || !placing->shaping->letters[i].starts_cluster; i++) {
        const uint32_t code = placing->shaping->codes[i];
        char text[CEL_CODE_SIZE] = "";
        if (cel_is_ignorable(code) || cel_typeface_has(font->typeface, NULL, code))
            continue;
        if (cel_category_of(code) != HB_UNICODE_GENERAL_CATEGORY_CONTROL)
            cel_write_code(text, code);
        CEL_LAYOUT_WARN(&placing->layout->warnings, "missing-glyph",
                        "no font has a glyph for \"%s\" (U+%04X)", text, (unsigned)code);
    }
}

/* Layers are drawn at twice their size or more, to leave room for a scale. */
static uint32_t
picture_size(double size)
{
    uint32_t pixels = 128;

    while (pixels < 2 * size && pixels < 1024)
        pixels *= 2;
    return pixels;
}

static cel_status_t
add_glyph(const placing_t *placing, const cel_run_t *run, const cel_shaped_glyph_t *shaped,
          cel_glyph_request_t request, cel_point_t pen)
{
    const cel_shaping_t *shaping = placing->shaping;
    const double size = run->size * shaping->shrink;
    const cel_matrix_t at = placement_at(shaping, size / CEL_SHAPING_SIZE,
                                         (cel_point_t){pen.x + shaped->at.x * shaping->shrink,
                                                       pen.y + shaped->at.y * shaping->shrink});
    const uint32_t start = shaping->letters[shaped->start].offset;
    cel_instance_t *font = run->first_letter->font;
    cel_text_layout_t *layout = placing->layout;
    cel_glyph_t glyph;

    request.index = shaped->index;
    CEL_TRY(cel_instance_glyph(font, request, &glyph, placing->error));
    if (shaped->index == 0)
        warn_of_missing(placing, font, shaped);
    if (glyph.has_lost_colors)
        CEL_LAYOUT_WARN(&layout->warnings, "missing-glyph",
                        "the SVG colour glyphs of \"%s\" cannot be drawn: use a COLR or bitmap "
                        "version of the font",
                        font->typeface->families.data);
    if (glyph.outline) {
        const uint32_t text_size = shaping->letters[shaped->end].offset - start;
        add_outline(layout, (cel_placed_glyph_t){font,
                                                 glyph.outline->count > 0 ? glyph.outline : NULL,
                                                 {at.tx, at.ty},
                                                 size,
                                                 (uint16_t)shaped->index,
                                                 text_size <= UINT16_MAX ? (uint16_t)text_size : 0,
                                                 start});
        return CEL_OK;
    }
    const bool is_added = add_picture(layout, glyph.picture, at);
    cel_shared_release(glyph.picture.texture);
    return is_added ? CEL_OK : cel_out_of_memory(placing->error);
}

static cel_status_t
add_run(const placing_t *placing, const cel_run_t *run, cel_point_t pen)
{
    const cel_shaping_t *shaping = placing->shaping;
    const cel_span_t *span = run->first_letter->span;
    const cel_inline_image_t *image = &span->image;
    const cel_glyph_request_t request = {0, picture_size(run->size * shaping->shrink),
                                         span->piece_style.fill.set ? span->piece_style.fill.color
                                                                    : placing->foreground};

    hold_font(placing->layout, run->first_letter->font);
    if (image->texture && !add_picture(placing->layout,
                                       (cel_picture_t){image->texture,
                                                       {image->x, image->y, image->x + image->width,
                                                        image->y + image->height}},
                                       placement_at(shaping, shaping->shrink, pen)))
        return cel_out_of_memory(placing->error);
    for (size_t i = 0; i < run->glyph_count; i++)
        CEL_TRY(
            add_glyph(placing, run, &shaping->glyphs.items[run->first_glyph + i], request, pen));
    return CEL_OK;
}

/* Each span's part of the line is a piece. */
static cel_status_t
add_line(const placing_t *placing, const cel_line_t *line, cel_point_t pen)
{
    const cel_shaping_t *shaping = placing->shaping;
    const cel_run_t *runs = shaping->runs.items;

    for (size_t i = line->first_run, end = i + line->run_count; i < end;) {
        const cel_span_t *span = runs[i].first_letter->span;
        const cel_point_t start = {pen.x + span->padding * shaping->shrink,
                                   pen.y + span->baseline_shift * shaping->shrink};
        double width = 0;
        add_piece(placing->layout, span->piece_style)->style.baseline = start.y;
        for (; i < end && runs[i].first_letter->span == span; i++) {
            CEL_TRY(add_run(placing, &runs[i], (cel_point_t){start.x + width, start.y}));
            width += runs[i].width * shaping->shrink;
        }
        if (span->underline > 0)
            add_underline(placing, span, start, width);
        pen.x = start.x + width + span->padding * shaping->shrink;
    }
    return CEL_OK;
}

/* It has the letters, the first font and its warnings, and room for the rest. */
static cel_text_layout_t *
create_layout(const cel_shaping_t *shaping)
{
    const cel_buffer_t *letters = &shaping->styled->letters, *warnings = &shaping->face->warnings;
    const cel_instance_t *font = shaping->face->first;
    size_t fonts = 1, pieces = 0;

    for (size_t i = 0; i < shaping->lines.count; i++) {
        const cel_line_t *line = &shaping->lines.items[i];
        const cel_span_t *span = NULL;
        for (size_t j = 0; j < line->run_count; j++) {
            const cel_letter_t *letter = shaping->runs.items[line->first_run + j].first_letter;
            fonts += letter->font != font;
            pieces += letter->span == span ? 0 : letter->span->underline > 0 ? 2 : 1;
            font = letter->font;
            span = letter->span;
        }
    }
    cel_text_layout_t *layout =
        cel_layout_create(fonts, pieces, shaping->glyphs.count, letters->size + 1);
    if (!layout)
        return NULL;
    memcpy(layout->letters, letters->data, letters->size);
    hold_font(layout, shaping->face->first);
    layout->metrics = &shaping->face->first->metrics;
    if (warnings->size)
        cel_buffer_add(&layout->warnings, warnings->data, warnings->size);
    return layout;
}

cel_status_t
cel_place_text(const cel_shaping_t *shaping, const cel_content_t *content, cel_color_t foreground,
               cel_text_layout_t **made, cel_error_t *error)
{
    cel_text_layout_t *layout = *made = create_layout(shaping);

    if (!layout)
        return cel_out_of_memory(error);
    const cel_text_content_t *text = shaping->text;
    const placing_t placing = {shaping, foreground, layout, error};
    const double font_size = shaping->request.style.size, shrink = shaping->shrink,
                 squeeze = shaping->squeeze, fraction = cel_align_fraction(text),
                 step = cel_shaped_line_height(shaping) * shrink, widest = shaping->width * shrink,
                 depth = (double)(shaping->lines.count - 1) * step;
    double origin = isnan(text->align_x) ? 0 : (fraction - text->align_x) * widest;
    cel_point_t corner =
        cel_text_corner(content, (cel_point_t){widest * squeeze, depth + font_size * shrink},
                        (cel_point_t){NAN, -text->align_y * depth});
    cel_baseline_t baseline = content->anchor_y != 0 ? CEL_BASELINE_TOP : text->baseline;
    double y =
        (text->baseline_shift - cel_face_baseline(layout->metrics, baseline, font_size)) * shrink +
        corner.y;

    if (content->anchor_x != 0 && squeeze > 0)
        origin = corner.x / squeeze + fraction * widest;
    layout->left = (origin - fraction * widest) * squeeze;
    layout->width = widest * squeeze;
    layout->squeeze = squeeze;
    layout->font_size = font_size * shrink;
    for (size_t i = 0; i < shaping->lines.count; i++) {
        const cel_line_t *line = &shaping->lines.items[i];
        CEL_TRY(
            add_line(&placing, line, (cel_point_t){origin - fraction * line->width * shrink, y}));
        y += step;
    }
    return CEL_OK;
}
