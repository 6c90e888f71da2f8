/* The facts of Aseprite, Tiled and LDtk files, and the images that only a map has. */
#include "faults/jobs.h"

#include "base/error.h"
#include "base/map.h"

static cel_status_t
compare(uint64_t *result, const char *first, const char *second, cel_error_t *error)
{
    cel_suite_options_t plain = cel_suite_options_defaults();
    cel_compare_options_t options = cel_compare_options_defaults();
    cel_status_t status = CEL_OK;
    cel_suite_t *suite;

    plain.jobs = 1;
    options.suite = &plain;
    CEL_TRY(
        cel_suite_compare(&(cel_file_pair_t){"art", first, second}, 1, &options, &suite, error));
    for (size_t i = 0; i < cel_suite_shot_count(suite) && status == CEL_OK; i++) {
        const cel_shot_t *shot = cel_suite_shot(suite, i);
        if (shot->status != CEL_OK)
            status = CEL_FAIL(error, shot->status, "%s", shot->message);
        for (size_t j = 0; j < shot->cause_count; j++) {
            const char *text = cel_shot_cause(shot, j)->text;
            *result = *result * 31 + cel_hash(text, strlen(text));
        }
    }
    cel_suite_destroy(suite);
    return status;
}

cel_status_t
job_compare_sprites(uint64_t *result, cel_error_t *error)
{
    return compare(result, "facts.ase", "facts-changed.ase", error);
}

cel_status_t
job_compare_maps(uint64_t *result, cel_error_t *error)
{
    return compare(result, "facts.tmx", "facts-changed.tmx", error);
}

cel_status_t
job_compare_levels(uint64_t *result, cel_error_t *error)
{
    return compare(result, "facts.ldtk", "facts-changed.ldtk", error);
}
