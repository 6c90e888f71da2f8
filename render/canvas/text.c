/* Drawing and measuring text. */
#include "canvas/draw.h"

#include "base/text.h"
#include "paint/text/fit.h"
#include "paint/text/unicode.h"

/* Roughly what a layout takes, which is kept while the text is drawn. */
enum {
    BYTES_PER_LETTER = 64
};

/* Takes one character, or one byte that starts none, for which it gives U+FFFD. */
static uint32_t
take_code(const char **cursor)
{
    const unsigned char lead = (unsigned char)**cursor;
    char bytes[CEL_CODE_SIZE] = "";

    memcpy(bytes, *cursor,
           strnlen(*cursor, 1 + (size_t)((lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0))));
    if (cel_is_utf8(bytes))
        return cel_next_code(cursor);
    ++*cursor;
    return 0xfffd;
}

static bool
is_plain(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

/* A shared block of valid UTF-8, with a space for whatever would end the line; or NULL. */
static const char *
share_line(const char *text)
{
    char *line = cel_shared_create(strlen(text) * (cel_is_utf8(text) ? 1 : 3) + 1, NULL);
    for (char *end = line; line && *text;) {
        const uint32_t code = take_code(&text);
        end +=
            cel_write_code(end, cel_ends_line(code) || (code >= '\t' && code <= '\r') ? ' ' : code);
    }
    return line;
}

static double
font_size(const cel_canvas_state_t *state)
{
    return state->font ? state->font->size : 10;
}

/* The font with the stretch that was set after it, in a shared block; or NULL. */
static const char *
share_font(const cel_canvas_t *canvas)
{
    const cel_canvas_state_t *state = &canvas->state;
    cel_font_t font;

    cel_font_parse(cel_canvas_font(canvas), &font);
    font.stretch = state->stretch;
    return cel_font_share(&font);
}

static double
spacing_in_pixels(const cel_canvas_state_t *state, const cel_spacing_t *spacing)
{
    return cel_clamp(spacing->pixels + spacing->ems * font_size(state), -DBL_MAX / 4, DBL_MAX / 4);
}

/* A node's content, whose texts its layout holds. */
typedef struct line {
    cel_content_t content;
    cel_text_content_t text;
    const cel_text_layout_t *layout;
} line_t;

static cel_status_t
find_layout(cel_canvas_t *canvas, line_t *line)
{
    CEL_TRY(cel_lookup_text(&canvas->lookup, &line->content, &line->layout, &canvas->error));
    line->text.text = line->layout->text;
    line->text.font = line->layout->font;
    line->text.language = line->layout->language;
    return CEL_OK;
}

/* Fills in `line` from the state, for text that is not empty. After success, release its layout. */
static cel_status_t
lay_out(cel_canvas_t *canvas, const char *given, bool is_filled, line_t *line)
{
    const cel_canvas_state_t *state = &canvas->state;
    const bool has_text = is_plain(given),
               has_font = state->font && state->stretch == state->font->stretch;
    const char *made_text = has_text ? NULL : share_line(given),
               *made_font = has_font ? NULL : share_font(canvas);
    cel_text_content_t *text = &line->text;

    line->content = cel_plain_content;
    line->content.kind = CEL_KIND_TEXT;
    line->content.style.fill =
        (cel_brush_t){.color = state->fill.color, .set = is_filled && !state->fill.paint};
    *text = *(const cel_text_content_t *)cel_kind_class(CEL_KIND_TEXT)->own_defaults;
    text->text = has_text ? given : made_text;
    text->font = has_font ? state->font->text : made_font;
    text->language = state->language;
    text->letter_spacing = spacing_in_pixels(state, &state->letter_spacing);
    text->word_spacing = spacing_in_pixels(state, &state->word_spacing);
    text->align = state->align;
    text->baseline = state->baseline;
    text->right_to_left = state->direction == CEL_DIRECTION_RTL;
    text->kerning = state->kerning;
    text->caps = state->caps;
    text->rendering = state->rendering;
    const cel_status_t status =
        text->text && text->font ? find_layout(canvas, line) : cel_out_of_memory(&canvas->error);
    cel_shared_release(made_text);
    cel_shared_release(made_font);
    return status;
}

/* How far below the alphabetic baseline another lies. Unlike a node, a canvas asks the font first.
 */
static double
baseline_offset(const cel_face_metrics_t *metrics, cel_baseline_t baseline, double size)
{
    double stated = baseline == CEL_BASELINE_HANGING       ? metrics->hanging
                    : baseline == CEL_BASELINE_IDEOGRAPHIC ? metrics->ideographic
                                                           : NAN;

    return isnan(stated) ? cel_face_baseline(metrics, baseline, size) : -stated * size;
}

/* What makes a node's `textBaseline` the canvas's. */
static double
baseline_shift(const cel_canvas_state_t *state, const cel_text_layout_t *layout)
{
    return cel_face_baseline(layout->metrics, state->baseline, font_size(state)) -
           baseline_offset(layout->metrics, state->baseline, font_size(state));
}

/* Lays the line out again if it is too wide, or if its font states another baseline. */
static cel_status_t
adjust(cel_canvas_t *canvas, line_t *line, double max_width)
{
    const cel_text_layout_t *first = line->layout;

    line->text.max_width = first->width > max_width ? max_width : NAN;
    line->text.baseline_shift = baseline_shift(&canvas->state, first);
    if (isnan(line->text.max_width) && line->text.baseline_shift == 0)
        return CEL_OK;
    const cel_status_t status = find_layout(canvas, line);
    cel_shared_release(first);
    return status;
}

static cel_status_t
draw_text(cel_canvas_t *canvas, cel_call_t call, const char *text, cel_point_t origin,
          double max_width)
{
    line_t line;

    if (!*text || !(max_width > 0) || !isfinite(max_width) || !cel_draw_can_show(canvas, origin))
        return CEL_OK;
    CEL_TRY(cel_canvas_update_fonts(canvas));
    CEL_TRY(cel_record_make_room(canvas));
    /* Text that cannot be laid out fails here, and not when the pixels are read. */
    CEL_TRY(lay_out(canvas, text, call == CEL_CALL_FILL_TEXT, &line));
    CEL_TRY(adjust(canvas, &line, max_width));
    canvas->record.has_text = true;
    canvas->record.path_bytes += strlen(text) * BYTES_PER_LETTER;
    cel_canvas_draw_t draw =
        cel_draw_begin(canvas, CEL_KIND_TEXT, call, canvas->state.matrix, origin);
    if (cel_draw_keep(&draw, line.layout)) {
        *(cel_text_content_t *)cel_text_of(draw.entry->content) = line.text;
        /* A canvas that stays as vectors takes up fonts that come later. */
        draw.entry->layout = canvas->options.max_nodes == UINT64_MAX ? NULL : line.layout;
    }
    cel_draw_set_style(&draw, call == CEL_CALL_STROKE_TEXT);
    return cel_draw_end(&draw);
}

cel_status_t
cel_canvas_fill_text(cel_canvas_t *canvas, const char *text, double x, double y, double max_width)
{
    return draw_text(canvas, CEL_CALL_FILL_TEXT, text, (cel_point_t){x, y}, max_width);
}

cel_status_t
cel_canvas_stroke_text(cel_canvas_t *canvas, const char *text, double x, double y, double max_width)
{
    return draw_text(canvas, CEL_CALL_STROKE_TEXT, text, (cel_point_t){x, y}, max_width);
}

/* Libraries size a canvas by this, so it holds the rows that fitted text takes when unscaled. */
static cel_box_t
measure_ink(const cel_canvas_state_t *state, const cel_text_layout_t *layout)
{
    const double scale = layout->font_size / CEL_SHAPING_SIZE, slack = 1e-6;
    cel_box_t ink = cel_box_move(
        layout->bounds, 0, cel_face_baseline(layout->metrics, state->baseline, font_size(state)));
    cel_text_fit_t fit;

    if (cel_box_is_empty(layout->bounds))
        return (cel_box_t){layout->left, 0, layout->left, 0};
    if (state->rendering != CEL_RENDERING_GEOMETRIC && cel_text_can_fit(layout, CEL_IDENTITY)) {
        cel_text_fit_init(&fit, layout, CEL_IDENTITY);
        ink.top = floor(cel_text_fit_y(&fit, ink.top / scale) * scale + slack);
        ink.bottom = ceil(cel_text_fit_y(&fit, ink.bottom / scale) * scale - slack);
    }
    return ink;
}

/* Subtracting from 0, or adding it, leaves no negative zero. */
static cel_text_metrics_t
measure(const cel_canvas_state_t *state, const cel_text_layout_t *layout)
{
    const cel_face_metrics_t *face = layout->metrics;
    double size = font_size(state), below = baseline_offset(face, state->baseline, size), ascent,
           descent;
    cel_box_t ink = cel_box_move(measure_ink(state, layout), 0, -below);

    cel_face_extents(face, size, &ascent, &descent);
    return (cel_text_metrics_t){
        .width = layout->width,
        .actual_bounding_box_left = 0 - ink.left,
        .actual_bounding_box_right = 0 + ink.right,
        .actual_bounding_box_ascent = 0 - ink.top,
        .actual_bounding_box_descent = 0 + ink.bottom,
        .font_bounding_box_ascent = 0 + ascent + below,
        .font_bounding_box_descent = 0 + descent - below,
        .em_height_ascent = below - baseline_offset(face, CEL_BASELINE_TOP, size),
        .em_height_descent = 0 + baseline_offset(face, CEL_BASELINE_BOTTOM, size) - below,
        .hanging_baseline = below - baseline_offset(face, CEL_BASELINE_HANGING, size),
        .alphabetic_baseline = 0 + below,
        .ideographic_baseline = below - baseline_offset(face, CEL_BASELINE_IDEOGRAPHIC, size)};
}

cel_status_t
cel_canvas_measure_text(cel_canvas_t *canvas, const char *text, cel_text_metrics_t *metrics)
{
    line_t line;

    CEL_TRY(cel_canvas_update_fonts(canvas));
    /* Empty text has no layout, yet it has the font's metrics. */
    CEL_TRY(lay_out(canvas, *text ? text : " ", false, &line));
    *metrics =
        measure(&canvas->state, *text ? line.layout
                                      : &(cel_text_layout_t){.bounds = CEL_BOX_EMPTY,
                                                             .metrics = line.layout->metrics});
    cel_shared_release(line.layout);
    return CEL_OK;
}
