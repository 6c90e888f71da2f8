/* Writing a scene: a line for each node and each track. */
#include "anim/clip.h"
#include "anim/ease.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "format/json-write.h"
#include "format/scene-files.h"
#include "format/value-json.h"
#include "geom/color.h"
#include "scene/include.h"
#include "scene/iterator.h"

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

/* Whether the JSON `value` is a string that means the same to an assignment without its quotes. */
static bool
needs_no_quotes(const char *value)
{
    static const char *const words[] = {"\"true", "\"false", "\"null"};

    for (size_t i = 0; i < CEL_COUNT(words); i++)
        if (strncmp(value, words[i], strlen(words[i])) == 0)
            return false;
    return value[0] == '"' && !strchr(value, '\\') &&
           (value[1] == '#' || value[1] == '.' ||
            (cel_to_lower(value[1]) >= 'a' && cel_to_lower(value[1]) <= 'z'));
}

static void
add_change(writer_t *writer, const cel_change_t *change)
{
    cel_buffer_t value = {0}, assignment = {0};

    cel_json_add_value(&value, change->property, cel_slot_value(change->property, &change->value),
                       writer->folder);
    cel_buffer_printf(&assignment, "%s%s%s=", change->path, *change->path ? "." : "",
                      change->property->name);
    if (!value.failed) {
        size_t quote = needs_no_quotes(value.data);
        cel_buffer_add(&assignment, value.data + quote, value.size - 2 * quote);
    }
    writer->text.failed |= value.failed || assignment.failed;
    if (!assignment.failed)
        cel_json_add_string(&writer->text, assignment.data);
    cel_buffer_finish(&value);
    cel_buffer_finish(&assignment);
}

static bool
plays_a_clip(const cel_node_t *include)
{
    CEL_FOR_EACH_WALKED (it, include->first_child, CEL_ORDER_WITH_MASKS)
        if (it.node->kind == CEL_KIND_SCENE && cel_include_of(it.node->content)->animation)
            return true;
    return cel_include_of(include->content)->animation;
}

/* The time of the pose goes to each outermost include, which passes it on to those inside. */
static double
written_offset(const writer_t *writer, const cel_node_t *include)
{
    double offset = cel_include_of(include->content)->animation_offset;

    if (writer->scene->posed_time == 0 || !include->first_child || !plays_a_clip(include))
        return offset;
    for (const cel_node_t *node = include; node->parent; node = node->parent)
        if (node->parent->kind == CEL_KIND_SCENE && node->parent->first_child == node)
            return offset;
    return offset + writer->scene->posed_time;
}

/* An include whose `set` cannot say how it was changed is written out in place of its file. */
static void
add_include_keys(writer_t *writer, const cel_node_t *node)
{
    const cel_include_t *include = cel_include_of(node->content);
    bool is_intact = cel_include_is_intact(node);
    struct {
        cel_content_t content;
        cel_include_t include;
    } written = {*node->content, is_intact ? *include : (cel_include_t){0}};
    cel_node_t copy = *node;

    written.include.animation_offset = written_offset(writer, node);
    /* Without its file, an anchor or a clip needs the size said. */
    if (!is_intact && include->file &&
        (cel_content_is_anchored(node->content) || cel_node_extras(node)->clip.set)) {
        written.content.width = cel_include_size(node->content).x;
        written.content.height = cel_include_size(node->content).y;
    }
    copy.content = &written.content;
    cel_json_add_properties(&writer->text, &copy, writer->folder, NULL);
    if (is_intact) {
        for (size_t i = 0; include->changes && i < include->changes->count; i++) {
            cel_buffer_text(&writer->text, i ? ", " : ", \"set\": [");
            add_change(writer, &include->changes->items[i]);
        }
        cel_buffer_text(&writer->text, include->changes && include->changes->count ? "]" : "");
    } else if (include->file) {
        cel_scene_warn(
            writer->scene, node, "include-expanded",
            "the include of \"%s\" was changed, so its nodes are written in place of its file%s",
            include->file, include->animation ? ", and no longer play its clip" : "");
    }
}

static cel_status_t
add_node(writer_t *writer, const cel_node_t *node, size_t depth)
{
    cel_buffer_t *text = &writer->text;
    const cel_node_t *child = node->first_child;

    CEL_TRY(cel_check_depth(&writer->scene->context, depth, writer->error));
    if (cel_kind_class(node->kind)->is_unsaved)
        return cel_error_in_scene(writer->error,
                                  CEL_FAIL(writer->error, CEL_ERROR_ARGUMENT,
                                           "a %s cannot be saved", cel_kind_name(node->kind)),
                                  writer->scene, node);
    cel_buffer_text(text, "{");
    if (node->kind != CEL_KIND_GROUP && (node->kind != CEL_KIND_SCENE || child))
        cel_buffer_printf(text, "\"type\": \"%s\"", cel_kind_name(node->kind));
    if (node->kind == CEL_KIND_SCENE)
        add_include_keys(writer, node);
    else
        cel_json_add_properties(text, node, writer->folder, NULL);
    add_needed_keys(text, node);
    if (cel_node_mask(node)) {
        cel_json_add_key(text, "mask");
        CEL_TRY(add_node(writer, cel_node_mask(node), depth + 1));
    }
    child = child && cel_include_is_intact(node) ? child->next : child;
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

    if (scene->held.data)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s: JSON would refer to its pictures, so it must be read from a file",
                        scene->file);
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
    cel_guard_t *guard;

    CEL_TRY(cel_file_make_folders(path, error));
    CEL_TRY(cel_scene_check_target(scene, path, &guard, error));
    char *folder = cel_filename_folder(path);
    cel_status_t status =
        folder ? cel_scene_to_json(scene, folder, &json, error) : cel_out_of_memory(error);
    if (status == CEL_OK)
        status = cel_guard_write(guard, path, json.data, json.size, error);
    free(json.data);
    free(folder);
    return status;
}
