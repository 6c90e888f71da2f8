/* An element's properties after the cascade, with var() replaced and invalid values dropped. */
#ifndef CEL_SVG_STYLE_H
#define CEL_SVG_STYLE_H

#include "svg/css.h"

typedef enum cel_svg_type {
    CEL_SVG_ANY,
    CEL_SVG_WORD, /* one of the row's words, which every other type takes too */
    CEL_SVG_NUMBER,
    CEL_SVG_LENGTH,
    CEL_SVG_SIZE, /* a length that is not negative */
    CEL_SVG_SIZES,
    CEL_SVG_COLOR,
    CEL_SVG_PAINT,
    CEL_SVG_REFUSED /* anything but the row's words would be drawn wrongly */
} cel_svg_type_t;

enum {
    CEL_SVG_INHERITED = 1,
    CEL_SVG_OURS = 2,     /* librsvg is given its effect, if anything, and not the property */
    CEL_SVG_CSS_ONLY = 4, /* it is no attribute */
    CEL_SVG_GEOMETRY = 8, /* CSS sets it only on shapes and images */
    CEL_SVG_OF_TEXT = 16
};

/* The constant, name, type, flags (I, O, C, G and T, as above) and words. In the order of strcmp().
 */
/* clang-format off */
#define CEL_SVG_PROPERTIES(X) \
    X(UNKNOWN, CEL_CSS_UNKNOWN, REFUSED, O | C, "") \
    X(ALIGNMENT_BASELINE, "alignment-baseline", ANY, O, "") \
    X(ANIMATION, "animation", ANY, O | C, "") \
    X(BACKGROUND, "background", ANY, O | C, "") \
    X(BASELINE_SHIFT, "baseline-shift", LENGTH, O, "baseline sub super") \
    X(CLIP_PATH, "clip-path", ANY, O, "") \
    X(CLIP_RULE, "clip-rule", WORD, I, "nonzero evenodd") \
    X(CURRENT_COLOR, "color", COLOR, I, "") \
    X(COLOR_INTERPOLATION, "color-interpolation", WORD, I | O, "auto sRGB linearRGB") \
    X(COLOR_INTERPOLATION_FILTERS, "color-interpolation-filters", WORD, I, "auto sRGB linearRGB") \
    X(CX, "cx", LENGTH, G, "") \
    X(CY, "cy", LENGTH, G, "") \
    X(D, "d", ANY, G | O, "") \
    X(DIRECTION, "direction", WORD, I, "ltr rtl") \
    X(DISPLAY, "display", ANY, O, "") \
    X(DOMINANT_BASELINE, "dominant-baseline", ANY, I | O, "") \
    X(FILL, "fill", PAINT, I | O, "none currentColor context-fill context-stroke") \
    X(FILL_OPACITY, "fill-opacity", NUMBER, I, "") \
    X(FILL_RULE, "fill-rule", WORD, I, "nonzero evenodd") \
    X(FILTER, "filter", ANY, O, "") \
    X(FLOOD_COLOR, "flood-color", COLOR, 0, "currentColor") \
    X(FLOOD_OPACITY, "flood-opacity", NUMBER, 0, "") \
    X(FONT_FAMILY, "font-family", ANY, I, "") \
    X(FONT_FEATURE_SETTINGS, "font-feature-settings", REFUSED, I | O | C | T, "normal") \
    X(FONT_SIZE, "font-size", SIZE, I | O, "xx-small x-small small medium large x-large xx-large smaller larger") \
    X(FONT_STRETCH, "font-stretch", WORD, I, "normal ultra-condensed extra-condensed condensed semi-condensed semi-expanded expanded extra-expanded ultra-expanded") \
    X(FONT_STYLE, "font-style", WORD, I, "normal italic oblique") \
    X(FONT_VARIANT, "font-variant", WORD, I, "normal small-caps") \
    X(FONT_VARIATION_SETTINGS, "font-variation-settings", REFUSED, I | O | C | T, "normal") \
    X(FONT_WEIGHT, "font-weight", NUMBER, I, "normal bold bolder lighter") \
    X(HEIGHT, "height", SIZE, G, "") \
    X(IMAGE_RENDERING, "image-rendering", ANY, I | O, "") \
    X(ISOLATION, "isolation", WORD, C, "auto isolate") \
    X(LETTER_SPACING, "letter-spacing", LENGTH, I | O, "normal") \
    X(LIGHTING_COLOR, "lighting-color", COLOR, 0, "currentColor") \
    X(MARKER_END, "marker-end", ANY, I | O, "") \
    X(MARKER_MID, "marker-mid", ANY, I | O, "") \
    X(MARKER_START, "marker-start", ANY, I | O, "") \
    X(MASK, "mask", ANY, O, "") \
    X(MASK_TYPE, "mask-type", WORD, 0, "luminance alpha") \
    X(MIX_BLEND_MODE, "mix-blend-mode", REFUSED, C, "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue saturation color luminosity") \
    X(OFFSET_PATH, "offset-path", REFUSED, O | C, "none") \
    X(OPACITY, "opacity", NUMBER, 0, "") \
    X(OVERFLOW, "overflow", WORD, O, "visible hidden scroll auto clip") \
    X(PAINT_ORDER, "paint-order", ANY, I, "") \
    X(R, "r", SIZE, G, "") \
    X(ROTATE, "rotate", ANY, O | C, "") \
    X(RX, "rx", SIZE, G, "") \
    X(RY, "ry", SIZE, G, "") \
    X(SCALE, "scale", ANY, O | C, "") \
    X(SHAPE_RENDERING, "shape-rendering", WORD, I, "auto optimizeSpeed crispEdges geometricPrecision") \
    X(STOP_COLOR, "stop-color", COLOR, 0, "currentColor") \
    X(STOP_OPACITY, "stop-opacity", NUMBER, 0, "") \
    X(STROKE, "stroke", PAINT, I | O, "none currentColor context-fill context-stroke") \
    X(STROKE_DASHARRAY, "stroke-dasharray", SIZES, I, "none") \
    X(STROKE_DASHOFFSET, "stroke-dashoffset", LENGTH, I, "") \
    X(STROKE_LINECAP, "stroke-linecap", WORD, I, "butt round square") \
    X(STROKE_LINEJOIN, "stroke-linejoin", WORD, I, "miter round bevel") \
    X(STROKE_MITERLIMIT, "stroke-miterlimit", NUMBER, I, "") \
    X(STROKE_OPACITY, "stroke-opacity", NUMBER, I, "") \
    X(STROKE_WIDTH, "stroke-width", SIZE, I, "") \
    X(TEXT_ANCHOR, "text-anchor", WORD, I, "start middle end") \
    X(TEXT_DECORATION, "text-decoration", ANY, I | O, "") \
    X(TEXT_ORIENTATION, "text-orientation", WORD, I | C, "mixed upright sideways") \
    X(TEXT_RENDERING, "text-rendering", WORD, I, "auto optimizeSpeed optimizeLegibility geometricPrecision") \
    X(TEXT_SHADOW, "text-shadow", REFUSED, I | O | C | T, "none") \
    X(TEXT_TRANSFORM, "text-transform", WORD, I | O | C, "none uppercase lowercase capitalize") \
    X(TRANSFORM, "transform", ANY, O, "") \
    X(TRANSFORM_BOX, "transform-box", WORD, O | C, "view-box fill-box content-box stroke-box border-box") \
    X(TRANSFORM_ORIGIN, "transform-origin", ANY, O, "") \
    X(TRANSLATE, "translate", ANY, O | C, "") \
    X(UNICODE_BIDI, "unicode-bidi", WORD, O, "normal embed isolate bidi-override isolate-override plaintext") \
    X(VECTOR_EFFECT, "vector-effect", WORD, O, "none non-scaling-stroke") \
    X(VISIBILITY, "visibility", WORD, I, "visible hidden collapse") \
    X(WHITE_SPACE, "white-space", ANY, I | O | C, "") \
    X(WIDTH, "width", SIZE, G, "") \
    X(WORD_SPACING, "word-spacing", LENGTH, I | O, "normal") \
    X(WRITING_MODE, "writing-mode", WORD, I, "horizontal-tb vertical-rl vertical-lr lr lr-tb rl rl-tb tb tb-rl") \
    X(LEFT, "x", LENGTH, G, "") \
    X(TOP, "y", LENGTH, G, "")
/* clang-format on */

#define CEL_SVG_AS_CONSTANT(constant, ...) CEL_SVG_##constant,
typedef enum cel_svg_key {
    CEL_SVG_PROPERTIES(CEL_SVG_AS_CONSTANT) CEL_SVG_KEYS
} cel_svg_key_t;

typedef struct cel_svg_property {
    const char *name;
    cel_svg_type_t type;
    int flags;
    const char *words;
} cel_svg_property_t;

extern const cel_svg_property_t cel_svg_properties[CEL_SVG_KEYS];

typedef struct cel_svg_style {
    const char *values[CEL_SVG_KEYS]; /* NULL for the initial value */
    bool is_own[CEL_SVG_KEYS];        /* and not inherited */
    bool is_refused[CEL_SVG_KEYS];    /* a browser takes the value, but we cannot draw it */
    double font_size;
    const struct cel_svg_variable *variables;
} cel_svg_style_t;

/* `parent` is NULL for a root. */
void cel_svg_compute_style(cel_svg_tree_t *tree, const cel_svg_element_t *element,
                           const cel_svg_style_t *parent, cel_svg_style_t *style);

/* Gives each inherited property its initial value. */
void cel_svg_reset_style(cel_svg_job_t *job, cel_svg_style_t *style);

/* The style that an element has where it stands in the file; NULL once the job has failed. */
const cel_svg_style_t *cel_svg_style_in_file(cel_svg_tree_t *tree, cel_svg_element_t *element);

static inline bool
cel_svg_is(const cel_svg_style_t *style, cel_svg_key_t key, const char *word)
{
    return cel_svg_equal(style->values[key], word);
}

/* Whether a property has a value, and that is not "none". */
static inline bool
cel_svg_has(const cel_svg_style_t *style, cel_svg_key_t key)
{
    return style->values[key] && !cel_svg_is(style, key, "none");
}

static inline bool
cel_svg_is_hidden(const cel_svg_style_t *style)
{
    return cel_svg_is_among(style->values[CEL_SVG_VISIBILITY], "hidden collapse");
}

static inline void
cel_svg_set(cel_svg_style_t *style, cel_svg_key_t key, const char *value)
{
    style->values[key] = value;
    style->is_own[key] = value;
}

/* value.c */

/* `text` in a form that librsvg reads, or NULL if it is not of that type. */
const char *cel_svg_clean(cel_svg_tree_t *tree, cel_svg_type_t type, const char *words,
                          const char *text, double em);

/* Takes a number, length or percentage of `whole`, and what separates it from the next. */
bool cel_svg_scan_length(const char **cursor, double em, double whole, double *pixels);

/* The first such length in `text`, which may be NULL. */
double cel_svg_pixels(const char *text, double em, double whole, double otherwise);

/* Takes url(...), and gives the address; or NULL. */
const char *cel_svg_scan_url(cel_svg_job_t *job, const char **cursor);

#endif
