#ifndef CEL_GOLDEN_REPORT_BATCH_H
#define CEL_GOLDEN_REPORT_BATCH_H

#include <celtree/report.h>

#include "golden/suite/suite.h"

/* Moves `entry`, of a run made at `origin`, into the batch. It is all zeros after success. */
cel_status_t cel_report_batch_take(cel_report_batch_t *batch, cel_shot_entry_t *entry,
                                   const cel_origin_t *origin, cel_error_t *error);

#endif
