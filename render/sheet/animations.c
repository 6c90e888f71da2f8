/* From the sprites' tags and numbered names to a sheet's animations. */
#include "sheet/animations.h"

#include "base/context.h"
#include "base/sort.h"
#include "sheet/names.h"

#include <math.h>
#include <stdlib.h>

typedef struct step {
    const cel_tag_use_t *use;
    size_t frame;
} step_t;

typedef struct job {
    const cel_packer_t *packer;
    const cel_sheet_sprite_t *sprites;
    cel_atlas_t *atlas;
    CEL_ARRAY(step_t) steps;
    cel_error_t *error;
} job_t;

static int
by_tag(const void *first, const void *second)
{
    const step_t *a = first, *b = second;
    int order = strcmp(a->use->name, b->use->name);

    if (order == 0)
        order = (a->use->position > b->use->position) - (a->use->position < b->use->position);
    return order ? order : (a->frame > b->frame) - (a->frame < b->frame);
}

static cel_status_t
refuse_clash(const job_t *job, const char *name, size_t one, size_t other)
{
    return CEL_FAIL(job->error, CEL_ERROR_ARGUMENT,
                    "two inputs make the animation \"%s\": see the frames %s and %s", name,
                    job->sprites[one].name, job->sprites[other].name);
}

/* A copy of a frame's file brings that frame's place with it, and then follows it. */
static cel_status_t
add_step(job_t *job, const step_t *step)
{
    const cel_tag_use_t *use = step->use;
    cel_animation_t *animation = cel_atlas_animation(job->atlas, use->name);

    if (!animation) {
        CEL_TRY(cel_check_name(use->name, job->error));
        CEL_TRY(
            cel_atlas_add_animation(job->atlas, use->name, use->playback, &animation, job->error));
        cel_shared_retain(animation->user_data = use->user_data);
    } else if (step[-1].use->position == use->position &&
               strcmp(job->sprites[step[-1].frame].group, job->sprites[step->frame].group) != 0) {
        return refuse_clash(job, use->name, step[-1].frame, step->frame);
    }
    return CEL_PUSH(animation->frames, step->frame) ? CEL_OK : cel_out_of_memory(job->error);
}

static cel_status_t
add_tags(job_t *job)
{
    for (size_t i = 0; i < job->packer->sprites.count; i++)
        for (size_t j = 0; j < job->sprites[i].tags.count; j++)
            if (!CEL_PUSH(job->steps, (step_t){&job->sprites[i].tags.items[j], i}))
                return cel_out_of_memory(job->error);
    if (job->steps.count > 1)
        cel_sort(job->steps.items, job->steps.count, sizeof(step_t), by_tag);
    for (size_t i = 0; i < job->steps.count; i++)
        CEL_TRY(add_step(job, &job->steps.items[i]));
    return CEL_OK;
}

/* Whether a tag plays frames of the run in their order, leaving out only files that are new. */
static bool
follows_names(const job_t *job, const cel_animation_t *tag, size_t first, size_t count)
{
    size_t next = 0;

    for (size_t i = first; i < first + count; i++) {
        if (next < tag->frames.count && tag->frames.items[next] == i)
            next++;
        else if (!job->sprites[i].file || job->sprites[i].frame.duration > 0)
            return false;
    }
    return next == tag->frames.count && cel_playback_direction(tag->playback) == 0 &&
           tag->playback.passes <= 1;
}

/* Sprites that are numbered in a run make an animation, unless tags say how they are played. */
static cel_status_t
add_run(job_t *job, const char *name, size_t first, size_t count)
{
    cel_animation_t *animation = cel_atlas_animation(job->atlas, name);
    bool is_tagged = false;

    for (size_t i = first; i < first + count; i++)
        is_tagged |= job->sprites[i].tags.count > 0;
    if (animation && !is_tagged)
        return refuse_clash(job, name, animation->frames.items[0], first);
    if (is_tagged && !(animation && follows_names(job, animation, first, count))) {
        if (animation)
            animation->shares_name = true;
        return CEL_OK;
    }
    if (!animation)
        CEL_TRY(cel_atlas_add_animation(job->atlas, name,
                                        (cel_playback_t){.passes = !job->sprites[first].loops},
                                        &animation, job->error));
    animation->is_named_run = true;
    animation->frames.count = 0;
    for (size_t i = first; i < first + count; i++)
        if (!CEL_PUSH(animation->frames, i))
            return cel_out_of_memory(job->error);
    return CEL_OK;
}

static cel_status_t
add_runs(job_t *job)
{
    const char *sheet = job->atlas->path;
    size_t count = job->packer->sprites.count;

    for (size_t i = 0, length; i < count; i += MAX(length, 1)) {
        length = cel_sprites_animation_length(&job->sprites[i], count - i);
        if (length == 0)
            continue;
        /* Frames that are only numbers take the sheet's name, less the mark of its scale. */
        char *name = *job->sprites[i].group ? strdup(job->sprites[i].group)
                                            : strndup(sheet, strcspn(sheet + 1, "@.") + 1);
        cel_status_t status = name ? add_run(job, name, i, length) : cel_out_of_memory(job->error);
        free(name);
        CEL_TRY(status);
    }
    return CEL_OK;
}

/* Its rate is that of its shortest frame. */
static void
time_frames(const job_t *job, cel_animation_t *animation)
{
    const cel_pack_options_t *options = &job->packer->options;
    cel_frame_t **frames = job->atlas->frames.items;
    double shortest = INFINITY;
    bool is_split = false;

    for (size_t i = 0; i < animation->frames.count; i++) {
        cel_frame_t *frame = frames[animation->frames.items[i]];
        if ((options->fixed_rate && !job->sprites[animation->frames.items[i]].has_own_duration) ||
            !(frame->duration > 0))
            frame->duration = 1 / options->fps;
        animation->is_uneven |= i > 0 && fabs(frame->duration - shortest) > 1e-9;
        shortest = fmin(shortest, frame->duration);
        is_split |= frame->page != frames[animation->frames.items[0]]->page;
    }
    animation->fps = shortest == 1 / options->fps ? options->fps : 1 / shortest;
    /* Durations that were read back from text have lost their last digits. */
    if (shortest != 1 / options->fps && fabs(animation->fps - round(animation->fps)) < 1e-6)
        animation->fps = fmax(1, round(animation->fps));
    if (is_split)
        cel_warn(&job->packer->context, "split-animation", job->atlas->path,
                 "the animation \"%s\" does not fit on one page", animation->name);
}

static int
by_first_frame(const void *first, const void *second)
{
    const cel_animation_t *a = *(cel_animation_t *const *)first,
                          *b = *(cel_animation_t *const *)second;
    size_t from = a->frames.items[0], other = b->frames.items[0];

    return from != other ? (from > other) - (from < other) : strcmp(a->name, b->name);
}

cel_status_t
cel_sheet_animate(const cel_packer_t *packer, cel_atlas_t *atlas, cel_error_t *error)
{
    job_t job = {
        .packer = packer, .sprites = packer->sprites.items, .atlas = atlas, .error = error};
    cel_status_t status = add_tags(&job);
    uint64_t steps = 0;

    free(job.steps.items);
    CEL_TRY(status);
    CEL_TRY(add_runs(&job));
    if (atlas->animations.count > 1)
        cel_sort(atlas->animations.items, atlas->animations.count, sizeof(cel_animation_t *),
                 by_first_frame);
    for (size_t i = 0; i < atlas->animations.count; i++) {
        time_frames(&job, atlas->animations.items[i]);
        steps += cel_animation_length(atlas->animations.items[i]);
    }
    return cel_check_frames(&packer->context, steps, error);
}
