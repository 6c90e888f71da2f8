#include "tree/filters.h"

#include "tree/blur.h"

static size_t
filter_count(const cel_item_layer_t *layer)
{
    return 1 + (layer->filters ? layer->filters->count : 0);
}

/* With its lengths in device pixels. */
static cel_filter_t
filter_at(const cel_item_layer_t *layer, size_t index)
{
    const double farthest = 1 << 28;
    const float *space = layer->filter_space;
    cel_matrix_t matrix = {space[0], space[1], space[2], space[3], 0, 0};

    if (index == 0)
        return (cel_filter_t){.kind = CEL_FILTER_BLUR, .sigma = layer->blur};
    cel_filter_t filter = layer->filters->items[index - 1];
    cel_point_t offset = cel_matrix_apply(matrix, filter.offset);
    filter.sigma =
        cel_min(filter.sigma * sqrt(fabs(cel_matrix_determinant(matrix))), CEL_MAX_SIGMA);
    filter.offset = (cel_point_t){cel_clamp(offset.x, -farthest, farthest),
                                  cel_clamp(offset.y, -farthest, farthest)};
    return filter;
}

static cel_box_t
reach(const cel_item_layer_t *layer, cel_box_t box, double direction)
{
    for (size_t i = 0; i < filter_count(layer); i++) {
        cel_filter_t filter = filter_at(layer, i);
        cel_box_t moved =
            cel_box_move(box, direction * filter.offset.x, direction * filter.offset.y);
        /* A shadow is blurred where it is, then moved, perhaps to between two pixels. */
        box = cel_box_grow(cel_box_union(box, moved),
                           cel_blur_reach(filter.sigma) + (filter.kind == CEL_FILTER_SHADOW));
    }
    return box;
}

cel_box_t
cel_filters_spread(const cel_item_layer_t *layer, cel_box_t box)
{
    return reach(layer, box, 1);
}

cel_box_t
cel_filters_need(const cel_item_layer_t *layer, cel_box_t box)
{
    return reach(layer, box, -1);
}

/* A run of colour filters works on one straight colour, so nothing is rounded between them. */
static uint32_t
recolor_pixel(uint32_t argb, const cel_filter_t *filters, size_t count)
{
    float alpha = (float)(argb >> 24), rgb[3];

    for (int i = 0; i < 3; i++)
        rgb[i] = (float)(argb >> (16 - 8 * i) & 255) / alpha;
    for (const cel_filter_t *filter = filters; filter < filters + count; filter++) {
        const float r = rgb[0], g = rgb[1], b = rgb[2];
        for (int i = 0; i < 3; i++) {
            float level = filter->mix[i][0] * r + filter->mix[i][1] * g + filter->mix[i][2] * b +
                          filter->shift;
            rgb[i] = level < 0 ? 0 : level > 1 ? 1 : level;
        }
        alpha *= filter->alpha;
    }
    argb = (uint32_t)(alpha + 0.5F);
    for (int i = 0; i < 3; i++)
        argb = argb << 8 | (uint32_t)(rgb[i] * alpha + 0.5F);
    return argb;
}

/* Applies the colour filters from `first` on, and returns how many there were. */
static size_t
recolor(cairo_surface_t *picture, const cel_filter_list_t *list, size_t first)
{
    uint32_t *pixels = (void *)cairo_image_surface_get_data(picture), before = 0, after = 0;
    size_t count = 0, size = (size_t)cairo_image_surface_get_stride(picture) / sizeof *pixels *
                             (size_t)cairo_image_surface_get_height(picture);

    while (first + count < list->count && list->items[first + count].kind == CEL_FILTER_COLOR)
        count++;
    cairo_surface_flush(picture);
    for (size_t i = 0; i < size; i++) {
        if (pixels[i] != before) {
            before = pixels[i];
            after = before >> 24 ? recolor_pixel(before, list->items + first, count) : 0;
        }
        pixels[i] = after;
    }
    cairo_surface_mark_dirty(picture);
    return count;
}

static bool
drop_shadow(cairo_surface_t *picture, const cel_filter_t *filter, bool avx2)
{
    cairo_surface_t *alpha =
        cairo_image_surface_create(CAIRO_FORMAT_A8, cairo_image_surface_get_width(picture),
                                   cairo_image_surface_get_height(picture));
    cel_point_t origin;

    cairo_surface_get_device_offset(picture, &origin.x, &origin.y);
    cairo_surface_set_device_offset(alpha, origin.x, origin.y);
    cairo_t *cr = cairo_create(alpha);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_paint(cr);
    bool done = cairo_status(cr) == CAIRO_STATUS_SUCCESS && cel_blur(alpha, filter->sigma, avx2);
    cairo_destroy(cr);

    cr = cairo_create(picture);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
    cel_set_color(cr, filter->color, 1);
    if (cel_max(fabs(filter->offset.x), fabs(filter->offset.y)) < INT16_MAX)
        cairo_mask_surface(cr, alpha, filter->offset.x, filter->offset.y);
    done = done && cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_destroy(alpha);
    return done;
}

bool
cel_filters_apply(const cel_item_layer_t *layer, cairo_surface_t *picture, bool avx2)
{
    bool done = true;

    for (size_t i = 0; done && i < filter_count(layer); i++) {
        cel_filter_t filter = filter_at(layer, i);
        switch (filter.kind) {
        case CEL_FILTER_COLOR:
            i += recolor(picture, layer->filters, i - 1) - 1;
            break;
        case CEL_FILTER_BLUR:
            done = cel_blur(picture, filter.sigma, avx2);
            break;
        case CEL_FILTER_SHADOW:
            done = drop_shadow(picture, &filter, avx2);
            break;
        }
    }
    return done;
}
