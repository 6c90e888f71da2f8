/* The text and XML forms, which have the same tags and attributes. */
#include "format/bmfont/read.h"

#include "base/text.h"
#include "format/xml.h"

#include <stdlib.h>

enum {
    MAX_TEXELS = 1 << 20,
    MAX_ATTRIBUTES = 32,
    LAST_CODE = 0x10ffff
};

typedef struct tag {
    const cel_bmfont_reader_t *reader;
    const char *name, **attributes; /* names and values in turn, up to a NULL */
    cel_status_t status;            /* the first failure */
} tag_t;

static const char *
text_of(const tag_t *tag, const char *name)
{
    for (const char **each = tag->attributes; *each; each += 2)
        if (strcmp(*each, name) == 0)
            return each[1];
    return NULL;
}

static double
optional(tag_t *tag, const char *name, double low, double high)
{
    const char *text = text_of(tag, name), *cursor = text;
    double number = 0;

    if (!text || (cel_scan_number(&cursor, &number) && !*cursor && number >= low && number <= high))
        return number;
    if (tag->status == CEL_OK)
        tag->status = CEL_FAIL(tag->reader->error, CEL_ERROR_FORMAT,
                               "%s %s: expected a number from %.0f to %.0f, not \"%s\"", tag->name,
                               name, low, high, cel_is_utf8(text) ? text : "?");
    return 0;
}

static double
needed(tag_t *tag, const char *name, double low, double high)
{
    if (!text_of(tag, name) && tag->status == CEL_OK)
        tag->status =
            CEL_FAIL(tag->reader->error, CEL_ERROR_FORMAT, "%s %s: is missing", tag->name, name);
    return optional(tag, name, low, high);
}

/* The fallback's is -1, which some tools write without its sign. */
static uint32_t
code_of(tag_t *tag, const char *name)
{
    double code = needed(tag, name, -1, UINT32_MAX);

    return code < 0 || code > LAST_CODE ? CEL_BMFONT_FALLBACK : (uint32_t)code;
}

static cel_status_t
read_char(tag_t *tag)
{
    cel_bmglyph_t glyph = {.code = code_of(tag, "id")};

    glyph.source.x = (int)needed(tag, "x", 0, MAX_TEXELS);
    glyph.source.y = (int)needed(tag, "y", 0, MAX_TEXELS);
    glyph.source.width = (int)needed(tag, "width", 0, MAX_TEXELS);
    glyph.source.height = (int)needed(tag, "height", 0, MAX_TEXELS);
    glyph.offset.x = optional(tag, "xoffset", -MAX_TEXELS, MAX_TEXELS);
    glyph.offset.y = optional(tag, "yoffset", -MAX_TEXELS, MAX_TEXELS);
    glyph.advance = needed(tag, "xadvance", -MAX_TEXELS, MAX_TEXELS);
    glyph.page = (uint32_t)optional(tag, "page", 0, MAX_TEXELS);
    CEL_TRY(tag->status);
    return CEL_PUSH(tag->reader->font->glyphs, glyph) ? CEL_OK
                                                      : cel_out_of_memory(tag->reader->error);
}

static cel_status_t
read_kerning(tag_t *tag)
{
    cel_bmkerning_t kerning = {.first = code_of(tag, "first")};

    kerning.second = code_of(tag, "second");
    kerning.amount = needed(tag, "amount", -MAX_TEXELS, MAX_TEXELS);
    CEL_TRY(tag->status);
    return CEL_PUSH(tag->reader->font->kernings, kerning) ? CEL_OK
                                                          : cel_out_of_memory(tag->reader->error);
}

static cel_status_t
read_common(tag_t *tag)
{
    cel_bmfont_t *font = tag->reader->font;

    font->line_height = needed(tag, "lineHeight", 1, MAX_TEXELS);
    font->base =
        text_of(tag, "base") ? needed(tag, "base", -MAX_TEXELS, MAX_TEXELS) : font->line_height;
    return optional(tag, "packed", 0, 1) > 0 ? cel_bmfont_refuse_packing(tag->reader) : tag->status;
}

static cel_status_t
read_tag(const cel_bmfont_reader_t *reader, const char *name, const char **attributes)
{
    tag_t tag = {reader, name, attributes, CEL_OK};

    if (strcmp(name, "char") == 0)
        return read_char(&tag);
    if (strcmp(name, "kerning") == 0)
        return read_kerning(&tag);
    if (strcmp(name, "common") == 0)
        return read_common(&tag);
    if (strcmp(name, "distanceField") == 0)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                        "is a distance field font, which celtree does not read");
    if (strcmp(name, "info") == 0)
        reader->font->size = optional(&tag, "size", -MAX_TEXELS, MAX_TEXELS);
    if (strcmp(name, "page") != 0)
        return tag.status;
    size_t id = (size_t)optional(&tag, "id", 0, MAX_TEXELS);
    CEL_TRY(tag.status);
    return cel_bmfont_add_page(reader, id, text_of(&tag, "file"));
}

/* Cuts off the word at the cursor, which ends at a space or at one of `ends`. */
static char *
take_word(char **cursor, const char *ends)
{
    char *word = *cursor + strspn(*cursor, " \t"), *end = word + strcspn(word, ends);

    *cursor = end + (*end != '\0');
    *end = '\0';
    return word;
}

/* Quotes are not escaped, so only one before a space or the line's end closes a value. */
static char *
take_value(char **cursor)
{
    if (**cursor != '"')
        return take_word(cursor, " \t");
    char *value = *cursor + 1, *end = value;
    while (*end && !(*end == '"' && (!end[1] || cel_is_space(end[1]))))
        end++;
    *cursor = end + (*end != '\0');
    *end = '\0';
    return value;
}

static cel_status_t
read_line(const cel_bmfont_reader_t *reader, char *line)
{
    const char *name = take_word(&line, " \t"), *attributes[2 * MAX_ATTRIBUTES + 1] = {0};

    for (size_t i = 0; *line && i + 1 < CEL_COUNT(attributes); i += 2) {
        attributes[i] = take_word(&line, "=");
        attributes[i + 1] = take_value(&line);
    }
    return read_tag(reader, name, attributes);
}

static cel_status_t
at_line(const cel_bmfont_reader_t *reader, cel_status_t status, size_t line)
{
    if (status != CEL_OK)
        cel_error_prefix(reader->error, "%s:%zu", reader->path, line);
    return status;
}

cel_status_t
cel_bmfont_read_text(const cel_bmfont_reader_t *reader, const char *data, size_t size)
{
    char *text = strndup(data, size);
    cel_status_t status = text ? CEL_OK : cel_out_of_memory(reader->error);
    size_t number = 1;

    for (char *line = text, *next; status == CEL_OK && *line; line = next) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        status = at_line(reader, read_line(reader, line), number++);
    }
    free(text);
    return status;
}

static cel_status_t
open_element(void *reader, const char *name, const char **attributes, size_t line)
{
    (void)line;
    return read_tag(reader, name, attributes);
}

cel_status_t
cel_bmfont_read_xml(const cel_bmfont_reader_t *reader, const char *data, size_t size)
{
    static const cel_xml_handlers_t handlers = {.open = open_element};

    return cel_xml_parse(data, size, reader->path, &handlers, (void *)reader, reader->error);
}
