/* Adding the frames of an existing sheet. */
#include "base/parallel.h"
#include "image/frame.h"
#include "sheet/names.h"
#include "sheet/progress.h"
#include "sheet/rules.h"

#include <stdlib.h>

typedef struct job {
    cel_packer_t *packer;
    const cel_atlas_t *atlas;
    cel_sheet_sprite_t *sprites;
    cel_progress_t progress;
} job_t;

static cel_status_t
add_sprite(void *data, size_t index, const cel_image_t *image, cel_error_t *error)
{
    job_t *job = data;
    const cel_frame_t *frame = job->atlas->frames.items[index];
    cel_sheet_sprite_t *sprite = &job->sprites[index];

    CEL_TRY(cel_error_in(error, cel_sprite_name(sprite, frame->name, error), job->atlas->path));
    CEL_TRY(cel_sprite_set_source(job->packer, sprite, frame->name, job->atlas->path, error));
    cel_progress_step(&job->progress);
    const cel_sprite_options_t options = cel_packer_options_for(job->packer, sprite, NULL);
    return cel_packer_fill(job->packer, sprite, image, cel_sprite_details_of(frame), &options,
                           job->packer->options.scale, error);
}

/* Keeps what the sheet says of its numbered stills, and of its sampling unless the packer has. */
static void
keep_settings(cel_packer_t *packer, const cel_atlas_t *atlas, cel_sheet_sprite_t *sprites)
{
    for (size_t i = 0; atlas->has_only_stills && i < atlas->frames.count; i++)
        if (sprites[i].tags.count == 0 && !sprites[i].frame.has_index)
            sprites[i].number = NULL;
    if (!packer->sampling.min_filter) {
        packer->sampling.min_filter = atlas->sampling.min_filter;
        packer->sampling.mag_filter = atlas->sampling.mag_filter;
    }
    if (!packer->sampling.repeat)
        packer->sampling.repeat = atlas->sampling.repeat;
}

cel_status_t
cel_packer_add_atlas(cel_packer_t *packer, const cel_atlas_t *atlas, cel_error_t *error)
{
    size_t count = atlas->frames.count;
    job_t job = {packer, atlas, NULL, CEL_PROGRESS(packer->options, count)};

    if (count == 0)
        return CEL_OK;
    CEL_TRY(cel_guard_add_input(packer->context.guard, atlas->path, error));
    CEL_TRY(cel_packer_open_batch(packer, count, &job.sprites, error));
    cel_status_t status = cel_atlas_cut(
        &packer->context, atlas, cel_job_count(packer->options.jobs), add_sprite, &job, error);
    if (status == CEL_OK)
        status = cel_atlas_list_tags(atlas, "", &job.sprites->tags, sizeof *job.sprites, error);
    for (size_t i = 0; status == CEL_OK && i < count; i++)
        if (job.sprites[i].tags.count > 0)
            status = cel_sprite_set_tag(&job.sprites[i], job.sprites[i].tags.items->name,
                                        job.sprites[i].tags.items->position, error);
    if (status == CEL_OK)
        keep_settings(packer, atlas, job.sprites);
    return cel_packer_close_batch(packer, count, status);
}
