#include "golden/compare.h"

#include "base/context.h"
#include "image/cpu.h"

#include <sys/param.h>

/* Pixels are passed over, or measured, this many at a time. */
enum {
    RUN = 64
};

typedef struct comparison {
    const cel_image_t *expected, *actual;
    cel_diff_options_t options;
    cel_light_table_t light;
    bool avx2;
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

static bool
is_excused(const comparison_t *comparison, int x, int y, int delta)
{
    const cel_diff_options_t *options = &comparison->options;
    const cel_image_t *expected = comparison->expected, *actual = comparison->actual;

    if (delta <= options->tolerance)
        return true;
    if (options->threshold > 0 &&
        cel_perceived_distance(&comparison->light, cel_image_at(expected, x, y),
                               cel_image_at(actual, x, y),
                               index_of(&comparison->result, x, y)) <= options->threshold)
        return true;
    return options->ignore_antialiasing && cel_is_antialiased(expected, actual, x, y);
}

/* Calls come in reading order. */
static inline void
count_differing(comparison_t *comparison, int x, int y, int delta)
{
    if (comparison->result.differing++ == 0)
        comparison->top = y;
    comparison->bottom = y + 1;
    comparison->left = MIN(comparison->left, x);
    comparison->right = MAX(comparison->right, x + 1);
    comparison->result.max_delta = MAX(comparison->result.max_delta, delta);
}

static void
compare_run(comparison_t *comparison, int left, int y, int count, uint8_t *restrict marks)
{
    const uint8_t *expected = cel_image_at(comparison->expected, left, y),
                  *actual = cel_image_at(comparison->actual, left, y);
    uint8_t deltas[RUN];

    if (memcmp(expected, actual, 4 * (size_t)count) == 0)
        return;
    cel_measure_deltas(deltas, expected, actual, (size_t)count, comparison->avx2);
    for (int i = 0; i < count; i++) {
        if (deltas[i] == 0 || marks[i] == CEL_MARK_IGNORED)
            continue;
        if (is_excused(comparison, left + i, y, deltas[i])) {
            marks[i] = CEL_MARK_EXCUSED;
            comparison->result.excused++;
        } else {
            marks[i] = CEL_MARK_DIFFERING;
            count_differing(comparison, left + i, y, deltas[i]);
        }
    }
}

static void
compare_row(comparison_t *comparison, int y, uint8_t *marks)
{
    int expected_width = y < comparison->expected->height ? comparison->expected->width : 0;
    int actual_width = y < comparison->actual->height ? comparison->actual->width : 0;
    int shared = MIN(expected_width, actual_width);

    for (int x = 0; x < shared; x += RUN)
        compare_run(comparison, x, y, MIN(RUN, shared - x), marks + x);
    for (int x = shared; x < MAX(expected_width, actual_width); x++) {
        if (marks[x] != CEL_MARK_IGNORED) {
            marks[x] = CEL_MARK_DIFFERING;
            count_differing(comparison, x, y, 255);
        }
    }
}

static void
compare(comparison_t *comparison, uint8_t *marks)
{
    const cel_diff_options_t *options = &comparison->options;
    cel_diff_result_t *result = &comparison->result;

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

    /* One rounding, as the budget had when it was read, so that exactly 0.57% is within 0.57%. */
    double percent = 100 * (double)result->differing / ((double)result->width * result->height);
    result->passed = result->same_size &&
                     (result->differing <= options->max_pixels || percent <= options->max_percent);
}

cel_status_t
cel_diff_create(const cel_image_t *expected, const cel_image_t *actual,
                const cel_diff_options_t *options, cel_diff_t **diff, cel_error_t *error)
{
    comparison_t comparison = {
        .expected = expected,
        .actual = actual,
        .avx2 = cel_use_avx2(),
        .result.same_size = expected->width == actual->width && expected->height == actual->height,
        .result.width = MAX(expected->width, actual->width),
        .result.height = MAX(expected->height, actual->height),
    };

    cel_options_read(&comparison.options, sizeof comparison.options, options);
    CEL_TRY(check_options(&comparison.options, error));
    cel_diff_t *made =
        calloc(1, sizeof *made + index_of(&comparison.result, 0, comparison.result.height));
    if (!made)
        return cel_out_of_memory(error);
    compare(&comparison, made->marks);
    made->result = comparison.result;
    *diff = made;
    return CEL_OK;
}

void
cel_diff_destroy(cel_diff_t *diff)
{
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
            count += marks[x] == CEL_MARK_DIFFERING;
    }
    return count;
}
