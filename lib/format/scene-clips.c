/* Reading `animations`. */
#include "format/scene-read.h"

#include "anim/clip.h"

#include <stdlib.h>

typedef struct clip_reader {
    cel_scene_t *scene;
    const char *folder;
    cel_clip_t *clip;
    cel_binder_t binder;
    cel_error_t *error;
} clip_reader_t;

static cel_status_t
read_ease(const json_t *json, const cel_place_t *place, cel_ease_t *ease, cel_error_t *error)
{
    const char *what = "linear, step, ease, ease-in, ease-out, ease-in-out or [x1, y1, x2, y2]";
    double curve[4];

    if (!json || (json_is_string(json) && cel_ease_parse(json_string_value(json), ease)))
        return CEL_OK;
    CEL_TRY(cel_json_numbers(json, place, what, curve, 4, error));
    *ease = (cel_ease_t){CEL_EASE_BEZIER, curve[0], curve[1], curve[2], curve[3]};
    return CEL_OK;
}

/* With a `member`, the key's value is an object such as a shadow, and that member is read. */
static cel_status_t
read_key(const clip_reader_t *reader, const json_t *json, const cel_place_t *place,
         const cel_property_t *property, const char *member, cel_key_t *key, cel_slot_t *slot)
{
    const cel_json_source_t source = {&reader->scene->context, reader->folder};
    json_t *time = json_array_get(json, 0), *value = json_array_get(json, 1);
    const cel_place_t *value_place = CEL_PLACE_ITEM(place, 1),
                      *member_place = CEL_PLACE_KEY(value_place, member);

    if (!json_is_number(time) || !value || json_array_size(json) > 3)
        return cel_json_expected(json, place, "[time, value] or [time, value, ease]",
                                 reader->error);
    key->time = json_number_value(time);
    CEL_TRY(
        read_ease(json_array_get(json, 2), CEL_PLACE_ITEM(place, 2), &key->ease, reader->error));
    if (member && !json_is_null(value)) {
        if (!json_is_object(value))
            return cel_json_expected(value, value_place, "an object", reader->error);
        value = json_object_get(value, member);
    }
    if (value)
        CEL_TRY(cel_json_read_slot(&source, value, member ? member_place : value_place, property,
                                   slot, reader->error));
    /* An absent member is 0 or black, so that it still interpolates. */
    key->value = value                              ? cel_slot_value(property, slot)
                 : property->type == CEL_TYPE_COLOR ? cel_text("black")
                 : property->type == CEL_TYPE_FLAG  ? cel_flag(false)
                                                    : cel_number(0);
    return CEL_OK;
}

static cel_status_t
add_track(clip_reader_t *reader, const json_t *json, const cel_place_t *place,
          const cel_property_t *property, const char *member)
{
    const json_t *list = json_object_get(json, "keys");
    size_t count = json_array_size(list), read = 0;
    cel_key_t *keys = calloc(count, sizeof *keys);
    cel_slot_t *slots = calloc(count, sizeof *slots);
    cel_status_t status = keys && slots ? CEL_OK : cel_out_of_memory(reader->error);

    while (status == CEL_OK && read < count) {
        status = read_key(reader, json_array_get(list, read),
                          CEL_PLACE_ITEM(CEL_PLACE_KEY(place, "keys"), read), property, member,
                          &keys[read], &slots[read]);
        read += status == CEL_OK;
    }
    if (status == CEL_OK) {
        status = cel_clip_add_track(reader->clip, json_string_value(json_object_get(json, "node")),
                                    property->name, keys, count, reader->error);
        if (status == CEL_OK)
            status = cel_track_bind(&reader->clip->tracks.items[reader->clip->tracks.count - 1],
                                    &reader->binder, reader->error);
        status = cel_json_blame(reader->error, status, place);
    }
    while (read > 0)
        cel_slot_release(property, &slots[--read]);
    free(keys);
    free(slots);
    return status;
}

/* An object's flag has a track only if a key gives it. */
static bool
is_animated(const json_t *keys, const cel_property_t *property, const char *member)
{
    for (size_t i = 0; member && i < json_array_size(keys); i++)
        if (property->type != CEL_TYPE_FLAG ||
            json_object_get(json_array_get(json_array_get(keys, i), 1), member))
            return true;
    return false;
}

static cel_status_t
read_track(clip_reader_t *reader, json_t *json, const cel_place_t *place)
{
    const json_t *path = json_object_get(json, "node"), *keys = json_object_get(json, "keys");
    const char *name = json_string_value(json_object_get(json, "property"));
    cel_error_t *error = reader->error;
    cel_node_t *node;

    if (!json_is_object(json))
        return cel_json_expected(json, place, "{node, property, keys}", error);
    cel_json_check_keys(&reader->scene->context, json, place,
                        (const char *const[]){"node", "property", "keys", NULL});
    if (!json_is_string(path))
        return cel_json_expected(path, CEL_PLACE_KEY(place, "node"), "a node path", error);
    if (!name)
        return cel_json_expected(json_object_get(json, "property"),
                                 CEL_PLACE_KEY(place, "property"), "a property's name", error);
    if (json_array_size(keys) == 0)
        return cel_json_expected(keys, CEL_PLACE_KEY(place, "keys"), "at least one [time, value]",
                                 error);
    CEL_TRY(cel_json_blame(error,
                           cel_finder_find(&reader->binder.finder, reader->scene->root,
                                           json_string_value(path), &node, error),
                           CEL_PLACE_KEY(place, "node")));

    if (!cel_property_is_object(name)) {
        const cel_property_t *property = cel_property_find(cel_node_kind(node), name, error);
        return property
                   ? add_track(reader, json, place, property, NULL)
                   : cel_json_blame(error, CEL_ERROR_NOT_FOUND, CEL_PLACE_KEY(place, "property"));
    }
    CEL_FOR_EACH_PROPERTY (property, CEL_KIND_GROUP)
        if (is_animated(keys, property, cel_property_member(property, name)))
            CEL_TRY(add_track(reader, json, place, property, cel_property_member(property, name)));
    return CEL_OK;
}

static cel_status_t
read_frames(const clip_reader_t *reader, const json_t *json, const cel_place_t *place)
{
    const char *what = "a list of the times at which frames start";
    size_t count = json_array_size(json);

    if (!json || json_is_null(json))
        return CEL_OK;
    if (count == 0)
        return cel_json_expected(json, place, what, reader->error);
    double *starts = calloc(count, sizeof *starts);
    cel_status_t status = starts ? cel_json_numbers(json, place, what, starts, count, reader->error)
                                 : cel_out_of_memory(reader->error);
    if (status == CEL_OK)
        status = cel_json_blame(
            reader->error, cel_clip_set_frames(reader->clip, starts, count, reader->error), place);
    free(starts);
    return status;
}

static cel_status_t
read_clip(clip_reader_t *reader, json_t *json, const cel_place_t *place)
{
    json_t *duration = json_object_get(json, "duration"), *loop = json_object_get(json, "loop"),
           *tracks = json_object_get(json, "tracks"), *track;
    cel_error_t *error = reader->error;
    size_t index;

    if (!json_is_object(json))
        return cel_json_expected(json, place, "{duration, loop, tracks}", error);
    cel_json_check_keys(&reader->scene->context, json, place,
                        (const char *const[]){"duration", "loop", "frames", "tracks", NULL});
    if (!json_is_number(duration))
        return cel_json_expected(duration, CEL_PLACE_KEY(place, "duration"), "a number of seconds",
                                 error);
    if (loop && !json_is_boolean(loop))
        return cel_json_expected(loop, CEL_PLACE_KEY(place, "loop"), "true or false", error);
    if (tracks && !json_is_array(tracks))
        return cel_json_expected(tracks, CEL_PLACE_KEY(place, "tracks"), "a list of tracks", error);
    CEL_TRY(
        cel_json_blame(error,
                       cel_scene_add_clip(reader->scene, place->key, json_number_value(duration),
                                          json_is_true(loop), &reader->clip, error),
                       place));
    CEL_TRY(read_frames(reader, json_object_get(json, "frames"), CEL_PLACE_KEY(place, "frames")));
    json_array_foreach (tracks, index, track)
        CEL_TRY(read_track(reader, track, CEL_PLACE_ITEM(CEL_PLACE_KEY(place, "tracks"), index)));
    return CEL_OK;
}

cel_status_t
cel_read_clips(cel_scene_t *scene, const char *folder, json_t *json, const cel_place_t *place,
               cel_error_t *error)
{
    clip_reader_t reader = {
        .scene = scene, .folder = folder, .binder.root = scene->root, .error = error};
    cel_status_t status = CEL_OK;
    const char *name;
    json_t *clip;

    if (json && !json_is_object(json))
        return cel_json_expected(json, place, "an object of named clips", error);
    json_object_foreach (json, name, clip)
        if (status == CEL_OK && (!cel_json_is_note(name) || json_object_get(clip, "duration")))
            status = read_clip(&reader, clip, CEL_PLACE_KEY(place, name));
    cel_binder_finish(&reader.binder);
    return status;
}
