/* Layers that need their neighbours' pixels are drawn whole beforehand: content, filters, mask. */
#include "tree/walk.h"

#include "base/parallel.h"
#include "paint/raster/compositor.h"
#include "paint/surfaces.h"
#include "tree/bands.h"
#include "tree/blur.h"
#include "tree/effects.h"
#include "tree/filters.h"
#include "tree/shadow.h"

#include <pthread.h>

typedef struct baking {
    cel_walk_t *walk;
    const cel_item_t *item;
    cairo_surface_t *picture;
    int band_height;
    pthread_mutex_t failure_lock;
} baking_t;

static void
begin_part(const baking_t *baking, cel_walk_t *inner, cel_rect_t part)
{
    *inner = (cel_walk_t){
        .bakes_quickly = baking->walk->bakes_quickly,
        .target = {.direct = baking->walk->bakes_quickly, .avx2 = baking->walk->target.avx2}};
    cel_walk_open(inner, part, cel_rows_of(baking->picture, part).first);
}

static void
end_part(baking_t *baking, cel_walk_t *inner)
{
    cel_walk_t *walk = baking->walk;

    cel_walk_close(inner);
    pthread_mutex_lock(&baking->failure_lock);
    if (inner->target.failure && !walk->target.failure) {
        walk->target.failure = inner->target.failure;
        walk->failed_node = inner->failed_node;
    }
    if (walk->failure == CAIRO_STATUS_SUCCESS)
        walk->failure = inner->failure;
    pthread_mutex_unlock(&baking->failure_lock);
}

static cel_status_t
draw_band(void *data, size_t index, int worker, cel_error_t *error)
{
    baking_t *baking = data;
    const cel_rect_t whole = baking->item->as.layer.picture,
                     band = cel_rect_intersect(
                         whole, (cel_rect_t){whole.x, whole.y + (int)index * baking->band_height,
                                             whole.width, baking->band_height});
    cel_walk_t inner;

    (void)worker;
    (void)error;
    memset(cel_rows_of(baking->picture, band).first, 0,
           4 * (size_t)band.width * (size_t)band.height);
    begin_part(baking, &inner, band);
    cel_walk_items(&inner, baking->item + 1, cel_layer_content_end(baking->item));
    end_part(baking, &inner);
    return CEL_OK;
}

/* Each band would bake an inner layer again, and call a callback again. */
static bool
suits_bands(const cel_item_t *layer)
{
    for (const cel_item_t *item = layer + 1; item < cel_layer_content_end(layer); item++)
        if (cel_item_is_baked(item) ||
            (item->kind == CEL_ITEM_DRAWING && item->as.drawing.callback_node))
            return false;
    return true;
}

static void
draw_picture(baking_t *baking, int jobs, bool is_large)
{
    const cel_item_layer_t *layer = &baking->item->as.layer;
    const int height = layer->picture.height;
    cel_walk_t inner;

    baking->band_height = is_large && suits_bands(baking->item) ? CEL_BAND_HEIGHT : height;
    cel_parallel_for((size_t)(height - 1) / (size_t)baking->band_height + 1, jobs, draw_band,
                     baking, NULL);
    if (layer->blur == 0 && !layer->filters && !layer->has_mask)
        return;
    begin_part(baking, &inner, layer->picture);
    if (!inner.target.failure && !cel_filters_apply(layer, &inner.target, jobs))
        inner.target.failure = CEL_PAINT_NO_MEMORY;
    cel_apply_mask(&inner, baking->item);
    end_part(baking, &inner);
}

bool
cel_layer_holds_one_drawing(const cel_walk_t *walk, const cel_item_t *item)
{
    return walk->bakes_quickly && !walk->target.vector && item->descendants == 1 &&
           item[1].kind == CEL_ITEM_DRAWING && !item[1].blends && !item->as.layer.has_mask &&
           item->as.layer.blur == 0;
}

void
cel_bake_layer(cel_walk_t *walk, const cel_item_t *item, cel_bake_t *bake, int jobs)
{
    /* Starting a thread costs about as much as drawing this many pixels. */
    const double worth_a_thread = 1 << 17;
    const cel_item_layer_t *layer = &item->as.layer;
    bool is_large = (double)layer->picture.width * layer->picture.height >= worth_a_thread;

    *bake = (cel_bake_t){0};
    if (cel_rect_is_empty(layer->picture))
        return;
    if (cel_layer_is_too_large(layer)) {
        walk->target.failure = CEL_PAINT_LAYER_TOO_LARGE;
        walk->failed_node = item->node;
        return;
    }
    if (cel_shadow_kind(walk, item) == CEL_SHADOW_OF_BOX) {
        bake->box_shadow = cel_box_shadow_create(item, walk->target.avx2);
        if (!bake->box_shadow)
            walk->target.failure = CEL_PAINT_NO_MEMORY;
        return;
    }
    bake->picture = cel_reserve_surface(layer->picture);
    if (!bake->picture) {
        walk->target.failure = CEL_PAINT_NO_MEMORY;
        return;
    }
    baking_t baking = {walk, item, bake->picture, .failure_lock = PTHREAD_MUTEX_INITIALIZER};
    jobs = is_large ? jobs : 1;
    draw_picture(&baking, jobs, is_large);
    pthread_mutex_destroy(&baking.failure_lock);
    cairo_surface_mark_dirty(bake->picture);
    if (layer->shadow_color.a == 0)
        return;
    bake->shadow = cel_alpha_of(bake->picture, cel_layer_shadow_area(layer));
    if (!cel_blur(bake->shadow, layer->shadow_blur, walk->target.avx2, jobs))
        walk->target.failure = CEL_PAINT_NO_MEMORY;
    /* One drawing is painted again sooner than fresh memory is found for many such pictures. */
    if (cel_layer_holds_one_drawing(walk, item) && !layer->filters) {
        cairo_surface_destroy(bake->picture);
        bake->picture = NULL;
    }
}

bool
cel_layer_needs_no_bake(const cel_walk_t *walk, const cel_item_t *item)
{
    const cel_item_layer_t *layer = &item->as.layer;

    if (layer->shadow_color.a > 0)
        return cel_shadow_kind(walk, item) == CEL_SHADOW_SHARP;
    return cel_layer_holds_one_drawing(walk, item) && cel_filters_only_recolor(layer);
}

void
cel_bake_finish(cel_bake_t *bake)
{
    cairo_surface_destroy(bake->picture);
    cairo_surface_destroy(bake->shadow);
    free(bake->box_shadow);
    *bake = (cel_bake_t){0};
}
