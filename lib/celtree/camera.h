/* Cameras, and assemblies that fade as they near one. */
#ifndef CELTREE_CAMERA_H
#define CELTREE_CAMERA_H

#include <celtree/measure.h>

CEL_BEGIN_DECLS

/**
 * Find the camera with the name or path @p name under @p root. For a NULL name, it is the first
 * active one outside included scenes, or NULL when there is none.
 *
 * @retval CEL_ERROR_NOT_FOUND No camera has that name.
 * @since 0.1
 */
CEL_API cel_status_t cel_camera_find(cel_node_t *root, const char *name, cel_node_t **camera,
                                     cel_error_t *error);

/**
 * The matrix from the world to a frame of the given size. A NULL @p camera gives the identity.
 *
 * The nodes in the camera's tree that have a `pin` or parallax are placed for this view, so their
 * world matrices, bounds and picking agree with it. Drawing does the same for its own view, and
 * loading, posing and resizing a scene for its first camera.
 *
 * @retval CEL_ERROR_SINGULAR The camera's world matrix has no inverse.
 * @since 0.1
 */
CEL_API cel_status_t cel_camera_view(cel_node_t *camera, double width, double height,
                                     cel_matrix_t *view);

/**
 * What the `fade` of @p node multiplies its opacity by, for a camera at the world point @p eye.
 * It is 1 without a `fade`. Only the outermost `fade` on a branch is drawn.
 *
 * @return The measurer's failure, if any.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_fade(cel_node_t *node, cel_point_t eye,
                                   const cel_measurer_t *measurer, double *factor,
                                   cel_error_t *error);

/**
 * One camera's memory of how faded each node is. Rendered with a fader, opacity never jumps when a
 * part is attached or dropped: it moves only in cel_fader_update().
 */
typedef struct cel_fader cel_fader_t;

/**
 * @param speed The most that a fade may change in a second; 2 goes from clear to solid in 0.5 s.
 * @return A fader that the caller owns, or NULL when out of memory or @p speed is not above 0.
 * @since 0.1
 */
CEL_API cel_fader_t *cel_fader_create(double speed);

/** Free @p fader. @since 0.1 */
CEL_API void cel_fader_destroy(cel_fader_t *fader);

/**
 * Ease each node under @p root toward its assembly's fade as seen from @p eye, for @p seconds. A
 * node that is new to the fader starts level with its assembly.
 *
 * @retval CEL_ERROR_ARGUMENT @p seconds is negative or not a number.
 * @return Otherwise the measurer's failure, if any.
 * @since 0.1
 */
CEL_API cel_status_t cel_fader_update(cel_fader_t *fader, cel_node_t *root, cel_point_t eye,
                                      double seconds, const cel_measurer_t *measurer,
                                      cel_error_t *error);

/**
 * How solid @p node was after the last update, from 0 to 1, its ancestors' fade included.
 *
 * @return false, leaving @p factor alone, when that update did not meet the node.
 * @since 0.1
 */
CEL_API bool cel_fader_factor(const cel_fader_t *fader, const cel_node_t *node, double *factor);

CEL_END_DECLS

#endif
