/*
 * Rendering into files, and many pictures at once. Each of a clip's frames is pixel for pixel what
 * cel_render() gives at its time.
 */
#ifndef CELTREE_SEQUENCE_H
#define CELTREE_SEQUENCE_H

#include <celtree/clip.h>
#include <celtree/renderer.h>

CEL_BEGIN_DECLS

typedef struct cel_sequence {
    size_t size;
    cel_clip_t *clip; /**< Required. */
    double fps;       /**< Above 0, or CEL_OWN_FRAMES for a clip that has them. */
    uint64_t first;   /**< The first frame's number, from 0. */
    uint64_t count;   /**< How many frames; 0 for all the rest. */
    uint64_t step;    /**< From one frame's number to the next; 0 is 1. */
    /** Hears of each finished frame, in order, one call at a time. */
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
} cel_sequence_t;

/** Every frame, of a clip and at a rate that are still to be set. @since 0.1 */
static inline cel_sequence_t
cel_sequence_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_sequence_t);
}

/** Gets frame @p number, which is valid during the call. Several run at once, on any thread. */
typedef cel_status_t (*cel_frame_sink_t)(void *data, uint64_t number, const cel_image_t *image,
                                         cel_error_t *error);

/**
 * Render frames on all the jobs of @p options, redrawing only what changes, in memory that does not
 * grow with their number. With a node in @p options, every frame is cropped to the ink of the whole
 * clip, so that they line up. The scene is left at rest.
 *
 * @retval CEL_ERROR_ARGUMENT The rate is neither of those, or a frame is not in the clip.
 * @retval CEL_ERROR_LIMIT There are too many frames.
 * @return Otherwise as cel_render(), or the sink's failure.
 * @since 0.1
 */
CEL_API cel_status_t cel_render_frames(cel_renderer_t *renderer, cel_scene_t *scene,
                                       const cel_render_options_t *options,
                                       const cel_sequence_t *sequence, cel_frame_sink_t sink,
                                       void *data, cel_error_t *error);

/**
 * Render frames into one file at @p path, which repeats if the clip loops. Its format is that of
 * @p encoding, or else that of its extension. Where browsers cannot play the format so fast, frames
 * are left out, with a warning, and the rest last longer; a clip's own frames are all kept, and the
 * shortest lengthened. A GIF's frames are drawn twice, first to choose its colours.
 *
 * @retval CEL_ERROR_ARGUMENT The format is not animated.
 * @return Otherwise as cel_image_format_find(), cel_render_frames() and cel_file_write().
 * @since 0.2
 */
CEL_API cel_status_t cel_render_animation(cel_renderer_t *renderer, cel_scene_t *scene,
                                          const cel_render_options_t *options,
                                          const cel_sequence_t *sequence,
                                          const cel_encode_options_t *encoding, const char *path,
                                          cel_error_t *error);

/** cel_render_animation() as an animated PNG, whatever the extension. @since 0.1 */
CEL_API cel_status_t cel_render_apng(cel_renderer_t *renderer, cel_scene_t *scene,
                                     const cel_render_options_t *options,
                                     const cel_sequence_t *sequence, cel_compression_t compression,
                                     const char *path, cel_error_t *error);

/**
 * Render one picture in any format, even one that holds shapes instead of pixels.
 *
 * @param bytes Receives a file's content, which the caller owns.
 * @return As cel_render() and cel_image_encode().
 * @since 0.2
 */
CEL_API cel_status_t cel_render_encode(cel_renderer_t *renderer, cel_scene_t *scene,
                                       const cel_render_options_t *options,
                                       const cel_encode_options_t *encoding, cel_bytes_t *bytes,
                                       cel_error_t *error);

/**
 * Render @p scene with the default options into a file, in the format of its extension. For many
 * pictures, keep a renderer instead, which reads each image and font once.
 *
 * @return As cel_image_format_find(), cel_render() and cel_file_write().
 * @since 0.2
 */
CEL_API cel_status_t cel_scene_render(cel_scene_t *scene, const char *path, cel_error_t *error);

/** Does item @p index of a batch. @p jobs is its share of the threads, for its own options. */
typedef cel_status_t (*cel_batch_task_t)(void *data, size_t index, int jobs, cel_error_t *error);

/**
 * Run @p task for each index below @p count, starting them in order, on @p jobs threads (0 for one
 * per core). After a failure no more start.
 *
 * @return The failure with the lowest index.
 * @since 0.2
 */
CEL_API cel_status_t cel_batch_run(size_t count, int jobs, cel_batch_task_t task, void *data,
                                   cel_error_t *error);

CEL_END_DECLS

#endif
