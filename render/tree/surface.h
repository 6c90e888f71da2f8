/* Pixels that stay, for a tree that only grows: what is new is drawn over them. */
#ifndef CEL_TREE_SURFACE_H
#define CEL_TREE_SURFACE_H

#include "tree/bands.h"

/* It starts as all zeros but for its size, which is at most 32767 a side, and the bands' settings.
 */
typedef struct cel_surface {
    int width, height;
    int jobs; /* 0 for one per core */
    cel_bands_t bands;

    uint32_t *pixels;
    bool *is_ready; /* by band: it has been cleared since the last cel_surface_clear() */
    cel_snapshot_t snapshot;
} cel_surface_t;

/*
 * Draws `first`, and all that follows it in the tree, over the pixels: the same ones that
 * cel_render() would give for the whole tree. The ancestors of `first` may clip and place it, but
 * must not be layers; nor may their children have a zIndex. The scene's camera and background are
 * not used. After a failure, some of it may have been drawn.
 */
cel_status_t cel_surface_draw(cel_surface_t *surface, cel_renderer_t *renderer, cel_scene_t *scene,
                              cel_node_t *first, cel_error_t *error);

/*
 * Premultiplied ARGB, `width` to a row, from the top left. Only the rows from `top` up to `bottom`
 * may be read or written. NULL when out of memory.
 */
uint32_t *cel_surface_rows(cel_surface_t *surface, int top, int bottom);

/* Copies `area`, which lies inside the surface, as straight RGBA; a large one on all cores. */
void cel_surface_read(const cel_surface_t *surface, cel_rect_t area, uint8_t *rgba, size_t stride);

/* Makes every pixel transparent, at no cost until they are used. */
void cel_surface_clear(cel_surface_t *surface);

void cel_surface_finish(cel_surface_t *surface);

#endif
