/* A gradient as a compositor's source. */
#include "paint/raster/compositor.h"
#include "paint/raster/scratch.h"

/* On a hard edge the later colour wins, even where rounding puts a pixel just before it. */
#define TIE 1e-7F

static void
read_stop(const cel_stop_t *stop, double alpha, float channels[4])
{
    channels[0] = (float)(stop->color.a * alpha / 255);
    channels[1] = stop->color.r;
    channels[2] = stop->color.g;
    channels[3] = stop->color.b;
}

static cel_ramp_t
ramp_between(const cel_stop_t *before, const cel_stop_t *after, double alpha)
{
    cel_ramp_t ramp = {(float)before->offset - TIE, INFINITY, (float)before->offset};
    float length = (float)after->offset - ramp.start;

    read_stop(before, alpha, ramp.color);
    read_stop(after, alpha, ramp.slope);
    for (int i = 0; i < 4; i++)
        ramp.slope[i] = length > 0 ? (ramp.slope[i] - ramp.color[i]) / length : 0;
    return ramp;
}

static bool
is_hard(const cel_stop_t *pair)
{
    return (float)pair[1].offset - (float)pair[0].offset <= TIE;
}

/* A flat ramp lies before the first stop or after the last only if a hard edge is there. */
static void
read_ramps(cel_gradient_t *gradient, cel_ramp_t *ramps, const cel_paint_t *paint, double alpha)
{
    const cel_stop_t *first = paint->stops, *last = first + paint->stop_count - 1;
    size_t count = 0;

    gradient->least = (float)first->offset;
    gradient->most = (float)last->offset;
    if (first == last || is_hard(first)) {
        ramps[count++] = ramp_between(first, first, alpha);
        gradient->least = -1;
    }
    for (const cel_stop_t *stop = first; stop < last; stop++)
        if (!is_hard(stop))
            ramps[count++] = ramp_between(stop, stop + 1, alpha);
    if (first < last && is_hard(last - 1))
        ramps[count++] = ramp_between(last, last, alpha);
    for (size_t i = 1; i < count; i++)
        ramps[i - 1].to = ramps[i].from;
    ramps[0].from = -INFINITY;
    gradient->ramps = ramps;
    gradient->ramp_count = count;
}

/* From the paint's space, with `from` as its origin, to the space that the loop works in. */
static cel_matrix_t
read_geometry(cel_gradient_t *gradient, const cel_paint_t *paint)
{
    cel_point_t drift = {paint->to.x - paint->from.x, paint->to.y - paint->from.y};
    double growth = paint->to_radius - paint->from_radius,
           squared = drift.x * drift.x + drift.y * drift.y;

    *gradient = (cel_gradient_t){.kind = paint->kind};
    if (paint->kind == CEL_PAINT_LINEAR)
        return (cel_matrix_t){drift.x / squared, 0, drift.y / squared, 0, 0, 0};
    if (paint->kind == CEL_PAINT_CONIC)
        return cel_matrix_from_trs(0, 0, -paint->rotation, 1, 1);
    double unit = 1 / sqrt(squared + growth * growth);
    gradient->drift_x = (float)(drift.x * unit);
    gradient->drift_y = (float)(drift.y * unit);
    gradient->radius = (float)cel_min(paint->from_radius * unit, 1e30);
    gradient->growth = (float)(growth * unit);
    return (cel_matrix_t){unit, 0, 0, unit, 0, 0};
}

static double
size_of(cel_matrix_t m)
{
    return fabs(m.a) + fabs(m.b) + fabs(m.c) + fabs(m.d) + fabs(m.tx) + fabs(m.ty);
}

bool
cel_compositor_set_gradient(cel_compositor_t *compositor, const cel_paint_t *paint,
                            cel_matrix_t to_device, double alpha)
{
    cel_gradient_t *gradient = &compositor->source.gradient;
    cel_raster_t *raster = compositor->target->raster;
    cel_rect_t area = compositor->rows.area;
    cel_matrix_t matrix;

    if (paint->stop_count == 0 || !cel_matrix_invert(to_device, &matrix))
        return false;
    matrix = cel_matrix_multiply(matrix, (cel_matrix_t){1, 0, 0, 1, area.x + 0.5, area.y + 0.5});
    matrix.tx -= paint->from.x;
    matrix.ty -= paint->from.y;
    matrix = cel_matrix_multiply(read_geometry(gradient, paint), matrix);
    /* An angle is the same at any scale. */
    if (paint->kind == CEL_PAINT_CONIC) {
        double scale = 1 / size_of(matrix);
        matrix = cel_matrix_multiply((cel_matrix_t){scale, 0, 0, scale, 0, 0}, matrix);
    }
    if (!(size_of(matrix) < 1e7 && gradient->radius < 1e3))
        return false;
    if (!CEL_RESERVE(raster->ramps, paint->stop_count + 1)) {
        compositor->target->failure = CEL_PAINT_NO_MEMORY;
        return false;
    }
    gradient->from_pixels = matrix;
    read_ramps(gradient, raster->ramps.items, paint, alpha);
    compositor->kind = CEL_SOURCE_GRADIENT;
    compositor->mix.is_flat = paint->kind == CEL_PAINT_LINEAR && matrix.a == 0;
    return true;
}
