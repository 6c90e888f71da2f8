/* Bands of rows are filtered and deflated apart from each other, each while it is in the cache. */
#include "base/parallel.h"
#include "image/png-compress.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    BAND_BYTES = 384 << 10,
    ADLER_MODULUS = 65521,
    ZLIB_HEADER_SIZE = 2,
    ZLIB_TRAILER_SIZE = 4
};

typedef struct scratch {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    uint8_t filtered[];
} scratch_t;

typedef struct band {
    uint8_t *bytes; /* set from when it is compressed until the sink has had it */
    size_t size, filtered_size;
    uint32_t adler;
} band_t;

typedef struct encoder {
    const cel_png_rows_t *rows;
    cel_png_sink_t sink;
    size_t band_height, band_count;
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

static size_t
filter_band(const encoder_t *encoder, size_t index, uint8_t *filtered)
{
    const cel_png_rows_t *rows = encoder->rows;
    size_t top = index * encoder->band_height, left = (size_t)rows->image->height - top;
    size_t height = left < encoder->band_height ? left : encoder->band_height;

    for (size_t y = 0; y < height; y++)
        cel_png_filter_row(rows, (int)(top + y), CEL_PNG_PAETH, filtered + y * rows->stride);
    return height * rows->stride;
}

static bool
deflate_band(scratch_t *scratch, bool is_first, bool is_last, band_t *band)
{
    /* Noise is stored as it is, with five bytes before every 64 kB. */
    size_t room = band->filtered_size + band->filtered_size / 1024 + 1024;
    struct isal_zstream *stream = &scratch->stream;

    band->bytes = malloc(ZLIB_HEADER_SIZE + room + ZLIB_TRAILER_SIZE);
    if (!band->bytes)
        return false;
    band->bytes[0] = 0x78;
    band->bytes[1] = 0x01;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = scratch->tables;
    stream->level_buf_size = sizeof scratch->tables;
    stream->flush = is_last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = is_last;
    stream->next_in = scratch->filtered;
    stream->avail_in = (uint32_t)band->filtered_size;
    stream->next_out = band->bytes + (is_first ? ZLIB_HEADER_SIZE : 0);
    stream->avail_out = (uint32_t)room;
    if (isal_deflate_stateless(stream) != COMP_OK) {
        free(band->bytes);
        return false;
    }
    band->size = (size_t)(stream->next_out - band->bytes);
    return true;
}

/* Passes on the bands whose turn has come, so that few are ever held. */
static cel_status_t
deliver(encoder_t *encoder, cel_error_t *error)
{
    while (encoder->delivered < encoder->band_count && encoder->bands[encoder->delivered].bytes) {
        band_t *band = &encoder->bands[encoder->delivered];
        encoder->adler = join_adler(encoder->adler, band->adler, band->filtered_size);
        if (encoder->delivered + 1 == encoder->band_count) {
            cel_png_store_number(band->bytes + band->size, encoder->adler);
            band->size += ZLIB_TRAILER_SIZE;
        }
        cel_status_t status =
            encoder->sink.write(encoder->sink.data, band->bytes, band->size, error);
        free(band->bytes);
        band->bytes = NULL;
        CEL_TRY(status);
        encoder->delivered++;
    }
    return CEL_OK;
}

static cel_status_t
encode_band(void *data, size_t index, int worker, cel_error_t *error)
{
    encoder_t *encoder = data;

    if (!encoder->scratches[worker])
        encoder->scratches[worker] =
            malloc(sizeof(scratch_t) + encoder->band_height * encoder->rows->stride);
    scratch_t *scratch = encoder->scratches[worker];
    if (!scratch)
        return cel_out_of_memory(error);
    band_t band = {.filtered_size = filter_band(encoder, index, scratch->filtered)};
    band.adler = libdeflate_adler32(1, scratch->filtered, band.filtered_size);
    if (!deflate_band(scratch, index == 0, index + 1 == encoder->band_count, &band))
        return cel_out_of_memory(error);

    pthread_mutex_lock(&encoder->lock);
    encoder->bands[index] = band;
    cel_status_t status = deliver(encoder, error);
    pthread_mutex_unlock(&encoder->lock);
    return status;
}

cel_status_t
cel_png_compress_fast(const cel_png_rows_t *rows, int jobs, cel_png_sink_t sink, cel_error_t *error)
{
    encoder_t encoder = {.rows = rows,
                         .sink = sink,
                         .band_height = BAND_BYTES / rows->stride + 1,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .adler = 1};

    jobs = cel_job_count(jobs);
    encoder.band_count = ((size_t)rows->image->height - 1) / encoder.band_height + 1;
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
