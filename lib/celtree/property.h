/*
 * A node's properties, by the names and with the values that they have in a scene file. The members
 * of `shadow` and `fade` are "shadow.blur", "fade.near" and so on.
 */
#ifndef CELTREE_PROPERTY_H
#define CELTREE_PROPERTY_H

#include <celtree/geom.h>
#include <celtree/node.h>

CEL_BEGIN_DECLS

typedef enum cel_paint_kind {
    CEL_PAINT_LINEAR,
    CEL_PAINT_RADIAL,
    CEL_PAINT_CONIC,
    CEL_PAINT_PATTERN
} cel_paint_kind_t;

typedef enum cel_repeat {
    CEL_REPEAT,
    CEL_REPEAT_X,
    CEL_REPEAT_Y,
    CEL_NO_REPEAT
} cel_repeat_t;

typedef struct cel_stop {
    double offset; /**< From 0 to 1. */
    cel_color_t color;
} cel_stop_t;

/** A gradient or pattern in the node's space. Leave at zero what its kind does not use. It will not
 * grow. */
typedef struct cel_paint {
    cel_paint_kind_t kind;
    cel_repeat_t repeat;           /**< Pattern. */
    const char *image;             /**< Pattern. */
    cel_point_t from, to;          /**< Linear and radial; a conic's centre is @p from. */
    double from_radius, to_radius; /**< Radial. */
    double rotation;               /**< Conic. */
    const cel_stop_t *stops;
    size_t stop_count;
} cel_paint_t;

typedef enum cel_value_kind {
    CEL_VALUE_UNSET, /**< Setting it restores the property's default. */
    CEL_VALUE_FLAG,
    CEL_VALUE_NUMBER,
    CEL_VALUE_TEXT, /**< Also a keyword, a CSS colour, an angle with a unit, or path data. */
    CEL_VALUE_COLOR,
    CEL_VALUE_LIST,
    CEL_VALUE_PAINT
} cel_value_kind_t;

/** A property's value. It borrows what it points to. Its size will never change. */
typedef struct cel_value {
    cel_value_kind_t kind;
    union {
        bool flag;
        double number;
        const char *text;
        cel_color_t color;
        struct {
            const double *items;
            size_t count;
        } list;
        const cel_paint_t *paint;
    } as;
} cel_value_t;

/** No value. @since 0.1 */
static inline cel_value_t
cel_unset(void)
{
    cel_value_t value;
    memset(&value, 0, sizeof value);
    return value;
}

/** true or false. @since 0.1 */
static inline cel_value_t
cel_flag(bool flag)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_FLAG;
    value.as.flag = flag;
    return value;
}

/** A number, or an angle in radians. @since 0.1 */
static inline cel_value_t
cel_number(double number)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_NUMBER;
    value.as.number = number;
    return value;
}

/** Whatever a scene file writes as a string; NULL is no value. @since 0.1 */
static inline cel_value_t
cel_text(const char *text)
{
    cel_value_t value = cel_unset();
    value.kind = text ? CEL_VALUE_TEXT : CEL_VALUE_UNSET;
    value.as.text = text;
    return value;
}

/** A colour. @since 0.1 */
static inline cel_value_t
cel_color(cel_color_t color)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_COLOR;
    value.as.color = color;
    return value;
}

/** A list of numbers. @since 0.1 */
static inline cel_value_t
cel_list(const double *items, size_t count)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_LIST;
    value.as.list.items = items;
    value.as.list.count = count;
    return value;
}

/** A gradient or pattern; NULL is no value. @since 0.1 */
static inline cel_value_t
cel_paint(const cel_paint_t *paint)
{
    cel_value_t value = cel_unset();
    value.kind = paint ? CEL_VALUE_PAINT : CEL_VALUE_UNSET;
    value.as.paint = paint;
    return value;
}

/**
 * Set a property to a copy of @p value. Setting the value that it has dirties nothing. File names
 * are relative to the folder of the scene that the node is drawn in.
 *
 * @retval CEL_ERROR_NOT_FOUND This kind of node has no such property.
 * @retval CEL_ERROR_ARGUMENT The value does not suit it; the message says what would.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_set(cel_node_t *node, const char *property, cel_value_t value,
                                  cel_error_t *error);

/**
 * A property's value, valid until the node changes. Angles are numbers, and colours are colours.
 *
 * @return No value when the node has no such property, or it is unset and has no fixed default.
 * @since 0.1
 */
CEL_API cel_value_t cel_node_get(const cel_node_t *node, const char *property);

/**
 * As cel_node_get(), but tells a wrong name from a property that is unset.
 *
 * @retval CEL_ERROR_NOT_FOUND This kind of node has no such property; the message has the nearest.
 * @since 0.2
 */
CEL_API cel_status_t cel_node_read(const cel_node_t *node, const char *property, cel_value_t *value,
                                   cel_error_t *error);

/**
 * The properties of @p node that are not at their defaults, as one JSON object on one line. A
 * tilemap's `cells` are compressed when they are many, in a form that a scene file takes too.
 *
 * @return A string for the caller to free(), or NULL when out of memory.
 * @since 0.1
 */
CEL_API char *cel_node_describe(const cel_node_t *node);

CEL_END_DECLS

#endif
