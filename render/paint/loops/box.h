/* An upright box of one colour; see raster/box.c. */
#ifndef CEL_PAINT_LOOPS_BOX_H
#define CEL_PAINT_LOOPS_BOX_H

#include "paint/loops/pixels.h"

enum {
    BOX_STRIP = 8 /* rows are painted together, so that a column's weights are found once */
};

VECTOR void
box_rows_over(uint32_t *pixels, size_t stride, int height, const cel_soft_box_t *box, int share,
              uint32_t color)
{
    const pairs_t whole = split((words_t){0} + color);
    const bool is_opaque = share == 256 && color >> 24 == 255;
    const int solid_start = box->left < 256, solid_end = box->width - (box->right < 256);

    for (int x = 0; x < box->width; x += LANES) {
        const int count = box->width - x;
        uint32_t *at = pixels + x;
        const int solid = is_opaque && x >= solid_start ? (solid_end - x) & -LANES : 0;
        if (solid > 0) {
            for (int y = 0; y < height; y++, at += stride)
                for (int done = 0; done < solid; done += LANES)
                    store(at + done, (words_t){0} + color);
            x += solid - LANES;
            continue;
        }
        const ints_t numbers = lane_numbers() + x;
        const words_t across = choose_words(numbers == 0, (words_t){0} + (uint32_t)box->left,
                                            choose_words(numbers == box->width - 1,
                                                         (words_t){0} + (uint32_t)box->right,
                                                         (words_t)(numbers < box->width) & 256));
        const pairs_t source = fade(
            whole, in_both_halves((small_product((ints_t)across, (ints_t){0} + share) + 128) >> 8));
        for (int y = 0; y < height; y++, at += stride)
            store_first(at, count, over(source, load_first(at, count)));
    }
}

LOOP void
box_over(uint32_t *pixels, size_t stride, const cel_soft_box_t *shared, uint32_t color)
{
    const cel_soft_box_t box = *shared;
    const int end = box.height - (box.bottom < 256);

    for (int y = 0, height; y < box.height; y += height) {
        const int share = y == 0 ? box.top : y == end ? box.bottom : 256;
        height = share < 256 ? 1 : MIN(end - y, BOX_STRIP);
        box_rows_over(pixels + (size_t)y * stride, stride, height, &box, share, color);
    }
}

#endif
