/* PATH.PROPERTY=VALUE. */
#include "base/text.h"
#include "format/scene-read.h"
#include "scene/include.h"

#include <stdlib.h>

static bool
is_key(const char *name)
{
    return cel_property_named(name) || cel_property_is_object(name);
}

/* Names and properties may both hold dots, so the longest known property wins. */
static char *
split_property(char *target)
{
    if (is_key(target))
        return target;
    for (char *dot = strchr(target, '.'); dot; dot = strchr(dot + 1, '.'))
        if (is_key(dot + 1))
            return dot + 1;
    return NULL;
}

/* Text that happens to be JSON, such as a score of 100, is still text unless it is quoted. */
static json_t *
parse_value(const cel_property_t *property, const char *text)
{
    bool is_text = property && (property->type == CEL_TYPE_TEXT || property->type == CEL_TYPE_FILE);
    json_t *json;

    cel_status_t status = cel_json_parse(text, strlen(text), "", &json, NULL);
    if (status == CEL_ERROR_MEMORY || (status == CEL_OK && (!is_text || json_is_string(json))))
        return json;
    json_decref(json);
    return json_string(text);
}

static cel_status_t
set_value(const cel_json_source_t *source, cel_node_t *node, const char *name, const char *text,
          cel_error_t *error)
{
    bool is_object = cel_property_is_object(name);
    const cel_property_t *property = is_object ? NULL : cel_property_find(node->kind, name, error);

    if (!property && !is_object)
        return CEL_ERROR_NOT_FOUND;
    if (property && property->flags & CEL_PROPERTY_READ_ONLY)
        return cel_node_set(node, name, cel_text(text), error);
    json_t *json = parse_value(property, text);
    if (!json && cel_is_utf8(text))
        return cel_out_of_memory(error);
    if (!json)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: expected UTF-8", name);
    cel_status_t status =
        property ? cel_json_read_property(source, json, CEL_PLACE_FILE(name), property, node, error)
                 : cel_json_read_object(source, json, CEL_PLACE_FILE(name), name, node, error);
    json_decref(json);
    if (status != CEL_ERROR_FORMAT)
        return status;
    if (error)
        error->status = CEL_ERROR_ARGUMENT;
    return CEL_ERROR_ARGUMENT;
}

/* Has the include's `set` say what the property or object `name` of `node` now is. */
static bool
record(cel_node_t *include, const char *path, cel_node_t *node, const char *name)
{
    CEL_FOR_EACH_PROPERTY (property, node->kind)
        if ((strcmp(property->name, name) == 0 || cel_property_member(property, name)) &&
            !cel_include_add_change(
                include, (cel_change_t){path, property, cel_property_load(node, property)}))
            return false;
    cel_include_accept(include, node);
    return true;
}

static cel_status_t
assign(const cel_json_source_t *source, cel_node_t *node, const char *name, const char *text,
       cel_error_t *error)
{
    cel_node_t *include = cel_include_around(node);
    const char *path = include ? cel_include_path(include, node) : NULL;
    cel_status_t status =
        include && !path ? cel_out_of_memory(error) : set_value(source, node, name, text, error);

    if (status == CEL_OK && include && !record(include, path, node, name))
        status = cel_out_of_memory(error);
    cel_shared_release(path);
    return status;
}

/* Cuts `text` in place. Names and values may hold "=" too: the first that ends a property counts.
 */
static cel_status_t
split_and_assign(const cel_json_source_t *source, cel_node_t *root, char *text, cel_node_t **node,
                 cel_error_t *error)
{
    char *equals = strchr(text, '='), *name = NULL;

    for (char *each = equals; each && !name; each = strchr(each + 1, '=')) {
        *each = '\0';
        name = split_property(text);
        *each = '=';
        if (name)
            equals = each;
    }
    if (!equals)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected PATH.PROPERTY=VALUE");
    *equals = '\0';
    if (!name)
        name = strrchr(text, '.') ? strrchr(text, '.') + 1 : text;
    if (name != text)
        name[-1] = '\0';
    *node = cel_node_find(root, name != text ? text : "", error);
    return *node ? assign(source, *node, name, equals + 1, error) : CEL_ERROR_NOT_FOUND;
}

cel_status_t
cel_assign(const cel_json_source_t *source, cel_node_t *root, const char *assignment,
           cel_node_t **node, cel_error_t *error)
{
    char *text = strdup(assignment);
    cel_status_t status =
        text ? split_and_assign(source, root, text, node, error) : cel_out_of_memory(error);

    free(text);
    return status;
}

cel_status_t
cel_scene_assign(cel_scene_t *scene, const char *assignment, cel_error_t *error)
{
    cel_node_t *node;

    CEL_TRY(cel_assign(&(cel_json_source_t){&scene->context, ""}, scene->root, assignment, &node,
                       error));
    if (node->kind == CEL_KIND_SCENE)
        CEL_TRY(cel_includes_refresh(scene, error));
    cel_scene_aim(scene);
    return CEL_OK;
}
