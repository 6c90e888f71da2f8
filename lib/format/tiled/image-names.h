/*
 * The images that a Tiled map may name besides image files: another map, and those with the marks
 * below after a file's name. The renderer makes them in paint/tilemap-sources.c.
 */
#ifndef CEL_FORMAT_TILED_IMAGE_NAMES_H
#define CEL_FORMAT_TILED_IMAGE_NAMES_H

#include "format/importer.h"

#define CEL_TILED_EMBEDDED "#embedded="       /* the digest of an image in that XML file */
#define CEL_TILED_TRANSPARENT "#transparent=" /* RRGGBB, which is taken out of that image */

extern const cel_importer_t cel_tiled_importer;

static inline bool
cel_tiled_is_map(const char *name)
{
    return cel_importer_for_name(name) == &cel_tiled_importer;
}

static inline bool
cel_tiled_starts_with_mark(const char *text)
{
    return strncmp(text, CEL_TILED_EMBEDDED, strlen(CEL_TILED_EMBEDDED)) == 0 ||
           strncmp(text, CEL_TILED_TRANSPARENT, strlen(CEL_TILED_TRANSPARENT)) == 0;
}

/* Fills a new scene with the map at `path`. */
cel_status_t cel_tiled_load_file(cel_scene_t *scene, const char *path, cel_error_t *error);

/* An object from the digest of each image that is embedded in a map or tileset to its Base64. */
cel_status_t cel_tiled_list_embedded(const cel_context_t *context, const cel_input_t *input,
                                     json_t **images, cel_error_t *error);

#endif
