#ifndef CEL_KIND_SPRITE_H
#define CEL_KIND_SPRITE_H

#include "kind/kind.h"

typedef struct cel_sprite {
    const char *image, *atlas, *frame;
    const cel_numbers_t *source, *trim, *slice, *crop;
    cel_brush_t tint;
    bool rotated, tiled, grayscale, frame_pivot, frame_scale, frame_slice, stored_colors;
} cel_sprite_t;

static inline const cel_sprite_t *
cel_sprite_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

#endif
