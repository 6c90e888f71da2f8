#include "canvas/canvas.h"

#include "kind/sprite.h"

#include <stdlib.h>

enum {
    /* A save() inside more than this many has no group, so that a saved scene can be read back. */
    MAX_SAVE_GROUPS = 64,
    BYTES_PER_NODE = 640,
    /* Draws that will be forgotten anyway go while they are still in the CPU's cache. */
    MOST_PASSING_DRAWS = 6 * CEL_BATCH_ENTRIES,
    LARGE_PICTURE_BYTES = 256 << 10,
    MOST_PASSING_BITMAP_BYTES = 8 << 20,
    /* Copying the nodes as a source costs at most so many times what making them did. */
    CLONES_PER_NODE = 2,
    CLONES_PER_LABELLED_NODE = 64
};

void
cel_release_label(void *label)
{
    cel_shared_release(label);
}

const cel_scope_t *
cel_record_scope(const cel_record_t *record)
{
    static const cel_scope_t none = {.reach = {-INFINITY, -INFINITY, INFINITY, INFINITY}};

    return record->scopes.count ? &record->scopes.items[record->scopes.count - 1] : &none;
}

static void
finish_chain(void *block)
{
    const cel_clip_chain_t *clips = block;

    cel_shared_release(clips->outer);
    cel_shared_release(clips->outline);
}

/* Takes over the scope's clip, even on failure. */
static const cel_clip_chain_t *
extend_chain(const cel_clip_chain_t *outer, const cel_scope_t *scope)
{
    cel_clip_chain_t *clips = cel_shared_create(sizeof *clips, finish_chain);

    if (!clips) {
        cel_shared_release(scope->clip);
        return NULL;
    }
    *clips = (cel_clip_chain_t){outer, scope->clip, scope->clip_count, scope->even_odd,
                                scope->hard_edges};
    cel_shared_retain(outer);
    return clips;
}

static bool
has_group(const cel_scope_t *scope)
{
    return scope->clip || scope->save_count <= MAX_SAVE_GROUPS;
}

cel_status_t
cel_record_push_scope(cel_canvas_t *canvas, cel_scope_t scope)
{
    const cel_scope_t *outer = cel_record_scope(&canvas->record);

    scope.label = canvas->label;
    scope.reach = scope.clip ? cel_box_intersect(outer->reach, scope.clip->hull) : outer->reach;
    scope.clip_count = scope.restarts ? 1 : outer->clip_count + (scope.clip != NULL);
    scope.save_count = scope.restarts ? 0 : outer->save_count + !scope.clip;
    scope.depth = (uint16_t)((scope.restarts ? 0 : outer->depth) + has_group(&scope));
    scope.clips =
        scope.clip ? extend_chain(scope.restarts ? NULL : outer->clips, &scope) : outer->clips;
    if ((scope.clip && !scope.clips) || !CEL_PUSH(canvas->record.scopes, scope)) {
        cel_shared_release(scope.clip ? scope.clips : NULL);
        return cel_out_of_memory(&canvas->error);
    }
    cel_shared_retain(scope.label);
    return CEL_OK;
}

void
cel_record_pop_scopes(cel_record_t *record, size_t count_left)
{
    while (record->scopes.count > count_left) {
        const cel_scope_t *scope = &record->scopes.items[--record->scopes.count];
        /* The groups before a restart are no longer the last in the tree. */
        if (record->open_scopes > record->scopes.count)
            record->open_scopes = scope->restarts ? 0 : record->scopes.count;
        cel_shared_release(scope->clip ? scope->clips : NULL);
        cel_shared_release(scope->label);
    }
}

cel_entry_t *
cel_record_create_entry(cel_record_t *record, cel_kind_t kind, cel_call_t call, cel_point_t origin)
{
    const cel_kind_class_t *class = cel_kind_class(kind);
    cel_entry_t *entry = cel_queue_allocate(&record->queue, sizeof *entry + sizeof(cel_content_t) +
                                                                (class->own_size + 7) / 8 * 8);

    if (!entry)
        return NULL;
    /* Adding 0 makes a negative zero plain, so that equal places are written alike. */
    *entry = (cel_entry_t){.content = (cel_content_t *)(entry + 1),
                           .matrix = {1, 0, 0, 1, origin.x + 0.0, origin.y + 0.0},
                           .alpha = 1,
                           .call = (uint8_t)call,
                           .is_untransformed = true};
    *entry->content = cel_plain_content;
    entry->content->kind = kind;
    if (class->own_defaults)
        memcpy(entry->content + 1, class->own_defaults, class->own_size);
    else
        memset(entry->content + 1, 0, class->own_size);
    return entry;
}

cel_node_t *
cel_record_create_node(cel_record_t *record, const cel_entry_t *entry)
{
    cel_node_t *node = cel_entry_create_node(entry);
    const char **name = &record->names[entry->call];

    if (!*name)
        *name = cel_shared_text(cel_call_names[entry->call]);
    if (!node || !*name ||
        (entry->label &&
         cel_node_set_user_data(node, (void *)entry->label, cel_release_label) != CEL_OK)) {
        cel_node_destroy(node);
        return NULL;
    }
    node->name = *name;
    cel_shared_retain(node->name);
    cel_shared_retain(entry->label);
    return node;
}

/* The tree only grows at its end, so a depth is enough to find the parent. */
static void
append_node(cel_record_t *record, cel_node_t *node, uint16_t depth)
{
    for (; record->last_depth > depth; record->last_depth--)
        record->last_group = record->last_group->parent;
    cel_node_append(depth > 0 ? record->last_group : record->scene->root, node);
    if (node->kind == CEL_KIND_GROUP) {
        record->last_group = node;
        record->last_depth++;
    }
}

bool
cel_record_make_nodes(cel_record_t *record)
{
    cel_queue_t *queue = &record->queue;

    cel_record_wait(record);
    for (const cel_entry_t *entry; (entry = queue->first); queue->first = entry->next) {
        cel_node_t *node = cel_record_create_node(record, entry);
        if (!node)
            return false;
        append_node(record, node, entry->depth);
        if (entry == queue->unpainted) {
            record->unpainted = record->unpainted ? record->unpainted : node;
            queue->unpainted = entry->next;
            queue->unpainted_count--;
        }
    }
    cel_queue_empty(queue);
    return true;
}

static void
forget_picture(cel_record_t *record)
{
    if (record->picture)
        cel_bitmap_release(record->picture);
    record->picture = NULL;
}

static void
count_draw(cel_record_t *record, bool has_user_data)
{
    record->node_count++;
    record->spare_clones += has_user_data ? CLONES_PER_LABELLED_NODE : CLONES_PER_NODE;
    forget_picture(record);
}

static bool
append(cel_record_t *record, cel_entry_t *entry)
{
    if (!entry || (entry->label && !cel_queue_hold(&record->queue, entry->label)) ||
        (entry->clips && !cel_queue_hold(&record->queue, entry->clips)))
        return false;
    cel_queue_append(&record->queue, entry);
    count_draw(record, entry->label);
    return true;
}

static bool
open_scope(cel_record_t *record, const cel_scope_t *scope)
{
    cel_entry_t *entry = cel_queue_allocate(&record->queue, sizeof *entry);

    if (entry)
        *entry = (cel_entry_t){.clips = scope->clips,
                               .label = scope->label,
                               .depth = scope->depth - 1,
                               .call = scope->clip ? CEL_CALL_CLIP : CEL_CALL_SAVE};
    record->path_bytes += scope->clip ? scope->clip->count * sizeof(cel_segment_t) : 0;
    return append(record, entry);
}

/* Starts the groups that the next draw goes in. False without memory. */
static bool
open_scopes(cel_record_t *record)
{
    const cel_scope_t *innermost = cel_record_scope(record);
    size_t count = record->scopes.count,
           first = count - innermost->clip_count - innermost->save_count;

    for (size_t next = MAX(record->open_scopes, first); next < count; record->open_scopes = ++next)
        if (has_group(&record->scopes.items[next]) &&
            !open_scope(record, &record->scopes.items[next]))
            return false;
    return true;
}

cel_status_t
cel_record_add(cel_canvas_t *canvas, cel_entry_t *entry)
{
    cel_record_t *record = &canvas->record;

    if (!entry || !open_scopes(record))
        return cel_out_of_memory(&canvas->error);
    entry->clips = cel_record_scope(record)->clips;
    entry->depth = cel_record_scope(record)->depth;
    return append(record, entry) ? CEL_OK : cel_out_of_memory(&canvas->error);
}

cel_status_t
cel_record_add_unclipped(cel_canvas_t *canvas, cel_entry_t *entry)
{
    if (!append(&canvas->record, entry))
        return cel_out_of_memory(&canvas->error);
    canvas->record.open_scopes = 0;
    return CEL_OK;
}

cel_status_t
cel_record_add_node(cel_canvas_t *canvas, cel_node_t *node)
{
    cel_record_t *record = &canvas->record;

    if (!node || !open_scopes(record) || !cel_record_make_nodes(record)) {
        cel_node_destroy(node);
        return cel_out_of_memory(&canvas->error);
    }
    append_node(record, node, cel_record_scope(record)->depth);
    count_draw(record, cel_node_user_data(node));
    if (!record->unpainted)
        record->unpainted = node;
    return CEL_OK;
}

cel_status_t
cel_record_add_backdrop(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;
    cel_entry_t *entry =
        cel_record_create_entry(record, CEL_KIND_RECT, CEL_CALL_BACKDROP, (cel_point_t){0, 0});

    if (entry) {
        entry->content->width = canvas->width;
        entry->content->height = canvas->height;
        entry->blend = record->node_count > 0 || record->has_forgotten ? CEL_BLEND_DEST_OVER : 0;
    }
    return cel_record_add_unclipped(canvas, entry);
}

const char *
cel_record_use_bitmap(cel_canvas_t *canvas, const cel_bitmap_t *bitmap)
{
    cel_record_t *record = &canvas->record;
    const char *name = bitmap->name;

    if (bitmap != record->last_bitmap && !cel_scene_bitmap(record->scene, name)) {
        if (!cel_map_put(&record->bitmaps, (const void *)&name, sizeof name, (void *)bitmap))
            return NULL;
        cel_shared_retain(bitmap);
        record->bitmap_bytes += cel_bitmap_bytes(bitmap);
        record->large_pictures +=
            bitmap->is_of_canvas && cel_bitmap_bytes(bitmap) >= LARGE_PICTURE_BYTES;
    }
    record->last_bitmap = bitmap;
    return name;
}

cel_status_t
cel_record_publish(cel_canvas_t *canvas, const cel_bitmap_t *bitmap)
{
    cel_map_t *published = &canvas->record.published;
    const cel_bitmap_t *known;

    CEL_TRY(cel_bitmap_name(bitmap, &canvas->error));
    size_t length = strlen(bitmap->name);
    if (cel_map_get(published, bitmap->name, length))
        return CEL_OK;
    CEL_TRY(cel_assets_share_bitmap(canvas->lookup.assets, bitmap, &known, &canvas->error));
    if (cel_map_put(published, bitmap->name, length, (void *)known))
        return CEL_OK;
    cel_shared_release(known);
    return cel_out_of_memory(&canvas->error);
}

static void
release_block(void *block)
{
    cel_shared_release(block);
}

static void
drop_nodes(cel_record_t *record)
{
    cel_record_wait(record);
    cel_queue_empty(&record->queue);
    while (record->scene && record->scene->root->first_child)
        cel_node_destroy(record->scene->root->first_child);
    cel_map_finish(&record->bitmaps, release_block);
    cel_map_finish(&record->published, release_block);
    cel_map_finish(&record->sources, release_block);
    forget_picture(record);
    record->unpainted = record->last_group = NULL;
    record->last_bitmap = NULL;
    record->last_depth = 0;
    record->open_scopes = record->node_count = 0;
    record->path_bytes = record->bitmap_bytes = record->excused_bytes = 0;
    record->source_bytes = record->spare_clones = record->large_pictures = 0;
    record->source_depth = 0;
    record->has_text = record->has_forgotten = false;
}

void
cel_record_forget(cel_record_t *record)
{
    drop_nodes(record);
    record->has_forgotten = true;
}

size_t
cel_record_bytes(const cel_record_t *record)
{
    return record->node_count * BYTES_PER_NODE + record->path_bytes + record->bitmap_bytes +
           record->source_bytes;
}

bool
cel_record_is_bounded(const cel_canvas_t *canvas)
{
    return canvas->options.max_kept_sizes > 0 && !canvas->label;
}

cel_status_t
cel_record_clear(cel_canvas_t *canvas)
{
    drop_nodes(&canvas->record);
    canvas->record.painted_in_vain |= canvas->record.is_painting_ahead;
    canvas->record.is_painting_ahead = canvas->record.has_lost_draws = false;
    cel_surface_clear(&canvas->record.surface);
    return canvas->options.opaque ? cel_record_add_backdrop(canvas) : CEL_OK;
}

cel_status_t
cel_record_flatten(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;

    CEL_TRY(cel_record_paint(canvas));
    cel_record_forget(record);
    cel_bitmap_t *picture = cel_bitmap_wrap(cel_surface_share(&record->surface), false);
    cel_entry_t *entry =
        cel_record_create_entry(record, CEL_KIND_SPRITE, CEL_CALL_FLATTENED, (cel_point_t){0, 0});
    const char *name = entry && picture ? cel_record_use_bitmap(canvas, picture) : NULL;
    cel_bitmap_release(picture);
    if (!name)
        return cel_out_of_memory(&canvas->error);
    ((cel_sprite_t *)cel_sprite_of(entry->content))->image = name;
    append(record, entry);
    record->queue.unpainted = NULL;
    record->queue.unpainted_count = 0;
    record->excused_bytes = record->bitmap_bytes;
    record->has_forgotten = false;
    return CEL_OK;
}

cel_status_t
cel_record_complete(cel_canvas_t *canvas)
{
    if (canvas->record.has_forgotten)
        CEL_TRY(cel_record_flatten(canvas));
    if (!cel_record_make_nodes(&canvas->record))
        return cel_out_of_memory(&canvas->error);
    cel_queue_trim(&canvas->record.queue);
    return CEL_OK;
}

static bool
excuse_if_used(void *value, void *data)
{
    const cel_bitmap_t *bitmap = value;

    if (bitmap->users > 0)
        *(size_t *)data += cel_bitmap_bytes(bitmap);
    return false;
}

static bool
is_too_heavy(const cel_canvas_t *canvas)
{
    const cel_record_t *record = &canvas->record;
    const size_t bitmap_bytes = record->bitmap_bytes - record->excused_bytes;

    /* Pictures that the next painting would forget go sooner, so that their memory is reused. */
    return record->path_bytes + bitmap_bytes > canvas->options.max_bytes ||
           (bitmap_bytes > MOST_PASSING_BITMAP_BYTES && cel_record_is_outweighed(canvas));
}

cel_status_t
cel_record_make_room(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;

    if (is_too_heavy(canvas)) {
        /* Flattening would free no bitmap that the caller still has, and would leave one itself. */
        size_t excused = 4 * (size_t)canvas->width * (size_t)canvas->height;
        cel_map_drop_if(&record->bitmaps, excuse_if_used, &excused);
        record->excused_bytes = excused < record->bitmap_bytes ? excused : record->bitmap_bytes;
    }
    if (!is_too_heavy(canvas) && record->node_count < canvas->options.max_nodes &&
        !(record->has_forgotten && record->node_count >= MOST_PASSING_DRAWS)) {
        if (record->queue.unpainted_count >= CEL_BATCH_ENTRIES && cel_record_is_bounded(canvas))
            cel_record_paint_ahead(canvas);
        return CEL_OK;
    }
    if (!cel_record_is_bounded(canvas))
        return cel_record_flatten(canvas);
    CEL_TRY(cel_record_paint_midway(canvas));
    cel_record_forget(record);
    return CEL_OK;
}

void
cel_record_finish(cel_record_t *record)
{
    drop_nodes(record);
    cel_queue_trim(&record->queue);
    cel_surface_finish(&record->surface);
    cel_scene_destroy(record->scene);
    for (size_t i = 0; i < CEL_CALL_COUNT; i++)
        cel_shared_release(record->names[i]);
    free(record->scopes.items);
}
