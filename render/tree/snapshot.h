/* What is to be drawn, as an array in pre-order that threads share and frames compare. */
#ifndef CEL_TREE_SNAPSHOT_H
#define CEL_TREE_SNAPSHOT_H

#include "paint/drawing.h"

typedef enum cel_item_kind {
    CEL_ITEM_DRAWING,
    CEL_ITEM_CLIP,
    CEL_ITEM_LAYER,
    CEL_ITEM_MASK,  /* the last item in its layer */
    CEL_ITEM_GROUP, /* a layer that turned out to change nothing */
} cel_item_kind_t;

typedef struct cel_item_clip {
    const cel_outline_t *path; /* held; NULL for the box */
    cel_box_t box;
    bool even_odd;
} cel_item_clip_t;

/* Lengths are in device pixels. */
typedef struct cel_item_layer {
    double opacity;
    const cel_filter_list_t *filters;            /* held; they follow `blur` */
    float filter_space[4];                       /* takes their lengths to the device */
    float blur, shadow_blur, shadow_x, shadow_y; /* the blurs are sigmas */
    cel_rect_t picture; /* what the content must be drawn on, before the shadow */
    cel_color_t shadow_color;
    cairo_operator_t blend;
    uint8_t mask_threshold;
    bool has_mask, mask_inverted, mask_is_hard, shadow_only;
} cel_item_layer_t;

/* Items start as zeros, and two that are equal up to `descendants` draw alike. */
typedef struct cel_item {
    cel_matrix_t matrix; /* view · world */
    cel_rect_t bounds;   /* the device pixels that it can change */
    cel_item_kind_t kind;
    uint32_t depth : 31, has_hard_edges : 1;
    union {
        cel_drawing_t drawing;
        cel_item_clip_t clip;
        cel_item_layer_t layer;
    } as;
    uint32_t descendants;   /* the items after it that it holds */
    bool blends;            /* it, or what it holds, reads the backdrop */
    const cel_node_t *node; /* it may be gone once the snapshot has been drawn */
} cel_item_t;

/* It starts as all zeros, and can be taken again and again without allocating. */
typedef struct cel_snapshot {
    CEL_ARRAY(cel_item_t) items;
    size_t baked_count;
    bool has_callbacks;
    bool may_blend;       /* false if no item does */
    bool borrows_content; /* its drawings do not hold theirs */
} cel_snapshot_t;

/* Which part of a scene is seen, and how. */
typedef struct cel_viewpoint {
    cel_node_t *root;
    /* If set, what comes before it in the tree is left out, whatever the zIndex of its ancestors'
     * children. */
    cel_node_t *first;
    cel_matrix_t view;
    cel_matrix_t effects; /* scales and turns the lengths of blurs and shadows */
    cel_box_t visible;    /* in device space; CEL_BOX_ALL when only measuring */
    cel_box_t frame;      /* in device space */
    cel_point_t eye;
    const cel_fader_t *fader;
    cel_measurer_t measurer;
} cel_viewpoint_t;

cel_status_t cel_snapshot_take(cel_snapshot_t *snapshot, cel_lookup_t *lookup,
                               const cel_viewpoint_t *viewpoint, cel_error_t *error);
void cel_snapshot_finish(cel_snapshot_t *snapshot);

/* The item after `item` and all that it holds. */
static inline const cel_item_t *
cel_item_next(const cel_item_t *item)
{
    return item + 1 + item->descendants;
}

/* Whether it needs its neighbours' pixels, and so is drawn whole rather than band by band. */
static inline bool
cel_item_is_baked(const cel_item_t *item)
{
    return item->kind == CEL_ITEM_LAYER &&
           (item->as.layer.blur > 0 || item->as.layer.filters ||
            item->as.layer.shadow_color.a > 0 || item->as.layer.mask_is_hard);
}

/* Whether any of the items from `first` up to `end` reads the backdrop. */
bool cel_items_blend(const cel_item_t *first, const cel_item_t *end);

/* The union of the bounds of the items from `first` up to `end`, masks aside. */
cel_rect_t cel_items_bounds(const cel_item_t *first, const cel_item_t *end);

#endif
