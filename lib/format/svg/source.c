#include "format/svg/source.h"

#include "base/file.h"
#include "base/text.h"
#include "geom/box.h"
#include "geom/length.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    LARGEST_SIDE = 1000000
};

const char *
cel_svg_local_name(const char *name)
{
    const char *colon = strchr(name, ':');

    return colon ? colon + 1 : name;
}

const char *
cel_svg_find_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (**attributes == *name && strcmp(*attributes, name) == 0)
            return attributes[1];
    return NULL;
}

/* In pixels. NaN for a percentage, or for what is not a length. */
static double
read_side(const char *text)
{
    double side;

    if (!text)
        return NAN;
    cel_scan_space(&text);
    if (!cel_scan_length(&text, CEL_DEFAULT_EM, &side) && !cel_scan_number(&text, &side))
        return NAN;
    cel_scan_space(&text);
    return *text || side < 0 ? NAN : side;
}

bool
cel_svg_read_view_box(const char *text, cel_box_t *box)
{
    double n[4];

    for (int i = 0; i < 4; i++) {
        text = text ? text + strspn(text, " ,\t\r\n") : "";
        if (!cel_scan_number(&text, &n[i]) || (i >= 2 && n[i] < 0))
            return false;
    }
    *box = (cel_box_t){n[0], n[1], n[0] + n[2], n[1] + n[3]};
    return true;
}

cel_status_t
cel_svg_check_size(cel_point_t size, cel_error_t *error)
{
    if (size.x > LARGEST_SIDE || size.y > LARGEST_SIDE)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "%g px is past the limit of %d a side for an SVG",
                        fmax(size.x, size.y), LARGEST_SIDE);
    return CEL_OK;
}

cel_status_t
cel_svg_read_size(const char *name, const char **attributes, cel_point_t *size, cel_error_t *error)
{
    double width = read_side(cel_svg_find_attribute(attributes, "width")),
           height = read_side(cel_svg_find_attribute(attributes, "height"));
    cel_box_t box;

    if (strcmp(cel_svg_local_name(name), "svg") != 0)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "expected <svg>, not <%s>", name);
    if (cel_svg_read_view_box(cel_svg_find_attribute(attributes, "viewBox"), &box) &&
        box.right > box.left && box.bottom > box.top) {
        double across = box.right - box.left, down = box.bottom - box.top;
        if (isnan(width))
            width = isnan(height) ? across : height * across / down;
        if (isnan(height))
            height = width * down / across;
    }
    if (width == 0 || height == 0)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "states a width or a height of 0");
    *size = (cel_point_t){width < 1 ? 1 : round(width), height < 1 ? 1 : round(height)};
    return cel_svg_check_size(*size, error);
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
cel_svg_parse(const cel_svg_source_t *source, const cel_xml_handlers_t *handlers, void *data,
              cel_error_t *error)
{
    cel_bytes_t plain = {0};

    if (source->size <= 4 || memcmp(source->data, "\x1f\x8b", 2) != 0)
        return cel_xml_parse(source->data, source->size, source->name, handlers, data, error);
    cel_status_t status = inflate(source, &plain, error);
    if (status == CEL_OK)
        status = cel_xml_parse(plain.data, plain.size, source->name, handlers, data, error);
    free(plain.data);
    return status;
}

static cel_status_t
stop_at_root(void *is_svg, const char *name, const char **attributes, size_t line)
{
    (void)attributes;
    (void)line;
    *(bool *)is_svg = strcmp(cel_svg_local_name(name), "svg") == 0;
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
