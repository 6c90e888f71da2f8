/* The files that a scene draws, with their digests and those of the parts of them that it shows. */
#ifndef CEL_GOLDEN_BLAME_FILE_LIST_H
#define CEL_GOLDEN_BLAME_FILE_LIST_H

#include "golden/blame/manifest.h"
#include "paint/assets/assets.h"

typedef struct cel_file_list {
    const cel_manifest_input_t *input;
    cel_lookup_t lookup;
    json_t *files;       /* from a name to its digest, or to null if it cannot be read */
    json_t *parts;       /* from a name to such an object of its frames, or of its own pictures */
    const char *librsvg; /* its version, if a file is an SVG */
    bool draws_golden;
} cel_file_list_t;

/* Only memory can fail. Finish the list whatever these return. */
cel_status_t cel_file_list_init(cel_file_list_t *list, const cel_manifest_input_t *input);

/* Notes the files of `node`, and ends its `line` with their names. */
cel_status_t cel_file_list_add_node(cel_file_list_t *list, const cel_node_t *node,
                                    cel_buffer_t *line);

/* Adds the manifest's members "files" and "parts". */
void cel_file_list_write(const cel_file_list_t *list, cel_buffer_t *text);
void cel_file_list_finish(cel_file_list_t *list);

#endif
