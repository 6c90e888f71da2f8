#include "paint/text/place.h"

#include "paint/text/glyphs.h"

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

static cel_matrix_t
placement_at(const cel_shaping_t *shaping, double scale, cel_point_t pen)
{
    return (cel_matrix_t){scale * shaping->squeeze, 0, 0, scale, pen.x * shaping->squeeze, pen.y};
}

bool
cel_layout_add_outline(cel_text_layout_t *layout, const cel_outline_t *outline, cel_matrix_t matrix)
{
    if (outline->count == 0)
        return true;
    if (!CEL_PUSH(layout->outlines, (cel_placed_outline_t){outline, matrix}))
        return false;
    cel_shared_retain(outline);
    return true;
}

/* Makes a piece of the outlines that are in none yet. */
static cel_status_t
add_piece(cel_text_layout_t *layout, cel_piece_style_t style, cel_error_t *error)
{
    cel_text_piece_t piece = {0, 0, CEL_BOX_EMPTY, style};

    if (!CEL_RESERVE(layout->pieces, 1))
        return cel_out_of_memory(error);
    cel_text_piece_t *next = layout->pieces.items + layout->pieces.count++;
    if (next > layout->pieces.items)
        piece.first = next[-1].first + next[-1].count;
    for (; piece.first + piece.count < layout->outlines.count; piece.count++) {
        const cel_placed_outline_t *placed = &layout->outlines.items[piece.first + piece.count];
        piece.hull =
            cel_box_union(piece.hull, cel_matrix_apply_box(placed->matrix, placed->outline->hull));
    }
    *next = piece;
    return CEL_OK;
}

static cel_status_t
add_underline(const cel_shaping_t *shaping, const cel_span_t *span, cel_point_t start, double width,
              cel_text_layout_t *layout, cel_error_t *error)
{
    double top =
        start.y + (isnan(span->size) ? shaping->font_size : span->size) * shaping->shrink / 8;
    cel_path_t bar = {0};
    cel_outline_room_t room;

    cel_path_append(
        &bar,
        cel_outline_rect(&room, (cel_box_t){start.x, top, start.x + width, top + span->underline},
                         NULL),
        cel_matrix_identity());
    const cel_outline_t *outline = cel_path_build(&bar, NULL);
    bool is_added = outline && cel_layout_add_outline(
                                   layout, outline, placement_at(shaping, 1, (cel_point_t){0, 0}));
    cel_shared_release(outline);
    if (!is_added)
        return cel_out_of_memory(error);
    return add_piece(
        layout,
        (cel_piece_style_t){.fill = span->piece_style.fill, .unstroked = true, .baseline = start.y},
        error);
}

static cel_status_t
add_image(const cel_shaping_t *shaping, const cel_inline_image_t *image, cel_point_t pen,
          cel_text_layout_t *layout, cel_error_t *error)
{
    cel_box_t box = {image->x, image->y, image->x + image->width, image->y + image->height};
    cel_picture_t picture = {
        image->texture, cel_matrix_apply_box(placement_at(shaping, shaping->shrink, pen), box)};

    if (!CEL_PUSH(layout->pictures, picture))
        return cel_out_of_memory(error);
    cel_shared_retain(image->texture);
    return CEL_OK;
}

/* Adds the runs from `*run` on that are of one span, and moves `*run` and `*x` past them. */
static cel_status_t
add_span(const cel_shaping_t *shaping, const GSList **run, double *x, double y,
         cel_text_layout_t *layout, cel_error_t *error)
{
    const cel_span_t *span = cel_shaped_span(shaping, *run);
    const cel_point_t start = {*x, y + span->baseline_shift * shaping->shrink};
    cel_status_t status =
        span->image.texture ? add_image(shaping, &span->image, start, layout, error) : CEL_OK;
    double width = 0, gap = 0;

    for (; *run && cel_shaped_span(shaping, *run) == span; *run = (*run)->next) {
        width += gap;
        if (status == CEL_OK && !span->image.texture)
            status = cel_glyphs_add_run(
                shaping->fonts, (*run)->data,
                placement_at(shaping, shaping->scale, (cel_point_t){start.x + width, start.y}),
                layout, error);
        width += cel_shaped_run_width(shaping, (*run)->data);
        gap = cel_shaped_gap(shaping, *run, (*run)->next);
    }
    *x += width + gap;
    cel_piece_style_t piece_style = span->piece_style;
    piece_style.baseline = start.y;
    CEL_TRY(add_piece(layout, piece_style, error));
    return status == CEL_OK && span->underline > 0
               ? add_underline(shaping, span, start, width, layout, error)
               : status;
}

cel_status_t
cel_place_text(const cel_shaping_t *shaping, cel_text_layout_t *layout, cel_error_t *error)
{
    const cel_text_content_t *text = cel_text_of(shaping->content);
    double fraction = cel_align_fraction(text), step = cel_shaped_line_height(shaping);
    double widest = cel_shaped_width(shaping);
    double size = shaping->font_size * shaping->shrink, squeeze = shaping->squeeze;
    double depth = (g_slist_length((GSList *)shaping->lines) - 1) * step;
    double origin = isnan(text->align_x) ? 0 : (fraction - text->align_x) * widest;
    cel_point_t corner =
        cel_text_corner(shaping->content, (cel_point_t){widest * squeeze, depth + size},
                        (cel_point_t){NAN, -text->align_y * depth});
    cel_baseline_t baseline = shaping->content->anchor_y != 0 ? CEL_BASELINE_TOP : text->baseline;
    double y = (text->baseline_shift -
                cel_face_baseline(&shaping->face->metrics, baseline, shaping->font_size)) *
                   shaping->shrink +
               corner.y;

    if (shaping->content->anchor_x != 0 && squeeze > 0)
        origin = corner.x / squeeze + fraction * widest;
    layout->left = (origin - fraction * widest) * shaping->squeeze;
    layout->width = widest * shaping->squeeze;
    layout->font_size = size;
    layout->metrics = shaping->face->metrics;
    for (const GSList *each = shaping->lines; each; each = each->next) {
        const PangoLayoutLine *line = each->data;
        double x = origin - fraction * cel_shaped_line_width(shaping, line) +
                   cel_shaped_gap(shaping, NULL, line->runs);
        for (const GSList *run = line->runs; run;)
            CEL_TRY(add_span(shaping, &run, &x, y, layout, error));
        y += step;
    }
    return CEL_OK;
}
