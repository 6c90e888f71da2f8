/*
 * The tree of nodes. A node is owned by its parent, or by the caller while it has none. Nodes
 * compute lazily, so even reading a tree belongs to one thread at a time. Nothing here recurses.
 */
#ifndef CELTREE_NODE_H
#define CELTREE_NODE_H

#include <celtree/base.h>

CEL_BEGIN_DECLS

typedef struct cel_node cel_node_t;

/** What a node draws. Later versions may add kinds. */
typedef enum cel_kind {
    CEL_KIND_GROUP,
    CEL_KIND_RECT,
    CEL_KIND_ELLIPSE,
    CEL_KIND_PATH,
    CEL_KIND_SPRITE,
    CEL_KIND_TEXT,
    CEL_KIND_CAMERA,
    CEL_KIND_SCENE,    /**< Holds another scene's root as its first child. */
    CEL_KIND_CALLBACK, /**< Drawn by the caller's code; a file cannot hold one. */
    CEL_KIND_TILEMAP,  /**< A grid of tiles. Since 0.2. */
    CEL_KIND_LAYER     /**< A layer of pixel art, as an Aseprite file has them. @since 0.2 */
} cel_kind_t;

/** The kind's `type` in a scene file. The string is static. @since 0.1 */
CEL_API const char *cel_kind_name(cel_kind_t kind);

/**
 * Create a node with default properties. @p name may be NULL.
 *
 * @return A node that the caller owns, or NULL when out of memory or @p name is not UTF-8.
 * @since 0.1
 */
CEL_API cel_node_t *cel_node_create(cel_kind_t kind, const char *name);

/**
 * cel_node_create(), then cel_node_append().
 *
 * @return A node that @p parent owns, or NULL if either fails or @p parent is NULL.
 * @since 0.2
 */
CEL_API cel_node_t *cel_node_add(cel_node_t *parent, cel_kind_t kind, const char *name);

/**
 * Copy @p node with its properties, subtree and masks, but no user data. The copies share their
 * content until either changes, so they are cheap.
 *
 * @return A node that the caller owns, or NULL when out of memory.
 * @since 0.2
 */
CEL_API cel_node_t *cel_node_clone(const cel_node_t *node);

/** Take @p node from its parent, and free it with its subtree and masks. @since 0.1 */
CEL_API void cel_node_destroy(cel_node_t *node);

/** The kind that @p node was created with. @since 0.1 */
CEL_API cel_kind_t cel_node_kind(const cel_node_t *node);

/** The `name` property, or "" for none. Valid until the name changes. @since 0.1 */
CEL_API const char *cel_node_name(const cel_node_t *node);

/**
 * Keep @p data with @p node. @p release, if any, is called when it is replaced or the node is
 * destroyed; on failure it is not called.
 *
 * @since 0.1
 */
CEL_API cel_status_t cel_node_set_user_data(cel_node_t *node, void *data,
                                            void (*release)(void *data));

/** What cel_node_set_user_data() stored, or NULL. @since 0.1 */
CEL_API void *cel_node_user_data(const cel_node_t *node);

/**
 * Put @p child among the children of @p parent, just before @p sibling, or last when that is NULL.
 * It first leaves its old parent, and keeps its local transform. @p parent then owns it.
 *
 * @retval CEL_ERROR_CYCLE @p child is @p parent or one of its ancestors.
 * @retval CEL_ERROR_ARGUMENT @p sibling is not a child of @p parent, or @p child is a scene's root.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_insert(cel_node_t *parent, cel_node_t *child, cel_node_t *sibling);

/** cel_node_insert() as the last child. @since 0.1 */
CEL_API cel_status_t cel_node_append(cel_node_t *parent, cel_node_t *child);

/** Take @p node from its parent, keeping its local transform. The caller then owns it. @since 0.1
 */
CEL_API void cel_node_remove(cel_node_t *node);

/**
 * Make @p mask, which may be NULL, the mask of @p node, and destroy the one that it had. @p node
 * owns the mask and is its parent, but does not list it as a child.
 *
 * @return As cel_node_insert().
 * @since 0.1
 */
CEL_API cel_status_t cel_node_set_mask(cel_node_t *node, cel_node_t *mask);

/** The mask of @p node, or NULL. @since 0.1 */
CEL_API cel_node_t *cel_node_mask(const cel_node_t *node);

/** The parent, or NULL. @since 0.1 */
CEL_API cel_node_t *cel_node_parent(const cel_node_t *node);

/** The first child in list order, or NULL. @since 0.1 */
CEL_API cel_node_t *cel_node_first_child(const cel_node_t *node);

/** The next sibling in list order, or NULL. @since 0.1 */
CEL_API cel_node_t *cel_node_next_sibling(const cel_node_t *node);

/** How many children @p node has. @since 0.1 */
CEL_API size_t cel_node_child_count(const cel_node_t *node);

/** How many siblings come before @p node. It counts them. @since 0.1 */
CEL_API size_t cel_node_index(const cel_node_t *node);

/** The first node called @p name in the subtree of @p root, in pre-order, or NULL. @since 0.1 */
CEL_API cel_node_t *cel_node_find_name(cel_node_t *root, const char *name);

/**
 * The node at @p path below @p root, such as "hero/sword", "coins/coin[3]" or "door/[mask]".
 *
 * @return NULL, with CEL_ERROR_NOT_FOUND in @p error, when the path names no node or several.
 * @since 0.1
 */
CEL_API cel_node_t *cel_node_find(cel_node_t *root, const char *path, cel_error_t *error);

/**
 * The path of @p node below the top of its tree.
 *
 * @return A string for the caller to free(), or NULL when out of memory.
 * @since 0.1
 */
CEL_API char *cel_node_path(const cel_node_t *node);

typedef cel_status_t (*cel_path_visitor_t)(void *data, cel_node_t *node, const char *path);

/**
 * Call @p visit for each node under @p root with its path, in pre-order, a mask after the children.
 * This is far cheaper than cel_node_path() for each. The tree must keep its shape meanwhile.
 *
 * @return The first status from @p visit that is not CEL_OK, which ends the visit.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_visit_paths(cel_node_t *root, cel_path_visitor_t visit, void *data);

/** A place in a pre-order walk. It lives on the stack, needs no clean-up and will never grow. */
typedef struct cel_iterator {
    cel_node_t *node; /**< The current node; NULL at the end. */
    cel_node_t *root;
    bool skip; /**< Set it to pass over the current node's descendants. */
} cel_iterator_t;

/** Start a walk at @p root itself. @since 0.1 */
CEL_API cel_iterator_t cel_iterator_start(cel_node_t *root);

/** Step to the next node, in list order. The current node must still be in place. @since 0.1 */
CEL_API void cel_iterator_next(cel_iterator_t *iterator);

/* These declare their first argument, so it cannot stand in parentheses. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */

/** Loop over @p root and its descendants, as `it.node`. */
#define CEL_FOR_EACH_IN_SUBTREE(it, root)                                                          \
    for (cel_iterator_t it = cel_iterator_start(root); it.node; cel_iterator_next(&it))

/** Loop over @p node, its parent, and so on to the top. */
#define CEL_FOR_EACH_ANCESTOR(each, node)                                                          \
    for (cel_node_t *each = (node); each; each = cel_node_parent(each))

/** Loop over the children of @p parent in list order. */
#define CEL_FOR_EACH_CHILD(each, parent)                                                           \
    for (cel_node_t *each = cel_node_first_child(parent); each; each = cel_node_next_sibling(each))

/* NOLINTEND(bugprone-macro-parentheses) */

CEL_END_DECLS

#endif
