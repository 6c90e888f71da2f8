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

/* A shared block of valid UTF-8, with a space for whatever would end the line; or NULL. */
static const char *
share_line(const char *text)
{
    const char *plain = text;

    while (*plain >= ' ' && *plain <= '~')
        plain++;
    if (!*plain)
        return cel_shared_text(text);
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

    if (state->font && state->stretch == state->font->stretch) {
        cel_shared_retain(state->font->text);
        return state->font->text;
    }
    cel_font_parse(cel_canvas_font(canvas), &font);
    font.stretch = state->stretch;
    return cel_font_share(&font);
}

static double
spacing_in_pixels(const cel_canvas_state_t *state, const cel_spacing_t *spacing)
{
    return cel_clamp(spacing->pixels + spacing->ems * font_size(state), -DBL_MAX / 4, DBL_MAX / 4);
}

static cel_text_content_t *
edit_text(cel_content_t *content)
{
    return (cel_text_content_t *)cel_text_of(content);
}

/* Fills in `content` from the state, and lays it out. The caller releases `layout`. */
static cel_status_t
lay_out(cel_canvas_t *canvas, const char *line, cel_content_t *content,
        const cel_text_layout_t **layout)
{
    const cel_canvas_state_t *state = &canvas->state;
    cel_text_content_t *text = edit_text(content);

    text->text = share_line(line);
    text->font = share_font(canvas);
    text->language = state->language;
    cel_shared_retain(text->language);
    text->letter_spacing = spacing_in_pixels(state, &state->letter_spacing);
    text->word_spacing = spacing_in_pixels(state, &state->word_spacing);
    text->align = state->align;
    text->baseline = state->baseline;
    text->right_to_left = state->direction == CEL_DIRECTION_RTL;
    text->kerning = state->kerning;
    text->caps = state->caps;
    text->rendering = state->rendering;
    if (!text->text || !text->font)
        return cel_out_of_memory(&canvas->error);
    return cel_lookup_text(&canvas->lookup, content, layout, &canvas->error);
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

static cel_status_t
draw_text(cel_canvas_t *canvas, cel_call_t call, const char *line, cel_point_t origin,
          double max_width)
{
    const cel_text_layout_t *layout = NULL;

    if (!*line || !(max_width > 0) || !isfinite(max_width) || !cel_draw_can_show(canvas, origin))
        return CEL_OK;
    CEL_TRY(cel_canvas_update_fonts(canvas));
    CEL_TRY(cel_record_make_room(canvas));
    cel_content_t *content = cel_content_create(CEL_KIND_TEXT, NULL);
    /* Text that cannot be laid out fails here, and not when the pixels are read. */
    cel_status_t status =
        content ? lay_out(canvas, line, content, &layout) : cel_out_of_memory(&canvas->error);
    if (status != CEL_OK) {
        cel_shared_release(content);
        return status;
    }
    cel_text_content_t *text = edit_text(content);
    text->max_width = layout->width > max_width ? max_width : NAN;
    text->baseline_shift = baseline_shift(&canvas->state, layout);
    cel_shared_release(layout);
    canvas->record.has_text = true;
    canvas->record.path_bytes += strlen(line) * BYTES_PER_LETTER;
    cel_canvas_draw_t draw =
        cel_draw_begin(canvas, CEL_KIND_TEXT, call, canvas->state.matrix, origin);
    cel_draw_set_content(&draw, content);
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
    const cel_text_layout_t *layout = NULL;

    CEL_TRY(cel_canvas_update_fonts(canvas));
    cel_content_t *content = cel_content_create(CEL_KIND_TEXT, NULL);
    /* Empty text has no layout, yet it has the font's metrics. */
    cel_status_t status = content ? lay_out(canvas, *text ? text : " ", content, &layout)
                                  : cel_out_of_memory(&canvas->error);
    if (status == CEL_OK)
        *metrics =
            measure(&canvas->state, *text ? layout
                                          : &(cel_text_layout_t){.bounds = CEL_BOX_EMPTY,
                                                                 .metrics = layout->metrics});
    cel_shared_release(layout);
    cel_shared_release(content);
    return status;
}
