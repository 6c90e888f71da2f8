/* TexturePacker's JSON (hash, array and multi-page) and Aseprite's, which extends it. */
#include "format/atlas/read.h"

#include <stdlib.h>

/* The members of `parent.key` named by the letters of `letters`. */
static cel_status_t
read_members(cel_atlas_reader_t *reader, const json_t *parent, const cel_place_t *place,
             const char *key, const char *letters, double *numbers)
{
    const json_t *object = json_object_get(parent, key);
    const cel_place_t *here = CEL_PLACE_KEY(place, key);

    if (!json_is_object(object))
        return cel_json_expected(object, here, "an object", reader->error);
    for (size_t i = 0; letters[i]; i++) {
        const char name[] = {letters[i], '\0'};
        const json_t *member = json_object_get(object, name);
        if (!cel_value_to_number(member, &numbers[i]))
            return cel_json_expected(member, CEL_PLACE_KEY(here, name), "a number", reader->error);
    }
    return CEL_OK;
}

static bool
has(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);

    return member && !json_is_null(member);
}

/* False unless `object` has all four `keys` as numbers. */
static bool
read_four(const json_t *object, const char *const keys[4], int pixels[4])
{
    for (size_t i = 0; i < 4; i++) {
        double number;
        if (!cel_value_to_number(json_object_get(object, keys[i]), &number))
            return false;
        pixels[i] = cel_to_pixels(number);
    }
    return true;
}

/* PixiJS has the borders, and Phaser the rectangle inside them. */
static void
read_slice(const json_t *entry, cel_frame_t *frame)
{
    static const char *const sides[] = {"left", "top", "right", "bottom"}, *const rectangle[] = {
                                                                               "x", "y", "w", "h"};
    cel_rect_t stored = cel_frame_trimmed(frame);
    int found[4];

    if (!read_four(json_object_get(entry, "borders"), sides, found)) {
        if (!read_four(json_object_get(entry, "scale9Borders"), rectangle, found))
            return;
        found[2] = (frame->width ? frame->width : stored.width) - found[0] - found[2];
        found[3] = (frame->height ? frame->height : stored.height) - found[1] - found[3];
    }
    frame->has_slice = true;
    frame->slice = (cel_insets_t){found[0], found[1], found[2], found[3]};
}

/* Hand-made exporters write a number or a string. */
static cel_status_t
read_turn(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place,
          cel_turn_t *turn)
{
    const json_t *rotated = json_object_get(entry, "rotated");
    const char *text = json_string_value(rotated);
    double number = -1;

    cel_value_to_number(rotated, &number);
    if (json_is_true(rotated) || cel_text_is_true(text) || number == 1)
        *turn = CEL_TURN_CLOCKWISE;
    else if (has(entry, "rotated") && !json_is_false(rotated) && number != 0 &&
             !(text && strcasecmp(text, "false") == 0))
        return cel_json_expected(rotated, CEL_PLACE_KEY(place, "rotated"), "true or false",
                                 reader->error);
    return CEL_OK;
}

/* `place` has the frame's key, unless it is in a list. */
static cel_status_t
read_frame(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place)
{
    const char *key = place->key;
    const json_t *filename =
        json_object_get(entry, key || has(entry, "filename") ? "filename" : "name");
    const char *pivot_key = has(entry, "anchor") ? "anchor" : "pivot";
    double box[4], margins[2] = {0}, size[2] = {0}, pivot[2] = {0};
    cel_frame_t frame = {.name = json_is_string(filename) ? json_string_value(filename) : key,
                         .has_pivot = has(entry, pivot_key)};

    if (!json_is_object(entry))
        return cel_json_expected(entry, place, "an object", reader->error);
    if (!frame.name)
        return cel_json_expected(filename, CEL_PLACE_KEY(place, "filename"), "a name",
                                 reader->error);
    CEL_TRY(read_turn(reader, entry, place, &frame.turn));
    CEL_TRY(read_members(reader, entry, place, "frame", "xywh", box));
    /* Engines ignore these two in an untrimmed frame, and some tools fill them with anything. */
    if (!json_is_false(json_object_get(entry, "trimmed"))) {
        if (has(entry, "spriteSourceSize"))
            CEL_TRY(read_members(reader, entry, place, "spriteSourceSize", "xy", margins));
        if (has(entry, "sourceSize"))
            CEL_TRY(read_members(reader, entry, place, "sourceSize", "wh", size));
    }
    if (frame.has_pivot)
        CEL_TRY(read_members(reader, entry, place, pivot_key, "xy", pivot));
    cel_frame_place(&frame, cel_to_rect(box));
    frame.left = cel_to_pixels(margins[0]);
    frame.top = cel_to_pixels(margins[1]);
    frame.width = cel_to_pixels(size[0]);
    frame.height = cel_to_pixels(size[1]);
    frame.pivot = (cel_point_t){pivot[0], pivot[1]};
    frame.duration = json_number_value(json_object_get(entry, "duration")) / 1000;
    read_slice(entry, &frame);
    CEL_TRY(cel_error_at(reader->error, cel_reader_read_mesh(reader, entry, &frame), place));
    return cel_error_at(reader->error, cel_reader_add_frame(reader, frame), place);
}

/* `facts` is the object with the page's image and scale, and `meta` that of the whole file. */
static cel_status_t
read_page(cel_atlas_reader_t *reader, const json_t *page, const cel_place_t *place,
          const json_t *facts, const json_t *meta)
{
    json_t *frames = json_object_get(page, "frames"), *entry;
    const cel_place_t *here = CEL_PLACE_KEY(place, "frames");
    double scale;
    size_t index;

    if (!json_is_object(frames) && !json_is_array(frames))
        return cel_json_expected(frames, here, "an atlas's frames, as an object or a list",
                                 reader->error);
    CEL_TRY(cel_reader_add_page(reader, json_string_value(json_object_get(facts, "image"))));
    if (cel_value_to_number(json_object_get(facts, "scale"), &scale) && scale > 0)
        reader->scale = scale;
    cel_reader_read_alpha(reader, facts);
    cel_reader_read_alpha(reader, meta);
    CEL_TRY(cel_read_keyed_frames(reader, frames, here, read_frame));
    json_array_foreach (frames, index, entry)
        CEL_TRY(read_frame(reader, entry, CEL_PLACE_ITEM(here, index)));
    return CEL_OK;
}

static cel_status_t
read_pages(cel_atlas_reader_t *reader, const json_t *json)
{
    const cel_place_t *file = CEL_PLACE_FILE(reader->path), *list = CEL_PLACE_KEY(file, "textures");
    json_t *meta = json_object_get(json, "meta"), *textures = json_object_get(json, "textures"),
           *item;
    json_t *links = json_object_get(meta, "related_multi_packs");
    size_t index;

    json_array_foreach (links, index, item)
        if (json_is_string(item))
            CEL_TRY(cel_reader_add_link(reader, json_string_value(item)));
    if (!json_is_array(textures))
        CEL_TRY(read_page(reader, json, file, meta, meta));
    json_array_foreach (textures, index, item)
        CEL_TRY(read_page(reader, item, CEL_PLACE_ITEM(list, index), item, meta));
    return cel_read_json_animations(reader, json);
}

/* Gives each repeated key its last value, as engines do, and the earlier ones the marked keys. */
static bool
prefer_last_values(json_t *json, int depth)
{
    const char *key;
    json_t *value;
    size_t index;
    bool is_done = true;

    if (depth == 0)
        return true;
    json_array_foreach (json, index, value)
        is_done = is_done && prefer_last_values(value, depth - 1);
    json_object_foreach (json, key, value) {
        size_t length = cel_key_length(key);
        json_t *earlier = key[length] ? json_incref(json_object_getn(json, key, length)) : NULL;
        is_done = is_done && prefer_last_values(value, depth - 1);
        if (earlier)
            is_done = is_done && json_object_setn_nocheck(json, key, length, value) == 0 &&
                      json_object_set_nocheck(json, key, earlier) == 0;
        json_decref(earlier);
    }
    return is_done;
}

cel_status_t
cel_read_json_atlas(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    const int depth_read = 6; /* textures[0].frames[0].frame.x */
    json_t *json;

    CEL_TRY(cel_json_parse_lenient(text, size, reader->path, &json, reader->error));
    cel_status_t status = prefer_last_values(json, depth_read) ? read_pages(reader, json)
                                                               : cel_out_of_memory(reader->error);
    json_decref(json);
    return status;
}
