/* A colour is the first stop's plus as much of each ramp as has been passed, so no table rounds it.
 */
#include "paint/raster/gradient-row.h"

#include "image/twins.h"

enum {
    LANES = 8
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_LANE(lane) for (int lane = 0; (lane) < LANES; (lane)++)

static void
read_stop(const cel_stop_t *stop, double alpha, float channels[4])
{
    channels[0] = (float)(stop->color.a * alpha / 255);
    channels[1] = stop->color.r;
    channels[2] = stop->color.g;
    channels[3] = stop->color.b;
}

static void
read_stops(cel_gradient_rows_t *rows, const cel_paint_t *paint, double alpha)
{
    float before[4], after[4];

    read_stop(paint->stops, alpha, rows->first);
    rows->ramp_count = paint->stop_count - 1;
    for (size_t i = 0; i < rows->ramp_count; i++) {
        const cel_stop_t *stop = &paint->stops[i];
        cel_ramp_t *ramp = &rows->ramps[i];
        double length = stop[1].offset - stop->offset;
        /* On a hard edge, the later colour wins. */
        ramp->start = (float)(stop->offset - (length > 0 ? 0 : 1e-7));
        ramp->steepness = (float)(1 / cel_max(length, 1e-20));
        read_stop(stop, alpha, before);
        read_stop(stop + 1, alpha, after);
        for (int channel = 0; channel < 4; channel++)
            ramp->change[channel] = after[channel] - before[channel];
    }
}

bool
cel_gradient_rows_init(cel_gradient_rows_t *rows, const cel_paint_t *paint, cel_matrix_t to_device,
                       double alpha)
{
    cel_point_t drift = {paint->to.x - paint->from.x, paint->to.y - paint->from.y};
    double growth = paint->to_radius - paint->from_radius,
           squared = drift.x * drift.x + drift.y * drift.y;
    cel_matrix_t from_device;

    rows->is_radial = paint->kind == CEL_PAINT_RADIAL;
    if ((!rows->is_radial && paint->kind != CEL_PAINT_LINEAR) || paint->stop_count == 0 ||
        paint->stop_count > CEL_MOST_RAMPS + 1 || !cel_matrix_invert(to_device, &from_device))
        return false;
    from_device.tx -= paint->from.x;
    from_device.ty -= paint->from.y;
    if (rows->is_radial) {
        double unit = 1 / sqrt(squared + growth * growth);
        rows->from_device =
            cel_matrix_multiply((cel_matrix_t){unit, 0, 0, unit, 0, 0}, from_device);
        rows->drift = (cel_point_t){drift.x * unit, drift.y * unit};
        rows->radius = paint->from_radius * unit;
        rows->growth = growth * unit;
        /* Circles that touch make no quadratic equation. */
        if (!(fabs(squared - growth * growth) * unit * unit > 1e-6 && rows->radius < 1e6))
            return false;
    } else {
        rows->from_device = cel_matrix_multiply(
            (cel_matrix_t){drift.x / squared, 0, drift.y / squared, 0, 0, 0}, from_device);
    }
    read_stops(rows, paint, alpha);
    cel_matrix_t m = rows->from_device;
    return fabs(m.a) + fabs(m.b) + fabs(m.c) + fabs(m.d) + fabs(m.tx) + fabs(m.ty) < 1e7;
}

/* The last circle through each point whose radius is not negative. Where none is, `seen` is 0. */
CEL_INLINE void
find_circles(const cel_gradient_rows_t *rows, cel_point_t start, float *restrict offsets,
             float *restrict seen)
{
    const cel_point_t drift = rows->drift, step = {rows->from_device.a, rows->from_device.b};
    const double radius = rows->radius, growth = rows->growth;
    const double a = drift.x * drift.x + drift.y * drift.y - growth * growth, inverse = 1 / a;

    FOR_EACH_LANE (lane) {
        double x = start.x + lane * step.x, y = start.y + lane * step.y;
        double b = x * drift.x + y * drift.y + radius * growth, c = x * x + y * y - radius * radius;
        double discriminant = b * b - a * c, spread = sqrt(fabs(discriminant)) * fabs(inverse);
        double later = b * inverse + spread, earlier = b * inverse - spread;
        double offset = radius + later * growth >= 0 ? later : earlier;
        offsets[lane] = (float)offset;
        /* One circle inside the other leaves no point out, whatever the rounding. */
        seen[lane] = (float)((a < 0) | ((discriminant >= 0) & (radius + offset * growth >= 0)));
    }
}

CEL_INLINE void
shade(const cel_gradient_rows_t *rows, const float *restrict offsets, const float *restrict seen,
      uint32_t *restrict colors)
{
    float alpha[LANES], red[LANES], green[LANES], blue[LANES];

    FOR_EACH_LANE (lane) {
        alpha[lane] = rows->first[0];
        red[lane] = rows->first[1];
        green[lane] = rows->first[2];
        blue[lane] = rows->first[3];
    }
    for (size_t i = 0; i < rows->ramp_count; i++) {
        const cel_ramp_t ramp = rows->ramps[i];
        FOR_EACH_LANE (lane) {
            float passed = (offsets[lane] - ramp.start) * ramp.steepness;
            passed = passed > 0 ? passed : 0;
            passed = passed < 1 ? passed : 1;
            alpha[lane] += passed * ramp.change[0];
            red[lane] += passed * ramp.change[1];
            green[lane] += passed * ramp.change[2];
            blue[lane] += passed * ramp.change[3];
        }
    }
    FOR_EACH_LANE (lane) {
        float opacity = alpha[lane] * seen[lane];
        colors[lane] = (uint32_t)(int32_t)(255 * opacity + 0.5F) << 24 |
                       (uint32_t)(int32_t)(red[lane] * opacity + 0.5F) << 16 |
                       (uint32_t)(int32_t)(green[lane] * opacity + 0.5F) << 8 |
                       (uint32_t)(int32_t)(blue[lane] * opacity + 0.5F);
    }
}

CEL_INLINE void
write_row(const cel_gradient_rows_t *rows, uint32_t *colors, cel_point_t centre, int count)
{
    for (int i = 0; i < count; i += LANES) {
        cel_point_t start =
            cel_transform(&rows->from_device, (cel_point_t){centre.x + i, centre.y});
        float offsets[LANES], seen[LANES];
        if (rows->is_radial) {
            find_circles(rows, start, offsets, seen);
        } else {
            FOR_EACH_LANE (lane) {
                offsets[lane] = (float)start.x + (float)lane * (float)rows->from_device.a;
                seen[lane] = 1;
            }
        }
        shade(rows, offsets, seen, colors + i);
    }
}

CEL_DEFINE_TWINS(write_row,
                 (const cel_gradient_rows_t *rows, uint32_t *colors, cel_point_t centre, int count),
                 (rows, colors, centre, count))

void
cel_gradient_row(const cel_gradient_rows_t *rows, uint32_t *colors, int x, int y, int count,
                 bool avx2)
{
    CEL_TWIN(write_row, avx2)(rows, colors, (cel_point_t){x + 0.5, y + 0.5}, count);
}
