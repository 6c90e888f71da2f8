/* Texels as a compositor's source, and the pixels that they cover. */
#include "paint/raster/compositor.h"
#include "paint/raster/scratch.h"

#define FAR 1e15 /* an edge that is never reached */

enum {
    WIDEST_STRIP = 4,
    STRIP_LENGTH = 64
};

/* Floats would misplace larger texels by a part of a pixel, and lose count of smaller repeats. */
static bool
fits_floats(int size, double rate, bool repeats)
{
    return size - 1 < 1e6 * rate && rate < (repeats ? 1e3 : 1e4 * size);
}

/* `rate` is the texels that a pixel spans. */
static cel_sampler_axis_t
axis_of(const cel_image_source_t *picture, int axis, double rate, bool nearest)
{
    /* Bounded so that no product in single precision overflows. */
    const double sharpest = 1e20;
    const cel_box_t *box = &picture->box;
    cel_sampler_axis_t result = {axis ? box->top : box->left, axis ? box->bottom : box->right, 1,
                                 nearest ? (float)cel_nearest_bias(rate) : 0.5F,
                                 picture->repeats[axis]};

    if (picture->edges[axis] == CEL_EDGE_NONE) {
        result.start = -FAR;
        result.end = FAR;
    } else if (picture->edges[axis] == CEL_EDGE_SHARP) {
        result.sharpness = (float)cel_min(1 / rate, sharpest);
    } else if (nearest) {
        result.start += result.shift;
        result.end += result.shift;
        result.sharpness = (float)sharpest;
    }
    return result;
}

static bool
is_whole(double number)
{
    return number == floor(number);
}

static bool
moves_by_whole_pixels(cel_matrix_t m)
{
    return m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1 && is_whole(m.tx) && is_whole(m.ty);
}

/* Whether all of the compositor's pixels show one texel each. */
static bool
lies_on_pixels(const cel_compositor_t *compositor, const cel_image_source_t *picture)
{
    cel_matrix_t m = picture->from_device;

    if (!moves_by_whole_pixels(m))
        return false;
    cel_rect_t area = compositor->rows.area;
    cel_box_t inside = {0, 0, picture->texels.width, picture->texels.height};
    if (picture->edges[0] != CEL_EDGE_NONE || picture->edges[1] != CEL_EDGE_NONE)
        inside = cel_box_intersect(inside, picture->box);
    return area.x + m.tx >= inside.left && area.x + area.width + m.tx <= inside.right &&
           area.y + m.ty >= inside.top && area.y + area.height + m.ty <= inside.bottom;
}

static cel_texel_filter_t
sampling_of(cel_smoothing_t smoothing, double rate_u, double rate_v)
{
    if (smoothing == CEL_SMOOTHING_NEAREST)
        return CEL_SAMPLE_NEAREST;
    return smoothing == CEL_SMOOTHING_HIGH && rate_u < 0.999 && rate_v < 0.999
               ? CEL_SAMPLE_CUBIC
               : CEL_SAMPLE_BILINEAR;
}

/* Lets the rows of an upright picture share their work. */
static void
share_rows(cel_compositor_t *compositor)
{
    cel_sampler_t *sampler = &compositor->source.sampler;
    cel_raster_t *raster = compositor->target->raster;
    const cel_rect_t area = compositor->rows.area;
    const size_t length = cel_stretch_array_length(area.width),
                 row_length = sampler->sampling == CEL_SAMPLE_CUBIC ? 4 * length : length;

    if (sampler->from_pixels.b != 0 || sampler->from_pixels.c != 0 || area.height < 4)
        return;
    if (!CEL_RESERVE(raster->stretch, 2 * length + 4 * row_length)) {
        compositor->target->failure = CEL_PAINT_NO_MEMORY;
        return;
    }
    uint32_t *room = raster->stretch.items;
    compositor->stretch = (cel_stretch_t){(void *)room, (void *)(room + length), area.width};
    for (size_t i = 0; i < 4; i++)
        compositor->stretch.rows[i] =
            (struct cel_stretched_row){room + 2 * length + i * row_length, -1};
    sampler->stretch = &compositor->stretch;
}

bool
cel_compositor_set_picture(cel_compositor_t *compositor, const cel_drawing_t *drawing,
                           const cel_image_source_t *picture)
{
    cel_matrix_t m = picture->from_device;
    const cel_rect_t area = compositor->rows.area;
    bool nearest = drawing->smoothing == CEL_SMOOTHING_NEAREST;

    if (lies_on_pixels(compositor, picture)) {
        cel_compositor_place(compositor, picture->texels, (int)-m.tx, (int)-m.ty,
                             (uint16_t)(drawing->alpha * 256 + 0.5));
        return true;
    }
    double rate_u = sqrt(m.a * m.a + m.c * m.c), rate_v = sqrt(m.b * m.b + m.d * m.d);
    if (!fits_floats(picture->texels.width, rate_u, picture->repeats[0]) ||
        !fits_floats(picture->texels.height, rate_v, picture->repeats[1]) ||
        !(fabs(m.tx) + fabs(m.ty) < FAR / 10) ||
        (drawing->smoothing == CEL_SMOOTHING_HIGH && cel_max(rate_u, rate_v) > 1.001))
        return false;
    /* Chromium mixes texels in sixteenths, which shows where a sprite is only moved. */
    if (!nearest && !picture->repeats[0] && picture->edges[0] != CEL_EDGE_FADING && m.a == 1 &&
        m.b == 0 && m.c == 0 && m.d == 1) {
        m.tx = floor(16 * m.tx + 1e-6) / 16;
        m.ty = floor(16 * m.ty + 1e-6) / 16;
    }
    compositor->kind = CEL_SOURCE_SAMPLED;
    compositor->source.sampler = (cel_sampler_t){
        picture->texels,
        cel_matrix_multiply(m, (cel_matrix_t){1, 0, 0, 1, area.x + 0.5, area.y + 0.5}),
        {axis_of(picture, 0, rate_u, nearest), axis_of(picture, 1, rate_v, nearest)},
        (float)(drawing->alpha * 256),
        sampling_of(drawing->smoothing, rate_u, rate_v),
        picture->edges[0] != CEL_EDGE_NONE || picture->edges[1] != CEL_EDGE_NONE};
    /* Each pixel of such a pattern shows one texel, so there is nothing to mix. */
    cel_sampler_t *sampler = &compositor->source.sampler;
    if (!nearest && moves_by_whole_pixels(m)) {
        sampler->sampling = CEL_SAMPLE_NEAREST;
        sampler->axes[0].shift = sampler->axes[1].shift = 0;
    }
    share_rows(compositor);
    return true;
}

/* Narrows [*first, *last] to the pixels at which origin + pixel · step is near or between the
 * edges. */
static inline void
narrow(const cel_sampler_axis_t *axis, double origin, double step, double *first, double *last)
{
    double margin = 0.5 / axis->sharpness, before = axis->start - margin - origin,
           after = axis->end + margin - origin;

    if (step == 0) {
        if (before > 0 || after < 0)
            *last = -1;
        return;
    }
    *first = cel_max(*first, (step > 0 ? before : after) / step);
    *last = cel_min(*last, (step > 0 ? after : before) / step);
}

/* A strip, as a ray caster draws them, is sampled and blended down its columns as if they were
 * rows. */
static void
fill_by_columns(const cel_compositor_t *compositor)
{
    const cel_rows_t *rows = &compositor->rows;
    const cel_loops_t *loops = cel_loops_for_rows(compositor->target->avx2, rows->area.height);
    cel_sampler_t turned = compositor->source.sampler;
    uint32_t colors[STRIP_LENGTH + CEL_WIDEST_VECTOR], pixels[STRIP_LENGTH + CEL_OVERRUN] = {0};

    turned.from_pixels = cel_matrix_multiply(turned.from_pixels, (cel_matrix_t){0, 1, 1, 0, 0, 0});
    turned.stretch = NULL;
    for (int top = 0; top < rows->area.height; top += STRIP_LENGTH) {
        const int count = MIN(STRIP_LENGTH, rows->area.height - top);
        for (int x = 0; x < rows->area.width; x++) {
            uint32_t *column = rows->first + (size_t)top * rows->stride + x;
            for (int y = 0; y < count; y++)
                pixels[y] = column[(size_t)y * rows->stride];
            loops->sample(colors, count, &turned, top, x);
            cel_blend_loop(loops, compositor->mix.blend)(pixels, count, NULL, colors,
                                                         compositor->mix);
            for (int y = 0; y < count; y++)
                column[(size_t)y * rows->stride] = pixels[y];
        }
    }
}

void
cel_compositor_fill_picture(cel_compositor_t *compositor)
{
    const cel_sampler_t *sampler = &compositor->source.sampler;
    const cel_matrix_t *m = &sampler->from_pixels;
    const cel_rect_t area = compositor->rows.area;

    if (compositor->kind == CEL_SOURCE_SAMPLED && area.width <= WIDEST_STRIP &&
        area.height >= 4 * area.width && !compositor->target->clip) {
        fill_by_columns(compositor);
        return;
    }
    if (compositor->kind == CEL_SOURCE_PLACED || !sampler->has_edges) {
        cel_compositor_fill(compositor, area);
        return;
    }
    for (int y = 0; y < area.height; y++) {
        double first = 0, last = area.width - 1;
        narrow(&sampler->axes[0], m->c * y + m->tx, m->a, &first, &last);
        narrow(&sampler->axes[1], m->d * y + m->ty, m->b, &first, &last);
        if (first <= last)
            compositor->sink.add(&compositor->sink, area.x + (int)first, area.y + y,
                                 (int)last + 1 - (int)first, NULL);
    }
}
