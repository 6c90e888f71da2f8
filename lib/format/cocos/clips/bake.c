#include "format/cocos/clips/bake.h"

#include "base/context.h"
#include "base/sort.h"
#include "base/text.h"
#include "format/cocos/clips/film.h"
#include "format/cocos/content/build.h"
#include "format/cocos/content/sprite.h"
#include "format/cocos/model/transform.h"
#include "format/cocos/model/widget.h"

#include <math.h>
#include <stdlib.h>

/* A curve is sampled 60 times for each second that it plays, and a long one more sparsely. */
enum {
    SAMPLE_RATE = 60,
    MAX_SAMPLES = 3600,
    COMMON_RATE = 3600 /* a multiple of every usual frame rate */
};

typedef struct bake {
    cocos_import_t *import;
    const cocos_channel_t *channels;
    size_t channel_count;
    const cocos_timing_t *timing;
    CEL_ARRAY(double) times; /* of every key, rising, from 0 to the duration */
    cocos_film_t film;
} bake_t;

static int
compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void
gather_times(bake_t *bake)
{
    bool done = CEL_PUSH(bake->times, 0) && CEL_PUSH(bake->times, bake->timing->duration);

    for (size_t i = 0; i < bake->channel_count && done; i++) {
        const cocos_curve_t *curve = &bake->channels[i].curve;
        for (size_t key = 0; key < curve->count && done; key++) {
            double time = cel_cocos_curve_time(curve, key);
            done = time <= 0 || time >= bake->timing->duration || CEL_PUSH(bake->times, time);
        }
    }
    if (cocos_allocated(bake->import, done))
        cel_sort(bake->times.items, bake->times.count, sizeof(double), compare_times);
}

/* Whether a straight change of the field is a straight change of every property that it sets. */
static bool
stays_straight(const cocos_channel_t *channel)
{
    static const char *const keys[] = {"position", "scale", "opacity", "angle", "color", NULL};
    const double *rotation = channel->node->state.rotation;

    if (strcmp(channel->key, "eulerAngles") == 0)
        return channel->member && *channel->member == 'z' && rotation[0] == 0 && rotation[1] == 0;
    return cel_word_index(keys, channel->key) >= 0 && !channel->node->reframe;
}

static bool
needs_samples(const bake_t *bake, double within)
{
    for (size_t i = 0; i < bake->channel_count; i++) {
        cocos_motion_t motion = cel_cocos_curve_motion(&bake->channels[i].curve, within);
        if (motion == COCOS_CURVED ||
            (motion == COCOS_STRAIGHT && !stays_straight(&bake->channels[i])))
            return true;
    }
    return false;
}

static void
drive(cocos_import_t *import, const cocos_channel_t *channel, double time, double within)
{
    json_t *value = cel_cocos_curve_value(&channel->curve, time, within);

    if (cocos_allocated(import, value))
        cel_cocos_assign(import, channel->node, channel->component, channel->key, channel->member,
                         value);
    json_decref(value);
    if (strcmp(channel->key, "spriteFrame") == 0)
        cel_cocos_fit_to_frame(import, channel->node);
    if (channel->component && strcmp(channel->component->type, "cc.Widget") == 0)
        cel_cocos_align(channel->node);
}

/* Poses the node at the curves' time `time`, which the clip shows at `shown`. */
static void
take_pose(bake_t *bake, double shown, double time, double within)
{
    cocos_import_t *import = bake->import;
    uint64_t node_count = import->node_count;

    for (size_t i = 0; i < bake->channel_count; i++)
        drive(import, &bake->channels[i], time, within);
    cocos_pose_t pose = {shown, cel_cocos_add_node(import, NULL, CEL_KIND_GROUP, NULL)};
    if (!pose.group)
        return;
    cel_cocos_build_node(import, bake->channels->node, pose.group);
    if (!CEL_PUSH(bake->film, pose)) {
        cocos_allocated(import, false);
        cel_node_destroy(pose.group);
    }
    /* A pose's nodes are not the scene's. They count as frames. */
    import->pose_count += import->node_count - node_count;
    import->node_count = node_count;
    if (cel_cocos_spend(import,
                        32 * bake->channel_count + 8 * bake->channels->node->components.count))
        cocos_check(import, cel_error_in(import->error,
                                         cel_check_frames(import->context, import->pose_count,
                                                          import->error),
                                         "baking its clips"));
}

/* When the clip has played that much of the curves' time. Rounding must not make a key miss its
 * frame. */
static double
shown_at(const cocos_timing_t *timing, double played)
{
    double time = played / timing->speed, on_frame = round(time * COMMON_RATE) / COMMON_RATE;

    return fabs(time - on_frame) < 1e-12 ? on_frame : time;
}

/* One pass over the curves, which starts when the clip has played for `start` of their time. */
static void
play(bake_t *bake, double start, bool backward)
{
    const cocos_timing_t *timing = bake->timing;
    double rate = fmin(SAMPLE_RATE, MAX_SAMPLES * timing->speed / fmax(timing->duration, 1e-9));
    size_t last = bake->times.count - 1;

    for (size_t i = 0; i < last && cocos_ok(bake->import); i++) {
        double from = bake->times.items[backward ? last - i : i],
               to = bake->times.items[backward ? last - i - 1 : i + 1];
        double opens = shown_at(timing, start + (backward ? timing->duration - from : from)),
               closes = shown_at(timing, start + (backward ? timing->duration - to : to));
        double within = (from + to) / 2;
        if (opens >= closes)
            continue;
        take_pose(bake, opens, from, within);
        if (needs_samples(bake, within))
            for (int64_t frame = (int64_t)(opens * rate + 1e-6) + 1;
                 (double)frame < closes * rate - 1e-6 && cocos_ok(bake->import); frame++)
                take_pose(bake, (double)frame / rate,
                          from + (to - from) * ((double)frame / rate - opens) / (closes - opens),
                          within);
        take_pose(bake, closes, to, within);
    }
}

static void
play_all(bake_t *bake)
{
    const cocos_timing_t *timing = bake->timing;
    double end = timing->reversed != timing->ping_pong ? 0 : timing->duration;

    play(bake, 0, timing->reversed);
    if (timing->ping_pong)
        play(bake, timing->duration, !timing->reversed);
    /* A key at the very end has no stretch after it. */
    take_pose(bake, shown_at(timing, timing->duration * (timing->ping_pong ? 2 : 1)), end, end);
}

void
cel_cocos_bake(cocos_import_t *import, const cocos_channel_t *channels, size_t count,
               const cocos_timing_t *timing, cel_clip_t *clip)
{
    bake_t bake = {
        .import = import, .channels = channels, .channel_count = count, .timing = timing};
    cocos_node_t *node = channels->node;
    const cocos_state_t rest = node->state;
    size_t component_count = node->components.count;
    json_t **fields = calloc(component_count + 1, sizeof(json_t *));

    gather_times(&bake);
    if (cocos_allocated(import, fields)) {
        for (size_t i = 0; i < component_count; i++)
            fields[i] = json_incref(node->components.items[i].fields);
        play_all(&bake);
        for (size_t i = 0; i < component_count; i++) {
            json_decref(node->components.items[i].fields);
            node->components.items[i].fields = fields[i];
        }
        node->state = rest;
        cel_cocos_place(node);
        cel_cocos_film_record(import, &bake.film, node->built, clip);
    }
    free(fields);
    free(bake.times.items);
    cel_cocos_film_finish(&bake.film);
}
