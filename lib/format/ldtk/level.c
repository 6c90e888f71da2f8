/* One level: its background image, then a node for each layer. */
#include "format/ldtk/ldtk.h"

#include "base/filename.h"

#include <stdlib.h>

map_value_t
cel_ldtk_definition(ldtk_t *ldtk, const map_value_t *list, const map_value_t *user, const char *key)
{
    const json_t *uid = cel_editor_member(user, key).json;

    MAP_FOR_EACH (definition, &ldtk->reader, list)
        if (json_equal(json_object_get(definition.json, "uid"), uid))
            return definition;
    return (map_value_t){.place = list->place};
}

void
cel_ldtk_numbers(ldtk_t *ldtk, const map_value_t *object, const char *key, double *numbers,
                 size_t count)
{
    const json_t *list = cel_editor_member(object, key).json;

    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        bool is_usable = json_is_number(item) && fabs(json_number_value(item)) <= MAP_FURTHEST;
        numbers[i] = is_usable ? json_number_value(item) : 0;
        if (!is_usable)
            cel_editor_fail(&ldtk->reader, object, key, "expected a list of %zu numbers", count);
    }
}

cel_point_t
cel_ldtk_level_size(ldtk_t *ldtk, const map_value_t *level)
{
    return (cel_point_t){cel_editor_whole(&ldtk->reader, level, "pxWid", 0, 1, MAP_FURTHEST),
                         cel_editor_whole(&ldtk->reader, level, "pxHei", 0, 1, MAP_FURTHEST)};
}

static void
set_image(map_reader_t *reader, cel_node_t *sprite, const char *written)
{
    char *name = cel_filename_join("", written);

    if (cel_editor_allocated(reader, name))
        cel_editor_set(reader, sprite, "image", cel_text(name));
    cel_editor_set(reader, sprite, "storedColors", cel_flag(true));
    free(name);
}

/* The repeats are lined up so that one has its pivot on the level's. */
static void
repeat_background(ldtk_t *ldtk, const map_value_t *level, cel_node_t *sprite, cel_point_t image)
{
    map_reader_t *reader = &ldtk->reader;
    cel_point_t size = ldtk->level_size,
                start = {round(cel_editor_number(reader, level, "bgPivotX", 0.5, 0, 1) *
                               (size.x - image.x)),
                         round(cel_editor_number(reader, level, "bgPivotY", 0.5, 0, 1) *
                               (size.y - image.y))};

    start.x -= ceil(start.x / image.x) * image.x;
    start.y -= ceil(start.y / image.y) * image.y;
    cel_editor_set(reader, sprite, "tiled", cel_flag(true));
    cel_editor_set_pair(reader, sprite, "x", "y", start);
    cel_editor_set_pair(reader, sprite, "width", "height",
                        (cel_point_t){size.x - start.x, size.y - start.y});
    ldtk->overhangs |= start.x < 0 || start.y < 0;
}

/* LDtk crops the image to the level, which the level's clip does here. */
static void
add_background_image(ldtk_t *ldtk, const map_value_t *level, cel_node_t *parent)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t position = cel_editor_member(level, "__bgPos");
    const char *image = cel_editor_text(reader, level, "bgRelPath");
    double crop[4], scale[2], corner[2];

    if (!*image || !ldtk->shows_background)
        return;
    if (!position.json) {
        cel_editor_omit(reader, parent, "a background image that LDtk could not load");
        return;
    }
    cel_node_t *sprite =
        cel_editor_add_node(reader, parent, CEL_KIND_SPRITE, "background-image", level);
    cel_ldtk_numbers(ldtk, &position, "cropRect", crop, 4);
    cel_ldtk_numbers(ldtk, &position, "scale", scale, 2);
    cel_ldtk_numbers(ldtk, &position, "topLeftPx", corner, 2);
    set_image(reader, sprite, image);
    if (strcmp(cel_editor_text(reader, level, "bgPos"), "Repeat") == 0 && crop[2] >= 1 &&
        crop[3] >= 1) {
        cel_editor_set(
            reader, sprite, "source",
            cel_list((double[]){floor(crop[0]), floor(crop[1]), floor(crop[2]), floor(crop[3])},
                     4));
        repeat_background(ldtk, level, sprite, (cel_point_t){floor(crop[2]), floor(crop[3])});
        return;
    }
    cel_editor_set_pair(
        reader, sprite, "x", "y",
        (cel_point_t){corner[0] - crop[0] * scale[0], corner[1] - crop[1] * scale[1]});
    cel_editor_set_pair(reader, sprite, "scaleX", "scaleY", (cel_point_t){scale[0], scale[1]});
    ldtk->overhangs = true;
}

/* LDtk's exports leave entities out, so they start inactive. */
static void
add_entity(ldtk_t *ldtk, const map_value_t *entity, cel_node_t *parent)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t tile = cel_editor_member(entity, "__tile"),
                      tileset = cel_ldtk_definition(ldtk, &ldtk->tilesets, &tile, "tilesetUid");
    const char *image =
        cel_editor_member(&tile, "w").json ? cel_editor_text(reader, &tileset, "relPath") : "";
    cel_node_t *node = cel_editor_add_node(reader, parent, *image ? CEL_KIND_SPRITE : CEL_KIND_RECT,
                                           cel_editor_text(reader, entity, "__identifier"), entity);
    double at[2], pivot[2] = {0, 0};

    cel_ldtk_numbers(ldtk, entity, "px", at, 2);
    if (cel_editor_member(entity, "__pivot").json)
        cel_ldtk_numbers(ldtk, entity, "__pivot", pivot, 2);
    cel_editor_set(reader, node, "active", cel_flag(false));
    cel_editor_set_pair(reader, node, "x", "y", (cel_point_t){at[0], at[1]});
    cel_editor_set_pair(reader, node, "anchorX", "anchorY", (cel_point_t){pivot[0], pivot[1]});
    cel_editor_set_pair(reader, node, "width", "height",
                        (cel_point_t){cel_editor_pixels(reader, entity, "width"),
                                      cel_editor_pixels(reader, entity, "height")});
    cel_ldtk_add_entity_fact(ldtk, entity, node);
    if (!*image) {
        cel_editor_set(
            reader, node, "fill",
            cel_color(cel_editor_color(reader, entity, "__smartColor", cel_rgb(255, 255, 255))));
        return;
    }
    double source[4];
    for (int i = 0; i < 4; i++)
        source[i] =
            cel_clamp(round(cel_editor_pixels(reader, &tile, (char[]){"xywh"[i], '\0'})), 0, 1e6);
    set_image(reader, node, image);
    cel_editor_set(reader, node, "source", cel_list(source, 4));
}

static void
add_layer(ldtk_t *ldtk, const map_value_t *layer, cel_node_t *parent)
{
    map_reader_t *reader = &ldtk->reader;
    const map_value_t tileset =
                          cel_ldtk_definition(ldtk, &ldtk->tilesets, layer, "__tilesetDefUid"),
                      entities = cel_editor_list(reader, layer, "entityInstances");
    bool has_tiles = json_array_size(cel_editor_list(reader, layer, "autoLayerTiles").json) > 0 ||
                     json_array_size(cel_editor_list(reader, layer, "gridTiles").json) > 0,
         has_image = *cel_editor_text(reader, &tileset, "relPath"),
         is_visible = cel_editor_flag(reader, layer, "visible", true);
    cel_node_t *node = cel_editor_add_node(
        reader, parent, has_tiles && has_image ? CEL_KIND_TILEMAP : CEL_KIND_GROUP,
        cel_editor_text(reader, layer, "__identifier"), layer);

    cel_editor_set_pair(reader, node, "x", "y",
                        (cel_point_t){cel_editor_pixels(reader, layer, "__pxTotalOffsetX"),
                                      cel_editor_pixels(reader, layer, "__pxTotalOffsetY")});
    cel_editor_set_number(reader, node, "alpha",
                          cel_editor_number(reader, layer, "__opacity", 1, 0, 1));
    cel_editor_set(reader, node, "active", cel_flag(is_visible));
    if (has_tiles && has_image)
        cel_ldtk_fill_tiles(ldtk, layer, &tileset, node);
    else if (has_tiles && is_visible)
        cel_editor_omit(reader, node, "a layer whose tileset is built into LDtk, or has no image,");
    cel_ldtk_add_layer_fact(ldtk, layer, node);
    MAP_FOR_EACH (entity, reader, &entities)
        add_entity(ldtk, &entity, node);
}

static void
add_layers(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node)
{
    const map_value_t layers = cel_editor_list(&ldtk->reader, level, "layerInstances");

    if (!layers.json)
        cel_editor_expected(&ldtk->reader, level, "layerInstances", "a list");
    cel_ldtk_add_level_fact(ldtk, level, node);
    for (size_t i = json_array_size(layers.json); i-- > 0 && map_ok(&ldtk->reader);) {
        const map_value_t layer = cel_editor_item(&layers, i);
        add_layer(ldtk, &layer, node);
    }
}

static void
add_external_layers(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node)
{
    map_reader_t *reader = &ldtk->reader;
    char *path =
        cel_filename_join(reader->scene->folder, cel_editor_text(reader, level, "externalRelPath"));
    map_value_t file = {.place.key = path};

    if (cel_editor_allocated(reader, path) &&
        cel_editor_check(reader,
                         cel_json_load(&reader->scene->context, path, &file.json, reader->error),
                         level, "externalRelPath"))
        add_layers(ldtk, &file, node);
    json_decref(file.json);
    free(path);
}

void
cel_ldtk_fill_level(ldtk_t *ldtk, const map_value_t *level, cel_node_t *node)
{
    bool is_external = !cel_editor_member(level, "layerInstances").json &&
                       cel_editor_member(level, "externalRelPath").json;

    ldtk->level_size = cel_ldtk_level_size(ldtk, level);
    ldtk->overhangs = false;
    add_background_image(ldtk, level, node);
    (is_external ? add_external_layers : add_layers)(ldtk, level, node);
    cel_editor_set_pair(&ldtk->reader, node, "width", "height", ldtk->level_size);
    /* A clip's soft edge would show between levels, so there is none without need. */
    cel_editor_set(&ldtk->reader, node, "clip", cel_flag(ldtk->overhangs));
}
