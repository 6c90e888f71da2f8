/* What is kept of glyphs and words never changes a picture. */
#include "base/map.h"
#include "canvas/canvases.h"
#include "paint/raster/mask-store.h"
#include "paint/text/shaper.h"

#include <float.h>
#include <pthread.h>

enum {
    THREADS = 4
};

/* Zeros stand for the plain look. */
typedef struct look {
    const char *font, *text, *join, *kerning, *caps, *spacing, *rendering, *language, *direction;
    double x, wider, taller, lean, tilt, line_width, miter_limit, max_width;
} look_t;

/* Each differs from an earlier one in one thing, which a key must tell. */
static const look_t looks[] = {
    {0},
    {.x = 0.25},
    {.font = "21px sans-serif"},
    {.font = "bold 20px sans-serif"},
    {.font = "20px serif"},
    {.wider = 0.1},
    {.taller = 0.1},
    {.lean = 0.1},
    {.tilt = 0.1},
    {.max_width = 90},
    {.line_width = 2},
    {.line_width = 3},
    {.line_width = 3, .miter_limit = 1.5},
    {.line_width = 3, .join = "round"},
    {.kerning = "none"},
    {.caps = "small-caps"},
    {.spacing = "0.001px"},
    {.rendering = "geometricPrecision"},
    /* Liberation has no Arabic, so DejaVu's letters are fitted to its heights. */
    {.text = "كتاب"},
    {.text = "كتاب", .font = "20px Times"},
    /* A zero-width space ends a word, yet letters join across it. */
    {.text = "كت با"},
    {.text = "كت\u200bبا"},
    {.text = "б", .language = "ru"},
    {.text = "б", .language = "sr"},
    {.text = "😀"},
    {.text = "😁"},
    {.text = "😀", .wider = 0.1},
    {.text = "("},
    {.text = "(", .direction = "rtl"},
};

static cel_status_t
draw_on(cel_canvas_t *canvas, const look_t *look)
{
    const char *text = look->text ? look->text : "AVATAR office";
    const double width = look->max_width > 0 ? look->max_width : DBL_MAX;

    cel_canvas_set_font(canvas, look->font ? look->font : "20px sans-serif");
    cel_canvas_set_font_kerning(canvas, look->kerning ? look->kerning : "auto");
    cel_canvas_set_font_variant_caps(canvas, look->caps ? look->caps : "normal");
    cel_canvas_set_letter_spacing(canvas, look->spacing ? look->spacing : "0px");
    cel_canvas_set_text_rendering(canvas, look->rendering ? look->rendering : "auto");
    cel_canvas_set_lang(canvas, look->language ? look->language : "inherit");
    cel_canvas_set_direction(canvas, look->direction ? look->direction : "ltr");
    cel_canvas_set_text_align(canvas, "left");
    cel_canvas_set_line_width(canvas, look->line_width);
    cel_canvas_set_miter_limit(canvas, look->miter_limit);
    cel_canvas_set_line_join(canvas, look->join ? look->join : "miter");
    cel_canvas_set_transform(canvas, 1 + look->wider, look->tilt, look->lean, 1 + look->taller,
                             10 + look->x, 30);
    return (look->line_width > 0 ? cel_canvas_stroke_text : cel_canvas_fill_text)(canvas, text, 0,
                                                                                  0, width);
}

/* The hash of a picture from a new renderer, or 0: Check's assertions are for one thread. */
static uint64_t
draw(const look_t *look)
{
    cel_canvas_t *canvas = NULL;
    uint8_t pixels[4 * 200 * 64];

    const bool is_drawn = cel_canvas_create(200, 64, NULL, &canvas, NULL) == CEL_OK &&
                          draw_on(canvas, look) == CEL_OK &&
                          cel_canvas_get_image_data(canvas, 0, 0, 200, 64, pixels) == CEL_OK;
    cel_canvas_destroy(canvas);
    return is_drawn ? cel_hash(pixels, sizeof pixels) : 0;
}

/* Leaves a store with room for `bytes`. */
static void
replace_store(size_t bytes)
{
    cel_mask_store_t *store = cel_mask_store_take(cel_mask_store_take(NULL));

    if (store)
        store->used += CEL_STORE_BYTES - bytes;
    cel_shared_release(store);
}

static void
draw_each_afresh(uint64_t hashes[CEL_COUNT(looks)])
{
    cel_shaper_t *shapers[CEL_COUNT(looks)];

    for (size_t i = 0; i < CEL_COUNT(looks); i++) {
        replace_store(CEL_STORE_BYTES);
        hashes[i] = draw(&looks[i]);
        /* The next look gets a shaper that knows no word. */
        shapers[i] = cel_shaper_borrow();
        ck_assert_uint_ne(hashes[i], 0);
    }
    for (size_t i = 0; i < CEL_COUNT(looks); i++)
        cel_shaper_return(shapers[i]);
}

TEST(text_is_the_same_whatever_was_drawn_before)
{
    uint64_t hashes[CEL_COUNT(looks)];

    draw_each_afresh(hashes);
    for (size_t i = 0; i < CEL_COUNT(looks); i++)
        for (size_t j = 0; j < i; j++)
            ck_assert_msg(hashes[i] != hashes[j], "looks %zu and %zu are alike", j, i);
    for (size_t i = 0; i < 2 * CEL_COUNT(looks); i++)
        ck_assert_msg(draw(&looks[i % CEL_COUNT(looks)]) == hashes[i % CEL_COUNT(looks)],
                      "look %zu changed", i % CEL_COUNT(looks));
}

typedef struct worker {
    pthread_t thread;
    const uint64_t *hashes;
    size_t index, faults;
} worker_t;

static void *
work(void *data)
{
    worker_t *worker = data;

    for (size_t i = 0; i < 4 * CEL_COUNT(looks); i++) {
        const size_t look = (i + worker->index) % CEL_COUNT(looks);
        if (worker->index == 0)
            replace_store(6 * i * CEL_STORE_ALIGNMENT);
        worker->faults += draw(&looks[look]) != worker->hashes[look];
    }
    return NULL;
}

TEST(text_is_the_same_when_the_store_fills_under_many_threads)
{
    uint64_t hashes[CEL_COUNT(looks)];
    worker_t workers[THREADS];

    draw_each_afresh(hashes);
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker_t){.hashes = hashes, .index = i};
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    for (size_t i = 0; i < THREADS; i++)
        ck_assert_uint_eq(workers[i].faults, 0);
}

/* Digits are equally wide, and these words are more than a shaper keeps. */
TEST(words_are_measured_alike_after_they_are_forgotten)
{
    cel_canvas_t *canvas = test_canvas();
    cel_text_metrics_t digit, metrics;
    char text[64];

    assert_canvas_ok(canvas, cel_canvas_measure_text(canvas, "0", &digit));
    for (int i = 0; i < 6000; i++) {
        const int length = snprintf(text, sizeof text, "%0*d", 1 + i % 40, i / 3);
        assert_canvas_ok(canvas, cel_canvas_measure_text(canvas, text, &metrics));
        ck_assert_double_eq_tol(metrics.width, length * digit.width, 1e-9);
    }
    cel_canvas_destroy(canvas);
}
