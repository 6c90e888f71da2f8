/* Windows and OS/2 bitmaps, read as Chromium reads them. */
#include "base/memory.h"
#include "image/decode.h"

#include <stdlib.h>

/* Where fields are in the file. The info header starts with its own size. */
enum {
    PIXELS_OFFSET_AT = 10,
    INFO_AT = 14,
    MASKS_AT = INFO_AT + 40
};

/* The sizes of the info header's versions. */
enum {
    CORE_INFO = 12,
    SHORTEST_OS2_INFO = 16,
    PLAIN_INFO = 40,
    INFO_WITH_ALPHA = 56,
    OS2_INFO = 64,
    V5_INFO = 124
};

enum {
    UNCOMPRESSED,
    RLE_8,
    RLE_4,
    BIT_FIELDS,
    ALPHA_BIT_FIELDS = 6
};

/* The bits of a pixel that hold one channel. */
typedef struct channel {
    int shift;
    uint32_t most;
    uint8_t levels[256];
} channel_t;

typedef struct bmp {
    const uint8_t *data;
    size_t size;
    uint32_t info_size, depth, compression;
    int64_t width, height;
    bool is_top_down;
    size_t palette_at, pixels_at;
    uint8_t palette[256][4];
    channel_t channels[4];
} bmp_t;

static cel_status_t
fail(const char *reason, cel_error_t *error)
{
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "the BMP is damaged: %s", reason);
}

static cel_status_t
fail_short(cel_error_t *error)
{
    return fail("it is cut short", error);
}

static uint32_t
little_endian(const uint8_t *bytes, size_t length)
{
    uint32_t number = 0;

    while (length-- > 0)
        number = number << 8 | bytes[length];
    return number;
}

/* A field of the info header; 0 if this version has none. */
static uint32_t
field(const bmp_t *bmp, size_t offset, size_t length)
{
    return offset + length <= bmp->info_size ? little_endian(bmp->data + INFO_AT + offset, length)
                                             : 0;
}

static bool
is_run_length(const bmp_t *bmp)
{
    return bmp->compression == RLE_8 || bmp->compression == RLE_4;
}

static bool
is_supported(const bmp_t *bmp)
{
    uint32_t depth = bmp->depth;

    if (bmp->compression == UNCOMPRESSED)
        return depth == 1 || depth == 2 || depth == 4 || depth == 8 || depth == 16 || depth == 24 ||
               depth == 32;
    if (is_run_length(bmp))
        return depth == (bmp->compression == RLE_8 ? 8 : 4);
    return (bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS) &&
           (depth == 16 || depth == 32);
}

static cel_status_t
read_header(bmp_t *bmp, cel_error_t *error)
{
    if (bmp->size < INFO_AT + CORE_INFO)
        return fail_short(error);
    bmp->info_size = little_endian(bmp->data + INFO_AT, 4);
    bool is_core = bmp->info_size == CORE_INFO;
    if (!is_core && (bmp->info_size < SHORTEST_OS2_INFO || bmp->info_size > V5_INFO))
        return fail("its header is of no known size", error);
    bmp->palette_at = INFO_AT + bmp->info_size;
    bmp->pixels_at = little_endian(bmp->data + PIXELS_OFFSET_AT, 4);
    if (bmp->palette_at > bmp->size || bmp->pixels_at > bmp->size)
        return fail_short(error);
    int64_t height = (int32_t)(is_core ? field(bmp, 6, 2) : field(bmp, 8, 4));
    bmp->width = (int32_t)field(bmp, 4, is_core ? 2 : 4);
    bmp->height = llabs(height);
    bmp->is_top_down = height < 0;
    bmp->depth = field(bmp, is_core ? 10 : 14, 2);
    bmp->compression = field(bmp, 16, 4);
    if (bmp->width < 1 || bmp->height < 1)
        return fail("it has no width or no height", error);
    return is_supported(bmp)
               ? CEL_OK
               : CEL_FAIL(error, CEL_ERROR_FORMAT,
                          "a BMP of %u bits a pixel with compression %u cannot be read", bmp->depth,
                          bmp->compression);
}

/* An index past the palette's end is black. */
static cel_status_t
read_palette(bmp_t *bmp, cel_error_t *error)
{
    size_t step = bmp->info_size == CORE_INFO ? 3 : 4, count = field(bmp, 32, 4);

    if (count == 0 || count > 1U << bmp->depth)
        count = 1U << bmp->depth;
    if (bmp->pixels_at == 0)
        bmp->pixels_at = bmp->palette_at + count * step;
    if (bmp->pixels_at > bmp->size)
        return fail_short(error);
    for (size_t i = 0, at = bmp->palette_at; i < CEL_COUNT(bmp->palette); i++, at += step) {
        for (size_t channel = 0; i < count && at + step <= bmp->pixels_at && channel < 3; channel++)
            bmp->palette[i][channel] = bmp->data[at + 2 - channel];
        bmp->palette[i][3] = 255;
    }
    return CEL_OK;
}

/* Of a channel with more than 8 bits, the highest 8 are read. */
static void
init_channel(channel_t *channel, uint32_t mask, uint8_t if_absent)
{
    for (; mask > 255 || (mask && !(mask & 1)); mask >>= 1)
        channel->shift++;
    channel->most = mask;
    for (uint32_t value = 0; value <= mask; value++)
        channel->levels[value] = (uint8_t)(mask ? (255 * value + mask / 2) / mask : if_absent);
}

static cel_status_t
read_masks(bmp_t *bmp, cel_error_t *error)
{
    bool has_alpha = bmp->compression == ALPHA_BIT_FIELDS ||
                     (bmp->info_size >= INFO_WITH_ALPHA && bmp->info_size != OS2_INFO);
    uint32_t masks[4] = {0xff0000, 0xff00, 0xff};
    size_t count = has_alpha ? 4 : bmp->compression == BIT_FIELDS ? 3 : 0;

    if (count > 0 && MASKS_AT + 4 * count > bmp->palette_at)
        bmp->palette_at = MASKS_AT + 4 * count;
    if (bmp->palette_at > bmp->size)
        return fail_short(error);
    if (bmp->pixels_at == 0)
        bmp->pixels_at = bmp->palette_at;
    if (bmp->depth == 16)
        memcpy(masks, (uint32_t[]){0x7c00, 0x3e0, 0x1f, 0}, sizeof masks);
    for (size_t i = bmp->compression == UNCOMPRESSED ? 3 : 0; i < count; i++)
        masks[i] = little_endian(bmp->data + MASKS_AT + 4 * i, 4) & UINT32_MAX >> (32 - bmp->depth);
    for (size_t i = 0; i < 4; i++)
        init_channel(&bmp->channels[i], masks[i], i == 3 ? 255 : 0);
    return CEL_OK;
}

static uint8_t *
row_of(const bmp_t *bmp, cel_image_t *image, int64_t stored)
{
    return cel_image_at(image, 0, (int)(bmp->is_top_down ? stored : bmp->height - 1 - stored));
}

/* The colour of pixel number `place` in `indices`. */
static const uint8_t *
look_up(const bmp_t *bmp, const uint8_t *indices, size_t place)
{
    size_t bit = place * bmp->depth;

    return bmp->palette[indices[bit / 8] >> (8 - bmp->depth - bit % 8) & ((1 << bmp->depth) - 1)];
}

static size_t
stride_of(const bmp_t *bmp)
{
    return ((size_t)bmp->width * bmp->depth + 31) / 32 * 4;
}

static void
read_row(const bmp_t *bmp, const uint8_t *stored, uint8_t *pixel)
{
    size_t step = bmp->depth / 8;

    for (size_t x = 0; x < (size_t)bmp->width; x++, pixel += 4) {
        if (bmp->depth <= 8) {
            memcpy(pixel, look_up(bmp, stored, x), 4);
            continue;
        }
        uint32_t bits = little_endian(stored + step * x, step);
        for (size_t i = 0; i < 4; i++) {
            const channel_t *channel = &bmp->channels[i];
            pixel[i] = channel->levels[bits >> channel->shift & channel->most];
        }
    }
}

/* Each step is two bytes: a count and the indices to repeat, or else a zero and a command. */
static cel_status_t
read_runs(const bmp_t *bmp, cel_image_t *image, cel_error_t *error)
{
    enum {
        END_ROW,
        END_IMAGE,
        MOVE
    };
    const uint8_t *next = bmp->data + bmp->pixels_at, *end = bmp->data + bmp->size;

    /* The pixels that the runs skip are black. */
    for (size_t i = 0; i < cel_image_bytes(image); i += 4)
        memcpy(image->pixels + i, (uint8_t[]){0, 0, 0, 255}, 4);
    for (int64_t x = 0, y = 0; y < bmp->height;) {
        if (end - next < 2)
            return y + 1 == bmp->height && x >= bmp->width ? CEL_OK : fail_short(error);
        const uint8_t *step = next;
        bool repeats = step[0] > 0, is_listed = !repeats && step[1] > MOVE;
        size_t count = is_listed ? step[1] : step[0];
        size_t size = is_listed                     ? 2 + (count * bmp->depth + 15) / 16 * 2
                      : !repeats && step[1] == MOVE ? 4
                                                    : 2;
        if (size > (size_t)(end - next))
            return fail_short(error);
        next += size;
        for (size_t i = 0; i < count && x < bmp->width; i++, x++)
            memcpy(row_of(bmp, image, y) + 4 * x,
                   repeats ? look_up(bmp, step + 1, i % (8 / bmp->depth))
                           : look_up(bmp, step + 2, i),
                   4);
        if (count > 0)
            continue;
        if (step[1] == END_IMAGE)
            break;
        x = step[1] == MOVE ? x + step[2] : 0;
        y += step[1] == MOVE ? step[3] : 1;
    }
    return CEL_OK;
}

static cel_status_t
read_profile(const bmp_t *bmp, const cel_profile_t **profile, cel_error_t *error)
{
    const uint32_t embedded = 0x4d424544; /* "MBED" */
    uint64_t start = (uint64_t)INFO_AT + field(bmp, 112, 4), size = field(bmp, 116, 4);

    return field(bmp, 56, 4) == embedded && start + size <= bmp->size
               ? cel_profile_from_icc(bmp->data + start, size, CEL_PROFILE_RGB, profile, error)
               : CEL_OK;
}

static cel_status_t
read_image(const cel_context_t *context, bmp_t *bmp, cel_image_t **image, cel_error_t *error)
{
    CEL_TRY(read_header(bmp, error));
    CEL_TRY(cel_check_area(context, (double)bmp->width, (double)bmp->height, error));
    CEL_TRY(bmp->depth <= 8 ? read_palette(bmp, error) : read_masks(bmp, error));
    if (bmp->pixels_at < bmp->palette_at)
        return fail("its pixels start inside its header", error);
    /* Some writers leave out the padding of the last row. */
    size_t needed =
        stride_of(bmp) * (size_t)(bmp->height - 1) + ((size_t)bmp->width * bmp->depth + 7) / 8;
    if (!is_run_length(bmp) && needed > bmp->size - bmp->pixels_at)
        return fail_short(error);
    CEL_TRY(cel_image_reserve((int)bmp->width, (int)bmp->height, 0, image, error));
    CEL_TRY(read_profile(bmp, &(*image)->profile, error));
    if (is_run_length(bmp))
        return read_runs(bmp, *image, error);
    for (int64_t y = 0; y < bmp->height; y++)
        read_row(bmp, bmp->data + bmp->pixels_at + (size_t)y * stride_of(bmp),
                 row_of(bmp, *image, y));
    return CEL_OK;
}

cel_status_t
cel_bmp_decode(const cel_context_t *context, const uint8_t *data, size_t size, cel_image_t **image,
               cel_error_t *error)
{
    cel_image_t *decoded = NULL;
    cel_status_t status = read_image(context, &(bmp_t){data, size}, &decoded, error);

    return cel_decode_finish(status, decoded, image);
}
