#include "geom/box.h"

bool
cel_box_is_empty(cel_box_t box)
{
    return !(box.left <= box.right && box.top <= box.bottom);
}

cel_box_t
cel_box_union(cel_box_t first, cel_box_t second)
{
    if (cel_box_is_empty(first))
        return second;
    if (cel_box_is_empty(second))
        return first;
    return (cel_box_t){cel_min(first.left, second.left), cel_min(first.top, second.top),
                       cel_max(first.right, second.right), cel_max(first.bottom, second.bottom)};
}

cel_box_t
cel_box_add_point(cel_box_t box, cel_point_t point)
{
    return cel_box_union(box, (cel_box_t){point.x, point.y, point.x, point.y});
}

cel_box_t
cel_box_intersect(cel_box_t first, cel_box_t second)
{
    cel_box_t common = {cel_max(first.left, second.left), cel_max(first.top, second.top),
                        cel_min(first.right, second.right), cel_min(first.bottom, second.bottom)};

    return cel_box_is_empty(common) ? CEL_BOX_EMPTY : common;
}

cel_box_t
cel_box_grow(cel_box_t box, double margin)
{
    if (cel_box_is_empty(box))
        return box;
    return (cel_box_t){box.left - margin, box.top - margin, box.right + margin,
                       box.bottom + margin};
}

cel_box_t
cel_box_move(cel_box_t box, double x, double y)
{
    return (cel_box_t){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

bool
cel_box_is_finite(cel_box_t box)
{
    return isfinite(box.left) && isfinite(box.top) && isfinite(box.right) && isfinite(box.bottom);
}

bool
cel_box_contains(cel_box_t box, cel_point_t point)
{
    return point.x >= box.left && point.x <= box.right && point.y >= box.top &&
           point.y <= box.bottom;
}

bool
cel_box_overlaps(cel_box_t first, cel_box_t second)
{
    return !cel_box_is_empty(cel_box_intersect(first, second));
}

void
cel_box_corners(cel_box_t box, cel_point_t corners[4])
{
    corners[0] = (cel_point_t){box.left, box.top};
    corners[1] = (cel_point_t){box.right, box.top};
    corners[2] = (cel_point_t){box.right, box.bottom};
    corners[3] = (cel_point_t){box.left, box.bottom};
}

static int
to_pixel(double coordinate)
{
    const double farthest = 1 << 29;

    return (int)cel_clamp(coordinate, -farthest, farthest);
}

cel_rect_t
cel_box_pixels(cel_box_t box)
{
    if (cel_box_is_empty(box))
        return (cel_rect_t){0};
    int x = to_pixel(floor(box.left)), y = to_pixel(floor(box.top));
    return (cel_rect_t){x, y, to_pixel(ceil(box.right)) - x, to_pixel(ceil(box.bottom)) - y};
}

cel_box_t
cel_rect_box(cel_rect_t rect)
{
    if (cel_rect_is_empty(rect))
        return CEL_BOX_EMPTY;
    return (cel_box_t){rect.x, rect.y, (double)rect.x + rect.width, (double)rect.y + rect.height};
}

cel_rect_t
cel_rect_union(cel_rect_t first, cel_rect_t second)
{
    return cel_box_pixels(cel_box_union(cel_rect_box(first), cel_rect_box(second)));
}
