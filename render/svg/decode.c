/* An SVG as pixels, at its own size. A sprite draws it as vectors instead: see paint/svg.h. */
#include "image/decode.h"
#include "image/convert.h"
#include "image/cpu.h"
#include "svg/document.h"

cel_status_t
cel_svg_draw_image(const cel_svg_t *svg, const cel_context_t *context, int width, int height,
                   cel_image_t **image, cel_error_t *error)
{
    const cel_matrix_t fit = {.a = (double)width / svg->width, .d = (double)height / svg->height};
    cel_image_t *drawn = NULL;

    CEL_TRY(cel_image_create(context, width, height, NULL, &drawn, error));
    cel_status_t status = cel_svg_draw_pixels(svg, drawn->pixels, fit, width, height, error);
    cel_unpremultiply(drawn->pixels, (const void *)drawn->pixels, cel_image_bytes(drawn) / 4,
                      cel_use_avx2());
    return cel_decode_finish(status, drawn, image);
}

cel_status_t
cel_svg_decode(const cel_svg_source_t *source, cel_image_t **image, cel_error_t *error)
{
    cel_svg_t svg;
    cel_status_t status = cel_svg_init(&svg, source, error);

    if (status == CEL_OK)
        status = cel_error_in(
            error, cel_svg_draw_image(&svg, source->context, svg.width, svg.height, image, error),
            source->name);
    cel_svg_finish(&svg);
    return status;
}
