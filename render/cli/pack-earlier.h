/* Telling the files of an earlier sheet from the user's own. */
#ifndef CEL_CLI_PACK_EARLIER_H
#define CEL_CLI_PACK_EARLIER_H

#include "files.h"

/* Whether a killed `pack` left it in place of a description. */
bool cli_is_unfinished(const char *path);

/* Whether it reads as an atlas, is unfinished, or has the header of a format that is only written.
 */
bool cli_is_description(const char *path);

/* Whether it is a description, and has frames on the image `page`. */
bool cli_describes(const char *description, const char *page);

/* The descriptions, in any format, beside a sheet's first page. They are read once, when needed. */
typedef struct cli_earlier_sheet {
    const char *first; /* the rest starts as zeros */
    bool is_read;
    bool has_unlisted_pages; /* one stands for SHEET.png and every SHEET-N.png */
    cli_file_set_t pages;
} cli_earlier_sheet_t;

void cli_earlier_sheet_finish(cli_earlier_sheet_t *earlier);

/* Whether they have frames on `page`. */
bool cli_earlier_sheet_describes(cli_earlier_sheet_t *earlier, const char *page);

/* Whether `page`, with the extension of any format, is a description of it. */
bool cli_is_described_beside(const char *page);

/* Whether `page` is described as a page of the sheet. An optimiser strips a page's mark, but leaves
 * this. */
bool cli_earlier_sheet_has_page(cli_earlier_sheet_t *earlier, const char *page);

#endif
