#include "image/tone-map.h"

#include "geom/maths.h"

#include <math.h>

/* In nits: the white of paper, and the brightest that is told apart. */
#define WHITE 203.0
#define PEAK 1000.0

static double
pq_light(double value)
{
    double root = cel_pow(value, 32.0 / 2523);

    return 10000 / WHITE * cel_pow(fmax(128 * root - 107, 0) / (2413 - 2392 * root), 8192.0 / 1305);
}

/* The light at the camera, from 0 to 1. */
static double
hlg_light(double value)
{
    return value <= 0.5 ? value * value / 3
                        : (cel_exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

/* White is shown at half its light, which leaves room for highlights to level off. */
static double
gain_at(double light)
{
    const double headroom = PEAK / WHITE - 1;

    return light <= 1 ? 0.5
                      : (1 - cel_pow(fmax(1 - (light - 1) / headroom, 0), headroom) / 2) / light;
}

void
cel_tone_map(int transfer, uint8_t *rgba, size_t count)
{
    bool is_hlg = transfer == CEL_TRANSFER_HLG;
    double light[256];

    if (!is_hlg && transfer != CEL_TRANSFER_PQ)
        return;
    for (int level = 0; level < 256; level++)
        light[level] = (is_hlg ? hlg_light : pq_light)(level / 255.0);
    for (; count > 0; count--, rgba += 4) {
        double red = light[rgba[0]], green = light[rgba[1]], blue = light[rgba[2]];
        double gain =
            is_hlg ? PEAK / WHITE * cel_pow(0.2627 * red + 0.678 * green + 0.0593 * blue, 0.2) : 1;
        gain *= gain_at(gain * fmax(red, fmax(green, blue)));
        for (int i = 0; i < 3; i++)
            rgba[i] =
                (uint8_t)lround(255 * cel_pow(gain * light[rgba[i]], 1 / CEL_TONE_MAPPED_GAMMA));
    }
}
