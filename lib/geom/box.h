#ifndef CEL_GEOM_BOX_H
#define CEL_GEOM_BOX_H

#include "geom/maths.h"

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
    return cel_hypot(a.x - b.x, a.y - b.y);
}

#define CEL_BOX_EMPTY ((cel_box_t){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define CEL_BOX_ALL ((cel_box_t){-INFINITY, -INFINITY, INFINITY, INFINITY})

bool cel_box_contains(cel_box_t box, cel_point_t point);
bool cel_box_overlaps(cel_box_t first, cel_box_t second);

cel_rect_t cel_rect_union(cel_rect_t first, cel_rect_t second);

static inline bool
cel_box_holds(cel_box_t outer, cel_box_t inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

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

/* Every draw calls what follows many times. A macro makes a public function inline in here. */

static inline bool
cel_box_is_empty_inline(cel_box_t box)
{
    return !(box.left <= box.right && box.top <= box.bottom);
}
#define cel_box_is_empty(...) cel_box_is_empty_inline(__VA_ARGS__)

static inline cel_box_t
cel_box_union_inline(cel_box_t first, cel_box_t second)
{
    if (cel_box_is_empty(first))
        return second;
    if (cel_box_is_empty(second))
        return first;
    return (cel_box_t){cel_min(first.left, second.left), cel_min(first.top, second.top),
                       cel_max(first.right, second.right), cel_max(first.bottom, second.bottom)};
}
#define cel_box_union(...) cel_box_union_inline(__VA_ARGS__)

static inline cel_box_t
cel_box_add_point(cel_box_t box, cel_point_t point)
{
    return cel_box_union(box, (cel_box_t){point.x, point.y, point.x, point.y});
}

static inline cel_box_t
cel_box_intersect(cel_box_t first, cel_box_t second)
{
    cel_box_t common = {cel_max(first.left, second.left), cel_max(first.top, second.top),
                        cel_min(first.right, second.right), cel_min(first.bottom, second.bottom)};

    return cel_box_is_empty(common) ? CEL_BOX_EMPTY : common;
}

static inline cel_box_t
cel_box_grow(cel_box_t box, double margin)
{
    if (cel_box_is_empty(box))
        return box;
    return (cel_box_t){box.left - margin, box.top - margin, box.right + margin,
                       box.bottom + margin};
}

static inline cel_box_t
cel_box_move(cel_box_t box, double x, double y)
{
    return (cel_box_t){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline bool
cel_box_is_finite(cel_box_t box)
{
    return isfinite(box.left) && isfinite(box.top) && isfinite(box.right) && isfinite(box.bottom);
}

/* Clockwise from the top left. */
static inline void
cel_box_corners(cel_box_t box, cel_point_t corners[4])
{
    corners[0] = (cel_point_t){box.left, box.top};
    corners[1] = (cel_point_t){box.right, box.top};
    corners[2] = (cel_point_t){box.right, box.bottom};
    corners[3] = (cel_point_t){box.left, box.bottom};
}

/* As floor() and ceil() within the range of pixels, but quick without SSE4. */
static inline int
cel_round_pixel(double coordinate, bool upwards)
{
    const double farthest = 1 << 29, limited = cel_clamp(coordinate, -farthest, farthest);
    const int whole = (int)limited;

    return upwards ? whole + (whole < limited) : whole - (whole > limited);
}

/* The pixels that `box` touches, as far as an int can count them. */
static inline cel_rect_t
cel_box_pixels(cel_box_t box)
{
    if (cel_box_is_empty(box))
        return (cel_rect_t){0};
    int x = cel_round_pixel(box.left, false), y = cel_round_pixel(box.top, false);
    return (cel_rect_t){x, y, cel_round_pixel(box.right, true) - x,
                        cel_round_pixel(box.bottom, true) - y};
}

static inline cel_box_t
cel_rect_box(cel_rect_t rect)
{
    if (cel_rect_is_empty(rect))
        return CEL_BOX_EMPTY;
    return (cel_box_t){rect.x, rect.y, (double)rect.x + rect.width, (double)rect.y + rect.height};
}

#endif
