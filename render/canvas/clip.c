/* clip(), within the depth that a scene may have. */
#include "canvas/canvas.h"

#include "image/image.h"
#include "paint/raster/scratch.h"

/* Whether it would cut off nothing that the canvas's edges and the other clips leave. */
static bool
is_needless(const cel_canvas_t *canvas, const cel_outline_t *clip)
{
    cel_box_t left =
        cel_box_intersect(cel_record_scope(&canvas->record)->reach, cel_canvas_box(canvas));

    return cel_box_is_empty(left) ||
           (cel_outline_is_upright_rectangle(clip) && cel_box_holds(clip->hull, left));
}

/* Adds rectangles that cover each pixel of a row as much as its alpha says. */
static void
trace_row(const uint32_t *pixels, cel_rect_t row, cel_path_t *path)
{
    for (int x = row.x, start = x; x <= row.x + row.width; x++) {
        uint32_t alpha = x < row.x + row.width ? pixels[x] >> 24 : 0;
        if (alpha == 255)
            continue;
        /* In the steps that the rasteriser tells apart, so that merging again changes nothing. */
        double end = x + round(alpha * CEL_PLACES / 255.0) / CEL_PLACES;
        if (end > start)
            cel_path_rect(path, start, row.y, end - start, 1);
        start = x + 1;
    }
}

/* Fills `mask`, a new canvas, through the clips of `canvas`, and traces what they let through. */
static cel_status_t
trace_clips(const cel_canvas_t *canvas, cel_canvas_t *mask, cel_path_t *path)
{
    const cel_scope_t *innermost = cel_record_scope(&canvas->record);
    cel_rect_t area = cel_box_pixels(cel_box_intersect(innermost->reach, cel_canvas_box(canvas)));

    for (size_t i = innermost->clip_count + innermost->save_count; i-- > 0;) {
        const cel_scope_t *scope = innermost - i;
        cel_shared_retain(scope->clip);
        if (scope->clip)
            CEL_TRY(cel_record_push_scope(mask, (cel_scope_t){.clip = scope->clip,
                                                              .even_odd = scope->even_odd,
                                                              .hard_edges = scope->hard_edges}));
    }
    CEL_TRY(cel_canvas_fill_rect(mask, area.x, area.y, area.width, area.height));
    CEL_TRY(cel_record_paint(mask));
    const cel_image_t *store = cel_surface_share(&mask->record.surface);
    if (!store)
        return cel_out_of_memory(&mask->error);
    for (int y = area.y; y < area.y + area.height; y++)
        trace_row((const void *)cel_image_at(store, 0, y), (cel_rect_t){area.x, y, area.width, 1},
                  path);
    cel_shared_release(store);
    return CEL_OK;
}

/* All the clips in force as one, which covers each pixel as they do together. */
static cel_status_t
merge_clips(cel_canvas_t *canvas, const cel_outline_t **merged)
{
    cel_canvas_options_t options = canvas->options;
    cel_path_t path = {0};
    cel_canvas_t *mask;

    options.opaque = false;
    CEL_TRY(cel_canvas_create(canvas->width, canvas->height, &options, &mask, &canvas->error));
    cel_status_t status = trace_clips(canvas, mask, &path);
    if (status != CEL_OK) {
        canvas->error = mask->error;
        path.failed = true;
    }
    cel_canvas_destroy(mask);
    *merged = cel_path_build(&path, NULL);
    return status == CEL_OK && !*merged ? cel_out_of_memory(&canvas->error) : status;
}

/* The scopes since the last save() can never return, so they go. */
static cel_status_t
restart_clips(cel_canvas_t *canvas)
{
    const cel_outline_t *merged;
    size_t saved = canvas->saved.count;

    CEL_TRY(merge_clips(canvas, &merged));
    cel_record_pop_scopes(&canvas->record,
                          saved ? canvas->saved.items[saved - 1].scope_count + 1 : 0);
    return cel_record_push_scope(canvas, (cel_scope_t){.clip = merged, .restarts = true});
}

cel_status_t
cel_canvas_clip(cel_canvas_t *canvas, const cel_path_t *path, cel_fill_rule_t rule)
{
    const cel_outline_t *clip;

    CEL_TRY(cel_canvas_outline(canvas, path, true, &clip));
    if (!clip)
        clip = cel_path_outline(&(cel_path_t){0}, NULL);
    if (!clip)
        return cel_out_of_memory(&canvas->error);
    bool is_needed = !is_needless(canvas, clip);
    cel_status_t status =
        is_needed && cel_record_scope(&canvas->record)->clip_count >= CEL_MAX_NESTED_CLIPS
            ? restart_clips(canvas)
            : CEL_OK;
    if (is_needed && status == CEL_OK)
        return cel_record_push_scope(
            canvas, (cel_scope_t){.clip = clip,
                                  .even_odd = rule == CEL_EVENODD,
                                  .hard_edges = canvas->state.antialias == CEL_ANTIALIAS_NONE});
    cel_shared_release(clip);
    return status;
}
