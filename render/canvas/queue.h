/*
 * The draws that follow a canvas's nodes. Most draws are only ever painted, so each starts as an
 * entry here, which needs no allocation of its own, and becomes a node only if one is needed.
 */
#ifndef CEL_CANVAS_QUEUE_H
#define CEL_CANVAS_QUEUE_H

#include "tree/snapshot.h"

/* A shared block: one clip in force, which holds the clips before it. */
typedef struct cel_clip_chain cel_clip_chain_t;
struct cel_clip_chain {
    const cel_clip_chain_t *outer;
    const cel_outline_t *outline; /* in pixels */
    size_t length;
    bool even_odd, hard_edges;
};

/* A draw, or the start of a group. The queue holds the shared blocks that it points to. */
typedef struct cel_entry cel_entry_t;
struct cel_entry {
    cel_entry_t *next;
    cel_content_t *content; /* NULL for a group. It is not a shared block, and nor is a crop. */
    const cel_clip_chain_t *clips;
    const char *label;
    const cel_text_layout_t *layout; /* of text, unless that is to be looked up */
    cel_matrix_t matrix;
    double alpha;
    uint16_t depth; /* how many groups it is in */
    uint8_t call, blend, smoothing;
    bool hard_edges;
    bool is_untransformed; /* `matrix` only says where it is */
    bool has_own_outline;  /* that is the queue's memory, too */
};

typedef struct cel_queue_block cel_queue_block_t;

/* It starts as all zeros. */
typedef struct cel_queue {
    cel_entry_t *first, *last;
    cel_entry_t *unpainted; /* the first that no batch has taken */
    size_t unpainted_count;
    CEL_ARRAY(const void *) held;
    cel_queue_block_t *blocks, *current;
    char *spare; /* in the current block */
    size_t spare_size;
} cel_queue_t;

bool cel_queue_grow(cel_queue_t *queue, size_t size);

/* Memory that lasts until the queue is emptied, for a multiple of 8 bytes; NULL without memory. */
static inline void *
cel_queue_allocate(cel_queue_t *queue, size_t size)
{
    if (size > queue->spare_size && !cel_queue_grow(queue, size))
        return NULL;
    queue->spare += size;
    queue->spare_size -= size;
    return queue->spare - size;
}

/* Keeps a shared block, or NULL, until the queue is emptied. False without memory. */
bool cel_queue_hold(cel_queue_t *queue, const void *block);

static inline void
cel_queue_append(cel_queue_t *queue, cel_entry_t *entry)
{
    *(queue->last ? &queue->last->next : &queue->first) = entry;
    queue->last = entry;
    if (!queue->unpainted)
        queue->unpainted = entry;
    queue->unpainted_count++;
}

/*
 * Fills an empty snapshot with what its nodes would give for the next `count` unpainted entries, or
 * for fewer if there are no more. They count as painted unless that fails.
 */
cel_status_t cel_queue_take(cel_queue_t *queue, size_t count, cel_lookup_t *lookup,
                            cel_box_t visible, cel_snapshot_t *snapshot, cel_error_t *error);

/* A node, without a name or label, that draws as `entry` does; NULL when out of memory. */
cel_node_t *cel_entry_create_node(const cel_entry_t *entry);

/* Emptying keeps the memory for new entries. Trimming frees what of it is not in use. */
void cel_queue_empty(cel_queue_t *queue);
void cel_queue_trim(cel_queue_t *queue);

#endif
