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
    double offset;
    cel_color_t color;
} cel_stop_t;
typedef struct cel_paint {
    cel_paint_kind_t kind;
    cel_repeat_t repeat;
    const char *image;
    cel_point_t from, to;
    double from_radius, to_radius;
    double rotation;
    const cel_stop_t *stops;
    size_t stop_count;
} cel_paint_t;
typedef enum cel_value_kind {
    CEL_VALUE_UNSET,
    CEL_VALUE_FLAG,
    CEL_VALUE_NUMBER,
    CEL_VALUE_TEXT,
    CEL_VALUE_COLOR,
    CEL_VALUE_LIST,
    CEL_VALUE_PAINT
} cel_value_kind_t;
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
static inline cel_value_t
cel_unset(void)
{
    cel_value_t value;
    memset(&value, 0, sizeof value);
    return value;
}
static inline cel_value_t
cel_flag(bool flag)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_FLAG;
    value.as.flag = flag;
    return value;
}
static inline cel_value_t
cel_number(double number)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_NUMBER;
    value.as.number = number;
    return value;
}
static inline cel_value_t
cel_text(const char *text)
{
    cel_value_t value = cel_unset();
    value.kind = text ? CEL_VALUE_TEXT : CEL_VALUE_UNSET;
    value.as.text = text;
    return value;
}
static inline cel_value_t
cel_color(cel_color_t color)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_COLOR;
    value.as.color = color;
    return value;
}
static inline cel_value_t
cel_list(const double *items, size_t count)
{
    cel_value_t value = cel_unset();
    value.kind = CEL_VALUE_LIST;
    value.as.list.items = items;
    value.as.list.count = count;
    return value;
}
static inline cel_value_t
cel_paint(const cel_paint_t *paint)
{
    cel_value_t value = cel_unset();
    value.kind = paint ? CEL_VALUE_PAINT : CEL_VALUE_UNSET;
    value.as.paint = paint;
    return value;
}
CEL_API cel_status_t cel_node_set(cel_node_t *node, const char *property, cel_value_t value,
                                  cel_error_t *error);
CEL_API cel_value_t cel_node_get(const cel_node_t *node, const char *property);
CEL_API cel_status_t cel_node_read(const cel_node_t *node, const char *property, cel_value_t *value,
                                   cel_error_t *error);
CEL_API char *cel_node_describe(const cel_node_t *node);
CEL_END_DECLS
#endif
