#include "format/aseprite/nodes.h"

#include "base/filename.h"
#include "geom/box.h"

const char *const cel_ase_posed[] = {"cel", "celBox", "alpha", "celOrder"};

bool
cel_ase_pose(const cel_ase_t *ase, const char *file, size_t frame, size_t layer,
             cel_ase_pose_t *pose)
{
    const int under_all = -100000;
    const cel_ase_layer_t *owner = &ase->layers.items[layer];
    const cel_ase_cel_t *cel = cel_ase_cel(ase, frame, layer);
    cel_rect_t rect = cel_ase_cel_rect(ase, frame, layer);
    bool is_drawn = !cel_rect_is_empty(rect);
    int order = owner->is_background && ase->has_z_index ? under_all : is_drawn ? cel->z_index : 0;

    cel_buffer_truncate(&pose->name, 0);
    cel_buffer_printf(&pose->name, "%s#" CEL_ASE_FRAME "%zu" CEL_ASE_LAYER "%s", file, frame,
                      owner->key);
    memcpy(pose->box, (const double[]){rect.x, rect.y, rect.width, rect.height}, sizeof pose->box);
    pose->values[0] = is_drawn ? cel_text(pose->name.data) : cel_unset();
    pose->values[1] = is_drawn ? cel_list(pose->box, 4) : cel_unset();
    pose->values[2] = cel_number(is_drawn && !cel_ase_is_indexed(ase) ? cel->opacity / 255.0 : 1);
    pose->values[3] = cel_number(order);
    return !pose->name.failed;
}

/* An indexed export only copies indices, and a grey one has no hues to blend. */
static cel_status_t
set_blending(const cel_ase_t *ase, const cel_ase_layer_t *layer, bool replaces, cel_node_t *node,
             cel_error_t *error)
{
    cel_mix_t mix = layer->mix;

    if (cel_ase_is_indexed(ase))
        return cel_node_set(node, "celBlend",
                            cel_text(replaces && !layer->is_group ? "replace" : NULL), error);
    if (layer->is_background || (layer->is_group && !ase->merges_groups))
        return CEL_OK;
    if (ase->pixel_size == 2 && mix >= CEL_MIX_HUE && mix <= CEL_MIX_LUMINOSITY)
        mix = CEL_MIX_NORMAL;
    CEL_TRY(cel_node_set(node, "opacity", cel_number(layer->opacity / 255.0), error));
    if (cel_mix_blend(mix))
        return cel_node_set(node, "blend", cel_text(cel_mix_blend(mix)), error);
    return cel_node_set(node, "celBlend", cel_text(mix == CEL_MIX_DIVIDE ? "divide" : "subtract"),
                        error);
}

static cel_status_t
make_group(const cel_ase_t *ase, cel_node_t *node, bool isolates, cel_error_t *error)
{
    CEL_TRY(cel_node_set(node, "width", cel_number(ase->width), error));
    CEL_TRY(cel_node_set(node, "height", cel_number(ase->height), error));
    return cel_node_set(node, "isolate", cel_flag(isolates), error);
}

typedef struct builder {
    const cel_ase_t *ase;
    const char *file;
    size_t frame;
    bool replaces;
    cel_ase_pose_t pose;
    cel_error_t *error;
} builder_t;

static cel_status_t
fill_layer(builder_t *builder, size_t index, cel_node_t *node)
{
    const cel_ase_t *ase = builder->ase;
    const cel_ase_layer_t *layer = &ase->layers.items[index];

    if (!node || !cel_ase_pose(ase, builder->file, builder->frame, index, &builder->pose))
        return cel_out_of_memory(builder->error);
    CEL_TRY(cel_node_set(node, "active", cel_flag(layer->is_visible), builder->error));
    CEL_TRY(set_blending(ase, layer, builder->replaces, node, builder->error));
    if (layer->is_group)
        return make_group(ase, node, ase->merges_groups, builder->error);
    for (size_t i = 0; i < CEL_ASE_POSE_SIZE; i++)
        CEL_TRY(cel_node_set(node, cel_ase_posed[i], builder->pose.values[i], builder->error));
    return CEL_OK;
}

static cel_status_t
fill_root(builder_t *builder, cel_node_t *root)
{
    const cel_ase_t *ase = builder->ase;
    cel_node_t *last = root;
    int level = -1;
    bool blends = false;

    for (size_t i = 0; i < ase->layers.count; i++) {
        const cel_ase_layer_t *layer = &ase->layers.items[i];
        for (; level >= layer->level; level--)
            last = last->parent;
        last = cel_node_add(last, CEL_KIND_LAYER, *layer->name ? layer->name : NULL);
        level++;
        CEL_TRY(fill_layer(builder, i, last));
        blends |= cel_node_extras(last)->blend != 0;
    }
    CEL_TRY(cel_node_set(root, "smoothing", cel_flag(false), builder->error));
    /* A layer that is drawn by itself must not blend with what is behind the file. */
    return make_group(ase, root, blends, builder->error);
}

cel_status_t
cel_ase_nodes(const cel_ase_t *ase, const char *file, size_t frame, cel_node_t **root,
              cel_error_t *error)
{
    builder_t builder = {.ase = ase,
                         .file = file,
                         .frame = frame,
                         .replaces = ase->has_translucent_colors,
                         .error = error};
    cel_node_t *built = cel_node_create(CEL_KIND_LAYER, NULL);
    cel_status_t status = built ? fill_root(&builder, built) : cel_out_of_memory(error);

    cel_buffer_finish(&builder.pose.name);
    if (status == CEL_OK)
        *root = built;
    else
        cel_node_destroy(built);
    return status;
}

cel_status_t
cel_ase_fill_scene(cel_scene_t *scene, const cel_ase_t *ase, size_t frame,
                   const cel_load_options_t *options, cel_error_t *error)
{
    const char *file = cel_filename_base(scene->file);
    cel_node_t *root;

    if (cel_importer_for_name(file) != &cel_aseprite_importer)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "is an Aseprite file, whose name must end in .ase or .aseprite");
    CEL_TRY(cel_scene_set_size(scene, options->width ? options->width : ase->width,
                               options->height ? options->height : ase->height, error));
    CEL_TRY(cel_ase_nodes(ase, file, frame, &root, error));
    cel_scene_set_root(scene, root);
    return CEL_OK;
}
