#ifndef CEL_SHEET_CUT_H
#define CEL_SHEET_CUT_H

#include <celtree/image.h>

#include "format/atlas/atlas.h"

/* Gets the frame at `index`, upright and whole. Several run at once. */
typedef cel_status_t (*cel_sprite_sink_t)(void *data, size_t index, const cel_image_t *sprite,
                                          cel_error_t *error);

/* Cuts every frame out of its page, with one page in memory at a time. */
cel_status_t cel_atlas_cut(const cel_context_t *context, const cel_atlas_t *atlas, int jobs,
                           cel_sprite_sink_t sink, void *data, cel_error_t *error);

#endif
