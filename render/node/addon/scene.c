/* Scenes. */
#include "node/addon/addon.h"

#include <celtree/clip.h>

static void
destroy_scene(void *scene)
{
    cel_scene_destroy(scene);
}

/* (path, width, height, level) */
static napi_value
load_scene(call_t *call)
{
    cel_load_options_t options = cel_load_options_defaults();
    const char *path = text_argument(call, 0);
    cel_scene_t *scene = NULL;

    options.context = &call->addon->context;
    options.width = int_argument(call, 1);
    options.height = int_argument(call, 2);
    options.level = optional_text(call, 3);
    if (call_is_ok(call))
        call->error.status = cel_scene_load(path, &options, &scene, &call->error);
    return owner_create(call, destroy_scene, scene);
}

/* (scene): its width and height, then the name, duration and looping of each clip. */
static napi_value
describe_scene(call_t *call)
{
    cel_scene_t *scene = owned_argument(call, 0, destroy_scene);

    if (!scene)
        return NULL;
    napi_value list =
        numbers_value(call, (double[]){cel_scene_width(scene), cel_scene_height(scene)}, 2);
    for (size_t i = 0; i < cel_scene_clip_count(scene); i++) {
        const cel_clip_t *clip = cel_scene_clip(scene, i);
        list_append(call, list, text_value(call, cel_clip_name(clip)));
        list_append(call, list, number_value(call, cel_clip_duration(clip)));
        list_append(call, list, flag_value(call, cel_clip_loops(clip)));
    }
    return list;
}

/* (scene, "PATH.PROPERTY=VALUE") */
static napi_value
assign_in_scene(call_t *call)
{
    cel_scene_t *scene = owned_argument(call, 0, destroy_scene);
    const char *assignment = text_argument(call, 1);

    if (call_is_ok(call))
        call->error.status = cel_scene_assign(scene, assignment, &call->error);
    return NULL;
}

static cel_status_t
pose(cel_scene_t *scene, const char *animation, double time, cel_error_t *error)
{
    cel_clip_t *clip =
        animation ? cel_scene_find_clip(scene, animation, error) : cel_scene_timeline(scene);

    if (clip)
        return cel_scene_pose(scene, clip, time, error);
    return animation ? CEL_ERROR_NOT_FOUND
                     : CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a time needs an animation's name");
}

/* (scene, canvas, x, y, camera, animation, time). The scene is left at rest. */
static napi_value
draw_scene(call_t *call)
{
    cel_scene_t *scene = owned_argument(call, 0, destroy_scene);
    handle_t *handle = handle_of(call, call->arguments[1]);
    cel_canvas_t *canvas = handle_object(call, handle, HANDLE_CANVAS);
    double x = number_argument(call, 2), y = number_argument(call, 3);
    const char *camera = optional_text(call, 4), *animation = optional_text(call, 5);
    bool is_timed = has_argument(call, 6);
    double time = is_timed ? number_argument(call, 6) : 0;

    if (!call_is_ok(call))
        return NULL;
    if (animation || is_timed)
        call->error.status = pose(scene, animation, time, &call->error);
    if (call_is_ok(call))
        call_check_canvas(call, canvas, place_scene(canvas, scene, camera, x, y));
    if ((animation || is_timed) && cel_scene_pose(scene, NULL, 0, NULL) != CEL_OK &&
        call_is_ok(call))
        cel_out_of_memory(&call->error);
    handle_report_memory(call->env, handle);
    return NULL;
}

const function_t scene_functions[] = {
    {"assignInScene", assign_in_scene},
    {"describeScene", describe_scene},
    {"drawScene", draw_scene},
    {"loadScene", load_scene},
    {NULL},
};
