/* What a node draws, in its own space. */
#ifndef CEL_KIND_CONTENT_H
#define CEL_KIND_CONTENT_H

#include "value/value.h"

typedef struct cel_style {
    cel_brush_t fill, stroke;
    double line_width, miter_limit, dash_offset;
    const cel_numbers_t *dashes;
    const cel_numbers_t *fill_matrix, *stroke_matrix; /* of a gradient or pattern */
    uint8_t even_odd, cap, join, stroke_first;
    bool thickens; /* of text */
} cel_style_t;

/*
 * The start of a shared block, which goes on with its kind's own struct. A node copies it before a
 * change while a snapshot holds it.
 */
typedef struct cel_content {
    cel_kind_t kind;
    double width, height, anchor_x, anchor_y;
    cel_style_t style;
} cel_content_t;

static inline const void *
cel_content_own(const cel_content_t *content)
{
    return content + 1;
}

/* The rows for the box, and for the style. */
extern const cel_property_t cel_box_properties[], cel_style_properties[];

extern const cel_domain_t cel_any_matrix, cel_fill_rules;

/* For a row of `kind`, whose own struct is `type`. */
#define CEL_OWN(kind, type, field)                                                                 \
    .kinds = 1U << (kind), .storage = CEL_IN_CONTENT,                                              \
    .offset = sizeof(cel_content_t) + offsetof(type, field)

/* A shared block with its defaults, or a copy of `content`; NULL when out of memory. */
cel_content_t *cel_content_create(cel_kind_t kind, const cel_content_t *content);

/* What every kind starts with. It has no own struct after it. */
extern const cel_content_t cel_plain_content;

/* `natural` is the size that stands in for an unset side; zeros for none. */
cel_box_t cel_content_box(const cel_content_t *content, cel_point_t natural);

static inline bool
cel_content_is_anchored(const cel_content_t *content)
{
    return content->anchor_x != 0 || content->anchor_y != 0;
}

/* `box` with its origin moved from the content's anchor to `pivot`, unless that is NaN. */
cel_box_t cel_box_on_pivot(cel_box_t box, const cel_content_t *content, cel_point_t pivot);

/* Its shape, perhaps built in `room`; NULL if it has none. */
const cel_outline_t *cel_content_outline(const cel_content_t *content, cel_outline_room_t *room);

/* False when there is no stroke. */
bool cel_style_pen(const cel_style_t *style, cel_pen_t *pen);

/* With neither a fill nor a stroke, the fill is black. */
static inline bool
cel_style_fills(const cel_style_t *style)
{
    return style->fill.set || !style->stroke.set;
}

#endif
