#include "format/scene-read.h"

#include "base/file.h"
#include "base/filename.h"

#include <stdlib.h>

enum {
    FORMAT_VERSION = 1
};

static cel_status_t
check_version(const json_t *version, const cel_place_t *place, cel_error_t *error)
{
    double number = version ? json_number_value(version) : FORMAT_VERSION;

    if (number > FORMAT_VERSION)
        return cel_error_at(
            error,
            CEL_FAIL(error, CEL_ERROR_FORMAT,
                     "scene format version %g needs a newer celtree; this one reads version %d",
                     number, FORMAT_VERSION),
            place);
    return number == FORMAT_VERSION ? CEL_OK : cel_json_expected(version, place, "1", error);
}

static cel_status_t
add_fonts(cel_reader_t *reader, const cel_document_t *document, const cel_place_t *place)
{
    json_t *fonts = json_object_get(document->json, "fonts"), *font;
    size_t index;

    if (fonts && !json_is_array(fonts))
        return cel_json_expected(fonts, place, "a list of font files", reader->error);
    json_array_foreach (fonts, index, font) {
        if (json_string_length(font) == 0)
            return cel_json_expected(font, CEL_PLACE_ITEM(place, index), "a file name",
                                     reader->error);
        CEL_TRY(cel_document_add_font(reader, document, json_string_value(font)));
    }
    return CEL_OK;
}

cel_status_t
cel_survey_document(cel_reader_t *reader, cel_document_t *document, uint64_t depth)
{
    static const char *const keys[] = {"version",     "width", "height",     "background", "fonts",
                                       "systemFonts", "root",  "animations", "test",       NULL};
    const cel_place_t *top = CEL_PLACE_FILE(document->path);
    json_t *json = document->json, *system_fonts = json_object_get(json, "systemFonts");

    if (!json_is_object(json))
        return cel_json_expected(json, top, "a scene object", reader->error);
    CEL_TRY(check_version(json_object_get(json, "version"), CEL_PLACE_KEY(top, "version"),
                          reader->error));
    cel_json_check_keys(&reader->context, json, top, keys);
    CEL_TRY(add_fonts(reader, document, CEL_PLACE_KEY(top, "fonts")));
    if (system_fonts && !json_is_boolean(system_fonts))
        return cel_json_expected(system_fonts, CEL_PLACE_KEY(top, "systemFonts"), "true or false",
                                 reader->error);
    if (!document->is_included)
        reader->has_own_fonts = reader->scene->fonts.count > 0;
    if (json_is_true(system_fonts))
        cel_document_add_system_fonts(reader, document);

    document->is_open = true;
    CEL_TRY(cel_survey_node(reader, document, document->nodes.entries.items,
                            CEL_PLACE_KEY(top, "root"), depth, 1));
    document->is_open = false;
    return CEL_OK;
}

/* `name` is relative to the scene's folder, and `path` to the working folder. */
static cel_status_t
open_document(cel_reader_t *reader, const char *name, const char *path, const char *level,
              cel_document_t **opened)
{
    char real[CEL_PATH_MAX];

    CEL_TRY(cel_file_identify(&reader->scene->context, path, real, reader->error));
    cel_buffer_t *key = &reader->document_key;
    cel_buffer_truncate(key, 0);
    cel_buffer_add(key, real, strlen(real) + (level != NULL));
    cel_buffer_text(key, level ? level : "");
    if (key->failed)
        return cel_out_of_memory(reader->error);
    cel_document_t *document = *opened = cel_map_get(&reader->documents, key->data, key->size);
    if (document)
        return document->is_open ? CEL_FAIL(reader->error, CEL_ERROR_CYCLE,
                                            "%s includes itself, which is a cycle", path)
                                 : CEL_OK;
    document = calloc(1, sizeof *document);
    if (!document || !cel_map_put(&reader->documents, key->data, key->size, document)) {
        free(document);
        return cel_out_of_memory(reader->error);
    }
    *opened = document;
    document->is_included = true;
    document->path = strdup(path);
    document->folder = cel_filename_folder(name);
    if (!document->path || !document->folder)
        return cel_out_of_memory(reader->error);
    return cel_document_read(reader, document, level);
}

static cel_status_t
survey_include(cel_reader_t *reader, cel_document_t *document, const cel_node_entries_t *entries,
               const cel_place_t *place, uint64_t outer_depth, uint64_t depth)
{
    cel_document_t *included = NULL;
    const cel_entry_t *file = entries->of[CEL_ROLE_FILE];
    const char *level = cel_entry_text(&document->nodes, entries->of[CEL_ROLE_LEVEL]);
    uintptr_t key = (uintptr_t)file;
    const char *given = cel_entry_text(&document->nodes, file);

    if (!given || !*given)
        return cel_entry_expected(&document->nodes, file, place, "a file name", reader->error);
    char *name = cel_filename_join(document->folder, given);
    char *path = name ? cel_filename_join(reader->scene->folder, name) : NULL;
    cel_status_t status = path ? open_document(reader, name, path, level, &included)
                               : cel_out_of_memory(reader->error);
    free(name);
    free(path);
    if (status != CEL_OK || !included)
        return cel_error_at(reader->error, status, place);
    if (included->node_count == 0) {
        CEL_TRY(cel_survey_document(reader, included, outer_depth + depth));
        included->included_bytes += cel_tape_least_size(&included->nodes);
    }
    if (!cel_map_put(&reader->includes, &key, sizeof key, included))
        return cel_out_of_memory(reader->error);
    document->node_count += included->node_count;
    document->included_bytes += included->included_bytes;
    if (depth + included->depth > document->depth)
        document->depth = depth + included->depth;
    return CEL_OK;
}

static cel_status_t
check_limits(const cel_reader_t *reader, const cel_document_t *document, const cel_place_t *place,
             uint64_t outer_depth)
{
    cel_status_t status =
        cel_check_depth(&reader->scene->context, outer_depth + document->depth, reader->error);

    if (status == CEL_OK)
        status = cel_check_nodes(&reader->scene->context, document->node_count, reader->error);
    /* Only at the top, so that a flood of nodes is refused as that. */
    if (status == CEL_OK && !document->is_included)
        status = cel_file_check_size("with its includes", document->included_bytes,
                                     reader->scene->context.max_file_bytes, reader->error);
    return cel_error_at(reader->error, status, place);
}

static cel_status_t
survey_children(cel_reader_t *reader, cel_document_t *document, const cel_entry_t *list,
                const cel_place_t *place, uint64_t outer_depth, uint64_t depth)
{
    size_t index = 0;

    CEL_FOR_EACH_ENTRY (child, list)
        CEL_TRY(cel_survey_node(reader, document, child, CEL_PLACE_ITEM(place, index++),
                                outer_depth, depth));
    return CEL_OK;
}

cel_status_t
cel_survey_node(cel_reader_t *reader, cel_document_t *document, const cel_entry_t *entry,
                const cel_place_t *place, uint64_t outer_depth, uint64_t depth)
{
    const cel_tape_t *tape = &document->nodes;

    if (!cel_entry_is(entry, CEL_JSON_OBJECT))
        return cel_entry_expected(tape, entry, place, "a node object", reader->error);
    const cel_node_entries_t entries = cel_node_entries(document, entry);
    const cel_entry_t *children = entries.of[CEL_ROLE_CHILDREN], *mask = entries.of[CEL_ROLE_MASK],
                      *file = entries.of[CEL_ROLE_FILE];
    const char *type = file ? cel_entry_text(tape, entries.of[CEL_ROLE_TYPE]) : NULL;
    const cel_place_t *list = CEL_PLACE_KEY(place, "children");

    if (children && children->token != CEL_JSON_ARRAY)
        return cel_entry_expected(tape, children, list, "a list of nodes", reader->error);
    document->node_count++;
    if (depth > document->depth)
        document->depth = depth;
    CEL_TRY(check_limits(reader, document, place, outer_depth));
    if (type && strcmp(type, "scene") == 0) {
        CEL_TRY(survey_include(reader, document, &entries, CEL_PLACE_KEY(place, "file"),
                               outer_depth, depth));
        CEL_TRY(check_limits(reader, document, place, outer_depth));
    }
    if (children)
        CEL_TRY(survey_children(reader, document, children, list, outer_depth, depth + 1));
    if (mask && mask->token != CEL_JSON_NULL)
        return cel_survey_node(reader, document, mask, CEL_PLACE_KEY(place, "mask"), outer_depth,
                               depth + 1);
    return CEL_OK;
}
