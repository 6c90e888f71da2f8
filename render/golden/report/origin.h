/* Where a run was made and what it covered, so that its reports hold on another machine. */
#ifndef CEL_GOLDEN_REPORT_ORIGIN_H
#define CEL_GOLDEN_REPORT_ORIGIN_H

#include "base/error.h"
#include "base/memory.h"

#include <jansson.h>

/* It starts as all zeros, and then takes every path to be from the root already. */
typedef struct cel_origin {
    char *root, *working;      /* absolute, without links, and ending in a slash */
    CEL_ARRAY(char *) command; /* the run's, with its paths from the root */
    bool renames_shots;        /* that command names the shots otherwise than the run did */
    uint64_t plan;             /* a hash of the shots that were dealt to all the shards */
    json_t *inputs;   /* of a shard: the digest of each file read, by its name from the root */
    json_t *borrowed; /* results that were read back point into these strings */
} cel_origin_t;

/* The root is the top of the git repository that holds the scenes, or else the working folder. */
cel_status_t cel_origin_init(cel_origin_t *origin, char *const *command, size_t count,
                             cel_error_t *error);
void cel_origin_finish(cel_origin_t *origin);

/* Adds a shot to the plan. `digest` stands for what its scene holds. */
void cel_origin_note(cel_origin_t *origin, const char *golden, const char *digest);

/* One of the run's paths as it is named from the root, to free(). NULL when out of memory. */
char *cel_origin_path(const cel_origin_t *origin, const char *path);

/* Whether `word` is the option `name`, which may be cut short, with or without "=VALUE". */
bool cel_word_is_option(const char *word, const char *name);

#endif
