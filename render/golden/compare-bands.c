/* Two PNG files, compared as they are read. To hold them whole would cost a third of the time. */
#include "golden/compare.h"

#include "base/context.h"
#include "base/parallel.h"
#include "geom/box.h"
#include "image/cpu.h"
#include "image/png-bands.h"

#include <pthread.h>
#include <stdlib.h>

/* Stages 0 and 1 inflate a file each. */
enum {
    COMPARING = 2,
    STAGE_COUNT
};

typedef struct stage {
    int done; /* how many bands */
    bool is_busy;
} stage_t;

typedef struct comparison {
    cel_diff_options_t options;
    int band_count;
    cel_png_bands_t *files[2];
    cel_diff_result_t result;
    uint8_t *marks;       /* NULL if only the counts are wanted */
    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t changed;
    stage_t stages[STAGE_COUNT];
    bool has_failed;
} comparison_t;

/* `marks` is NULL if all are the same. */
static void
keep_marks(const comparison_t *comparison, int index, const cel_image_t *band, const uint8_t *marks)
{
    size_t count = cel_image_bytes(band) / 4;

    if (!comparison->marks)
        return;
    uint8_t *kept = comparison->marks + (size_t)index * CEL_PNG_BAND_ROWS * (size_t)band->width;
    if (marks)
        memcpy(kept, marks, count);
    else
        memset(kept, CEL_MARK_SAME, count);
    cel_shade_marks(kept, band->pixels, count, cel_use_avx2());
}

static bool
compare_band(comparison_t *comparison, int index)
{
    cel_png_bands_t **files = comparison->files;
    cel_diff_result_t *total = &comparison->result;
    bool are_alike = cel_png_bands_are_alike(files[0], files[1], index);
    const cel_image_t *first = cel_png_bands_unfilter(files[0], index);
    cel_diff_t *diff;

    if (!first)
        return false;
    if (are_alike) {
        cel_png_bands_skip(files[1], first);
        keep_marks(comparison, index, first, NULL);
        return true;
    }
    const cel_image_t *second = cel_png_bands_unfilter(files[1], index);
    if (!second || cel_diff_create_band(first, second, index * CEL_PNG_BAND_ROWS,
                                        &comparison->options, &diff, NULL) != CEL_OK)
        return false;
    cel_diff_result_t part = diff->result;
    keep_marks(comparison, index, first, diff->marks);
    cel_diff_destroy(diff);
    part.bounds.y += index * CEL_PNG_BAND_ROWS;
    total->differing += part.differing;
    total->excused += part.excused;
    total->max_delta = MAX(total->max_delta, part.max_delta);
    if (part.differing > 0)
        total->bounds = cel_rect_union(total->bounds, part.bounds);
    return true;
}

static bool
can_run(const comparison_t *comparison, size_t stage)
{
    const stage_t *stages = comparison->stages;
    int limit = stage == COMPARING
                    ? MIN(stages[0].done, stages[1].done)
                    : MIN(stages[COMPARING].done + CEL_PNG_BANDS_KEPT, comparison->band_count);

    return !stages[stage].is_busy && stages[stage].done < limit;
}

/* A thread keeps to its own file, and compares when that is ahead. STAGE_COUNT if nothing can run.
 */
static size_t
choose_stage(const comparison_t *comparison, size_t own)
{
    bool is_behind = comparison->stages[own].done <= comparison->stages[1 - own].done;
    const size_t order[] = {is_behind ? own : COMPARING, is_behind ? COMPARING : own, 1 - own};

    for (size_t i = 0; i < STAGE_COUNT; i++)
        if (can_run(comparison, order[i]))
            return order[i];
    return STAGE_COUNT;
}

/* One thread alone can do all the work. */
static cel_status_t
work(void *data, size_t index, int worker, cel_error_t *error)
{
    comparison_t *comparison = data;
    stage_t *stages = comparison->stages;

    (void)worker, (void)error;
    pthread_mutex_lock(&comparison->lock);
    while (!comparison->has_failed && stages[COMPARING].done < comparison->band_count) {
        size_t stage = choose_stage(comparison, index);
        if (stage == STAGE_COUNT) {
            pthread_cond_wait(&comparison->changed, &comparison->lock);
            continue;
        }
        int band = stages[stage].done;
        stages[stage].is_busy = true;
        pthread_mutex_unlock(&comparison->lock);
        bool is_done = stage == COMPARING ? compare_band(comparison, band)
                                          : cel_png_bands_inflate(comparison->files[stage], band);
        pthread_mutex_lock(&comparison->lock);
        stages[stage] = (stage_t){.done = band + 1};
        comparison->has_failed |= !is_done;
        pthread_cond_signal(&comparison->changed);
    }
    pthread_mutex_unlock(&comparison->lock);
    return CEL_OK;
}

bool
cel_diff_png_files(const cel_context_t *context, const char *const paths[2],
                   const cel_diff_options_t *options, int jobs, bool drawable, cel_diff_t *diff)
{
    comparison_t comparison = {.lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER};
    int widths[2] = {0}, heights[2] = {0};

    cel_options_read(&comparison.options, sizeof comparison.options, options);
    /* A bad threshold needs a message, and the others go by more than one band. */
    if (!(comparison.options.threshold >= 0 && comparison.options.threshold <= 1) ||
        comparison.options.ignore_antialiasing || comparison.options.ignored_count > 0)
        return false;
    for (size_t i = 0; i < 2; i++)
        comparison.files[i] = cel_png_bands_open(context, paths[i], &widths[i], &heights[i]);
    comparison.has_failed = !comparison.files[0] || !comparison.files[1] ||
                            widths[0] != widths[1] || heights[0] != heights[1];
    comparison.band_count = cel_png_band_count(heights[0]);
    comparison.result =
        (cel_diff_result_t){.same_size = true, .width = widths[0], .height = heights[0]};
    if (!comparison.has_failed)
        comparison.has_failed =
            cel_diff_note_profiles(&comparison.result, cel_png_bands_profile(comparison.files[0]),
                                   cel_png_bands_profile(comparison.files[1]), NULL) != CEL_OK;
    if (!comparison.has_failed && drawable) {
        comparison.marks = malloc((size_t)widths[0] * (size_t)heights[0]);
        comparison.has_failed = !comparison.marks;
    }
    if (!comparison.has_failed)
        cel_parallel_for(2, jobs, work, &comparison, NULL);
    for (size_t i = 0; i < 2; i++)
        cel_png_bands_close(comparison.files[i]);
    pthread_cond_destroy(&comparison.changed);
    pthread_mutex_destroy(&comparison.lock);
    if (comparison.has_failed) {
        free(comparison.marks);
        return false;
    }
    *diff = (cel_diff_t){comparison.result, comparison.marks};
    diff->result.passed = cel_diff_is_within(&diff->result, &comparison.options);
    return true;
}
