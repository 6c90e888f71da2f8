/* Drawing on a caller's cairo_t. */
#include "tree/renderer.h"

#include "image/cpu.h"

static bool
is_vector(cairo_t *cr)
{
    cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));

    return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_PS ||
           type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_RECORDING ||
           type == CAIRO_SURFACE_TYPE_SCRIPT;
}

static cel_status_t
draw_snapshot(cairo_t *cr, const cel_snapshot_t *snapshot, cel_rect_t window,
              cel_color_t background, cel_error_t *error)
{
    cel_walk_t walk = {
        .target = {.cr = cr, .window = window, .avx2 = cel_use_avx2(), .vector = is_vector(cr)},
        .keeps_vectors = !snapshot->has_callbacks};
    const cel_item_t *first = snapshot->items.items,
                     *end = first ? first + snapshot->items.count : NULL;
    /* A blend acts on the scene's own frame, not on what the caller has drawn. */
    bool isolates = cel_items_blend(first, end);

    if (isolates)
        cel_target_push_group(&walk.target, window);
    cel_set_color(cr, background, 1);
    if (background.a > 0)
        cairo_paint(cr);
    cel_walk_items(&walk, first, end);
    if (isolates) {
        cairo_pop_group_to_source(cr);
        cairo_paint(cr);
    }
    return cel_walk_status(&walk, error);
}

static cel_status_t
draw_frame(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
           const cel_screen_t *frame, cairo_t *cr, cel_error_t *error)
{
    cel_matrix_t matrix = cel_target_matrix(&(cel_target_t){.cr = cr});
    cel_snapshot_t snapshot = {0};
    cel_box_t visible;

    cairo_new_path(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_rectangle(cr, 0, 0, frame->width, frame->height);
    cairo_clip(cr);
    cairo_identity_matrix(cr);
    cairo_clip_extents(cr, &visible.left, &visible.top, &visible.right, &visible.bottom);
    cel_status_t status =
        cel_scene_snapshot(&snapshot, renderer, scene, options, matrix, visible, error);
    if (status == CEL_OK)
        status = draw_snapshot(cr, &snapshot, cel_box_pixels(visible), frame->background, error);
    cel_snapshot_finish(&snapshot);
    return status;
}

cel_status_t
cel_render_to_cairo(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *given,
                    cairo_t *cr, cel_error_t *error)
{
    cel_render_options_t options = cel_render_options_resolve(given);
    const cel_target_t target = {.cr = cr};
    cairo_surface_t *surface = cairo_get_group_target(cr);
    cel_matrix_t density = cel_matrix_identity();
    cel_screen_t frame;

    CEL_TRY(cel_walk_status(&(cel_walk_t){.target = target}, error));
    if (options.node && cel_rect_is_empty(options.region))
        CEL_TRY(cel_render_ink(renderer, scene, &options, &options.region, error));
    CEL_TRY(cel_screen_init(&frame, scene, &options, error));

    /* A HiDPI surface's scale moves into the matrix meanwhile, so that snapping sees true pixels.
     */
    cairo_path_t *path = cairo_copy_path(cr);
    cairo_surface_get_device_scale(surface, &density.a, &density.d);
    bool is_dense = density.a != 1 || density.d != 1;
    if (is_dense)
        cairo_surface_set_device_scale(surface, 1, 1);
    cairo_save(cr);
    cel_target_set_matrix(&target, cel_matrix_multiply(density, cel_target_matrix(&target)));
    cel_status_t status = draw_frame(renderer, scene, &options, &frame, cr, error);
    cairo_restore(cr);
    if (is_dense)
        cairo_surface_set_device_scale(surface, density.a, density.d);
    cairo_append_path(cr, path);
    cairo_path_destroy(path);
    return status;
}
