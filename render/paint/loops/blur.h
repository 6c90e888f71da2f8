/* Blurring a strip of lines, each channel of each line in a lane. */
#ifndef CEL_PAINT_LOOPS_BLUR_H
#define CEL_PAINT_LOOPS_BLUR_H

#include "paint/loops/vector.h"

enum {
    STEP_VECTORS = CEL_STRIP_BYTES / (2 * LANES),
    WIDEST_SHORT_BOX = 40 /* whose three passes lose less than half a level in 16 bits */
};

/* One step along each line of a strip, in 256ths of a level. */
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

typedef uint8_t line_t __attribute__((vector_size(16)));
typedef uint32_t line_of_words_t __attribute__((vector_size(16)));

/* Interleaves the first halves of two lines, or their second halves. */
VECTOR line_t
zip(line_t a, line_t b, size_t pixel_size, bool second)
{
    const line_of_words_t c = (line_of_words_t)a, d = (line_of_words_t)b;

    if (pixel_size == 4)
        return (line_t)(second ? SHUFFLE(c, d, 2, 6, 3, 7) : SHUFFLE(c, d, 0, 4, 1, 5));
    return second ? SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
                  : SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/* Turns a square of pixels 16 bytes wide. Of either side's lines, only so many exist. */
VECTOR void
transpose(uint8_t *to, size_t to_step, size_t to_count, const uint8_t *from, size_t from_step,
          size_t from_count, size_t pixel_size)
{
    const size_t side = sizeof(line_t) / pixel_size, rounds = pixel_size == 4 ? 2 : 4;
    line_t lines[2][sizeof(line_t)];

#pragma GCC unroll 16
    for (size_t i = 0; i < side; i++)
        memcpy(&lines[0][i], from + (i < from_count ? i : 0) * from_step, sizeof(line_t));
#pragma GCC unroll 4
    for (size_t round = 0; round < rounds; round++)
#pragma GCC unroll 16
        for (size_t i = 0; i < side; i++)
            lines[~round & 1][i] =
                zip(lines[round & 1][i / 2], lines[round & 1][(side + i) / 2], pixel_size, i & 1);
#pragma GCC unroll 16
    for (size_t i = 0; i < side; i++)
        if (i < to_count)
            memcpy(to + i * to_step, &lines[0][i], sizeof(line_t));
}

/* For lines that are rows. The last square of each overlaps the one before it. */
VECTOR void
move_squares(step_t *steps, const cel_strip_t *strip, size_t pixel_size, bool reads)
{
    const size_t side = sizeof(line_t) / pixel_size, length = strip->length, across = strip->across;

    for (size_t line = 0; line < strip->count; line += side) {
        const size_t count = strip->count - line;
        for (size_t done = 0; done < length; done += side) {
            const size_t x = done < length - side ? done : length - side;
            uint8_t *pixels = strip->first + line * across + x * pixel_size,
                    *bytes = (uint8_t *)&steps[x] + line * pixel_size;
            if (reads)
                transpose(bytes, sizeof *steps, side, pixels, across, count, pixel_size);
            else
                transpose(pixels, across, count, bytes, sizeof *steps, side, pixel_size);
        }
    }
}

VECTOR void
move_bytes(void *step, uint8_t *pixels, size_t size, bool reads)
{
    memcpy(reads ? step : pixels, reads ? pixels : step, size);
}

/* Copies the strip's pixels to the first bytes of each step, or back. */
VECTOR void
move_pixels(step_t *steps, const cel_strip_t strip, bool reads)
{
    const size_t size = strip.pixel_size;

    if (strip.across == size && strip.count * size == CEL_STRIP_BYTES)
        for (size_t x = 0; x < strip.length; x++)
            move_bytes(&steps[x], strip.first + x * strip.along, CEL_STRIP_BYTES, reads);
    else if (strip.across == size)
        for (size_t x = 0; x < strip.length; x++)
            move_bytes(&steps[x], strip.first + x * strip.along, strip.count * size, reads);
    else if (strip.length * size < sizeof(line_t))
        for (size_t x = 0; x < strip.length; x++)
            for (size_t i = 0; i < strip.count * size; i++)
                move_bytes((uint8_t *)&steps[x] + i,
                           strip.first + x * size +
                               (size == 4 ? i / 4 * strip.across + i % 4 : i * strip.across),
                           1, reads);
    else if (size == 4)
        move_squares(steps, &strip, 4, reads);
    else
        move_squares(steps, &strip, 1, reads);
}

/* From the bytes at the start of a step to its lanes. The order of those does not matter. */
VECTOR void
widen_step(step_t *step)
{
#if LANES == 16
    step->parts[0] = (halves_t)_mm512_cvtepu8_epi16(cel_load_avx2(step)) << 8;
#else
    for (int i = 0; i < STEP_VECTORS / 2; i++) {
        const halves_t bytes = step->parts[i];
        step->parts[i] = bytes << 8;
        step->parts[STEP_VECTORS / 2 + i] = bytes & 0xff00;
    }
#endif
}

VECTOR void
narrow_step(step_t *step)
{
    const halves_t half = (halves_t){0} + 128;

#if LANES == 16
    _mm256_storeu_si256((void *)step,
                        _mm512_cvtepi16_epi8((native_t)(capped_sum(step->parts[0], half) >> 8)));
#else
    for (int i = 0; i < STEP_VECTORS / 2; i++)
        step->parts[i] = capped_sum(step->parts[i], half) >> 8 |
                         (capped_sum(step->parts[STEP_VECTORS / 2 + i], half) & 0xff00);
#endif
}

/* The bytes are all gathered first, since to load what was only just stored in parts stalls. */
VECTOR void
read_strip(step_t *steps, const cel_strip_t strip)
{
    if (strip.count * strip.pixel_size < CEL_STRIP_BYTES)
        memset(steps, 0, strip.length * sizeof *steps);
    move_pixels(steps, strip, true);
    for (size_t x = 0; x < strip.length; x++)
        widen_step(&steps[x]);
}

VECTOR void
write_strip(step_t *steps, const cel_strip_t strip)
{
    for (size_t x = 0; x < strip.length; x++)
        narrow_step(&steps[x]);
    move_pixels(steps, strip, false);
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
