#include "geom/path.h"

const cel_point_t cel_compass[8] = {
    {1, 0},  {M_SQRT1_2, M_SQRT1_2},   {0, 1},  {-M_SQRT1_2, M_SQRT1_2},
    {-1, 0}, {-M_SQRT1_2, -M_SQRT1_2}, {0, -1}, {M_SQRT1_2, -M_SQRT1_2},
};

static void
add(cel_outline_room_t *room, cel_segment_t segment)
{
    room->segments[room->outline.count++] = segment;
}

static void
begin(cel_outline_room_t *room, cel_box_t box, cel_point_t start)
{
    room->outline = (cel_outline_t){room->segments, 0, box, NULL};
    add(room, (cel_segment_t){.verb = CEL_MOVE, .to = start});
}

static void
add_eighths(cel_outline_room_t *room, cel_matrix_t ellipse, int first, int count)
{
    const double reach = cel_arc_reach(cel_compass[0], cel_compass[1]);

    for (int i = first; i < first + count; i++)
        add(room, cel_arc_curve(ellipse, cel_compass[i % 8], cel_compass[(i + 1) % 8], reach));
}

static const cel_outline_t *
end(cel_outline_room_t *room)
{
    cel_box_t box = room->outline.hull;

    add(room, (cel_segment_t){.verb = CEL_CLOSE, .to = room->segments[0].to});
    if (box.left == box.right && box.top == box.bottom)
        room->outline = (cel_outline_t){.hull = CEL_BOX_EMPTY};
    return &room->outline;
}

void
cel_fit_radii(cel_box_t box, double radii[4])
{
    double fit = 1;

    for (int i = 0; i < 4; i++) {
        double side = i % 2 ? box.bottom - box.top : box.right - box.left,
               needed = radii[i] + radii[(i + 1) % 4];
        if (needed > side)
            fit = cel_min(fit, side / needed);
    }
    for (int i = 0; i < 4; i++)
        radii[i] *= fit;
}

const cel_outline_t *
cel_outline_rect(cel_outline_room_t *room, cel_box_t box, const double radii[4])
{
    static const cel_point_t inward[4] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    cel_point_t corners[4];
    double fitted[4] = {0};

    if (radii)
        cel_fit_radii(box, memcpy(fitted, radii, sizeof fitted));
    cel_box_corners(box, corners);
    begin(room, box, (cel_point_t){box.left + fitted[0], box.top});
    for (int side = 1; side <= 4; side++) {
        int corner = side % 4, eighth = (4 + 2 * corner) % 8;
        double radius = fitted[corner];
        cel_matrix_t circle = {radius,
                               0,
                               0,
                               radius,
                               corners[corner].x + inward[corner].x * radius,
                               corners[corner].y + inward[corner].y * radius};
        if (radius > 0 || corner != 0)
            add(room, (cel_segment_t){.verb = CEL_LINE,
                                      .to = cel_matrix_apply(circle, cel_compass[eighth])});
        if (radius > 0)
            add_eighths(room, circle, eighth, 2);
    }
    return end(room);
}

const cel_outline_t *
cel_outline_ellipse(cel_outline_room_t *room, cel_box_t box)
{
    double x = (box.right - box.left) / 2, y = (box.bottom - box.top) / 2;
    cel_matrix_t ellipse = {x, 0, 0, y, box.left + x, box.top + y};

    begin(room, box, cel_matrix_apply(ellipse, cel_compass[0]));
    add_eighths(room, ellipse, 0, 8);
    return end(room);
}

bool
cel_outline_is_upright_rectangle(const cel_outline_t *outline)
{
    const cel_segment_t *corners = outline->segments;

    if (outline->count != 5 || corners[4].verb == CEL_CURVE || corners[4].to.x != corners[0].to.x ||
        corners[4].to.y != corners[0].to.y)
        return false;
    bool starts_level = corners[1].to.y == corners[0].to.y;
    for (int i = 1; i < 4; i++)
        if (corners[i].verb != CEL_LINE)
            return false;
    for (int i = 1; i < 5; i++)
        if (starts_level == i % 2 ? corners[i].to.y != corners[i - 1].to.y
                                  : corners[i].to.x != corners[i - 1].to.x)
            return false;
    return true;
}
