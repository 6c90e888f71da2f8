#ifndef CEL_BASE_BASE64_H
#define CEL_BASE_BASE64_H

#include "base/buffer.h"

void cel_base64_encode(cel_buffer_t *text, const void *data, size_t size);

/* Passes over white space. False for any other character that does not belong. */
bool cel_base64_decode(cel_buffer_t *bytes, const char *text);

#endif
