/* Finding a property, and reading and writing it in a node. */
#include "scene/property.h"

#include "base/text.h"

const cel_property_t *
cel_property_of(cel_kind_t kind, const char *name)
{
    CEL_FOR_EACH_PROPERTY (property, kind)
        if (property->name[0] == name[0] && strcmp(property->name, name) == 0)
            return property;
    return NULL;
}

const cel_property_t *
cel_property_named(const char *name)
{
    const cel_property_t *property = NULL;

    for (cel_kind_t kind = CEL_KIND_GROUP; !property && *cel_kind_name(kind); kind++)
        property = cel_property_of(kind, name);
    return property;
}

bool
cel_property_is_object(const char *name)
{
    size_t length = strlen(name);

    CEL_FOR_EACH_PROPERTY (property, CEL_KIND_GROUP)
        if (strncmp(property->name, name, length) == 0 && property->name[length] == '.')
            return true;
    return false;
}

const cel_property_t *
cel_property_find(cel_kind_t kind, const char *name, cel_error_t *error)
{
    static const char *const structure[] = {"type", "children", "mask", "shadow", "fade", NULL};
    const cel_property_t *property = cel_property_of(kind, name);
    cel_suggestion_t suggestion = {.typed = name};

    if (property)
        return property;
    if (cel_word_index(structure, name) >= 0) {
        cel_error_set(error, CEL_ERROR_NOT_FOUND,
                      cel_property_is_object(name)
                          ? "\"%s\" is set by its members, as in \"shadow.blur\""
                          : "\"%s\" is part of the tree, not a property",
                      name);
        return NULL;
    }
    CEL_FOR_EACH_PROPERTY (known, kind)
        cel_suggestion_offer(&suggestion, known->name);
    for (size_t i = 0; structure[i]; i++)
        cel_suggestion_offer(&suggestion, structure[i]);
    if (kind == CEL_KIND_SCENE && strcmp(name, "set") != 0)
        cel_suggestion_offer(&suggestion, "set");
    cel_error_set(error, CEL_ERROR_NOT_FOUND,
                  "unknown key \"%s\" for type \"%s\"; the nearest is \"%s\"", name,
                  cel_kind_name(kind), suggestion.best);
    return NULL;
}

static cel_slot_t
read_slot(const cel_property_t *property, const void *start)
{
    cel_slot_t slot = {0};

    memcpy(&slot, (const char *)start + property->offset, cel_slot_size(property));
    return slot;
}

cel_slot_t
cel_property_default(const cel_property_t *property)
{
    cel_property_t own = *property;

    if (property->storage != CEL_IN_CONTENT || property->offset < sizeof(cel_content_t))
        return cel_property_load(cel_node_default(), property);
    const void *defaults = cel_kind_class((cel_kind_t)__builtin_ctz(property->kinds))->own_defaults;
    own.offset -= sizeof(cel_content_t);
    return defaults ? read_slot(&own, defaults) : (cel_slot_t){0};
}

static const void *
block_of(const cel_node_t *node, cel_storage_t storage)
{
    switch (storage) {
    case CEL_IN_CONTENT:
        return cel_node_content(node);
    case CEL_IN_EXTRAS:
        return cel_node_extras(node);
    case CEL_IN_NODE:
        break;
    }
    return node;
}

cel_slot_t
cel_property_load(const cel_node_t *node, const cel_property_t *property)
{
    return read_slot(property, block_of(node, property->storage));
}

cel_value_t
cel_property_get(const cel_node_t *node, const cel_property_t *property)
{
    cel_slot_t slot = cel_property_load(node, property);

    return cel_slot_value(property, &slot);
}

static bool
holds(const cel_node_t *node, const cel_property_t *property, const cel_slot_t *slot)
{
    cel_slot_t held = cel_property_load(node, property);
    bool is_outline = property->type == CEL_TYPE_PATH || property->type == CEL_TYPE_CLIP;

    /* Comparing a built outline by its path data would mean writing that out. */
    if (is_outline && ((slot->path && !slot->path->source) || (held.path && !held.path->source)))
        return held.path == slot->path;
    return cel_value_equal(cel_slot_value(property, &held), cel_slot_value(property, slot));
}

bool
cel_property_is_default(const cel_node_t *node, const cel_property_t *property)
{
    if (!cel_property_applies(property, node->kind) ||
        (property->storage == CEL_IN_EXTRAS && !node->extras))
        return true;
    if (property->flags & CEL_PROPERTY_PLACES && cel_node_extras(node)->matrix)
        return true;
    cel_slot_t slot = cel_property_default(property);
    return holds(node, property, &slot);
}

static void *
edit_block(cel_node_t *node, cel_storage_t storage)
{
    switch (storage) {
    case CEL_IN_CONTENT:
        return cel_node_edit_content(node);
    case CEL_IN_EXTRAS:
        return cel_node_edit_extras(node);
    case CEL_IN_NODE:
        break;
    }
    return node;
}

static void
note_change(cel_node_t *node, const cel_property_t *property)
{
    if (property->dirties & CEL_DIRTY_LOCAL)
        cel_node_dirty(node, property->dirties);
    /* An include's anchor and size place its root. */
    if (node->kind == CEL_KIND_SCENE && property->storage == CEL_IN_CONTENT)
        cel_node_dirty(node, 0);
    if (property->dirties & CEL_DIRTY_ORDER && node->parent)
        cel_node_dirty_order(node->parent);
    if (property->storage == CEL_IN_NODE && property->offset == offsetof(cel_node_t, name))
        cel_node_touch_paths(node->parent);
    if (cel_node_follows_view(node))
        cel_node_mark_holders(node, CEL_MARK_MAY_FOLLOW_VIEW);
    cel_node_touch(node);
}

/* Most of what files and tracks store is numbers, which need none of the care that slots do. */
static bool
store_number(cel_node_t *node, const cel_property_t *property, double number)
{
    double held;

    memcpy(&held, (const char *)block_of(node, property->storage) + property->offset, sizeof held);
    if (held == number || (isnan(held) && isnan(number)))
        return true;
    char *block = edit_block(node, property->storage);
    if (!block)
        return false;
    memcpy(block + property->offset, &number, sizeof number);
    note_change(node, property);
    return true;
}

bool
cel_property_store(cel_node_t *node, const cel_property_t *property, const cel_slot_t *slot)
{
    if (property->flags & CEL_PROPERTY_PLACES)
        cel_node_unfold_matrix(node);
    if (property->type == CEL_TYPE_NUMBER || property->type == CEL_TYPE_ANGLE)
        return store_number(node, property, slot->number);
    if (holds(node, property, slot))
        return true;
    char *block = edit_block(node, property->storage);
    if (!block)
        return false;
    cel_slot_t old = cel_property_load(node, property);
    cel_slot_retain(property, slot);
    memcpy(block + property->offset, slot, cel_slot_size(property));
    cel_slot_release(property, &old);
    note_change(node, property);
    return true;
}

cel_status_t
cel_property_slot(const cel_property_t *property, cel_value_t value, cel_slot_t *slot,
                  cel_error_t *error)
{
    if (value.kind != CEL_VALUE_UNSET)
        return cel_slot_make(property, value, slot, error);
    *slot = cel_property_default(property);
    return CEL_OK;
}

cel_status_t
cel_property_set(cel_node_t *node, const cel_property_t *property, cel_value_t value,
                 cel_error_t *error)
{
    cel_slot_t slot;

    CEL_TRY(cel_property_slot(property, value, &slot, error));
    bool stored = cel_property_store(node, property, &slot);
    cel_slot_release(property, &slot);
    return stored ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_node_set(cel_node_t *node, const char *name, cel_value_t value, cel_error_t *error)
{
    const cel_property_t *property = cel_property_find(node->kind, name, error);

    if (!property)
        return CEL_ERROR_NOT_FOUND;
    if (property->flags & CEL_PROPERTY_READ_ONLY)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: cannot be changed once the scene is read",
                        name);
    return cel_error_in(error, cel_property_set(node, property, value, error), name);
}

cel_value_t
cel_node_get(const cel_node_t *node, const char *name)
{
    const cel_property_t *property = cel_property_of(node->kind, name);

    if (!property)
        return cel_unset();
    if (!(property->flags & CEL_PROPERTY_PLACES))
        return cel_property_get(node, property);

    cel_placement_t at = cel_node_placement(node);
    cel_extras_t skews = {.skew_x = at.skew_x, .skew_y = at.skew_y};
    return cel_property_get(&(cel_node_t){.extras = &skews,
                                          .x = at.x,
                                          .y = at.y,
                                          .rotation = at.rotation,
                                          .scale_x = at.scale_x,
                                          .scale_y = at.scale_y},
                            property);
}

cel_status_t
cel_node_read(const cel_node_t *node, const char *name, cel_value_t *value, cel_error_t *error)
{
    if (!cel_property_find(node->kind, name, error))
        return CEL_ERROR_NOT_FOUND;
    *value = cel_node_get(node, name);
    return CEL_OK;
}
