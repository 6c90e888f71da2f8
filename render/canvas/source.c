#include "canvas/source.h"

#include "canvas/canvas.h"
#include "paint/text/fonts.h"
#include "scene/iterator.h"

#include <stdlib.h>

/* Canvases that draw each other in a loop would otherwise keep every frame. */
enum {
    MAX_DEPTH = 8
};

struct cel_source_draws {
    cel_node_t *root;
    int width, height, depth;
    size_t bytes;                            /* with those of its own sources */
    CEL_ARRAY(const cel_bitmap_t *) bitmaps; /* held */
    bool is_incomplete;
};

/* A shared block, in the place of the label as a node's user data. */
typedef struct origin {
    const char *label;
    const cel_source_draws_t *draws;
} origin_t;

static void
finish_origin(void *block)
{
    const origin_t *origin = block;

    cel_shared_release(origin->label);
    cel_shared_release(origin->draws);
}

static void
release_origin(void *origin)
{
    cel_shared_release(origin);
}

static const origin_t *
origin_of(const cel_node_t *node)
{
    return cel_node_extras(node)->release_user_data == release_origin ? cel_node_user_data(node)
                                                                      : NULL;
}

const char *
cel_canvas_node_label(const cel_node_t *node)
{
    if (cel_node_extras(node)->release_user_data == cel_release_label)
        return cel_node_user_data(node);
    return origin_of(node) ? origin_of(node)->label : NULL;
}

/* NULL when out of memory. */
static cel_node_t *
clone_with_user_data(cel_node_t *root)
{
    cel_node_t *clone = cel_node_clone(root);

    if (!clone)
        return NULL;
    cel_iterator_t copy = cel_iterator_start(clone);
    CEL_FOR_EACH_IN_SUBTREE (it, root) {
        const cel_extras_t *extras = cel_node_extras(it.node);
        if (extras->user_data && cel_node_set_user_data(copy.node, extras->user_data,
                                                        extras->release_user_data) != CEL_OK) {
            cel_node_destroy(clone);
            return NULL;
        }
        cel_shared_retain(extras->user_data);
        cel_iterator_next(&copy);
    }
    return clone;
}

static void
finish_draws(void *block)
{
    cel_source_draws_t *draws = block;

    cel_node_destroy(draws->root);
    for (size_t i = 0; i < draws->bitmaps.count; i++)
        cel_shared_release(draws->bitmaps.items[i]);
    free((void *)draws->bitmaps.items);
}

static bool
list_bitmap(void *bitmap, void *data)
{
    cel_source_draws_t *draws = data;

    if (CEL_PUSH(draws->bitmaps, bitmap))
        cel_shared_retain(bitmap);
    else
        draws->is_incomplete = true;
    return false;
}

const cel_source_draws_t *
cel_source_capture(cel_canvas_t *canvas)
{
    cel_record_t *record = &canvas->record;
    size_t bytes = cel_record_bytes(record);

    if (cel_record_is_bounded(canvas) || record->has_forgotten ||
        record->node_count > record->spare_clones || record->source_depth >= MAX_DEPTH ||
        bytes > canvas->options.max_bytes || !cel_record_make_nodes(record))
        return NULL;
    record->spare_clones -= record->node_count;
    cel_source_draws_t *draws = cel_shared_create(sizeof *draws, finish_draws);
    if (!draws)
        return NULL;
    *draws = (cel_source_draws_t){clone_with_user_data(record->scene->root), canvas->width,
                                  canvas->height, record->source_depth + 1, bytes};
    cel_map_drop_if(&record->bitmaps, list_bitmap, draws);
    if (draws->root && !draws->is_incomplete)
        return draws;
    cel_shared_release(draws);
    return NULL;
}

/* Counts `draws` once, however many nodes have them. */
static bool
find_room(cel_canvas_t *canvas, const cel_source_draws_t *draws)
{
    cel_record_t *record = &canvas->record;
    const uintptr_t key = (uintptr_t)draws;

    if (cel_map_get(&record->sources, &key, sizeof key))
        return true;
    if (record->source_bytes + draws->bytes > canvas->options.max_bytes ||
        !cel_map_put(&record->sources, &key, sizeof key, (void *)draws))
        return false;
    cel_shared_retain(draws);
    record->source_bytes += draws->bytes;
    if (draws->depth > record->source_depth)
        record->source_depth = draws->depth;
    return true;
}

void
cel_source_attach(cel_canvas_t *canvas, cel_node_t *node, const cel_bitmap_t *bitmap)
{
    if (!bitmap->source || cel_record_is_bounded(canvas) || !find_room(canvas, bitmap->source))
        return;
    origin_t *origin = cel_shared_create(sizeof *origin, finish_origin);
    if (!origin)
        return;
    *origin = (origin_t){canvas->label, bitmap->source};
    cel_shared_retain(origin->label);
    cel_shared_retain(origin->draws);
    if (cel_node_set_user_data(node, origin, release_origin) != CEL_OK)
        cel_shared_release(origin);
}

static cel_status_t
fill_scene(cel_canvas_t *canvas, const cel_source_draws_t *draws, cel_scene_t *scene)
{
    const cel_assets_t *assets = canvas->lookup.assets;

    for (size_t i = 0; i < draws->bitmaps.count; i++)
        CEL_TRY(cel_record_publish(canvas, draws->bitmaps.items[i]));
    CEL_TRY(cel_scene_hold_fonts(scene, assets->canvas_fonts, NULL));
    cel_node_t *root = clone_with_user_data(draws->root);
    if (!root)
        return CEL_ERROR_MEMORY;
    cel_scene_set_root(scene, root);
    return CEL_OK;
}

cel_scene_t *
cel_canvas_node_source(cel_canvas_t *canvas, const cel_node_t *node)
{
    const cel_source_draws_t *draws = origin_of(node) ? origin_of(node)->draws : NULL;
    cel_scene_t *scene;

    if (!draws ||
        cel_scene_create(&canvas->context, draws->width, draws->height, &scene, NULL) != CEL_OK)
        return NULL;
    if (fill_scene(canvas, draws, scene) == CEL_OK)
        return scene;
    cel_scene_destroy(scene);
    return NULL;
}
