/*
 * The HyAB distance in Ottosson's OKLab with its lightness toe, which pixelmatch 8 uses too. It
 * works on batches and without calls to libm, so that the compiler can vectorise it.
 */
#include "golden/compare.h"
#include "image/cpu.h"

#include <math.h>

#define INLINE static inline __attribute__((always_inline))

enum {
    BATCH = 8
};

typedef struct oklab {
    float lightness, a, b;
} oklab_t;

/* The linear red, green and blue of some pixels of each image, and then their distances. */
typedef struct batch {
    float light[2][3][CEL_PIXEL_RUN];
    float distances[CEL_PIXEL_RUN];
    int count;
} batch_t;

void
cel_light_table_init(cel_light_table_t *table)
{
    for (int level = 0; level <= 256; level++) {
        double value = level / 255.0;
        table->of_level[level] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
}

/* Behind translucent pixels lies coloured noise, so that no colour can pass for transparency. */
static float
blended_light(const cel_light_table_t *table, const uint8_t *pixel, int channel, size_t index)
{
    int backdrop = (uint32_t)index * 0x9e3779b1 >> (31 - channel) & 1 ? 207 : 48;
    int mixed = pixel[channel] * pixel[3] + backdrop * (255 - pixel[3]);
    const float *around = table->of_level + mixed / 255;

    return around[0] + (around[1] - around[0]) * (float)(mixed % 255) / 255;
}

INLINE void
store_light(const cel_light_table_t *table, const uint8_t *pixel, size_t index,
            float light[3][CEL_PIXEL_RUN], int slot)
{
    if (pixel[3] == 255) {
        light[0][slot] = table->of_level[pixel[0]];
        light[1][slot] = table->of_level[pixel[1]];
        light[2][slot] = table->of_level[pixel[2]];
        return;
    }
    for (int channel = 0; channel < 3; channel++)
        light[channel][slot] = blended_light(table, pixel, channel, index);
}

/* Within 6%, since a float's bits are nearly its logarithm. */
INLINE float
rough_power(float number, float exponent)
{
    const float bits_of_one = 0x3f7a0000;
    int32_t bits;

    memcpy(&bits, &number, sizeof bits);
    bits = (int32_t)((float)bits * exponent + bits_of_one * (1 - exponent));
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Each root is one step of Halley's method, which gives five digits. */
INLINE float
cube_root(float number)
{
    float root = rough_power(number + 1e-24F, 1.0F / 3), cube = root * root * root;

    return root * (cube + 2 * number) / (2 * cube + number);
}

INLINE float
square_root(float number)
{
    float root = rough_power(number + 1e-16F, 0.5F), square = root * root;

    return root * (square + 3 * number) / (3 * square + number);
}

INLINE float
toe(float lightness)
{
    const float k1 = 0.206F, k2 = 0.03F, k3 = (1 + k1) / (1 + k2);
    float shifted = k3 * lightness - k1;

    return (shifted + square_root(shifted * shifted + 4 * k2 * k3 * lightness)) / 2;
}

INLINE oklab_t
to_oklab(float red, float green, float blue)
{
    float l = cube_root(0.4122214708F * red + 0.5363325363F * green + 0.0514459929F * blue);
    float m = cube_root(0.2119034982F * red + 0.6806995451F * green + 0.1073969566F * blue);
    float s = cube_root(0.0883024619F * red + 0.2817188376F * green + 0.6299787005F * blue);

    return (oklab_t){toe(0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s),
                     1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
                     0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s};
}

INLINE void
measure(batch_t *batch)
{
    for (int i = 0, end = (batch->count + BATCH - 1) & -BATCH; i < end; i++) {
        oklab_t from =
            to_oklab(batch->light[0][0][i], batch->light[0][1][i], batch->light[0][2][i]);
        oklab_t to = to_oklab(batch->light[1][0][i], batch->light[1][1][i], batch->light[1][2][i]);
        float a = to.a - from.a, b = to.b - from.b;
        batch->distances[i] = fabsf(to.lightness - from.lightness) + square_root(a * a + b * b);
    }
}

#if CEL_HAVE_AVX2
CEL_AVX2 static bool
measure_avx2(batch_t *batch)
{
    measure(batch);
    return true;
}
#endif

void
cel_excuse_imperceptible(const cel_light_table_t *table, double threshold, cel_pixel_run_t *run)
{
    batch_t batch = {0};
    uint8_t places[CEL_PIXEL_RUN];
    int count = 0;

    for (int i = 0; i < CEL_PIXEL_RUN; i++) {
        places[count] = (uint8_t)i;
        count += run->marks[i] == CEL_MARK_DIFFERING;
    }
    for (int slot = 0; slot < count; slot++) {
        size_t i = places[slot];
        store_light(table, run->expected + 4 * i, run->index + i, batch.light[0], slot);
        store_light(table, run->actual + 4 * i, run->index + i, batch.light[1], slot);
    }
    batch.count = count;
    if (!CEL_IF_AVX2(run->avx2, measure_avx2(&batch)))
        measure(&batch);
    /* A few pairs of colours are further apart than black and white, but 1 excuses them all. */
    float limit = threshold < 1 ? (float)threshold : INFINITY;
    for (int slot = 0; slot < count; slot++)
        run->marks[places[slot]] =
            batch.distances[slot] <= limit ? CEL_MARK_EXCUSED : CEL_MARK_DIFFERING;
}
