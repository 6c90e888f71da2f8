/* File names. Each string returned is the caller's to free, and NULL when out of memory. */
#ifndef CEL_BASE_FILENAME_H
#define CEL_BASE_FILENAME_H

#include "base/error.h"

/* What follows the last slash. It points into `path`. */
const char *cel_filename_base(const char *path);

/* The base name's last dot and what follows, or the end of `path`. It points into `path`. */
const char *cel_filename_extension(const char *path);

/* Up to and including the last slash; "" for a bare name. */
char *cel_filename_folder(const char *path);

/*
 * Where `name`, as a file's author wrote it, is when it is relative to `folder` ("" for the working
 * folder). Its backslashes are slashes.
 */
char *cel_filename_join(const char *folder, const char *name);

/* The file `name`, as it is, in `folder` ("" for the working folder). */
char *cel_filename_within(const char *folder, const char *name);

/* Whether two absolute paths are on one drive, so that a relative path leads between them. */
bool cel_filename_has_same_root(const char *first, const char *second);

/*
 * The way from one existing folder to another: "" or steps that end in a slash. To another drive
 * it is an absolute path.
 */
cel_status_t cel_filename_between(const char *from, const char *to, char **steps,
                                  cel_error_t *error);

/* `path` followed by `tail`, both as they are. */
char *cel_filename_append(const char *path, const char *tail);

/* The length of the folder above the first `length` bytes of `path`, with its slash. */
size_t cel_filename_parent_length(const char *path, size_t length);

/* Whether `name` exists in the folder that is the first `length` bytes of `path`. */
bool cel_filename_holds(const char *path, size_t length, const char *name);

/* A folder, which need not exist, as an absolute path without links that ends in a slash. */
cel_status_t cel_filename_absolute_folder(const char *path, char **folder, cel_error_t *error);

/* The absolute path of a file, which may itself be a link. */
cel_status_t cel_filename_absolute(const char *path, char **file, cel_error_t *error);

#endif
