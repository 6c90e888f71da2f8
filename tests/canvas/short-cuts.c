/* Each short cut in painting gives what a drawing without it gives. */
#include "canvas/canvases.h"

#include "base/memory.h"
#include "geom/box.h"

#include <float.h>
#include <stdlib.h>

enum {
    WIDTH = 300,
    HEIGHT = 200
};

/* Over a backdrop of random pixels that is the same each time: opaque ones, but for one column. */
static cel_canvas_t *
create_noisy_canvas(void)
{
    static uint8_t noise[4 * WIDTH * HEIGHT];
    cel_canvas_t *canvas = test_canvas_with(WIDTH, HEIGHT, cel_canvas_options_defaults());

    for (size_t i = 0, count = noise[3] ? 0 : sizeof noise; i < count; i++)
        noise[i] = i % 4 == 3 && i / 4 % WIDTH != 230 ? 255 : (uint8_t)test_random_below(256);
    cel_canvas_put_image_data(canvas, noise, WIDTH, HEIGHT, 0, 0, NULL);
    return canvas;
}

/* The most that any channel differs by, once premultiplied. It destroys both. */
static int
largest_change(cel_canvas_t *canvases[2])
{
    cel_image_t *images[] = {test_canvas_image(canvases[0]), test_canvas_image(canvases[1])};
    const uint8_t *a = cel_image_pixels(images[0]), *b = cel_image_pixels(images[1]);
    int largest = 0;

    for (int i = 0; i < 4 * cel_image_width(images[0]) * cel_image_height(images[0]); i++) {
        const int change = i % 4 == 3 ? a[i] - b[i] : (a[i] * a[i | 3] - b[i] * b[i | 3]) / 255;
        largest = MAX(largest, abs(change));
    }
    for (int i = 0; i < 2; i++) {
        cel_image_destroy(images[i]);
        cel_canvas_destroy(canvases[i]);
    }
    return largest;
}

/* As a gradient, a colour takes none of the short cuts for plain colours. */
static void
set_color(cel_canvas_t *canvas, const char *color, bool as_gradient)
{
    cel_canvas_paint_t *paint;

    cel_canvas_set_fill_style(canvas, color);
    cel_canvas_set_stroke_style(canvas, color);
    if (!as_gradient)
        return;
    assert_canvas_ok(canvas, cel_canvas_create_linear_gradient(canvas, 0, 0, 9, 0, &paint));
    assert_ok(cel_canvas_paint_add_color_stop(paint, 0, color, &test_error));
    cel_canvas_set_fill_paint(canvas, paint);
    cel_canvas_set_stroke_paint(canvas, paint);
    cel_canvas_paint_release(paint);
}

static cel_box_t
random_box(void)
{
    const double step = test_random_below(3) ? 0.125 : 1,
                 left = step * (int)(test_random_between(-40, WIDTH) / step),
                 top = step * (int)(test_random_between(-40, HEIGHT) / step),
                 size = test_random_below(2) ? 4 : 300;

    return (cel_box_t){left, top, left + step * (1 + (int)(test_random_between(0, size) / step)),
                       top + step * (1 + (int)(test_random_between(0, size) / step))};
}

static void
fill_box(cel_canvas_t *canvas, cel_box_t box)
{
    cel_canvas_fill_rect(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top);
}

TEST(a_plain_box_is_a_box_of_a_flat_gradient)
{
    for (int round = 0; round < 150; round++) {
        cel_canvas_t *canvases[] = {create_noisy_canvas(), create_noisy_canvas()};
        const cel_box_t box = random_box();
        for (int i = 0; i < 2; i++) {
            set_color(canvases[i], round % 2 ? "#c84" : "#f009", i);
            fill_box(canvases[i], box);
        }
        ck_assert_msg(largest_change(canvases) == 0, "round %d", round);
    }
}

TEST(a_wide_tint_is_its_narrow_strips)
{
    static const char *const modes[] = {"soft-light", "color-dodge", "color-burn", "overlay",
                                        "hard-light"};

    for (size_t round = 0; round < 2 * CEL_COUNT(modes); round++) {
        cel_canvas_t *canvases[] = {create_noisy_canvas(), create_noisy_canvas()};
        for (int i = 0; i < 2; i++) {
            const int width = i ? 20 : WIDTH;
            cel_canvas_set_global_composite_operation(canvases[i], modes[round / 2]);
            cel_canvas_set_fill_style(canvases[i], round % 2 ? "#e62" : "#29d7");
            for (int x = 0; x < WIDTH; x += width)
                cel_canvas_fill_rect(canvases[i], x, 10.5, width, 150);
        }
        ck_assert_msg(largest_change(canvases) == 0, "%s", modes[round / 2]);
    }
}

static void
cast_shadow(cel_canvas_t *canvas, cel_box_t box, int kind)
{
    cel_canvas_set_line_width(canvas, kind == 4 ? 1 : 5);
    cel_canvas_set_font(canvas, "30px DejaVu Sans");
    cel_canvas_ellipse(canvas, box.left, box.top, 40, 25, 0.3, 0, 5, false);
    cel_canvas_line_to(canvas, box.left, box.top + 40);
    if (kind == 0)
        fill_box(canvas, box);
    else if (kind == 1)
        cel_canvas_fill(canvas, NULL, CEL_NONZERO);
    else if (kind == 2)
        cel_canvas_fill_text(canvas, "Shade", box.left, box.top, DBL_MAX);
    else
        cel_canvas_stroke(canvas, NULL);
}

TEST(a_plain_shadow_is_that_of_a_picture)
{
    for (int round = 0; round < 200; round++) {
        cel_canvas_t *canvases[] = {create_noisy_canvas(), create_noisy_canvas()};
        const cel_box_t box = random_box();
        const bool is_sharp = round % 2;
        const double blur = is_sharp ? 0 : test_random_between(2, round % 3 ? 8 : 40),
                     x = round % 7 ? (int)test_random_below(60) - 30 : 1000,
                     y = 1 + (int)test_random_below(70) + (round % 4 ? 0 : 0.25);
        for (int i = 0; i < 2; i++) {
            set_color(canvases[i], round % 3 ? "black" : "#0009", i);
            cel_canvas_set_global_alpha(canvases[i], round % 13 ? 1 : 0.7);
            cel_canvas_set_global_composite_operation(canvases[i],
                                                      round % 11 ? "source-over" : "screen");
            cel_canvas_set_shadow_color(canvases[i], "#e208");
            cel_canvas_set_shadow_blur(canvases[i], blur);
            cel_canvas_set_shadow_offset_x(canvases[i], x);
            cel_canvas_set_shadow_offset_y(canvases[i], y);
            cast_shadow(canvases[i], cel_box_move(box, -x, 0), is_sharp ? round / 2 % 5 : 0);
        }
        const int change = largest_change(canvases);
        ck_assert_msg(change <= 2, "round %d differs by %d", round, change);
    }
}

TEST(one_path_of_upright_bars_is_those_bars)
{
    for (int round = 0; round < 40; round++) {
        cel_canvas_t *canvases[] = {create_noisy_canvas(), create_noisy_canvas()};
        for (int x = 0, gap = 1 + round * round / 8; x < WIDTH; x += gap + 3) {
            const double top = test_random_below(4 * HEIGHT) / 4.0 - 60, width = gap + 0.5,
                         height = 1 + test_random_below(4 * HEIGHT) / 4.0;
            cel_canvas_rect(canvases[0], x + 0.25, top, width, height);
            cel_canvas_fill_rect(canvases[1], x + 0.25, top, width, height);
        }
        cel_canvas_rect(canvases[0], 0, 0, 0, 0);
        cel_canvas_fill(canvases[0], NULL, CEL_NONZERO);
        ck_assert_msg(largest_change(canvases) == 0, "round %d", round);
    }
}

TEST(dashes_keep_their_places_from_band_to_band)
{
    for (int round = 0; round < 40; round++) {
        cel_canvas_t *canvases[] = {create_noisy_canvas(), create_noisy_canvas()};
        const double dashes[] = {1 + test_random_below(6), 1 + test_random_below(6)},
                     width = round % 2 ? 1 : 3, way = round % 4 < 2 ? 1 : -1,
                     start = 100 - way * (150 + test_random_below(50));
        cel_canvas_set_line_width(canvases[0], width);
        cel_canvas_set_line_dash(canvases[0], dashes, 2);
        cel_canvas_move_to(canvases[0], 50.5, start);
        cel_canvas_line_to(canvases[0], 50.5, start + way * 500);
        cel_canvas_stroke(canvases[0], NULL);
        for (int done = 0; done < 400; done += (int)(dashes[0] + dashes[1]))
            cel_canvas_fill_rect(canvases[1], 50.5 - width / 2, start + way * done, width,
                                 way * dashes[0]);
        ck_assert_msg(largest_change(canvases) == 0, "round %d", round);
    }
}

TEST(a_clip_is_the_same_however_little_is_drawn_in_it)
{
    cel_canvas_t *canvases[] = {create_noisy_canvas(), create_noisy_canvas()};

    for (int i = 0; i < 2; i++) {
        cel_canvas_ellipse(canvases[i], 150, 100, 140, 80, 0.3, 0, 7, false);
        cel_canvas_clip(canvases[i], NULL, CEL_NONZERO);
        cel_canvas_begin_path(canvases[i]);
        cel_canvas_rect(canvases[i], 20.5, 30.5, 250, 150);
        cel_canvas_clip(canvases[i], NULL, CEL_NONZERO);
    }
    cel_canvas_fill_rect(canvases[0], 0, 0, WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH / 10 * HEIGHT / 10; i++) {
        const int row = i / (WIDTH / 10);
        cel_canvas_fill_rect(canvases[1], 10 * (i % (WIDTH / 10)), 10 * row, 10, 10);
        test_pixel(canvases[1], 0, 0);
    }
    ck_assert_int_eq(largest_change(canvases), 0);
}

TEST(a_background_leaves_nothing_of_what_its_memory_held)
{
    static uint8_t pixels[2][4 * WIDTH * HEIGHT];

    for (int round = 0; round < 60; round++) {
        const double inset = round % 3 ? 0 : 0.5, top = test_random_below(70);
        for (int i = 0; i < 2; i++) {
            cel_canvas_t *canvas = test_canvas_with(WIDTH, HEIGHT, cel_canvas_options_defaults());
            memset(pixels[i], i ? 255 : 0, sizeof pixels[i]);
            cel_canvas_set_global_alpha(canvas, round % 7 ? 1 : 0.999);
            cel_canvas_set_fill_style(canvas, round % 5 ? "teal" : "#088e");
            cel_canvas_fill_rect(canvas, inset, top, WIDTH, 128 - inset);
            cel_canvas_get_image_data(canvas, 0, 0, WIDTH, HEIGHT, pixels[i]);
            cel_canvas_destroy(canvas);
        }
        ck_assert_msg(memcmp(pixels[0], pixels[1], sizeof pixels[0]) == 0, "round %d", round);
    }
}
