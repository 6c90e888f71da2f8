/* The one table of properties, which drives files, tracks, `inspect` and change reports. */
#ifndef CEL_SCENE_PROPERTY_H
#define CEL_SCENE_PROPERTY_H

#include "scene/node.h"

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
} cel_type_t;

typedef enum cel_block {
    CEL_IN_NODE,
    CEL_IN_CONTENT,
    CEL_IN_EXTRAS
} cel_block_t;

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
    unsigned kinds; /* a bit for each kind of node that has it */
    cel_block_t block;
    size_t offset;
    const cel_domain_t *domain;
    unsigned flags, dirties;
} cel_property_t;

/* In the order of writing, with the members of one object together. A NULL name ends it. */
const cel_property_t *cel_properties(void);

static inline bool
cel_property_applies(const cel_property_t *property, cel_kind_t kind)
{
    return property->kinds >> kind & 1;
}

/* NULL when no kind has it. */
const cel_property_t *cel_property_named(const char *name);

/* NULL, with a message that suggests the nearest, when `kind` has none such. */
const cel_property_t *cel_property_find(cel_kind_t kind, const char *name, cel_error_t *error);

/* Whether `name` is an object such as "shadow", whose members are properties. */
bool cel_property_is_object(const char *name);

/* A value in the form that nodes and keys store. A shared block, if any, comes first. */
typedef union cel_slot {
    const void *shared;
    bool flag;
    uint8_t choice;
    double number;
    const char *text;
    const cel_numbers_t *list;
    const cel_path_t *path;
    const cel_filter_list_t *filters;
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

/* These borrow; they retain nothing. */
cel_slot_t cel_property_default(const cel_property_t *property);
cel_slot_t cel_property_load(const cel_node_t *node, const cel_property_t *property);
cel_value_t cel_property_get(const cel_node_t *node, const cel_property_t *property);

bool cel_property_is_default(const cel_node_t *node, const cel_property_t *property);

/* As cel_slot_make(), where no value stands for the default. */
cel_status_t cel_property_slot(const cel_property_t *property, cel_value_t value, cel_slot_t *slot,
                               cel_error_t *error);

/* The property applies to the node's kind. Storing fails only when out of memory. */
bool cel_property_store(cel_node_t *node, const cel_property_t *property, const cel_slot_t *slot);
cel_status_t cel_property_set(cel_node_t *node, const cel_property_t *property, cel_value_t value,
                              cel_error_t *error);

/* Calls `visit` for each shared block that a node's content or extras point to. */
void cel_block_each_shared(cel_block_t block, cel_kind_t kind, const void *start,
                           void (*visit)(const void *shared));

#endif
