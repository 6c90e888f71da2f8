/* The picture that a browser first shows of a PNG, which need not be the one in its IDAT chunks. */
#include "image/decode.h"
#include "image/exif.h"
#include "image/png.h"

enum {
    HEADER_SIZE = 13,
    FRAME_CONTROL_SIZE = 26,
    SEQUENCE_NUMBER_SIZE = 4,
    SIDES_SIZE = 8
};

static cel_status_t
fail_first_frame(cel_error_t *error)
{
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "the PNG is damaged in its animation's first frame");
}

/* Makes a still PNG of the frame that `control` begins, in a file whose header is known to be good.
 */
static cel_status_t
extract_frame(const uint8_t *data, size_t size, const cel_png_chunk_t *control, cel_buffer_t *png,
              cel_error_t *error)
{
    static const char *const shared[] = {"PLTE", "tRNS"};
    uint8_t header[HEADER_SIZE];
    cel_png_chunk_t chunk;

    if (!cel_png_find_chunk(data, size, "IHDR", &chunk))
        return fail_first_frame(error);
    memcpy(header, chunk.content, sizeof header);
    memcpy(header, control->content + SEQUENCE_NUMBER_SIZE, SIDES_SIZE);
    cel_buffer_text(png, CEL_PNG_SIGNATURE);
    cel_png_add_chunk(png, "IHDR", header, sizeof header);
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        if (cel_png_find_chunk(data, size, shared[i], &chunk))
            cel_png_add_chunk(png, shared[i], chunk.content, chunk.size);
    for (chunk = *control;
         cel_png_chunk_at(chunk.next, data + size, &chunk) && !cel_png_chunk_is(&chunk, "fcTL");) {
        if (!cel_png_chunk_is(&chunk, "fdAT"))
            continue;
        if (chunk.size < SEQUENCE_NUMBER_SIZE || !cel_png_chunk_is_intact(&chunk))
            return fail_first_frame(error);
        cel_png_add_chunk(png, "IDAT", chunk.content + SEQUENCE_NUMBER_SIZE,
                          chunk.size - SEQUENCE_NUMBER_SIZE);
    }
    cel_png_add_end(png);
    return png->failed ? cel_out_of_memory(error) : CEL_OK;
}

/* Replaces the default image by the first frame, which may cover only a part of it. */
static cel_status_t
read_first_frame(const cel_context_t *context, const uint8_t *data, size_t size, cel_image_t *image,
                 cel_error_t *error)
{
    cel_png_chunk_t control = {.next = data + CEL_PNG_SIGNATURE_SIZE};
    cel_buffer_t png = {0};
    cel_image_t *frame = NULL;

    do {
        /* An animation without frames is shown as its default image. */
        if (!cel_png_chunk_at(control.next, data + size, &control))
            return CEL_OK;
    } while (!cel_png_chunk_is(&control, "fcTL"));
    if (control.size != FRAME_CONTROL_SIZE || !cel_png_chunk_is_intact(&control))
        return fail_first_frame(error);
    const uint8_t *sides = control.content + SEQUENCE_NUMBER_SIZE, *corner = sides + SIDES_SIZE;
    int64_t left = cel_png_number_at(corner), top = cel_png_number_at(corner + 4);
    if (left + cel_png_number_at(sides) > image->width ||
        top + cel_png_number_at(sides + 4) > image->height)
        return fail_first_frame(error);

    cel_status_t status = extract_frame(data, size, &control, &png, error);
    if (status == CEL_OK)
        status = cel_png_decode_stored(context, (const uint8_t *)png.data, png.size, &frame, error);
    memset(image->pixels, 0, cel_image_bytes(image));
    for (int y = 0; frame && y < frame->height; y++)
        memcpy(cel_image_at(image, (int)left, (int)top + y), cel_image_at(frame, 0, y),
               4 * (size_t)frame->width);
    cel_image_destroy(frame);
    cel_buffer_finish(&png);
    return status;
}

/* As in Chromium, an eXIf chunk that is damaged or follows the pixels does not count. */
static cel_status_t
turn_upright(const uint8_t *data, size_t size, cel_image_t **image, cel_error_t *error)
{
    cel_image_t *stored = *image;
    cel_orientation_t orientation;
    cel_png_chunk_t exif;

    if (!cel_png_find_chunk(data, size, "eXIf", &exif) || !cel_png_chunk_is_intact(&exif) ||
        !cel_exif_orientation(exif.content, exif.size, &orientation) ||
        !(orientation.mirror_x || orientation.mirror_y || orientation.swap))
        return CEL_OK;
    CEL_TRY(cel_image_reserve(orientation.swap ? stored->height : stored->width,
                              orientation.swap ? stored->width : stored->height, 0, image, error));
    for (int row = 0; row < stored->height; row++)
        cel_orient_row(orientation, cel_image_at(stored, 0, row), row, *image);
    cel_image_destroy(stored);
    return CEL_OK;
}

cel_status_t
cel_png_decode(const cel_context_t *context, const uint8_t *data, size_t size, cel_image_t **image,
               cel_error_t *error)
{
    cel_image_t *decoded;
    cel_png_chunk_t chunk;

    CEL_TRY(cel_png_decode_stored(context, data, size, &decoded, error));
    bool is_hidden = cel_png_find_chunk(data, size, "acTL", &chunk) &&
                     !cel_png_find_chunk(data, size, "fcTL", &chunk);
    cel_status_t status =
        is_hidden ? read_first_frame(context, data, size, decoded, error) : CEL_OK;
    if (status == CEL_OK)
        status = turn_upright(data, size, &decoded, error);
    return cel_decode_finish(status, decoded, image);
}
