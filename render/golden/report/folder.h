#ifndef CEL_GOLDEN_REPORT_FOLDER_H
#define CEL_GOLDEN_REPORT_FOLDER_H

#include "golden/suite/suite.h"

/* `filed` is as in cel_results_reading_t. A shot that is replaced must be mapped to NULL there. */
typedef cel_status_t (*cel_report_editor_t)(void *data, cel_suite_t *whole, cel_map_t *filed,
                                            cel_error_t *error);

/* Under the folder's lock, reads any report there into the empty `whole`, edits it and writes it.
 */
cel_status_t cel_report_edit(const char *folder, cel_suite_t *whole, cel_report_editor_t edit,
                             void *data, cel_error_t *error);

#endif
