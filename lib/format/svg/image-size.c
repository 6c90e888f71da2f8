/* librsvg decodes an SVG's images whatever their size, so their headers are read first. */
#include "base/base64.h"
#include "base/text.h"
#include "format/svg/rewrite.h"

static unsigned
big_endian(const uint8_t *bytes, int count)
{
    unsigned number = 0;

    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

static cel_point_t
jpeg_size(const uint8_t *bytes, size_t size)
{
    for (size_t at = 2; at + 9 <= size;) {
        uint8_t marker = bytes[at + 1];
        if (bytes[at] != 0xff || marker == 0xff || marker <= 1 ||
            (marker >= 0xd0 && marker <= 0xd9))
            at++;
        else if (marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
            return (cel_point_t){big_endian(bytes + at + 7, 2), big_endian(bytes + at + 5, 2)};
        else
            at += 2 + (size_t)big_endian(bytes + at + 2, 2);
    }
    return (cel_point_t){0, 0};
}

static cel_point_t
declared_size(const uint8_t *bytes, size_t size)
{
    if (size >= 24 && memcmp(bytes, "\x89PNG", 4) == 0)
        return (cel_point_t){big_endian(bytes + 16, 4), big_endian(bytes + 20, 4)};
    if (size >= 10 && memcmp(bytes, "GIF8", 4) == 0)
        return (cel_point_t){bytes[6] | bytes[7] << 8, bytes[8] | bytes[9] << 8};
    return size >= 2 && big_endian(bytes, 2) == 0xffd8 ? jpeg_size(bytes, size)
                                                       : (cel_point_t){0, 0};
}

cel_status_t
cel_svg_weigh_image(const cel_svg_source_t *source, const char *data, size_t size,
                    cel_svg_text_t *text, cel_error_t *error)
{
    cel_point_t sides = declared_size((const uint8_t *)data, size);

    if (sides.x == 0 || sides.y == 0)
        return CEL_OK;
    CEL_TRY(cel_check_size(source->context, "image", sides.x, sides.y, error));
    text->image_bytes += 4 * sides.x * sides.y;
    return cel_check_memory(source->context, text->image_bytes, error);
}

cel_status_t
cel_svg_weigh_url(const cel_svg_source_t *source, const char *address, cel_svg_text_t *text,
                  cel_error_t *error)
{
    const char *digits = cel_scan_word(&address, "data:") ? strchr(address, ',') : NULL;
    cel_buffer_t image = {0};

    if (!digits)
        return CEL_OK;
    /* What comes before a stray character is header enough. */
    cel_base64_decode(&image, digits + 1);
    cel_status_t status = image.failed
                              ? cel_out_of_memory(error)
                              : cel_svg_weigh_image(source, image.data, image.size, text, error);
    cel_buffer_finish(&image);
    return status;
}
