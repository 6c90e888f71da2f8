/* An image against its golden file, for the tests of a C program. */
#include "base/buffer.h"
#include "base/filename.h"
#include "golden/compare.h"
#include "image/encoder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct check {
    const cel_image_t *actual;
    const char *path;
    char *actual_path, *diff_path;
    cel_image_t *expected;
    cel_diff_t *diff;
} check_t;

static bool
is_updating(void)
{
    const char *value = getenv("CELTREE_UPDATE");

    return value && strcmp(value, "1") == 0;
}

static char *
evidence_path(const char *golden, const char *ending)
{
    const char *folder = getenv("CELTREE_FAILURES");
    cel_buffer_t path = {0};

    if (folder && *folder) {
        cel_buffer_printf(&path, "%s/", folder);
        golden = cel_filename_base(golden);
    }
    cel_buffer_add(&path, golden, (size_t)(cel_filename_extension(golden) - golden));
    cel_buffer_text(&path, ending);
    return cel_buffer_take_text(&path);
}

static cel_status_t
save(const cel_image_t *image, const char *path, cel_error_t *error)
{
    cel_png_options_t options = cel_png_options_defaults();

    options.compression = CEL_COMPRESSION_SMALL;
    options.format = &cel_png_encoder.format; /* whatever its name, a golden must lose nothing */
    return cel_image_save(image, path, &options, error);
}

static cel_status_t
compare(check_t *check, const cel_diff_options_t *options, cel_error_t *error)
{
    CEL_TRY(cel_image_load(NULL, check->path, &check->expected, error));
    CEL_TRY(cel_diff_create(check->expected, check->actual, options, &check->diff, error));

    const cel_diff_result_t *result = &check->diff->result;
    if (result->passed)
        return CEL_OK;
    if (!result->same_size)
        return CEL_FAIL(error, CEL_ERROR_DIFFERENT, "%s: expected %dx%d, not %dx%d", check->path,
                        check->expected->width, check->expected->height, check->actual->width,
                        check->actual->height);
    return CEL_FAIL(error, CEL_ERROR_DIFFERENT,
                    "%s: differs in %" PRIu64 " px, by up to %d of 255, within %dx%d at %d,%d",
                    check->path, result->differing, result->max_delta, result->bounds.width,
                    result->bounds.height, result->bounds.x, result->bounds.y);
}

static cel_status_t
leave_evidence(const check_t *check, cel_error_t *error)
{
    cel_image_t *picture;

    CEL_TRY(save(check->actual, check->actual_path, error));
    if (!check->diff)
        return CEL_OK;
    CEL_TRY(cel_diff_draw(check->diff, check->expected, &picture, error));
    cel_status_t status = save(picture, check->diff_path, error);
    cel_image_destroy(picture);
    return status;
}

static cel_status_t
verify(check_t *check, const cel_diff_options_t *options, cel_error_t *error)
{
    cel_error_t cause, trouble;
    cel_status_t status = compare(check, options, &cause);

    unlink(check->actual_path);
    unlink(check->diff_path);
    if (status == CEL_OK)
        return CEL_OK;
    if (status != CEL_ERROR_DIFFERENT && status != CEL_ERROR_NOT_FOUND &&
        status != CEL_ERROR_FORMAT)
        return CEL_FAIL(error, status, "%s", cause.message);
    if (is_updating())
        return save(check->actual, check->path, error);
    if (leave_evidence(check, &trouble) != CEL_OK)
        return CEL_FAIL(error, status, "%s; and no picture of it was saved: %s", cause.message,
                        trouble.message);
    return CEL_FAIL(error, status, "%s; see %s%s%s, and run with CELTREE_UPDATE=1 to accept it",
                    cause.message, check->actual_path, check->diff ? " and " : "",
                    check->diff ? check->diff_path : "");
}

cel_status_t
cel_image_verify(const cel_image_t *actual, const char *path, const cel_diff_options_t *options,
                 cel_error_t *error)
{
    check_t check = {
        actual, path, evidence_path(path, ".actual.png"), evidence_path(path, ".diff.png"),
        NULL,   NULL};
    cel_status_t status = check.actual_path && check.diff_path ? verify(&check, options, error)
                                                               : cel_out_of_memory(error);

    cel_diff_destroy(check.diff);
    cel_image_destroy(check.expected);
    free(check.actual_path);
    free(check.diff_path);
    return status;
}
