/* The mark by which a packed page is known again, even in a folder of inputs. */
#ifndef CEL_SHEET_MARK_H
#define CEL_SHEET_MARK_H

#include <celtree/sheet.h>

/* Marks `png` as page `number`. A sheet with scenes also says which edition drew them. */
cel_status_t cel_page_mark(cel_bytes_t *png, size_t number, bool has_scenes, cel_error_t *error);

#endif
