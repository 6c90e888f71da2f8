#ifndef CEL_FORMAT_COCOS_CONTENT_LABEL_H
#define CEL_FORMAT_COCOS_CONTENT_LABEL_H

#include "format/cocos/model/model.h"

/* The engine sets text by these fractions of its size, whatever the font. */
#define COCOS_ASCENT 0.87
#define COCOS_DESCENT 0.26

typedef enum cocos_overflow {
    COCOS_GROW,
    COCOS_CLAMP,
    COCOS_SHRINK,
    COCOS_GROW_DOWN
} cocos_overflow_t;

/* Gives the part for a cc.Label, which `group` owns. */
cel_node_t *cel_cocos_build_label(cocos_import_t *import, const cocos_node_t *node,
                                  const json_t *label, cel_node_t *group);

/* An alignment field as 0 (left or top), 1 or 2. */
int cel_cocos_alignment(const json_t *fields, const char *key, int fallback);

/* How far the baseline lies below the top of a box `height` tall that holds one line. */
double cel_cocos_baseline(int alignment, double height, double font_size);

/* Sets `font` and `textAlign` on `part`, from a Label's or RichText's fields. */
void cel_cocos_set_font(cocos_import_t *import, cel_node_t *part, const json_t *fields, double size,
                        int alignment);

#endif
