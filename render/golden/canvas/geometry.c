#include "golden/canvas/geometry.h"

#include "base/text.h"
#include "geom/box.h"
#include "golden/blame/shape.h"

#include <math.h>

#define SAME (5 * CEL_DRAW_PRECISION)

bool
cel_change_is_geometric(const cel_record_change_t *change)
{
    static const char *const keys[] = {"x", "y", "width", "height", "box", "shape", "matrix", NULL};

    return change->kind == CEL_CAUSE_PROPERTY && cel_word_index(keys, change->key) >= 0;
}

/* Two decimals, or as many more as it takes to show `difference`. */
static double
shown(double number, double difference)
{
    double steps = 100;

    while (steps * CEL_DRAW_PRECISION < 1 && fabs(difference) * steps < 1)
        steps *= 10;
    return round(number * steps) / steps + 0.0;
}

static void
add_number(cel_buffer_t *text, const char *before, double number, double difference)
{
    cel_buffer_text(text, before);
    cel_buffer_number(text, shown(number, difference));
}

static void
add_pair(cel_buffer_t *text, const char *name, double before, double after)
{
    cel_buffer_printf(text, "%s%s", text->size ? ", " : "", name);
    add_number(text, " ", before, after - before);
    add_number(text, " → ", after, after - before);
}

static bool
tell(cel_geometry_step_t *step, const char *name, double before, double after)
{
    if (fabs(after - before) <= SAME)
        return false;
    if (!step->property)
        *step =
            (cel_geometry_step_t){step->words, step->shared, step->is_move, name, before, after};
    add_pair(&step->words, name, before, after);
    return true;
}

static void
tell_move(cel_geometry_step_t *step, const char *name, double before, double after)
{
    if (!tell(step, name, before, after) || !step->is_move)
        return;
    cel_buffer_printf(&step->shared, "%s%s", step->shared.size ? ", " : "", name);
    add_number(&step->shared, after > before ? " +" : " ", after - before, after - before);
}

/* A box that grows from one of its edges has not moved. */
static void
tell_box(cel_geometry_step_t *step, cel_box_t old, cel_box_t new)
{
    bool is_wider = tell(step, "width", old.right - old.left, new.right - new.left),
         is_taller = tell(step, "height", old.bottom - old.top, new.bottom - new.top);

    step->is_move = !is_wider && !is_taller;
    cel_buffer_add(&step->shared, step->words.data, step->words.size);
    if (!is_wider || fabs(new.right - old.right) > SAME)
        tell_move(step, "x", old.left, new.left);
    if (!is_taller || fabs(new.bottom - old.bottom) > SAME)
        tell_move(step, "y", old.top, new.top);
}

static double
gap(cel_point_t first, cel_point_t second)
{
    return cel_max(fabs(first.x - second.x), fabs(first.y - second.y));
}

static void
add_point(cel_buffer_t *text, const char *before, cel_point_t point, double difference)
{
    cel_buffer_text(text, before);
    add_number(text, "(", point.x, difference);
    add_number(text, ", ", point.y, difference);
    cel_buffer_text(text, ")");
}

/* Counts the places that the ends of segments have left, and gives the last such segment. */
static size_t
count_moved_points(const cel_outline_t *old, const cel_outline_t *new, size_t *last)
{
    size_t count = 0;

    for (size_t i = 0; i < new->count; i++) {
        cel_point_t from = old->segments[i].to;
        if (new->segments[i].verb == CEL_CLOSE || gap(from, new->segments[i].to) <= 20 * SAME ||
            (count > 0 && gap(from, old->segments[*last].to) <= SAME))
            continue;
        count++;
        *last = i;
    }
    return count;
}

static void
tell_paths(cel_geometry_step_t *step, const cel_outline_t *old, const cel_outline_t *new,
           cel_box_t from, cel_box_t to)
{
    size_t last = 0, moved = old->count == new->count ? count_moved_points(old, new, &last) : 0;

    if (moved == 1) {
        cel_point_t before = old->segments[last].to, after = new->segments[last].to;
        cel_buffer_printf(&step->words, "point %zu", last + 1);
        add_point(&step->words, " ", before, gap(before, after));
        add_point(&step->words, " → ", after, gap(before, after));
        cel_buffer_text(&step->shared, "a point moved");
        return;
    }
    tell_box(step, from, to);
    if (step->words.size > 0)
        return;
    step->is_move = false;
    if (old->count != new->count)
        tell(step, "points", (double)old->count, (double)new->count);
    else if (moved > 0)
        cel_buffer_printf(&step->words, "%zu of its %zu points moved", moved, new->count);
    else
        cel_buffer_text(&step->words, "its curves changed");
    cel_buffer_text(&step->shared, "path changed");
}

static void
add_matrix(cel_buffer_t *text, const char *before, cel_matrix_t matrix, double difference)
{
    const double numbers[] = {matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty};

    cel_buffer_text(text, before);
    for (size_t i = 0; i < CEL_COUNT(numbers); i++)
        add_number(text, i ? ", " : "[", numbers[i], i < 4 ? difference : 1);
    cel_buffer_text(text, "]");
}

static double
linear_gap(cel_matrix_t first, cel_matrix_t second)
{
    return cel_max(gap((cel_point_t){first.a, first.b}, (cel_point_t){second.a, second.b}),
                   gap((cel_point_t){first.c, first.d}, (cel_point_t){second.c, second.d}));
}

/* A draw that is only scaled or mirrored otherwise is told by its box, if it has one. */
static bool
is_told_by_matrix(const cel_node_record_t *record, cel_matrix_t old, cel_matrix_t new)
{
    bool is_scaled = old.b == 0 && old.c == 0 && new.b == 0 && new.c == 0 && old.a *new.a > 0 &&
                     old.d *new.d > 0;

    return linear_gap(old, new) > 0 && (!is_scaled || cel_node_kind(record->node) == CEL_KIND_TEXT);
}

void
cel_geometry_step(const cel_node_record_t *old, const cel_node_record_t *new,
                  cel_geometry_step_t *step)
{
    const cel_matrix_t then = cel_draw_matrix(old->properties),
                       now = cel_draw_matrix(new->properties);
    const cel_box_t from = cel_matrix_apply_box(then, cel_draw_box(old->properties)),
                    to = cel_matrix_apply_box(now, cel_draw_box(new->properties));

    if (is_told_by_matrix(new, then, now)) {
        add_matrix(&step->words, "transform ", then, linear_gap(then, now));
        add_matrix(&step->words, " → ", now, linear_gap(then, now));
        cel_buffer_text(&step->shared, "transform changed");
        return;
    }
    const json_t *shape = json_object_get(new->properties, "shape");
    bool has_other_shape = shape && !json_equal(shape, json_object_get(old->properties, "shape"));
    const cel_outline_t *before = has_other_shape ? cel_draw_path(old->properties, then) : NULL,
                        *after = before ? cel_draw_path(new->properties, now) : NULL;
    if (after)
        tell_paths(step, before, after, from, to);
    else
        tell_box(step, from, to);
    cel_shared_release(before);
    cel_shared_release(after);
}

static double
path_distance(const cel_outline_t *old, const cel_outline_t *new)
{
    double most = 0;

    if (!old || !new || old->count != new->count)
        return INFINITY;
    for (size_t i = 0; most < INFINITY && i < new->count; i++) {
        const cel_segment_t *first = &old->segments[i], *second = &new->segments[i];
        most = first->verb == second->verb ? cel_max(most, gap(first->to, second->to)) : INFINITY;
        for (int j = 0; first->verb == CEL_CURVE && j < 2; j++)
            most = cel_max(most, gap(first->controls[j], second->controls[j]));
    }
    return most;
}

double
cel_geometry_distance(const cel_node_record_t *old, const cel_node_record_t *new)
{
    const cel_matrix_t then = cel_draw_matrix(old->properties),
                       now = cel_draw_matrix(new->properties);
    const cel_box_t from = cel_matrix_apply_box(then, cel_draw_box(old->properties)),
                    to = cel_matrix_apply_box(now, cel_draw_box(new->properties));

    if (linear_gap(then, now) > 2e-8)
        return INFINITY;
    if (!json_object_get(new->properties, "shape"))
        return cel_max(
            gap((cel_point_t){from.left, from.top}, (cel_point_t){to.left, to.top}),
            gap((cel_point_t){from.right, from.bottom}, (cel_point_t){to.right, to.bottom}));
    const cel_outline_t *before = cel_draw_path(old->properties, then),
                        *after = cel_draw_path(new->properties, now);
    double distance = path_distance(before, after);
    cel_shared_release(before);
    cel_shared_release(after);
    return distance;
}
