/* The renderer's answers to the scene graph's questions about images and text. */
#include "tree/renderer.h"

static cel_status_t
init_drawing(cel_scene_t *scene, const cel_node_t *node, cel_drawing_t *drawing, cel_error_t *error)
{
    cel_renderer_t *renderer = scene->measured_by;
    cel_lookup_t lookup = {.assets = &renderer->assets, .scene = scene};
    cel_status_t status = cel_drawing_init(drawing, &lookup, node, error);

    cel_buffer_finish(&lookup.key);
    return status;
}

static cel_status_t
image_size(void *scene, const cel_node_t *node, cel_point_t *size, cel_error_t *error)
{
    cel_drawing_t drawing;

    CEL_TRY(init_drawing(scene, node, &drawing, error));
    *size = cel_texture_size(drawing.asset.texture, cel_sprite_of(drawing.content));
    cel_drawing_finish(&drawing);
    return CEL_OK;
}

static cel_status_t
image_pivot(void *scene, const cel_node_t *node, cel_point_t *pivot, cel_error_t *error)
{
    cel_drawing_t drawing;

    CEL_TRY(init_drawing(scene, node, &drawing, error));
    *pivot = cel_texture_pivot(drawing.asset.texture, cel_sprite_of(drawing.content));
    cel_drawing_finish(&drawing);
    return CEL_OK;
}

static cel_status_t
text_extents(void *scene, const cel_node_t *node, cel_box_t *extents, cel_error_t *error)
{
    cel_drawing_t drawing;

    CEL_TRY(init_drawing(scene, node, &drawing, error));
    *extents = drawing.asset.text ? drawing.asset.text->bounds : CEL_BOX_EMPTY;
    cel_drawing_finish(&drawing);
    return CEL_OK;
}

/* Paints one pixel, much magnified, around the point. */
static cel_status_t
contains(void *scene, const cel_node_t *node, cel_point_t point, bool *inside, cel_error_t *error)
{
    const double magnification = 64;
    cel_drawing_t drawing;
    uint32_t pixel = 0;

    CEL_TRY(init_drawing(scene, node, &drawing, error));
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)&pixel, CAIRO_FORMAT_ARGB32, 1, 1, sizeof pixel);
    cel_walk_t walk = {
        .target = {.cr = cairo_create(surface), .window = {0, 0, 1, 1}, .ink = {0, 0, 1, 1}}};
    drawing.smoothing = CEL_SMOOTHING_NEAREST;
    cel_target_set_matrix(&walk.target,
                          (cel_matrix_t){magnification, 0, 0, magnification,
                                         -point.x * magnification, -point.y * magnification});
    if (drawing.asset.texture)
        cel_drawing_paint(&drawing, &walk.target);
    cel_status_t status = cel_walk_status(&walk, error);
    cairo_destroy(walk.target.cr);
    cairo_surface_destroy(surface);
    cel_drawing_finish(&drawing);
    *inside = pixel != 0;
    return status;
}

const cel_measurer_t *
cel_renderer_measurer(cel_renderer_t *renderer, cel_scene_t *scene)
{
    scene->measured_by = renderer;
    scene->measurer = (cel_measurer_t){sizeof(cel_measurer_t), scene,    image_size,
                                       text_extents,           contains, image_pivot};
    return &scene->measurer;
}
