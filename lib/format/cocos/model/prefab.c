#include "format/cocos/model/prefab.h"

#include "base/context.h"

typedef struct target {
    cocos_node_t *node;
    cocos_component_t *component;
} target_t;

/* One instance being set up. */
typedef struct instance {
    cocos_import_t *import;
    const cocos_document_t *document;
    const json_t *saved;
    cocos_node_t *root;
    uint64_t depth;
} instance_t;

static cocos_node_t *create_tree(cocos_import_t *import, const cocos_document_t *document,
                                 const json_t *saved, uint64_t depth);

static target_t
find_in_node(cocos_node_t *node, const char *id)
{
    if (strcmp(node->file_id, id) == 0 || strcmp(node->stub_id, id) == 0)
        return (target_t){node, NULL};
    for (size_t i = 0; i < node->components.count; i++) {
        cocos_component_t *component = &node->components.items[i];
        if (strcmp(
                cel_cocos_text(cel_cocos_follow(component->document, component->saved, "__prefab"),
                               "fileId", ""),
                id) == 0)
            return (target_t){node, component};
    }
    return (target_t){0};
}

/* Each of `ids` from `step` on enters a nested instance, but for the last, which names the target.
 */
static target_t
find_below(cocos_import_t *import, cocos_node_t *node, const json_t *ids, size_t step)
{
    const char *id = json_string_value(json_array_get(ids, step));
    target_t found = {0};

    if (!id || !*id ||
        !cel_cocos_spend(import, 4 * (1 + node->children.count) + 32 * node->components.count))
        return found;
    if (step + 1 == json_array_size(ids))
        found = find_in_node(node, id);
    for (size_t i = 0; i < node->children.count && !found.node; i++) {
        cocos_node_t *child = node->children.items[i];
        if (!*child->instance_id)
            found = find_below(import, child, ids, step);
        else if (strcmp(child->instance_id, id) == 0)
            found = find_below(import, child, ids, step + 1);
    }
    return found;
}

/* The editor keeps changes to what a prefab no longer has, so finding nothing is no fault. */
static target_t
find_target(const instance_t *instance, const json_t *target_info)
{
    return find_below(instance->import, instance->root, json_object_get(target_info, "localID"), 0);
}

static void
add_children(cocos_import_t *import, cocos_node_t *node, const cocos_document_t *document,
             const json_t *holder, const char *key, uint64_t depth)
{
    for (size_t i = 0; i < cel_cocos_count(holder, key) && cocos_ok(import); i++) {
        const json_t *child = cel_cocos_item(document, holder, key, i);
        if (json_is_object(child))
            cel_cocos_node_append(import, node, create_tree(import, document, child, depth + 1));
    }
}

static void
add_components(cocos_import_t *import, cocos_node_t *node, const cocos_document_t *document,
               const json_t *holder, const char *key)
{
    for (size_t i = 0; i < cel_cocos_count(holder, key); i++)
        cel_cocos_node_add_component(import, node, document,
                                     cel_cocos_item(document, holder, key, i));
}

static void
mount_children(const instance_t *instance, const json_t *change, target_t target)
{
    uint64_t depth = instance->depth;

    for (const cocos_node_t *above = target.node; above != instance->root; above = above->parent)
        depth++;
    add_children(instance->import, target.node, instance->document, change, "nodes", depth);
}

static void
remove_component(const instance_t *instance, const json_t *change, target_t target)
{
    (void)instance, (void)change;
    if (target.component)
        cel_cocos_node_remove_component(target.node, target.component);
}

static void
mount_components(const instance_t *instance, const json_t *change, target_t target)
{
    add_components(instance->import, target.node, instance->document, change, "components");
}

static void
override_property(const instance_t *instance, const json_t *change, target_t target)
{
    const json_t *path = json_object_get(change, "propertyPath");
    const char *key = json_string_value(json_array_get(path, 0)),
               *member = json_string_value(json_array_get(path, 1));

    if (key && json_array_size(path) == (member ? 2 : 1))
        cel_cocos_assign(instance->import, target.node, target.component, key, member,
                         json_object_get(change, "value"));
}

static void
apply_changes(const instance_t *instance, const char *key,
              void (*apply)(const instance_t *, const json_t *, target_t))
{
    for (size_t i = 0; i < cel_cocos_count(instance->saved, key) && cocos_ok(instance->import);
         i++) {
        const json_t *change = cel_cocos_item(instance->document, instance->saved, key, i);
        const json_t *info = cel_cocos_follow(instance->document, change, "targetInfo");
        target_t target = find_target(instance, info ? info : change);
        if (target.node)
            apply(instance, change, target);
    }
}

static cocos_node_t *
create_instance(cocos_import_t *import, const cocos_document_t *document, const json_t *stub,
                uint64_t depth)
{
    const cocos_document_t *prefab = cel_cocos_prefab_of(import, document, stub);
    cocos_node_t *root = prefab
                             ? create_tree(import, prefab, cel_cocos_document_root(prefab), depth)
                             : cel_cocos_node_create(import, stub);
    instance_t instance = {import, document, cel_cocos_instance_of(document, stub), root, depth};

    if (!root)
        return NULL;
    root->stub = stub;
    root->stub_id = cel_cocos_text(cel_cocos_follow(document, stub, "_prefab"), "fileId", "");
    root->instance_id = cel_cocos_text(instance.saved, "fileId", "");
    apply_changes(&instance, "mountedChildren", mount_children);
    apply_changes(&instance, "removedComponents", remove_component);
    apply_changes(&instance, "mountedComponents", mount_components);
    apply_changes(&instance, "propertyOverrides", override_property);
    return root;
}

static cocos_node_t *
create_tree(cocos_import_t *import, const cocos_document_t *document, const json_t *saved,
            uint64_t depth)
{
    if (!cocos_ok(import) ||
        !cocos_check(import, cel_check_depth(import->context, depth, import->error)))
        return NULL;
    if (cel_cocos_instance_of(document, saved))
        return create_instance(import, document, saved, depth);
    cocos_node_t *node = cel_cocos_node_create(import, saved);
    if (!node)
        return NULL;
    node->file_id = cel_cocos_text(cel_cocos_follow(document, saved, "_prefab"), "fileId", "");
    add_components(import, node, document, saved, "_components");
    add_children(import, node, document, saved, "_children", depth);
    return node;
}

cocos_node_t *
cel_cocos_instantiate(cocos_import_t *import, const cocos_document_t *document)
{
    return create_tree(import, document, cel_cocos_document_root(document), 0);
}
