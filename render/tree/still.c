/* One picture of a scene as a file's bytes. */
#include <celtree/sequence.h>

#include "image/encoder.h"
#include "tree/renderer.h"

#include <stdlib.h>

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

cel_status_t
cel_scene_render(cel_scene_t *scene, const char *path, cel_error_t *error)
{
    cel_encode_options_t encoding;
    cel_bytes_t bytes = {0};

    CEL_TRY(cel_encoder_choose(NULL, path, &encoding, error));
    cel_renderer_t *renderer = cel_renderer_create();
    cel_status_t status = renderer
                              ? cel_render_encode(renderer, scene, NULL, &encoding, &bytes, error)
                              : cel_out_of_memory(error);
    if (status == CEL_OK)
        status = cel_file_write(path, bytes.data, bytes.size, error);
    free(bytes.data);
    cel_renderer_destroy(renderer);
    return status;
}
