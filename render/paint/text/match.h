/* The one rule for finding a font: own fonts, then the built-in ones, then the machine's. */
#ifndef CEL_PAINT_TEXT_MATCH_H
#define CEL_PAINT_TEXT_MATCH_H

#include "paint/text/face.h"

/* Sets the face's `first`, `first_owner`, `generic` and `warnings`. */
cel_status_t cel_match_first(cel_face_t *face, cel_error_t *error);

/* The caller releases `instance`. */
cel_status_t cel_match_cluster(const cel_face_t *face, const uint32_t *codes, size_t count,
                               cel_instance_t **instance, cel_error_t *error);

/* Whether the typeface has a glyph that `owner`, which may be NULL, lets it use. */
bool cel_typeface_has(const cel_typeface_t *typeface, const cel_own_font_t *owner, uint32_t code);

#endif
