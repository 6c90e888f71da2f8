/* What a game reads from a project, without what the editor derives from that. */
#include "format/ldtk/ldtk.h"

#include <stdlib.h>

static void
note_member(map_reader_t *reader, json_t *values, const char *name, json_t *owner, const char *key)
{
    if (json_object_get(owner, key))
        cel_editor_note(reader, values, name, json_incref(json_object_get(owner, key)));
}

static void
note_number(map_reader_t *reader, json_t *values, const char *name, const json_t *owner,
            const char *key, double usual)
{
    cel_editor_note_number(reader, values, name, cel_editor_number_in(json_object_get(owner, key)),
                           usual);
}

static json_t *
start_values(map_reader_t *reader, const json_t *owner)
{
    json_t *values = json_object(), *custom = json_object(), *field;
    size_t index;

    json_array_foreach (json_object_get(owner, "fieldInstances"), index, field)
        note_member(reader, custom, cel_editor_string(field, "__identifier"), field, "__value");
    cel_editor_note(reader, values, CEL_FACT_CUSTOM, custom);
    return values;
}

void
cel_ldtk_add_entity_fact(ldtk_t *ldtk, const map_value_t *entity, cel_node_t *node)
{
    static const char *const keys[] = {"x", "y", "width", "height", "anchorX", "anchorY"};
    map_reader_t *reader = &ldtk->reader;
    double numbers[CEL_COUNT(keys)];

    if (!map_wants_facts(reader))
        return;
    json_t *values = start_values(reader, entity->json);
    for (size_t i = 0; i < CEL_COUNT(keys); i++) {
        numbers[i] = cel_node_get(node, keys[i]).as.number;
        cel_editor_note_number(reader, values, keys[i], numbers[i], i < 4 ? NAN : 0);
    }
    cel_editor_note_text(reader, values, CEL_FACT_ID, cel_editor_string(entity->json, "iid"));
    note_member(reader, values, "tags", entity->json, "__tags");
    note_number(reader, values, "tileX", json_object_get(entity->json, "__tile"), "x", NAN);
    note_number(reader, values, "tileY", json_object_get(entity->json, "__tile"), "y", NAN);
    cel_editor_add_node_fact(reader, node, values,
                             cel_box_move((cel_box_t){0, 0, numbers[2], numbers[3]},
                                          -numbers[2] * numbers[4], -numbers[3] * numbers[5]),
                             true);
}

/* Rows such as "12*0 1 3*2", as a tilemap's cells are written. */
static json_t *
list_rows(map_reader_t *reader, const json_t *grid, size_t columns)
{
    json_t *rows = json_array();
    cel_buffer_t row = {0};

    for (size_t i = 0, count; i < json_array_size(grid) && map_ok(reader); i += count) {
        double value = json_number_value(json_array_get(grid, i));
        for (count = 1; (i + count) % columns != 0 && i + count < json_array_size(grid) &&
                        json_number_value(json_array_get(grid, i + count)) == value;)
            count++;
        if (count > 1)
            cel_buffer_printf(&row, "%zu*", count);
        cel_buffer_printf(&row, "%.0f ", value);
        if ((i + count) % columns != 0 && i + count < json_array_size(grid))
            continue;
        cel_editor_allocated(
            reader,
            !row.failed && json_array_append_new(rows, json_stringn(row.data, row.size - 1)) == 0);
        cel_buffer_truncate(&row, 0);
    }
    cel_buffer_finish(&row);
    return rows;
}

static uint64_t
sum_tiles(const json_t *tiles)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i), *at = json_object_get(tile, "px"),
                     *source = json_object_get(tile, "src"),
                     *const parts[] = {json_array_get(at, 0), json_array_get(at, 1),
                                       json_array_get(source, 0), json_array_get(source, 1),
                                       json_object_get(tile, "f")};
        uint64_t hash = 0;
        for (size_t j = 0; j < CEL_COUNT(parts); j++)
            hash = map_mix(hash, (int64_t)cel_clamp(json_number_value(parts[j]), -1e15, 1e15));
        sum += hash;
    }
    return sum;
}

void
cel_ldtk_add_layer_fact(ldtk_t *ldtk, const map_value_t *layer, cel_node_t *node)
{
    map_reader_t *reader = &ldtk->reader;
    const json_t *grid = json_object_get(layer->json, "intGridCsv"),
                 *tiles = json_object_get(layer->json, "gridTiles");
    cel_box_t box = CEL_BOX_EMPTY;

    if (!map_wants_facts(reader))
        return;
    json_t *values = json_object();
    cel_editor_note_number(reader, values, "x", node->x, 0);
    cel_editor_note_number(reader, values, "y", node->y, 0);
    if (json_array_size(grid) > 0) {
        double size = cel_max(1, json_number_value(json_object_get(layer->json, "__gridSize"))),
               columns = cel_max(1, ceil(ldtk->level_size.x / size));
        cel_editor_note(reader, values, CEL_FACT_CELLS, list_rows(reader, grid, (size_t)columns));
        cel_editor_note_number(reader, values, "gridSize", size, NAN);
        box =
            (cel_box_t){0, 0, columns * size, ceil((double)json_array_size(grid) / columns) * size};
    } else if (json_array_size(tiles) > 0) {
        cel_editor_note_cells(reader, values, sum_tiles(tiles));
    }
    cel_editor_add_node_fact(reader, node, values, box, json_object_get(values, CEL_FACT_CELLS));
}

void
cel_ldtk_add_level_fact(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node)
{
    map_reader_t *reader = &ldtk->reader;

    if (!map_wants_facts(reader))
        return;
    json_t *values = start_values(reader, level->json);
    cel_editor_note_text(reader, values, "iid", cel_editor_string(level->json, "iid"));
    note_number(reader, values, "worldX", level->json, "worldX", NAN);
    note_number(reader, values, "worldY", level->json, "worldY", NAN);
    note_number(reader, values, "worldDepth", level->json, "worldDepth", 0);
    if (node->parent)
        cel_editor_add_node_fact(reader, node, values,
                                 (cel_box_t){0, 0, ldtk->level_size.x, ldtk->level_size.y}, true);
    else
        cel_editor_add_fact(reader, values, false, "level");
}

/* The member `key` of `object`, which is made an object if it is absent; or NULL. */
static json_t *
open_member(map_reader_t *reader, json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        cel_editor_put(reader, object, key, json_object());
    return json_object_get(object, key);
}

static json_t *
open_tile(map_reader_t *reader, json_t *tiles, const json_t *id)
{
    char key[32];

    snprintf(key, sizeof key, "%.0f", json_number_value(id));
    return open_member(reader, tiles, key);
}

static void
add_tileset_facts(map_reader_t *reader, const json_t *tileset)
{
    json_t *tiles = json_object(), *each, *id;
    const char *key;
    size_t i, j;

    json_array_foreach (json_object_get(tileset, "customData"), i, each)
        note_member(reader, open_tile(reader, tiles, json_object_get(each, "tileId")), "data", each,
                    "data");
    json_array_foreach (json_object_get(tileset, "enumTags"), i, each)
        json_array_foreach (json_object_get(each, "tileIds"), j, id)
            cel_editor_put(reader,
                           open_member(reader, open_tile(reader, tiles, id), CEL_FACT_CUSTOM),
                           cel_editor_string(each, "enumValueId"), json_true());
    json_object_foreach (tiles, key, each)
        cel_editor_add_fact(reader, json_incref(each), false, "%s/tile %s",
                            cel_editor_string(tileset, "identifier"), key);
    json_decref(tiles);
}

static void
add_layer_definition_facts(map_reader_t *reader, const json_t *layer)
{
    const char *name = cel_editor_string(layer, "identifier");
    json_t *values = json_object(), *each;
    size_t index;

    note_number(reader, values, "parallaxX", layer, "parallaxFactorX", 0);
    note_number(reader, values, "parallaxY", layer, "parallaxFactorY", 0);
    cel_editor_add_fact(reader, values, false, "layers/%s", name);
    json_array_foreach (json_object_get(layer, "intGridValues"), index, each) {
        cel_editor_note_text(reader, values = json_object(), "name",
                             cel_editor_string(each, "identifier"));
        cel_editor_add_fact(reader, values, false, "layers/%s/value %.0f", name,
                            json_number_value(json_object_get(each, "value")));
    }
}

static void
add_enum_facts(map_reader_t *reader, const json_t *enums)
{
    json_t *each, *value;
    size_t i, j;

    json_array_foreach (enums, i, each)
        json_array_foreach (json_object_get(each, "values"), j, value)
            cel_editor_add_fact(reader, json_object(), true, "enums/%s/%s",
                                cel_editor_string(each, "identifier"),
                                cel_editor_string(value, "id"));
}

void
cel_ldtk_add_project_facts(ldtk_t *ldtk)
{
    map_reader_t *reader = &ldtk->reader;

    if (!map_wants_facts(reader))
        return;
    MAP_FOR_EACH (tileset, reader, &ldtk->tilesets)
        add_tileset_facts(reader, tileset.json);
    MAP_FOR_EACH (layer, reader, &ldtk->layers)
        add_layer_definition_facts(reader, layer.json);
    add_enum_facts(reader, json_object_get(ldtk->definitions.json, "enums"));
    add_enum_facts(reader, json_object_get(ldtk->definitions.json, "externalEnums"));
}
