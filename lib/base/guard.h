/* What the rest of base/ needs of a guard. Each function accepts NULL for one. */
#ifndef CEL_BASE_GUARD_H
#define CEL_BASE_GUARD_H

#include "base/file.h"

/* Records `path`, which `facts` describe, as read. */
cel_status_t cel_guard_note(cel_guard_t *guard, const char *path, const cel_file_info_t *facts,
                            cel_error_t *error);

/* If the guard is watching, records the state of a file or folder, which need not exist. */
cel_status_t cel_guard_watch_path(cel_guard_t *guard, const char *path, cel_error_t *error);

/* The reserved name that is `path` in some case, or NULL. Here `guard` cannot be NULL. */
const char *cel_guard_output_like(cel_guard_t *guard, const char *path);

/* Where a file that replaces another must wait, or NULL unless the guard is holding such files. */
cel_file_batch_t *cel_guard_waiting(cel_guard_t *guard);

#endif
