#include "tree/filters.h"

#include "base/parallel.h"
#include "paint/loops/loops.h"
#include "paint/surfaces.h"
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

bool
cel_filters_only_recolor(const cel_item_layer_t *layer)
{
    for (size_t i = 1; i < filter_count(layer); i++)
        if (layer->filters->items[i - 1].kind != CEL_FILTER_COLOR)
            return false;
    return layer->blur == 0;
}

enum {
    PIXELS_AT_ONCE = 1 << 15
};

typedef struct recoloring {
    const cel_loops_t *loops;
    uint32_t *pixels;
    size_t size;
    const cel_filter_t *filters;
    size_t count;
} recoloring_t;

static cel_status_t
recolor_part(void *data, size_t index, int worker, cel_error_t *error)
{
    const recoloring_t *work = data;
    size_t done = index * PIXELS_AT_ONCE, left = work->size - done;

    (void)worker;
    (void)error;
    work->loops->recolor(work->pixels + done, left < PIXELS_AT_ONCE ? left : PIXELS_AT_ONCE,
                         work->filters, work->count);
    return CEL_OK;
}

/* Applies the colour filters from `first` on, and returns how many there were. */
static size_t
recolor(const cel_target_t *target, const cel_filter_list_t *list, size_t first, int jobs)
{
    cairo_surface_t *picture = cairo_get_group_target(target->cr);
    recoloring_t work = {cel_loops_for_rows(target->avx2, PIXELS_AT_ONCE),
                         (void *)cairo_image_surface_get_data(picture),
                         (size_t)cairo_image_surface_get_width(picture) *
                             (size_t)cairo_image_surface_get_height(picture),
                         list->items + first};

    while (first + work.count < list->count && work.filters[work.count].kind == CEL_FILTER_COLOR)
        work.count++;
    cairo_surface_flush(picture);
    cel_parallel_for((work.size + PIXELS_AT_ONCE - 1) / PIXELS_AT_ONCE, jobs, recolor_part, &work,
                     NULL);
    cairo_surface_mark_dirty(picture);
    return work.count;
}

static bool
drop_shadow(cel_target_t *target, const cel_filter_t *filter, int jobs)
{
    cairo_surface_t *alpha = cel_alpha_of(cairo_get_target(target->cr), target->window);
    bool done = cel_blur(alpha, filter->sigma, target->avx2, jobs);

    if (done)
        cel_paint_shadow(target, alpha, filter->offset, filter->color, CAIRO_OPERATOR_DEST_OVER);
    cairo_surface_destroy(alpha);
    return done;
}

bool
cel_filters_apply(const cel_item_layer_t *layer, cel_target_t *target, int jobs)
{
    bool done = true;

    for (size_t i = 0; done && i < filter_count(layer); i++) {
        cel_filter_t filter = filter_at(layer, i);
        switch (filter.kind) {
        case CEL_FILTER_COLOR:
            i += recolor(target, layer->filters, i - 1, jobs) - 1;
            break;
        case CEL_FILTER_BLUR:
            done = filter.sigma == 0 ||
                   cel_blur(cairo_get_target(target->cr), filter.sigma, target->avx2, jobs);
            break;
        case CEL_FILTER_SHADOW:
            done = drop_shadow(target, &filter, jobs);
            break;
        }
    }
    return done;
}
