/* Setting nodes from a clip, and putting them back. */
#include "anim/play.h"

#include "anim/ease.h"
#include "geom/color.h"

static cel_status_t
bind(cel_scene_t *scene, cel_clip_t *clip, cel_error_t *error)
{
    cel_binder_t binder = {.root = scene->root};
    cel_status_t status = CEL_OK;

    if (clip->bound_serial == scene->shape_serial)
        return CEL_OK;
    for (size_t i = 0; i < clip->tracks.count && status == CEL_OK; i++)
        status = cel_track_bind(&clip->tracks.items[i], &binder, error);
    cel_binder_finish(&binder);
    if (status != CEL_OK) {
        cel_error_prefix(error, "animation \"%s\"", clip->name);
        return status;
    }
    clip->bound_serial = scene->shape_serial;
    return CEL_OK;
}

/* After an edit to the tree, forgets the rest values of nodes that are no longer in it. */
static cel_status_t
forget_lost_nodes(cel_scene_t *scene, cel_error_t *error)
{
    cel_binder_t binder = {.root = scene->root};
    cel_status_t status = CEL_OK;

    for (size_t i = 0; i < scene->posed->tracks.count && status == CEL_OK; i++)
        status = cel_binder_check(&binder, &scene->posed->tracks.items[i].rested, error);
    cel_binder_finish(&binder);
    return status;
}

/* Backwards, so that of two tracks on one property the first, which saw it at rest, wins. */
static cel_status_t
return_to_rest(cel_scene_t *scene, cel_error_t *error)
{
    cel_clip_t *clip = scene->posed;

    if (scene->posed_serial != scene->shape_serial)
        CEL_TRY(forget_lost_nodes(scene, error));
    for (size_t i = clip->tracks.count; i-- > 0;) {
        cel_track_t *track = &clip->tracks.items[i];
        if (!track->has_rest)
            continue;
        cel_node_t *node = track->rested.node;
        /* A carried part's old place was in another parent's space. */
        if (node && !(cel_track_places(track) && node->marks & CEL_MARK_CARRIED) &&
            !cel_property_store(node, track->property, &track->rest))
            return cel_out_of_memory(error);
        cel_slot_release(track->property, &track->rest);
        track->has_rest = false;
    }
    scene->posed = NULL;
    return CEL_OK;
}

static cel_value_t
mix(const cel_property_t *property, cel_value_t from, cel_value_t to, double amount)
{
    if (from.kind != to.kind || property->flags & CEL_PROPERTY_HOLDS || amount == 0)
        return cel_unset();
    if (from.kind == CEL_VALUE_COLOR)
        return cel_color(cel_color_mix(from.as.color, to.as.color, amount));
    if (from.kind != CEL_VALUE_NUMBER)
        return cel_unset();
    /* An ease may overshoot. */
    return cel_number(cel_clamp(from.as.number + (to.as.number - from.as.number) * amount,
                                property->domain->low, property->domain->high));
}

static cel_status_t
apply(const cel_track_t *track, double time, cel_error_t *error)
{
    const cel_property_t *property = track->property;
    size_t low = 0, high = track->key_count;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (track->keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    const cel_stored_key_t *from = &track->keys[low], *to = from + 1;
    if (high < track->key_count && time > from->time) {
        double amount = cel_ease_apply(&from->ease, (time - from->time) / (to->time - from->time));
        cel_value_t mixed = mix(property, cel_slot_value(property, &from->value),
                                cel_slot_value(property, &to->value), amount);
        if (mixed.kind != CEL_VALUE_UNSET)
            return cel_property_set(track->node, property, mixed, error);
    }
    return cel_property_store(track->node, property, &from->value) ? CEL_OK
                                                                   : cel_out_of_memory(error);
}

static double
time_in(const cel_clip_t *clip, double time)
{
    if (!clip->loop)
        return time;
    if (clip->duration == 0)
        return 0;
    time = fmod(time, clip->duration);
    return time < 0 ? time + clip->duration : time;
}

void
cel_scene_notice_edits(cel_scene_t *scene)
{
    if (!(scene->root->marks & CEL_MARK_ON_TRACK_PATH))
        scene->shape_serial++;
    scene->root->marks |= CEL_MARK_ON_TRACK_PATH;
}

cel_status_t
cel_pose_nodes(cel_scene_t *scene, cel_clip_t *clip, double time, cel_error_t *error)
{
    if (!isfinite(time))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a finite time");
    cel_scene_notice_edits(scene);
    if (clip)
        CEL_TRY(bind(scene, clip, error));
    if (scene->posed && (scene->posed != clip || scene->posed_serial != scene->shape_serial))
        CEL_TRY(return_to_rest(scene, error));
    scene->posed = clip;
    scene->posed_serial = scene->shape_serial;
    for (size_t i = 0; clip && i < clip->tracks.count; i++) {
        cel_track_t *track = &clip->tracks.items[i];
        if (!track->node)
            continue;
        if (!track->has_rest) {
            track->rest = cel_property_load(track->node, track->property);
            cel_slot_retain(track->property, &track->rest);
            track->rested = (cel_weak_node_t){track->node, cel_node_serial(track->node)};
            if (cel_track_places(track))
                track->node->marks &= (uint8_t)~CEL_MARK_CARRIED;
            track->has_rest = true;
        }
        CEL_TRY(apply(track, time_in(clip, time), error));
    }
    return CEL_OK;
}

/* The clip may choose what an include plays, and has the last word on the include's nodes. */
static cel_status_t
pose(cel_scene_t *scene, cel_clip_t *clip, double time, cel_error_t *error)
{
    bool played;

    CEL_TRY(cel_pose_nodes(scene, clip, time, error));
    scene->posed_time = time;
    CEL_TRY(cel_includes_play(scene, &played, error));
    if (played)
        CEL_TRY(cel_pose_nodes(scene, clip, time, error));
    cel_scene_aim(scene);
    return CEL_OK;
}

cel_status_t
cel_scene_pose(cel_scene_t *scene, cel_clip_t *clip, double time, cel_error_t *error)
{
    return cel_error_in_scene(error, pose(scene, clip, time, error), scene, NULL);
}
