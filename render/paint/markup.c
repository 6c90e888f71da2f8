#include "paint/markup.h"

#include "base/text.h"

#include <expat.h>
#include <stdlib.h>

#define OBJECT_REPLACEMENT "\xef\xbf\xbc"

typedef struct reader {
    cel_styled_text_t *styled;
    CEL_ARRAY(cel_span_t) open; /* never empty */
    bool changed;               /* the next letter starts a span */
    cel_status_t status;
    cel_error_t *error;
} reader_t;

typedef enum kind {
    NUMBER,
    LENGTH,
    FLAG,
    COLOR,
    RECTANGLE
} kind_t;

static const struct attribute {
    const char *tag, *name;
    kind_t kind;
    size_t offset;
} attributes[] = {
    {"span", "fill", COLOR, offsetof(cel_span_t, piece_style.fill)},
    {"span", "stroke", COLOR, offsetof(cel_span_t, piece_style.stroke)},
    {"span", "lineWidth", LENGTH, offsetof(cel_span_t, piece_style.line_width)},
    {"span", "size", LENGTH, offsetof(cel_span_t, size)},
    {"span", "weight", LENGTH, offsetof(cel_span_t, weight)},
    {"span", "italic", FLAG, offsetof(cel_span_t, italic)},
    {"span", "underline", LENGTH, offsetof(cel_span_t, underline)},
    {"span", "baselineShift", NUMBER, offsetof(cel_span_t, baseline_shift)},
    {"span", "padding", LENGTH, offsetof(cel_span_t, padding)},
    {"img", "source", RECTANGLE, offsetof(cel_span_t, image.source)},
    {"img", "rotated", FLAG, offsetof(cel_span_t, image.rotated)},
    {"img", "x", NUMBER, offsetof(cel_span_t, image.x)},
    {"img", "y", NUMBER, offsetof(cel_span_t, image.y)},
    {"img", "width", LENGTH, offsetof(cel_span_t, image.width)},
    {"img", "height", LENGTH, offsetof(cel_span_t, image.height)},
};

static bool
read_rectangle(const char *text, double *numbers)
{
    for (int i = 0; i < 4; i++, cel_scan_space(&text))
        if (!cel_scan_number(&text, &numbers[i]) ||
            numbers[i] != cel_clamp(floor(numbers[i]), 0, 1e6))
            return false;
    return !*text;
}

/* NULL if the text fits, and otherwise what would. */
static const char *
read_value(kind_t kind, const char *text, void *field)
{
    cel_brush_t *brush = field;

    switch (kind) {
    case NUMBER:
        return cel_scan_number(&text, field) && !*text ? NULL : "a number";
    case LENGTH:
        return cel_scan_number(&text, field) && !*text && *(double *)field >= 0
                   ? NULL
                   : "a number of at least 0";
    case FLAG:
        *(bool *)field = strcmp(text, "true") == 0;
        return *(bool *)field || strcmp(text, "false") == 0 ? NULL : "true or false";
    case COLOR:
        brush->set = cel_color_parse(text, &brush->color);
        return brush->set ? NULL : "a CSS colour";
    case RECTANGLE:
        break;
    }
    return read_rectangle(text, field) ? NULL : "x, y, width and height in whole pixels";
}

static cel_status_t
read_attribute(cel_span_t *span, const char *tag, const char *name, const char *value,
               cel_error_t *error)
{
    for (size_t i = 0; i < CEL_COUNT(attributes); i++) {
        if (strcmp(attributes[i].tag, tag) != 0 || strcmp(attributes[i].name, name) != 0)
            continue;
        const char *expected =
            read_value(attributes[i].kind, value, (char *)span + attributes[i].offset);
        return expected ? CEL_FAIL(error, CEL_ERROR_FORMAT, "<%s> %s: expected %s, not \"%s\"", tag,
                                   name, expected, value)
                        : CEL_OK;
    }
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "<%s> has no attribute \"%s\"", tag, name);
}

static void
on_text(void *data, const char *text, int size)
{
    reader_t *reader = data;

    if (reader->status != CEL_OK)
        return;
    cel_span_t span = reader->open.items[reader->open.count - 1];
    span.start = reader->styled->letters.size;
    if (reader->changed && !CEL_PUSH(reader->styled->spans, span))
        reader->status = cel_out_of_memory(reader->error);
    cel_buffer_add(&reader->styled->letters, text, (size_t)size);
    reader->changed = false;
}

static void
on_start(void *data, const char *tag, const char **pairs)
{
    reader_t *reader = data;

    if (reader->status != CEL_OK)
        return;
    cel_span_t span = reader->open.items[reader->open.count - 1];
    bool is_image = strcmp(tag, "img") == 0;
    if (!is_image && strcmp(tag, "span") != 0)
        reader->status =
            CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "expected <span> or <img>, not <%s>", tag);
    for (; *pairs && reader->status == CEL_OK; pairs += 2)
        reader->status = read_attribute(&span, tag, pairs[0], pairs[1], reader->error);
    span.image.present = is_image;
    if (reader->status == CEL_OK && !CEL_PUSH(reader->open, span))
        reader->status = cel_out_of_memory(reader->error);
    reader->changed = true;
    if (is_image)
        on_text(reader, OBJECT_REPLACEMENT, sizeof OBJECT_REPLACEMENT - 1);
}

static void
on_end(void *data, const char *tag)
{
    reader_t *reader = data;

    (void)tag;
    reader->open.count -= reader->status == CEL_OK;
    reader->changed = true;
}

/* Inside an element of our own, the text can declare no entity. */
static void
parse(reader_t *reader, const char *markup)
{
    const char *const parts[] = {"<span>", markup, "</span>"};
    XML_Parser parser = XML_ParserCreate("UTF-8");
    bool parsed = parser;

    if (parser) {
        XML_SetUserData(parser, reader);
        XML_SetElementHandler(parser, on_start, on_end);
        XML_SetCharacterDataHandler(parser, on_text);
    }
    for (size_t i = 0; i < CEL_COUNT(parts) && parsed; i++)
        parsed = XML_Parse(parser, parts[i], (int)strlen(parts[i]), i + 1 == CEL_COUNT(parts)) ==
                 XML_STATUS_OK;
    enum XML_Error problem = parser ? XML_GetErrorCode(parser) : XML_ERROR_NO_MEMORY;
    if (problem == XML_ERROR_NO_MEMORY)
        reader->status = cel_out_of_memory(reader->error);
    else if (!parsed && reader->status == CEL_OK)
        reader->status =
            CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                     "expected XML, with &lt; for < and &amp; for &: %s", XML_ErrorString(problem));
    XML_ParserFree(parser);
}

static cel_status_t
find_image(cel_lookup_t *lookup, const char *file, cel_inline_image_t *image, cel_error_t *error)
{
    if (!file)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "<img> needs the node to have an inlineImage");
    cel_numbers_t *source = cel_shared_create(sizeof *source + sizeof image->source, NULL);
    if (!source)
        return cel_out_of_memory(error);
    source->count = CEL_COUNT(image->source);
    memcpy(source->items, image->source, sizeof image->source);
    cel_status_t status =
        cel_lookup_texture(lookup,
                           &(cel_sprite_t){.image = file,
                                           .source = image->source[2] > 0 ? source : NULL,
                                           .rotated = image->rotated},
                           &image->texture, error);
    cel_shared_release(source);
    if (status != CEL_OK || !image->texture)
        return status;
    image->width = isnan(image->width) ? image->texture->texels.width : image->width;
    image->height = isnan(image->height) ? image->texture->texels.height : image->height;
    image->y = isnan(image->y) ? -image->height : image->y;
    return CEL_OK;
}

cel_status_t
cel_styled_text_read(cel_styled_text_t *styled, const cel_lookup_t *lookup,
                     const cel_text_content_t *text, cel_error_t *error)
{
    const cel_span_t plain = {.piece_style.line_width = 1,
                              .size = NAN,
                              .weight = NAN,
                              .underline = text->underline,
                              .image = {.y = NAN, .width = NAN, .height = NAN}};
    reader_t reader = {.styled = styled, .changed = true, .error = error};
    /* The caller's key is in use. */
    cel_lookup_t images = {.assets = lookup->assets, .scene = lookup->scene};

    *styled = (cel_styled_text_t){0};
    if (!CEL_PUSH(reader.open, plain))
        return cel_out_of_memory(error);
    if (text->markup)
        parse(&reader, text->text);
    else
        on_text(&reader, text->text, (int)strlen(text->text));
    free(reader.open.items);
    for (size_t i = 0; i < styled->spans.count && reader.status == CEL_OK; i++)
        if (styled->spans.items[i].image.present)
            reader.status = find_image(&images, text->image, &styled->spans.items[i].image, error);
    cel_buffer_finish(&images.key);
    return styled->letters.failed ? cel_out_of_memory(error)
                                  : cel_error_in(error, reader.status, "markup");
}

void
cel_styled_text_finish(cel_styled_text_t *styled)
{
    for (size_t i = 0; i < styled->spans.count; i++)
        cel_shared_release(styled->spans.items[i].image.texture);
    free(styled->spans.items);
    cel_buffer_finish(&styled->letters);
}

const cel_span_t *
cel_styled_text_span(const cel_styled_text_t *styled, size_t offset)
{
    size_t low = 0, high = styled->spans.count;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(styled->spans.items[middle].start <= offset ? &low : &high) = middle;
    }
    return &styled->spans.items[low];
}
