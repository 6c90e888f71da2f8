/* One instance of an included file. */
#include "format/scene-read.h"

/* Faults in the clips of a file matter only to an include that plays one. */
static cel_clip_set_t *
read_clip_set(const cel_reader_t *reader, const cel_document_t *included, const cel_node_t *include)
{
    bool plays = cel_include_of(include->content)->animation;
    cel_scene_t stage = {.context = plays ? reader->context
                                          : cel_context_diverted(reader->context, NULL, NULL),
                         .root = include->first_child};
    cel_error_t problem;

    problem.status =
        cel_read_clips(&stage, included->folder, json_object_get(included->json, "animations"),
                       CEL_PLACE_KEY(CEL_PLACE_FILE(included->path), "animations"), &problem);
    cel_clip_set_t *set =
        problem.status == CEL_ERROR_MEMORY ? NULL : cel_clip_set_take(&stage, included->path);
    if (set && problem.status != CEL_OK)
        set->problem = problem;
    cel_clip_list_finish(&stage.clips);
    return set;
}

/* Zeros for a file that is only ever included, and so has no size. */
static cel_point_t
frame_of(const cel_document_t *included)
{
    if (included->imported)
        return (cel_point_t){included->imported->width, included->imported->height};
    return (cel_point_t){json_number_value(json_object_get(included->json, "width")),
                         json_number_value(json_object_get(included->json, "height"))};
}

cel_status_t
cel_read_included(cel_reader_t *reader, const cel_entry_t *file, cel_node_t *node)
{
    uintptr_t key = (uintptr_t)file;
    cel_document_t *included = cel_map_get(&reader->includes, &key, sizeof key);
    cel_node_t *root;

    if (!included)
        return CEL_OK;
    if (included->imported)
        root = cel_node_clone(included->imported->root);
    else
        CEL_TRY(cel_read_node(reader, included, included->nodes.entries.items,
                              CEL_PLACE_KEY(CEL_PLACE_FILE(included->path), "root"), &root));
    if (!root)
        return cel_out_of_memory(reader->error);
    cel_node_append(node, root);
    reader->node = node;
    if (!included->clips)
        included->clips = included->imported ? cel_clip_set_take(included->imported, included->path)
                                             : read_clip_set(reader, included, node);
    if (!included->clips || !cel_node_edit_content(node))
        return cel_out_of_memory(reader->error);
    cel_shared_retain(included->clips);
    cel_include_edit(node->content)->clips = included->clips;
    cel_include_edit(node->content)->frame = frame_of(included);
    return CEL_OK;
}

static cel_status_t
apply_set(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *set,
          const cel_place_t *place, cel_node_t *root)
{
    const cel_json_source_t source = {&reader->context, document->folder};
    size_t index = 0;
    cel_node_t *changed;

    if (set->token != CEL_JSON_ARRAY)
        return cel_entry_expected(&document->nodes, set, place, "a list of \"PATH.PROPERTY=VALUE\"",
                                  reader->error);
    CEL_FOR_EACH_ENTRY (item, set) {
        const cel_place_t *here = CEL_PLACE_ITEM(place, index++);
        const char *assignment = cel_entry_text(&document->nodes, item);
        if (!assignment)
            return cel_entry_expected(&document->nodes, item, here, "\"PATH.PROPERTY=VALUE\"",
                                      reader->error);
        CEL_TRY(cel_json_blame(
            reader->error, cel_assign(&source, root, assignment, &changed, reader->error), here));
    }
    return CEL_OK;
}

cel_status_t
cel_finish_include(cel_reader_t *reader, const cel_document_t *document, const cel_entry_t *set,
                   const cel_place_t *place, cel_node_t *node)
{
    const cel_clip_t *clip;

    reader->node = node;
    if (set && set->token != CEL_JSON_NULL)
        CEL_TRY(apply_set(reader, document, set, CEL_PLACE_KEY(place, "set"), node->first_child));
    return cel_json_blame(reader->error, cel_include_clip(node, &clip, reader->error),
                          CEL_PLACE_KEY(place, "animation"));
}
