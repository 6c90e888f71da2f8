/* Where `render` puts its files: one file, a folder, or a pattern with a frame number. */
#ifndef CEL_CLI_DESTINATION_H
#define CEL_CLI_DESTINATION_H

#include "cli/options.h"

typedef enum cli_destination_kind {
    CLI_TO_PNG,
    CLI_TO_APNG,
    CLI_TO_FOLDER,
    CLI_TO_PATTERN
} cli_destination_kind_t;

typedef struct cli_destination {
    cli_destination_kind_t kind;
    const char *text;
    bool numbered; /* there are frames to tell apart */
} cli_destination_t;

/* Reads OUT, and refuses it if two scenes or two frames would share a file. */
int cli_destination_init(cli_destination_t *destination, const char *text, cli_words_t scenes,
                         bool numbered);

/* A string to free(). */
char *cli_destination_path(const cli_destination_t *destination, const char *scene, uint64_t frame);

#endif
