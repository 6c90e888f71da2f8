#include "format/atlas/atlas.h"

#include "base/text.h"

#include <stdlib.h>

cel_status_t
cel_atlas_create(const char *path, cel_atlas_t **atlas, cel_error_t *error)
{
    cel_atlas_t *created = calloc(1, sizeof *created);

    if (created)
        created->path = strdup(path);
    if (!created || !created->path) {
        free(created);
        return cel_out_of_memory(error);
    }
    *atlas = created;
    return CEL_OK;
}

void
cel_atlas_destroy(cel_atlas_t *atlas)
{
    if (!atlas)
        return;
    for (size_t i = 0; i < atlas->pages.count; i++)
        free(atlas->pages.items[i].image);
    for (size_t i = 0; i < atlas->animations.count; i++) {
        free(atlas->animations.items[i]->frames.items);
        cel_shared_release(atlas->animations.items[i]->user_data);
    }
    for (size_t i = 0; i < atlas->frames.count; i++)
        cel_shared_release(atlas->frames.items[i]->slices);
    for (size_t i = 0; i < atlas->meshes.count; i++)
        free(atlas->meshes.items[i]);
    free(atlas->meshes.items);
    cel_map_finish(&atlas->animations_by_name, free);
    cel_map_finish(&atlas->frames_by_name, free);
    free(atlas->pages.items);
    free(atlas->frames.items);
    free(atlas->animations.items);
    free(atlas->path);
    free(atlas);
}

cel_status_t
cel_atlas_add_page(cel_atlas_t *atlas, const char *image, int width, int height, cel_error_t *error)
{
    cel_page_t page = {strdup(image), width, height};

    if (page.image && CEL_PUSH(atlas->pages, page))
        return CEL_OK;
    free(page.image);
    return cel_out_of_memory(error);
}

cel_status_t
cel_atlas_add_frame(cel_atlas_t *atlas, const cel_frame_t *frame, cel_error_t *error)
{
    size_t length = strlen(frame->name);
    cel_frame_t *copy = malloc(sizeof *copy + length + 1);

    if (!copy || !CEL_RESERVE(atlas->frames, 1) ||
        !cel_map_put(&atlas->frames_by_name, frame->name, length, copy)) {
        free(copy);
        return cel_out_of_memory(error);
    }
    *copy = *frame;
    cel_shared_retain(copy->slices);
    copy->name = memcpy(copy + 1, frame->name, length + 1);
    copy->image = atlas->pages.items[frame->page].image;
    atlas->frames.items[atlas->frames.count++] = copy;
    return CEL_OK;
}

cel_status_t
cel_atlas_add_animation(cel_atlas_t *atlas, const char *name, cel_playback_t playback,
                        cel_animation_t **animation, cel_error_t *error)
{
    size_t length = strlen(name);
    cel_animation_t *added = malloc(sizeof *added + length + 1);

    if (!added || !CEL_RESERVE(atlas->animations, 1) ||
        !cel_map_put(&atlas->animations_by_name, name, length, added)) {
        free(added);
        return cel_out_of_memory(error);
    }
    *added = (cel_animation_t){.name = memcpy(added + 1, name, length + 1), .playback = playback};
    *animation = atlas->animations.items[atlas->animations.count++] = added;
    return CEL_OK;
}

cel_animation_t *
cel_atlas_animation(const cel_atlas_t *atlas, const char *name)
{
    return cel_map_get(&atlas->animations_by_name, name, strlen(name));
}

const cel_animation_t *
cel_atlas_animation_at(const cel_atlas_t *atlas, size_t index)
{
    return index < atlas->animations.count ? atlas->animations.items[index] : NULL;
}

const cel_frame_t *
cel_atlas_step(const cel_atlas_t *atlas, const cel_animation_t *animation, size_t step)
{
    return animation->frames.count > 0 && step < cel_animation_length(animation)
               ? atlas->frames.items[cel_animation_step(animation, step)]
               : NULL;
}

const char *
cel_animation_name(const cel_animation_t *animation)
{
    return animation->name;
}

bool
cel_animation_loops(const cel_animation_t *animation)
{
    return animation->playback.passes == 0;
}

const cel_user_data_t *
cel_animation_user_data(const cel_animation_t *animation)
{
    return animation->user_data;
}

size_t
cel_indexed_name_length(const char *name)
{
    const char *mark = strrchr(name, '_');
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;

    /* libGDX keeps an index in 32 bits. */
    return digits > 0 && digits < 10 && !mark[1 + digits] ? (size_t)(mark - name) : 0;
}

size_t
cel_atlas_frame_count(const cel_atlas_t *atlas)
{
    return atlas->frames.count;
}

const cel_frame_t *
cel_atlas_frame(const cel_atlas_t *atlas, size_t index)
{
    return index < atlas->frames.count ? atlas->frames.items[index] : NULL;
}

const cel_frame_t *
cel_atlas_find(const cel_atlas_t *atlas, const char *name, cel_error_t *error)
{
    const cel_frame_t *frame = cel_map_get(&atlas->frames_by_name, name, strlen(name));
    cel_suggestion_t suggestion = {.typed = name};

    if (frame || !error)
        return frame;
    for (size_t i = 0; i < atlas->frames.count; i++)
        cel_suggestion_offer(&suggestion, atlas->frames.items[i]->name);
    if (suggestion.best)
        cel_error_set(error, CEL_ERROR_NOT_FOUND, "%s: no frame \"%s\"; did you mean \"%s\"?",
                      atlas->path, name, suggestion.best);
    else
        cel_error_set(error, CEL_ERROR_NOT_FOUND, "%s: no frame \"%s\", nor any other", atlas->path,
                      name);
    return NULL;
}

static cel_rect_t
turned(cel_rect_t rect, cel_turn_t turn)
{
    return turn == CEL_TURN_NONE ? rect : (cel_rect_t){rect.x, rect.y, rect.height, rect.width};
}

cel_rect_t
cel_frame_trimmed(const cel_frame_t *frame)
{
    return turned((cel_rect_t){frame->left, frame->top, frame->region.width, frame->region.height},
                  frame->turn);
}

void
cel_frame_place(cel_frame_t *frame, cel_rect_t upright)
{
    frame->region = turned(upright, frame->turn);
}
