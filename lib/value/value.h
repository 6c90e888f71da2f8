/* What a property is, and the forms in which its values are stored. */
#ifndef CEL_VALUE_VALUE_H
#define CEL_VALUE_VALUE_H

#include <celtree/property.h>

#include "filter/filter.h"
#include "geom/polygon.h"
#include "value/cells.h"
#include "value/tilesets.h"

#include <float.h>

/* Pointers to values are to shared blocks, or NULL. A number that is unset is NaN. */

typedef struct cel_numbers {
    size_t count;
    double items[];
} cel_numbers_t;

/* A colour, or a gradient or pattern. */
typedef struct cel_brush {
    const cel_paint_t *paint;
    cel_color_t color;
    bool set;
} cel_brush_t;

typedef struct cel_clipping {
    const cel_outline_t *path; /* NULL for the content box */
    bool set;
} cel_clipping_t;

/* What a change makes stale in its node. */
enum {
    CEL_DIRTY_POSITION = 1 << 0,
    CEL_DIRTY_ROTATION = 1 << 1,
    CEL_DIRTY_SCALE = 1 << 2,
    CEL_DIRTY_SKEW = 1 << 3,
    CEL_DIRTY_LINEAR = CEL_DIRTY_ROTATION | CEL_DIRTY_SCALE | CEL_DIRTY_SKEW,
    CEL_DIRTY_LOCAL = CEL_DIRTY_POSITION | CEL_DIRTY_LINEAR,
    CEL_DIRTY_WORLD = 1 << 4, /* then so is the whole subtree's */
    CEL_DIRTY_ORDER = 1 << 5, /* the children's drawing order */
};

typedef enum cel_type {
    CEL_TYPE_FLAG,
    CEL_TYPE_NUMBER,
    CEL_TYPE_ANGLE,
    CEL_TYPE_CHOICE, /* one of `choices`, where "true" and "false" are flags and "" is unset */
    CEL_TYPE_TEXT,
    CEL_TYPE_FILE,
    CEL_TYPE_FONT,
    CEL_TYPE_COLOR,
    CEL_TYPE_PAINT, /* a pattern names a file too */
    CEL_TYPE_LIST,  /* one number stands for a list of one, where that is allowed */
    CEL_TYPE_PATH,
    CEL_TYPE_CLIP,
    CEL_TYPE_FILTERS,
    CEL_TYPE_CELLS,
    CEL_TYPE_TILESETS, /* each names a file */
} cel_type_t;

typedef enum cel_storage {
    CEL_IN_NODE,
    CEL_IN_CONTENT,
    CEL_IN_EXTRAS
} cel_storage_t;

enum {
    CEL_PROPERTY_HOLDS = 1 << 0, /* a number that does not interpolate */
    CEL_PROPERTY_WHOLE = 1 << 1, /* its numbers are integers */
    CEL_PROPERTY_NO_TRACK = 1 << 2,
    CEL_PROPERTY_READ_ONLY = 1 << 3, /* only reading a file sets it */
    CEL_PROPERTY_PLACES = 1 << 4,    /* `matrix` takes its place */
};

/* Which values a number, list or choice takes. */
typedef struct cel_domain {
    const char *expected; /* in words, for messages */
    double low, high;
    size_t fewest, most; /* a list's items */
    const char *const *choices;
} cel_domain_t;

typedef struct cel_property {
    const char *name;
    cel_type_t type;
    unsigned kinds; /* a bit for each kind of node that has it; none for all that have a style */
    cel_storage_t storage;
    size_t offset;
    const cel_domain_t *domain;
    unsigned flags, dirties;
} cel_property_t;

/* clang-format off */
#define CEL_NUMBERS(text, from, to) {.expected = (text), .low = (from), .high = (to)}
#define CEL_LIST(text, from, to, at_least, at_most) {(text), (from), (to), (at_least), (at_most), NULL}
/* In the order of their enum, the default first. */
#define CEL_CHOICES(...) {.choices = (const char *const[]){__VA_ARGS__, NULL}}
/* clang-format on */

extern const cel_domain_t cel_any_number, cel_any_angle, cel_any_length, cel_any_fraction;

#define CEL_EVERY_KIND (~0U)

/* A value in the form that nodes and keys store. A shared block, if any, comes first. */
typedef union cel_slot {
    const void *shared;
    bool flag;
    uint8_t choice;
    double number;
    const char *text;
    const cel_numbers_t *list;
    const cel_outline_t *path;
    const cel_filter_list_t *filters;
    const cel_cells_t *cells;
    const cel_tilesets_t *tilesets;
    cel_brush_t brush;
    cel_clipping_t clip;
} cel_slot_t;

/* Checks and copies `value`, which is not unset. The slot must then be released. */
cel_status_t cel_slot_make(const cel_property_t *property, cel_value_t value, cel_slot_t *slot,
                           cel_error_t *error);
void cel_slot_retain(const cel_property_t *property, const cel_slot_t *slot);
void cel_slot_release(const cel_property_t *property, const cel_slot_t *slot);
size_t cel_slot_size(const cel_property_t *property);
bool cel_slot_is_shared(const cel_property_t *property);

/* It borrows from the slot's shared block. */
cel_value_t cel_slot_value(const cel_property_t *property, const cel_slot_t *slot);

/* Fails with what `property` expects instead of `found`, which is a description. */
cel_status_t cel_property_refuse(const cel_property_t *property, const char *found,
                                 cel_error_t *error);

bool cel_value_equal(cel_value_t first, cel_value_t second);

/* A checked copy in a shared block, with its stops in order. */
cel_status_t cel_paint_copy(const cel_paint_t *paint, const cel_paint_t **copy, cel_error_t *error);
bool cel_paint_equal(const cel_paint_t *first, const cel_paint_t *second);

/* Calls `visit` for each shared block that `start` points to by these rows, which a NULL name ends.
 */
void cel_rows_each_shared(const cel_property_t *rows, const void *start,
                          void (*visit)(const void *shared));

#endif
