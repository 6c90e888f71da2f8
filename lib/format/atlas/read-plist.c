/* Cocos property lists. Formats 1 and 2 have one set of keys, and format 3 another. */
#include "format/atlas/read.h"

#include <math.h>

typedef struct plist_keys {
    const char *rect, *rotated, *offset, *source_size;
} plist_keys_t;

static cel_status_t
read_numbers(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place,
             const char *key, double *numbers, size_t count)
{
    const json_t *value = json_object_get(entry, key);

    if (json_is_string(value) && cel_scan_list(json_string_value(value), numbers, count))
        return CEL_OK;
    return cel_json_expected(value, CEL_PLACE_KEY(place, key),
                             count == 4 ? "{{x,y},{w,h}}" : "{x,y}", reader->error);
}

/* Some tools drop the half of an offset, which can leave the pixels half a pixel outside. */
static int
margin_from_offset(double offset, double stored, double size)
{
    double margin = (size - stored) / 2 + offset;

    return cel_to_pixels(margin == -0.5 ? 0 : ceil(margin - 0.5));
}

static cel_status_t
add_with_aliases(cel_atlas_reader_t *reader, cel_frame_t frame, const json_t *aliases)
{
    json_t *alias;
    size_t index;

    CEL_TRY(cel_reader_add_frame(reader, frame));
    json_array_foreach (aliases, index, alias) {
        frame.name = json_string_value(alias);
        if (frame.name)
            CEL_TRY(cel_reader_add_frame(reader, frame));
    }
    return CEL_OK;
}

static cel_status_t
read_frame(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place)
{
    static const plist_keys_t second = {"frame", "rotated", "offset", "sourceSize"},
                              third = {"textureRect", "textureRotated", "spriteOffset",
                                       "spriteSourceSize"};
    const plist_keys_t *keys = json_object_get(entry, third.rect) ? &third : &second;
    cel_frame_t frame = {.name = place->key, .has_pivot = json_object_get(entry, "anchor") != NULL};
    double box[4], offset[2], size[2], anchor[2] = {0, 1};

    CEL_TRY(read_numbers(reader, entry, place, keys->rect, box, 4));
    CEL_TRY(read_numbers(reader, entry, place, keys->offset, offset, 2));
    CEL_TRY(read_numbers(reader, entry, place, keys->source_size, size, 2));
    if (keys == &third && json_object_get(entry, "spriteSize"))
        CEL_TRY(read_numbers(reader, entry, place, "spriteSize", box + 2, 2));
    if (frame.has_pivot)
        CEL_TRY(read_numbers(reader, entry, place, "anchor", anchor, 2));
    if (json_object_get(entry, "triangles"))
        cel_reader_note_polygons(reader);
    frame.turn =
        json_is_true(json_object_get(entry, keys->rotated)) ? CEL_TURN_CLOCKWISE : CEL_TURN_NONE;
    cel_frame_place(&frame, cel_to_rect(box));
    /* Offsets run from centre to centre; they and the anchor have y up. */
    frame.left = margin_from_offset(offset[0], box[2], size[0]);
    frame.top = margin_from_offset(-offset[1], box[3], size[1]);
    frame.width = cel_to_pixels(size[0]);
    frame.height = cel_to_pixels(size[1]);
    frame.pivot = (cel_point_t){anchor[0], 1 - anchor[1]};
    return cel_error_at(reader->error,
                        add_with_aliases(reader, frame, json_object_get(entry, "aliases")), place);
}

cel_status_t
cel_read_plist_atlas(cel_atlas_reader_t *reader, json_t *plist)
{
    const cel_place_t *file = CEL_PLACE_FILE(reader->path), *place = CEL_PLACE_KEY(file, "frames");
    json_t *frames = json_object_get(plist, "frames"),
           *metadata = json_object_get(plist, "metadata"), *entry;
    const char *format = json_string_value(json_object_get(metadata, "format"));
    const char *next = json_string_value(json_object_get(metadata, "nextPage")), *key;

    if (!json_is_object(frames))
        return cel_json_expected(frames, place, "a dictionary of an atlas's frames", reader->error);
    if (format && strcmp(format, "0") == 0)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "%s: expected plist format 2 or 3, not 0",
                        reader->path);
    if (json_is_true(json_object_get(metadata, "premultiplyAlpha")))
        cel_reader_note_premultiplied(reader);
    if (next)
        CEL_TRY(cel_reader_add_link(reader, next));
    CEL_TRY(cel_reader_add_page(reader,
                                json_string_value(json_object_get(metadata, "textureFileName"))));
    json_object_foreach (frames, key, entry)
        CEL_TRY(read_frame(reader, entry, CEL_PLACE_KEY(place, key)));
    return CEL_OK;
}
