#include "format/svg/rewrite.h"

#include "base/file.h"
#include "base/text.h"
#include "format/xml.h"

#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>

typedef struct rewriter {
    const cel_svg_source_t *source;
    cel_svg_text_t *text;
    uint64_t depth, switch_depth; /* the latter is that of the latest <switch> still open, or 0 */
    size_t style_start;           /* in the text, of the open <style>'s content */
    cel_error_t *error;
} rewriter_t;

static const char *
local_name(const char *name)
{
    const char *colon = strchr(name, ':');

    return colon ? colon + 1 : name;
}

static bool
is_named(const char *name, const char *local)
{
    return strcmp(local_name(name), local) == 0;
}

static const char *
find_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return NULL;
}

/* In pixels. NaN for a percentage, or for what is not a length. */
static double
read_length(const char *text)
{
    static const struct {
        const char *name;
        double pixels;
    } units[] = {{"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},  {"in", 96}, {"cm", 96 / 2.54},
                 {"mm", 96 / 25.4}, {"em", 16},        {"rem", 16}, {"ex", 8},  {"", 1}};
    size_t unit = 0;
    double number;

    if (!text)
        return NAN;
    cel_scan_space(&text);
    if (!cel_scan_number(&text, &number) || number < 0)
        return NAN;
    while (!cel_scan_word(&text, units[unit].name))
        unit++;
    cel_scan_space(&text);
    return *text ? NAN : number * units[unit].pixels;
}

static cel_point_t
read_size(const char **attributes)
{
    cel_point_t size = {read_length(find_attribute(attributes, "width")),
                        read_length(find_attribute(attributes, "height"))};
    const char *text = find_attribute(attributes, "viewBox");
    double box[4];

    for (int i = 0; i < 4; i++) {
        text = text ? text + strspn(text, " ,\t\r\n") : "";
        if (!cel_scan_number(&text, &box[i]) || (i >= 2 && box[i] <= 0))
            return size;
    }
    if (isnan(size.x))
        size.x = isnan(size.y) ? box[2] : size.y * box[2] / box[3];
    if (isnan(size.y))
        size.y = size.x * box[3] / box[2];
    return size;
}

static void
add_escaped(cel_buffer_t *xml, const char *text, size_t size, bool is_quoted)
{
    size_t done = 0;

    for (size_t i = 0; i < size; i++) {
        if (text[i] != '<' && text[i] != '>' && text[i] != '&' && !(is_quoted && text[i] == '"'))
            continue;
        cel_buffer_add(xml, text + done, i - done);
        cel_buffer_printf(xml, "&#%d;", text[i]);
        done = i + 1;
    }
    cel_buffer_add(xml, text + done, size - done);
}

static cel_status_t
add_attribute(rewriter_t *rewriter, const char *element, const char *name, const char *value)
{
    cel_buffer_t *xml = &rewriter->text->xml;
    const char *address = value + strspn(value, " "), *rest = address;
    bool is_link = is_named(name, "href") && !is_named(element, "a");

    cel_buffer_text(xml, " ");
    cel_buffer_text(xml, name);
    cel_buffer_text(xml, "=\"");
    if (is_link && (is_named(element, "image") || is_named(element, "feImage")) && *address &&
        *address != '#' && !cel_scan_word(&rest, "data:")) {
        CEL_TRY(cel_svg_embed_image(rewriter->source, address, rewriter->text, rewriter->error));
    } else {
        if (is_link)
            CEL_TRY(cel_svg_weigh_url(rewriter->source, address, rewriter->text, rewriter->error));
        add_escaped(xml, value, strlen(value), true);
        if (is_link)
            cel_svg_check_link(rewriter->source, address, strlen(address));
        else if (strchr(value, '('))
            cel_svg_check_style(rewriter->source, value);
    }
    cel_buffer_text(xml, "\"");
    rewriter->text->has_filters |=
        strcmp(name, "filter") == 0 || (strcmp(name, "style") == 0 && strstr(value, "filter"));
    return CEL_OK;
}

static void
note_element(rewriter_t *rewriter, const char *name)
{
    static const char *const undrawn[] = {"animate",       "animateMotion", "animateTransform",
                                          "foreignObject", "meshgradient",  "script",
                                          "set",           "textPath",      NULL};
    bool has_fallback = rewriter->switch_depth > 0 && rewriter->switch_depth + 1 == rewriter->depth;

    if (cel_word_index(undrawn, local_name(name)) >= 0 && !has_fallback)
        cel_warn(rewriter->source->context, "svg-unsupported", rewriter->source->name,
                 "<%s> is ignored", local_name(name));
    if (is_named(name, "switch"))
        rewriter->switch_depth = rewriter->depth;
    rewriter->text->has_text |= is_named(name, "text");
    rewriter->text->has_filters |= is_named(name, "filter");
}

/* XInclude would read a file, or fail for want of one. */
static const char *
written_name(const char *name)
{
    if (is_named(name, "feDropShadow"))
        return "feMerge";
    return is_named(name, "include") ? "desc" : name;
}

static void
copy_attribute(cel_buffer_t *xml, const char **attributes, const char *name, const char *otherwise)
{
    const char *given = find_attribute(attributes, name), *value = given ? given : otherwise;

    if (!value)
        return;
    cel_buffer_printf(xml, " %s=\"", name);
    add_escaped(xml, value, strlen(value), true);
    cel_buffer_text(xml, "\"");
}

/* librsvg 2.54 lacks feDropShadow, so it is spelt out in the steps that define it. */
static void
add_drop_shadow(cel_buffer_t *xml, const char **attributes)
{
    cel_buffer_text(xml, "<feOffset result='celtree-in'");
    copy_attribute(xml, attributes, "in", NULL);
    cel_buffer_text(xml, "/><feGaussianBlur");
    copy_attribute(xml, attributes, "stdDeviation", "2");
    cel_buffer_text(xml, "/><feOffset result='celtree-shadow'");
    copy_attribute(xml, attributes, "dx", "2");
    copy_attribute(xml, attributes, "dy", "2");
    cel_buffer_text(xml, "/><feFlood");
    copy_attribute(xml, attributes, "flood-color", NULL);
    copy_attribute(xml, attributes, "flood-opacity", NULL);
    copy_attribute(xml, attributes, "style", NULL);
    copy_attribute(xml, attributes, "class", NULL);
    cel_buffer_text(xml, "/><feComposite operator='in' in2='celtree-shadow'/><feMerge");
    copy_attribute(xml, attributes, "result", NULL);
    cel_buffer_text(xml, "><feMergeNode/><feMergeNode in='celtree-in'/>");
}

static cel_status_t
start_element(rewriter_t *rewriter, const char *name, const char **attributes)
{
    cel_buffer_t *xml = &rewriter->text->xml;

    if (rewriter->depth++ == 0) {
        if (!is_named(name, "svg"))
            return CEL_FAIL(rewriter->error, CEL_ERROR_FORMAT, "expected <svg>, not <%s>", name);
        rewriter->text->size = read_size(attributes);
    }
    CEL_TRY(cel_check_depth(rewriter->source->context, rewriter->depth, rewriter->error));
    note_element(rewriter, name);
    if (is_named(name, "feDropShadow")) {
        add_drop_shadow(xml, attributes);
        return CEL_OK;
    }
    cel_buffer_printf(xml, "<%s", written_name(name));
    for (; *attributes; attributes += 2)
        CEL_TRY(add_attribute(rewriter, name, attributes[0], attributes[1]));
    cel_buffer_text(xml, ">");
    if (is_named(name, "style"))
        rewriter->style_start = xml->size;
    return CEL_OK;
}

/* Entities and images make the text longer than the file. */
static cel_status_t
check_length(const rewriter_t *rewriter)
{
    const cel_buffer_t *xml = &rewriter->text->xml;

    return xml->failed
               ? cel_out_of_memory(rewriter->error)
               : cel_file_check_size("with its images and entities", xml->size,
                                     rewriter->source->context->max_file_bytes, rewriter->error);
}

static cel_status_t
on_start(void *rewriter, const char *name, const char **attributes, size_t line)
{
    (void)line;
    CEL_TRY(start_element(rewriter, name, attributes));
    return check_length(rewriter);
}

static cel_status_t
on_end(void *data, const char *name)
{
    rewriter_t *rewriter = data;
    cel_buffer_t *xml = &rewriter->text->xml;

    if (is_named(name, "style") && !xml->failed) {
        cel_svg_check_style(rewriter->source, xml->data + rewriter->style_start);
        rewriter->text->has_filters |= strstr(xml->data + rewriter->style_start, "filter") != NULL;
    }
    if (rewriter->switch_depth == rewriter->depth--)
        rewriter->switch_depth = 0;
    cel_buffer_printf(xml, "</%s>", written_name(name));
    return CEL_OK;
}

static cel_status_t
on_text(void *data, const char *text, size_t size)
{
    rewriter_t *rewriter = data;

    add_escaped(&rewriter->text->xml, text, size, false);
    return check_length(rewriter);
}

static void
on_instruction(void *data, const char *target, const char *content)
{
    const rewriter_t *rewriter = data;

    if (strcmp(target, "xml-stylesheet") == 0)
        cel_svg_check_link(rewriter->source, content, strlen(content));
}

static cel_status_t
parse(rewriter_t *rewriter, const char *data, size_t size)
{
    static const cel_xml_handlers_t handlers = {on_start, on_end, on_text, on_instruction};

    /* Authors' style sheets have no rules for <switch>. The font size is a browser's. */
    cel_buffer_text(&rewriter->text->xml,
                    "<svg xmlns='http://www.w3.org/2000/svg' "
                    "xmlns:xlink='http://www.w3.org/1999/xlink' font-size='16' "
                    "id='" CEL_SVG_FRAME "'><switch id='" CEL_SVG_VIEW "'>");
    CEL_TRY(
        cel_xml_parse(data, size, rewriter->source->name, &handlers, rewriter, rewriter->error));
    cel_buffer_text(&rewriter->text->xml, "</switch></svg>");
    return rewriter->text->xml.failed ? cel_out_of_memory(rewriter->error) : CEL_OK;
}

/* A .svgz file, whose last four bytes are its length when inflated. */
static cel_status_t
inflate(const cel_svg_source_t *source, cel_bytes_t *plain, cel_error_t *error)
{
    for (size_t i = 1; i <= 4; i++)
        plain->size = plain->size << 8 | (uint8_t)source->data[source->size - i];
    CEL_TRY(cel_file_check_size(source->name, plain->size, source->context->max_file_bytes, error));
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    plain->data = inflater ? malloc(plain->size + 1) : NULL;
    bool is_whole =
        plain->data && libdeflate_gzip_decompress(inflater, source->data, source->size, plain->data,
                                                  plain->size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    if (!plain->data)
        return cel_out_of_memory(error);
    return is_whole ? CEL_OK
                    : CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: the compressed SVG is damaged",
                               source->name);
}

cel_status_t
cel_svg_rewrite(const cel_svg_source_t *source, cel_svg_text_t *text, cel_error_t *error)
{
    rewriter_t rewriter = {.source = source, .text = text, .error = error};
    bool is_compressed = source->size > 4 && memcmp(source->data, "\x1f\x8b", 2) == 0;
    cel_bytes_t plain = {0};

    *text = (cel_svg_text_t){0};
    cel_status_t status = is_compressed ? inflate(source, &plain, error) : CEL_OK;
    if (status == CEL_OK)
        status = is_compressed ? parse(&rewriter, plain.data, plain.size)
                               : parse(&rewriter, source->data, source->size);
    free(plain.data);
    return status;
}

static cel_status_t
stop_at_root(void *is_svg, const char *name, const char **attributes, size_t line)
{
    (void)attributes;
    (void)line;
    *(bool *)is_svg = is_named(name, "svg");
    return CEL_ERROR_FORMAT;
}

bool
cel_svg_recognise(const char *data, size_t size)
{
    static const cel_xml_handlers_t handlers = {.open = stop_at_root};
    const size_t most = 1 << 16;
    bool is_svg = false;

    cel_xml_parse(data, size < most ? size : most, NULL, &handlers, &is_svg, NULL);
    return is_svg;
}
