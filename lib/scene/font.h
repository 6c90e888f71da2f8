/* CSS's font shorthand: [style] [small-caps] [weight] [stretch] size[/line-height] families. */
#ifndef CEL_SCENE_FONT_H
#define CEL_SCENE_FONT_H

#include <celtree/base.h>

typedef enum cel_slant {
    CEL_SLANT_NONE,
    CEL_SLANT_ITALIC,
    CEL_SLANT_OBLIQUE
} cel_slant_t;

typedef struct cel_font {
    double size; /* in pixels */
    int weight;  /* 1 to 1000 */
    int stretch; /* 0, ultra-condensed, to 8; 4 is normal */
    cel_slant_t slant;
    bool small_caps;
    const char *families; /* points into the text that was parsed */
} cel_font_t;

enum {
    CEL_FAMILY_SIZE = 256
};

bool cel_font_parse(const char *text, cel_font_t *font);

/* Takes the next name, without its quotes, from a list of families. False at its end. */
bool cel_font_next_family(const char **families, char name[CEL_FAMILY_SIZE]);

#endif
