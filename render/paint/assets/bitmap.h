/* Pixels that a canvas draws. They are found by address, and get a name only when one is needed. */
#ifndef CEL_PAINT_ASSETS_BITMAP_H
#define CEL_PAINT_ASSETS_BITMAP_H

#include <celtree/canvas.h>

#include "image/convert.h"
#include "paint/assets/texture.h"

#define CEL_BITMAP_PREFIX "bitmap-"

/* A shared block that starts with its name, so a node that names it keeps it alive. */
struct cel_bitmap {
    char name[40];            /* empty until cel_bitmap_name() */
    cel_texture_t *texture;   /* its texels are those of `store` */
    const cel_image_t *store; /* from cel_store_create() */
    const cel_image_t *exact; /* the straight pixels, if premultiplying changed them for good */
    const char *librsvg;      /* the version that drew it, if it is an SVG's; static */
    uint64_t identity;
    _Atomic size_t users; /* the owners that are not nodes or caches */

    /* These are for a picture of a canvas. */
    bool is_of_canvas;
    _Atomic size_t copied_pixels;          /* into bitmaps of its parts, so far */
    const struct cel_source_draws *source; /* held while it has users; or NULL */
};

/* Memory for premultiplied pixels, with what a texture may read past them. NULL without memory. */
cel_image_t *cel_store_create(int width, int height);

/* A bitmap with one user. It takes over `store`; a NULL one, or a lack of memory, gives NULL. */
cel_bitmap_t *cel_bitmap_wrap(const cel_image_t *store, bool is_opaque);

/* A copy of straight pixels, which are made opaque if `drops_alpha`; NULL when out of memory. */
cel_bitmap_t *cel_bitmap_from_pixels(cel_pixel_block_t rgba, bool drops_alpha, int jobs);

/* As cel_bitmap_create(), but takes over `image`, even on failure, and reuses its memory. */
cel_status_t cel_bitmap_adopt(cel_image_t *image, cel_bitmap_t **bitmap, cel_error_t *error);

/* A copy of `part`, which lies inside the bitmap; NULL when out of memory. */
cel_bitmap_t *cel_bitmap_copy_part(const cel_bitmap_t *bitmap, cel_rect_t part);

/* The straight pixels, for the caller to release. */
cel_status_t cel_bitmap_image(const cel_bitmap_t *bitmap, const cel_image_t **image,
                              cel_error_t *error);

/* Names it after its pixels, unless that is done. Any thread may call this. */
cel_status_t cel_bitmap_name(const cel_bitmap_t *bitmap, cel_error_t *error);

size_t cel_bitmap_bytes(const cel_bitmap_t *bitmap);

/* The bitmap that `name` is the start of, if `scene` is a canvas's and draws it; else NULL. */
static inline const cel_bitmap_t *
cel_scene_bitmap(const cel_scene_t *scene, const char *name)
{
    return scene->bitmaps ? cel_map_get(scene->bitmaps, (const void *)&name, sizeof name) : NULL;
}

#endif
