#include "canvas/canvas.h"

#include "kind/sprite.h"

#include <stdlib.h>

enum {
    /* A save() inside more than this many has no group, so that a saved scene can be read back. */
    MAX_SAVE_GROUPS = 64,
    BYTES_PER_NODE = 640,
    /* Nodes that will be forgotten anyway are painted while they are still in the CPU's cache. */
    NODES_PER_BATCH = 2048,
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

cel_status_t
cel_record_push_scope(cel_canvas_t *canvas, cel_scope_t scope)
{
    const cel_scope_t *outer = cel_record_scope(&canvas->record);

    scope.label = canvas->label;
    scope.reach = scope.clip ? cel_box_intersect(outer->reach, scope.clip->hull) : outer->reach;
    scope.clip_count = scope.restarts ? 1 : outer->clip_count + (scope.clip != NULL);
    scope.save_count = scope.restarts ? 0 : outer->save_count + !scope.clip;
    if (!CEL_PUSH(canvas->record.scopes, scope)) {
        cel_shared_release(scope.clip);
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
        cel_shared_release(scope->clip);
        cel_shared_release(scope->label);
    }
}

static cel_node_t *
create_node(cel_record_t *record, cel_kind_t kind, cel_call_t call, const char *label)
{
    cel_node_t *node = cel_node_create(kind, NULL);

    if (!record->names[call])
        record->names[call] = cel_shared_text(cel_call_names[call]);
    if (!node || !record->names[call] ||
        (label && cel_node_set_user_data(node, (void *)label, cel_release_label) != CEL_OK)) {
        cel_node_destroy(node);
        return NULL;
    }
    node->name = record->names[call];
    cel_shared_retain(node->name);
    cel_shared_retain(label);
    return node;
}

cel_node_t *
cel_record_create_node(cel_canvas_t *canvas, cel_kind_t kind, cel_call_t call)
{
    return create_node(&canvas->record, kind, call, canvas->label);
}

static void
forget_picture(cel_record_t *record)
{
    if (record->picture)
        cel_bitmap_release(record->picture);
    record->picture = NULL;
}

static void
append(cel_record_t *record, cel_node_t *parent, cel_node_t *node)
{
    cel_node_append(parent, node);
    record->node_count++;
    record->spare_clones +=
        cel_node_extras(node)->user_data ? CLONES_PER_LABELLED_NODE : CLONES_PER_NODE;
    if (!record->unpainted)
        record->unpainted = node;
    forget_picture(record);
}

static bool
open_scope(cel_record_t *record, cel_scope_t *scope, cel_node_t *parent)
{
    if (!scope->clip && scope->save_count > MAX_SAVE_GROUPS) {
        scope->group = parent;
        return true;
    }
    scope->group = create_node(record, CEL_KIND_GROUP, scope->clip ? CEL_CALL_CLIP : CEL_CALL_SAVE,
                               scope->label);
    if (!scope->group || (scope->clip && !cel_node_edit_extras(scope->group))) {
        cel_node_destroy(scope->group);
        return false;
    }
    if (scope->clip) {
        cel_shared_retain(scope->clip);
        scope->group->extras->clip = (cel_clipping_t){scope->clip, true};
        scope->group->extras->clip_even_odd = scope->even_odd;
        scope->group->extras->hard_edges = scope->hard_edges;
        record->path_bytes += scope->clip->count * sizeof(cel_segment_t);
    }
    append(record, parent, scope->group);
    return true;
}

/* The group for the next draw; NULL when out of memory. */
static cel_node_t *
open_scopes(cel_record_t *record)
{
    const cel_scope_t *innermost = cel_record_scope(record);
    size_t count = record->scopes.count,
           first = count - innermost->clip_count - innermost->save_count;
    size_t next = record->open_scopes > first ? record->open_scopes : first;
    cel_node_t *parent = next > first ? record->scopes.items[next - 1].group : record->scene->root;

    for (; next < count; next++) {
        if (!open_scope(record, &record->scopes.items[next], parent))
            return NULL;
        parent = record->scopes.items[next].group;
        record->open_scopes = next + 1;
    }
    return parent;
}

cel_status_t
cel_record_add(cel_canvas_t *canvas, cel_node_t *node)
{
    cel_node_t *parent = node ? open_scopes(&canvas->record) : NULL;

    if (!parent) {
        cel_node_destroy(node);
        return cel_out_of_memory(&canvas->error);
    }
    append(&canvas->record, parent, node);
    return CEL_OK;
}

cel_status_t
cel_record_add_unclipped(cel_canvas_t *canvas, cel_node_t *node)
{
    if (!node)
        return cel_out_of_memory(&canvas->error);
    append(&canvas->record, canvas->record.scene->root, node);
    canvas->record.open_scopes = 0;
    return CEL_OK;
}

cel_status_t
cel_record_add_backdrop(cel_canvas_t *canvas)
{
    cel_node_t *node = create_node(&canvas->record, CEL_KIND_RECT, CEL_CALL_BACKDROP, NULL);

    if (node) {
        node->content->width = canvas->width;
        node->content->height = canvas->height;
    }
    if (node && (canvas->record.node_count > 0 || canvas->record.has_forgotten) &&
        cel_node_set(node, "blend", cel_text("destination-over"), NULL) != CEL_OK) {
        cel_node_destroy(node);
        node = NULL;
    }
    return cel_record_add_unclipped(canvas, node);
}

const char *
cel_record_use_bitmap(cel_canvas_t *canvas, const cel_bitmap_t *bitmap)
{
    cel_record_t *record = &canvas->record;
    const char *name = bitmap->name;

    if (!cel_scene_bitmap(record->scene, name)) {
        if (!cel_map_put(&record->bitmaps, (const void *)&name, sizeof name, (void *)bitmap))
            return NULL;
        cel_shared_retain(bitmap);
        record->bitmap_bytes += cel_bitmap_bytes(bitmap);
    }
    cel_shared_retain(bitmap);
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
    while (record->scene && record->scene->root->first_child)
        cel_node_destroy(record->scene->root->first_child);
    cel_map_finish(&record->bitmaps, release_block);
    cel_map_finish(&record->published, release_block);
    cel_map_finish(&record->sources, release_block);
    forget_picture(record);
    record->unpainted = NULL;
    record->open_scopes = record->node_count = 0;
    record->path_bytes = record->bitmap_bytes = record->excused_bytes = 0;
    record->source_bytes = record->spare_clones = 0;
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
    cel_node_t *node = create_node(record, CEL_KIND_SPRITE, CEL_CALL_FLATTENED, NULL);
    const char *name = node && picture ? cel_record_use_bitmap(canvas, picture) : NULL;
    cel_bitmap_release(picture);
    if (!name) {
        cel_node_destroy(node);
        return cel_out_of_memory(&canvas->error);
    }
    ((cel_sprite_t *)cel_sprite_of(node->content))->image = name;
    append(record, record->scene->root, node);
    record->unpainted = NULL;
    record->excused_bytes = record->bitmap_bytes;
    record->has_forgotten = false;
    return CEL_OK;
}

cel_status_t
cel_record_complete(cel_canvas_t *canvas)
{
    return canvas->record.has_forgotten ? cel_record_flatten(canvas) : CEL_OK;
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

    return record->path_bytes + record->bitmap_bytes - record->excused_bytes >
           canvas->options.max_bytes;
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
        !(record->has_forgotten && record->node_count >= NODES_PER_BATCH))
        return CEL_OK;
    if (!cel_record_is_bounded(canvas))
        return cel_record_flatten(canvas);
    CEL_TRY(cel_record_paint(canvas));
    cel_record_forget(record);
    return CEL_OK;
}

void
cel_record_finish(cel_record_t *record)
{
    drop_nodes(record);
    cel_surface_finish(&record->surface);
    cel_scene_destroy(record->scene);
    for (size_t i = 0; i < CEL_CALL_COUNT; i++)
        cel_shared_release(record->names[i]);
    free(record->scopes.items);
}
