#include "image/convert.h"
#include "image/cpu.h"
#include "image/frame.h"
#include "image/images.h"

#include <math.h>

TEST(sizes_are_checked_before_allocating)
{
    cel_context_t context = cel_context_defaults();
    cel_image_t *image = NULL;

    assert_fails(cel_image_create(NULL, 0, 5, NULL, &image, &test_error), CEL_ERROR_ARGUMENT,
                 "0x5");
    assert_fails(cel_image_create(NULL, 16385, 1, NULL, &image, &test_error), CEL_ERROR_LIMIT,
                 "16384");
    context.max_memory = 399;
    assert_fails(cel_image_create(&context, 10, 10, NULL, &image, &test_error), CEL_ERROR_LIMIT,
                 "memory limit");
    ck_assert_ptr_null(image);
}

TEST(edited_pixels_are_the_images_own)
{
    cel_image_t *image = filled_image(3, 2, (cel_color_t){0, 0, 0, 0});

    cel_image_edit(image)[4 * (3 + 2) + 3] = 255;
    ck_assert_uint_eq(cel_image_pixels(image)[23], 255);
    assert_rect(cel_image_ink(image), 2, 1, 1, 1);
    cel_image_destroy(image);
}

TEST(ink_surrounds_every_pixel_with_alpha)
{
    cel_image_t *image = filled_image(9, 7, (cel_color_t){200, 0, 0, 0}), *part;

    assert_rect(cel_image_ink(image), 0, 0, 0, 0);
    cel_image_at(image, 6, 1)[3] = 1;
    assert_rect(cel_image_ink(image), 6, 1, 1, 1);
    cel_image_at(image, 2, 4)[3] = 9;
    assert_rect(cel_image_ink(image), 2, 1, 5, 4);
    assert_ok(cel_image_crop(image, cel_image_ink(image), &part, &test_error));
    assert_rect(cel_image_ink(part), 0, 0, 5, 4);
    cel_image_destroy(part);
    cel_image_destroy(image);
}

TEST(conversions_round_to_nearest_for_every_level_and_alpha)
{
    enum {
        COUNT = 259
    };
    uint8_t rgba[COUNT][4];
    uint32_t argb[COUNT];

    for (uint32_t round = 0; round < 512; round++) {
        uint32_t alpha = round / 2, wrong = 0;
        bool avx2 = round % 2 && cel_use_avx2();
        for (uint32_t i = 0; i < COUNT; i++)
            memcpy(rgba[i], (uint8_t[]){(uint8_t)i, 0, 255, (uint8_t)alpha}, 4);
        cel_premultiply(argb, rgba[0], COUNT, avx2);
        for (uint32_t i = 0; i < COUNT; i++) {
            wrong +=
                argb[i] != (alpha << 24 | (uint32_t)lround(i % 256 * alpha / 255.0) << 16 | alpha);
            argb[i] = alpha << 24 | i % 256 << 16 | alpha;
        }
        cel_unpremultiply(rgba[0], argb, COUNT, avx2);
        for (uint32_t i = 0; i < COUNT; i++) {
            uint8_t red = (uint8_t)(alpha ? fmin(255, floor(i % 256 * 255.0 / alpha + 0.5)) : 0);
            wrong += memcmp(rgba[i], (uint8_t[]){red, 0, alpha ? 255 : 0, (uint8_t)alpha}, 4) != 0;
        }
        ck_assert_msg(wrong == 0, "%u wrong at alpha %u, avx2 %d", wrong, alpha, avx2);
    }
}

/* The red levels of the sprite, where the page's are "abc" over "def". */
static void
assert_sprite(cel_frame_t frame, const char *levels)
{
    cel_image_t *page = filled_image(3, 2, (cel_color_t){0}), *sprite;

    for (int i = 0; i < 6; i++)
        page->pixels[4 * i] = (uint8_t)('a' + i);
    assert_ok(cel_image_from_frame(NULL, page, &frame, &sprite, &test_error));
    ck_assert_uint_eq(cel_image_bytes(sprite), 4 * strlen(levels));
    for (size_t i = 0; levels[i]; i++)
        ck_assert_int_eq(sprite->pixels[4 * i], levels[i] == '.' ? 0 : levels[i]);
    cel_image_destroy(sprite);
    cel_image_destroy(page);
}

TEST(frames_come_out_upright_and_untrimmed)
{
    assert_sprite(
        (cel_frame_t){.region = {1, 0, 2, 2}, .left = 1, .top = 1, .width = 3, .height = 3},
        "....bc.ef");
    assert_sprite(
        (cel_frame_t){.region = {0, 0, 3, 2}, .turn = CEL_TURN_CLOCKWISE, .width = 2, .height = 3},
        "cfbead");
    assert_sprite(
        (cel_frame_t){
            .region = {0, 0, 3, 2}, .turn = CEL_TURN_ANTICLOCKWISE, .width = 2, .height = 3},
        "daebfc");
}

TEST(frames_that_do_not_fit_are_refused)
{
    cel_image_t *page = filled_image(3, 2, (cel_color_t){0}), *sprite;
    cel_frame_t frame = {
        .name = "coin", .region = {INT32_MAX, 0, 2, 2}, .left = 1, .width = 2, .height = 2};

    assert_fails(cel_image_from_frame(NULL, page, &frame, &sprite, &test_error), CEL_ERROR_FORMAT,
                 "outside its 3x2 image");
    frame.region.x = 0;
    assert_fails(cel_image_from_frame(NULL, page, &frame, &sprite, &test_error), CEL_ERROR_FORMAT,
                 "outside its own size");
    cel_image_destroy(page);
}
