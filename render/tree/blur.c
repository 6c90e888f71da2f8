/*
 * A Gaussian blur as browsers make it: three box blurs, or the true kernel where it is narrow.
 * Each axis is done in strips of many lines at once, which the compiler turns into vectors.
 */
#include "tree/blur.h"

#include "image/twins.h"

enum {
    LANES = 64,
    ONE = 256,
    WIDEST_KERNEL = 6
};

/* One step along each line of a strip, in 256ths of a level. */
typedef struct step {
    int32_t lanes[LANES];
} step_t;

/* Lines of `length` pixels, `along` bytes apart, with `across` bytes from line to line. */
typedef struct lines {
    uint8_t *first;
    size_t count, length, along, across, pixel_size;
} lines_t;

CEL_INLINE void
box_blur(step_t *restrict to, const step_t *restrict from, size_t length, size_t before,
         size_t after)
{
    static const step_t nothing;
    float share = 1.0F / (float)(before + after + 1);
    step_t sum = nothing;

    for (size_t i = 0; i < after && i < length; i++)
        for (int lane = 0; lane < LANES; lane++)
            sum.lanes[lane] += from[i].lanes[lane];
    for (size_t i = 0; i < length; i++) {
        const step_t *entering = i + after < length ? &from[i + after] : &nothing,
                     *leaving = i > before ? &from[i - before - 1] : &nothing;
        for (int lane = 0; lane < LANES; lane++) {
            sum.lanes[lane] += entering->lanes[lane] - leaving->lanes[lane];
            to[i].lanes[lane] = (int32_t)((float)sum.lanes[lane] * share);
        }
    }
}

CEL_INLINE void
kernel_blur(step_t *restrict to, const step_t *restrict from, size_t length, double sigma)
{
    enum {
        PRECISION = 14
    };
    size_t reach = (size_t)cel_blur_reach(sigma);
    double weights[WIDEST_KERNEL + 1], total = -1;

    for (size_t i = 0; i <= reach; i++) {
        weights[i] = i ? exp(-(double)(i * i) / (2 * sigma * sigma)) : 1;
        total += 2 * weights[i];
    }
    for (size_t i = 0; i <= reach; i++)
        weights[i] = round(weights[i] / total * (1 << PRECISION));
    for (size_t i = 0; i < length; i++) {
        step_t sum = {{0}};
        for (size_t j = i > reach ? i - reach : 0; j <= i + reach && j < length; j++) {
            int32_t weight = (int32_t)weights[j > i ? j - i : i - j];
            for (int lane = 0; lane < LANES; lane++)
                sum.lanes[lane] += from[j].lanes[lane] * weight;
        }
        for (int lane = 0; lane < LANES; lane++)
            to[i].lanes[lane] = sum.lanes[lane] >> PRECISION;
    }
}

/* Leaves the result in `to`. */
CEL_INLINE void
blur_strip(step_t *to, step_t *from, size_t length, double sigma)
{
    if (cel_blur_reach(sigma) <= WIDEST_KERNEL && sigma < 2) {
        kernel_blur(to, from, length, sigma);
        return;
    }
    /* An even box leans to one side, so the second leans back and the third is a pixel wider. */
    size_t width = (size_t)floor(sigma * 3 * sqrt(2 * M_PI) / 4 + 0.5), half = width / 2;
    box_blur(to, from, length, half, width - 1 - half);
    box_blur(from, to, length, width - 1 - half, half);
    box_blur(to, from, length, half, half);
}

/* Copies `count` pixels between packed `bytes` and the image, where they are `across` apart. */
CEL_INLINE void
move_pixels(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t count,
            size_t pixel_size)
{
    if (to_step == from_step)
        memcpy(to, from, count * pixel_size);
    else if (pixel_size == 4)
        for (size_t i = 0; i < count; i++)
            memcpy(to + i * to_step, from + i * from_step, 4);
    else
        for (size_t i = 0; i < count; i++)
            to[i * to_step] = from[i * from_step];
}

CEL_INLINE void
blur_lines(const lines_t *lines, step_t *scratch, double sigma)
{
    size_t size = lines->pixel_size, per_strip = LANES / size;
    step_t *result = scratch + lines->length;
    uint8_t bytes[LANES] = {0};

    for (size_t line = 0; line < lines->count; line += per_strip) {
        size_t count = lines->count - line < per_strip ? lines->count - line : per_strip;
        uint8_t *start = lines->first + line * lines->across;
        for (size_t i = 0; i < lines->length; i++) {
            move_pixels(bytes, size, start + i * lines->along, lines->across, count, size);
            for (int lane = 0; lane < LANES; lane++)
                scratch[i].lanes[lane] = bytes[lane] * ONE;
        }
        blur_strip(result, scratch, lines->length, sigma);
        for (size_t i = 0; i < lines->length; i++) {
            for (int lane = 0; lane < LANES; lane++)
                bytes[lane] = (uint8_t)((result[i].lanes[lane] + ONE / 2) >> 8);
            move_pixels(start + i * lines->along, lines->across, bytes, size, count, size);
        }
    }
}

CEL_DEFINE_TWINS(blur_lines, (const lines_t *lines, step_t *scratch, double sigma),
                 (lines, scratch, sigma))

bool
cel_blur(cairo_surface_t *surface, double sigma, bool avx2)
{
    size_t width = (size_t)cairo_image_surface_get_width(surface),
           height = (size_t)cairo_image_surface_get_height(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface),
           size = cairo_image_surface_get_format(surface) == CAIRO_FORMAT_A8 ? 1 : 4;
    uint8_t *pixels = cairo_image_surface_get_data(surface);
    const lines_t axes[] = {{pixels, height, width, size, stride, size},
                            {pixels, width, height, stride, size, size}};

    if (!pixels || sigma <= 0)
        return true;
    step_t *scratch = malloc(2 * sizeof *scratch * (width > height ? width : height));
    if (!scratch)
        return false;
    cairo_surface_flush(surface);
    for (int axis = 0; axis < 2; axis++)
        CEL_TWIN(blur_lines, avx2)(&axes[axis], scratch, sigma);
    cairo_surface_mark_dirty(surface);
    free(scratch);
    return true;
}
