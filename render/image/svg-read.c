/* An SVG as pixels, at its own size. A sprite draws it as vectors instead: see paint/svg.h. */
#include "format/svg/document.h"
#include "image/convert.h"
#include "image/cpu.h"
#include "image/decode.h"

cel_status_t
cel_svg_decode(const cel_svg_source_t *source, cel_image_t **image, cel_error_t *error)
{
    cel_image_t *decoded = NULL;
    cel_svg_t svg;
    cel_status_t status = cel_svg_init(&svg, source, error);

    if (status == CEL_OK) {
        status = cel_image_create(source->context, svg.width, svg.height, NULL, &decoded, error);
        if (status == CEL_OK)
            status = cel_svg_draw_pixels(&svg, decoded->pixels, cel_matrix_identity(), svg.width,
                                         svg.height, error);
        cel_error_in(error, status, source->name);
    }
    if (status == CEL_OK)
        cel_unpremultiply(decoded->pixels, (const void *)decoded->pixels,
                          cel_image_bytes(decoded) / 4, cel_use_avx2());
    cel_svg_finish(&svg);
    return cel_decode_finish(status, decoded, image);
}
