/* What a test runner needs besides <celtree/canvas-golden.h>. */
#ifndef CEL_GOLDEN_CANVAS_VERIFY_H
#define CEL_GOLDEN_CANVAS_VERIFY_H

#include <celtree/canvas-golden.h>

/* As cel_canvas_verify(), for any picture. `canvas` is what drew it, or NULL. */
cel_status_t cel_picture_verify(const cel_image_t *image, cel_canvas_t *canvas, const char *golden,
                                const cel_verify_options_t *options, cel_error_t *error);

/* Whether one of those checks recorded `golden`. Only then can it be removed, with its manifest. */
cel_status_t cel_golden_retire(const char *golden, bool removes, bool *is_own, cel_error_t *error);

#endif
