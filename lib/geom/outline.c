#include "geom/path.h"

/* The unit circle at each eighth of a turn, clockwise from its right-most point. */
static const cel_point_t compass[8] = {
    {1, 0},  {M_SQRT1_2, M_SQRT1_2},   {0, 1},  {-M_SQRT1_2, M_SQRT1_2},
    {-1, 0}, {-M_SQRT1_2, -M_SQRT1_2}, {0, -1}, {M_SQRT1_2, -M_SQRT1_2},
};

static void
add(cel_outline_t *outline, cel_segment_t segment)
{
    outline->segments[outline->path.count++] = segment;
}

static void
begin(cel_outline_t *outline, cel_box_t box, cel_point_t start)
{
    outline->path = (cel_path_t){outline->segments, 0, box, NULL};
    add(outline, (cel_segment_t){.verb = CEL_MOVE, .to = start});
}

static void
add_eighths(cel_outline_t *outline, cel_matrix_t ellipse, int first, int count)
{
    for (int i = first; i < first + count; i++)
        add(outline, cel_arc_segment(ellipse, compass[i % 8], compass[(i + 1) % 8]));
}

static const cel_path_t *
end(cel_outline_t *outline)
{
    cel_box_t box = outline->path.hull;

    add(outline, (cel_segment_t){.verb = CEL_CLOSE, .to = outline->segments[0].to});
    if (box.left == box.right && box.top == box.bottom)
        outline->path = (cel_path_t){.hull = CEL_BOX_EMPTY};
    return &outline->path;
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

const cel_path_t *
cel_outline_rect(cel_outline_t *outline, cel_box_t box, const double radii[4])
{
    static const cel_point_t inward[4] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    cel_point_t corners[4];
    double fitted[4] = {0};

    if (radii)
        cel_fit_radii(box, memcpy(fitted, radii, sizeof fitted));
    cel_box_corners(box, corners);
    begin(outline, box, (cel_point_t){box.left + fitted[0], box.top});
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
            add(outline,
                (cel_segment_t){.verb = CEL_LINE, .to = cel_matrix_apply(circle, compass[eighth])});
        if (radius > 0)
            add_eighths(outline, circle, eighth, 2);
    }
    return end(outline);
}

const cel_path_t *
cel_outline_ellipse(cel_outline_t *outline, cel_box_t box)
{
    double x = (box.right - box.left) / 2, y = (box.bottom - box.top) / 2;
    cel_matrix_t ellipse = {x, 0, 0, y, box.left + x, box.top + y};

    begin(outline, box, cel_matrix_apply(ellipse, compass[0]));
    add_eighths(outline, ellipse, 0, 8);
    return end(outline);
}
