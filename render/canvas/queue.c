/* The queue's memory, and its entries as nodes. */
#include "canvas/canvas.h"

#include "kind/shapes.h"
#include "kind/sprite.h"

#include <stdlib.h>

enum {
    SMALLEST_BLOCK = 1000,
    LARGEST_BLOCK = 64000
};

struct cel_queue_block {
    cel_queue_block_t *next;
    size_t size;
};

bool
cel_queue_grow(cel_queue_t *queue, size_t size)
{
    cel_queue_block_t **link = queue->current ? &queue->current->next : &queue->blocks;

    if (!*link || (*link)->size < size) {
        size_t usual =
            queue->current ? MIN(4 * queue->current->size, LARGEST_BLOCK) : SMALLEST_BLOCK;
        cel_queue_block_t *block = malloc(sizeof *block + MAX(size, usual));
        if (!block)
            return false;
        *block = (cel_queue_block_t){*link, MAX(size, usual)};
        *link = block;
    }
    queue->current = *link;
    queue->spare = (char *)(queue->current + 1);
    queue->spare_size = queue->current->size;
    return true;
}

bool
cel_queue_hold(cel_queue_t *queue, const void *block)
{
    if (!block || (queue->held.count > 0 && queue->held.items[queue->held.count - 1] == block))
        return true;
    if (!CEL_PUSH(queue->held, block))
        return false;
    cel_shared_retain(block);
    return true;
}

void
cel_queue_empty(cel_queue_t *queue)
{
    while (queue->held.count > 0)
        cel_shared_release(queue->held.items[--queue->held.count]);
    *queue = (cel_queue_t){.held = queue->held, .blocks = queue->blocks};
}

void
cel_queue_trim(cel_queue_t *queue)
{
    cel_queue_block_t **link = queue->current ? &queue->current->next : &queue->blocks;

    for (cel_queue_block_t *block; (block = *link); free(block))
        *link = block->next;
    if (queue->held.count == 0) {
        free((void *)queue->held.items);
        memset(&queue->held, 0, sizeof queue->held);
    }
}

/* Puts a shared block in the place of what lies in the queue's memory, while `content` is copied.
 */
static cel_content_t *
share_content(const cel_entry_t *entry)
{
    cel_content_t *content = entry->content, *copy;

    if (entry->has_own_outline) {
        cel_shape_content_t *shape = (cel_shape_content_t *)cel_shape_of(content);
        const cel_outline_t *own = shape->outline;
        shape->outline = cel_path_outline(
            &(cel_path_t){.segments = {(cel_segment_t *)own->segments, own->count}}, NULL);
        copy = shape->outline ? cel_content_create(content->kind, content) : NULL;
        CEL_REPLACE(shape->outline, own);
    } else if (content->kind == CEL_KIND_SPRITE && cel_sprite_of(content)->crop) {
        cel_sprite_t *sprite = (cel_sprite_t *)cel_sprite_of(content);
        const cel_numbers_t *own = sprite->crop;
        sprite->crop = cel_numbers_share(own->items, own->count);
        copy = sprite->crop ? cel_content_create(content->kind, content) : NULL;
        CEL_REPLACE(sprite->crop, own);
    } else {
        copy = cel_content_create(content->kind, content);
    }
    return copy;
}

static bool
fill_draw(cel_node_t *node, const cel_entry_t *entry)
{
    node->kind = (uint8_t)entry->content->kind;
    node->content = share_content(entry);
    node->smoothing = entry->smoothing;
    node->dirty |= CEL_DIRTY_POSITION;
    if (entry->is_untransformed) {
        node->x = entry->matrix.tx;
        node->y = entry->matrix.ty;
    }
    if (entry->is_untransformed && entry->alpha == 1 && entry->blend == 0 && !entry->hard_edges)
        return node->content;
    if (!node->content || !cel_node_edit_extras(node))
        return false;
    node->extras->alpha = entry->alpha;
    node->extras->blend = entry->blend;
    node->extras->hard_edges = entry->hard_edges;
    node->extras->matrix = entry->is_untransformed ? NULL : cel_matrix_share(entry->matrix);
    return entry->is_untransformed || node->extras->matrix;
}

static bool
fill_clip(cel_node_t *node, const cel_clip_chain_t *clip)
{
    if (!cel_node_edit_extras(node))
        return false;
    cel_shared_retain(clip->outline);
    node->extras->clip = (cel_clipping_t){clip->outline, true};
    node->extras->clip_even_odd = clip->even_odd;
    node->extras->hard_edges = clip->hard_edges;
    return true;
}

cel_node_t *
cel_entry_create_node(const cel_entry_t *entry)
{
    cel_node_t *node = cel_node_create(CEL_KIND_GROUP, NULL);

    if (node && (entry->content ? fill_draw(node, entry)
                                : entry->call == CEL_CALL_SAVE || fill_clip(node, entry->clips)))
        return node;
    cel_node_destroy(node);
    return NULL;
}
