/* Tiled's maps, in TMX and in JSON. */
#include "format/tiled/tiled.h"

#include "base/file.h"
#include "base/filename.h"

#include <stdlib.h>

static bool
recognises(const cel_input_t *input)
{
    if (input->json)
        return json_is_array(json_object_get(input->json, "layers")) &&
               json_object_get(input->json, "tilewidth");
    return cel_tiled_starts_with_element(input->data, input->size, "map") ||
           (cel_importer_for_name(input->path) == &cel_tiled_importer &&
            cel_input_refuse_known(input, NULL) == CEL_OK);
}

/* Either form may start with a byte-order mark, and XML may have 16-bit units. */
static bool
is_xml(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (text[i] > ' ' && (unsigned char)text[i] < 0x80)
            return text[i] == '<';
    return false;
}

static void
parse_file(tiled_t *tiled, tiled_file_t *file, const char *text, size_t size, const char *type)
{
    map_reader_t *reader = &tiled->reader;
    json_t **json = &file->top.json;

    file->top.place.key = file->path;
    if (!*json)
        cel_editor_check(reader,
                         is_xml(text, size)
                             ? cel_tiled_parse_xml(&reader->scene->context, text, size, file->path,
                                                   reader->facts != NULL, json, reader->error)
                             : cel_json_parse(text, size, file->path, json, reader->error),
                         NULL, NULL);
    const char *found = cel_editor_text(reader, &file->top, "type");
    if (!json_is_object(*json) || (*found && strcmp(found, type) != 0))
        cel_editor_fail(reader, &file->top, NULL, "expected a Tiled %s", type);
}

static void
finish_file(tiled_file_t *file)
{
    json_decref(file->top.json);
    free(file->path);
    free(file->folder);
}

static void
destroy_file(void *file)
{
    finish_file(file);
    free(file);
}

/* `name` is from the scene's folder. */
static tiled_file_t *
add_file(tiled_t *tiled, const char *name)
{
    tiled_file_t *file = calloc(1, sizeof *file);

    if (!file || !cel_map_put(&tiled->files, name, strlen(name), file)) {
        free(file);
        return NULL;
    }
    file->path = cel_filename_join(tiled->reader.scene->folder, name);
    file->folder = cel_filename_folder(name);
    return file->path && file->folder ? file : NULL;
}

const tiled_file_t *
cel_tiled_open(tiled_t *tiled, const tiled_file_t *owner, const map_value_t *at, const char *key,
               const char *type)
{
    map_reader_t *reader = &tiled->reader;
    const cel_context_t *context = &reader->scene->context;
    char *name = cel_filename_join(owner->folder, cel_editor_text(reader, at, key));
    tiled_file_t *file = name ? cel_map_get(&tiled->files, name, strlen(name)) : NULL;
    cel_bytes_t text = {0};

    if (name && !file)
        file = add_file(tiled, name);
    free(name);
    if (!file || !map_ok(reader)) {
        cel_editor_allocated(reader, false);
        return NULL;
    }
    if (file->top.json ||
        cel_editor_check(
            reader,
            cel_file_read(context, file->path, context->max_file_bytes, &text, reader->error), at,
            key))
        parse_file(tiled, file, text.data, text.size, type);
    free(text.data);
    return map_ok(reader) ? file : NULL;
}

static int
hex_side(tiled_t *tiled)
{
    return cel_editor_whole(&tiled->reader, &tiled->map.top, "hexsidelength", 0, 0,
                            MAP_LONGEST_TILE);
}

/* Tiled works these out in whole pixels, rounding down. */
static void
read_stagger(tiled_t *tiled, int width, int height)
{
    static const char *const axes[] = {"y", "x", NULL}, *const indices[] = {"odd", "even", NULL};
    map_reader_t *reader = &tiled->reader;
    const map_value_t *map = &tiled->map.top;
    bool columns = cel_editor_word(reader, map, "staggeraxis", axes);
    char stagger[16];

    snprintf(stagger, sizeof stagger, "%s-%s",
             indices[cel_editor_word(reader, map, "staggerindex", indices)],
             columns ? "columns" : "rows");
    cel_editor_set(reader, tiled->blank, "stagger", cel_text(stagger));
    cel_editor_set_pair(reader, tiled->blank, "cellWidth", "cellHeight",
                        (cel_point_t){cel_max(2, width & ~1), cel_max(2, height & ~1)});
    if (cel_tilemap_of(tiled->blank->content)->orientation == CEL_HEXAGONAL)
        cel_editor_set_number(reader, tiled->blank, "hexSide", hex_side(tiled) & ~1);
}

static void
read_grid(tiled_t *tiled, int rows)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered",
                                               "hexagonal",  "oblique",   NULL},
                             *const orders[] = {"right-down", "right-up", "left-down", "left-up",
                                                NULL};
    enum {
        OBLIQUE = CEL_HEXAGONAL + 1
    };
    map_reader_t *reader = &tiled->reader;
    const map_value_t *map = &tiled->map.top;
    int orientation = cel_editor_word(reader, map, "orientation", orientations);
    double width = cel_editor_whole(reader, map, "tilewidth", 0, 1, MAP_LONGEST_TILE),
           height = cel_editor_whole(reader, map, "tileheight", 0, 1, MAP_LONGEST_TILE);
    const double skew[] = {cel_editor_pixels(reader, map, "skewx"),
                           cel_editor_pixels(reader, map, "skewy")};

    cel_editor_set_pair(reader, tiled->blank, "cellWidth", "cellHeight",
                        (cel_point_t){width, height});
    cel_editor_set(reader, tiled->blank, "orientation",
                   cel_text(orientations[orientation % OBLIQUE]));
    tiled->projection = cel_matrix_identity();
    if (orientation % OBLIQUE == CEL_ORTHOGONAL)
        cel_editor_set(reader, tiled->blank, "renderOrder",
                       cel_text(orders[cel_editor_word(reader, map, "renderorder", orders)]));
    if (orientation == OBLIQUE) {
        cel_editor_set(reader, tiled->blank, "cellSkew", cel_list(skew, 2));
        tiled->projection = (cel_matrix_t){1, skew[1] / width, skew[0] / height, 1, 0, 0};
    } else if (orientation == CEL_ISOMETRIC) {
        /* Tiled draws cells of an odd height half a pixel lower. */
        tiled->grid_origin = (cel_point_t){floor(rows * width / 2), fmod(height, 2) / 2};
        tiled->projection = (cel_matrix_t){width / height / 2,   0.5, -width / height / 2, 0.5,
                                           tiled->grid_origin.x, 0};
    } else if (orientation != CEL_ORTHOGONAL) {
        read_stagger(tiled, (int)width, (int)height);
    }
}

/* The picture that tmxrasterizer makes of these cells, before any layer's offset. */
static cel_box_t
frame_of(tiled_t *tiled, cel_rect_t cells)
{
    const cel_grid_t grid = cel_grid_of(tiled->blank->content);
    cel_box_t box = cel_grid_box(&grid, cells);

    if (grid.map->skew) {
        cel_matrix_t corners = grid.corners;
        corners.tx = corners.ty = 0;
        box = cel_matrix_apply_box(corners, cel_rect_box(cells));
    } else if (grid.map->orientation != CEL_ISOMETRIC) {
        /* A lone row or column is framed as if it were not shifted. */
        box = cel_box_move(box, grid.corners.a * cells.x - box.left,
                           grid.corners.d * cells.y - box.top);
    }
    if (grid.map->orientation == CEL_HEXAGONAL && hex_side(tiled) % 2 == 1)
        *(grid.map->stagger & CEL_STAGGER_COLUMNS ? &box.right : &box.bottom) -= 1;
    double left = trunc(box.left) + tiled->grid_origin.x, top = trunc(box.top);
    return (cel_box_t){left, top, left + floor(box.right - box.left),
                       top + floor(box.bottom - box.top)};
}

static void
read_map(tiled_t *tiled, const cel_load_options_t *options)
{
    map_reader_t *reader = &tiled->reader;
    const map_value_t *map = &tiled->map.top;
    bool is_infinite = cel_editor_flag(reader, map, "infinite", false);
    cel_rect_t cells = {
        0, 0, cel_editor_whole(reader, map, "width", 0, !is_infinite, CEL_FURTHEST_CELL),
        cel_editor_whole(reader, map, "height", 0, !is_infinite, CEL_FURTHEST_CELL)};

    read_grid(tiled, cells.height);
    tiled->parallax_origin = (cel_point_t){cel_editor_pixels(reader, map, "parallaxoriginx"),
                                           cel_editor_pixels(reader, map, "parallaxoriginy")};
    reader->scene->background = cel_editor_color(reader, map, "backgroundcolor", (cel_color_t){0});
    cel_tiled_tilesets_read(tiled, &tiled->map, &tiled->tilesets);
    cel_tiled_add_layers(tiled, map, reader->scene->root,
                         (tiled_looks_t){.parallax = {1, 1}, .tint = {255, 255, 255, 255}});
    cel_tiled_add_map_facts(tiled);
    if (is_infinite)
        cells = cel_rect_is_empty(tiled->chunks) ? (cel_rect_t){0, 0, 1, 1} : tiled->chunks;
    cel_box_t frame = frame_of(tiled, cells), offsets = tiled->offsets;
    cel_editor_set_frame(
        reader, options,
        (cel_box_t){frame.left + floor(offsets.left), frame.top + floor(offsets.top),
                    frame.right + ceil(offsets.right), frame.bottom + ceil(offsets.bottom)});
    cel_tiled_add_clip(tiled);
}

static void
destroy_template(void *template)
{
    cel_tiled_tilesets_finish(&((tiled_template_t *)template)->tilesets);
    free(template);
}

/* Embedded images are drawn from the map's file, so a map that was not read from there keeps its
 * text. */
static void
hold_if_unsaved(map_reader_t *reader, const cel_input_t *input)
{
    cel_bytes_t saved = {0};
    bool is_saved =
        cel_file_read(&reader->scene->context, input->path, input->size, &saved, NULL) == CEL_OK &&
        saved.size == input->size && memcmp(saved.data, input->data, saved.size) == 0;

    free(saved.data);
    if (!is_saved)
        cel_editor_allocated(reader, cel_scene_hold(reader->scene, input->data, input->size));
}

static cel_status_t
load_within(tiled_t *outer, bool is_image, cel_scene_t *scene, const cel_input_t *input,
            const cel_load_options_t *options, cel_error_t *error)
{
    tiled_t tiled = {.outer = outer,
                     .is_image = is_image,
                     .reader = {.scene = scene, .error = error},
                     .map = {{.json = json_incref(input->json)}, strdup(input->path), strdup("")},
                     .blank = cel_node_create(CEL_KIND_TILEMAP, NULL)};

    if (cel_editor_allocated(&tiled.reader,
                             tiled.map.path && tiled.map.folder && tiled.blank &&
                                 cel_facts_start(scene, options, &tiled.reader.facts)))
        parse_file(&tiled, &tiled.map, input->data, input->size, "map");
    if (map_ok(&tiled.reader))
        read_map(&tiled, options);
    if (tiled.draws_itself)
        hold_if_unsaved(&tiled.reader, input);
    cel_map_finish(&tiled.map_sizes, free);
    cel_tiled_tilesets_finish(&tiled.tilesets);
    cel_map_finish(&tiled.templates, destroy_template);
    cel_map_finish(&tiled.files, destroy_file);
    finish_file(&tiled.map);
    cel_node_destroy(tiled.blank);
    return tiled.reader.status;
}

static cel_status_t
load(cel_scene_t *scene, const cel_input_t *input, const cel_load_options_t *options,
     cel_error_t *error)
{
    return load_within(NULL, false, scene, input, options, error);
}

static cel_status_t
load_file(tiled_t *outer, cel_scene_t *scene, const char *path, cel_error_t *error)
{
    const cel_load_options_t options = cel_load_options_defaults();
    cel_bytes_t text;

    CEL_TRY(cel_scene_set_file(scene, path, error));
    CEL_TRY(cel_file_read(&scene->context, path, scene->context.max_file_bytes, &text, error));
    const cel_input_t input = {.path = path, .data = text.data, .size = text.size};
    cel_status_t status = load_within(outer, true, scene, &input, &options, error);
    free(text.data);
    return status;
}

cel_status_t
cel_tiled_load_inner(tiled_t *outer, const char *path, cel_scene_t *scene)
{
    return load_file(outer, scene, path, outer->reader.error);
}

cel_status_t
cel_tiled_load_file(cel_scene_t *scene, const char *path, cel_error_t *error)
{
    return load_file(NULL, scene, path, error);
}

const cel_importer_t cel_tiled_importer = {
    .name = "tiled",
    .extensions = (const char *const[]){".tmx", ".tmj", NULL},
    .recognises = recognises,
    .load = load,
    .excused = (const char *const[]){"not-shown", NULL},
};
