/* Adding the frames of an existing sheet. */
#include "base/folder.h"
#include "base/guard.h"
#include "base/parallel.h"
#include "image/frame.h"
#include "image/image.h"
#include "sheet/names.h"
#include "sheet/progress.h"
#include "sheet/rules.h"
#include "sheet/sheet.h"

#include <stdlib.h>

typedef struct job {
    cel_packer_t *packer;
    const cel_atlas_t *atlas;
    int companion; /* from 1, if the atlas is of maps */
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
    if (!job->companion)
        cel_progress_step(&job->progress);
    else if (sprite->origin.companion)
        return CEL_OK; /* a frame that is named as a map has none of its own */
    else
        sprite->origin.companion = job->companion;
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

static cel_status_t
add_frames(cel_packer_t *packer, const cel_atlas_t *atlas, int companion, cel_error_t *error)
{
    size_t count = atlas->frames.count;
    job_t job = {packer, atlas, companion, NULL, CEL_PROGRESS(packer->options, count)};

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

/* A page of maps may be left from an earlier layout. */
static cel_status_t
check_sizes(const cel_context_t *context, const char *page, const char *maps, cel_error_t *error)
{
    int widths[2], heights[2];

    for (size_t i = 0; i < 2; i++) {
        cel_image_t *image;
        CEL_TRY(cel_image_load(context, i ? maps : page, &image, error));
        widths[i] = image->width;
        heights[i] = image->height;
        cel_image_destroy(image);
    }
    if (widths[0] == widths[1] && heights[0] == heights[1])
        return CEL_OK;
    return CEL_FAIL(
        error, CEL_ERROR_FORMAT,
        "%s: a companion page must have the size of its page, but this is %dx%d and %s is %dx%d",
        maps, widths[1], heights[1], page, widths[0], heights[0]);
}

/* Gives `maps` the frames of `atlas` on those of its pages that have a companion with `suffix`. */
static cel_status_t
find_maps(const cel_packer_t *packer, const cel_atlas_t *atlas, const char *suffix,
          cel_atlas_t *maps, cel_error_t *error)
{
    for (size_t i = 0; i < atlas->pages.count; i++) {
        char *path = cel_sheet_page_name(atlas->pages.items[i].image, 0, suffix);
        cel_status_t status =
            path ? cel_atlas_add_page(maps, path, 0, 0, error) : cel_out_of_memory(error);
        free(path);
        CEL_TRY(status);
        CEL_TRY(cel_guard_watch_path(packer->context.guard, maps->pages.items[i].image, error));
    }
    bool exists = false;
    for (size_t i = 0; i < atlas->frames.count; i++) {
        cel_frame_t frame = *atlas->frames.items[i];
        const char *path = maps->pages.items[frame.page].image;
        if (i == 0 || frame.page != atlas->frames.items[i - 1]->page) {
            exists = cel_file_exists(path, NULL) == CEL_OK;
            if (exists)
                CEL_TRY(check_sizes(&packer->context, frame.image, path, error));
        }
        frame.is_premultiplied = false;
        if (exists)
            CEL_TRY(cel_atlas_add_frame(maps, &frame, error));
    }
    return CEL_OK;
}

static cel_status_t
add_maps(cel_packer_t *packer, const cel_atlas_t *atlas, size_t index, cel_error_t *error)
{
    cel_atlas_t *maps;

    CEL_TRY(cel_atlas_create(atlas->path, &maps, error));
    cel_status_t status = find_maps(packer, atlas, packer->options.companions[index], maps, error);
    if (status == CEL_OK)
        status = add_frames(packer, maps, (int)index + 1, error);
    cel_atlas_destroy(maps);
    return status;
}

static void
drop_after(cel_sprites_t *sprites, size_t kept)
{
    while (sprites->count > kept)
        cel_sprites_finish(&sprites->items[--sprites->count], 1);
}

cel_status_t
cel_packer_add_atlas(cel_packer_t *packer, const cel_atlas_t *atlas, cel_error_t *error)
{
    size_t earlier_maps = packer->maps.count;
    cel_status_t status = CEL_OK;

    for (size_t i = 0; status == CEL_OK && i < packer->companion_count; i++)
        status = add_maps(packer, atlas, i, error);
    if (status == CEL_OK)
        status = add_frames(packer, atlas, 0, error);
    if (status != CEL_OK)
        drop_after(&packer->maps, earlier_maps);
    return status;
}
