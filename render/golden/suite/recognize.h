/* Telling scenes, even broken ones, from the other JSON in a project. */
#ifndef CEL_GOLDEN_SUITE_RECOGNIZE_H
#define CEL_GOLDEN_SUITE_RECOGNIZE_H

#include "golden/suite/suite.h"

bool cel_is_scene(json_t *json);

/* Whether a search that takes the formats in `also` passes over this one. Either may be NULL. */
bool cel_is_optional(const cel_importer_t *importer, const char *also);

/* Whether text that is not JSON looks as if it were meant for a scene. It is overwritten. */
bool cel_is_broken_scene(cel_bytes_t text);

/* Whatever has become of a file that has a golden, it is still a test. Only memory can fail. */
cel_status_t cel_find_golden_of(cel_test_run_t *run, const cel_source_t *source, bool *found);

void cel_listings_finish(cel_test_run_t *run);

#endif
