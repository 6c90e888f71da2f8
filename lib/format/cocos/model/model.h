/* The tree as the engine would hold it, with y up: what prefabs, widgets and clips work on. */
#ifndef CEL_FORMAT_COCOS_MODEL_MODEL_H
#define CEL_FORMAT_COCOS_MODEL_MODEL_H

#include "format/cocos/files/document.h"

typedef struct cel_cocos_component {
    const cocos_document_t *document;
    const json_t *saved; /* as in the document, where references lead */
    json_t *fields;      /* an owned reference, replaced and never changed: instances share it */
    const char *type;
} cocos_component_t;

/* What a node and its UITransform say. Arrays go x, y, z, w. */
typedef struct cocos_state {
    const char *name;
    double position[3], rotation[4], euler[3], scale[3];
    double size[2], anchor[2];
    uint32_t layer;
    bool active, has_box;
} cocos_state_t;

typedef struct cocos_node {
    cocos_state_t state;
    struct cocos_node *parent;
    CEL_ARRAY(struct cocos_node *) children;
    CEL_ARRAY(cocos_component_t) components;
    const json_t *saved, *stub; /* in its document, and in the one that holds it as an instance */
    const char *file_id, *stub_id, *instance_id; /* what overrides know it by; "" for none */

    bool resized;                /* by a widget or layout, since the nodes below it were fitted */
    cel_matrix_t world;          /* with y down */
    cel_point_t lean;            /* how far a step along its z axis seems to go along its x and y */
    double depth[4];             /* the world z of its three axes and of its origin */
    bool unseen;                 /* by every camera */
    const cel_matrix_t *reframe; /* from its own camera's world to the main one's, if they differ */
    cel_node_t *built;
} cocos_node_t;

/* A node with the state of `saved`, and no components or children. */
cocos_node_t *cel_cocos_node_create(cocos_import_t *import, const json_t *saved);
void cel_cocos_node_destroy(cocos_node_t *node);

/* Takes over `child`, which may be NULL. */
void cel_cocos_node_append(cocos_import_t *import, cocos_node_t *parent, cocos_node_t *child);

void cel_cocos_node_add_component(cocos_import_t *import, cocos_node_t *node,
                                  const cocos_document_t *document, json_t *saved);
void cel_cocos_node_remove_component(cocos_node_t *node, cocos_component_t *component);

/* The first component of a type, or NULL. */
cocos_component_t *cel_cocos_component(const cocos_node_t *node, const char *type);

/* The fields of the first enabled component of a type, or NULL. */
const json_t *cel_cocos_enabled(const cocos_node_t *node, const char *type);

/* The node's box in its own space, with y down. A negative size turns it inside out. */
cel_box_t cel_cocos_node_box(const cocos_node_t *node);

/*
 * Sets a field of the node, or of `component` if that is not NULL, by its stored or its public
 * name. A `member` sets one part of it; so does a `value` that lacks some members.
 */
void cel_cocos_assign(cocos_import_t *import, cocos_node_t *node, cocos_component_t *component,
                      const char *key, const char *member, json_t *value);

#endif
