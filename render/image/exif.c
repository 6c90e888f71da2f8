#include "image/exif.h"

enum {
    TIFF_HEADER_SIZE = 8,
    ENTRY_SIZE = 12,
    ORIENTATION_TAG = 0x112,
    SHORT_TYPE = 3
};

typedef struct tiff {
    const uint8_t *data;
    size_t size;
} tiff_t;

/* 0 past the end. */
static uint32_t
number_at(tiff_t tiff, uint64_t offset, size_t length)
{
    bool is_big_endian = tiff.data[0] == 'M';
    uint32_t number = 0;

    for (size_t i = 0; i < length && offset + length <= tiff.size; i++)
        number = number << 8 | tiff.data[offset + (is_big_endian ? i : length - 1 - i)];
    return number;
}

bool
cel_exif_orientation(const uint8_t *data, size_t size, cel_orientation_t *orientation)
{
    static const cel_orientation_t by_value[] = {
        {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {1, 1, 1}, {1, 0, 1},
    };

    if (size < TIFF_HEADER_SIZE || (memcmp(data, "II", 2) != 0 && memcmp(data, "MM", 2) != 0))
        return false;
    tiff_t tiff = {data, size};
    uint64_t directory = number_at(tiff, 4, 4), count = number_at(tiff, directory, 2);
    for (uint64_t entry = directory + 2; count > 0; count--, entry += ENTRY_SIZE) {
        uint32_t value = number_at(tiff, entry + 8, 2);
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG &&
            number_at(tiff, entry + 2, 2) == SHORT_TYPE && value >= 1 && value <= 8) {
            *orientation = by_value[value - 1];
            return true;
        }
    }
    return false;
}

void
cel_orient_row(cel_orientation_t orientation, const uint8_t *pixels, const uint16_t *deep, int row,
               cel_image_t *upright)
{
    int width = orientation.swap ? upright->height : upright->width,
        height = orientation.swap ? upright->width : upright->height;
    int y = orientation.mirror_y ? height - 1 - row : row;

    if (!orientation.swap && !orientation.mirror_x && !deep) {
        memcpy(cel_image_at(upright, 0, y), pixels, 4 * (size_t)width);
        return;
    }
    for (int column = 0; column < width; column++) {
        int x = orientation.mirror_x ? width - 1 - column : column;
        int left = orientation.swap ? y : x, top = orientation.swap ? x : y;
        memcpy(cel_image_at(upright, left, top), pixels + 4 * column, 4);
        if (deep)
            memcpy(cel_image_deep_at(upright, left, top), deep + 4 * column, 4 * sizeof *deep);
    }
}
