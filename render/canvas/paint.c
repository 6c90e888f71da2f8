/* Gradients and patterns. */
#include "canvas/paint.h"

#include "base/text.h"
#include "geom/color-css.h"
#include "value/paint.h"

#include <stdlib.h>

enum {
    OKLAB_STEPS = 32
};

static void
finish_paint(void *block)
{
    cel_canvas_paint_t *paint = block;

    free(paint->stops.items);
    cel_bitmap_release(paint->bitmap);
    cel_shared_release(paint->captured);
}

static cel_status_t
create_paint(cel_canvas_t *canvas, cel_paint_t shape, cel_canvas_paint_t **result)
{
    if (!CEL_ARE_FINITE(shape.from.x, shape.from.y, shape.to.x, shape.to.y, shape.from_radius,
                        shape.to_radius, shape.rotation))
        return CEL_FAIL(&canvas->error, CEL_ERROR_ARGUMENT,
                        "expected finite numbers in a gradient");
    if (shape.from_radius < 0 || shape.to_radius < 0)
        return CEL_FAIL(&canvas->error, CEL_ERROR_ARGUMENT, "expected radii of at least 0");
    cel_canvas_paint_t *paint = cel_shared_create(sizeof *paint, finish_paint);
    if (!paint)
        return cel_out_of_memory(&canvas->error);
    paint->shape = shape;
    paint->matrix = CEL_IDENTITY;
    *result = paint;
    return CEL_OK;
}

cel_status_t
cel_canvas_create_linear_gradient(cel_canvas_t *canvas, double x0, double y0, double x1, double y1,
                                  cel_canvas_paint_t **paint)
{
    return create_paint(canvas, (cel_paint_t){CEL_PAINT_LINEAR, .from = {x0, y0}, .to = {x1, y1}},
                        paint);
}

cel_status_t
cel_canvas_create_radial_gradient(cel_canvas_t *canvas, double x0, double y0, double r0, double x1,
                                  double y1, double r1, cel_canvas_paint_t **paint)
{
    return create_paint(canvas,
                        (cel_paint_t){CEL_PAINT_RADIAL, .from = {x0, y0}, .to = {x1, y1},
                                      .from_radius = r0, .to_radius = r1},
                        paint);
}

cel_status_t
cel_canvas_create_conic_gradient(cel_canvas_t *canvas, double start_angle, double x, double y,
                                 cel_canvas_paint_t **paint)
{
    return create_paint(
        canvas, (cel_paint_t){CEL_PAINT_CONIC, .from = {x, y}, .rotation = start_angle}, paint);
}

cel_status_t
cel_canvas_create_pattern(cel_canvas_t *canvas, const cel_bitmap_t *bitmap, const char *repetition,
                          cel_canvas_paint_t **paint)
{
    static const char *const repeats[] = {"repeat", "repeat-x", "repeat-y", "no-repeat", NULL};
    int repeat = repetition && *repetition ? cel_word_index(repeats, repetition) : CEL_REPEAT;

    if (repeat < 0)
        return CEL_FAIL(
            &canvas->error, CEL_ERROR_FORMAT,
            "expected \"repeat\", \"repeat-x\", \"repeat-y\" or \"no-repeat\", not \"%s\"",
            repetition);
    CEL_TRY(create_paint(canvas, (cel_paint_t){CEL_PAINT_PATTERN, (cel_repeat_t)repeat}, paint));
    cel_bitmap_retain(bitmap);
    (*paint)->bitmap = bitmap;
    return CEL_OK;
}

cel_status_t
cel_canvas_paint_add_color_stop(cel_canvas_paint_t *paint, double offset, const char *text,
                                cel_error_t *error)
{
    cel_css_color_t color;

    if (paint->bitmap)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a gradient, not a pattern");
    if (!(offset >= 0 && offset <= 1))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected an offset from 0 to 1, not %g",
                        offset);
    if (!cel_css_color_parse(text, &color))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "expected a CSS colour, not \"%s\"", text);
    if (paint->stops.count == CEL_MAX_STOPS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d stops in a gradient",
                        CEL_MAX_STOPS);
    if (!CEL_PUSH(paint->stops, (cel_stop_t){offset, cel_css_color_levels(color)}))
        return cel_out_of_memory(error);
    paint->mixes_in_oklab |= !cel_css_color_is_legacy(&color);
    CEL_REPLACE(paint->captured, NULL);
    return CEL_OK;
}

void
cel_canvas_paint_set_transform(cel_canvas_paint_t *paint, cel_matrix_t matrix)
{
    if (cel_matrix_is_finite(matrix))
        paint->matrix = matrix;
}

void
cel_canvas_paint_retain(cel_canvas_paint_t *paint)
{
    cel_shared_retain(paint);
}

void
cel_canvas_paint_release(cel_canvas_paint_t *paint)
{
    cel_shared_release(paint);
}

static void
finish_pattern(void *block)
{
    cel_shared_release(((cel_paint_t *)block)->image);
}

static const cel_paint_t *
capture_pattern(cel_canvas_t *canvas, const cel_canvas_paint_t *paint)
{
    cel_paint_t *pattern = cel_shared_create(sizeof *pattern, finish_pattern);

    if (!pattern)
        return NULL;
    *pattern = paint->shape;
    pattern->image = cel_record_use_bitmap(canvas, paint->bitmap);
    cel_shared_retain(pattern->image);
    if (pattern->image)
        return pattern;
    cel_shared_release(pattern);
    return NULL;
}

static cel_stop_t
mix_in_oklab(cel_stop_t from, cel_stop_t to, double t)
{
    cel_css_color_t ends[] = {
        {CEL_SPACE_RGB, {from.color.r, from.color.g, from.color.b, from.color.a / 255.0}},
        {CEL_SPACE_RGB, {to.color.r, to.color.g, to.color.b, to.color.a / 255.0}}};

    cel_css_color_convert(&ends[0], CEL_SPACE_OKLAB);
    cel_css_color_convert(&ends[1], CEL_SPACE_OKLAB);
    for (int i = 0; i < 4; i++)
        ends[0].channels[i] += (ends[1].channels[i] - ends[0].channels[i]) * t;
    return (cel_stop_t){from.offset + (to.offset - from.offset) * t, cel_css_color_levels(ends[0])};
}

/* Nodes mix in sRGB, so stops are put in between. It takes over `sorted`. */
static const cel_paint_t *
follow_oklab(const cel_paint_t *sorted)
{
    const size_t gaps = sorted->stop_count - 1, room = (CEL_MAX_STOPS - 1) / gaps,
                 steps = room < OKLAB_STEPS ? room : OKLAB_STEPS;
    cel_stop_t *stops = calloc(gaps * steps + 1, sizeof *stops);
    cel_paint_t gradient = *sorted;
    const cel_paint_t *copy = NULL;

    gradient.stops = stops;
    gradient.stop_count = gaps * steps + 1;
    for (size_t i = 0; stops && i < gradient.stop_count; i++) {
        const cel_stop_t *before = &sorted->stops[i / steps];
        stops[i] = i % steps
                       ? mix_in_oklab(before[0], before[1], (double)(i % steps) / (double)steps)
                       : *before;
    }
    if (stops)
        cel_paint_copy(&gradient, &copy, NULL);
    free(stops);
    cel_shared_release(sorted);
    return copy;
}

const cel_paint_t *
cel_canvas_paint_capture(cel_canvas_t *canvas, cel_canvas_paint_t *paint)
{
    if (paint->bitmap)
        return capture_pattern(canvas, paint);
    if (!paint->captured) {
        cel_paint_t gradient = paint->shape;
        gradient.stops = paint->stops.items;
        gradient.stop_count = paint->stops.count;
        cel_paint_copy(&gradient, &paint->captured, NULL);
        if (paint->captured && paint->mixes_in_oklab && gradient.stop_count > 1)
            paint->captured = follow_oklab(paint->captured);
        canvas->record.path_bytes += gradient.stop_count * sizeof(cel_stop_t);
    }
    cel_shared_retain(paint->captured);
    return paint->captured;
}
