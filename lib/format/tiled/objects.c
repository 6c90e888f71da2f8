/* Objects. A tile is a tilemap of one cell; the rest are editor's aids, and start inactive. */
#include "format/tiled/tiled.h"

#include "base/sort.h"
#include "base/text.h"

#include <stdlib.h>

static tiled_template_t *
open_template(tiled_t *tiled, const map_value_t *object)
{
    const tiled_file_t *file = cel_tiled_open(tiled, &tiled->map, object, "template", "template");
    tiled_template_t *template =
        file ? cel_map_get(&tiled->templates, file->path, strlen(file->path)) : NULL;

    if (!file || template)
        return template;
    template = calloc(1, sizeof *template);
    if (!template || !cel_map_put(&tiled->templates, file->path, strlen(file->path), template)) {
        free(template);
        cel_editor_allocated(&tiled->reader, false);
        return NULL;
    }
    template->file = file;
    cel_tiled_tilesets_read(tiled, file, &template->tilesets);
    if (!json_is_object(cel_editor_member(&file->top, "object").json))
        cel_editor_expected(&tiled->reader, &file->top, "object", "an object");
    return map_ok(&tiled->reader) ? template : NULL;
}

static tiled_object_t
resolve(tiled_t *tiled, map_value_t value)
{
    tiled_template_t *template =
        cel_editor_member(&value, "template").json ? open_template(tiled, &value) : NULL;
    tiled_object_t object = {.value = value, .tilesets = &tiled->tilesets};

    if (!template) {
        json_incref(value.json);
        return object;
    }
    if (!cel_editor_member(&value, "gid").json)
        object.tilesets = &template->tilesets;
    object.inherited =
        json_object_get(cel_editor_member(&template->file->top, "object").json, "properties");
    json_t *merged = object.value.json = json_object();
    cel_editor_allocated(
        &tiled->reader,
        json_object_update(merged, cel_editor_member(&template->file->top, "object").json) == 0 &&
            json_object_update(merged, value.json) == 0);
    return object;
}

static cel_point_t
size_of(map_reader_t *reader, const map_value_t *object)
{
    return (cel_point_t){cel_editor_pixels(reader, object, "width"),
                         cel_editor_pixels(reader, object, "height")};
}

static cel_point_t
alignment_of(tiled_t *tiled, const tiled_tileset_t *tileset)
{
    static const char *const names[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};
    int index = cel_editor_word(&tiled->reader, &tileset->definition, "objectalignment", names) - 1;
    int column = index % 3, row = index / 3;

    if (index >= 0)
        return (cel_point_t){column / 2.0, row / 2.0};
    return (cel_point_t){
        cel_tilemap_of(tiled->blank->content)->orientation == CEL_ISOMETRIC ? 0.5 : 0, 1};
}

static void
fill_tile(tiled_t *tiled, const tiled_object_t *object, cel_node_t *node)
{
    map_reader_t *reader = &tiled->reader;
    cel_cells_t *cells = cel_tiled_one_cell(tiled, object->tile);
    uint32_t number = object->tile & CEL_TILE_NUMBER;

    if (cells)
        cel_tiled_set_tiles(tiled, object->tilesets, node, cells, true);
    cel_shared_release(cells);
    const tiled_tileset_t *tileset = cel_tiled_tileset_of(tiled, object->tilesets, number);
    const cel_tileset_t *set =
        tileset ? cel_tileset_of(cel_tilemap_of(node->content)->tilesets, number) : NULL;
    if (!set)
        return;
    cel_point_t size = size_of(reader, &object->value);
    cel_editor_set_pair(
        reader, node, "cellWidth", "cellHeight",
        (cel_point_t){size.x == 0 ? set->width : cel_clamp(fabs(size.x), 1e-3, 1e6),
                      size.y == 0 ? set->height : cel_clamp(fabs(size.y), 1e-3, 1e6)});
    cel_editor_set_pair(reader, node, "anchorX", "anchorY", alignment_of(tiled, tileset));
}

static void
fill_outline(map_reader_t *reader, const map_value_t *object, cel_node_t *node)
{
    bool is_closed = cel_editor_member(object, "polygon").json;
    const map_value_t points = cel_editor_member(object, is_closed ? "polygon" : "polyline");
    const char *listed = cel_editor_text(reader, &points, "points");
    cel_buffer_t data = {0};

    if (*listed)
        cel_buffer_printf(&data, "M%s", listed);
    MAP_FOR_EACH (point, reader, &points) {
        cel_buffer_text(&data, data.size ? " " : "M");
        cel_buffer_number(&data, cel_editor_pixels(reader, &point, "x"));
        cel_buffer_text(&data, ",");
        cel_buffer_number(&data, cel_editor_pixels(reader, &point, "y"));
    }
    cel_buffer_text(&data, is_closed && data.size ? "Z" : "");
    if (cel_editor_allocated(reader, !data.failed) && data.size > 0)
        cel_editor_set(reader, node, "d", cel_text(data.data));
    cel_buffer_finish(&data);
}

static void
set_font(map_reader_t *reader, const map_value_t *text, cel_node_t *node)
{
    const char *family = cel_editor_text(reader, text, "fontfamily");
    bool is_named = *family && strcmp(family, "sans-serif") != 0 && !strpbrk(family, "\"\\\r\n\f");
    cel_buffer_t font = {0};

    cel_buffer_printf(&font, "%s%s%dpx ",
                      cel_editor_flag(reader, text, "italic", false) ? "italic " : "",
                      cel_editor_flag(reader, text, "bold", false) ? "bold " : "",
                      cel_editor_whole(reader, text, "pixelsize", 16, 0, MAP_LONGEST_TILE));
    cel_buffer_printf(&font, is_named ? "\"%s\"" : "%s", is_named ? family : "sans-serif");
    if (cel_editor_allocated(reader, !font.failed))
        cel_editor_set(reader, node, "font", cel_text(font.data));
    cel_buffer_finish(&font);
}

/* Text hangs from its node's origin. Returns where that lies in the object's box. */
static cel_point_t
fill_text(map_reader_t *reader, const map_value_t *object, cel_node_t *node)
{
    static const char *const across[] = {"left", "center", "right", "justify", NULL},
                             *const down[] = {"top", "center", "bottom", NULL},
                             *const baselines[] = {"top", "middle", "bottom"};
    const map_value_t text = cel_editor_member(object, "text");
    int column = cel_editor_word(reader, &text, "halign", across) % 3,
        row = cel_editor_word(reader, &text, "valign", down);
    cel_point_t size = size_of(reader, object);

    cel_editor_set(reader, node, "text", cel_text(cel_editor_text(reader, &text, "text")));
    set_font(reader, &text, node);
    cel_editor_set(reader, node, "fill",
                   cel_color(cel_editor_color(reader, &text, "color", cel_rgb(0, 0, 0))));
    cel_editor_set(reader, node, "textAlign", cel_text(across[column]));
    cel_editor_set(reader, node, "textBaseline", cel_text(baselines[row]));
    cel_editor_set_number(reader, node, "alignY", row / 2.0);
    if (cel_editor_flag(reader, &text, "wrap", false))
        cel_editor_set_number(reader, node, "width", size.x);
    return (cel_point_t){size.x * column / 2, size.y * row / 2};
}

static bool
is_marked(const map_value_t *object, const char *shape)
{
    const json_t *mark = cel_editor_member(object, shape).json;

    return mark && !json_is_false(mark);
}

static void
fill_shape(map_reader_t *reader, const map_value_t *object, cel_node_t *node, cel_color_t color)
{
    cel_point_t size = size_of(reader, object);

    if (node->kind == CEL_KIND_PATH)
        fill_outline(reader, object, node);
    else
        cel_editor_set_pair(reader, node, "width", "height", size);
    if (node->kind == CEL_KIND_RECT && is_marked(object, "capsule"))
        cel_editor_set_number(reader, node, "radius", cel_min(fabs(size.x), fabs(size.y)) / 2);
    cel_editor_set(reader, node, "stroke", cel_color(color));
}

static cel_kind_t
kind_of(const map_value_t *object)
{
    if (is_marked(object, "text"))
        return CEL_KIND_TEXT;
    if (is_marked(object, "polygon") || is_marked(object, "polyline"))
        return CEL_KIND_PATH;
    if (is_marked(object, "point"))
        return CEL_KIND_GROUP;
    return is_marked(object, "ellipse") ? CEL_KIND_ELLIPSE : CEL_KIND_RECT;
}

/* A shape lies in the map's plane, while tiles and text stand upright. */
static void
place(tiled_t *tiled, const map_value_t *object, cel_node_t *node, cel_point_t origin, bool lies)
{
    map_reader_t *reader = &tiled->reader;
    cel_matrix_t plane = tiled->projection;
    cel_point_t at = cel_transform(&plane, (cel_point_t){cel_editor_pixels(reader, object, "x"),
                                                         cel_editor_pixels(reader, object, "y")});
    double rotation = cel_editor_pixels(reader, object, "rotation") * M_PI / 180;
    cel_matrix_t matrix = cel_matrix_from_trs(at.x, at.y, rotation, 1, 1);

    if (lies && (plane.b != 0 || plane.c != 0)) {
        plane.tx = plane.ty = 0;
        matrix = cel_matrix_multiply(matrix, plane);
        cel_editor_set(reader, node, "matrix",
                       cel_list((double[]){matrix.a, matrix.b, matrix.c, matrix.d, at.x, at.y}, 6));
        return;
    }
    cel_editor_set_pair(reader, node, "x", "y", cel_transform(&matrix, origin));
    cel_editor_set_number(reader, node, "rotation", rotation);
}

static void
add_object(tiled_t *tiled, tiled_object_t *object, cel_node_t *parent, cel_color_t tint,
           cel_color_t outline)
{
    map_reader_t *reader = &tiled->reader;
    const map_value_t *value = &object->value;
    object->tile =
        (uint32_t)(int64_t)cel_editor_number(reader, value, "gid", 0, INT32_MIN, UINT32_MAX);
    cel_kind_t kind = object->tile & CEL_TILE_NUMBER ? CEL_KIND_TILEMAP : kind_of(value);
    const char *name = cel_editor_text(reader, value, "name");
    int id = cel_editor_whole(reader, value, "id", 0, 0, INT32_MAX);
    char numbered[24];
    cel_point_t origin = {0, 0};

    snprintf(numbered, sizeof numbered, "object%d", id);
    cel_node_t *node =
        cel_editor_add_node(reader, parent, kind, *name || !id ? name : numbered, value);
    if (!node)
        return;
    if (kind == CEL_KIND_TILEMAP) {
        fill_tile(tiled, object, node);
        cel_tiled_set_tint(tiled, node, tint);
    } else if (kind == CEL_KIND_TEXT) {
        origin = fill_text(reader, value, node);
    } else if (kind != CEL_KIND_GROUP) {
        fill_shape(reader, value, node, outline);
    }
    place(tiled, value, node, origin,
          kind == CEL_KIND_RECT || kind == CEL_KIND_ELLIPSE || kind == CEL_KIND_PATH);
    cel_editor_set_number(reader, node, "alpha",
                          cel_editor_number(reader, value, "opacity", 1, 0, 1));
    cel_editor_set(
        reader, node, "active",
        cel_flag(kind == CEL_KIND_TILEMAP && cel_editor_flag(reader, value, "visible", true)));
    cel_tiled_add_object_fact(tiled, object, node, origin);
}

static int
by_depth(const void *first, const void *second)
{
    const tiled_object_t *a = first, *b = second;

    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return a->value.place.index < b->value.place.index ? -1 : 1;
}

void
cel_tiled_add_objects(tiled_t *tiled, const map_value_t *layer, cel_node_t *parent,
                      cel_color_t tint)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    map_reader_t *reader = &tiled->reader;
    const map_value_t list = cel_editor_list(reader, layer, "objects");
    bool is_sorted = cel_editor_word(reader, layer, "draworder", orders) == 0;
    cel_color_t outline = cel_editor_color(reader, layer, "color", cel_rgb(160, 160, 164));
    tiled_object_t *objects = calloc(json_array_size(list.json) + 1, sizeof *objects);
    size_t count = 0;

    if (!objects) {
        cel_editor_allocated(reader, false);
        return;
    }
    MAP_FOR_EACH (value, reader, &list) {
        objects[count] = resolve(tiled, value);
        objects[count++].depth = is_sorted ? cel_editor_pixels(reader, &value, "y") : 0;
    }
    cel_sort(objects, count, sizeof *objects, by_depth);
    for (size_t i = 0; i < count; i++) {
        add_object(tiled, &objects[i], parent, tint, outline);
        json_decref(objects[i].value.json);
    }
    free(objects);
}
