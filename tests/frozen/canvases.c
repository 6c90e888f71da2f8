/* Canvases whose goldens a release recorded. It checks them, or records them with CELTREE_UPDATE=1.
 */
#include <celtree/canvas-golden.h>

#include <stdio.h>
#include <stdlib.h>

/* What the first argument adds to a coordinate of each canvas. */
static double nudge;

static void
draw_chart(cel_canvas_t *canvas)
{
    static const double dashes[] = {3, 2};
    cel_text_metrics_t metrics;

    cel_canvas_set_font(canvas, "13px sans-serif");
    cel_canvas_measure_text(canvas, "Wave 12", &metrics);
    cel_canvas_fill_text(canvas, "Wave 12", 60 - metrics.width / 2, 14, CEL_NO_MAX_WIDTH);
    cel_canvas_set_fill_style(canvas, "#ef476f");
    cel_canvas_fill_rect(canvas, 64 + metrics.width / 2 + nudge, 5.5, 9.25, 9);
    for (int i = 0; i < 12; i++)
        cel_canvas_line_to(canvas, 6 + 9.7 * i, 70 - (i * i * 7) % 45);
    cel_canvas_set_stroke_style(canvas, "#2b4570");
    cel_canvas_set_line_width(canvas, 1.5);
    cel_canvas_stroke(canvas, NULL);
    cel_canvas_set_line_dash(canvas, dashes, 2);
    cel_canvas_set_line_width(canvas, 1);
    cel_canvas_stroke_rect(canvas, 2.5, 20.5, 115, 56);
}

static void
draw_badge(cel_canvas_t *canvas)
{
    cel_canvas_paint_t *ramp;

    if (cel_canvas_create_linear_gradient(canvas, 0, 0, 120, 80, &ramp) != CEL_OK)
        return;
    cel_canvas_paint_add_color_stop(ramp, 0, "gold", NULL);
    cel_canvas_paint_add_color_stop(ramp, 1, "#10163a80", NULL);
    cel_canvas_set_fill_paint(canvas, ramp);
    cel_canvas_paint_release(ramp);
    cel_canvas_set_shadow_color(canvas, "black");
    cel_canvas_set_shadow_blur(canvas, 5);
    cel_canvas_arc(canvas, 60 + nudge, 40, 31, 0, 6.3, false);
    cel_canvas_fill(canvas, NULL, CEL_NONZERO);
    cel_canvas_clip(canvas, NULL, CEL_NONZERO);
    cel_canvas_set_shadow_blur(canvas, 0);
    cel_canvas_rotate(canvas, 0.3);
    cel_canvas_set_global_composite_operation(canvas, "multiply");
    cel_canvas_set_fill_style(canvas, "tomato");
    cel_canvas_fill_rect(canvas, 20, 10, 100, 14);
}

int
main(int argc, char **argv)
{
    static const struct {
        const char *golden;
        void (*draw)(cel_canvas_t *canvas);
    } pictures[] = {{"canvases/chart.png", draw_chart}, {"canvases/badge.png", draw_badge}};
    int failures = 0;

    nudge = argc > 1 ? strtod(argv[1], NULL) : 0;
    for (size_t i = 0; i < sizeof pictures / sizeof *pictures; i++) {
        cel_canvas_t *canvas;
        cel_error_t error;
        if (cel_canvas_create(120, 80, NULL, &canvas, NULL) != CEL_OK)
            return 9;
        pictures[i].draw(canvas);
        if (cel_canvas_verify(canvas, pictures[i].golden, NULL, &error) != CEL_OK)
            failures += puts(error.message) >= 0;
        cel_canvas_destroy(canvas);
    }
    return failures;
}
