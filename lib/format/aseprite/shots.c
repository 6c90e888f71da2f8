/* A shot for each frame, whose cost does not depend on how many frames there are. */
#include "format/aseprite/facts.h"
#include "format/aseprite/nodes.h"

#include "format/load-cache.h"

#include <stdio.h>
#include <stdlib.h>

/* A shared block. */
typedef struct shots {
    const cel_ase_t *ase;
    char timeline[32];
    double *starts;      /* of each frame in seconds, and then the end */
    cel_facts_t **facts; /* of each frame */
} shots_t;

/* One more than there are frames, to free(); NULL when out of memory. */
static double *
list_starts(const cel_ase_t *ase)
{
    double *starts = calloc(ase->frames.count + 1, sizeof *starts), milliseconds = 0;

    for (size_t i = 0; starts && i < ase->frames.count; i++) {
        milliseconds += ase->frames.items[i].milliseconds;
        starts[i + 1] = milliseconds / 1000;
    }
    return starts;
}

static cel_status_t
list_frames(const cel_ase_t *ase, json_t **test, cel_error_t *error)
{
    json_t *list = json_array();
    double *starts = list_starts(ase);
    char timeline[32], name[32];
    bool listed = starts != NULL;

    cel_ase_timeline_name(ase, timeline);
    for (size_t i = 0; i < ase->frames.count && listed; i++) {
        snprintf(name, sizeof name, "frame-%zu", i);
        listed = json_array_append_new(list, json_pack("{sssssf}", "name", name, "animation",
                                                       timeline, "time", starts[i])) == 0;
    }
    *test = listed ? json_pack("{sO}", "shots", list) : NULL;
    json_decref(list);
    free(starts);
    return *test ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_ase_list_shots(const cel_context_t *context, const cel_input_t *input, json_t **test,
                   cel_error_t *error)
{
    /* Each shot gives the file's warnings when it is loaded. */
    const cel_context_t quiet = cel_context_diverted(*context, NULL, NULL);
    const cel_ase_t *ase;

    CEL_TRY(cel_ase_read(&quiet, input, &ase, error));
    cel_status_t status = ase->frames.count > 1 ? list_frames(ase, test, error) : CEL_OK;
    cel_shared_release(ase);
    return status;
}

static void
finish_shots(void *block)
{
    shots_t *shots = block;

    for (size_t i = 0; shots->facts && i < shots->ase->frames.count; i++)
        cel_shared_release(shots->facts[i]);
    free(shots->facts);
    free(shots->starts);
    cel_shared_release(shots->ase);
}

cel_status_t
cel_ase_open_shots(const cel_context_t *context, const cel_input_t *input, const void **block,
                   cel_error_t *error)
{
    shots_t *shots = cel_shared_create(sizeof *shots, finish_shots);

    *block = shots;
    if (!shots)
        return cel_out_of_memory(error);
    CEL_TRY(cel_ase_read(context, input, &shots->ase, error));
    size_t count = shots->ase->frames.count;
    cel_ase_timeline_name(shots->ase, shots->timeline);
    shots->starts = list_starts(shots->ase);
    shots->facts = calloc(count, sizeof(cel_facts_t *));
    bool made = shots->starts && shots->facts;
    for (size_t i = 0; made && i < count; i++)
        made = (shots->facts[i] = cel_facts_create()) != NULL;
    return made && cel_ase_add_facts(shots->ase, shots->facts, count) ? CEL_OK
                                                                      : cel_out_of_memory(error);
}

static size_t
frame_at(const shots_t *shots, double time)
{
    size_t low = 0, high = shots->ase->frames.count;

    time = fmod(time, shots->starts[high]);
    time += time < 0 ? shots->starts[high] : 0;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(shots->starts[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

/* The nodes show the frame already, so the timeline needs no tracks. */
cel_status_t
cel_ase_load_shot(cel_scene_t *scene, const void *block, const cel_shot_file_t *shot,
                  const cel_load_options_t *options, cel_error_t *error)
{
    const shots_t *shots = block;
    size_t frame = frame_at(shots, shot->time);
    cel_clip_t *clip;

    if (options->level || !shot->animation || strcmp(shot->animation, shots->timeline) != 0)
        return CEL_ERROR_NOT_FOUND;
    CEL_TRY(cel_error_in(error, cel_ase_fill_scene(scene, shots->ase, frame, options, error),
                         scene->file));
    if (!CEL_PUSH(scene->facts, shots->facts[frame]))
        return cel_out_of_memory(error);
    cel_shared_retain(shots->facts[frame]);
    return cel_scene_add_clip(scene, shots->timeline, shots->starts[shots->ase->frames.count], true,
                              &clip, error);
}
