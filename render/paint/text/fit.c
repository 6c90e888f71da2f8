#include "paint/text/fit.h"

/* Font sizes in pixels. Below them letters would collapse, and above them nothing is gained. */
enum {
    SMALLEST_FITTED = 7,
    LARGEST_FITTED = 32
};

/* A knot that is out of order, as in a font with odd letters, is left out. */
static void
add_knot(cel_text_fit_t *fit, double from, double to)
{
    double slope = 1;

    if (isnan(from + to))
        return;
    if (fit->count > 0) {
        double run = from - fit->knots[fit->count - 1].from,
               rise = to - fit->knots[fit->count - 1].to;
        if (run <= 0 || rise < 0)
            return;
        slope = rise / run;
    }
    fit->knots[fit->count].from = from;
    fit->knots[fit->count].to = to;
    fit->knots[fit->count++].slope = slope;
}

/* FreeType first stretches a font until its small letters fill whole rows, and favours more. */
static double
stretch_for(const cel_text_layout_t *layout, double pixels)
{
    double rows = layout->metrics->heights[CEL_SMALL_LETTERS].round * pixels;

    return rows > pixels / 3 ? floor(rows + 0.625) / rows : 1;
}

bool
cel_text_can_fit(const cel_text_layout_t *layout, cel_matrix_t to_device)
{
    const double pixels = layout->font_size * fabs(to_device.d);

    return to_device.b == 0 && to_device.c == 0 && pixels >= SMALLEST_FITTED &&
           pixels <= LARGEST_FITTED;
}

void
cel_text_fit_init(cel_text_fit_t *fit, const cel_text_layout_t *layout, cel_matrix_t to_device)
{
    const double em = CEL_SHAPING_SIZE, pixels = layout->font_size * fabs(to_device.d),
                 stretch = stretch_for(layout, pixels);

    fit->count = 0;
    for (int i = CEL_LETTER_HEIGHTS - 1; i >= 0; i--) {
        cel_letter_height_t height = layout->metrics->heights[i];
        double fitted = -round(height.flat * stretch * pixels) / pixels * em;
        /* An overshoot of less than half a pixel would only blur the edge. */
        double passed =
            fabs(height.round - height.flat) * pixels < 0.5 ? height.round : height.flat;
        add_knot(fit, -cel_max(height.flat, passed) * em, fitted);
        add_knot(fit, -cel_min(height.flat, passed) * em, fitted);
    }
    add_knot(fit, 2 * em, 2 * em);
}

cel_matrix_t
cel_text_fit_place(cel_matrix_t placement, cel_matrix_t to_device)
{
    double x = to_device.a * placement.tx + to_device.tx;

    placement.tx += (floor(CEL_FITTED_PHASES * x + 0.5) / CEL_FITTED_PHASES - x) / to_device.a;
    return placement;
}

double
cel_text_fit_y(const cel_text_fit_t *fit, double y)
{
    int next = 0;

    for (int i = 0; i + 1 < fit->count; i++)
        next += y > fit->knots[i].from;
    double slope = y > fit->knots[next].from ? 1 : fit->knots[next].slope;
    return fit->knots[next].to + (y - fit->knots[next].from) * slope;
}

static cel_point_t
fit_point(const cel_text_fit_t *fit, const cel_matrix_t *matrix, cel_point_t point)
{
    return cel_transform(matrix,
                         (cel_point_t){point.x, fit ? cel_text_fit_y(fit, point.y) : point.y});
}

cel_box_t
cel_text_fit_append(const cel_text_fit_t *fit, cel_path_t *path, const cel_outline_t *glyph,
                    cel_matrix_t matrix)
{
    path->failed |= !CEL_RESERVE(path->segments, glyph->count);
    for (size_t i = 0; i < glyph->count && !path->failed; i++) {
        const cel_segment_t *segment = &glyph->segments[i];
        cel_segment_t *fitted = &path->segments.items[path->segments.count++];
        *fitted = (cel_segment_t){segment->verb, .to = fit_point(fit, &matrix, segment->to)};
        for (int j = 0; j < 2 && segment->verb == CEL_CURVE; j++)
            fitted->controls[j] = fit_point(fit, &matrix, segment->controls[j]);
    }
    cel_box_t hull = glyph->hull;
    if (fit) {
        hull.top = cel_text_fit_y(fit, hull.top);
        hull.bottom = cel_text_fit_y(fit, hull.bottom);
    }
    return cel_matrix_apply_box(matrix, hull);
}

bool
cel_glyph_is_in_sight(const cel_text_layout_t *layout, const cel_placed_glyph_t *glyph,
                      cel_matrix_t to_device, const cel_pen_t *pen, cel_rect_t area)
{
    const cel_box_t box =
        cel_box_grow(cel_matrix_apply_box(cel_glyph_placement(layout, glyph), glyph->outline->hull),
                     pen ? cel_pen_reach(pen) : 0);

    return !cel_rect_is_empty(cel_rect_intersect(
        area,
        cel_box_pixels(cel_box_grow(cel_matrix_apply_box(to_device, box), CEL_FITTED_REACH + 1))));
}
