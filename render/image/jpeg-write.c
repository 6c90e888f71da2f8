#include "image/encoder.h"
#include "image/image.h"

#include <setjmp.h>
#include <stdio.h>

/* These need stdio.h first. */
#include <jerror.h>
#include <jpeglib.h>

enum {
    DEFAULT_QUALITY = 90,
    FULL_CHROMA_QUALITY = 90 /* from here on, coloured edges are worth their bytes */
};

typedef struct compressor {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    JOCTET piece[4096];
    cel_buffer_t *bytes;
    jmp_buf escape;
    cel_status_t status;
    cel_error_t *error;
} compressor_t;

static void
fail(j_common_ptr jpeg)
{
    compressor_t *compressor = jpeg->client_data;
    char reason[JMSG_LENGTH_MAX];

    jpeg->err->format_message(jpeg, reason);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        compressor->status = cel_out_of_memory(compressor->error);
    else
        compressor->status =
            CEL_FAIL(compressor->error, CEL_ERROR_ARGUMENT, "cannot write a JPEG: %s", reason);
    longjmp(compressor->escape, 1);
}

static void
start_piece(j_compress_ptr jpeg)
{
    compressor_t *compressor = jpeg->client_data;

    jpeg->dest->next_output_byte = compressor->piece;
    jpeg->dest->free_in_buffer = sizeof compressor->piece;
}

static boolean
add_full_piece(j_compress_ptr jpeg)
{
    compressor_t *compressor = jpeg->client_data;

    cel_buffer_add(compressor->bytes, compressor->piece, sizeof compressor->piece);
    start_piece(jpeg);
    return TRUE;
}

static void
add_last_piece(j_compress_ptr jpeg)
{
    compressor_t *compressor = jpeg->client_data;

    cel_buffer_add(compressor->bytes, compressor->piece,
                   sizeof compressor->piece - jpeg->dest->free_in_buffer);
}

/* The row over the matte: in `room`, unless it is opaque as it is. */
static JSAMPROW
flatten_row(JSAMPROW room, uint8_t *rgba, int width, cel_color_t matte)
{
    const uint8_t behind[] = {matte.r, matte.g, matte.b};

    if (cel_find_opacity((cel_pixel_block_t){rgba, width, 1}, 1) == CEL_OPAQUE)
        return rgba;
    for (JSAMPROW pixel = room; width > 0; width--, rgba += 4, pixel += 4)
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] =
                (uint8_t)((rgba[channel] * rgba[3] + behind[channel] * (255 - rgba[3]) + 127) /
                          255);
    return room;
}

static void
compress(j_compress_ptr jpeg, const cel_image_t *image, const cel_encode_options_t *options)
{
    int quality = options->quality ? options->quality : DEFAULT_QUALITY;
    cel_color_t matte = options->matte.a == 255 ? options->matte : cel_rgb(255, 255, 255);

    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg->optimize_coding = TRUE;
    if (quality >= FULL_CHROMA_QUALITY)
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    JSAMPARRAY rows =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * jpeg->image_width, 1);
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = flatten_row(rows[0], cel_image_at(image, 0, y), image->width, matte);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
}

/* Apart from its caller, whose locals a jump would leave undefined. */
static void
try_compressing(compressor_t *compressor, const cel_image_t *image,
                const cel_encode_options_t *options)
{
    if (setjmp(compressor->escape) != 0)
        return;
    jpeg_create_compress(&compressor->jpeg);
    compressor->jpeg.dest = &compressor->destination;
    compress(&compressor->jpeg, image, options);
}

static cel_status_t
write_image(cel_writer_t *writer, const cel_image_t *image, const cel_encode_options_t *options,
            cel_error_t *error)
{
    compressor_t compressor = {.destination = {.init_destination = start_piece,
                                               .empty_output_buffer = add_full_piece,
                                               .term_destination = add_last_piece},
                               .bytes = &writer->bytes,
                               .error = error};

    compressor.jpeg.client_data = &compressor;
    compressor.jpeg.err = jpeg_std_error(&compressor.errors);
    compressor.errors.error_exit = fail;
    try_compressing(&compressor, image, options);
    jpeg_destroy_compress(&compressor.jpeg);
    return compressor.status;
}

const cel_encoder_t cel_jpeg_encoder = {
    .format = {.name = "JPEG", .is_still = true, .has_quality = true},
    .extensions = {".jpg", ".jpeg"},
    .write_image = write_image,
};
