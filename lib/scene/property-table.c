/* To add a property: a field in node.h or content.h, a row here, and a key in the JSON Schema. */
#include "scene/property.h"

#include <float.h>

#define NUMBERS(text, from, to)                                                                    \
    {                                                                                              \
        .expected = (text), .low = (from), .high = (to)                                            \
    }
#define LIST(text, from, to, at_least, at_most)                                                    \
    {                                                                                              \
        (text), (from), (to), (at_least), (at_most), NULL                                          \
    }
#define CHOICES(...)                                                                               \
    {                                                                                              \
        .choices = (const char *const[])                                                           \
        {                                                                                          \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }
#define BLEND_NAME(name, cairo) name,

static const cel_domain_t any = NUMBERS("a number", -DBL_MAX, DBL_MAX);
static const cel_domain_t angle =
    NUMBERS("radians or an angle such as \"30deg\"", -DBL_MAX, DBL_MAX);
static const cel_domain_t length = NUMBERS("a number of at least 0", 0, DBL_MAX);
static const cel_domain_t positive = NUMBERS("a number above 0", 1e-100, DBL_MAX);
static const cel_domain_t fraction = NUMBERS("a number from 0 to 1", 0, 1);

static const cel_domain_t matrix = LIST("[a, b, c, d, e, f]", -DBL_MAX, DBL_MAX, 6, 6);
static const cel_domain_t radii =
    LIST("a radius of at least 0, or a list of up to four", 0, DBL_MAX, 1, 4);
static const cel_domain_t dashes =
    LIST("a list of up to 256 lengths", -DBL_MAX, DBL_MAX, 0, CEL_MAX_DASH_LENGTHS);
static const cel_domain_t pixel_rect =
    LIST("[x, y, width, height] in whole pixels, none negative", 0, 1e6, 4, 4);
static const cel_domain_t borders =
    LIST("[top, right, bottom, left] in whole pixels, none negative", 0, 1e6, 4, 4);

/* Each is in the order of its enum, the default first. */
static const cel_domain_t smoothings = CHOICES("", "true", "false", "high");
static const cel_domain_t blends = CHOICES(CEL_BLENDS(BLEND_NAME) NULL);
static const cel_domain_t fill_rules = CHOICES("nonzero", "evenodd");
static const cel_domain_t caps = CHOICES("butt", "round", "square");
static const cel_domain_t joins = CHOICES("miter", "round", "bevel");
static const cel_domain_t aligns = CHOICES("start", "end", "left", "right", "center");
static const cel_domain_t baselines =
    CHOICES("alphabetic", "top", "hanging", "middle", "ideographic", "bottom");
static const cel_domain_t directions = CHOICES("ltr", "rtl");
static const cel_domain_t paint_orders = CHOICES("fill", "stroke");

#define ONLY(kind) (1U << CEL_KIND_##kind)
#define EVERY (~0U)
#define STYLED (ONLY(RECT) | ONLY(ELLIPSE) | ONLY(PATH) | ONLY(TEXT))

#define NODE(field) .kinds = EVERY, .block = CEL_IN_NODE, .offset = offsetof(cel_node_t, field)
#define EXTRA(field) .kinds = EVERY, .block = CEL_IN_EXTRAS, .offset = offsetof(cel_extras_t, field)
#define CONTENT(which, field)                                                                      \
    .kinds = (which), .block = CEL_IN_CONTENT, .offset = offsetof(cel_content_t, field)
#define STYLE(field) CONTENT(STYLED, style.field)
#define SPRITE(field) CONTENT(ONLY(SPRITE), as.sprite.field)
#define TEXT(field) CONTENT(ONLY(TEXT), as.text.field)

static const cel_property_t table[] = {
    {"name", CEL_TYPE_TEXT, NODE(name), NULL, CEL_PROPERTY_NO_TRACK},
    {"x", CEL_TYPE_NUMBER, NODE(x), &any, CEL_PROPERTY_PLACES, CEL_DIRTY_POSITION},
    {"y", CEL_TYPE_NUMBER, NODE(y), &any, CEL_PROPERTY_PLACES, CEL_DIRTY_POSITION},
    {"rotation", CEL_TYPE_ANGLE, NODE(rotation), &angle, CEL_PROPERTY_PLACES, CEL_DIRTY_ROTATION},
    {"scaleX", CEL_TYPE_NUMBER, NODE(scale_x), &any, CEL_PROPERTY_PLACES, CEL_DIRTY_SCALE},
    {"scaleY", CEL_TYPE_NUMBER, NODE(scale_y), &any, CEL_PROPERTY_PLACES, CEL_DIRTY_SCALE},
    {"skewX", CEL_TYPE_ANGLE, EXTRA(skew_x), &angle, CEL_PROPERTY_PLACES, CEL_DIRTY_SKEW},
    {"skewY", CEL_TYPE_ANGLE, EXTRA(skew_y), &angle, CEL_PROPERTY_PLACES, CEL_DIRTY_SKEW},
    {"matrix", CEL_TYPE_LIST, EXTRA(matrix), &matrix, 0, CEL_DIRTY_POSITION},
    {"width", CEL_TYPE_NUMBER, CONTENT(EVERY, width), &any},
    {"height", CEL_TYPE_NUMBER, CONTENT(EVERY, height), &any},
    {"anchorX", CEL_TYPE_NUMBER, CONTENT(EVERY, anchor_x), &any},
    {"anchorY", CEL_TYPE_NUMBER, CONTENT(EVERY, anchor_y), &any},

    {"radius", CEL_TYPE_LIST, CONTENT(ONLY(RECT), as.radius), &radii},
    {"d", CEL_TYPE_PATH, CONTENT(ONLY(PATH), as.path)},
    {"zoom", CEL_TYPE_NUMBER, CONTENT(ONLY(CAMERA), as.zoom), &positive},
    {"file", CEL_TYPE_FILE, CONTENT(ONLY(SCENE), as.file), NULL,
     CEL_PROPERTY_NO_TRACK | CEL_PROPERTY_READ_ONLY},

    {"image", CEL_TYPE_FILE, SPRITE(image)},
    {"atlas", CEL_TYPE_FILE, SPRITE(atlas)},
    {"frame", CEL_TYPE_TEXT, SPRITE(frame)},
    {"framePivot", CEL_TYPE_FLAG, SPRITE(frame_pivot)},
    {"frameScale", CEL_TYPE_FLAG, SPRITE(frame_scale)},
    {"source", CEL_TYPE_LIST, SPRITE(source), &pixel_rect, CEL_PROPERTY_WHOLE},
    {"rotated", CEL_TYPE_FLAG, SPRITE(rotated)},
    {"trim", CEL_TYPE_LIST, SPRITE(trim), &pixel_rect, CEL_PROPERTY_WHOLE},
    {"slice", CEL_TYPE_LIST, SPRITE(slice), &borders, CEL_PROPERTY_WHOLE},
    {"tiled", CEL_TYPE_FLAG, SPRITE(tiled)},
    {"tint", CEL_TYPE_COLOR, SPRITE(tint)},
    {"grayscale", CEL_TYPE_FLAG, SPRITE(grayscale)},

    {"text", CEL_TYPE_TEXT, TEXT(text)},
    {"font", CEL_TYPE_FONT, TEXT(font)},
    {"textAlign", CEL_TYPE_CHOICE, TEXT(align), &aligns},
    {"textBaseline", CEL_TYPE_CHOICE, TEXT(baseline), &baselines},
    {"direction", CEL_TYPE_CHOICE, TEXT(right_to_left), &directions},
    {"lineHeight", CEL_TYPE_NUMBER, TEXT(line_height), &length},
    {"letterSpacing", CEL_TYPE_NUMBER, TEXT(letter_spacing), &any},
    {"alignX", CEL_TYPE_NUMBER, TEXT(align_x), &any},
    {"alignY", CEL_TYPE_NUMBER, TEXT(align_y), &any},
    {"baselineShift", CEL_TYPE_NUMBER, TEXT(baseline_shift), &any},
    {"wrap", CEL_TYPE_FLAG, TEXT(wrap)},
    {"shrink", CEL_TYPE_FLAG, TEXT(shrink)},
    {"markup", CEL_TYPE_FLAG, TEXT(markup)},
    {"inlineImage", CEL_TYPE_FILE, TEXT(image)},
    {"underline", CEL_TYPE_NUMBER, TEXT(underline), &length},
    {"paintOrder", CEL_TYPE_CHOICE, CONTENT(ONLY(TEXT), style.stroke_first), &paint_orders},

    {"fill", CEL_TYPE_PAINT, STYLE(fill)},
    {"fillRule", CEL_TYPE_CHOICE, STYLE(even_odd), &fill_rules},
    {"stroke", CEL_TYPE_PAINT, STYLE(stroke)},
    {"lineWidth", CEL_TYPE_NUMBER, STYLE(line_width), &length},
    {"lineCap", CEL_TYPE_CHOICE, STYLE(cap), &caps},
    {"lineJoin", CEL_TYPE_CHOICE, STYLE(join), &joins},
    {"miterLimit", CEL_TYPE_NUMBER, STYLE(miter_limit), &length},
    {"lineDash", CEL_TYPE_LIST, STYLE(dashes), &dashes},
    {"lineDashOffset", CEL_TYPE_NUMBER, STYLE(dash_offset), &any},

    {"active", CEL_TYPE_FLAG, NODE(active)},
    {"zIndex", CEL_TYPE_NUMBER, NODE(z_index), &any, CEL_PROPERTY_HOLDS, CEL_DIRTY_ORDER},
    {"smoothing", CEL_TYPE_CHOICE, NODE(smoothing), &smoothings},
    {"alpha", CEL_TYPE_NUMBER, EXTRA(alpha), &fraction},
    {"clip", CEL_TYPE_CLIP, EXTRA(clip)},
    {"opacity", CEL_TYPE_NUMBER, EXTRA(opacity), &fraction},
    {"blend", CEL_TYPE_CHOICE, EXTRA(blend), &blends},
    {"isolate", CEL_TYPE_FLAG, EXTRA(isolate)},
    {"blur", CEL_TYPE_NUMBER, EXTRA(blur), &length},
    {"filter", CEL_TYPE_FILTERS, EXTRA(filters)},
    {"maskInverted", CEL_TYPE_FLAG, EXTRA(mask_inverted)},
    {"maskThreshold", CEL_TYPE_NUMBER, EXTRA(mask_threshold), &fraction},
    {"shadow.color", CEL_TYPE_COLOR, EXTRA(shadow.color)},
    {"shadow.blur", CEL_TYPE_NUMBER, EXTRA(shadow.blur), &length},
    {"shadow.offsetX", CEL_TYPE_NUMBER, EXTRA(shadow.offset_x), &any},
    {"shadow.offsetY", CEL_TYPE_NUMBER, EXTRA(shadow.offset_y), &any},
    {"fade.near", CEL_TYPE_NUMBER, EXTRA(fade.near), &any},
    {"fade.far", CEL_TYPE_NUMBER, EXTRA(fade.far), &any},
    {"fade.min", CEL_TYPE_NUMBER, EXTRA(fade.min), &fraction},
    {0},
};

const cel_property_t *
cel_properties(void)
{
    return table;
}
