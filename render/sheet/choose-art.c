#include "sheet/choose-art.h"

#include "base/context.h"
#include "base/filename.h"
#include "base/glob.h"
#include "scene/scene.h"

#include <stdlib.h>

static bool
has_any(const char *const *globs)
{
    return globs && *globs;
}

/* Sets `*is_listed` if one of `globs` selects `name`, and notes each that does. */
static cel_status_t
look_up(cel_packer_t *packer, const char *const *globs, const char *name, bool *is_listed,
        cel_error_t *error)
{
    for (; globs && *globs; globs++) {
        if (!cel_glob_selects(*globs, name) && strcmp(*globs, cel_filename_base(name)) != 0)
            continue;
        *is_listed = true;
        if (!cel_map_put(&packer->matched, &globs, sizeof globs, packer))
            return cel_out_of_memory(error);
    }
    return CEL_OK;
}

/* Layers may share a name, and then the later ones gain their place in the file. */
static cel_status_t
add_layer(cel_art_layers_t *layers, cel_node_t *node, size_t parent, cel_map_t *paths,
          cel_error_t *error)
{
    const char *name = cel_node_name(node);
    cel_buffer_t path = {0};

    cel_buffer_printf(&path, "%s%s%s", parent ? layers->items[parent - 1].path : "",
                      parent ? "/" : "", name && *name ? name : "layer");
    if (!path.failed && cel_map_get(paths, path.data, path.size))
        cel_buffer_printf(&path, "~%zu", layers->count + 1);
    const cel_art_layer_t layer = {node, cel_buffer_take_text(&path), parent,
                                   cel_node_get(node, "active").as.flag,
                                   .is_group = cel_node_first_child(node) != NULL};
    if (layer.path && cel_map_put(paths, layer.path, strlen(layer.path), node) &&
        CEL_PUSH(*layers, layer))
        return CEL_OK;
    free(layer.path);
    return cel_out_of_memory(error);
}

/* A hidden layer is shown if a pattern names it, and not if one only takes in its group. */
static cel_status_t
choose(cel_packer_t *packer, cel_art_layers_t *layers, cel_art_layer_t *layer, cel_error_t *error)
{
    const char *const *chosen = packer->options.layers;
    const cel_art_layer_t *group = layer->parent ? &layers->items[layer->parent - 1] : NULL;
    bool is_named = false;

    CEL_TRY(look_up(packer, chosen, layer->path, &layer->is_chosen, error));
    CEL_TRY(
        look_up(packer, packer->options.ignored_layers, layer->path, &layer->is_ignored, error));
    for (const char *const *glob = chosen; glob && *glob; glob++)
        is_named |=
            strcmp(*glob, layer->path) == 0 || strcmp(*glob, cel_filename_base(layer->path)) == 0;
    layer->is_ignored |= group && group->is_ignored;
    layer->is_chosen |= !has_any(chosen) || (group && group->is_chosen);
    /* For now a group's says only whether its layers can be seen. */
    layer->is_shown = !layer->is_ignored && (layer->is_chosen || layer->is_group) &&
                      (is_named || (layer->was_active && (!group || group->is_shown)));
    return CEL_OK;
}

cel_status_t
cel_art_layers_list(cel_packer_t *packer, cel_node_t *root, cel_art_layers_t *layers,
                    cel_error_t *error)
{
    const cel_pack_options_t *options = &packer->options;
    cel_status_t status = CEL_OK;
    cel_map_t paths = {0};

    if (!options->split_layers && !has_any(options->layers) && !has_any(options->ignored_layers))
        return CEL_OK;
    for (size_t parent = 0; status == CEL_OK && parent <= layers->count; parent++)
        for (cel_node_t *node =
                 cel_node_first_child(parent ? layers->items[parent - 1].node : root);
             node && status == CEL_OK; node = cel_node_next_sibling(node))
            status = add_layer(layers, node, parent, &paths, error);
    cel_map_finish(&paths, NULL);
    for (size_t i = 0; status == CEL_OK && i < layers->count; i++)
        status = choose(packer, layers, &layers->items[i], error);
    return status;
}

cel_status_t
cel_art_layers_show(const cel_art_layers_t *layers, const cel_art_layer_t *only, cel_error_t *error)
{
    for (size_t i = 0; i < layers->count; i++) {
        const cel_art_layer_t *layer = &layers->items[i];
        bool is_active = layer->is_group || (only ? layer == only : layer->is_shown);
        CEL_TRY(cel_node_set(layer->node, "active", cel_flag(is_active), error));
    }
    return CEL_OK;
}

void
cel_art_layers_finish(cel_art_layers_t *layers)
{
    for (size_t i = 0; i < layers->count; i++) {
        cel_node_set(layers->items[i].node, "active", cel_flag(layers->items[i].was_active), NULL);
        free(layers->items[i].path);
    }
    free(layers->items);
}

cel_status_t
cel_packer_takes_tag(cel_packer_t *packer, const char *tag, bool *takes, cel_error_t *error)
{
    bool is_ignored = false;

    *takes = !has_any(packer->options.tags);
    CEL_TRY(look_up(packer, packer->options.tags, tag, takes, error));
    CEL_TRY(look_up(packer, packer->options.ignored_tags, tag, &is_ignored, error));
    *takes &= !is_ignored;
    return CEL_OK;
}

cel_status_t
cel_packer_check_choices(const cel_packer_t *packer, const char *name, cel_error_t *error)
{
    const cel_pack_options_t *options = &packer->options;
    const char *const *const lists[] = {options->layers, options->tags};

    for (size_t i = 0; i < CEL_COUNT(lists); i++)
        for (const char *const *glob = lists[i]; glob && *glob; glob++)
            if (!cel_map_get(&packer->matched, &glob, sizeof glob))
                return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                                "%s: no Aseprite file among its inputs has a %s \"%s\"", name,
                                i == 0 ? "layer" : "tag", *glob);
    return CEL_OK;
}
