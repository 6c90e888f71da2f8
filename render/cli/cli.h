/* What the verbs share: exit codes, messages and output. */
#ifndef CEL_CLI_CLI_H
#define CEL_CLI_CLI_H

#include <celtree/render.h>

#include "base/system/command.h"

#include <jansson.h>

enum {
    CLI_OK = 0,
    CLI_DIFFERENT = 1,
    CLI_BAD_INPUT = 2
};

#define CLI_PRINTF(text, first) __attribute__((format(printf, text, first)))

typedef struct cli_verb {
    const char *name, *summary, *usage, *examples;
    int (*run)(const struct cli_verb *verb, int argc, char **argv);
    bool takes_patterns; /* it expands the wildcards in its operands itself */
} cli_verb_t;

/* Prints a message on stderr and returns CLI_BAD_INPUT. */
int cli_fail(const char *format, ...) CLI_PRINTF(1, 2);

/* CLI_OK, or cli_fail() with the error's message. */
int cli_check(cel_status_t status, const cel_error_t *error);

void cli_warn(const char *message);
void cli_warnf(const char *format, ...) CLI_PRINTF(1, 2);

/* cli_warn() as a context's callback, which adds one to the size_t at `count`. */
void cli_count_warning(void *count, const char *message);

/* Ends the command with a message if `allocated` is NULL. */
void *cli_need(void *allocated) __attribute__((returns_nonnull));

/* As cli_need(), for a call that can only run out of memory. */
void cli_need_ok(cel_status_t status);

/* The guard for all that the command reads and writes. Each context must have it. */
cel_guard_t *cli_guard(void);

/* Forgets what was read, between two runs of one command. */
void cli_renew_guard(void);

typedef struct cli_list {
    char text[512];
} cli_list_t;

/* Joins a table's names, up to a NULL and without the empty ones, as in "a, b or c". */
const char *cli_list(cli_list_t *list, const char *(*name_at)(size_t index), const char *comma,
                     const char *last);

/* A string to free(). */
char *cli_format(const char *format, ...) CLI_PRINTF(1, 2) __attribute__((returns_nonnull));

/* Reads all of stdin, up to the file size limit. */
int cli_read_stdin(cel_bytes_t *bytes);

/* Replaces the file at `path` if the guard allows, or writes to stdout for "-". */
int cli_write(const char *path, const void *data, size_t size);

/* The code to exit with: `code`, unless stdout could not be written. */
int cli_flush(int code);

/* Prints a JSON string on stdout. */
void cli_print_json_string(const char *text);

/* Adds {code, file, node, text} to a JSON array. */
void cli_add_json_warning(json_t *list, const cel_warning_t *warning);

/* Shows a bar on stderr if that is a terminal, until `done` reaches `total`. `label` is a string.
 */
void cli_progress(void *label, uint64_t done, uint64_t total);

#endif
