#include "format/picture-file.h"

#include "base/file.h"

#include <stdlib.h>

bool
cel_picture_is_imported(const char *name)
{
    char file[CEL_PATH_MAX];

    snprintf(file, sizeof file, "%.*s", (int)cel_picture_file_length(name), name);
    const cel_importer_t *importer = cel_importer_for_name(file);
    return importer && importer->picture;
}

static cel_status_t
load(const cel_context_t *context, const char *file, const char *part,
     const cel_picture_data_t **picture, cel_error_t *error)
{
    const cel_importer_t *importer = cel_importer_for_name(file);
    const void *pictures = NULL;
    cel_bytes_t bytes;
    size_t weight;

    CEL_TRY(cel_file_read(context, file, context->max_file_bytes, &bytes, error));
    const cel_input_t input = {.path = file, .data = bytes.data, .size = bytes.size};
    cel_status_t status = importer->open_pictures(context, &input, &pictures, &weight, error);
    free(bytes.data);
    if (status == CEL_OK)
        status =
            cel_error_in(error, importer->picture(context, pictures, part, picture, error), file);
    cel_shared_release(pictures);
    return status;
}

cel_status_t
cel_picture_load(const cel_context_t *context, const char *name, const cel_picture_data_t **picture,
                 cel_error_t *error)
{
    size_t length = cel_picture_file_length(name);
    char *file = strndup(name, length);
    cel_status_t status =
        file ? load(context, file, name + length + (name[length] == '#'), picture, error)
             : cel_out_of_memory(error);

    free(file);
    return status;
}
