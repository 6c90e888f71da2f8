#include "format/atlas/read.h"

#include "base/buffer.h"
#include "base/context.h"
#include "base/filename.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

char *
cel_reader_path_beside(const cel_atlas_reader_t *reader, const char *name)
{
    char *folder = cel_filename_folder(reader->path);
    char *joined = folder ? cel_filename_join(folder, name) : NULL;

    free(folder);
    return joined;
}

cel_status_t
cel_reader_add_page(cel_atlas_reader_t *reader, const char *image)
{
    char *path = cel_reader_find_image(reader, image);
    cel_status_t status = path ? cel_atlas_add_page(reader->atlas, path, 0, 0, reader->error)
                               : cel_out_of_memory(reader->error);

    free(path);
    reader->scale = 1;
    reader->is_premultiplied = false;
    reader->listed.count = 0;
    return status;
}

void
cel_reader_set_scale(cel_atlas_reader_t *reader, const char *text)
{
    double scale;

    if (text && cel_scan_list(text, &scale, 1) && scale > 0)
        reader->scale = scale;
}

cel_status_t
cel_reader_add_link(cel_atlas_reader_t *reader, const char *description)
{
    char *path = cel_reader_path_beside(reader, description);

    if (path && CEL_PUSH(reader->links, path))
        return CEL_OK;
    free(path);
    return cel_out_of_memory(reader->error);
}

/* Widens one axis of a sprite until it holds its stored pixels; true if it had to. */
static bool
make_room(int *margin, int stored, int *size)
{
    int before = *size > 0 ? *size : (stored + *margin > 0 ? stored + *margin : 1);

    *size = before;
    if (*margin < 0) {
        *size -= *margin;
        *margin = 0;
    }
    if (*margin + stored > *size)
        *size = *margin + stored;
    return *size != before;
}

static bool
is_same_picture(const cel_frame_t *a, const cel_frame_t *b)
{
    return strcmp(a->image, b->image) == 0 &&
           memcmp(&a->region, &b->region, sizeof a->region) == 0 && a->turn == b->turn &&
           a->flip_x == b->flip_x && a->flip_y == b->flip_y && a->left == b->left &&
           a->top == b->top && a->width == b->width && a->height == b->height &&
           a->triangle_count == b->triangle_count &&
           (!a->triangles ||
            /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison) */
            memcmp(a->triangles, b->triangles, 3 * a->triangle_count * sizeof *a->triangles) == 0);
}

cel_status_t
cel_reader_add_frame(cel_atlas_reader_t *reader, cel_frame_t frame)
{
    const cel_context_t *context = &reader->context;
    cel_rect_t region = frame.region, stored = cel_frame_trimmed(&frame);

    if (region.x < 0 || region.y < 0 || region.width < 0 || region.height < 0 || frame.width < 0 ||
        frame.height < 0)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "frame \"%s\" has a negative position or size", frame.name);
    bool wider = make_room(&frame.left, stored.width, &frame.width);
    bool taller = make_room(&frame.top, stored.height, &frame.height);
    CEL_TRY(cel_check_size(context, "sprite", frame.width, frame.height, reader->error));
    CEL_TRY(cel_check_size(context, "sheet", region.x + region.width, region.y + region.height,
                           reader->error));
    CEL_TRY(cel_check_frames(context, reader->atlas->frames.count + reader->repeats.count + 1,
                             reader->error));
    if (wider || taller)
        cel_warn(context, "frame-too-large", reader->path,
                 "frame \"%s\" reaches outside its own size, which becomes %dx%d", frame.name,
                 frame.width, frame.height);
    frame.page = reader->atlas->pages.count - 1;
    frame.image = reader->atlas->pages.items[frame.page].image;
    frame.scale = reader->scale;
    frame.is_premultiplied = reader->is_premultiplied;
    const cel_frame_t *earlier = cel_atlas_find(reader->atlas, frame.name, NULL);
    if (!earlier)
        CEL_TRY(cel_atlas_add_frame(reader->atlas, &frame, reader->error));
    frame.name = cel_atlas_find(reader->atlas, frame.name, NULL)->name;
    bool is_repeat = earlier && !is_same_picture(earlier, &frame);
    if (!CEL_PUSH(reader->listed, frame) ||
        (is_repeat &&
         !CEL_PUSH(reader->repeats, (cel_repeated_frame_t){frame, reader->atlas->frames.count})))
        return cel_out_of_memory(reader->error);
    reader->newest = is_repeat ? &reader->repeats.items[reader->repeats.count - 1].frame
                     : earlier ? NULL
                               : reader->atlas->frames.items[reader->atlas->frames.count - 1];
    return CEL_OK;
}

cel_status_t
cel_reader_add_alias(cel_atlas_reader_t *reader, const char *name, cel_frame_t frame)
{
    cel_rect_t stored = cel_frame_trimmed(&frame);

    make_room(&frame.left, stored.width, &frame.width);
    make_room(&frame.top, stored.height, &frame.height);
    frame.page = reader->atlas->pages.count - 1;
    return cel_reader_add_step(reader, name, (cel_playback_t){0},
                               (cel_step_t){.frame = frame, .has_place = true});
}

/* `numbers` holds, by name, the last number given out, so that many repeats take linear time. */
static cel_status_t
add_repeat(cel_atlas_reader_t *reader, cel_frame_t frame, cel_map_t *numbers)
{
    const char *name = frame.name, *extension = cel_filename_extension(name);
    size_t *number = cel_map_get(numbers, name, strlen(name));
    cel_buffer_t text = {0};

    if (!number) {
        number = calloc(1, sizeof *number);
        if (!number || !cel_map_put(numbers, name, strlen(name), number)) {
            free(number);
            return cel_out_of_memory(reader->error);
        }
    }
    do {
        cel_buffer_truncate(&text, 0);
        cel_buffer_printf(&text, "%.*s~%zu%s", (int)(extension - name), name, ++*number + 1,
                          extension);
    } while (!text.failed && cel_atlas_find(reader->atlas, text.data, NULL));
    frame.name = text.data;
    if (!text.failed && *number == 1)
        cel_warn(&reader->context, "repeated-frame", reader->atlas->path,
                 "two frames are called \"%s\"; the other becomes \"%s\"", name, frame.name);
    cel_status_t status = text.failed ? cel_out_of_memory(reader->error)
                                      : cel_atlas_add_frame(reader->atlas, &frame, reader->error);
    cel_buffer_finish(&text);
    return status;
}

cel_status_t
cel_reader_add_repeats(cel_atlas_reader_t *reader)
{
    size_t count = reader->repeats.count, others = reader->atlas->frames.count;
    cel_status_t status = CEL_OK;
    cel_map_t numbers = {0};
    CEL_ARRAY(cel_frame_t *) added = {0};

    for (size_t i = 0; status == CEL_OK && i < count; i++) {
        status = add_repeat(reader, reader->repeats.items[i].frame, &numbers);
        if (status == CEL_OK && !CEL_PUSH(added, reader->atlas->frames.items[others + i]))
            status = cel_out_of_memory(reader->error);
    }
    cel_frame_t **frames = reader->atlas->frames.items;
    for (size_t left = status == CEL_OK ? added.count : 0; left > 0; left--) {
        for (; others > reader->repeats.items[left - 1].position; others--)
            frames[others + left - 1] = frames[others - 1];
        frames[others + left - 1] = added.items[left - 1];
    }
    cel_map_finish(&numbers, free);
    free(added.items);
    return status;
}

cel_status_t
cel_read_keyed_frames(cel_atlas_reader_t *reader, json_t *frames, const cel_place_t *place,
                      cel_status_t (*read)(cel_atlas_reader_t *reader, const json_t *entry,
                                           const cel_place_t *place))
{
    const char *key;
    json_t *entry;

    json_object_foreach (frames, key, entry) {
        char *name = strndup(key, cel_key_length(key));
        cel_status_t status = name ? read(reader, entry, CEL_PLACE_KEY(place, name))
                                   : cel_out_of_memory(reader->error);
        free(name);
        CEL_TRY(status);
    }
    return CEL_OK;
}

const char *const cel_premultiplied_keys[] = {"pma", "premultiplyAlpha", "premultipliedAlpha",
                                              NULL};

void
cel_reader_read_alpha(cel_atlas_reader_t *reader, const json_t *facts)
{
    for (const char *const *key = cel_premultiplied_keys; *key; key++) {
        const json_t *value = json_object_get(facts, *key);
        reader->is_premultiplied |= json_is_true(value) || json_number_value(value) == 1 ||
                                    cel_text_is_true(json_string_value(value));
    }
}

int
cel_to_pixels(double number)
{
    const double far = 1e8;

    return (int)fmax(-far, fmin(far, floor(number + 0.5)));
}

bool
cel_scan_list(const char *text, double *numbers, size_t count)
{
    static const char punctuation[] = "{}, \t\r\n";

    for (size_t i = 0; i < count; i++) {
        text += strspn(text, punctuation);
        if (!cel_scan_number(&text, &numbers[i]))
            return false;
    }
    return text[strspn(text, punctuation)] == '\0';
}

bool
cel_text_is_true(const char *text)
{
    return text && (strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0 ||
                    strcmp(text, "y") == 0 || strcmp(text, "1") == 0);
}

bool
cel_value_to_number(const json_t *value, double *number)
{
    if (json_is_number(value))
        *number = json_number_value(value);
    return json_is_number(value) ||
           (json_is_string(value) && cel_scan_list(json_string_value(value), number, 1));
}

cel_rect_t
cel_to_rect(const double numbers[4])
{
    return (cel_rect_t){cel_to_pixels(numbers[0]), cel_to_pixels(numbers[1]),
                        cel_to_pixels(numbers[2]), cel_to_pixels(numbers[3])};
}
