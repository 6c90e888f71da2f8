/* Telling whose a file is. */
#include "format/importer.h"

#include "base/filename.h"
#include "base/text.h"
#include "format/tiled/image-names.h"

#include <limits.h>

const cel_importer_t *
cel_importer_for_name(const char *path)
{
    const cel_importer_t *importer;

    for (size_t i = 0; (importer = cel_importer_at(i)); i++) {
        for (const char *const *each = importer->extensions; *each; each++) {
            const char *extension = cel_filename_extension(path);
            if (cel_scan_word(&extension, *each) && !*extension)
                return importer;
        }
    }
    return NULL;
}

size_t
cel_picture_file_length(const char *name)
{
    char file[CEL_PATH_MAX];

    for (const char *mark = strchr(name, '#'); mark; mark = strchr(mark + 1, '#')) {
        snprintf(file, sizeof file, "%.*s", (int)(mark - name), name);
        const cel_importer_t *importer = cel_importer_for_name(file);
        if ((importer && importer->picture) || cel_tiled_starts_with_mark(mark))
            return (size_t)(mark - name);
    }
    return strlen(name);
}

const char *
cel_scene_format(const char *path)
{
    const cel_importer_t *importer = cel_importer_for_name(path);

    return importer ? importer->name : NULL;
}

bool
cel_importer_excuses(const cel_importer_t *importer, const char *code)
{
    return importer && importer->excused && cel_word_index(importer->excused, code) >= 0;
}

cel_status_t
cel_input_recognise(const cel_input_t *input, const cel_error_t *parsed,
                    const cel_importer_t **importer, cel_error_t *error)
{
    *importer = NULL;
    if (parsed->status == CEL_ERROR_MEMORY)
        return cel_out_of_memory(error);
    if (json_object_get(input->json, "root"))
        return CEL_OK;
    for (size_t i = 0; (*importer = cel_importer_at(i)); i++)
        if ((*importer)->recognises(input))
            return CEL_OK;
    CEL_TRY(cel_input_refuse_known(input, error));
    return parsed->status == CEL_OK ? CEL_OK
                                    : CEL_FAIL(error, parsed->status, "%s", parsed->message);
}

cel_status_t
cel_input_open(cel_input_t *input, const char *path, const char *data, size_t size,
               const cel_importer_t **importer, cel_error_t *error)
{
    cel_error_t parsed;

    *input = (cel_input_t){path, data, size, NULL};
    parsed.status = cel_json_parse(data, size, path, &input->json, &parsed);
    return cel_input_recognise(input, &parsed, importer, error);
}
