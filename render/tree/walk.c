/* The render tree: each item is drawn as Canvas2D's save(), setTransform(), paint, restore(). */
#include "tree/walk.h"

#include "paint/painters.h"
#include "paint/raster/clip.h"
#include "paint/raster/raster.h"
#include "paint/raster/scratch.h"
#include "scene/iterator.h"
#include "tree/prefetch.h"

#include <stdlib.h>

enum {
    MOST_PREFETCHED_SIDE = 16
};

static bool
is_whole_pixels(cel_box_t box)
{
    return box.left == floor(box.left) && box.top == floor(box.top) &&
           box.right == floor(box.right) && box.bottom == floor(box.bottom);
}

static void
draw_clipped(cel_walk_t *walk, const cel_item_t *item)
{
    const cel_item_clip_t *clip = &item->as.clip;
    cel_target_t *target = &walk->target;
    cel_box_t device = cel_matrix_apply_box(item->matrix, clip->box);
    cel_outline_room_t room;
    const cel_outline_t *path = clip->path ? clip->path : cel_outline_rect(&room, clip->box, NULL);
    void *coverage = NULL;

    /* Cairo draws the same under a clip whatever is left out inside it, so the window is used. */
    target->ink = target->window;
    cel_clip_to_path(target, path, clip->even_odd);
    if (item->has_hard_edges)
        cairo_set_antialias(target->cr, CAIRO_ANTIALIAS_DEFAULT);
    if (!clip->path && cel_matrix_is_upright(item->matrix) && is_whole_pixels(device))
        target->window = cel_rect_intersect(target->window, cel_box_pixels(device));
    else if (!item->has_hard_edges)
        coverage = cel_clip_quickly(target, path,
                                    (clip->even_odd ? CEL_FILL_EVEN_ODD : 0) |
                                        (clip->path ? CEL_FILL_ON_QUARTERS : 0),
                                    item->bounds);
    cel_walk_items(walk, item + 1, cel_item_next(item));
    free(coverage);
}

static void
draw_item(cel_walk_t *walk, const cel_item_t *item)
{
    cel_target_t *target = &walk->target;

    cairo_save(target->cr);
    if (item->has_hard_edges) {
        target->direct = false;
        cairo_set_antialias(target->cr, CAIRO_ANTIALIAS_NONE);
    }
    switch (item->kind) {
    case CEL_ITEM_DRAWING:
        cel_target_set_matrix(target, item->matrix);
        cel_drawing_paint(&item->as.drawing, target);
        break;
    case CEL_ITEM_CLIP:
        cel_target_set_matrix(target, item->matrix);
        draw_clipped(walk, item);
        break;
    case CEL_ITEM_LAYER:
        cairo_identity_matrix(target->cr);
        cel_draw_layer(walk, item);
        break;
    case CEL_ITEM_MASK:
    case CEL_ITEM_GROUP:
        cel_walk_items(walk, item + 1, cel_item_next(item));
        break;
    }
    cairo_restore(target->cr);
}

/* Whether any of the target's ink is to be drawn, and which part. */
static bool
find_wanted(cel_walk_t *walk)
{
    const uint16_t *before = walk->wanted_before;
    cel_rect_t ink = walk->target.ink;

    if (cel_rect_is_empty(ink) || !before)
        return !cel_rect_is_empty(ink);
    int first = ink.x / CEL_COLUMN_WIDTH, end = (ink.x + ink.width - 1) / CEL_COLUMN_WIDTH + 1;
    if (before[end] == before[first])
        return false;
    while (before[first + 1] == before[first])
        first++;
    while (before[end - 1] == before[end])
        end--;
    walk->target.wanted_left = first * CEL_COLUMN_WIDTH;
    walk->target.wanted_right = end * CEL_COLUMN_WIDTH;
    return true;
}

static const cel_item_t *
first_in_rows(const cel_walk_t *walk, const cel_item_t *item, const cel_item_t *end)
{
    const int top = walk->target.window.y, bottom = top + walk->target.window.height;

    if (!walk->rows)
        return item;
    const cel_item_rows_t *rows = walk->rows + (item - walk->items), *last = rows + (end - item);
    while (rows < last && ((rows->top >= bottom) | (rows->bottom <= top))) {
        /* A branch, so that the next load does not wait for this one. */
        if (__builtin_expect(rows->descendants > 0, 0))
            rows += rows->descendants;
        rows++;
    }
    return walk->items + (rows - walk->rows);
}

static const cel_item_t *
following(const cel_walk_t *walk, const cel_item_t *item, const cel_item_t *end)
{
    if (item >= end)
        return end;
    return first_in_rows(walk,
                         walk->rows ? item + 1 + walk->rows[item - walk->items].descendants
                                    : cel_item_next(item),
                         end);
}

/* Small draws lie scattered, and waiting for their pixels would take longer than painting them. */
static inline __attribute__((always_inline)) void
prefetch_pixels(const cel_walk_t *walk, cel_rect_t bounds)
{
    const cel_rect_t area = walk->area;
    const int top = MAX(bounds.y + 1, area.y),
              bottom = MIN(bounds.y + bounds.height - 1, area.y + area.height),
              x = bounds.x + 1 - area.x;

    if (bounds.width > MOST_PREFETCHED_SIDE || bounds.height > MOST_PREFETCHED_SIDE || x < 0 ||
        x + CEL_OVERRUN > area.width)
        return;
    for (int y = top; y < bottom; y++) {
        const uint32_t *first = walk->pixels + (size_t)(y - area.y) * (size_t)area.width + x;
        __builtin_prefetch(first, 1);
        __builtin_prefetch(first + CEL_OVERRUN - 1, 1);
    }
}

void
cel_walk_items(cel_walk_t *walk, const cel_item_t *first, const cel_item_t *end)
{
    cel_target_t *target = &walk->target;
    cel_rect_t window = target->window;
    bool direct = target->direct;
    const cel_clip_mask_t *clip = target->clip;
    const int wanted_left = target->wanted_left, wanted_right = target->wanted_right;
    const cel_item_t *item = first_in_rows(walk, first, end), *second = following(walk, item, end),
                     *third = following(walk, second, end), *fourth;

    for (; item < end && !target->failure; item = second, second = third, third = fourth) {
        fourth = following(walk, third, end);
        /* Items of one band lie far apart, and so does what they point to. */
        cel_prefetch(fourth, sizeof *fourth);
        if (third < end && third->kind == CEL_ITEM_DRAWING)
            cel_prefetch_content(third->as.drawing.content);
        if (second < end && second->kind == CEL_ITEM_DRAWING)
            cel_prefetch_outline(second->as.drawing.content);
        if (third < end)
            prefetch_pixels(walk, third->bounds);
        target->ink = cel_rect_intersect(item->bounds, window);
        if (find_wanted(walk))
            draw_item(walk, item);
        if (target->failure && !walk->failed_node)
            walk->failed_node = item->node;
        target->window = window;
        target->direct = direct;
        target->clip = clip;
    }
    target->wanted_left = wanted_left;
    target->wanted_right = wanted_right;
}

/* A codec's assembly may leave the wide registers in use, which slows every SSE instruction. */
static void
clear_wide_registers(void)
{
#if CEL_HAVE_AVX2
    if (cel_system_has_avx2())
        __asm__ volatile("vzeroupper");
#endif
}

void
cel_walk_open(cel_walk_t *walk, cel_rect_t area, uint32_t *pixels)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_ARGB32, area.width, area.height, 4 * area.width);

    clear_wide_registers();
    cairo_surface_set_device_offset(surface, -area.x, -area.y);
    walk->target.cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    walk->pixels = pixels;
    walk->area = walk->target.window = walk->target.ink = area;
    if (walk->target.direct)
        cel_raster_borrow(&walk->target);
}

void
cel_walk_close(cel_walk_t *walk)
{
    if (walk->failure == CAIRO_STATUS_SUCCESS)
        walk->failure = cairo_status(walk->target.cr);
    cairo_destroy(walk->target.cr);
    walk->target.cr = NULL;
    cel_raster_return(&walk->target);
}

static cel_status_t
painter_status(cel_paint_failure_t failure, cel_error_t *error)
{
    switch (failure) {
    case CEL_PAINT_NO_MEMORY:
        return cel_out_of_memory(error);
    case CEL_PAINT_TOO_MANY_DASHES:
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "a lineDash is past the limit of %d dashes in view, which falls to %d as "
                        "the line grows wider",
                        CEL_MAX_DASHES, CEL_MAX_OVERLAPPING_DASHES);
    case CEL_PAINT_LAYER_TOO_LARGE:
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "a blurred or shadowed layer is past the limit of 32767 px a side");
    case CEL_PAINT_OK:
        break;
    }
    return CEL_OK;
}

cel_status_t
cel_walk_status(const cel_walk_t *walk, cel_error_t *error)
{
    cairo_status_t failure = walk->failure == CAIRO_STATUS_SUCCESS && walk->target.cr
                                 ? cairo_status(walk->target.cr)
                                 : walk->failure;

    CEL_TRY(
        cel_error_in_node(error, painter_status(walk->target.failure, error), walk->failed_node));
    if (failure == CAIRO_STATUS_NO_MEMORY)
        return cel_out_of_memory(error);
    if (failure != CAIRO_STATUS_SUCCESS)
        return CEL_FAIL(error, CEL_ERROR_DRAW, "Cairo failed: %s", cairo_status_to_string(failure));
    return CEL_OK;
}

void
cel_draw_tree(cairo_t *cr, cel_node_t *root, cel_draw_t draw, void *data)
{
    const cel_target_t target = {.cr = cr};
    cel_matrix_t view = cel_target_matrix(&target);

    CEL_FOR_EACH_WALKED (it, root, CEL_ORDER_DRAWN) {
        cel_matrix_t matrix = cel_node_frame_matrix(it.node, view);
        it.skip = !it.node->active || !cel_matrix_is_invertible(matrix);
        if (it.skip)
            continue;
        cairo_save(cr);
        cel_target_set_matrix(&target, matrix);
        draw(cr, it.node, data);
        cairo_restore(cr);
    }
}
