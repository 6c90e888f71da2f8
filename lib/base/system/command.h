/*
 * The part of system.h that the command may use, beside the public headers. Names are UTF-8 on
 * every system. A function that returns false, NULL or -1 has set errno.
 */
#ifndef CEL_BASE_SYSTEM_COMMAND_H
#define CEL_BASE_SYSTEM_COMMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum cel_file_kind {
    CEL_FILE_REGULAR,
    CEL_FILE_FOLDER,
    CEL_FILE_LINK,
    CEL_FILE_PIPE,
    CEL_FILE_DEVICE
} cel_file_kind_t;

/* The same under every name of a file. */
typedef struct cel_file_id {
    uint64_t device, number;
} cel_file_id_t;

typedef struct cel_file_info {
    cel_file_kind_t kind;
    unsigned permissions;
    cel_file_id_t id;
    uint64_t size;
    int64_t modified, modified_nanoseconds; /* the content: seconds since 1970, and the rest */
    int64_t changed;                        /* anything about the file, in seconds */
} cel_file_info_t;

bool cel_system_examine(const char *path, cel_file_info_t *info);

/* As cel_system_examine(), but of a link itself. */
bool cel_system_examine_link(const char *path, cel_file_info_t *info);

/* Hears a name. False, for lack of memory, ends the work. */
typedef bool (*cel_name_taker_t)(void *data, const char *name);

/* Gives the names in a folder, except "." and "..", in no particular order. */
bool cel_system_list(const char *folder, cel_name_taker_t take, void *data);

/* The length of the "/", "C:/" or "//server/share/" that `path` starts with; 0 if it is relative.
 */
size_t cel_system_root_length(const char *path);

/* Where backslashes separate folders, turns them into slashes. Returns `path`, which may be NULL.
 */
char *cel_system_use_slashes(char *path);

/*
 * Call this first. It makes the standard streams binary and a failed write an error and not a
 * signal, and returns the arguments in UTF-8.
 */
char **cel_system_start_command(int *argc, char **argv);

/*
 * Where the shell leaves "*" and "?" to the command, gives the paths that match `word`, in order of
 * name. Elsewhere, or if none matches, it gives `word` itself.
 */
bool cel_system_expand(const char *word, cel_name_taker_t take, void *data);

/* Whether stderr is a terminal that can redraw a line. */
bool cel_system_has_terminal(void);

void cel_system_sleep(unsigned milliseconds);

#endif
