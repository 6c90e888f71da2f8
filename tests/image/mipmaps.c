#include "image/images.h"
#include "paint/assets/mipmap.h"
#include "paint/assets/shrink.h"

static cel_texture_t *
random_texture(int width, int height)
{
    cel_texture_t *texture = cel_texture_create(width, height);

    ck_assert(texture && cel_texture_allow_mipmaps(texture));
    for (int i = 0; i < width * height; i++)
        texture->pixels[i] = test_random_below(1 << 16) << 16 | test_random_below(1 << 16);
    return texture;
}

static const cel_texture_t *
level_of(cel_texels_t texels, int level)
{
    return cel_mipmap_get(texels, (cel_mipmap_t){level});
}

static double
bilinear(cel_texels_t texels, double x, double y, int shift)
{
    double sum = 0;

    for (int row = 0; row < texels.height; row++)
        for (int column = 0; column < texels.width; column++)
            sum += fmax(0, 1 - fabs(column + 0.5 - x)) * fmax(0, 1 - fabs(row + 0.5 - y)) *
                   (texels.pixels[row * texels.stride + column] >> shift & 255);
    return sum;
}

static void
assert_is_half_of(cel_texels_t smaller, cel_texels_t larger)
{
    double worst = 0;

    ck_assert_int_eq(smaller.width, (larger.width + 1) / 2);
    ck_assert_int_eq(smaller.height, (larger.height + 1) / 2);
    for (int y = 0; y < smaller.height; y++)
        for (int x = 0; x < smaller.width; x++)
            for (int shift = 0; shift < 32; shift += 8)
                worst =
                    fmax(worst, fabs(bilinear(larger, (x + 0.5) * larger.width / smaller.width,
                                              (y + 0.5) * larger.height / smaller.height, shift) -
                                     (smaller.pixels[y * smaller.stride + x] >> shift & 255)));
    /* Weights are whole 256ths, and each axis loses a fraction. */
    ck_assert_double_lt(worst, 3);
}

TEST(each_level_of_any_part_samples_the_one_before)
{
    cel_texture_t *texture = random_texture(80, 12);

    for (int round = 0; round < 60; round++) {
        cel_rect_t part = {.width = 1 + (int)test_random_below(80),
                           .height = 1 + (int)test_random_below(12)};
        part.x = (int)test_random_below((uint32_t)(81 - part.width));
        part.y = (int)test_random_below((uint32_t)(13 - part.height));
        cel_texels_t texels = cel_texels_part(texture->texels, part);
        allow_simd(round % 2);
        const cel_texture_t *second = level_of(texels, 2), *first = level_of(texels, 1),
                            *third = level_of(texels, 3), *fourth = level_of(texels, 4);
        assert_is_half_of(first->texels, texels);
        assert_is_half_of(second->texels, first->texels);
        assert_is_half_of(third->texels, second->texels);
        assert_is_half_of(fourth->texels, third->texels);
        cel_shared_release(first);
        cel_shared_release(second);
        cel_shared_release(third);
        cel_shared_release(fourth);
    }
    allow_simd(true);
    cel_shared_release(texture);
}

/* How much of texel `index` of a side lies under texel `smaller`, which spans `span` of them. */
static double
overlap(int index, int smaller, double span)
{
    return fmax(0, fmin(index + 1, (smaller + 1) * span) - fmax(index, smaller * span)) / span;
}

static double
mean_under(cel_texels_t texels, cel_texels_t smaller, int x, int y, int shift)
{
    double sum = 0;

    for (int row = 0; row < texels.height; row++)
        for (int column = 0; column < texels.width; column++)
            sum += overlap(column, x, (double)texels.width / smaller.width) *
                   overlap(row, y, (double)texels.height / smaller.height) *
                   (texels.pixels[row * texels.stride + column] >> shift & 255);
    return sum;
}

TEST(an_averaged_texel_is_the_mean_of_its_area)
{
    for (int round = 0; round < 60; round++) {
        const uint32_t width = 1 + test_random_below(50), height = 1 + test_random_below(12);
        cel_texture_t *texture = random_texture((int)width, (int)height);
        allow_simd(round % 2);
        cel_texture_t *copy = cel_texels_average(texture->texels, 1 + (int)test_random_below(width),
                                                 1 + (int)test_random_below(height));
        const cel_texels_t small = copy->texels;
        double worst = 0;
        for (int i = 0; i < small.width * small.height; i++)
            for (int shift = 0; shift < 32; shift += 8)
                worst = fmax(worst, fabs(mean_under(texture->texels, small, i % small.width,
                                                    i / small.width, shift) -
                                         (small.pixels[i] >> shift & 255)));
        ck_assert_double_lt(worst, 3);
        cel_shared_release(copy);
        cel_shared_release(texture);
    }
    allow_simd(true);
}

TEST(a_level_is_made_once)
{
    cel_texture_t *texture = random_texture(9, 9);
    const cel_texture_t *first = level_of(texture->texels, 2),
                        *again = level_of(texture->texels, 2);

    ck_assert_ptr_eq(first, again);
    cel_shared_release(first);
    cel_shared_release(again);
    cel_shared_release(texture);
}

TEST(the_level_is_never_smaller_than_what_is_shown)
{
    static const struct {
        cel_matrix_t matrix;
        int level;
    } cases[] = {
        {{1, 0, 0, 1}, 0},       {{0.52, 0, 0, 0.52}, 0},   {{0.5, 0, 0, 0.5}, 1},
        {{0.26, 0, 0, 0.26}, 1}, {{0.251, 0, 0, 0.251}, 2}, {{0.1, 0, 0, 0.6}, 0},
        {{0.6, 0, 0, 0.1}, 0},   {{0, -0.2, 0.2, 0}, 2},    {{1e-9, 0, 0, 1e-9}, 7},
    };
    cel_texture_t *texture = random_texture(128, 64);
    cel_smoothing_t smoothing = CEL_SMOOTHING_BILINEAR;

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        ck_assert_int_eq(
            cel_mipmap_choose(&smoothing, &(cel_target_t){0}, texture->texels, cases[i].matrix)
                .level,
            cases[i].level);
    cel_shared_release(texture);
}
