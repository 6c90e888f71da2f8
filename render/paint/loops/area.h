/*
 * A glyph's coverage, as the sum of the exact areas below its outline. The outline is cut into
 * steps of at most a pixel each way, so that all steps take the same work and a vector does many.
 */
#ifndef CEL_PAINT_LOOPS_AREA_H
#define CEL_PAINT_LOOPS_AREA_H

#include "geom/path.h"
#include "paint/loops/vector.h"

enum {
    WHOLE_PIXEL = 255 << 8,
    MOST_STEPS = 4 * CEL_LARGEST_KEPT, /* of one segment */
    MOST_POINTS = 2 * MOST_STEPS
};

typedef struct tracer {
    int width, height, stride;
    int count; /* of the points, which are joined up */
    float xs[MOST_POINTS + 2 * LANES], ys[MOST_POINTS + 2 * LANES];
    int32_t *changes; /* in coverage, from the pixel above */
} tracer_t;

/* For a line from `from` to `to` down one column, both from 0 to 2, whose signed width is `share`.
 */
VECTOR void
find_changes(int32_t changes[3][LANES], floats_t from, floats_t to, floats_t share)
{
    const floats_t top = lesser(from, to), bottom = greater(from, to),
                   room = greater(1 - top, all(0));
    const floats_t first = lesser(room / (bottom - top + 1e-6F), all(1)) *
                           (room + greater(1 - bottom, all(0))) * 0.5F,
                   second = 2 - (from + to) * 0.5F - first;
    const ints_t upper = to_ints(first * share), lower = to_ints(second * share);

    store(changes[0], (words_t)upper);
    store(changes[1], (words_t)(lower - upper));
    store(changes[2], (words_t)(to_ints(share) - lower));
}

VECTOR floats_t
load_within(const float *numbers, int most)
{
    return clamp((floats_t)load(numbers), 0, (float)most);
}

/* Adds the steps between the points, and keeps only the last point. */
LOOP void
add_steps(tracer_t *tracer)
{
    const int steps = tracer->count - 1, stride = tracer->stride;

    store(tracer->xs + tracer->count, (words_t){0});
    store(tracer->ys + tracer->count, (words_t){0});
    for (int done = 0; done < steps; done += LANES) {
        const floats_t x0 = load_within(tracer->xs + done, tracer->width),
                       x1 = load_within(tracer->xs + done + 1, tracer->width),
                       y0 = load_within(tracer->ys + done, tracer->height),
                       y1 = load_within(tracer->ys + done + 1, tracer->height);
        const floats_t left = lesser(x0, x1), width = magnitude(x1 - x0),
                       sign = choose(x0 < x1, all(WHOLE_PIXEL), all(-WHOLE_PIXEL));
        const ints_t column = to_ints(left), row = to_ints(lesser(y0, y1));
        const floats_t start = choose(x0 < x1, y0, y1) - to_floats(row),
                       end = choose(x0 < x1, y1, y0) - to_floats(row),
                       near = lesser(to_floats(column + 1) - left, width),
                       middle = start + (end - start) * (near / (width + 1e-9F));
        int32_t places[LANES], changes[2][3][LANES];
        store(places, (words_t)(small_product(row, (ints_t){0} + stride) + column));
        find_changes(changes[0], start, middle, near * sign);
        find_changes(changes[1], middle, end, (width - near) * sign);
        for (int lane = 0; lane < LANES && done + lane < steps; lane++) {
            int32_t *cells = tracer->changes + places[lane];
#pragma GCC unroll 3
            for (int down = 0; down < 3; down++, cells += stride) {
                cells[0] += changes[0][down][lane];
                cells[1] += changes[1][down][lane];
            }
        }
    }
    tracer->xs[0] = tracer->xs[steps];
    tracer->ys[0] = tracer->ys[steps];
    tracer->count = 1;
}

/* Adds `steps` points of the cubic whose coefficients are in `x` and `y`, from the constant up. */
VECTOR void
add_points(tracer_t *tracer, int steps, const float x[4], const float y[4], cel_point_t end)
{
    const float step = 1 / (float)steps;

    if (tracer->count + steps > MOST_POINTS)
        add_steps(tracer);
    for (int done = 0; done < steps; done += LANES) {
        const floats_t t = to_floats(lane_numbers() + (done + 1)) * step;
        store(tracer->xs + tracer->count + done,
              (words_t)(((x[3] * t + x[2]) * t + x[1]) * t + x[0]));
        store(tracer->ys + tracer->count + done,
              (words_t)(((y[3] * t + y[2]) * t + y[1]) * t + y[0]));
    }
    tracer->count += steps;
    tracer->xs[tracer->count - 1] = (float)end.x;
    tracer->ys[tracer->count - 1] = (float)end.y;
}

VECTOR int
count_steps(double length)
{
    return 1 + (int)cel_min(length, MOST_STEPS - 1);
}

/* An upright line has nothing below it, so one step will do. */
VECTOR void
trace_line(tracer_t *tracer, cel_point_t from, cel_point_t to)
{
    const double across = to.x - from.x, down = to.y - from.y;

    add_points(tracer, count_steps(across == 0 ? 0 : cel_max(fabs(across), fabs(down))),
               (const float[4]){(float)from.x, (float)across},
               (const float[4]){(float)from.y, (float)down}, to);
}

/* Gives one axis's coefficients, and raises the curve's greatest speed and bend to its own. */
VECTOR void
expand_curve(float terms[4], const double p[4], double *speed, double *bend)
{
    const double first = p[1] - p[0], second = p[2] - p[1], third = p[3] - p[2];

    terms[0] = (float)p[0];
    terms[1] = (float)(3 * first);
    terms[2] = (float)(3 * (second - first));
    terms[3] = (float)(third - 2 * second + first);
    *speed = cel_max(*speed, 3 * cel_max(fabs(second), cel_max(fabs(first), fabs(third))));
    *bend = cel_max(*bend, cel_max(fabs(second - first), fabs(third - second)));
}

VECTOR void
trace_curve(tracer_t *tracer, const cel_point_t p[4])
{
    const double tolerance = 0.015;
    double speed = 0, bend = 0;
    float x[4], y[4];

    expand_curve(x, (const double[]){p[0].x, p[1].x, p[2].x, p[3].x}, &speed, &bend);
    expand_curve(y, (const double[]){p[0].y, p[1].y, p[2].y, p[3].y}, &speed, &bend);
    /* The second is Wang's bound. */
    add_points(tracer, count_steps(cel_max(speed, sqrtf((float)(0.75 / tolerance * bend)))), x, y,
               p[3]);
}

/* Stores each lane, which is not negative, as a byte of at most 255. */
VECTOR void
store_capped_bytes(uint8_t *bytes, ints_t value)
{
#ifdef X86
    const native_t shorts = X86(packs_epi32)((native_t)value, (native_t)value);
    const words_t packed = (words_t)X86(packus_epi16)(shorts, shorts);

    for (int i = 0; i < LANES; i += 4)
        memcpy(bytes + i, &(uint32_t){packed[i]}, sizeof(uint32_t));
#else
    for (int i = 0; i < LANES; i++)
        bytes[i] = (uint8_t)(value[i] < 255 ? value[i] : 255);
#endif
}

/* A row's last vector runs into the next row, which is written later. */
VECTOR void
sum_changes(tracer_t *tracer, uint8_t *levels)
{
    int32_t *changes = tracer->changes;
    const int width = tracer->width, stride = tracer->stride;

    for (int y = tracer->height; y > 0; y--, changes += stride, levels += width) {
        for (int x = 0; x < width; x += LANES) {
            const ints_t sum = (ints_t)load(changes + x), sign = sum >> 31;
            store(changes + stride + x, load(changes + stride + x) + (words_t)sum);
            store_capped_bytes(levels + x, ((sum ^ sign) - sign + 128) >> 8);
        }
    }
}

LOOP void
cover_by_area(uint8_t *levels, int width, int height, const cel_outline_t *glyph,
              const cel_matrix_t *matrix, int32_t *scratch)
{
    tracer_t tracer;
    cel_point_t from = {0, 0};

    tracer.width = width;
    tracer.height = height;
    tracer.stride = cel_area_stride(width);
    tracer.count = 0;
    tracer.changes = memset(scratch, 0, sizeof *scratch * cel_area_scratch_count(width, height));
    for (const cel_segment_t *each = glyph->segments; each < glyph->segments + glyph->count;
         each++) {
        const cel_point_t to = cel_transform(matrix, each->to);
        if (each->verb == CEL_MOVE) {
            tracer.count = 1;
            tracer.xs[0] = (float)to.x;
            tracer.ys[0] = (float)to.y;
        } else if (each->verb == CEL_CURVE) {
            trace_curve(&tracer,
                        (const cel_point_t[]){from, cel_transform(matrix, each->controls[0]),
                                              cel_transform(matrix, each->controls[1]), to});
        } else {
            trace_line(&tracer, from, to);
        }
        if (each->verb == CEL_CLOSE)
            add_steps(&tracer);
        from = to;
    }
    sum_changes(&tracer, levels);
}

#endif
