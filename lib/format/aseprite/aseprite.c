/* Aseprite's files, as scenes and as pictures. */
#include "base/filename.h"
#include "base/text.h"
#include "format/aseprite/facts.h"
#include "format/aseprite/nodes.h"
#include "geom/box.h"

#include <stdlib.h>

/* The extension is enough, so that a damaged file is not reported as bad JSON. */
static bool
recognises(const cel_input_t *input)
{
    return !input->json && (cel_ase_recognises(input) ||
                            cel_importer_for_name(input->path) == &cel_aseprite_importer);
}

static cel_status_t
fill_scene(cel_scene_t *scene, const cel_ase_t *ase, const cel_load_options_t *options,
           cel_error_t *error)
{
    cel_facts_t *facts;

    CEL_TRY(cel_ase_fill_scene(scene, ase, 0, options, error));
    CEL_TRY(cel_ase_add_clips(ase, cel_filename_base(scene->file), scene, error));
    return cel_facts_start(scene, options, &facts) && (!facts || cel_ase_add_facts(ase, &facts, 1))
               ? CEL_OK
               : cel_out_of_memory(error);
}

static cel_status_t
load(cel_scene_t *scene, const cel_input_t *input, const cel_load_options_t *options,
     cel_error_t *error)
{
    const cel_ase_t *ase;

    CEL_TRY(cel_ase_read(&scene->context, input, &ase, error));
    cel_status_t status = fill_scene(scene, ase, options, error);
    cel_shared_release(ase);
    return cel_error_in(error, status, input->path);
}

static cel_status_t
open_pictures(const cel_context_t *context, const cel_input_t *input, const void **pictures,
              size_t *bytes, cel_error_t *error)
{
    const cel_ase_t *ase;

    CEL_TRY(cel_ase_read(context, input, &ase, error));
    *pictures = ase;
    *bytes = input->size;
    return CEL_OK;
}

static cel_status_t picture(const cel_context_t *context, const void *pictures, const char *part,
                            const cel_picture_data_t **result, cel_error_t *error);

typedef struct file {
    const cel_context_t *context;
    const cel_ase_t *ase;
} file_t;

/* The cels of a file with no name are called "#PART". */
static cel_status_t
fetch(void *data, const char *cel, cel_merge_picture_t *fetched, cel_error_t *error)
{
    const file_t *file = data;
    const cel_picture_data_t *found;

    CEL_TRY(picture(file->context, file->ase, cel + 1, &found, error));
    *fetched = (cel_merge_picture_t){found->width, found->height, found->rgba, found};
    return CEL_OK;
}

static cel_status_t
merge_layers(file_t file, cel_node_t *root, uint8_t *rgba, cel_error_t *error)
{
    cel_merge_t merge;

    if (cel_merge_rest(root))
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "its groups are nested too deeply for an image");
    cel_status_t status = cel_merge_plan(root, &merge, error);
    if (status == CEL_OK)
        status = cel_merge_run(file.context, &merge, fetch, &file, rgba, error);
    free(merge.steps.items);
    return status;
}

static cel_status_t
frame_picture(file_t file, size_t frame, const cel_picture_data_t **result, cel_error_t *error)
{
    cel_node_t *root;

    CEL_TRY(cel_check_size(file.context, "canvas", file.ase->width, file.ase->height, error));
    CEL_TRY(cel_ase_nodes(file.ase, "", frame, &root, error));
    cel_picture_data_t *merged = cel_ase_blank_picture(file.ase->width, file.ase->height);
    cel_status_t status =
        merged ? merge_layers(file, root, merged->rgba, error) : cel_out_of_memory(error);
    if (status == CEL_OK)
        *result = merged;
    else
        cel_shared_release(merged);
    cel_node_destroy(root);
    return status;
}

static cel_status_t
picture(const cel_context_t *context, const void *pictures, const char *part,
        const cel_picture_data_t **result, cel_error_t *error)
{
    const cel_ase_t *ase = pictures;
    const char *rest = part;
    double number = 0;

    if (*part && !(cel_scan_word(&rest, CEL_ASE_FRAME) && cel_scan_number(&rest, &number) &&
                   number == floor(number) && (!*rest || strstr(rest, CEL_ASE_LAYER) == rest)))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a part such as #frame=0, not #%s",
                        part);
    if (number < 0 || number >= (double)ase->frames.count)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "has only frames 0..%zu, not %g",
                        ase->frames.count - 1, number);
    size_t frame = (size_t)number;
    if (!*rest)
        return frame_picture((file_t){context, ase}, frame, result, error);
    rest += strlen(CEL_ASE_LAYER);
    const cel_ase_layer_t *layer = cel_map_get(&ase->layer_keys, rest, strlen(rest));
    size_t index = layer ? (size_t)(layer - ase->layers.items) : 0;
    if (!layer || cel_rect_is_empty(cel_ase_cel_rect(ase, frame, index)))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "frame %zu has no cel on a layer \"%s\"", frame,
                        rest);
    return cel_ase_cel_picture(context, ase, frame, index, result, error);
}

const cel_importer_t cel_aseprite_importer = {
    .name = "aseprite",
    .extensions = (const char *const[]){".ase", ".aseprite", NULL},
    .recognises = recognises,
    .load = load,
    .open_pictures = open_pictures,
    .picture = picture,
    .shots = cel_ase_list_shots,
    .open_shots = cel_ase_open_shots,
    .load_shot = cel_ase_load_shot,
};
