/* From Tiled's tilesets to those of a tilemap node, which lists only what its cells use. */
#include "format/tiled/tiled.h"

#include "base/sort.h"

#include <stdlib.h>

static int
by_first(const void *first, const void *second)
{
    const tiled_tileset_t *a = first, *b = second;

    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->entry.place.index < b->entry.place.index ? -1 : 1;
}

static void
add_entry(tiled_t *tiled, const tiled_file_t *file, tiled_tilesets_t *tilesets, map_value_t entry)
{
    int first = cel_editor_whole(&tiled->reader, &entry, "firstgid", 0, 1, CEL_TILE_NUMBER);
    tiled_tileset_t set = {.first = (uint32_t)first, .entry = entry, .owner = file};

    cel_editor_allocated(&tiled->reader, CEL_PUSH(tilesets->sets, set));
}

void
cel_tiled_tilesets_read(tiled_t *tiled, const tiled_file_t *file, tiled_tilesets_t *tilesets)
{
    map_value_t only = cel_editor_member(&file->top, "tileset");

    tilesets->list = cel_editor_list(&tiled->reader, &file->top, "tilesets");
    if (only.json)
        add_entry(tiled, file, tilesets, only);
    MAP_FOR_EACH (entry, &tiled->reader, &tilesets->list)
        add_entry(tiled, file, tilesets, entry);
    if (tilesets->sets.count > 1)
        cel_sort(tilesets->sets.items, tilesets->sets.count, sizeof(tiled_tileset_t), by_first);
}

void
cel_tiled_tilesets_finish(tiled_tilesets_t *tilesets)
{
    for (size_t i = 0; i < tilesets->sets.count; i++)
        cel_map_finish(&tilesets->sets.items[i].tiles, free);
    free(tilesets->sets.items);
}

static void
index_tile(map_reader_t *reader, tiled_tileset_t *set, int id, map_value_t tile)
{
    if (cel_map_get(&set->tiles, &id, sizeof id))
        return;
    map_value_t *kept = malloc(sizeof *kept);
    if (kept)
        *kept = tile;
    if (!kept || !cel_map_put(&set->tiles, &id, sizeof id, kept)) {
        free(kept);
        cel_editor_allocated(reader, false);
    }
}

static void
define(tiled_t *tiled, tiled_tileset_t *set)
{
    map_reader_t *reader = &tiled->reader;
    bool is_external = cel_editor_member(&set->entry, "source").json;
    const tiled_file_t *file =
        is_external ? cel_tiled_open(tiled, set->owner, &set->entry, "source", "tileset")
                    : set->owner;
    const char *key;
    json_t *value;

    if (!file)
        return;
    set->definition = is_external ? file->top : set->entry;
    set->file = file;
    set->tile_list = cel_editor_member(&set->definition, "tiles");
    MAP_FOR_EACH (tile, reader, &set->tile_list)
        index_tile(reader, set, cel_editor_whole(reader, &tile, "id", -1, 0, CEL_TILE_NUMBER),
                   tile);
    /* Before Tiled 1.2, they were an object with the ids as keys. */
    json_object_foreach (set->tile_list.json, key, value)
        index_tile(reader, set, (int)strtoll(key, NULL, 10),
                   cel_editor_member(&set->tile_list, key));
}

tiled_tileset_t *
cel_tiled_tileset_of(tiled_t *tiled, tiled_tilesets_t *tilesets, uint32_t number)
{
    size_t count = tilesets->sets.count;

    while (count > 0 && tilesets->sets.items[count - 1].first > number)
        count--;
    tiled_tileset_t *set = count ? &tilesets->sets.items[count - 1] : NULL;
    if (set && !set->file)
        define(tiled, set);
    return map_ok(&tiled->reader) ? set : NULL;
}

/* The tilesets of one node, as they are gathered. */
typedef struct palette {
    tiled_t *tiled;
    map_reader_t *reader;
    const cel_node_t *node;
    bool is_object;
    CEL_ARRAY(json_t *) sets;
    cel_map_t by_first, seen;
} palette_t;

static json_t *
describe_sheet(palette_t *palette, const map_value_t *sheet, const char *name)
{
    map_reader_t *reader = palette->reader;
    cel_point_t size = {cel_editor_whole(reader, sheet, "tilewidth", 0, 1, MAP_LONGEST_TILE),
                        cel_editor_whole(reader, sheet, "tileheight", 0, 1, MAP_LONGEST_TILE)};
    json_t *set = cel_tiled_describe_image(palette->tiled, sheet, name, size);

    for (int i = 0; i < 2; i++) {
        const char *key = i ? "spacing" : "margin";
        int pixels = cel_editor_whole(reader, sheet, key, 0, 0, MAP_LONGEST_TILE);
        if (pixels > 0)
            cel_editor_put(reader, set, key, json_real(pixels));
    }
    return set;
}

/* A tile of an image collection, which may be a part of its image. */
static json_t *
describe_single(palette_t *palette, const map_value_t *tile, const char *name)
{
    map_reader_t *reader = palette->reader;
    double x = cel_editor_whole(reader, tile, "x", 0, 0, MAP_LONGEST_TILE),
           y = cel_editor_whole(reader, tile, "y", 0, 0, MAP_LONGEST_TILE);
    cel_point_t size = {cel_editor_whole(reader, tile, "width", 0, 0, MAP_LONGEST_TILE),
                        cel_editor_whole(reader, tile, "height", 0, 0, MAP_LONGEST_TILE)};

    if (size.x == 0 || size.y == 0)
        size = cel_tiled_image_size(palette->tiled, tile, name);
    json_t *set = cel_tiled_describe_image(palette->tiled, tile, name, size);
    if (x > 0 || y > 0) {
        cel_editor_put(reader, set, "margin", json_pack("[ff]", x, y));
        cel_editor_put(reader, set, "columns", json_real(1));
    }
    return set;
}

static void
add_placement(palette_t *palette, const map_value_t *definition, json_t *set)
{
    static const char *const sizes[] = {"tile", "grid", NULL}, *const modes[] = {
                                                                   "stretch", "preserve-aspect-fit",
                                                                   NULL};
    map_reader_t *reader = palette->reader;
    const map_value_t offset = cel_editor_member(definition, "tileoffset");
    double x = cel_editor_pixels(reader, &offset, "x"), y = cel_editor_pixels(reader, &offset, "y");

    if (x != 0 || y != 0)
        cel_editor_put(reader, set, "offset", json_pack("[ff]", x, y));
    if (palette->is_object || cel_editor_word(reader, definition, "tilerendersize", sizes))
        cel_editor_put(reader, set, "fit",
                       json_string(cel_editor_word(reader, definition, "fillmode", modes)
                                       ? "contain"
                                       : "stretch"));
}

static const map_value_t *
tile_of(const tiled_tileset_t *tileset, uint32_t number)
{
    int id = (int)(number - tileset->first);

    return cel_map_get(&tileset->tiles, &id, sizeof id);
}

/* The node's tileset for the tile `number`, added if need be; NULL if that has no image. */
static json_t *
set_for(palette_t *palette, const tiled_tileset_t *tileset, uint32_t number)
{
    map_reader_t *reader = palette->reader;
    const map_value_t *definition = &tileset->definition;
    bool is_sheet = cel_tiled_has_image(palette->tiled, definition);
    const map_value_t *holder = is_sheet ? definition : tile_of(tileset, number);
    uint32_t first = is_sheet ? tileset->first : number;
    json_t *set = cel_map_get(&palette->by_first, &first, sizeof first);

    if (set || !holder || !cel_tiled_has_image(palette->tiled, holder))
        return set;
    char *name = cel_tiled_image_name(palette->tiled, tileset->file, holder);
    if (name)
        set = (is_sheet ? describe_sheet : describe_single)(palette, holder, name);
    free(name);
    if (!set || !CEL_PUSH(palette->sets, set)) {
        json_decref(set);
        cel_editor_allocated(reader, false);
        return NULL;
    }
    cel_editor_put(reader, set, "first", json_real(first));
    add_placement(palette, definition, set);
    return cel_editor_allocated(reader, cel_map_put(&palette->by_first, &first, sizeof first, set))
               ? set
               : NULL;
}

static void
add_animation(palette_t *palette, const tiled_tileset_t *tileset, uint32_t number, json_t *set)
{
    map_reader_t *reader = palette->reader;
    const map_value_t *tile = tile_of(tileset, number);
    const map_value_t frames = tile ? cel_editor_list(reader, tile, "animation") : (map_value_t){0};
    char key[16];

    if (json_array_size(frames.json) == 0)
        return;
    if (!json_object_get(set, "animations"))
        cel_editor_put(reader, set, "animations", json_object());
    snprintf(key, sizeof key, "%u", number);
    json_t *list = json_array();
    cel_editor_put(reader, json_object_get(set, "animations"), key, list);
    MAP_FOR_EACH (frame, reader, &frames) {
        uint32_t shown =
            tileset->first + (uint32_t)cel_editor_whole(reader, &frame, "tileid", -1, 0,
                                                        (int)(CEL_TILE_NUMBER - tileset->first));
        double seconds = cel_editor_whole(reader, &frame, "duration", 0, 0, MAP_FURTHEST) / 1000.0;
        if (!set_for(palette, tileset, shown))
            cel_editor_fail(reader, &frame, "tileid", "the tileset has no such tile");
        cel_editor_allocated(
            reader, json_array_append_new(list, json_pack("[ff]", (double)shown, seconds)) == 0);
    }
}

/* False if the tile has no image. */
static bool
add_tile(palette_t *palette, tiled_tilesets_t *tilesets, uint32_t number)
{
    const void *seen = cel_map_get(&palette->seen, &number, sizeof number);

    if (seen)
        return seen != palette;
    const tiled_tileset_t *tileset = cel_tiled_tileset_of(palette->tiled, tilesets, number);
    json_t *set = tileset ? set_for(palette, tileset, number) : NULL;
    if (set && !palette->tiled->is_image)
        add_animation(palette, tileset, number, set);
    cel_editor_allocated(palette->reader, cel_map_put(&palette->seen, &number, sizeof number,
                                                      set ? (void *)set : (void *)palette));
    return set;
}

/* A tile with no image is taken out, or it would count as a part of the tileset before it. */
static void
add_row(palette_t *palette, tiled_tilesets_t *tilesets, cel_cells_t *cells, int y, bool *has_warned)
{
    map_reader_t *reader = palette->reader;
    const cel_cell_row_t *row;

    for (size_t i = 0; (row = cel_cells_row(cells, y)) && i < row->count && map_ok(reader);) {
        cel_cell_run_t run = row->runs[i];
        uint32_t number = run.cell.tile & CEL_TILE_NUMBER;
        if (add_tile(palette, tilesets, number) || !map_ok(reader)) {
            i++;
            continue;
        }
        if (!*has_warned)
            cel_scene_warn(reader->scene, palette->node, "missing-tile",
                           "tile %d,%d is %u, which no tileset has an image for", run.column, y,
                           number);
        *has_warned = true;
        run.cell.tile = 0;
        cel_editor_check(reader, cel_cells_put(cells, y, run, reader->error), NULL, NULL);
    }
}

static int
by_first_key(const void *first, const void *second)
{
    double a = json_number_value(json_object_get(*(json_t *const *)first, "first")),
           b = json_number_value(json_object_get(*(json_t *const *)second, "first"));

    return (a > b) - (a < b);
}

void
cel_tiled_set_tiles(tiled_t *tiled, tiled_tilesets_t *tilesets, cel_node_t *node,
                    cel_cells_t *cells, bool is_object)
{
    map_reader_t *reader = &tiled->reader;
    palette_t palette = {.tiled = tiled, .reader = reader, .node = node, .is_object = is_object};
    json_t *list = json_array();
    bool has_warned = false;

    for (int y = cells->used.y; y < cells->used.y + cells->used.height; y++)
        add_row(&palette, tilesets, cells, y, &has_warned);
    if (palette.sets.count > 1)
        cel_sort(palette.sets.items, palette.sets.count, sizeof(json_t *), by_first_key);
    for (size_t i = 0; i < palette.sets.count; i++)
        cel_editor_allocated(reader, json_array_append_new(list, palette.sets.items[i]) == 0);
    cel_editor_set_tiles(reader, node, list, cells);
    json_decref(list);
    free(palette.sets.items);
    cel_map_finish(&palette.by_first, NULL);
    cel_map_finish(&palette.seen, NULL);
}
