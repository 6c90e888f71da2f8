/* Where `render` puts its files: one file, a folder, or a pattern with a frame number. */
#ifndef CEL_CLI_DESTINATION_H
#define CEL_CLI_DESTINATION_H

#include "options.h"

typedef enum cli_destination_kind {
    CLI_TO_STILL,
    CLI_TO_ANIMATION,
    CLI_TO_FOLDER,
    CLI_TO_PATTERN
} cli_destination_kind_t;

typedef struct cli_destination {
    cli_destination_kind_t kind;
    const char *text;
    bool numbered;                    /* there are frames to tell apart */
    const cel_image_format_t *format; /* NULL for the default */
} cli_destination_t;

/*
 * Reads OUT, and refuses it if two scenes or two frames would share a file. It is
 * `numbered` unasked if it can only be meant for frames. */
int cli_destination_init(cli_destination_t *destination, const char *text, cli_words_t scenes,
                         bool numbered);

/* A string to free(). */
char *cli_destination_path(const cli_destination_t *destination, const char *scene, uint64_t frame);

/* Warns of files that are named as frames of `scene`, but whose numbers are `count` or more. */
void cli_destination_warn_of_stale(const cli_destination_t *destination, const char *scene,
                                   uint64_t count);

#endif
