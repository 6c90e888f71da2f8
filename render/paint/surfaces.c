#include "paint/surfaces.h"

#include "image/pool.h"
#include "paint/raster/compositor.h"
#include "paint/raster/scratch.h"

cairo_surface_t *
cel_create_surface(cairo_format_t format, cel_rect_t area)
{
    cairo_surface_t *surface = cairo_image_surface_create(format, area.width, area.height);

    cairo_surface_set_device_offset(surface, -area.x, -area.y);
    return surface;
}

cairo_surface_t *
cel_reserve_surface(cel_rect_t area)
{
    static const cairo_user_data_key_t key;
    uint8_t *pixels = cel_pool_take(4 * (size_t)area.width * (size_t)area.height);
    cairo_surface_t *surface =
        pixels ? cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, area.width,
                                                     area.height, 4 * area.width)
               : NULL;

    if (!surface ||
        cairo_surface_set_user_data(surface, &key, pixels, cel_pool_give) != CAIRO_STATUS_SUCCESS) {
        cairo_surface_destroy(surface);
        cel_pool_give(pixels);
        return NULL;
    }
    cairo_surface_set_device_offset(surface, -area.x, -area.y);
    return surface;
}

cel_rect_t
cel_surface_area(cairo_surface_t *surface)
{
    double x, y;

    cairo_surface_get_device_offset(surface, &x, &y);
    return (cel_rect_t){(int)-x, (int)-y, cairo_image_surface_get_width(surface),
                        cairo_image_surface_get_height(surface)};
}

static void
copy_alpha(uint8_t *restrict levels, const uint32_t *restrict pixels, int count)
{
    typedef uint32_t pixels_t __attribute__((vector_size(64), aligned(4), may_alias));
    typedef uint16_t halves_t __attribute__((vector_size(32)));
    typedef uint8_t levels_t __attribute__((vector_size(16), aligned(1), may_alias));
    int x = 0;

    for (; x + (int)sizeof(levels_t) <= count; x += (int)sizeof(levels_t))
        *(levels_t *)(levels + x) = __builtin_convertvector(
            __builtin_convertvector(*(const pixels_t *)(pixels + x) >> 24, halves_t), levels_t);
    for (; x < count; x++)
        levels[x] = (uint8_t)(pixels[x] >> 24);
}

cairo_surface_t *
cel_alpha_of(cairo_surface_t *picture, cel_rect_t area)
{
    cairo_surface_t *alpha = cel_create_surface(CAIRO_FORMAT_A8, area);
    uint8_t *levels = cairo_image_surface_get_data(alpha);
    size_t stride = (size_t)cairo_image_surface_get_stride(alpha);
    cel_rows_t rows = cel_rows_of(picture, area);

    cairo_surface_flush(picture);
    for (int y = rows.area.y; levels && y < rows.area.y + rows.area.height; y++)
        copy_alpha(levels + (size_t)(y - area.y) * stride + (rows.area.x - area.x),
                   cel_rows_at(&rows, rows.area.x, y), rows.area.width);
    cairo_surface_mark_dirty(alpha);
    return alpha;
}

/* Cairo writes to a surface even to read it, so each thread reads through one of its own. */
cairo_pattern_t *
cel_read_surface(cairo_surface_t *surface, double x, double y)
{
    cel_rect_t area = cel_surface_area(surface);
    cairo_surface_t *view = cairo_image_surface_create_for_data(
        cairo_image_surface_get_data(surface), cairo_image_surface_get_format(surface), area.width,
        area.height, cairo_image_surface_get_stride(surface));
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(view);

    cairo_pattern_set_matrix(pattern, &(cairo_matrix_t){1, 0, 0, 1, -area.x - x, -area.y - y});
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_BILINEAR);
    cairo_surface_destroy(view);
    return pattern;
}

void
cel_paint_surface(cel_target_t *target, cairo_surface_t *picture, cairo_operator_t blend,
                  double opacity)
{
    cel_rows_t rows = cel_rows_of(picture, target->ink);
    cel_compositor_t compositor;

    if (!rows.first || !cel_compositor_begin(&compositor, target, blend))
        return;
    cel_compositor_place(
        &compositor,
        (cel_texels_t){rows.first, rows.area.width, rows.area.height, (int)rows.stride},
        rows.area.x, rows.area.y, (uint16_t)(opacity * 256 + 0.5));
    cel_compositor_fill(&compositor, rows.area);
}

/* Each weight becomes `share` of itself and the rest of the next. It runs over by a vector. */
static void
shift_weights(uint16_t *weights, int count, uint16_t share)
{
    typedef uint16_t some_t __attribute__((vector_size(2 * CEL_OVERRUN), aligned(2), may_alias));

    for (int x = 0; x < count; x += CEL_OVERRUN) {
        const some_t own = *(some_t *)(weights + x), next = *(some_t *)(weights + x + 1);
        /* The sum is taken of differences, since 256 · 256 does not fit. */
        const some_t rises = (some_t)(own > next),
                     step = ((own - next) & rises) | ((next - own) & ~rises);
        *(some_t *)(weights + x) =
            next + (((step * share + 128) >> 8) & rises) - (((step * share + 127) >> 8) & ~rises);
    }
}

/* Levels that lie between pixels are shared among four, as bilinear sampling would. */
static void
cover_by_levels(cel_compositor_t *compositor, cairo_surface_t *alpha, cel_point_t offset)
{
    const uint8_t *levels = cairo_image_surface_get_data(alpha);
    const size_t stride = (size_t)cairo_image_surface_get_stride(alpha);
    const cel_rect_t own = cel_surface_area(alpha);
    const double left = own.x + floor(offset.x), top = own.y + floor(offset.y);
    const int across = (int)((offset.x - floor(offset.x)) * 256),
              down = (int)((offset.y - floor(offset.y)) * 256);
    const cel_rect_t area =
        cel_rect_intersect(compositor->rows.area,
                           cel_box_pixels((cel_box_t){left, top, left + own.width + (across > 0),
                                                      top + own.height + (down > 0)}));
    uint16_t *weights = compositor->target->raster->weights;

    for (int y = area.y; levels && y < area.y + area.height; y++) {
        const int row = y - (int)top, first = area.x - (int)left - 1;
        const int start = MAX(first, 0), end = MIN(first + 1 + area.width, own.width);
        /* A row that is outside has no share, and the other is read in its place. */
        weights[0] = weights[area.width] = 0;
        compositor->loops->widen(weights + (start - first), end - start,
                                 levels + (size_t)MAX(row - 1, 0) * stride + start,
                                 (uint16_t)(row > 0 ? down : 0),
                                 levels + (size_t)MIN(row, own.height - 1) * stride + start,
                                 (uint16_t)(row < own.height ? 256 - down : 0));
        if (across)
            shift_weights(weights, area.width, (uint16_t)across);
        compositor->sink.add(&compositor->sink, area.x, y, area.width, weights + !across);
    }
}

bool
cel_shadow_shows(cairo_surface_t *alpha, cel_point_t offset, cel_rect_t window)
{
    return cel_box_overlaps(cel_box_move(cel_rect_box(cel_surface_area(alpha)), offset.x, offset.y),
                            cel_rect_box(window));
}

void
cel_paint_shadow(cel_target_t *target, cairo_surface_t *alpha, cel_point_t offset,
                 cel_color_t color, cairo_operator_t blend)
{
    cel_compositor_t compositor;

    if (!cel_shadow_shows(alpha, offset, target->window))
        return;
    if (!cel_target_is_quick(target)) {
        cairo_pattern_t *mask = cel_read_surface(alpha, offset.x, offset.y);
        cairo_save(target->cr);
        cairo_set_operator(target->cr, blend);
        cel_set_color(target->cr, color, 1);
        cairo_mask(target->cr, mask);
        cairo_restore(target->cr);
        cairo_pattern_destroy(mask);
    } else if (cel_compositor_begin(&compositor, target, blend)) {
        cel_compositor_set_color(&compositor, color, 1);
        cover_by_levels(&compositor, alpha, offset);
    }
}
