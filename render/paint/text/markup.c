#include "paint/text/markup.h"

#include "base/text.h"
#include "format/xml.h"

#include <stdlib.h>

#define OBJECT_REPLACEMENT "\xef\xbf\xbc"

typedef struct reader {
    cel_styled_text_t *styled;
    CEL_ARRAY(cel_span_t) open; /* never empty */
    bool changed;               /* the next letter starts a span */
    bool refused;               /* a tag, in XML that is sound so far */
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

static cel_status_t
add_text(void *data, const char *text, size_t size)
{
    reader_t *reader = data;
    cel_span_t span = reader->open.items[reader->open.count - 1];

    span.start = reader->styled->letters.size;
    if (reader->changed && !CEL_PUSH(reader->styled->spans, span))
        return cel_out_of_memory(reader->error);
    cel_buffer_add(&reader->styled->letters, text, size);
    reader->changed = false;
    return CEL_OK;
}

static cel_status_t
open_span(void *data, const char *tag, const char **pairs, size_t line)
{
    reader_t *reader = data;
    cel_span_t span = reader->open.items[reader->open.count - 1];

    (void)line;
    reader->refused = true;
    span.image.present = strcmp(tag, "img") == 0;
    if (!span.image.present && strcmp(tag, "span") != 0)
        return CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "expected <span> or <img>, not <%s>", tag);
    for (; *pairs; pairs += 2)
        CEL_TRY(read_attribute(&span, tag, pairs[0], pairs[1], reader->error));
    reader->refused = false;
    if (!CEL_PUSH(reader->open, span))
        return cel_out_of_memory(reader->error);
    reader->changed = true;
    return span.image.present ? add_text(reader, OBJECT_REPLACEMENT, sizeof OBJECT_REPLACEMENT - 1)
                              : CEL_OK;
}

static cel_status_t
close_span(void *data, const char *tag)
{
    reader_t *reader = data;

    (void)tag;
    reader->open.count--;
    reader->changed = true;
    return CEL_OK;
}

/* Inside an element of our own, the text can declare no entity. */
static cel_status_t
parse(reader_t *reader, const char *markup)
{
    static const cel_xml_handlers_t handlers = {open_span, close_span, add_text, NULL};
    cel_buffer_t xml = {0};

    cel_buffer_printf(&xml, "<span>%s</span>", markup);
    cel_status_t status =
        xml.failed ? cel_out_of_memory(reader->error)
                   : cel_xml_parse(xml.data, xml.size, NULL, &handlers, reader, reader->error);
    cel_buffer_finish(&xml);
    if (status == CEL_ERROR_FORMAT && !reader->refused)
        cel_error_prefix(reader->error, "write &lt; for < and &amp; for &");
    return status;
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

static bool
read_plainly(cel_styled_text_t *styled, const char *text, const cel_span_t *span)
{
    cel_buffer_text(&styled->letters, text);
    styled->spans.items = malloc(sizeof *span);
    if (styled->spans.items)
        styled->spans.items[styled->spans.count++] = *span;
    return styled->spans.items && !styled->letters.failed;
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
    if (!text->markup)
        return read_plainly(styled, text->text, &plain) ? CEL_OK : cel_out_of_memory(error);
    if (!CEL_PUSH(reader.open, plain))
        return cel_out_of_memory(error);
    cel_status_t status = parse(&reader, text->text);
    free(reader.open.items);
    for (size_t i = 0; i < styled->spans.count && status == CEL_OK; i++)
        if (styled->spans.items[i].image.present)
            status = find_image(&images, text->image, &styled->spans.items[i].image, error);
    cel_buffer_finish(&images.key);
    return styled->letters.failed ? cel_out_of_memory(error)
                                  : cel_error_in(error, status, "markup");
}

void
cel_styled_text_finish(cel_styled_text_t *styled)
{
    for (size_t i = 0; i < styled->spans.count; i++)
        cel_shared_release(styled->spans.items[i].image.texture);
    free(styled->spans.items);
    cel_buffer_finish(&styled->letters);
}
