/* Painting the record, so that a draw that fails takes no other with it. */
#include "canvas/canvas.h"

#include "paint/painters.h"
#include "scene/iterator.h"
#include "tree/effects.h"
#include "tree/renderer.h"

#include <stdlib.h>

/* Even the smallest canvas keeps a few draws, for a saved scene. */
enum {
    LEAST_KEPT_BYTES = 64 << 10
};

/* Some of the queue's entries, on their way to the pixels. */
typedef struct cel_painting {
    cel_snapshot_t snapshot;
    cel_pass_t pass;
    void *memory; /* itself, unless it is on the stack */
} painting_t;

/* Every draw of the record. Only those that are being painted are active. */
typedef struct repaint {
    cel_canvas_t *canvas;
    CEL_ARRAY(cel_node_t *) draws; /* NULL where one was dropped */
    bool has_dropped;
} repaint_t;

/* Strokes on no pixels, which is enough to count the dashes. */
static void
rehearse(cel_walk_t *walk, const cel_item_t *item)
{
    cairo_surface_t *nothing = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);

    walk->target = (cel_target_t){.cr = cairo_create(nothing), .window = item->bounds};
    cel_walk_items(walk, item, item + 1);
    cairo_destroy(walk->target.cr);
    walk->target.cr = NULL;
    cairo_surface_destroy(nothing);
}

cel_status_t
cel_record_check(cel_canvas_t *canvas, cel_node_t *node)
{
    cel_render_options_t options = cel_render_options_defaults();
    cel_snapshot_t snapshot = {0};
    cel_walk_t walk = {0};

    options.node = node;
    cel_status_t status = cel_scene_snapshot(
        &snapshot, canvas->options.renderer, canvas->record.scene, &options, CEL_IDENTITY,
        cel_box_intersect(cel_record_scope(&canvas->record)->reach, cel_canvas_box(canvas)),
        &canvas->error);
    for (size_t i = 0; status == CEL_OK && i < snapshot.items.count; i++) {
        const cel_item_t *item = &snapshot.items.items[i];
        if (cel_item_is_baked(item) && cel_layer_is_too_large(&item->as.layer))
            walk.target.failure = CEL_PAINT_LAYER_TOO_LARGE;
        else if (item->kind == CEL_ITEM_DRAWING &&
                 cel_may_pass_dash_limit(node->content, node->kind == CEL_KIND_TEXT
                                                            ? item->as.drawing.asset.text
                                                            : NULL))
            rehearse(&walk, item);
        status = cel_walk_status(&walk, &canvas->error);
    }
    cel_snapshot_finish(&snapshot);
    return status;
}

static cel_status_t
paint_from(cel_canvas_t *canvas, cel_node_t *first, cel_error_t *error)
{
    return cel_surface_draw(&canvas->record.surface, canvas->options.renderer, canvas->record.scene,
                            first, error);
}

static void
set_active(const repaint_t *repaint, size_t start, size_t end, bool active)
{
    for (size_t i = start; i < end; i++)
        if (repaint->draws.items[i])
            repaint->draws.items[i]->active = active;
}

/* Halves the draws until they can be painted, or one is found that cannot. False without memory. */
static bool
paint_in_parts(repaint_t *repaint, size_t start, size_t end)
{
    cel_canvas_t *canvas = repaint->canvas;
    size_t middle = start + (end - start) / 2;
    cel_error_t error;

    set_active(repaint, start, end, true);
    cel_node_t *first = repaint->draws.items[start];
    cel_status_t status = paint_from(canvas, first ? first : canvas->record.scene->root, &error);
    set_active(repaint, start, end, false);
    if (status == CEL_OK || status == CEL_ERROR_MEMORY)
        return status == CEL_OK;
    if (middle > start && !(canvas->record.has_forgotten && canvas->record.surface.is_half_drawn))
        return paint_in_parts(repaint, start, middle) && paint_in_parts(repaint, middle, end);
    canvas->error = error;
    canvas->record.node_count--;
    cel_node_destroy(first);
    repaint->draws.items[start] = NULL;
    repaint->has_dropped = true;
    return true;
}

static bool
paint_all(repaint_t *repaint)
{
    set_active(repaint, 0, repaint->draws.count, false);
    bool had_memory = repaint->draws.count == 0 || paint_in_parts(repaint, 0, repaint->draws.count);
    set_active(repaint, 0, repaint->draws.count, true);
    return had_memory;
}

/* A failure may have left half a picture, so this starts from none. */
static bool
paint_afresh(repaint_t *repaint)
{
    cel_surface_clear(&repaint->canvas->record.surface);
    return paint_all(repaint);
}

/* From `first` on, or from the start if that is NULL. */
static bool
list_draws(repaint_t *repaint, const cel_node_t *first)
{
    CEL_FOR_EACH_IN_SUBTREE (it, repaint->canvas->record.scene->root) {
        first = it.node == first ? NULL : first;
        if (!first && it.node->kind != CEL_KIND_GROUP && !CEL_PUSH(repaint->draws, it.node))
            return false;
    }
    return true;
}

/* The next read starts again, from no pixels. */
static void
unpaint(cel_record_t *record)
{
    cel_queue_t *queue = &record->queue;

    cel_surface_clear(&record->surface);
    record->unpainted = record->scene->root->first_child;
    queue->unpainted = queue->first;
    queue->unpainted_count = 0;
    for (const cel_entry_t *entry = queue->first; entry; entry = entry->next)
        queue->unpainted_count++;
}

/* Draws that fit one by one may not fit in memory together. */
static cel_status_t
recover(cel_canvas_t *canvas, bool had_memory)
{
    cel_record_t *record = &canvas->record;
    repaint_t repaint = {canvas};

    had_memory = had_memory && list_draws(&repaint, NULL) && paint_afresh(&repaint) &&
                 (!repaint.has_dropped || paint_afresh(&repaint));
    free(repaint.draws.items);
    if (had_memory)
        return repaint.has_dropped ? canvas->error.status : CEL_OK;
    unpaint(record);
    return cel_out_of_memory(&canvas->error);
}

/* Forgotten draws cannot be painted again, so the pixels stay and no new draw is painted twice. */
static cel_status_t
recover_in_place(cel_canvas_t *canvas, cel_node_t *first, const cel_error_t *failure)
{
    cel_record_t *record = &canvas->record;
    repaint_t repaint = {canvas};
    cel_status_t status = failure->status;

    canvas->error = *failure;
    if (status == CEL_ERROR_MEMORY && !record->surface.is_half_drawn) {
        record->unpainted = first;
        return status;
    }
    if (!record->surface.is_half_drawn)
        status = !list_draws(&repaint, first) || !paint_all(&repaint)
                     ? cel_out_of_memory(&canvas->error)
                 : repaint.has_dropped ? canvas->error.status
                                       : CEL_OK;
    free(repaint.draws.items);
    cel_record_forget(record);
    return status;
}

bool
cel_record_is_outweighed(const cel_canvas_t *canvas)
{
    double pixel_bytes = 4.0 * canvas->width * canvas->height;

    return cel_record_is_bounded(canvas) &&
           (double)cel_record_bytes(&canvas->record) >
               canvas->options.max_kept_sizes * pixel_bytes + LEAST_KEPT_BYTES;
}

static cel_status_t
paint_nodes(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;
    cel_node_t *first = record->unpainted;
    cel_error_t failure;

    if (first && paint_from(canvas, first, &failure) != CEL_OK) {
        if (!cel_record_make_nodes(record))
            failure.status = cel_out_of_memory(&failure);
        record->unpainted = NULL;
        return record->has_forgotten ? recover_in_place(canvas, first, &failure)
                                     : recover(canvas, failure.status != CEL_ERROR_MEMORY);
    }
    record->unpainted = NULL;
    return CEL_OK;
}

static void
destroy_painting(painting_t *painting)
{
    cel_snapshot_finish(&painting->snapshot);
    free(painting->memory);
}

/* An entry has passed every limit, so only a lack of memory can fail it. */
void
cel_record_wait(cel_record_t *record)
{
    painting_t *painting = record->painting;

    if (!painting)
        return;
    record->painting = NULL;
    if (cel_surface_end(&painting->pass, NULL) != CEL_OK) {
        record->has_lost_draws = true;
        if (!record->has_forgotten)
            unpaint(record);
    }
    destroy_painting(painting);
}

/*
 * Lists a batch while the one before is being painted, and begins on it. False leaves it unpainted.
 * A caller that will wait for the batch at once gives the memory for it as `last`.
 */
static bool
begin_batch(cel_canvas_t *canvas, painting_t *last)
{
    cel_record_t *record = &canvas->record;
    const cel_queue_t before = record->queue;
    painting_t *memory = last ? NULL : malloc(sizeof *memory), *painting = last ? last : memory;

    if (!painting)
        return false;
    painting->snapshot = (cel_snapshot_t){0};
    painting->memory = memory;
    cel_error_t error;
    bool is_listed = cel_queue_take(&record->queue, CEL_BATCH_ENTRIES, &canvas->lookup,
                                    cel_canvas_box(canvas), &painting->snapshot, &error) == CEL_OK;
    const bool is_seen = painting->snapshot.items.count > 0;
    cel_record_wait(record);
    if (record->has_lost_draws && !record->has_forgotten) {
        destroy_painting(painting);
        return true;
    }
    if (is_listed && is_seen &&
        cel_surface_begin(&record->surface, &painting->snapshot,
                          last ? CEL_PASS_LAST : CEL_PASS_AHEAD, &painting->pass,
                          &error) == CEL_OK) {
        record->painting = painting;
        return true;
    }
    destroy_painting(painting);
    if (is_listed && !is_seen)
        return true;
    record->queue = before;
    return false;
}

void
cel_record_paint_ahead(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;

    if (record->unpainted || record->painted_in_vain || record->has_lost_draws)
        return;
    record->is_painting_ahead = true;
    record->painted_in_vain = !begin_batch(canvas, NULL);
}

/* The nodes know how to find the draw at fault, so a batch that cannot be begun is left to them. */
static cel_status_t
paint_queue(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;
    bool is_begun = true;
    painting_t last;

    while (is_begun && record->queue.unpainted && !record->has_lost_draws)
        is_begun =
            begin_batch(canvas, record->queue.unpainted_count <= CEL_BATCH_ENTRIES ? &last : NULL);
    cel_record_wait(record);
    if (record->has_lost_draws || (!is_begun && !cel_record_make_nodes(record))) {
        record->has_lost_draws = false;
        return cel_out_of_memory(&canvas->error);
    }
    return paint_nodes(canvas);
}

cel_status_t
cel_record_paint_midway(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;

    if (cel_record_is_painted(record) || cel_canvas_is_empty(canvas))
        return CEL_OK;
    record->is_painting_ahead = record->painted_in_vain = false;
    CEL_TRY(paint_nodes(canvas));
    CEL_TRY(paint_queue(canvas));
    if (record->has_forgotten || cel_record_is_outweighed(canvas))
        cel_record_forget(record);
    return CEL_OK;
}

cel_status_t
cel_record_paint(cel_canvas_t *canvas)
{
    cel_status_t status = cel_record_paint_midway(canvas);

    cel_queue_trim(&canvas->record.queue);
    return status;
}

/* A canvas that keeps every draw would paint its old text anew in fonts that came later. */
static bool
can_paint_again(const cel_canvas_t *canvas)
{
    const cel_record_t *record = &canvas->record;

    return !record->has_forgotten && !canvas->label && canvas->options.max_nodes != UINT64_MAX &&
           !cel_record_is_outweighed(canvas);
}

cel_status_t
cel_record_read(cel_canvas_t *canvas, uint8_t *rgba)
{
    cel_record_t *record = &canvas->record;

    cel_surface_expect(&record->surface, rgba,
                       !cel_record_is_painted(record) && can_paint_again(canvas));
    const cel_status_t status = cel_record_paint(canvas);
    if (!cel_surface_deliver(&record->surface))
        unpaint(record);
    return status;
}
