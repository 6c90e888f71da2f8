/* What `pack` does with a finished sheet, whose first page goes to `path`. */
#ifndef CEL_CLI_PACK_OUTPUT_H
#define CEL_CLI_PACK_OUTPUT_H

#include "cli.h"

/* Writes sheets of one folder, all or none; removes the pages that earlier, longer ones left; and
 * prints a summary. */
int cli_sheets_write(cel_sheet_t *const *sheets, char *const *paths, size_t count,
                     cel_atlas_format_t format);

/* CLI_DIFFERENT, after naming the files, if cli_sheets_write() would change anything. */
int cli_sheet_check(const cel_sheet_t *sheet, const char *path);

#endif
