/* Running expat over XML as tools really write it, with errors that name the line. */
#ifndef CEL_FORMAT_XML_H
#define CEL_FORMAT_XML_H

#include "base/error.h"

/* All but `open` may be NULL. */
typedef struct cel_xml_handlers {
    /* `attributes` are pairs of name and value, up to a NULL. */
    cel_status_t (*open)(void *data, const char *name, const char **attributes, size_t line);
    cel_status_t (*close)(void *data, const char *name);
    cel_status_t (*text)(void *data, const char *text, size_t size);
    void (*instruction)(void *data, const char *target, const char *content);
} cel_xml_handlers_t;

/*
 * Stops at the first failure. Unless `path` is NULL, the message then gains "path:line: ", and the
 * column if the XML itself is at fault.
 */
cel_status_t cel_xml_parse(const char *text, size_t size, const char *path,
                           const cel_xml_handlers_t *handlers, void *data, cel_error_t *error);

#endif
