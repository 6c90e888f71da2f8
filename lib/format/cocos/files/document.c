#include "format/cocos/files/document.h"

#include "base/context.h"
#include "base/filename.h"
#include "format/cocos/files/asset.h"

/* A generous guess at the memory that a component or an override takes. */
enum {
    OBJECT_BYTES = 256
};

/* What a value stands for: the object that a reference names (NULL if none), or else itself. */
static json_t *
resolve(const cocos_document_t *document, json_t *value)
{
    if (!json_object_get(value, "__id__"))
        return value;
    int id = cel_cocos_integer(value, "__id__", -1);
    return id < 0 ? NULL : json_array_get(document->objects, (size_t)id);
}

json_t *
cel_cocos_follow(const cocos_document_t *document, const json_t *object, const char *key)
{
    return resolve(document, json_object_get(object, key));
}

json_t *
cel_cocos_item(const cocos_document_t *document, const json_t *object, const char *key,
               size_t index)
{
    return resolve(document, json_array_get(json_object_get(object, key), index));
}

size_t
cel_cocos_count(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

json_t *
cel_cocos_document_root(const cocos_document_t *document)
{
    const json_t *asset = json_array_get(document->objects, 0);
    json_t *root =
        cel_cocos_follow(document, asset, cel_cocos_is(asset, "cc.Prefab") ? "data" : "scene");

    return json_is_object(root) ? root : NULL;
}

json_t *
cel_cocos_instance_of(const cocos_document_t *document, const json_t *node)
{
    const json_t *info = cel_cocos_follow(document, node, "_prefab");
    json_t *instance = cel_cocos_follow(document, info, "instance");

    return json_is_object(instance) && !json_object_get(json_object_get(info, "asset"), "__id__")
               ? instance
               : NULL;
}

cocos_document_t *
cel_cocos_prefab_of(cocos_import_t *import, const cocos_document_t *document, const json_t *node)
{
    const char *uuid = cel_cocos_uuid(cel_cocos_follow(document, node, "_prefab"), "asset");

    return cel_cocos_asset_document(import, uuid ? uuid : "a prefab with no uuid", "cc.Prefab");
}

typedef struct survey {
    cocos_import_t *import;
    cocos_document_t *document;
    cel_map_t seen;
} survey_t;

static bool survey_document(cocos_import_t *import, cocos_document_t *document, uint64_t depth);
static void survey_children(survey_t *survey, const json_t *holder, const char *key,
                            uint64_t depth);

static bool
refuse(cocos_import_t *import, const cocos_document_t *document, cel_status_t status,
       const char *reason)
{
    cel_error_set(import->error, status, "%s", reason);
    if (document->file)
        cel_error_prefix(import->error, "%s", document->file);
    return cocos_check(import, status);
}

static bool
add_cost(survey_t *survey, uint64_t nodes, double bytes)
{
    cocos_import_t *import = survey->import;

    survey->document->node_count += nodes;
    survey->document->bytes += bytes;
    return cocos_ok(import) &&
           cocos_check(import, cel_check_nodes(import->context, survey->document->node_count,
                                               import->error)) &&
           cocos_check(import,
                       cel_check_memory(import->context, survey->document->bytes, import->error));
}

static double
text_bytes(const json_t *object, const char *key)
{
    return (double)json_string_length(json_object_get(object, key));
}

/* Adds the cost of each object in a list, with that of the text in its field `text_key`. */
static void
survey_list(survey_t *survey, const json_t *holder, const char *key, const char *text_key)
{
    for (size_t i = 0; i < cel_cocos_count(holder, key); i++) {
        const json_t *object = cel_cocos_item(survey->document, holder, key, i);
        bool becomes_node =
            cel_cocos_uuid(object, "_spriteFrame") || cel_cocos_is(object, "cc.Label");
        if (!add_cost(survey, becomes_node, OBJECT_BYTES + text_bytes(object, text_key)))
            return;
    }
}

static void
survey_instance(survey_t *survey, const json_t *node, const json_t *instance, uint64_t depth)
{
    const cocos_document_t *document = survey->document;
    cocos_document_t *prefab = cel_cocos_prefab_of(survey->import, document, node);

    if (prefab && survey_document(survey->import, prefab, depth + 1))
        add_cost(survey, prefab->node_count - 1, prefab->bytes);
    survey_list(survey, instance, "propertyOverrides", "value");
    survey_list(survey, instance, "removedComponents", "");
    for (size_t i = 0;
         i < cel_cocos_count(instance, "mountedComponents") && add_cost(survey, 0, OBJECT_BYTES);
         i++)
        survey_list(survey, cel_cocos_item(document, instance, "mountedComponents", i),
                    "components", "_string");
    for (size_t i = 0;
         i < cel_cocos_count(instance, "mountedChildren") && add_cost(survey, 0, OBJECT_BYTES); i++)
        survey_children(survey, cel_cocos_item(document, instance, "mountedChildren", i), "nodes",
                        depth);
}

static void
survey_node(survey_t *survey, json_t *node, uint64_t depth)
{
    cocos_import_t *import = survey->import;
    const json_t *instance = cel_cocos_instance_of(survey->document, node);
    uintptr_t identity = (uintptr_t)node;

    if (json_object_get(node, "_trs") || json_object_get(node, "_position") ||
        json_object_get(node, "_contentSize")) {
        refuse(import, survey->document, CEL_ERROR_FORMAT,
               "is a Cocos Creator 2.x file; only 3.x files can be read");
        return;
    }
    if (cel_map_get(&survey->seen, &identity, sizeof identity)) {
        refuse(import, survey->document, CEL_ERROR_CYCLE,
               "a node has two parents, or is part of a cycle");
        return;
    }
    if (!cocos_allocated(import, cel_map_put(&survey->seen, &identity, sizeof identity, node)) ||
        !cocos_check(import, cel_check_depth(import->context, depth, import->error)) ||
        !add_cost(survey, 1, text_bytes(node, "_name")))
        return;
    if (instance) {
        survey_instance(survey, node, instance, depth);
    } else {
        survey_list(survey, node, "_components", "_string");
        survey_children(survey, node, "_children", depth);
    }
}

static void
survey_children(survey_t *survey, const json_t *holder, const char *key, uint64_t depth)
{
    for (size_t i = 0; i < cel_cocos_count(holder, key) && add_cost(survey, 0, OBJECT_BYTES); i++) {
        json_t *child = cel_cocos_item(survey->document, holder, key, i);
        if (json_is_object(child))
            survey_node(survey, child, depth + 1);
        else if (!json_is_null(child))
            refuse(survey->import, survey->document, CEL_ERROR_FORMAT,
                   "a child's __id__ names no node");
    }
}

static bool
survey_document(cocos_import_t *import, cocos_document_t *document, uint64_t depth)
{
    survey_t survey = {.import = import, .document = document};
    json_t *root = cel_cocos_document_root(document);

    if (document->survey == COCOS_SURVEYED)
        return cocos_ok(import);
    if (document->survey == COCOS_SURVEYING)
        return refuse(import, document, CEL_ERROR_CYCLE,
                      "is part of a prefab cycle: it contains itself");
    if (!root)
        return refuse(import, document, CEL_ERROR_FORMAT,
                      "expected a Cocos Creator scene or prefab, with a root node");
    document->survey = COCOS_SURVEYING;
    survey_node(&survey, root, depth);
    document->survey = COCOS_SURVEYED;
    cel_map_finish(&survey.seen, NULL);
    return cocos_ok(import);
}

bool
cel_cocos_document_survey(cocos_import_t *import, cocos_document_t *document)
{
    return survey_document(import, document, 0);
}
