/* Two PNG files, compared as they are read. To hold them whole would cost a third of the time. */
#include "golden/compare.h"

#include "base/context.h"
#include "base/parallel.h"
#include "geom/box.h"
#include "golden/png-bands.h"

#include <pthread.h>
#include <sys/param.h>

typedef struct stream {
    cel_png_bands_t *bands;
    int read; /* how many bands */
    bool is_busy;
} stream_t;

typedef struct comparison {
    cel_diff_options_t options;
    int band_count;
    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t changed;
    stream_t streams[2];
    bool has_failed;
    cel_diff_result_t result;
} comparison_t;

static bool
compare_band(comparison_t *comparison, int index)
{
    cel_diff_result_t *total = &comparison->result;
    cel_diff_t *diff;

    if (cel_diff_create(cel_png_band(comparison->streams[0].bands, index),
                        cel_png_band(comparison->streams[1].bands, index), &comparison->options,
                        &diff, NULL) != CEL_OK)
        return false;
    cel_diff_result_t part = diff->result;
    cel_diff_destroy(diff);
    part.bounds.y += index * CEL_PNG_BAND_ROWS;
    total->differing += part.differing;
    total->excused += part.excused;
    total->max_delta = MAX(total->max_delta, part.max_delta);
    if (part.differing > 0)
        total->bounds = cel_rect_union(total->bounds, part.bounds);
    return true;
}

/* A stream may run ahead of the other by the bands that it keeps. NULL if neither can go on now. */
static stream_t *
choose_stream(comparison_t *comparison, size_t preferred)
{
    for (size_t i = preferred; i < preferred + 2; i++) {
        stream_t *stream = &comparison->streams[i % 2];
        if (!stream->is_busy && stream->read < comparison->band_count &&
            stream->read - comparison->streams[1 - i % 2].read < CEL_PNG_BANDS_KEPT)
            return stream;
    }
    return NULL;
}

/* Whoever reads a band second compares it. One thread alone can do all the work. */
static cel_status_t
work(void *data, size_t index, int worker, cel_error_t *error)
{
    comparison_t *comparison = data;
    stream_t *streams = comparison->streams;

    (void)worker, (void)error;
    pthread_mutex_lock(&comparison->lock);
    while (!comparison->has_failed &&
           MIN(streams[0].read, streams[1].read) < comparison->band_count) {
        stream_t *stream = choose_stream(comparison, index);
        if (!stream) {
            pthread_cond_wait(&comparison->changed, &comparison->lock);
            continue;
        }
        stream->is_busy = true;
        pthread_mutex_unlock(&comparison->lock);
        bool is_read = cel_png_bands_advance(stream->bands);
        pthread_mutex_lock(&comparison->lock);
        stream->is_busy = false;
        int band = stream->read++;
        if (!is_read ||
            (MIN(streams[0].read, streams[1].read) > band && !compare_band(comparison, band)))
            comparison->has_failed = true;
        pthread_cond_signal(&comparison->changed);
    }
    pthread_mutex_unlock(&comparison->lock);
    return CEL_OK;
}

bool
cel_diff_png_files(const cel_context_t *context, const char *const paths[2],
                   const cel_diff_options_t *options, int jobs, cel_diff_result_t *result)
{
    comparison_t comparison = {.lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER};
    int widths[2] = {0}, heights[2] = {0};

    cel_options_read(&comparison.options, sizeof comparison.options, options);
    /* These go by a pixel's place or its neighbours. */
    if (comparison.options.threshold != 0 || comparison.options.ignore_antialiasing ||
        comparison.options.ignored_count > 0)
        return false;
    for (size_t i = 0; i < 2; i++)
        comparison.streams[i].bands =
            cel_png_bands_open(context, paths[i], &widths[i], &heights[i]);
    comparison.has_failed = !comparison.streams[0].bands || !comparison.streams[1].bands ||
                            widths[0] != widths[1] || heights[0] != heights[1];
    comparison.band_count = cel_png_band_count(heights[0]);
    comparison.result =
        (cel_diff_result_t){.same_size = true, .width = widths[0], .height = heights[0]};
    if (!comparison.has_failed)
        cel_parallel_for(2, jobs, work, &comparison, NULL);
    for (size_t i = 0; i < 2; i++)
        cel_png_bands_close(comparison.streams[i].bands);
    pthread_cond_destroy(&comparison.changed);
    pthread_mutex_destroy(&comparison.lock);
    if (comparison.has_failed)
        return false;
    *result = comparison.result;
    result->passed = cel_diff_is_within(result, &comparison.options);
    return true;
}
