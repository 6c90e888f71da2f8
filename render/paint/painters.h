/* The painters, and the steps that they share. All work under the canvas's current matrix. */
#ifndef CEL_PAINT_PAINTERS_H
#define CEL_PAINT_PAINTERS_H

#include "paint/drawing.h"

void cel_paint_shape(const cel_drawing_t *drawing, cel_canvas_t *canvas);
void cel_paint_text(const cel_drawing_t *drawing, cel_canvas_t *canvas);
void cel_paint_sprite(const cel_drawing_t *drawing, cel_canvas_t *canvas);

/* Fills, then strokes, in the drawing's style. */
void cel_paint_path(const cel_drawing_t *drawing, cel_canvas_t *canvas, const cel_path_t *path);

/* Stretches `texels` over `box` with soft edges. */
void cel_paint_picture(const cel_drawing_t *drawing, cel_canvas_t *canvas, cel_texels_t texels,
                       cel_box_t box);

/* Whether device coordinates are small enough for a rasteriser's fixed point. */
bool cel_is_near(cel_box_t device);

/* Geometry of any size: what Cairo's fixed point cannot hold is first cut down to the window. */
void cel_fill_path(cel_canvas_t *canvas, const cel_path_t *path, bool even_odd);
void cel_stroke_path(cel_canvas_t *canvas, const cel_path_t *path, const cel_pen_t *pen);
void cel_clip_to_path(cel_canvas_t *canvas, const cel_path_t *path);

/* These set the source, with the drawing's alpha in it. False when nothing would be painted. */
bool cel_set_gradient(const cel_drawing_t *drawing, cel_canvas_t *canvas, const cel_paint_t *paint);
bool cel_set_conic(const cel_drawing_t *drawing, cel_canvas_t *canvas, const cel_paint_t *paint);

/* `placement` takes texels to the node's space. */
bool cel_set_texels(const cel_drawing_t *drawing, cel_canvas_t *canvas, cel_texels_t texels,
                    cel_matrix_t placement, cairo_extend_t extend);

/* Takes over `pattern`, whose space `from_device` leads to. */
bool cel_set_device_source(const cel_canvas_t *canvas, cairo_pattern_t *pattern,
                           cel_matrix_t from_device);

/*
 * Cairo repeats on both axes or on neither. A pattern for one axis gets a transparent margin on the
 * other, for its edge to fade into, and is cut off there.
 */
static inline cel_point_t
cel_pattern_margin(cel_repeat_t repeat)
{
    return (cel_point_t){repeat == CEL_REPEAT_Y, repeat == CEL_REPEAT_X};
}

/*
 * Skia takes the texel before a tie; a little slack makes rounding errors ties too. It is in
 * texels, of which a pixel spans `rate`, and never more than a sixteenth of a pixel.
 */
static inline double
cel_nearest_bias(double rate)
{
    return cel_min(1.0 / 512, rate / 16);
}

/* Samples in doubles, for where a texel is too large for pixman. The surface covers `area`. */
cairo_surface_t *cel_magnify(cairo_surface_t *image, cel_matrix_t from_device, cel_rect_t area,
                             cairo_extend_t extend, bool nearest);

/* Past this many texels to a pixel, pixman's fixed point fails; the image is a sliver by then. */
enum {
    CEL_MAX_TEXELS_PER_PIXEL = 10000
};

#endif
