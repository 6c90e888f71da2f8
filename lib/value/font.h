/* CSS's font shorthand: [style] [small-caps] [weight] [stretch] size[/line-height] families. */
#ifndef CEL_VALUE_FONT_H
#define CEL_VALUE_FONT_H

#include "base/buffer.h"

typedef enum cel_slant {
    CEL_SLANT_NONE,
    CEL_SLANT_ITALIC,
    CEL_SLANT_OBLIQUE
} cel_slant_t;

/* The line height is checked and dropped, as in Canvas2D. */
typedef struct cel_font {
    double size;   /* in pixels */
    double weight; /* 1 to 1000 */
    int stretch;   /* 0, ultra-condensed, to 8; 4 is normal */
    cel_slant_t slant;
    double angle; /* of an oblique font, in degrees; NaN if none is given */
    bool small_caps;
    const char *families; /* points into the text that was parsed, or to a constant */

    /*
     * False for a slip that scenes may have and a browser refuses: a repeated keyword, a bad line
     * height, a last comma, or a family that needs quotes, as Press Start 2P does.
     */
    bool is_valid_css;
} cel_font_t;

enum {
    CEL_FAMILY_SIZE = 256
};

/* The names of the stretches, up to a NULL. */
extern const char *const cel_font_stretches[];
double cel_font_stretch_percent(int stretch);

bool cel_font_parse(const char *text, cel_font_t *font);

/* Takes the next name, without quotes and escapes, from a list of families. False at its end. */
bool cel_font_next_family(const char **families, char name[CEL_FAMILY_SIZE]);

/* Adds the font as Canvas2D's `font` attribute gives it back. */
void cel_font_serialize(const cel_font_t *font, cel_buffer_t *text);

#endif
