/* A tilemap's cells and tilesets, between their values, which are text, and a file's JSON. */
#ifndef CEL_FORMAT_VALUE_TILES_H
#define CEL_FORMAT_VALUE_TILES_H

#include "base/buffer.h"
#include "format/json.h"

/* `*text` is to be freed. `limit` is for cells that were packed. */
cel_status_t cel_cells_from_json(const json_t *json, const cel_place_t *place, uint64_t limit,
                                 char **text, cel_error_t *error);

/* A list with a string for each row or, if `may_pack` and that would be long, one short string. */
void cel_json_add_cells(cel_buffer_t *text, const char *cells, bool may_pack);

/* Tilesets as text to free(), with `folder` in front of each image; NULL when out of memory. */
char *cel_tilesets_from_json(const json_t *json, const char *folder);
char *cel_tilesets_moved(const char *tilesets, const char *folder);

#endif
