/* The properties that most nodes leave alone. */
#include "scene/node.h"

#define BLEND_NAME(name, cairo) name,

static const cel_domain_t blends = CEL_CHOICES(CEL_BLENDS(BLEND_NAME) NULL);
static const cel_domain_t pins = CEL_CHOICES("", "top-left", "top", "top-right", "left", "center",
                                             "right", "bottom-left", "bottom", "bottom-right");
static const cel_domain_t points = CEL_LIST("[x, y]", -DBL_MAX, DBL_MAX, 2, 2);

#define EXTRA(field)                                                                               \
    .kinds = CEL_EVERY_KIND, .storage = CEL_IN_EXTRAS, .offset = offsetof(cel_extras_t, field)

const cel_property_t cel_skew_properties[] = {
    {"skewX", CEL_TYPE_ANGLE, EXTRA(skew_x), &cel_any_angle, CEL_PROPERTY_PLACES, CEL_DIRTY_SKEW},
    {"skewY", CEL_TYPE_ANGLE, EXTRA(skew_y), &cel_any_angle, CEL_PROPERTY_PLACES, CEL_DIRTY_SKEW},
    {"matrix", CEL_TYPE_LIST, EXTRA(matrix), &cel_any_matrix, 0, CEL_DIRTY_POSITION},
    {"pin", CEL_TYPE_CHOICE, EXTRA(pin), &pins},
    {"parallaxX", CEL_TYPE_NUMBER, EXTRA(parallax_x), &cel_any_number},
    {"parallaxY", CEL_TYPE_NUMBER, EXTRA(parallax_y), &cel_any_number},
    {"parallaxOrigin", CEL_TYPE_LIST, EXTRA(parallax_origin), &points},
    {0},
};

const cel_property_t cel_effect_properties[] = {
    {"alpha", CEL_TYPE_NUMBER, EXTRA(alpha), &cel_any_fraction},
    {"clip", CEL_TYPE_CLIP, EXTRA(clip)},
    {"clipRule", CEL_TYPE_CHOICE, EXTRA(clip_even_odd), &cel_fill_rules},
    {"opacity", CEL_TYPE_NUMBER, EXTRA(opacity), &cel_any_fraction},
    {"blend", CEL_TYPE_CHOICE, EXTRA(blend), &blends},
    {"hardEdges", CEL_TYPE_FLAG, EXTRA(hard_edges)},
    {"isolate", CEL_TYPE_FLAG, EXTRA(isolate)},
    {"blur", CEL_TYPE_NUMBER, EXTRA(blur), &cel_any_length},
    {"filter", CEL_TYPE_FILTERS, EXTRA(filters)},
    {"maskInverted", CEL_TYPE_FLAG, EXTRA(mask_inverted)},
    {"maskThreshold", CEL_TYPE_NUMBER, EXTRA(mask_threshold), &cel_any_fraction},
    {"shadow.color", CEL_TYPE_COLOR, EXTRA(shadow.color)},
    {"shadow.blur", CEL_TYPE_NUMBER, EXTRA(shadow.blur), &cel_any_length},
    {"shadow.offsetX", CEL_TYPE_NUMBER, EXTRA(shadow.offset_x), &cel_any_number},
    {"shadow.offsetY", CEL_TYPE_NUMBER, EXTRA(shadow.offset_y), &cel_any_number},
    {"shadow.only", CEL_TYPE_FLAG, EXTRA(shadow_only)},
    {"fade.near", CEL_TYPE_NUMBER, EXTRA(fade.near), &cel_any_number},
    {"fade.far", CEL_TYPE_NUMBER, EXTRA(fade.far), &cel_any_number},
    {"fade.min", CEL_TYPE_NUMBER, EXTRA(fade.min), &cel_any_fraction},
    {0},
};

const cel_extras_t *
cel_extras_default(void)
{
    static const cel_extras_t extras = {.alpha = 1,
                                        .opacity = 1,
                                        .parallax_x = 1,
                                        .parallax_y = 1,
                                        .mask_threshold = NAN,
                                        .shadow = {{.color = {0, 0, 0, 255}}, NAN, NAN, NAN},
                                        .fade = {NAN, NAN, 0}};

    return &extras;
}

void
cel_extras_each_shared(const cel_extras_t *extras, void (*visit)(const void *shared))
{
    cel_rows_each_shared(cel_skew_properties, extras, visit);
    cel_rows_each_shared(cel_effect_properties, extras, visit);
}

bool
cel_node_has_shadow(const cel_node_t *node)
{
    const cel_extras_t *extras = node->extras;

    return extras && (extras->shadow.color.set || !isnan(extras->shadow.blur) ||
                      !isnan(extras->shadow.offset_x) || !isnan(extras->shadow.offset_y));
}
