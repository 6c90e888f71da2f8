/* libGDX's and Spine's text format, with the old keys and the new. */
#include "format/atlas/read.h"

#include "base/buffer.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

typedef struct lines {
    char *rest;
    char *current; /* without the space around it; NULL at the end */
    bool is_indented;
    size_t number;
} lines_t;

typedef struct region {
    double bounds[4];  /* x and y are NaN until given */
    double offsets[4]; /* left, bottom, and the untrimmed size */
    double degrees, index, alias;
    double split[4], pad[4]; /* left, right, top, bottom */
    bool has_split, has_pad;
} region_t;

static char *
trim(char *text)
{
    char *end = text + strlen(text);

    while (end > text && cel_is_space(end[-1]))
        *--end = '\0';
    while (cel_is_space(*text))
        text++;
    return text;
}

static void
advance(lines_t *lines)
{
    char *line = lines->rest;

    lines->current = NULL;
    if (!*line)
        return;
    char *end = line + strcspn(line, "\r\n");
    lines->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    lines->current = trim(line);
    lines->is_indented = lines->current != line;
    lines->number++;
}

/* The old format allows a colon in a name, and indents only the fields, starting with "rotate". */
static bool
is_old_name(const lines_t *lines)
{
    return !lines->is_indented && strncmp(lines->rest, "  rotate:", strlen("  rotate:")) == 0;
}

/* If the line is "key: value", cuts it down to the key and returns the value. */
static const char *
split_field(lines_t *lines)
{
    char *colon = lines->current ? strchr(lines->current, ':') : NULL;

    if (!colon || is_old_name(lines))
        return NULL;
    *colon = '\0';
    trim(lines->current);
    return trim(colon + 1);
}

static cel_status_t
read_field(region_t *region, const char *key, const char *value, cel_error_t *error)
{
    const struct {
        const char *key;
        double *numbers;
        size_t count;
    } fields[] = {
        {"bounds", region->bounds, 4},   {"xy", region->bounds, 2},
        {"size", region->bounds + 2, 2}, {"offsets", region->offsets, 4},
        {"offset", region->offsets, 2},  {"orig", region->offsets + 2, 2},
        {"rotate", &region->degrees, 1}, {"index", &region->index, 1},
        {"alias", &region->alias, 1},
    };

    if (strcmp(key, "rotate") == 0 &&
        (strcasecmp(value, "true") == 0 || strcasecmp(value, "false") == 0))
        value = cel_text_is_true(value) ? "90" : "0";
    if (strcmp(key, "split") == 0)
        region->has_split = cel_scan_list(value, region->split, 4);
    if (strcmp(key, "pad") == 0)
        region->has_pad = cel_scan_list(value, region->pad, 4);
    for (size_t i = 0; i < CEL_COUNT(fields); i++)
        if (strcmp(key, fields[i].key) == 0 &&
            !cel_scan_list(value, fields[i].numbers, fields[i].count))
            return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected %zu number%s, not \"%s\"", key,
                            fields[i].count, fields[i].count > 1 ? "s" : "", value);
    if (fmod(region->degrees, 90) != 0)
        return CEL_FAIL(error, CEL_ERROR_FORMAT,
                        "rotate: expected true, false, 0, 90, 180 or 270, not %s", value);
    return CEL_OK;
}

static cel_insets_t
to_insets(const double sides[4])
{
    return (cel_insets_t){cel_to_pixels(sides[0]), cel_to_pixels(sides[2]), cel_to_pixels(sides[1]),
                          cel_to_pixels(sides[3])};
}

/* Splits count from the stored pixels, and a frame's borders from its untrimmed edges. */
static void
set_slice(cel_frame_t *frame, const region_t *region)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    frame->has_slice = true;
    frame->slice = to_insets(region->split);
    if (frame->width > 0 && frame->height > 0) {
        frame->slice.left += stored.x;
        frame->slice.top += stored.y;
        frame->slice.right += frame->width - stored.x - stored.width;
        frame->slice.bottom += frame->height - stored.y - stored.height;
    }
}

static cel_status_t
add_region(cel_atlas_reader_t *reader, const char *name, const region_t *region)
{
    cel_rect_t stored = cel_to_rect(region->bounds), source = cel_to_rect(region->offsets);
    cel_frame_t frame = {.left = source.x, .width = source.width, .height = source.height};
    cel_buffer_t full_name = {0};

    int quarters = ((int)fmod(region->degrees / 90, 4) + 4) % 4;
    if (quarters % 2 == 1)
        frame.turn = quarters == 1 ? CEL_TURN_ANTICLOCKWISE : CEL_TURN_CLOCKWISE;
    frame.flip_x = frame.flip_y = quarters == 2;
    cel_frame_place(&frame, stored);
    if (source.height > 0)
        frame.top = source.height - stored.height - source.y;
    if (region->has_split)
        set_slice(&frame, region);
    frame.has_padding = region->has_pad;
    if (region->has_pad)
        frame.padding = to_insets(region->pad);
    /* Our writer repeats an animation's frames under its name. A run is known by its names. */
    reader->has_run_aliases |= region->alias == CEL_ALIAS_OF_RUN;
    if (region->alias != 0)
        return region->alias == CEL_ALIAS_OF_RUN ? CEL_OK
                                                 : cel_reader_add_alias(reader, name, frame);
    cel_buffer_text(&full_name, name);
    if (region->index >= 0)
        cel_buffer_printf(&full_name, "_%d", cel_to_pixels(region->index));
    frame.name = full_name.data;
    frame.has_index = region->index >= 0;
    cel_status_t status =
        full_name.failed ? cel_out_of_memory(reader->error) : cel_reader_add_frame(reader, frame);
    cel_buffer_finish(&full_name);
    return status;
}

static cel_status_t
read_region(cel_atlas_reader_t *reader, lines_t *lines)
{
    region_t region = {.bounds = {NAN, NAN, NAN, NAN}, .index = -1};
    const char *name = lines->current, *value;

    for (advance(lines); (value = split_field(lines)); advance(lines))
        CEL_TRY(read_field(&region, lines->current, value, reader->error));
    if (isnan(region.bounds[0]) || isnan(region.bounds[2]))
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "expected JSON, XML or a libGDX atlas, where \"%.60s\" would have bounds",
                        name);
    return add_region(reader, name, &region);
}

static cel_status_t
read_page(cel_atlas_reader_t *reader, lines_t *lines)
{
    const char *value;

    CEL_TRY(cel_reader_add_page(reader, lines->current));
    for (advance(lines); (value = split_field(lines)); advance(lines)) {
        if (strcmp(lines->current, "pma") == 0)
            reader->is_premultiplied = cel_text_is_true(value);
        if (strcmp(lines->current, "filter") == 0)
            cel_sampling_set_filter(&reader->atlas->sampling, value);
        if (strcmp(lines->current, "repeat") == 0)
            cel_sampling_set_repeat(&reader->atlas->sampling, value);
        if (strcmp(lines->current, "scale") == 0)
            cel_reader_set_scale(reader, value);
    }
    while (lines->current && *lines->current)
        CEL_TRY(read_region(reader, lines));
    return CEL_OK;
}

static cel_status_t
read_pages(cel_atlas_reader_t *reader, lines_t *lines)
{
    size_t earlier_frames = reader->atlas->frames.count;

    if (!cel_is_utf8(lines->rest))
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "expected a file saved as UTF-8");
    for (advance(lines); lines->current; advance(lines))
        if (*lines->current)
            CEL_TRY(read_page(reader, lines));
    if (reader->atlas->frames.count == earlier_frames)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "expected JSON, XML or a libGDX atlas with regions");
    reader->atlas->has_only_stills = !reader->has_run_aliases;
    return CEL_OK;
}

cel_status_t
cel_read_libgdx_atlas(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    char *copy = strndup(text, size);
    lines_t lines = {.rest = copy};

    if (!copy)
        return cel_out_of_memory(reader->error);
    cel_status_t status = read_pages(reader, &lines);
    if (status != CEL_OK)
        cel_error_prefix(reader->error, "%s:%zu", reader->path, lines.number ? lines.number : 1);
    free(copy);
    return status;
}
