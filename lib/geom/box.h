#ifndef CEL_GEOM_BOX_H
#define CEL_GEOM_BOX_H

#include <celtree/geom.h>

#include <math.h>

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double
cel_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double
cel_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double
cel_clamp(double value, double low, double high)
{
    return cel_min(cel_max(value, low), high);
}

static inline cel_point_t
cel_point_mix(cel_point_t from, cel_point_t to, double t)
{
    return (cel_point_t){from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t};
}

static inline double
cel_point_distance(cel_point_t a, cel_point_t b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

#define CEL_BOX_EMPTY ((cel_box_t){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define CEL_BOX_ALL ((cel_box_t){-INFINITY, -INFINITY, INFINITY, INFINITY})

cel_box_t cel_box_add_point(cel_box_t box, cel_point_t point);
cel_box_t cel_box_intersect(cel_box_t first, cel_box_t second);
cel_box_t cel_box_grow(cel_box_t box, double margin);
cel_box_t cel_box_move(cel_box_t box, double x, double y);
bool cel_box_is_finite(cel_box_t box);
bool cel_box_contains(cel_box_t box, cel_point_t point);
bool cel_box_overlaps(cel_box_t first, cel_box_t second);

/* Clockwise from the top left. */
void cel_box_corners(cel_box_t box, cel_point_t corners[4]);

/* The pixels that `box` touches, as far as an int can count them. */
cel_rect_t cel_box_pixels(cel_box_t box);

cel_box_t cel_rect_box(cel_rect_t rect);
cel_rect_t cel_rect_union(cel_rect_t first, cel_rect_t second);

static inline bool
cel_rect_is_empty(cel_rect_t rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/* All zeros if they do not meet. */
static inline cel_rect_t
cel_rect_intersect(cel_rect_t first, cel_rect_t second)
{
    int x = first.x > second.x ? first.x : second.x, y = first.y > second.y ? first.y : second.y;
    double width = cel_min((double)first.x + first.width, (double)second.x + second.width) - x,
           height = cel_min((double)first.y + first.height, (double)second.y + second.height) - y;

    return width > 0 && height > 0 ? (cel_rect_t){x, y, (int)width, (int)height} : (cel_rect_t){0};
}

#endif
