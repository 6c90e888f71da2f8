/* Each sample file is decoded, and one scene is written in each format and read back. */
#include "image/frame-reader.h"
#include "selftest/run.h"
#include "tree/sequence.h"

#include <stdlib.h>

typedef struct encoding {
    const char *name; /* its extension chooses the format */
    enum {
        BYTES,  /* our own code writes them */
        PIXELS, /* a library's version may change the bytes */
        NOTHING /* or the pixels too */
    } compared;
    bool is_animated;
    cel_compression_t compression;
    int quality;
} encoding_t;

static const encoding_t encodings[] = {
    {"fast.png", BYTES},
    {"small.png", PIXELS, .compression = CEL_COMPRESSION_SMALL},
    {"still.jpg", PIXELS},
    {"lossless.webp", PIXELS},
    {"lossy.webp", NOTHING, .quality = 80},
    {"animated.apng", BYTES, true},
    {"animated.gif", BYTES, true},
    {"animated.webp", PIXELS, true},
    {"vector.pdf", NOTHING},
    {"vector.svg", NOTHING},
};

static cel_status_t
add_frames(cel_selftest_t *test, const char *name, const void *data, size_t size)
{
    cel_frame_reader_t *reader;
    cel_status_t status = CEL_OK;

    CEL_TRY(cel_frame_reader_create(NULL, name, data, size, &reader, &test->error));
    for (size_t i = 0; status == CEL_OK && i < cel_frame_reader_count(reader); i++) {
        const cel_image_t *frame;
        status = cel_frame_reader_next(reader, &frame, NULL, &test->error);
        if (status == CEL_OK)
            cel_selftest_add_image(test, frame);
    }
    cel_frame_reader_destroy(reader);
    return status;
}

/* Only drawing converts from an image's colour profile. */
static cel_status_t
add_drawn(cel_selftest_t *test, const cel_selftest_file_t *file)
{
    cel_buffer_t nodes = {0};
    cel_image_t *image;

    CEL_TRY(cel_image_decode(NULL, file->data, file->size, &image, &test->error));
    cel_status_t status = cel_renderer_add_image(test->renderer, "sample", image, &test->error);
    cel_image_destroy(image);
    CEL_TRY(status);
    cel_buffer_text(&nodes, "{'type': 'sprite', 'image': 'sample'}");
    return cel_selftest_add_nodes(test, &nodes);
}

static void
check_decoding(cel_selftest_t *test, const cel_selftest_file_t *file)
{
    cel_status_t status = add_frames(test, file->name, file->data, file->size);

    cel_selftest_end(test, status == CEL_OK ? add_drawn(test, file) : status, "decode/%s",
                     file->name);
}

static cel_status_t
encode(cel_selftest_t *test, cel_scene_t *scene, const encoding_t *encoding, cel_bytes_t *bytes)
{
    cel_encode_options_t options = cel_encode_options_defaults();
    cel_render_options_t shrunk = cel_render_options_defaults();
    cel_sequence_t sequence = cel_sequence_defaults();

    options.compression = encoding->compression;
    options.quality = encoding->quality;
    CEL_TRY(cel_image_format_find(encoding->name, &options.format, &test->error));
    /* The fast PNG is whole, so that it has several bands. The other encoders are too slow. */
    shrunk.scale = encoding == encodings ? 1 : 0.2;
    if (!encoding->is_animated)
        return cel_render_encode(test->renderer, scene, &shrunk, &options, bytes, &test->error);
    sequence.clip = cel_scene_clip(scene, 0);
    sequence.fps = 3;
    return cel_encode_animation(test->renderer, scene, &shrunk, &sequence, &options, bytes,
                                &test->error);
}

static void
check_encoding(cel_selftest_t *test, cel_scene_t *scene, const encoding_t *encoding)
{
    cel_bytes_t bytes = {0};
    cel_status_t status = encode(test, scene, encoding, &bytes);

    cel_selftest_add_bytes(test, bytes.data, bytes.size);
    test->is_uncompared = encoding->compared != BYTES;
    cel_selftest_end(test, status, "bytes/%s", encoding->name);
    if (status == CEL_OK && encoding->compared != NOTHING)
        cel_selftest_end(test, add_frames(test, encoding->name, bytes.data, bytes.size),
                         "encode/%s", encoding->name);
    free(bytes.data);
}

void
cel_selftest_codecs(cel_selftest_t *test)
{
    const cel_selftest_file_t *file = cel_selftest_file("encoded.json");
    cel_scene_t *scene = NULL;
    cel_status_t status = cel_scene_parse((const char *)file->data, file->size, file->name, NULL,
                                          &scene, &test->error);

    if (status != CEL_OK)
        cel_selftest_end(test, status, "encode");
    for (size_t i = 0; status == CEL_OK && i < CEL_COUNT(encodings); i++)
        check_encoding(test, scene, &encodings[i]);
    cel_scene_destroy(scene);
    for (file = cel_selftest_files; file->name; file++)
        if (cel_readable_format_for_name(file->name))
            check_decoding(test, file);
}
