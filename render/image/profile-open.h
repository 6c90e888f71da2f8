/* Each kind of colour profile as Little CMS holds it. */
#ifndef CEL_IMAGE_PROFILE_OPEN_H
#define CEL_IMAGE_PROFILE_OPEN_H

#include "image/profile.h"

#include <lcms2.h>

/*
 * NULL if it is damaged, or when out of memory. A grey profile opens as an RGB one, and one of high
 * dynamic range as that of its tone-mapped pixels.
 */
cmsHPROFILE cel_profile_open(const cel_profile_t *profile);

#endif
