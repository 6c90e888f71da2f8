/* Starling's XML, which is also Sparrow's and HaxeFlixel's, and TexturePacker's generic XML. */
#include "format/atlas/read.h"

enum {
    FRAME_X = 4,
    FRAME_Y,
    FRAME_WIDTH,
    FRAME_HEIGHT,
    PIVOT_X,
    PIVOT_Y,
    NUMBER_COUNT
};

/* Each number's attribute in Starling's dialect, and in the generic one. */
static const char *const number_names[NUMBER_COUNT][2] = {
    {"x", "x"},       {"y", "y"},       {"width", "w"},       {"height", "h"},
    {"frameX", "oX"}, {"frameY", "oY"}, {"frameWidth", "oW"}, {"frameHeight", "oH"},
    {"pivotX", "pX"}, {"pivotY", "pY"},
};

static const char *
attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}

static const char *
either(const char **attributes, const char *first, const char *second)
{
    const char *value = attribute(attributes, first);

    return value ? value : attribute(attributes, second);
}

/* HaxeFlixel mirrors the whole sprite, with its margins. */
static void
read_flips(cel_frame_t *frame, const char **attributes)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    frame->flip_x = cel_text_is_true(attribute(attributes, "flipX"));
    frame->flip_y = cel_text_is_true(attribute(attributes, "flipY"));
    if (frame->flip_x && frame->width > 0)
        frame->left = frame->width - stored.width - stored.x;
    if (frame->flip_y && frame->height > 0)
        frame->top = frame->height - stored.height - stored.y;
}

/* Starling's pivot is in pixels, and the generic one in fractions. */
static void
read_pivot(cel_frame_t *frame, const char **attributes, const double *numbers)
{
    cel_rect_t stored = cel_frame_trimmed(frame);
    int width = frame->width ? frame->width : stored.width,
        height = frame->height ? frame->height : stored.height;

    if (attribute(attributes, "pX"))
        width = height = 1;
    frame->has_pivot = either(attributes, "pivotX", "pX") && width > 0 && height > 0;
    if (frame->has_pivot)
        frame->pivot = (cel_point_t){numbers[PIVOT_X] / width, numbers[PIVOT_Y] / height};
}

static cel_status_t
read_sub_texture(cel_atlas_reader_t *reader, const char **attributes)
{
    cel_frame_t frame = {.name = either(attributes, "sourceName", "name")};
    double numbers[NUMBER_COUNT] = {0};
    int sign = attribute(attributes, "oX") || attribute(attributes, "oY") ? 1 : -1;

    reader->newest = NULL;
    if (!frame.name)
        frame.name = attribute(attributes, "n");
    if (!frame.name)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "a SubTexture has no name");
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        const char *value = either(attributes, number_names[i][0], number_names[i][1]);
        if (value && *value ? !cel_scan_list(value, &numbers[i], 1) : i < FRAME_X)
            return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                            "frame \"%s\": expected a number for %s", frame.name,
                            number_names[i][0]);
    }
    if (cel_text_is_true(either(attributes, "rotated", "r")))
        frame.turn = CEL_TURN_CLOCKWISE;
    /* Unlike the other formats, this one gives the size as it lies in the page. */
    frame.region = cel_to_rect(numbers);
    frame.left = sign * cel_to_pixels(numbers[FRAME_X]);
    frame.top = sign * cel_to_pixels(numbers[FRAME_Y]);
    frame.width = cel_to_pixels(numbers[FRAME_WIDTH]);
    frame.height = cel_to_pixels(numbers[FRAME_HEIGHT]);
    read_flips(&frame, attributes);
    read_pivot(&frame, attributes, numbers);
    const char *tag = attribute(attributes, CEL_ALIAS_KEY);
    return tag ? cel_reader_add_alias(reader, tag, frame) : cel_reader_add_frame(reader, frame);
}

cel_status_t
cel_read_starling_element(cel_atlas_reader_t *reader, const char *name, const char **attributes)
{
    if (strcmp(name, "SubTexture") == 0 || strcmp(name, "sprite") == 0)
        return read_sub_texture(reader, attributes);
    if (strcmp(name, "TextureAtlas") != 0)
        return CEL_OK;
    const char *next = attribute(attributes, "nextPage");
    if (next)
        CEL_TRY(cel_reader_add_link(reader, next));
    CEL_TRY(cel_reader_add_page(reader, attribute(attributes, "imagePath")));
    cel_reader_set_scale(reader, attribute(attributes, "scale"));
    for (const char *const *key = cel_premultiplied_keys; *key; key++)
        reader->is_premultiplied |= cel_text_is_true(attribute(attributes, *key));
    return CEL_OK;
}
