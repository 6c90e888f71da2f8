#include "format/map-reader.h"

#include "base/text.h"
#include "format/value-tiles.h"
#include "kind/tilemap.h"

#include <stdlib.h>

map_value_t
cel_editor_member(const map_value_t *object, const char *key)
{
    json_t *member = json_object_get(object->json, key);

    return (map_value_t){json_is_null(member) ? NULL : member, {&object->place, key, 0}};
}

map_value_t
cel_editor_item(const map_value_t *list, size_t index)
{
    return (map_value_t){json_array_get(list->json, index), {&list->place, NULL, index}};
}

map_value_t
cel_editor_list(map_reader_t *reader, const map_value_t *object, const char *key)
{
    map_value_t list = cel_editor_member(object, key);

    if (list.json && !json_is_array(list.json))
        cel_editor_expected(reader, object, key, "a list");
    return list;
}

static void
name_place(cel_error_t *error, cel_status_t status, const map_value_t *at, const char *key)
{
    const json_t *line = json_object_get(at->json, MAP_LINE_KEY);
    const cel_place_t *top = &at->place;

    if (!json_is_integer(line)) {
        cel_error_at(error, status, key ? CEL_PLACE_KEY(&at->place, key) : &at->place);
        return;
    }
    while (top->parent)
        top = top->parent;
    if (key)
        cel_error_prefix(error, "%s", key);
    cel_error_prefix(error, "%s:%lld", top->key, json_integer_value(line));
}

bool
cel_editor_check(map_reader_t *reader, cel_status_t status, const map_value_t *at, const char *key)
{
    if (status == CEL_OK || !map_ok(reader))
        return map_ok(reader);
    reader->status = status == CEL_ERROR_ARGUMENT ? CEL_ERROR_FORMAT : status;
    if (reader->error)
        reader->error->status = reader->status;
    if (at && status != CEL_ERROR_MEMORY)
        name_place(reader->error, status, at, key);
    return false;
}

bool
cel_editor_allocated(map_reader_t *reader, bool allocated)
{
    if (!allocated && map_ok(reader))
        reader->status = cel_out_of_memory(reader->error);
    return allocated && map_ok(reader);
}

void
cel_editor_fail(map_reader_t *reader, const map_value_t *at, const char *key, const char *format,
                ...)
{
    char text[400];
    va_list arguments;

    if (!map_ok(reader))
        return;
    va_start(arguments, format);
    cel_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    cel_editor_check(reader, CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "%s", text), at, key);
}

void
cel_editor_expected(map_reader_t *reader, const map_value_t *object, const char *key,
                    const char *what)
{
    const json_t *found = cel_editor_member(object, key).json;

    if (json_is_string(found))
        cel_editor_fail(reader, object, key, "expected %s, not \"%s\"", what,
                        json_string_value(found));
    else if (json_is_number(found))
        cel_editor_fail(reader, object, key, "expected %s, not %.15g", what,
                        json_number_value(found));
    else
        cel_editor_fail(reader, object, key, "%sexpected %s", found ? "" : "missing; ", what);
}

void
cel_editor_omit(map_reader_t *reader, const cel_node_t *node, const char *what)
{
    if (map_ok(reader))
        cel_scene_warn(reader->scene, node, "not-shown", "%s is not shown", what);
}

double
cel_editor_number_in(const json_t *json)
{
    const char *text = json_string_value(json);
    double number;

    if (!text)
        return json_is_number(json) ? json_number_value(json) : NAN;
    cel_scan_space(&text);
    bool is_read = cel_scan_number(&text, &number);
    cel_scan_space(&text);
    return is_read && !*text ? number : NAN;
}

static double
read_number(map_reader_t *reader, const map_value_t *object, const char *key, double number,
            const double range[2], bool is_whole)
{
    const json_t *json = cel_editor_member(object, key).json;
    char what[80];

    number = json ? cel_editor_number_in(json) : number;
    if (number >= range[0] && number <= range[1] && (!is_whole || number == floor(number)))
        return number;
    snprintf(what, sizeof what, "a %snumber from %.0f to %.0f", is_whole ? "whole " : "", range[0],
             range[1]);
    cel_editor_expected(reader, object, key, what);
    return cel_clamp(0, range[0], range[1]);
}

double
cel_editor_number(map_reader_t *reader, const map_value_t *object, const char *key, double fallback,
                  double low, double high)
{
    return read_number(reader, object, key, fallback, (double[]){low, high}, false);
}

int
cel_editor_whole(map_reader_t *reader, const map_value_t *object, const char *key, int fallback,
                 int low, int high)
{
    return (int)read_number(reader, object, key, fallback, (double[]){low, high}, true);
}

double
cel_editor_pixels(map_reader_t *reader, const map_value_t *object, const char *key)
{
    return cel_editor_number(reader, object, key, 0, -MAP_FURTHEST, MAP_FURTHEST);
}

bool
cel_editor_flag(map_reader_t *reader, const map_value_t *object, const char *key, bool fallback)
{
    static const char *const words[] = {"false", "true", NULL};
    const json_t *json = cel_editor_member(object, key).json;
    int word = json_is_string(json) ? cel_word_index(words, json_string_value(json)) : -1;

    if (json_is_boolean(json) || word >= 0)
        return json_is_true(json) || word == 1;
    return cel_editor_whole(reader, object, key, fallback, 0, 1);
}

const char *
cel_editor_text(map_reader_t *reader, const map_value_t *object, const char *key)
{
    const json_t *json = cel_editor_member(object, key).json;

    if (json && !json_is_string(json))
        cel_editor_expected(reader, object, key, "a string");
    return json_is_string(json) ? json_string_value(json) : "";
}

int
cel_editor_word(map_reader_t *reader, const map_value_t *object, const char *key,
                const char *const *words)
{
    const char *text = cel_editor_text(reader, object, key);
    int index = *text ? cel_word_index(words, text) : 0;
    cel_buffer_t what = {0};

    if (index >= 0)
        return index;
    for (size_t i = 0; words[i]; i++)
        if (*words[i])
            cel_buffer_printf(&what, "%s%s", what.size ? ", " : "one of ", words[i]);
    if (cel_editor_allocated(reader, !what.failed))
        cel_editor_expected(reader, object, key, what.data);
    cel_buffer_finish(&what);
    return 0;
}

cel_color_t
cel_editor_color(map_reader_t *reader, const map_value_t *object, const char *key,
                 cel_color_t fallback)
{
    const char *text = cel_editor_text(reader, object, key), *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");

    if (!digits[length] && (length == 6 || length == 8)) {
        unsigned long bits = strtoul(digits, NULL, 16);
        return cel_rgba((uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                        length == 8 ? (uint8_t)(bits >> 24) : 255);
    }
    if (*text)
        cel_editor_expected(reader, object, key, "#RRGGBB or #AARRGGBB");
    return fallback;
}

void
cel_editor_put(map_reader_t *reader, json_t *object, const char *key, json_t *value)
{
    cel_editor_allocated(reader, json_object_set_new_nocheck(object, key, value) == 0);
}

bool
cel_editor_reserve(map_reader_t *reader, const map_value_t *at, double cells, double rows)
{
    reader->bytes += cells * 2 * sizeof(cel_cell_run_t) + rows * 2 * sizeof(cel_cell_row_t);
    return map_ok(reader) &&
           cel_editor_check(reader,
                            cel_check_memory(&reader->scene->context, reader->bytes, reader->error),
                            at, NULL);
}

void
cel_editor_set_frame(map_reader_t *reader, const cel_load_options_t *options, cel_box_t box)
{
    cel_scene_t *scene = reader->scene;

    if (map_ok(reader) && (options->width || options->height))
        cel_editor_check(
            reader,
            cel_error_in(reader->error,
                         cel_scene_set_size(scene, options->width ? options->width : 1,
                                            options->height ? options->height : 1, reader->error),
                         scene->file),
            NULL, NULL);
    if (!options->width)
        scene->width = (int)cel_clamp(box.right - box.left, 1, INT32_MAX);
    if (!options->height)
        scene->height = (int)cel_clamp(box.bottom - box.top, 1, INT32_MAX);
    cel_editor_set_pair(reader, scene->root, "x", "y", (cel_point_t){0 - box.left, 0 - box.top});
    cel_editor_set(reader, scene->root, "smoothing", cel_flag(false));
}

cel_node_t *
cel_editor_add_node(map_reader_t *reader, cel_node_t *parent, cel_kind_t kind, const char *name,
                    const map_value_t *at)
{
    const cel_context_t *context = &reader->scene->context;
    uint64_t depth = 1;

    if (!json_is_object(at->json))
        cel_editor_fail(reader, at, NULL, "expected an object");
    CEL_FOR_EACH_ANCESTOR (above, parent)
        depth++;
    if (!map_ok(reader) ||
        !cel_editor_check(reader, cel_check_nodes(context, ++reader->node_count + 1, reader->error),
                          at, NULL) ||
        !cel_editor_check(reader, cel_check_depth(context, depth, reader->error), at, NULL))
        return NULL;
    cel_node_t *node = cel_node_add(parent, kind, *name ? name : NULL);
    cel_editor_allocated(reader, node);
    return node;
}

void
cel_editor_set(map_reader_t *reader, cel_node_t *node, const char *property, cel_value_t value)
{
    if (map_ok(reader))
        cel_editor_check(reader,
                         cel_error_in_scene(reader->error,
                                            cel_node_set(node, property, value, reader->error),
                                            reader->scene, node),
                         NULL, NULL);
}

void
cel_editor_set_number(map_reader_t *reader, cel_node_t *node, const char *property, double number)
{
    cel_editor_set(reader, node, property, cel_number(number));
}

void
cel_editor_set_pair(map_reader_t *reader, cel_node_t *node, const char *x, const char *y,
                    cel_point_t pair)
{
    cel_editor_set_number(reader, node, x, pair.x);
    cel_editor_set_number(reader, node, y, pair.y);
}

void
cel_editor_set_tiles(map_reader_t *reader, cel_node_t *node, const json_t *tilesets,
                     const cel_cells_t *cells)
{
    char *text = cel_tilesets_from_json(tilesets, "");

    if (cel_editor_allocated(reader, text))
        cel_editor_set(reader, node, "tilesets", cel_text(text));
    free(text);
    cel_content_t *content = map_ok(reader) ? cel_node_edit_content(node) : NULL;
    if (!cel_editor_allocated(reader, content))
        return;
    /* Storing it as a property would first write it all out, to see whether it is new. */
    ((cel_tilemap_t *)cel_tilemap_of(content))->cells = cells;
    cel_shared_retain(cells);
}
