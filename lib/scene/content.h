/* What a node draws, in its own space. */
#ifndef CEL_SCENE_CONTENT_H
#define CEL_SCENE_CONTENT_H

#include <celtree/property.h>

#include "geom/polygon.h"

/* The pointers in this file are to shared blocks, or NULL. A number that is unset is NaN. */

typedef struct cel_numbers {
    size_t count;
    double items[];
} cel_numbers_t;

/* A colour, or a gradient or pattern. */
typedef struct cel_brush {
    const cel_paint_t *paint;
    cel_color_t color;
    bool set;
} cel_brush_t;

typedef struct cel_style {
    cel_brush_t fill, stroke;
    double line_width, miter_limit, dash_offset;
    const cel_numbers_t *dashes;
    uint8_t even_odd, cap, join, stroke_first;
} cel_style_t;

typedef struct cel_sprite {
    const char *image, *atlas, *frame;
    const cel_numbers_t *source, *trim, *slice;
    cel_brush_t tint;
    bool rotated, tiled, grayscale, frame_pivot, frame_scale;
} cel_sprite_t;

typedef enum cel_align {
    CEL_ALIGN_START,
    CEL_ALIGN_END,
    CEL_ALIGN_LEFT,
    CEL_ALIGN_RIGHT,
    CEL_ALIGN_CENTER
} cel_align_t;

typedef enum cel_baseline {
    CEL_BASELINE_ALPHABETIC,
    CEL_BASELINE_TOP,
    CEL_BASELINE_HANGING,
    CEL_BASELINE_MIDDLE,
    CEL_BASELINE_IDEOGRAPHIC,
    CEL_BASELINE_BOTTOM
} cel_baseline_t;

typedef struct cel_text_content {
    const char *text, *font, *image;
    double line_height, letter_spacing;
    double align_x, align_y, baseline_shift, underline;
    uint8_t align, baseline, right_to_left;
    bool wrap, shrink, markup;
} cel_text_content_t;

typedef struct cel_callback {
    void (*draw)(void); /* a cel_draw_t, which this library cannot name without Cairo */
    void *data;
} cel_callback_t;

/* A shared block. A node copies it before a change while a snapshot holds it. */
typedef struct cel_content {
    cel_kind_t kind;
    double width, height, anchor_x, anchor_y;
    cel_style_t style;
    union {
        const cel_numbers_t *radius;
        const cel_path_t *path;
        cel_sprite_t sprite;
        cel_text_content_t text;
        double zoom;
        const char *file;
        cel_callback_t callback;
    } as;
} cel_content_t;

#define CEL_DEFAULT_FONT "10px sans-serif"

/* It is static, not a shared block. */
const cel_content_t *cel_content_default(cel_kind_t kind);

bool cel_kind_draws(cel_kind_t kind);

/* `natural` is a sprite's source size, which stands in for an unset side; zeros otherwise. */
cel_box_t cel_content_box(const cel_content_t *content, cel_point_t natural);

/* `box` with its origin moved from the content's anchor to `pivot`, unless that is NaN. */
cel_box_t cel_box_on_pivot(cel_box_t box, const cel_content_t *content, cel_point_t pivot);

/* A rect's corner radii, clockwise from the top left. */
void cel_content_radii(const cel_content_t *content, double radii[4]);

/* The path of a rect, ellipse or path, perhaps built in `outline`; NULL if there is none. */
const cel_path_t *cel_content_path(const cel_content_t *content, cel_outline_t *outline);

/* False when there is no stroke. */
bool cel_style_pen(const cel_style_t *style, cel_pen_t *pen);

/* With neither a fill nor a stroke, the fill is black. */
static inline bool
cel_style_fills(const cel_style_t *style)
{
    return style->fill.set || !style->stroke.set;
}

#endif
