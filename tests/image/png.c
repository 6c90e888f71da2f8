#include "image/deflate-repeats.h"
#include "image/deflate-runs.h"
#include "image/encoder.h"
#include "image/images.h"
#include "image/png-filter.h"

#include <libdeflate.h>

enum {
    COLOUR_TYPE_OFFSET = 25,
    END_CHUNK_SIZE = 12
};

static cel_bytes_t
encode(const cel_image_t *image, cel_compression_t compression, int jobs)
{
    cel_png_options_t options = {sizeof options, compression, jobs, NULL};
    cel_bytes_t png;

    assert_ok(cel_image_encode(image, &options, &png, &test_error));
    return png;
}

/* Without SIMD, libspng reads the file instead of our own reader. */
static void
assert_decodes_to(const void *png, size_t size, const cel_image_t *image)
{
    for (int simd = 0; simd < 2; simd++) {
        cel_image_t *decoded;
        allow_simd(simd);
        assert_ok(cel_image_decode(NULL, png, size, &decoded, &test_error));
        assert_same_image(decoded, image);
        cel_image_destroy(decoded);
    }
}

/* Adds the pixel data, in small chunks, and the end. */
static void
add_rows(cel_buffer_t *png, const uint8_t *filtered, size_t size)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    uint8_t stream[1 << 15];

    size = libdeflate_zlib_compress(compressor, filtered, size, stream, sizeof stream);
    for (size_t done = 0; done < size; done += 100)
        cel_png_add_chunk(png, "IDAT", stream + done, size - done < 100 ? size - done : 100);
    cel_png_add_end(png);
    libdeflate_free_compressor(compressor);
}

TEST(encoding_loses_nothing_and_drops_unused_alpha)
{
    for (int round = 0; round < 200; round++) {
        bool opaque = round % 2;
        cel_image_t *image =
            random_image(1 + (int)test_random_below(70), 1 + (int)test_random_below(80), true);
        if (!opaque)
            image->pixels[4 * test_random_below((uint32_t)(image->width * image->height)) + 3] =
                (uint8_t)test_random_below(255);
        cel_bytes_t png =
            encode(image, round % 4 < 2 ? CEL_COMPRESSION_FAST : CEL_COMPRESSION_SMALL, 1);
        ck_assert_int_eq(png.data[COLOUR_TYPE_OFFSET], opaque ? CEL_PNG_RGB : CEL_PNG_RGBA);
        assert_decodes_to(png.data, png.size, image);
        free(png.data);
        cel_image_destroy(image);
    }
}

TEST(bytes_depend_on_neither_jobs_nor_simd)
{
    for (int round = 0; round < 4; round++) {
        cel_compression_t compression = round % 2 ? CEL_COMPRESSION_SMALL : CEL_COMPRESSION_FAST;
        cel_image_t *image = random_image(701, 523, round < 2);
        cel_bytes_t plain = encode(image, compression, 1);
        allow_simd(false);
        cel_bytes_t other = encode(image, compression, 5);
        ck_assert(plain.size == other.size && memcmp(plain.data, other.data, plain.size) == 0);
        assert_decodes_to(plain.data, plain.size, image);
        free(plain.data);
        free(other.data);
        cel_image_destroy(image);
    }
}

TEST(runs_inflate_to_what_they_were)
{
    enum {
        MOST = 20000
    };
    static uint8_t data[MOST], packed[2 * MOST + 1024], inflated[MOST];
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    cel_huffman_code_t code;

    for (int round = 0; round < 200; round++) {
        uint32_t size = test_random_below(MOST), spread = 1 + test_random_below(256),
                 run = 1 + test_random_below(600);
        for (size_t i = 0; i < size; i++)
            data[i] = i / run % 3 ? 0 : (uint8_t)test_random_below(1 + test_random_below(spread));
        /* A code must also hold bytes that its sample lacked. */
        cel_run_code_fit(&code, data, round % 4 ? size : size / 40);
        size_t half = size / 2, length = cel_deflate_runs(&code, data, half, false, packed);
        length += cel_deflate_runs(&code, data + half, size - half, true, packed + length);
        ck_assert_int_eq(
            libdeflate_deflate_decompress(inflater, packed, length, inflated, size, NULL),
            LIBDEFLATE_SUCCESS);
        ck_assert(memcmp(data, inflated, size) == 0);
    }
    libdeflate_free_decompressor(inflater);
}

/* Stretches of noise and copies, some from past the window, and enough for several blocks. */
static void
fill_with_copies(uint8_t *data, size_t size, uint32_t longest)
{
    for (size_t i = 0; i < size;) {
        uint32_t length = 1 + test_random_below(longest), spread = 1 + test_random_below(256),
                 distance = test_random_below(1U << test_random_below(18));
        for (; length > 0 && i < size; length--, i++)
            data[i] = distance > 0 && distance <= i ? data[i - distance]
                                                    : (uint8_t)test_random_below(spread);
    }
}

TEST(repeats_inflate_to_what_they_were_whatever_the_memory_held)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    static cel_repeat_finder_t finder;

    for (uint32_t round = 0; round < 120; round++) {
        size_t size = round < 20 ? round + 1 : 1 + test_random_below(round % 10 ? 9000 : 900000);
        uint8_t *data = malloc(size), *packed = malloc(cel_deflate_bound(size)),
                *other = malloc(cel_deflate_bound(size));
        fill_with_copies(data, size, round % 4 ? 1500 : 20);
        size_t length = cel_deflate_repeats(&finder, data, size, true, packed);
        memset(&finder, (int)round, sizeof finder);
        ck_assert_uint_eq(cel_deflate_repeats(&finder, data, size, true, other), length);
        ck_assert(memcmp(packed, other, length) == 0);
        ck_assert_int_eq(libdeflate_deflate_decompress(inflater, packed, length, other, size, NULL),
                         LIBDEFLATE_SUCCESS);
        ck_assert(memcmp(data, other, size) == 0);
        free(data);
        free(packed);
        free(other);
    }
    libdeflate_free_decompressor(inflater);
}

TEST(blank_and_incompressible_images_are_saved_whole)
{
    for (int noisy = 0; noisy < 2; noisy++) {
        cel_image_t *image = filled_image(16384, 19, (cel_color_t){0}), *loaded;
        for (size_t i = 0; noisy && i < cel_image_bytes(image); i++)
            image->pixels[i] = (uint8_t)test_random_below(256);
        assert_ok(cel_image_save(image, "new/folder/é.png", NULL, &test_error));
        assert_ok(cel_image_load(NULL, "new/folder/é.png", &loaded, &test_error));
        assert_same_image(loaded, image);
        cel_image_destroy(loaded);
        cel_image_destroy(image);
    }
}

TEST(any_mix_of_filters_reads_as_libspng_reads_it)
{
    for (int round = 0; round < 300; round++) {
        int width = 1 + (int)test_random_below(40), height = 14 + (int)test_random_below(40),
            channels = 3 + round % 2;
        size_t stride = 1 + (size_t)(channels * width);
        cel_image_t *noise = random_image(width + 1, height, false), *reference;
        cel_buffer_t png = {0};
        for (int y = 0; y < height; y++)
            noise->pixels[(size_t)y * stride] = (uint8_t)test_random_below(5);
        cel_png_add_header(&png, width, height, channels);
        add_rows(&png, noise->pixels, stride * (size_t)height);
        allow_simd(false);
        assert_ok(cel_image_decode(NULL, png.data, png.size, &reference, &test_error));
        assert_decodes_to(png.data, png.size, reference);
        cel_buffer_finish(&png);
        cel_image_destroy(reference);
        cel_image_destroy(noise);
    }
}

TEST(damage_anywhere_before_the_end_chunk_is_refused)
{
    cel_image_t *image = random_image(5, 17, false), *decoded;
    cel_bytes_t png = encode(image, CEL_COMPRESSION_SMALL, 1);

    for (size_t i = 0; i < 2 * png.size; i++) {
        size_t place = i / 2, size = i % 2 ? place : png.size;
        png.data[place] ^= 4;
        cel_status_t status = cel_image_decode(NULL, png.data, size, &decoded, &test_error);
        if (status == CEL_OK) {
            ck_assert_uint_ge(place, png.size - END_CHUNK_SIZE);
            assert_same_image(decoded, image);
            cel_image_destroy(decoded);
        } else {
            ck_assert(status == CEL_ERROR_FORMAT || status == CEL_ERROR_LIMIT);
        }
        png.data[place] ^= 4;
    }
    free(png.data);
    cel_image_destroy(image);
}

TEST(a_claimed_size_is_checked_first)
{
    cel_buffer_t png = {0};
    cel_image_t *image;

    cel_png_add_header(&png, 2000000000, 9, 4);
    add_rows(&png, (uint8_t[8]){0}, 8);
    assert_fails(cel_image_decode(NULL, png.data, png.size, &image, &test_error), CEL_ERROR_LIMIT,
                 "2000000000x9, past the limit of 16384");
    cel_buffer_finish(&png);
}

TEST(deep_samples_are_rounded_and_side_chunks_play_no_part)
{
    const uint8_t grey16[13] = {0, 0, 0, 3, 0, 0, 0, 1, 16},
                  row[] = {0, 0x00, 0xff, 0xff, 0x00, 0x12, 0x34};
    const uint8_t pixels[] = {1, 1, 1, 255, 254, 254, 254, 255, 0, 0, 0, 0};
    cel_buffer_t png = {0};
    cel_image_t *expected;

    cel_buffer_text(&png, CEL_PNG_SIGNATURE);
    cel_png_add_chunk(&png, "IHDR", grey16, sizeof grey16);
    cel_png_add_chunk(&png, "gAMA", "\0\1\x86\xa0", 4);
    cel_png_add_chunk(&png, "iCCP", "name\0\0not zlib", 14);
    cel_png_add_chunk(&png, "tRNS", "\x12\x34", 2);
    add_rows(&png, row, sizeof row);
    assert_ok(cel_image_create(NULL, 3, 1, pixels, &expected, &test_error));
    assert_decodes_to(png.data, png.size, expected);
    cel_image_destroy(expected);
    cel_buffer_finish(&png);
}

/* Plays an animation as a viewer would, checking each chunk's number and each frame's pixels. */
static void
assert_animation(const cel_buffer_t *file, cel_image_t *const *frames, uint32_t count,
                 uint32_t delay)
{
    const uint8_t *data = (const uint8_t *)file->data;
    cel_png_chunk_t chunk = {.next = data + CEL_PNG_SIGNATURE_SIZE};
    uint32_t sequence = 0, seen = 0;

    while (cel_png_chunk_at(chunk.next, data + file->size, &chunk)) {
        size_t skipped = cel_png_chunk_is(&chunk, "fdAT") ? 4 : 0;
        if (skipped || cel_png_chunk_is(&chunk, "fcTL"))
            ck_assert_uint_eq(cel_png_number_at(chunk.content), sequence++);
        if (cel_png_chunk_is(&chunk, "fcTL"))
            ck_assert_uint_eq(cel_png_number_at(chunk.content + 20), delay);
        if (skipped || cel_png_chunk_is(&chunk, "IDAT")) {
            cel_buffer_t still = {0};
            ck_assert_uint_lt(seen, count);
            cel_png_add_header(&still, frames[0]->width, frames[0]->height, 4);
            cel_png_add_chunk(&still, "IDAT", chunk.content + skipped, chunk.size - skipped);
            cel_png_add_end(&still);
            assert_decodes_to(still.data, still.size, frames[seen++]);
            cel_buffer_finish(&still);
        }
    }
    ck_assert(seen == count && cel_png_chunk_is(&chunk, "IEND"));
}

TEST(animations_keep_their_frames_and_rate)
{
    static const struct {
        double fps;
        uint32_t seconds, per;
    } rates[] = {{30, 1, 30}, {29.97, 100, 2997}, {30000.0 / 1001, 1001, 30000},
                 {0.4, 5, 2}, {1e9, 1, 65535},    {1e-9, 65535, 1}};
    cel_image_t *frames[] = {random_image(20, 9, true), random_image(20, 9, false),
                             random_image(20, 9, true)};

    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        cel_encode_options_t options = {.compression =
                                            i % 2 ? CEL_COMPRESSION_SMALL : CEL_COMPRESSION_FAST};
        cel_buffer_t file = {0};
        for (uint32_t index = 0; index < 3; index++) {
            cel_animation_frame_t frame = {
                frames[index], {.area = {0, 0, 20, 9}}, index, 3, 0, 1 / rates[i].fps, true};
            assert_ok(cel_apng_encoder.write_frame(&file, &frame, &options, &test_error));
        }
        assert_animation(&file, frames, 3, rates[i].seconds << 16 | rates[i].per);
        cel_buffer_finish(&file);
    }
    for (int i = 0; i < 3; i++)
        cel_image_destroy(frames[i]);
}
