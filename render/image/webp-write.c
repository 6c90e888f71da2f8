#include "image/encoder.h"
#include "image/image.h"

#include <webp/encode.h>
#include <webp/mux_types.h>

enum {
    CHUNK_HEADER_SIZE = 8,
    FILE_HEADER_SIZE = 12,
    FEATURES_SIZE = 10,
    FRAME_HEADER_SIZE = 16,
    REPLACES_FLAG = 2,
    SHORTEST_MILLISECONDS = 11 /* browsers show a frame of 10 or fewer for 100 */
};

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

/* libwebp's own animation encoder works on one thread, so frames are wrapped here. */

static void
store_number(char *place, size_t number, int size)
{
    for (int i = 0; i < size; i++)
        place[i] = (char)(number >> (8 * i) & 255);
}

static void
add_number(cel_buffer_t *bytes, size_t number, int size)
{
    char digits[4];

    store_number(digits, number, size);
    cel_buffer_add(bytes, digits, (size_t)size);
}

static void
add_chunk_header(cel_buffer_t *bytes, const char *type, size_t size)
{
    cel_buffer_text(bytes, type);
    add_number(bytes, size, 4);
}

static void
add_sides(cel_buffer_t *bytes, const cel_image_t *image)
{
    add_number(bytes, (size_t)image->width - 1, 3);
    add_number(bytes, (size_t)image->height - 1, 3);
}

static void
add_header(cel_buffer_t *bytes, const cel_animation_frame_t *frame)
{
    add_chunk_header(bytes, "RIFF", 0);
    cel_buffer_text(bytes, "WEBP");
    add_chunk_header(bytes, "VP8X", FEATURES_SIZE);
    add_number(bytes, ANIMATION_FLAG | ALPHA_FLAG, 4);
    add_sides(bytes, frame->image);
    add_chunk_header(bytes, "ANIM", 6);
    add_number(bytes, 0, 4); /* a transparent background */
    add_number(bytes, frame->loops ? 0 : 1, 2);
}

/* A frame holds the chunks of a still file, from after those that describe the file. */
static void
add_frame(cel_buffer_t *bytes, const cel_animation_frame_t *frame, const cel_patch_t *patch,
          const cel_buffer_t *still)
{
    size_t start = FILE_HEADER_SIZE;

    if (memcmp(still->data + start, "VP8X", 4) == 0)
        start += CHUNK_HEADER_SIZE + FEATURES_SIZE;
    add_chunk_header(bytes, "ANMF", FRAME_HEADER_SIZE + still->size - start);
    add_number(bytes, (size_t)patch->x / 2, 3);
    add_number(bytes, (size_t)patch->y / 2, 3);
    add_sides(bytes, patch->image);
    add_number(bytes, cel_frame_ticks(frame, 1000, SHORTEST_MILLISECONDS, 0xffffff), 3);
    add_number(bytes, patch->blends ? 0 : REPLACES_FLAG, 1);
    cel_buffer_add(bytes, still->data + start, still->size - start);
}

static cel_status_t
write_frame(cel_buffer_t *bytes, const cel_animation_frame_t *frame,
            const cel_encode_options_t *options, cel_error_t *error)
{
    cel_buffer_t still = {0};
    cel_patch_t patch;

    CEL_TRY(check_sides(frame->image, error));
    CEL_TRY(cel_patch_cut(frame->image, &frame->change, true, &patch, error));
    if (frame->index == 0)
        add_header(bytes, frame);
    cel_status_t status = compress(&still, patch.image, options, error);
    if (status == CEL_OK)
        add_frame(bytes, frame, &patch, &still);
    cel_buffer_finish(&still);
    cel_image_destroy(patch.image);
    return status;
}

/* The file starts with its own length, so it waits in memory for its last frame. */
static cel_status_t
join_frame(void *state, cel_writer_t *writer, const cel_animation_frame_t *frame,
           cel_error_t *error)
{
    (void)state;
    if (writer->bytes.size >= UINT32_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "the animation is past the limit of 4 GB in a WebP");
    if (frame->index + 1 < frame->count)
        return CEL_OK;
    store_number(writer->bytes.data + 4, writer->bytes.size - CHUNK_HEADER_SIZE, 4);
    return cel_writer_flush(writer, error);
}

const cel_encoder_t cel_webp_encoder = {
    .format = {.name = "WebP", .is_still = true, .is_animated = true, .has_quality = true},
    .extensions = {".webp"},
    .write_image = write_image,
    .write_frame = write_frame,
    .join_frame = join_frame,
    .shortest_frame = SHORTEST_MILLISECONDS / 1000.0,
};
