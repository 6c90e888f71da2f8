/* The clip without tracks that stands for all that a scene's includes play. */
#include "anim/play.h"

#include "base/sort.h"
#include "scene/iterator.h"

#include <stdlib.h>

enum {
    LONGEST_COMMON_PERIOD_MS = 60000,
    MOST_FRAME_STARTS = 1000000
};

typedef struct part {
    const cel_clip_t *clip;
    double offset;
} part_t;

typedef CEL_ARRAY(part_t) parts_t;
typedef CEL_ARRAY(double) times_t;

/* An include that names no clip of its file is left out here; posing reports it. */
static bool
find_parts(cel_node_t *root, parts_t *parts)
{
    CEL_FOR_EACH_WALKED (it, root, CEL_ORDER_WITH_MASKS) {
        const cel_clip_t *clip = NULL;
        it.skip = !(it.node->marks & CEL_MARK_MAY_HOLD_INCLUDE);
        if (it.node->kind == CEL_KIND_SCENE)
            cel_include_clip(it.node, &clip, NULL);
        if (clip && !CEL_PUSH(*parts, (part_t){clip, cel_include_offset(it.node)}))
            return false;
    }
    return true;
}

static uint64_t
hash_parts(const parts_t *parts)
{
    uint64_t chain[3] = {0};

    for (size_t i = 0; i < parts->count; i++) {
        const cel_clip_t *clip = parts->items[i].clip;
        const double span[] = {clip->duration, clip->loop, parts->items[i].offset};
        chain[1] = cel_hash(span, sizeof span);
        chain[2] = clip->starts ? cel_hash(clip->starts, clip->frame_count * sizeof(double)) : 0;
        chain[0] = cel_hash(chain, sizeof chain) | 1;
    }
    return chain[0];
}

static double
least_common_multiple(double first, double second)
{
    double divisor = first;

    for (double rest = second; rest > 0;) {
        double next = fmod(divisor, rest);
        divisor = rest;
        rest = next;
    }
    return first / divisor * second;
}

/* Until the loops are back in step, if that is soon enough, and until the other clips have ended.
 */
static void
find_span(const parts_t *parts, cel_clip_t *timeline)
{
    double period_ms = 1, longest_loop = 0, last_end = 0;

    for (size_t i = 0; i < parts->count; i++) {
        const cel_clip_t *clip = parts->items[i].clip;
        if (!clip->loop) {
            last_end = fmax(last_end, clip->duration - parts->items[i].offset);
            continue;
        }
        longest_loop = fmax(longest_loop, clip->duration);
        if (period_ms <= LONGEST_COMMON_PERIOD_MS)
            period_ms =
                least_common_multiple(period_ms, cel_clamp(round(clip->duration * 1000), 1, 1e9));
    }
    bool has_period =
        period_ms <= LONGEST_COMMON_PERIOD_MS && period_ms > round(longest_loop * 1000) + 1;
    timeline->duration =
        fmin(fmax(has_period ? period_ms / 1000 : longest_loop, last_end), DBL_MAX);
    timeline->loop = longest_loop > 0;
}

/* Adds the times at which the part's frames start, as long as there is room. */
static bool
add_starts(times_t *times, part_t part, double end)
{
    const cel_clip_t *clip = part.clip;
    double first = clip->loop ? floor(part.offset / clip->duration) * clip->duration - part.offset
                              : -part.offset;
    double rounds = clip->loop ? ceil((end - first) / clip->duration) : 1;

    if (!((double)times->count + rounds * (double)clip->frame_count <= MOST_FRAME_STARTS))
        return false;
    for (int i = 0; i < rounds; i++) {
        for (size_t frame = 0; frame < clip->frame_count; frame++) {
            double time = round((first + i * clip->duration + clip->starts[frame]) * 1e9) / 1e9;
            if (time > 0 && time < end - 1e-6 && !CEL_PUSH(*times, time))
                return false;
        }
    }
    return true;
}

static int
by_time(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;

    return (a > b) - (a < b);
}

/* It has frames of its own if every part has: a new one whenever any part changes. */
static cel_status_t
find_frames(const parts_t *parts, cel_clip_t *timeline, cel_error_t *error)
{
    times_t times = {0};
    size_t count = 0;
    bool has_frames = timeline->duration > 0 && CEL_PUSH(times, 0);

    for (size_t i = 0; i < parts->count && has_frames; i++)
        has_frames = cel_clip_has_frames(parts->items[i].clip) &&
                     add_starts(&times, parts->items[i], timeline->duration);
    if (has_frames)
        cel_sort(times.items, times.count, sizeof *times.items, by_time);
    for (size_t i = 0; has_frames && i < times.count; i++)
        if (count == 0 || times.items[i] > times.items[count - 1])
            times.items[count++] = times.items[i];
    cel_status_t status = cel_clip_set_frames(timeline, times.items, count, error);
    free(times.items);
    return status;
}

/* It writes nothing unless the parts have changed. */
static cel_status_t
follow_parts(cel_scene_t *scene, const parts_t *parts, cel_error_t *error)
{
    uint64_t hash = hash_parts(parts);

    if (hash == (scene->joint_timeline ? scene->joint_timeline->parts_hash : 0))
        return CEL_OK;
    if (!scene->joint_timeline)
        scene->joint_timeline = cel_clip_create(CEL_TIMELINE_NAME, 0, false);
    if (!scene->joint_timeline)
        return cel_out_of_memory(error);
    find_span(parts, scene->joint_timeline);
    CEL_TRY(find_frames(parts, scene->joint_timeline, error));
    scene->joint_timeline->parts_hash = hash;
    return CEL_OK;
}

static cel_status_t
update_timeline(cel_scene_t *scene, cel_error_t *error)
{
    parts_t parts = {0};
    cel_status_t status = find_parts(scene->root, &parts) ? follow_parts(scene, &parts, error)
                                                          : cel_out_of_memory(error);

    free(parts.items);
    return status;
}

cel_status_t
cel_includes_refresh(cel_scene_t *scene, cel_error_t *error)
{
    bool played;

    CEL_TRY(cel_includes_play(scene, &played, error));
    return update_timeline(scene, error);
}

/* What includes play under such a clip lasts only for its pose. */
static bool
directs_includes(const cel_clip_t *clip)
{
    for (size_t i = 0; clip && i < clip->tracks.count; i++)
        if (clip->tracks.items[i].property->kinds == 1U << CEL_KIND_SCENE)
            return true;
    return false;
}

cel_clip_t *
cel_scene_timeline(const cel_scene_t *scene)
{
    cel_clip_t *first = cel_scene_clip(scene, 0);

    if (first && cel_clip_has_frames(first))
        return first;
    /* Nodes do not know their scene, so a change to an include is only noticed here. */
    if (scene->root && !directs_includes(scene->posed) &&
        update_timeline((cel_scene_t *)scene, NULL) != CEL_OK)
        return NULL;
    return scene->joint_timeline && scene->joint_timeline->parts_hash ? scene->joint_timeline
                                                                      : NULL;
}
