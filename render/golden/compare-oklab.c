/* The HyAB distance in Ottosson's OKLab with its lightness toe, which pixelmatch 8 uses too. */
#include "golden/compare.h"

#include <math.h>

typedef struct oklab {
    float lightness, a, b;
} oklab_t;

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
light_of(const cel_light_table_t *table, const uint8_t *pixel, int channel, uint32_t noise)
{
    if (pixel[3] == 255)
        return table->of_level[pixel[channel]];
    int backdrop = noise >> (31 - channel) & 1 ? 207 : 48;
    int mixed = pixel[channel] * pixel[3] + backdrop * (255 - pixel[3]);
    const float *around = table->of_level + mixed / 255;
    return around[0] + (around[1] - around[0]) * (float)(mixed % 255) / 255;
}

/* A third of the exponent, then Halley's method. cbrtf() would be most of a comparison's cost. */
static inline float
cube_root(float number)
{
    uint32_t bits;
    float root;

    number += 1e-24F;
    memcpy(&bits, &number, sizeof bits);
    bits = bits / 3 + 0x2a510000;
    memcpy(&root, &bits, sizeof root);
    float cube = root * root * root;
    return root * (cube + 2 * number) / (2 * cube + number);
}

static inline float
toe(float lightness)
{
    const float k1 = 0.206F, k2 = 0.03F, k3 = (1 + k1) / (1 + k2);
    float shifted = k3 * lightness - k1;

    return (shifted + sqrtf(shifted * shifted + 4 * k2 * k3 * lightness)) / 2;
}

static inline oklab_t
to_oklab(const cel_light_table_t *table, const uint8_t *pixel, uint32_t noise)
{
    float red = light_of(table, pixel, 0, noise), green = light_of(table, pixel, 1, noise),
          blue = light_of(table, pixel, 2, noise);
    float l = cube_root(0.4122214708F * red + 0.5363325363F * green + 0.0514459929F * blue);
    float m = cube_root(0.2119034982F * red + 0.6806995451F * green + 0.1073969566F * blue);
    float s = cube_root(0.0883024619F * red + 0.2817188376F * green + 0.6299787005F * blue);

    return (oklab_t){toe(0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s),
                     1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
                     0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s};
}

float
cel_perceived_distance(const cel_light_table_t *table, const uint8_t *first, const uint8_t *second,
                       size_t index)
{
    uint32_t noise = (uint32_t)index * 0x9e3779b1;
    oklab_t from = to_oklab(table, first, noise), to = to_oklab(table, second, noise);
    float a = to.a - from.a, b = to.b - from.b;
    float distance = fabsf(to.lightness - from.lightness) + sqrtf(a * a + b * b);

    return distance < 1 ? distance : 1;
}
