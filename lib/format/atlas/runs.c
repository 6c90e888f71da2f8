#include "format/atlas/runs.h"

#include "base/filename.h"
#include "base/sort.h"
#include "base/text.h"

#include <stdlib.h>

#define DIGITS "0123456789"

typedef struct member {
    char *run; /* NULL for a frame that is in none */
    unsigned long long number;
    size_t frame;
    bool is_tagged;
} member_t;

static const char *
skip_back(const char *start, const char *at, const char *set)
{
    while (at > start && strchr(set, at[-1]))
        at--;
    return at;
}

/* Where a scale such as "@2x" starts, if the text up to `end` ends in one; otherwise `end`. */
static const char *
find_scale(const char *name, const char *end)
{
    const char *digits = end > name && end[-1] == 'x' ? skip_back(name, end - 1, DIGITS ".") : name;

    return digits > name && digits < end - 1 && digits[-1] == '@' ? digits - 1 : end;
}

const char *
cel_run_of(const char *name, cel_buffer_t *run)
{
    const char *end = cel_filename_extension(name);

    if (*end && cel_is_digit(end[1]))
        end += strlen(end);
    const char *scale = find_scale(name, end);
    bool is_bracketed = scale > name && scale[-1] == ')';
    const char *number = skip_back(name, scale - is_bracketed, DIGITS);
    if (number == scale - is_bracketed || (is_bracketed && (number == name || number[-1] != '('))) {
        cel_buffer_text(run, name);
        return NULL;
    }
    cel_buffer_printf(run, "%.*s%.*s",
                      (int)(skip_back(name, number - is_bracketed, "_-. /") - name), name,
                      (int)(end - scale), scale);
    return number;
}

/* False when out of memory. */
static bool
read_member(const cel_atlas_t *atlas, size_t index, member_t *member)
{
    const cel_frame_t *frame = atlas->frames.items[index];
    cel_buffer_t run = {0};
    const char *number = cel_run_of(frame->name, &run), *sheet = cel_filename_base(atlas->path);

    member->frame = index;
    if (!number || (atlas->has_only_stills && !frame->has_index)) {
        cel_buffer_finish(&run);
        return true;
    }
    /* Frames that are only numbers take the sheet's name, as they do in the packer. */
    if (run.size == 0 && *sheet)
        cel_buffer_add(&run, sheet, strcspn(sheet + 1, "@.") + 1);
    member->number = strtoull(number, NULL, 10);
    member->run = cel_buffer_take_text(&run);
    return member->run != NULL;
}

static int
by_run(const void *first, const void *second)
{
    const member_t *a = first, *b = second;
    int order = a->run && b->run ? strcmp(a->run, b->run) : !a->run - !b->run;

    if (order == 0)
        order = (a->number > b->number) - (a->number < b->number);
    return order ? order : (a->frame > b->frame) - (a->frame < b->frame);
}

static cel_status_t
add_run(cel_atlas_t *atlas, const member_t *members, size_t count, cel_error_t *error)
{
    cel_animation_t *animation;

    if (count < 2 || cel_atlas_animation(atlas, members->run))
        return CEL_OK;
    for (size_t i = 0; i < count; i++)
        if (members[i].is_tagged)
            return CEL_OK;
    CEL_TRY(cel_atlas_add_animation(atlas, members->run, (cel_playback_t){0}, &animation, error));
    animation->is_named_run = true;
    for (size_t i = 0; i < count; i++)
        if (!CEL_PUSH(animation->frames, members[i].frame))
            return cel_out_of_memory(error);
    return CEL_OK;
}

static cel_status_t
add_runs(cel_atlas_t *atlas, member_t *members, cel_error_t *error)
{
    size_t count = atlas->frames.count;

    for (size_t i = 0; i < count; i++)
        if (!read_member(atlas, i, &members[i]))
            return cel_out_of_memory(error);
    for (size_t i = 0; i < atlas->animations.count; i++)
        for (size_t j = 0; j < atlas->animations.items[i]->frames.count; j++)
            members[atlas->animations.items[i]->frames.items[j]].is_tagged = true;
    cel_sort(members, count, sizeof *members, by_run);
    for (size_t first = 0, end = 0; first < count && members[first].run; first = end) {
        while (end < count && members[end].run && strcmp(members[end].run, members[first].run) == 0)
            end++;
        CEL_TRY(add_run(atlas, &members[first], end - first, error));
    }
    return CEL_OK;
}

cel_status_t
cel_atlas_add_runs(cel_atlas_t *atlas, cel_error_t *error)
{
    member_t *members = calloc(atlas->frames.count + 1, sizeof *members);

    if (!members)
        return cel_out_of_memory(error);
    cel_status_t status = add_runs(atlas, members, error);
    for (size_t i = 0; i < atlas->frames.count; i++)
        free(members[i].run);
    free(members);
    return status;
}
