#include "geom/box.h"

bool(cel_box_is_empty)(cel_box_t box)
{
    return cel_box_is_empty(box);
}

cel_box_t(cel_box_union)(cel_box_t first, cel_box_t second)
{
    return cel_box_union(first, second);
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

cel_rect_t
cel_rect_union(cel_rect_t first, cel_rect_t second)
{
    return cel_box_pixels(cel_box_union(cel_rect_box(first), cel_rect_box(second)));
}
