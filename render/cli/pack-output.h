/* What `pack` does with a finished sheet, whose first page goes to `path`. */
#ifndef CEL_CLI_PACK_OUTPUT_H
#define CEL_CLI_PACK_OUTPUT_H

#include "cli/cli.h"

/* Writes its files, removes the pages that an earlier, longer sheet left, and prints a summary. */
int cli_sheet_write(const cel_sheet_t *sheet, const char *path, cel_atlas_format_t format);

/* CLI_DIFFERENT, after naming the files, if cli_sheet_write() would change anything. */
int cli_sheet_check(const cel_sheet_t *sheet, const char *path);

#endif
