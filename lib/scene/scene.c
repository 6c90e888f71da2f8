#include "scene/scene.h"

#include "base/filename.h"
#include "scene/node.h"

#include <stdlib.h>
#include <time.h>

uint64_t
cel_fresh_identity(const void *object)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return cel_hash((uint64_t[]){(uintptr_t)object, (uint64_t)now.tv_sec, (uint64_t)now.tv_nsec},
                    3 * sizeof(uint64_t));
}

static void
warn_once(void *data, const char *message)
{
    cel_scene_t *scene = data;

    if (cel_map_get(&scene->warned, message, strlen(message)))
        return;
    /* Without memory for this, the warning is merely given again. */
    cel_map_put(&scene->warned, message, strlen(message), scene);
    scene->caller.warn(scene->caller.warn_data, message);
}

static cel_status_t
init_scene(cel_scene_t *scene, const cel_context_t *context, cel_error_t *error)
{
    scene->caller = scene->context = cel_context_resolve(context);
    scene->context.root = scene->caller.root ? strdup(scene->caller.root) : NULL;
    scene->context.warn = scene->caller.warn ? warn_once : NULL;
    scene->context.warn_data = scene;
    scene->identity = cel_fresh_identity(scene);
    scene->folder = strdup("");
    cel_node_t *root = cel_node_create(CEL_KIND_GROUP, NULL);
    if (root)
        cel_scene_set_root(scene, root);
    return root && scene->folder && (scene->context.root || !scene->caller.root)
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
cel_scene_destroy(cel_scene_t *scene)
{
    if (!scene)
        return;
    cel_scene_set_root(scene, NULL);
    for (size_t i = 0; i < scene->clips.count; i++)
        cel_shared_release(scene->clips.items[i]);
    for (size_t i = 0; i < scene->fonts.count; i++)
        free(scene->fonts.items[i]);
    cel_map_finish(&scene->warned, NULL);
    free(scene->clips.items);
    free(scene->fonts.items);
    free((char *)scene->context.root);
    free(scene->file);
    free(scene->folder);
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
    return CEL_OK;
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
cel_scene_warn(const cel_scene_t *scene, const char *message)
{
    cel_warn(&scene->context, "%s%s%s", scene->file ? scene->file : "", scene->file ? ": " : "",
             message);
}
