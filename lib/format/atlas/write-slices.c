/* The frames' slices as Aseprite's JSON has them: each once, with a key wherever it changes. */
#include "format/atlas/slices.h"
#include "format/atlas/write.h"

#include "format/json-write.h"

#include <stdlib.h>

typedef struct track {
    cel_buffer_t text;             /* its object so far */
    const cel_frame_slice_t *last; /* in the entry before `end` */
    size_t end;
    struct track *twin; /* the next with its name and user data, which one frame may have too */
} track_t;

typedef struct tracks {
    CEL_ARRAY(track_t *) all;
    cel_map_t by_opening;
    cel_buffer_t opening;
} tracks_t;

static void
add_rect(cel_buffer_t *text, const char *key, cel_rect_t rect)
{
    cel_buffer_printf(text, ", \"%s\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}", key, rect.x,
                      rect.y, rect.width, rect.height);
}

static void
add_key(track_t *track, size_t entry, const cel_frame_slice_t *slice)
{
    cel_json_add_line(&track->text, 4);
    cel_buffer_printf(&track->text, "{\"frame\": %zu", entry);
    add_rect(&track->text, "bounds", slice->bounds);
    if (slice->has_center)
        add_rect(&track->text, "center", slice->center);
    if (slice->has_pivot)
        cel_buffer_printf(&track->text, ", \"pivot\": {\"x\": %.9g, \"y\": %.9g}", slice->pivot.x,
                          slice->pivot.y);
    cel_buffer_text(&track->text, "}");
}

/* A slice is hidden by having no size. True if that was needed before `entry`. */
static bool
hide_before(track_t *track, size_t entry)
{
    if (!track->last || track->end == entry)
        return false;
    add_key(track, track->end, &(cel_frame_slice_t){0});
    return true;
}

static bool
is_same_key(const cel_frame_slice_t *a, const cel_frame_slice_t *b)
{
    return memcmp(&a->bounds, &b->bounds, sizeof a->bounds) == 0 &&
           memcmp(&a->center, &b->center, sizeof a->center) == 0 && a->pivot.x == b->pivot.x &&
           a->pivot.y == b->pivot.y && a->has_center == b->has_center &&
           a->has_pivot == b->has_pivot;
}

/* NULL when out of memory. */
static track_t *
find_track(tracks_t *tracks, const cel_frame_slice_t *slice, size_t entry)
{
    cel_buffer_t *opening = &tracks->opening;

    cel_buffer_truncate(opening, 0);
    cel_buffer_text(opening, "{\"name\": ");
    cel_json_add_string(opening, slice->name);
    if (!slice->user_data || !slice->user_data->color)
        cel_buffer_text(opening, ", \"color\": \"#0000ffff\"");
    cel_user_data_write(opening, slice->user_data);
    cel_buffer_text(opening, ", \"keys\": [");
    if (opening->failed)
        return NULL;
    track_t *track = cel_map_get(&tracks->by_opening, opening->data, opening->size), *before = NULL;
    for (; track && track->end > entry; track = track->twin)
        before = track;
    if (track)
        return track;
    track = CEL_RESERVE(tracks->all, 1) ? calloc(1, sizeof *track) : NULL;
    if (!track)
        return NULL;
    tracks->all.items[tracks->all.count++] = track;
    cel_buffer_text(&track->text, opening->data);
    if (before)
        return before->twin = track;
    return cel_map_put(&tracks->by_opening, opening->data, opening->size, track) ? track : NULL;
}

/* False when out of memory. */
static bool
follow_frame(tracks_t *tracks, const cel_frame_t *frame, size_t entry)
{
    const cel_frame_slice_t *slice;

    for (size_t i = 0; (slice = cel_frame_slice(frame, i)); i++) {
        /* The slice of that name which is made from the frames' pivots says the same. */
        if (slice->has_pivot && strcmp(slice->name, "pivot") == 0 &&
            !(slice->user_data && slice->user_data->text))
            continue;
        track_t *track = find_track(tracks, slice, entry);
        if (!track)
            return false;
        if (hide_before(track, entry) || !track->last || !is_same_key(track->last, slice))
            add_key(track, entry, slice);
        track->last = slice;
        track->end = entry + 1;
    }
    return true;
}

void
cel_write_frame_slices(cel_atlas_writer_t *writer, const size_t *frames, size_t count,
                       bool *is_open)
{
    cel_buffer_t *text = &writer->text;
    tracks_t tracks = {0};

    for (size_t i = 0; i < count && !text->failed; i++)
        text->failed = !follow_frame(&tracks, writer->atlas->frames.items[frames[i]], i);
    for (size_t i = 0; i < tracks.all.count; i++) {
        track_t *track = tracks.all.items[i];
        if (!*is_open) {
            cel_json_add_line(text, 2);
            cel_buffer_text(text, "\"slices\": [");
        }
        *is_open = true;
        hide_before(track, count);
        cel_json_add_line(text, 3);
        text->failed |= track->text.failed;
        cel_buffer_printf(text, "%s\n      ]}", track->text.failed ? "" : track->text.data);
        cel_buffer_finish(&track->text);
        free(track);
    }
    free(tracks.all.items);
    cel_map_finish(&tracks.by_opening, NULL);
    cel_buffer_finish(&tracks.opening);
}
