#ifndef CELTREE_TRANSFORM_H
#define CELTREE_TRANSFORM_H
#include <celtree/geom.h>
#include <celtree/node.h>
CEL_BEGIN_DECLS
CEL_API cel_status_t cel_node_set_position(cel_node_t *node, double x, double y);
CEL_API cel_status_t cel_node_set_rotation(cel_node_t *node, double radians);
CEL_API cel_status_t cel_node_set_scale(cel_node_t *node, double x, double y);
CEL_API cel_status_t cel_node_set_size(cel_node_t *node, double width, double height);
CEL_API cel_status_t cel_node_set_anchor(cel_node_t *node, double x, double y);
CEL_API cel_matrix_t cel_node_local_matrix(cel_node_t *node);
CEL_API cel_matrix_t cel_node_world_matrix(cel_node_t *node);
CEL_API cel_matrix_t cel_node_frame_matrix(cel_node_t *node, cel_matrix_t view);
CEL_API cel_point_t cel_node_to_world(cel_node_t *node, cel_point_t point);
CEL_API cel_status_t cel_node_from_world(cel_node_t *node, cel_point_t point, cel_point_t *local);
CEL_API cel_point_t cel_node_world_position(cel_node_t *node);
CEL_API cel_status_t cel_node_set_world_position(cel_node_t *node, double x, double y);
CEL_API double cel_node_world_rotation(cel_node_t *node);
CEL_API cel_point_t cel_node_world_scale(cel_node_t *node);
CEL_API cel_status_t cel_node_attach(cel_node_t *parent, cel_node_t *child);
CEL_API cel_status_t cel_node_detach(cel_node_t *node);
CEL_END_DECLS
#endif
