/* Android's nine-patches, whose outermost pixels are guides. */
#ifndef CEL_SHEET_NINE_PATCH_H
#define CEL_SHEET_NINE_PATCH_H

#include <celtree/sheet.h>

#define CEL_NINE_PATCH_ENDING ".9.png"

/*
 * Gives `frame` the borders and padding that the guides mark, and `inside` the rest of the image,
 * which the caller then owns. `path` is for warnings; the caller names it in a failure.
 */
cel_status_t cel_nine_patch_read(const cel_context_t *context, const char *path,
                                 const cel_image_t *image, cel_frame_t *frame, cel_image_t **inside,
                                 cel_error_t *error);

#endif
