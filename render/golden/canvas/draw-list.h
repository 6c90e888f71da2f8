/*
 * A canvas's draws as one flat list, which is what its manifest holds. Without groups, wrapping
 * draws in a save() or a clip() does not make them other draws. A clip is two marks in the list.
 * Where another canvas is first drawn, its own list hangs below that draw, in a group.
 */
#ifndef CEL_GOLDEN_CANVAS_DRAW_LIST_H
#define CEL_GOLDEN_CANVAS_DRAW_LIST_H

#include <celtree/canvas.h>

#include "golden/blame/blame.h"

#define CEL_END_OF_CLIP "end of clip"

typedef struct cel_listed_draw {
    const char *label;
    cel_node_t
        *node; /* in `drawn`, or NULL if it is another canvas's; a clip's marks have its group */
} cel_listed_draw_t;

/* It borrows from the canvas, which must not change meanwhile. */
typedef struct cel_draw_list {
    cel_canvas_t *canvas;
    cel_renderer_t *renderer;
    cel_scene_t *flat;
    cel_scene_t *drawn;                 /* a copy with the groups, to try changes on */
    CEL_ARRAY(cel_listed_draw_t) draws; /* for each node of the flat scene but its root */
    cel_image_t *picture;               /* of `drawn`, once an undone change is compared with it */
    CEL_ARRAY(cel_scene_t *) sources;   /* the other canvases, which own some labels */
    cel_map_t pictures;                 /* the names of those that have been looked into */
} cel_draw_list_t;

/* Finish it whatever this returns. */
cel_status_t cel_draw_list_init(cel_draw_list_t *list, cel_canvas_t *canvas, cel_error_t *error);
void cel_draw_list_finish(cel_draw_list_t *list);

/* The draw that a record of the flat scene's manifest stands for; NULL for none or the root. */
const cel_listed_draw_t *cel_draw_list_find(const cel_draw_list_t *list,
                                            const cel_node_record_t *record);

/* Whether a change is only to how another canvas is listed, or to pixels that its draws explain. */
bool cel_change_follows_from_source(const cel_record_change_t *change);

/* Whether the record is one of a clip's marks. */
bool cel_record_is_clip(const cel_node_record_t *record);

/* A node with the record's properties, which the caller owns; or NULL. */
cel_node_t *cel_record_revive(const cel_node_record_t *record);

/* Whether undoing the change to this one draw would leave every pixel as it is. False in doubt. */
bool cel_draw_list_hides(cel_draw_list_t *list, const cel_record_change_t *change);

#endif
