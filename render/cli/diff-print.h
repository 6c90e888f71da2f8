/* What `diff` says of its results. */
#ifndef CEL_CLI_DIFF_PRINT_H
#define CEL_CLI_DIFF_PRINT_H

#include "cli.h"

#include <stdio.h>

typedef struct cli_diff_results {
    const cel_suite_t *suite;
    const char *const *paths; /* A and B */
    bool are_folders;
} cli_diff_results_t;

void cli_diff_print(const cli_diff_results_t *results, FILE *stream);
void cli_diff_print_json(const cli_diff_results_t *results);

#endif
