#include "image/decode.h"

#include <webp/decode.h>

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
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "expected a still image, not an animated WebP");
    CEL_TRY(cel_image_allocate(context, config.input.width, config.input.height, &decoded, error));
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){decoded->pixels, 4 * decoded->width, cel_image_bytes(decoded)};
    return cel_decode_finish(check(WebPDecode(data, size, &config), error), decoded, image);
}
