#include "format/cocos/model/model.h"

#include "base/text.h"
#include "format/cocos/model/transform.h"

#include <stdlib.h>

static const char *const axes[] = {"x", "y", "z", "w"}, *const sides[] = {"width", "height"};

enum {
    DEFAULT_LAYER = 1 << 30
};

static void
read_vector(double *vector, size_t count, const char *const *names, const char *member,
            const json_t *value)
{
    for (size_t i = 0; i < count; i++)
        if (!member || strcmp(member, names[i]) == 0)
            vector[i] =
                cel_cocos_as_number(member ? value : json_object_get(value, names[i]), vector[i]);
}

static bool
is_field(const char *key, const char *stored, const char *public_name)
{
    return strcmp(key, stored) == 0 || strcmp(key, public_name) == 0;
}

static void
assign_to_node(cocos_state_t *state, const char *key, const char *member, const json_t *value)
{
    if (is_field(key, "_lpos", "position"))
        read_vector(state->position, 3, axes, member, value);
    else if (is_field(key, "_lscale", "scale"))
        read_vector(state->scale, 3, axes, member, value);
    else if (is_field(key, "_lrot", "rotation"))
        read_vector(state->rotation, 4, axes, member, value);
    else if (is_field(key, "_euler", "eulerAngles"))
        read_vector(state->euler, 3, axes, member, value);
    else if (is_field(key, "_layer", "layer"))
        state->layer = cel_cocos_as_bits(value, state->layer);
    else if (is_field(key, "_active", "active"))
        state->active = json_is_true(value) || cel_cocos_as_number(value, 0) != 0;
    else if (is_field(key, "_name", "name") && json_is_string(value))
        state->name = json_string_value(value);
    else if (strcmp(key, "angle") == 0)
        memcpy(state->euler, (double[]){0, 0, cel_cocos_as_number(value, 0)}, sizeof state->euler);
    else if (cel_word_index((const char *const[]){"x", "y", "z", NULL}, key) >= 0)
        read_vector(state->position, 3, axes, key, value);
    /* `_euler` is only the editor's copy, but these two are setters. */
    if (is_field(key, "eulerAngles", "angle"))
        cel_cocos_rotation_from_euler(state->euler, state->rotation);
}

static void
assign_to_box(cocos_state_t *state, const char *key, const char *member, const json_t *value)
{
    if (is_field(key, "_contentSize", "contentSize"))
        read_vector(state->size, 2, sides, member, value);
    else if (is_field(key, "_anchorPoint", "anchorPoint"))
        read_vector(state->anchor, 2, axes, member, value);
    else if (is_field(key, "anchorX", "anchorY"))
        read_vector(state->anchor, 2, (const char *const[]){"anchorX", "anchorY"}, key, value);
    else
        read_vector(state->size, 2, sides, key, value);
}

/* A copy of the list `old` with one item, or its length, changed. It grows by one at most. */
static json_t *
change_list(json_t *old, const char *member, json_t *value)
{
    json_t *list = json_array();
    bool resize = strcmp(member, "length") == 0;
    double index = -1,
           length = resize ? cel_cocos_as_number(value, 0) : (double)json_array_size(old) + 1;
    int failed = !list;

    cel_scan_number(&member, &index);
    for (size_t i = 0; i <= json_array_size(old) && (double)i < length && !failed; i++) {
        bool replace =
            !resize && ((double)i == index || (i == json_array_size(old) && index > (double)i));
        json_t *item = replace ? value : json_array_get(old, i);
        failed = item && json_array_append(list, item) != 0;
    }
    if (!failed)
        return list;
    json_decref(list);
    return NULL;
}

/* The field's new value, as an owned reference; NULL when out of memory. */
static json_t *
changed_value(json_t *old, const char *member, json_t *value)
{
    if (member && json_is_array(old))
        return change_list(old, member, value);
    if (!member && !(json_is_object(old) && json_is_object(value)))
        return json_incref(value);
    json_t *merged = json_object();
    if (merged && (!json_is_object(old) || json_object_update(merged, old) == 0) &&
        (member ? json_object_set(merged, member, value) : json_object_update(merged, value)) == 0)
        return merged;
    json_decref(merged);
    return NULL;
}

static void
assign_to_fields(cocos_import_t *import, cocos_component_t *component, const char *key,
                 const char *member, json_t *value)
{
    static const char *const renamed[][2] = {{"grayscale", "_useGrayscale"},
                                             {"trim", "_isTrimmedMode"},
                                             {"useSystemFont", "_isSystemFontUsed"}};
    json_t *fields = json_object();
    char stored[64];

    snprintf(stored, sizeof stored, "%s%s", *key == '_' ? "" : "_", key);
    key = strlen(key) < sizeof stored - 1 ? stored : "_";
    for (size_t i = 0; i < CEL_COUNT(renamed); i++)
        if (strcmp(stored + 1, renamed[i][0]) == 0)
            key = renamed[i][1];
    cel_cocos_spend(import, cel_cocos_count(component->fields, key) +
                                4 * json_object_size(json_object_get(component->fields, key)));
    if (!cocos_allocated(import, fields && json_object_update(fields, component->fields) == 0 &&
                                     json_object_set_new(fields, key,
                                                         changed_value(json_object_get(fields, key),
                                                                       member, value)) == 0)) {
        json_decref(fields);
        return;
    }
    json_decref(component->fields);
    component->fields = fields;
}

void
cel_cocos_assign(cocos_import_t *import, cocos_node_t *node, cocos_component_t *component,
                 const char *key, const char *member, json_t *value)
{
    size_t copied = component ? json_object_size(component->fields) + json_object_size(value) : 0;

    if (!value || !cel_cocos_spend(import, 4 * copied))
        return;
    if (!component)
        assign_to_node(&node->state, key, member, value);
    else if (strcmp(component->type, "cc.UITransform") == 0)
        assign_to_box(&node->state, key, member, value);
    else
        assign_to_fields(import, component, key, member, value);
}

cocos_node_t *
cel_cocos_node_create(cocos_import_t *import, const json_t *saved)
{
    static const char *const keys[] = {"_name", "_active", "_layer", "_lpos",
                                       "_lrot", "_euler",  "_lscale"};
    cocos_node_t *node = cocos_ok(import) ? malloc(sizeof *node) : NULL;

    if (!node) {
        cocos_allocated(import, false);
        return NULL;
    }
    *node = (cocos_node_t){
        .state = {.name = "",
                  .rotation = {0, 0, 0, 1},
                  .scale = {1, 1, 1},
                  .layer = DEFAULT_LAYER,
                  .active = true},
        .saved = saved,
        .file_id = "",
        .stub_id = "",
        .instance_id = "",
    };
    for (size_t i = 0; i < CEL_COUNT(keys); i++)
        cel_cocos_assign(import, node, NULL, keys[i], NULL, json_object_get(saved, keys[i]));
    return node;
}

void
cel_cocos_node_destroy(cocos_node_t *node)
{
    if (!node)
        return;
    for (size_t i = 0; i < node->children.count; i++)
        cel_cocos_node_destroy(node->children.items[i]);
    for (size_t i = 0; i < node->components.count; i++)
        json_decref(node->components.items[i].fields);
    free(node->children.items);
    free(node->components.items);
    free(node);
}

void
cel_cocos_node_append(cocos_import_t *import, cocos_node_t *parent, cocos_node_t *child)
{
    if (!child)
        return;
    child->parent = parent;
    if (CEL_PUSH(parent->children, child))
        return;
    cocos_allocated(import, false);
    cel_cocos_node_destroy(child);
}

void
cel_cocos_node_add_component(cocos_import_t *import, cocos_node_t *node,
                             const cocos_document_t *document, json_t *saved)
{
    cocos_component_t component = {document, saved, saved, cel_cocos_text(saved, "__type__", "")};
    cocos_state_t *state = &node->state;

    if (!json_is_object(saved) || !cocos_allocated(import, CEL_RESERVE(node->components, 1)))
        return;
    json_incref(saved);
    node->components.items[node->components.count++] = component;
    if (!cel_cocos_is(saved, "cc.UITransform"))
        return;
    state->has_box = true;
    state->size[0] = state->size[1] = 100;
    state->anchor[0] = state->anchor[1] = 0.5;
    read_vector(state->size, 2, sides, NULL, json_object_get(saved, "_contentSize"));
    read_vector(state->anchor, 2, axes, NULL, json_object_get(saved, "_anchorPoint"));
}

void
cel_cocos_node_remove_component(cocos_node_t *node, cocos_component_t *component)
{
    size_t after = --node->components.count - (size_t)(component - node->components.items);

    json_decref(component->fields);
    memmove(component, component + 1, after * sizeof *component);
    node->state.has_box = cel_cocos_component(node, "cc.UITransform");
}

cocos_component_t *
cel_cocos_component(const cocos_node_t *node, const char *type)
{
    for (size_t i = 0; i < node->components.count; i++)
        if (strcmp(node->components.items[i].type, type) == 0)
            return &node->components.items[i];
    return NULL;
}

const json_t *
cel_cocos_enabled(const cocos_node_t *node, const char *type)
{
    const cocos_component_t *component = cel_cocos_component(node, type);

    return component && cel_cocos_flag(component->fields, "_enabled", true) ? component->fields
                                                                            : NULL;
}

cel_box_t
cel_cocos_node_box(const cocos_node_t *node)
{
    const double *size = node->state.size, *anchor = node->state.anchor;

    return (cel_box_t){-anchor[0] * size[0], (anchor[1] - 1) * size[1], (1 - anchor[0]) * size[0],
                       anchor[1] * size[1]};
}
