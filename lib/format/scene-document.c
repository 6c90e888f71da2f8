/* From a file's bytes to a document. */
#include "format/scene-read.h"

#include "base/text.h"

#include <stdlib.h>

static cel_status_t
find_meanings(cel_document_t *document, cel_error_t *error)
{
    static const char *const roles[] = {
        [CEL_ROLE_TYPE] = "type", [CEL_ROLE_CHILDREN] = "children", [CEL_ROLE_MASK] = "mask",
        [CEL_ROLE_FILE] = "file", [CEL_ROLE_MATRIX] = "matrix",     [CEL_ROLE_LEVEL] = "level",
        [CEL_ROLE_SET] = "set",   [CEL_ROLE_OTHER] = NULL};
    const cel_tape_t *tape = &document->nodes;

    document->meanings = calloc(tape->keys.count + 1, sizeof *document->meanings);
    if (!document->meanings)
        return cel_out_of_memory(error);
    for (size_t i = 0; i < tape->keys.count; i++) {
        int role = cel_word_index(roles, tape->keys.items[i]->name);
        document->meanings[i].role = role < 0 ? CEL_ROLE_OTHER : (cel_role_t)role;
    }
    return CEL_OK;
}

cel_node_entries_t
cel_node_entries(const cel_document_t *document, const cel_entry_t *object)
{
    cel_node_entries_t entries = {object, {0}};

    CEL_FOR_EACH_ENTRY (member, object)
        entries.of[document->meanings[member->key].role] = member;
    return entries;
}

static cel_status_t
import(cel_document_t *document, const cel_importer_t *importer, const cel_input_t *input,
       const cel_load_options_t *options, cel_error_t *error)
{
    CEL_TRY(cel_scene_create(options->context, 1, 1, &document->imported, error));
    CEL_TRY(cel_scene_set_file(document->imported, input->path, error));
    return importer->load(document->imported, input, options, error);
}

cel_status_t
cel_document_parse(cel_document_t *document, const char *text, size_t size,
                   const cel_load_options_t *options, cel_error_t *error)
{
    const cel_importer_t *importer;
    cel_error_t parsed;

    parsed.status = cel_json_parse_taping(text, size, document->path, "root", &document->nodes,
                                          &document->json, &parsed);
    const cel_input_t input = {document->path, text, size, document->json};
    CEL_TRY(cel_input_recognise(&input, &parsed, &importer, error));
    if (options->level && !(importer && strcmp(importer->name, "ldtk") == 0))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "%s: has no level \"%s\", since only LDtk projects have levels",
                        document->path, options->level);
    return importer ? import(document, importer, &input, options, error)
                    : find_meanings(document, error);
}

void
cel_document_finish(cel_document_t *document)
{
    for (size_t i = 0; document->meanings && i < document->nodes.keys.count; i++)
        cel_meaning_forget(&document->meanings[i]);
    free(document->meanings);
    cel_tape_finish(&document->nodes);
    cel_shared_release(document->clips);
    json_decref(document->json);
    cel_scene_destroy(document->imported);
}
