/* Telling the files of an earlier sheet from the user's own. */
#ifndef CEL_CLI_PACK_EARLIER_H
#define CEL_CLI_PACK_EARLIER_H

#include "cli/files.h"

/* Whether it reads as an atlas, or has the header of a format that is only written. */
bool cli_is_description(const char *path);

/* Whether it is a description, and has frames on the image `page`. */
bool cli_describes(const char *description, const char *page);

/* Whether `path`, with the extension of any format, is a description of `page`. */
bool cli_is_described_beside(const char *path, const char *page);

/*
 * Whether `page` is described as a page of the sheet that starts at `first`. An optimiser strips a
 * page's mark, but leaves this.
 */
bool cli_is_described_page(const char *first, const char *page);

#endif
