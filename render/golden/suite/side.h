/* One of the two sources of pictures that a check compares: a file of pixels, or a drawn shot. */
#ifndef CEL_GOLDEN_SUITE_SIDE_H
#define CEL_GOLDEN_SUITE_SIDE_H

#include "golden/suite/drawn-shot.h"

/* Once `subject` is set, and the rest is zeros, it can be opened. It must stay where it is. */
typedef struct cel_side {
    cel_subject_t subject; /* without a source, it is the stored `golden` */
    const char *golden;
    cel_frame_reader_t *reader;
    cel_drawn_shot_t drawn;

    size_t count;             /* of its frames; 0 if it is absent */
    const cel_image_t *image; /* the current frame */
    double duration;
    cel_error_t problem;

    /* What the picture was drawn from. Each is all zeros where there is none. */
    char *manifest_path;
    cel_bytes_t manifest_text;
    cel_manifest_t manifest; /* after cel_side_recall() */
    bool is_recalled;
    bool is_merged;     /* two branches changed the golden, and left its manifest in conflict */
    cel_error_t remark; /* why the stored manifest is of no use */
} cel_side_t;

/* Opens the side the first time, and moves to its next frame. A failure is left in `problem`. */
void cel_side_advance(cel_side_t *side, cel_test_run_t *run, const cel_shot_entry_t *entry);

/* Reads the frames that are left, to learn whether the file is whole. */
cel_status_t cel_side_drain(cel_side_t *side, size_t frames_read, cel_error_t *error);

/* Fills in the manifest of a scene or a golden. A golden's bad manifest is only remarked on. */
cel_status_t cel_side_recall(cel_side_t *side, cel_error_t *error);

/* Whether the golden's manifest is plainly not its own. This does not pay for parsing. */
bool cel_side_has_stray_manifest(const cel_side_t *side);

void cel_side_finish(cel_side_t *side);

#endif
