#include "sheet/details.h"

#include "base/file.h"
#include "base/mark.h"
#include "base/text.h"
#include "format/atlas/read.h"
#include "format/atlas/runs.h"
#include "format/json-write.h"
#include "image/png.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define KEYWORD "celtree-sprite"

enum {
    MAX_TEXT = 1 << 24
};

bool
cel_tags_add(cel_tags_t *tags, const char *prefix, size_t length, cel_tag_use_t use)
{
    cel_buffer_t name = {0};

    cel_buffer_add(&name, prefix, length);
    cel_buffer_text(&name, use.name);
    use.name = cel_buffer_take_text(&name);
    if (use.name && CEL_PUSH(*tags, use)) {
        cel_shared_retain(use.user_data);
        return true;
    }
    free(use.name);
    return false;
}

void
cel_tags_finish(cel_tags_t *tags)
{
    for (size_t i = 0; i < tags->count; i++) {
        free(tags->items[i].name);
        cel_shared_release(tags->items[i].user_data);
    }
    free(tags->items);
}

cel_status_t
cel_atlas_list_tags(const cel_atlas_t *atlas, const char *prefix, cel_tags_t *first, size_t stride,
                    cel_error_t *error)
{
    for (size_t i = 0; i < atlas->animations.count; i++) {
        const cel_animation_t *tag = atlas->animations.items[i];
        /* The names go with the sprites, and make it again. */
        if (cel_animation_is_implied(tag))
            continue;
        for (size_t j = 0; j < tag->frames.count; j++)
            if (!cel_tags_add((void *)((char *)first + tag->frames.items[j] * stride), prefix,
                              strlen(prefix),
                              (cel_tag_use_t){(char *)tag->name, j, tag->playback, tag->user_data}))
                return cel_out_of_memory(error);
    }
    return CEL_OK;
}

cel_sprite_details_t
cel_sprite_details_of(const cel_frame_t *frame)
{
    return (cel_sprite_details_t){.frame = {.has_pivot = frame->has_pivot,
                                            .pivot = frame->pivot,
                                            .duration = frame->duration,
                                            .has_slice = frame->has_slice,
                                            .has_padding = frame->has_padding,
                                            .slice = frame->slice,
                                            .padding = frame->padding,
                                            .scale = frame->scale,
                                            .has_index = frame->has_index,
                                            .slices = frame->slices},
                                  .has_own_pivot = frame->has_pivot};
}

size_t
cel_name_depth(const char *name)
{
    size_t depth = 0;

    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

static void
add_insets(cel_buffer_t *text, const char *key, cel_insets_t insets)
{
    cel_buffer_printf(text, "%s: %d, %d, %d, %d\n", key, insets.left, insets.top, insets.right,
                      insets.bottom);
}

/* Its numbers, and then its name and user data as JSON. */
static void
add_slice(cel_buffer_t *text, const cel_frame_slice_t *slice)
{
    const cel_rect_t box = slice->bounds, center = slice->center;

    cel_buffer_printf(
        text, "box: %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %.17g, %.17g; {\"name\": ", box.x,
        box.y, box.width, box.height, slice->has_center, center.x, center.y, center.width,
        center.height, slice->has_pivot, slice->pivot.x, slice->pivot.y);
    cel_json_add_string(text, slice->name);
    cel_user_data_write(text, slice->user_data);
    cel_buffer_text(text, "}\n");
}

/* A PNG whose bytes are the same on every machine. */
static cel_status_t
encode_small(const cel_image_t *image, cel_bytes_t *png, cel_error_t *error)
{
    cel_png_options_t options = cel_png_options_defaults();

    options.compression = CEL_COMPRESSION_SMALL;
    options.jobs = 1;
    return cel_image_encode(image, &options, png, error);
}

cel_status_t
cel_encode_sprite(const cel_image_t *image, const cel_sprite_details_t *details,
                  const cel_tags_t *tags, size_t depth, cel_bytes_t *png, cel_error_t *error)
{
    const cel_frame_t *frame = &details->frame;
    cel_buffer_t text = {0};

    if (details->frame.has_slice)
        add_insets(&text, "slice", details->frame.slice);
    if (details->frame.has_padding)
        add_insets(&text, "padding", details->frame.padding);
    if (details->gained_extension)
        cel_buffer_text(&text, "extension: gained\n");
    if (frame->has_pivot)
        cel_buffer_printf(&text, "pivot: %.17g, %.17g\n", frame->pivot.x, frame->pivot.y);
    if (frame->duration > 0)
        cel_buffer_printf(&text, "duration: %.17g\n", frame->duration);
    if (frame->scale != 1)
        cel_buffer_printf(&text, "scale: %.17g\n", frame->scale);
    for (size_t i = 0; cel_frame_slice(frame, i); i++)
        add_slice(&text, cel_frame_slice(frame, i));
    for (const cel_tag_use_t *use = tags->items; use && use < tags->items + tags->count; use++)
        cel_buffer_printf(&text, "tag: %zu, %u, %zu, %zu; %.*s\n", use->position,
                          cel_playback_direction(use->playback), use->playback.passes, depth,
                          (int)strcspn(use->name, "\n"), use->name);
    cel_status_t status = text.failed ? cel_out_of_memory(error) : encode_small(image, png, error);
    if (status == CEL_OK && text.data &&
        (status = cel_png_add_text(png, KEYWORD, text.data, error)) != CEL_OK)
        free(png->data);
    cel_buffer_finish(&text);
    return status;
}

/* Moves to the text of our chunk, and gives its size; 0 for none. Tools may have moved it. */
static size_t
find_chunk(FILE *file)
{
    uint8_t start[8];
    char keyword[sizeof KEYWORD];

    if (fread(start, 1, sizeof start, file) != sizeof start ||
        memcmp(start, CEL_PNG_SIGNATURE, sizeof start) != 0)
        return 0;
    while (fread(start, 1, sizeof start, file) == sizeof start) {
        size_t size = cel_png_number_at(start), done = 0;
        if (memcmp(start + 4, "tEXt", 4) == 0 && size >= sizeof keyword && size < MAX_TEXT) {
            done = fread(keyword, 1, sizeof keyword, file);
            if (done == sizeof keyword && memcmp(keyword, KEYWORD, done) == 0)
                return size - done;
        }
        if (size > INT32_MAX - 4 || fseek(file, (long)(size - done) + 4, SEEK_CUR) != 0)
            break;
    }
    return 0;
}

static bool
read_numbers(const char *line, const char *key, double *numbers, size_t count)
{
    return cel_scan_word(&line, key) && cel_scan_list(line, numbers, count);
}

static void
read_insets(const char *line, const char *key, bool *is_given, cel_insets_t *insets)
{
    double sides[4];

    if (!read_numbers(line, key, sides, 4))
        return;
    *is_given = true;
    *insets = (cel_insets_t){cel_to_pixels(sides[0]), cel_to_pixels(sides[1]),
                             cel_to_pixels(sides[2]), cel_to_pixels(sides[3])};
}

static void
read_detail(const char *line, cel_sprite_details_t *details)
{
    cel_frame_t *frame = &details->frame;
    double numbers[2];

    read_insets(line, "slice:", &frame->has_slice, &frame->slice);
    read_insets(line, "padding:", &frame->has_padding, &frame->padding);
    details->gained_extension |= strcmp(line, "extension: gained") == 0;
    if (read_numbers(line, "pivot:", numbers, 2)) {
        frame->has_pivot = details->has_own_pivot = true;
        frame->pivot = (cel_point_t){numbers[0], numbers[1]};
    }
    if (read_numbers(line, "duration:", numbers, 1))
        frame->duration = numbers[0];
    if (read_numbers(line, "scale:", numbers, 1))
        frame->scale = numbers[0];
}

/* False when out of memory. */
static bool
read_slice(char *line, cel_frame_t *frame)
{
    char *rest = strstr(line, "; ");
    json_t *json = NULL;
    double numbers[12];

    if (rest)
        *rest = '\0';
    if (!rest || !read_numbers(line, "box:", numbers, CEL_COUNT(numbers)))
        return true;
    cel_status_t status = cel_json_parse(rest + 2, strlen(rest + 2), KEYWORD, &json, NULL);
    cel_frame_slice_t slice = {json_string_value(json_object_get(json, "name")),
                               cel_to_rect(numbers),
                               cel_to_rect(numbers + 5),
                               {numbers[10], numbers[11]},
                               numbers[4] != 0,
                               numbers[9] != 0};
    if (slice.name)
        status = cel_user_data_read(json, "data", &slice.user_data, NULL);
    if (slice.name && status == CEL_OK)
        status = cel_frame_add_slice(frame, slice, NULL);
    cel_shared_release(slice.user_data);
    json_decref(json);
    return status != CEL_ERROR_MEMORY;
}

/* False when out of memory. */
static bool
read_tag(char *line, const char *sprite, cel_tags_t *tags)
{
    char *name = strstr(line, "; ");
    const char *end = sprite;
    double numbers[4];
    size_t whole[4];

    if (name)
        *name = '\0';
    if (!name || !read_numbers(line, "tag:", numbers, 4))
        return true;
    for (size_t i = 0; i < 4; i++)
        whole[i] = (size_t)cel_to_pixels(fabs(numbers[i]));
    for (size_t depth = cel_name_depth(sprite); depth > whole[3]; depth--)
        end += strcspn(end, "/") + 1;
    return cel_tags_add(
        tags, sprite, (size_t)(end - sprite),
        (cel_tag_use_t){name + 2, whole[0], cel_playback((unsigned)whole[1], whole[2])});
}

cel_status_t
cel_sprite_details_read(const char *path, const char *name, cel_sprite_details_t *details,
                        cel_tags_t *tags, cel_error_t *error)
{
    /* Opening a pipe would wait for ever. */
    FILE *file = cel_file_is_regular(path) ? cel_system_open(path) : NULL;
    size_t size = file ? find_chunk(file) : 0;
    char *text = size > 0 ? malloc(size + 1) : NULL, *rest = text;
    bool is_read = text || size == 0;

    *details = (cel_sprite_details_t){0};
    if (text)
        text[fread(text, 1, size, file)] = '\0';
    if (file)
        fclose(file);
    for (char *line; is_read && (line = cel_cut_text(&rest, '\n'));) {
        read_detail(line, details);
        is_read = strncmp(line, "box:", 4) == 0 ? read_slice(line, &details->frame)
                                                : read_tag(line, name, tags);
    }
    free(text);
    return is_read ? CEL_OK : cel_out_of_memory(error);
}

void
cel_insets_scale(cel_insets_t *insets, double scale)
{
    int *sides[] = {&insets->left, &insets->top, &insets->right, &insets->bottom};

    for (size_t i = 0; i < CEL_COUNT(sides); i++)
        if (*sides[i] > 0)
            *sides[i] = cel_to_pixels(*sides[i] * scale);
}

static cel_rect_t
scale_rect(cel_rect_t rect, double scale)
{
    int x = cel_to_pixels(rect.x * scale), y = cel_to_pixels(rect.y * scale);

    return (cel_rect_t){x, y, (int)fmax(1, cel_to_pixels((rect.x + rect.width) * scale) - x),
                        (int)fmax(1, cel_to_pixels((rect.y + rect.height) * scale) - y)};
}

cel_status_t
cel_sprite_details_scale(const cel_sprite_details_t *details, double scale, cel_frame_t *frame,
                         cel_error_t *error)
{
    const cel_frame_slice_t *slice;

    *frame = details->frame;
    frame->scale = frame->scale > 0 ? frame->scale : 1;
    frame->slices = NULL;
    cel_insets_scale(&frame->slice, scale);
    cel_insets_scale(&frame->padding, scale);
    for (size_t i = 0; (slice = cel_frame_slice(&details->frame, i)); i++) {
        cel_frame_slice_t scaled = *slice;
        scaled.bounds = scale_rect(slice->bounds, scale);
        scaled.center = slice->has_center ? scale_rect(slice->center, scale) : slice->center;
        scaled.pivot = (cel_point_t){slice->pivot.x * scale, slice->pivot.y * scale};
        CEL_TRY(cel_frame_add_slice(frame, scaled, error));
    }
    return CEL_OK;
}
