/* One node's content with its assets, ready for any thread to paint. */
#ifndef CEL_PAINT_DRAWING_H
#define CEL_PAINT_DRAWING_H

#include <celtree/renderer.h>

#include "paint/target.h"
#include "paint/text/text.h"
#include "scene/node.h"

/* It holds the shared blocks that it points to, and has no padding: equal bytes draw alike. */
typedef struct cel_drawing {
    const cel_content_t *content;
    union {
        const void *shared;
        const cel_texture_t *texture;
        const cel_text_layout_t *text;
    } asset;
    const cel_texture_t *fill_image, *stroke_image;
    cel_node_t *callback_node; /* not held */
    double alpha;
    cel_smoothing_t smoothing;
    cairo_operator_t blend;
} cel_drawing_t;

/* For a node of a kind that draws. After success, finish the drawing. */
cel_status_t cel_drawing_init(cel_drawing_t *drawing, cel_lookup_t *lookup, const cel_node_t *node,
                              cel_error_t *error);
void cel_drawing_finish(cel_drawing_t *drawing);

/* For a drawing whose content is not a shared block. Release the assets even after a failure. */
cel_status_t cel_drawing_find_assets(cel_drawing_t *drawing, cel_lookup_t *lookup,
                                     cel_error_t *error);

static inline void
cel_drawing_release_assets(cel_drawing_t *drawing)
{
    const void *const assets[] = {drawing->asset.shared, drawing->fill_image,
                                  drawing->stroke_image};

    for (size_t i = 0; i < CEL_COUNT(assets); i++)
        if (assets[i])
            cel_shared_release(assets[i]);
}

/* A box in the node's space that all the ink is inside. */
cel_box_t cel_drawing_ink(const cel_drawing_t *drawing);

/* Whether no pixel is painted twice, so that a layer around it would change nothing. */
bool cel_drawing_paints_once(const cel_drawing_t *drawing);

/* Whether it is sure to lay opaque pixels over all of its ink, as long as it is only moved. */
bool cel_drawing_is_solid(const cel_drawing_t *drawing);

/* Paints under the target's current matrix. It may leave any state changed. */
void cel_drawing_paint(const cel_drawing_t *drawing, cel_target_t *target);

#endif
