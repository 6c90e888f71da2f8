/* Drawing a scene as it stands, into an image or into a caller's Cairo context. */
#ifndef CELTREE_RENDERER_H
#define CELTREE_RENDERER_H

#include <celtree/camera.h>
#include <celtree/image.h>
#include <celtree/scene.h>

#include <cairo.h>

CEL_BEGIN_DECLS

/**
 * Keeps decoded images, atlases, fonts and text layouts, so that each file is read once however
 * many scenes use it. Threads may share one, each with scenes of its own.
 */
typedef struct cel_renderer cel_renderer_t;

/** @return A renderer that the caller owns, or NULL when out of memory. @since 0.1 */
CEL_API cel_renderer_t *cel_renderer_create(void);

/** Free @p renderer. @since 0.1 */
CEL_API void cel_renderer_destroy(cel_renderer_t *renderer);

/**
 * Let nodes and patterns whose `image` is @p name draw a copy of @p image instead of a file. It
 * replaces an earlier image of that name. No other thread may be using the renderer.
 *
 * @since 0.1
 */
CEL_API cel_status_t cel_renderer_add_image(cel_renderer_t *renderer, const char *name,
                                            const cel_image_t *image, cel_error_t *error);

/**
 * A measurer for the nodes of @p scene. It lasts until the scene is destroyed or measured by
 * another renderer, and must not outlive this one.
 *
 * @since 0.1
 */
CEL_API const cel_measurer_t *cel_renderer_measurer(cel_renderer_t *renderer, cel_scene_t *scene);

/** Rises with each release that draws some right picture with other pixels. */
#define CEL_EDITION 3

typedef struct cel_render_options {
    size_t size;
    double scale;       /**< Multiplies the frame's size, the view, blurs and shadows. */
    const char *camera; /**< A name or path; NULL for the first active camera. */
    /** Draw only this subtree, without the background, cropped to its ink. */
    cel_node_t *node;
    /** Unless empty, the frame pixels to draw instead. They may lie outside the frame. */
    cel_rect_t region;
    const cel_fader_t *fader; /**< Eased fades; NULL for fades as they are now. */
    int jobs;                 /**< Threads; 0 for one per core. Pixels do not depend on it. */
    bool cairo_only;          /**< Use no fast path. */
    bool node_background;     /**< Paint the scene's background under @p node too. */
    int64_t edition;          /**< Ignored. @since 0.2 */
} cel_render_options_t;

/** The whole frame at scale 1, on all cores. @since 0.1 */
static inline cel_render_options_t
cel_render_options_defaults(void)
{
    cel_render_options_t defaults;

    memset(&defaults, 0, sizeof defaults);
    defaults.size = sizeof defaults;
    defaults.scale = 1;
    return defaults;
}

/**
 * Draw @p scene into a new image.
 *
 * @param image Receives an image that the caller owns.
 * @return On failure, as for a missing image or a limit, a message with the scene and the node.
 * @since 0.1
 */
CEL_API cel_status_t cel_render(cel_renderer_t *renderer, cel_scene_t *scene,
                                const cel_render_options_t *options, cel_image_t **image,
                                cel_error_t *error);

/**
 * Draw @p scene on @p cr, image or vector, under its matrix and clip, with the frame's corner at
 * the origin. Its state and current path are left as they were. Blends act within the scene. Shapes
 * and text stay vectors; blurs, masks, shadows and conic gradients become images.
 *
 * @retval CEL_ERROR_DRAW @p cr has failed, and part of the scene may have been drawn.
 * @return Otherwise as cel_render().
 * @since 0.1
 */
CEL_API cel_status_t cel_render_to_cairo(cel_renderer_t *renderer, cel_scene_t *scene,
                                         const cel_render_options_t *options, cairo_t *cr,
                                         cel_error_t *error);

/**
 * The matrix from the world to frame pixels: the scale and the camera.
 *
 * @return As cel_camera_find() and cel_camera_view().
 * @since 0.1
 */
CEL_API cel_status_t cel_render_view(cel_scene_t *scene, const cel_render_options_t *options,
                                     cel_matrix_t *view, cel_error_t *error);

/**
 * A rectangle of frame pixels around all that the scene's nodes, or the subtree in @p options, can
 * paint inside the frame or out of it, blurs and shadows included. It may be a little generous, and
 * is all zeros when nothing is drawn.
 *
 * @return As cel_render().
 * @since 0.1
 */
CEL_API cel_status_t cel_render_ink(cel_renderer_t *renderer, cel_scene_t *scene,
                                    const cel_render_options_t *options, cel_rect_t *ink,
                                    cel_error_t *error);

/** Draws in the node's own space. It must not change the tree. */
typedef void (*cel_draw_t)(cairo_t *cr, cel_node_t *node, void *data);

/**
 * Call @p draw once for each active node under @p root, in drawing order, between a save and a
 * restore, with the matrix of @p cr times the node's world matrix set. A node whose matrix is
 * singular is passed over. Nothing else is drawn, clipped or faded.
 *
 * @since 0.1
 */
CEL_API void cel_draw_tree(cairo_t *cr, cel_node_t *root, cel_draw_t draw, void *data);

/**
 * Give a CEL_KIND_CALLBACK node its drawing, which takes part in clips, layers and alpha like any
 * other. If the node has a size, the drawing is cut to its content box; without one, cropping takes
 * it to lie in the frame. @p draw runs on the thread that asked for the frame, so such a frame uses
 * one core. It may run several times for one frame, and must then draw the same each time.
 *
 * @retval CEL_ERROR_ARGUMENT The node is of another kind.
 * @since 0.1
 */
CEL_API cel_status_t cel_node_set_draw(cel_node_t *node, cel_draw_t draw, void *data);

/**
 * The libraries that pixels and files depend on, a "name version" line for each, celtree first.
 *
 * @return A string for the caller to free(), or NULL when out of memory.
 * @since 0.1
 */
CEL_API char *cel_library_versions(void);

CEL_END_DECLS

#endif
