#include "golden/blame/shape.h"

#include "base/buffer.h"

#include <math.h>
#include <stdlib.h>

#define UNITS 1e6

static double
rounded(double number, double steps)
{
    return fabs(number) < 1e9 ? round(number * steps) / steps + 0.0 : number;
}

static json_t *
length_value(double length)
{
    return json_real(rounded(length, 1 / CEL_DRAW_PRECISION));
}

/* Past 100 px, millionths alone would be coarser than the precision. */
static double
to_units(double at, double start, double end)
{
    return end > start ? rounded((at - start) / (end - start) * UNITS, end - start > 100 ? 100 : 1)
                       : 0;
}

/* Each verb, followed by its points. */
typedef CEL_ARRAY(double) numbers_t;

static const int point_counts[] = {
    [CEL_MOVE] = 1, [CEL_LINE] = 1, [CEL_CURVE] = 3, [CEL_CLOSE] = 0};

static bool
list_units(const cel_outline_t *path, numbers_t *units)
{
    const cel_box_t box = path->hull;

    *units = (numbers_t){.items = calloc(7 * path->count + 1, sizeof(double))};
    if (!units->items)
        return false;
    for (const cel_segment_t *at = path->segments; at < path->segments + path->count; at++) {
        const cel_point_t points[] = {at->controls[0], at->controls[1], at->to};
        units->items[units->count++] = at->verb;
        for (int i = 3 - point_counts[at->verb]; i < 3; i++) {
            units->items[units->count++] = to_units(points[i].x, box.left, box.right);
            units->items[units->count++] = to_units(points[i].y, box.top, box.bottom);
        }
    }
    return true;
}

static json_t *
spell(const numbers_t *units)
{
    cel_buffer_t text = {0};

    for (size_t at = 0; at < units->count;) {
        int verb = (int)units->items[at++];
        cel_buffer_add(&text, &"MLCZ"[verb], 1);
        for (int i = 0; i < 2 * point_counts[verb]; i++) {
            cel_buffer_text(&text, i > 0 ? " " : "");
            cel_buffer_number(&text, units->items[at++]);
        }
    }
    json_t *shape =
        text.failed ? NULL : json_stringn_nocheck(text.size ? text.data : "", text.size);
    cel_buffer_finish(&text);
    return shape;
}

/* Borrowed from `shapes`. */
static json_t *
shape_of(const cel_outline_t *path, cel_map_t *shapes)
{
    numbers_t units = {0};

    if (!list_units(path, &units))
        return NULL;
    size_t size = units.count * sizeof *units.items;
    json_t *shape = cel_map_get(shapes, units.items, size);
    if (!shape && (shape = spell(&units)) && !cel_map_put(shapes, units.items, size, shape)) {
        json_decref(shape);
        shape = NULL;
    }
    free(units.items);
    return shape;
}

static bool
add_shape(json_t *properties, const cel_outline_t *path, cel_map_t *shapes)
{
    const cel_box_t hull = path->count > 0 ? path->hull : (cel_box_t){0};
    const double sides[] = {hull.left, hull.top, hull.right - hull.left, hull.bottom - hull.top};
    json_t *box = json_array();
    bool added = json_object_set_new(properties, "box", box) == 0;

    for (size_t i = 0; added && i < CEL_COUNT(sides); i++)
        added = json_array_append_new(box, length_value(isfinite(sides[i]) ? sides[i] : 0)) == 0;
    return added && json_object_set(properties, "shape", shape_of(path, shapes)) == 0;
}

bool
cel_draw_normalise(json_t *properties, const cel_outline_t *path, cel_map_t *shapes)
{
    static const char *const lengths[] = {"x", "y", "width", "height"};
    json_t *matrix = json_object_get(properties, "matrix");

    for (size_t i = 0; i < CEL_COUNT(lengths); i++) {
        const json_t *length = json_object_get(properties, lengths[i]);
        if (length &&
            json_object_set_new(properties, lengths[i], length_value(json_number_value(length))))
            return false;
    }
    for (size_t i = 0; i < json_array_size(matrix); i++) {
        double number = json_number_value(json_array_get(matrix, i));
        json_t *value = i < 4 ? json_real(rounded(number, fabs(number) < 1e-3 ? 1e12 : 1e8))
                              : length_value(number);
        if (json_array_set_new(matrix, i, value) != 0)
            return false;
    }
    return !path || add_shape(properties, path, shapes);
}

static void
release_shape(void *shape)
{
    json_decref(shape);
}

void
cel_shapes_finish(cel_map_t *shapes)
{
    cel_map_finish(shapes, release_shape);
}

static double
number_of(const json_t *properties, const char *key)
{
    return json_number_value(json_object_get(properties, key));
}

static double
item_of(const json_t *list, size_t index)
{
    return json_number_value(json_array_get(list, index));
}

cel_matrix_t
cel_draw_matrix(const json_t *properties)
{
    const json_t *list = json_object_get(properties, "matrix");
    cel_matrix_t place = {1, 0, 0, 1, number_of(properties, "x"), number_of(properties, "y")};

    return list ? (cel_matrix_t){item_of(list, 0), item_of(list, 1), item_of(list, 2),
                                 item_of(list, 3), item_of(list, 4), item_of(list, 5)}
                : place;
}

cel_box_t
cel_draw_box(const json_t *properties)
{
    const json_t *box = json_object_get(properties, "box");
    double left = item_of(box, 0), top = item_of(box, 1);

    return box ? (cel_box_t){left, top, left + item_of(box, 2), top + item_of(box, 3)}
               : (cel_box_t){0, 0, number_of(properties, "width"), number_of(properties, "height")};
}

const cel_outline_t *
cel_draw_path(const json_t *properties, cel_matrix_t matrix)
{
    const char *shape = json_string_value(json_object_get(properties, "shape"));
    const cel_box_t box = cel_draw_box(properties);
    const cel_matrix_t from_units = {(box.right - box.left) / UNITS, 0,        0,
                                     (box.bottom - box.top) / UNITS, box.left, box.top};
    const cel_outline_t *units;
    cel_path_t placed = {0};

    if (!shape || cel_outline_parse(shape, &units, NULL) != CEL_OK)
        return NULL;
    cel_path_append(&placed, units, cel_matrix_multiply(matrix, from_units));
    cel_shared_release(units);
    return cel_path_build(&placed, NULL);
}
