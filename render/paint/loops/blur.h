/* Blurring a strip of lines, each channel of each line in a lane. */
#ifndef CEL_PAINT_LOOPS_BLUR_H
#define CEL_PAINT_LOOPS_BLUR_H

#include "paint/loops/vector.h"

enum {
    STEP_VECTORS = CEL_STRIP_BYTES / (2 * LANES),
    WIDEST_SHORT_BOX = 40 /* whose three passes lose less than half a level in 16 bits */
};

/* One step along each line of a strip, in 256ths of a level: its even bytes, then its odd ones. */
typedef struct step {
    halves_t parts[STEP_VECTORS];
} step_t;

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_VECTOR(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < STEP_VECTORS; (i)++)

/* Each level is divided before it is summed, so that the sum fits its lane. */
VECTOR void
short_box(step_t *restrict to, const step_t *restrict from, ptrdiff_t length, int before, int after)
{
    const int width = before + after + 1;
    const halves_t share = (halves_t){0} + (uint16_t)((65536 + width / 2) / width),
                   half = (halves_t){0} + (uint16_t)(width / 2);
    step_t sum = {0};

    for (ptrdiff_t x = -before; x < after; x++)
        FOR_EACH_VECTOR (i)
            sum.parts[i] += high_product(from[x].parts[i] + half, share);
    for (ptrdiff_t x = 0; x < length; x++) {
        FOR_EACH_VECTOR (i) {
            sum.parts[i] += high_product(from[x + after].parts[i] + half, share);
            to[x].parts[i] = sum.parts[i];
            sum.parts[i] -= high_product(from[x - before].parts[i] + half, share);
        }
    }
}

VECTOR void
long_box(step_t *restrict to, const step_t *restrict from, ptrdiff_t length, int before, int after)
{
    const float share = 1 / (float)(before + after + 1);

    for (int i = 0; i < STEP_VECTORS; i++) {
        words_t low = {0}, high = {0};
        for (ptrdiff_t x = -after; x < length; x++) {
            low += (words_t)from[x + after].parts[i] & 0xffff;
            high += (words_t)from[x + after].parts[i] >> 16;
            if (x < 0)
                continue;
            to[x].parts[i] = (halves_t)((words_t)to_ints(to_floats((ints_t)low) * share) |
                                        (words_t)to_ints(to_floats((ints_t)high) * share) << 16);
            low -= (words_t)from[x - before].parts[i] & 0xffff;
            high -= (words_t)from[x - before].parts[i] >> 16;
        }
    }
}

LOOP void
box_blur(step_t *to, const step_t *from, size_t length, int before, int after)
{
    if (before + after < WIDEST_SHORT_BOX)
        short_box(to, from, (ptrdiff_t)length, before, after);
    else
        long_box(to, from, (ptrdiff_t)length, before, after);
}

VECTOR void
kernel_blur(step_t *restrict to, const step_t *restrict from, size_t length,
            const cel_kernel_t *kernel)
{
    for (ptrdiff_t x = 0; x < (ptrdiff_t)length; x++) {
        step_t sum = {0};
        for (int j = -kernel->reach; j <= kernel->reach; j++)
            FOR_EACH_VECTOR (i)
                sum.parts[i] +=
                    high_product(from[x + j].parts[i], (halves_t){0} + kernel->weights[abs(j)]);
        to[x] = sum;
    }
}

/* Copies `count` pixels from or to the image, where they may be apart. */
VECTOR void
move_pixels(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t count,
            size_t pixel_size)
{
    if (to_step == from_step && count * pixel_size == CEL_STRIP_BYTES)
        memcpy(to, from, CEL_STRIP_BYTES);
    else if (pixel_size == 4)
        for (size_t i = 0; i < count; i++)
            memcpy(to + i * to_step, from + i * from_step, 4);
    else
        for (size_t i = 0; i < count; i++)
            to[i * to_step] = from[i * from_step];
}

/* The bytes are all gathered first, since to load what was only just stored in parts stalls. */
VECTOR void
read_strip(step_t *steps, const cel_strip_t strip)
{
    if (strip.count * strip.pixel_size < CEL_STRIP_BYTES)
        memset(steps, 0, strip.length * sizeof *steps);
    for (size_t x = 0; x < strip.length; x++)
        move_pixels((uint8_t *)&steps[x], strip.pixel_size, strip.first + x * strip.along,
                    strip.across, strip.count, strip.pixel_size);
    for (size_t x = 0; x < strip.length; x++) {
        for (int i = 0; i < STEP_VECTORS / 2; i++) {
            halves_t bytes = steps[x].parts[i];
            steps[x].parts[i] = bytes << 8;
            steps[x].parts[STEP_VECTORS / 2 + i] = bytes & 0xff00;
        }
    }
}

VECTOR void
write_strip(step_t *steps, const cel_strip_t strip)
{
    const halves_t half = (halves_t){0} + 128;

    for (size_t x = 0; x < strip.length; x++) {
        for (int i = 0; i < STEP_VECTORS / 2; i++)
            steps[x].parts[i] = capped_sum(steps[x].parts[i], half) >> 8 |
                                (capped_sum(steps[x].parts[STEP_VECTORS / 2 + i], half) & 0xff00);
        move_pixels(strip.first + x * strip.along, strip.across, (uint8_t *)&steps[x],
                    strip.pixel_size, strip.count, strip.pixel_size);
    }
}

/* The scratch holds two lines of steps, with transparent ones before, between and after them. */
LOOP void
blur_strip(const cel_strip_t *strip, const cel_kernel_t *kernel, void *scratch)
{
    const size_t length = strip->length, margin = (size_t)cel_kernel_margin(kernel);
    step_t *from = (step_t *)scratch + margin, *to = from + length + margin;
    const int width = kernel->box, half = width / 2;

    for (size_t i = 0; i < 3; i++)
        memset((step_t *)scratch + i * (length + margin), 0, margin * sizeof *from);
    read_strip(from, *strip);
    if (width == 0) {
        kernel_blur(to, from, length, kernel);
    } else {
        /* An even box leans to one side, so the second leans back and the third is wider. */
        box_blur(to, from, length, half, width - 1 - half);
        box_blur(from, to, length, width - 1 - half, half);
        box_blur(to, from, length, half, half);
    }
    write_strip(to, *strip);
}

#endif
