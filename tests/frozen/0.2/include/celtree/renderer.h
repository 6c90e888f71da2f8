#ifndef CELTREE_RENDERER_H
#define CELTREE_RENDERER_H
#include <celtree/camera.h>
#include <celtree/image.h>
#include <celtree/scene.h>
#include <cairo.h>
CEL_BEGIN_DECLS
typedef struct cel_renderer cel_renderer_t;
CEL_API cel_renderer_t *cel_renderer_create(void);
CEL_API void cel_renderer_destroy(cel_renderer_t *renderer);
CEL_API cel_status_t cel_renderer_add_image(cel_renderer_t *renderer, const char *name,
                                            const cel_image_t *image, cel_error_t *error);
CEL_API const cel_measurer_t *cel_renderer_measurer(cel_renderer_t *renderer, cel_scene_t *scene);
#define CEL_EDITION 2
typedef struct cel_render_options {
    size_t size;
    double scale;
    const char *camera;
    cel_node_t *node;
    cel_rect_t region;
    const cel_fader_t *fader;
    int jobs;
    bool cairo_only;
    bool node_background;
    int64_t edition;
} cel_render_options_t;
static inline cel_render_options_t
cel_render_options_defaults(void)
{
    cel_render_options_t defaults;
    memset(&defaults, 0, sizeof defaults);
    defaults.size = sizeof defaults;
    defaults.scale = 1;
    return defaults;
}
CEL_API cel_status_t cel_render(cel_renderer_t *renderer, cel_scene_t *scene,
                                const cel_render_options_t *options, cel_image_t **image,
                                cel_error_t *error);
CEL_API cel_status_t cel_render_to_cairo(cel_renderer_t *renderer, cel_scene_t *scene,
                                         const cel_render_options_t *options, cairo_t *cr,
                                         cel_error_t *error);
CEL_API cel_status_t cel_render_view(cel_scene_t *scene, const cel_render_options_t *options,
                                     cel_matrix_t *view, cel_error_t *error);
CEL_API cel_status_t cel_render_ink(cel_renderer_t *renderer, cel_scene_t *scene,
                                    const cel_render_options_t *options, cel_rect_t *ink,
                                    cel_error_t *error);
typedef void (*cel_draw_t)(cairo_t *cr, cel_node_t *node, void *data);
CEL_API void cel_draw_tree(cairo_t *cr, cel_node_t *root, cel_draw_t draw, void *data);
CEL_API cel_status_t cel_node_set_draw(cel_node_t *node, cel_draw_t draw, void *data);
CEL_API char *cel_library_versions(void);
CEL_END_DECLS
#endif
