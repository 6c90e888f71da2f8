/* The one comparison of two sides: scenes, canvases, images and animations alike. */
#ifndef CEL_GOLDEN_SUITE_CHECK_H
#define CEL_GOLDEN_SUITE_CHECK_H

#include "golden/suite/side.h"

typedef struct cel_check {
    cel_test_run_t *run;
    cel_shot_entry_t *entry;
    cel_shot_t *shot; /* the entry's */
    cel_side_t expected, actual;
    cel_diff_options_t options;
    size_t frames_read;
    cel_diff_t *diff;   /* of the latest frames */
    bool is_migrated;   /* it passes only because the golden's edition is older */
    bool has_pictures;  /* the shot has them already */
    cel_error_t growth; /* of an ignored node, past what it may hide */
} cel_check_t;

/* What two animations differ in. It starts as all zeros. */
typedef struct cel_playback_check {
    cel_buffer_t differing; /* the numbers of the frames that do */
    cel_buffer_t later;     /* the pictures of all but the first of those */
    double elapsed[2];
    cel_error_t timing; /* the first sign of another pace */
} cel_playback_check_t;

/* Takes in the frames that have just been compared. True if they are the first that differ. */
bool cel_playback_note(cel_playback_check_t *playback, cel_check_t *check);

/* Keeps those frames for the report, if they differ and are not the first that do. */
cel_status_t cel_playback_keep(cel_playback_check_t *playback, const cel_check_t *check,
                               cel_error_t *error);

/* Whether the sides differ in their numbers of frames, their pace so far, or their looping. */
bool cel_playback_differs(const cel_playback_check_t *playback, const cel_check_t *check);

/* Adds all of that to the shot's message. */
cel_status_t cel_playback_describe(const cel_playback_check_t *playback, cel_check_t *check,
                                   cel_error_t *error);

/* Gives both sides their manifests, where they have any, with one name for each file. */
cel_status_t cel_check_recall(cel_check_t *check, cel_error_t *error);

/* Passes a shot that differs only as its golden's older edition explains. */
cel_status_t cel_check_migrate(cel_check_t *check, cel_error_t *error);

/* Gives a shot that differs its causes and its message. */
cel_status_t cel_check_explain(cel_check_t *check, cel_error_t *error);

/* Adds to `error` the name of a file that the golden shows and that is gone, if there is one. */
void cel_check_name_lost_file(cel_check_t *check, cel_error_t *error);

/* Keeps the current frames for the report, if the run keeps pictures and the shot has none yet. */
cel_status_t cel_check_keep_pictures(cel_check_t *check, cel_error_t *error);

/* Each settles the outcome, and lets the expected side take the change if the run asks for that. */
cel_status_t cel_check_settle_golden(cel_check_t *check, cel_error_t *error);
cel_status_t cel_check_settle_file(cel_check_t *check, cel_error_t *error);

#endif
