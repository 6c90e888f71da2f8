/* One level: its background image, then a node for each layer. */
#include "format/ldtk/ldtk.h"

#include "base/filename.h"

#include <stdlib.h>

map_value_t
ldtk_definition(ldtk_t *ldtk, const map_value_t *list, const map_value_t *user, const char *key)
{
    const json_t *uid = map_member(user, key).json;

    MAP_FOR_EACH (definition, &ldtk->reader, list)
        if (json_equal(json_object_get(definition.json, "uid"), uid))
            return definition;
    return (map_value_t){.place = list->place};
}

void
ldtk_numbers(ldtk_t *ldtk, const map_value_t *object, const char *key, double *numbers,
             size_t count)
{
    const json_t *list = map_member(object, key).json;

    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        bool is_usable = json_is_number(item) && fabs(json_number_value(item)) <= MAP_FURTHEST;
        numbers[i] = is_usable ? json_number_value(item) : 0;
        if (!is_usable)
            map_fail(&ldtk->reader, object, key, "expected a list of %zu numbers", count);
    }
}

cel_point_t
ldtk_level_size(ldtk_t *ldtk, const map_value_t *level)
{
    return (cel_point_t){map_whole(&ldtk->reader, level, "pxWid", 0, 1, MAP_FURTHEST),
                         map_whole(&ldtk->reader, level, "pxHei", 0, 1, MAP_FURTHEST)};
}

static void
set_image(map_reader_t *reader, cel_node_t *sprite, const char *written)
{
    char *name = cel_filename_join("", written);

    if (map_allocated(reader, name))
        map_set(reader, sprite, "image", cel_text(name));
    free(name);
}

/* The repeats are lined up so that one has its pivot on the level's. */
static void
repeat_background(ldtk_t *ldtk, const map_value_t *level, cel_node_t *sprite, cel_point_t image)
{
    map_reader_t *reader = &ldtk->reader;
    cel_point_t size = ldtk->level_size,
                start = {
                    round(map_number(reader, level, "bgPivotX", 0.5, 0, 1) * (size.x - image.x)),
                    round(map_number(reader, level, "bgPivotY", 0.5, 0, 1) * (size.y - image.y))};

    start.x -= ceil(start.x / image.x) * image.x;
    start.y -= ceil(start.y / image.y) * image.y;
    map_set(reader, sprite, "tiled", cel_flag(true));
    map_set_pair(reader, sprite, "x", "y", start);
    map_set_pair(reader, sprite, "width", "height",
                 (cel_point_t){size.x - start.x, size.y - start.y});
    ldtk->overhangs |= start.x < 0 || start.y < 0;
}

/* LDtk crops the image to the level, which the level's clip does here. */
static void
add_background_image(ldtk_t *ldtk, const map_value_t *level, cel_node_t *parent)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t position = map_member(level, "__bgPos");
    const char *image = map_text(reader, level, "bgRelPath");
    double crop[4], scale[2], corner[2];

    if (!*image || !ldtk->shows_background)
        return;
    if (!position.json) {
        map_omit(reader, parent, "a background image that LDtk could not load");
        return;
    }
    cel_node_t *sprite = map_add_node(reader, parent, CEL_KIND_SPRITE, "background-image", level);
    ldtk_numbers(ldtk, &position, "cropRect", crop, 4);
    ldtk_numbers(ldtk, &position, "scale", scale, 2);
    ldtk_numbers(ldtk, &position, "topLeftPx", corner, 2);
    set_image(reader, sprite, image);
    if (strcmp(map_text(reader, level, "bgPos"), "Repeat") == 0 && crop[2] >= 1 && crop[3] >= 1) {
        map_set(reader, sprite, "source",
                cel_list((double[]){floor(crop[0]), floor(crop[1]), floor(crop[2]), floor(crop[3])},
                         4));
        repeat_background(ldtk, level, sprite, (cel_point_t){floor(crop[2]), floor(crop[3])});
        return;
    }
    map_set_pair(reader, sprite, "x", "y",
                 (cel_point_t){corner[0] - crop[0] * scale[0], corner[1] - crop[1] * scale[1]});
    map_set_pair(reader, sprite, "scaleX", "scaleY", (cel_point_t){scale[0], scale[1]});
    ldtk->overhangs = true;
}

/* LDtk's exports leave entities out, so they start inactive. */
static void
add_entity(ldtk_t *ldtk, const map_value_t *entity, cel_node_t *parent)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t tile = map_member(entity, "__tile"),
                      tileset = ldtk_definition(ldtk, &ldtk->tilesets, &tile, "tilesetUid");
    const char *image = map_member(&tile, "w").json ? map_text(reader, &tileset, "relPath") : "";
    cel_node_t *node = map_add_node(reader, parent, *image ? CEL_KIND_SPRITE : CEL_KIND_RECT,
                                    map_text(reader, entity, "__identifier"), entity);
    double at[2], pivot[2] = {0, 0};

    ldtk_numbers(ldtk, entity, "px", at, 2);
    if (map_member(entity, "__pivot").json)
        ldtk_numbers(ldtk, entity, "__pivot", pivot, 2);
    map_set(reader, node, "active", cel_flag(false));
    map_set_pair(reader, node, "x", "y", (cel_point_t){at[0], at[1]});
    map_set_pair(reader, node, "anchorX", "anchorY", (cel_point_t){pivot[0], pivot[1]});
    map_set_pair(
        reader, node, "width", "height",
        (cel_point_t){map_pixels(reader, entity, "width"), map_pixels(reader, entity, "height")});
    ldtk_add_entity_fact(ldtk, entity, node);
    if (!*image) {
        map_set(reader, node, "fill",
                cel_color(map_color(reader, entity, "__smartColor", cel_rgb(255, 255, 255))));
        return;
    }
    double source[4];
    for (int i = 0; i < 4; i++)
        source[i] = cel_clamp(round(map_pixels(reader, &tile, (char[]){"xywh"[i], '\0'})), 0, 1e6);
    set_image(reader, node, image);
    map_set(reader, node, "source", cel_list(source, 4));
}

static void
add_layer(ldtk_t *ldtk, const map_value_t *layer, cel_node_t *parent)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t tileset = ldtk_definition(ldtk, &ldtk->tilesets, layer, "__tilesetDefUid"),
                      entities = map_list(reader, layer, "entityInstances");
    bool has_tiles = json_array_size(map_list(reader, layer, "autoLayerTiles").json) > 0 ||
                     json_array_size(map_list(reader, layer, "gridTiles").json) > 0,
         has_image = *map_text(reader, &tileset, "relPath"),
         is_visible = map_flag(reader, layer, "visible", true);
    cel_node_t *node =
        map_add_node(reader, parent, has_tiles && has_image ? CEL_KIND_TILEMAP : CEL_KIND_GROUP,
                     map_text(reader, layer, "__identifier"), layer);

    map_set_pair(reader, node, "x", "y",
                 (cel_point_t){map_pixels(reader, layer, "__pxTotalOffsetX"),
                               map_pixels(reader, layer, "__pxTotalOffsetY")});
    map_set_number(reader, node, "alpha", map_number(reader, layer, "__opacity", 1, 0, 1));
    map_set(reader, node, "active", cel_flag(is_visible));
    if (has_tiles && has_image)
        ldtk_fill_tiles(ldtk, layer, &tileset, node);
    else if (has_tiles && is_visible)
        map_omit(reader, node, "a layer whose tileset is built into LDtk, or has no image,");
    ldtk_add_layer_fact(ldtk, layer, node);
    MAP_FOR_EACH (entity, reader, &entities)
        add_entity(ldtk, &entity, node);
}

static void
add_layers(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node)
{
    const map_value_t layers = map_list(&ldtk->reader, level, "layerInstances");

    if (!layers.json)
        map_expected(&ldtk->reader, level, "layerInstances", "a list");
    ldtk_add_level_fact(ldtk, level, node);
    for (size_t i = json_array_size(layers.json); i-- > 0 && map_ok(&ldtk->reader);) {
        const map_value_t layer = map_item(&layers, i);
        add_layer(ldtk, &layer, node);
    }
}

static void
add_external_layers(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node)
{
    map_reader_t *reader = &ldtk->reader;
    char *path =
        cel_filename_join(reader->scene->folder, map_text(reader, level, "externalRelPath"));
    map_value_t file = {.place.key = path};

    if (map_allocated(reader, path) &&
        map_check(reader, cel_json_load(&reader->scene->context, path, &file.json, reader->error),
                  level, "externalRelPath"))
        add_layers(ldtk, &file, node);
    json_decref(file.json);
    free(path);
}

void
ldtk_fill_level(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node)
{
    bool is_external =
        !map_member(level, "layerInstances").json && map_member(level, "externalRelPath").json;

    ldtk->level_size = ldtk_level_size(ldtk, level);
    ldtk->overhangs = false;
    add_background_image(ldtk, level, node);
    (is_external ? add_external_layers : add_layers)(ldtk, level, node);
    map_set_pair(&ldtk->reader, node, "width", "height", ldtk->level_size);
    /* A clip's soft edge would show between levels, so there is none without need. */
    map_set(&ldtk->reader, node, "clip", cel_flag(ldtk->overhangs));
}
