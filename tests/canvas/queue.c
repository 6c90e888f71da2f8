/* Draws that are painted from the queue, some while more are made, must equal those of nodes. */
#include "canvas/canvases.h"
#include "selftest/canvas-player.h"

enum {
    WIDTH = 150,
    HEIGHT = 200,
    MANY = 40000 /* past the node limit, and so past several batches */
};

static void
draw_scattered(cel_canvas_t *canvas, const cel_bitmap_t *bitmap, int i)
{
    const double x = i * 37 % WIDTH + 0.25, y = i * 53 % HEIGHT + 0.5;

    cel_canvas_set_fill_color(canvas, cel_rgba((uint8_t)i, (uint8_t)(3 * i), (uint8_t)(i / 7), 9));
    cel_canvas_begin_path(canvas);
    if (i % 3 == 0)
        assert_canvas_ok(canvas, cel_canvas_fill_rect(canvas, x, y, 3, 2));
    else if (i % 97 == 0)
        assert_canvas_ok(canvas,
                         cel_canvas_draw_image_part(canvas, bitmap, 1, 1, 2, 2, x, y, 2, 2));
    else
        cel_canvas_arc(canvas, x, y, 2, 0, i % 8, false);
    if (i % 3 != 0)
        assert_canvas_ok(canvas, cel_canvas_fill(canvas, NULL, CEL_NONZERO));
}

/* Clips span the ends of batches, and now and then a shadow needs a node. */
static cel_canvas_t *
draw_many(cel_canvas_options_t options, int count)
{
    cel_canvas_t *canvas = test_canvas_with(WIDTH, HEIGHT, options),
                 *art = test_canvas_with(4, 4, cel_canvas_options_defaults());
    cel_bitmap_t *bitmap;

    cel_canvas_fill_rect(art, 1, 1, 1, 2);
    assert_canvas_ok(art, cel_canvas_to_bitmap(art, &bitmap));
    cel_canvas_destroy(art);
    cel_canvas_set_shadow_offset_x(canvas, 2);
    for (int i = 0; i < count; i++) {
        if (i % 3000 == 0)
            cel_canvas_restore(canvas);
        if (i % 1700 == 0) {
            cel_canvas_save(canvas);
            cel_canvas_begin_path(canvas);
            cel_canvas_arc(canvas, 70 + i % 11, 100, 100, 0, 7, false);
            cel_canvas_clip(canvas, NULL, CEL_NONZERO);
        }
        cel_canvas_set_shadow_color(canvas, i == 5000 || i == 37000 ? "red" : "transparent");
        draw_scattered(canvas, bitmap, i);
    }
    cel_bitmap_release(bitmap);
    return canvas;
}

TEST(draws_painted_ahead_equal_a_scene_of_them_all)
{
    cel_renderer_t *renderer = cel_renderer_create();
    cel_canvas_t *whole = draw_many((cel_canvas_options_t){.max_nodes = UINT64_MAX}, MANY);
    cel_scene_t *scene = cel_canvas_scene(whole);

    for (int jobs = 1; jobs <= 3; jobs += 2) {
        cel_canvas_t *bounded =
            draw_many((cel_canvas_options_t){.jobs = jobs, .max_kept_sizes = 4}, MANY);
        ck_assert_uint_eq(
            test_count_changes(test_canvas_image(bounded), test_render_at(renderer, scene, 1)), 0);
        cel_canvas_destroy(bounded);
    }
    cel_canvas_destroy(whole);
    cel_renderer_destroy(renderer);
}

TEST(draws_painted_ahead_are_still_in_the_scene)
{
    cel_canvas_t *ahead = draw_many((cel_canvas_options_t){.jobs = 2, .max_kept_sizes = 4}, 4500),
                 *plain = draw_many(cel_canvas_options_defaults(), 4500);

    ck_assert_uint_eq(test_count_changes(test_render_saved(ahead, 2), test_render_saved(plain, 2)),
                      0);
    ck_assert_uint_eq(test_count_changes(test_canvas_image(ahead), test_canvas_image(plain)), 0);
    cel_canvas_destroy(ahead);
    cel_canvas_destroy(plain);
}

TEST(a_canvas_may_be_cleared_resized_or_destroyed_while_it_paints)
{
    for (int way = 0; way < 3; way++) {
        cel_canvas_t *canvas =
            draw_many((cel_canvas_options_t){.jobs = 2, .max_kept_sizes = 4}, 2050);
        if (way == 0)
            cel_canvas_reset(canvas);
        else if (way == 1)
            assert_canvas_ok(canvas, cel_canvas_set_size(canvas, 80, 110));
        if (way < 2)
            assert_pixel(canvas, 75, 100, 0);
        cel_canvas_destroy(canvas);
    }
}

/* Reading one pixel first gives a canvas pixels of its own. */
TEST(a_canvas_painted_in_its_readers_memory_goes_on_as_any_other)
{
    const cel_canvas_options_t options = {.renderer = cel_renderer_create()};
    uint8_t programs[3][60], pixel[4];

    for (int seed = 0; seed < 60; seed++) {
        cel_canvas_t *lending = test_canvas_with(300, 260, options),
                     *owning = test_canvas_with(300, 260, options);
        for (int part = 0; part < 3; part++) {
            uint8_t *program = programs[part];
            for (size_t i = 0; i < sizeof programs[0]; i++)
                program[i] = (uint8_t)test_random_below(256);
            cel_canvas_play((cel_canvas_player_t){lending, program, program + sizeof programs[0]});
            cel_canvas_play((cel_canvas_player_t){owning, program, program + sizeof programs[0]});
            cel_canvas_get_image_data(owning, 0, 0, 1, 1, pixel);
            ck_assert_msg(
                test_count_changes(test_canvas_image(lending), test_canvas_image(owning)) == 0,
                "program %d, part %d", seed, part);
        }
        cel_canvas_destroy(lending);
        cel_canvas_destroy(owning);
    }
    cel_renderer_destroy(options.renderer);
}

TEST(any_program_paints_alike_from_the_queue_and_from_nodes)
{
    const cel_canvas_options_t options = {.renderer = cel_renderer_create()};
    uint8_t program[150];

    for (int seed = 0; seed < 200; seed++) {
        cel_canvas_t *canvas = test_canvas_with(90, 140, options);
        for (size_t i = 0; i < sizeof program; i++)
            program[i] = (uint8_t)test_random_below(256);
        cel_canvas_play((cel_canvas_player_t){canvas, program, program + sizeof program});
        cel_image_t *queued = test_canvas_image(canvas);
        ck_assert_msg(test_count_changes(queued, test_render_at(options.renderer,
                                                                cel_canvas_scene(canvas), 1)) == 0,
                      "program %d", seed);
        cel_canvas_destroy(canvas);
    }
    cel_renderer_destroy(options.renderer);
}
