/* JSON as a stream of tokens. Comments and trailing commas are allowed. */
#ifndef CEL_FORMAT_JSON_SCAN_H
#define CEL_FORMAT_JSON_SCAN_H

#include <celtree/base.h>

CEL_BEGIN_DECLS

/* The scanner reads 16 bytes at a time. */
#define CEL_JSON_PADDING 32

typedef enum cel_json_token {
    CEL_JSON_NULL,
    CEL_JSON_FALSE,
    CEL_JSON_TRUE,
    CEL_JSON_NUMBER,
    CEL_JSON_STRING,
    CEL_JSON_KEY,
    CEL_JSON_OBJECT,
    CEL_JSON_ARRAY,
    CEL_JSON_END /* of an object or array */
} cel_json_token_t;

/* `text`, for a number, string or key, ends in a NUL and lasts for the call. false stops the scan.
 */
typedef bool (*cel_json_listener_t)(void *data, cel_json_token_t token, const char *text,
                                    size_t length);

/*
 * NULL if all of `text` is one value. Otherwise what is wrong at `*offset`, which is "" if the
 * listener stopped. The scan recurses, so the listener must bound the depth. `scratch` has room for
 * `size` + CEL_JSON_PADDING bytes.
 */
const char *cel_json_scan(const char *text, size_t size, char *scratch,
                          cel_json_listener_t listener, void *data, size_t *offset);

CEL_END_DECLS

#endif
