/* Every build of a loop that this processor can run gives the baseline's bytes. */
#include "paint/loops/loops.h"
#include "support/support.h"

enum {
    LONGEST = 150,
    ROOM = LONGEST + 2 * CEL_WIDEST_VECTOR,
    ROWS = 12,
    BUILDS = 3
};

static const cel_loops_t *
build(int index)
{
    return cel_loops_for_rows(index > 0 && cel_use_avx2(), index == 2 ? LONGEST : 1);
}

static float
random_between(float low, float high)
{
    return low + (high - low) * (float)test_random_below(10001) / 10000;
}

/* Premultiplied: mixed, all opaque or all clear. */
static void
fill_randomly(uint32_t *pixels, size_t count, uint32_t kind)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t alpha = kind == 0 ? 255 : kind == 1 ? 0 : test_random_below(256);
        pixels[i] = alpha;
        for (int channel = 0; channel < 3; channel++)
            pixels[i] = pixels[i] << 8 | test_random_below(alpha + 1);
    }
}

TEST(blends_agree_and_keep_to_their_row)
{
    for (int round = 0; round < 4000; round++) {
        const cel_blending_t mix = {test_random_below(CAIRO_OPERATOR_HSL_LUMINOSITY) + 1,
                                    (uint16_t)(round % 3 ? 256 : test_random_below(256)),
                                    test_random_below(2)};
        const int count = 1 + (int)test_random_below(LONGEST);
        uint32_t colors[ROOM], before[ROOM], after[BUILDS][ROOM];
        uint16_t weights[ROOM];
        if (mix.blend == CAIRO_OPERATOR_DEST || mix.blend == CAIRO_OPERATOR_SATURATE)
            continue;
        fill_randomly(colors, ROOM, test_random_below(5));
        fill_randomly(before, ROOM, test_random_below(4));
        for (int i = 0; i < ROOM; i++)
            weights[i] = (uint16_t)test_random_below(257);
        for (int i = 0; i < BUILDS; i++) {
            cel_blend_loop(build(i), mix.blend)(memcpy(after[i], before, sizeof before), count,
                                                round % 2 ? weights : NULL, colors, mix);
            ck_assert_msg(!memcmp(after[i], after[0], sizeof before), "build %d, blend %d", i,
                          mix.blend);
        }
        ck_assert(
            !memcmp(after[0] + count, before + count, (size_t)(ROOM - count) * sizeof *before));
    }
}

static cel_sampler_t
random_upright_sampler(uint32_t *texels)
{
    const int width = 1 + (int)test_random_below(LONGEST - 1),
              height = 1 + (int)test_random_below(ROWS - 1);
    const bool opaque = test_random_below(2), nearest = test_random_below(2);
    cel_sampler_t sampler = {{texels, width, height, width, opaque},
                             {test_random_below(3) ? random_between(-3, 3) : 1, 0, 0,
                              random_between(-2, 2), random_between(-9, 40), random_between(-2, 9)},
                             .alpha = test_random_below(2) ? 256 : random_between(0, 256),
                             .sampling = nearest                ? CEL_SAMPLE_NEAREST
                                         : test_random_below(2) ? CEL_SAMPLE_BILINEAR
                                                                : CEL_SAMPLE_CUBIC,
                             .has_edges = test_random_below(2)};

    fill_randomly(texels, (size_t)LONGEST * ROWS, opaque ? 0 : 2);
    for (int axis = 0; axis < 2; axis++)
        sampler.axes[axis] = (cel_sampler_axis_t){sampler.has_edges ? 0.3 : -1e15,
                                                  !sampler.has_edges ? 1e15
                                                  : axis             ? height
                                                                     : width,
                                                  1.5F, nearest ? 0 : 0.5F, test_random_below(2)};
    return sampler;
}

TEST(rows_that_share_their_work_are_those_sampled_one_by_one)
{
    for (int round = 0; round < 1500; round++) {
        uint32_t texels[LONGEST * ROWS], kept[4][4 * ROOM] = {0}, expected[ROOM], alone[ROOM],
                                                     actual[ROOM];
        int32_t places[ROOM];
        float coverage[ROOM];
        const cel_sampler_t plain = random_upright_sampler(texels);
        cel_sampler_t sharing = plain;
        sharing.stretch =
            &(cel_stretch_t){places, coverage, LONGEST,
                             .rows = {{kept[0], -1}, {kept[1], -1}, {kept[2], -1}, {kept[3], -1}}};
        for (int y = 0; y < ROWS; y++) {
            const int x = y % 3 ? 0 : (int)test_random_below(LONGEST),
                      count = y % 4 ? LONGEST - x : 1;
            fill_randomly(expected, ROOM, 2);
            build(round % BUILDS)
                ->sample_over(memcpy(alone, expected, sizeof alone), count, &plain, x, y);
            build(round % BUILDS)
                ->sample_over(memcpy(actual, expected, sizeof actual), count, &sharing, x, y);
            build(0)->sample_over(expected, count, &plain, x, y);
            ck_assert_msg(!memcmp(alone, expected, sizeof alone) &&
                              !memcmp(actual, expected, sizeof actual),
                          "round %d, row %d", round, y);
        }
    }
}
