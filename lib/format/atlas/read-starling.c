/* Starling's XML, which is also Sparrow's. */
#include "format/atlas/read.h"

static const char *
attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}

static cel_status_t
read_sub_texture(cel_atlas_reader_t *reader, const char **attributes)
{
    enum {
        FRAME_X = 4,
        FRAME_Y,
        FRAME_WIDTH,
        FRAME_HEIGHT,
        PIVOT_X,
        PIVOT_Y
    };
    static const char *const names[] = {"x",      "y",          "width",       "height", "frameX",
                                        "frameY", "frameWidth", "frameHeight", "pivotX", "pivotY"};
    const char *rotated = attribute(attributes, "rotated");
    cel_frame_t frame = {.name = attribute(attributes, "name")};
    double numbers[CEL_COUNT(names)] = {0};

    if (!frame.name)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "a SubTexture has no name");
    for (size_t i = 0; i < CEL_COUNT(names); i++) {
        const char *value = attribute(attributes, names[i]);
        if (value ? !cel_scan_list(value, &numbers[i], 1) : i < FRAME_X)
            return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                            "frame \"%s\": expected a number for %s", frame.name, names[i]);
    }
    if (rotated &&
        (strcmp(rotated, "true") == 0 || strcmp(rotated, "True") == 0 || strcmp(rotated, "1") == 0))
        frame.turn = CEL_TURN_CLOCKWISE;
    /* Unlike the other formats, this one gives the size as it lies in the page. */
    frame.region = cel_to_rect(numbers);
    frame.left = -cel_to_pixels(numbers[FRAME_X]);
    frame.top = -cel_to_pixels(numbers[FRAME_Y]);
    frame.width = cel_to_pixels(numbers[FRAME_WIDTH]);
    frame.height = cel_to_pixels(numbers[FRAME_HEIGHT]);
    cel_rect_t stored = cel_frame_trimmed(&frame);
    int width = frame.width ? frame.width : stored.width,
        height = frame.height ? frame.height : stored.height;
    frame.has_pivot = attribute(attributes, "pivotX") && width > 0 && height > 0;
    if (frame.has_pivot)
        frame.pivot = (cel_point_t){numbers[PIVOT_X] / width, numbers[PIVOT_Y] / height};
    return cel_reader_add_frame(reader, frame);
}

cel_status_t
cel_read_starling_element(cel_atlas_reader_t *reader, const char *name, const char **attributes)
{
    if (strcmp(name, "SubTexture") == 0)
        return read_sub_texture(reader, attributes);
    if (strcmp(name, "sprite") == 0)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "expected Starling's <SubTexture>, not <sprite>");
    if (strcmp(name, "TextureAtlas") != 0)
        return CEL_OK;
    const char *next = attribute(attributes, "nextPage");
    if (next)
        CEL_TRY(cel_reader_add_link(reader, next));
    return cel_reader_add_page(reader, attribute(attributes, "imagePath"));
}
