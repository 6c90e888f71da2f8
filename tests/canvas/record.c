/* The nodes that a canvas builds, and that they come to the same pixels by every route. */
#include "canvas/canvases.h"
#include "selftest/canvas-player.h"

enum {
    SEEDS = 25,
    PROGRAM_SIZE = 900
};

static cel_canvas_t *
play(const uint8_t *program, cel_canvas_options_t options, bool reads)
{
    cel_canvas_t *canvas = test_canvas_with(90, 140, options);

    assert_canvas_ok(canvas, cel_canvas_play((cel_canvas_player_t){
                                 canvas, program, program + PROGRAM_SIZE, .reads = reads}));
    return canvas;
}

static void
assert_same(cel_image_t *first, cel_image_t *second, const char *route, int seed)
{
    size_t changes = test_count_changes(first, second);

    ck_assert_msg(changes == 0, "%s: %zu bytes differ in program %d", route, changes, seed);
}

static void
each_program(void (*check)(const uint8_t *program, cel_canvas_options_t options, int seed))
{
    cel_canvas_options_t options = {.renderer = cel_renderer_create()};
    uint8_t program[PROGRAM_SIZE];

    for (int seed = 0; seed < SEEDS; seed++) {
        for (size_t i = 0; i < sizeof program; i++)
            program[i] = (uint8_t)test_random_below(256);
        options.opaque = seed % 5 == 4;
        check(program, options, seed);
    }
    cel_renderer_destroy(options.renderer);
}

static void
check_reading(const uint8_t *program, cel_canvas_options_t options, int seed)
{
    cel_canvas_t *plain = play(program, options, false), *read = play(program, options, true);

    options.max_nodes = 4;
    options.jobs = 1;
    cel_canvas_t *flattened = play(program, options, false);
    assert_same(test_canvas_image(plain), test_canvas_image(read), "read often", seed);
    assert_same(test_canvas_image(plain), test_canvas_image(flattened), "flattened", seed);
    assert_same(test_canvas_image(plain),
                test_render_at(options.renderer, cel_canvas_scene(flattened), 1), "flattened scene",
                seed);
    options.max_kept_sizes = 1;
    cel_canvas_t *forgetful = play(program, options, true);
    assert_same(test_canvas_image(plain), test_canvas_image(forgetful), "forgetful", seed);
    assert_same(test_canvas_image(plain),
                test_render_at(options.renderer, cel_canvas_scene(forgetful), 1), "forgetful scene",
                seed);
    cel_canvas_destroy(forgetful);
    cel_canvas_destroy(plain);
    cel_canvas_destroy(read);
    cel_canvas_destroy(flattened);
}

TEST(neither_reading_nor_flattening_changes_the_pixels)
{
    each_program(check_reading);
}

static void
check_saving(const uint8_t *program, cel_canvas_options_t options, int seed)
{
    cel_canvas_t *canvas = play(program, options, false);

    assert_same(test_canvas_image(canvas), test_render_saved(canvas, 1), "saved", seed);
    assert_same(test_render_at(options.renderer, cel_canvas_scene(canvas), 1.5),
                test_render_saved(canvas, 1.5), "scaled", seed);
    cel_canvas_destroy(canvas);
}

TEST(a_saved_scene_draws_the_same_pixels)
{
    each_program(check_saving);
}

static size_t
count_nodes(cel_canvas_t *canvas)
{
    size_t count = 0;

    CEL_FOR_EACH_IN_SUBTREE (it, cel_scene_root(cel_canvas_scene(canvas)))
        count++;
    return count - 1;
}

static void
assert_call(const cel_node_t *node, const char *expected)
{
    char *call = cel_canvas_node_call(node);

    ck_assert_str_eq(call, expected);
    free(call);
}

TEST(a_draw_is_a_node_that_knows_its_call)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_save(canvas);
    cel_canvas_restore(canvas);
    cel_canvas_fill_rect(canvas, 1, 2, 3, 4);
    cel_canvas_save(canvas);
    cel_canvas_scale(canvas, 2, 3);
    cel_canvas_set_label(canvas, "game.js:41");
    cel_canvas_fill_text(canvas, "Score", 5, 10, CEL_NO_MAX_WIDTH);
    cel_canvas_restore(canvas);

    cel_node_t *rect = test_node(cel_canvas_scene(canvas), "fillRect"),
               *text = test_node(cel_canvas_scene(canvas), "save/fillText");
    cel_matrix_t matrix = cel_node_world_matrix(text);
    char *properties = cel_node_describe(text);
    ck_assert_uint_eq(count_nodes(canvas), 3);
    assert_call(rect, "fillRect(1, 2, 3, 4)");
    assert_call(text, "fillText(\"Score\")");
    ck_assert(matrix.a == 2 && matrix.d == 3 && matrix.tx == 10 && matrix.ty == 30);
    ck_assert_ptr_null(cel_canvas_node_label(rect));
    ck_assert_str_eq(cel_canvas_node_label(text), "game.js:41");
    ck_assert_ptr_null(strstr(properties, "game.js"));
    ck_assert_str_eq(cel_canvas_attribute_name("fill"), "fillStyle");
    free(properties);
    cel_canvas_destroy(canvas);
}

TEST(covering_the_canvas_drops_the_record)
{
    cel_canvas_t *canvas = test_canvas();

    cel_canvas_fill_rect(canvas, 0, 0, 10, 10);
    cel_canvas_clear_rect(canvas, 0, 0, 100, 99);
    ck_assert_uint_eq(count_nodes(canvas), 2);
    cel_canvas_fill_rect(canvas, 0, 0, 100, 100);
    ck_assert_uint_eq(count_nodes(canvas), 1);
    assert_pixel(canvas, 5, 5, 0x000000ff);
    cel_canvas_scale(canvas, 2, 2);
    cel_canvas_clear_rect(canvas, 50, 50, -50, -50);
    ck_assert_uint_eq(count_nodes(canvas), 0);
    assert_pixel(canvas, 5, 5, 0);
    cel_canvas_destroy(canvas);
}

TEST(a_loop_that_never_clears_stays_within_its_bounds)
{
    cel_canvas_t *canvas =
        test_canvas_with(100, 100, (cel_canvas_options_t){.max_nodes = 100, .max_bytes = 200000});
    size_t most = 0;

    for (int frame = 0; frame < 1000; frame++) {
        cel_bitmap_t *bitmap;
        cel_canvas_set_fill_color(canvas, cel_rgb((uint8_t)frame, 0, 0));
        cel_canvas_fill_rect(canvas, frame % 100, 0, 1, 1);
        if (frame >= 500 && cel_canvas_to_bitmap(canvas, &bitmap) == CEL_OK) {
            cel_canvas_draw_image(canvas, bitmap, 0, 1);
            cel_bitmap_release(bitmap);
        }
        most = cel_canvas_memory(canvas) > most ? cel_canvas_memory(canvas) : most;
    }
    ck_assert_uint_lt(most, 600000);
    assert_pixel(canvas, 99, 0, 0xe70000ff);
    cel_canvas_destroy(canvas);
}

TEST(any_number_of_clips_and_saves_still_make_a_scene)
{
    cel_canvas_t *canvas = test_canvas();

    for (int i = 0; i < 600; i++) {
        assert_canvas_ok(canvas, cel_canvas_save(canvas));
        cel_canvas_begin_path(canvas);
        cel_canvas_rect(canvas, -1, -1, 102, 102);
        cel_canvas_rect(canvas, i % 100, floor(i / 100.0), 1, 1);
        assert_canvas_ok(canvas, cel_canvas_clip(canvas, NULL, CEL_EVENODD));
    }
    cel_canvas_fill_rect(canvas, 0, 0, 100, 100);
    for (int i = 0; i < 550; i++)
        cel_canvas_restore(canvas);
    cel_canvas_set_fill_style(canvas, "red");
    cel_canvas_fill_rect(canvas, 0, 0, 100, 1);
    assert_pixel(canvas, 49, 0, 0);
    assert_pixel(canvas, 50, 0, 0xff0000ff);
    assert_pixel(canvas, 99, 5, 0);
    assert_pixel(canvas, 0, 6, 0x000000ff);
    ck_assert_uint_eq(test_count_changes(test_canvas_image(canvas), test_render_saved(canvas, 1)),
                      0);
    cel_canvas_destroy(canvas);
}

/* A ring of slanted stripes, and then `count` clips that cut off only a corner. */
static cel_image_t *
draw_under_clips(int count)
{
    cel_canvas_t *canvas = test_canvas();

    for (int i = 0; i < 20; i++)
        cel_canvas_round_rect(canvas, 5.3 * i, 0.4 * i, 0.3 * i, 95, &(cel_point_t){2, 9}, 1);
    cel_canvas_clip(canvas, NULL, CEL_NONZERO);
    for (int i = 0; i <= count; i++) {
        cel_canvas_begin_path(canvas);
        cel_canvas_arc(canvas, 50, 50, i ? 60 : 45.2, 0, 7, false);
        assert_canvas_ok(canvas, cel_canvas_clip(canvas, NULL, CEL_NONZERO));
    }
    cel_canvas_fill_rect(canvas, 0, 0, 100, 100);
    cel_image_t *image = test_canvas_image(canvas);
    ck_assert_uint_eq(test_count_changes(test_canvas_image(canvas), test_render_saved(canvas, 1)),
                      0);
    cel_canvas_destroy(canvas);
    return image;
}

TEST(the_thousandth_clip_leaves_the_first_as_exact_as_it_was)
{
    cel_image_t *few = draw_under_clips(1), *many = draw_under_clips(1000);

    for (int i = 0; i < 4 * 100 * 100; i++)
        ck_assert_int_le(abs(cel_image_pixels(few)[i] - cel_image_pixels(many)[i]), 1);
    cel_image_destroy(few);
    cel_image_destroy(many);
}

TEST(a_pdf_holds_shapes_and_a_png_the_pixels)
{
    cel_canvas_t *canvas = test_canvas();
    cel_encode_options_t options = cel_encode_options_defaults();
    cel_image_t *written;
    cel_bytes_t bytes;

    cel_canvas_arc(canvas, 50, 50, 30, 0, 6, false);
    cel_canvas_fill(canvas, NULL, CEL_NONZERO);
    assert_ok(cel_image_format_find("x.pdf", &options.format, &test_error));
    assert_canvas_ok(canvas, cel_canvas_encode(canvas, &options, &bytes));
    ck_assert_mem_eq(bytes.data, "%PDF", 4);
    for (size_t i = 0; i < bytes.size; i++)
        ck_assert(strncmp(bytes.data + i, "/Subtype /Image", 15) != 0);
    assert_canvas_ok(canvas, cel_canvas_write(canvas, "x.png"));
    assert_ok(cel_image_load(NULL, "x.png", &written, &test_error));
    ck_assert_uint_eq(test_count_changes(written, test_canvas_image(canvas)), 0);
    free(bytes.data);
    cel_canvas_destroy(canvas);
}
