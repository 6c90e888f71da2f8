#include "fuzz/fuzz.h"
#include "image/frame-reader.h"
#include "image/png.h"

#include <libdeflate.h>

/* Else nearly every changed PNG would stop at its first checksum. */
static void
mend_checksums(uint8_t *data, size_t size)
{
    cel_png_chunk_t chunk = {.next = data + CEL_PNG_SIGNATURE_SIZE};

    while (cel_png_chunk_at(chunk.next, data + size, &chunk)) {
        uint32_t sum = libdeflate_crc32(0, chunk.type, chunk.size + 4);
        for (int i = 0; i < 4; i++)
            data[chunk.next - data - 1 - i] = (uint8_t)(sum >> 8 * i);
    }
}

static void
read_frames(const uint8_t *data, size_t size)
{
    cel_frame_reader_t *reader;
    const cel_image_t *frame;

    if (cel_frame_reader_create(fuzz_context(), "input", data, size, &reader, NULL) != CEL_OK)
        return;
    for (size_t i = 0; cel_frame_reader_next(reader, &frame, NULL, NULL) == CEL_OK; i++)
        REQUIRE(i < cel_frame_reader_count(reader));
    cel_frame_reader_destroy(reader);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *copy = malloc(size);
    cel_image_t *image = NULL;

    REQUIRE(copy);
    memcpy(copy, data, size);
    if (size > CEL_PNG_SIGNATURE_SIZE &&
        memcmp(copy, CEL_PNG_SIGNATURE, CEL_PNG_SIGNATURE_SIZE) == 0)
        mend_checksums(copy, size);
    if (cel_image_decode(fuzz_context(), copy, size, &image, NULL) == CEL_OK &&
        cel_image_convert_to_srgb(image, NULL) == CEL_OK)
        REQUIRE(cel_image_ink(image).width <= cel_image_width(image));
    cel_image_destroy(image);
    read_frames(copy, size);
    free(copy);
    return 0;
}
