/* Text from a template in the manner of Mustache, whose values are JSON. */
#ifndef CEL_FORMAT_ATLAS_TEMPLATE_H
#define CEL_FORMAT_ATLAS_TEMPLATE_H

#include "base/buffer.h"

#include <jansson.h>

typedef struct cel_template {
    const char *path; /* for messages */
    const char *text;
    size_t size;
    const char *extension; /* of what it writes, which decides how strings are escaped */
    uint64_t limit;        /* on the bytes written and the tags met */
} cel_template_t;

cel_status_t cel_template_fill(const cel_template_t *source, const json_t *values,
                               cel_buffer_t *text, cel_error_t *error);

#endif
