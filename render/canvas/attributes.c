/* The attributes for compositing, colours, lines and shadows. */
#include "canvas/canvas.h"

#include "base/text.h"
#include "geom/color-css.h"

#include <stdlib.h>

#define BLEND_NAME(name, cairo) name,

static const char *const blends[] = {CEL_BLENDS(BLEND_NAME) "clear", NULL};
static const char *const qualities[] = {"low", "medium", "high", NULL};
static const char *const caps[] = {"butt", "round", "square", NULL};
static const char *const joins[] = {"miter", "round", "bevel", NULL};

_Static_assert(CEL_COUNT(blends) == CEL_BLEND_CLEAR + 2, "\"clear\" follows the scene's blends");

static const char *const antialiases[] = {"default", "none", "gray", "subpixel", NULL};

CEL_KEYWORD_ATTRIBUTE(antialias, antialias, antialiases)
CEL_KEYWORD_ATTRIBUTE(image_smoothing_quality, quality, qualities)
CEL_KEYWORD_ATTRIBUTE(line_cap, cap, caps)
CEL_KEYWORD_ATTRIBUTE(line_join, join, joins)

/* The getter and setter of a finite number from `least` to `most`. */
#define NUMBER_ATTRIBUTE(name, field, least, most)                                                 \
    void cel_canvas_set_##name(cel_canvas_t *canvas, double value)                                 \
    {                                                                                              \
        if (value >= (least) && value <= (most))                                                   \
            canvas->state.field = value;                                                           \
    }                                                                                              \
    double cel_canvas_##name(const cel_canvas_t *canvas)                                           \
    {                                                                                              \
        return canvas->state.field;                                                                \
    }

NUMBER_ATTRIBUTE(global_alpha, alpha, 0, 1)
NUMBER_ATTRIBUTE(line_width, line_width, DBL_TRUE_MIN, DBL_MAX)
NUMBER_ATTRIBUTE(miter_limit, miter_limit, DBL_TRUE_MIN, DBL_MAX)
NUMBER_ATTRIBUTE(line_dash_offset, dash_offset, -DBL_MAX, DBL_MAX)
NUMBER_ATTRIBUTE(shadow_blur, shadow_blur, 0, DBL_MAX)
NUMBER_ATTRIBUTE(shadow_offset_x, shadow_x, -DBL_MAX, DBL_MAX)
NUMBER_ATTRIBUTE(shadow_offset_y, shadow_y, -DBL_MAX, DBL_MAX)

void
cel_canvas_set_global_composite_operation(cel_canvas_t *canvas, const char *value)
{
    int index = cel_word_index(blends, strcmp(value, "normal") == 0         ? "source-over"
                                       : strcmp(value, "plus-lighter") == 0 ? "lighter"
                                                                            : value);

    if (index >= 0)
        canvas->state.blend = (uint8_t)index;
}

const char *
cel_canvas_global_composite_operation(const cel_canvas_t *canvas)
{
    return blends[canvas->state.blend];
}

void
cel_canvas_set_image_smoothing_enabled(cel_canvas_t *canvas, bool value)
{
    canvas->state.smooths = value;
}

bool
cel_canvas_image_smoothing_enabled(const cel_canvas_t *canvas)
{
    return canvas->state.smooths;
}

/* With no page, url() names no filter, and so does nothing. */
static const cel_filter_list_t *
share_reference(const char *text)
{
    const char *rest = text;
    size_t size = strlen(text) + 1;
    bool is_reference = cel_scan_word(&rest, "url(") && strchr(rest, ')') && !strchr(rest, ')')[1];
    cel_filter_list_t *empty = is_reference ? cel_shared_create(sizeof *empty + size, NULL) : NULL;

    if (empty)
        empty->source = memcpy(empty + 1, text, size);
    return empty;
}

void
cel_canvas_set_filter(cel_canvas_t *canvas, const char *value)
{
    const cel_filter_list_t *filters;

    if (strcmp(value, cel_canvas_filter(canvas)) == 0)
        return;
    if (cel_filter_list_parse(value, &filters, NULL) != CEL_OK)
        filters = share_reference(value);
    if (filters)
        CEL_REPLACE(canvas->state.filters, filters);
}

const char *
cel_canvas_filter(const cel_canvas_t *canvas)
{
    return canvas->state.filters ? canvas->state.filters->source : "none";
}

cel_status_t
cel_canvas_set_line_dash(cel_canvas_t *canvas, const double *lengths, size_t count)
{
    size_t total = count % 2 ? 2 * count : count;
    double even[CEL_MAX_DASH_LENGTHS];

    for (size_t i = 0; i < count; i++)
        if (!isfinite(lengths[i]) || lengths[i] < 0)
            return CEL_OK;
    if (total > CEL_MAX_DASH_LENGTHS)
        return CEL_FAIL(&canvas->error, CEL_ERROR_LIMIT,
                        "past the limit of %d lengths in a line dash", CEL_MAX_DASH_LENGTHS);
    for (size_t i = 0; i < total; i++)
        even[i] = lengths[i < count ? i : i - count];
    const cel_numbers_t *dashes = total ? cel_numbers_share(even, total) : NULL;
    if (total && !dashes)
        return cel_out_of_memory(&canvas->error);
    CEL_REPLACE(canvas->state.dashes, dashes);
    return CEL_OK;
}

const double *
cel_canvas_get_line_dash(const cel_canvas_t *canvas, size_t *count)
{
    const cel_numbers_t *dashes = canvas->state.dashes;

    *count = dashes ? dashes->count : 0;
    return dashes ? dashes->items : NULL;
}

/* Takes over the blocks of `value`. */
static void
set_style(cel_canvas_style_t *style, cel_canvas_style_t value)
{
    cel_shared_release(style->paint);
    cel_shared_release(style->text);
    *style = value;
}

static void
set_css_color(cel_canvas_t *canvas, cel_canvas_style_t *style, const char *text)
{
    cel_css_color_t color;
    const char *serialized = NULL;

    if (!cel_css_color_parse(text, &color)) {
        cel_canvas_warn_of_ignored(canvas, "colour", text);
        return;
    }
    if (!cel_css_color_is_legacy(&color)) {
        cel_buffer_t buffer = {0};
        cel_css_color_serialize(&color, &buffer);
        serialized = buffer.failed ? NULL : cel_shared_text(buffer.data);
        cel_buffer_finish(&buffer);
    }
    set_style(style, (cel_canvas_style_t){NULL, serialized, cel_css_color_levels(color)});
}

static const char *
get_css_color(cel_canvas_t *canvas, const cel_canvas_style_t *style)
{
    if (style->paint || style->text)
        return style->text;
    cel_buffer_finish(&canvas->answer);
    cel_color_serialize(style->color, &canvas->answer);
    return canvas->answer.failed ? "" : canvas->answer.data;
}

#define COLOR_ATTRIBUTE(name, field)                                                               \
    void cel_canvas_set_##name(cel_canvas_t *canvas, const char *value)                            \
    {                                                                                              \
        set_css_color(canvas, &canvas->state.field, value);                                        \
    }                                                                                              \
    const char *cel_canvas_##name(cel_canvas_t *canvas)                                            \
    {                                                                                              \
        return get_css_color(canvas, &canvas->state.field);                                        \
    }

COLOR_ATTRIBUTE(fill_style, fill)
COLOR_ATTRIBUTE(stroke_style, stroke)
COLOR_ATTRIBUTE(shadow_color, shadow)

void
cel_canvas_set_fill_color(cel_canvas_t *canvas, cel_color_t color)
{
    set_style(&canvas->state.fill, (cel_canvas_style_t){.color = color});
}

void
cel_canvas_set_stroke_color(cel_canvas_t *canvas, cel_color_t color)
{
    set_style(&canvas->state.stroke, (cel_canvas_style_t){.color = color});
}

void
cel_canvas_set_fill_paint(cel_canvas_t *canvas, cel_canvas_paint_t *paint)
{
    cel_shared_retain(paint);
    if (paint)
        set_style(&canvas->state.fill, (cel_canvas_style_t){.paint = paint});
}

void
cel_canvas_set_stroke_paint(cel_canvas_t *canvas, cel_canvas_paint_t *paint)
{
    cel_shared_retain(paint);
    if (paint)
        set_style(&canvas->state.stroke, (cel_canvas_style_t){.paint = paint});
}

cel_canvas_paint_t *
cel_canvas_fill_paint(const cel_canvas_t *canvas)
{
    return canvas->state.fill.paint;
}

cel_canvas_paint_t *
cel_canvas_stroke_paint(const cel_canvas_t *canvas)
{
    return canvas->state.stroke.paint;
}
