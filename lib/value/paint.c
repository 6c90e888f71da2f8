/* Gradients and patterns as values. */
#include "value/paint.h"

#include "base/text.h"
#include "geom/color.h"

static cel_status_t
check_gradient(const cel_paint_t *paint, cel_error_t *error)
{
    const double numbers[] = {paint->from.x,      paint->from.y,    paint->to.x,    paint->to.y,
                              paint->from_radius, paint->to_radius, paint->rotation};

    for (size_t i = 0; i < CEL_COUNT(numbers); i++)
        if (!isfinite(numbers[i]))
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected finite numbers in a gradient");
    if (paint->from_radius < 0 || paint->to_radius < 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected radii of at least 0");
    if (paint->stop_count > CEL_MAX_STOPS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d stops in a gradient",
                        CEL_MAX_STOPS);
    for (size_t i = 0; i < paint->stop_count; i++)
        if (!(paint->stops[i].offset >= 0 && paint->stops[i].offset <= 1))
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "stops[%zu]: expected an offset from 0 to 1, not %.15g", i,
                            paint->stops[i].offset);
    return CEL_OK;
}

static cel_status_t
check_paint(const cel_paint_t *paint, cel_error_t *error)
{
    if ((unsigned)paint->kind > CEL_PAINT_PATTERN || (unsigned)paint->repeat > CEL_NO_REPEAT)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a known kind of paint and of repeat");
    if (paint->kind == CEL_PAINT_PATTERN &&
        !(paint->image && *paint->image && cel_is_utf8(paint->image)))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected an image for the pattern");
    return check_gradient(paint, error);
}

cel_status_t
cel_paint_copy(const cel_paint_t *paint, const cel_paint_t **copy, cel_error_t *error)
{
    CEL_TRY(check_paint(paint, error));
    size_t count = paint->stop_count,
           name_size = paint->kind == CEL_PAINT_PATTERN ? strlen(paint->image) + 1 : 0;
    cel_paint_t *block =
        cel_shared_create(sizeof *block + count * sizeof(cel_stop_t) + name_size, NULL);
    if (!block)
        return cel_out_of_memory(error);

    /* Stops at one offset must keep their order, which qsort does not promise. */
    cel_stop_t *stops = (cel_stop_t *)(block + 1);
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && stops[at - 1].offset > paint->stops[i].offset; at--)
            stops[at] = stops[at - 1];
        stops[at] = paint->stops[i];
    }
    *block = *paint;
    block->stops = stops;
    block->image = name_size ? memcpy(stops + count, paint->image, name_size) : NULL;
    *copy = block;
    return CEL_OK;
}

bool
cel_paint_equal(const cel_paint_t *first, const cel_paint_t *second)
{
    if (first->kind != second->kind)
        return false;
    if (first->kind == CEL_PAINT_PATTERN)
        return first->repeat == second->repeat && strcmp(first->image, second->image) == 0;
    if (first->from.x != second->from.x || first->from.y != second->from.y ||
        first->to.x != second->to.x || first->to.y != second->to.y ||
        first->from_radius != second->from_radius || first->to_radius != second->to_radius ||
        first->rotation != second->rotation || first->stop_count != second->stop_count)
        return false;
    for (size_t i = 0; i < first->stop_count; i++)
        if (first->stops[i].offset != second->stops[i].offset ||
            !cel_color_equal(first->stops[i].color, second->stops[i].color))
            return false;
    return true;
}
