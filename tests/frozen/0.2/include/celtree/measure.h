#ifndef CELTREE_MEASURE_H
#define CELTREE_MEASURE_H
#include <celtree/geom.h>
#include <celtree/node.h>
CEL_BEGIN_DECLS
typedef struct cel_measurer {
    size_t size;
    void *data;
    cel_status_t (*image_size)(void *data, const cel_node_t *node, cel_point_t *size,
                               cel_error_t *error);
    cel_status_t (*text_extents)(void *data, const cel_node_t *node, cel_box_t *extents,
                                 cel_error_t *error);
    cel_status_t (*contains)(void *data, const cel_node_t *node, cel_point_t point, bool *inside,
                             cel_error_t *error);
    cel_status_t (*image_pivot)(void *data, const cel_node_t *node, cel_point_t *pivot,
                                cel_error_t *error);
} cel_measurer_t;
static inline cel_measurer_t
cel_measurer_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_measurer_t);
}
CEL_API cel_status_t cel_node_content_box(const cel_node_t *node, const cel_measurer_t *measurer,
                                          cel_box_t *box, cel_error_t *error);
CEL_API cel_status_t cel_node_bounds(const cel_node_t *node, cel_matrix_t matrix,
                                     const cel_measurer_t *measurer, cel_box_t *bounds,
                                     cel_error_t *error);
CEL_API cel_status_t cel_node_world_bounds(cel_node_t *node, const cel_measurer_t *measurer,
                                           cel_box_t *bounds, cel_error_t *error);
CEL_API cel_status_t cel_node_pick(cel_node_t *root, cel_point_t point,
                                   const cel_measurer_t *measurer, cel_node_t **picked,
                                   cel_error_t *error);
CEL_END_DECLS
#endif
