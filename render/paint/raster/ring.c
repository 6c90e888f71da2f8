/* Strokes whose two sides are known outlines. */
#include "paint/raster/raster.h"

#include "kind/shapes.h"

static void
trace_rect_ring(cel_lines_t *lines, const void *data)
{
    const cel_ring_t *ring = data;
    cel_outline_room_t room;

    cel_lines_add_fill(
        lines, cel_outline_rect(&room, cel_box_grow(ring->box, ring->reach), ring->outer), 1);
    cel_lines_add_fill(
        lines, cel_outline_rect(&room, cel_box_grow(ring->box, -ring->reach), ring->inner), -1);
}

/* False unless both edges of the stroke are themselves rounded rectangles. */
static bool
offset_corners(cel_ring_t *ring, const cel_content_t *content, const cel_pen_t *pen,
               double shorter_side)
{
    bool is_sharp = pen->join == CEL_JOIN_MITER && pen->miter_limit >= M_SQRT2;
    double radii[4];

    cel_content_radii(content, radii);
    cel_fit_radii(ring->box, radii);
    for (int i = 0; i < 4; i++) {
        if (radii[i] > shorter_side - ring->reach ||
            (radii[i] == 0 && !is_sharp && pen->join != CEL_JOIN_ROUND))
            return false;
        ring->outer[i] = radii[i] == 0 && is_sharp ? 0 : radii[i] + ring->reach;
        ring->inner[i] = cel_max(radii[i] - ring->reach, 0);
    }
    return true;
}

static void
trace_ellipse_ring(cel_lines_t *lines, const void *data)
{
    const cel_ring_t *ring = data;
    cel_point_t radius = {(ring->box.right - ring->box.left) / 2,
                          (ring->box.bottom - ring->box.top) / 2};
    double longer = cel_max(radius.x, radius.y), aspect = longer / cel_min(radius.x, radius.y);
    /* At the pointed ends the normal turns `aspect` times as fast as the angle. */
    int count =
        8 + (int)(M_PI * sqrt((longer + ring->reach * aspect * aspect) *
                              cel_matrix_stretch(lines->matrix) / (2 * CEL_LINE_TOLERANCE)));
    cel_point_t turn = {cos(2 * M_PI / count), sin(2 * M_PI / count)}, unit = {1, 0}, previous[2];

    for (int i = 0; i <= count; i++) {
        cel_point_t normal = {radius.y * unit.x, radius.x * unit.y};
        double scale = ring->reach / sqrt(normal.x * normal.x + normal.y * normal.y);
        for (int edge = 0; edge < 2; edge++) {
            int sign = 1 - 2 * edge;
            cel_point_t point = cel_transform(
                &lines->matrix,
                (cel_point_t){ring->box.left + radius.x * (1 + unit.x) + sign * scale * normal.x,
                              ring->box.top + radius.y * (1 + unit.y) + sign * scale * normal.y});
            if (i > 0)
                lines->add(lines, previous[edge], point, sign);
            previous[edge] = point;
        }
        unit = i + 1 == count ? (cel_point_t){1, 0}
                              : (cel_point_t){unit.x * turn.x - unit.y * turn.y,
                                              unit.x * turn.y + unit.y * turn.x};
    }
}

cel_tracer_t
cel_ring_init(cel_ring_t *ring, const cel_content_t *content, const cel_pen_t *pen)
{
    bool is_rect = content->kind == CEL_KIND_RECT;

    if ((!is_rect && content->kind != CEL_KIND_ELLIPSE) || pen->dash_count)
        return NULL;
    *ring =
        (cel_ring_t){.box = cel_content_box(content, (cel_point_t){0, 0}), .reach = pen->width / 2};
    double width = ring->box.right - ring->box.left, height = ring->box.bottom - ring->box.top;
    double shorter = cel_min(width, height), longer = cel_max(width, height);
    /* An ellipse's inner edge crosses itself once the pen is wider than the tightest bend. */
    if (!(pen->width < (is_rect ? shorter : shorter * shorter / longer)) ||
        (is_rect ? !offset_corners(ring, content, pen, shorter) : longer > 100 * shorter))
        return NULL;
    return is_rect ? trace_rect_ring : trace_ellipse_ring;
}
