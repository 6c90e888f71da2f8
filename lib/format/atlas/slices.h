/* A frame's named boxes, and the user data of slices and tags. Both are shared blocks. */
#ifndef CEL_FORMAT_ATLAS_SLICES_H
#define CEL_FORMAT_ATLAS_SLICES_H

#include "base/buffer.h"
#include "format/atlas/atlas.h"

#include <jansson.h>

typedef struct cel_slice_list {
    CEL_ARRAY(cel_frame_slice_t) all;
} cel_slice_list_t;

/* Adds a copy of `slice` to the list of `frame`, which nothing else may hold yet. */
cel_status_t cel_frame_add_slice(cel_frame_t *frame, cel_frame_slice_t slice, cel_error_t *error);

/* From an object's `text_key`, "color" and "properties". It gives NULL if those say nothing. */
cel_status_t cel_user_data_read(const json_t *object, const char *text_key,
                                const cel_user_data_t **data, cel_error_t *error);

/* Adds the members of an object in Aseprite's JSON. `data` may be NULL. */
void cel_user_data_write(cel_buffer_t *text, const cel_user_data_t *data);

#endif
