/* What the readers of BMFont's three forms share. A failure's message names the file and the place.
 */
#ifndef CEL_FORMAT_BMFONT_READ_H
#define CEL_FORMAT_BMFONT_READ_H

#include "format/bmfont/bmfont.h"

typedef struct cel_bmfont_reader {
    cel_bmfont_t *font;
    const char *path;
    cel_error_t *error;
} cel_bmfont_reader_t;

cel_status_t cel_bmfont_read_text(const cel_bmfont_reader_t *reader, const char *data, size_t size);
cel_status_t cel_bmfont_read_xml(const cel_bmfont_reader_t *reader, const char *data, size_t size);
cel_status_t cel_bmfont_read_binary(const cel_bmfont_reader_t *reader, const uint8_t *data,
                                    size_t size);

/* These leave naming the place to the caller. */
cel_status_t cel_bmfont_add_page(const cel_bmfont_reader_t *reader, size_t id, const char *file);
cel_status_t cel_bmfont_refuse_packing(const cel_bmfont_reader_t *reader);

#endif
