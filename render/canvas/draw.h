/* The steps of a draw: begin an entry, fill in its content, and end it. */
#ifndef CEL_CANVAS_DRAW_H
#define CEL_CANVAS_DRAW_H

#include "canvas/canvas.h"

/* Its entry is NULL once memory has run out; every step then does nothing, and the last says so. */
typedef struct cel_canvas_draw {
    cel_canvas_t *canvas;
    cel_entry_t *entry;
    cel_point_t origin; /* of the entry, in the space of the transform */
    const cel_bitmap_t *bitmap;
} cel_canvas_draw_t;

/* False if nothing could show of a draw at `origin`. */
bool cel_draw_can_show(const cel_canvas_t *canvas, cel_point_t origin);

/* Whether a rectangle in the space of the transform covers every pixel, uncut. */
bool cel_draw_covers_all(const cel_canvas_t *canvas, cel_box_t box);

/* Makes room in the record for a draw over all of `box`, by dropping it if none of it will show. */
cel_status_t cel_draw_make_room(cel_canvas_t *canvas, cel_box_t box, bool is_opaque);

/* An entry at `origin` under `matrix`. The caller has made room in the record. */
cel_canvas_draw_t cel_draw_begin(cel_canvas_t *canvas, cel_kind_t kind, cel_call_t call,
                                 cel_matrix_t matrix, cel_point_t origin);

/* Takes over a new shared block for the entry, and gives it back. NULL, for a lack of memory, ends
 * it. */
const void *cel_draw_keep(cel_canvas_draw_t *draw, const void *block);

/* Memory that lasts as long as the entry, for a multiple of 8 bytes. NULL has ended it. */
void *cel_draw_allocate(cel_canvas_draw_t *draw, size_t size);

/* Takes over `content`, a shared block of the entry's kind, in the place of the default one. */
void cel_draw_set_content(cel_canvas_draw_t *draw, cel_content_t *content);

/* Sets the fill, or the stroke with its pen, from the state. */
void cel_draw_set_style(cel_canvas_draw_t *draw, bool strokes);

void cel_draw_set_size(cel_canvas_draw_t *draw, double width, double height);
void cel_draw_set_bitmap(cel_canvas_draw_t *draw, const cel_bitmap_t *bitmap);
void cel_draw_set_smoothing(cel_canvas_draw_t *draw);

/* Makes the entry erase what it covers. */
void cel_draw_set_erasing(cel_canvas_draw_t *draw);

/* Applies the state's alpha, filter, shadow and operation, and records the draw. */
cel_status_t cel_draw_end(cel_canvas_draw_t *draw);

/* Sets the members for a stroke but its brush. They borrow from `state`. */
void cel_state_line_style(const cel_canvas_state_t *state, cel_style_t *style);

/* Whether a draw is only laid over what is there, at full strength. */
bool cel_state_is_plain(const cel_canvas_state_t *state);

#endif
