/*
 * Merging `layer` nodes into one picture with Aseprite's arithmetic, which needs straight alpha
 * and so cannot be left to Cairo.
 */
#ifndef CEL_SCENE_MERGE_H
#define CEL_SCENE_MERGE_H

#include "base/context.h"
#include "base/memory.h"
#include "kind/layer.h"
#include "scene/node.h"

/* In the order of Aseprite's files, and then what its indexed pictures do. */
typedef enum cel_mix {
    CEL_MIX_NORMAL,
    CEL_MIX_MULTIPLY,
    CEL_MIX_SCREEN,
    CEL_MIX_OVERLAY,
    CEL_MIX_DARKEN,
    CEL_MIX_LIGHTEN,
    CEL_MIX_DODGE,
    CEL_MIX_BURN,
    CEL_MIX_HARD_LIGHT,
    CEL_MIX_SOFT_LIGHT,
    CEL_MIX_DIFFERENCE,
    CEL_MIX_EXCLUSION,
    CEL_MIX_HUE,
    CEL_MIX_SATURATION,
    CEL_MIX_COLOR,
    CEL_MIX_LUMINOSITY,
    CEL_MIX_ADD,
    CEL_MIX_SUBTRACT,
    CEL_MIX_DIVIDE,
    CEL_MIX_REPLACE
} cel_mix_t;

/* The `blend` that stands for it; NULL if `celBlend` must. */
const char *cel_mix_blend(cel_mix_t mix);

/* Puts `count` straight RGBA pixels of `top` on `under`. `opacity` is from 0 to 255. */
void cel_mix_row(uint8_t *under, const uint8_t *top, size_t count, cel_mix_t mix, int opacity);

/* A product of two fractions of 255, rounded. `a` may be negative. */
static inline int
cel_mix_times(int a, int b)
{
    int product = a * b + 128;

    return (product + (product >> 8)) >> 8;
}

/* A cel to put down, or else a group: the `descendants` steps after it, merged apart. */
typedef struct cel_merge_step {
    const char *cel; /* borrowed from its node */
    cel_rect_t rect;
    cel_mix_t mix;
    int opacity;
    int place, order; /* among its group's layers, and how far the cel is moved from there */
    uint32_t descendants;
} cel_merge_step_t;

typedef struct cel_merge {
    cel_rect_t area;
    CEL_ARRAY(cel_merge_step_t) steps;
} cel_merge_t;

/*
 * The first child of a layer, in drawing order, that is drawn by itself, as those after it are too;
 * NULL if all are merged. A child that is turned, scaled or given an effect cannot be merged.
 */
cel_node_t *cel_merge_rest(cel_node_t *layer);

/* Lists what goes into a layer's picture. Free `steps.items` afterwards, even after a failure. */
cel_status_t cel_merge_plan(cel_node_t *layer, cel_merge_t *merge, cel_error_t *error);

/* A cel's straight RGBA, and the shared block that holds it. */
typedef struct cel_merge_picture {
    int width, height;
    const uint8_t *rgba;
    const void *block;
} cel_merge_picture_t;

typedef cel_status_t (*cel_merge_fetch_t)(void *data, const char *cel, cel_merge_picture_t *picture,
                                          cel_error_t *error);

/* Fills `rgba`, which is zeroed and as large as the area. */
cel_status_t cel_merge_run(const cel_context_t *context, const cel_merge_t *merge,
                           cel_merge_fetch_t fetch, void *data, uint8_t *rgba, cel_error_t *error);

#endif
