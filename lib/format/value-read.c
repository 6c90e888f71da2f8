#include "format/value-json.h"

#include "base/filename.h"
#include "base/text.h"
#include "format/value-tiles.h"

#include <stdlib.h>

/* What a value points to until a slot has copied it. */
typedef struct scratch {
    void *items;
    char *file, *text;
    cel_paint_t paint;
} scratch_t;

static cel_status_t
read_word(const json_t *json, const cel_place_t *place, const char *const *words, const char *what,
          int *index, cel_error_t *error)
{
    *index = json_is_string(json) ? cel_word_index(words, json_string_value(json)) : -1;
    return *index >= 0 ? CEL_OK : cel_json_expected(json, place, what, error);
}

static cel_status_t
read_stops(const json_t *json, const cel_place_t *place, scratch_t *scratch, cel_error_t *error)
{
    size_t index;
    json_t *stop;

    if (!json_is_array(json))
        return cel_json_expected(json, place, "[[offset, colour], ...]", error);
    cel_stop_t *stops = scratch->items = calloc(json_array_size(json) + 1, sizeof *stops);
    if (!stops)
        return cel_out_of_memory(error);
    json_array_foreach (json, index, stop) {
        const cel_place_t *here = CEL_PLACE_ITEM(place, index);
        const json_t *offset = json_array_get(stop, 0), *color = json_array_get(stop, 1);
        if (json_array_size(stop) != 2 || !json_is_number(offset))
            return cel_json_expected(stop, here, "[offset, colour]", error);
        if (!json_is_string(color) ||
            !cel_color_parse(json_string_value(color), &stops[index].color))
            return cel_json_expected(color, CEL_PLACE_ITEM(here, 1), "a CSS colour", error);
        stops[index].offset = json_number_value(offset);
    }
    scratch->paint.stops = stops;
    scratch->paint.stop_count = json_array_size(json);
    return CEL_OK;
}

/* A point, or a circle if `radius` is given. */
static cel_status_t
read_point(const json_t *paint, const cel_place_t *place, const char *key, cel_point_t *point,
           double *radius, cel_error_t *error)
{
    double numbers[3] = {0};

    CEL_TRY(cel_json_numbers(json_object_get(paint, key), CEL_PLACE_KEY(place, key),
                             radius ? "[x, y, radius]" : "[x, y]", numbers, radius ? 3 : 2, error));
    *point = (cel_point_t){numbers[0], numbers[1]};
    if (radius)
        *radius = numbers[2];
    return CEL_OK;
}

static cel_status_t
read_pattern(const cel_json_source_t *source, json_t *json, const cel_place_t *place,
             scratch_t *scratch, cel_error_t *error)
{
    const json_t *image = json_object_get(json, "image"), *repeat = json_object_get(json, "repeat");
    int index = CEL_REPEAT;

    cel_json_check_keys(source->context, json, place,
                        (const char *const[]){"type", "image", "repeat", NULL});
    if (json_string_length(image) == 0)
        return cel_json_expected(image, CEL_PLACE_KEY(place, "image"), "a file name", error);
    if (repeat)
        CEL_TRY(read_word(repeat, CEL_PLACE_KEY(place, "repeat"), CEL_REPEAT_NAMES,
                          "repeat, repeat-x, repeat-y or no-repeat", &index, error));
    scratch->paint.repeat = (cel_repeat_t)index;
    scratch->paint.image = scratch->file =
        cel_filename_join(source->folder, json_string_value(image));
    return scratch->file ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
read_conic(const cel_json_source_t *source, json_t *json, const cel_place_t *place,
           cel_paint_t *paint, cel_error_t *error)
{
    json_t *rotation = json_object_get(json, "rotation");
    cel_slot_t angle = {.number = 0};

    cel_json_check_keys(source->context, json, place,
                        (const char *const[]){"type", "center", "rotation", "stops", NULL});
    if (rotation)
        CEL_TRY(cel_json_read_slot(source, rotation, CEL_PLACE_KEY(place, "rotation"),
                                   cel_property_named("rotation"), &angle, error));
    paint->rotation = angle.number;
    return read_point(json, place, "center", &paint->from, NULL, error);
}

static cel_status_t
read_paint(const cel_json_source_t *source, json_t *json, const cel_place_t *place,
           scratch_t *scratch, cel_error_t *error)
{
    cel_paint_t *paint = &scratch->paint;
    int kind;

    CEL_TRY(read_word(json_object_get(json, "type"), CEL_PLACE_KEY(place, "type"), CEL_PAINT_NAMES,
                      "linear, radial, conic or pattern", &kind, error));
    paint->kind = (cel_paint_kind_t)kind;
    if (kind == CEL_PAINT_PATTERN)
        return read_pattern(source, json, place, scratch, error);
    if (kind == CEL_PAINT_CONIC) {
        CEL_TRY(read_conic(source, json, place, paint, error));
    } else {
        cel_json_check_keys(source->context, json, place,
                            (const char *const[]){"type", "from", "to", "stops", NULL});
        CEL_TRY(read_point(json, place, "from", &paint->from,
                           kind == CEL_PAINT_RADIAL ? &paint->from_radius : NULL, error));
        CEL_TRY(read_point(json, place, "to", &paint->to,
                           kind == CEL_PAINT_RADIAL ? &paint->to_radius : NULL, error));
    }
    return read_stops(json_object_get(json, "stops"), CEL_PLACE_KEY(place, "stops"), scratch,
                      error);
}

static cel_status_t
read_value(const cel_json_source_t *source, json_t *json, const cel_place_t *place,
           const cel_property_t *property, scratch_t *scratch, cel_value_t *value,
           cel_error_t *error)
{
    if (json_is_number(json)) {
        *value = cel_number(json_number_value(json));
    } else if (json_is_boolean(json)) {
        *value = cel_flag(json_is_true(json));
    } else if (property->type == CEL_TYPE_FILE && json_string_length(json) > 0) {
        scratch->file = cel_filename_join(source->folder, json_string_value(json));
        if (!scratch->file)
            return cel_out_of_memory(error);
        *value = cel_text(scratch->file);
    } else if (json_is_array(json) && property->type == CEL_TYPE_LIST) {
        scratch->items = calloc(json_array_size(json) + 1, sizeof(double));
        if (!scratch->items)
            return cel_out_of_memory(error);
        *value = cel_list(scratch->items, json_array_size(json));
        return cel_json_numbers(json, place, "numbers", scratch->items, json_array_size(json),
                                error);
    } else if ((json_is_array(json) || json_is_string(json)) && property->type == CEL_TYPE_CELLS) {
        CEL_TRY(cel_cells_from_json(json, place, source->context->max_file_bytes, &scratch->text,
                                    error));
        *value = cel_text(scratch->text);
    } else if (!json_is_null(json) && property->type == CEL_TYPE_TILESETS) {
        if (!json_is_array(json))
            return cel_json_expected(json, place, "a list of tilesets", error);
        scratch->text = cel_tilesets_from_json(json, source->folder);
        *value = cel_text(scratch->text);
        return scratch->text ? CEL_OK : cel_out_of_memory(error);
    } else if (json_is_object(json) && property->type == CEL_TYPE_PAINT) {
        *value = cel_paint(&scratch->paint);
        return read_paint(source, json, place, scratch, error);
    } else if (json_is_string(json) || json_is_null(json)) {
        *value = cel_text(json_string_value(json));
    } else {
        cel_property_refuse(property, json_is_array(json) ? "a list" : "an object", error);
        return cel_json_blame(error, CEL_ERROR_FORMAT, place);
    }
    return CEL_OK;
}

cel_status_t
cel_json_read_slot(const cel_json_source_t *source, json_t *json, const cel_place_t *place,
                   const cel_property_t *property, cel_slot_t *slot, cel_error_t *error)
{
    scratch_t scratch = {0};
    cel_value_t value;
    cel_status_t status = read_value(source, json, place, property, &scratch, &value, error);

    if (status == CEL_OK)
        status = cel_json_blame(error, cel_property_slot(property, value, slot, error), place);
    free(scratch.items);
    free(scratch.file);
    free(scratch.text);
    return status;
}

cel_status_t
cel_json_read_property(const cel_json_source_t *source, json_t *json, const cel_place_t *place,
                       const cel_property_t *property, cel_node_t *node, cel_error_t *error)
{
    cel_slot_t slot;

    CEL_TRY(cel_json_read_slot(source, json, place, property, &slot, error));
    bool stored = cel_property_store(node, property, &slot);
    cel_slot_release(property, &slot);
    return stored ? CEL_OK : cel_out_of_memory(error);
}

const char *
cel_property_member(const cel_property_t *property, const char *name)
{
    size_t length = strlen(name);

    return strncmp(property->name, name, length) == 0 && property->name[length] == '.'
               ? property->name + length + 1
               : NULL;
}

cel_status_t
cel_json_read_object(const cel_json_source_t *source, json_t *json, const cel_place_t *place,
                     const char *name, cel_node_t *node, cel_error_t *error)
{
    const char *known[8] = {0};
    size_t count = 0;

    if (!json_is_object(json) && !json_is_null(json))
        return cel_json_expected(json, place, "an object", error);
    CEL_FOR_EACH_PROPERTY (property, CEL_KIND_GROUP) {
        const char *key = cel_property_member(property, name);
        if (!key)
            continue;
        json_t *member = json_object_get(json, key);
        known[count++] = key;
        CEL_TRY(cel_json_read_property(source, member ? member : json_null(),
                                       CEL_PLACE_KEY(place, key), property, node, error));
    }
    cel_json_check_keys(source->context, json, place, known);
    if (json_is_object(json) && strcmp(name, "fade") == 0 && !cel_node_has_fade(node))
        return cel_error_at(
            error, CEL_FAIL(error, CEL_ERROR_FORMAT, "expected both \"near\" and \"far\""), place);
    /* A shadow with no members is still a layer. */
    if (json_is_object(json) && strcmp(name, "shadow") == 0 && !cel_node_has_shadow(node))
        return cel_node_set(node, "shadow.blur", cel_number(0), error);
    return CEL_OK;
}
