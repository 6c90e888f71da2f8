/* Animation: clips of keyed tracks, and a scene's pose at a time. Times are in seconds. */
#ifndef CELTREE_CLIP_H
#define CELTREE_CLIP_H

#include <celtree/property.h>
#include <celtree/scene.h>

CEL_BEGIN_DECLS

typedef struct cel_clip cel_clip_t;

typedef enum cel_ease_kind {
    CEL_EASE_LINEAR,
    CEL_EASE_STEP,  /**< Hold until the next key. */
    CEL_EASE_BEZIER /**< CSS's cubic-bezier(x1, y1, x2, y2). */
} cel_ease_kind_t;

typedef struct cel_ease {
    cel_ease_kind_t kind;
    double x1, y1, x2, y2;
} cel_ease_t;

typedef struct cel_key {
    double time;
    cel_value_t value;
    cel_ease_t ease; /**< Shapes the stretch that starts here. All zeros is linear. */
} cel_key_t;

/**
 * Read "linear", "step", "ease", "ease-in", "ease-out" or "ease-in-out".
 *
 * @return false, leaving @p ease alone, for any other name.
 * @since 0.1
 */
CEL_API bool cel_ease_parse(const char *name, cel_ease_t *ease);

/**
 * Add a clip with no tracks.
 *
 * @param clip Receives the clip, which the scene owns.
 * @retval CEL_ERROR_ARGUMENT The name is taken, or the duration is negative or not finite.
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_add_clip(cel_scene_t *scene, const char *name, double duration,
                                        bool loop, cel_clip_t **clip, cel_error_t *error);

/**
 * Add a track with a copy of @p keys, which are in order of time. The path @p node is looked up
 * when the scene is posed.
 *
 * @retval CEL_ERROR_NOT_FOUND No node has such a property.
 * @retval CEL_ERROR_ARGUMENT It cannot be animated, or a key is missing, out of order or unfit.
 * @since 0.1
 */
CEL_API cel_status_t cel_clip_add_track(cel_clip_t *clip, const char *node, const char *property,
                                        const cel_key_t *keys, size_t key_count,
                                        cel_error_t *error);

/** How many clips @p scene has. @since 0.1 */
CEL_API size_t cel_scene_clip_count(const cel_scene_t *scene);

/** The clip at @p index, in the order of adding, or NULL past the end. @since 0.1 */
CEL_API cel_clip_t *cel_scene_clip(const cel_scene_t *scene, size_t index);

/** The clip called @p name, or NULL with CEL_ERROR_NOT_FOUND in @p error. @since 0.1 */
CEL_API cel_clip_t *cel_scene_find_clip(const cel_scene_t *scene, const char *name,
                                        cel_error_t *error);

/** The clip's name. @since 0.1 */
CEL_API const char *cel_clip_name(const cel_clip_t *clip);

/** The clip's length. @since 0.1 */
CEL_API double cel_clip_duration(const cel_clip_t *clip);

/** Whether time wraps at the clip's end. @since 0.1 */
CEL_API bool cel_clip_loops(const cel_clip_t *clip);

/** As a frame rate: the clip's own frames, each with its own duration. @since 0.2 */
#define CEL_OWN_FRAMES 0.0

/**
 * Give @p clip frames of its own, as a drawn animation has. Each lasts until the next one starts,
 * and the last until the clip ends. A @p count of 0 takes them away.
 *
 * @param starts When each frame starts: rising from 0, and before the clip's end.
 * @retval CEL_ERROR_ARGUMENT The times are not so.
 * @since 0.2
 */
CEL_API cel_status_t cel_clip_set_frames(cel_clip_t *clip, const double *starts, size_t count,
                                         cel_error_t *error);

/** Whether the clip has frames of its own. @since 0.2 */
CEL_API bool cel_clip_has_frames(const cel_clip_t *clip);

/**
 * The clip that plays when frames are asked for and none is named: the scene's first, if it has
 * frames of its own. Otherwise, if includes play clips, it is one without tracks that lasts until
 * those repeat or end, and that has frames of its own if they all have. Otherwise it is NULL.
 * cel_scene_find_clip() knows it as "timeline".
 *
 * @since 0.2
 */
CEL_API cel_clip_t *cel_scene_timeline(const cel_scene_t *scene);

/**
 * max(1, round(duration · fps)), which stops at 2^53. At CEL_OWN_FRAMES it is how many the clip
 * has, and 1 if it has none.
 *
 * @since 0.1
 */
CEL_API uint64_t cel_clip_frame_count(const cel_clip_t *clip, double fps);

/**
 * The time that @p frame, from 0, shows and starts at: frame / fps. At CEL_OWN_FRAMES it is that
 * frame's own start, and the clip's end past the last. So a frame lasts until the next one's time.
 *
 * @since 0.2
 */
CEL_API double cel_clip_frame_time(const cel_clip_t *clip, double fps, uint64_t frame);

/**
 * Set the properties that @p clip, one of the scene's, animates to their values at @p time. What
 * another clip changed is first put back, so a pose depends on the time alone, and a NULL @p clip
 * returns the scene to rest. Whatever the clip, each include that has an `animation` shows it at
 * @p time plus its `animationOffset`.
 *
 * @retval CEL_ERROR_NOT_FOUND A track's node lacks its property, or is missing for another reason
 * than cel_node_attach() or cel_node_detach().
 * @retval CEL_ERROR_ARGUMENT @p time is not finite, or a track moves a node that has a `matrix`.
 * @retval CEL_ERROR_MEMORY The pose may be partial; posing again mends it.
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_pose(cel_scene_t *scene, cel_clip_t *clip, double time,
                                    cel_error_t *error);

CEL_END_DECLS

#endif
