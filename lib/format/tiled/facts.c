/* What a game reads from a map. Each value is put in a form that is the same for TMX and JSON. */
#include "format/tiled/tiled.h"

#include "base/system/system.h"
#include "base/text.h"

#include <stdlib.h>

/* TMX keeps six digits of a fraction, and JSON keeps all. */
static double
as_in_tmx(double number)
{
    char text[32];

    if (number == floor(number) || fabs(number) >= 1e5)
        return round(number) + 0.0;
    void *previous = cel_locale_enter();
    snprintf(text, sizeof text, "%.6g", number);
    number = strtod(text, NULL);
    cel_locale_leave(previous);
    return number;
}

static void
note_number(map_reader_t *reader, json_t *values, const char *name, const map_value_t *at,
            const char *key, double usual)
{
    double number = cel_editor_number_in(cel_editor_member(at, key).json);

    if (!isnan(number))
        cel_editor_note_number(reader, values, name, as_in_tmx(number), usual);
}

static void add_properties(map_reader_t *reader, json_t *into, json_t *list);

/* In TMX every value is a string, whose type says what it stands for. */
static json_t *
value_of(map_reader_t *reader, json_t *property)
{
    static const char *const numeric[] = {"int", "float", "object", NULL};
    const char *type = cel_editor_string(property, "type");
    json_t *value = json_object_get(property, "value"), *made;

    if (strcmp(type, "list") == 0) {
        const json_t *items = value ? value : json_object_get(property, "items");
        made = json_array();
        for (size_t i = 0; i < json_array_size(items); i++)
            cel_editor_allocated(
                reader,
                json_array_append_new(made, value_of(reader, json_array_get(items, i))) == 0);
        return made;
    }
    if (strcmp(type, "class") == 0 && !json_is_object(value)) {
        add_properties(reader, made = json_object(), json_object_get(property, "properties"));
        return made;
    }
    value = value ? value : json_object_get(property, "text");
    if (!json_is_string(value))
        return value ? json_incref(value) : json_string("");
    if (strcmp(type, "bool") == 0)
        return json_boolean(strcmp(json_string_value(value), "true") == 0 ||
                            cel_editor_number_in(value) == 1);
    if (cel_word_index(numeric, type) >= 0 && isfinite(cel_editor_number_in(value)))
        return json_real(cel_editor_number_in(value));
    return json_incref(value);
}

/* Before Tiled 1.2, JSON had an object in place of the list. */
static void
add_properties(map_reader_t *reader, json_t *into, json_t *list)
{
    if (json_is_object(list))
        cel_editor_allocated(reader, json_object_update(into, list) == 0);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *property = json_array_get(list, i);
        cel_editor_put(reader, into, cel_editor_string(property, "name"),
                       value_of(reader, property));
    }
}

/* Only at the top, since JSON does not say the types of a class's members. */
static void
add_property_types(map_reader_t *reader, json_t *into, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *property = json_array_get(list, i);
        cel_buffer_t key = {0};
        cel_buffer_printf(&key, "%s's type", cel_editor_string(property, "name"));
        if (cel_editor_allocated(reader, !key.failed))
            cel_editor_note_text(reader, into, key.data,
                                 cel_editor_string(property, "propertytype"));
        cel_buffer_finish(&key);
    }
}

/* The class and custom properties of `owner`, over those in `inherited`, which may be NULL. */
static json_t *
start_values(map_reader_t *reader, json_t *owner, json_t *inherited)
{
    json_t *values = json_object(), *custom = json_object();

    add_properties(reader, custom, inherited);
    add_properties(reader, custom, json_object_get(owner, "properties"));
    add_property_types(reader, custom, json_object_get(owner, "properties"));
    cel_editor_note(reader, values, CEL_FACT_CUSTOM, custom);
    cel_editor_note_text(reader, values, "class", cel_editor_string(owner, "class"));
    return values;
}

/* Only Tiled 1.9 calls the class of an object or a tile "class". */
static json_t *
start_typed_values(map_reader_t *reader, json_t *owner, json_t *inherited)
{
    json_t *values = start_values(reader, owner, inherited);

    cel_editor_note_text(reader, values, "class", cel_editor_string(owner, "type"));
    return values;
}

static void
add_point(map_reader_t *reader, json_t *list, double x, double y)
{
    if (isfinite(x) && isfinite(y))
        cel_editor_allocated(reader, json_array_append_new(
                                         list, json_pack("[ff]", as_in_tmx(x), as_in_tmx(y))) == 0);
}

static json_t *
list_points(map_reader_t *reader, const json_t *outline)
{
    const char *text = cel_editor_string(outline, "points");
    json_t *list = json_array();

    for (double x, y; cel_scan_space(&text), cel_scan_number(&text, &x) &&
                                                 cel_scan_word(&text, ",") &&
                                                 cel_scan_number(&text, &y);)
        add_point(reader, list, x, y);
    for (size_t i = 0; i < json_array_size(outline); i++)
        add_point(reader, list,
                  cel_editor_number_in(json_object_get(json_array_get(outline, i), "x")),
                  cel_editor_number_in(json_object_get(json_array_get(outline, i), "y")));
    return list;
}

static json_t *
describe_shape(map_reader_t *reader, const map_value_t *object, json_t *inherited)
{
    static const char *const numbers[] = {"x", "y", "width", "height", "rotation"},
                             *const shapes[] = {"ellipse", "capsule",  "point",
                                                "polygon", "polyline", "text"};
    json_t *values = start_typed_values(reader, object->json, inherited);

    for (size_t i = 0; i < CEL_COUNT(numbers); i++)
        note_number(reader, values, numbers[i], object, numbers[i], i < 2 ? NAN : 0);
    for (size_t i = 0; i < 2; i++)
        if (!json_object_get(values, numbers[i]))
            cel_editor_note_number(reader, values, numbers[i], 0, NAN);
    for (size_t i = 0; i < CEL_COUNT(shapes); i++) {
        const json_t *shape = cel_editor_member(object, shapes[i]).json;
        if (!shape || json_is_false(shape))
            continue;
        cel_editor_note_text(reader, values, "shape", shapes[i]);
        cel_editor_note(reader, values, "points", list_points(reader, shape));
    }
    return values;
}

static const char *
tileset_name(const tiled_tileset_t *set)
{
    const char *name = set ? cel_editor_string(set->definition.json, "name") : "";

    return *name ? name : "tileset";
}

/* A tile goes by its tileset's name and its id there, since its number follows other tilesets. */
static void
note_tile(tiled_t *tiled, json_t *values, const tiled_object_t *object, const cel_node_t *node)
{
    const cel_tilemap_t *map = cel_tilemap_of(node->content);
    const tiled_tileset_t *set =
        cel_tiled_tileset_of(tiled, object->tilesets, object->tile & CEL_TILE_NUMBER);
    cel_buffer_t text = {0};

    cel_buffer_printf(&text, "%s/%u%s%s", tileset_name(set),
                      (object->tile & CEL_TILE_NUMBER) - (set ? set->first : 0),
                      object->tile & CEL_TILE_FLIP_X ? "h" : "",
                      object->tile & CEL_TILE_FLIP_Y ? "v" : "");
    if (cel_editor_allocated(&tiled->reader, !text.failed))
        cel_editor_note_text(&tiled->reader, values, "tile", text.data);
    cel_buffer_finish(&text);
    /* Tiled fills these in when it saves. */
    cel_editor_note_number(&tiled->reader, values, "width", as_in_tmx(map->cell_width), 0);
    cel_editor_note_number(&tiled->reader, values, "height", as_in_tmx(map->cell_height), 0);
}

static void
note_text(map_reader_t *reader, json_t *values, const cel_node_t *node)
{
    static const char *const keys[] = {"text", "font", "textAlign", "textBaseline"};

    for (size_t i = 0; i < CEL_COUNT(keys); i++) {
        cel_value_t value = cel_node_get(node, keys[i]);
        if (value.kind == CEL_VALUE_TEXT)
            cel_editor_note_text(reader, values, keys[i], value.as.text);
    }
}

static cel_box_t
box_of(const json_t *values, cel_point_t origin)
{
    const json_t *points = json_object_get(values, "points");
    cel_point_t size = {json_number_value(json_object_get(values, "width")),
                        json_number_value(json_object_get(values, "height"))};
    cel_box_t box = points ? CEL_BOX_EMPTY : cel_box_add_point((cel_box_t){0}, size);

    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        box = cel_box_add_point(box, (cel_point_t){json_number_value(json_array_get(point, 0)),
                                                   json_number_value(json_array_get(point, 1))});
    }
    return cel_box_move(box, -origin.x, -origin.y);
}

void
cel_tiled_add_object_fact(tiled_t *tiled, const tiled_object_t *object, cel_node_t *node,
                          cel_point_t origin)
{
    map_reader_t *reader = &tiled->reader;

    if (!map_wants_facts(reader))
        return;
    json_t *values = describe_shape(reader, &object->value, object->inherited);
    note_number(reader, values, CEL_FACT_ID, &object->value, "id", 0);
    if (node->kind == CEL_KIND_TILEMAP) {
        const cel_tilemap_t *map = cel_tilemap_of(node->content);
        note_tile(tiled, values, object, node);
        origin = (cel_point_t){cel_node_get(node, "anchorX").as.number * map->cell_width,
                               cel_node_get(node, "anchorY").as.number * map->cell_height};
    } else if (!cel_editor_flag(reader, &object->value, "visible", true)) {
        cel_editor_put(reader, values, "visible", json_false());
    }
    if (node->kind == CEL_KIND_TEXT)
        note_text(reader, values, node);
    cel_editor_add_node_fact(reader, node, values, box_of(values, origin), true);
}

static void
note_cells(tiled_t *tiled, json_t *values, const cel_cells_t *cells)
{
    const tiled_tileset_t *last = NULL;
    uint64_t sum = 0, name = 0;

    for (int y = cells->used.y; y < cells->used.y + cells->used.height; y++) {
        const cel_cell_row_t *row = cel_cells_row(cells, y);
        for (size_t i = 0; row && i < row->count; i++) {
            cel_cell_run_t run = row->runs[i];
            const tiled_tileset_t *set =
                cel_tiled_tileset_of(tiled, &tiled->tilesets, run.cell.tile & CEL_TILE_NUMBER);
            if (set != last) {
                name = 0;
                for (const char *at = tileset_name(last = set); *at; at++)
                    name = map_mix(name, (unsigned char)*at);
            }
            uint64_t tile = map_mix(map_mix(name, run.cell.tile - (set ? set->first : 0)), y);
            for (int x = run.column; x < run.column + run.count; x++)
                sum += map_mix(tile, x);
        }
    }
    cel_editor_note_cells(&tiled->reader, values, sum);
}

void
cel_tiled_add_layer_fact(tiled_t *tiled, const map_value_t *layer, cel_node_t *node,
                         cel_point_t offset, const cel_cells_t *cells)
{
    map_reader_t *reader = &tiled->reader;

    if (!map_wants_facts(reader))
        return;
    json_t *values = start_values(reader, layer->json, NULL);
    cel_editor_note_number(reader, values, "x", as_in_tmx(offset.x), 0);
    cel_editor_note_number(reader, values, "y", as_in_tmx(offset.y), 0);
    note_number(reader, values, "parallaxX", layer, "parallaxx", 1);
    note_number(reader, values, "parallaxY", layer, "parallaxy", 1);
    if (!cel_editor_flag(reader, layer, "visible", true))
        cel_editor_put(reader, values, "visible", json_false());
    if (cells)
        note_cells(tiled, values, cells);
    cel_editor_add_node_fact(reader, node, values, CEL_BOX_EMPTY, cells != NULL);
}

static void
add_tile_facts(map_reader_t *reader, const char *tileset, const char *id, json_t *tile)
{
    const json_t *frames = json_object_get(tile, "animation"),
                 *shapes = json_object_get(json_object_get(tile, "objectgroup"), "objects");
    json_t *values = start_typed_values(reader, tile, NULL), *animation = json_array();

    for (size_t i = 0; i < json_array_size(frames); i++)
        add_point(reader, animation,
                  cel_editor_number_in(json_object_get(json_array_get(frames, i), "tileid")),
                  cel_editor_number_in(json_object_get(json_array_get(frames, i), "duration")));
    cel_editor_note(reader, values, "animation", animation);
    cel_editor_add_fact(reader, values, false, "%s/tile %s", tileset, id);
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        const map_value_t shape = {.json = json_array_get(shapes, i)};
        const char *name = cel_editor_string(shape.json, "name");
        cel_editor_add_fact(reader, describe_shape(reader, &shape, NULL), true, "%s/tile %s/%s",
                            tileset, id, *name ? name : "collision");
    }
}

static void
add_terrain_facts(map_reader_t *reader, const char *tileset, json_t *terrains)
{
    const char *name = cel_editor_string(terrains, "name");
    const json_t *colors = json_object_get(terrains, "colors");

    cel_editor_add_fact(reader, start_values(reader, terrains, NULL), false, "%s/%s", tileset,
                        name);
    for (size_t i = 0; i < json_array_size(colors); i++)
        cel_editor_add_fact(reader, start_values(reader, json_array_get(colors, i), NULL), false,
                            "%s/%s/%s", tileset, name,
                            cel_editor_string(json_array_get(colors, i), "name"));
}

static void
add_tileset_facts(map_reader_t *reader, const tiled_tileset_t *set)
{
    json_t *definition = set->definition.json, *tiles = json_object_get(definition, "tiles"), *each;
    const char *name = tileset_name(set), *key;
    size_t index;

    cel_editor_add_fact(reader, start_values(reader, definition, NULL), false, "%s", name);
    json_array_foreach (tiles, index, each) {
        char id[32];
        snprintf(id, sizeof id, "%.0f", cel_editor_number_in(json_object_get(each, "id")));
        add_tile_facts(reader, name, id, each);
    }
    /* Before Tiled 1.2, JSON had these two objects, with the ids as keys. */
    json_object_foreach (tiles, key, each)
        add_tile_facts(reader, name, key, each);
    json_object_foreach (json_object_get(definition, "tileproperties"), key, each)
        cel_editor_add_fact(reader, start_values(reader, NULL, each), false, "%s/tile %s", name,
                            key);
    json_array_foreach (json_object_get(definition, "wangsets"), index, each)
        add_terrain_facts(reader, name, each);
}

/* A tileset that has not been read yet is one that no tile uses, so it may be missing. */
static bool
try_tileset(tiled_t *tiled, const tiled_tileset_t *set)
{
    const map_reader_t before = tiled->reader;

    tiled->reader.error = NULL;
    cel_tiled_tileset_of(tiled, &tiled->tilesets, set->first);
    cel_status_t status = tiled->reader.status;
    tiled->reader = before;
    return cel_editor_allocated(&tiled->reader, status != CEL_ERROR_MEMORY) && status == CEL_OK;
}

void
cel_tiled_add_map_facts(tiled_t *tiled)
{
    map_reader_t *reader = &tiled->reader;

    if (!map_wants_facts(reader))
        return;
    cel_editor_add_fact(reader, start_values(reader, tiled->map.top.json, NULL), false, "map");
    for (size_t i = 0; i < tiled->tilesets.sets.count && map_ok(reader); i++) {
        tiled_tileset_t *set = &tiled->tilesets.sets.items[i];
        if (try_tileset(tiled, set))
            add_tileset_facts(reader, set);
    }
}
