/* Pairing the images of the same name below two folders. */
#ifndef CEL_CLI_DIFF_FOLDERS_H
#define CEL_CLI_DIFF_FOLDERS_H

#include "options.h"

/* It starts as all zeros, and owns its strings. */
typedef struct cli_pairs {
    cel_file_pair_t *items;
    size_t count;
} cli_pairs_t;

/*
 * `folders` are A, B, and those that the run writes to, which may be NULL. None is searched as part
 * of another. An update may be the making of A, but must not empty it.
 */
int cli_pairs_find(cli_pairs_t *pairs, const char *const folders[4], bool updates);

void cli_pairs_add(cli_pairs_t *pairs, const char *name, const char *expected, const char *actual);
void cli_pairs_finish(cli_pairs_t *pairs);

#endif
