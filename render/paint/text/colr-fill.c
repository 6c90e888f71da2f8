/* The colours and gradients of COLR glyphs. */
#include "paint/text/colr.h"

#include <hb-ot.h>
#include <stdlib.h>

enum {
    LINEAR = 4,
    RADIAL = 6,
    FOREGROUND = 0xffff,
    MOST_STOPS = 256,
    WEDGES = 360
};

typedef struct stop {
    double offset, rgba[4];
} stop_t;

/* The offsets are moved to lie from 0 to 1; they were from `first` to `last`. */
typedef struct color_line {
    stop_t stops[MOST_STOPS];
    size_t count;
    double first, last;
    cairo_extend_t extend;
} color_line_t;

static stop_t
read_color(const cel_colr_t *colr, size_t entry, double alpha)
{
    const cel_color_t text = colr->foreground;
    hb_color_t color = HB_COLOR(text.b, text.g, text.r, 255);

    if (entry != FOREGROUND)
        hb_ot_color_palette_get_colors(colr->face, 0, (unsigned)entry, &(unsigned){1}, &color);
    return (stop_t){0,
                    {hb_color_get_red(color) / 255.0, hb_color_get_green(color) / 255.0,
                     hb_color_get_blue(color) / 255.0,
                     hb_color_get_alpha(color) / 255.0 * cel_clamp(alpha, 0, 1)}};
}

static void
set_color(cairo_t *cr, stop_t color)
{
    cairo_set_source_rgba(cr, color.rgba[0], color.rgba[1], color.rgba[2], color.rgba[3]);
}

void
cel_colr_fill_color(const cel_colr_t *colr, cairo_t *cr, size_t entry, double alpha)
{
    set_color(cr, read_color(colr, entry, alpha));
    cairo_paint(cr);
}

static void
read_color_line(const cel_colr_t *colr, size_t paint, color_line_t *line)
{
    static const cairo_extend_t extends[] = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT,
                                             CAIRO_EXTEND_REFLECT};
    const size_t start = paint + cel_colr_number(colr, paint + 1, 3),
                 extend = cel_colr_number(colr, start, 1),
                 count = cel_colr_number(colr, start + 1, 2),
                 stop_size = cel_colr_number(colr, paint, 1) % 2 ? 10 : 6;

    line->extend = extends[extend < 3 ? extend : 0];
    for (line->count = 0; line->count < count && line->count < MOST_STOPS; line->count++) {
        const size_t at = start + 3 + line->count * stop_size;
        stop_t stop =
            read_color(colr, cel_colr_number(colr, at + 2, 2), cel_colr_fraction(colr, at + 4));
        size_t place = line->count;
        stop.offset = cel_colr_fraction(colr, at);
        for (; place > 0 && line->stops[place - 1].offset > stop.offset; place--)
            line->stops[place] = line->stops[place - 1];
        line->stops[place] = stop;
    }
    if (line->count == 0)
        return;
    line->first = line->stops[0].offset;
    line->last = cel_max(line->stops[line->count - 1].offset, line->first + 1.0 / 1024);
    for (size_t i = 0; i < line->count; i++)
        line->stops[i].offset = (line->stops[i].offset - line->first) / (line->last - line->first);
}

static double
mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

static stop_t
color_at(const color_line_t *line, double offset)
{
    size_t next = 0;

    if (line->extend == CAIRO_EXTEND_REPEAT)
        offset -= floor(offset);
    else if (line->extend == CAIRO_EXTEND_REFLECT)
        offset = fabs(offset - 2 * floor(offset / 2 + 0.5));
    while (next < line->count && line->stops[next].offset <= offset)
        next++;
    stop_t color = line->stops[next > 0 ? next - 1 : 0];
    for (int i = 0; i < 4 && next > 0 && next < line->count; i++)
        color.rgba[i] = mix(color.rgba[i], line->stops[next].rgba[i],
                            (offset - color.offset) / (line->stops[next].offset - color.offset));
    return color;
}

/* The stripes run parallel to the line from the first point to the third. */
static cairo_pattern_t *
create_linear(const double n[6], const color_line_t *line)
{
    const cel_point_t normal = {n[5] - n[1], n[0] - n[4]};
    const double square = normal.x * normal.x + normal.y * normal.y;
    cel_point_t way = {n[2] - n[0], n[3] - n[1]};

    if (square > 0) {
        const double along = (way.x * normal.x + way.y * normal.y) / square;
        way = (cel_point_t){normal.x * along, normal.y * along};
    }
    return cairo_pattern_create_linear(n[0] + way.x * line->first, n[1] + way.y * line->first,
                                       n[0] + way.x * line->last, n[1] + way.y * line->last);
}

static cairo_pattern_t *
create_radial(const double n[6], const color_line_t *line)
{
    const double from = (uint16_t)(int)n[2], to = (uint16_t)(int)n[5];

    return cairo_pattern_create_radial(mix(n[0], n[3], line->first), mix(n[1], n[4], line->first),
                                       cel_max(mix(from, to, line->first), 0),
                                       mix(n[0], n[3], line->last), mix(n[1], n[4], line->last),
                                       cel_max(mix(from, to, line->last), 0));
}

/* Cairo has no such gradient. Angles are stored in half turns, less one. */
static void
fill_sweep(cairo_t *cr, const double n[6], const color_line_t *line)
{
    const double start = n[2] / 16384 + 1, end = n[3] / 16384 + 1,
                 first = mix(start, end, line->first), span = mix(start, end, line->last) - first;
    cel_box_t clip;

    cairo_clip_extents(cr, &clip.left, &clip.top, &clip.right, &clip.bottom);
    const double reach = fabs(clip.left - n[0]) + fabs(clip.right - n[0]) + fabs(clip.top - n[1]) +
                         fabs(clip.bottom - n[1]);
    cairo_push_group(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    for (int i = 0; i < WEDGES; i++) {
        set_color(cr, color_at(line, ((i + 0.5) * 2 / WEDGES - first) / (span != 0 ? span : 1e-9)));
        cairo_move_to(cr, n[0], n[1]);
        for (int side = i; side <= i + 1; side++)
            cairo_line_to(cr, n[0] + reach * cel_cos(2 * M_PI * side / WEDGES),
                          n[1] + reach * cel_sin(2 * M_PI * side / WEDGES));
        cairo_fill(cr);
    }
    cairo_pop_group_to_source(cr);
    cairo_paint(cr);
}

bool
cel_colr_fill_gradient(const cel_colr_t *colr, cairo_t *cr, size_t paint)
{
    const size_t format = cel_colr_number(colr, paint, 1) / 2 * 2;
    color_line_t *line = malloc(sizeof *line);
    double numbers[6];

    if (!line)
        return false;
    read_color_line(colr, paint, line);
    for (size_t i = 0; i < 6; i++)
        numbers[i] = cel_colr_signed(colr, paint + 4 + 2 * i);
    const size_t count = line->count;
    if (count > 0 && format > RADIAL) {
        fill_sweep(cr, numbers, line);
    } else if (count > 0) {
        cairo_pattern_t *pattern =
            (format == LINEAR ? create_linear : create_radial)(numbers, line);
        for (const stop_t *stop = line->stops; stop < line->stops + count; stop++)
            cairo_pattern_add_color_stop_rgba(pattern, stop->offset, stop->rgba[0], stop->rgba[1],
                                              stop->rgba[2], stop->rgba[3]);
        cairo_pattern_set_extend(pattern, line->extend);
        cairo_set_source(cr, pattern);
        cairo_pattern_destroy(pattern);
        cairo_paint(cr);
    }
    free(line);
    return true;
}
