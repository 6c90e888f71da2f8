#include "golden/blame/manifest.h"

#include <celtree/celtree.h>

#include "base/file.h"
#include "base/filename.h"
#include "format/importer.h"
#include "format/json-write.h"
#include "geom/box.h"
#include "geom/color.h"
#include "scene/iterator.h"
#include "scene/property.h"
#include "scene/scene.h"

#include <stdlib.h>

enum {
    DEEPEST_INDENT = 16
};

typedef struct ancestor {
    const cel_node_t *node;
    bool shown;
} ancestor_t;

typedef struct asset {
    const char *name;
    const cel_digest_t *digest;
} asset_t;

typedef struct writer {
    const cel_manifest_input_t *input;
    cel_measurer_t measurer;
    cel_matrix_t view;
    cel_node_t *camera;
    cel_buffer_t nodes;
    CEL_ARRAY(ancestor_t) ancestors;
    CEL_ARRAY(asset_t) assets;
    cel_map_t named;
    bool draws_golden;
} writer_t;

void
cel_json_add_rect(cel_buffer_t *text, cel_rect_t rect)
{
    if (cel_rect_is_empty(rect))
        cel_buffer_text(text, "null");
    else
        cel_buffer_printf(text, "[%d, %d, %d, %d]", rect.x, rect.y, rect.width, rect.height);
}

/* `name` must outlast the writer. */
static cel_status_t
note_asset(writer_t *writer, const char *name)
{
    const cel_scene_t *scene = writer->input->scene;
    asset_t asset = {name, NULL};

    if (cel_map_get(&writer->named, name, strlen(name)))
        return CEL_OK;
    char *path = cel_filename_join(scene->folder, name);
    if (path)
        path[cel_picture_file_length(path)] = '\0';
    bool kept = path &&
                cel_digest_cache_file(writer->input->digest_cache, &scene->context, path,
                                      &asset.digest) == CEL_OK &&
                cel_map_put(&writer->named, name, strlen(name), writer) &&
                (!asset.digest || CEL_PUSH(writer->assets, asset));
    if (path && writer->input->golden_file && cel_file_is_same(path, writer->input->golden_file))
        writer->draws_golden = true;
    free(path);
    return kept ? CEL_OK : CEL_ERROR_MEMORY;
}

static const char *
file_in(cel_value_t value)
{

    if (value.kind == CEL_VALUE_PAINT)
        return value.as.paint->kind == CEL_PAINT_PATTERN ? value.as.paint->image : NULL;
    return value.kind == CEL_VALUE_TEXT ? value.as.text : NULL;
}

/* The image that holds a sprite's atlas frame, named as the scene would name it. */
static cel_status_t
find_page(const writer_t *writer, const cel_node_t *node, const char **page)
{
    const cel_scene_t *scene = writer->input->scene;
    const char *file = file_in(cel_node_get(node, "atlas")),
               *name = file_in(cel_node_get(node, "frame"));
    const cel_atlas_t *atlas = NULL;

    if (!file || !name)
        return CEL_OK;
    char *path = cel_filename_join(scene->folder, file);
    cel_status_t status =
        path ? cel_digest_cache_atlas(writer->input->digest_cache, &scene->context, path, &atlas)
             : CEL_ERROR_MEMORY;
    free(path);
    const cel_frame_t *frame = atlas ? cel_atlas_find(atlas, name, NULL) : NULL;
    size_t shared = strlen(scene->folder);
    if (frame)
        *page = frame->image + (strncmp(frame->image, scene->folder, shared) == 0 ? shared : 0);
    return status;
}

static cel_status_t
add_file(writer_t *writer, const char *name, size_t *count)
{
    if (!name)
        return CEL_OK;
    cel_buffer_text(&writer->nodes, (*count)++ ? ", " : ", [");
    cel_json_add_string(&writer->nodes, name);
    return note_asset(writer, name);
}

/* An included scene is left out, since its nodes tell how it changed. */
static cel_status_t
add_files(writer_t *writer, const cel_node_t *node)
{
    const char *page = NULL;
    size_t count = 0;

    CEL_FOR_EACH_PROPERTY (property, cel_node_kind(node)) {
        bool names_file = property->type == CEL_TYPE_FILE || property->type == CEL_TYPE_PAINT;
        if (names_file && cel_node_kind(node) != CEL_KIND_SCENE)
            CEL_TRY(add_file(writer, file_in(cel_property_get(node, property)), &count));
    }
    CEL_TRY(find_page(writer, node, &page));
    CEL_TRY(add_file(writer, page, &count));
    cel_buffer_text(&writer->nodes, count ? "]" : "");
    return CEL_OK;
}

/* The acting camera has the whole frame, which is what a change to it moves. */
static cel_status_t
measure(writer_t *writer, cel_node_t *node, bool shown, cel_rect_t *bounds)
{
    const cel_box_t reach = cel_box_grow((cel_box_t){0}, CEL_MANIFEST_REACH);
    const cel_image_t *golden = writer->input->golden;
    cel_box_t box;

    if (node == writer->camera) {
        *bounds = (cel_rect_t){0, 0, cel_image_width(golden), cel_image_height(golden)};
    } else if (shown) {
        cel_matrix_t matrix = cel_matrix_multiply(writer->view, cel_node_world_matrix(node));
        cel_status_t status = cel_node_bounds(node, matrix, &writer->measurer, &box, NULL);
        /* The scene has been drawn, so a node that cannot be measured is not in the picture. */
        if (status != CEL_OK)
            return status == CEL_ERROR_MEMORY ? status : CEL_OK;
        *bounds = cel_box_pixels(cel_box_intersect(box, reach));
    }
    return CEL_OK;
}

/* A line holds a depth, not a path, so inserting a node changes no other line. */
static cel_status_t
add_node(writer_t *writer, cel_node_t *node)
{
    const cel_node_t *parent = cel_node_parent(node);
    size_t depth = writer->ancestors.count;
    cel_rect_t bounds = {0};

    while (depth > 0 && writer->ancestors.items[depth - 1].node != parent)
        depth--;
    bool shown = cel_node_get(node, "active").as.flag &&
                 (depth == 0 || writer->ancestors.items[depth - 1].shown);
    writer->ancestors.count = depth;
    CEL_TRY(measure(writer, node, shown, &bounds));
    char *properties =
        CEL_PUSH(writer->ancestors, (ancestor_t){node, shown}) ? cel_node_describe(node) : NULL;
    if (!properties)
        return CEL_ERROR_MEMORY;
    cel_json_add_line(&writer->nodes, 2 + (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT));
    cel_buffer_printf(&writer->nodes, "[%zu, \"%s%s\", %s, ", depth,
                      parent && cel_node_mask(parent) == node ? "mask " : "",
                      cel_kind_name(cel_node_kind(node)), properties);
    free(properties);
    cel_json_add_rect(&writer->nodes, bounds);
    CEL_TRY(add_files(writer, node));
    cel_buffer_text(&writer->nodes, "]");
    return CEL_OK;
}

static cel_status_t
survey(writer_t *writer, const cel_scene_t *scene)
{
    CEL_FOR_EACH_WALKED (it, scene->root, CEL_ORDER_WITH_MASKS)
        CEL_TRY(add_node(writer, it.node));
    for (size_t i = 0; i < scene->fonts.count; i++)
        CEL_TRY(note_asset(writer, scene->fonts.items[i]));
    return CEL_OK;
}

static void
add_member(cel_buffer_t *text, size_t depth, const char *key)
{
    cel_json_add_line(text, depth);
    cel_json_add_key(text, key);
}

/* The first goes unsaid, so that an update leaves the manifests of 0.1 as they are. */
static void
add_edition(cel_buffer_t *text, int edition)
{
    if (edition == 1)
        return;
    add_member(text, 1, "edition");
    cel_buffer_printf(text, "%d", edition);
}

static void
add_settings(cel_buffer_t *text, const cel_manifest_input_t *input)
{
    const cel_scene_t *scene = input->scene;
    char background[CEL_COLOR_TEXT_SIZE];

    cel_color_format(scene->background, background);
    add_member(text, 1, "settings");
    cel_buffer_printf(text, "{\"width\": %d, \"height\": %d, \"scale\": ", scene->width,
                      scene->height);
    cel_buffer_number(text, input->render->scale);
    cel_json_add_key(text, "background");
    cel_json_add_string(text, background);
    if (input->render->camera) {
        cel_json_add_key(text, "camera");
        cel_json_add_string(text, input->render->camera);
    }
    for (size_t i = 0; i < scene->fonts.count; i++) {
        cel_buffer_text(text, i == 0 ? ", \"fonts\": [" : ", ");
        cel_json_add_string(text, scene->fonts.items[i]);
    }
    if (scene->fonts.count > 0)
        cel_buffer_printf(text, "], \"systemFonts\": %s", scene->system_fonts ? "true" : "false");
    cel_buffer_text(text, "}");
}

static void
add_libraries(cel_buffer_t *text)
{
    char *versions = cel_library_versions(), *rest = versions;

    text->failed |= !versions;
    add_member(text, 1, "libraries");
    cel_buffer_text(text, "{");
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        cel_json_add_key(text, strsep(&line, " "));
        cel_json_add_string(text, line ? line : "");
    }
    cel_buffer_text(text, "}");
    free(versions);
}

static int
by_name(const void *first, const void *second)
{
    return strcmp(((const asset_t *)first)->name, ((const asset_t *)second)->name);
}

static void
add_assets(cel_buffer_t *text, asset_t *assets, size_t count)
{
    if (count == 0)
        return;
    qsort(assets, count, sizeof *assets, by_name);
    add_member(text, 1, "files");
    cel_buffer_text(text, "{");
    for (size_t i = 0; i < count; i++) {
        add_member(text, 2, assets[i].name);
        cel_json_add_string(text, assets[i].digest->text);
    }
    cel_buffer_text(text, "\n  }");
}

static void
add_ignored(cel_buffer_t *text, const cel_ignored_t *ignored, size_t count)
{
    if (count == 0)
        return;
    add_member(text, 1, "ignored");
    cel_buffer_text(text, "{");
    for (size_t i = 0; i < count; i++) {
        bool opens = i == 0 || ignored[i - 1].path != ignored[i].path;
        if (opens)
            add_member(text, 2, ignored[i].path);
        cel_buffer_text(text, opens ? "[" : ", ");
        cel_json_add_rect(text, ignored[i].region);
        cel_buffer_text(text, i + 1 == count || ignored[i + 1].path != ignored[i].path ? "]" : "");
    }
    cel_buffer_text(text, "\n  }");
}

static void
assemble(writer_t *writer, cel_buffer_t *text)
{
    const cel_manifest_input_t *input = writer->input;

    cel_buffer_printf(text, "{\n  \"" CEL_MANIFEST_KEY "\": %d", CEL_MANIFEST_VERSION);
    add_member(text, 1, "scene");
    cel_json_add_string(text, input->scene_file);
    add_member(text, 1, "pixels");
    cel_json_add_string(text, cel_digest_pixels(input->golden).text);
    add_edition(text, input->render->edition ? (int)input->render->edition : CEL_EDITION);
    add_settings(text, input);
    add_libraries(text);
    add_assets(text, writer->assets.items, writer->assets.count);
    add_ignored(text, input->ignored, input->ignored_count);
    add_member(text, 1, "nodes");
    cel_buffer_text(text, "[");
    cel_buffer_add(text, writer->nodes.data, writer->nodes.size);
    cel_buffer_text(text, "\n  ]\n}\n");
}

cel_status_t
cel_manifest_write(const cel_manifest_input_t *input, cel_bytes_t *text, cel_error_t *error)
{
    cel_scene_t *scene = input->scene;
    writer_t writer = {.input = input, .measurer = *cel_renderer_measurer(input->renderer, scene)};
    cel_buffer_t whole = {0};

    CEL_TRY(cel_render_view(scene, input->render, &writer.view, error));
    CEL_TRY(cel_camera_find(scene->root, input->render->camera, &writer.camera, error));
    whole.failed = survey(&writer, scene) != CEL_OK || writer.nodes.failed;
    assemble(&writer, &whole);
    cel_buffer_finish(&writer.nodes);
    cel_map_finish(&writer.named, NULL);
    free(writer.ancestors.items);
    free(writer.assets.items);
    if (writer.draws_golden) {
        cel_buffer_finish(&whole);
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s: the scene draws this file, so it cannot be its golden",
                        input->golden_file);
    }
    return cel_buffer_take(&whole, text, error);
}
