/* Text that stays text in a PDF, in an embedded subset of its font. */
#ifndef CEL_PAINT_TEXT_EMBED_H
#define CEL_PAINT_TEXT_EMBED_H

#include "paint/target.h"
#include "paint/text/text.h"

bool cel_can_embed(const cel_target_t *target, const cel_text_layout_t *layout,
                   const cel_text_piece_t *piece);

/* Fills the piece with the target's source. */
void cel_embed_piece(cel_target_t *target, const cel_text_layout_t *layout,
                     const cel_text_piece_t *piece);

#endif
