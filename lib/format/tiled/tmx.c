/* Tiled's XML, as the tree that its JSON would be. */
#include "format/tiled/tiled.h"

#include "base/text.h"
#include "format/xml.h"

#include <stdlib.h>

typedef enum role {
    LISTED, /* an item in its parent's list `key` */
    MEMBER, /* its parent's member `key` */
    MERGED, /* its attributes and children are its parent's */
    IMAGE,  /* the same, under other names */
    CELL
} role_t;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order makes the rows short */
static const struct rule {
    const char *parents, *name;
    role_t role;
    const char *key, *type, *text_key;
    bool is_fact; /* no picture depends on it */
} rules[] = {
    {" data chunk ", "tile", CELL},
    {" objectgroup ", "object", LISTED, "objects"},
    {" map group ", "layer", LISTED, "layers", "tilelayer"},
    {" map group ", "objectgroup", LISTED, "layers", "objectgroup"},
    {" map group ", "imagelayer", LISTED, "layers", "imagelayer"},
    {" map group ", "group", LISTED, "layers", "group"},
    {" map ", "tileset", LISTED, "tilesets"},
    {" template ", "tileset", MEMBER, "tileset"},
    {" template ", "object", MEMBER, "object"},
    {" layer ", "data", MERGED, .text_key = "data"},
    {" data ", "chunk", LISTED, "chunks", .text_key = "data"},
    {" tileset ", "tile", LISTED, "tiles"},
    {" tileset ", "tileoffset", MEMBER, "tileoffset"},
    {" tileset tile imagelayer ", "image", IMAGE},
    {" image ", "data", MEMBER, "embedded", .text_key = "data"},
    {" tile ", "animation", MERGED},
    {" animation ", "frame", LISTED, "animation"},
    {" object ", "ellipse", MEMBER, "ellipse"},
    {" object ", "capsule", MEMBER, "capsule"},
    {" object ", "point", MEMBER, "point"},
    {" object ", "polygon", MEMBER, "polygon"},
    {" object ", "polyline", MEMBER, "polyline"},
    {" object ", "text", MEMBER, "text", .text_key = "text"},
    {" map tileset tile layer objectgroup imagelayer group object property item wangset wangcolor ",
     "properties", MERGED, .is_fact = true},
    {" properties ", "property", LISTED, "properties", .text_key = "text"},
    {" property item ", "item", LISTED, "items", .text_key = "text"},
    {" tile ", "objectgroup", MEMBER, "objectgroup", .is_fact = true},
    {" tileset ", "wangsets", MERGED, .is_fact = true},
    {" wangsets ", "wangset", LISTED, "wangsets"},
    {" wangset ", "wangcolor", LISTED, "colors"},
};

typedef struct element {
    json_t *object;
    const char *text_key;
    char name[16]; /* between spaces */
} element_t;

typedef struct converter {
    const cel_context_t *context;
    json_t *top;
    CEL_ARRAY(element_t) open;
    size_t ignored_depth;
    bool keeps_facts;
    cel_buffer_t text;
    cel_error_t *error;
} converter_t;

static const char *
image_key(const char *attribute)
{
    static const char *const attributes[] = {"source", "width", "height", "trans", NULL},
                             *const keys[] = {"image", "imagewidth", "imageheight",
                                              "transparentcolor"};
    int index = cel_word_index(attributes, attribute);

    return index >= 0 ? keys[index] : NULL;
}

static bool
add_attributes(json_t *object, const char **attributes, role_t role)
{
    for (; *attributes; attributes += 2) {
        const char *key = role == IMAGE ? image_key(attributes[0]) : attributes[0];
        if (key && json_object_set_new_nocheck(object, key, json_string_nocheck(attributes[1])))
            return false;
    }
    return true;
}

/* The object that an element's attributes go in; NULL when out of memory. */
static json_t *
attach(json_t *parent, const struct rule *rule, size_t line)
{
    if (rule->role == MERGED || rule->role == IMAGE)
        return parent;
    if (rule->role == LISTED && !json_is_array(json_object_get(parent, rule->key)) &&
        json_object_set_new(parent, rule->key, json_array()))
        return NULL;
    json_t *object = json_pack("{sI}", MAP_LINE_KEY, (json_int_t)line);
    int failed = rule->role == LISTED
                     ? json_array_append_new(json_object_get(parent, rule->key), object)
                     : json_object_set_new(parent, rule->key, object);
    return failed ? NULL : object;
}

static void
add_cell(converter_t *converter, const char **attributes)
{
    while (*attributes && strcmp(*attributes, "gid") != 0)
        attributes += 2;
    cel_buffer_printf(&converter->text, "%s,", *attributes ? attributes[1] : "0");
}

static const struct rule *
find_rule(const element_t *parent, const char *name, bool keeps_facts)
{
    for (size_t i = 0; i < CEL_COUNT(rules); i++)
        if (strcmp(name, rules[i].name) == 0 && strstr(rules[i].parents, parent->name))
            return keeps_facts || !rules[i].is_fact ? &rules[i] : NULL;
    return NULL;
}

static cel_status_t
open_element(void *data, const char *name, const char **attributes, size_t line)
{
    converter_t *converter = data;
    const element_t *parent =
        converter->open.count ? &converter->open.items[converter->open.count - 1] : NULL;
    const struct rule top = {.role = MERGED, .type = name},
                      *rule = parent ? find_rule(parent, name, converter->keeps_facts) : &top;

    if (converter->ignored_depth > 0 || !rule || rule->role == CELL) {
        if (converter->ignored_depth++ == 0 && rule)
            add_cell(converter, attributes);
        return CEL_OK;
    }
    CEL_TRY(cel_check_depth(converter->context, converter->open.count, converter->error));
    if (!parent)
        converter->top = json_pack("{sI}", MAP_LINE_KEY, (json_int_t)line);
    element_t element = {attach(parent ? parent->object : converter->top, rule, line),
                         rule->text_key, ""};
    snprintf(element.name, sizeof element.name, " %s ", name);
    cel_buffer_truncate(&converter->text, 0);
    if (!element.object || !add_attributes(element.object, attributes, rule->role) ||
        (rule->type && json_object_set_new(element.object, "type", json_string(rule->type))) ||
        !CEL_PUSH(converter->open, element))
        return cel_out_of_memory(converter->error);
    return CEL_OK;
}

static cel_status_t
close_element(void *data, const char *name)
{
    converter_t *converter = data;
    cel_buffer_t *text = &converter->text;

    (void)name;
    if (converter->ignored_depth > 0) {
        converter->ignored_depth--;
        return CEL_OK;
    }
    const element_t *element = &converter->open.items[--converter->open.count];
    if (text->failed || (element->text_key &&
                         json_object_set_new(element->object, element->text_key,
                                             json_string_nocheck(text->data ? text->data : ""))))
        return cel_out_of_memory(converter->error);
    cel_buffer_truncate(text, 0);
    return CEL_OK;
}

static cel_status_t
add_text(void *data, const char *text, size_t size)
{
    converter_t *converter = data;

    if (converter->ignored_depth == 0 && converter->open.count > 0 &&
        converter->open.items[converter->open.count - 1].text_key)
        cel_buffer_add(&converter->text, text, size);
    return CEL_OK;
}

cel_status_t
cel_tiled_parse_xml(const cel_context_t *context, const char *text, size_t size, const char *path,
                    bool keeps_facts, json_t **json, cel_error_t *error)
{
    static const cel_xml_handlers_t handlers = {open_element, close_element, add_text, NULL};
    converter_t converter = {.context = context, .keeps_facts = keeps_facts, .error = error};
    cel_status_t status = cel_xml_parse(text, size, path, &handlers, &converter, error);

    if (status == CEL_OK)
        *json = converter.top;
    else
        json_decref(converter.top);
    free(converter.open.items);
    cel_buffer_finish(&converter.text);
    return status;
}

bool
cel_tiled_starts_with_element(const char *text, size_t size, const char *name)
{
    const char *end = text + size, *at = memchr(text, '<', size < 64 ? size : 64);
    size_t length = strlen(name);

    while (at && end - at > 1 && (at[1] == '?' || at[1] == '!'))
        at = memchr(at + 1, '<', (size_t)(end - at - 1));
    return at && (size_t)(end - at) > length + 1 && memcmp(at + 1, name, length) == 0 &&
           cel_is_space(at[length + 1]);
}
