#ifndef CELTREE_CAMERA_H
#define CELTREE_CAMERA_H
#include <celtree/measure.h>
CEL_BEGIN_DECLS
CEL_API cel_status_t cel_camera_find(cel_node_t *root, const char *name, cel_node_t **camera,
                                     cel_error_t *error);
CEL_API cel_status_t cel_camera_view(cel_node_t *camera, double width, double height,
                                     cel_matrix_t *view);
CEL_API cel_status_t cel_node_fade(cel_node_t *node, cel_point_t eye,
                                   const cel_measurer_t *measurer, double *factor,
                                   cel_error_t *error);
typedef struct cel_fader cel_fader_t;
CEL_API cel_fader_t *cel_fader_create(double speed);
CEL_API void cel_fader_destroy(cel_fader_t *fader);
CEL_API cel_status_t cel_fader_update(cel_fader_t *fader, cel_node_t *root, cel_point_t eye,
                                      double seconds, const cel_measurer_t *measurer,
                                      cel_error_t *error);
CEL_API bool cel_fader_factor(const cel_fader_t *fader, const cel_node_t *node, double *factor);
CEL_END_DECLS
#endif
