/* Canvases as pictures: shared pixels, names, forgotten draws, and the draws behind a picture. */
#include "canvas/canvases.h"

#include "canvas/source.h"

static cel_canvas_t *
bounded_canvas(int width, int height)
{
    return test_canvas_with(width, height, (cel_canvas_options_t){.max_kept_sizes = 4});
}

static void
draw_canvas(cel_canvas_t *to, cel_canvas_t *from, double x, double y)
{
    cel_bitmap_t *bitmap;

    assert_canvas_ok(from, cel_canvas_to_bitmap(from, &bitmap));
    assert_canvas_ok(to, cel_canvas_draw_image(to, bitmap, x, y));
    cel_bitmap_release(bitmap);
}

static void
fill(cel_canvas_t *canvas, const char *color, cel_rect_t rect)
{
    cel_canvas_set_fill_style(canvas, color);
    assert_canvas_ok(canvas, cel_canvas_fill_rect(canvas, rect.x, rect.y, rect.width, rect.height));
}

TEST(a_picture_of_a_canvas_does_not_change_with_it)
{
    cel_canvas_t *source = bounded_canvas(100, 100), *canvas = test_canvas();

    fill(source, "red", (cel_rect_t){0, 0, 10, 10});
    draw_canvas(canvas, source, 0, 0);
    fill(source, "blue", (cel_rect_t){0, 0, 5, 5});
    draw_canvas(canvas, source, 20, 0);
    cel_canvas_clear_rect(source, 0, 0, 100, 100);
    fill(source, "lime", (cel_rect_t){0, 0, 5, 5});
    draw_canvas(source, source, 3, 70);
    assert_pixel(source, 7, 74, 0x00ff00ff);
    assert_pixel(source, 7, 7, 0);
    assert_pixel(canvas, 0, 0, 0xff0000ff);
    assert_pixel(canvas, 20, 0, 0x0000ffff);
    assert_pixel(canvas, 27, 7, 0xff0000ff);
    cel_canvas_destroy(source);
    cel_canvas_destroy(canvas);
}

static void
draw_random_cell(cel_canvas_t *const canvases[2], const cel_bitmap_t *bitmap)
{
    const double step = test_random_below(2) ? 1 : 0.25, turn = test_random_below(3) ? 0 : 0.3;
    const bool smooths = test_random_below(2);
    double n[8];

    for (int i = 0; i < 8; i++)
        n[i] = step * (int)test_random_below(i < 2 ? 200 : i < 4 ? 40 : 80);
    for (int i = 0; i < 2; i++) {
        cel_canvas_reset_transform(canvases[i]);
        cel_canvas_rotate(canvases[i], turn);
        cel_canvas_set_image_smoothing_enabled(canvases[i], smooths);
        cel_canvas_draw_image_part(canvases[i], bitmap, n[0] - 5, n[1] - 5, n[2], n[3], n[4], n[5],
                                   n[6] / 2, n[7] / 2);
    }
}

TEST(a_copied_cell_draws_as_the_whole_canvas_does)
{
    cel_canvas_t *atlas = bounded_canvas(200, 200),
                 *canvases[] = {bounded_canvas(100, 100), test_canvas()};
    static uint8_t noise[4 * 200 * 200];

    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)test_random_below(256);
    cel_canvas_put_image_data(atlas, noise, 200, 200, 0, 0, NULL);
    for (int i = 0; i < 100; i++) {
        cel_bitmap_t *bitmap;
        fill(atlas, "tan", (cel_rect_t){i, i, 3, 1});
        assert_canvas_ok(atlas, cel_canvas_to_bitmap(atlas, &bitmap));
        draw_random_cell(canvases, bitmap);
        cel_bitmap_release(bitmap);
    }
    ck_assert_uint_lt(cel_canvas_memory(canvases[0]), 5 * sizeof noise);
    ck_assert_uint_eq(
        test_count_changes(test_canvas_image(canvases[0]), test_canvas_image(canvases[1])), 0);
    cel_canvas_destroy(atlas);
    cel_canvas_destroy(canvases[0]);
    cel_canvas_destroy(canvases[1]);
}

TEST(a_kept_record_holds_only_the_first_pictures_of_a_changing_canvas)
{
    cel_canvas_t *atlas = bounded_canvas(300, 300), *canvas = test_canvas();

    for (int i = 0; i < 100; i++) {
        cel_bitmap_t *bitmap;
        fill(atlas, i % 2 ? "red" : "lime", (cel_rect_t){7, 7, 1, 1});
        assert_canvas_ok(atlas, cel_canvas_to_bitmap(atlas, &bitmap));
        cel_canvas_draw_image_part(canvas, bitmap, 7, 7, 1, 1, i, 0, 1, 1);
        cel_bitmap_release(bitmap);
    }
    ck_assert_uint_lt(cel_canvas_memory(canvas), 10 * 4 * 300 * 300);
    for (int i = 0; i < 100; i++)
        assert_pixel(canvas, i, 0, i % 2 ? 0xff0000ff : 0x00ff00ff);
    ck_assert_uint_eq(test_count_changes(test_canvas_image(canvas), test_render_saved(canvas, 1)),
                      0);
    cel_canvas_destroy(atlas);
    cel_canvas_destroy(canvas);
}

static cel_image_t *
draw_covering_pictures(cel_canvas_t *canvas, const char *operation, double side)
{
    const uint8_t pixels[] = {200, 100, 50, 255, 9, 8, 7, 255};
    cel_image_t *image;
    cel_bitmap_t *bitmap;

    assert_ok(cel_image_create(NULL, 2, 1, pixels, &image, &test_error));
    assert_ok(cel_bitmap_create(image, &bitmap, &test_error));
    cel_image_destroy(image);
    fill(canvas, "lime", (cel_rect_t){0, 0, 100, 90});
    cel_canvas_set_global_composite_operation(canvas, operation);
    cel_canvas_draw_image_scaled(canvas, bitmap, 0, 0, side, side);
    cel_bitmap_release(bitmap);
    image = test_canvas_image(canvas);
    cel_canvas_destroy(canvas);
    return image;
}

TEST(dropping_what_a_picture_hides_changes_no_pixel)
{
    const char *const operations[] = {"source-over", "copy", "multiply"};

    for (int i = 0; i < 9; i++) {
        const double side = (const double[]){60.3, 99.4, 100}[i / 3];
        cel_image_t *kept = draw_covering_pictures(test_canvas(), operations[i % 3], side),
                    *dropped =
                        draw_covering_pictures(bounded_canvas(100, 100), operations[i % 3], side);
        ck_assert_uint_eq(test_count_changes(kept, dropped), 0);
    }
}

static const char *
image_name(cel_canvas_t *canvas, const char *call)
{
    return cel_node_get(test_node(cel_canvas_scene(canvas), call), "image").as.text;
}

/* Stored manifests hold these names. */
TEST(a_picture_is_named_after_its_straight_pixels)
{
    const uint8_t pixels[] = {200, 100, 50, 3, 9, 8, 7, 0, 1, 2, 3, 255};
    cel_canvas_t *source = test_canvas_with(3, 1, cel_canvas_options_defaults()),
                 *canvas = test_canvas();

    cel_canvas_put_image_data(source, pixels, 3, 1, 0, 0, NULL);
    draw_canvas(canvas, source, 0, 0);
    ck_assert_str_eq(image_name(source, "putImageData"), "bitmap-338fbfabafdaadb063d75bba.png");
    ck_assert_str_eq(image_name(canvas, "drawImage"), "bitmap-65aa2a49bb5d181f4cc4470c.png");
    cel_canvas_destroy(source);
    cel_canvas_destroy(canvas);
}

static size_t
memory_after_dots(cel_canvas_t *canvas)
{
    for (int i = 0; i < 10000; i++)
        fill(canvas, i % 3 ? "red" : "blue", (cel_rect_t){i % 100, i / 100, 1, 1});
    assert_pixel(canvas, 99, 99, 0x0000ffff);
    return cel_canvas_memory(canvas);
}

TEST(painted_draws_are_forgotten_unless_a_label_is_set)
{
    cel_canvas_t *bounded = bounded_canvas(100, 100), *labelled = bounded_canvas(100, 100);

    cel_canvas_set_label(labelled, "game.js:1");
    ck_assert_uint_lt(memory_after_dots(bounded), 50000);
    ck_assert_uint_gt(memory_after_dots(labelled), 1000000);
    ck_assert_uint_eq(
        test_count_changes(test_render_saved(bounded, 1), test_canvas_image(labelled)), 0);
    cel_canvas_destroy(bounded);
    cel_canvas_destroy(labelled);
}

TEST(a_drawn_canvas_keeps_its_draws_as_they_were)
{
    cel_canvas_t *inner = test_canvas(), *layer = test_canvas(), *canvas = test_canvas();

    cel_canvas_set_label(inner, "inner.js:1");
    fill(inner, "red", (cel_rect_t){0, 0, 10, 10});
    cel_canvas_set_label(layer, "layer.js:2");
    draw_canvas(layer, inner, 5, 5);
    draw_canvas(canvas, layer, 0, 0);
    fill(layer, "blue", (cel_rect_t){0, 0, 50, 50});
    cel_canvas_destroy(inner);
    cel_canvas_destroy(layer);

    cel_scene_t *first =
        cel_canvas_node_source(canvas, test_node(cel_canvas_scene(canvas), "drawImage"));
    cel_scene_t *second = cel_canvas_node_source(canvas, test_node(first, "drawImage"));
    cel_renderer_t *renderer = cel_canvas_get_context_attributes(canvas)->renderer;
    ck_assert_str_eq(cel_canvas_node_label(test_node(first, "drawImage")), "layer.js:2");
    ck_assert_str_eq(cel_canvas_node_label(test_node(second, "fillRect")), "inner.js:1");
    ck_assert_ptr_null(cel_canvas_node_source(canvas, test_node(second, "fillRect")));
    ck_assert_uint_eq(
        test_count_changes(test_render_at(renderer, first, 1), test_canvas_image(canvas)), 0);
    cel_scene_destroy(first);
    cel_scene_destroy(second);
    cel_canvas_destroy(canvas);
}

TEST(canvases_that_draw_each_other_keep_only_the_last_frames)
{
    cel_canvas_t *canvases[] = {test_canvas(), test_canvas()};

    for (int frame = 0; frame < 1000; frame++) {
        cel_canvas_clear_rect(canvases[frame % 2], 0, 0, 100, 100);
        draw_canvas(canvases[frame % 2], canvases[1 - frame % 2], 1, 0);
        ck_assert_uint_lt(cel_canvas_memory(canvases[frame % 2]), 500000);
    }
    cel_canvas_destroy(canvases[0]);
    cel_canvas_destroy(canvases[1]);
}
