/* Frames and screenshots, several times faster than libspng reads them. */
#include "image/cpu.h"
#include "image/decode.h"
#include "image/png-unfilter.h"

#include <libdeflate.h>

enum {
    HEADER_SIZE = 13
};

typedef struct layout {
    uint32_t width, height;
    int channels;
    cel_png_chunk_t first_data;
    size_t data_size; /* of all the IDAT chunks */
} layout_t;

static bool
read_header(const cel_png_chunk_t *chunk, layout_t *layout)
{
    if (chunk->size != HEADER_SIZE || !cel_png_chunk_is(chunk, "IHDR"))
        return false;
    const uint8_t *format = chunk->content + 8,
                  plain[5] = {8, format[1] == CEL_PNG_RGB ? CEL_PNG_RGB : CEL_PNG_RGBA};
    layout->width = cel_png_number_at(chunk->content);
    layout->height = cel_png_number_at(chunk->content + 4);
    layout->channels = format[1] == CEL_PNG_RGB ? 3 : 4;
    return memcmp(format, plain, sizeof plain) == 0 && layout->width > 0 &&
           layout->height >= CEL_PNG_UNFILTER_ROWS;
}

static bool
read_layout(const uint8_t *data, const uint8_t *end, layout_t *layout)
{
    cel_png_chunk_t chunk;

    if (!cel_png_chunk_at(data + CEL_PNG_SIGNATURE_SIZE, end, &chunk) ||
        !read_header(&chunk, layout))
        return false;
    do {
        if (!cel_png_chunk_at(chunk.next, end, &chunk))
            return false;
    } while (cel_png_chunk_is_aside(&chunk));
    layout->first_data = chunk;
    while (cel_png_chunk_is(&chunk, "IDAT")) {
        layout->data_size += chunk.size;
        if (!cel_png_chunk_at(chunk.next, end, &chunk))
            return false;
    }
    return layout->data_size > 0;
}

static bool
inflate_rows(const layout_t *layout, const uint8_t *end, uint8_t *filtered, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *stream = malloc(layout->data_size);
    cel_png_chunk_t chunk = layout->first_data;

    for (size_t joined = 0; stream && joined < layout->data_size;) {
        memcpy(stream + joined, chunk.content, chunk.size);
        joined += chunk.size;
        cel_png_chunk_at(chunk.next, end, &chunk);
    }
    bool inflated = inflater && stream &&
                    libdeflate_zlib_decompress(inflater, stream, layout->data_size, filtered, size,
                                               NULL) == LIBDEFLATE_SUCCESS;
    free(stream);
    libdeflate_free_decompressor(inflater);
    return inflated;
}

bool
cel_png_decode_common(const cel_context_t *context, const uint8_t *data, size_t size,
                      cel_image_t **image)
{
    layout_t layout = {0};
    cel_image_t *decoded;

    if (!cel_use_avx2() || !read_layout(data, data + size, &layout) ||
        cel_check_area(context, layout.width, layout.height, NULL) != CEL_OK)
        return false;

    /* The rows are inflated into the image's own memory, just ahead of their pixels. */
    size_t lead = layout.height + (size_t)layout.width * 4 * CEL_PNG_UNFILTER_ROWS;
    if (cel_image_reserve((int)layout.width, (int)layout.height, lead + CEL_PNG_UNFILTER_OVERREAD,
                          &decoded, NULL) != CEL_OK)
        return false;
    cel_png_rows_t rows = {decoded, layout.channels, 1 + (size_t)layout.channels * layout.width,
                           true};
    size_t filtered_size = rows.stride * layout.height;
    uint8_t *filtered = decoded->pixels + cel_image_bytes(decoded) + lead - filtered_size;
    bool done = inflate_rows(&layout, data + size, filtered, filtered_size) &&
                CEL_IF_AVX2(rows.avx2, cel_png_unfilter(&rows, filtered, false));
    return cel_decode_finish(done ? CEL_OK : CEL_ERROR_FORMAT, decoded, image) == CEL_OK;
}
