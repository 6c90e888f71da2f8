#include "image/images.h"

#include <celtree/canvas.h>
#include <celtree/diff.h>

#include "paint/assets/bitmap.h"

static cel_image_t *
p3_image(int width, int height)
{
    cel_image_t *image = filled_image(width, height, (cel_color_t){200, 100, 50, 99});

    assert_ok(cel_profile_create(CEL_PROFILE_CODES, "\14\15\0\1", 4, &image->profile, &test_error));
    return image;
}

TEST(a_saved_png_keeps_stored_values_and_their_profile)
{
    cel_image_t *image = p3_image(3, 2), *loaded;
    cel_diff_t *diff;

    assert_ok(cel_image_save(image, "p3.png", NULL, &test_error));
    assert_ok(cel_image_load(NULL, "p3.png", &loaded, &test_error));
    assert_same_image(image, loaded);
    assert_ok(cel_diff_create(image, loaded, NULL, &diff, &test_error));
    ck_assert(cel_diff_result(diff)->passed);
    cel_diff_destroy(diff);
    cel_image_set_profile(loaded, NULL);
    assert_ok(cel_diff_create(image, loaded, NULL, &diff, &test_error));
    ck_assert(cel_diff_result(diff)->profile_changed && !cel_diff_result(diff)->passed);
    ck_assert_str_eq(cel_diff_result(diff)->remark, "colour profile cICP 12/13 → sRGB");
    cel_diff_destroy(diff);
    cel_image_destroy(loaded);
    cel_image_destroy(image);
}

TEST(a_bitmap_is_converted_to_its_last_pixel_and_its_image_is_not)
{
    cel_image_t *image = p3_image(700, 400),
                *converted = filled_image(700, 400, (cel_color_t){215, 93, 31, 99});
    cel_bitmap_t *bitmap;

    assert_ok(cel_bitmap_create(image, &bitmap, &test_error));
    const cel_image_t *drawn;
    assert_ok(cel_bitmap_image(bitmap, &drawn, &test_error));
    assert_same_image(drawn, converted);
    ck_assert_ptr_null(drawn->profile);
    cel_shared_release(drawn);
    ck_assert_int_eq(image->pixels[0], 200);
    cel_bitmap_release(bitmap);
    cel_image_destroy(converted);
    cel_image_destroy(image);
}

TEST(an_edit_is_compared_though_the_file_had_16_bits)
{
    cel_image_t *first = random_image(5, 5, true), *second;
    cel_diff_t *diff;

    assert_ok(cel_image_deepen(first, &test_error));
    assert_ok(cel_image_crop(first, (cel_rect_t){0, 0, 5, 5}, &second, &test_error));
    cel_image_edit(second)[0] ^= 8;
    assert_ok(cel_diff_create(first, second, NULL, &diff, &test_error));
    ck_assert_int_eq(cel_diff_result(diff)->max_delta, 8);
    cel_diff_destroy(diff);
    cel_image_destroy(second);
    cel_image_destroy(first);
}

TEST(a_readable_format_is_found_by_its_extension_in_any_case)
{
    ck_assert_str_eq(cel_readable_format_for_name("a.b/c.BMP")->name, "BMP");
    ck_assert_str_eq(cel_readable_format_for_name("c.jpeg")->media_type, "image/jpeg");
    ck_assert_ptr_null(cel_readable_format_for_name("a.png/c"));
}
