/* Gradients and patterns. */
#include "canvas/paint.h"

#include "base/text.h"
#include "geom/color-css.h"
#include "value/paint.h"

#include <stdlib.h>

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
    pattern->image = cel_record_name_bitmap(canvas, paint->bitmap);
    if (pattern->image)
        return pattern;
    cel_shared_release(pattern);
    return NULL;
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
        canvas->record.path_bytes += gradient.stop_count * sizeof(cel_stop_t);
    }
    cel_shared_retain(paint->captured);
    return paint->captured;
}
