#include "sheet/rules.h"

#include "base/context.h"
#include "base/glob.h"
#include "image/image.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST = 1 << 15 /* no image's side is longer */
};

static bool
are_within(const int *numbers, size_t count, int low)
{
    for (size_t i = 0; i < count; i++)
        if (numbers[i] < low || numbers[i] > LONGEST)
            return false;
    return true;
}

static bool
are_insets(cel_insets_t insets, int low)
{
    return are_within((int[]){insets.left, insets.top, insets.right, insets.bottom}, 4, low);
}

cel_status_t
cel_sprite_options_read(const cel_sprite_options_t *given, cel_sprite_options_t *options,
                        cel_error_t *error)
{
    const char *fault = NULL;

    *options = cel_sprite_options_defaults();
    cel_options_read(options, sizeof *options, given);
    const int counts[] = {options->extrude,      options->cell_width,  options->cell_height,
                          options->cell_spacing, options->cell_margin, options->repeats};
    if (!are_within(counts, CEL_COUNT(counts), 0) || !are_insets(options->borders, 0) ||
        !are_insets(options->padding, -1))
        fault = "extrusion, borders, padding, cells and repeats must be from 0 to 32768";
    if ((options->cell_width > 0) != (options->cell_height > 0))
        fault = "a cell needs both a width and a height";
    if (!(fabs(options->pivot.x) <= 1e6 && fabs(options->pivot.y) <= 1e6))
        fault = "the pivot must be in fractions of a sprite's size";
    if (!(options->scale >= 0 && options->scale <= LONGEST))
        fault = "a sprite's scale must be above 0 and at most 32768";
    if (!(options->duration == 0 || (options->duration >= 1e-6 && options->duration <= 1e6)))
        fault = "a duration must be from a millionth of a second to a million seconds";
    if ((unsigned)options->order > CEL_PLAY_PINGPONG_REVERSE)
        fault = "unknown order of play";
    return fault ? CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s", fault) : CEL_OK;
}

cel_status_t
cel_packer_add_rule(cel_packer_t *packer, const char *glob, const cel_sprite_options_t *given,
                    cel_error_t *error)
{
    cel_sprite_options_t options;

    CEL_TRY(cel_error_in(error, cel_sprite_options_read(given, &options, error), glob));
    if (options.animation)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: a rule cannot name an animation", glob);
    char *copy = CEL_RESERVE(packer->sprite_rules, 1) ? strdup(glob) : NULL;
    if (!copy)
        return cel_out_of_memory(error);
    packer->sprite_rules.items[packer->sprite_rules.count++] = (cel_packer_rule_t){copy, options};
    return CEL_OK;
}

static void
overlay(cel_sprite_options_t *options, const cel_sprite_options_t *over)
{
    options->pivot = over->has_pivot ? over->pivot : options->pivot;
    options->borders = over->has_borders ? over->borders : options->borders;
    options->padding = over->has_padding ? over->padding : options->padding;
    options->trim = over->has_trim ? over->trim : options->trim;
    options->extrude = over->has_extrude ? over->extrude : options->extrude;
    options->scale = over->scale > 0 ? over->scale : options->scale;
    options->duration = over->duration > 0 ? over->duration : options->duration;
    options->has_pivot |= over->has_pivot;
    options->has_borders |= over->has_borders;
    options->has_padding |= over->has_padding;
    options->has_trim |= over->has_trim;
    options->has_extrude |= over->has_extrude;
    if (over->cell_width > 0) {
        options->cell_width = over->cell_width;
        options->cell_height = over->cell_height;
        options->cell_spacing = over->cell_spacing;
        options->cell_margin = over->cell_margin;
    }
}

bool
cel_glob_selects_file(const char *glob, const char *folder, const char *file)
{
    size_t length = folder ? strlen(folder) : 0;

    if (!folder || strncmp(file, folder, length) != 0)
        return false;
    file += length;
    while (strncmp(file, "./", 2) == 0)
        file += 2;
    return cel_glob_selects(glob, file);
}

cel_sprite_options_t
cel_packer_options_for(cel_packer_t *packer, const cel_sheet_sprite_t *sprite,
                       const cel_sprite_options_t *own)
{
    cel_sprite_options_t options = cel_sprite_options_defaults();

    for (size_t i = 0; i < packer->sprite_rules.count; i++) {
        cel_packer_rule_t *rule = &packer->sprite_rules.items[i];
        if (cel_glob_selects(rule->glob, sprite->origin.source) ||
            (sprite->name && cel_glob_selects(rule->glob, sprite->name)) ||
            (sprite->file && cel_glob_selects_file(rule->glob, packer->folder, sprite->file))) {
            overlay(&options, &rule->options);
            rule->is_used = true;
        }
    }
    if (own)
        overlay(&options, own);
    return options;
}

cel_status_t
cel_sprite_options_apply(const cel_sprite_options_t *options, const cel_image_t *image,
                         cel_sprite_details_t *details, cel_error_t *error)
{
    const cel_insets_t borders = options->borders;
    cel_frame_t *frame = &details->frame;

    if (options->has_borders && (borders.left + borders.right > image->width ||
                                 borders.top + borders.bottom > image->height))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the borders %d, %d, %d, %d do not fit in %dx%d",
                        borders.left, borders.top, borders.right, borders.bottom, image->width,
                        image->height);
    frame->pivot = options->has_pivot ? options->pivot : frame->pivot;
    frame->slice = options->has_borders ? borders : frame->slice;
    frame->padding = options->has_padding ? options->padding : frame->padding;
    frame->duration = options->duration > 0 ? options->duration : frame->duration;
    frame->has_pivot |= options->has_pivot;
    frame->has_slice |= options->has_borders;
    frame->has_padding |= options->has_padding;
    details->has_own_pivot |= options->has_pivot;
    return CEL_OK;
}
