/* Cocos property lists. Format 0, formats 1 and 2, and format 3 each have their own keys. */
#include "format/atlas/read.h"

#include <math.h>

typedef struct plist_keys {
    const char *rect, *rotated, *offset, *source_size;
} plist_keys_t;

typedef struct geometry {
    double box[4], offset[2];
    double size[2]; /* 0 where it is not given */
    bool is_rotated;
} geometry_t;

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

static bool
is_true(const json_t *value)
{
    return json_is_true(value) || cel_text_is_true(json_string_value(value));
}

static cel_status_t
read_format_0(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place,
              geometry_t *geometry)
{
    static const char *const keys[] = {"x",       "y",       "width",         "height",
                                       "offsetX", "offsetY", "originalWidth", "originalHeight"};
    double numbers[CEL_COUNT(keys)] = {0};

    for (size_t i = 0; i < CEL_COUNT(keys); i++) {
        const json_t *value = json_object_get(entry, keys[i]);
        if ((value || i < 4) && !cel_value_to_number(value, &numbers[i]))
            return cel_json_expected(value, CEL_PLACE_KEY(place, keys[i]), "a number",
                                     reader->error);
    }
    /* Zwoptex wrote negative sizes, whose sign Cocos drops. */
    *geometry = (geometry_t){{numbers[0], numbers[1], numbers[2], numbers[3]},
                             {numbers[4], numbers[5]},
                             {fabs(numbers[6]), fabs(numbers[7])},
                             is_true(json_object_get(entry, "rotated"))};
    return CEL_OK;
}

static cel_status_t
read_geometry(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place,
              geometry_t *geometry)
{
    static const plist_keys_t second = {"frame", "rotated", "offset", "sourceSize"},
                              third = {"textureRect", "textureRotated", "spriteOffset",
                                       "spriteSourceSize"};
    const plist_keys_t *keys = json_object_get(entry, third.rect) ? &third : &second;

    if (keys == &second && !json_object_get(entry, second.rect) && json_object_get(entry, "x"))
        return read_format_0(reader, entry, place, geometry);
    CEL_TRY(read_numbers(reader, entry, place, keys->rect, geometry->box, 4));
    if (json_object_get(entry, keys->offset))
        CEL_TRY(read_numbers(reader, entry, place, keys->offset, geometry->offset, 2));
    if (json_object_get(entry, keys->source_size))
        CEL_TRY(read_numbers(reader, entry, place, keys->source_size, geometry->size, 2));
    if (keys == &third && json_object_get(entry, "spriteSize"))
        CEL_TRY(read_numbers(reader, entry, place, "spriteSize", geometry->box + 2, 2));
    geometry->is_rotated = is_true(json_object_get(entry, keys->rotated));
    return CEL_OK;
}

static cel_status_t
read_frame(cel_atlas_reader_t *reader, const json_t *entry, const cel_place_t *place)
{
    cel_frame_t frame = {.name = place->key, .has_pivot = json_object_get(entry, "anchor") != NULL};
    geometry_t geometry = {0};
    double *box = geometry.box, *offset = geometry.offset, *size = geometry.size,
           anchor[2] = {0, 1};

    CEL_TRY(read_geometry(reader, entry, place, &geometry));
    for (size_t i = 0; i < 2; i++)
        if (size[i] == 0)
            size[i] = box[2 + i] + 2 * fabs(offset[i]);
    if (frame.has_pivot)
        CEL_TRY(read_numbers(reader, entry, place, "anchor", anchor, 2));
    frame.turn = geometry.is_rotated ? CEL_TURN_CLOCKWISE : CEL_TURN_NONE;
    cel_frame_place(&frame, cel_to_rect(box));
    /* Offsets run from centre to centre; they and the anchor have y up. */
    frame.left = margin_from_offset(offset[0], box[2], size[0]);
    frame.top = margin_from_offset(-offset[1], box[3], size[1]);
    frame.width = cel_to_pixels(size[0]);
    frame.height = cel_to_pixels(size[1]);
    frame.pivot = (cel_point_t){anchor[0], 1 - anchor[1]};
    CEL_TRY(cel_error_at(reader->error, cel_reader_read_mesh(reader, entry, &frame), place));
    const char *tag = json_string_value(json_object_get(entry, CEL_ALIAS_KEY));
    if (tag)
        return cel_reader_add_alias(reader, tag, frame);
    return cel_error_at(reader->error,
                        add_with_aliases(reader, frame, json_object_get(entry, "aliases")), place);
}

/* Zwoptex has the name, less its extension, under `target`. */
static const char *
image_name(const json_t *metadata)
{
    const json_t *name = json_object_get(metadata, "textureFileName");

    if (!name)
        name = json_object_get(metadata, "realTextureFileName");
    if (!name)
        name = json_object_get(json_object_get(metadata, "target"), "textureFileName");
    return json_string_value(name);
}

cel_status_t
cel_read_plist_atlas(cel_atlas_reader_t *reader, json_t *plist)
{
    const cel_place_t *file = CEL_PLACE_FILE(reader->path), *place = CEL_PLACE_KEY(file, "frames");
    json_t *frames = json_object_get(plist, "frames"),
           *metadata = json_object_get(plist, "metadata");
    const char *next = json_string_value(json_object_get(metadata, "nextPage"));

    if (!json_is_object(frames))
        return cel_json_expected(frames, place, "a dictionary of an atlas's frames", reader->error);
    if (next)
        CEL_TRY(cel_reader_add_link(reader, next));
    CEL_TRY(cel_reader_add_page(reader, image_name(metadata)));
    cel_reader_read_alpha(reader, metadata);
    cel_reader_read_alpha(reader, json_object_get(metadata, "target"));
    return cel_read_keyed_frames(reader, frames, place, read_frame);
}
