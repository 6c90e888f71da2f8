#include "scene/scene.h"

#include <celtree/camera.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "scene/node.h"

#include <stdlib.h>

static bool
is_new_warning(cel_scene_t *scene, const cel_warning_t *warning)
{
    const uint64_t key[] = {cel_hash(warning->text, strlen(warning->text)),
                            warning->file ? cel_hash(warning->file, strlen(warning->file)) : 0};

    if (cel_map_get(&scene->warned, key, sizeof key))
        return false;
    /* Without memory for this, the warning is merely given again. */
    cel_map_put(&scene->warned, key, sizeof key, scene);
    return true;
}

static void
warn_once(void *data, const cel_warning_t *warning)
{
    cel_scene_t *scene = data;

    if (is_new_warning(scene, warning))
        cel_warning_give(&scene->caller, *warning);
}

static cel_status_t
init_scene(cel_scene_t *scene, const cel_context_t *context, cel_error_t *error)
{
    scene->caller = scene->context = cel_context_resolve(context);
    scene->context.guard = cel_guard_share(scene->caller.guard);
    scene->context.root = scene->caller.root ? strdup(scene->caller.root) : NULL;
    if (cel_context_hears(&scene->caller))
        scene->context = cel_context_diverted(scene->context, warn_once, scene);
    scene->identity = cel_fresh_identity(scene);
    scene->folder = strdup("");
    cel_node_t *root = cel_node_create(CEL_KIND_GROUP, NULL);
    if (root)
        cel_scene_set_root(scene, root);
    return root && scene->folder && scene->context.guard &&
                   (scene->context.root || !scene->caller.root)
               ? CEL_OK
               : cel_out_of_memory(error);
}

cel_status_t
cel_scene_create(const cel_context_t *context, int width, int height, cel_scene_t **scene,
                 cel_error_t *error)
{
    cel_scene_t *created = calloc(1, sizeof *created);

    if (!created)
        return cel_out_of_memory(error);
    cel_status_t status = init_scene(created, context, error);
    if (status == CEL_OK)
        status = cel_scene_set_size(created, width, height, error);
    if (status == CEL_OK)
        *scene = created;
    else
        cel_scene_destroy(created);
    return status;
}

void
cel_scene_set_root(cel_scene_t *scene, cel_node_t *root)
{
    if (scene->root)
        scene->root->is_scene_root = false;
    cel_node_destroy(scene->root);
    scene->root = root;
    scene->shape_serial++;
    if (root)
        root->is_scene_root = true;
}

void
cel_clip_list_finish(cel_clip_list_t *clips)
{
    for (size_t i = 0; i < clips->count; i++)
        cel_shared_release(clips->items[i]);
    free(clips->items);
}

void
cel_scene_destroy(cel_scene_t *scene)
{
    if (!scene)
        return;
    cel_scene_set_root(scene, NULL);
    cel_clip_list_finish(&scene->clips);
    cel_shared_release(scene->joint_timeline);
    for (size_t i = 0; i < scene->fonts.count; i++)
        free(scene->fonts.items[i]);
    for (size_t i = 0; i < scene->facts.count; i++)
        cel_shared_release(scene->facts.items[i]);
    free(scene->facts.items);
    cel_map_finish(&scene->warned, NULL);
    free(scene->fonts.items);
    free(scene->machine_fonts.items);
    cel_shared_release(scene->held_fonts);
    free((char *)scene->context.root);
    cel_guard_destroy(scene->context.guard);
    free(scene->file);
    free(scene->folder);
    free(scene->held.data);
    free(scene->test);
    free(scene->notes);
    free(scene);
}

cel_status_t
cel_scene_set_file(cel_scene_t *scene, const char *file, cel_error_t *error)
{
    char *copy = strdup(file), *folder = cel_filename_folder(file);

    if (!copy || !folder) {
        free(copy);
        free(folder);
        return cel_out_of_memory(error);
    }
    free(scene->file);
    free(scene->folder);
    scene->file = copy;
    scene->folder = folder;
    return CEL_OK;
}

bool
cel_scene_hold(cel_scene_t *scene, const char *data, size_t size)
{
    cel_buffer_t copy = {0};

    cel_buffer_add(&copy, data, size);
    scene->held_hash = cel_hash(data, size);
    return cel_buffer_take(&copy, &scene->held, NULL) == CEL_OK;
}

cel_node_t *
cel_scene_root(const cel_scene_t *scene)
{
    return scene->root;
}

int
cel_scene_width(const cel_scene_t *scene)
{
    return scene->width;
}

int
cel_scene_height(const cel_scene_t *scene)
{
    return scene->height;
}

cel_status_t
cel_scene_set_size(cel_scene_t *scene, int width, int height, cel_error_t *error)
{
    if (width < 1 || height < 1)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a frame of at least 1x1, not %dx%d",
                        width, height);
    CEL_TRY(cel_check_size(&scene->context, "frame", width, height, error));
    scene->width = width;
    scene->height = height;
    cel_scene_aim(scene);
    return CEL_OK;
}

void
cel_scene_aim(cel_scene_t *scene)
{
    cel_node_t *camera;
    cel_matrix_t view;

    /* A camera that sees nothing is reported when it is drawn through. */
    if (scene->root->marks & CEL_MARK_MAY_FOLLOW_VIEW &&
        cel_camera_find(scene->root, NULL, &camera, NULL) == CEL_OK)
        cel_view_aim(scene->root, camera, (cel_point_t){scene->width, scene->height}, &view);
}

cel_color_t
cel_scene_background(const cel_scene_t *scene)
{
    return scene->background;
}

void
cel_scene_set_background(cel_scene_t *scene, cel_color_t color)
{
    scene->background = color;
}

cel_status_t
cel_scene_add_font(cel_scene_t *scene, const char *file, cel_error_t *error)
{
    for (size_t i = 0; i < scene->fonts.count; i++)
        if (strcmp(scene->fonts.items[i], file) == 0)
            return CEL_OK;
    char *copy = strdup(file);
    if (!copy || !CEL_PUSH(scene->fonts, copy)) {
        free(copy);
        return cel_out_of_memory(error);
    }
    cel_shared_release(scene->held_fonts);
    scene->held_fonts = NULL;
    scene->identity++;
    return CEL_OK;
}

void
cel_scene_set_system_fonts(cel_scene_t *scene, bool enabled)
{
    scene->system_fonts = enabled;
    scene->identity++;
}

cel_status_t
cel_error_in_node(cel_error_t *error, cel_status_t status, const cel_node_t *node)
{
    char *path = status != CEL_OK && error && node ? cel_node_path(node) : NULL;

    if (path && *path)
        cel_error_prefix(error, "node \"%s\"", path);
    else if (path)
        cel_error_prefix(error, "the root node");
    free(path);
    return status;
}

cel_status_t
cel_error_in_scene(cel_error_t *error, cel_status_t status, const cel_scene_t *scene,
                   const cel_node_t *node)
{
    cel_error_in_node(error, status, node);
    return scene->file ? cel_error_in(error, status, scene->file) : status;
}

void
cel_scene_give_warning(const cel_scene_t *scene, const cel_node_t *node, cel_warning_t warning)
{
    /* Finding a path goes through the node's siblings, which a flood of warnings cannot afford. */
    const size_t most_with_paths = 1000;

    if (!cel_context_hears(&scene->caller) || !is_new_warning(scene->context.warn_data, &warning))
        return;
    char *path = node && scene->warned.count <= most_with_paths ? cel_node_path(node) : NULL;
    warning.node = path;
    cel_warning_give(&scene->caller, warning);
    free(path);
}

void
cel_scene_warn(const cel_scene_t *scene, const cel_node_t *node, const char *code,
               const char *format, ...)
{
    char text[2048];
    va_list arguments;

    va_start(arguments, format);
    cel_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    cel_scene_give_warning(scene, node,
                           (cel_warning_t){.code = code, .file = scene->file, .text = text});
}
