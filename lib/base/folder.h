/* What is in folders. Hidden names, such as the "._a.png" that macOS leaves, are passed over. */
#ifndef CEL_BASE_FOLDER_H
#define CEL_BASE_FOLDER_H

#include "base/file.h"

typedef CEL_ARRAY(char *) cel_strings_t;

/* Takes `string` over. False if it is NULL, or when out of memory. */
bool cel_strings_take(cel_strings_t *strings, char *string);
void cel_strings_finish(cel_strings_t *strings);

/* Adds the names in a folder, in order. "" is the working folder. */
cel_status_t cel_folder_list(const char *path, cel_strings_t *names, cel_error_t *error);

typedef struct cel_folder_walker {
    const cel_context_t *context; /* resolved; its root holds, and its guard watches the folders */
    /* `name` is the part of `path` below the top. */
    bool (*enters)(void *data, const char *path, const char *name);
    cel_status_t (*visit)(void *data, const char *path, const char *name, cel_error_t *error);
    void *data;
} cel_folder_walker_t;

/* Visits all but the folders below `top`, in order of name and through links. */
cel_status_t cel_folder_walk(const cel_folder_walker_t *walker, const char *top,
                             cel_error_t *error);

/* Fails unless something is at `path`. */
cel_status_t cel_file_exists(const char *path, cel_error_t *error);

#endif
