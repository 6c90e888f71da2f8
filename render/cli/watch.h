#ifndef CEL_CLI_WATCH_H
#define CEL_CLI_WATCH_H

#include "options.h"

/* clang-format off */
#define CLI_WATCH_OPTION(flag) \
    {"watch", NULL, NULL, flag, "run again whenever a file that was read changes"}
/* clang-format on */

/*
 * Calls `run` and returns its code. If it `watches`, it calls it again after each change to what
 * the last run read or looked for, however that run went, until a signal ends the command.
 */
int cli_run_or_watch(bool watches, cli_words_t inputs, int (*run)(void *data), void *data);

#endif
