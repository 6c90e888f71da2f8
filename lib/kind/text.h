#ifndef CEL_KIND_TEXT_H
#define CEL_KIND_TEXT_H

#include "kind/kind.h"

typedef enum cel_align {
    CEL_ALIGN_START,
    CEL_ALIGN_END,
    CEL_ALIGN_LEFT,
    CEL_ALIGN_RIGHT,
    CEL_ALIGN_CENTER
} cel_align_t;

typedef enum cel_baseline {
    CEL_BASELINE_ALPHABETIC,
    CEL_BASELINE_TOP,
    CEL_BASELINE_HANGING,
    CEL_BASELINE_MIDDLE,
    CEL_BASELINE_IDEOGRAPHIC,
    CEL_BASELINE_BOTTOM
} cel_baseline_t;

typedef enum cel_kerning {
    CEL_KERNING_AUTO,
    CEL_KERNING_NORMAL,
    CEL_KERNING_NONE
} cel_kerning_t;

typedef enum cel_text_rendering {
    CEL_RENDERING_GEOMETRIC, /* the others all fit small text to the pixels */
    CEL_RENDERING_AUTO,
    CEL_RENDERING_QUICK,
    CEL_RENDERING_LEGIBLE
} cel_text_rendering_t;

typedef enum cel_caps {
    CEL_CAPS_NORMAL,
    CEL_CAPS_SMALL,
    CEL_CAPS_ALL_SMALL,
    CEL_CAPS_PETITE,
    CEL_CAPS_ALL_PETITE,
    CEL_CAPS_UNICASE,
    CEL_CAPS_TITLING
} cel_caps_t;

extern const cel_domain_t cel_text_aligns, cel_text_baselines, cel_text_kernings, cel_text_caps,
    cel_text_renderings;

typedef struct cel_text_content {
    const char *text, *font, *bitmap_font, *image, *language;
    double line_height, letter_spacing, word_spacing, max_width;
    double align_x, align_y, baseline_shift, underline;
    uint8_t align, baseline, right_to_left, kerning, caps, rendering;
    bool wrap, shrink, markup;
} cel_text_content_t;

#define CEL_DEFAULT_FONT "10px sans-serif"

static inline const cel_text_content_t *
cel_text_of(const cel_content_t *content)
{
    return cel_content_own(content);
}

#endif
