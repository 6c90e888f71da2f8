/* Adding the frames of an existing sheet. */
#include "base/parallel.h"
#include "image/frame.h"
#include "sheet/names.h"
#include "sheet/progress.h"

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
    sprite->file = strdup(job->atlas->path);
    if (!sprite->file)
        return cel_out_of_memory(error);
    cel_progress_step(&job->progress);
    return cel_packer_fill_scaled(job->packer, sprite, image, cel_sprite_details_of(frame), error);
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
    return cel_packer_close_batch(packer, count, status);
}
