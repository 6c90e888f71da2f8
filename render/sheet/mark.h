/* A text chunk by which a packed page is known again, even in a folder of inputs. */
#ifndef CEL_SHEET_MARK_H
#define CEL_SHEET_MARK_H

#include <celtree/sheet.h>

/* A small PNG that starts with a text chunk, unless `text` is NULL. */
cel_status_t cel_encode_with_text(const cel_image_t *image, const char *keyword, const char *text,
                                  int jobs, cel_bytes_t *png, cel_error_t *error);

/* Encodes `image` as page `number` of a sheet whose scenes were drawn in `edition`. */
cel_status_t cel_encode_page(const cel_image_t *image, size_t number, int edition, int jobs,
                             cel_bytes_t *png, cel_error_t *error);

#endif
