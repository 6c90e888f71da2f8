/* Animations and slices, which refer to frames. What does not make sense is passed over. */
#include "format/atlas/read.h"

#include "base/buffer.h"
#include "base/context.h"
#include "geom/box.h"

#include <stdlib.h>

void
cel_slice_apply(cel_frame_slice_t slice, cel_rect_t sprite, cel_frame_t *frame)
{
    int x = slice.bounds.x - sprite.x, y = slice.bounds.y - sprite.y;
    cel_rect_t center = cel_rect_intersect((cel_rect_t){x + slice.center.x, y + slice.center.y,
                                                        slice.center.width, slice.center.height},
                                           (cel_rect_t){0, 0, sprite.width, sprite.height});

    if (slice.has_pivot && !frame->has_pivot) {
        frame->has_pivot = true;
        frame->pivot =
            (cel_point_t){(x + slice.pivot.x) / sprite.width, (y + slice.pivot.y) / sprite.height};
    }
    if (slice.has_center && !frame->has_slice && !cel_rect_is_empty(center)) {
        frame->has_slice = true;
        frame->slice = (cel_insets_t){center.x, center.y, sprite.width - center.x - center.width,
                                      sprite.height - center.y - center.height};
    }
}

void
cel_slice_apply_to_canvas(cel_frame_slice_t slice, size_t slice_count, cel_frame_t *frame)
{
    const cel_rect_t canvas = {0, 0, frame->width, frame->height};

    slice.has_center &= slice_count == 1 || memcmp(&slice.bounds, &canvas, sizeof canvas) == 0;
    cel_slice_apply(slice, canvas, frame);
}

cel_status_t
cel_reader_add_step(cel_atlas_reader_t *reader, const char *name, cel_playback_t playback,
                    cel_step_t step)
{
    cel_animation_t *animation = cel_atlas_animation(reader->atlas, name);

    CEL_TRY(cel_check_frames(&reader->context, reader->steps.count + 1, reader->error));
    if (!animation)
        CEL_TRY(cel_atlas_add_animation(reader->atlas, name, playback, &animation, reader->error));
    step.animation = animation;
    step.frame.name = strdup(step.frame.name ? step.frame.name : "");
    if (step.frame.name && CEL_PUSH(reader->steps, step))
        return CEL_OK;
    free((char *)step.frame.name);
    return cel_out_of_memory(reader->error);
}

typedef struct place_key {
    int numbers[9];
} place_key_t;

static place_key_t
key_of(const cel_frame_t *frame)
{
    return (place_key_t){{(int)frame->page, frame->region.x, frame->region.y, frame->region.width,
                          frame->region.height, frame->left, frame->top, frame->width,
                          frame->height}};
}

/* By name if that has the right picture, and otherwise by the picture. */
static cel_frame_t *
find_frame(const cel_atlas_t *atlas, const cel_map_t *by_place, const cel_step_t *step)
{
    cel_frame_t *named =
        cel_map_get(&atlas->frames_by_name, step->frame.name, strlen(step->frame.name));
    place_key_t wanted = key_of(&step->frame), found = named ? key_of(named) : (place_key_t){0};

    if (!step->has_place || (named && memcmp(&wanted, &found, sizeof found) == 0))
        return named;
    return cel_map_get(by_place, &wanted, sizeof wanted);
}

/* `slots` leads from a frame's address to its place in the atlas's list. */
static bool
resolve(cel_atlas_reader_t *reader, cel_map_t *by_place, cel_map_t *slots)
{
    cel_atlas_t *atlas = reader->atlas;

    for (size_t i = atlas->frames.count; i-- > 0;) {
        cel_frame_t **slot = &atlas->frames.items[i];
        place_key_t key = key_of(*slot);
        if (!cel_map_put(by_place, &key, sizeof key, *slot) ||
            !cel_map_put(slots, slot, sizeof(cel_frame_t *), slot))
            return false;
    }
    for (size_t i = 0; i < reader->steps.count; i++) {
        const cel_step_t *step = &reader->steps.items[i];
        cel_frame_t *frame = find_frame(atlas, by_place, step),
                    **slot = cel_map_get(slots, &frame, sizeof(cel_frame_t *));
        if (!slot)
            continue;
        if (!CEL_PUSH(step->animation->frames, (size_t)(slot - atlas->frames.items)))
            return false;
        if (frame->duration == 0)
            frame->duration = step->frame.duration;
    }
    return true;
}

cel_status_t
cel_reader_resolve_steps(cel_atlas_reader_t *reader)
{
    cel_map_t by_place = {0}, slots = {0};
    bool is_done = reader->steps.count == 0 || resolve(reader, &by_place, &slots);

    cel_map_finish(&by_place, NULL);
    cel_map_finish(&slots, NULL);
    return is_done ? CEL_OK : cel_out_of_memory(reader->error);
}

/* NaN if it is absent. */
static double
number_at(const json_t *object, const char *key)
{
    double number = NAN;

    cel_value_to_number(json_object_get(object, key), &number);
    return number;
}

static size_t
count_at(const json_t *object, const char *key, double offset)
{
    double number = number_at(object, key) + offset;

    return number > 0 ? (size_t)cel_min(number, UINT16_MAX) : 0;
}

static cel_status_t
read_tag(cel_atlas_reader_t *reader, const json_t *tag, const char *name)
{
    const char *word = json_string_value(json_object_get(tag, "direction"));
    double from = number_at(tag, "from"), to = number_at(tag, "to");
    unsigned direction = 3;

    while (direction > 0 && !(word && strcmp(word, cel_direction_name(direction)) == 0))
        direction--;
    if (!(from >= 0 && from <= to && from < (double)reader->listed.count))
        return CEL_OK;
    for (size_t i = (size_t)from; (double)i <= to && i < reader->listed.count; i++)
        CEL_TRY(
            cel_reader_add_step(reader, name, cel_playback(direction, count_at(tag, "repeat", 0)),
                                (cel_step_t){.frame = reader->listed.items[i], .has_place = true}));
    cel_animation_t *animation = cel_atlas_animation(reader->atlas, name);
    if (!animation || animation->user_data ||
        !(json_object_get(tag, "data") || json_object_get(tag, "properties")))
        return CEL_OK;
    return cel_user_data_read(tag, "data", &animation->user_data, reader->error);
}

/* A tag goes on from an earlier page, but a name that one page repeats is another tag's. */
static cel_status_t
read_tags(cel_atlas_reader_t *reader, const json_t *tags)
{
    cel_status_t status = CEL_OK;
    cel_map_t seen = {0};
    cel_buffer_t name = {0};

    for (size_t i = 0; i < json_array_size(tags) && status == CEL_OK; i++) {
        const json_t *tag = json_array_get(tags, i);
        const char *given = json_string_value(json_object_get(tag, "name"));
        cel_buffer_truncate(&name, 0);
        cel_buffer_text(&name, given && *given ? given : "tag");
        if (!name.failed && cel_map_get(&seen, name.data, name.size))
            cel_buffer_printf(&name, "~%zu", i + 1);
        status = !name.failed && cel_map_put(&seen, name.data, name.size, reader)
                     ? read_tag(reader, tag, name.data)
                     : cel_out_of_memory(reader->error);
    }
    cel_map_finish(&seen, NULL);
    cel_buffer_finish(&name);
    return status;
}

static cel_rect_t
rect_at(const json_t *object, const char *key)
{
    double numbers[4] = {0};

    for (size_t i = 0; i < 4; i++)
        cel_value_to_number(
            json_object_get(json_object_get(object, key), (char[]){"xywh"[i], '\0'}), &numbers[i]);
    return cel_to_rect(numbers);
}

static bool
is_ours(const json_t *json)
{
    const char *app = json_string_value(json_object_get(json_object_get(json, "meta"), "app"));

    return app && strcmp(app, "celtree") == 0;
}

/* A frame that is listed twice takes a slice once: `seen` has the frames that took it. */
static cel_status_t
read_keys(cel_atlas_reader_t *reader, const json_t *keys, size_t slice_count,
          cel_frame_slice_t slice, cel_map_t *seen)
{
    for (size_t i = 0, next = 0; next < json_array_size(keys); next++) {
        const json_t *key = json_array_get(keys, next);
        double end = number_at(json_array_get(keys, next + 1), "frame");
        slice.bounds = rect_at(key, "bounds");
        slice.center = rect_at(key, "center");
        slice.pivot = (cel_point_t){rect_at(key, "pivot").x, rect_at(key, "pivot").y};
        slice.has_center = json_object_get(key, "center") != NULL;
        slice.has_pivot = json_object_get(key, "pivot") != NULL;
        for (; i < reader->listed.count && !((double)i >= end); i++) {
            const char *name = reader->listed.items[i].name;
            cel_frame_t *frame = cel_map_get(&reader->atlas->frames_by_name, name, strlen(name));
            if (!((double)i >= number_at(key, "frame")) || cel_rect_is_empty(slice.bounds))
                continue;
            cel_slice_apply_to_canvas(slice, slice_count, frame);
            if (!slice.name || cel_map_get(seen, name, strlen(name)))
                continue;
            if (!cel_map_put(seen, name, strlen(name), frame))
                return cel_out_of_memory(reader->error);
            CEL_TRY(cel_check_frames(&reader->context, ++reader->slice_count, reader->error));
            CEL_TRY(cel_frame_add_slice(frame, slice, reader->error));
        }
    }
    return CEL_OK;
}

static cel_status_t
read_slice(cel_atlas_reader_t *reader, const json_t *json, const json_t *item)
{
    const json_t *slices = json_object_get(json_object_get(json, "meta"), "slices");
    cel_frame_slice_t slice = {.name = json_string_value(json_object_get(item, "name"))};
    cel_map_t seen = {0};

    /* Our writer makes these two from the frames' pivots and borders. */
    if (slice.name && is_ours(json) && !json_object_get(item, "data") &&
        (strcmp(slice.name, "pivot") == 0 || strcmp(slice.name, "nine-slice") == 0))
        slice.name = NULL;
    CEL_TRY(cel_user_data_read(item, "data", &slice.user_data, reader->error));
    cel_status_t status =
        read_keys(reader, json_object_get(item, "keys"), json_array_size(slices), slice, &seen);
    cel_map_finish(&seen, NULL);
    cel_shared_release(slice.user_data);
    return status;
}

static cel_status_t
read_phaser_animation(cel_atlas_reader_t *reader, const json_t *json)
{
    const char *name = json_string_value(json_object_get(json, "key"));
    const json_t *frames = json_object_get(json, "frames");
    bool is_yoyo = json_is_true(json_object_get(json, "yoyo"));
    size_t rounds = isnan(number_at(json, "repeat")) ? 1 : count_at(json, "repeat", 1);
    double rate = number_at(json, "frameRate");

    for (size_t i = 0; name && i < json_array_size(frames); i++) {
        const json_t *entry = json_array_get(frames, i);
        double own = number_at(entry, "duration");
        const cel_frame_t frame = {.name = json_string_value(json_object_get(entry, "frame")),
                                   .duration = own > 0    ? own / 1000
                                               : rate > 0 ? 1 / rate
                                                          : 0};
        CEL_TRY(cel_reader_add_step(reader, name,
                                    (cel_playback_t){false, is_yoyo, rounds * (is_yoyo ? 2 : 1)},
                                    (cel_step_t){.frame = frame}));
    }
    return CEL_OK;
}

cel_status_t
cel_read_json_animations(cel_atlas_reader_t *reader, const json_t *json)
{
    const json_t *meta = json_object_get(json, "meta"), *slices = json_object_get(meta, "slices");
    json_t *item, *step;
    const char *name;
    size_t index;

    CEL_TRY(read_tags(reader, json_object_get(meta, "frameTags")));
    reader->atlas->has_only_stills |= is_ours(json);
    json_array_foreach (slices, index, item)
        CEL_TRY(read_slice(reader, json, item));
    json_array_foreach (json_object_get(json, "anims"), index, item)
        CEL_TRY(read_phaser_animation(reader, item));
    json_object_foreach (json_object_get(json, "animations"), name, item)
        json_array_foreach (name[cel_key_length(name)] ? NULL : item, index, step)
            CEL_TRY(cel_reader_add_step(reader, name, (cel_playback_t){0},
                                        (cel_step_t){.frame.name = json_string_value(step)}));
    return CEL_OK;
}
