#include "image/png-bands.h"

#include "base/context.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/system/system.h"
#include "image/cpu.h"
#include "image/png-profile.h"
#include "image/png-unfilter.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PIECE_SIZE = 1 << 16,
    HEADER_SIZE = 13,
    MOST_ROWS = 2 * CEL_PNG_BAND_ROWS
};

struct cel_png_bands {
    FILE *file;
    uint8_t head[8];    /* the length and type of the current chunk */
    uint32_t left, sum; /* of its content */
    uint32_t rows_sum;  /* Adler-32, which libdeflate finds in a fifth of ISA-L's time */
    uint32_t tail;      /* the last four bytes fed, which in the end are that sum */
    int height, channels;
    size_t stride;
    const cel_profile_t *profile;
    uint8_t *filtered[CEL_PNG_BANDS_KEPT];
    uint8_t *row_above; /* starts the block of memory, and lies just before the band's pixels */
    cel_image_t band;
    struct inflate_state inflater;
    uint8_t piece[PIECE_SIZE];
};

static bool
is_at(const cel_png_bands_t *bands, const char *type)
{
    return memcmp(bands->head + 4, type, 4) == 0;
}

static bool
open_chunk(cel_png_bands_t *bands)
{
    if (fread(bands->head, sizeof bands->head, 1, bands->file) != 1)
        return false;
    bands->left = cel_png_number_at(bands->head);
    bands->sum = libdeflate_crc32(0, bands->head + 4, 4);
    return true;
}

/* 0 at the end of the chunk or of the file. */
static uint32_t
read_piece(cel_png_bands_t *bands)
{
    uint32_t size = (uint32_t)fread(bands->piece, 1, MIN(bands->left, PIECE_SIZE), bands->file);

    bands->left -= size;
    bands->sum = libdeflate_crc32(bands->sum, bands->piece, size);
    return size;
}

static bool
close_chunk(cel_png_bands_t *bands)
{
    uint8_t sum[4];

    while (bands->left > 0)
        if (read_piece(bands) == 0)
            return false;
    return fread(sum, sizeof sum, 1, bands->file) == 1 && cel_png_number_at(sum) == bands->sum;
}

static bool
next_chunk(cel_png_bands_t *bands)
{
    return close_chunk(bands) && open_chunk(bands);
}

static void
copy_chunk(cel_png_bands_t *bands, cel_buffer_t *copy)
{
    char type[5] = "";
    size_t start = cel_png_open_chunk(copy, memcpy(type, bands->head + 4, 4));

    for (uint32_t size; (size = read_piece(bands)) > 0;)
        cel_buffer_add(copy, bands->piece, size);
    cel_png_close_chunk(copy, start);
}

/* Goes on until a chunk matters, which must be of this type. `kept` may be NULL. */
static bool
skip_to(cel_png_bands_t *bands, const char *type, cel_buffer_t *kept)
{
    const cel_png_chunk_t chunk = {.type = bands->head + 4};

    while (cel_png_chunk_is_aside(&chunk) && !is_at(bands, "acTL") && !is_at(bands, "eXIf")) {
        if (kept && cel_png_chunk_is_of_profile(&chunk))
            copy_chunk(bands, kept);
        if (!next_chunk(bands))
            return false;
    }
    return is_at(bands, type);
}

/* The chunks of the profile are gathered into a PNG without pixels, and read from that. */
static bool
read_to_pixels(cel_png_bands_t *bands, int width)
{
    cel_buffer_t kept = {0};

    cel_png_add_header(&kept, width, bands->height, bands->channels);
    bool is_read = next_chunk(bands) && skip_to(bands, "IDAT", &kept) && !kept.failed &&
                   cel_png_read_profile((const uint8_t *)kept.data, kept.size, &bands->profile,
                                        NULL) == CEL_OK;
    cel_buffer_finish(&kept);
    return is_read;
}

static bool
read_header(cel_png_bands_t *bands, const cel_context_t *context, int *width)
{
    const uint8_t *header = bands->piece;

    if (fread(bands->piece, CEL_PNG_SIGNATURE_SIZE, 1, bands->file) != 1 ||
        memcmp(bands->piece, CEL_PNG_SIGNATURE, CEL_PNG_SIGNATURE_SIZE) != 0 ||
        !open_chunk(bands) || !is_at(bands, "IHDR") || read_piece(bands) != HEADER_SIZE)
        return false;
    const uint8_t plain[5] = {8, header[9] == CEL_PNG_RGB ? CEL_PNG_RGB : CEL_PNG_RGBA};
    uint32_t columns = cel_png_number_at(header), rows = cel_png_number_at(header + 4);
    if (memcmp(header + 8, plain, sizeof plain) != 0 || columns == 0 || rows < MOST_ROWS ||
        cel_check_area(context, columns, rows, NULL) != CEL_OK)
        return false;
    *width = (int)columns;
    bands->height = (int)rows;
    bands->channels = header[9] == CEL_PNG_RGB ? 3 : 4;
    bands->stride = 1 + (size_t)bands->channels * columns;
    return read_to_pixels(bands, *width);
}

static bool
allocate(cel_png_bands_t *bands, int width)
{
    size_t row_size = 4 * (size_t)width,
           band_size = (1 + MOST_ROWS) * row_size + MOST_ROWS + CEL_PNG_UNFILTER_OVERREAD;

    bands->row_above = malloc((CEL_PNG_BANDS_KEPT + 1) * band_size);
    if (!bands->row_above)
        return false;
    bands->band = (cel_image_t){.width = width, .pixels = bands->row_above + row_size};
    for (size_t i = 0; i < CEL_PNG_BANDS_KEPT; i++)
        bands->filtered[i] = bands->row_above + (i + 1) * band_size;
    return true;
}

cel_png_bands_t *
cel_png_bands_open(const cel_context_t *context, const char *path, int *width, int *height)
{
    cel_png_bands_t *bands = cel_use_avx2() && cel_file_check(context, path, NULL) == CEL_OK
                                 ? calloc(1, sizeof *bands)
                                 : NULL;

    if (bands && (bands->file = cel_system_open(path)) && read_header(bands, context, width) &&
        allocate(bands, *width)) {
        *height = bands->height;
        return bands;
    }
    cel_png_bands_close(bands);
    return NULL;
}

void
cel_png_bands_close(cel_png_bands_t *bands)
{
    if (!bands)
        return;
    if (bands->file)
        fclose(bands->file);
    cel_shared_release(bands->profile);
    free(bands->row_above);
    free(bands);
}

const cel_profile_t *
cel_png_bands_profile(const cel_png_bands_t *bands)
{
    return bands->profile;
}

static bool
feed(cel_png_bands_t *bands)
{
    while (bands->left == 0)
        if (!next_chunk(bands) || !is_at(bands, "IDAT"))
            return false;
    uint32_t size = read_piece(bands);
    for (uint32_t i = size - MIN(size, 4); i < size; i++)
        bands->tail = bands->tail << 8 | bands->piece[i];
    bands->inflater.next_in = bands->piece;
    bands->inflater.avail_in = size;
    return size > 0;
}

/* Left to the file's own thread, as the first touch of the memory is slow. */
static bool
start(cel_png_bands_t *bands)
{
    struct isal_zlib_header header = {0};

    memset(bands->row_above, 0, 4 * (size_t)bands->band.width);
    bands->rows_sum = 1;
    isal_inflate_init(&bands->inflater);
    return feed(bands) && isal_read_zlib_header(&bands->inflater, &header) == ISAL_DECOMP_OK &&
           !header.dict_flag;
}

/* Stops when `size` bytes are made, or at the end of the stream. */
static bool
inflate_to(cel_png_bands_t *bands, uint8_t *place, size_t size)
{
    struct inflate_state *inflater = &bands->inflater;

    inflater->next_out = place;
    inflater->avail_out = (uint32_t)size;
    for (;;) {
        if (isal_inflate(inflater) != ISAL_DECOMP_OK)
            return false;
        if (inflater->avail_out == 0 || inflater->block_state == ISAL_BLOCK_FINISH)
            return true;
        if (inflater->avail_in > 0 || !feed(bands))
            return false;
    }
}

/* The stream must end with the last row, and its checksums be right. */
static bool
read_end(cel_png_bands_t *bands)
{
    uint8_t surplus;

    if (!inflate_to(bands, &surplus, 1) || bands->inflater.avail_out == 0)
        return false;
    size_t unread = bands->inflater.avail_in + (size_t)bands->inflater.read_in_length / 8;
    while (feed(bands))
        unread += bands->inflater.avail_in;
    return unread == sizeof bands->tail && bands->tail == bands->rows_sum &&
           skip_to(bands, "IEND", NULL) && close_chunk(bands);
}

static bool
is_last(const cel_png_bands_t *bands, int index)
{
    return index + 1 == cel_png_band_count(bands->height);
}

static int
rows_in(const cel_png_bands_t *bands, int index)
{
    return is_last(bands, index) ? bands->height - index * CEL_PNG_BAND_ROWS : CEL_PNG_BAND_ROWS;
}

bool
cel_png_bands_inflate(cel_png_bands_t *bands, int index)
{
    uint8_t *place = bands->filtered[index % CEL_PNG_BANDS_KEPT];
    size_t size = bands->stride * (size_t)rows_in(bands, index);

    if ((index == 0 && !start(bands)) || !inflate_to(bands, place, size) ||
        bands->inflater.avail_out > 0)
        return false;
    bands->rows_sum = libdeflate_adler32(bands->rows_sum, place, size);
    return !is_last(bands, index) || read_end(bands);
}

void
cel_png_bands_skip(cel_png_bands_t *bands, const cel_image_t *same_pixels)
{
    memcpy(bands->row_above, cel_image_at(same_pixels, 0, same_pixels->height - 1),
           4 * (size_t)same_pixels->width);
}

const cel_image_t *
cel_png_bands_unfilter(cel_png_bands_t *bands, int index)
{
    const cel_png_rows_t rows = {&bands->band, bands->channels, bands->stride, true};

    bands->band.height = rows_in(bands, index);
    if (!CEL_IF_AVX2(rows.avx2, cel_png_unfilter(&rows, bands->filtered[index % CEL_PNG_BANDS_KEPT],
                                                 index > 0)))
        return NULL;
    cel_png_bands_skip(bands, &bands->band);
    return &bands->band;
}

bool
cel_png_bands_are_alike(const cel_png_bands_t *a, const cel_png_bands_t *b, int index)
{
    int place = index % CEL_PNG_BANDS_KEPT;

    return a->channels == b->channels &&
           memcmp(a->row_above, b->row_above, 4 * (size_t)a->band.width) == 0 &&
           memcmp(a->filtered[place], b->filtered[place], a->stride * (size_t)rows_in(a, index)) ==
               0;
}
