/* Building clips. */
#include "anim/clip.h"

#include "anim/ease.h"
#include "base/buffer.h"
#include "base/text.h"

#include <stdlib.h>

static void
finish_track(cel_track_t *track)
{
    for (size_t i = 0; i < track->key_count; i++)
        cel_slot_release(track->property, &track->keys[i].value);
    if (track->has_rest)
        cel_slot_release(track->property, &track->rest);
    free(track->keys);
    free(track->path);
}

static void
finish_clip(void *block)
{
    cel_clip_t *clip = block;

    for (size_t i = 0; i < clip->tracks.count; i++)
        finish_track(&clip->tracks.items[i]);
    free(clip->tracks.items);
    free(clip->starts);
    free(clip->name);
}

cel_clip_t *
cel_clip_create(const char *name, double duration, bool loop)
{
    cel_clip_t *clip = cel_shared_create(sizeof *clip, finish_clip);

    if (clip)
        *clip = (cel_clip_t){.name = strdup(name), .duration = duration, .loop = loop};
    if (clip && clip->name)
        return clip;
    cel_shared_release(clip);
    return NULL;
}

static cel_clip_t *
listed_clip(const cel_scene_t *scene, const char *name)
{
    for (size_t i = 0; i < scene->clips.count; i++)
        if (strcmp(scene->clips.items[i]->name, name) == 0)
            return scene->clips.items[i];
    return NULL;
}

cel_status_t
cel_scene_add_clip(cel_scene_t *scene, const char *name, double duration, bool loop,
                   cel_clip_t **clip, cel_error_t *error)
{
    if (!(duration >= 0 && isfinite(duration)))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a duration of at least 0, not %g",
                        duration);
    if (!cel_is_utf8(name) || listed_clip(scene, name))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "expected a UTF-8 name that no other clip has, not \"%s\"", name);
    cel_clip_t *added = cel_clip_create(name, duration, loop);
    if (!added || !CEL_PUSH(scene->clips, added)) {
        cel_shared_release(added);
        return cel_out_of_memory(error);
    }
    *clip = added;
    return CEL_OK;
}

static cel_status_t
add_key(cel_track_t *track, const cel_key_t *key, cel_error_t *error)
{
    cel_stored_key_t *stored = &track->keys[track->key_count];

    if (!isfinite(key->time) || (track->key_count > 0 && key->time < stored[-1].time))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "expected a time no earlier than the key before, not %g", key->time);
    if (!cel_ease_is_valid(&key->ease))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "expected an ease whose x1 and x2 are from 0 to 1");
    *stored = (cel_stored_key_t){.time = key->time, .ease = key->ease};
    CEL_TRY(cel_property_slot(track->property, key->value, &stored->value, error));
    track->key_count++;
    return CEL_OK;
}

static cel_status_t
fill_track(cel_track_t *track, const cel_key_t *keys, size_t key_count, cel_error_t *error)
{
    if (!track->path || !track->keys)
        return cel_out_of_memory(error);
    for (size_t i = 0; i < key_count; i++) {
        cel_status_t status = add_key(track, &keys[i], error);
        if (status != CEL_OK) {
            cel_error_prefix(error, "keys[%zu]", i);
            return status;
        }
    }
    return CEL_OK;
}

cel_status_t
cel_clip_add_track(cel_clip_t *clip, const char *node, const char *name, const cel_key_t *keys,
                   size_t key_count, cel_error_t *error)
{
    const cel_property_t *property = cel_property_named(name);

    if (!property)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "no node has a property \"%s\"", name);
    if (property->flags & CEL_PROPERTY_NO_TRACK)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "\"%s\" cannot be animated", name);
    if (key_count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected at least one key");

    cel_track_t track = {
        .path = strdup(node), .property = property, .keys = calloc(key_count, sizeof *track.keys)};
    cel_status_t status = fill_track(&track, keys, key_count, error);
    if (status == CEL_OK && !CEL_PUSH(clip->tracks, track))
        status = cel_out_of_memory(error);
    if (status == CEL_OK)
        clip->bound_serial = 0;
    else
        finish_track(&track);
    return status;
}

size_t
cel_scene_clip_count(const cel_scene_t *scene)
{
    return scene->clips.count;
}

cel_clip_t *
cel_scene_clip(const cel_scene_t *scene, size_t index)
{
    return index < scene->clips.count ? scene->clips.items[index] : NULL;
}

cel_clip_t *
cel_scene_find_clip(const cel_scene_t *scene, const char *name, cel_error_t *error)
{
    cel_clip_t *clip = listed_clip(scene, name);
    cel_buffer_t known = {0};

    if (!clip && strcmp(name, CEL_TIMELINE_NAME) == 0)
        clip = cel_scene_timeline(scene);
    if (clip)
        return clip;
    for (size_t i = 0; error && i < scene->clips.count; i++)
        cel_buffer_printf(&known, "%s\"%s\"", i ? ", " : "", scene->clips.items[i]->name);
    cel_error_set(error, CEL_ERROR_NOT_FOUND, "no animation is called \"%s\"; the scene has %s",
                  name, known.size ? known.data : "none");
    cel_error_in_scene(error, CEL_ERROR_NOT_FOUND, scene, NULL);
    cel_buffer_finish(&known);
    return NULL;
}

const char *
cel_clip_name(const cel_clip_t *clip)
{
    return clip->name;
}

double
cel_clip_duration(const cel_clip_t *clip)
{
    return clip->duration;
}

bool
cel_clip_loops(const cel_clip_t *clip)
{
    return clip->loop;
}

cel_status_t
cel_clip_set_frames(cel_clip_t *clip, const double *starts, size_t count, cel_error_t *error)
{
    double *copy = NULL;

    for (size_t i = 0; i < count; i++)
        if (!(i ? starts[i] > starts[i - 1] : starts[i] == 0) || starts[i] >= clip->duration)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "expected times that rise from 0 and stay below the duration, %g, but "
                            "frame %zu starts at %g",
                            clip->duration, i, starts[i]);
    if (count > 0) {
        copy = malloc(count * sizeof *copy);
        if (!copy)
            return cel_out_of_memory(error);
        memcpy(copy, starts, count * sizeof *copy);
    }
    free(clip->starts);
    clip->starts = copy;
    clip->frame_count = count;
    return CEL_OK;
}

bool
cel_clip_has_frames(const cel_clip_t *clip)
{
    return clip->frame_count > 0;
}

double
cel_clip_frame_time(const cel_clip_t *clip, double fps, uint64_t frame)
{
    if (fps != CEL_OWN_FRAMES)
        return (double)frame / fps;
    if (frame < clip->frame_count)
        return clip->starts[frame];
    return frame == 0 ? 0 : clip->duration;
}

uint64_t
cel_clip_frame_count(const cel_clip_t *clip, double fps)
{
    if (fps == CEL_OWN_FRAMES && cel_clip_has_frames(clip))
        return clip->frame_count;
    return (uint64_t)cel_clamp(round(clip->duration * fps), 1, 0x1p53);
}
