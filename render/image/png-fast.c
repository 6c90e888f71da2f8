/* Bands of rows are filtered and deflated apart from each other, each while it is in the cache. */
#include "base/parallel.h"
#include "image/cpu.h"
#include "image/deflate-repeats.h"
#include "image/deflate-runs.h"
#include "image/png-compress.h"

#include <libdeflate.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    BAND_BYTES = 384 << 10,
    TRIAL_BYTES = 12 << 10,
    LEAST_FOR_TRIAL = 8 * TRIAL_BYTES,
    ADLER_MODULUS = 65521,
    ZLIB_HEADER_SIZE = 2,
    ZLIB_TRAILER_SIZE = 4
};

typedef struct scratch {
    cel_repeat_finder_t finder;
    uint8_t *filtered, *packed;
    uint32_t pixels[]; /* a band's, if they are drawn; then the room for those two */
} scratch_t;

typedef struct band {
    uint8_t *bytes; /* set while it waits for the bands before it */
    size_t size, filtered_size;
    uint32_t adler;
} band_t;

typedef struct encoder {
    cel_png_source_t source;
    cel_png_rows_t rows; /* without an image if the source draws */
    cel_png_sink_t sink;
    size_t band_count;
    scratch_t **scratches; /* one for each worker */
    pthread_mutex_t lock;  /* for all that follows */
    band_t *bands;
    size_t delivered;
    uint32_t adler;
} encoder_t;

/* The checksum of two runs of bytes, from that of each. */
static uint32_t
join_adler(uint32_t first, uint32_t second, uint64_t second_size)
{
    uint64_t carried = (first & 0xffff) + ADLER_MODULUS - 1;
    uint64_t low = carried + (second & 0xffff),
             high = (first >> 16) + (second >> 16) + carried * second_size;

    return (uint32_t)(high % ADLER_MODULUS << 16 | low % ADLER_MODULUS);
}

static scratch_t *
create_scratch(const encoder_t *encoder)
{
    const cel_png_source_t *source = &encoder->source;
    size_t height =
        (size_t)(source->band_height < source->height ? source->band_height : source->height);
    size_t filtered = height * encoder->rows.stride;
    size_t pixels = source->draw ? height * (size_t)source->width : 0;
    scratch_t *scratch = malloc(sizeof(scratch_t) + sizeof(uint32_t) * pixels + filtered +
                                ZLIB_HEADER_SIZE + cel_deflate_bound(filtered) + ZLIB_TRAILER_SIZE);

    if (scratch) {
        scratch->filtered = (uint8_t *)(scratch->pixels + pixels);
        scratch->packed = scratch->filtered + filtered;
    }
    return scratch;
}

static cel_status_t
filter_band(const encoder_t *encoder, size_t index, int worker, size_t *size, cel_error_t *error)
{
    const cel_png_source_t *source = &encoder->source;
    scratch_t *scratch = encoder->scratches[worker];
    cel_png_rows_t rows = encoder->rows;
    int top = (int)index * source->band_height, left = source->height - top;
    cel_image_t band = {source->width, left < source->band_height ? left : source->band_height,
                        (uint8_t *)scratch->pixels, NULL};

    if (source->draw) {
        CEL_TRY(source->draw(source->data, top, worker, &band, error));
        rows.image = &band;
        top = 0;
    }
    for (int y = 0; y < band.height; y++)
        cel_png_filter_row(&rows, top + y, CEL_PNG_PAETH,
                           scratch->filtered + (size_t)y * rows.stride);
    *size = (size_t)band.height * rows.stride;
    return CEL_OK;
}

/* Looking for repeats is slow, so it is first tried on the band's middle, to see if it pays. */
static size_t
deflate_band(scratch_t *scratch, size_t size, bool is_last, uint8_t *out)
{
    cel_huffman_code_t code;

    if (size >= LEAST_FOR_TRIAL) {
        uint8_t *middle = scratch->filtered + (size - TRIAL_BYTES) / 2;
        cel_run_code_fit(&code, scratch->filtered, size);
        size_t plain = cel_deflate_runs(&code, middle, TRIAL_BYTES, true, out);
        if (plain < cel_deflate_repeats(&scratch->finder, middle, TRIAL_BYTES, true, out) * 5 / 4)
            return cel_deflate_runs(&code, scratch->filtered, size, is_last, out);
    }
    return cel_deflate_repeats(&scratch->finder, scratch->filtered, size, is_last, out);
}

static cel_status_t
deliver(encoder_t *encoder, band_t band, cel_error_t *error)
{
    encoder->adler = join_adler(encoder->adler, band.adler, band.filtered_size);
    if (encoder->delivered + 1 == encoder->band_count) {
        cel_png_store_number(band.bytes + band.size, encoder->adler);
        band.size += ZLIB_TRAILER_SIZE;
    }
    CEL_TRY(encoder->sink.write(encoder->sink.data, band.bytes, band.size, error));
    encoder->delivered++;
    return CEL_OK;
}

/* Passes on the bands whose turn has come, so that few are ever held. */
static cel_status_t
deliver_or_keep(encoder_t *encoder, size_t index, band_t band, cel_error_t *error)
{
    if (index != encoder->delivered) {
        uint8_t *copy = malloc(band.size + ZLIB_TRAILER_SIZE);
        if (!copy)
            return cel_out_of_memory(error);
        band.bytes = memcpy(copy, band.bytes, band.size);
        encoder->bands[index] = band;
        return CEL_OK;
    }
    CEL_TRY(deliver(encoder, band, error));
    for (index++; index < encoder->band_count && encoder->bands[index].bytes; index++) {
        CEL_TRY(deliver(encoder, encoder->bands[index], error));
        free(encoder->bands[index].bytes);
        encoder->bands[index].bytes = NULL;
    }
    return CEL_OK;
}

static cel_status_t
encode_band(void *data, size_t index, int worker, cel_error_t *error)
{
    static const uint8_t header[ZLIB_HEADER_SIZE] = {0x78, 0x01};
    encoder_t *encoder = data;
    size_t start = index == 0 ? sizeof header : 0;

    if (!encoder->scratches[worker])
        encoder->scratches[worker] = create_scratch(encoder);
    scratch_t *scratch = encoder->scratches[worker];
    if (!scratch)
        return cel_out_of_memory(error);
    band_t band = {.bytes = memcpy(scratch->packed, header, start)};
    CEL_TRY(filter_band(encoder, index, worker, &band.filtered_size, error));
    band.adler = libdeflate_adler32(1, scratch->filtered, band.filtered_size);
    band.size = start + deflate_band(scratch, band.filtered_size, index + 1 == encoder->band_count,
                                     band.bytes + start);

    pthread_mutex_lock(&encoder->lock);
    cel_status_t status = deliver_or_keep(encoder, index, band, error);
    pthread_mutex_unlock(&encoder->lock);
    return status;
}

static cel_status_t
compress(cel_png_source_t source, cel_png_rows_t rows, int jobs, cel_png_sink_t sink,
         cel_error_t *error)
{
    encoder_t encoder = {.source = source,
                         .rows = rows,
                         .sink = sink,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .adler = 1};

    jobs = cel_job_count(jobs);
    encoder.band_count = (size_t)((source.height - 1) / source.band_height) + 1;
    encoder.bands = calloc(encoder.band_count, sizeof(band_t));
    encoder.scratches = calloc((size_t)jobs, sizeof(scratch_t *));
    cel_status_t status =
        encoder.bands && encoder.scratches
            ? cel_parallel_for(encoder.band_count, jobs, encode_band, &encoder, error)
            : cel_out_of_memory(error);

    for (size_t i = 0; encoder.bands && i < encoder.band_count; i++)
        free(encoder.bands[i].bytes);
    for (int i = 0; encoder.scratches && i < jobs; i++)
        free(encoder.scratches[i]);
    free(encoder.bands);
    free(encoder.scratches);
    pthread_mutex_destroy(&encoder.lock);
    return status;
}

cel_status_t
cel_png_compress_fast(const cel_png_rows_t *rows, int jobs, cel_png_sink_t sink, cel_error_t *error)
{
    const cel_png_source_t source = {rows->image->width, rows->image->height, rows->channels,
                                     (int)(BAND_BYTES / rows->stride) + 1};

    return compress(source, *rows, jobs, sink, error);
}

cel_status_t
cel_png_compress_drawn(const cel_png_source_t *source, int jobs, cel_png_sink_t sink,
                       cel_error_t *error)
{
    const cel_png_rows_t rows = {NULL, source->channels,
                                 1 + (size_t)source->channels * (size_t)source->width,
                                 cel_use_avx2()};

    return compress(*source, rows, jobs, sink, error);
}
