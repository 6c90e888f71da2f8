/* TexturePacker's JSON and its relatives, with a line for each frame so that diffs are short. */
#include "format/atlas/write.h"

#include "format/atlas/slices.h"
#include "format/json-write.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void
add_member(cel_buffer_t *text, size_t depth, const char *key, const char *start)
{
    cel_json_add_line(text, depth);
    cel_json_add_key(text, key);
    cel_buffer_text(text, start);
}

static void
add_end(cel_buffer_t *text, int depth, const char *bracket)
{
    cel_buffer_printf(text, "\n%*s%s", 2 * depth, "", bracket);
}

/* PixiJS reads the borders, and Phaser the rectangle inside them. */
static void
add_slice(cel_buffer_t *text, const cel_frame_t *frame)
{
    cel_insets_t slice = frame->slice;

    cel_buffer_printf(text,
                      ", \"borders\": {\"left\": %d, \"top\": %d, \"right\": %d, \"bottom\": %d}",
                      slice.left, slice.top, slice.right, slice.bottom);
    cel_buffer_printf(text, ", \"scale9Borders\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}",
                      slice.left, slice.top, frame->width - slice.left - slice.right,
                      frame->height - slice.top - slice.bottom);
}

/* `duration` is in milliseconds, and left out when 0. */
static void
add_frame(cel_buffer_t *text, const cel_frame_t *frame, bool named, double duration)
{
    cel_rect_t stored = cel_frame_trimmed(frame);

    cel_buffer_text(text, "{");
    if (named) {
        cel_json_add_key(text, "filename");
        cel_json_add_string(text, frame->name);
    }
    cel_json_add_key(text, "frame");
    cel_buffer_printf(
        text, "{\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, \"rotated\": %s, \"trimmed\": %s, ",
        frame->region.x, frame->region.y, stored.width, stored.height,
        frame->turn == CEL_TURN_NONE ? "false" : "true",
        cel_frame_is_trimmed(frame) ? "true" : "false");
    cel_buffer_printf(text,
                      "\"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                      "\"sourceSize\": {\"w\": %d, \"h\": %d}",
                      stored.x, stored.y, stored.width, stored.height, frame->width, frame->height);
    /* PixiJS reads only the first key, and some loaders only the second. */
    for (int i = 0; frame->has_pivot && i < 2; i++)
        cel_buffer_printf(text, ", \"%s\": {\"x\": %.9g, \"y\": %.9g}", i == 0 ? "anchor" : "pivot",
                          frame->pivot.x, frame->pivot.y);
    if (frame->has_slice)
        add_slice(text, frame);
    if (duration > 0)
        cel_buffer_printf(text, ", \"duration\": %.9g", duration);
    cel_buffer_text(text, "}");
}

static void
add_frames(cel_atlas_writer_t *writer, int depth, bool as_list)
{
    cel_buffer_t *text = &writer->text;
    const cel_frame_t *frame;

    add_member(text, (size_t)depth, "frames", as_list ? "[" : "{");
    for (size_t i = 0; (frame = cel_writer_next_frame(writer, &i));) {
        cel_json_add_line(text, (size_t)depth + 1);
        if (!as_list)
            cel_json_add_key(text, frame->name);
        add_frame(text, frame, as_list, 1000 * frame->duration);
    }
    add_end(text, depth, as_list ? "]" : "}");
}

static void
add_page_facts(cel_atlas_writer_t *writer, size_t depth)
{
    const cel_page_t *page = &writer->atlas->pages.items[writer->page];
    cel_buffer_t *text = &writer->text;

    add_member(text, depth, "image", "");
    cel_json_add_string(text, page->image);
    if (page->normal_map) {
        add_member(text, depth, "normalMap", "");
        cel_json_add_string(text, page->normal_map);
    }
    add_member(text, depth, "format", "\"RGBA8888\"");
    if (writer->atlas->is_premultiplied)
        add_member(text, depth, "premultipliedAlpha", "true");
    add_member(text, depth, "size", "");
    cel_buffer_printf(text, "{\"w\": %d, \"h\": %d}", page->width, page->height);
    add_member(text, depth, "scale", "");
    cel_buffer_printf(text, "\"%.9g\"", writer->atlas->scale);
}

/* The version is the layout's own: with the program's, every upgrade would make sheets stale. */
static void
open_meta(cel_buffer_t *text)
{
    add_member(text, 1, "meta", "{");
    add_member(text, 2, "app", "\"celtree\"");
    add_member(text, 2, "version", "\"1\"");
}

/* Only the first page links to the others, since PixiJS hangs on pages that link to each other. */
static void
add_links(cel_atlas_writer_t *writer)
{
    if (writer->page > 0 || writer->atlas->pages.count == 1)
        return;
    add_member(&writer->text, 2, "related_multi_packs", "[");
    for (size_t page = 1; page < writer->atlas->pages.count; page++) {
        cel_json_add_line(&writer->text, 3);
        cel_writer_add_page_name(writer, page, ".json", cel_json_add_string);
    }
    add_end(&writer->text, 2, "]");
}

static cel_status_t
close_meta(cel_buffer_t *text)
{
    cel_buffer_text(text, "\n  }\n}\n");
    return CEL_OK;
}

static void
add_animations(cel_atlas_writer_t *writer)
{
    const cel_atlas_t *atlas = writer->atlas;
    cel_buffer_t *text = &writer->text;

    add_member(text, 1, "animations", "{");
    for (size_t i = 0; i < atlas->animations.count; i++) {
        const cel_animation_t *animation = atlas->animations.items[i];
        if (cel_writer_step(writer, animation, 0)->page != writer->page)
            continue;
        add_member(text, 2, animation->name, "[");
        for (size_t j = 0; j < cel_animation_length(animation); j++) {
            cel_buffer_text(text, j > 0 ? ", " : "");
            cel_json_add_string(text, cel_writer_step(writer, animation, j)->name);
        }
        cel_buffer_text(text, "]");
    }
    add_end(text, 1, "}");
}

static cel_status_t
write_texturepacker(cel_atlas_writer_t *writer, bool as_list)
{
    cel_buffer_text(&writer->text, "{");
    add_frames(writer, 1, as_list);
    add_animations(writer);
    open_meta(&writer->text);
    add_page_facts(writer, 2);
    add_links(writer);
    return close_meta(&writer->text);
}

cel_status_t
cel_write_json_atlas(cel_atlas_writer_t *writer)
{
    return write_texturepacker(writer, false);
}

cel_status_t
cel_write_json_array_atlas(cel_atlas_writer_t *writer)
{
    return write_texturepacker(writer, true);
}

/* As Phaser's load.animation() reads it, for a texture whose key is the sheet's name. */
static void
add_phaser_animation(cel_atlas_writer_t *writer, const cel_animation_t *animation)
{
    cel_buffer_t *text = &writer->text;

    cel_json_add_line(text, 2);
    cel_buffer_text(text, "{\"key\": ");
    cel_json_add_string(text, animation->name);
    cel_buffer_printf(text, ", \"frameRate\": %.9g, \"repeat\": %d, \"frames\": [", animation->fps,
                      animation->playback.passes == 0 ? -1 : 0);
    for (size_t i = 0; i < cel_animation_length(animation); i++) {
        const cel_frame_t *frame = cel_writer_step(writer, animation, i);
        cel_json_add_line(text, 3);
        cel_buffer_text(text, "{\"key\": ");
        cel_writer_add_page_name(writer, 0, "", cel_json_add_string);
        cel_json_add_key(text, "frame");
        cel_json_add_string(text, frame->name);
        if (animation->is_uneven)
            cel_buffer_printf(text, ", \"duration\": %.9g", 1000 * frame->duration);
        cel_buffer_text(text, "}");
    }
    add_end(text, 2, "]}");
}

cel_status_t
cel_write_phaser_atlas(cel_atlas_writer_t *writer)
{
    const cel_atlas_t *atlas = writer->atlas;
    cel_buffer_t *text = &writer->text;

    cel_buffer_text(text, "{");
    add_member(text, 1, "textures", "[");
    for (writer->page = 0; writer->page < atlas->pages.count; writer->page++) {
        cel_json_add_line(text, 2);
        cel_buffer_text(text, "{");
        add_page_facts(writer, 3);
        add_frames(writer, 3, true);
        add_end(text, 2, "}");
    }
    add_end(text, 1, "]");
    add_member(text, 1, "anims", "[");
    for (size_t i = 0; i < atlas->animations.count; i++)
        add_phaser_animation(writer, atlas->animations.items[i]);
    add_end(text, 1, "]");
    open_meta(text);
    return close_meta(text);
}

/* Aseprite's tags and slices count the entries of one page. */
typedef struct entries {
    CEL_ARRAY(size_t) frames; /* the atlas's frame for each entry */
    size_t *entry_of_frame;
    struct {
        size_t first, count;
    } * tags;
} entries_t;

/* A tag is a range, so frames that it plays out of their order are listed again. */
static bool
place_tag(const cel_atlas_writer_t *writer, size_t index, entries_t *entries)
{
    const cel_animation_t *animation = writer->atlas->animations.items[index];
    size_t start = entries->frames.count, first = 0, count = 0;
    bool is_range = true;

    for (size_t i = 0; i < animation->frames.count; i++) {
        size_t frame = animation->frames.items[i];
        if (writer->atlas->frames.items[frame]->page != writer->page)
            continue;
        first = count == 0 ? entries->entry_of_frame[frame] : first;
        is_range &= entries->entry_of_frame[frame] == first + count++;
        if (!CEL_PUSH(entries->frames, frame))
            return false;
    }
    entries->tags[index].first = is_range ? first : start;
    entries->tags[index].count = count;
    entries->frames.count = is_range ? start : entries->frames.count;
    return true;
}

static bool
list_entries(const cel_atlas_writer_t *writer, entries_t *entries)
{
    entries->entry_of_frame = calloc(writer->atlas->frames.count, sizeof(size_t));
    entries->tags = calloc(writer->atlas->animations.count + 1, sizeof *entries->tags);
    bool is_listed = entries->entry_of_frame && entries->tags;

    for (size_t after = 0; is_listed && cel_writer_next_frame(writer, &after);) {
        entries->entry_of_frame[after - 1] = entries->frames.count;
        is_listed = CEL_PUSH(entries->frames, after - 1);
    }
    for (size_t i = 0; is_listed && i < writer->atlas->animations.count; i++)
        is_listed = place_tag(writer, i, entries);
    return is_listed;
}

/* Phaser finds a tag's frames only under the keys "0", "1" and so on, so names go in `filename`. */
static void
add_aseprite_frames(cel_atlas_writer_t *writer, const entries_t *entries)
{
    const double still_duration = 100;
    cel_buffer_t *text = &writer->text;
    double time = 0;

    add_member(text, 1, "frames", "{");
    for (size_t key = 0; key < entries->frames.count; key++) {
        const cel_frame_t *frame = writer->atlas->frames.items[entries->frames.items[key]];
        /* Durations are whole milliseconds; rounding their running sum keeps a clip's length. */
        double start = round(time);
        time += frame->duration > 0 ? 1000 * frame->duration : still_duration;
        cel_json_add_line(text, 2);
        cel_buffer_printf(text, "\"%zu\": ", key);
        add_frame(text, frame, true, fmax(1, round(time) - start));
    }
    add_end(text, 1, "}");
}

static void
add_aseprite_tags(cel_atlas_writer_t *writer, const entries_t *entries)
{
    cel_buffer_t *text = &writer->text;

    add_member(text, 2, "frameTags", "[");
    for (size_t i = 0; i < writer->atlas->animations.count; i++) {
        const cel_animation_t *animation = writer->atlas->animations.items[i];
        size_t first = entries->tags[i].first, count = entries->tags[i].count;
        if (count == 0)
            continue;
        cel_json_add_line(text, 3);
        cel_buffer_text(text, "{\"name\": ");
        cel_json_add_string(text, animation->name);
        cel_buffer_printf(text, ", \"from\": %zu, \"to\": %zu, \"direction\": \"%s\"", first,
                          first + count - 1,
                          cel_direction_name(cel_playback_direction(animation->playback)));
        if (animation->playback.passes > 0)
            cel_buffer_printf(text, ", \"repeat\": \"%zu\"", animation->playback.passes);
        cel_user_data_write(text, animation->user_data);
        cel_buffer_text(text, "}");
    }
    add_end(text, 2, "]");
}

/* What follows a key's frame. A slice is hidden by having no size. */
static bool
describe_key(char key[256], const cel_frame_t *frame, bool is_pivot)
{
    bool is_shown = is_pivot ? frame->has_pivot : frame->has_slice;
    cel_insets_t slice = frame->slice;
    int length = sprintf(key, "\"bounds\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d}",
                         is_shown ? frame->width : 0, is_shown ? frame->height : 0);

    if (is_shown && is_pivot)
        sprintf(key + length, ", \"pivot\": {\"x\": %ld, \"y\": %ld}",
                lround(frame->pivot.x * frame->width), lround(frame->pivot.y * frame->height));
    else if (is_shown)
        sprintf(key + length, ", \"center\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}",
                slice.left, slice.top, frame->width - slice.left - slice.right,
                frame->height - slice.top - slice.bottom);
    return is_shown;
}

/* One slice has all the pivots, and another all the borders. `is_open` is about their list. */
static void
add_aseprite_slice(cel_atlas_writer_t *writer, const entries_t *entries, bool is_pivot,
                   bool *is_open)
{
    cel_buffer_t *text = &writer->text;
    char key[256], last[256] = "";

    for (size_t i = 0; i < entries->frames.count; i++) {
        bool is_shown =
            describe_key(key, writer->atlas->frames.items[entries->frames.items[i]], is_pivot);
        if (*last ? strcmp(key, last) == 0 : !is_shown)
            continue;
        if (!*is_open)
            add_member(text, 2, "slices", "[");
        *is_open = true;
        if (!*last) {
            cel_json_add_line(text, 3);
            cel_buffer_printf(text, "{\"name\": \"%s\", \"color\": \"#0000ffff\", \"keys\": [",
                              is_pivot ? "pivot" : "nine-slice");
        }
        cel_json_add_line(text, 4);
        cel_buffer_printf(text, "{\"frame\": %zu, %s}", i, key);
        memcpy(last, key, sizeof key);
    }
    if (*last)
        add_end(text, 3, "]}");
}

cel_status_t
cel_write_aseprite_atlas(cel_atlas_writer_t *writer)
{
    entries_t entries = {0};
    bool is_listed = list_entries(writer, &entries), has_slices = false;

    if (is_listed) {
        cel_buffer_text(&writer->text, "{");
        add_aseprite_frames(writer, &entries);
        open_meta(&writer->text);
        add_page_facts(writer, 2);
        add_aseprite_tags(writer, &entries);
        if (writer->atlas->has_own_pivots)
            add_aseprite_slice(writer, &entries, true, &has_slices);
        add_aseprite_slice(writer, &entries, false, &has_slices);
        cel_write_frame_slices(writer, entries.frames.items, entries.frames.count, &has_slices);
        if (has_slices)
            add_end(&writer->text, 2, "]");
        add_links(writer);
    }
    free(entries.frames.items);
    free(entries.entry_of_frame);
    free(entries.tags);
    return is_listed ? close_meta(&writer->text) : cel_out_of_memory(writer->error);
}
