#ifndef CELTREE_CLIP_H
#define CELTREE_CLIP_H
#include <celtree/property.h>
#include <celtree/scene.h>
CEL_BEGIN_DECLS
typedef struct cel_clip cel_clip_t;
typedef enum cel_ease_kind {
    CEL_EASE_LINEAR,
    CEL_EASE_STEP,
    CEL_EASE_BEZIER
} cel_ease_kind_t;
typedef struct cel_ease {
    cel_ease_kind_t kind;
    double x1, y1, x2, y2;
} cel_ease_t;
typedef struct cel_key {
    double time;
    cel_value_t value;
    cel_ease_t ease;
} cel_key_t;
CEL_API bool cel_ease_parse(const char *name, cel_ease_t *ease);
CEL_API cel_status_t cel_scene_add_clip(cel_scene_t *scene, const char *name, double duration,
                                        bool loop, cel_clip_t **clip, cel_error_t *error);
CEL_API cel_status_t cel_clip_add_track(cel_clip_t *clip, const char *node, const char *property,
                                        const cel_key_t *keys, size_t key_count,
                                        cel_error_t *error);
CEL_API size_t cel_scene_clip_count(const cel_scene_t *scene);
CEL_API cel_clip_t *cel_scene_clip(const cel_scene_t *scene, size_t index);
CEL_API cel_clip_t *cel_scene_find_clip(const cel_scene_t *scene, const char *name,
                                        cel_error_t *error);
CEL_API const char *cel_clip_name(const cel_clip_t *clip);
CEL_API double cel_clip_duration(const cel_clip_t *clip);
CEL_API bool cel_clip_loops(const cel_clip_t *clip);
#define CEL_OWN_FRAMES 0.0
CEL_API cel_status_t cel_clip_set_frames(cel_clip_t *clip, const double *starts, size_t count,
                                         cel_error_t *error);
CEL_API bool cel_clip_has_frames(const cel_clip_t *clip);
CEL_API cel_clip_t *cel_scene_timeline(const cel_scene_t *scene);
CEL_API uint64_t cel_clip_frame_count(const cel_clip_t *clip, double fps);
CEL_API double cel_clip_frame_time(const cel_clip_t *clip, double fps, uint64_t frame);
CEL_API cel_status_t cel_scene_pose(cel_scene_t *scene, cel_clip_t *clip, double time,
                                    cel_error_t *error);
CEL_END_DECLS
#endif
