/* Comparing two image files, and saying what was found. */
#ifndef CEL_CLI_DIFF_PAIR_H
#define CEL_CLI_DIFF_PAIR_H

#include "cli.h"

#include <stdio.h>

typedef struct cli_pair {
    cel_diff_result_t result;
    int sizes[2][2];
} cli_pair_t;

typedef struct cli_diff_request {
    const char *paths[2];
    const char *output; /* or NULL */
    cel_diff_options_t options;
    bool json;
    bool draws_passes; /* writes the output even when the images match */
} cli_diff_request_t;

/* Returns an exit code. `pair` is set unless that is CLI_BAD_INPUT. */
int cli_pair_compare(const cli_diff_request_t *request, cli_pair_t *pair);

/* One line of prose. */
void cli_pair_print(const cli_pair_t *pair, FILE *stream);

/* The members of a JSON object, without its braces. */
void cli_pair_print_json(const cli_pair_t *pair);

#endif
