/*
 * A text chunk by which a PNG is known again as one that celtree wrote for some purpose, such as
 * "sheet, page 0". The chunk's keyword is "Software", and its text is "celtree " and the purpose.
 * A WebP has that text in a last chunk of its own.
 */
#ifndef CEL_BASE_MARK_H
#define CEL_BASE_MARK_H

#include "base/error.h"

enum {
    CEL_MARK_SIZE = 320 /* of a purpose, with its NUL: there is room for a file's name */
};

/* Puts a text chunk right after the header of `png`, whose data may move. */
cel_status_t cel_png_add_text(cel_bytes_t *png, const char *keyword, const char *text,
                              cel_error_t *error);

cel_status_t cel_mark_add(cel_bytes_t *file, const char *purpose, cel_error_t *error);

/* False unless `path` is a regular file with a mark. */
bool cel_mark_read(const char *path, char purpose[CEL_MARK_SIZE]);

bool cel_mark_is(const char *path, const char *purpose);

/* Removes `path` if it has this mark and is no link and no input. Any other file stays quietly. */
cel_status_t cel_mark_remove(cel_guard_t *guard, const char *path, const char *purpose,
                             cel_error_t *error);

#endif
