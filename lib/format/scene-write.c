/* Writing a scene: a line for each node and each track. */
#include "anim/clip.h"
#include "anim/ease.h"
#include "base/file.h"
#include "base/filename.h"
#include "format/json-write.h"
#include "format/value-json.h"
#include "geom/color.h"
#include "kind/structure.h"

#include <stdlib.h>

typedef struct writer {
    const cel_scene_t *scene;
    const char *folder; /* the scene's, from where the file goes */
    cel_buffer_t text;
    cel_error_t *error;
} writer_t;

static void
add_needed_keys(cel_buffer_t *text, const cel_node_t *node)
{
    const cel_kind_class_t *class = cel_kind_class(node->kind);
    const cel_needed_key_t *needed = class->needs ? class->needs(node->content) : NULL;

    /* The reader takes its absence for a mistake. */
    if (needed)
        cel_buffer_printf(text, ", \"%s\": null", needed->key);
    if (cel_node_extras(node)->notes)
        cel_buffer_printf(text, "%s%s", text->size && text->data[text->size - 1] == '{' ? "" : ", ",
                          node->extras->notes);
}

static cel_status_t
add_node(writer_t *writer, const cel_node_t *node, size_t depth)
{
    cel_buffer_t *text = &writer->text;
    const cel_node_t *child = node->first_child;
    /* An included scene that has been changed is written out in place of its file name. */
    bool by_name = node->kind == CEL_KIND_SCENE && cel_include_of(node->content)->file && child &&
                   child->marks & CEL_MARK_AS_INCLUDED;

    CEL_TRY(cel_check_depth(&writer->scene->context, depth, writer->error));
    if (cel_kind_class(node->kind)->is_unsaved)
        return cel_error_in_scene(writer->error,
                                  CEL_FAIL(writer->error, CEL_ERROR_ARGUMENT,
                                           "a %s cannot be saved", cel_kind_name(node->kind)),
                                  writer->scene, node);
    if (node->kind == CEL_KIND_SCENE && cel_include_of(node->content)->file && !by_name)
        cel_scene_warn(
            writer->scene, node, "include-expanded",
            "the include of \"%s\" was changed, so its nodes are written in place of its file",
            cel_include_of(node->content)->file);
    cel_buffer_text(text, "{");
    if (node->kind != CEL_KIND_GROUP && (node->kind != CEL_KIND_SCENE || child))
        cel_buffer_printf(text, "\"type\": \"%s\"", cel_kind_name(node->kind));
    cel_json_add_properties(text, node, writer->folder, by_name ? NULL : "file");
    add_needed_keys(text, node);
    if (cel_node_mask(node)) {
        cel_json_add_key(text, "mask");
        CEL_TRY(add_node(writer, cel_node_mask(node), depth + 1));
    }
    child = by_name ? child->next : child;
    if (child) {
        cel_json_add_key(text, "children");
        cel_buffer_text(text, "[");
        for (; child; child = child->next) {
            cel_json_add_line(text, depth + 1);
            CEL_TRY(add_node(writer, child, depth + 1));
        }
        cel_buffer_printf(text, "\n%*s]", (int)(2 * depth), "");
    }
    cel_buffer_text(text, "}");
    return CEL_OK;
}

static void
add_track(writer_t *writer, const cel_track_t *track)
{
    cel_buffer_t *text = &writer->text;

    cel_buffer_text(text, "{\"node\": ");
    cel_json_add_string(text, track->path);
    cel_buffer_printf(text, ", \"property\": \"%s\", \"keys\": [", track->property->name);
    for (size_t i = 0; i < track->key_count; i++) {
        const cel_stored_key_t *key = &track->keys[i];
        const char *ease = cel_ease_name(&key->ease);
        cel_buffer_text(text, i ? ", [" : "[");
        cel_buffer_number(text, key->time);
        cel_buffer_text(text, ", ");
        cel_json_add_value(text, track->property, cel_slot_value(track->property, &key->value),
                           writer->folder);
        if (key->ease.kind != CEL_EASE_LINEAR) {
            cel_buffer_text(text, ", ");
            if (ease)
                cel_json_add_string(text, ease);
            else
                cel_json_add_numbers(
                    text, (double[]){key->ease.x1, key->ease.y1, key->ease.x2, key->ease.y2}, 4);
        }
        cel_buffer_text(text, "]");
    }
    cel_buffer_text(text, "]}");
}

static void
add_clip(writer_t *writer, const cel_clip_t *clip)
{
    cel_buffer_t *text = &writer->text;

    cel_json_add_line(text, 2);
    cel_json_add_key(text, clip->name);
    cel_buffer_text(text, "{\"duration\": ");
    cel_buffer_number(text, clip->duration);
    if (cel_clip_has_frames(clip)) {
        cel_buffer_text(text, ", \"frames\": ");
        cel_json_add_numbers(text, clip->starts, clip->frame_count);
    }
    cel_buffer_printf(text, ", \"loop\": %s, \"tracks\": [", clip->loop ? "true" : "false");
    for (size_t i = 0; i < clip->tracks.count; i++) {
        cel_json_add_line(text, 3);
        add_track(writer, &clip->tracks.items[i]);
    }
    cel_buffer_text(text, "\n    ]}");
}

static void
add_header(writer_t *writer)
{
    const cel_scene_t *scene = writer->scene;
    cel_buffer_t *text = &writer->text;
    char background[CEL_COLOR_TEXT_SIZE];

    cel_color_format(scene->background, background);
    cel_buffer_printf(text, "{\n  \"version\": 1,\n  \"width\": %d,\n  \"height\": %d",
                      scene->width, scene->height);
    if (scene->background.a > 0)
        cel_buffer_printf(text, ",\n  \"background\": \"%s\"", background);
    for (size_t i = 0; i < scene->fonts.count; i++) {
        cel_buffer_text(text, i ? ", " : ",\n  \"fonts\": [");
        cel_json_add_file(text, scene->fonts.items[i], writer->folder);
    }
    if (scene->fonts.count)
        cel_buffer_text(text, "]");
    if (scene->system_fonts)
        cel_buffer_text(text, ",\n  \"systemFonts\": true");
    if (scene->notes)
        cel_buffer_printf(text, ",\n  %s", scene->notes);
    if (scene->test)
        cel_buffer_printf(text, ",\n  \"test\": %s", scene->test);
}

static cel_status_t
add_scene(writer_t *writer)
{
    const cel_scene_t *scene = writer->scene;

    add_header(writer);
    cel_buffer_text(&writer->text, ",\n  \"root\": ");
    CEL_TRY(add_node(writer, scene->root, 1));
    if (scene->clips.count)
        cel_buffer_text(&writer->text, ",\n  \"animations\": {");
    for (size_t i = 0; i < scene->clips.count; i++)
        add_clip(writer, scene->clips.items[i]);
    cel_buffer_text(&writer->text, scene->clips.count ? "\n  }\n}\n" : "\n}\n");
    return CEL_OK;
}

cel_status_t
cel_scene_to_json(const cel_scene_t *scene, const char *folder, cel_bytes_t *json,
                  cel_error_t *error)
{
    char *steps;

    CEL_TRY(cel_filename_between(folder, scene->folder, &steps, error));
    writer_t writer = {scene, steps, {0}, error};
    cel_status_t status = add_scene(&writer);
    if (status == CEL_OK)
        status = cel_buffer_take(&writer.text, json, error);
    cel_buffer_finish(&writer.text);
    free(steps);
    return status;
}

cel_status_t
cel_scene_save(const cel_scene_t *scene, const char *path, cel_error_t *error)
{
    cel_bytes_t json = {0};

    CEL_TRY(cel_file_make_folders(path, error));
    char *folder = cel_filename_folder(path);
    cel_status_t status =
        folder ? cel_scene_to_json(scene, folder, &json, error) : cel_out_of_memory(error);
    if (status == CEL_OK)
        status = cel_file_write(path, json.data, json.size, error);
    free(json.data);
    free(folder);
    return status;
}
