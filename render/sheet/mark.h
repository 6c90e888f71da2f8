/* The mark by which a packed page is known again, even in a folder of inputs. */
#ifndef CEL_SHEET_MARK_H
#define CEL_SHEET_MARK_H

#include "sheet/sheet.h"

/*
 * Marks a PNG or WebP as page `number` of `sheet`. It also says which edition drew any scenes, and
 * the extension of a description that a template wrote, since that cannot be told by its content.
 */
cel_status_t cel_page_mark(cel_bytes_t *page, const cel_sheet_t *sheet, size_t number,
                           cel_error_t *error);

/* Whether the file `page` says that a template wrote a description named like `description`. */
bool cel_page_vouches_for(const char *page, const char *description);

#endif
