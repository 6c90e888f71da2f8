#ifndef CEL_SCENE_NODE_H
#define CEL_SCENE_NODE_H

#include <celtree/transform.h>

#include "kind/kind.h"

typedef enum cel_smoothing {
    CEL_SMOOTHING_INHERITED,
    CEL_SMOOTHING_BILINEAR,
    CEL_SMOOTHING_NEAREST,
    CEL_SMOOTHING_HIGH
} cel_smoothing_t;

/* The values of `blend`, in the order of their indices, each with Cairo's name for it. */
/* clang-format off */
#define CEL_BLENDS(X) \
    X("source-over", OVER) X("source-in", IN) X("source-out", OUT) \
    X("source-atop", ATOP) X("destination-over", DEST_OVER) X("destination-in", DEST_IN) \
    X("destination-out", DEST_OUT) X("destination-atop", DEST_ATOP) X("lighter", ADD) \
    X("copy", SOURCE) X("xor", XOR) X("multiply", MULTIPLY) \
    X("screen", SCREEN) X("overlay", OVERLAY) X("darken", DARKEN) \
    X("lighten", LIGHTEN) X("color-dodge", COLOR_DODGE) X("color-burn", COLOR_BURN) \
    X("hard-light", HARD_LIGHT) X("soft-light", SOFT_LIGHT) X("difference", DIFFERENCE) \
    X("exclusion", EXCLUSION) X("hue", HSL_HUE) X("saturation", HSL_SATURATION) \
    X("color", HSL_COLOR) X("luminosity", HSL_LUMINOSITY)
/* clang-format on */

/* A box in single precision: left, top, right, bottom. */
typedef struct cel_extent {
    float edges[4];
} cel_extent_t;

enum {
    CEL_BATCH_SIZE = 64
};

/*
 * The renderer's index of a node with many children, so that a frame need not touch each. It is one
 * allocation, in drawing order, and is dropped when that order may change.
 */
typedef struct cel_child_index {
    uint32_t stamp;
    cel_node_t **children;
    cel_extent_t *extents, *batch_extents;
    bool *stale_batches; /* a child in it has been edited */
} cel_child_index_t;

/* What the last view did to a node that is pinned or has parallax. */
typedef struct cel_following {
    enum {
        CEL_UNMOVED,
        CEL_SHIFTED,  /* `matrix` goes between the parent's world matrix and the local one */
        CEL_ON_SCREEN /* `matrix` takes the place of the parent's world matrix */
    } how;
    cel_matrix_t matrix;
} cel_following_t;

/* The properties that most nodes leave alone. Those before `mask` are in its rows. */
typedef struct cel_extras {
    double skew_x, skew_y;
    const cel_numbers_t *matrix;
    double alpha, opacity, blur, mask_threshold;
    cel_clipping_t clip;
    const cel_filter_list_t *filters;
    struct {
        cel_brush_t color;
        double blur, offset_x, offset_y;
    } shadow; /* acts if any is set */
    struct {
        double near, far, min;
    } fade; /* acts if near and far are set */
    double parallax_x, parallax_y;
    const cel_numbers_t *parallax_origin;
    uint8_t pin; /* 0 for none, then the frame's nine points by rows */
    uint8_t blend, clip_even_odd;
    bool isolate, mask_inverted, shadow_only, hard_edges;

    cel_node_t *mask;
    cel_child_index_t *child_index;
    cel_following_t following;
    void *player; /* an include's, which is a shared block kept by anim/ */
    char *notes;  /* the node's "//" and "x-" keys, as the members of a JSON object */
    void *user_data;
    void (*release_user_data)(void *data);
} cel_extras_t;

/* Facts about a subtree. An edit clears the first two up the tree, for as long as it finds them. */
enum {
    CEL_MARK_AS_INCLUDED = 1 << 0,   /* it is still what its file says */
    CEL_MARK_ON_TRACK_PATH = 1 << 1, /* a clip relies on the names and order below */
    CEL_MARK_MAY_HOLD_CAMERA = 1 << 2,
    CEL_MARK_LOST_A_PART = 1 << 3, /* a child was attached elsewhere, or detached */
    CEL_MARK_CARRIED = 1 << 4,     /* that was done to this node since a clip last placed it */
    CEL_MARK_MAY_FOLLOW_VIEW = 1 << 5,
    CEL_MARK_MAY_HOLD_INCLUDE = 1 << 6,
    /* These guide searches, so a node's ancestors have them too. */
    CEL_MARKS_OF_HOLDERS =
        CEL_MARK_MAY_HOLD_CAMERA | CEL_MARK_MAY_FOLLOW_VIEW | CEL_MARK_MAY_HOLD_INCLUDE,
};

struct cel_node {
    cel_node_t *parent, *first_child, *next;
    cel_node_t *previous; /* the first child's is the last child */
    cel_node_t *first_drawn, *next_drawn;
    const char *name;
    cel_content_t *content; /* NULL for a group, until it differs from the default */
    cel_extras_t *extras;   /* NULL until needed */
    double x, y, rotation, scale_x, scale_y, z_index;
    double linear[4]; /* the local matrix's a, b, c and d */
    union {
        cel_matrix_t matrix;
        cel_node_t *stale_child; /* the way back down, while dirty ancestors are updated */
    } world;
    /* The renderer's box around the subtree in the parent's space. An edit zeroes the stamp. */
    cel_extent_t extent;
    uint32_t extent_stamp;
    uint32_t child_count;
    uint32_t rank;                         /* its place in its parent's index, if there is one */
    uint32_t serial;                       /* 0 until cel_node_serial() is asked */
    uint8_t linear_updates, world_updates; /* counted, so that tests can prove laziness */
    uint8_t kind, dirty, marks, smoothing;
    bool active, is_mask : 1, is_scene_root : 1;
    bool is_on_screen : 1; /* it or an ancestor is pinned; as fresh as `world` */
};

_Static_assert(sizeof(cel_node_t) <= 240, "a group and its heap header must fit in 256 bytes");

const cel_node_t *cel_node_default(void);
const cel_extras_t *cel_extras_default(void);

/* The rows for the extras: those that place a node, and the rest. */
extern const cel_property_t cel_skew_properties[], cel_effect_properties[];

void cel_extras_each_shared(const cel_extras_t *extras, void (*visit)(const void *shared));

static inline const cel_content_t *
cel_node_content(const cel_node_t *node)
{
    return node->content ? node->content : &cel_plain_content;
}

static inline const cel_extras_t *
cel_node_extras(const cel_node_t *node)
{
    return node->extras ? node->extras : cel_extras_default();
}

/* Tells a node from an earlier one that had the same address. It is never 0. */
uint32_t cel_node_serial(cel_node_t *node);

/* Blocks that may be written to, or NULL when out of memory. */
cel_content_t *cel_node_edit_content(cel_node_t *node);
cel_extras_t *cel_node_edit_extras(cel_node_t *node);

/* Every change to a node ends in this; a change to names or children, in the next one too. */
void cel_node_touch(cel_node_t *node);
void cel_node_touch_paths(cel_node_t *parent);

/* Adds marks to a node and its ancestors. */
void cel_node_mark_holders(cel_node_t *node, unsigned marks);

/* After a change to which children there are, or to the zIndex of one. */
void cel_node_dirty_order(cel_node_t *parent);

/* Sets local dirty bits, if any, and dirties the subtree's world matrices. */
void cel_node_dirty(cel_node_t *node, unsigned local_bits);

/* The position, rotation, skew and scale that the node has, or that its `matrix` amounts to. */
cel_placement_t cel_node_placement(const cel_node_t *node);

/* Turns the node's `matrix`, if it has one, into position, rotation, skew and scale. */
void cel_node_unfold_matrix(cel_node_t *node);

/* What cel_node_insert() would refuse. */
cel_status_t cel_node_check_adoption(const cel_node_t *parent, const cel_node_t *child);

static inline bool
cel_node_has_fade(const cel_node_t *node)
{
    return node->extras && !isnan(node->extras->fade.near) && !isnan(node->extras->fade.far);
}

bool cel_node_has_shadow(const cel_node_t *node);

static inline bool
cel_node_follows_view(const cel_node_t *node)
{
    const cel_extras_t *extras = node->extras;

    return extras && (extras->pin || extras->parallax_x != 1 || extras->parallax_y != 1);
}

/* As cel_camera_view(), for the tree of `root`, which need have no camera. */
cel_status_t cel_view_aim(cel_node_t *root, cel_node_t *camera, cel_point_t frame,
                          cel_matrix_t *view);

#endif
