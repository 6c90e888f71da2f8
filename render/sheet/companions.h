/* Normal maps and the like, which take the places of their sprites on further pages. */
#ifndef CEL_SHEET_COMPANIONS_H
#define CEL_SHEET_COMPANIONS_H

#include "sheet/packer.h"

/* Gives each sprite's picture its maps, trimmed as it is. A map must have a sprite of its size. */
cel_status_t cel_packer_pair_companions(cel_packer_t *packer, cel_error_t *error);

/* Whether maps with this suffix are taken for normal maps: "_n", "-normal" and so on. */
bool cel_is_normal_suffix(const char *suffix);

#endif
