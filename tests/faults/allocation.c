#include "faults/failing-heap.h"
#include "faults/jobs.h"
#include "support/support.h"

/* Fails each allocation in turn. The job must say so or give the same result, and leak nothing. */
static void
starve(job_t *job)
{
    uint64_t expected = 0;
    long spared = 0;

    jobs_prepare();
    assert_ok(job(&expected, &test_error));
    for (bool refused = true; refused; spared++) {
        long blocks = heap_live_blocks();
        uint64_t result = 0;
        cel_error_t error = {0};

        heap_fail_after(spared);
        cel_status_t status = job(&result, &error);
        refused = heap_recover();
        if (status == CEL_OK)
            ck_assert_msg(result == expected, "allocation %ld: the result silently differs",
                          spared);
        else
            ck_assert_msg(refused && status == CEL_ERROR_MEMORY && error.status == status &&
                              strstr(error.message, "memory"),
                          "allocation %ld: status %d, \"%s\"", spared, status, error.message);
        ck_assert_msg(heap_live_blocks() == blocks, "allocation %ld: %ld blocks leak", spared,
                      heap_live_blocks() - blocks);
    }
    ck_assert_int_gt(spared, 5);
}

TEST(loading_posing_and_saving)
{
    starve(job_load_pose_and_save);
}

TEST(importing_cocos)
{
    starve(job_import_cocos);
}

TEST(rendering_layers)
{
    starve(job_render_layers);
}

TEST(rendering_text)
{
    starve(job_render_text);
}

TEST(rendering_sequences)
{
    starve(job_render_sequence);
}

TEST(comparing_images)
{
    starve(job_diff);
}

TEST(packing_and_unpacking)
{
    for (job_atlas_format = CEL_ATLAS_JSON; job_atlas_format <= CEL_ATLAS_CSS; job_atlas_format++)
        starve(job_pack_and_unpack);
}

TEST(packing_a_project)
{
    starve(job_pack_project);
}

TEST(updating_goldens)
{
    starve(job_update_goldens);
}

TEST(reporting_failed_goldens)
{
    starve(job_report_failures);
}

TEST(reviewing_changes)
{
    starve(job_review_changes);
}

TEST(comparing_art_files)
{
    starve(job_compare_sprites);
    starve(job_compare_maps);
    starve(job_compare_levels);
}
