#include "golden/blame/draw-lines.h"

#include "format/json-write.h"
#include "format/value-json.h"
#include "geom/box.h"
#include "golden/blame/shape.h"
#include "kind/kind.h"
#include "scene/node.h"

#include <math.h>
#include <stdlib.h>

/* The latest line with bounds of its own, of those that have one kind, shape and set of keys. */
typedef struct model {
    json_t *properties;
    size_t index;
} model_t;

/* A draw's place is two numbers of the list under this key; or, for NULL, its x and y. */
static const char *
place_key(const json_t *properties)
{
    if (json_object_get(properties, "matrix"))
        return "matrix";
    bool is_moved = json_object_get(properties, "x") || json_object_get(properties, "y");
    return json_object_get(properties, "box") && !is_moved ? "box" : NULL;
}

static size_t
place_index(const char *key)
{
    return strcmp(key, "matrix") == 0 ? 4 : 0;
}

static double
place_of(const json_t *properties, size_t axis)
{
    const char *key = place_key(properties);

    return json_number_value(
        key ? json_array_get(json_object_get(properties, key), place_index(key) + axis)
            : json_object_get(properties, axis ? "y" : "x"));
}

/* `properties` may share its lists with another draw's. */
static bool
set_place(json_t *properties, const char *key, const double place[2])
{
    json_t *list = key ? json_copy(json_object_get(properties, key)) : NULL;
    bool is_set = !key || json_object_set_new(properties, key, list) == 0;

    for (size_t axis = 0; is_set && axis < 2; axis++) {
        if (key)
            is_set = json_array_set_new(list, place_index(key) + axis, json_real(place[axis])) == 0;
        else if (place[axis] != 0)
            is_set = json_object_set_new(properties, axis ? "y" : "x", json_real(place[axis])) == 0;
        else
            json_object_del(properties, axis ? "y" : "x");
    }
    return is_set;
}

static json_t *
describe(cel_draw_lines_t *lines, const cel_node_t *node)
{
    cel_outline_room_t room;
    cel_buffer_t text = {0};
    json_t *properties = NULL;

    cel_buffer_text(&text, "{");
    cel_json_add_properties(&text, node, "", "d");
    cel_buffer_text(&text, "}");
    if (!text.failed)
        cel_json_parse(text.data, text.size, "", &properties, NULL);
    cel_buffer_finish(&text);
    const cel_outline_t *path = node->kind == CEL_KIND_PATH
                                    ? cel_kind_class(node->kind)->outline(node->content, &room)
                                    : NULL;
    if (properties && cel_draw_normalise(properties, path, &lines->shapes))
        return properties;
    json_decref(properties);
    return NULL;
}

static model_t *
find_model(cel_draw_lines_t *lines, json_t *properties, size_t depth, const char *files)
{
    const char *slot = place_key(properties), *key;
    uint64_t parts[] = {depth,
                        cel_hash(files, strlen(files)),
                        slot ? (uint64_t)*slot : 0,
                        cel_json_hash(json_object_get(properties, "name")),
                        (uintptr_t)json_object_get(properties, "shape"),
                        0};
    json_t *value;

    json_object_foreach (properties, key, value)
        if (strcmp(key, "x") != 0 && strcmp(key, "y") != 0)
            parts[CEL_COUNT(parts) - 1] += cel_hash(key, strlen(key));
    model_t *model = cel_map_get(&lines->models, parts, sizeof parts);
    if (model || !(model = calloc(1, sizeof *model)) ||
        cel_map_put(&lines->models, parts, sizeof parts, model))
        return model;
    free(model);
    return NULL;
}

static cel_line_rest_t
start_repeat(const model_t *model, json_t *properties, size_t index, size_t depth,
             cel_buffer_t *text)
{
    const double place[] = {place_of(properties, 0), place_of(properties, 1)};
    json_t *moved = json_copy(model->properties), *value;
    size_t changed = 0;
    const char *key;

    text->failed |= !moved || !set_place(moved, place_key(properties), place);
    cel_buffer_printf(text, "[-%zu, ", index - model->index);
    cel_buffer_number(text, place[0]);
    cel_buffer_text(text, ", ");
    cel_buffer_number(text, place[1]);
    json_object_foreach (properties, key, value) {
        if (json_equal(value, json_object_get(moved, key)))
            continue;
        cel_buffer_text(text, changed++ ? "" : ", {");
        cel_json_add_key(text, key);
        cel_json_add(text, value);
    }
    json_decref(moved);
    /* Below another draw, a step of the place need not be one of pixels. */
    if (changed == 0 && depth == 1)
        return CEL_LINE_WHOLE;
    cel_buffer_text(text, changed ? "}" : ", {}");
    return CEL_LINE_NEEDS_BOUNDS;
}

cel_line_rest_t
cel_draw_line_start(cel_draw_lines_t *lines, const cel_node_t *node, size_t depth,
                    const char *files, cel_buffer_t *text)
{
    json_t *properties = describe(lines, node);
    model_t *model =
        properties && lines->repeats ? find_model(lines, properties, depth, files) : NULL;
    cel_line_rest_t rest = CEL_LINE_NEEDS_BOUNDS_AND_FILES;
    size_t index = lines->count++;

    text->failed |= !properties || (lines->repeats && !model);
    if (model && model->properties) {
        rest = start_repeat(model, properties, index, depth, text);
    } else if (properties) {
        cel_buffer_printf(text, "[%zu, \"%s\", ", depth, cel_kind_name(node->kind));
        cel_json_add(text, properties);
    }
    if (model && rest != CEL_LINE_WHOLE) {
        json_decref(model->properties);
        *model = (model_t){json_incref(properties), index};
    }
    json_decref(properties);
    return rest;
}

static void
destroy_model(void *model)
{
    json_decref(((model_t *)model)->properties);
    free(model);
}

void
cel_draw_lines_finish(cel_draw_lines_t *lines)
{
    cel_shapes_finish(&lines->shapes);
    cel_map_finish(&lines->models, destroy_model);
}

/* The model's bounds, moved as far as the draw is. */
static json_t *
move_bounds(const json_t *model, const double place[2])
{
    const json_t *properties = json_array_get(model, CEL_LINE_PROPERTIES);
    const cel_box_t reach = cel_box_grow((cel_box_t){0}, CEL_MANIFEST_REACH);
    cel_rect_t rect = cel_json_rect(json_array_get(model, CEL_LINE_BOUNDS));
    const cel_matrix_t step = {
        1, 0, 0, 1, place[0] - place_of(properties, 0), place[1] - place_of(properties, 1)};

    if (cel_rect_is_empty(rect))
        return json_null();
    rect = cel_box_pixels(cel_box_intersect(cel_matrix_apply_box(step, cel_rect_box(rect)), reach));
    return json_pack("[iiii]", rect.x, rect.y, rect.width, rect.height);
}

static bool
expand_repeat(json_t *nodes, size_t index, const json_t *model)
{
    const json_t *line = json_array_get(nodes, index);
    const double place[] = {json_number_value(json_array_get(line, 1)),
                            json_number_value(json_array_get(line, 2))};
    json_t *changes = json_array_get(line, 3), *bounds = json_array_get(line, 4),
           *properties = json_copy(json_array_get(model, CEL_LINE_PROPERTIES)),
           *whole = json_copy((json_t *)model);
    const char *key = place_key(properties);
    bool done = json_array_set_new(whole, CEL_LINE_PROPERTIES, properties) == 0 &&
                (!changes || json_object_update(properties, changes) == 0) &&
                set_place(properties, key, place) &&
                json_array_set_new(whole, CEL_LINE_BOUNDS,
                                   bounds ? json_incref(bounds) : move_bounds(model, place)) == 0;

    return json_array_set_new(nodes, index, whole) == 0 && done;
}

static cel_status_t
expand_line(json_t *nodes, size_t index, cel_map_t *shapes, const cel_place_t *place,
            cel_error_t *error)
{
    const json_t *line = json_array_get(nodes, index);
    json_t *properties = json_array_get(line, CEL_LINE_PROPERTIES);
    double up = -json_number_value(json_array_get(line, 0));
    const cel_outline_t *path = NULL;

    if (up > 0) {
        const json_t *model =
            up <= (double)index ? json_array_get(nodes, index - (size_t)up) : NULL;
        if (model == line || !model || !expand_repeat(nodes, index, model))
            return cel_json_expected(NULL, place, "a line that repeats an earlier one", error);
        return CEL_OK;
    }
    const char *data = json_string_value(json_object_get(properties, "d"));
    if (data)
        CEL_TRY(cel_outline_parse(data, &path, error));
    json_object_del(properties, "d");
    bool done = !json_is_object(properties) || cel_draw_normalise(properties, path, shapes);
    cel_shared_release(path);
    return done ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_draw_lines_expand(json_t *nodes, const cel_place_t *place, cel_error_t *error)
{
    cel_status_t status = CEL_OK;
    cel_map_t shapes = {0};

    for (size_t i = 0; status == CEL_OK && i < json_array_size(nodes); i++)
        status = expand_line(nodes, i, &shapes, CEL_PLACE_ITEM(place, i), error);
    cel_shapes_finish(&shapes);
    return status;
}
