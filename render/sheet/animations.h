#ifndef CEL_SHEET_ANIMATIONS_H
#define CEL_SHEET_ANIMATIONS_H

#include "sheet/packer.h"

/*
 * Gives `atlas`, which has a frame for each of the packer's sorted sprites, the animations that
 * their tags and their names make, and their frames' durations.
 */
cel_status_t cel_sheet_animate(const cel_packer_t *packer, cel_atlas_t *atlas, cel_error_t *error);

#endif
