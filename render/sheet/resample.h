#ifndef CEL_SHEET_RESAMPLE_H
#define CEL_SHEET_RESAMPLE_H

#include <celtree/image.h>

/*
 * Each new pixel is the mean of the area that it covers, weighted by alpha. So shrinking does not
 * shimmer or darken edges, and enlarging by a whole number repeats pixels exactly.
 */
cel_status_t cel_image_resample(const cel_context_t *context, const cel_image_t *source,
                                double scale, cel_image_t **image, cel_error_t *error);

#endif
