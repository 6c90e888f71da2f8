/* Cocos Creator 3 scenes and prefabs. */
#include "format/importer.h"

#include "base/filename.h"
#include "format/cocos/clips/animation.h"
#include "format/cocos/content/build.h"
#include "format/cocos/content/framing.h"
#include "format/cocos/content/view.h"
#include "format/cocos/files/asset.h"
#include "format/cocos/model/button.h"
#include "format/cocos/model/prefab.h"
#include "format/cocos/model/widget.h"

#include <stdlib.h>

/* Its files, of any version, are lists of typed objects. */
static bool
recognises(const cel_input_t *input)
{
    return json_object_get(json_array_get(input->json, 0), "__type__");
}

/* The root's box is the screen that widgets are fitted to. */
static void
set_screen(cocos_import_t *import, cocos_node_t *root, cel_point_t size, double anchor)
{
    cel_cocos_set_frame(import, size.x, size.y);
    root->state = (cocos_state_t){
        .name = "",
        .position = {size.x * anchor, size.y * (anchor - 1)},
        .rotation = {0, 0, 0, 1},
        .scale = {1, 1, 1},
        .size = {size.x, size.y},
        .anchor = {anchor, anchor},
        .active = true,
        .has_box = true,
    };
}

static void
import_scene(cocos_import_t *import, cocos_node_t *root, cel_point_t size)
{
    cocos_view_t view = {0};

    if (size.x <= 0 || size.y <= 0) {
        cel_point_t design = cel_cocos_design_size(import, root);
        size = (cel_point_t){size.x > 0 ? size.x : design.x, size.y > 0 ? size.y : design.y};
    }
    set_screen(import, root, size, 0);
    cel_cocos_align_tree(import, root);
    cel_cocos_view_plan(import, &view, root);
    cel_cocos_build_tree(import, root, cel_scene_root(import->scene));
    if (cocos_ok(import))
        cel_cocos_view_build(import, &view, root);
    cel_cocos_import_clips(import, root);
    free(view.cameras.items);
}

/* `root` is a holder whose one child is the prefab. */
static void
import_prefab(cocos_import_t *import, cocos_node_t *root, cel_point_t size)
{
    cocos_node_t *prefab = root->children.items[0];
    bool sized = size.x > 0 && size.y > 0;
    bool on_screen =
        sized && cel_cocos_number(cel_cocos_enabled(prefab, "cc.Widget"), "_alignFlags", 0) != 0;

    if (on_screen)
        set_screen(import, root, size, 0.5);
    else if (sized)
        cel_cocos_set_frame(import, size.x, size.y);
    /* A prefab is often saved hidden, for a script to show. */
    prefab->state.active = true;
    cel_cocos_align_tree(import, root);
    cel_cocos_build_tree(import, root, cel_scene_root(import->scene));
    cel_cocos_import_clips(import, root);
    if (!on_screen && cocos_ok(import))
        cel_cocos_frame_prefab(import, sized);
}

static void
import_document(cocos_import_t *import, cocos_document_t *document, cel_point_t size)
{
    bool is_prefab = cel_cocos_is(json_array_get(document->objects, 0), "cc.Prefab");

    if (!cel_cocos_document_survey(import, document))
        return;
    cocos_node_t *root =
        is_prefab ? cel_cocos_node_create(import, NULL) : cel_cocos_instantiate(import, document);
    if (is_prefab && root)
        cel_cocos_node_append(import, root, cel_cocos_instantiate(import, document));
    if (root)
        cel_cocos_reset_buttons(import, root);
    if (root && cocos_ok(import))
        (is_prefab ? import_prefab : import_scene)(import, root, size);
    cel_cocos_node_destroy(root);
}

static cel_status_t
load(cel_scene_t *scene, const cel_input_t *input, const cel_load_options_t *options,
     cel_error_t *error)
{
    cel_load_cache_t *own_cache = options->cache ? NULL : cel_load_cache_create();
    cocos_document_t document = {.objects = input->json};
    cocos_import_t import = {
        .error = error,
        .context = &scene->context,
        .scene = scene,
        .folder = scene->folder,
        .zoom = 1,
        .cache = options->cache ? options->cache : own_cache,
    };

    /* Text from memory may name a folder that does not exist; it then has no assets. */
    cel_status_t found = cel_cocos_project_find(scene->folder, &import.project, NULL);
    if (found != CEL_OK)
        import.project = (cocos_project_t){0};
    if (cocos_allocated(&import, import.cache && found != CEL_ERROR_MEMORY))
        import_document(&import, &document, (cel_point_t){options->width, options->height});
    if (cocos_ok(&import))
        cel_cocos_omissions_warn(&import.omissions, scene);
    cel_cocos_omissions_finish(&import.omissions);
    cel_cocos_assets_finish(&import);
    cel_load_cache_destroy(own_cache);
    return cel_error_in_scene(error, import.status, scene, NULL);
}

/* The editor would import whatever is written among a project's assets. */
static cel_status_t
place_goldens(const char *path, const char *folder, const char *name, char **goldens)
{
    char *named = cel_filename_folder(path);
    cocos_project_t project;
    bool is_in_project =
        named && cel_cocos_project_find(named, &project, NULL) == CEL_OK && project.found;

    *goldens = is_in_project ? cel_cocos_project_beside_assets(&project, name, folder) : NULL;
    cel_status_t status = !named || (is_in_project && !*goldens) ? CEL_ERROR_MEMORY : CEL_OK;
    free(named);
    return status;
}

static bool
is_prefab(const char *path)
{
    return strcmp(cel_filename_extension(path), ".prefab") == 0;
}

const cel_importer_t cel_cocos_importer = {
    .name = "cocos",
    .extensions = (const char *const[]){".scene", ".prefab", ".fire", NULL},
    .recognises = recognises,
    .load = load,
    .excused = (const char *const[]){"script-not-run", "not-shown", "font-stand-in", NULL},
    .place_goldens = place_goldens,
    .is_generated = cel_cocos_is_generated,
    .fits_frame = is_prefab,
    .sidecar = ".meta",
    .is_always_searched = true,
};
