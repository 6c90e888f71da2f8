#ifndef CEL_CLI_DIFF_FOLDERS_H
#define CEL_CLI_DIFF_FOLDERS_H

#include "diff-pair.h"

/* Compares the images of the same name below two folders, and returns an exit code. */
int cli_diff_folders(const cli_diff_request_t *request);

#endif
