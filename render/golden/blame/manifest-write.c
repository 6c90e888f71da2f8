#include "golden/blame/manifest.h"

#include "base/text.h"
#include <celtree/celtree.h>

#include "format/json-write.h"
#include "geom/box.h"
#include "geom/color.h"
#include "golden/blame/draw-lines.h"
#include "golden/blame/file-list.h"
#include "scene/iterator.h"
#include "scene/property.h"
#include "scene/scene.h"

#include <stdlib.h>

enum {
    DEEPEST_INDENT = 16,
    MOST_PLAIN_DRAWS = 200 /* a canvas with more has short lines for those that repeat */
};

typedef struct ancestor {
    const cel_node_t *node;
    bool shown;
} ancestor_t;

typedef struct writer {
    const cel_manifest_input_t *input;
    cel_measurer_t measurer;
    cel_matrix_t view;
    cel_node_t *camera;
    cel_buffer_t nodes, line_files;
    CEL_ARRAY(ancestor_t) ancestors;
    cel_file_list_t files;
    cel_draw_lines_t draws; /* for a canvas */
} writer_t;

void
cel_json_add_rect(cel_buffer_t *text, cel_rect_t rect)
{
    if (cel_rect_is_empty(rect))
        cel_buffer_text(text, "null");
    else
        cel_buffer_printf(text, "[%d, %d, %d, %d]", rect.x, rect.y, rect.width, rect.height);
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
        cel_matrix_t matrix = cel_node_frame_matrix(node, writer->view);
        cel_status_t status = cel_node_bounds(node, matrix, &writer->measurer, &box, NULL);
        /* The scene has been drawn, so a node that cannot be measured is not in the picture. */
        if (status != CEL_OK)
            return status == CEL_ERROR_MEMORY ? status : CEL_OK;
        *bounds = cel_box_pixels(cel_box_intersect(box, reach));
    }
    return CEL_OK;
}

static bool
is_canvas(const cel_manifest_input_t *input)
{
    return !*input->scene_file;
}

static cel_line_rest_t
start_line(writer_t *writer, const cel_node_t *node, size_t depth, const char *files)
{
    const cel_node_t *parent = cel_node_parent(node);

    cel_json_add_line(&writer->nodes, 2 + (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT));
    if (is_canvas(writer->input))
        return cel_draw_line_start(&writer->draws, node, depth, files, &writer->nodes);
    char *properties = cel_node_describe(node);
    writer->nodes.failed |= !properties;
    cel_buffer_printf(&writer->nodes, "[%zu, \"%s%s\", %s", depth,
                      parent && cel_node_mask(parent) == node ? "mask " : "",
                      cel_kind_name(cel_node_kind(node)), properties ? properties : "");
    free(properties);
    return CEL_LINE_NEEDS_BOUNDS_AND_FILES;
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
    cel_buffer_truncate(&writer->line_files, 0);
    CEL_TRY(cel_file_list_add_node(&writer->files, node, &writer->line_files));
    if (writer->line_files.failed || !CEL_PUSH(writer->ancestors, (ancestor_t){node, shown}))
        return CEL_ERROR_MEMORY;
    const char *files = writer->line_files.size ? writer->line_files.data : "";
    cel_line_rest_t rest = start_line(writer, node, depth, files);
    if (rest != CEL_LINE_WHOLE) {
        CEL_TRY(measure(writer, node, shown, &bounds));
        cel_buffer_text(&writer->nodes, ", ");
        cel_json_add_rect(&writer->nodes, bounds);
    }
    cel_buffer_printf(&writer->nodes, "%s]", rest == CEL_LINE_NEEDS_BOUNDS_AND_FILES ? files : "");
    return CEL_OK;
}

static cel_status_t
survey(writer_t *writer, const cel_scene_t *scene)
{
    size_t count = 0;

    CEL_TRY(cel_file_list_init(&writer->files, writer->input));
    CEL_FOR_EACH_IN_SUBTREE (it, scene->root)
        if ((writer->draws.repeats = ++count > MOST_PLAIN_DRAWS))
            break;
    CEL_FOR_EACH_WALKED (it, scene->root, CEL_ORDER_WITH_MASKS)
        CEL_TRY(add_node(writer, it.node));
    return CEL_OK;
}

static void
add_member(cel_buffer_t *text, size_t depth, const char *key)
{
    cel_json_add_line(text, depth);
    cel_json_add_key(text, key);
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

/* Only those that can move a pixel, since the rest differ between systems for no reason to blame.
 */
static void
add_libraries(cel_buffer_t *text, const char *librsvg)
{
    static const char *const drawing[] = {"celtree",       "cairo",   "pixman",      "harfbuzz",
                                          "freetype",      "fribidi", "libunibreak", "libwebp",
                                          "libjpeg-turbo", NULL};
    char *versions = cel_library_versions(), *rest = versions;

    text->failed |= !versions;
    add_member(text, 1, "libraries");
    cel_buffer_text(text, "{");
    if (librsvg) {
        cel_json_add_key(text, "librsvg");
        cel_json_add_string(text, librsvg);
    }
    for (char *line; rest && (line = cel_cut_text(&rest, '\n')) && *line;) {
        const char *name = cel_cut_text(&line, ' ');
        if (cel_word_index(drawing, name) < 0)
            continue;
        cel_json_add_key(text, name);
        cel_json_add_string(text, line ? line : "");
    }
    cel_buffer_text(text, "}");
    free(versions);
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

    cel_buffer_printf(text, "{\n  \"" CEL_MANIFEST_KEY "\": %d",
                      is_canvas(input) ? CEL_MANIFEST_VERSION : 1);
    add_member(text, 1, "scene");
    cel_json_add_string(text, input->scene_file);
    add_member(text, 1, "pixels");
    cel_json_add_string(text, cel_digest_pixels(input->golden).text);
    add_member(text, 1, "edition");
    cel_buffer_printf(text, "%d", CEL_EDITION);
    add_settings(text, input);
    add_libraries(text, writer->files.librsvg);
    cel_manifest_add_machine_fonts(text, input->scene, input->digest_cache);
    cel_file_list_write(&writer->files, text);
    add_ignored(text, input->ignored, input->ignored_count);
    cel_manifest_add_facts(text, input->scene, writer->view);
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
    cel_buffer_finish(&writer.line_files);
    cel_draw_lines_finish(&writer.draws);
    cel_file_list_finish(&writer.files);
    free(writer.ancestors.items);
    if (writer.files.draws_golden) {
        cel_buffer_finish(&whole);
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s: the scene draws this file, so it cannot be its golden",
                        input->golden_file);
    }
    return cel_buffer_take(&whole, text, error);
}

cel_status_t
cel_manifest_attach(cel_manifest_t *manifest, cel_scene_t *scene,
                    const cel_render_options_t *render, cel_error_t *error)
{
    cel_node_record_t *record = manifest->records;

    manifest->scene_path = scene->file;
    CEL_FOR_EACH_WALKED (it, scene->root, CEL_ORDER_WITH_MASKS)
        record++->drawn = it.node;
    return cel_render_view(scene, render, &manifest->view, error);
}
