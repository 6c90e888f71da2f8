/* The images that only a map editor has: see format/tiled/image-names.h. */
#ifndef CEL_PAINT_TILEMAP_SOURCES_H
#define CEL_PAINT_TILEMAP_SOURCES_H

#include "paint/assets/assets.h"

bool cel_is_map_image(const char *name);

/* As cel_lookup_image(), for such a name. */
cel_status_t cel_lookup_map_image(cel_lookup_t *lookup, const char *name, const void **image,
                                  cel_error_t *error);

#endif
