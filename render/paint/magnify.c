/* Sampling an image whose texels each span so many pixels that pixman would misplace them. */
#include "paint/painters.h"

/* Where one axis of a pixel falls: between two texels, of which -1 is a transparent one. */
typedef struct tap {
    int texels[2];
    double share; /* of the second */
} tap_t;

static int
texel_index(double index, int size, cairo_extend_t extend)
{
    if (extend == CAIRO_EXTEND_REPEAT)
        index -= floor(index / size) * size;
    else if (extend == CAIRO_EXTEND_NONE && !(index >= 0 && index < size))
        return -1;
    return (int)cel_clamp(index, 0, size - 1);
}

static tap_t
tap_at(double place, int size, cairo_extend_t extend, bool nearest)
{
    double first = floor(nearest ? place : place - 0.5);

    return (tap_t){{texel_index(first, size, extend), texel_index(first + 1, size, extend)},
                   nearest ? 0 : place - 0.5 - first};
}

static uint32_t
mix_texels(const uint32_t *texels, size_t stride, tap_t across, tap_t down)
{
    double sums[4] = {0.5, 0.5, 0.5, 0.5};
    uint32_t argb = 0;

    for (int i = 0; i < 4; i++) {
        int x = across.texels[i % 2], y = down.texels[i / 2];
        double weight =
            (i % 2 ? across.share : 1 - across.share) * (i / 2 ? down.share : 1 - down.share);
        if (x < 0 || y < 0 || !(weight > 0))
            continue;
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += weight * (texels[(size_t)y * stride + (size_t)x] >> 8 * channel & 255);
    }
    for (int channel = 0; channel < 4; channel++)
        argb |= (uint32_t)sums[channel] << 8 * channel;
    return argb;
}

cairo_surface_t *
cel_magnify(cairo_surface_t *image, cel_matrix_t from_device, cel_rect_t area,
            cairo_extend_t extend, bool nearest)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width, area.height);
    uint32_t *pixel = (void *)cairo_image_surface_get_data(surface);
    const uint32_t *texels = (void *)cairo_image_surface_get_data(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image) / sizeof *texels;
    int width = cairo_image_surface_get_width(image),
        height = cairo_image_surface_get_height(image);

    for (int y = 0; pixel && texels && y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            cel_point_t at =
                cel_transform(&from_device, (cel_point_t){area.x + x + 0.5, area.y + y + 0.5});
            *pixel++ = mix_texels(texels, stride, tap_at(at.x, width, extend, nearest),
                                  tap_at(at.y, height, extend, nearest));
        }
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}
