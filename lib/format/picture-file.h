#ifndef CEL_FORMAT_PICTURE_FILE_H
#define CEL_FORMAT_PICTURE_FILE_H

#include "format/importer.h"

/* Whether `name`, which is FILE or FILE#PART, is of a picture that an importer makes. */
bool cel_picture_is_imported(const char *name);

/* Reads such a picture, keeping nothing of its file. The context is resolved. */
cel_status_t cel_picture_load(const cel_context_t *context, const char *name,
                              const cel_picture_data_t **picture, cel_error_t *error);

#endif
