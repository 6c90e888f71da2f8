#ifndef CEL_CANVAS_CANVAS_H
#define CEL_CANVAS_CANVAS_H

#include "canvas/record.h"
#include "canvas/state.h"
#include "geom/finite.h"
#include "value/font.h"

/* The current path stays in the space that it was begun in. */
typedef struct cel_current_path {
    cel_path_t path;
    cel_matrix_t matrix;
    const cel_outline_t *outline; /* held, until the path changes */
} cel_current_path_t;

struct cel_canvas {
    int width, height;
    cel_canvas_options_t options; /* resolved */
    cel_context_t context;
    bool owns_renderer;

    cel_canvas_state_t state;
    CEL_ARRAY(cel_canvas_state_t) saved;
    cel_current_path_t current;
    cel_record_t record;
    const char *label; /* held */

    cel_lookup_t lookup;
    cel_buffer_t answer; /* of the last getter */
    cel_error_t error;
};

static inline cel_box_t
cel_canvas_box(const cel_canvas_t *canvas)
{
    return (cel_box_t){0, 0, canvas->width, canvas->height};
}

static inline bool
cel_canvas_is_empty(const cel_canvas_t *canvas)
{
    return canvas->width == 0 || canvas->height == 0;
}

/* Refuses a canvas that has no pixels to give. */
cel_status_t cel_canvas_check_pixels(cel_canvas_t *canvas);

/*
 * `path`, or else the current one, in the space of the transform or in pixels. It is NULL if it has
 * no place there, and otherwise the caller releases it.
 */
cel_status_t cel_canvas_outline(cel_canvas_t *canvas, const cel_path_t *path, bool in_pixels,
                                const cel_outline_t **outline);

/* Gives the scene the fonts that are registered now. */
cel_status_t cel_canvas_update_fonts(cel_canvas_t *canvas);

/* `what` is "font" or "colour". */
void cel_canvas_warn_of_ignored(cel_canvas_t *canvas, const char *what, const char *value);

/* Shared blocks; NULL when out of memory. */
const cel_numbers_t *cel_numbers_share(const double *items, size_t count);
const cel_numbers_t *cel_matrix_share(cel_matrix_t matrix);
const char *cel_font_share(const cel_font_t *font);

static inline bool
cel_matrix_is_same(cel_matrix_t first, cel_matrix_t second)
{
    return first.a == second.a && first.b == second.b && first.c == second.c &&
           first.d == second.d && first.tx == second.tx && first.ty == second.ty;
}

#define CEL_IDENTITY ((cel_matrix_t){1, 0, 0, 1, 0, 0})

#endif
