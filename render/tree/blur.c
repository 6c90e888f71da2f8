/* A Gaussian blur as browsers make it: three box blurs, or the true kernel where it is narrow. */
#include "tree/blur.h"

#include "geom/maths.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "paint/loops/loops.h"

/* Neighbouring strips share cache lines, so they go to one thread. */
enum {
    STRIPS_PER_TASK = 8
};

typedef struct blurring {
    const cel_loops_t *loops;
    cel_kernel_t kernel;
    cel_strip_t whole;
    char *scratch;
    size_t scratch_size; /* for each worker */
} blurring_t;

static cel_kernel_t
kernel_for(double sigma)
{
    cel_kernel_t kernel = {.reach = (int)cel_blur_reach(sigma)};
    double weights[CEL_WIDEST_KERNEL + 1] = {0}, total = -1;

    if (sigma >= 2) {
        kernel.box = (int)floor(sigma * 3 * sqrt(2 * M_PI) / 4 + 0.5);
        return kernel;
    }
    for (int i = 0; i <= kernel.reach; i++) {
        weights[i] = i ? cel_exp(-(double)(i * i) / (2 * sigma * sigma)) : 1;
        total += 2 * weights[i];
    }
    for (int i = 0; i <= kernel.reach; i++)
        kernel.weights[i] = (uint16_t)cel_min(round(weights[i] / total * 65536), UINT16_MAX);
    return kernel;
}

static cel_status_t
blur_strips(void *data, size_t index, int worker, cel_error_t *error)
{
    const blurring_t *blurring = data;
    cel_strip_t strip = blurring->whole;
    const size_t most = CEL_STRIP_BYTES / strip.pixel_size, count = strip.count;

    (void)error;
    for (size_t i = 0, skipped = index * STRIPS_PER_TASK * most;
         i < STRIPS_PER_TASK && skipped < count; i++, skipped += most) {
        strip.first = blurring->whole.first + skipped * strip.across;
        strip.count = count - skipped < most ? count - skipped : most;
        blurring->loops->blur(&strip, &blurring->kernel,
                              blurring->scratch + (size_t)worker * blurring->scratch_size);
    }
    return CEL_OK;
}

bool
cel_blur(cairo_surface_t *surface, double sigma, bool avx2, int jobs)
{
    size_t width = (size_t)cairo_image_surface_get_width(surface),
           height = (size_t)cairo_image_surface_get_height(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface),
           size = cairo_image_surface_get_format(surface) == CAIRO_FORMAT_A8 ? 1 : 4;
    uint8_t *pixels = cairo_image_surface_get_data(surface);
    const cel_strip_t axes[] = {{pixels, height, width, size, stride, size},
                                {pixels, width, height, stride, size, size}};

    if (!pixels || sigma <= 0)
        return pixels;
    blurring_t blurring = {cel_loops_for_rows(avx2, (int)width), kernel_for(sigma)};
    blurring.scratch_size =
        cel_blur_scratch_size(width > height ? width : height, &blurring.kernel);
    blurring.scratch = cel_aligned_alloc(2 * CEL_STRIP_BYTES, (size_t)jobs * blurring.scratch_size);
    if (!blurring.scratch)
        return false;
    cairo_surface_flush(surface);
    for (int axis = 0; axis < 2; axis++) {
        blurring.whole = axes[axis];
        cel_parallel_for((axes[axis].count * size - 1) / CEL_STRIP_BYTES / STRIPS_PER_TASK + 1,
                         jobs, blur_strips, &blurring, NULL);
    }
    cairo_surface_mark_dirty(surface);
    cel_aligned_free(blurring.scratch);
    return true;
}

bool
cel_blur_steps(uint8_t *steps, size_t length, double sigma, bool avx2)
{
    const cel_kernel_t kernel = kernel_for(sigma);
    const cel_strip_t strip = {steps, CEL_STRIP_BYTES, length, CEL_STRIP_BYTES, 1, 1};
    void *scratch = cel_aligned_alloc(2 * CEL_STRIP_BYTES, cel_blur_scratch_size(length, &kernel));

    if (!scratch)
        return false;
    cel_loops_for_rows(avx2, CEL_STRIP_BYTES)->blur(&strip, &kernel, scratch);
    cel_aligned_free(scratch);
    return true;
}
