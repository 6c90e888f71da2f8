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

/* The way from one existing folder to another: "" or steps that end in a slash. */
cel_status_t cel_filename_between(const char *from, const char *to, char **steps,
                                  cel_error_t *error);

#endif
