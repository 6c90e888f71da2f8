#ifndef CELTREE_SEQUENCE_H
#define CELTREE_SEQUENCE_H
#include <celtree/clip.h>
#include <celtree/renderer.h>
CEL_BEGIN_DECLS
typedef struct cel_sequence {
    size_t size;
    cel_clip_t *clip;
    double fps;
    uint64_t first;
    uint64_t count;
    uint64_t step;
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
} cel_sequence_t;
static inline cel_sequence_t
cel_sequence_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_sequence_t);
}
typedef cel_status_t (*cel_frame_sink_t)(void *data, uint64_t number, const cel_image_t *image,
                                         cel_error_t *error);
CEL_API cel_status_t cel_render_frames(cel_renderer_t *renderer, cel_scene_t *scene,
                                       const cel_render_options_t *options,
                                       const cel_sequence_t *sequence, cel_frame_sink_t sink,
                                       void *data, cel_error_t *error);
CEL_API cel_status_t cel_render_animation(cel_renderer_t *renderer, cel_scene_t *scene,
                                          const cel_render_options_t *options,
                                          const cel_sequence_t *sequence,
                                          const cel_encode_options_t *encoding, const char *path,
                                          cel_error_t *error);
CEL_API cel_status_t cel_render_apng(cel_renderer_t *renderer, cel_scene_t *scene,
                                     const cel_render_options_t *options,
                                     const cel_sequence_t *sequence, cel_compression_t compression,
                                     const char *path, cel_error_t *error);
CEL_API cel_status_t cel_render_encode(cel_renderer_t *renderer, cel_scene_t *scene,
                                       const cel_render_options_t *options,
                                       const cel_encode_options_t *encoding, cel_bytes_t *bytes,
                                       cel_error_t *error);
CEL_API cel_status_t cel_scene_render(cel_scene_t *scene, const char *path, cel_error_t *error);
typedef cel_status_t (*cel_batch_task_t)(void *data, size_t index, int jobs, cel_error_t *error);
CEL_API cel_status_t cel_batch_run(size_t count, int jobs, cel_batch_task_t task, void *data,
                                   cel_error_t *error);
CEL_END_DECLS
#endif
