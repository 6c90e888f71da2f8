#include "selftest/canvas-player.h"

#include "base/memory.h"

#include <math.h>

enum {
    ARGUMENTS = 9,
    WORD_SIZE = 96
};

/* Every call gets the same arguments, read before it, so that C's order of evaluation is no matter.
 */
typedef struct call {
    cel_canvas_t *canvas;
    cel_path_t *path; /* a Path2D, or NULL */
    unsigned choice;
    double n[ARGUMENTS];
    char word[WORD_SIZE];
} call_t;

static unsigned
take(cel_canvas_player_t *player)
{
    return player->at < player->end ? *player->at++ : 0;
}

static double
take_number(cel_canvas_player_t *player)
{
    static const double odd[] = {NAN, INFINITY, -1e308, 1e308,      1e-300, 1e-7,
                                 1e5, -1e7,     1e10,   2147483647, 0,      -0.0};
    unsigned byte = take(player);

    if (player->is_wild && byte < CEL_COUNT(odd))
        return odd[byte];
    return byte % 2 ? byte / 2.3 - 10 : (double)(byte >> 1) - 20;
}

static int
whole(double number)
{
    return fabs(number) <= INT32_MAX ? (int)number : INT32_MIN;
}

/* One of the words between the bars of `list`, unless the call has its own. */
static const char *
pick(call_t *call, const char *list)
{
    size_t count = 1;

    if (*call->word)
        return call->word;
    for (const char *at = list; *at; at++)
        count += *at == '|';
    for (size_t skipped = (size_t)(unsigned)whole(call->n[8] * 7) % count; skipped > 0; skipped--)
        list = strchr(list, '|') + 1;
    return memcpy(call->word, list, strcspn(list, "|"));
}

#define COLORS                                                                                     \
    "red|#0f08|rgb(10 200 250)|hsl(40, 80%, 50%)|color-mix(in oklch, blue 30%, "                   \
    "gold)|transparent|#222"

static cel_status_t
set_word(call_t *call)
{
    static const struct {
        void (*set)(cel_canvas_t *canvas, const char *value);
        const char *words;
    } attributes[] = {
        {cel_canvas_set_fill_style, COLORS},
        {cel_canvas_set_stroke_style, COLORS},
        {cel_canvas_set_shadow_color, COLORS},
        {cel_canvas_set_global_composite_operation,
         "source-over|source-over|multiply|lighter|xor|destination-out|source-atop|hue|clear|copy|"
         "source-in"},
        {cel_canvas_set_filter, "none|none|blur(1px)|sepia(1) drop-shadow(2px 2px 1px red)"},
        {cel_canvas_set_line_cap, "butt|round|square"},
        {cel_canvas_set_line_join, "miter|round|bevel"},
        {cel_canvas_set_image_smoothing_quality, "low|high"},
        {cel_canvas_set_font, "12px serif|bold 1.3em monospace|italic small-caps 40px sans-serif"},
        {cel_canvas_set_text_align, "start|center|right"},
        {cel_canvas_set_text_baseline, "top|middle|hanging|alphabetic"},
        {cel_canvas_set_direction, "ltr|rtl"},
        {cel_canvas_set_letter_spacing, "0px|2px|-0.1em"},
        {cel_canvas_set_word_spacing, "0px|5px"},
        {cel_canvas_set_font_kerning, "none|auto"},
        {cel_canvas_set_font_stretch, "condensed|normal"},
        {cel_canvas_set_font_variant_caps, "normal|all-small-caps"},
        {cel_canvas_set_text_rendering, "auto|geometricPrecision"},
        {cel_canvas_set_lang, "inherit|tr"}};
    size_t index = call->choice % CEL_COUNT(attributes);

    attributes[index].set(call->canvas, pick(call, attributes[index].words));
    return CEL_OK;
}

static cel_status_t
set_number(call_t *call)
{
    static const struct {
        void (*set)(cel_canvas_t *canvas, double value);
        double unit;
    } attributes[] = {{cel_canvas_set_global_alpha, 0.01},   {cel_canvas_set_line_width, 0.1},
                      {cel_canvas_set_miter_limit, 0.1},     {cel_canvas_set_line_dash_offset, 1},
                      {cel_canvas_set_shadow_blur, 0.05},    {cel_canvas_set_shadow_offset_x, 0.1},
                      {cel_canvas_set_shadow_offset_y, 0.1}, {cel_canvas_rotate, 0.01}};
    size_t index = call->choice % (CEL_COUNT(attributes) + 2);

    if (index == CEL_COUNT(attributes))
        return cel_canvas_set_line_dash(call->canvas, call->n, call->choice / 64);
    if (index > CEL_COUNT(attributes))
        cel_canvas_set_image_smoothing_enabled(call->canvas, call->n[0] > 40);
    else
        attributes[index].set(call->canvas, call->n[0] * attributes[index].unit);
    return CEL_OK;
}

static cel_status_t
change_state(call_t *call)
{
    const double *n = call->n;

    switch (call->choice % 8) {
    case 0:
    case 1:
        return cel_canvas_save(call->canvas);
    case 2:
        cel_canvas_translate(call->canvas, n[0] / 4, n[1] / 4);
        break;
    case 3:
        cel_canvas_set_transform(call->canvas, n[0] / 50, n[1] / 200, n[2] / 200, n[3] / 50, n[4],
                                 n[5]);
        break;
    case 4:
        cel_canvas_reset_transform(call->canvas);
        break;
    case 5:
        return call->choice < 100 ? cel_canvas_clip(call->canvas, call->path, n[0] > 40) : CEL_OK;
    default:
        cel_canvas_restore(call->canvas);
    }
    return CEL_OK;
}

static cel_status_t
add_to_path(call_t *call)
{
    cel_canvas_t *canvas = call->canvas;
    const double *n = call->n;

    if (call->choice < 64)
        cel_canvas_begin_path(canvas);
    switch (call->choice % 7) {
    case 0:
        cel_canvas_move_to(canvas, n[0], n[1]);
        cel_canvas_quadratic_curve_to(canvas, n[2], n[3], n[4], n[5]);
        break;
    case 1:
        cel_canvas_line_to(canvas, n[0], n[1]);
        cel_canvas_close_path(canvas);
        break;
    case 2:
        cel_canvas_bezier_curve_to(canvas, n[0], n[1], n[2], n[3], n[4], n[5]);
        break;
    case 3:
        cel_canvas_rect(canvas, n[0], n[1], n[2], n[3]);
        break;
    case 4:
        return cel_canvas_round_rect(canvas, n[0], n[1], n[2], n[3],
                                     &(cel_point_t){fabs(n[4]), fabs(n[5])}, 1);
    case 5:
        return cel_canvas_arc_to(canvas, n[0], n[1], n[2], n[3], fabs(n[4]) / 4);
    default:
        return cel_canvas_ellipse(canvas, n[0], n[1], fabs(n[2]), fabs(n[3]), n[4], n[5], n[6],
                                  n[7] > 40);
    }
    return CEL_OK;
}

static cel_status_t
draw_shape(call_t *call)
{
    cel_canvas_t *canvas = call->canvas;
    const double *n = call->n;

    switch (call->choice % 6) {
    case 0:
        return cel_canvas_fill_rect(canvas, n[0], n[1], n[2], n[3]);
    case 1:
        return cel_canvas_stroke_rect(canvas, n[0], n[1], n[2], n[3]);
    case 2:
        return cel_canvas_clear_rect(canvas, n[0], n[1], n[2] / 2, n[3] / 2);
    case 3:
        cel_canvas_is_point_in_stroke(canvas, call->path, n[0], n[1]);
        return cel_canvas_stroke(canvas, call->path);
    default:
        cel_canvas_is_point_in_path(canvas, call->path, n[0], n[1], CEL_NONZERO);
        return cel_canvas_fill(canvas, call->path, n[0] > 40);
    }
}

static cel_status_t
draw_text(call_t *call)
{
    const char *text = pick(call, "AVA to Wave|fi 12\tx|é שלום| ");
    cel_text_metrics_t metrics;

    if (call->choice % 3 == 0)
        return cel_canvas_measure_text(call->canvas, text, &metrics);
    return (call->choice % 3 == 1 ? cel_canvas_fill_text : cel_canvas_stroke_text)(
        call->canvas, text, call->n[0], call->n[1],
        call->choice < 128 ? call->n[2] : CEL_NO_MAX_WIDTH);
}

static void
use_paint(call_t *call, cel_canvas_paint_t *paint)
{
    (call->choice < 160 ? cel_canvas_set_fill_paint : cel_canvas_set_stroke_paint)(call->canvas,
                                                                                   paint);
    cel_canvas_paint_release(paint);
}

static cel_status_t
set_gradient(call_t *call)
{
    const double *n = call->n;
    cel_canvas_paint_t *paint;
    cel_status_t status =
        call->choice % 3 == 0
            ? cel_canvas_create_linear_gradient(call->canvas, n[0], n[1], n[2], n[3], &paint)
        : call->choice % 3 == 1
            ? cel_canvas_create_conic_gradient(call->canvas, n[0], n[1], n[2], &paint)
            : cel_canvas_create_radial_gradient(call->canvas, n[0], n[1], fabs(n[2]), n[3], n[4],
                                                fabs(n[5]), &paint);

    if (status != CEL_OK)
        return status;
    cel_canvas_paint_add_color_stop(paint, n[6] / 100, pick(call, COLORS), NULL);
    cel_canvas_paint_add_color_stop(paint, 0.5, "teal", NULL);
    use_paint(call, paint);
    return CEL_OK;
}

static cel_status_t
use_bitmap(call_t *call, const cel_bitmap_t *bitmap)
{
    const double *n = call->n;
    cel_canvas_paint_t *paint;

    if (call->choice % 4 == 1)
        return cel_canvas_draw_image(call->canvas, bitmap, n[0], n[1]);
    if (call->choice % 4 == 2)
        return cel_canvas_draw_image_part(call->canvas, bitmap, n[0], n[1], n[2], n[3], n[4], n[5],
                                          n[6], n[7]);
    cel_status_t status = cel_canvas_create_pattern(
        call->canvas, bitmap, pick(call, "repeat|repeat-x|no-repeat"), &paint);
    if (status == CEL_OK) {
        cel_canvas_paint_set_transform(paint,
                                       cel_matrix_from_trs(n[0], n[1], n[2], n[3] / 80, 0.4));
        use_paint(call, paint);
    }
    return status;
}

static cel_status_t
move_pixels(call_t *call)
{
    enum {
        SIDE = 12
    };
    const double *n = call->n;
    uint8_t pixels[4 * SIDE * SIDE];
    cel_bitmap_t *bitmap;
    cel_status_t status = call->choice % 4
                              ? cel_canvas_to_bitmap(call->canvas, &bitmap)
                              : cel_canvas_get_image_data(call->canvas, whole(n[0]), whole(n[1]),
                                                          SIDE, -SIDE, pixels);

    if (status != CEL_OK)
        return status;
    if (call->choice % 4 == 0)
        return cel_canvas_put_image_data(
            call->canvas, pixels, SIDE, SIDE, whole(n[2]), whole(n[3]),
            &(cel_rect_t){whole(n[4] / 20), 1, whole(n[5]), whole(n[6])});
    status = use_bitmap(call, bitmap);
    cel_bitmap_release(bitmap);
    return status;
}

static void
read_call(cel_canvas_player_t *player, call_t *call)
{
    call->choice = take(player);
    for (int i = 0; i < ARGUMENTS; i++)
        call->n[i] = take_number(player);
    if (player->is_wild && call->choice % 16 == 15)
        for (size_t i = 0; i + 1 < WORD_SIZE && (i == 0 || call->word[i - 1]); i++)
            call->word[i] = (char)take(player);
}

cel_status_t
cel_canvas_play(cel_canvas_player_t player)
{
    static cel_status_t (*const kinds[])(call_t *) = {
        set_word,   set_word,   set_number, change_state, change_state, add_to_path, add_to_path,
        draw_shape, draw_shape, draw_shape, draw_text,    set_gradient, move_pixels};
    cel_path_t *path = cel_path_create();
    cel_status_t last = CEL_OK;

    cel_path_add_svg(path, "M5 5H90A40 30 20 1 1 20 80zM30 20v30h30z", NULL);
    while (player.at < player.end) {
        unsigned kind = take(&player);
        call_t call = {player.canvas, kind > 200 ? path : NULL};
        uint8_t pixel[4];
        read_call(&player, &call);
        cel_status_t status = kinds[kind % CEL_COUNT(kinds)](&call);
        if (status == CEL_OK && player.reads)
            status = cel_canvas_get_image_data(player.canvas, 0, 0, 1, 1, pixel);
        last = status == CEL_OK ? last : status;
    }
    cel_path_destroy(path);
    return last;
}
