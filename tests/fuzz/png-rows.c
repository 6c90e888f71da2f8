/* The input is a width, a colour type and filtered rows. The fast path must agree with libspng. */
#include "fuzz/fuzz.h"
#include "image/image.h"

#include <libdeflate.h>
#include <spng.h>

enum {
    MAX_INPUT = 1 << 14
};

static uint8_t *
put_number(uint8_t *out, size_t number)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        *out++ = (uint8_t)(number >> shift);
    return out;
}

static uint8_t *
put_chunk(uint8_t *out, const char *type, const uint8_t *content, size_t size)
{
    out = put_number(out, size);
    memcpy(out, type, 4);
    memcpy(out + 4, content, size);
    return put_number(out + 4 + size, libdeflate_crc32(0, out, size + 4));
}

static void
require_agreement(const uint8_t *png, size_t size)
{
    static uint8_t expected[2 * MAX_INPUT];
    spng_ctx *reader = spng_ctx_new(0);
    cel_image_t *image = NULL;

    spng_set_png_buffer(reader, png, size);
    REQUIRE(spng_decode_image(reader, expected, sizeof expected, SPNG_FMT_RGBA8, 0) == SPNG_OK);
    REQUIRE(cel_image_decode(NULL, png, size, &image, NULL) == CEL_OK);
    REQUIRE(memcmp(expected, image->pixels, cel_image_bytes(image)) == 0);
    cel_image_destroy(image);
    spng_ctx_free(reader);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t rows[MAX_INPUT], stream[2 * MAX_INPUT], png[3 * MAX_INPUT] = "\x89PNG\r\n\x1a\n";

    if (size < 2 || size > MAX_INPUT)
        return 0;
    size_t width = data[0] % 80 + 1u, channels = 3 + data[1] % 2u;
    size_t stride = 1 + width * channels, height = (size - 2) / stride;
    if (height == 0)
        return 0;
    memcpy(rows, data + 2, stride * height);
    for (size_t y = 0; y < height; y++)
        rows[y * stride] %= 5;

    uint8_t header[13] = {
        [8] = 8, channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    put_number(put_number(header, width), height);
    struct libdeflate_compressor *storer = libdeflate_alloc_compressor(0);
    size_t stored = libdeflate_zlib_compress(storer, rows, stride * height, stream, sizeof stream);
    libdeflate_free_compressor(storer);
    uint8_t *end = put_chunk(png + 8, "IHDR", header, sizeof header);
    end = put_chunk(put_chunk(end, "IDAT", stream, stored), "IEND", header, 0);
    require_agreement(png, (size_t)(end - png));
    return 0;
}
