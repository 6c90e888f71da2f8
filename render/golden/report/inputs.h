#ifndef CEL_GOLDEN_REPORT_INPUTS_H
#define CEL_GOLDEN_REPORT_INPUTS_H

#include "golden/blame/digest.h"
#include "golden/report/origin.h"

/* Adds the file at `path`, if it can be read, to the origin's inputs. */
cel_status_t cel_inputs_note(cel_origin_t *origin, cel_digest_cache_t *cache, const char *path,
                             cel_error_t *error);

/* The name of a file that both shards read, and found different; or NULL. */
const char *cel_inputs_disagreement(json_t *first, const json_t *second);

/* Sets `changed` to the name of an input that is otherwise below `root` now, or to NULL. */
cel_status_t cel_inputs_find_change(json_t *inputs, const char *root, cel_digest_cache_t *cache,
                                    const char **changed, cel_error_t *error);

#endif
