#ifndef CEL_SHEET_STAMP_H
#define CEL_SHEET_STAMP_H

#include "sheet/arrange.h"

/*
 * Paints one placement: its picture, the extrusion, and colour under the transparent pixels in and
 * around it, for filters to find. It touches only its own half of the padding, so threads may stamp
 * one page. On the page of a `companion`, from 1, it paints that map.
 */
cel_status_t cel_stamp_placement(const cel_packer_t *packer, const cel_sprite_place_t *placement,
                                 int companion, cel_image_t *page, cel_error_t *error);

#endif
