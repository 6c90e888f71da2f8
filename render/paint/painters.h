/* The painters, and the steps that they share. All work under the target's current matrix. */
#ifndef CEL_PAINT_PAINTERS_H
#define CEL_PAINT_PAINTERS_H

#include "paint/drawing.h"

/* One for each kind that is drawn. Only `ink` and `paint` must be set; see drawing.h. */
typedef struct cel_painter {
    /* Sets the drawing's `asset`, a shared block, for the lookup's node. */
    cel_status_t (*find_asset)(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error);
    cel_box_t (*ink)(const cel_drawing_t *drawing);
    void (*paint)(const cel_drawing_t *drawing, cel_target_t *target);
    bool (*paints_once)(const cel_drawing_t *drawing);
    bool (*is_solid)(const cel_drawing_t *drawing);
} cel_painter_t;

#define CEL_DECLARE_NO_PAINTER(kind, name)
#define CEL_DECLARE_PAINTER(kind, name) extern const cel_painter_t cel_##name##_painter;
CEL_KINDS(CEL_DECLARE_NO_PAINTER, CEL_DECLARE_PAINTER)

/* `box` grown by the style's stroke, whose corners may be of `any_angle` or else are square. */
cel_box_t cel_with_stroke(cel_box_t box, const cel_style_t *style, bool any_angle);

static inline bool
cel_style_has_one_brush(const cel_style_t *style)
{
    return !style->fill.set || !style->stroke.set;
}

/* From a gradient's or pattern's space to the device. `placement` may be NULL. */
static inline cel_matrix_t
cel_paint_space(cel_matrix_t matrix, const cel_numbers_t *placement)
{
    const double *m = placement ? placement->items : NULL;

    return m ? cel_matrix_multiply(matrix, (cel_matrix_t){m[0], m[1], m[2], m[3], m[4], m[5]})
             : matrix;
}

/*
 * Browsers blend glyphs as if in linear light, which makes pale text bolder. This is how much, for
 * cel_thicken(); 0 for a fill that is left as it is.
 */
static inline uint16_t
cel_thickening(const cel_style_t *style)
{
    cel_color_t color = style->fill.color;

    return style->thickens && !style->fill.paint
               ? (uint16_t)((22U * color.r + 73U * color.g + 7U * color.b) / 255)
               : 0;
}

/* Coverage is in 256ths. */
static inline uint16_t
cel_thicken(uint16_t coverage, uint16_t thickening)
{
    uint16_t partial = (uint16_t)(coverage * (256 - coverage));

    return (uint16_t)(coverage + (uint16_t)((unsigned)partial * thickening >> 16));
}

/* The colour that the target paints for a plain brush. It may scale `alpha` to suit. */
static inline cel_color_t
cel_brush_color(const cel_target_t *target, const cel_brush_t *brush, double *alpha)
{
    if (target->silhouette.a == 0)
        return brush->color;
    *alpha *= brush->color.a / 255.0;
    return target->silhouette;
}

/* Makes the drawing's fill the source. It may narrow the clip. False if it would paint nothing. */
bool cel_set_fill(const cel_drawing_t *drawing, cel_target_t *target);

/* Fills, then strokes, in the drawing's style. NULL stands for its content's outline. */
void cel_paint_path(const cel_drawing_t *drawing, cel_target_t *target, const cel_outline_t *path);

/* Stretches `texels` over `box` with soft edges. */
void cel_paint_picture(const cel_drawing_t *drawing, cel_target_t *target, cel_texels_t texels,
                       cel_box_t box);

/* Whether device coordinates are small enough for a rasteriser's fixed point. */
bool cel_is_near(cel_box_t device);

/* Whether the path may have more dashes than can be in view. */
bool cel_has_many_dashes(const cel_outline_t *path, const cel_pen_t *pen);

/* Likewise for a node's stroke. Dashed text may, unless its `layout` shows otherwise. */
bool cel_may_pass_dash_limit(const cel_content_t *content, const cel_text_layout_t *layout);

/* Geometry of any size: what Cairo's fixed point cannot hold is first cut down to the window. */
void cel_fill_path(cel_target_t *target, const cel_outline_t *path, bool even_odd);
void cel_stroke_path(cel_target_t *target, const cel_outline_t *path, const cel_pen_t *pen);
void cel_clip_to_path(cel_target_t *target, const cel_outline_t *path, bool even_odd);

/* These set the source, with the drawing's alpha in it. False when nothing would be painted. */
bool cel_set_gradient(const cel_drawing_t *drawing, cel_target_t *target, const cel_paint_t *paint);
bool cel_set_conic(const cel_drawing_t *drawing, cel_target_t *target, const cel_paint_t *paint);

/* `placement` takes texels to the node's space. */
bool cel_set_texels(const cel_drawing_t *drawing, cel_target_t *target, cel_texels_t texels,
                    cel_matrix_t placement, cairo_extend_t extend);

/* Takes over `pattern`, whose space `from_device` leads to. */
bool cel_set_device_source(const cel_target_t *target, cairo_pattern_t *pattern,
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
