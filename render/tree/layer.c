/* Layers: draw, mask, shadow, then composite. The matrix here is the identity. */
#include "tree/walk.h"

#include "paint/surfaces.h"
#include "tree/effects.h"
#include "tree/filters.h"
#include "tree/shadow.h"

/* Gives the target as it was. */
static cel_target_t
push_group(cel_target_t *target, cel_rect_t area)
{
    cel_target_t outer = *target;

    outer.ink = area;
    cel_target_push_group(target, area);
    target->window = target->ink = area;
    target->direct = target->raster != NULL;
    target->clip = NULL;
    return outer;
}

static void
composite_with_cairo(cairo_t *cr, cairo_operator_t blend, double opacity)
{
    /* Under a mask, Cairo keeps some backdrop for `copy`, and 1.16 spoils the last four modes. */
    bool fades_first =
        opacity < 1 && (cel_blend_is_unbounded(blend) || blend >= CAIRO_OPERATOR_HSL_HUE);

    if (fades_first) {
        cairo_set_source_rgba(cr, 0, 0, 0, opacity);
        cairo_set_operator(cr, CAIRO_OPERATOR_DEST_IN);
        cairo_paint(cr);
    }
    cairo_pop_group_to_source(cr);
    cairo_set_operator(cr, blend);
    cairo_paint_with_alpha(cr, fades_first ? 1 : opacity);
}

static void
pop_group(cel_target_t *target, cel_target_t outer, cairo_operator_t blend, double opacity)
{
    outer.failure = target->failure;
    *target = outer;
    if (!cel_target_is_quick(target)) {
        composite_with_cairo(target->cr, blend, opacity);
        return;
    }
    cairo_surface_t *group = cairo_get_group_target(target->cr);
    cairo_pattern_t *holder = cairo_pop_group(target->cr);
    if (cairo_pattern_status(holder) == CAIRO_STATUS_SUCCESS)
        cel_paint_surface(target, group, blend, opacity);
    cairo_pattern_destroy(holder);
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

void
cel_apply_mask(cel_walk_t *walk, const cel_item_t *item)
{
    const cel_item_layer_t *layer = &item->as.layer;
    cel_target_t *target = &walk->target;

    if (!layer->has_mask)
        return;
    cairo_save(target->cr);
    cel_target_t outer = push_group(target, target->window);
    cel_walk_items(walk, cel_layer_content_end(item), cel_item_next(item));
    if (layer->mask_is_hard)
        harden(cairo_get_group_target(target->cr), layer->mask_threshold);
    pop_group(target, outer,
              layer->mask_inverted ? CAIRO_OPERATOR_DEST_OUT : CAIRO_OPERATOR_DEST_IN, 1);
    cairo_restore(target->cr);
}

static void
draw_content(cel_walk_t *walk, const cel_item_t *item)
{
    cel_walk_items(walk, item + 1, cel_layer_content_end(item));
    cel_apply_mask(walk, item);
}

static void
paint_picture(cel_target_t *target, cairo_surface_t *picture)
{
    if (cel_target_is_quick(target)) {
        cel_paint_surface(target, picture, CAIRO_OPERATOR_OVER, 1);
        return;
    }
    cairo_pattern_t *pattern = cel_read_surface(picture, 0, 0);
    cairo_set_source(target->cr, pattern);
    cairo_paint(target->cr);
    cairo_set_source_rgb(target->cr, 0, 0, 0);
    cairo_pattern_destroy(pattern);
}

/* Cairo's SVG output misplaces a mask inside a group, so on vectors the shadow is an image. */
static void
paint_shadow(cel_walk_t *walk, const cel_item_layer_t *layer, cairo_surface_t *alpha)
{
    const cel_point_t offset = {layer->shadow_x, layer->shadow_y};
    cel_target_t plain = {.window = walk->target.window};

    if (!walk->target.vector) {
        cel_paint_shadow(&walk->target, alpha, offset, layer->shadow_color, CAIRO_OPERATOR_OVER);
        return;
    }
    if (!cel_shadow_shows(alpha, offset, plain.window))
        return;
    cairo_surface_t *image = cel_create_surface(CAIRO_FORMAT_ARGB32, plain.window);
    plain.cr = cairo_create(image);
    cel_paint_shadow(&plain, alpha, offset, layer->shadow_color, CAIRO_OPERATOR_OVER);
    walk->failure = cairo_status(plain.cr);
    cairo_destroy(plain.cr);
    paint_picture(&walk->target, image);
    cairo_surface_destroy(image);
}

static void
paint_bake(cel_walk_t *walk, const cel_item_t *item, const cel_bake_t *bake)
{
    const cel_item_layer_t *layer = &item->as.layer;
    cel_target_t *target = &walk->target;

    if (cel_bake_is_empty(bake) || walk->failure != CAIRO_STATUS_SUCCESS || target->failure)
        return;
    if (bake->shadow)
        paint_shadow(walk, layer, bake->shadow);
    if (bake->box_shadow)
        cel_paint_box_shadow(target, item, bake->box_shadow);
    if (layer->shadow_only)
        return;
    if (!bake->picture) {
        draw_content(walk, item);
    } else if (walk->keeps_vectors && layer->blur == 0 && !layer->filters && !layer->mask_is_hard) {
        cel_target_t outer = push_group(target, target->window);
        draw_content(walk, item);
        pop_group(target, outer, CAIRO_OPERATOR_OVER, 1);
    } else {
        paint_picture(target, bake->picture);
    }
}

static void
draw_baked(cel_walk_t *walk, const cel_item_t *item)
{
    cel_bake_t bake;

    if (cel_shadow_kind(walk, item) == CEL_SHADOW_SHARP) {
        cel_paint_sharp_shadow(walk, item);
        if (!item->as.layer.shadow_only)
            draw_content(walk, item);
        return;
    }
    if (walk->bakes) {
        paint_bake(walk, item, &walk->bakes[item - walk->items]);
        return;
    }
    cel_bake_layer(walk, item, &bake, 1);
    paint_bake(walk, item, &bake);
    cel_bake_finish(&bake);
}

void
cel_draw_layer(cel_walk_t *walk, const cel_item_t *item)
{
    const cel_item_layer_t *layer = &item->as.layer;
    cel_target_t *target = &walk->target;
    const bool recolors = cel_item_is_baked(item) && layer->shadow_color.a == 0 &&
                          cel_layer_needs_no_bake(walk, item),
               is_baked = cel_item_is_baked(item) && !recolors;

    /* A bake is a group already, and source-over is associative. */
    if (is_baked && target->direct && layer->blend == CAIRO_OPERATOR_OVER && layer->opacity == 1) {
        draw_baked(walk, item);
        return;
    }
    cel_target_t outer = push_group(target, target->ink);
    (is_baked ? draw_baked : draw_content)(walk, item);
    if (recolors)
        cel_filters_apply(layer, target, 1);
    pop_group(target, outer, layer->blend, layer->opacity);
}
