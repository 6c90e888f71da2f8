#ifndef CEL_SHEET_PROFILES_H
#define CEL_SHEET_PROFILES_H

#include "sheet/packer.h"

/*
 * Finds the colour profile that all the sprites share, or NULL for sRGB. If they differ, or the
 * pages cannot hold one, the sprites are converted to sRGB.
 */
cel_status_t cel_packer_settle_profile(cel_packer_t *packer, bool can_hold,
                                       const cel_profile_t **profile, cel_error_t *error);

#endif
