/* Colour filters. A run of them works on one straight colour, so nothing is rounded between them.
 */
#ifndef CEL_PAINT_LOOPS_RECOLOR_H
#define CEL_PAINT_LOOPS_RECOLOR_H

#include "paint/loops/pixels.h"

VECTOR words_t
recolor(words_t pixels, const cel_filter_t *filters, size_t count)
{
    channels_t color = unpack(pixels);
    floats_t scale = 1 / greater(color.alpha, all(1));

    FOR_EACH_COLOR (i)
        color.rgb[i] *= scale;
    for (const cel_filter_t *filter = filters; filter < filters + count; filter++) {
        const floats_t r = color.rgb[0], g = color.rgb[1], b = color.rgb[2];
        FOR_EACH_COLOR (i)
            color.rgb[i] = clamp(filter->mix[i][0] * r + filter->mix[i][1] * g +
                                     filter->mix[i][2] * b + filter->shift,
                                 0, 1);
        color.alpha *= filter->alpha;
    }
    FOR_EACH_COLOR (i)
        color.rgb[i] *= color.alpha;
    return pack(color);
}

LOOP void
recolor_row(uint32_t *pixels, size_t count, const cel_filter_t *filters, size_t filter_count)
{
    uint32_t rest[LANES] = {0};

    for (; count >= LANES; count -= LANES, pixels += LANES)
        if (lanes_of(load(pixels) != 0))
            store(pixels, recolor(load(pixels), filters, filter_count));
    memcpy(rest, pixels, count * sizeof *pixels);
    store(rest, recolor(load(rest), filters, filter_count));
    memcpy(pixels, rest, count * sizeof *pixels);
}

#endif
