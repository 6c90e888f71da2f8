/* How to draw and compare each shot of a scene, as its `test` key says. */
#ifndef CEL_GOLDEN_SUITE_SHOT_SETTINGS_H
#define CEL_GOLDEN_SUITE_SHOT_SETTINGS_H

#include <celtree/golden.h>

#include "base/memory.h"
#include "format/json.h"

enum {
    CEL_LABEL_SIZE = 160
};

/* It borrows from the suite's options and from the `test` key. */
typedef struct cel_shot_settings {
    char label[CEL_LABEL_SIZE]; /* tells the shot from the scene's others; "" for the plain one */
    char file_label[3 * CEL_LABEL_SIZE]; /* the same, as part of its golden's name */
    const char *animation, *camera, *level;
    double time, scale;
    int width, height;
    bool has_background, strict;
    bool is_timed; /* it has a "time", which without an animation is on the timeline */
    cel_color_t background;
    cel_diff_options_t diff;
    const json_t *levels[2]; /* `test` and the shot, or NULL: `set` and `ignore` of both apply */
} cel_shot_settings_t;

typedef CEL_ARRAY(cel_shot_settings_t) cel_shot_list_t;

/* What the options alone ask for. */
cel_shot_settings_t cel_shot_settings_of_options(const cel_suite_options_t *options);

/* Adds `base` as changed by each shot of `test`, which may be NULL. The context is resolved. */
cel_status_t cel_shot_list_read(const cel_context_t *context, json_t *test,
                                const cel_place_t *place, cel_shot_settings_t base,
                                cel_shot_list_t *list, cel_error_t *error);

/* Reads a region that `ignore` lists. */
cel_status_t cel_ignored_region_read(const json_t *json, const cel_place_t *place,
                                     cel_rect_t *region, cel_error_t *error);

#endif
