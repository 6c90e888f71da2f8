#ifndef CEL_GEOM_PATH_H
#define CEL_GEOM_PATH_H

#include <celtree/path.h>

#include "base/error.h"
#include "base/memory.h"
#include "geom/matrix.h"

/* Every subpath starts with a move, and holds more than that. */
typedef enum cel_verb {
    CEL_MOVE,
    CEL_LINE,
    CEL_CURVE,
    CEL_CLOSE
} cel_verb_t;

typedef struct cel_segment {
    cel_verb_t verb;
    cel_point_t controls[2]; /* of a cubic curve */
    cel_point_t to;
} cel_segment_t;

/* A path that no longer changes. */
typedef struct cel_outline {
    const cel_segment_t *segments;
    size_t count;
    cel_box_t hull;        /* around every point, controls included */
    const char *source;    /* the SVG path data that it was read from, if any */
    char *_Atomic written; /* otherwise the data that it was written as, once that is asked for */
} cel_outline_t;

/* Starts as all zeros. A failure sticks until cel_path_build(). */
struct cel_path {
    CEL_ARRAY(cel_segment_t) segments;
    cel_point_t start, current;
    bool has_point, open, failed; /* `open` once the subpath has a segment */
    bool too_long;                /* why it failed, if not for memory */
    /* One allocation that a canvas's hit tests leave, and that cel_path_clear() frees. */
    struct cel_hit_index *_Atomic hit_index;
};

/* Of a path that is built through the public functions. */
enum {
    CEL_MAX_SEGMENTS = 1 << 22
};

void cel_path_move(cel_path_t *builder, cel_point_t to);
void cel_path_line(cel_path_t *builder, cel_point_t to);
void cel_path_curve(cel_path_t *builder, cel_point_t first, cel_point_t second, cel_point_t to);

/* Adds `path` as `matrix` places it. */
void cel_path_append(cel_path_t *builder, const cel_outline_t *path, cel_matrix_t matrix);

/* The path as SVG data, which lasts as long as it does; NULL when out of memory. */
const char *cel_outline_data(const cel_outline_t *outline);

/* These give a shared block, or NULL when out of memory. The second empties the builder. */
const cel_outline_t *cel_path_outline(const cel_path_t *builder, const char *source);
const cel_outline_t *cel_path_build(cel_path_t *builder, const char *source);

/* The same in the caller's memory, which has this size. It must not be asked for its data. */
static inline size_t
cel_path_outline_size(const cel_path_t *builder)
{
    return sizeof(cel_outline_t) + builder->segments.count * sizeof(cel_segment_t);
}

void cel_path_write_outline(const cel_path_t *builder, cel_outline_t *outline);

/* Reads SVG path data into a shared block. */
cel_status_t cel_outline_parse(const char *data, const cel_outline_t **path, cel_error_t *error);

/* The unit circle at each eighth of a turn, clockwise from its right-most point. */
extern const cel_point_t cel_compass[8];

/* How far along its tangents the controls lie, for at most an eighth of the unit circle. */
double cel_arc_reach(cel_point_t from, cel_point_t to);

/* The curve for that arc, as `ellipse` places it. */
static inline cel_segment_t
cel_arc_curve(cel_matrix_t ellipse, cel_point_t from, cel_point_t to, double reach)
{
    cel_point_t first = {from.x - reach * from.y, from.y + reach * from.x};
    cel_point_t second = {to.x + reach * to.y, to.y - reach * to.x};

    return (cel_segment_t){CEL_CURVE,
                           {cel_matrix_apply(ellipse, first), cel_matrix_apply(ellipse, second)},
                           cel_matrix_apply(ellipse, to)};
}

static inline cel_segment_t
cel_arc_segment(cel_matrix_t ellipse, cel_point_t from, cel_point_t to)
{
    return cel_arc_curve(ellipse, from, to, cel_arc_reach(from, to));
}

/* Room for the path of a rectangle or ellipse, so that drawing one allocates nothing. */
typedef struct cel_outline_room {
    cel_outline_t outline;
    cel_segment_t segments[14];
} cel_outline_room_t;

/* Whether it goes once around its hull, in four lines. */
bool cel_outline_is_upright_rectangle(const cel_outline_t *outline);

/* Shrinks corner radii, which are clockwise from the top left, together until they fit. */
void cel_fit_radii(cel_box_t box, double radii[4]);

/* `radii` may be NULL. */
const cel_outline_t *cel_outline_rect(cel_outline_room_t *room, cel_box_t box,
                                      const double radii[4]);
const cel_outline_t *cel_outline_ellipse(cel_outline_room_t *room, cel_box_t box);

#endif
