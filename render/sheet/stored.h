/* Telling the files of a sheet on disk from the user's own. */
#ifndef CEL_SHEET_STORED_H
#define CEL_SHEET_STORED_H

#include <celtree/sheet.h>

#include "base/file.h"

/* These give their answer in their last argument but one, and fail only when out of memory. */

/* Whether one of the sheet's descriptions has frames on `page`. */
cel_status_t cel_stored_sheet_describes(cel_stored_sheet_t *stored, const char *page, bool *does,
                                        cel_error_t *error);

/* Whether the file `description` is one, and has frames on `page`. */
cel_status_t cel_file_describes(const char *description, const char *page, bool *does,
                                cel_error_t *error);

/* Whether `page`, with the extension of any format, is a description of it. */
cel_status_t cel_page_is_described(const char *page, bool *is, cel_error_t *error);

#endif
