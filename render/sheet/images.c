/* Adding images, from memory and from files. One may give many sprites: its frames or its cells. */
#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/parallel.h"
#include "image/image.h"
#include "sheet/names.h"
#include "sheet/nine-patch.h"
#include "sheet/progress.h"
#include "sheet/rules.h"

#include <stdlib.h>

/* One image, and the sprites that it has given so far. */
typedef struct source {
    cel_packer_t *packer;
    const char *name, *file;
    const cel_sprite_options_t *own; /* or NULL */
    cel_sprite_details_t details;
    cel_tags_t tags; /* for each of its sprites */
    size_t clip;     /* for its frames, if it is animated */
    cel_sprites_t sprites;
} source_t;

static cel_status_t
name_sprite(const source_t *source, cel_sheet_sprite_t *sprite, bool is_numbered, size_t number,
            cel_error_t *error)
{
    CEL_TRY(cel_sprite_set_source(source->packer, sprite, source->name, source->file, error));
    if (!is_numbered)
        return cel_sprite_name(sprite, source->name, error);
    char *stem = cel_filename_with_extension(source->name, "");
    cel_status_t status =
        stem ? cel_sprite_name_frame(sprite, stem, number, error) : cel_out_of_memory(error);
    free(stem);
    return status;
}

/* Adds the next sprite, which is the source's last until another comes. */
static cel_status_t
add_sprite(source_t *source, const cel_image_t *image, bool is_numbered, cel_error_t *error)
{
    cel_packer_t *packer = source->packer;
    size_t number = source->sprites.count;

    CEL_TRY(cel_check_frames(&packer->context, number + 1, error));
    /* Most files give one sprite, so the array starts with room for no more. */
    if (number == 0 && (source->sprites.items = malloc(sizeof(cel_sheet_sprite_t))))
        source->sprites.capacity = 1;
    if (!source->sprites.items || !CEL_PUSH(source->sprites, (cel_sheet_sprite_t){0}))
        return cel_out_of_memory(error);
    cel_sheet_sprite_t *sprite = &source->sprites.items[number];
    CEL_TRY(name_sprite(source, sprite, is_numbered, number, error));
    for (size_t i = 0; i < source->tags.count; i++) {
        cel_tag_use_t use = source->tags.items[i];
        use.position += number;
        if (!cel_tags_add(&sprite->tags, "", 0, use))
            return cel_out_of_memory(error);
    }
    if (source->details.gained_extension && packer->options.format == CEL_ATLAS_LIBGDX)
        cel_sprite_drop_extension(sprite);
    const cel_sprite_options_t options = cel_packer_options_for(packer, sprite, source->own);
    return cel_packer_fill(packer, sprite, image, source->details, &options, packer->options.scale,
                           error);
}

/* How many cells lie along a side; 0 unless they fill it. Some tools leave spacing after the last.
 */
static int
count_cells(int side, int cell, const cel_sprite_options_t *options)
{
    int room = side - 2 * options->cell_margin, step = cell + options->cell_spacing;

    if (room < cell || (room % step != 0 && (room + options->cell_spacing) % step != 0))
        return 0;
    return (room + options->cell_spacing) / step;
}

static cel_status_t
add_cells(source_t *source, const cel_image_t *image, const cel_sprite_options_t *options,
          cel_error_t *error)
{
    int width = options->cell_width, height = options->cell_height,
        columns = count_cells(image->width, width, options),
        count = columns * count_cells(image->height, height, options);
    size_t kept = source->sprites.count + 1;

    if (count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: %dx%d is not a whole number of %dx%d cells",
                        source->file ? source->file : source->name, image->width, image->height,
                        width, height);
    for (int i = 0; i < count; i++) {
        const cel_rect_t place = {
            options->cell_margin + i % columns * (width + options->cell_spacing),
            options->cell_margin + i / columns * (height + options->cell_spacing), width, height};
        cel_image_t *cell;
        CEL_TRY(cel_image_crop(image, place, &cell, error));
        cel_status_t status = add_sprite(source, cell, true, error);
        kept = cel_image_ink(cell).width > 0 ? source->sprites.count : kept;
        cel_image_destroy(cell);
        CEL_TRY(status);
    }
    /* Empty cells at the end only fill the last row. */
    cel_sprites_finish(source->sprites.items + kept, source->sprites.count - kept);
    source->sprites.count = kept;
    return CEL_OK;
}

static cel_status_t
add_still(source_t *source, const cel_image_t *image, cel_error_t *error)
{
    cel_sheet_sprite_t whole = {0};
    cel_status_t status =
        cel_sprite_set_source(source->packer, &whole, source->name, source->file, error);

    if (status == CEL_OK) {
        const cel_sprite_options_t options =
            cel_packer_options_for(source->packer, &whole, source->own);
        status = options.cell_width > 0 && !source->details.frame.has_slice
                     ? add_cells(source, image, &options, error)
                     : add_sprite(source, image, false, error);
    }
    cel_sprites_finish(&whole, 1);
    return status;
}

/* Beside walk.8.png, walk.9.png is a frame. */
static bool
is_nine_patch(const source_t *source)
{
    const size_t ending = strlen(CEL_NINE_PATCH_ENDING), length = strlen(source->file);
    char before[CEL_PATH_MAX];

    if (length <= ending || length >= sizeof before || source->details.frame.has_slice ||
        strcasecmp(source->file + length - ending, CEL_NINE_PATCH_ENDING) != 0)
        return false;
    memcpy(before, source->file, length + 1);
    before[length - ending + 1] = '8';
    return !cel_file_has_content(before);
}

static cel_status_t
add_nine_patch(source_t *source, const cel_image_t *image, cel_error_t *error)
{
    const char *whole = source->name, *extension = cel_filename_extension(whole);
    bool has_mark = extension - whole > 2 && strncmp(extension - 2, ".9", 2) == 0;
    cel_buffer_t name = {0};
    cel_image_t *inside;

    CEL_TRY(cel_error_in(error,
                         cel_nine_patch_read(&source->packer->context, source->file, image,
                                             &source->details.frame, &inside, error),
                         source->file));
    cel_buffer_printf(&name, "%.*s%s", (int)(extension - whole) - 2 * has_mark, whole, extension);
    source->name = name.data;
    cel_status_t status =
        name.failed ? cel_out_of_memory(error) : add_sprite(source, inside, false, error);
    source->name = whole;
    cel_buffer_finish(&name);
    cel_image_destroy(inside);
    return status;
}

static cel_status_t
add_frame(source_t *source, const cel_image_t *image, double duration, uint32_t plays,
          cel_error_t *error)
{
    const double browsers_default = 0.1;
    size_t number = source->sprites.count;

    source->details.frame.duration = duration > 0 ? duration : browsers_default;
    CEL_TRY(add_sprite(source, image, true, error));
    cel_sheet_sprite_t *sprite = &source->sprites.items[number];
    sprite->clip = source->clip;
    sprite->loops = plays == 0;
    if (plays > 1 && !cel_tags_add(&sprite->tags, "", 0,
                                   (cel_tag_use_t){sprite->group, number, {.passes = plays}}))
        return cel_out_of_memory(error);
    return CEL_OK;
}

static cel_status_t
add_frames(source_t *source, cel_frame_reader_t *reader, cel_error_t *error)
{
    size_t count = cel_frame_reader_count(reader);
    const cel_image_t *image = NULL;
    double duration;

    for (size_t i = 0; i < count; i++) {
        CEL_TRY(cel_frame_reader_next(reader, &image, &duration, error));
        CEL_TRY(cel_error_in(
            error,
            cel_check_size(&source->packer->context, "image", image->width, image->height, error),
            source->file));
        CEL_TRY(count > 1
                    ? add_frame(source, image, duration, cel_frame_reader_plays(reader), error)
                : is_nine_patch(source) ? add_nine_patch(source, image, error)
                                        : add_still(source, image, error));
    }
    return CEL_OK;
}

/* Moves the sources' sprites to the packer if `status` is CEL_OK, and frees the rest. */
static cel_status_t
settle(cel_packer_t *packer, source_t *sources, size_t count, cel_status_t status,
       cel_error_t *error)
{
    cel_sheet_sprite_t *batch = NULL;
    size_t total = 0;

    for (size_t i = 0; i < count; i++)
        total += sources[i].sprites.count;
    if (status == CEL_OK)
        status = cel_packer_open_batch(packer, total, &batch, error);
    for (source_t *source = sources; source < sources + count; source++) {
        for (size_t i = 0; status == CEL_OK && i < source->sprites.count; i++)
            *batch++ = source->sprites.items[i];
        if (status != CEL_OK)
            cel_sprites_finish(source->sprites.items, source->sprites.count);
        free(source->sprites.items);
        cel_tags_finish(&source->tags);
        cel_shared_release(source->details.frame.slices);
    }
    return status == CEL_OK ? cel_packer_close_batch(packer, total, status) : status;
}

cel_status_t
cel_packer_add_sprite(cel_packer_t *packer, const char *name, const cel_image_t *image,
                      const cel_sprite_options_t *given, cel_error_t *error)
{
    cel_sprite_options_t options;
    source_t source = {.packer = packer, .name = name, .own = &options};

    CEL_TRY(cel_error_in(error, cel_sprite_options_read(given, &options, error), name));
    const cel_tag_use_t use = {(char *)options.animation, packer->step_count,
                               cel_playback(options.order, (size_t)options.repeats)};
    if (options.animation)
        CEL_TRY(cel_check_name(options.animation, error));
    cel_status_t status = !options.animation || cel_tags_add(&source.tags, "", 0, use)
                              ? add_still(&source, image, error)
                              : cel_out_of_memory(error);
    for (size_t i = 0; status == CEL_OK && options.animation && i < source.sprites.count; i++)
        status = cel_sprite_join(&source.sprites.items[i], options.animation, error);
    packer->step_count += source.sprites.count;
    return settle(packer, &source, 1, status, error);
}

cel_status_t
cel_packer_add_image(cel_packer_t *packer, const char *name, const cel_image_t *image,
                     cel_error_t *error)
{
    return cel_packer_add_sprite(packer, name, image, NULL, error);
}

typedef struct files {
    source_t *sources;
    cel_progress_t progress;
} files_t;

static cel_status_t
add_file(void *data, size_t index, int worker, cel_error_t *error)
{
    files_t *files = data;
    source_t *source = &files->sources[index];
    cel_frame_reader_t *reader;

    (void)worker;
    CEL_TRY(cel_check_name(source->name, error));
    CEL_TRY(cel_frame_reader_open(&source->packer->context, source->file, &reader, error));
    cel_status_t status =
        cel_sprite_details_read(source->file, source->name, &source->details, &source->tags, error);
    if (status == CEL_OK)
        status = add_frames(source, reader, error);
    cel_frame_reader_destroy(reader);
    cel_progress_step(&files->progress);
    return status;
}

cel_status_t
cel_packer_add_files(cel_packer_t *packer, const char *const *names, const char *const *paths,
                     size_t count, cel_error_t *error)
{
    if (count == 0)
        return CEL_OK;
    CEL_TRY(cel_check_frames(&packer->context, packer->sprites.count + count, error));
    files_t files = {calloc(count, sizeof(source_t)), CEL_PROGRESS(packer->options, count)};
    if (!files.sources)
        return cel_out_of_memory(error);
    for (size_t i = 0; i < count; i++)
        files.sources[i] = (source_t){packer, names[i], paths[i], .clip = ++packer->clip_count};
    cel_status_t status =
        cel_parallel_for(count, cel_job_count(packer->options.jobs), add_file, &files, error);
    status = settle(packer, files.sources, count, status, error);
    free(files.sources);
    return status;
}
