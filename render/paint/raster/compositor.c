#include "paint/raster/compositor.h"

#include "paint/raster/clip.h"
#include "paint/raster/scratch.h"

cel_rows_t
cel_rows_of(cairo_surface_t *surface, cel_rect_t area)
{
    uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    size_t stride = (size_t)cairo_image_surface_get_stride(surface) / sizeof *pixels;
    int height = cairo_image_surface_get_height(surface);
    double x, y;

    cairo_surface_get_device_offset(surface, &x, &y);
    area = cel_rect_intersect(
        area, (cel_rect_t){(int)-x, (int)-y, cairo_image_surface_get_width(surface), height});
    if (!pixels || cel_rect_is_empty(area))
        return (cel_rows_t){0};
    return (cel_rows_t){pixels + (size_t)(area.y + y) * stride + (size_t)(area.x + x), stride, area,
                        pixels + (size_t)height * stride};
}

void
cel_blend_tightly(cel_blend_loop_t blend, uint32_t *pixels, int count, const uint16_t *weights,
                  const uint32_t *colors, cel_blending_t mix)
{
    int whole = count / CEL_OVERRUN * CEL_OVERRUN;
    size_t size = (size_t)(count - whole) * sizeof *pixels;
    uint32_t last_pixels[CEL_OVERRUN] = {0}, last_colors[CEL_OVERRUN] = {colors[0]};

    if (whole > 0)
        blend(pixels, whole, weights, colors, mix);
    if (size == 0)
        return;
    memcpy(last_pixels, pixels + whole, size);
    if (!mix.is_flat)
        memcpy(last_colors, colors + whole, size);
    blend(last_pixels, count - whole, weights ? weights + whole : NULL, last_colors, mix);
    memcpy(pixels + whole, last_pixels, size);
}

static inline void
blend_row(const cel_compositor_t *compositor, uint32_t *pixels, int count, const uint16_t *weights,
          const uint32_t *colors, bool colors_have_room)
{
    if (colors_have_room && cel_has_room(pixels, count, compositor->rows.end))
        compositor->blend(pixels, count, weights, colors, compositor->mix);
    else
        cel_blend_tightly(compositor->blend, pixels, count, weights, colors, compositor->mix);
}

static inline void
paint_placed(const cel_compositor_t *compositor, cel_rect_t rect, const uint16_t *weights)
{
    const cel_texels_t *texels = &compositor->source.placed.texels;
    const uint32_t *row = texels->pixels +
                          (size_t)(rect.y - compositor->source.placed.y) * (size_t)texels->stride +
                          (rect.x - compositor->source.placed.x),
                   *end = cel_texels_end(texels);
    uint32_t *pixels = cel_rows_at(&compositor->rows, rect.x, rect.y);
    const size_t from_stride = (size_t)texels->stride, to_stride = compositor->rows.stride;
    const bool is_over = compositor->mix.blend == CAIRO_OPERATOR_OVER,
               is_unfaded = !weights && compositor->mix.alpha == 256;
    size_t y = 0;

    if (is_over && is_unfaded) {
        y = (size_t)MIN(cel_rows_with_room(row, from_stride, rect, end),
                        cel_rows_with_room(pixels, to_stride, rect, compositor->rows.end));
        compositor->loops->texels_over(
            pixels, to_stride,
            &(cel_texels_t){row, rect.width, (int)y, texels->stride, texels->opaque});
    }
    for (; y < (size_t)rect.height; y++) {
        const uint32_t *from = row + y * from_stride;
        blend_row(compositor, pixels + y * to_stride, rect.width, weights, from,
                  cel_has_room(from, rect.width, end));
    }
}

static void
paint_row(const cel_compositor_t *compositor, int x, int y, int count, const uint16_t *weights)
{
    const cel_loops_t *loops = compositor->loops;
    uint32_t *pixels = cel_rows_at(&compositor->rows, x, y),
             *colors = compositor->target->raster->colors;
    int column = x - compositor->rows.area.x, row = y - compositor->rows.area.y;

    switch (compositor->kind) {
    case CEL_SOURCE_COLOR:
        colors[0] = compositor->source.color;
        break;
    case CEL_SOURCE_GRADIENT:
        /* Where the colour changes only downwards, one stands for the row. */
        loops->shade(colors, compositor->mix.is_flat ? 1 : count, &compositor->source.gradient,
                     column, row);
        break;
    case CEL_SOURCE_SAMPLED:
        if (!weights && compositor->mix.blend == CAIRO_OPERATOR_OVER &&
            cel_has_room(pixels, count, compositor->rows.end)) {
            loops->sample_over(pixels, count, &compositor->source.sampler, column, row);
            return;
        }
        loops->sample(colors, count, &compositor->source.sampler, column, row);
        break;
    case CEL_SOURCE_PLACED:
        paint_placed(compositor, (cel_rect_t){x, y, count, 1}, weights);
        return;
    }
    blend_row(compositor, pixels, count, weights, colors, true);
}

static void
add_row(cel_row_sink_t *sink, int x, int y, int count, const uint16_t *weights)
{
    const cel_compositor_t *compositor = (cel_compositor_t *)sink;
    const cel_target_t *target = compositor->target;
    cel_interval_t span = {x, x + count};

    if (target->wanted_right)
        span = (cel_interval_t){MAX(x, target->wanted_left), MIN(span.end, target->wanted_right)};
    const uint16_t *factors = target->clip ? cel_clip_row(target->clip, y, &span) : NULL;
    count = span.end - span.start;
    if (count <= 0 || (target->clip && !factors))
        return;
    uint16_t *changed = target->raster->changed_weights;
    if (weights)
        weights += span.start - x;
    if (weights && compositor->thickening) {
        compositor->loops->thicken(changed, count, weights, compositor->thickening);
        weights = changed;
    }
    if (weights && factors) {
        compositor->loops->multiply(changed, count, weights, factors);
        weights = changed;
    }
    paint_row(compositor, span.start, y, count, weights ? weights : factors);
}

/* Small shapes have short rows, where the tests above would take longer than the pixels. */
static void
add_plain_row(cel_row_sink_t *sink, int x, int y, int count, const uint16_t *weights)
{
    const cel_compositor_t *compositor = (cel_compositor_t *)sink;

    blend_row(compositor, cel_rows_at(&compositor->rows, x, y), count, weights,
              &compositor->source.color, true);
}

static void
add_curved_row(cel_row_sink_t *sink, int x, int y, int count, const uint16_t *weights)
{
    const cel_compositor_t *compositor = (cel_compositor_t *)sink;
    const int done = weights ? 0
                             : compositor->loops->apply_curves(cel_rows_at(&compositor->rows, x, y),
                                                               count, &compositor->curves);

    if (done < count)
        add_plain_row(sink, x + done, y, count - done, weights);
}

/* Where a mode treats each channel alone, blending every grey once is enough. */
static void
use_curves_if_quicker(cel_compositor_t *compositor)
{
    uint32_t greys[256];

    if (!(compositor->loops->curved_blends >> compositor->mix.blend & 1) ||
        compositor->rows.area.width < 96 || compositor->rows.area.height < 16)
        return;
    for (uint32_t level = 0; level < 256; level++)
        greys[level] = 0xff000000 | level * 0x010101;
    compositor->blend(greys, 256, NULL, &compositor->source.color, compositor->mix);
    for (int channel = 0; channel < 3; channel++)
        for (int level = 0; level < 256; level++)
            compositor->curves.levels[channel][level] = (uint8_t)(greys[level] >> 8 * channel);
    compositor->sink.add = add_curved_row;
}

void
cel_compositor_begin_rows(cel_compositor_t *compositor, cel_target_t *target, cel_rows_t rows,
                          cairo_operator_t blend)
{
    compositor->sink.add = add_row;
    compositor->rows = rows;
    compositor->loops = cel_loops_for_rows(target->avx2, rows.area.width);
    compositor->target = target;
    compositor->mix = (cel_blending_t){blend, 256, false};
    compositor->blend = cel_blend_loop(compositor->loops, blend);
    compositor->thickening = 0;
}

bool
cel_compositor_begin(cel_compositor_t *compositor, cel_target_t *target, cairo_operator_t blend)
{
    cairo_surface_t *surface = cairo_get_group_target(target->cr);

    cel_compositor_begin_rows(compositor, target, cel_rows_of(surface, target->ink), blend);
    /* An image surface keeps no copy of its pixels, so it may be told before they change. */
    cairo_surface_mark_dirty(surface);
    return compositor->rows.first;
}

void
cel_compositor_set_color(cel_compositor_t *compositor, cel_color_t color, double alpha)
{
    double opacity = color.a * alpha / 255;

    compositor->kind = CEL_SOURCE_COLOR;
    compositor->mix.is_flat = true;
    compositor->source.color =
        (uint32_t)(255 * opacity + 0.5) << 24 | (uint32_t)(color.r * opacity + 0.5) << 16 |
        (uint32_t)(color.g * opacity + 0.5) << 8 | (uint32_t)(color.b * opacity + 0.5);
    if (compositor->target->clip || compositor->thickening)
        return;
    compositor->sink.add = add_plain_row;
    use_curves_if_quicker(compositor);
}

void
cel_compositor_place(cel_compositor_t *compositor, cel_texels_t texels, int x, int y,
                     uint16_t alpha)
{
    compositor->kind = CEL_SOURCE_PLACED;
    compositor->mix.alpha = alpha;
    compositor->source.placed.texels = texels;
    compositor->source.placed.x = x;
    compositor->source.placed.y = y;
}

void
cel_compositor_fill(cel_compositor_t *compositor, cel_rect_t rect)
{
    rect = cel_rect_intersect(rect, compositor->rows.area);
    if (cel_rect_is_empty(rect))
        return;
    const bool is_whole = !compositor->target->clip && !compositor->target->wanted_right;
    if (is_whole && compositor->kind == CEL_SOURCE_PLACED) {
        paint_placed(compositor, rect, NULL);
        return;
    }
    const cel_rows_t *rows = &compositor->rows;
    if (is_whole && compositor->kind == CEL_SOURCE_SAMPLED && compositor->source.sampler.stretch &&
        compositor->mix.blend == CAIRO_OPERATOR_OVER &&
        cel_has_room(cel_rows_at(rows, rect.x, rect.y + rect.height - 1), rect.width, rows->end)) {
        compositor->loops->stretch_over(
            cel_rows_at(rows, rect.x, rect.y), rows->stride,
            (cel_rect_t){rect.x - rows->area.x, rect.y - rows->area.y, rect.width, rect.height},
            &compositor->source.sampler);
        return;
    }
    for (int y = rect.y; y < rect.y + rect.height; y++)
        compositor->sink.add(&compositor->sink, rect.x, y, rect.width, NULL);
}
