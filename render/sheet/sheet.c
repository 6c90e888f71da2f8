/* From a packer's sprites to a sheet: arrange, describe, paint, encode. */
#include "sheet/sheet.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/parallel.h"
#include "image/encoder.h"
#include "image/image.h"
#include "image/png-indexed.h"
#include "sheet/animations.h"
#include "sheet/choose-art.h"
#include "sheet/companions.h"
#include "sheet/mark.h"
#include "sheet/names.h"
#include "sheet/profiles.h"
#include "sheet/stamp.h"
#include "sheet/text-template.h"

#include <stdlib.h>

typedef struct job {
    cel_packer_t *packer;
    const char *name;
    bool is_webp;
    cel_arrangement_t arrangement;
    cel_sheet_t *sheet;
    const cel_profile_t *profile; /* that all the sprites share, or NULL */
    size_t page;                  /* the one being painted */
} job_t;

void
cel_sheet_destroy(cel_sheet_t *sheet)
{
    if (!sheet)
        return;
    for (size_t i = 0; i < sheet->page_count; i++)
        cel_image_destroy((cel_image_t *)sheet->pages[i].image);
    for (size_t i = 0; i < sheet->file_count; i++) {
        free((char *)sheet->files[i].name);
        free((char *)sheet->files[i].data);
    }
    for (size_t i = 0; i < CEL_MOST_COMPANIONS; i++)
        free(sheet->companions[i]);
    cel_atlas_destroy(sheet->atlas);
    cel_guard_destroy(sheet->guard);
    free(sheet->pages);
    free(sheet->files);
    free(sheet);
}

const cel_sheet_page_t *
cel_sheet_page(const cel_sheet_t *sheet, size_t index)
{
    return index < sheet->page_count ? &sheet->pages[index] : NULL;
}

const cel_sheet_file_t *
cel_sheet_file(const cel_sheet_t *sheet, size_t index)
{
    return index < sheet->file_count ? &sheet->files[index] : NULL;
}

const cel_atlas_t *
cel_sheet_atlas(const cel_sheet_t *sheet)
{
    return sheet->atlas;
}

char *
cel_sheet_page_name(const char *first, size_t number, const char *suffix)
{
    const char *extension = cel_filename_extension(first);
    cel_buffer_t name = {0};

    cel_buffer_add(&name, first, (size_t)(extension - first));
    if (number > 0)
        cel_buffer_printf(&name, "-%zu", number);
    cel_buffer_printf(&name, "%s%s", suffix ? suffix : "", extension);
    return cel_buffer_take_text(&name);
}

static cel_status_t
add_page(job_t *job, size_t index, cel_error_t *error)
{
    cel_sheet_t *sheet = job->sheet;
    size_t number = index % sheet->layout_count, companion = index / sheet->layout_count;
    const cel_page_plan_t *plan = &job->arrangement.pages.items[number];
    cel_sheet_page_t *page = &sheet->pages[index];

    page->companion = companion ? sheet->companions[companion - 1] : NULL;
    page->name = sheet->files[index].name = cel_sheet_page_name(job->name, number, page->companion);
    if (!page->name)
        return cel_out_of_memory(error);
    page->width = plan->width;
    page->height = plan->height;
    for (size_t i = 0; i < plan->placement_count; i++) {
        const cel_packed_picture_t *picture =
            job->arrangement.placements.items[plan->first_placement + i].picture;
        page->occupancy += (double)picture->width * picture->height;
    }
    page->occupancy /= (double)plan->width * plan->height;
    if (!page->companion)
        return cel_atlas_add_page(sheet->atlas, page->name, plan->width, plan->height, error);
    if (cel_is_normal_suffix(page->companion))
        sheet->atlas->pages.items[number].normal_map = page->name;
    return CEL_OK;
}

static cel_status_t
add_pages(job_t *job, cel_error_t *error)
{
    size_t layouts = job->arrangement.pages.count,
           count = layouts * (1 + job->packer->companion_count),
           file_count = count + (job->packer->format->has_file_per_page ? layouts : 1);
    cel_sheet_t *sheet = job->sheet;

    for (size_t i = 0; i < job->packer->companion_count; i++)
        if (!(sheet->companions[i] = strdup(job->packer->options.companions[i])))
            return cel_out_of_memory(error);
    sheet->layout_count = layouts;
    sheet->pages = calloc(file_count, sizeof *sheet->pages);
    sheet->files = calloc(file_count, sizeof *sheet->files);
    if (!sheet->pages || !sheet->files)
        return cel_out_of_memory(error);
    sheet->page_count = count;
    sheet->file_count = file_count;
    for (size_t i = 0; i < count; i++)
        CEL_TRY(add_page(job, i, error));
    return CEL_OK;
}

static cel_status_t
add_frames(job_t *job, cel_error_t *error)
{
    const cel_sheet_sprite_t *sprites = job->packer->sprites.items;
    size_t count = job->packer->sprites.count;

    for (size_t i = 0; i < count; i++) {
        cel_frame_t frame = sprites[i].frame;
        frame.name = cel_sprite_label(&sprites[i]);
        frame.is_premultiplied = job->packer->options.premultiply;
        frame.scale = job->sheet->atlas->scale;
        job->sheet->atlas->has_own_pivots |= sprites[i].has_own_pivot;
        cel_sprite_place_locate(
            job->packer,
            &job->arrangement.placements.items[job->arrangement.placement_of_sprite[i]], &frame);
        CEL_TRY(cel_atlas_add_frame(job->sheet->atlas, &frame, error));
    }
    return cel_sheet_animate(job->packer, job->sheet->atlas, error);
}

static cel_status_t
describe(job_t *job, size_t page, cel_error_t *error)
{
    const cel_format_facts_t *format = job->packer->format;
    cel_sheet_file_t *file = &job->sheet->files[job->sheet->page_count + page];
    cel_atlas_writer_t writer = {.atlas = job->sheet->atlas, .page = page, .error = error};
    cel_bytes_t text = {0};

    if (job->sheet->has_template)
        return cel_template_describe(job->packer, job->sheet, file, error);
    file->name = cel_filename_with_extension(job->sheet->pages[page].name, format->extension);
    if (!file->name)
        return cel_out_of_memory(error);
    cel_status_t status = format->write(&writer);
    if (status == CEL_OK)
        status = cel_buffer_take(&writer.text, &text, error);
    cel_buffer_finish(&writer.text);
    file->data = text.data;
    file->size = text.size;
    return status;
}

static cel_status_t
stamp(void *data, size_t index, int worker, cel_error_t *error)
{
    const job_t *job = data;
    size_t layouts = job->sheet->layout_count,
           first = job->arrangement.pages.items[job->page % layouts].first_placement;

    (void)worker;
    return cel_stamp_placement(job->packer, &job->arrangement.placements.items[first + index],
                               (int)(job->page / layouts),
                               (cel_image_t *)job->sheet->pages[job->page].image, error);
}

static void
premultiply(cel_image_t *image)
{
    for (uint8_t *pixel = image->pixels, *end = pixel + cel_image_bytes(image); pixel < end;
         pixel += 4)
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
}

/* A companion's values are data, so they stay exact. */
static cel_status_t
encode_page(const job_t *job, cel_image_t *image, bool is_map, cel_bytes_t *bytes,
            cel_error_t *error)
{
    const cel_pack_options_t *options = &job->packer->options;
    cel_encode_options_t encoding = cel_encode_options_defaults();

    if (!is_map && options->premultiply)
        premultiply(image);
    if (!is_map && options->colors > 0)
        return cel_png_encode_indexed(image, options->colors, options->premultiply, bytes, error);
    encoding.format = job->is_webp ? &cel_webp_encoder.format : NULL;
    encoding.quality = is_map ? 0 : options->quality;
    /* A lossy WebP at the most effort takes many times as long, and gains little. */
    encoding.compression =
        encoding.quality % 100 > 0 ? CEL_COMPRESSION_FAST : CEL_COMPRESSION_SMALL;
    encoding.jobs = options->jobs;
    return cel_image_encode(image, &encoding, bytes, error);
}

/* `held` counts the bytes that stay in memory. */
static cel_status_t
paint_page(job_t *job, double *held, cel_error_t *error)
{
    const cel_pack_options_t *options = &job->packer->options;
    cel_sheet_page_t *page = &job->sheet->pages[job->page];
    double bytes = 4.0 * page->width * page->height;
    size_t number = job->page % job->sheet->layout_count;
    cel_image_t *image;
    cel_bytes_t png;

    CEL_TRY(cel_check_memory(&job->packer->context, *held + bytes, error));
    CEL_TRY(
        cel_image_create(&job->packer->context, page->width, page->height, NULL, &image, error));
    page->image = image;
    cel_image_set_profile(image, page->companion ? NULL : job->profile);
    CEL_TRY(cel_parallel_for(job->arrangement.pages.items[number].placement_count,
                             cel_job_count(options->jobs), stamp, job, error));
    CEL_TRY(encode_page(job, image, page->companion != NULL, &png, error));
    cel_status_t status = cel_page_mark(&png, job->sheet, number, error);
    job->sheet->files[job->page].data = png.data;
    job->sheet->files[job->page].size = png.size;
    CEL_TRY(status);
    *held += options->files_only ? (double)png.size : bytes;
    if (options->files_only) {
        cel_image_destroy(image);
        page->image = NULL;
    }
    return CEL_OK;
}

/* Engines cannot stretch a turned nine-slice, and not every format can describe one. */
static void
allow_for_slices(cel_packer_t *packer, const char *name)
{
    const char *sliced = NULL, *padded = NULL;

    for (size_t i = packer->sprites.count; i-- > 0;) {
        const cel_sheet_sprite_t *sprite = &packer->sprites.items[i];
        sliced = sprite->frame.has_slice ? sprite->name : sliced;
        padded = sprite->frame.has_padding ? sprite->name : padded;
    }
    packer->rules.may_turn = packer->options.rotate && !sliced;
    if (sliced && !packer->format->has_slice)
        cel_warn(&packer->context, "format-loses", name,
                 "the %s format loses nine-slice borders (split), such as those of \"%s\"",
                 packer->format->name, sliced);
    if (padded && !packer->format->has_padding)
        cel_warn(&packer->context, "format-loses", name,
                 "the %s format loses nine-slice padding (pad), such as that of \"%s\"",
                 packer->format->name, padded);
}

static void
warn_of_losses(const cel_packer_t *packer, const cel_atlas_t *atlas)
{
    size_t sprite = 0, animation = 0;

    while (sprite < packer->sprites.count && !packer->sprites.items[sprite].has_own_pivot)
        sprite++;
    if (sprite < packer->sprites.count && !packer->format->has_pivot)
        cel_warn(&packer->context, "format-loses", atlas->path,
                 "the %s format loses pivots, such as that of \"%s\"", packer->format->name,
                 packer->sprites.items[sprite].name);
    while (animation < atlas->animations.count && !atlas->animations.items[animation]->is_uneven)
        animation++;
    if (animation < atlas->animations.count && !packer->format->has_durations)
        cel_warn(&packer->context, "format-loses", atlas->path,
                 "the %s format loses frames' own durations, such as those in \"%s\"",
                 packer->format->name, atlas->animations.items[animation]->name);
}

/* Slices that give a pivot or borders, or that are sprites themselves, live on as those. */
static const char *
find_hitbox(const cel_sheet_sprite_t *sprite)
{
    const cel_frame_slice_t *slice;

    for (size_t i = 0; (slice = cel_frame_slice(&sprite->frame, i)); i++)
        if (sprite->number && !slice->has_pivot && !slice->has_center)
            return slice->name;
    return NULL;
}

static void
warn_of_unsaid(const cel_packer_t *packer, const char *name)
{
    const cel_pack_options_t *options = &packer->options;
    const char *format = packer->format->name, *hitbox = NULL;

    if (options->template_file)
        return;
    for (size_t i = 0; !hitbox && i < packer->sprites.count; i++)
        hitbox = find_hitbox(&packer->sprites.items[i]);
    if (hitbox && options->format != CEL_ATLAS_ASEPRITE)
        cel_warn(&packer->context, "format-loses", name,
                 "the %s format loses slices, such as \"%s\"; the aseprite format keeps them",
                 format, hitbox);
    if (options->premultiply && options->format == CEL_ATLAS_GODOT)
        cel_warn(&packer->context, "format-loses", name,
                 "the godot format cannot say that pages are premultiplied; set the material's "
                 "blend mode");
    if ((options->filter || options->wrap) && options->format != CEL_ATLAS_LIBGDX)
        cel_warn(&packer->context, "format-loses", name, "the %s format has no filter or wrap",
                 format);
}

/* Sprites from a sheet have its scale already, but a sheet has only one. */
static double
shared_scale(const cel_packer_t *packer, const char *name)
{
    const cel_sheet_sprite_t *sprites = packer->sprites.items;

    for (size_t i = 1; i < packer->sprites.count; i++) {
        if (sprites[i].frame.scale == sprites->frame.scale)
            continue;
        cel_warn(&packer->context, "format-loses", name,
                 "\"%s\" has the scale %g and \"%s\" has %g, so both are taken as 1", sprites->name,
                 sprites->frame.scale, sprites[i].name, sprites[i].frame.scale);
        return 1;
    }
    return sprites->frame.scale;
}

static cel_status_t
make_sheet(job_t *job, cel_error_t *error)
{
    const cel_pack_options_t *options = &job->packer->options;
    cel_sheet_t *sheet = job->sheet;

    CEL_TRY(cel_packer_settle_profile(job->packer, !job->is_webp, &job->profile, error));
    CEL_TRY(cel_packer_pair_companions(job->packer, error));
    sheet->has_template = options->template_file != NULL;
    sheet->format = options->format;
    sheet->guard = cel_guard_share(job->packer->context.guard);
    sheet->has_scenes = job->packer->has_scenes;
    CEL_TRY((options->grid_columns > 0 ? cel_arrange_grid : cel_arrange_packed)(
        job->packer, &job->arrangement, error));
    CEL_TRY(cel_atlas_create(job->name, &sheet->atlas, error));
    sheet->atlas->scale = options->scale * shared_scale(job->packer, job->name);
    sheet->atlas->sampling = job->packer->sampling;
    sheet->atlas->is_premultiplied = options->premultiply;
    sheet->atlas->has_only_stills = options->name_template != NULL;
    CEL_TRY(add_pages(job, error));
    CEL_TRY(add_frames(job, error));
    warn_of_losses(job->packer, sheet->atlas);
    warn_of_unsaid(job->packer, job->name);
    for (size_t i = sheet->page_count; i < sheet->file_count; i++)
        CEL_TRY(describe(job, i - sheet->page_count, error));
    double held = job->packer->pictures.bytes;
    for (job->page = 0; job->page < sheet->page_count; job->page++)
        CEL_TRY(paint_page(job, &held, error));
    return CEL_OK;
}

static cel_status_t
check_page_name(const job_t *job, cel_error_t *error)
{
    const cel_pack_options_t *options = &job->packer->options;
    const char *name = job->name;

    CEL_TRY(cel_check_name(name, error));
    if (strpbrk(name, "/\\") ||
        !(job->is_webp || strcasecmp(cel_filename_extension(name), ".png") == 0))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "\"%s\": expected a sheet's name that ends in .png or .webp and has no "
                        "slash or backslash",
                        name);
    if (job->is_webp ? options->colors > 0 : options->quality > 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: %s", name,
                        job->is_webp ? "a number of colours is for a .png; a .webp has a quality"
                                     : "a quality is for a .webp; a .png has a number of colours");
    return CEL_OK;
}

cel_status_t
cel_packer_pack(cel_packer_t *packer, const char *name, cel_sheet_t **sheet, cel_error_t *error)
{
    job_t job = {packer, name, strcasecmp(cel_filename_extension(name), ".webp") == 0};

    CEL_TRY(check_page_name(&job, error));
    CEL_TRY(cel_packer_check_choices(packer, name, error));
    if (packer->sprites.count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "there are no sprites to pack");
    CEL_TRY(cel_sprites_sort(packer, error));
    allow_for_slices(packer, name);
    job.sheet = calloc(1, sizeof *job.sheet);
    job.arrangement.placement_of_sprite = calloc(packer->sprites.count, sizeof(size_t));
    cel_status_t status = job.sheet && job.arrangement.placement_of_sprite
                              ? make_sheet(&job, error)
                              : cel_out_of_memory(error);
    free(job.arrangement.pages.items);
    free(job.arrangement.placements.items);
    free(job.arrangement.placement_of_sprite);
    if (status == CEL_OK)
        *sheet = job.sheet;
    else
        cel_sheet_destroy(job.sheet);
    return status;
}
