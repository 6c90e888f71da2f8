/*
 * An Aseprite file as an atlas. Each of its frames is a page, and a sprite called by its number.
 * Those come first, and then the slices: NAME, or NAME_FRAME if there are several frames.
 */
#include "format/atlas/read.h"

#include "format/aseprite/facts.h"
#include "format/aseprite/nodes.h"
#include "geom/box.h"

/* The last one that starts at or before `frame`; NULL where the slice is hidden. */
static const cel_ase_slice_key_t *
key_at(const cel_ase_slice_t *slice, size_t frame)
{
    size_t low = 0, high = slice->keys.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (slice->keys.items[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && !cel_rect_is_empty(slice->keys.items[low - 1].bounds)
               ? &slice->keys.items[low - 1]
               : NULL;
}

static cel_frame_slice_t
describe(const cel_ase_slice_t *slice, const cel_ase_slice_key_t *key)
{
    return (cel_frame_slice_t){slice->name, key->bounds,       key->center,
                               key->pivot,  slice->has_center, slice->has_pivot};
}

static cel_status_t
read_user_data(const cel_ase_note_t *note, const cel_user_data_t **data, cel_error_t *error)
{
    json_t *values = json_object();
    cel_status_t status = values && (!note->data || cel_ase_note_user_data(values, note, NULL))
                              ? cel_user_data_read(values, "text", data, error)
                              : cel_out_of_memory(error);

    json_decref(values);
    return status;
}

/* Tells each frame where the slice is in it. */
static cel_status_t
attach_slice(cel_atlas_reader_t *reader, const cel_ase_t *ase, const cel_ase_slice_t *slice)
{
    const cel_user_data_t *data = NULL;
    cel_status_t status = read_user_data(&slice->user_data, &data, reader->error);

    for (size_t i = 0; status == CEL_OK && i < ase->frames.count; i++) {
        const cel_ase_slice_key_t *key = key_at(slice, i);
        if (!key)
            continue;
        cel_frame_slice_t placed = describe(slice, key);
        placed.user_data = data;
        status = cel_frame_add_slice(reader->atlas->frames.items[i], placed, reader->error);
    }
    cel_shared_release(data);
    return status;
}

static cel_status_t
add_frame(cel_atlas_reader_t *reader, const cel_ase_t *ase, size_t number, cel_buffer_t *name)
{
    cel_frame_t frame = {.region = {0, 0, ase->width, ase->height},
                         .width = ase->width,
                         .height = ase->height,
                         .page = number,
                         .duration = ase->frames.items[number].milliseconds / 1000.0,
                         .scale = 1};

    for (size_t i = 0; i < ase->slices.count; i++) {
        const cel_ase_slice_key_t *key = key_at(&ase->slices.items[i], number);
        if (key)
            cel_slice_apply_to_canvas(describe(&ase->slices.items[i], key), ase->slices.count,
                                      &frame);
    }
    cel_buffer_truncate(name, 0);
    cel_buffer_printf(name, "%s#" CEL_ASE_FRAME "%zu", reader->path, number);
    if (name->failed)
        return cel_out_of_memory(reader->error);
    CEL_TRY(cel_atlas_add_page(reader->atlas, name->data, 0, 0, reader->error));
    frame.name = strrchr(name->data, '=') + 1;
    return cel_atlas_add_frame(reader->atlas, &frame, reader->error);
}

static cel_status_t
add_slice(cel_atlas_reader_t *reader, const cel_ase_t *ase, size_t index, size_t number,
          cel_buffer_t *name)
{
    const cel_ase_slice_t *slice = &ase->slices.items[index];
    const cel_ase_slice_key_t *key = key_at(slice, number);
    cel_frame_t frame = *reader->atlas->frames.items[number];

    frame.region = key ? cel_rect_intersect(key->bounds, frame.region) : (cel_rect_t){0};
    if (cel_rect_is_empty(frame.region))
        return CEL_OK;
    frame.width = frame.region.width;
    frame.height = frame.region.height;
    frame.has_pivot = frame.has_slice = false;
    cel_slice_apply(describe(slice, key), frame.region, &frame);
    /* Slices may share a name, and then the others gain their place in the file. */
    for (size_t tries = 0; tries == 0 || cel_atlas_find(reader->atlas, name->data, NULL); tries++) {
        cel_buffer_truncate(name, 0);
        cel_buffer_text(name, *slice->name ? slice->name : "slice");
        if (tries > 0)
            cel_buffer_printf(name, "~%zu", index + tries);
        if (ase->frames.count > 1)
            cel_buffer_printf(name, "_%zu", number);
        if (name->failed)
            return cel_out_of_memory(reader->error);
    }
    frame.name = name->data;
    return cel_atlas_add_frame(reader->atlas, &frame, reader->error);
}

static cel_status_t
add_tag(cel_atlas_reader_t *reader, const cel_ase_tag_t *tag)
{
    cel_animation_t *animation;

    CEL_TRY(cel_atlas_add_animation(reader->atlas, tag->name, tag->playback, &animation,
                                    reader->error));
    for (size_t i = 0; i < tag->count; i++)
        if (!CEL_PUSH(animation->frames, tag->first + i))
            return cel_out_of_memory(reader->error);
    CEL_TRY(read_user_data(&tag->user_data, &animation->user_data, reader->error));
    /* Every tag has a colour, which alone says nothing to a game. */
    if (animation->user_data && !animation->user_data->text && !animation->user_data->properties) {
        cel_shared_release(animation->user_data);
        animation->user_data = NULL;
    }
    return CEL_OK;
}

static cel_status_t
add_all(cel_atlas_reader_t *reader, const cel_ase_t *ase, cel_buffer_t *name)
{
    uint64_t count = (uint64_t)ase->frames.count * (ase->slices.count + 1);

    for (size_t i = 0; i < ase->tags.count; i++)
        count += ase->tags.items[i].count;
    CEL_TRY(cel_error_in(reader->error, cel_check_frames(&reader->context, count, reader->error),
                         reader->path));
    for (size_t frame = 0; frame < ase->frames.count; frame++)
        CEL_TRY(add_frame(reader, ase, frame, name));
    for (size_t frame = 0; frame < ase->frames.count; frame++)
        for (size_t i = 0; i < ase->slices.count; i++)
            CEL_TRY(add_slice(reader, ase, i, frame, name));
    for (size_t i = 0; i < ase->slices.count; i++)
        CEL_TRY(attach_slice(reader, ase, &ase->slices.items[i]));
    for (size_t i = 0; i < ase->tags.count; i++)
        CEL_TRY(add_tag(reader, &ase->tags.items[i]));
    return CEL_OK;
}

cel_status_t
cel_read_aseprite_atlas(cel_atlas_reader_t *reader, const cel_input_t *input)
{
    const cel_ase_t *ase;
    cel_buffer_t name = {0};

    CEL_TRY(cel_ase_read(&reader->context, input, &ase, reader->error));
    cel_status_t status = add_all(reader, ase, &name);
    cel_buffer_finish(&name);
    cel_shared_release(ase);
    return status;
}
