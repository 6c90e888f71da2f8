#include "image/png-profile.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    COLOR_TYPE_AT = 9, /* in IHDR */
    HAS_COLOR = 2,
    SMALL_PROFILE = 1 << 12,
    LARGEST_PROFILE = 1 << 24
};

bool
cel_png_chunk_is_of_profile(const cel_png_chunk_t *chunk)
{
    static const char *const types[] = {"cICP", "iCCP", "sRGB", "gAMA", "cHRM"};

    for (size_t i = 0; i < CEL_COUNT(types); i++)
        if (cel_png_chunk_is(chunk, types[i]))
            return true;
    return false;
}

static bool
find_intact(const uint8_t *data, size_t size, const char *type, cel_png_chunk_t *chunk)
{
    return cel_png_find_chunk(data, size, type, chunk) && cel_png_chunk_is_intact(chunk);
}

/* The chunk has a name, a zero, the method of compression and then the stream. */
static cel_status_t
read_icc(const cel_png_chunk_t *chunk, cel_profile_kind_t samples, const cel_profile_t **profile,
         cel_error_t *error)
{
    size_t start = strnlen((const char *)chunk->content, chunk->size) + 2;
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    cel_status_t status = CEL_OK;

    for (size_t room = SMALL_PROFILE, size;
         start < chunk->size && room <= LARGEST_PROFILE && result == LIBDEFLATE_INSUFFICIENT_SPACE;
         room *= 16) {
        struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
        uint8_t *icc = inflater ? malloc(room) : NULL;
        result = icc ? libdeflate_zlib_decompress(inflater, chunk->content + start,
                                                  chunk->size - start, icc, room, &size)
                     : LIBDEFLATE_BAD_DATA;
        if (!icc)
            status = cel_out_of_memory(error);
        else if (result == LIBDEFLATE_SUCCESS)
            status = cel_profile_from_icc(icc, size, samples, profile, error);
        free(icc);
        libdeflate_free_decompressor(inflater);
    }
    return status;
}

/* A gamma that is within 5% of 2.2 and comes with no primaries is taken to mean sRGB. */
static cel_status_t
read_gamma(const uint8_t *data, size_t size, const cel_profile_t **profile, cel_error_t *error)
{
    uint8_t both[CEL_GAMMA_SIZE + CEL_CHROMATICITIES_SIZE];
    cel_png_chunk_t chunk;

    if (!find_intact(data, size, "gAMA", &chunk) || chunk.size != CEL_GAMMA_SIZE)
        return CEL_OK;
    double ratio = cel_png_number_at(chunk.content) * 2.2 / 100000;
    memcpy(both, chunk.content, CEL_GAMMA_SIZE);
    bool has_primaries =
        find_intact(data, size, "cHRM", &chunk) && chunk.size == CEL_CHROMATICITIES_SIZE;
    if (has_primaries)
        memcpy(both + CEL_GAMMA_SIZE, chunk.content, CEL_CHROMATICITIES_SIZE);
    if (ratio == 0 || (!has_primaries && ratio > 0.95 && ratio < 1.05))
        return CEL_OK;
    return cel_profile_create(CEL_PROFILE_GAMMA, both, has_primaries ? sizeof both : CEL_GAMMA_SIZE,
                              profile, error);
}

cel_status_t
cel_png_read_profile(const uint8_t *data, size_t size, const cel_profile_t **profile,
                     cel_error_t *error)
{
    cel_png_chunk_t header, chunk;

    if (find_intact(data, size, "cICP", &chunk) && chunk.size == 4 &&
        cel_profile_knows_codes(chunk.content))
        return cel_profile_create(CEL_PROFILE_CODES, chunk.content, chunk.size, profile, error);
    if (find_intact(data, size, "iCCP", &chunk) && find_intact(data, size, "IHDR", &header) &&
        header.size > COLOR_TYPE_AT)
        CEL_TRY(read_icc(
            &chunk, header.content[COLOR_TYPE_AT] & HAS_COLOR ? CEL_PROFILE_RGB : CEL_PROFILE_GREY,
            profile, error));
    return *profile || find_intact(data, size, "sRGB", &chunk)
               ? CEL_OK
               : read_gamma(data, size, profile, error);
}

static cel_status_t
add_icc(cel_buffer_t *bytes, const cel_profile_t *profile, cel_error_t *error)
{
    static const char name_and_method[] = "ICC profile\0";
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    size_t room = libdeflate_zlib_compress_bound(NULL, profile->size);
    uint8_t *stream = compressor ? malloc(room) : NULL;
    cel_status_t status = stream ? CEL_OK : cel_out_of_memory(error);

    if (stream) {
        size_t start = cel_png_open_chunk(bytes, "iCCP");
        cel_buffer_add(bytes, name_and_method, sizeof name_and_method);
        cel_buffer_add(
            bytes, stream,
            libdeflate_zlib_compress(compressor, profile->bytes, profile->size, stream, room));
        cel_png_close_chunk(bytes, start);
    }
    free(stream);
    libdeflate_free_compressor(compressor);
    return status;
}

static cel_status_t
add_grey_icc(cel_buffer_t *bytes, const cel_profile_t *grey, cel_error_t *error)
{
    const cel_profile_t *rgb;

    CEL_TRY(cel_profile_widen(grey, &rgb, error));
    cel_status_t status = rgb ? add_icc(bytes, rgb, error) : CEL_OK;
    cel_shared_release(rgb);
    return status;
}

cel_status_t
cel_png_add_profile(cel_buffer_t *bytes, const cel_profile_t *profile, cel_error_t *error)
{
    if (!profile)
        return CEL_OK;
    switch (profile->kind) {
    case CEL_PROFILE_RGB:
        return add_icc(bytes, profile, error);
    case CEL_PROFILE_GREY:
        return add_grey_icc(bytes, profile, error);
    case CEL_PROFILE_CMYK:
        break;
    case CEL_PROFILE_CODES:
        cel_png_add_chunk(bytes, "cICP", profile->bytes, profile->size);
        break;
    case CEL_PROFILE_GAMMA:
        cel_png_add_chunk(bytes, "gAMA", profile->bytes, CEL_GAMMA_SIZE);
        if (profile->size > CEL_GAMMA_SIZE)
            cel_png_add_chunk(bytes, "cHRM", profile->bytes + CEL_GAMMA_SIZE,
                              CEL_CHROMATICITIES_SIZE);
        break;
    }
    return CEL_OK;
}
