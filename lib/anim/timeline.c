/* The clip without tracks that stands for all that a scene's includes play. */
#include "anim/play.h"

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

static cel_status_t
find_parts(cel_node_t *root, parts_t *parts, cel_error_t *error)
{
    CEL_FOR_EACH_WALKED (it, root, CEL_ORDER_WITH_MASKS) {
        const cel_clip_t *clip = NULL;
        it.skip = !(it.node->marks & CEL_MARK_MAY_HOLD_INCLUDE);
        if (it.node->kind == CEL_KIND_SCENE)
            CEL_TRY(cel_include_clip(it.node, &clip, error));
        if (clip && !CEL_PUSH(*parts, (part_t){clip, cel_include_offset(it.node)}))
            return cel_out_of_memory(error);
    }
    return CEL_OK;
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
        qsort(times.items, times.count, sizeof *times.items, by_time);
    for (size_t i = 0; has_frames && i < times.count; i++)
        if (count == 0 || times.items[i] > times.items[count - 1])
            times.items[count++] = times.items[i];
    cel_status_t status = cel_clip_set_frames(timeline, times.items, count, error);
    free(times.items);
    return status;
}

static cel_status_t
update_timeline(cel_scene_t *scene, const parts_t *parts, cel_error_t *error)
{
    if (parts->count == 0 && !scene->joint_timeline)
        return CEL_OK;
    if (!scene->joint_timeline)
        scene->joint_timeline = cel_clip_create(CEL_TIMELINE_NAME, 0, false);
    if (!scene->joint_timeline)
        return cel_out_of_memory(error);
    find_span(parts, scene->joint_timeline);
    return find_frames(parts, scene->joint_timeline, error);
}

cel_status_t
cel_includes_refresh(cel_scene_t *scene, cel_error_t *error)
{
    parts_t parts = {0};
    bool played;

    CEL_TRY(cel_includes_play(scene, &played, error));
    cel_status_t status = find_parts(scene->root, &parts, error);
    if (status == CEL_OK)
        status = update_timeline(scene, &parts, error);
    free(parts.items);
    return status;
}
