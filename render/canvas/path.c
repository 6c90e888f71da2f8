/* The current path. */
#include "canvas/draw.h"

#include <stdlib.h>

/* While a segment is added, the path's loose ends are in the space of the transform. */
typedef struct edit {
    bool converts;
    cel_matrix_t back;
    size_t count;
    cel_point_t ends[2], converted[2];
} edit_t;

/* NULL, as in browsers, while the transform is singular. */
static cel_path_t *
begin_edit(cel_canvas_t *canvas, edit_t *edit)
{
    cel_current_path_t *current = &canvas->current;
    cel_path_t *path = &current->path;
    cel_matrix_t matrix = canvas->state.matrix, forth;

    if (current->outline)
        CEL_REPLACE(current->outline, NULL);
    edit->converts = false;
    if (path->has_point && cel_matrix_is_same(matrix, current->matrix))
        return path;
    if (!cel_matrix_invert(matrix, &forth))
        return NULL;
    if (!path->has_point) {
        current->matrix = matrix;
        return path;
    }
    forth = cel_matrix_multiply(forth, current->matrix);
    *edit = (edit_t){
        true, .count = path->segments.count, .ends = {path->start, path->current},
        .converted = {cel_transform(&forth, path->start), cel_transform(&forth, path->current)}};
    if (!cel_matrix_invert(forth, &edit->back))
        return NULL;
    path->start = edit->converted[0];
    path->current = edit->converted[1];
    return path;
}

/* The ends that were there come back exactly. */
static void
convert_back(const edit_t *edit, cel_point_t *point)
{
    for (size_t i = 0; i < CEL_COUNT(edit->ends); i++) {
        if (point->x == edit->converted[i].x && point->y == edit->converted[i].y) {
            *point = edit->ends[i];
            return;
        }
    }
    *point = cel_transform(&edit->back, *point);
}

static void
end_edit(cel_path_t *path, const edit_t *edit)
{
    if (!edit->converts)
        return;
    for (size_t i = edit->count; i < path->segments.count; i++) {
        cel_segment_t *segment = &path->segments.items[i];
        convert_back(edit, &segment->controls[0]);
        convert_back(edit, &segment->controls[1]);
        convert_back(edit, &segment->to);
    }
    convert_back(edit, &path->start);
    convert_back(edit, &path->current);
}

/* Runs `call`, which adds to `path`. */
#define EDIT(call)                                                                                 \
    do {                                                                                           \
        edit_t edit;                                                                               \
        cel_path_t *path = begin_edit(canvas, &edit);                                              \
        if (path) {                                                                                \
            call;                                                                                  \
            end_edit(path, &edit);                                                                 \
        }                                                                                          \
    } while (0)

void
cel_canvas_begin_path(cel_canvas_t *canvas)
{
    CEL_REPLACE(canvas->current.outline, NULL);
    cel_path_clear(&canvas->current.path);
}

void
cel_canvas_close_path(cel_canvas_t *canvas)
{
    CEL_REPLACE(canvas->current.outline, NULL);
    cel_path_close(&canvas->current.path);
}

void
cel_canvas_move_to(cel_canvas_t *canvas, double x, double y)
{
    EDIT(cel_path_move_to(path, x, y));
}

void
cel_canvas_line_to(cel_canvas_t *canvas, double x, double y)
{
    EDIT(cel_path_line_to(path, x, y));
}

void
cel_canvas_quadratic_curve_to(cel_canvas_t *canvas, double cx, double cy, double x, double y)
{
    EDIT(cel_path_quadratic_curve_to(path, cx, cy, x, y));
}

void
cel_canvas_bezier_curve_to(cel_canvas_t *canvas, double c1x, double c1y, double c2x, double c2y,
                           double x, double y)
{
    EDIT(cel_path_bezier_curve_to(path, c1x, c1y, c2x, c2y, x, y));
}

void
cel_canvas_rect(cel_canvas_t *canvas, double x, double y, double width, double height)
{
    EDIT(cel_path_rect(path, x, y, width, height));
}

cel_status_t
cel_canvas_round_rect(cel_canvas_t *canvas, double x, double y, double width, double height,
                      const cel_point_t *radii, size_t count)
{
    cel_status_t status = CEL_OK;

    EDIT(status = cel_path_round_rect(path, x, y, width, height, radii, count));
    return status == CEL_OK
               ? status
               : CEL_FAIL(&canvas->error, status, "expected one to four radii, none negative");
}

static cel_status_t
check_radius(cel_canvas_t *canvas, cel_status_t status)
{
    return status == CEL_OK ? status
                            : CEL_FAIL(&canvas->error, status, "expected a radius of at least 0");
}

cel_status_t
cel_canvas_ellipse(cel_canvas_t *canvas, double x, double y, double radius_x, double radius_y,
                   double rotation, double start, double end, bool anticlockwise)
{
    cel_status_t status = CEL_OK;

    EDIT(status =
             cel_path_ellipse(path, x, y, radius_x, radius_y, rotation, start, end, anticlockwise));
    return check_radius(canvas, status);
}

cel_status_t
cel_canvas_arc(cel_canvas_t *canvas, double x, double y, double radius, double start, double end,
               bool anticlockwise)
{
    return cel_canvas_ellipse(canvas, x, y, radius, radius, 0, start, end, anticlockwise);
}

cel_status_t
cel_canvas_arc_to(cel_canvas_t *canvas, double x1, double y1, double x2, double y2, double radius)
{
    cel_status_t status = CEL_OK;

    EDIT(status = cel_path_arc_to(path, x1, y1, x2, y2, radius));
    return check_radius(canvas, status);
}

static const cel_outline_t *
outline_under(const cel_path_t *path, cel_matrix_t matrix)
{
    cel_path_t moved = {0};

    if (cel_matrix_is_same(matrix, CEL_IDENTITY))
        return cel_path_outline(path, NULL);
    cel_path_add_path(&moved, path, matrix);
    return cel_path_build(&moved, NULL);
}

cel_status_t
cel_canvas_outline(cel_canvas_t *canvas, const cel_path_t *path, bool in_pixels,
                   const cel_outline_t **outline)
{
    cel_current_path_t *current = &canvas->current;
    cel_matrix_t from = path ? canvas->state.matrix : current->matrix,
                 to = in_pixels ? CEL_IDENTITY : canvas->state.matrix, inverse;

    *outline = NULL;
    if ((path ? path : &current->path)->too_long)
        return CEL_FAIL(&canvas->error, CEL_ERROR_LIMIT, "past the limit of %d segments in a path",
                        CEL_MAX_SEGMENTS);
    if (!cel_matrix_invert(to, &inverse))
        return CEL_OK;
    if (!cel_matrix_is_same(from, to)) {
        *outline = outline_under(path ? path : &current->path, cel_matrix_multiply(inverse, from));
    } else if (path) {
        *outline = cel_path_outline(path, NULL);
    } else {
        /* A fill and a stroke share it. */
        *outline = current->outline =
            current->outline ? current->outline : cel_path_outline(&current->path, NULL);
        cel_shared_retain(*outline);
    }
    if (!*outline)
        return cel_out_of_memory(&canvas->error);
    if (!cel_box_is_finite((*outline)->hull))
        CEL_REPLACE(*outline, NULL);
    return CEL_OK;
}
