/*
 * Accepting a change by running a program's own tests again. CELTREE_ACCEPT lists the goldens to
 * record, named from the root and joined by commas.
 */
#ifndef CEL_GOLDEN_REPORT_RERUN_H
#define CEL_GOLDEN_REPORT_RERUN_H

#include "golden/suite/suite.h"

/* Whether CELTREE_UPDATE or CELTREE_ACCEPT asks for `golden` to be recorded. */
bool cel_environment_updates(const char *golden);

/*
 * The command that accepts `golden`, to be run from the root; NULL when out of memory. `rerun` and
 * `accept` are as in cel_verify_options_t.
 */
char *cel_rerun_command(const cel_origin_t *origin, const char *golden, const char *rerun,
                        const char *accept);

/* The commands of all the shots that want accepting as one, or NULL if none has its own. */
cel_status_t cel_rerun_all(const cel_suite_t *suite, char **command, cel_error_t *error);

#endif
