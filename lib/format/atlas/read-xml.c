/* Runs expat, passing a Starling file on by the element and a property list as a tree. */
#include "format/atlas/read.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"

#include <expat.h>
#include <limits.h>

enum {
    MAX_PLIST_DEPTH = 32
};

typedef struct xml {
    cel_atlas_reader_t *reader;
    XML_Parser parser;
    cel_status_t status;
    bool has_root, is_plist;
    json_t
        *open[MAX_PLIST_DEPTH]; /* the containers being filled; the first is a list around it all */
    size_t depth;
    cel_buffer_t text, key;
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
open_element(xml_t *xml, const char *name, const char **attributes)
{
    if (!xml->has_root) {
        xml->has_root = true;
        xml->is_plist = strcmp(name, "plist") == 0;
        if (!xml->is_plist && strcmp(name, "TextureAtlas") != 0)
            return CEL_FAIL(xml->reader->error, CEL_ERROR_FORMAT,
                            "expected <plist> or <TextureAtlas>, not <%s>", name);
    }
    if (!xml->is_plist)
        return cel_read_starling_element(xml->reader, name, attributes);
    cel_buffer_truncate(&xml->text, 0);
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

static cel_status_t
close_plist_element(xml_t *xml, const char *name)
{
    const char *text = xml->text.data ? xml->text.data : "";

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

static void
note_outcome(xml_t *xml, cel_status_t status)
{
    xml->status = status;
    if (status != CEL_OK)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void
on_start(void *data, const char *name, const char **attributes)
{
    xml_t *xml = data;

    if (xml->status == CEL_OK)
        note_outcome(xml, open_element(xml, name, attributes));
}

static void
on_end(void *data, const char *name)
{
    xml_t *xml = data;

    if (xml->status == CEL_OK && xml->is_plist)
        note_outcome(xml, close_plist_element(xml, name));
}

static void
on_text(void *data, const char *text, int size)
{
    xml_t *xml = data;

    if (xml->is_plist)
        cel_buffer_add(&xml->text, text, (size_t)size);
}

/* XML allows nothing before its declaration, but some packers put blank lines or a comment there.
 */
static size_t
preamble_size(const char *text, size_t size)
{
    size_t at = 0;

    for (;;) {
        while (at < size && cel_is_space(text[at]))
            at++;
        if (size - at >= 5 && memcmp(text + at, "<?xml", 5) == 0)
            return at;
        const char *end = size - at >= 4 && memcmp(text + at, "<!--", 4) == 0
                              ? memmem(text + at, size - at, "-->", 3)
                              : NULL;
        if (!end)
            return 0;
        at = (size_t)(end - text) + 3;
    }
}

static cel_status_t
parse(xml_t *xml, const char *text, size_t size)
{
    cel_error_t *error = xml->reader->error;
    size_t skipped = preamble_size(text, size);

    CEL_TRY(cel_file_check_size(xml->reader->path, size, INT_MAX, error));
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    if (XML_Parse(xml->parser, text + skipped, (int)(size - skipped), XML_TRUE) == XML_STATUS_OK)
        return xml->is_plist ? cel_read_plist_atlas(xml->reader, json_array_get(xml->open[0], 0))
                             : CEL_OK;
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return cel_out_of_memory(error);
    if (xml->status == CEL_OK)
        xml->status = CEL_FAIL(
            error, CEL_ERROR_FORMAT, "expected XML%s: %s",
            code == XML_ERROR_INVALID_TOKEN ? " in UTF-8 or the encoding that it declares" : "",
            XML_ErrorString(code));
    size_t line = XML_GetCurrentLineNumber(xml->parser);
    for (size_t i = 0; i < skipped; i++)
        line += text[i] == '\n';
    cel_error_prefix(error, "%s:%zu", xml->reader->path, line);
    return xml->status;
}

/* The text has bytes, not 16-bit units, whatever a declaration from before its conversion says. */
static const char *
true_encoding(const char *text, size_t size)
{
    const char *end = memmem(text, size, "?>", 2);
    size_t length = end ? (size_t)(end - text) : 0;

    return memmem(text, length, "UTF-16", 6) || memmem(text, length, "utf-16", 6) ? "UTF-8" : NULL;
}

cel_status_t
cel_read_xml_atlas(cel_atlas_reader_t *reader, const char *text, size_t size)
{
    xml_t xml = {.reader = reader,
                 .parser = XML_ParserCreate(true_encoding(text, size)),
                 .open = {json_array()}};
    cel_status_t status =
        xml.parser && xml.open[0] ? parse(&xml, text, size) : cel_out_of_memory(reader->error);

    XML_ParserFree(xml.parser);
    json_decref(xml.open[0]);
    cel_buffer_finish(&xml.text);
    cel_buffer_finish(&xml.key);
    return status;
}
