/* One use of each part of the library, on one thread, on a copy of tests/support/assets. */
#ifndef CEL_TESTS_FAULTS_JOBS_H
#define CEL_TESTS_FAULTS_JOBS_H

#include <celtree/render.h>

/* Gives a hash of all that it made. */
typedef cel_status_t job_t(uint64_t *result, cel_error_t *error);

job_t job_load_pose_and_save, job_import_cocos, job_render_layers, job_render_text,
    job_render_sequence, job_diff, job_pack_and_unpack, job_pack_project, job_update_goldens,
    job_report_failures, job_review_changes, job_compare_sprites, job_compare_maps,
    job_compare_levels;

/* The format that job_pack_and_unpack() writes. */
extern cel_atlas_format_t job_atlas_format;

/* Fills the working folder with what the jobs read. */
void jobs_prepare(void);

#endif
