/* The clip of a map's animated tiles: it runs each tilemap's `tileTime` until all come round. */
#include "format/tiled/tiled.h"

#include <stdlib.h>

/* Cycles that would need more frames than this to come round together are cut short. */
enum {
    MOST_FRAMES = 2000
};

/* A moment at which a tile changes, in microseconds: `first`, and then every `period`. */
typedef struct beat {
    int64_t first, period;
} beat_t;

typedef struct schedule {
    map_reader_t *reader;
    CEL_ARRAY(beat_t) beats;
    cel_map_t known;
    cel_clip_t *clip;
} schedule_t;

static const cel_tilesets_t *
animated(const cel_node_t *node)
{
    const cel_tilesets_t *tilesets =
        node->kind == CEL_KIND_TILEMAP ? cel_tilemap_of(node->content)->tilesets : NULL;

    return tilesets && tilesets->cycles.count > 0 ? tilesets : NULL;
}

static void
add_beats(schedule_t *schedule, const cel_tilesets_t *tilesets)
{
    for (size_t i = 0; tilesets && i < tilesets->cycles.count; i++) {
        const cel_tile_cycle_t *cycle = &tilesets->cycles.items[i];
        const cel_tile_frame_t *frames = &tilesets->frames.items[cycle->first];
        int64_t period = frames[cycle->count - 1].end;
        for (size_t j = 0; period > 0 && j < cycle->count; j++) {
            beat_t beat = {frames[j].end % period, period};
            if (!cel_map_get(&schedule->known, &beat, sizeof beat))
                cel_editor_allocated(schedule->reader,
                                     cel_map_put(&schedule->known, &beat, sizeof beat, schedule) &&
                                         CEL_PUSH(schedule->beats, beat));
        }
    }
}

/* The first change after `time`. `*is_round` tells whether every cycle starts again there. */
static int64_t
next_change(const schedule_t *schedule, int64_t time, bool *is_round)
{
    int64_t next = INT64_MAX;

    for (size_t i = 0; i < schedule->beats.count; i++) {
        beat_t beat = schedule->beats.items[i];
        int64_t at = time + beat.period - (time + beat.period - beat.first) % beat.period;
        next = at < next ? at : next;
    }
    *is_round = true;
    for (size_t i = 0; i < schedule->beats.count; i++)
        *is_round &= next % schedule->beats.items[i].period == 0;
    return next;
}

static cel_status_t
add_track(void *data, cel_node_t *node, const char *path)
{
    const schedule_t *schedule = data;
    double duration = cel_clip_duration(schedule->clip);
    const cel_key_t keys[] = {{.time = 0, .value = cel_number(0)},
                              {.time = duration, .value = cel_number(duration)}};

    return animated(node) ? cel_clip_add_track(schedule->clip, path, "tileTime", keys, 2,
                                               schedule->reader->error)
                          : CEL_OK;
}

static cel_status_t
add_clip(schedule_t *schedule)
{
    cel_scene_t *scene = schedule->reader->scene;
    cel_error_t *error = schedule->reader->error;
    double starts[MOST_FRAMES];
    size_t count = 0;
    int64_t time = 0;

    for (bool is_round = false; !is_round && count < MOST_FRAMES && time < INT64_C(1000000000000);
         time = next_change(schedule, time, &is_round))
        starts[count++] = (double)time / 1e6;
    CEL_TRY(cel_scene_add_clip(scene, "tiles", (double)time / 1e6, true, &schedule->clip, error));
    CEL_TRY(cel_clip_set_frames(schedule->clip, starts, count, error));
    cel_status_t status = cel_node_visit_paths(scene->root, add_track, schedule);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : status;
}

void
cel_tiled_add_clip(tiled_t *tiled)
{
    schedule_t schedule = {.reader = &tiled->reader};

    CEL_FOR_EACH_IN_SUBTREE (it, tiled->reader.scene->root)
        add_beats(&schedule, animated(it.node));
    if (schedule.beats.count > 0 && map_ok(&tiled->reader))
        cel_editor_check(&tiled->reader, add_clip(&schedule), &tiled->map.top, NULL);
    free(schedule.beats.items);
    cel_map_finish(&schedule.known, NULL);
}
