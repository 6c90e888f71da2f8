#include "sheet/names.h"

#include "base/filename.h"
#include "base/sort.h"
#include "base/text.h"
#include "format/atlas/runs.h"
#include "format/importer.h"
#include "sheet/name-template.h"

#include <inttypes.h>
#include <stdlib.h>

#define DIGITS "0123456789"

cel_status_t
cel_check_name(const char *name, cel_error_t *error)
{
    /* XML cannot hold the last two even as references. */
    bool is_fit = *name && cel_is_utf8(name) && !strstr(name, "\xef\xbf\xbe") &&
                  !strstr(name, "\xef\xbf\xbf");

    for (const char *at = name; *at; at++)
        is_fit = is_fit && (unsigned char)*at >= ' ';
    if (is_fit)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                    "\"%s\": expected a name in UTF-8, without control characters", name);
}

static cel_status_t
set_name(cel_sheet_sprite_t *sprite, cel_buffer_t *text, cel_error_t *error)
{
    const char *name = sprite->name = cel_buffer_take_text(text);
    cel_buffer_t group = {0};

    if (!name)
        return cel_out_of_memory(error);
    sprite->number = cel_run_of(name, &group);
    sprite->group = cel_buffer_take_text(&group);
    sprite->loops = true;
    return sprite->group ? cel_check_name(name, error) : cel_out_of_memory(error);
}

cel_status_t
cel_sprite_name(cel_sheet_sprite_t *sprite, const char *name, cel_error_t *error)
{
    cel_buffer_t text = {0};

    cel_buffer_text(&text, name);
    return set_name(sprite, &text, error);
}

cel_status_t
cel_sprite_name_still(cel_sheet_sprite_t *sprite, const char *name, cel_error_t *error)
{
    cel_buffer_t text = {0};

    cel_buffer_printf(&text, "%s.png", name);
    return set_name(sprite, &text, error);
}

cel_status_t
cel_sprite_name_frame(cel_sheet_sprite_t *sprite, const char *clip, uint64_t number,
                      cel_error_t *error)
{
    cel_buffer_t text = {0};

    cel_buffer_printf(&text, "%s_%04" PRIu64 ".png", clip, number);
    CEL_TRY(set_name(sprite, &text, error));
    free(sprite->group);
    sprite->group = strdup(clip);
    sprite->origin.frame = number;
    sprite->origin.has_frame = sprite->origin.needs_frame = true;
    return sprite->group ? CEL_OK : cel_out_of_memory(error);
}

size_t
cel_source_length(const char *source)
{
    const char *extension = cel_filename_extension(source);
    bool is_known = cel_readable_format_for_name(source) || cel_importer_for_name(source) ||
                    strcasecmp(extension, ".json") == 0;

    return is_known ? (size_t)(extension - source) : strlen(source);
}

cel_status_t
cel_sprite_set_source(const cel_packer_t *packer, cel_sheet_sprite_t *sprite, const char *source,
                      const char *file, cel_error_t *error)
{
    size_t end = packer->companion_count > 0 ? cel_source_length(source) : 0, longest = 0;
    char *copy = sprite->origin.source = strdup(source);

    sprite->file = file ? strdup(file) : NULL;
    if (!copy || (file && !sprite->file))
        return cel_out_of_memory(error);
    for (size_t i = 0; i < packer->companion_count; i++) {
        const char *suffix = packer->options.companions[i];
        size_t length = strlen(suffix);
        if (length > longest && length < end &&
            memcmp(source + end - length, suffix, length) == 0) {
            longest = length;
            sprite->origin.companion = (int)i + 1;
        }
    }
    memmove(copy + end - longest, copy + end, strlen(copy + end) + 1);
    return CEL_OK;
}

cel_status_t
cel_sprite_set_tag(cel_sheet_sprite_t *sprite, const char *tag, uint64_t place, cel_error_t *error)
{
    free(sprite->origin.tag);
    sprite->origin.tag = strdup(tag);
    sprite->origin.tag_frame = place;
    return sprite->origin.tag ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_sprite_join(cel_sheet_sprite_t *sprite, const char *animation, cel_error_t *error)
{
    /* No name has a control character, so no numbered run has this group. */
    char *group = cel_filename_append("\t", animation);

    if (!group)
        return cel_out_of_memory(error);
    free(sprite->group);
    sprite->group = group;
    sprite->number = sprite->name + strlen(sprite->name);
    return CEL_OK;
}

void
cel_sprite_drop_extension(cel_sheet_sprite_t *sprite)
{
    const char *extension = cel_filename_extension(sprite->name);

    if (strcmp(extension, ".png") != 0 || extension == sprite->name)
        return;
    sprite->name[extension - sprite->name] = '\0';
    sprite->number = NULL;
}

/* Runs of digits compare by value, and other bytes as they are. */
static int
compare_naturally(const char *a, const char *b)
{
    while (*a && *b) {
        if (!cel_is_digit(*a) || !cel_is_digit(*b)) {
            if (*a != *b)
                break;
            a++;
            b++;
            continue;
        }
        a += strspn(a, "0");
        b += strspn(b, "0");
        size_t length = strspn(a, DIGITS), other = strspn(b, DIGITS);
        int order = length == other ? memcmp(a, b, length) : (length > other) - (length < other);
        if (order != 0)
            return order;
        a += length;
        b += length;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

static int
compare_sprites(const void *first, const void *second)
{
    const cel_sheet_sprite_t *a = first, *b = second;
    int order = compare_naturally(a->group, b->group);

    if (order == 0)
        order = strcmp(a->group, b->group);
    if (order == 0)
        order = compare_naturally(a->number ? a->number : "", b->number ? b->number : "");
    if (order == 0)
        order = strcmp(a->name, b->name);
    /* A template may tell two sprites of one name apart. */
    return order == 0 ? strcmp(cel_sprite_label(a), cel_sprite_label(b)) : order;
}

static bool
is_same_group(const cel_sheet_sprite_t *a, const cel_sheet_sprite_t *b)
{
    return a->number && b->number && strcmp(a->group, b->group) == 0;
}

static cel_status_t
check_unique(cel_map_t *seen, cel_sheet_sprite_t *sprite, cel_error_t *error)
{
    const char *name = cel_sprite_label(sprite);
    const cel_sheet_sprite_t *other = cel_map_get(seen, name, strlen(name));

    if (other && sprite->label)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "the name template gives \"%s\" to two frames: %s of %s, and %s of %s",
                        name, other->name, cel_sprite_place(other), sprite->name,
                        cel_sprite_place(sprite));
    if (other && other->file && sprite->file)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "two inputs have the frame name \"%s\": %s and %s", name, other->file,
                        sprite->file);
    if (other)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "two inputs have the frame name \"%s\"", name);
    return cel_map_put(seen, name, strlen(name), sprite) ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
apply_options(const cel_pack_options_t *options, cel_sheet_sprite_t *sprite, cel_error_t *error)
{
    if (options->no_animations && !sprite->clip && sprite->tags.count == 0)
        sprite->number = NULL;
    if (!options->name_template || sprite->label)
        return CEL_OK;
    sprite->label = cel_name_template_fill(options->name_template, &sprite->origin);
    if (!sprite->label)
        return cel_out_of_memory(error);
    if (options->format == CEL_ATLAS_LIBGDX && (sprite->clip || !options->no_animations))
        sprite->frame.has_index = cel_indexed_name_length(sprite->label) > 0;
    if (*sprite->label)
        return cel_error_in(error, cel_check_name(sprite->label, error), cel_sprite_place(sprite));
    free(sprite->label);
    sprite->label = NULL;
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: the name template \"%s\" gives %s no name",
                    cel_sprite_place(sprite), options->name_template, sprite->name);
}

cel_status_t
cel_sprites_sort(cel_packer_t *packer, cel_error_t *error)
{
    cel_sheet_sprite_t *sprites = packer->sprites.items;
    size_t count = packer->sprites.count;
    cel_map_t seen = {0};
    cel_status_t status = CEL_OK;

    for (size_t i = 0; i < count; i++)
        CEL_TRY(apply_options(&packer->options, &sprites[i], error));
    cel_sort(sprites, count, sizeof *sprites, compare_sprites);
    for (size_t i = 0; i < count && status == CEL_OK; i++)
        status = check_unique(&seen, &sprites[i], error);
    cel_map_finish(&seen, NULL);
    CEL_TRY(status);
    for (size_t i = 1; i < count; i++)
        if (is_same_group(&sprites[i - 1], &sprites[i]) && sprites[i - 1].clip != sprites[i].clip)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "two inputs make the animation \"%s\": see the frames %s and %s",
                            sprites[i].group, sprites[i - 1].name, sprites[i].name);
    return CEL_OK;
}

size_t
cel_sprites_animation_length(const cel_sheet_sprite_t *sprites, size_t count)
{
    size_t length = 1;

    while (length < count && is_same_group(sprites, &sprites[length]))
        length++;
    return length > 1 || sprites->clip ? length : 0;
}
