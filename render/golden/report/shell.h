/* Writing commands for the user to paste: a POSIX shell's, or on Windows PowerShell's. */
#ifndef CEL_GOLDEN_REPORT_SHELL_H
#define CEL_GOLDEN_REPORT_SHELL_H

#include "base/buffer.h"

#define CEL_ACCEPT_VARIABLE "CELTREE_ACCEPT"

/* What stands around the variable parts of a command. */
typedef struct cel_shell_syntax {
    const char *name;          /* as Markdown knows it */
    const char *then;          /* between two commands */
    const char *remove;        /* before the words that name files */
    const char *enter, *leave; /* before a folder, and after the command that runs in it */
    /* Before a list of values, between it and the command that gets it, and after that. */
    const char *accept, *accept_for, *accept_end;
} cel_shell_syntax_t;

const cel_shell_syntax_t *cel_shell_syntax(void);

/* Adds a word to a command, after a space unless it is the first, and in quotes if it needs them.
 */
void cel_command_add_word(cel_buffer_t *command, const char *word);

/* Adds one value of a variable's list, with no space before it. Commas part the values. */
void cel_command_add_value(cel_buffer_t *command, const char *value);

#endif
