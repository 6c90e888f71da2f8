/* A kind of node is a file that defines its class, one for its painter, and a row in CEL_KINDS. */
#ifndef CEL_KIND_KIND_H
#define CEL_KIND_KIND_H

#include <celtree/measure.h>

#include "kind/content.h"

/* Each row is a cel_kind_t and a name, for cel_NAME_class and, if it is drawn, cel_NAME_painter. */
#define CEL_KINDS(UNSEEN, DRAWN)                                                                   \
    UNSEEN(CEL_KIND_GROUP, group)                                                                  \
    DRAWN(CEL_KIND_RECT, rect)                                                                     \
    DRAWN(CEL_KIND_ELLIPSE, ellipse)                                                               \
    DRAWN(CEL_KIND_PATH, path)                                                                     \
    DRAWN(CEL_KIND_SPRITE, sprite)                                                                 \
    DRAWN(CEL_KIND_TEXT, text)                                                                     \
    UNSEEN(CEL_KIND_CAMERA, camera)                                                                \
    UNSEEN(CEL_KIND_SCENE, scene)                                                                  \
    DRAWN(CEL_KIND_LAYER, layer)                                                                   \
    DRAWN(CEL_KIND_CALLBACK, callback)                                                             \
    DRAWN(CEL_KIND_TILEMAP, tilemap)

/* A question about one node. The measurer is resolved, and takes `node`. */
typedef struct cel_query {
    const cel_content_t *content;
    const cel_node_t *node;
    cel_measurer_t measurer;
    cel_error_t *error;
} cel_query_t;

/* A key that a file must give, if only as null, or else `alternative`. */
typedef struct cel_needed_key {
    const char *key, *alternative, *expected;
} cel_needed_key_t;

/* Any member may be left out. */
typedef struct cel_kind_class {
    size_t own_size;
    const void *own_defaults;         /* zeros without */
    const cel_property_t *properties; /* no other kind may use their names; a NULL name ends them */
    bool has_style, is_unsaved;
    /* Visits the shared blocks that it holds apart from its properties. */
    void (*each_shared)(const cel_content_t *content, void (*visit)(const void *shared));
    /* What it lacks to be complete; NULL for nothing. */
    const cel_needed_key_t *(*needs)(const cel_content_t *content);

    /* With a shape, that decides the bounds and picking; NULL stands for an empty one. */
    const cel_outline_t *(*outline)(const cel_content_t *content, cel_outline_room_t *room);
    /* Otherwise the ink does, which by default fills the content box. All are in the node's space.
     */
    cel_status_t (*content_box)(const cel_query_t *query, cel_box_t *box);
    cel_status_t (*ink)(const cel_query_t *query, cel_box_t *box);
    cel_status_t (*contains)(const cel_query_t *query, cel_point_t point_in_ink, bool *inside);
} cel_kind_class_t;

#define CEL_DECLARE_CLASS(kind, name) extern const cel_kind_class_t cel_##name##_class;
CEL_KINDS(CEL_DECLARE_CLASS, CEL_DECLARE_CLASS)

const cel_kind_class_t *cel_kind_class(cel_kind_t kind);
bool cel_kind_draws(cel_kind_t kind);

/* False if no kind has this `type`. */
bool cel_kind_named(const char *name, cel_kind_t *kind);

static inline bool
cel_property_applies(const cel_property_t *property, cel_kind_t kind)
{
    return property->kinds ? property->kinds >> kind & 1 : cel_kind_class(kind)->has_style;
}

#endif
