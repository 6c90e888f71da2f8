/* A verb's options as a table, from which both parsing and --help come. */
#ifndef CEL_CLI_OPTIONS_H
#define CEL_CLI_OPTIONS_H

#include "cli.h"

/* Stores what `text` means in `target`, and returns NULL; or returns what it expected instead. */
typedef const char *(*cli_parser_t)(const char *text, void *target);

typedef struct cli_option {
    const char *name;     /* "output" is also -o */
    const char *argument; /* its name in the help; NULL for a flag, whose target is a bool */
    cli_parser_t parse;
    void *target;
    const char *help; /* unless it says "; repeatable", a second value draws a warning */
} cli_option_t;

typedef struct cli_words {
    char **items; /* NULL follows the last */
    size_t count;
} cli_words_t;

/*
 * Reads the command line by `options`, which end with a NULL name, and gives what is left in
 * `operands`, which are paths. It ends the command after --help or a mistake. The result has a bit
 * for each option that was given, from the lowest.
 */
uint64_t cli_parse(const cli_verb_t *verb, int argc, char **argv, const cli_option_t *options,
                   cli_words_t *operands);

/* Reports a mistake in the command line and returns CLI_BAD_INPUT. */
int cli_misuse(const cli_verb_t *verb, const char *message);

/* Reads exactly `count` finite numbers with `separator` between them. */
bool cli_scan_numbers(const char *text, const char *separator, double *numbers, size_t count);

bool cli_is_whole(double number, double low, double high);

typedef struct cli_shard {
    int index, count; /* from 1; both are 0 without --shard */
} cli_shard_t;

/* Adds a copy of `word` to a cli_words_t. It is a cel_name_taker_t. */
bool cli_words_add_copy(void *words, const char *word);

const char *cli_parse_text(const char *text, void *string);
const char *cli_parse_path(const char *text, void *string);
const char *cli_parse_repeated(const char *text, void *words); /* free `items` afterwards */
const char *cli_parse_number(const char *text, void *real);
const char *cli_parse_positive(const char *text, void *real);
const char *cli_parse_count(const char *text, void *integer); /* 1 or more */
const char *cli_parse_quality(const char *text, void *quality);
const char *cli_parse_shard(const char *text, void *shard);
const char *cli_parse_compression(const char *text, void *compression);

#endif
