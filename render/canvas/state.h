/* What save() keeps. Its pointers are to shared blocks, which it holds, or are NULL. */
#ifndef CEL_CANVAS_STATE_H
#define CEL_CANVAS_STATE_H

#include <celtree/canvas.h>

#include "scene/node.h"

/* A fill, stroke or shadow style. */
typedef struct cel_canvas_style {
    cel_canvas_paint_t *paint;
    const char *text; /* how a colour that is not a legacy one is given back */
    cel_color_t color;
} cel_canvas_style_t;

/* A length that may depend on the font. */
typedef struct cel_spacing {
    const char *text;
    double pixels, ems;
} cel_spacing_t;

/* A shared block. */
typedef struct cel_canvas_font {
    const char *text;
    double size;
    uint8_t stretch, caps;
} cel_canvas_font_t;

#define CEL_BLEND_INDEX(name, cairo) CEL_BLEND_##cairo,
enum {
    CEL_BLENDS(CEL_BLEND_INDEX) CEL_BLEND_CLEAR
};

typedef struct cel_canvas_state {
    cel_matrix_t matrix;
    cel_canvas_style_t fill, stroke, shadow;
    double alpha, line_width, miter_limit, dash_offset;
    double shadow_blur, shadow_x, shadow_y;
    const cel_numbers_t *dashes;
    const cel_filter_list_t *filters;
    const cel_canvas_font_t *font;
    const char *language;
    cel_spacing_t letter_spacing, word_spacing;
    /* Each of these is an index into its keywords. */
    uint8_t blend, quality, cap, join, antialias;
    uint8_t align, baseline, direction, kerning, stretch, caps, rendering;
    bool smooths;
    size_t scope_count; /* how many scopes there were when it was saved */
} cel_canvas_state_t;

enum {
    CEL_ANTIALIAS_NONE = 1,
    CEL_DIRECTION_RTL = 2,
    CEL_NORMAL_STRETCH = 4
};

void cel_state_init(cel_canvas_state_t *state);
void cel_state_finish(cel_canvas_state_t *state);

/* Puts `block`, and its owner, in the place of the shared block in `field`. */
#define CEL_REPLACE(field, block) (cel_shared_release(field), (field) = (block))

/* The getter and setter of an attribute that is one of `words`. */
#define CEL_KEYWORD_ATTRIBUTE(name, field, words)                                                  \
    void cel_canvas_set_##name(cel_canvas_t *canvas, const char *value)                            \
    {                                                                                              \
        int index = cel_word_index(words, value);                                                  \
        if (index >= 0)                                                                            \
            canvas->state.field = (uint8_t)index;                                                  \
    }                                                                                              \
    const char *cel_canvas_##name(const cel_canvas_t *canvas)                                      \
    {                                                                                              \
        return (words)[canvas->state.field];                                                       \
    }

#endif
