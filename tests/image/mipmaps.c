#include "image/images.h"
#include "paint/assets/mipmap.h"

static cel_texture_t *
random_texture(int width, int height)
{
    cel_texture_t *texture = cel_texture_create(width, height);

    ck_assert(texture && cel_texture_allow_mipmaps(texture));
    for (int i = 0; i < width * height; i++)
        texture->pixels[i] = test_random_below(1 << 16) << 16 | test_random_below(1 << 16);
    return texture;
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
        const cel_texture_t *second = cel_mipmap_get(texels, 2), *first = cel_mipmap_get(texels, 1);
        assert_is_half_of(first->texels, texels);
        assert_is_half_of(second->texels, first->texels);
        cel_shared_release(first);
        cel_shared_release(second);
    }
    allow_simd(true);
    cel_shared_release(texture);
}

TEST(a_level_is_made_once)
{
    cel_texture_t *texture = random_texture(9, 9);
    const cel_texture_t *first = cel_mipmap_get(texture->texels, 2),
                        *again = cel_mipmap_get(texture->texels, 2);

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

    for (size_t i = 0; i < CEL_COUNT(cases); i++)
        ck_assert_int_eq(cel_mipmap_level(texture->texels, cases[i].matrix), cases[i].level);
    cel_shared_release(texture);
}
