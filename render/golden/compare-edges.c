/*
 * Vysniauskas's test for antialiasing, with pixelmatch's ties and borders: the pixel is a step
 * between a darker and a brighter neighbour, one of which belongs to a flat area in both images.
 */
#include "golden/compare.h"

typedef struct place {
    int x, y;
} place_t;

static const place_t around[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                  {0, 1},   {1, -1}, {1, 0},  {1, 1}};

static bool
contains(const cel_image_t *image, place_t place)
{
    return place.x >= 0 && place.y >= 0 && place.x < image->width && place.y < image->height;
}

static bool
is_on_border(const cel_image_t *image, place_t place)
{
    return place.x == 0 || place.y == 0 || place.x == image->width - 1 ||
           place.y == image->height - 1;
}

/* Rises with the luma over white, and among equals with transparency. */
static int64_t
brightness(const cel_image_t *image, place_t place)
{
    const uint8_t *pixel = cel_image_at(image, place.x, place.y);
    int64_t darkness = INT64_C(29889531) * (255 - pixel[0]) + INT64_C(58662247) * (255 - pixel[1]) +
                       INT64_C(11448223) * (255 - pixel[2]);

    return -(darkness * 256 + 1) * pixel[3];
}

static bool
is_flat(const cel_image_t *image, place_t place)
{
    if (!contains(image, place))
        return false;
    const uint8_t *pixel = cel_image_at(image, place.x, place.y);
    int equals = is_on_border(image, place);
    for (int i = 0; i < 8 && equals < 3; i++) {
        place_t next = {place.x + around[i].x, place.y + around[i].y};
        if (contains(image, next)) {
            const uint8_t *other = cel_image_at(image, next.x, next.y);
            equals += memcmp(pixel, other, 4) == 0 || (pixel[3] == 0 && other[3] == 0);
        }
    }
    return equals >= 3;
}

static bool
is_step(const cel_image_t *image, const cel_image_t *other, place_t place)
{
    int64_t own = brightness(image, place), lowest = own, highest = own;
    place_t darkest = place, brightest = place;
    int equals = is_on_border(image, place);

    for (int i = 0; i < 8 && equals < 3; i++) {
        place_t next = {place.x + around[i].x, place.y + around[i].y};
        if (!contains(image, next))
            continue;
        int64_t level = brightness(image, next);
        equals += level == own;
        if (level < lowest) {
            lowest = level;
            darkest = next;
        } else if (level > highest) {
            highest = level;
            brightest = next;
        }
    }
    return equals < 3 && lowest < own && highest > own &&
           ((is_flat(image, darkest) && is_flat(other, darkest)) ||
            (is_flat(image, brightest) && is_flat(other, brightest)));
}

bool
cel_is_antialiased(const cel_image_t *first, const cel_image_t *second, int x, int y)
{
    return is_step(first, second, (place_t){x, y}) || is_step(second, first, (place_t){x, y});
}
