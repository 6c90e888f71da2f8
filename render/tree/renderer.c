/* From a scene and options to a snapshot, and on to an image or a caller's cairo_t. */
#include "tree/renderer.h"

#include "image/image.h"

#include <stdlib.h>

cel_renderer_t *
cel_renderer_create(void)
{
    cel_renderer_t *renderer = malloc(sizeof *renderer);

    if (renderer)
        cel_assets_init(&renderer->assets);
    return renderer;
}

void
cel_renderer_destroy(cel_renderer_t *renderer)
{
    if (renderer)
        cel_assets_finish(&renderer->assets);
    free(renderer);
}

cel_status_t
cel_renderer_add_image(cel_renderer_t *renderer, const char *name, const cel_image_t *image,
                       cel_error_t *error)
{
    return cel_assets_add_image(&renderer->assets, name, image, error);
}

cel_render_options_t
cel_render_options_resolve(const cel_render_options_t *given)
{
    cel_render_options_t options = cel_render_options_defaults();

    cel_options_read(&options, sizeof options, given);
    return options;
}

static cel_status_t
check_scale(double scale, cel_error_t *error)
{
    return scale > 0 && isfinite(scale)
               ? CEL_OK
               : CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a scale above 0, not %g", scale);
}

/* Fills in the root, the view to frame pixels, and the eye. */
static cel_status_t
aim(cel_viewpoint_t *viewpoint, cel_scene_t *scene, const cel_render_options_t *options,
    cel_error_t *error)
{
    cel_node_t *camera;

    CEL_TRY(check_scale(options->scale, error));
    CEL_TRY(cel_error_in_scene(error, cel_camera_find(scene->root, options->camera, &camera, error),
                               scene, NULL));
    *viewpoint = (cel_viewpoint_t){.root = options->node ? options->node : scene->root,
                                   .effects = {options->scale, 0, 0, options->scale, 0, 0},
                                   .fader = options->fader};
    if (cel_view_aim(scene->root, camera, (cel_point_t){scene->width, scene->height},
                     &viewpoint->view) != CEL_OK)
        return cel_error_in_scene(error,
                                  CEL_FAIL(error, CEL_ERROR_SINGULAR,
                                           "the camera has a scale of zero, so it sees nothing"),
                                  scene, camera);
    viewpoint->view = cel_matrix_multiply(viewpoint->effects, viewpoint->view);
    viewpoint->eye = camera ? cel_node_world_position(camera)
                            : (cel_point_t){scene->width / 2.0, scene->height / 2.0};
    return CEL_OK;
}

cel_status_t
cel_render_view(cel_scene_t *scene, const cel_render_options_t *given, cel_matrix_t *view,
                cel_error_t *error)
{
    cel_render_options_t options = cel_render_options_resolve(given);
    cel_viewpoint_t viewpoint;

    CEL_TRY(aim(&viewpoint, scene, &options, error));
    *view = viewpoint.view;
    return CEL_OK;
}

cel_status_t
cel_scene_snapshot(cel_snapshot_t *snapshot, cel_renderer_t *renderer, cel_scene_t *scene,
                   const cel_render_options_t *options, cel_matrix_t to_device, cel_box_t visible,
                   cel_error_t *error)
{
    cel_lookup_t lookup = {.assets = &renderer->assets, .scene = scene};
    cel_viewpoint_t viewpoint;

    CEL_TRY(aim(&viewpoint, scene, options, error));
    viewpoint.frame = (cel_box_t){0, 0, round(scene->width * options->scale),
                                  round(scene->height * options->scale)};
    if (!cel_rect_is_empty(options->region)) {
        viewpoint.view.tx -= options->region.x;
        viewpoint.view.ty -= options->region.y;
        viewpoint.frame = cel_box_move(viewpoint.frame, -options->region.x, -options->region.y);
    }
    viewpoint.frame = cel_matrix_apply_box(to_device, viewpoint.frame);
    viewpoint.view = cel_matrix_multiply(to_device, viewpoint.view);
    to_device.tx = to_device.ty = 0;
    viewpoint.effects = cel_matrix_multiply(to_device, viewpoint.effects);
    viewpoint.visible = visible;
    viewpoint.measurer = *cel_renderer_measurer(renderer, scene);
    cel_status_t status = cel_snapshot_take(snapshot, &lookup, &viewpoint, error);
    cel_buffer_finish(&lookup.key);
    return status;
}

cel_status_t
cel_render_ink(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *given,
               cel_rect_t *ink, cel_error_t *error)
{
    cel_render_options_t options = cel_render_options_resolve(given);
    cel_snapshot_t snapshot = {0};
    options.region = (cel_rect_t){0};
    cel_status_t status = cel_scene_snapshot(&snapshot, renderer, scene, &options,
                                             cel_matrix_identity(), CEL_BOX_ALL, error);

    if (status == CEL_OK)
        *ink = snapshot.items.count ? cel_items_bounds(snapshot.items.items,
                                                       snapshot.items.items + snapshot.items.count)
                                    : (cel_rect_t){0};
    cel_snapshot_finish(&snapshot);
    return status;
}

cel_status_t
cel_screen_init(cel_screen_t *screen, const cel_scene_t *scene, const cel_render_options_t *options,
                cel_error_t *error)
{
    bool is_whole = cel_rect_is_empty(options->region);
    double width =
        is_whole ? cel_max(1, round(scene->width * options->scale)) : options->region.width;
    double height =
        is_whole ? cel_max(1, round(scene->height * options->scale)) : options->region.height;

    *screen = (cel_screen_t){.jobs = options->jobs, .bands = {.cairo_only = options->cairo_only}};
    CEL_TRY(check_scale(options->scale, error));
    CEL_TRY(cel_error_in_scene(error,
                               cel_check_size(&scene->context, "frame", width, height, error),
                               scene, options->node));
    screen->width = (int)width;
    screen->height = (int)height;
    if (!options->node || options->node_background)
        screen->background = scene->background;
    return CEL_OK;
}

cel_status_t
cel_screen_snapshot(cel_screen_t *screen, cel_renderer_t *renderer, cel_scene_t *scene,
                    const cel_render_options_t *options, cel_error_t *error)
{
    return cel_scene_snapshot(&screen->next, renderer, scene, options, cel_matrix_identity(),
                              (cel_box_t){0, 0, screen->width, screen->height}, error);
}

static cel_status_t
render_region(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
              cel_image_t **image, cel_error_t *error)
{
    cel_screen_t screen;
    cel_status_t status = cel_screen_init(&screen, scene, options, error);

    if (status == CEL_OK)
        status = cel_screen_snapshot(&screen, renderer, scene, options, error);
    if (status == CEL_OK)
        status = cel_error_in_scene(error, cel_screen_draw(&screen, error), scene, NULL);
    if (status == CEL_OK) {
        *image = screen.image;
        screen.image = NULL;
    }
    cel_screen_finish(&screen);
    return status;
}

cel_status_t
cel_report_no_ink(const cel_scene_t *scene, const cel_node_t *node, cel_error_t *error)
{
    return cel_error_in_scene(
        error, CEL_FAIL(error, CEL_ERROR_ARGUMENT, "draws nothing, so there is nothing to crop to"),
        scene, node);
}

/* Only pixels tell exactly where the ink ends, so the node is first drawn on a generous region. */
static cel_status_t
render_node(cel_renderer_t *renderer, cel_scene_t *scene, cel_render_options_t options,
            cel_image_t **image, cel_error_t *error)
{
    bool has_background = options.node_background;
    cel_image_t *generous = NULL;

    options.node_background = false;
    CEL_TRY(cel_render_ink(renderer, scene, &options, &options.region, error));
    if (cel_rect_is_empty(options.region))
        return cel_report_no_ink(scene, options.node, error);
    CEL_TRY(render_region(renderer, scene, &options, &generous, error));
    cel_rect_t ink = cel_image_ink(generous);
    cel_status_t status =
        cel_rect_is_empty(ink) ? cel_report_no_ink(scene, options.node, error) : CEL_OK;
    options.node_background = has_background;
    options.region =
        (cel_rect_t){options.region.x + ink.x, options.region.y + ink.y, ink.width, ink.height};
    if (status == CEL_OK)
        status = has_background ? render_region(renderer, scene, &options, image, error)
                                : cel_image_crop(generous, ink, image, error);
    cel_image_destroy(generous);
    return status;
}

cel_status_t
cel_render(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *given,
           cel_image_t **image, cel_error_t *error)
{
    cel_render_options_t options = cel_render_options_resolve(given);

    if (options.node && cel_rect_is_empty(options.region))
        return render_node(renderer, scene, options, image, error);
    return render_region(renderer, scene, &options, image, error);
}
