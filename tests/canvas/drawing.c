/* What the drawing calls paint. */
#include "canvas/canvases.h"

#include "geom/polygon.h"

#define RED 0xff0000ffU
#define LIME 0x00ff00ffU
#define BLACK 0x000000ffU

/* Two pixels: red, then lime. */
static cel_bitmap_t *
create_pair(void)
{
    cel_bitmap_t *bitmap;
    cel_image_t *image;

    assert_ok(cel_image_create(NULL, 2, 1, (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255},
                               &image, &test_error));
    assert_ok(cel_bitmap_create(image, &bitmap, &test_error));
    cel_image_destroy(image);
    return bitmap;
}

TEST(a_path_keeps_each_point_where_its_transform_put_it)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_move_to(canvas, 10, 10);
    cel_canvas_translate(canvas, 80, 0);
    cel_canvas_line_to(canvas, 10, 10);
    cel_canvas_scale(canvas, 1, 8);
    cel_canvas_stroke(canvas, NULL);
    assert_pixel(canvas, 10, 6, BLACK);
    assert_pixel(canvas, 89, 13, BLACK);
    assert_pixel(canvas, 90, 10, 0);
    assert_pixel(canvas, 50, 14, 0);
    ck_assert(cel_canvas_is_point_in_stroke(canvas, NULL, 50, 13.9));
    ck_assert(!cel_canvas_is_point_in_stroke(canvas, NULL, 50, 14.1));
    cel_canvas_set_line_dash(canvas, (const double[]){10}, 1);
    ck_assert(cel_canvas_is_point_in_stroke(canvas, NULL, 39, 10));
    ck_assert(!cel_canvas_is_point_in_stroke(canvas, NULL, 41, 10));
    cel_canvas_destroy(canvas);
}

TEST(a_hit_test_takes_edges_rules_and_the_transform)
{
    cel_canvas_t *canvas = test_canvas();
    cel_path_t *path = cel_path_create();

    cel_path_add_svg(path, "M0 0h20v20h-20zM5 5h10v10h-10z", NULL);
    cel_canvas_translate(canvas, 50, 0);
    ck_assert(cel_canvas_is_point_in_path(canvas, path, 70, 10, CEL_NONZERO));
    ck_assert(!cel_canvas_is_point_in_path(canvas, path, 70.01, 10, CEL_NONZERO));
    ck_assert(cel_canvas_is_point_in_path(canvas, path, 60, 10, CEL_NONZERO));
    ck_assert(!cel_canvas_is_point_in_path(canvas, path, 60, 10, CEL_EVENODD));
    cel_path_destroy(path);
    cel_canvas_destroy(canvas);
}

static void
add_random_segment(cel_path_t *path)
{
    double n[6];

    for (int i = 0; i < 6; i++)
        n[i] = (int)test_random_below(100);
    if (test_random_below(8) == 0)
        cel_path_move_to(path, n[0], n[1]);
    else if (test_random_below(8) == 0)
        cel_path_close(path);
    else if (test_random_below(2))
        cel_path_line_to(path, n[0], n[1]);
    else
        cel_path_bezier_curve_to(path, n[0], n[1], n[2], n[3], n[4], n[5]);
}

TEST(hit_tests_of_a_growing_path_agree_with_picking)
{
    cel_canvas_t *canvas = test_canvas();
    cel_path_t *path = cel_path_create();

    for (int round = 0; round < 300; round++) {
        if (round % 60 == 0)
            cel_path_clear(path);
        add_random_segment(path);
        const cel_outline_t *outline = cel_path_outline(path, NULL);
        for (int i = 0; i < 20; i++) {
            cel_point_t at = {test_random_below(100) + 0.3183, test_random_below(100) + 0.5772};
            ck_assert_int_eq(
                cel_canvas_is_point_in_path(canvas, path, at.x, at.y, (cel_fill_rule_t)(i % 2)),
                cel_outline_covers(outline, NULL, i % 2, at, 0));
        }
        for (size_t i = 0; i < outline->count; i++)
            ck_assert(cel_canvas_is_point_in_path(canvas, path, outline->segments[i].to.x,
                                                  outline->segments[i].to.y, CEL_EVENODD));
        cel_shared_release(outline);
    }
    cel_path_destroy(path);
    cel_canvas_destroy(canvas);
}

TEST(hit_tests_of_a_stroke_agree_with_its_pixels)
{
    static const char *const joins[] = {"miter", "round", "bevel"}, *const caps[] = {
                                                                        "butt", "round", "square"};
    int hits = 0;

    for (int round = 0; round < 45; round++) {
        cel_canvas_t *canvas = test_canvas();
        cel_path_t *path = cel_path_create();
        for (int i = 0; i < 4; i++)
            add_random_segment(path);
        cel_canvas_set_line_width(canvas, 8);
        cel_canvas_set_line_join(canvas, joins[round % 3]);
        cel_canvas_set_line_cap(canvas, caps[round / 3 % 3]);
        cel_canvas_set_line_dash(canvas, (const double[]){30, 14}, round % 5 ? 0 : 2);
        cel_canvas_stroke(canvas, path);
        for (int i = 0; i < 600; i++) {
            const int x = (int)test_random_below(100), y = (int)test_random_below(100);
            const uint32_t pixel = test_pixel(canvas, x, y);
            const bool is_hit = cel_canvas_is_point_in_stroke(canvas, path, x + 0.5, y + 0.5);
            ck_assert_msg(pixel != (is_hit ? 0 : BLACK), "round %d at %d,%d", round, x, y);
            hits += is_hit;
        }
        cel_path_destroy(path);
        cel_canvas_destroy(canvas);
    }
    ck_assert_int_gt(hits, 2000);
}

TEST(dashes_keep_their_places_after_a_long_curve)
{
    /* The parabola y = x² from 0 to 1, enlarged; then a line down from its end. */
    const double length = 1000 * (2 * sqrt(5) + asinh(2)) / 4;
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_move_to(canvas, 0, 0);
    cel_canvas_quadratic_curve_to(canvas, 500, 0, 1000, 1000);
    cel_canvas_line_to(canvas, 1000, 1200);
    cel_canvas_set_line_dash(canvas, (const double[]){length + 100, 50}, 2);
    ck_assert(cel_canvas_is_point_in_stroke(canvas, NULL, 1000, 1099.998));
    ck_assert(!cel_canvas_is_point_in_stroke(canvas, NULL, 1000, 1100.002));
    cel_canvas_destroy(canvas);
}

TEST(a_point_on_a_slanted_or_curved_edge_is_inside)
{
    cel_canvas_t *canvas = test_canvas();
    cel_path_t *path = cel_path_create();

    cel_path_add_svg(path, "M0 0L30 30L30 29.99M40 0Q50 20 60 0", NULL);
    ck_assert(cel_canvas_is_point_in_path(canvas, path, 1e-5, 1e-5, CEL_NONZERO));
    ck_assert(!cel_canvas_is_point_in_path(canvas, path, 10, 10.0001, CEL_NONZERO));
    ck_assert(cel_canvas_is_point_in_path(canvas, path, 45, 7.5, CEL_NONZERO));
    ck_assert(!cel_canvas_is_point_in_path(canvas, path, 45, 7.5001, CEL_NONZERO));
    cel_path_destroy(path);
    cel_canvas_destroy(canvas);
}

TEST(a_gradient_is_captured_at_each_draw_in_the_space_of_the_transform)
{
    cel_canvas_t *canvas = test_canvas();
    cel_canvas_paint_t *paint;

    cel_canvas_create_linear_gradient(canvas, 0, 0, 100, 0, &paint);
    cel_canvas_set_fill_paint(canvas, paint);
    cel_canvas_paint_add_color_stop(paint, 0.5, "red", NULL);
    cel_canvas_fill_rect(canvas, 30, 0, 70, 1);
    cel_canvas_paint_add_color_stop(paint, 0.5, "lime", NULL);
    cel_canvas_paint_release(paint);
    cel_canvas_fill_rect(canvas, 30, 1, 70, 1);
    assert_pixel(canvas, 51, 0, RED);
    assert_pixel(canvas, 48, 1, RED);
    assert_pixel(canvas, 51, 1, LIME);
    cel_canvas_destroy(canvas);
}

TEST(a_pattern_has_its_own_transform)
{
    cel_canvas_t *canvas = test_canvas();
    cel_bitmap_t *pair = create_pair();
    cel_canvas_paint_t *paint;

    cel_canvas_create_pattern(canvas, pair, "repeat-x", &paint);
    cel_bitmap_release(pair);
    cel_canvas_set_fill_paint(canvas, paint);
    cel_canvas_paint_set_transform(paint, (cel_matrix_t){10, 0, 0, 10, 5, 0});
    cel_canvas_paint_release(paint);
    cel_canvas_set_image_smoothing_enabled(canvas, false);
    cel_canvas_fill_rect(canvas, 3, 3, 90, 90);
    assert_pixel(canvas, 34, 9, RED);
    assert_pixel(canvas, 35, 9, LIME);
    assert_pixel(canvas, 35, 10, 0);
    cel_canvas_destroy(canvas);
}

TEST(a_source_rectangle_may_be_fractional_backwards_or_outside)
{
    cel_canvas_t *canvas = test_canvas();
    cel_bitmap_t *pair = create_pair();

    cel_canvas_set_image_smoothing_enabled(canvas, false);
    cel_canvas_draw_image_part(canvas, pair, 3, 0, -2.25, 1, 0, 0, 90, 10);
    cel_bitmap_release(pair);
    assert_pixel(canvas, 9, 0, RED);
    assert_pixel(canvas, 10, 0, LIME);
    assert_pixel(canvas, 49, 9, LIME);
    assert_pixel(canvas, 50, 9, 0);
    cel_canvas_destroy(canvas);
}

TEST(a_canvas_is_drawn_as_it_was)
{
    cel_canvas_t *source = test_canvas(), *canvas = test_canvas();
    cel_bitmap_t *bitmap;

    for (int i = 0; i < 2; i++) {
        cel_canvas_set_fill_style(source, i ? "lime" : "red");
        cel_canvas_fill_rect(source, 0, 0, 1, 1);
        assert_canvas_ok(source, cel_canvas_to_bitmap(source, &bitmap));
        cel_canvas_draw_image(canvas, bitmap, i, 0);
        cel_bitmap_release(bitmap);
    }
    cel_canvas_destroy(source);
    assert_pixel(canvas, 0, 0, RED);
    assert_pixel(canvas, 1, 0, LIME);
    cel_canvas_destroy(canvas);
}

TEST(a_shadow_is_composited_apart_from_its_shape)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_set_global_composite_operation(canvas, "xor");
    cel_canvas_set_shadow_color(canvas, "red");
    cel_canvas_set_shadow_offset_x(canvas, 10);
    cel_canvas_fill_rect(canvas, 0, 0, 20, 20);
    assert_pixel(canvas, 5, 5, BLACK);
    assert_pixel(canvas, 15, 5, 0);
    assert_pixel(canvas, 25, 5, RED);
    cel_canvas_destroy(canvas);
}

TEST(image_data_replaces_pixels_whatever_the_state)
{
    cel_canvas_t *canvas = test_canvas();
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 128};

    cel_canvas_fill_rect(canvas, 0, 0, 100, 100);
    cel_canvas_rect(canvas, 50, 50, 10, 10);
    cel_canvas_clip(canvas, NULL, CEL_NONZERO);
    cel_canvas_set_fill_style(canvas, "red");
    cel_canvas_fill_rect(canvas, 50, 50, 1, 1);
    cel_canvas_put_image_data(canvas, pixels, 2, 1, 4, 0, &(cel_rect_t){9, 0, -8, 9});
    cel_canvas_fill_rect(canvas, 0, 0, 100, 100);
    assert_pixel(canvas, 4, 0, BLACK);
    assert_pixel(canvas, 5, 0, 0x00ff0080U);
    assert_pixel(canvas, 55, 55, RED);
    cel_canvas_destroy(canvas);
}

TEST(an_opaque_canvas_stays_so)
{
    cel_canvas_t *canvas = test_canvas_with(10, 10, (cel_canvas_options_t){.opaque = true});

    assert_pixel(canvas, 0, 0, BLACK);
    cel_canvas_set_global_composite_operation(canvas, "copy");
    cel_canvas_set_fill_style(canvas, "#ff000080");
    cel_canvas_fill_rect(canvas, 0, 0, 5, 5);
    cel_canvas_clear_rect(canvas, 0, 0, 1, 1);
    assert_pixel(canvas, 0, 0, BLACK);
    assert_pixel(canvas, 4, 4, 0x800000ffU);
    assert_pixel(canvas, 5, 5, BLACK);
    cel_canvas_destroy(canvas);
}

TEST(a_scene_goes_on_a_canvas_and_a_canvas_on_a_sprite)
{
    cel_scene_t *scene =
        test_scene("{'type': 'ellipse', 'width': 30, 'height': 20, 'fill': 'red'}");
    cel_scene_t *sprite = test_scene("{'type': 'sprite', 'image': 'drawn'}");
    cel_canvas_t *canvas = test_canvas_with(200, 200, cel_canvas_options_defaults());
    cel_renderer_t *renderer = cel_renderer_create();

    cel_canvas_scale(canvas, 2, 2);
    assert_canvas_ok(canvas, cel_canvas_draw_scene(canvas, scene, NULL, 0, 0));
    cel_image_t *image = test_canvas_image(canvas);
    assert_ok(cel_renderer_add_image(renderer, "drawn", image, &test_error));
    cel_image_destroy(image);
    assert_ok(cel_scene_set_size(sprite, 200, 200, &test_error));
    ck_assert_uint_eq(
        test_count_changes(test_render_at(renderer, sprite, 1), test_render_at(renderer, scene, 2)),
        0);
    cel_scene_destroy(scene);
    cel_scene_destroy(sprite);
    cel_renderer_destroy(renderer);
    cel_canvas_destroy(canvas);
}

TEST(a_path_that_grows_without_end_meets_a_limit)
{
    cel_canvas_t *canvas = test_canvas();
    cel_path_t *path = cel_path_create();

    cel_path_rect(path, 0, 0, 1, 1);
    for (int i = 0; i < 64; i++)
        cel_path_add_path(path, path, cel_matrix_identity());
    ck_assert_int_eq(cel_canvas_fill(canvas, path, CEL_NONZERO), CEL_ERROR_LIMIT);
    assert_contains(cel_canvas_message(canvas), "segments");
    cel_path_destroy(path);
    cel_canvas_destroy(canvas);
}

TEST(an_upright_clear_takes_whole_pixels)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_fill_rect(canvas, 0, 0, 100, 100);
    cel_canvas_clear_rect(canvas, 10.3, 0, 5.1, 5);
    assert_pixel(canvas, 10, 0, 0);
    assert_pixel(canvas, 15, 0, BLACK);
    cel_canvas_destroy(canvas);
}

TEST(newer_colors_make_a_gradient_mix_in_oklab)
{
    cel_canvas_t *canvas = test_canvas();
    cel_canvas_paint_t *paint;

    cel_canvas_create_linear_gradient(canvas, 0.5, 0, 100.5, 0, &paint);
    cel_canvas_paint_add_color_stop(paint, 1, "white", NULL);
    cel_canvas_paint_add_color_stop(paint, 0, "color(srgb 0 0 0)", NULL);
    cel_canvas_set_fill_paint(canvas, paint);
    cel_canvas_paint_release(paint);
    cel_canvas_fill_rect(canvas, 0, 0, 100, 1);
    /* A lightness of a half is an eighth of the light. */
    ck_assert_int_le(abs((int)(test_pixel(canvas, 50, 0) >> 24) - 99), 1);
    cel_canvas_destroy(canvas);
}

TEST(too_many_dashes_fail_their_own_draw_alone)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_set_line_dash(canvas, (const double[]){1e-4}, 1);
    ck_assert_int_eq(cel_canvas_stroke_rect(canvas, 10, 10, 80, 80), CEL_ERROR_LIMIT);
    cel_canvas_fill_rect(canvas, 0, 0, 1, 1);
    assert_pixel(canvas, 0, 0, BLACK);
    cel_canvas_destroy(canvas);
}

TEST(alpha_comes_before_a_filter)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_set_filter(canvas, "drop-shadow(calc(2px + 3px) 0)");
    cel_canvas_set_global_alpha(canvas, 0.6);
    cel_canvas_fill_rect(canvas, 0, 0, 10, 10);
    assert_pixel(canvas, 4, 5, 153);
    ck_assert_double_eq_tol(test_pixel(canvas, 5, 5), 0.84 * 255, 1.5);
    assert_pixel(canvas, 14, 5, 153);
    cel_canvas_destroy(canvas);
}

TEST(a_shadow_past_the_limit_fails_its_own_draw_alone)
{
    for (int blends = 0; blends < 2; blends++) {
        cel_canvas_t *canvas = test_canvas();
        cel_canvas_fill_rect(canvas, 40, 40, 1, 1);
        cel_canvas_save(canvas);
        cel_canvas_set_global_composite_operation(canvas, blends ? "xor" : "source-over");
        cel_canvas_set_shadow_color(canvas, "red");
        cel_canvas_set_shadow_offset_x(canvas, 1e5);
        ck_assert_int_eq(cel_canvas_fill_rect(canvas, -1e6, 0, 2e6, 9), CEL_ERROR_LIMIT);
        cel_canvas_restore(canvas);
        cel_canvas_fill_rect(canvas, 60, 60, 1, 1);
        assert_pixel(canvas, 40, 40, BLACK);
        assert_pixel(canvas, 60, 60, BLACK);
        assert_pixel(canvas, 5, 5, 0);
        cel_canvas_destroy(canvas);
    }
}

TEST(too_many_dashes_on_text_or_in_a_shadow_fail_their_own_draw)
{
    cel_canvas_t *canvas = test_canvas();

    assert_canvas_ok(canvas, cel_canvas_register_font(
                                 cel_canvas_get_context_attributes(canvas)->renderer,
                                 test_source_path(TEST_FONT), "Five", NULL, NULL, &test_error));
    cel_canvas_fill_rect(canvas, 0, 0, 1, 1);
    cel_canvas_set_font(canvas, "20px Five");
    cel_canvas_set_line_dash(canvas, (const double[]){1e-5}, 1);
    ck_assert_int_eq(cel_canvas_stroke_text(canvas, "AAA", 10, 50, CEL_NO_MAX_WIDTH),
                     CEL_ERROR_LIMIT);
    cel_canvas_set_shadow_color(canvas, "red");
    cel_canvas_set_shadow_offset_x(canvas, 200);
    ck_assert_int_eq(cel_canvas_stroke_rect(canvas, -190, 10, 80, 80), CEL_ERROR_LIMIT);
    assert_pixel(canvas, 0, 0, BLACK);
    cel_canvas_destroy(canvas);
}

static cel_canvas_t *
canvas_with_memory(uint64_t bytes)
{
    cel_context_t context = cel_context_defaults();

    context.max_memory = bytes;
    return test_canvas_with(100, 100, (cel_canvas_options_t){.context = &context});
}

TEST(draws_that_fit_in_memory_only_one_by_one_are_all_painted)
{
    cel_canvas_t *canvases[] = {canvas_with_memory(300000), test_canvas()};

    for (int i = 0; i < 2 * 40; i++) {
        cel_canvas_t *canvas = canvases[i / 40];
        cel_canvas_set_shadow_color(canvas, "red");
        cel_canvas_set_shadow_blur(canvas, 4);
        cel_canvas_set_fill_color(canvas, (cel_color_t){0, (uint8_t)(i % 40 * 6), 0, 30});
        assert_canvas_ok(canvas, cel_canvas_fill_rect(canvas, i % 40, 5, 60, 90));
        if (i == 3)
            test_pixel(canvas, 0, 0);
    }
    ck_assert_uint_eq(
        test_count_changes(test_canvas_image(canvases[0]), test_canvas_image(canvases[1])), 0);
    cel_canvas_destroy(canvases[0]);
    cel_canvas_destroy(canvases[1]);
}

static void
check_failing_draw(cel_canvas_t *canvas)
{
    const uint32_t earlier = test_pixel(canvas, 5, 5);
    cel_canvas_t *large = test_canvas();
    cel_canvas_paint_t *pattern;
    cel_bitmap_t *bitmap;
    uint8_t rgba[4];

    assert_canvas_ok(large, cel_canvas_set_size(large, 250, 250));
    cel_canvas_fill_rect(large, 0, 0, 250, 250);
    assert_canvas_ok(large, cel_canvas_to_bitmap(large, &bitmap));
    cel_canvas_fill_rect(canvas, 0, 0, 1, 1);
    /* Painting this needs a copy of the picture, with a margin. */
    assert_canvas_ok(canvas, cel_canvas_create_pattern(canvas, bitmap, "repeat-x", &pattern));
    cel_canvas_set_fill_paint(canvas, pattern);
    cel_canvas_paint_release(pattern);
    cel_canvas_fill_rect(canvas, 0, 0, 9, 9);
    cel_canvas_set_fill_style(canvas, "black");
    cel_canvas_fill_rect(canvas, 2, 0, 1, 1);
    ck_assert_int_eq(cel_canvas_get_image_data(canvas, 0, 0, 1, 1, rgba), CEL_ERROR_LIMIT);
    assert_pixel(canvas, 0, 0, BLACK);
    assert_pixel(canvas, 1, 0, 0);
    assert_pixel(canvas, 2, 0, BLACK);
    assert_pixel(canvas, 5, 5, earlier);
    cel_bitmap_release(bitmap);
    cel_canvas_destroy(large);
    cel_canvas_destroy(canvas);
}

TEST(a_draw_that_fails_only_when_painted_is_reported_once_and_left_out)
{
    check_failing_draw(canvas_with_memory(200000));
}

TEST(a_draw_that_fails_leaves_the_pixels_of_forgotten_draws)
{
    cel_context_t context = cel_context_defaults();

    context.max_memory = 200000;
    cel_canvas_t *canvas = test_canvas_with(
        100, 100, (cel_canvas_options_t){.context = &context, .max_kept_sizes = 1});
    for (int i = 0; i < 1000; i++)
        cel_canvas_fill_rect(canvas, 5, 5, 1, 1);
    assert_pixel(canvas, 5, 5, BLACK);
    check_failing_draw(canvas);
}
