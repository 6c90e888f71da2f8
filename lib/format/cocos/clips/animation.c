#include "format/cocos/clips/animation.h"

#include "base/context.h"
#include "base/filename.h"
#include "format/cocos/clips/bake.h"
#include "format/cocos/files/asset.h"

#include <math.h>
#include <stdlib.h>

enum {
    LOOP = 2,
    PING_PONG = 16,
    REVERSE = 32
};

typedef struct animator {
    cocos_import_t *import;
    cel_map_t clips;                     /* by document */
    CEL_ARRAY(cocos_channel_t) channels; /* of the clip being read */
} animator_t;

static cocos_node_t *
find_descendant(cocos_import_t *import, cocos_node_t *node, const char *path)
{
    while (node && *(path += strspn(path, "/")) && cel_cocos_spend(import, node->children.count)) {
        size_t length = strcspn(path, "/");
        const cocos_node_t *parent = node;
        node = NULL;
        for (size_t i = 0; i < parent->children.count && !node; i++) {
            const char *name = parent->children.items[i]->state.name;
            if (strncmp(name, path, length) == 0 && !name[length])
                node = parent->children.items[i];
        }
        path += length;
    }
    return node;
}

/* False if the track's target is gone, which the engine passes over too. */
static bool
bind_track(cocos_import_t *import, const cocos_document_t *document, const json_t *track,
           cocos_channel_t *channel)
{
    const json_t *path =
        cel_cocos_follow(document, cel_cocos_follow(document, track, "_binding"), "path");

    for (size_t i = 0; i < cel_cocos_count(path, "_paths") && channel->node &&
                       cel_cocos_spend(import, 8 + channel->node->components.count);
         i++) {
        const json_t *step = cel_cocos_item(document, path, "_paths", i);
        if (cel_cocos_is(step, "cc.animation.HierarchyPath") && !channel->component) {
            channel->node =
                find_descendant(import, channel->node, cel_cocos_text(step, "path", ""));
        } else if (cel_cocos_is(step, "cc.animation.ComponentPath")) {
            channel->component =
                cel_cocos_component(channel->node, cel_cocos_text(step, "component", ""));
            if (!channel->component)
                return false;
        } else if (json_is_string(step) && !channel->member) {
            *(channel->key ? &channel->member : &channel->key) = json_string_value(step);
        } else {
            return false;
        }
    }
    return channel->node && channel->key;
}

static void
add_channel(animator_t *animator, cocos_channel_t channel, cocos_curve_t curve)
{
    cocos_import_t *import = animator->import;

    channel.curve = curve;
    if (curve.count > 0 && cel_cocos_spend(import, curve.count))
        cocos_allocated(import, CEL_PUSH(animator->channels, channel));
}

static void
read_track(animator_t *animator, const cocos_document_t *document, const json_t *track,
           cocos_node_t *node, double rate)
{
    static const struct {
        const char *type, *members[4];
    } kinds[] = {
        {"cc.animation.VectorTrack", {"x", "y", "z", "w"}},
        {"cc.animation.ColorTrack", {"r", "g", "b", "a"}},
        {"cc.animation.SizeTrack", {"width", "height"}},
    };
    cocos_channel_t channel = {.node = node};

    if (!cel_cocos_spend(animator->import, 8) ||
        !bind_track(animator->import, document, track, &channel))
        return;
    if (cel_cocos_is(track, "cc.animation.RealTrack") ||
        cel_cocos_is(track, "cc.animation.ObjectTrack")) {
        add_channel(
            animator, channel,
            cel_cocos_curve_of(document, cel_cocos_follow(document, track, "_channel"), rate));
        return;
    }
    for (size_t kind = 0; kind < CEL_COUNT(kinds); kind++) {
        if (!cel_cocos_is(track, kinds[kind].type))
            continue;
        for (size_t i = 0; i < 4 && kinds[kind].members[i] &&
                           (double)i < cel_cocos_number(track, "_nComponents", 4);
             i++) {
            channel.member = kinds[kind].members[i];
            add_channel(animator, channel,
                        cel_cocos_curve_of(document,
                                           cel_cocos_item(document, track, "_channels", i), rate));
        }
        return;
    }
    cel_cocos_omit(animator->import, COCOS_OMIT_ANIMATION,
                   cel_cocos_text(track, "__type__", "a track with no type"));
}

/* A clip is named after its file, as in the editor. A second of that name gains " 2". */
static cel_clip_t *
add_clip(cocos_import_t *import, const cocos_document_t *document, double duration, bool loop)
{
    const char *base = cel_filename_base(document->file);
    cel_buffer_t name = {0};
    cel_clip_t *clip = NULL;

    cel_buffer_add(&name, base, (size_t)(cel_filename_extension(base) - base));
    size_t length = name.size;
    for (size_t number = 2; !name.failed && cel_scene_find_clip(import->scene, name.data, NULL);
         number++) {
        cel_buffer_truncate(&name, length);
        cel_buffer_printf(&name, " %zu", number);
    }
    if (cocos_allocated(import, !name.failed))
        cocos_check(import, cel_scene_add_clip(import->scene, name.data, duration, loop, &clip,
                                               import->error));
    cel_buffer_finish(&name);
    return clip;
}

static void
bake_channels(animator_t *animator, const cocos_timing_t *timing, cel_clip_t *clip)
{
    cocos_channel_t *channels = animator->channels.items;

    /* Those of one node are brought together, keeping their order. */
    for (size_t first = 0, end; first < animator->channels.count &&
                                cel_cocos_spend(animator->import, animator->channels.count - first);
         first = end) {
        end = first + 1;
        for (size_t i = end; i < animator->channels.count; i++) {
            cocos_channel_t channel = channels[i];
            if (channel.node != channels[first].node)
                continue;
            memmove(channels + end + 1, channels + end, (i - end) * sizeof channel);
            channels[end++] = channel;
        }
        cel_cocos_bake(animator->import, channels + first, end - first, timing, clip);
    }
    animator->channels.count = 0;
}

static void
play_on(animator_t *animator, const cocos_document_t *document, cocos_node_t *node)
{
    cocos_import_t *import = animator->import;
    const json_t *saved = json_array_get(document->objects, 0);
    uint32_t wrap = cel_cocos_as_bits(json_object_get(saved, "wrapMode"), 0);
    double speed = cel_cocos_number(saved, "speed", 1);
    cocos_timing_t timing = {
        .duration = fmax(cel_cocos_number(saved, "_duration", 0), 0),
        .speed = fabs(speed) > 1e-6 ? fabs(speed) : 1,
        .rate = fmax(cel_cocos_number(saved, "sample", 60), 1),
        .reversed = !(wrap & REVERSE) != (speed >= 0),
        .ping_pong = wrap & PING_PONG,
    };
    uintptr_t identity = (uintptr_t)document;
    cel_clip_t *clip = cel_map_get(&animator->clips, &identity, sizeof identity);

    if (!clip) {
        clip = add_clip(import, document,
                        timing.duration * (timing.ping_pong ? 2 : 1) / timing.speed, wrap & LOOP);
        cocos_allocated(import, cel_map_put(&animator->clips, &identity, sizeof identity, clip));
    }
    /* The editor rewrites a clip from before version 3.3 when it is next saved. */
    if (cel_cocos_count(saved, "_tracks") == 0 && cel_cocos_count(saved, "_keys") > 0)
        cel_cocos_omit(import, COCOS_OMIT_ANIMATION, cel_filename_base(document->file));
    for (size_t i = 0; i < cel_cocos_count(saved, "_tracks") && cocos_ok(import); i++)
        read_track(animator, document, cel_cocos_item(document, saved, "_tracks", i), node,
                   timing.rate);
    bake_channels(animator, &timing, clip);
}

static void
animate(animator_t *animator, cocos_node_t *node)
{
    const cocos_component_t *animation = cel_cocos_component(node, "cc.Animation");
    /* Baking replaces a component's fields for a while. */
    json_t *fields = animation ? json_incref(animation->fields) : NULL;
    const json_t *clips = json_object_get(fields, "_clips");
    const char *fallback = cel_cocos_uuid(fields, "_defaultClip");

    for (size_t i = 0; i <= json_array_size(clips) && cel_cocos_spend(animator->import, 8); i++) {
        const char *uuid = i < json_array_size(clips)
                               ? cel_cocos_text(json_array_get(clips, i), "__uuid__", NULL)
                               : fallback;
        const cocos_document_t *document =
            cel_cocos_asset_document(animator->import, uuid, "cc.AnimationClip");
        if (document)
            play_on(animator, document, node);
        if (uuid && fallback && strcmp(uuid, fallback) == 0)
            fallback = NULL;
    }
    json_decref(fields);
    for (size_t i = 0; i < node->children.count && cocos_ok(animator->import); i++)
        animate(animator, node->children.items[i]);
}

void
cel_cocos_import_clips(cocos_import_t *import, cocos_node_t *root)
{
    animator_t animator = {.import = import};

    animate(&animator, root);
    cel_map_finish(&animator.clips, NULL);
    free(animator.channels.items);
}
