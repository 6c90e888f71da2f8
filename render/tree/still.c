/* One picture of a scene as a file's bytes. */
#include <celtree/sequence.h>

#include "image/encoder.h"
#include "tree/renderer.h"

static cel_status_t
encode_pixels(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
              const cel_encode_options_t *encoding, cel_bytes_t *bytes, cel_error_t *error)
{
    cel_image_t *image;

    CEL_TRY(cel_render(renderer, scene, options, &image, error));
    cel_status_t status = cel_image_encode(image, encoding, bytes, error);
    cel_image_destroy(image);
    return status;
}

cel_status_t
cel_render_encode(cel_renderer_t *renderer, cel_scene_t *scene, const cel_render_options_t *options,
                  const cel_encode_options_t *encoding, cel_bytes_t *bytes, cel_error_t *error)
{
    cel_encode_options_t chosen;
    cel_writer_t writer = {0};

    CEL_TRY(cel_encoder_choose(encoding, NULL, &chosen, error));
    if (!chosen.format->is_vector)
        return encode_pixels(renderer, scene, options, &chosen, bytes, error);
    const cel_render_options_t resolved = cel_render_options_resolve(options);
    cel_status_t status =
        cel_encoder_of(&chosen)->write_scene(&writer, renderer, scene, &resolved, error);
    if (status == CEL_OK)
        status = cel_buffer_take(&writer.bytes, bytes, error);
    cel_buffer_finish(&writer.bytes);
    return status;
}
