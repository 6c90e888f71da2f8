/* The keys of a project file's objects, as tables, and reading a value by its row. */
#ifndef CEL_SHEET_PROJECT_KEYS_H
#define CEL_SHEET_PROJECT_KEYS_H

#include <celtree/project.h>

#include "base/memory.h"
#include "format/json.h"

/* The blocks that a project's recipes point into, besides its JSON. */
typedef CEL_ARRAY(void *) cel_blocks_t;

/* Adds `block` to those that will be freed, and returns it; NULL when out of memory. */
void *cel_blocks_keep(cel_blocks_t *blocks, void *block);

/* All that a sheet's keys fill in. */
typedef struct cel_sheet_entry {
    cel_recipe_t recipe;
    cel_pack_options_t options;
    json_t *rules;
} cel_sheet_entry_t;

typedef struct cel_rule_entry {
    const char *const *globs;
    cel_sprite_options_t options;
} cel_rule_entry_t;

/* These change only what `object` gives, and refuse any key that they do not know. */
cel_status_t cel_sheet_entry_read(cel_blocks_t *blocks, json_t *object, const cel_place_t *place,
                                  cel_sheet_entry_t *entry, cel_error_t *error);
cel_status_t cel_rule_entry_read(cel_blocks_t *blocks, json_t *object, const cel_place_t *place,
                                 cel_rule_entry_t *entry, cel_error_t *error);

#endif
