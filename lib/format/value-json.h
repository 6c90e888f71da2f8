/* Property values in JSON. `folder` is put in front of each relative file name, or is "". */
#ifndef CEL_FORMAT_VALUE_JSON_H
#define CEL_FORMAT_VALUE_JSON_H

#include "base/buffer.h"
#include "format/json.h"
#include "scene/property.h"

typedef struct cel_json_source {
    const cel_context_t *context;
    const char *folder;
} cel_json_source_t;

/* The slot must be released. null stands for the default. */
cel_status_t cel_json_read_slot(const cel_json_source_t *source, json_t *json,
                                const cel_place_t *place, const cel_property_t *property,
                                cel_slot_t *slot, cel_error_t *error);

/* Sets a property, or all the members of an object such as "shadow". */
cel_status_t cel_json_read_property(const cel_json_source_t *source, json_t *json,
                                    const cel_place_t *place, const cel_property_t *property,
                                    cel_node_t *node, cel_error_t *error);
cel_status_t cel_json_read_object(const cel_json_source_t *source, json_t *json,
                                  const cel_place_t *place, const char *name, cel_node_t *node,
                                  cel_error_t *error);

/* The member's own name if `property` is a member of the object `name`, and NULL otherwise. */
const char *cel_property_member(const cel_property_t *property, const char *name);

void cel_json_add_file(cel_buffer_t *text, const char *file, const char *folder);
void cel_json_add_value(cel_buffer_t *text, const cel_property_t *property, cel_value_t value,
                        const char *folder);

/* The members for the properties that are not at their defaults, but for the one named `omit`. */
void cel_json_add_properties(cel_buffer_t *text, const cel_node_t *node, const char *folder,
                             const char *omit);

#define CEL_PAINT_NAMES ((const char *const[]){"linear", "radial", "conic", "pattern", NULL})
#define CEL_REPEAT_NAMES                                                                           \
    ((const char *const[]){"repeat", "repeat-x", "repeat-y", "no-repeat", NULL})

#endif
