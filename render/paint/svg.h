/* Sprites whose image is an SVG, which is drawn as vectors under the node's matrix. */
#ifndef CEL_PAINT_SVG_H
#define CEL_PAINT_SVG_H

#include "paint/drawing.h"

/* As cel_lookup_texture(). For an SVG, the texture has a size and an `svg`, but no pixels. */
cel_status_t cel_lookup_texture_or_svg(cel_lookup_t *lookup, const cel_sprite_t *sprite,
                                       const cel_texture_t **texture, cel_error_t *error);

/* A part of such a texture, and where it goes in the node's space. */
typedef struct cel_svg_patch {
    cel_box_t part, box;
    cel_point_t repeat; /* the size of each copy if it repeats; otherwise zeros */
    cel_rect_t snapped; /* unless empty, the pixels to fill instead of the box */
} cel_svg_patch_t;

void cel_paint_svg(const cel_drawing_t *drawing, const cel_svg_patch_t *patch,
                   cel_target_t *target);

#endif
