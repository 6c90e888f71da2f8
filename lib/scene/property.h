/* Properties by name. Their rows drive files, tracks, `inspect` and change reports. */
#ifndef CEL_SCENE_PROPERTY_H
#define CEL_SCENE_PROPERTY_H

#include "scene/node.h"

/* A kind's rows in the order of writing, with the members of one object together. */
typedef struct cel_property_tables {
    const cel_property_t *rows[8]; /* NULL ends them */
} cel_property_tables_t;

cel_property_tables_t cel_property_tables(cel_kind_t kind);

/* `break` does not leave this loop. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define CEL_FOR_EACH_PROPERTY(property, kind)                                                      \
    for (struct {                                                                                  \
             cel_property_tables_t tables;                                                         \
             size_t at;                                                                            \
         } each_ = {cel_property_tables(kind), 0};                                                 \
         each_.tables.rows[each_.at]; each_.at++)                                                  \
        for (const cel_property_t *property = each_.tables.rows[each_.at]; property->name;         \
             property++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* NULL when `kind` has none such. */
const cel_property_t *cel_property_of(cel_kind_t kind, const char *name);

/* NULL when no kind has it. */
const cel_property_t *cel_property_named(const char *name);

/* NULL, with a message that suggests the nearest, when `kind` has none such. */
const cel_property_t *cel_property_find(cel_kind_t kind, const char *name, cel_error_t *error);

/* Whether `name` is an object such as "shadow", whose members are properties. */
bool cel_property_is_object(const char *name);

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

#endif
