/* TexturePacker's JSON (hash, array and multi-page) and Aseprite's, which extends it. */
#include "format/atlas/read.h"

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
        if (!json_is_number(member))
            return cel_json_expected(member, CEL_PLACE_KEY(here, name), "a number", reader->error);
        numbers[i] = json_number_value(member);
    }
    return CEL_OK;
}

static bool
has(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);

    return member && !json_is_null(member);
}

static cel_status_t
read_frame(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place,
           const char *key)
{
    const json_t *filename = json_object_get(entry, "filename"),
                 *rotated = json_object_get(entry, "rotated");
    const char *pivot_key = has(entry, "anchor") ? "anchor" : "pivot";
    double box[4], margins[2] = {0}, size[2] = {0}, pivot[2] = {0};
    cel_frame_t frame = {.name = json_is_string(filename) ? json_string_value(filename) : key,
                         .has_pivot = has(entry, pivot_key)};

    if (!json_is_object(entry))
        return cel_json_expected(entry, place, "an object", reader->error);
    if (!frame.name)
        return cel_json_expected(filename, CEL_PLACE_KEY(place, "filename"), "a name",
                                 reader->error);
    if (has(entry, "rotated") && !json_is_boolean(rotated))
        return cel_json_expected(rotated, CEL_PLACE_KEY(place, "rotated"), "true or false",
                                 reader->error);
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
    if (has(entry, "triangles"))
        cel_reader_note_polygons(reader);
    frame.turn = json_is_true(rotated) ? CEL_TURN_CLOCKWISE : CEL_TURN_NONE;
    cel_frame_place(&frame, cel_to_rect(box));
    frame.left = cel_to_pixels(margins[0]);
    frame.top = cel_to_pixels(margins[1]);
    frame.width = cel_to_pixels(size[0]);
    frame.height = cel_to_pixels(size[1]);
    frame.pivot = (cel_point_t){pivot[0], pivot[1]};
    frame.duration = json_number_value(json_object_get(entry, "duration")) / 1000;
    return cel_error_at(reader->error, cel_reader_add_frame(reader, frame), place);
}

static cel_status_t
read_page(cel_atlas_reader_t *reader, const json_t *page, const cel_place_t *place,
          const json_t *image)
{
    json_t *frames = json_object_get(page, "frames"), *entry;
    const cel_place_t *here = CEL_PLACE_KEY(place, "frames");
    const char *key;
    size_t index;

    if (!json_is_object(frames) && !json_is_array(frames))
        return cel_json_expected(frames, here, "an atlas's frames, as an object or a list",
                                 reader->error);
    CEL_TRY(cel_reader_add_page(reader, json_string_value(image)));
    json_object_foreach (frames, key, entry)
        CEL_TRY(read_frame(reader, entry, CEL_PLACE_KEY(here, key), key));
    json_array_foreach (frames, index, entry)
        CEL_TRY(read_frame(reader, entry, CEL_PLACE_ITEM(here, index), NULL));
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
        return read_page(reader, json, file, json_object_get(meta, "image"));
    json_array_foreach (textures, index, item)
        CEL_TRY(
            read_page(reader, item, CEL_PLACE_ITEM(list, index), json_object_get(item, "image")));
    return CEL_OK;
}

cel_status_t
cel_read_json_atlas(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    json_t *json;

    CEL_TRY(cel_json_parse(text, size, reader->path, &json, reader->error));
    cel_status_t status = read_pages(reader, json);
    json_decref(json);
    return status;
}
