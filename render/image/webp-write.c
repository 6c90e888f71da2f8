#include "image/encoder.h"
#include "image/image.h"

#include <webp/encode.h>

static bool
is_lossless(const cel_encode_options_t *options)
{
    return options->quality == 0 || options->quality == 100;
}

static int
add_piece(const uint8_t *piece, size_t size, const WebPPicture *picture)
{
    cel_buffer_t *bytes = picture->custom_ptr;

    cel_buffer_add(bytes, piece, size);
    return !bytes->failed;
}

static cel_status_t
check_sides(const cel_image_t *image, cel_error_t *error)
{
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "%dx%d is past the limit of %d px a side in a WebP",
                        image->width, image->height, WEBP_MAX_DIMENSION);
    return CEL_OK;
}

/* Adds a whole still file. */
static cel_status_t
compress(cel_buffer_t *bytes, const cel_image_t *image, const cel_encode_options_t *options,
         cel_error_t *error)
{
    bool is_small = options->compression == CEL_COMPRESSION_SMALL;
    WebPConfig config;
    WebPPicture picture;

    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture) ||
        (is_lossless(options) && !WebPConfigLosslessPreset(&config, is_small ? 6 : 1)))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "libwebp is not the version built against");
    config.exact = is_lossless(options);
    if (!is_lossless(options)) {
        config.quality = (float)options->quality;
        config.method = is_small ? 6 : 3;
    }
    picture.use_argb = 1;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = add_piece;
    picture.custom_ptr = bytes;
    bool done = WebPPictureImportRGBA(&picture, image->pixels, 4 * image->width) &&
                WebPEncode(&config, &picture);
    WebPEncodingError code = picture.error_code;
    WebPPictureFree(&picture);
    if (code == VP8_ENC_ERROR_PARTITION0_OVERFLOW || code == VP8_ENC_ERROR_PARTITION_OVERFLOW ||
        code == VP8_ENC_ERROR_FILE_TOO_BIG)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "the picture has more detail than a WebP can hold at this quality");
    return done ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
write_image(cel_writer_t *writer, const cel_image_t *image, const cel_encode_options_t *options,
            cel_error_t *error)
{
    CEL_TRY(check_sides(image, error));
    return compress(&writer->bytes, image, options, error);
}

const cel_encoder_t cel_webp_encoder = {
    .format = {.name = "WebP", .is_still = true, .has_quality = true},
    .extensions = {".webp"},
    .write_image = write_image,
};
