/* Blame by frame and by cell: between two files, and against the golden of a renamed scene. */
#include "faults/jobs.h"

#include "base/error.h"
#include "base/map.h"

#include <stdio.h>

#define SCENE(folder, tile)                                                                        \
    "{\"width\": 8, \"height\": 8, \"root\": {\"children\": ["                                     \
    "{\"type\": \"tilemap\", \"cellWidth\": 2, \"cellHeight\": 2, \"cells\": [[1, " tile "]],"     \
    " \"tilesets\": [{\"image\": \"" folder "page.png\"}]},"                                       \
    "{\"type\": \"sprite\", \"atlas\": \"" folder "page.json\", \"frame\": \"f\", \"y\": 4}]}}"

static cel_status_t
put(const char *path, const char *text, cel_error_t *error)
{
    return cel_file_write(path, text, strlen(text), error);
}

static cel_status_t
paint(const char *path, uint8_t red, cel_error_t *error)
{
    uint8_t pixels[4 * 2 * 2] = {red, 0, 0, 255};
    cel_png_options_t options = cel_png_options_defaults();
    cel_image_t *image;

    options.jobs = 1;
    CEL_TRY(cel_image_create(NULL, 2, 2, pixels, &image, error));
    cel_status_t status = cel_image_save(image, path, &options, error);
    cel_image_destroy(image);
    return status;
}

/* Destroys the suite. */
static cel_status_t
mix_causes(uint64_t *result, cel_suite_t *suite, cel_error_t *error)
{
    const cel_shot_t *shot = cel_suite_shot(suite, 0);
    cel_status_t status =
        shot->status == CEL_OK ? CEL_OK : CEL_FAIL(error, shot->status, "%s", shot->message);

    for (size_t i = 0; i < shot->cause_count; i++) {
        const char *text = cel_shot_cause(shot, i)->text;
        *result = *result * 31 + cel_hash(text, strlen(text));
    }
    cel_suite_destroy(suite);
    return status;
}

static cel_status_t
update(uint64_t *result, const cel_suite_options_t *plain, cel_error_t *error)
{
    cel_suite_options_t options = *plain;
    cel_suite_t *suite;

    options.update = true;
    CEL_TRY(cel_suite_run((const char *[]){"r"}, 1, &options, &suite, error));
    return mix_causes(result, suite, error);
}

cel_status_t
job_review_changes(uint64_t *result, cel_error_t *error)
{
    static const char *const made[] = {"r/b/b.json", "r/b/golden/b.png", "r/b/golden/b.manifest",
                                       "r/golden/a.png", "r/golden/a.manifest"};
    cel_suite_options_t plain = cel_suite_options_defaults();
    cel_compare_options_t options = cel_compare_options_defaults();
    cel_suite_t *suite;

    plain.jobs = 1;
    options.suite = &plain;
    for (size_t i = 0; i < sizeof made / sizeof *made; i++)
        remove(made[i]);
    CEL_TRY(put("r/page.json",
                "{\"frames\": {\"f\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}}}, "
                "\"meta\": {\"image\": \"page.png\"}}",
                error));
    CEL_TRY(paint("r/page.png", 255, error));
    CEL_TRY(put("r/a.json", SCENE("", "1"), error));
    CEL_TRY(update(result, &plain, error));
    CEL_TRY(put("r/b/b.json", SCENE("../", "0"), error));
    CEL_TRY(cel_suite_compare(&(cel_file_pair_t){"b", "r/a.json", "r/b/b.json"}, 1, &options,
                              &suite, error));
    CEL_TRY(mix_causes(result, suite, error));
    remove("r/a.json");
    CEL_TRY(paint("r/page.png", 9, error));
    return update(result, &plain, error);
}
