/*
 * WOFF and WOFF2 fonts as plain ones. Pango gives HarfBuzz a font by its file's name, and HarfBuzz
 * reads neither format. The caller holds the lock of cel_fonts_lock().
 */
#ifndef CEL_PAINT_TEXT_WOFF_H
#define CEL_PAINT_TEXT_WOFF_H

#include "base/error.h"

/* A file in memory, shared by all who unpack the same bytes. */
typedef struct cel_unpacked_font cel_unpacked_font_t;

/* `font` is NULL for a file in any other format. */
cel_status_t cel_woff_unpack(const cel_context_t *context, const char *path,
                             cel_unpacked_font_t **font, cel_error_t *error);
const char *cel_woff_path(const cel_unpacked_font_t *font);
void cel_woff_release(cel_unpacked_font_t *font);

#endif
