/* What draws are made of: gradients, patterns, images and paths. */
#include "node/addon/addon.h"

#include "paint/assets/bitmap.h"
#include "svg/document.h"

#include <stdlib.h>

static cel_matrix_t
matrix_argument(call_t *call, size_t first)
{
    return (cel_matrix_t){number_argument(call, first),     number_argument(call, first + 1),
                          number_argument(call, first + 2), number_argument(call, first + 3),
                          number_argument(call, first + 4), number_argument(call, first + 5)};
}

/* (canvas, numbers…): three for a conic gradient, four for a linear one and six for a radial one.
 */
static napi_value
create_gradient(call_t *call)
{
    handle_t *handle = handle_of(call, call->arguments[0]);
    cel_canvas_paint_t *paint = NULL;
    double n[6] = {0};
    size_t count = 0;
    cel_status_t status;

    for (; count < CEL_COUNT(n) && has_argument(call, count + 1); count++)
        n[count] = number_argument(call, count + 1);
    cel_canvas_t *canvas = handle_object(call, handle, HANDLE_CANVAS);
    if (!canvas)
        return NULL;
    if (count == 3)
        status = cel_canvas_create_conic_gradient(canvas, n[0], n[1], n[2], &paint);
    else if (count == 4)
        status = cel_canvas_create_linear_gradient(canvas, n[0], n[1], n[2], n[3], &paint);
    else
        status =
            cel_canvas_create_radial_gradient(canvas, n[0], n[1], n[2], n[3], n[4], n[5], &paint);
    call_check_canvas(call, canvas, status);
    return handle_create(call, HANDLE_PAINT, paint);
}

/* (gradient, offset, colour): false if that is no colour. */
static napi_value
add_color_stop(call_t *call)
{
    cel_canvas_paint_t *paint = object_argument(call, 0, HANDLE_PAINT);
    double offset = number_argument(call, 1);
    const char *color = text_argument(call, 2);

    if (!call_is_ok(call))
        return NULL;
    cel_status_t status = cel_canvas_paint_add_color_stop(paint, offset, color, &call->error);
    if (status == CEL_ERROR_FORMAT)
        call->error.status = CEL_OK;
    return flag_value(call, status == CEL_OK);
}

/* (canvas, image or canvas, repetition) */
static napi_value
create_pattern(call_t *call)
{
    cel_canvas_t *canvas = object_argument(call, 0, HANDLE_CANVAS);
    const char *repetition = text_argument(call, 2);
    cel_bitmap_t *bitmap = handle_to_bitmap(call, handle_of(call, call->arguments[1]));
    cel_canvas_paint_t *paint = NULL;

    if (!bitmap)
        return NULL;
    call_check_canvas(call, canvas, cel_canvas_create_pattern(canvas, bitmap, repetition, &paint));
    cel_bitmap_release(bitmap);
    return handle_create(call, HANDLE_PAINT, paint);
}

/* (pattern, a, b, c, d, e, f) */
static napi_value
set_paint_transform(call_t *call)
{
    cel_canvas_paint_t *paint = object_argument(call, 0, HANDLE_PAINT);
    cel_matrix_t matrix = matrix_argument(call, 1);

    if (call_is_ok(call))
        cel_canvas_paint_set_transform(paint, matrix);
    return NULL;
}

/* (bytes) */
static napi_value
decode_image(call_t *call)
{
    size_t size;
    const uint8_t *bytes = bytes_argument(call, 0, &size);
    cel_image_t *image = NULL;
    cel_bitmap_t *bitmap = NULL;

    if (call_is_ok(call) && cel_image_decode(&call->addon->context, bytes ? (void *)bytes : "",
                                             size, &image, &call->error) == CEL_OK)
        cel_bitmap_adopt(image, &bitmap, &call->error);
    return handle_create(call, HANDLE_BITMAP, bitmap);
}

/* (bytes, the path of their file if any): undefined for what is no SVG. */
static napi_value
open_svg(call_t *call)
{
    cel_svg_source_t source = {&call->addon->context, "the image", has_argument(call, 1)};

    source.data = (const char *)bytes_argument(call, 0, &source.size);
    source.name = source.is_path ? text_argument(call, 1) : source.name;
    bool is_compressed = source.size > 2 && memcmp(source.data, "\x1f\x8b", 2) == 0;
    if (!source.data || !((is_compressed && cel_svg_is_named(source.name)) ||
                          cel_svg_recognise(source.data, source.size)))
        return NULL;
    cel_svg_t *svg = malloc(sizeof *svg);
    if (svg)
        cel_svg_init(svg, &source, &call->error);
    return handle_create(call, HANDLE_SVG, svg);
}

/* (SVG, and a width and height unless they are its own) */
static napi_value
draw_svg(call_t *call)
{
    const cel_svg_t *svg = object_argument(call, 0, HANDLE_SVG);
    bool has_size = has_argument(call, 1);
    cel_image_t *image = NULL;
    cel_bitmap_t *bitmap = NULL;

    if (svg && cel_svg_draw_image(
                   svg, &call->addon->context, has_size ? int_argument(call, 1) : svg->width,
                   has_size ? int_argument(call, 2) : svg->height, &image, &call->error) == CEL_OK)
        cel_bitmap_adopt(image, &bitmap, &call->error);
    if (bitmap)
        bitmap->librsvg = svg->rsvg->version;
    return handle_create(call, HANDLE_BITMAP, bitmap);
}

/* (canvas or image): its pixels as they are now, as an image. */
static napi_value
capture_image(call_t *call)
{
    return handle_create(call, HANDLE_BITMAP,
                         handle_to_bitmap(call, handle_of(call, call->arguments[0])));
}

/* (image): [width, height] */
static napi_value
get_image_size(call_t *call)
{
    const cel_bitmap_t *bitmap = object_argument(call, 0, HANDLE_BITMAP);

    if (!bitmap)
        return NULL;
    return numbers_value(call, (double[]){cel_bitmap_width(bitmap), cel_bitmap_height(bitmap)}, 2);
}

/* (SVG path data); what comes before a mistake is kept. */
static napi_value
create_path(call_t *call)
{
    const char *data = text_argument(call, 0);
    cel_path_t *path = cel_path_create();

    if (path && *data)
        cel_path_add_svg(path, data, NULL);
    return handle_create(call, HANDLE_PATH, path);
}

/* (path, other, a, b, c, d, e, f) */
static napi_value
add_path(call_t *call)
{
    handle_t *handle = handle_of(call, call->arguments[0]);
    cel_path_t *path = handle_object(call, handle, HANDLE_PATH);
    const cel_path_t *other = object_argument(call, 1, HANDLE_PATH);
    cel_matrix_t matrix = matrix_argument(call, 2);

    if (!call_is_ok(call))
        return NULL;
    cel_path_add_path(path, other, matrix);
    handle_report_memory(call->env, handle);
    return NULL;
}

const function_t paint_functions[] = {
    {"addColorStop", add_color_stop},
    {"addPath", add_path},
    {"captureImage", capture_image},
    {"createGradient", create_gradient},
    {"createPath", create_path},
    {"createPattern", create_pattern},
    {"decodeImage", decode_image},
    {"drawSvg", draw_svg},
    {"getImageSize", get_image_size},
    {"openSvg", open_svg},
    {"setPaintTransform", set_paint_transform},
    {NULL},
};
