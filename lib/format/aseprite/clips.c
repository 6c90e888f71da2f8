/* The timeline and the tags, as clips with frames of their own. */
#include "format/aseprite/nodes.h"

#include "scene/property.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct builder {
    const cel_ase_t *ase;
    const char *file;
    cel_scene_t *scene;
    const cel_ase_tag_t *tag;
    cel_clip_t *clip;
    size_t length, layer;
    /* One for each of the clip's frames. */
    double *starts;
    cel_ase_pose_t *poses;
    cel_key_t *keys;
    cel_error_t *error;
} builder_t;

void
cel_ase_timeline_name(const cel_ase_t *ase, char name[32])
{
    snprintf(name, 32, "timeline");
    for (int i = 2; cel_map_get(&ase->tag_names, name, strlen(name)); i++)
        snprintf(name, 32, "timeline~%d", i);
}

static size_t
frame_at(const cel_ase_tag_t *tag, size_t step)
{
    return tag->first + cel_playback_frame(tag->playback, tag->count, step);
}

/* A property that stays at rest gets no track, so that it can still be set. */
static cel_status_t
add_track(const builder_t *builder, const cel_node_t *node, const char *path, size_t property)
{
    size_t count = 0;

    for (size_t i = 0; i < builder->length; i++) {
        cel_value_t value = builder->poses[i].values[property];
        if (count == 0 || !cel_value_equal(value, builder->keys[count - 1].value))
            builder->keys[count++] =
                (cel_key_t){builder->starts[i], value, {.kind = CEL_EASE_STEP}};
    }
    if (count == 1 &&
        cel_value_equal(builder->keys->value, cel_node_get(node, cel_ase_posed[property])))
        return CEL_OK;
    return cel_clip_add_track(builder->clip, path, cel_ase_posed[property], builder->keys, count,
                              builder->error);
}

static cel_status_t
add_tracks(void *data, cel_node_t *node, const char *path)
{
    builder_t *builder = data;

    if (!node->parent)
        return CEL_OK;
    size_t layer = builder->layer++;
    for (size_t i = 0; i < builder->length; i++)
        if (!cel_ase_pose(builder->ase, builder->file, frame_at(builder->tag, i), layer,
                          &builder->poses[i]))
            return CEL_ERROR_MEMORY;
    for (size_t property = 0; property < CEL_ASE_POSE_SIZE; property++)
        CEL_TRY(add_track(builder, node, path, property));
    return CEL_OK;
}

static cel_status_t
fill_clip(builder_t *builder)
{
    const cel_ase_tag_t *tag = builder->tag;
    double milliseconds = 0;

    for (size_t i = 0; i < builder->length; i++) {
        builder->starts[i] = milliseconds / 1000;
        milliseconds += builder->ase->frames.items[frame_at(tag, i)].milliseconds;
    }
    CEL_TRY(cel_scene_add_clip(builder->scene, tag->name, milliseconds / 1000,
                               tag->playback.passes == 0, &builder->clip, builder->error));
    CEL_TRY(cel_clip_set_frames(builder->clip, builder->starts, builder->length, builder->error));
    cel_status_t status = cel_node_visit_paths(builder->scene->root, add_tracks, builder);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(builder->error) : status;
}

static cel_status_t
add_clip(builder_t builder, const cel_ase_tag_t *tag)
{
    builder.tag = tag;
    builder.length = cel_playback_length(tag->playback, tag->count);
    builder.starts = calloc(builder.length, sizeof *builder.starts);
    builder.poses = calloc(builder.length, sizeof *builder.poses);
    builder.keys = calloc(builder.length, sizeof *builder.keys);
    cel_status_t status = builder.starts && builder.poses && builder.keys
                              ? fill_clip(&builder)
                              : cel_out_of_memory(builder.error);
    for (size_t i = 0; builder.poses && i < builder.length; i++)
        cel_buffer_finish(&builder.poses[i].name);
    free(builder.starts);
    free(builder.poses);
    free(builder.keys);
    return status;
}

/* Each layer has keys in each frame of each clip, and a few bytes can ask for billions. */
static cel_status_t
check_size(const cel_ase_t *ase, const cel_context_t *context, cel_error_t *error)
{
    const double key_bytes = 512;
    double frame_bytes = key_bytes, frames = (double)ase->frames.count;

    for (size_t i = 0; i < ase->layers.count; i++)
        frame_bytes += key_bytes + (double)strlen(ase->layers.items[i].key);
    for (size_t i = 0; i < ase->tags.count; i++) {
        const cel_ase_tag_t *tag = &ase->tags.items[i];
        cel_status_t status =
            cel_check_frames(context, cel_playback_length(tag->playback, tag->count), error);
        if (status != CEL_OK) {
            cel_error_prefix(error, "tag \"%s\"", tag->name);
            return status;
        }
        frames += (double)cel_playback_length(tag->playback, tag->count);
    }
    return cel_error_in(error, cel_check_memory(context, frames * frame_bytes, error),
                        "frames and tags");
}

cel_status_t
cel_ase_add_clips(const cel_ase_t *ase, const char *file, cel_scene_t *scene, cel_error_t *error)
{
    const builder_t builder = {.ase = ase, .file = file, .scene = scene, .error = error};
    char name[32];

    CEL_TRY(check_size(ase, &scene->context, error));
    cel_ase_timeline_name(ase, name);
    CEL_TRY(add_clip(builder, &(cel_ase_tag_t){.name = name, .count = ase->frames.count}));
    for (size_t i = 0; i < ase->tags.count; i++)
        CEL_TRY(add_clip(builder, &ase->tags.items[i]));
    return CEL_OK;
}
