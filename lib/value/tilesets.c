#include "value/tilesets.h"

#include "base/sort.h"
#include "base/text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

enum {
    LONGEST = 1000000, /* in pixels, or seconds */
    MICROSECONDS = 1000000
};

static void
finish_tilesets(void *block)
{
    cel_tilesets_t *tilesets = block;

    for (size_t i = 0; i < tilesets->sets.count; i++)
        free(tilesets->sets.items[i].image);
    free(tilesets->sets.items);
    free(tilesets->cycles.items);
    free(tilesets->frames.items);
    free(tilesets->source);
}

static cel_status_t
expected(const char *what, cel_error_t *error)
{
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected %s", what);
}

static bool
is_within(const json_t *json, double low, double high)
{
    return json_is_number(json) && json_number_value(json) >= low &&
           json_number_value(json) <= high;
}

static cel_status_t
read_whole(const json_t *json, int low, int high, int *whole, cel_error_t *error)
{
    if (!is_within(json, low, high) || json_number_value(json) != floor(json_number_value(json)))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a whole number from %d to %d", low,
                        high);
    *whole = (int)json_number_value(json);
    return CEL_OK;
}

static cel_status_t
read_tile(const json_t *json, uint32_t *tile, cel_error_t *error)
{
    int number = 0;
    cel_status_t status = read_whole(json, 1, CEL_TILE_NUMBER, &number, error);

    *tile = (uint32_t)number;
    return status;
}

static cel_status_t
read_cycle(cel_tilesets_t *tilesets, const char *key, json_t *frames, cel_error_t *error)
{
    cel_tile_cycle_t cycle = {.first = tilesets->frames.count, .count = json_array_size(frames)};
    cel_tile_frame_t frame = {0};
    double number;
    size_t index;
    json_t *pair;

    if (!cel_scan_number(&key, &number) || *key || number < 1 || number > CEL_TILE_NUMBER)
        return expected("a tile's number as the key", error);
    cycle.tile = (uint32_t)number;
    json_array_foreach (frames, index, pair) {
        if (json_array_size(pair) != 2 || !is_within(json_array_get(pair, 1), 0, LONGEST) ||
            frame.end > INT64_MAX / 2)
            return expected("[[tile, seconds], ...]", error);
        CEL_TRY(read_tile(json_array_get(pair, 0), &frame.tile, error));
        frame.end += llround(json_number_value(json_array_get(pair, 1)) * MICROSECONDS);
        if (!CEL_PUSH(tilesets->frames, frame))
            return cel_out_of_memory(error);
    }
    if (cycle.count == 0)
        return expected("[[tile, seconds], ...]", error);
    return CEL_PUSH(tilesets->cycles, cycle) ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
read_cycles(cel_tilesets_t *tilesets, json_t *cycles, cel_error_t *error)
{
    const char *key;
    json_t *frames;

    if (!json_is_object(cycles))
        return expected("an object such as {\"5\": [[5, 0.1], [6, 0.1]]}", error);
    json_object_foreach (cycles, key, frames)
        CEL_TRY(cel_error_in(error, read_cycle(tilesets, key, frames, error), key));
    return CEL_OK;
}

static cel_status_t
read_image(const json_t *json, cel_tileset_t *set, cel_error_t *error)
{
    if (json_string_length(json) == 0)
        return expected("a file name", error);
    set->image = strdup(json_string_value(json));
    return set->image ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
read_margin(const json_t *json, cel_tileset_t *set, cel_error_t *error)
{
    bool is_pair = json_array_size(json) == 2;

    CEL_TRY(
        read_whole(is_pair ? json_array_get(json, 0) : json, 0, LONGEST, &set->margin_x, error));
    return read_whole(is_pair ? json_array_get(json, 1) : json, 0, LONGEST, &set->margin_y, error);
}

static cel_status_t
read_offset(const json_t *json, cel_tileset_t *set, cel_error_t *error)
{
    const json_t *x = json_array_get(json, 0), *y = json_array_get(json, 1);

    set->offset = (cel_point_t){json_number_value(x), json_number_value(y)};
    return json_array_size(json) == 2 && is_within(x, -LONGEST, LONGEST) &&
                   is_within(y, -LONGEST, LONGEST)
               ? CEL_OK
               : expected("[x, y]", error);
}

static cel_status_t
read_fit(const json_t *json, cel_tileset_t *set, cel_error_t *error)
{
    static const char *const fits[] = {"none", "stretch", "contain", NULL};
    int fit = json_is_string(json) ? cel_word_index(fits, json_string_value(json)) : -1;

    if (fit < 0)
        return expected("none, stretch or contain", error);
    set->fit = (cel_tile_fit_t)fit;
    return CEL_OK;
}

static cel_status_t
read_key(cel_tilesets_t *tilesets, cel_tileset_t *set, const char *key, json_t *json,
         cel_error_t *error)
{
    if (json_is_null(json))
        return CEL_OK;
    if (strcmp(key, "image") == 0)
        return read_image(json, set, error);
    if (strcmp(key, "first") == 0)
        return read_tile(json, &set->first, error);
    if (strcmp(key, "tileWidth") == 0)
        return read_whole(json, 1, LONGEST, &set->width, error);
    if (strcmp(key, "tileHeight") == 0)
        return read_whole(json, 1, LONGEST, &set->height, error);
    if (strcmp(key, "columns") == 0)
        return read_whole(json, 1, LONGEST, &set->columns, error);
    if (strcmp(key, "spacing") == 0)
        return read_whole(json, 0, LONGEST, &set->spacing, error);
    if (strcmp(key, "margin") == 0)
        return read_margin(json, set, error);
    if (strcmp(key, "offset") == 0)
        return read_offset(json, set, error);
    if (strcmp(key, "fit") == 0)
        return read_fit(json, set, error);
    if (strcmp(key, "animations") == 0)
        return read_cycles(tilesets, json, error);
    if (strcmp(key, "colorKey") == 0)
        return json_is_string(json) && cel_color_parse(json_string_value(json), &set->color_key)
                   ? CEL_OK
                   : expected("a CSS colour", error);
    return expected("image, first, tileWidth, tileHeight, columns, margin, spacing, offset, fit, "
                    "colorKey or animations as a key",
                    error);
}

static cel_status_t
read_set(cel_tilesets_t *tilesets, json_t *json, cel_error_t *error)
{
    const char *key;
    json_t *value;

    if (!CEL_PUSH(tilesets->sets, (cel_tileset_t){.first = 1}))
        return cel_out_of_memory(error);
    cel_tileset_t *set = &tilesets->sets.items[tilesets->sets.count - 1];
    json_object_foreach (json, key, value)
        CEL_TRY(cel_error_in(error, read_key(tilesets, set, key, value, error), key));
    if (!set->image)
        return expected("an object with an \"image\"", error);
    if (tilesets->sets.count > 1 && set->first <= set[-1].first)
        return expected("a \"first\" above that of the tileset before", error);
    return CEL_OK;
}

static int
by_tile(const void *first, const void *second)
{
    const cel_tile_cycle_t *a = first, *b = second;

    return (a->tile > b->tile) - (a->tile < b->tile);
}

static cel_status_t
read_sets(cel_tilesets_t *tilesets, json_t *list, cel_error_t *error)
{
    size_t index;
    json_t *set;

    if (!json_is_array(list))
        return expected("a list of tilesets", error);
    json_array_foreach (list, index, set) {
        cel_status_t status = read_set(tilesets, set, error);
        if (status != CEL_OK) {
            cel_error_prefix(error, "[%zu]", index);
            return status;
        }
    }
    if (tilesets->cycles.count > 1)
        cel_sort(tilesets->cycles.items, tilesets->cycles.count, sizeof(cel_tile_cycle_t), by_tile);
    return CEL_OK;
}

cel_status_t
cel_tilesets_parse(const char *json, const cel_tilesets_t **parsed, cel_error_t *error)
{
    cel_tilesets_t *tilesets = cel_shared_create(sizeof *tilesets, finish_tilesets);
    json_error_t problem;
    json_t *list = json_loads(json, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &problem);
    cel_status_t status;

    if (tilesets)
        tilesets->source = strdup(json);
    if (!tilesets || !tilesets->source || (!list && !*problem.text))
        status = cel_out_of_memory(error);
    else if (!list)
        status = CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a list of tilesets in JSON: %s",
                          problem.text);
    else
        status = read_sets(tilesets, list, error);
    json_decref(list);
    if (status == CEL_OK)
        *parsed = tilesets;
    else
        cel_shared_release(tilesets);
    return status;
}

const cel_tileset_t *
cel_tileset_of(const cel_tilesets_t *tilesets, uint32_t number)
{
    size_t low = 0, high = tilesets->sets.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tilesets->sets.items[middle].first <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &tilesets->sets.items[low - 1] : NULL;
}

uint32_t
cel_tile_shown(const cel_tilesets_t *tilesets, uint32_t number, double seconds)
{
    const cel_tile_cycle_t *cycle =
        tilesets->cycles.count
            ? bsearch(&(cel_tile_cycle_t){.tile = number}, tilesets->cycles.items,
                      tilesets->cycles.count, sizeof *cycle, by_tile)
            : NULL;

    if (!cycle)
        return number;
    const cel_tile_frame_t *frame = &tilesets->frames.items[cycle->first];
    int64_t length = frame[cycle->count - 1].end;
    for (int64_t time = length ? llround(seconds * MICROSECONDS) % length : -1; frame->end <= time;)
        frame++;
    return frame->tile;
}
