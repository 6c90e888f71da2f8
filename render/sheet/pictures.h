/* The distinct pictures among a packer's sprites. Threads may add to one set at once. */
#ifndef CEL_SHEET_PICTURES_H
#define CEL_SHEET_PICTURES_H

#include <celtree/image.h>

#include "base/map.h"

#include <pthread.h>

enum {
    CEL_MOST_COMPANIONS = 4
};

/* What must be the same, besides their pixels, for two sprites to share a place. */
typedef struct cel_picture_traits {
    int extrude;
    int is_map; /* its values are data, so even those under zero alpha are kept */
    const struct cel_packed_picture *maps[CEL_MOST_COMPANIONS];
} cel_picture_traits_t;

/* Trimmed pixels, with no colour under zero alpha so that sprites that look alike are equal. */
typedef struct cel_packed_picture {
    int width, height;
    cel_picture_traits_t traits;
    struct cel_packed_picture *next; /* with the same hash */
    size_t number; /* from 0, in the order of adding, which varies from run to run */
    size_t size;
    uint8_t data[]; /* deflated, if that is shorter than the pixels */
} cel_packed_picture_t;

typedef struct cel_pictures {
    cel_map_t by_hash;
    size_t count;
    double bytes;
    pthread_mutex_t lock;
} cel_pictures_t;

/* The picture that holds `region` of `source`, which is added if it is new. */
cel_status_t cel_pictures_intern(cel_pictures_t *pictures, const cel_context_t *context,
                                 const cel_image_t *source, cel_rect_t region,
                                 const cel_picture_traits_t *traits,
                                 const cel_packed_picture_t **picture, cel_error_t *error);

void cel_pictures_finish(cel_pictures_t *pictures);

/* Its pixels, as an image that the caller owns. */
cel_status_t cel_picture_expand(const cel_packed_picture_t *picture, cel_image_t **image,
                                cel_error_t *error);

#endif
