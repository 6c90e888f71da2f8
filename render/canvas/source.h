/* The draws of a canvas that was drawn onto another, so that a golden test can blame them. */
#ifndef CEL_CANVAS_SOURCE_H
#define CEL_CANVAS_SOURCE_H

#include <celtree/canvas.h>

/* A shared block: a copy of a canvas's nodes. */
typedef struct cel_source_draws cel_source_draws_t;

/* The draws as they are now. NULL if they are past a bound, or when out of memory. */
const cel_source_draws_t *cel_source_capture(cel_canvas_t *canvas);

/* Lets `node`, which draws `bitmap` on `canvas`, keep that bitmap's draws if there is room. */
void cel_source_attach(cel_canvas_t *canvas, cel_node_t *node, const cel_bitmap_t *bitmap);

/*
 * The draws of the canvas that `node` drew, as they were at that call, in a new scene for the
 * renderer of `canvas`. `node` is in the scene of `canvas`, or in one that this gave. The caller
 * destroys the scene before `canvas` draws again. NULL if they were not kept, or without memory.
 */
cel_scene_t *cel_canvas_node_source(cel_canvas_t *canvas, const cel_node_t *node);

#endif
