/*
 * The fast paths for shapes. An outline becomes lines in device pixels, the lines become rows of
 * weights, and a compositor paints through those. A weight is a pixel's coverage in 256ths.
 */
#ifndef CEL_PAINT_RASTER_RASTER_H
#define CEL_PAINT_RASTER_RASTER_H

#include "paint/raster/compositor.h"

/* How far a line may lie inside its curve, in pixels. */
#define CEL_LINE_TOLERANCE 0.04

/* Takes the lines of closed outlines, in any order, in pixels from the corner of its area. */
typedef struct cel_lines cel_lines_t;
struct cel_lines {
    int width, height;
    cel_matrix_t matrix; /* from the node's space */
    /* `sign` is how many times it counts; a negative one runs it backwards. */
    void (*add)(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign);
};

/* A cubic curve in equal steps. */
typedef struct cel_steps {
    int count;
    cel_point_t points[4];
    cel_point_t shifts[2]; /* of the points near each end */
} cel_steps_t;

/*
 * `placed` is `curve` in pixels. Lines that straddle the curve, where they would otherwise lie
 * inside it, come about as near with a third fewer.
 */
void cel_steps_init(cel_steps_t *steps, const cel_point_t curve[4], const cel_point_t placed[4],
                    bool straddles);

/* For `t` between 0 and 1, but not at them. */
static inline cel_point_t
cel_steps_at(const cel_steps_t *steps, double t)
{
    const cel_point_t *points = steps->points;
    double s = 1 - t, a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
    cel_point_t shift = cel_point_mix(steps->shifts[0], steps->shifts[1], t);

    return (cel_point_t){
        a * points[0].x + b * points[1].x + c * points[2].x + d * points[3].x + shift.x,
        a * points[0].y + b * points[1].y + c * points[2].y + d * points[3].y + shift.y};
}

/*
 * Cuts whole periods of dashes off both ends of a line, where it is more than `reach` from the rows
 * between 0 and `height`. `rows` are those of `ends`. It gives the length that is left, without
 * measuring again, so that a dash which ended exactly at a corner still does.
 */
static inline double
cel_cut_unseen_dashes(cel_point_t ends[2], const double rows[2], double length,
                      const cel_pen_t *pen, int height, double reach)
{
    const cel_point_t from = ends[0], to = ends[1];
    const double period = cel_pen_period(pen), periods = length / period,
                 first = (-reach - rows[0]) / (rows[1] - rows[0]),
                 second = (height + reach - rows[0]) / (rows[1] - rows[0]);

    if (!(periods > 4) || isnan(first) || isnan(second))
        return length;
    const double enters = cel_clamp(cel_min(first, second), 0, 1),
                 leaves = cel_clamp(cel_max(first, second), 0, 1),
                 before = cel_max(floor(enters * periods - 1), 0),
                 after = cel_max(floor((1 - leaves) * periods - 1), 0);
    if (before > 0)
        ends[0] = cel_point_mix(from, to, before / periods);
    if (after > 0)
        ends[1] = cel_point_mix(to, from, after / periods);
    return length - (before + after) * period;
}

/* How an outline is filled. */
enum {
    CEL_FILL_EVEN_ODD = 1,
    /* Level edges move to the nearest quarter of a pixel, as Chromium's paths and clips do. */
    CEL_FILL_ON_QUARTERS = 2
};

void cel_lines_add_fill(cel_lines_t *lines, const cel_outline_t *path, bool on_quarters);

/* The result overlaps itself, and is for the nonzero rule. */
void cel_lines_add_stroke(cel_lines_t *lines, const cel_outline_t *path, const cel_pen_t *pen);

/* An upright box in device space, with a hole in it that may be empty. */
void cel_cover_by_box(cel_compositor_t *compositor, cel_box_t box, cel_box_t hole);

/* Whether the fill, or with a pen the stroke, is one that round.c can cover. */
bool cel_find_round(const cel_outline_t *path, const cel_pen_t *pen, cel_matrix_t matrix,
                    cel_round_t *shape);
void cel_cover_by_round(cel_compositor_t *compositor, const cel_round_t *shape);

/* How much of a hairline the pen draws under `matrix`, up to 1; or 0 if it is too wide for one. */
double cel_hairline_strength(const cel_pen_t *pen, cel_matrix_t matrix);
void cel_cover_by_hairline(cel_compositor_t *compositor, cel_matrix_t matrix,
                           const cel_outline_t *path, const cel_pen_t *pen);

/* Any fill, or with a pen any stroke, over `area`. */
void cel_cover_by_winding(cel_target_t *target, cel_matrix_t matrix, cel_rect_t area,
                          const cel_outline_t *path, const cel_pen_t *pen, unsigned how,
                          cel_row_sink_t *sink);

/* Paints the drawing's fill, or with a pen its stroke. False if that must be left to Cairo.
 * Without `path`, it is that of the drawing's content. */
bool cel_paint_quickly(const cel_drawing_t *drawing, cel_target_t *target,
                       const cel_outline_t *path, const cel_pen_t *pen);

#endif
