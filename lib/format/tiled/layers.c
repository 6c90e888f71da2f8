/* A node for each layer. */
#include "format/tiled/tiled.h"

#include "geom/color.h"

#include <stdlib.h>

typedef enum layer_type {
    TILES,
    OBJECTS,
    IMAGE,
    GROUP
} layer_type_t;

static const cel_color_t white = {255, 255, 255, 255};

void
cel_tiled_set_tint(tiled_t *tiled, cel_node_t *node, cel_color_t tint)
{
    if (node && !cel_color_equal(tint, white))
        cel_editor_set(&tiled->reader, node, node->kind == CEL_KIND_TILEMAP ? "tileTint" : "tint",
                       cel_color(tint));
}

cel_cells_t *
cel_tiled_one_cell(tiled_t *tiled, uint32_t tile)
{
    cel_cells_t *cells = cel_cells_create(NULL);

    if (cel_editor_allocated(
            &tiled->reader, cells && cel_cells_put(cells, 0, (cel_cell_run_t){0, 1, {.tile = tile}},
                                                   NULL) == CEL_OK))
        return cells;
    cel_shared_release(cells);
    return NULL;
}

static void
fill_tile_layer(tiled_t *tiled, const map_value_t *layer, cel_node_t *node)
{
    cel_cells_t *cells = cel_tiled_read_cells(tiled, layer);

    cel_shared_release(node->content);
    cel_shared_retain(node->content = tiled->blank->content);
    if (cells)
        cel_tiled_set_tiles(tiled, &tiled->tilesets, node, cells, false);
    cel_shared_release(cells);
}

/* An image that has a transparent colour and does not repeat is one large tile. */
static void
fill_keyed_image(tiled_t *tiled, const map_value_t *layer, cel_node_t *node, const char *name)
{
    cel_point_t size = cel_tiled_image_size(tiled, layer, name);
    json_t *list = json_pack("[o]", cel_tiled_describe_image(tiled, layer, name, size));
    cel_cells_t *cells = cel_tiled_one_cell(tiled, 1);

    cel_editor_allocated(&tiled->reader, list);
    cel_editor_set_pair(&tiled->reader, node, "cellWidth", "cellHeight", size);
    cel_editor_set_tiles(&tiled->reader, node, list, cells);
    cel_shared_release(cells);
    json_decref(list);
}

/* It reaches about a million pixels each way, in whole images. */
static void
repeat_image(tiled_t *tiled, const map_value_t *layer, cel_node_t *node, const char *name)
{
    map_reader_t *reader = &tiled->reader;
    bool across = cel_editor_flag(reader, layer, "repeatx", false),
         down = cel_editor_flag(reader, layer, "repeaty", false);
    cel_point_t size = cel_tiled_image_size(tiled, layer, name);

    cel_editor_set(reader, node, "tiled", cel_flag(true));
    cel_editor_set_pair(reader, node, "width", "height",
                        (cel_point_t){size.x * (across ? 2 * ceil(1e6 / size.x) : 1),
                                      size.y * (down ? 2 * ceil(1e6 / size.y) : 1)});
    cel_editor_set_pair(reader, node, "anchorX", "anchorY",
                        (cel_point_t){across / 2.0, down / 2.0});
}

static bool
repeats(map_reader_t *reader, const map_value_t *layer)
{
    return cel_editor_flag(reader, layer, "repeatx", false) ||
           cel_editor_flag(reader, layer, "repeaty", false);
}

static void
set_image(map_reader_t *reader, const map_value_t *layer, cel_node_t *sprite, const char *name)
{
    cel_color_t key = cel_editor_color(reader, layer, "transparentcolor", (cel_color_t){0});
    cel_buffer_t image = {0};

    cel_buffer_text(&image, name);
    if (key.a > 0)
        cel_buffer_printf(&image, CEL_TILED_TRANSPARENT "%02x%02x%02x", key.r, key.g, key.b);
    if (cel_editor_allocated(reader, !image.failed))
        cel_editor_set(reader, sprite, "image", cel_text(image.data));
    cel_editor_set(reader, sprite, "storedColors", cel_flag(true));
    cel_buffer_finish(&image);
}

static void
fill_image_layer(tiled_t *tiled, const map_value_t *layer, cel_node_t *node)
{
    char *name =
        node->kind == CEL_KIND_GROUP ? NULL : cel_tiled_image_name(tiled, &tiled->map, layer);

    if (name && node->kind == CEL_KIND_TILEMAP) {
        fill_keyed_image(tiled, layer, node, name);
    } else if (name) {
        set_image(&tiled->reader, layer, node, name);
        if (repeats(&tiled->reader, layer))
            repeat_image(tiled, layer, node, name);
    }
    free(name);
}

static cel_kind_t
kind_of(tiled_t *tiled, const map_value_t *layer, layer_type_t type)
{
    map_reader_t *reader = &tiled->reader;

    if (type != IMAGE || !cel_tiled_has_image(tiled, layer))
        return type == TILES ? CEL_KIND_TILEMAP : CEL_KIND_GROUP;
    return cel_editor_member(layer, "transparentcolor").json && !repeats(reader, layer)
               ? CEL_KIND_TILEMAP
               : CEL_KIND_SPRITE;
}

static uint8_t
multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static tiled_looks_t
inherit(map_reader_t *reader, const map_value_t *layer, cel_point_t offset, tiled_looks_t outer)
{
    const double most = 1e6;
    cel_color_t tint = cel_editor_color(reader, layer, "tintcolor", white);

    return (tiled_looks_t){
        {outer.offset.x + offset.x, outer.offset.y + offset.y},
        {outer.parallax.x * cel_editor_number(reader, layer, "parallaxx", 1, -most, most),
         outer.parallax.y * cel_editor_number(reader, layer, "parallaxy", 1, -most, most)},
        {multiply(outer.tint.r, tint.r), multiply(outer.tint.g, tint.g),
         multiply(outer.tint.b, tint.b), multiply(outer.tint.a, tint.a)}};
}

/* Factors multiply down the groups, so only the innermost layers are given theirs. */
static void
set_parallax(tiled_t *tiled, cel_node_t *node, cel_point_t factor, cel_point_t parent_offset)
{
    const double origin[] = {tiled->parallax_origin.x - parent_offset.x,
                             tiled->parallax_origin.y - parent_offset.y};

    if (factor.x == 1 && factor.y == 1)
        return;
    cel_editor_set_pair(&tiled->reader, node, "parallaxX", "parallaxY", factor);
    if (origin[0] != 0 || origin[1] != 0)
        cel_editor_set(&tiled->reader, node, "parallaxOrigin", cel_list(origin, 2));
}

static void
set_compositing(map_reader_t *reader, const map_value_t *layer, cel_node_t *node)
{
    static const char *const modes[] = {"normal",     "add",        "multiply",   "screen",
                                        "overlay",    "darken",     "lighten",    "color-dodge",
                                        "color-burn", "hard-light", "soft-light", "difference",
                                        "exclusion",  NULL};
    int mode = cel_editor_word(reader, layer, "mode", modes);

    cel_editor_set(reader, node, "active",
                   cel_flag(cel_editor_flag(reader, layer, "visible", true)));
    cel_editor_set_number(reader, node, "alpha",
                          cel_editor_number(reader, layer, "opacity", 1, 0, 1));
    if (mode > 0)
        cel_editor_set(reader, node, "blend", cel_text(mode == 1 ? "lighter" : modes[mode]));
}

static cel_point_t
offset_of(map_reader_t *reader, const map_value_t *layer, layer_type_t type)
{
    /* Before Tiled 0.15, an image had a position instead. */
    bool is_old = type == IMAGE && !cel_editor_member(layer, "offsetx").json &&
                  !cel_editor_member(layer, "offsety").json;

    return (cel_point_t){cel_editor_pixels(reader, layer, is_old ? "x" : "offsetx"),
                         cel_editor_pixels(reader, layer, is_old ? "y" : "offsety")};
}

static void
add_layer(tiled_t *tiled, const map_value_t *layer, cel_node_t *parent, tiled_looks_t outer)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    map_reader_t *reader = &tiled->reader;
    layer_type_t type = (layer_type_t)cel_editor_word(reader, layer, "type", types);
    cel_point_t offset = offset_of(reader, layer, type),
                origin = type == TILES ? tiled->grid_origin : (cel_point_t){0, 0};
    tiled_looks_t looks = inherit(reader, layer, offset, outer);
    cel_node_t *node = cel_editor_add_node(reader, parent, kind_of(tiled, layer, type),
                                           cel_editor_text(reader, layer, "name"), layer);

    if (!node)
        return;
    cel_editor_set_pair(reader, node, "x", "y",
                        (cel_point_t){offset.x + origin.x, offset.y + origin.y});
    set_compositing(reader, layer, node);
    if (type == GROUP) {
        cel_tiled_add_layer_fact(tiled, layer, node, offset, NULL);
        cel_tiled_add_layers(tiled, layer, node, looks);
        return;
    }
    if (type == OBJECTS)
        cel_tiled_add_objects(tiled, layer, node, looks.tint);
    else
        (type == TILES ? fill_tile_layer : fill_image_layer)(tiled, layer, node);
    if (node->kind != CEL_KIND_GROUP)
        cel_tiled_set_tint(tiled, node, looks.tint);
    cel_tiled_add_layer_fact(tiled, layer, node, offset,
                             type == TILES ? cel_tilemap_of(node->content)->cells : NULL);
    set_parallax(tiled, node, looks.parallax, outer.offset);
    tiled->offsets = cel_box_add_point(tiled->offsets, looks.offset);
}

void
cel_tiled_add_layers(tiled_t *tiled, const map_value_t *group, cel_node_t *parent,
                     tiled_looks_t looks)
{
    const map_value_t layers = cel_editor_list(&tiled->reader, group, "layers");

    MAP_FOR_EACH (layer, &tiled->reader, &layers)
        add_layer(tiled, &layer, parent, looks);
}
