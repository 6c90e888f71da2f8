/*
 * What the Tiled and LDtk importers share: reading a map editor's values, and making nodes. The
 * first failure sticks; after it, reading gives fallbacks and building does nothing.
 */
#ifndef CEL_FORMAT_MAP_READER_H
#define CEL_FORMAT_MAP_READER_H

#include "format/importer.h"
#include "scene/property.h"

/* In an object that was an XML element: its line. Its other values are then strings. */
#define MAP_LINE_KEY "#line"

enum {
    MAP_FURTHEST = 1000000000, /* in pixels */
    MAP_LONGEST_TILE = 1000000
};

typedef struct map_reader {
    cel_scene_t *scene;
    cel_status_t status;
    cel_error_t *error;
    uint64_t node_count;
    double bytes;            /* that the cells so far may take */
    struct cel_facts *facts; /* NULL unless they are wanted */
} map_reader_t;

/* A value, or NULL, and where it lies. It must not outlive the one that it was taken from. */
typedef struct map_value {
    json_t *json;
    cel_place_t place;
} map_value_t;

static inline bool
map_ok(const map_reader_t *reader)
{
    return reader->status == CEL_OK;
}

/* null counts as absent. */
map_value_t cel_editor_member(const map_value_t *object, const char *key);
map_value_t cel_editor_item(const map_value_t *list, size_t index);

/* A member that is a list, or absent. */
map_value_t cel_editor_list(map_reader_t *reader, const map_value_t *object, const char *key);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MAP_FOR_EACH(item, reader, list)                                                           \
    for (map_value_t item = cel_editor_item(list, 0); item.json && map_ok(reader);                 \
         item = cel_editor_item(list, item.place.index + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/*
 * Keeps a failure whose message is in the reader's error, and names the place: the member `key` of
 * `at`, or `at` itself if that is NULL, or nowhere if `at` is. True if all is well.
 */
bool cel_editor_check(map_reader_t *reader, cel_status_t status, const map_value_t *at,
                      const char *key);
bool cel_editor_allocated(map_reader_t *reader, bool allocated);
void cel_editor_fail(map_reader_t *reader, const map_value_t *at, const char *key,
                     const char *format, ...) CEL_PRINTF(4, 5);
void cel_editor_expected(map_reader_t *reader, const map_value_t *object, const char *key,
                         const char *what);

/* Warns that `what`, which belongs to `node`, is left out of the picture. */
void cel_editor_omit(map_reader_t *reader, const cel_node_t *node, const char *what);

/* A number, or a string that holds one; NaN for anything else. */
double cel_editor_number_in(const json_t *json);

/* A `fallback` outside the range makes the member required. */
double cel_editor_number(map_reader_t *reader, const map_value_t *object, const char *key,
                         double fallback, double low, double high);
int cel_editor_whole(map_reader_t *reader, const map_value_t *object, const char *key, int fallback,
                     int low, int high);

/* A position in pixels; 0 if absent. */
double cel_editor_pixels(map_reader_t *reader, const map_value_t *object, const char *key);

bool cel_editor_flag(map_reader_t *reader, const map_value_t *object, const char *key,
                     bool fallback);

/* "" if absent. */
const char *cel_editor_text(map_reader_t *reader, const map_value_t *object, const char *key);

/* Its index in `words`, which NULL ends; 0 if absent. */
int cel_editor_word(map_reader_t *reader, const map_value_t *object, const char *key,
                    const char *const *words);

/* RRGGBB or AARRGGBB, with or without a "#". */
cel_color_t cel_editor_color(map_reader_t *reader, const map_value_t *object, const char *key,
                             cel_color_t fallback);

/* Sets a member of `object`, and takes `value` over. */
void cel_editor_put(map_reader_t *reader, json_t *object, const char *key, json_t *value);

/* Counts `cells` more cells, in `rows` rows, against the memory limit before they are made. */
bool cel_editor_reserve(map_reader_t *reader, const map_value_t *at, double cells, double rows);

/* The frame is checked against the limits when it is drawn, so a huge map can still be included. */
void cel_editor_set_frame(map_reader_t *reader, const cel_load_options_t *options, cel_box_t box);

/* NULL after a failure. */
cel_node_t *cel_editor_add_node(map_reader_t *reader, cel_node_t *parent, cel_kind_t kind,
                                const char *name, const map_value_t *at);
void cel_editor_set(map_reader_t *reader, cel_node_t *node, const char *property,
                    cel_value_t value);
void cel_editor_set_number(map_reader_t *reader, cel_node_t *node, const char *property,
                           double number);
void cel_editor_set_pair(map_reader_t *reader, cel_node_t *node, const char *x, const char *y,
                         cel_point_t pair);

/* Gives a tilemap these, which stay the caller's. Images are relative to the scene's folder. */
void cel_editor_set_tiles(map_reader_t *reader, cel_node_t *node, const json_t *tilesets,
                          const cel_cells_t *cells);

#endif
