#ifndef CELTREE_NODE_H
#define CELTREE_NODE_H
#include <celtree/base.h>
CEL_BEGIN_DECLS
typedef struct cel_node cel_node_t;
typedef enum cel_kind {
    CEL_KIND_GROUP,
    CEL_KIND_RECT,
    CEL_KIND_ELLIPSE,
    CEL_KIND_PATH,
    CEL_KIND_SPRITE,
    CEL_KIND_TEXT,
    CEL_KIND_CAMERA,
    CEL_KIND_SCENE,
    CEL_KIND_CALLBACK,
    CEL_KIND_TILEMAP,
    CEL_KIND_LAYER
} cel_kind_t;
CEL_API const char *cel_kind_name(cel_kind_t kind);
CEL_API cel_node_t *cel_node_create(cel_kind_t kind, const char *name);
CEL_API cel_node_t *cel_node_add(cel_node_t *parent, cel_kind_t kind, const char *name);
CEL_API cel_node_t *cel_node_clone(const cel_node_t *node);
CEL_API void cel_node_destroy(cel_node_t *node);
CEL_API cel_kind_t cel_node_kind(const cel_node_t *node);
CEL_API const char *cel_node_name(const cel_node_t *node);
CEL_API cel_status_t cel_node_set_user_data(cel_node_t *node, void *data,
                                            void (*release)(void *data));
CEL_API void *cel_node_user_data(const cel_node_t *node);
CEL_API cel_status_t cel_node_insert(cel_node_t *parent, cel_node_t *child, cel_node_t *sibling);
CEL_API cel_status_t cel_node_append(cel_node_t *parent, cel_node_t *child);
CEL_API void cel_node_remove(cel_node_t *node);
CEL_API cel_status_t cel_node_set_mask(cel_node_t *node, cel_node_t *mask);
CEL_API cel_node_t *cel_node_mask(const cel_node_t *node);
CEL_API cel_node_t *cel_node_parent(const cel_node_t *node);
CEL_API cel_node_t *cel_node_first_child(const cel_node_t *node);
CEL_API cel_node_t *cel_node_next_sibling(const cel_node_t *node);
CEL_API size_t cel_node_child_count(const cel_node_t *node);
CEL_API size_t cel_node_index(const cel_node_t *node);
CEL_API cel_node_t *cel_node_find_name(cel_node_t *root, const char *name);
CEL_API cel_node_t *cel_node_find(cel_node_t *root, const char *path, cel_error_t *error);
CEL_API char *cel_node_path(const cel_node_t *node);
typedef cel_status_t (*cel_path_visitor_t)(void *data, cel_node_t *node, const char *path);
CEL_API cel_status_t cel_node_visit_paths(cel_node_t *root, cel_path_visitor_t visit, void *data);
typedef struct cel_iterator {
    cel_node_t *node;
    cel_node_t *root;
    bool skip;
} cel_iterator_t;
CEL_API cel_iterator_t cel_iterator_start(cel_node_t *root);
CEL_API void cel_iterator_next(cel_iterator_t *iterator);
#define CEL_FOR_EACH_IN_SUBTREE(it, root)                                                          \
    for (cel_iterator_t it = cel_iterator_start(root); it.node; cel_iterator_next(&it))
#define CEL_FOR_EACH_ANCESTOR(each, node)                                                          \
    for (cel_node_t *each = (node); each; each = cel_node_parent(each))
#define CEL_FOR_EACH_CHILD(each, parent)                                                           \
    for (cel_node_t *each = cel_node_first_child(parent); each; each = cel_node_next_sibling(each))
CEL_END_DECLS
#endif
