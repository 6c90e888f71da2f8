#include "image/png-indexed.h"

#include "base/sort.h"
#include "image/image.h"
#include "image/palette.h"
#include "image/png-profile.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    INDEXED = 3, /* PNG's colour type */
    REFINEMENTS = 8,
    MOST_AT_BEST_LEVEL = 1 << 20, /* bytes; libdeflate's best level is slow */
    /* Translucent colours are kept this far from opaque ones, so that opaque pixels stay so. */
    OPAQUE_GAP = 16
};

typedef struct indexer {
    cel_image_t *image;
    int most;
    bool is_premultiplied;
    cel_palette_t palette;
    uint8_t *indices; /* one for each pixel */
    size_t count;
} indexer_t;

static uint32_t
join(unsigned alpha, unsigned red, unsigned green, unsigned blue)
{
    return alpha << 24 | red << 16 | green << 8 | blue;
}

/* False if there are too many colours. Colour under zero alpha helps filters, if there is room. */
static bool
index_exactly(indexer_t *indexer, bool keeps_hidden)
{
    indexer->palette = (cel_palette_t){0};
    for (size_t i = 0; i < indexer->count; i++) {
        const uint8_t *pixel = indexer->image->pixels + 4 * i;
        int index = cel_palette_index(
            &indexer->palette,
            pixel[3] || keeps_hidden ? join(pixel[3], pixel[0], pixel[1], pixel[2]) : CEL_CLEAR);
        if (index < 0 || index >= indexer->most)
            return false;
        indexer->indices[i] = (uint8_t)index;
    }
    return true;
}

/* Colours are compared premultiplied, since an error in a faint pixel hardly shows. */
static uint32_t
to_compared(const indexer_t *indexer, const uint8_t *pixel)
{
    unsigned alpha = pixel[3], weight = indexer->is_premultiplied ? 255 : alpha;

    return join(alpha == 255 ? 255 : (alpha * (255 - OPAQUE_GAP) + 127) / 255,
                (pixel[0] * weight + 127) / 255, (pixel[1] * weight + 127) / 255,
                (pixel[2] * weight + 127) / 255);
}

static uint32_t
to_stored(const indexer_t *indexer, uint32_t color)
{
    const unsigned top = 255 - OPAQUE_GAP;
    unsigned alpha = color >> 24 >= top ? 255 : ((color >> 24) * 255 + top / 2) / top;
    uint32_t stored = alpha << 24;

    for (int shift = 0; alpha > 0 && shift < 24; shift += 8) {
        unsigned value = color >> shift & 255;
        value = value < alpha ? value : alpha;
        stored |= (indexer->is_premultiplied ? value : (value * 255 + alpha / 2) / alpha) << shift;
    }
    return stored;
}

static int
distance(uint32_t a, uint32_t b)
{
    int sum = 0;

    for (int shift = 0; shift < 32; shift += 8) {
        int difference = (int)(a >> shift & 255) - (int)(b >> shift & 255);
        sum += difference * difference;
    }
    return sum;
}

/* A pixel repeats its left neighbour where that is nearly as good, which compresses. */
static void
prefer_repeats(indexer_t *indexer, int slack)
{
    const uint32_t *colors = indexer->palette.colors;
    uint8_t *indices = indexer->indices;

    for (size_t i = 1; i < indexer->count; i++) {
        const uint8_t *pixel = indexer->image->pixels + 4 * i;
        if (indices[i] == indices[i - 1] || pixel[3] == 0)
            continue;
        uint32_t color = to_compared(indexer, pixel);
        int own = distance(color, colors[indices[i]]);
        if (own > 0 && colors[indices[i - 1]] != CEL_CLEAR &&
            (pixel[3] < 255 || colors[indices[i - 1]] >> 24 == 255) &&
            distance(color, colors[indices[i - 1]]) <= own + slack)
            indices[i] = indices[i - 1];
    }
}

static cel_status_t
quantise(indexer_t *indexer, cel_error_t *error)
{
    cel_histogram_t *histogram = cel_histogram_create();
    cel_palette_t *palette = &indexer->palette;
    const uint8_t *pixels = indexer->image->pixels;
    uint64_t visible = 0, errors = 0;

    if (!histogram)
        return cel_out_of_memory(error);
    *palette = (cel_palette_t){0};
    for (size_t i = 0; i < indexer->count; i++) {
        if (pixels[4 * i + 3] == 0)
            cel_palette_index(palette, CEL_CLEAR);
        else
            cel_histogram_add(histogram, to_compared(indexer, pixels + 4 * i), 1);
    }
    cel_histogram_choose(histogram, palette, indexer->most, REFINEMENTS);
    for (size_t i = 0; i < indexer->count; i++) {
        uint32_t color = pixels[4 * i + 3] ? to_compared(indexer, pixels + 4 * i) : CEL_CLEAR,
                 chosen = pixels[4 * i + 3] ? cel_histogram_nearest(histogram, color) : CEL_CLEAR;
        indexer->indices[i] = (uint8_t)cel_palette_index(palette, chosen);
        errors += (uint64_t)distance(color, chosen);
        visible += pixels[4 * i + 3] > 0;
    }
    free(histogram);
    prefer_repeats(indexer, (int)(errors / (visible + 1)));
    for (int i = 0; i < palette->count; i++)
        palette->colors[i] = to_stored(indexer, palette->colors[i]);
    return CEL_OK;
}

static int
by_value(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;

    return (a > b) - (a < b);
}

/* Opaque colours go last, where the file need not give their alpha. */
static void
add_palette(cel_buffer_t *bytes, const cel_palette_t *palette, uint8_t places[CEL_PALETTE_SIZE])
{
    uint64_t order[CEL_PALETTE_SIZE];
    uint8_t colors[CEL_PALETTE_SIZE][3], alphas[CEL_PALETTE_SIZE];
    size_t count = (size_t)palette->count, translucent = 0;

    for (size_t i = 0; i < count; i++)
        order[i] = (uint64_t)palette->colors[i] << 8 | i;
    cel_sort(order, count, sizeof *order, by_value);
    for (size_t i = 0; i < count; i++) {
        places[order[i] & 255] = (uint8_t)i;
        for (int channel = 0; channel < 3; channel++)
            colors[i][channel] = (uint8_t)(order[i] >> (24 - 8 * channel));
        alphas[i] = (uint8_t)(order[i] >> 32);
        translucent += alphas[i] < 255;
    }
    cel_png_add_chunk(bytes, "PLTE", colors, 3 * count);
    if (translucent > 0)
        cel_png_add_chunk(bytes, "tRNS", alphas, translucent);
}

static cel_status_t
add_rows(cel_buffer_t *bytes, const indexer_t *indexer, const uint8_t *places, size_t depth,
         cel_error_t *error)
{
    const size_t width = (size_t)indexer->image->width, height = (size_t)indexer->image->height,
                 stride = 1 + (width * depth + 7) / 8,
                 room = libdeflate_zlib_compress_bound(NULL, stride * height);
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(stride * height <= MOST_AT_BEST_LEVEL ? 12 : 11);
    uint8_t *rows = calloc(height, stride), *compressed = malloc(room);
    bool is_ready = compressor && rows && compressed;

    for (size_t y = 0; is_ready && y < height; y++)
        for (size_t x = 0; x < width; x++)
            rows[y * stride + 1 + x * depth / 8] |=
                (uint8_t)(places[indexer->indices[y * width + x]] << (8 - depth - x * depth % 8));
    if (is_ready)
        cel_png_add_chunk(
            bytes, "IDAT", compressed,
            libdeflate_zlib_compress(compressor, rows, stride * height, compressed, room));
    libdeflate_free_compressor(compressor);
    free(rows);
    free(compressed);
    return is_ready ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
add_file(cel_buffer_t *bytes, const indexer_t *indexer, uint8_t depth, cel_error_t *error)
{
    const cel_image_t *image = indexer->image;
    uint8_t places[CEL_PALETTE_SIZE];

    cel_png_add_any_header(bytes, image->width, image->height, depth, INDEXED);
    CEL_TRY(cel_png_add_profile(bytes, image->profile, error));
    add_palette(bytes, &indexer->palette, places);
    CEL_TRY(add_rows(bytes, indexer, places, depth, error));
    cel_png_add_end(bytes);
    return bytes->failed ? cel_out_of_memory(error) : CEL_OK;
}

/* Fewer bits to a pixel hide the likeness of frames that lie an odd distance apart, so both are
 * tried. */
static cel_status_t
encode(indexer_t *indexer, cel_buffer_t files[2], cel_error_t *error)
{
    cel_image_t *image = indexer->image;
    uint8_t depth = 1;

    if (!index_exactly(indexer, true) && !index_exactly(indexer, false))
        CEL_TRY(quantise(indexer, error));
    while (1 << depth < indexer->palette.count)
        depth *= 2;
    CEL_TRY(add_file(&files[0], indexer, depth, error));
    if (depth < 8)
        CEL_TRY(add_file(&files[1], indexer, 8, error));
    for (size_t i = 0; i < indexer->count; i++) {
        uint32_t color = indexer->palette.colors[indexer->indices[i]];
        cel_png_store_number(image->pixels + 4 * i, color << 8 | color >> 24);
    }
    return CEL_OK;
}

cel_status_t
cel_png_encode_indexed(cel_image_t *image, int colors, bool is_premultiplied, cel_bytes_t *png,
                       cel_error_t *error)
{
    size_t count = cel_image_bytes(image) / 4;
    indexer_t indexer = {image, colors, is_premultiplied, .indices = malloc(count), .count = count};
    cel_buffer_t files[2] = {{0}};
    cel_status_t status =
        indexer.indices ? encode(&indexer, files, error) : cel_out_of_memory(error);

    if (status == CEL_OK)
        status =
            cel_buffer_take(&files[files[1].size > 0 && files[1].size < files[0].size], png, error);
    cel_buffer_finish(&files[0]);
    cel_buffer_finish(&files[1]);
    free(indexer.indices);
    return status;
}
