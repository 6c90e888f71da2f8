/* Collecting sprites. */
#include "sheet/packer.h"

#include "base/context.h"
#include "base/file.h"
#include "base/parallel.h"
#include "image/image.h"
#include "sheet/names.h"
#include "sheet/progress.h"
#include "sheet/resample.h"

#include <math.h>
#include <stdlib.h>

static cel_status_t
refuse(cel_error_t *error, const char *message)
{
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s", message);
}

static cel_status_t
check_options(const cel_pack_options_t *options, const cel_context_t *context, cel_error_t *error)
{
    const cel_format_facts_t *format = cel_format_facts(options->format);

    if (!format)
        return refuse(error, "unknown sheet format");
    if (options->rotate && format->turn == CEL_TURN_NONE)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "the %s format cannot have rotated sprites, since its engine does not draw "
                        "them upright",
                        format->name);
    if (options->rotate && options->grid_columns > 0)
        return refuse(error, "a grid cannot have rotated sprites");
    if (options->padding < 0 || options->extrude < 0 || options->grid_columns < 0 ||
        options->max_size < 1)
        return refuse(error, "padding, extrusion and columns start at 0, and the page size at 1");
    if (!(options->scale > 0 && options->fps > 0 && isfinite(options->scale) &&
          isfinite(options->fps) && isfinite(1e9 / options->fps)))
        return refuse(error, "the scale and the frame rate must be numbers above 0");
    if (!(fabs(options->pivot.x) <= 1e6 && fabs(options->pivot.y) <= 1e6))
        return refuse(error, "the pivot must be in fractions of a sprite's size");
    if (fmax(options->max_size, fmax(options->padding, options->extrude)) >
        (double)context->max_side)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "the page size, padding or extrusion is past the limit of %d px a side",
                        (int)context->max_side);
    return CEL_OK;
}

cel_status_t
cel_packer_create(const cel_pack_options_t *given, cel_packer_t **packer, cel_error_t *error)
{
    cel_pack_options_t options = cel_pack_options_defaults();

    cel_options_read(&options, sizeof options, given);
    cel_context_t context = cel_context_resolve(options.context);
    CEL_TRY(check_options(&options, &context, error));
    cel_packer_t *created = malloc(sizeof *created);
    context.guard = created ? cel_guard_share(context.guard) : NULL;
    if (!context.guard) {
        free(created);
        return cel_out_of_memory(error);
    }
    *created = (cel_packer_t){
        .options = options,
        .context = context,
        .format = cel_format_facts(options.format),
        .rules = {options.max_size, options.padding, options.rotate, options.power_of_two},
        .pictures = {.lock = PTHREAD_MUTEX_INITIALIZER},
    };
    created->rules.max_side = cel_layout_side_within(&created->rules, options.max_size);
    created->options.trim = options.trim && created->format->can_trim && options.grid_columns == 0;
    *packer = created;
    return CEL_OK;
}

static void
finish_sprites(cel_sheet_sprite_t *sprites, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(sprites[i].name);
        free(sprites[i].file);
        free(sprites[i].group);
        cel_tags_finish(&sprites[i].tags);
        cel_shared_release(sprites[i].profile);
    }
}

void
cel_packer_destroy(cel_packer_t *packer)
{
    if (!packer)
        return;
    finish_sprites(packer->sprites.items, packer->sprites.count);
    free(packer->sprites.items);
    cel_pictures_finish(&packer->pictures);
    cel_guard_destroy(packer->context.guard);
    free(packer);
}

cel_status_t
cel_packer_open_batch(cel_packer_t *packer, uint64_t count, cel_sheet_sprite_t **batch,
                      cel_error_t *error)
{
    CEL_TRY(cel_check_frames(&packer->context, packer->sprites.count + count, error));
    if (!CEL_RESERVE(packer->sprites, count))
        return cel_out_of_memory(error);
    *batch = memset(packer->sprites.items + packer->sprites.count, 0, count * sizeof **batch);
    return CEL_OK;
}

cel_status_t
cel_packer_close_batch(cel_packer_t *packer, size_t count, cel_status_t status)
{
    if (status == CEL_OK)
        packer->sprites.count += count;
    else
        finish_sprites(packer->sprites.items + packer->sprites.count, count);
    return status;
}

cel_status_t
cel_packer_fill(cel_packer_t *packer, cel_sheet_sprite_t *sprite, const cel_image_t *image,
                const cel_sprite_details_t *details, cel_error_t *error)
{
    const cel_pack_options_t *options = &packer->options;
    /* Engines stretch a nine-slice's stored pixels, and know nothing of its margins. */
    cel_rect_t kept = options->trim && !details->frame.has_slice
                          ? cel_image_ink(image)
                          : (cel_rect_t){0, 0, image->width, image->height};

    /* Engines take a frame of no size for an error, or for the whole page. */
    if (kept.width == 0)
        kept = (cel_rect_t){0, 0, 1, 1};
    int width = kept.width + 2 * options->extrude, height = kept.height + 2 * options->extrude;
    if (width > packer->rules.max_side || height > packer->rules.max_side)
        return CEL_FAIL(
            error, CEL_ERROR_LIMIT, "%s: needs %dx%d, past the page size limit of %d px",
            sprite->file ? sprite->file : sprite->name, width, height, packer->rules.max_side);
    cel_shared_retain(sprite->profile = image->profile);
    sprite->frame = details->frame;
    sprite->has_own_pivot = details->has_own_pivot && !options->has_pivot;
    sprite->frame.scale = details->frame.scale > 0 ? details->frame.scale : 1;
    sprite->frame.left = kept.x;
    sprite->frame.top = kept.y;
    sprite->frame.width = image->width;
    sprite->frame.height = image->height;
    if (options->has_pivot) {
        sprite->frame.has_pivot = true;
        sprite->frame.pivot = options->pivot;
    }
    return cel_pictures_intern(&packer->pictures, &packer->context, image, kept, &sprite->picture,
                               error);
}

cel_status_t
cel_packer_fill_scaled(cel_packer_t *packer, cel_sheet_sprite_t *sprite, const cel_image_t *image,
                       cel_sprite_details_t details, cel_error_t *error)
{
    cel_image_t *scaled;

    if (packer->options.scale == 1)
        return cel_packer_fill(packer, sprite, image, &details, error);
    cel_sprite_details_scale(&details, packer->options.scale);
    CEL_TRY(cel_error_in(
        error, cel_image_resample(&packer->context, image, packer->options.scale, &scaled, error),
        sprite->name));
    cel_status_t status = cel_packer_fill(packer, sprite, scaled, &details, error);
    cel_image_destroy(scaled);
    return status;
}

cel_status_t
cel_packer_add_image(cel_packer_t *packer, const char *name, const cel_image_t *image,
                     cel_error_t *error)
{
    cel_sheet_sprite_t *sprite;

    CEL_TRY(cel_packer_open_batch(packer, 1, &sprite, error));
    cel_status_t status = cel_sprite_name(sprite, name, error);
    if (status == CEL_OK)
        status = cel_packer_fill_scaled(packer, sprite, image, (cel_sprite_details_t){0}, error);
    return cel_packer_close_batch(packer, 1, status);
}

typedef struct files {
    cel_packer_t *packer;
    const char *const *names, *const *paths;
    cel_sheet_sprite_t *sprites;
    cel_progress_t progress;
} files_t;

static cel_status_t
add_file(void *data, size_t index, int worker, cel_error_t *error)
{
    files_t *files = data;
    cel_sheet_sprite_t *sprite = &files->sprites[index];
    cel_sprite_details_t details;
    cel_image_t *image;

    (void)worker;
    CEL_TRY(cel_sprite_name(sprite, files->names[index], error));
    sprite->file = strdup(files->paths[index]);
    if (!sprite->file)
        return cel_out_of_memory(error);
    CEL_TRY(cel_sprite_details_read(sprite->file, sprite->name, &details, &sprite->tags, error));
    CEL_TRY(cel_image_load(&files->packer->context, sprite->file, &image, error));
    if (details.gained_extension && files->packer->options.format == CEL_ATLAS_LIBGDX)
        cel_sprite_drop_extension(sprite);
    cel_status_t status = cel_packer_fill_scaled(files->packer, sprite, image, details, error);
    cel_image_destroy(image);
    cel_progress_step(&files->progress);
    return status;
}

cel_status_t
cel_packer_add_files(cel_packer_t *packer, const char *const *names, const char *const *paths,
                     size_t count, cel_error_t *error)
{
    files_t files = {packer, names, paths, NULL, CEL_PROGRESS(packer->options, count)};

    if (count == 0)
        return CEL_OK;
    CEL_TRY(cel_packer_open_batch(packer, count, &files.sprites, error));
    cel_status_t status =
        cel_parallel_for(count, cel_job_count(packer->options.jobs), add_file, &files, error);
    return cel_packer_close_batch(packer, count, status);
}
