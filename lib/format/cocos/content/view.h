/* The frame of a scene, and what its cameras put in it. */
#ifndef CEL_FORMAT_COCOS_CONTENT_VIEW_H
#define CEL_FORMAT_COCOS_CONTENT_VIEW_H

#include "format/cocos/model/model.h"

typedef struct cocos_camera {
    cocos_node_t *node;
    const json_t *fields;
    size_t order; /* in the tree */
    int priority;
    uint32_t layers;
    bool flat; /* orthographic */
    double half_height;
    double z, near, far;  /* it looks down the z axis */
    size_t drawn;         /* how many nodes it sees */
    cel_matrix_t unscale; /* a camera ignores the scale of its node */
    cel_matrix_t view, reframe;
} cocos_camera_t;

/* It starts as all zeros; free `cameras.items` after the nodes are built. */
typedef struct cocos_view {
    CEL_ARRAY(cocos_camera_t) cameras; /* in the order of drawing */
    const cocos_camera_t *main;
} cocos_view_t;

/* The project's design resolution, or else the size of the first Canvas. */
cel_point_t cel_cocos_design_size(cocos_import_t *import, const cocos_node_t *root);

/* Aims the cameras, sets the background, and marks each node with how it is seen. */
void cel_cocos_view_plan(cocos_import_t *import, cocos_view_t *view, cocos_node_t *root);

/* Adds the cameras to the built nodes, and stacks canvases in their order. */
void cel_cocos_view_build(cocos_import_t *import, const cocos_view_t *view,
                          const cocos_node_t *root);

#endif
