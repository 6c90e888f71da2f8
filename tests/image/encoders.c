#include <celtree/render.h>

#include "image/images.h"

#include <stdatomic.h>
#include <unistd.h>

static void
assert_saves_png(const cel_image_t *image, const char *path, const cel_encode_options_t *options)
{
    cel_image_t *loaded;

    assert_ok(cel_image_save(image, path, options, &test_error));
    assert_ok(cel_image_load(NULL, path, &loaded, &test_error));
    ck_assert_mem_eq(cel_image_pixels(loaded), cel_image_pixels(image), cel_image_bytes(image));
    cel_image_destroy(loaded);
    ck_assert_int_eq(unlink(path), 0);
}

TEST(the_extension_chooses_unless_the_options_do)
{
    cel_encode_options_t options = cel_encode_options_defaults();
    cel_image_t *image = random_image(9, 7, true);

    assert_saves_png(image, "a.PNG", NULL);
    assert_saves_png(image, "a.apng", NULL);
    assert_saves_png(image, "a.avif.tmp", NULL);
    assert_saves_png(image, "a", NULL);
    assert_fails(cel_image_save(image, "a.avif", NULL, &test_error), CEL_ERROR_ARGUMENT, ".png");
    assert_ok(cel_image_format_find(".png", &options.format, &test_error));
    assert_saves_png(image, "b.avif", &options);
    ck_assert_int_ne(access("a.avif", F_OK), 0);
    cel_image_destroy(image);
}

TEST(formats_say_what_they_hold)
{
    const cel_image_format_t *format;

    assert_ok(cel_image_format_find("a.b/c.png", &format, &test_error));
    ck_assert(strcmp(format->name, "PNG") == 0 && format->is_still && !format->is_animated);
    assert_ok(cel_image_format_find("c.APNG", &format, &test_error));
    ck_assert(strcmp(format->name, "APNG") == 0 && format->is_animated && !format->is_vector);
    assert_ok(cel_image_format_find("a.png/c", &format, &test_error));
    ck_assert_ptr_null(format);
}

static cel_status_t
add_share(void *shares, size_t index, int jobs, cel_error_t *error)
{
    atomic_fetch_add((atomic_int *)shares + index, jobs);
    error->message[0] = '\0';
    return index < 3 ? CEL_OK : CEL_ERROR_CANCELLED;
}

TEST(a_batch_shares_its_threads_and_stops_at_a_failure)
{
    atomic_int shares[5] = {0};

    assert_ok(cel_batch_run(3, 7, add_share, shares, &test_error));
    ck_assert(shares[0] == 2 && shares[1] == 2 && shares[2] == 2 && shares[3] == 0);
    ck_assert_int_eq(cel_batch_run(5, 1, add_share, shares, NULL), CEL_ERROR_CANCELLED);
    ck_assert(shares[0] == 3 && shares[3] == 1 && shares[4] == 0);
}
