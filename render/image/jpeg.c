#include "base/memory.h"
#include "image/decode.h"
#include "image/exif.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

/* These need stdio.h first. */
#include <jerror.h>
#include <jpeglib.h>

/* Encoders write about ten. Each costs a pass over the image, however few its bytes. */
enum {
    MAX_SCANS = 256
};

typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    cel_image_t *image;
    cel_status_t status;
    cel_error_t *error;
} reader_t;

static void
fail(j_common_ptr jpeg)
{
    reader_t *reader = jpeg->client_data;
    char reason[JMSG_LENGTH_MAX];

    jpeg->err->format_message(jpeg, reason);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        reader->status = cel_out_of_memory(reader->error);
    else
        reader->status = CEL_FAIL(
            reader->error, CEL_ERROR_FORMAT, "the JPEG is damaged or of an unsupported kind: %s",
            jpeg->err->msg_code == JWRN_JPEG_EOF ? "it is cut short" : reason);
    longjmp(reader->escape, 1);
}

/* After most warnings libjpeg goes on with invented pixels. */
static void
hear_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                       code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
                       code == JWRN_BOGUS_ICC;

    if (level < 0 && !is_harmless)
        fail(jpeg);
}

static void
limit_scans(j_common_ptr jpeg)
{
    reader_t *reader = jpeg->client_data;

    if (reader->jpeg.input_scan_number <= MAX_SCANS)
        return;
    reader->status = CEL_FAIL(reader->error, CEL_ERROR_LIMIT,
                              "the JPEG is past the limit of %d scans", MAX_SCANS);
    longjmp(reader->escape, 1);
}

static cel_orientation_t
find_orientation(j_decompress_ptr jpeg)
{
    static const char prefix[] = "Exif\0";
    cel_orientation_t orientation = {0};

    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->marker == JPEG_APP0 + 1 && marker->data_length > sizeof prefix &&
            memcmp(marker->data, prefix, sizeof "Exif") == 0 &&
            cel_exif_orientation(marker->data + sizeof prefix, marker->data_length - sizeof prefix,
                                 &orientation))
            break;
    return orientation;
}

/* Inks are stored inverted, as Photoshop writes them and browsers read them. */
static void
convert_cmyk(uint8_t *pixel, int count)
{
    for (; count > 0; count--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
        pixel[3] = 255;
    }
}

static void
read_rows(j_decompress_ptr jpeg, cel_orientation_t orientation, cel_image_t *image)
{
    int width = (int)jpeg->output_width, height = (int)jpeg->output_height;
    JSAMPARRAY rows =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * jpeg->output_width, 1);

    for (int row = 0; row < height; row++) {
        JSAMPROW pixels =
            cel_orientation_turns(orientation) ? rows[0] : cel_image_at(image, 0, row);
        jpeg_read_scanlines(jpeg, &pixels, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            convert_cmyk(pixels, width);
        if (pixels == rows[0])
            cel_orient_row(orientation, pixels, NULL, row, image);
    }
}

static cel_status_t
read_profile(j_decompress_ptr jpeg, const cel_profile_t **profile, cel_error_t *error)
{
    cel_profile_kind_t samples = jpeg->num_components == 4   ? CEL_PROFILE_CMYK
                                 : jpeg->num_components == 1 ? CEL_PROFILE_GREY
                                                             : CEL_PROFILE_RGB;
    JOCTET *icc;
    unsigned size;

    if (!jpeg_read_icc_profile(jpeg, &icc, &size))
        return CEL_OK;
    cel_status_t status = cel_profile_from_icc(icc, size, samples, profile, error);
    free(icc);
    return status;
}

/* Keeps the file for a PDF or an SVG to store as it is, if their viewers would show it rightly. */
static cel_status_t
keep_file(reader_t *reader, cel_orientation_t orientation, const uint8_t *data, size_t size)
{
    J_COLOR_SPACE space = reader->jpeg.jpeg_color_space;

    if (cel_orientation_turns(orientation) || reader->jpeg.arith_code ||
        (space != JCS_GRAYSCALE && space != JCS_YCbCr))
        return CEL_OK;
    cel_bytes_t *file = cel_shared_create(sizeof *file + size, NULL);
    if (!file)
        return cel_out_of_memory(reader->error);
    *file = (cel_bytes_t){memcpy(file + 1, data, size), size};
    reader->image->jpeg = file;
    return CEL_OK;
}

static cel_status_t
read_image(reader_t *reader, const cel_context_t *context, const uint8_t *data, size_t size)
{
    j_decompress_ptr jpeg = &reader->jpeg;

    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, data, size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, TRUE);

    cel_orientation_t orientation = find_orientation(jpeg);
    int width = (int)jpeg->image_width, height = (int)jpeg->image_height;
    CEL_TRY(cel_image_allocate(context, orientation.swap ? height : width,
                               orientation.swap ? width : height, &reader->image, reader->error));
    /* Between scans, libjpeg keeps two bytes for each sample. */
    if (jpeg_has_multiple_scans(jpeg))
        CEL_TRY(cel_check_memory(context, (4.0 + 2 * jpeg->num_components) * width * height,
                                 reader->error));
    CEL_TRY(read_profile(jpeg, &reader->image->profile, reader->error));
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    read_rows(jpeg, orientation, reader->image);
    return keep_file(reader, orientation, data, size);
}

/* Apart from its caller, whose locals a jump would leave undefined. */
static void
try_reading(reader_t *reader, const cel_context_t *context, const uint8_t *data, size_t size)
{
    if (setjmp(reader->escape) == 0)
        reader->status = read_image(reader, context, data, size);
}

cel_status_t
cel_jpeg_decode(const cel_context_t *context, const uint8_t *data, size_t size, cel_image_t **image,
                cel_error_t *error)
{
    reader_t reader = {.progress.progress_monitor = limit_scans, .error = error};

    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = fail;
    reader.errors.emit_message = hear_message;
    try_reading(&reader, context, data, size);
    jpeg_destroy_decompress(&reader.jpeg);
    return cel_decode_finish(reader.status, reader.image, image);
}
