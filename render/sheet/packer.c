/* Collecting sprites. */
#include "sheet/packer.h"

#include "base/context.h"
#include "base/file.h"
#include "base/text.h"
#include "image/image.h"
#include "sheet/name-template.h"
#include "sheet/names.h"
#include "sheet/resample.h"
#include "sheet/rules.h"
#include "sheet/text-template.h"

#include <math.h>
#include <stdlib.h>

static cel_status_t
refuse(cel_error_t *error, const char *message)
{
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s", message);
}

static cel_status_t
check_options(const cel_pack_options_t *options, const cel_format_facts_t *format,
              const cel_context_t *context, cel_error_t *error)
{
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

static cel_status_t
check_page_options(const cel_pack_options_t *options, cel_error_t *error)
{
    int multiple = options->multiple_of;

    if (options->quality < 0 || options->quality > 100)
        return refuse(error, "the quality must be from 1 to 100");
    if (options->colors < 0 || options->colors == 1 || options->colors > 256)
        return refuse(error, "a palette has from 2 to 256 colours");
    if (multiple < 0 || multiple > options->max_size)
        return refuse(error,
                      "a page's sides must be multiples of a number from 1 to the page size");
    if (options->power_of_two && multiple > 0 && (multiple & (multiple - 1)) != 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "no power of two is a multiple of %d", multiple);
    if (options->premultiply && options->format == CEL_ATLAS_CSS && !options->template_file)
        return refuse(
            error, "the css format cannot have premultiplied pages, which browsers draw too dark");
    return CEL_OK;
}

static cel_status_t
read_companions(cel_packer_t *packer, cel_error_t *error)
{
    const char *const *suffixes = packer->options.companions;

    for (size_t i = 0; suffixes && suffixes[i]; packer->companion_count = ++i) {
        CEL_TRY(cel_check_name(suffixes[i], error));
        if (i == CEL_MOST_COMPANIONS || strpbrk(suffixes[i], "/\\") ||
            strspn(suffixes[i], "-0123456789") == strlen(suffixes[i]) ||
            cel_word_index(suffixes, suffixes[i]) != (int)i)
            return CEL_FAIL(
                error, CEL_ERROR_ARGUMENT,
                "\"%s\": expected up to %d different suffixes for companions, such as _n",
                suffixes[i], CEL_MOST_COMPANIONS);
    }
    return CEL_OK;
}

/* A description is the same whichever line endings git has given its template. */
static void
drop_carriage_returns(cel_bytes_t *text)
{
    size_t kept = 0;

    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] != '\r' || text->data[i + 1] != '\n')
            text->data[kept++] = text->data[i];
    if (kept < text->size)
        text->data[text->size = kept] = '\0';
}

static cel_status_t
read_words(cel_packer_t *packer, cel_error_t *error)
{
    const cel_pack_options_t *options = &packer->options;

    if (options->filter && !cel_sampling_set_filter(&packer->sampling, options->filter))
        return CEL_FAIL(
            error, CEL_ERROR_ARGUMENT,
            "\"%s\": expected a filter such as Nearest, Linear or MipMapLinearLinear,Linear",
            options->filter);
    if (options->wrap && !cel_sampling_set_repeat(&packer->sampling, options->wrap))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "\"%s\": expected a wrap of none, x, y or xy",
                        options->wrap);
    if (options->name_template)
        CEL_TRY(cel_name_template_check(options->name_template, error));
    if (options->template_file)
        CEL_TRY(cel_file_read(&packer->context, options->template_file,
                              packer->context.max_file_bytes, &packer->template_text, error));
    drop_carriage_returns(&packer->template_text);
    return read_companions(packer, error);
}

static const cel_format_facts_t *
format_of(const cel_pack_options_t *options)
{
    return options->template_file ? &cel_template_format : cel_format_facts(options->format);
}

cel_status_t
cel_packer_create(const cel_pack_options_t *given, cel_packer_t **packer, cel_error_t *error)
{
    cel_pack_options_t options = cel_pack_options_defaults();

    cel_options_read(&options, sizeof options, given);
    cel_context_t context = cel_context_resolve(options.context);
    CEL_TRY(check_options(&options, format_of(&options), &context, error));
    CEL_TRY(check_page_options(&options, error));
    cel_packer_t *created = malloc(sizeof *created);
    context.guard = created ? cel_guard_share(context.guard) : NULL;
    if (!context.guard) {
        free(created);
        return cel_out_of_memory(error);
    }
    *created = (cel_packer_t){
        .options = options,
        .context = context,
        .format = format_of(&options),
        .rules = {options.max_size, options.padding, options.rotate, options.power_of_two,
                  options.multiple_of},
        .pictures = {.lock = PTHREAD_MUTEX_INITIALIZER},
    };
    created->rules.max_side = cel_layout_side_within(&created->rules, options.max_size);
    cel_status_t status = read_words(created, error);
    if (status == CEL_OK)
        *packer = created;
    else
        cel_packer_destroy(created);
    return status;
}

void
cel_sprites_finish(cel_sheet_sprite_t *sprites, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const cel_sheet_sprite_t *sprite = &sprites[i];
        char *const strings[] = {sprite->name,         sprite->label,         sprite->file,
                                 sprite->group,        sprite->origin.source, sprite->origin.layer,
                                 sprite->origin.slice, sprite->origin.tag};
        for (size_t j = 0; j < CEL_COUNT(strings); j++)
            free(strings[j]);
        cel_tags_finish(&sprites[i].tags);
        cel_shared_release(sprite->profile);
        cel_shared_release(sprite->frame.slices);
    }
}

void
cel_packer_destroy(cel_packer_t *packer)
{
    if (!packer)
        return;
    cel_sprites_finish(packer->sprites.items, packer->sprites.count);
    cel_sprites_finish(packer->maps.items, packer->maps.count);
    for (size_t i = 0; i < packer->sprite_rules.count; i++)
        free(packer->sprite_rules.items[i].glob);
    free(packer->sprites.items);
    free(packer->maps.items);
    free(packer->sprite_rules.items);
    free(packer->template_text.data);
    cel_map_finish(&packer->matched, NULL);
    cel_pictures_finish(&packer->pictures);
    cel_guard_destroy(packer->context.guard);
    free(packer);
}

cel_status_t
cel_packer_open_batch(cel_packer_t *packer, uint64_t count, cel_sheet_sprite_t **batch,
                      cel_error_t *error)
{
    CEL_TRY(cel_check_frames(&packer->context, packer->sprites.count + packer->maps.count + count,
                             error));
    if (!CEL_RESERVE(packer->sprites, count + 1) ||
        (packer->companion_count > 0 && !CEL_RESERVE(packer->maps, count)))
        return cel_out_of_memory(error);
    *batch = memset(packer->sprites.items + packer->sprites.count, 0, count * sizeof **batch);
    return CEL_OK;
}

cel_status_t
cel_packer_close_batch(cel_packer_t *packer, size_t count, cel_status_t status)
{
    cel_sheet_sprite_t *batch = packer->sprites.items + packer->sprites.count;

    for (size_t i = 0; i < count; i++) {
        cel_sprites_t *list = batch[i].origin.companion ? &packer->maps : &packer->sprites;
        if (status == CEL_OK && batch[i].picture)
            memmove(&list->items[list->count++], &batch[i], sizeof *batch);
        else
            cel_sprites_finish(&batch[i], 1);
    }
    return status;
}

static cel_status_t
store(cel_packer_t *packer, cel_sheet_sprite_t *sprite, const cel_image_t *image,
      const cel_sprite_options_t *options, cel_error_t *error)
{
    bool is_map = sprite->origin.companion > 0;
    /* Engines stretch a nine-slice's stored pixels, and know nothing of its margins. */
    bool trims = (options->has_trim ? options->trim : packer->options.trim) &&
                 packer->format->can_trim && packer->options.grid_columns == 0 &&
                 !sprite->frame.has_slice && !is_map;
    cel_rect_t kept =
        trims ? cel_image_ink(image) : (cel_rect_t){0, 0, image->width, image->height};
    const cel_picture_traits_t traits = {.extrude = options->has_extrude ? options->extrude
                                                                         : packer->options.extrude,
                                         .is_map = is_map};

    /* Engines take a frame of no size for an error, or for the whole page. */
    if (kept.width == 0)
        kept = (cel_rect_t){0, 0, 1, 1};
    int width = kept.width + 2 * traits.extrude, height = kept.height + 2 * traits.extrude;
    if (!is_map && (width > packer->rules.max_side || height > packer->rules.max_side))
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "%s: needs %dx%d, past the page size limit of %d px",
                        cel_sprite_place(sprite), width, height, packer->rules.max_side);
    cel_shared_retain(sprite->profile = image->profile);
    sprite->frame.left = kept.x;
    sprite->frame.top = kept.y;
    sprite->frame.width = image->width;
    sprite->frame.height = image->height;
    return cel_pictures_intern(&packer->pictures, &packer->context, image, kept, &traits,
                               &sprite->picture, error);
}

cel_status_t
cel_packer_fill(cel_packer_t *packer, cel_sheet_sprite_t *sprite, const cel_image_t *image,
                cel_sprite_details_t details, const cel_sprite_options_t *options, double scale,
                cel_error_t *error)
{
    cel_image_t *scaled = NULL;

    if (packer->options.has_pivot) {
        details.frame.has_pivot = true;
        details.frame.pivot = packer->options.pivot;
        details.has_own_pivot = false;
    }
    CEL_TRY(cel_error_in(error, cel_sprite_options_apply(options, image, &details, error),
                         cel_sprite_place(sprite)));
    scale *= options->scale > 0 ? options->scale : 1;
    sprite->has_own_pivot = details.has_own_pivot;
    sprite->has_own_duration = options->duration > 0;
    CEL_TRY(cel_sprite_details_scale(&details, scale, &sprite->frame, error));
    if (scale != 1)
        CEL_TRY(cel_error_in(error,
                             cel_image_resample(&packer->context, image, scale, &scaled, error),
                             sprite->name));
    cel_status_t status = store(packer, sprite, scaled ? scaled : image, options, error);
    cel_image_destroy(scaled);
    return status;
}
