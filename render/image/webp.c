#include "image/decode.h"
#include "image/frame-reader.h"

#include <webp/decode.h>
#include <webp/demux.h>

static cel_status_t
check(VP8StatusCode code, cel_error_t *error)
{
    if (code == VP8_STATUS_OK)
        return CEL_OK;
    if (code == VP8_STATUS_OUT_OF_MEMORY)
        return cel_out_of_memory(error);
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "the WebP is damaged%s",
                    code == VP8_STATUS_NOT_ENOUGH_DATA ? ": it is cut short" : "");
}

/* Chromium follows the profile of a still, and ignores that of an animation. */
static cel_status_t
read_profile(const uint8_t *data, size_t size, const cel_profile_t **profile, cel_error_t *error)
{
    /* In the extended format, the profile is the chunk that follows the header. */
    enum {
        TYPE_AT = 30,
        SIZE_AT = 34,
        CONTENT_AT = 38
    };
    size_t length = 0;

    if (size < CONTENT_AT || memcmp(data + 12, "VP8X", 4) != 0 || !(data[20] & ICCP_FLAG) ||
        memcmp(data + TYPE_AT, "ICCP", 4) != 0)
        return CEL_OK;
    for (size_t at = CONTENT_AT; at-- > SIZE_AT;)
        length = length << 8 | data[at];
    return length <= size - CONTENT_AT
               ? cel_profile_from_icc(data + CONTENT_AT, length, CEL_PROFILE_RGB, profile, error)
               : CEL_OK;
}

cel_status_t
cel_webp_decode(const cel_context_t *context, const uint8_t *data, size_t size, cel_image_t **image,
                cel_error_t *error)
{
    WebPDecoderConfig config;
    cel_image_t *decoded;

    if (!WebPInitDecoderConfig(&config))
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "libwebp is not the version built against");
    CEL_TRY(check(WebPGetFeatures(data, size, &config.input), error));
    if (config.input.has_animation)
        return check(VP8_STATUS_BITSTREAM_ERROR, error);
    CEL_TRY(cel_image_allocate(context, config.input.width, config.input.height, &decoded, error));
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){decoded->pixels, 4 * decoded->width, cel_image_bytes(decoded)};
    cel_status_t status = check(WebPDecode(data, size, &config), error);
    if (status == CEL_OK)
        status = read_profile(data, size, &decoded->profile, error);
    return cel_decode_finish(status, decoded, image);
}

static void
finish_demuxer(void *block)
{
    WebPDemuxDelete(*(WebPDemuxer **)block);
}

static cel_status_t
read_frame(const cel_animation_file_t *file, size_t index, cel_stored_frame_t *frame,
           cel_error_t *error)
{
    WebPIterator stored;

    if (!WebPDemuxGetFrame(*(WebPDemuxer **)file->state, (int)index + 1, &stored))
        return check(VP8_STATUS_BITSTREAM_ERROR, error);
    *frame = (cel_stored_frame_t){.patch = {.x = stored.x_offset,
                                            .y = stored.y_offset,
                                            .blends = stored.blend_method == WEBP_MUX_BLEND},
                                  .disposal = stored.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND
                                                  ? CEL_DISPOSAL_CLEAR
                                                  : CEL_DISPOSAL_KEEP,
                                  .duration = stored.duration / 1000.0};
    cel_status_t status = cel_webp_decode(file->context, stored.fragment.bytes,
                                          stored.fragment.size, &frame->patch.image, error);
    WebPDemuxReleaseIterator(&stored);
    return status;
}

cel_status_t
cel_webp_open(cel_animation_file_t *file, cel_error_t *error)
{
    WebPBitstreamFeatures features;
    WebPDemuxState progress;

    CEL_TRY(check(WebPGetFeatures(file->data, file->size, &features), error));
    if (!features.has_animation)
        return CEL_OK;
    WebPDemuxer **demuxer = file->state = cel_shared_create(sizeof(WebPDemuxer *), finish_demuxer);
    if (!demuxer)
        return cel_out_of_memory(error);
    *demuxer = WebPDemuxPartial(&(WebPData){file->data, file->size}, &progress);
    if (!*demuxer || progress != WEBP_DEMUX_DONE)
        return check(*demuxer ? VP8_STATUS_NOT_ENOUGH_DATA : VP8_STATUS_BITSTREAM_ERROR, error);
    file->width = features.width;
    file->height = features.height;
    file->count = WebPDemuxGetI(*demuxer, WEBP_FF_FRAME_COUNT);
    file->plays = WebPDemuxGetI(*demuxer, WEBP_FF_LOOP_COUNT);
    file->read = read_frame;
    return CEL_OK;
}
