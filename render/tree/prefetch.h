/* Asking for memory ahead of its use. It changes no result. */
#ifndef CEL_TREE_PREFETCH_H
#define CEL_TREE_PREFETCH_H

#include "kind/shapes.h"
#include "scene/node.h"

static inline __attribute__((always_inline)) void
cel_prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 64)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
}

/* With its count of owners, and the first of its kind's own properties. */
static inline __attribute__((always_inline)) void
cel_prefetch_content(const cel_content_t *content)
{
    cel_prefetch((const char *)content - sizeof(max_align_t) / 2,
                 sizeof(max_align_t) / 2 + sizeof *content + sizeof(void *));
}

/* With its first segments, which follow it. */
static inline __attribute__((always_inline)) void
cel_prefetch_outline(const cel_content_t *content)
{
    if (content->kind == CEL_KIND_PATH && cel_shape_of(content)->outline)
        cel_prefetch(cel_shape_of(content)->outline,
                     sizeof(cel_outline_t) + 6 * sizeof(cel_segment_t));
}

enum {
    CEL_SCOUT_LEAD = 4 /* nodes, for each of its two stages */
};

/* Runs ahead of a walk that visits every node, as a node and its parts are five blocks. */
typedef struct cel_scout {
    const cel_node_t *next, *passed[CEL_SCOUT_LEAD];
    unsigned steps;
} cel_scout_t;

static inline void
cel_scout_step(cel_scout_t *scout)
{
    const cel_node_t *node = scout->next;

    if (!node)
        return;
    const cel_node_t **slot = &scout->passed[scout->steps++ % CEL_SCOUT_LEAD], *earlier = *slot;
    if (earlier && earlier->extras && earlier->extras->matrix)
        cel_prefetch(earlier->extras->matrix, sizeof(cel_numbers_t) + sizeof(cel_matrix_t));
    if (earlier && earlier->content)
        cel_prefetch_outline(earlier->content);
    *slot = node;
    if (node->extras)
        cel_prefetch(node->extras, sizeof *node->extras);
    if (node->content)
        cel_prefetch_content(node->content);
    if (node->next)
        cel_prefetch(node->next, sizeof *node);
    scout->next = node->first_child;
    for (; node && !scout->next; node = node->parent)
        scout->next = node->next;
    if (scout->next)
        cel_prefetch(scout->next, sizeof *node);
}

/* `first` may be NULL, for a scout that does nothing. */
static inline cel_scout_t
cel_scout_start(const cel_node_t *first)
{
    cel_scout_t scout = {.next = first};

    for (int i = 0; i < 2 * CEL_SCOUT_LEAD; i++)
        cel_scout_step(&scout);
    return scout;
}

#endif
