/* What the verbs ask about files and their names. Each string returned is the caller's to free. */
#ifndef CEL_CLI_FILES_H
#define CEL_CLI_FILES_H

#include "options.h"

bool cli_has_extension(const char *path, const char *extension);

/* What follows the last slash. It points into `path`. */
const char *cli_base_name(const char *path);

/* The path of `name` in the folder that `path` lies in. */
char *cli_beside(const char *path, const char *name);

/* Whether it is "-", for stdin or stdout. It may be NULL. */
bool cli_is_stream(const char *path);

/* Sets errno if it does not. */
bool cli_exists(const char *path);

bool cli_is_folder(const char *path);
bool cli_is_same_file(const char *first, const char *second);

/* Whether it is a regular file that is not empty, so that replacing it would lose something. */
bool cli_has_content(const char *path);

/* Adds the names in a folder, in order, for cli_words_finish() to free. False with errno set. */
bool cli_list_folder(const char *path, cli_words_t *names);
void cli_words_finish(cli_words_t *words);

/* For cli_list(): the formats that a search of a folder takes only with --also. */
const char *cli_optional_format(size_t index);
const char *cli_also_help(void);

/* The formats that a search takes besides, as cel_search_passes_over() wants them. */
const char *cli_parse_also(const char *text, void *string);

/* clang-format off */
#define CLI_ALSO_OPTION(list) \
    {"also", "FORMAT,...", cli_parse_also, list, cli_also_help()}
/* clang-format on */

typedef struct cli_walker {
    /* False passes over a folder below the top. It may be NULL. */
    bool (*enters)(void *data, const char *folder);
    /* `name` is the part of `path` below the top. Any code but CLI_OK ends the walk. */
    int (*visit)(void *data, const char *path, const char *name);
    void *data;
    bool takes_gif;
} cli_walker_t;

/* Visits the images under `top` in order of name, through links, but none that is hidden. */
int cli_walk_images(const char *top, const cli_walker_t *walker);

#endif
