#include "base/memory.h"
#include "faults/jobs.h"
#include "support/support.h"

#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static void
require_the_same_as_in_c(job_t *job, const char *locale)
{
    uint64_t plain = 0, local = 0;

    ck_assert(setlocale(LC_ALL, "C"));
    assert_ok(job(&plain, &test_error));
    ck_assert(setlocale(LC_ALL, locale));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    assert_ok(job(&local, &test_error));
    ck_assert_uint_eq(local, plain);
}

/* Turkish also has an "I" whose lower case is not "i". */
TEST(a_decimal_comma_changes_nothing)
{
    job_t *const jobs[] = {job_load_pose_and_save, job_import_cocos,    job_render_layers,
                           job_render_text,        job_render_sequence, job_update_goldens,
                           job_report_failures};
    char folder[PATH_MAX];
    cel_color_t color;

    jobs_prepare();
    ck_assert_int_eq(system("localedef -i tr_TR -f ISO-8859-9 ./comma"), 0);
    ck_assert(getcwd(folder, sizeof folder) && setenv("LOCPATH", folder, 1) == 0);
    for (size_t i = 0; i < CEL_COUNT(jobs); i++)
        require_the_same_as_in_c(jobs[i], "comma");
    for (job_atlas_format = CEL_ATLAS_JSON; job_atlas_format <= CEL_ATLAS_CSS; job_atlas_format++)
        require_the_same_as_in_c(job_pack_and_unpack, "comma");
    ck_assert(cel_color_parse("WHITE", &color));
}
