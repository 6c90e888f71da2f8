/* clip(), within the depth that a scene may have. */
#include "canvas/canvas.h"

#include "paint/painters.h"

enum {
    MAX_NESTED_CLIPS = 128
};

static bool
is_upright_rectangle(const cel_outline_t *outline)
{
    const cel_segment_t *corners = outline->segments;

    if (outline->count != 5 || corners[4].verb == CEL_CURVE || corners[4].to.x != corners[0].to.x ||
        corners[4].to.y != corners[0].to.y)
        return false;
    bool starts_level = corners[1].to.y == corners[0].to.y;
    for (int i = 1; i < 4; i++)
        if (corners[i].verb != CEL_LINE)
            return false;
    for (int i = 1; i < 5; i++)
        if (starts_level == i % 2 ? corners[i].to.y != corners[i - 1].to.y
                                  : corners[i].to.x != corners[i - 1].to.x)
            return false;
    return true;
}

/* Whether it would cut off nothing that the canvas's edges and the other clips leave. */
static bool
is_needless(const cel_canvas_t *canvas, const cel_outline_t *clip)
{
    cel_box_t left =
        cel_box_intersect(cel_record_scope(&canvas->record)->reach, cel_canvas_box(canvas));

    return cel_box_is_empty(left) ||
           (is_upright_rectangle(clip) && cel_box_holds(clip->hull, left));
}

/* Adds a rectangle for each run of pixels that are mostly inside. */
static void
trace_mask(cairo_surface_t *mask, cel_rect_t area, cel_path_t *path)
{
    for (int y = 0; y < area.height; y++) {
        const uint8_t *row = cairo_image_surface_get_data(mask) +
                             (ptrdiff_t)y * cairo_image_surface_get_stride(mask);
        for (int x = 0, start = 0; x <= area.width; x++) {
            if (x < area.width && row[x] >= 128)
                continue;
            if (x > start)
                cel_path_rect(path, area.x + start, area.y + y, x - start, 1);
            start = x + 1;
        }
    }
}

/* All the clips in force as one, which has lost their antialiasing. NULL when out of memory. */
static const cel_outline_t *
merge_clips(const cel_canvas_t *canvas)
{
    const cel_scope_t *innermost = cel_record_scope(&canvas->record);
    cel_rect_t area = cel_box_pixels(cel_box_intersect(innermost->reach, cel_canvas_box(canvas)));
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, area.width, area.height);
    cel_target_t target = {.cr = cairo_create(mask), .window = area, .ink = area};
    cel_path_t merged = {0};

    cairo_surface_destroy(mask);
    target.window.x = target.window.y = target.ink.x = target.ink.y = 0;
    cairo_translate(target.cr, -area.x, -area.y);
    cairo_set_antialias(target.cr, CAIRO_ANTIALIAS_NONE);
    for (size_t i = 0; i < innermost->clip_count + innermost->save_count; i++)
        if ((innermost - i)->clip)
            cel_clip_to_path(&target, (innermost - i)->clip, (innermost - i)->even_odd);
    cairo_paint(target.cr);
    cairo_surface_flush(mask);
    merged.failed = cairo_status(target.cr) != CAIRO_STATUS_SUCCESS;
    if (!merged.failed)
        trace_mask(mask, area, &merged);
    cairo_destroy(target.cr);
    return cel_path_build(&merged, NULL);
}

/* The scopes since the last save() can never return, so they go. */
static cel_status_t
restart_clips(cel_canvas_t *canvas)
{
    const cel_outline_t *merged = merge_clips(canvas);
    size_t saved = canvas->saved.count;

    if (!merged)
        return cel_out_of_memory(&canvas->error);
    cel_record_pop_scopes(&canvas->record,
                          saved ? canvas->saved.items[saved - 1].scope_count + 1 : 0);
    return cel_record_push_scope(canvas, (cel_scope_t){.clip = merged, .restarts = true});
}

cel_status_t
cel_canvas_clip(cel_canvas_t *canvas, const cel_path_t *path, cel_fill_rule_t rule)
{
    const cel_outline_t *clip;

    if (cel_record_scope(&canvas->record)->clip_count >= MAX_NESTED_CLIPS)
        CEL_TRY(restart_clips(canvas));
    CEL_TRY(cel_canvas_outline(canvas, path, true, &clip));
    if (!clip)
        clip = cel_path_outline(&(cel_path_t){0}, NULL);
    if (!clip)
        return cel_out_of_memory(&canvas->error);
    if (!is_needless(canvas, clip))
        return cel_record_push_scope(canvas,
                                     (cel_scope_t){.clip = clip, .even_odd = rule == CEL_EVENODD});
    cel_shared_release(clip);
    return CEL_OK;
}
