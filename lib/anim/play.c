#include "anim/play.h"

#include "scene/include.h"
#include "scene/iterator.h"

#include <stdlib.h>

/* One include's state, in a shared block. */
typedef struct player {
    cel_scene_t stage;     /* only a root and what posing keeps */
    uint64_t outer_serial; /* the whole scene's `shape_serial`, when the stage last followed it */
    const cel_clip_t *source; /* held; NULL at rest */
    cel_clip_t clip;          /* borrows from that, but its tracks are bound to this instance */
} player_t;

static void
finish_set(void *block)
{
    cel_clip_set_t *set = block;

    cel_clip_list_finish(&set->clips);
    cel_shared_release(set->file);
}

cel_clip_set_t *
cel_clip_set_take(cel_scene_t *scene, const char *file)
{
    cel_clip_set_t *set = cel_shared_create(sizeof *set, finish_set);

    if (set)
        set->file = cel_shared_text(file);
    if (!set || !set->file) {
        cel_shared_release(set);
        return NULL;
    }
    set->clips = scene->clips;
    scene->clips = (cel_clip_list_t){0};
    return set;
}

cel_status_t
cel_include_clip(const cel_node_t *include, const cel_clip_t **clip, cel_error_t *error)
{
    const char *name = cel_include_of(include->content)->animation;
    const cel_clip_set_t *set = cel_include_of(include->content)->clips;

    *clip = NULL;
    if (!name || !*name || !include->first_child)
        return CEL_OK;
    if (!set)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "an include without a \"file\" has no animation \"%s\"", name);
    if (set->problem.status != CEL_OK)
        return CEL_FAIL(error, set->problem.status, "%s", set->problem.message);
    *clip = cel_scene_find_clip(&(cel_scene_t){.clips = set->clips, .file = (char *)set->file},
                                name, error);
    return *clip ? CEL_OK : CEL_ERROR_NOT_FOUND;
}

double
cel_include_offset(const cel_node_t *include)
{
    double offset = cel_include_of(include->content)->animation_offset;

    for (const cel_node_t *node = include; node->parent; node = node->parent)
        if (node->parent->kind == CEL_KIND_SCENE && node->parent->first_child == node)
            offset += cel_include_of(node->parent->content)->animation_offset;
    return offset;
}

static void
unload(void *block)
{
    player_t *player = block;

    for (size_t i = 0; i < player->clip.tracks.count; i++)
        if (player->clip.tracks.items[i].has_rest)
            cel_slot_release(player->clip.tracks.items[i].property,
                             &player->clip.tracks.items[i].rest);
    free(player->clip.tracks.items);
    cel_shared_release(player->source);
    player->clip = (cel_clip_t){0};
    player->source = NULL;
}

static cel_status_t
load(player_t *player, const cel_clip_t *source, cel_error_t *error)
{
    cel_track_t *tracks = calloc(source->tracks.count + 1, sizeof *tracks);

    if (!tracks)
        return cel_out_of_memory(error);
    for (size_t i = 0; i < source->tracks.count; i++) {
        const cel_track_t *track = &source->tracks.items[i];
        tracks[i] = (cel_track_t){.path = track->path,
                                  .property = track->property,
                                  .keys = track->keys,
                                  .key_count = track->key_count};
    }
    cel_shared_retain(source);
    player->source = source;
    player->clip = *source;
    player->clip.tracks.items = tracks;
    player->clip.bound_serial = 0;
    /* clip_time() wraps it instead. */
    player->clip.loop = false;
    return CEL_OK;
}

static double
to_nanoseconds(double time)
{
    return fabs(time) < 1e6 ? round(time * 1e9) / 1e9 : time;
}

/* A sum such as 0.7 + 0.1 may fall just short of the key or frame that it means. */
static double
clip_time(const cel_clip_t *clip, double time)
{
    const double slack = 2e-9;

    if (clip->loop)
        time = clip->duration > 0
                   ? fmax(time - floor((time + slack) / clip->duration) * clip->duration, 0)
                   : 0;
    for (size_t i = 0; i < clip->frame_count && clip->starts[i] < time + slack; i++)
        if (clip->starts[i] > time - slack)
            return clip->starts[i];
    return to_nanoseconds(time);
}

static cel_status_t
play(player_t *player, const cel_clip_t *clip, double time, cel_error_t *error)
{
    if (clip != player->source) {
        CEL_TRY(cel_pose_nodes(&player->stage, NULL, 0, error));
        unload(player);
        if (clip)
            CEL_TRY(load(player, clip, error));
    }
    return clip ? cel_pose_nodes(&player->stage, &player->clip, clip_time(clip, time), error)
                : CEL_OK;
}

static cel_status_t
pose_include(const cel_scene_t *scene, cel_node_t *include, bool *played, cel_error_t *error)
{
    player_t *player = cel_node_extras(include)->player;
    cel_node_t *root = include->first_child;
    const cel_clip_t *clip;

    CEL_TRY(cel_include_clip(include, &clip, error));
    if (!root || (!clip && !(player && player->source)))
        return CEL_OK;
    if (!player && cel_node_edit_extras(include))
        player = include->extras->player = cel_shared_create(sizeof *player, unload);
    if (!player)
        return cel_out_of_memory(error);
    player->stage.root = root;
    player->stage.shape_serial += player->outer_serial != scene->identity + scene->shape_serial;
    player->outer_serial = scene->identity + scene->shape_serial;
    *played = true;

    cel_node_t *intact = cel_include_around(root);
    cel_status_t status =
        play(player, clip, scene->posed_time + cel_include_offset(include), error);
    if (intact)
        cel_include_accept(intact, root);
    return status;
}

cel_status_t
cel_includes_play(cel_scene_t *scene, bool *played, cel_error_t *error)
{
    *played = false;
    cel_scene_notice_edits(scene);
    CEL_FOR_EACH_WALKED (it, scene->root, CEL_ORDER_WITH_MASKS) {
        it.skip = !(it.node->marks & CEL_MARK_MAY_HOLD_INCLUDE);
        if (it.node->kind == CEL_KIND_SCENE)
            CEL_TRY(cel_error_in_node(error, pose_include(scene, it.node, played, error), it.node));
    }
    return CEL_OK;
}
