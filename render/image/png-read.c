#include "image/decode.h"
#include "image/png.h"

#include <spng.h>
#include <stdlib.h>

typedef struct source {
    const uint8_t *cursor, *next_chunk, *end;
} source_t;

/* Leaves out profiles and text, which libspng would inflate to any size, or stumble over. */
static int
feed(spng_ctx *reader, void *data, void *out, size_t size)
{
    source_t *source = data;
    cel_png_chunk_t chunk;

    (void)reader;
    while (source->cursor == source->next_chunk &&
           cel_png_chunk_at(source->cursor, source->end, &chunk)) {
        source->next_chunk = chunk.next;
        if (cel_png_chunk_is_aside(&chunk))
            source->cursor = chunk.next;
    }
    if (size > (size_t)(source->end - source->cursor))
        return SPNG_IO_EOF;
    memcpy(out, source->cursor, size);
    source->cursor += size;
    return SPNG_OK;
}

static cel_status_t
check(int code, cel_error_t *error)
{
    if (code == SPNG_OK)
        return CEL_OK;
    if (code == SPNG_EMEM || code == SPNG_EZLIB_INIT)
        return cel_out_of_memory(error);
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "the PNG is damaged: %s",
                    code == SPNG_IO_EOF ? "it is cut short" : spng_strerror(code));
}

/* libspng would drop the low bytes instead of rounding. */
static cel_status_t
read_deep(const cel_context_t *context, spng_ctx *reader, cel_image_t *image, cel_error_t *error)
{
    size_t count = cel_image_bytes(image);

    CEL_TRY(cel_check_memory(context, 3.0 * (double)count, error));
    uint16_t *samples = image->deep = malloc(count * sizeof *samples);
    if (!samples)
        return cel_out_of_memory(error);
    int code = spng_decode_image(reader, samples, count * sizeof *samples, SPNG_FMT_RGBA16,
                                 SPNG_DECODE_TRNS);
    for (size_t i = 0; code == SPNG_OK && i < count; i++)
        image->pixels[i] = cel_round_deep(samples[i]);
    return check(code, error);
}

/* A colour that stands for "transparent" is no part of the picture. */
static void
clear_keyed(cel_image_t *image)
{
    for (size_t i = 0, count = cel_image_bytes(image); i < count; i += 4) {
        if (image->pixels[i + 3] == 0)
            memset(image->pixels + i, 0, 4);
    }
}

static cel_status_t
read_pixels(const cel_context_t *context, spng_ctx *reader, cel_image_t **image, cel_error_t *error)
{
    struct spng_ihdr header;

    CEL_TRY(check(spng_get_ihdr(reader, &header), error));
    CEL_TRY(cel_image_allocate(context, (int)header.width, (int)header.height, image, error));
    if (header.bit_depth == 16)
        CEL_TRY(read_deep(context, reader, *image, error));
    else
        CEL_TRY(check(spng_decode_image(reader, (*image)->pixels, cel_image_bytes(*image),
                                        SPNG_FMT_RGBA8, SPNG_DECODE_TRNS),
                      error));
    if (header.color_type == SPNG_COLOR_TYPE_GRAYSCALE ||
        header.color_type == SPNG_COLOR_TYPE_TRUECOLOR)
        clear_keyed(*image);
    return CEL_OK;
}

/* libspng stops at the last row, before the checksums that would show the rows to be wrong. */
static cel_status_t
check_chunks(const uint8_t *data, size_t size, cel_error_t *error)
{
    cel_png_chunk_t chunk = {.next = data + CEL_PNG_SIGNATURE_SIZE};

    do {
        if (!cel_png_chunk_at(chunk.next, data + size, &chunk))
            return check(SPNG_IO_EOF, error);
        if (!cel_png_chunk_is_aside(&chunk) && !cel_png_chunk_is_intact(&chunk))
            return check(SPNG_ECHUNK_CRC, error);
        /* Browsers show a file that lacks only its IEND. */
    } while (!cel_png_chunk_is(&chunk, "IEND") && chunk.next < data + size);
    return CEL_OK;
}

/* Ahead of libspng, which takes a huge size for damage. */
static cel_status_t
check_header(const cel_context_t *context, const uint8_t *data, size_t size, cel_error_t *error)
{
    cel_png_chunk_t first;

    if (!cel_png_chunk_at(data + CEL_PNG_SIGNATURE_SIZE, data + size, &first))
        return check(SPNG_IO_EOF, error);
    if (cel_png_chunk_is(&first, "CgBI"))
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "expected a standard PNG, not one that Xcode has optimised for iOS");
    if (!cel_png_chunk_is(&first, "IHDR") || first.size < 8)
        return check(SPNG_ENOIHDR, error);
    double width = cel_png_number_at(first.content), height = cel_png_number_at(first.content + 4);
    CEL_TRY(cel_check_area(context, width, height, error));
    /* A pixel takes at least a bit, and deflate shrinks by at most 1032 to 1. */
    return check(width * height / 8 / 1032 > (double)size ? SPNG_IO_EOF : SPNG_OK, error);
}

cel_status_t
cel_png_decode_stored(const cel_context_t *context, const uint8_t *data, size_t size,
                      cel_image_t **image, cel_error_t *error)
{
    source_t source = {data, data + CEL_PNG_SIGNATURE_SIZE, data + size};
    cel_image_t *decoded = NULL;

    CEL_TRY(check_header(context, data, size, error));
    CEL_TRY(check_chunks(data, size, error));
    if (cel_png_decode_common(context, data, size, image))
        return CEL_OK;
    spng_ctx *reader = spng_ctx_new(0);
    if (!reader)
        return cel_out_of_memory(error);
    cel_status_t status = check(spng_set_png_stream(reader, feed, &source), error);
    if (status == CEL_OK)
        status = read_pixels(context, reader, &decoded, error);
    spng_ctx_free(reader);
    return cel_decode_finish(status, decoded, image);
}
