/*
 * The lines of a canvas's manifest. In a long one, a draw that is like an earlier one is
 * `[-N, x, y]`: the draw N lines up, in another place. The properties that differ besides, and the
 * bounds, may follow.
 */
#ifndef CEL_GOLDEN_BLAME_DRAW_LINES_H
#define CEL_GOLDEN_BLAME_DRAW_LINES_H

#include "format/json.h"
#include "golden/blame/manifest.h"

/* It starts as all zeros but for `repeats`. */
typedef struct cel_draw_lines {
    bool repeats;
    size_t count;
    cel_map_t shapes, models;
} cel_draw_lines_t;

typedef enum cel_line_rest {
    CEL_LINE_WHOLE,
    CEL_LINE_NEEDS_BOUNDS,
    CEL_LINE_NEEDS_BOUNDS_AND_FILES
} cel_line_rest_t;

/* Starts the line of `node`, which draws `files`. Lack of memory fails `text`. */
cel_line_rest_t cel_draw_line_start(cel_draw_lines_t *lines, const cel_node_t *node, size_t depth,
                                    const char *files, cel_buffer_t *text);
void cel_draw_lines_finish(cel_draw_lines_t *lines);

/* Writes out each of those short lines in full, and gives the paths of version 1 their shapes. */
cel_status_t cel_draw_lines_expand(json_t *nodes, const cel_place_t *place, cel_error_t *error);

#endif
