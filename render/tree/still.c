/* One picture of a scene as a file's bytes. */
#include <celtree/sequence.h>

#include "tree/renderer.h"
#include "tree/stream.h"

#include <stdlib.h>

static cel_status_t
encode_screen(cel_screen_t *screen, const cel_scene_t *scene, const cel_encode_options_t *encoding,
              cel_bytes_t *bytes, cel_error_t *error)
{
    cel_writer_t writer = {0};

    if (!cel_screen_can_stream(screen, encoding)) {
        CEL_TRY(cel_error_in_scene(error, cel_screen_draw(screen, error), scene, NULL));
        return cel_image_encode(screen->image, encoding, bytes, error);
    }
    cel_status_t status =
        cel_error_in_scene(error, cel_screen_stream(screen, &writer, error), scene, NULL);
    if (status == CEL_OK)
        status = cel_buffer_take(&writer.bytes, bytes, error);
    cel_buffer_finish(&writer.bytes);
    return status;
}

static cel_status_t
encode_frame(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
             const cel_encode_options_t *encoding, cel_bytes_t *bytes, cel_error_t *error)
{
    cel_screen_t screen;
    cel_status_t status = cel_screen_init(&screen, scene, options, error);

    if (status == CEL_OK)
        status = cel_screen_snapshot(&screen, renderer, scene, options, error);
    if (status == CEL_OK)
        status = encode_screen(&screen, scene, encoding, bytes, error);
    cel_screen_finish(&screen);
    return status;
}

static cel_status_t
encode_node(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
            const cel_encode_options_t *encoding, cel_bytes_t *bytes, cel_error_t *error)
{
    cel_image_t *image;

    CEL_TRY(cel_render(renderer, scene, options, &image, error));
    cel_status_t status = cel_image_encode(image, encoding, bytes, error);
    cel_image_destroy(image);
    return status;
}

/* Only pixels tell exactly where a node's ink ends. */
static cel_status_t
crop_to_ink(cel_renderer_t *renderer, cel_scene_t *scene, cel_render_options_t *options,
            cel_error_t *error)
{
    cel_render_options_t generous = *options;
    cel_image_t *image;

    generous.node_background = false;
    CEL_TRY(cel_render_ink(renderer, scene, &generous, &generous.region, error));
    CEL_TRY(cel_render(renderer, scene, &generous, &image, error));
    options->region = cel_image_ink(image);
    options->region.x += generous.region.x;
    options->region.y += generous.region.y;
    cel_image_destroy(image);
    return cel_rect_is_empty(options->region) ? cel_report_no_ink(scene, options->node, error)
                                              : CEL_OK;
}

static cel_status_t
encode_shapes(cel_renderer_t *renderer, cel_scene_t *scene, cel_render_options_t options,
              const cel_encoder_t *encoder, cel_buffer_t *file, cel_error_t *error)
{
    cel_screen_t frame;

    if (options.node && cel_rect_is_empty(options.region))
        CEL_TRY(crop_to_ink(renderer, scene, &options, error));
    CEL_TRY(cel_screen_init(&frame, scene, &options, error));
    cairo_surface_t *surface = encoder->open_surface(file, frame.width, frame.height);
    cairo_t *cr = cairo_create(surface);
    cel_status_t status = cel_render_to_cairo(renderer, scene, &options, cr, error);
    cairo_destroy(cr);
    cel_status_t closed = encoder->close_surface(surface, file, status == CEL_OK ? error : NULL);
    return status == CEL_OK ? closed : status;
}

cel_status_t
cel_render_encode(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
                  const cel_encode_options_t *encoding, cel_bytes_t *bytes, cel_error_t *error)
{
    const cel_render_options_t resolved = cel_render_options_resolve(options);
    cel_encode_options_t chosen;
    cel_buffer_t file = {0};

    CEL_TRY(cel_encoder_choose(encoding, NULL, &chosen, error));
    if (!chosen.format->is_vector)
        return (resolved.node ? encode_node : encode_frame)(renderer, scene, &resolved, &chosen,
                                                            bytes, error);
    cel_status_t status =
        encode_shapes(renderer, scene, resolved, cel_encoder_of(&chosen), &file, error);
    if (status == CEL_OK)
        status = cel_buffer_take(&file, bytes, error);
    cel_buffer_finish(&file);
    return status;
}

cel_status_t
cel_scene_render(cel_scene_t *scene, const char *path, cel_error_t *error)
{
    cel_encode_options_t encoding;
    cel_bytes_t bytes = {0};

    CEL_TRY(cel_encoder_choose(NULL, path, &encoding, error));
    CEL_TRY(cel_scene_guard_files(scene, error));
    cel_renderer_t *renderer = cel_renderer_create();
    cel_status_t status = renderer
                              ? cel_render_encode(renderer, scene, NULL, &encoding, &bytes, error)
                              : cel_out_of_memory(error);
    if (status == CEL_OK)
        status = cel_guard_write(scene->context.guard, path, bytes.data, bytes.size, error);
    free(bytes.data);
    cel_renderer_destroy(renderer);
    return status;
}
