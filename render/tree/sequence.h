#ifndef CEL_TREE_SEQUENCE_H
#define CEL_TREE_SEQUENCE_H

#include <celtree/sequence.h>

/* As cel_render_animation(), into bytes that the caller frees. `encoding` names the format. */
cel_status_t cel_encode_animation(cel_renderer_t *renderer, cel_scene_t *scene,
                                  const cel_render_options_t *options,
                                  const cel_sequence_t *sequence,
                                  const cel_encode_options_t *encoding, cel_bytes_t *bytes,
                                  cel_error_t *error);

#endif
