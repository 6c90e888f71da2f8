/* Layers: draw, filter, mask, shadow, then composite. The matrix here is the identity. */
#include "tree/walk.h"

#include "paint/raster/scratch.h"
#include "tree/blur.h"
#include "tree/effects.h"
#include "tree/filters.h"

static void
push_group(cel_target_t *target, cel_rect_t area)
{
    cel_target_push_group(target, area);
    target->window = area;
    target->direct = target->raster != NULL;
    target->clip = NULL;
}

static void
harden(cairo_surface_t *surface, uint8_t threshold)
{
    uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    size_t count = (size_t)cairo_image_surface_get_stride(surface) / sizeof *pixels *
                   (size_t)cairo_image_surface_get_height(surface);

    cairo_surface_flush(surface);
    for (size_t i = 0; i < count; i++)
        pixels[i] = pixels[i] >> 24 > threshold ? UINT32_MAX : 0;
    cairo_surface_mark_dirty(surface);
}

/* Applies the mask, if there is one, to what the window holds. */
static void
apply_mask(cel_walk_t *walk, const cel_item_t *item)
{
    const cel_item_layer_t *layer = &item->as.layer;
    cairo_t *cr = walk->target.cr;

    if (!layer->has_mask)
        return;
    cairo_save(cr);
    push_group(&walk->target, walk->target.window);
    cel_walk_items(walk, cel_layer_content_end(item), cel_item_next(item));
    if (layer->mask_is_hard)
        harden(cairo_get_group_target(cr), layer->mask_threshold);
    cairo_pop_group_to_source(cr);
    cairo_set_operator(cr, layer->mask_inverted ? CAIRO_OPERATOR_DEST_OUT : CAIRO_OPERATOR_DEST_IN);
    cairo_paint(cr);
    cairo_restore(cr);
}

static void
draw_content(cel_walk_t *walk, const cel_item_t *item)
{
    cel_walk_items(walk, item + 1, cel_layer_content_end(item));
    apply_mask(walk, item);
}

static cairo_t *
begin_surface(cairo_surface_t **surface, cairo_format_t format, cel_rect_t area)
{
    *surface = cairo_image_surface_create(format, area.width, area.height);
    cairo_surface_set_device_offset(*surface, -area.x, -area.y);
    return cairo_create(*surface);
}

static void
end_surface(cel_walk_t *walk, cairo_t *cr, bool had_memory)
{
    if (walk->failure == CAIRO_STATUS_SUCCESS)
        walk->failure = had_memory ? cairo_status(cr) : CAIRO_STATUS_NO_MEMORY;
    cairo_destroy(cr);
}

void
cel_bake_layer(cel_walk_t *walk, const cel_item_t *item, cel_bake_t *bake)
{
    const cel_item_layer_t *layer = &item->as.layer;
    bool avx2 = walk->target.avx2;

    *bake = (cel_bake_t){0};
    if (cel_rect_is_empty(layer->picture))
        return;
    if (cel_layer_is_too_large(layer)) {
        walk->target.failure = CEL_PAINT_LAYER_TOO_LARGE;
        walk->failed_node = item->node;
        return;
    }
    cairo_t *cr = begin_surface(&bake->picture, CAIRO_FORMAT_ARGB32, layer->picture);
    cel_walk_t inner = {.target = {.cr = cr,
                                   .window = layer->picture,
                                   .direct = walk->target.raster != NULL,
                                   .raster = walk->target.raster,
                                   .avx2 = avx2}};
    cel_raster_reserve(&inner.target);
    cel_walk_items(&inner, item + 1, cel_layer_content_end(item));
    bool had_memory = cel_filters_apply(layer, bake->picture, avx2);
    apply_mask(&inner, item);
    if (inner.target.failure) {
        walk->target.failure = inner.target.failure;
        walk->failed_node = inner.failed_node;
    }
    if (walk->failure == CAIRO_STATUS_SUCCESS)
        walk->failure = inner.failure;
    end_surface(walk, cr, had_memory);

    if (layer->shadow_color.a == 0)
        return;
    cr = begin_surface(&bake->shadow, CAIRO_FORMAT_A8, cel_layer_shadow_area(layer));
    cairo_set_source_surface(cr, bake->picture, 0, 0);
    cairo_paint(cr);
    end_surface(walk, cr, cel_blur(bake->shadow, layer->shadow_blur, avx2));
}

void
cel_bake_finish(cel_bake_t *bake)
{
    cairo_surface_destroy(bake->picture);
    cairo_surface_destroy(bake->shadow);
    *bake = (cel_bake_t){0};
}

/* Cairo writes to a surface even to read it, so each thread reads through one of its own. */
static cairo_pattern_t *
read_baked(cairo_surface_t *baked, double x, double y)
{
    cairo_surface_t *view = cairo_image_surface_create_for_data(
        cairo_image_surface_get_data(baked), cairo_image_surface_get_format(baked),
        cairo_image_surface_get_width(baked), cairo_image_surface_get_height(baked),
        cairo_image_surface_get_stride(baked));
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(view);
    cairo_matrix_t matrix = {1, 0, 0, 1, 0, 0};

    cairo_surface_get_device_offset(baked, &matrix.x0, &matrix.y0);
    cairo_matrix_translate(&matrix, -x, -y);
    cairo_pattern_set_matrix(pattern, &matrix);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_BILINEAR);
    cairo_surface_destroy(view);
    return pattern;
}

/* Cairo's SVG output misplaces a mask inside a group, so on vectors the shadow is an image. */
static void
paint_shadow(cel_walk_t *walk, const cel_item_layer_t *layer, cairo_surface_t *alpha)
{
    cairo_pattern_t *shadow = read_baked(alpha, layer->shadow_x, layer->shadow_y);
    cairo_surface_t *image = NULL;
    cairo_t *cr = walk->target.vector
                      ? begin_surface(&image, CAIRO_FORMAT_ARGB32, walk->target.window)
                      : walk->target.cr;

    cel_set_color(cr, layer->shadow_color, 1);
    cairo_mask(cr, shadow);
    cairo_pattern_destroy(shadow);
    if (!image)
        return;
    end_surface(walk, cr, true);
    cairo_pattern_t *colored = read_baked(image, 0, 0);
    cairo_set_source(walk->target.cr, colored);
    cairo_paint(walk->target.cr);
    cairo_set_source_rgb(walk->target.cr, 0, 0, 0);
    cairo_pattern_destroy(colored);
    cairo_surface_destroy(image);
}

static void
paint_bake(cel_walk_t *walk, const cel_item_t *item, const cel_bake_t *bake)
{
    const cel_item_layer_t *layer = &item->as.layer;
    cairo_t *cr = walk->target.cr;

    if (!bake->picture || walk->failure != CAIRO_STATUS_SUCCESS)
        return;
    if (bake->shadow && cel_box_overlaps(cel_box_move(cel_rect_box(cel_layer_shadow_area(layer)),
                                                      layer->shadow_x, layer->shadow_y),
                                         cel_rect_box(walk->target.window)))
        paint_shadow(walk, layer, bake->shadow);
    if (layer->shadow_only)
        return;
    if (walk->keeps_vectors && layer->blur == 0 && !layer->filters && !layer->mask_is_hard) {
        push_group(&walk->target, walk->target.window);
        draw_content(walk, item);
        cairo_pop_group_to_source(cr);
    } else {
        cairo_pattern_t *picture = read_baked(bake->picture, 0, 0);
        cairo_set_source(cr, picture);
        cairo_pattern_destroy(picture);
    }
    cairo_paint(cr);
}

static void
composite(cairo_t *cr, const cel_item_layer_t *layer)
{
    /* Under a mask, Cairo keeps some backdrop for `copy`, and 1.16 spoils the last four modes. */
    bool fades_first = layer->opacity < 1 && (cel_blend_is_unbounded(layer->blend) ||
                                              layer->blend >= CAIRO_OPERATOR_HSL_HUE);

    if (fades_first) {
        cairo_set_source_rgba(cr, 0, 0, 0, layer->opacity);
        cairo_set_operator(cr, CAIRO_OPERATOR_DEST_IN);
        cairo_paint(cr);
    }
    cairo_pop_group_to_source(cr);
    cairo_set_operator(cr, layer->blend);
    cairo_paint_with_alpha(cr, fades_first ? 1 : layer->opacity);
}

void
cel_draw_layer(cel_walk_t *walk, const cel_item_t *item)
{
    cel_bake_t bake = {0};

    push_group(&walk->target, walk->target.ink);
    if (!cel_item_is_baked(item)) {
        draw_content(walk, item);
    } else if (walk->bakes) {
        paint_bake(walk, item, &walk->bakes[item - walk->items]);
    } else {
        cel_bake_layer(walk, item, &bake);
        paint_bake(walk, item, &bake);
    }
    composite(walk->target.cr, &item->as.layer);
    cel_bake_finish(&bake);
}
