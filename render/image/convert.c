#include "image/convert.h"

#include "base/parallel.h"
#include "base/system/pages.h"
#include "image/twins.h"

#include <stdatomic.h>

/* The loops read RGBA bytes as words. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "alpha must be a word's highest byte");

enum {
    LANES = 8,
    STEP = 4 * LANES, /* so many pixels are tested for being opaque or clear together */
    PIXELS_PER_TASK = 1 << 17,
    MOST_TASKS_ALONE = 5 /* starting a thread would cost as much as it saved */
};

typedef uint32_t words_t __attribute__((vector_size(4 * LANES)));
typedef int32_t signed_words_t __attribute__((vector_size(4 * LANES)));
typedef uint16_t halves_t __attribute__((vector_size(4 * LANES)));
typedef uint64_t half_t __attribute__((vector_size(2 * LANES)));
typedef float floats_t __attribute__((vector_size(4 * LANES)));
typedef words_t unaligned_t __attribute__((aligned(1), may_alias));

#define ALPHAS UINT64_C(0xff000000ff000000)
#define FOLD(vector, op)                                                                           \
    __extension__({                                                                                \
        union {                                                                                    \
            words_t whole;                                                                         \
            half_t halves[2];                                                                      \
        } parts = {vector};                                                                        \
        const half_t folded = parts.halves[0] op parts.halves[1];                                  \
        folded[0] op folded[1];                                                                    \
    })

CEL_INLINE void
multiply(words_t *pixels)
{
    words_t alpha = *pixels >> 24;
    halves_t outer = (halves_t)(*pixels & 0xff00ff) * (halves_t)(alpha | alpha << 16) + 128,
             green = (halves_t)(*pixels >> 8 & 255) * (halves_t)alpha + 128;

    outer = (outer + (outer >> 8)) >> 8;
    green = (green + (green >> 8)) >> 8;
    *pixels = (words_t)outer | (words_t)green << 8 | alpha << 24;
}

/* It has no comparisons, which compilers split into single lanes without AVX2. */
CEL_INLINE void
divide(words_t *pixels)
{
    signed_words_t alpha = (signed_words_t)(*pixels >> 24);
    floats_t inverse = 255 / __builtin_convertvector(alpha - ((alpha - 1) >> 31), floats_t);
    words_t result = *pixels & 0xff000000;

#pragma GCC unroll 3
    for (int shift = 0; shift < 24; shift += 8) {
        signed_words_t excess = (signed_words_t)(*pixels >> shift & 255) - alpha;
        floats_t colour = __builtin_convertvector(alpha + (excess & excess >> 31), floats_t);
        /* The extra thousandth outweighs float's error, and no quotient is that near to a half. */
        result |= (words_t) __builtin_convertvector(colour * inverse + 0.501F, signed_words_t)
                  << shift;
    }
    *pixels = result;
}

CEL_INLINE void
swap_red_and_blue(unaligned_t *to, const words_t *pixels)
{
    const words_t outer = *pixels & 0xff00ff;

    *to = (*pixels ^ outer) | outer << 16 | outer >> 16;
}

CEL_INLINE void
convert_step(cel_pixel_transfer_t transfer, unaligned_t *to, const unaligned_t *from)
{
    const words_t a = from[0], b = from[1], c = from[2], d = from[3];

    if ((FOLD(a & b & c & d, &) & ALPHAS) == ALPHAS) {
        swap_red_and_blue(&to[0], &a);
        swap_red_and_blue(&to[1], &b);
        swap_red_and_blue(&to[2], &c);
        swap_red_and_blue(&to[3], &d);
        return;
    }
    const bool is_clear = FOLD(a | b | c | d, |) == 0;
    for (int i = 0; i < STEP / LANES; i++) {
        words_t pixels = from[i];
        if (transfer == CEL_DROP_ALPHA)
            pixels |= 0xff000000;
        else if (!is_clear && transfer == CEL_PREMULTIPLY)
            multiply(&pixels);
        else if (!is_clear)
            divide(&pixels);
        swap_red_and_blue(&to[i], &pixels);
    }
}

CEL_INLINE void
convert(cel_pixel_transfer_t transfer, uint8_t *to, const uint8_t *from, size_t count)
{
    for (; count >= STEP; count -= STEP, to += 4 * STEP, from += 4 * STEP)
        convert_step(transfer, (unaligned_t *)to, (const unaligned_t *)from);
    if (count == 0)
        return;
    words_t rest[STEP / LANES] = {0};
    memcpy(rest, from, 4 * count);
    convert_step(transfer, rest, rest);
    memcpy(to, rest, 4 * count);
}

CEL_DEFINE_TWINS(convert,
                 (cel_pixel_transfer_t transfer, uint8_t *to, const uint8_t *from, size_t count),
                 (transfer, to, from, count))

void
cel_premultiply(uint32_t *argb, const uint8_t *rgba, size_t count, bool avx2)
{
    CEL_TWIN(convert, avx2)(CEL_PREMULTIPLY, (uint8_t *)argb, rgba, count);
}

void
cel_unpremultiply(uint8_t *rgba, const uint32_t *argb, size_t count, bool avx2)
{
    CEL_TWIN(convert, avx2)(CEL_UNPREMULTIPLY, rgba, (const uint8_t *)argb, count);
}

/* Adds to `flaws` the bits that keep a row from being opaque, and then from being cut out. */
CEL_INLINE void
survey(const uint8_t *rgba, size_t count, uint64_t flaws[2])
{
    words_t not_opaque = {0}, not_cut_out = {0};

    for (size_t done = 0; done < count; done += LANES) {
        words_t pixels = ~(words_t){0};
        if (count - done >= LANES)
            pixels = *(const unaligned_t *)(rgba + 4 * done);
        else
            memcpy(&pixels, rgba + 4 * done, 4 * (count - done));
        words_t lack = ~pixels >> 24;
        not_opaque |= lack;
        not_cut_out |= pixels & (words_t)(-(signed_words_t)lack >> 31);
    }
    flaws[0] |= FOLD(not_opaque, |);
    flaws[1] |= FOLD(not_cut_out, |);
}

CEL_DEFINE_TWINS(survey, (const uint8_t *rgba, size_t count, uint64_t flaws[2]),
                 (rgba, count, flaws))

typedef struct job {
    cel_pixel_block_t from;
    void (*do_row)(struct job *job, size_t y);
    cel_pixel_transfer_t transfer;
    uint8_t *to;
    size_t stride, task_count;
    bool avx2;
    atomic_bool is_not_opaque, is_translucent;
} job_t;

static const uint8_t *
row_at(const job_t *job, size_t y)
{
    return (const uint8_t *)job->from.pixels + y * job->from.stride;
}

static cel_status_t
do_rows(void *data, size_t index, int worker, cel_error_t *error)
{
    job_t *job = data;
    const size_t height = (size_t)job->from.height, top = height * index / job->task_count,
                 end = height * (index + 1) / job->task_count;

    (void)worker, (void)error;
    if (job->to && job->stride == 4 * (size_t)job->from.width)
        cel_system_supply_pages(job->to + top * job->stride, (end - top) * job->stride);
    for (size_t y = top; y < end; y++)
        job->do_row(job, y);
    return CEL_OK;
}

static void
run(job_t *job, int jobs)
{
    job->task_count = (size_t)job->from.width * (size_t)job->from.height / PIXELS_PER_TASK + 1;
    job->avx2 = cel_use_avx2();
    if (job->task_count > MOST_TASKS_ALONE) {
        cel_parallel_for(job->task_count, jobs, do_rows, job, NULL);
        return;
    }
    job->task_count = 1;
    do_rows(job, 0, 0, NULL);
}

static void
transfer_row(job_t *job, size_t y)
{
    uint8_t *to = job->to + y * job->stride;

    if (job->transfer == CEL_ERASE)
        memset(to, 0, 4 * (size_t)job->from.width);
    else if (job->transfer == CEL_COPY)
        memcpy(to, row_at(job, y), 4 * (size_t)job->from.width);
    else
        CEL_TWIN(convert, job->avx2)(job->transfer, to, row_at(job, y), (size_t)job->from.width);
}

void
cel_transfer_pixels(cel_pixel_transfer_t transfer, cel_pixel_block_t from, void *to, size_t stride,
                    int jobs)
{
    run(&(job_t){from, transfer_row, transfer, to, stride}, jobs);
}

static void
survey_row(job_t *job, size_t y)
{
    uint64_t flaws[2] = {0};

    if (job->is_translucent)
        return;
    CEL_TWIN(survey, job->avx2)(row_at(job, y), (size_t)job->from.width, flaws);
    if (flaws[0] && !job->is_not_opaque)
        job->is_not_opaque = true;
    if (flaws[1])
        job->is_translucent = true;
}

cel_opacity_t
cel_find_opacity(cel_pixel_block_t rgba, int jobs)
{
    job_t job = {rgba, survey_row};

    run(&job, jobs);
    return job.is_translucent ? CEL_TRANSLUCENT : job.is_not_opaque ? CEL_CUT_OUT : CEL_OPAQUE;
}
