#include "golden/compare.h"

#include "base/context.h"
#include "image/cpu.h"

#include <stdio.h>

/* Two images within the limits pass this only if one is very wide and the other very tall. */
#define LARGEST_AREA 0x1p30

typedef struct comparison {
    const cel_image_t *expected, *actual;
    cel_diff_options_t options;
    cel_light_table_t light;
    int first_row; /* in whole images, if these are bands of them */
    bool avx2;
    bool differs_in_8_bits;
    cel_diff_result_t result;
    int left, top, right, bottom; /* of the differing pixels; the last two are past them */
} comparison_t;

static cel_status_t
check_options(const cel_diff_options_t *options, cel_error_t *error)
{
    if (options->tolerance < 0 || options->tolerance > 255)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "tolerance: expected 0 to 255, not %d",
                        options->tolerance);
    if (!(options->threshold >= 0 && options->threshold <= 1))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "threshold: expected 0 to 1, not %g",
                        options->threshold);
    if (!(options->max_percent >= 0 && options->max_percent <= 100))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "max_percent: expected 0 to 100, not %g",
                        options->max_percent);
    for (size_t i = 0; i < options->ignored_count; i++) {
        if (!options->ignored || options->ignored[i].width < 0 || options->ignored[i].height < 0)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "ignored[%zu]: expected a region with sides from 0", i);
    }
    return CEL_OK;
}

static cel_rect_t
clip_to_area(cel_rect_t region, const cel_diff_result_t *area)
{
    int left = MAX(region.x, 0), top = MAX(region.y, 0);
    int64_t width = MIN((int64_t)region.x + region.width, area->width) - left;
    int64_t height = MIN((int64_t)region.y + region.height, area->height) - top;

    return width > 0 && height > 0 ? (cel_rect_t){left, top, (int)width, (int)height}
                                   : (cel_rect_t){0};
}

static size_t
index_of(const cel_diff_result_t *area, int x, int y)
{
    return (size_t)y * (size_t)area->width + (size_t)x;
}

/* Marks what is past the tolerance as differing. Like tally(), it is shaped to be vectorised. */
static void
apply_tolerance(cel_pixel_run_t *run, uint8_t tolerance)
{
    for (int i = 0; i < CEL_PIXEL_RUN; i++) {
        uint8_t changed = run->deltas[i] > tolerance ? CEL_MARK_DIFFERING : CEL_MARK_EXCUSED;
        bool is_changed = (run->deltas[i] != 0) & (run->marks[i] != CEL_MARK_IGNORED);
        run->marks[i] = is_changed ? changed : run->marks[i];
    }
}

/* Runs come in reading order. */
static void
tally(comparison_t *comparison, const cel_pixel_run_t *run, int x, int y)
{
    cel_diff_result_t *result = &comparison->result;
    uint8_t differing = 0, excused = 0, max_delta = 0, left = CEL_PIXEL_RUN, right = 0;

    for (int i = 0; i < CEL_PIXEL_RUN; i++) {
        uint8_t counts = run->marks[i] == CEL_MARK_DIFFERING ? 255 : 0;
        uint8_t delta = run->deltas[i] & counts, first = (uint8_t)(i | ~counts),
                end = (uint8_t)((i + 1) & counts);
        differing = (uint8_t)(differing + (counts & 1));
        excused = (uint8_t)(excused + (run->marks[i] == CEL_MARK_EXCUSED));
        max_delta = MAX(max_delta, delta);
        left = MIN(left, first);
        right = MAX(right, end);
    }
    result->excused += excused;
    if (differing == 0)
        return;
    if (result->differing == 0)
        comparison->top = y;
    comparison->bottom = y + 1;
    comparison->left = MIN(comparison->left, x + left);
    comparison->right = MAX(comparison->right, x + right);
    result->differing += differing;
    result->max_delta = MAX(result->max_delta, max_delta);
}

static const uint16_t *
deep_at(const cel_image_t *image, int x, int y)
{
    return image->deep ? cel_image_deep_at(image, x, y) : NULL;
}

static void
compare_run(comparison_t *comparison, int x, int y, size_t count, uint8_t *marks)
{
    const cel_diff_options_t *options = &comparison->options;
    const uint8_t *expected = cel_image_at(comparison->expected, x, y),
                  *actual = cel_image_at(comparison->actual, x, y);
    const uint16_t *deep[] = {deep_at(comparison->expected, x, y),
                              deep_at(comparison->actual, x, y)};
    bool is_same = memcmp(expected, actual, 4 * count) == 0;

    if (deep[0] && deep[1] ? memcmp(deep[0], deep[1], 4 * count * sizeof **deep) == 0
                           : is_same && !deep[0] && !deep[1])
        return;
    comparison->differs_in_8_bits |= !is_same;
    cel_pixel_run_t run = {expected,
                           actual,
                           count,
                           index_of(&comparison->result, x, comparison->first_row + y),
                           comparison->avx2,
                           {0},
                           {0}};
    memcpy(run.marks, marks, count);
    if (deep[0] || deep[1])
        cel_measure_deep_deltas(&run, deep[0], deep[1]);
    else
        cel_measure_deltas(&run);
    apply_tolerance(&run, (uint8_t)options->tolerance);
    if (options->threshold > 0)
        cel_excuse_imperceptible(&comparison->light, options->threshold, &run);
    for (int i = 0; options->ignore_antialiasing && i < CEL_PIXEL_RUN; i++) {
        if (run.marks[i] == CEL_MARK_DIFFERING &&
            cel_is_antialiased(comparison->expected, comparison->actual, x + i, y))
            run.marks[i] = CEL_MARK_EXCUSED;
    }
    tally(comparison, &run, x, y);
    memcpy(marks, run.marks, count);
}

/* Nothing but an ignored region excuses pixels that only one image has. */
static void
mark_unmatched(comparison_t *comparison, int x, int y, size_t count, uint8_t *marks)
{
    cel_pixel_run_t run = {.count = count};

    memcpy(run.marks, marks, count);
    memset(run.deltas, 255, count);
    apply_tolerance(&run, 0);
    tally(comparison, &run, x, y);
    memcpy(marks, run.marks, count);
}

static void
compare_row(comparison_t *comparison, int y, uint8_t *marks)
{
    int expected_width = y < comparison->expected->height ? comparison->expected->width : 0;
    int actual_width = y < comparison->actual->height ? comparison->actual->width : 0;
    int shared = MIN(expected_width, actual_width), end = MAX(expected_width, actual_width);

    for (int x = 0; x < shared; x += CEL_PIXEL_RUN)
        compare_run(comparison, x, y, (size_t)MIN(CEL_PIXEL_RUN, shared - x), marks + x);
    for (int x = shared; x < end; x += CEL_PIXEL_RUN)
        mark_unmatched(comparison, x, y, (size_t)MIN(CEL_PIXEL_RUN, end - x), marks + x);
}

cel_status_t
cel_diff_note_profiles(cel_diff_result_t *result, const cel_profile_t *expected,
                       const cel_profile_t *actual, cel_error_t *error)
{
    char before[CEL_PROFILE_NAME_SIZE], after[CEL_PROFILE_NAME_SIZE];
    bool agree;

    CEL_TRY(cel_profiles_agree(expected, actual, &agree, error));
    result->profile_changed = !agree;
    if (agree)
        return CEL_OK;
    cel_profile_name(expected, before);
    cel_profile_name(actual, after);
    snprintf(result->remark, sizeof result->remark, "colour profile %s → %s%s", before,
             strcmp(before, after) == 0 ? "another " : "", after);
    return CEL_OK;
}

bool
cel_diff_is_within(const cel_diff_result_t *result, const cel_diff_options_t *options)
{
    /* One rounding, as the budget had when it was read, so that exactly 0.57% is within 0.57%. */
    double percent = 100 * (double)result->differing / ((double)result->width * result->height);

    return result->same_size && !result->profile_changed &&
           (result->differing <= options->max_pixels || percent <= options->max_percent);
}

static void
compare(comparison_t *comparison, uint8_t *marks)
{
    const cel_diff_options_t *options = &comparison->options;
    cel_diff_result_t *result = &comparison->result;

    memset(marks, CEL_MARK_SAME, index_of(result, 0, result->height));
    for (size_t i = 0; i < options->ignored_count; i++) {
        cel_rect_t region = clip_to_area(options->ignored[i], result);
        for (int y = region.y; y < region.y + region.height; y++)
            memset(marks + index_of(result, region.x, y), CEL_MARK_IGNORED, (size_t)region.width);
    }
    if (options->threshold > 0)
        cel_light_table_init(&comparison->light);
    comparison->left = result->width;
    for (int y = 0; y < result->height; y++)
        compare_row(comparison, y, marks + index_of(result, 0, y));
    if (result->differing > 0)
        result->bounds =
            (cel_rect_t){comparison->left, comparison->top, comparison->right - comparison->left,
                         comparison->bottom - comparison->top};
    if (result->differing > 0 && result->same_size && !comparison->differs_in_8_bits &&
        !result->profile_changed)
        snprintf(result->remark, sizeof result->remark,
                 "16-bit samples differ, by too little to show in 8 bits");
    result->passed = cel_diff_is_within(result, options);
}

cel_status_t
cel_diff_create_band(const cel_image_t *expected, const cel_image_t *actual, int first_row,
                     const cel_diff_options_t *options, cel_diff_t **diff, cel_error_t *error)
{
    comparison_t comparison = {
        .expected = expected,
        .actual = actual,
        .first_row = first_row,
        .avx2 = cel_use_avx2(),
        .result.same_size = expected->width == actual->width && expected->height == actual->height,
        .result.width = MAX(expected->width, actual->width),
        .result.height = MAX(expected->height, actual->height),
    };

    cel_options_read(&comparison.options, sizeof comparison.options, options);
    CEL_TRY(check_options(&comparison.options, error));
    if ((double)comparison.result.width * comparison.result.height > LARGEST_AREA)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "%dx%d and %dx%d span too large an area to compare",
                        expected->width, expected->height, actual->width, actual->height);
    CEL_TRY(cel_diff_note_profiles(&comparison.result, expected->profile, actual->profile, error));
    cel_diff_t *made = malloc(sizeof *made);
    if (made)
        made->marks = malloc(index_of(&comparison.result, 0, comparison.result.height));
    if (!made || !made->marks) {
        free(made);
        return cel_out_of_memory(error);
    }
    compare(&comparison, made->marks);
    made->result = comparison.result;
    *diff = made;
    return CEL_OK;
}

cel_status_t
cel_diff_create(const cel_image_t *expected, const cel_image_t *actual,
                const cel_diff_options_t *options, cel_diff_t **diff, cel_error_t *error)
{
    return cel_diff_create_band(expected, actual, 0, options, diff, error);
}

void
cel_diff_destroy(cel_diff_t *diff)
{
    if (diff)
        free(diff->marks);
    free(diff);
}

const cel_diff_result_t *
cel_diff_result(const cel_diff_t *diff)
{
    return &diff->result;
}

uint64_t
cel_diff_count(const cel_diff_t *diff, cel_rect_t region)
{
    uint64_t count = 0;

    region = clip_to_area(region, &diff->result);
    for (int y = region.y; y < region.y + region.height; y++) {
        const uint8_t *marks = diff->marks + index_of(&diff->result, region.x, y);
        for (int x = 0; x < region.width; x++)
            count += (marks[x] & CEL_MARK_MASK) == CEL_MARK_DIFFERING;
    }
    return count;
}
