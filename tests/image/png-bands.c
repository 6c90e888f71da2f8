#include "golden/compare.h"
#include "image/cpu.h"
#include "image/images.h"
#include "image/png.h"

#include <libdeflate.h>

enum {
    MOST_BYTES = 1 << 15
};

typedef struct sample {
    int width, height, channels;
    uint8_t stream[2 * MOST_BYTES];
    size_t size;
} sample_t;

/* Noise under a mix of filters. */
static void
make_sample(sample_t *sample)
{
    static uint8_t rows[MOST_BYTES];
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);

    sample->width = 1 + (int)test_random_below(50);
    sample->height = 64 + (int)test_random_below(90);
    sample->channels = 3 + (int)test_random_below(2);
    size_t stride = 1 + (size_t)(sample->channels * sample->width),
           size = stride * (size_t)sample->height;
    for (size_t i = 0; i < size; i++)
        rows[i] = (uint8_t)test_random_below(i % stride ? 40 : 5);
    sample->size =
        libdeflate_zlib_compress(compressor, rows, size, sample->stream, sizeof sample->stream);
    libdeflate_free_compressor(compressor);
}

static void
save_sample(const sample_t *sample, size_t chunk_size)
{
    cel_buffer_t png = {0};

    cel_png_add_header(&png, sample->width, sample->height, sample->channels);
    for (size_t done = 0; done < sample->size; done += chunk_size)
        cel_png_add_chunk(&png, "IDAT", sample->stream + done,
                          MIN(chunk_size, sample->size - done));
    cel_png_add_chunk(&png, "tEXt", "a\0b", 3);
    cel_png_add_end(&png);
    assert_ok(cel_file_write("sample.png", png.data, png.size, &test_error));
    cel_buffer_finish(&png);
}

/* Without SIMD, libspng reads the file. */
static void
save_reference(void)
{
    cel_image_t *image;

    allow_simd(false);
    assert_ok(cel_image_load(NULL, "sample.png", &image, &test_error));
    assert_ok(cel_image_save(image, "reference.png", NULL, &test_error));
    cel_image_destroy(image);
    allow_simd(true);
}

static bool
compares_in_bands(cel_diff_result_t *result)
{
    cel_context_t context = cel_context_resolve(NULL);
    cel_diff_t diff = {0};
    bool is_compared = cel_diff_png_files(&context, (const char *[]){"sample.png", "reference.png"},
                                          NULL, 2, false, &diff);

    *result = diff.result;
    return is_compared;
}

TEST(a_comparison_in_bands_draws_as_a_whole_one_does)
{
    static sample_t sample;
    const cel_context_t context = cel_context_resolve(NULL);
    const cel_diff_options_t options = {.size = sizeof options, .threshold = 0.1};
    cel_image_t *expected, *actual, *whole, *streamed;
    cel_diff_t *diff, in_bands;
    cel_bytes_t file;

    make_sample(&sample);
    save_sample(&sample, 100);
    assert_ok(cel_image_load(NULL, "sample.png", &expected, &test_error));
    assert_ok(cel_image_load(NULL, "sample.png", &actual, &test_error));
    for (size_t i = cel_image_bytes(actual) / 2; i < cel_image_bytes(actual); i += 7)
        actual->pixels[i] ^= (uint8_t)test_random_below(128);
    assert_ok(cel_image_save(actual, "changed.png", NULL, &test_error));
    assert_ok(cel_diff_create(expected, actual, &options, &diff, &test_error));
    assert_ok(cel_diff_draw(diff, expected, &whole, &test_error));
    ck_assert(diff->result.differing > 0 && diff->result.excused > 0);
    if (cel_diff_png_files(&context, (const char *[]){"sample.png", "changed.png"}, &options, 2,
                           true, &in_bands)) {
        assert_ok(cel_diff_encode(&in_bands, NULL, NULL, &file, &test_error));
        assert_ok(cel_image_decode(NULL, file.data, file.size, &streamed, &test_error));
        ck_assert_mem_eq(streamed->pixels, whole->pixels, cel_image_bytes(whole));
        cel_image_destroy(streamed);
        free(in_bands.marks);
        free(file.data);
    }
    cel_diff_destroy(diff);
    cel_image_destroy(expected);
    cel_image_destroy(actual);
    cel_image_destroy(whole);
}

TEST(bands_hold_what_libspng_reads_wherever_the_chunks_end)
{
    static sample_t sample;

    for (size_t round = 0; round < 60; round++) {
        cel_diff_result_t result = {0};
        make_sample(&sample);
        /* The checksum is the last four bytes. */
        save_sample(&sample, round % 2 ? sample.size - round / 2 % 6 : 2 + round / 2);
        save_reference();
        ck_assert(compares_in_bands(&result) == cel_use_avx2());
        ck_assert_uint_eq(result.differing, 0);
    }
}

TEST(a_damaged_stream_in_sound_chunks_is_refused)
{
    static sample_t sample;
    cel_diff_result_t result;

    make_sample(&sample);
    save_sample(&sample, 100);
    save_reference();
    const size_t places[] = {0, 1, sample.size / 2, sample.size - 4, sample.size - 1};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        sample.stream[places[i]] ^= 4;
        save_sample(&sample, 100);
        ck_assert(!compares_in_bands(&result));
        sample.stream[places[i]] ^= 4;
    }
    sample.size -= 4;
    save_sample(&sample, 100);
    ck_assert(!compares_in_bands(&result));
}

TEST(the_checksum_must_follow_the_rows_at_once)
{
    static sample_t sample;
    cel_diff_result_t result;

    make_sample(&sample);
    save_sample(&sample, 100);
    save_reference();
    for (size_t stray = 1; stray < 20; stray++) {
        uint8_t *checksum = sample.stream + sample.size++ - 4;
        memmove(checksum + 1, checksum, 4);
        save_sample(&sample, stray % 2 ? sample.size : 2 + stray);
        ck_assert(!compares_in_bands(&result));
    }
}
