/* One shot and its golden, on the way from reading them to an outcome. */
#ifndef CEL_GOLDEN_SUITE_CHECK_SHOT_H
#define CEL_GOLDEN_SUITE_CHECK_SHOT_H

#include "golden/suite/drawn-shot.h"
#include "golden/suite/pair.h"

typedef struct cel_shot_check {
    cel_test_run_t *run;
    cel_shot_entry_t *entry;
    cel_drawn_shot_t drawn;
    char *manifest_path;
    cel_golden_pair_t stored; /* where the golden is now: under its old name, if it has one */
    char *stored_manifest;
    cel_image_t *golden;
    cel_bytes_t manifest_text; /* read together with the golden; all zeros if it could not be */
    cel_diff_t *diff;
    cel_manifest_t old, new; /* all zeros where there is none */
    bool is_merged;     /* two branches changed the golden, and left its manifest in conflict */
    cel_error_t remark; /* why the golden or its manifest is of no use */
} cel_shot_check_t;

/* Compares the picture as it is drawn now, in place of any earlier comparison. */
cel_status_t cel_check_compare(cel_shot_check_t *check, cel_error_t *error);

/* Gives a shot that differs its causes and its message. */
cel_status_t cel_check_explain(cel_shot_check_t *check, cel_error_t *error);

cel_status_t cel_check_keep_pictures(cel_shot_check_t *check, cel_error_t *error);

/* Settles the outcome, and writes or moves the golden if the run asks for that. */
cel_status_t cel_check_conclude(cel_shot_check_t *check, cel_error_t *error);

#endif
