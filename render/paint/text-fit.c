#include "paint/text-fit.h"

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

bool
cel_text_fit_init(cel_text_fit_t *fit, const cel_text_layout_t *layout, double baseline,
                  cel_matrix_t to_device)
{
    const double size = layout->font_size, pixels = size * fabs(to_device.d);

    if (to_device.b != 0 || to_device.c != 0 || pixels < SMALLEST_FITTED || pixels > LARGEST_FITTED)
        return false;
    *fit = (cel_text_fit_t){.to_device = to_device};
    for (int i = CEL_LETTER_HEIGHTS - 1; i >= 0; i--) {
        cel_letter_height_t height = layout->metrics.heights[i];
        double fitted = baseline - round(height.flat * pixels) / pixels * size;
        /* An overshoot of less than half a pixel would only blur the edge. */
        double passed =
            fabs(height.round - height.flat) * pixels < 0.5 ? height.round : height.flat;
        add_knot(fit, baseline - cel_max(height.flat, passed) * size, fitted);
        add_knot(fit, baseline - cel_min(height.flat, passed) * size, fitted);
    }
    add_knot(fit, baseline + 2 * size, baseline + 2 * size);
    return true;
}

static inline cel_point_t
fit_point(const cel_text_fit_t *fit, const cel_matrix_t *matrix, cel_point_t point)
{
    int next = 0;

    point = cel_transform(matrix, point);
    for (int i = 0; i + 1 < fit->count; i++)
        next += point.y > fit->knots[i].from;
    point.y = fit->knots[next].to + (point.y - fit->knots[next].from) * fit->knots[next].slope;
    return point;
}

void
cel_text_fit_append(const cel_text_fit_t *fit, const cel_placed_outline_t *glyph, cel_path_t *path)
{
    cel_matrix_t matrix = glyph->matrix;
    double x = fit->to_device.a * matrix.tx + fit->to_device.tx;

    matrix.tx += (floor(4 * x + 0.5) / 4 - x) / fit->to_device.a;
    for (size_t i = 0; i < glyph->outline->count; i++) {
        const cel_segment_t *segment = &glyph->outline->segments[i];
        cel_segment_t *fitted = &path->segments.items[path->segments.count++];
        *fitted = (cel_segment_t){segment->verb, .to = fit_point(fit, &matrix, segment->to)};
        for (int j = 0; j < 2 && segment->verb == CEL_CURVE; j++)
            fitted->controls[j] = fit_point(fit, &matrix, segment->controls[j]);
    }
}
