/* The order of a node's properties, and the rows for those that lie in the node itself. */
#include "scene/property.h"

static const cel_domain_t smoothings = CEL_CHOICES("", "true", "false", "high");

#define NODE(field)                                                                                \
    .kinds = CEL_EVERY_KIND, .storage = CEL_IN_NODE, .offset = offsetof(cel_node_t, field)

static const cel_property_t place_properties[] = {
    {"name", CEL_TYPE_TEXT, NODE(name), NULL, CEL_PROPERTY_NO_TRACK},
    {"x", CEL_TYPE_NUMBER, NODE(x), &cel_any_number, CEL_PROPERTY_PLACES, CEL_DIRTY_POSITION},
    {"y", CEL_TYPE_NUMBER, NODE(y), &cel_any_number, CEL_PROPERTY_PLACES, CEL_DIRTY_POSITION},
    {"rotation", CEL_TYPE_ANGLE, NODE(rotation), &cel_any_angle, CEL_PROPERTY_PLACES,
     CEL_DIRTY_ROTATION},
    {"scaleX", CEL_TYPE_NUMBER, NODE(scale_x), &cel_any_number, CEL_PROPERTY_PLACES,
     CEL_DIRTY_SCALE},
    {"scaleY", CEL_TYPE_NUMBER, NODE(scale_y), &cel_any_number, CEL_PROPERTY_PLACES,
     CEL_DIRTY_SCALE},
    {0},
};

static const cel_property_t order_properties[] = {
    {"active", CEL_TYPE_FLAG, NODE(active)},
    {"zIndex", CEL_TYPE_NUMBER, NODE(z_index), &cel_any_number, CEL_PROPERTY_HOLDS,
     CEL_DIRTY_ORDER},
    {"smoothing", CEL_TYPE_CHOICE, NODE(smoothing), &smoothings},
    {0},
};

cel_property_tables_t
cel_property_tables(cel_kind_t kind)
{
    static const cel_property_t none[] = {{0}};
    const cel_kind_class_t *class = cel_kind_class(kind);

    return (cel_property_tables_t){{place_properties, cel_skew_properties, cel_box_properties,
                                    class->properties ? class->properties : none,
                                    class->has_style ? cel_style_properties : none,
                                    order_properties, cel_effect_properties}};
}
