/* Passes a Starling file on by the element, and a property list as a tree. */
#include "format/atlas/read.h"

#include "base/buffer.h"
#include "format/xml.h"

enum {
    MAX_PLIST_DEPTH = 32
};

typedef struct xml {
    cel_atlas_reader_t *reader;
    bool has_root, is_plist;
    json_t
        *open[MAX_PLIST_DEPTH]; /* the containers being filled; the first is a list around it all */
    size_t depth;
    cel_buffer_t text, key;
    json_t *mesh; /* the texts of the elements in the current sprite, by name */
} xml_t;

static bool
is_container(const char *element)
{
    return strcmp(element, "dict") == 0 || strcmp(element, "array") == 0;
}

/* The last value of a repeated key counts, as in Cocos. Earlier ones move to keys of their own. */
static bool
set_aside(json_t *dictionary, const char *key)
{
    json_t *earlier = json_object_get(dictionary, key);
    cel_buffer_t other = {0};

    if (!earlier)
        return true;
    cel_buffer_printf(&other, "%s%c%zu", key, CEL_JSON_REPEAT, json_object_size(dictionary));
    bool is_done = !other.failed && json_object_set_nocheck(dictionary, other.data, earlier) == 0;
    cel_buffer_finish(&other);
    return is_done;
}

/* Takes `value`, even on failure. */
static cel_status_t
add_value(xml_t *xml, json_t *value)
{
    json_t *parent = xml->open[xml->depth];
    const char *key = xml->key.data ? xml->key.data : "";
    bool is_kept = set_aside(parent, key);
    int failed = json_is_array(parent) ? json_array_append_new(parent, value)
                                       : json_object_set_new_nocheck(parent, key, value);

    return failed || !is_kept || xml->key.failed || xml->text.failed
               ? cel_out_of_memory(xml->reader->error)
               : CEL_OK;
}

static cel_status_t
open_element(void *data, const char *name, const char **attributes, size_t line)
{
    xml_t *xml = data;

    (void)line;
    if (!xml->has_root) {
        xml->has_root = true;
        xml->is_plist = strcmp(name, "plist") == 0;
        if (!xml->is_plist && strcmp(name, "TextureAtlas") != 0)
            return CEL_FAIL(xml->reader->error, CEL_ERROR_FORMAT,
                            "expected <plist> or <TextureAtlas>, not <%s>", name);
    }
    cel_buffer_truncate(&xml->text, 0);
    if (!xml->is_plist)
        return cel_read_starling_element(xml->reader, name, attributes);
    if (!is_container(name))
        return CEL_OK;
    if (xml->depth + 1 == MAX_PLIST_DEPTH)
        return CEL_FAIL(xml->reader->error, CEL_ERROR_LIMIT,
                        "past the limit of %d levels of nesting depth", MAX_PLIST_DEPTH);
    json_t *container = strcmp(name, "dict") == 0 ? json_object() : json_array();
    CEL_TRY(add_value(xml, container));
    xml->open[++xml->depth] = container;
    return CEL_OK;
}

/* TexturePacker's generic XML has a sprite's polygon in elements inside it. */
static cel_status_t
close_starling_element(xml_t *xml, const char *name, const char *text)
{
    cel_atlas_reader_t *reader = xml->reader;

    if (strcmp(name, "SubTexture") != 0 && strcmp(name, "sprite") != 0)
        return xml->text.failed ||
                       json_object_set_new_nocheck(xml->mesh, name, json_string_nocheck(text)) != 0
                   ? cel_out_of_memory(reader->error)
                   : CEL_OK;
    if (reader->newest)
        CEL_TRY(cel_reader_read_mesh(reader, xml->mesh, reader->newest));
    json_object_clear(xml->mesh);
    return CEL_OK;
}

static cel_status_t
close_element(void *data, const char *name)
{
    xml_t *xml = data;
    const char *text = xml->text.data ? xml->text.data : "";

    if (!xml->is_plist)
        return close_starling_element(xml, name, text);
    if (is_container(name)) {
        xml->depth--;
    } else if (strcmp(name, "key") == 0) {
        cel_buffer_truncate(&xml->key, 0);
        cel_buffer_text(&xml->key, text);
    } else if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0) {
        return add_value(xml, json_boolean(*name == 't'));
    } else if (strcmp(name, "plist") != 0) {
        return add_value(xml, json_string_nocheck(text));
    }
    return CEL_OK;
}

static cel_status_t
add_text(void *data, const char *text, size_t size)
{
    xml_t *xml = data;

    cel_buffer_add(&xml->text, text, size);
    return CEL_OK;
}

cel_status_t
cel_read_xml_atlas(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    static const cel_xml_handlers_t handlers = {open_element, close_element, add_text, NULL};
    xml_t xml = {.reader = reader, .open = {json_array()}, .mesh = json_object()};
    cel_status_t status = xml.open[0] && xml.mesh ? cel_xml_parse(text, size, reader->path,
                                                                  &handlers, &xml, reader->error)
                                                  : cel_out_of_memory(reader->error);

    if (status == CEL_OK && xml.is_plist)
        status = cel_read_plist_atlas(reader, json_array_get(xml.open[0], 0));
    json_decref(xml.open[0]);
    json_decref(xml.mesh);
    cel_buffer_finish(&xml.text);
    cel_buffer_finish(&xml.key);
    return status;
}
