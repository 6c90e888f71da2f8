/* The calls on a canvas that cannot wait in a batch. Each takes the canvas first. */
#include "node/addon/addon.h"

#include <stdlib.h>

/* (width, height, keepsEveryDraw) */
static napi_value
create_canvas(call_t *call)
{
    cel_canvas_options_t options = cel_canvas_options_defaults();
    int width = int_argument(call, 0), height = int_argument(call, 1);
    cel_canvas_t *canvas = NULL;

    options.context = &call->addon->context;
    options.renderer = call->addon->renderer;
    if (int_argument(call, 2))
        options.max_nodes = options.max_bytes = UINT64_MAX;
    else
        options.max_kept_sizes = 4;
    if (call_is_ok(call))
        cel_canvas_create(width, height, &options, &canvas, &call->error);
    return handle_create(call, HANDLE_CANVAS, canvas);
}

/* (width, height, isOpaque) */
static napi_value
reset_canvas(call_t *call)
{
    handle_t *handle = handle_of(call, call->arguments[0]);
    int width = int_argument(call, 1), height = int_argument(call, 2);
    bool is_opaque = int_argument(call, 3);

    if (!handle)
        return NULL;
    /* The draw that failed is gone with the others. */
    free(handle->failure);
    handle->failure = NULL;
    cel_canvas_t *canvas = handle_object(call, handle, HANDLE_CANVAS);
    if (canvas && call_check_canvas(call, canvas, cel_canvas_set_size(canvas, width, height)))
        cel_canvas_set_opaque(canvas, is_opaque);
    handle_report_memory(call->env, handle);
    return NULL;
}

static napi_value
get_transform(call_t *call)
{
    cel_canvas_t *canvas = object_argument(call, 0, HANDLE_CANVAS);

    if (!canvas)
        return NULL;
    cel_matrix_t m = cel_canvas_get_transform(canvas);
    return numbers_value(call, (double[]){m.a, m.b, m.c, m.d, m.tx, m.ty}, 6);
}

static napi_value
get_line_dash(call_t *call)
{
    cel_canvas_t *canvas = object_argument(call, 0, HANDLE_CANVAS);
    size_t count = 0;
    const double *dashes = canvas ? cel_canvas_get_line_dash(canvas, &count) : NULL;

    return numbers_value(call, dashes, count);
}

/* (path or undefined, x, y, rule); without a rule it asks of the stroke. */
static napi_value
is_point_inside(call_t *call)
{
    cel_canvas_t *canvas = object_argument(call, 0, HANDLE_CANVAS);
    const cel_path_t *path = has_argument(call, 1) ? object_argument(call, 1, HANDLE_PATH) : NULL;
    double x = number_argument(call, 2), y = number_argument(call, 3);
    bool is_fill = has_argument(call, 4);
    cel_fill_rule_t rule = is_fill && int_argument(call, 4) ? CEL_EVENODD : CEL_NONZERO;

    if (!call_is_ok(call))
        return NULL;
    return flag_value(call, is_fill ? cel_canvas_is_point_in_path(canvas, path, x, y, rule)
                                    : cel_canvas_is_point_in_stroke(canvas, path, x, y));
}

/* (text, bytes): the bytes receive a cel_text_metrics_t. */
static napi_value
measure_text(call_t *call)
{
    cel_canvas_t *canvas = object_argument(call, 0, HANDLE_CANVAS);
    const char *text = text_argument(call, 1);
    cel_text_metrics_t metrics;
    size_t size;
    uint8_t *bytes = bytes_argument(call, 2, &size);

    if (call_check(call, bytes && size == sizeof metrics ? napi_ok : napi_invalid_arg) && bytes &&
        call_check_canvas(call, canvas, cel_canvas_measure_text(canvas, text, &metrics)))
        memcpy(bytes, &metrics, sizeof metrics);
    return NULL;
}

static cel_rect_t
rect_argument(call_t *call, size_t first)
{
    return (cel_rect_t){int_argument(call, first), int_argument(call, first + 1),
                        int_argument(call, first + 2), int_argument(call, first + 3)};
}

static uint8_t *
pixels_argument(call_t *call, size_t index, cel_rect_t rect)
{
    size_t size;
    uint8_t *pixels = bytes_argument(call, index, &size);
    bool fits = rect.width > 0 && rect.height > 0 &&
                (uint64_t)rect.width * (uint64_t)rect.height <= size / 4;

    return call_check(call, fits ? napi_ok : napi_invalid_arg) ? pixels : NULL;
}

/* (x, y, width, height, pixels) */
static napi_value
get_image_data(call_t *call)
{
    handle_t *handle = handle_of(call, call->arguments[0]);
    cel_canvas_t *canvas = handle_for_reading(call, handle);
    cel_rect_t rect = rect_argument(call, 1);
    uint8_t *pixels = pixels_argument(call, 5, rect);

    if (!pixels)
        return NULL;
    call_check_canvas(
        call, canvas,
        cel_canvas_get_image_data(canvas, rect.x, rect.y, rect.width, rect.height, pixels));
    handle_report_memory(call->env, handle);
    return NULL;
}

/* (x, y, width, height, pixels, and the dirty x, y, width, height) */
static napi_value
put_image_data(call_t *call)
{
    handle_t *handle = handle_of(call, call->arguments[0]);
    cel_canvas_t *canvas = handle_object(call, handle, HANDLE_CANVAS);
    cel_rect_t rect = rect_argument(call, 1), dirty = rect_argument(call, 6);
    const uint8_t *pixels = pixels_argument(call, 5, rect);

    if (!pixels)
        return NULL;
    call_check_canvas(
        call, canvas,
        cel_canvas_put_image_data(canvas, pixels, rect.width, rect.height, rect.x, rect.y, &dirty));
    handle_report_memory(call->env, handle);
    return NULL;
}

static napi_value
deregister_fonts(call_t *call)
{
    cel_canvas_deregister_fonts(call->addon->renderer);
    return NULL;
}

const function_t canvas_functions[] = {
    {"createCanvas", create_canvas},  {"deregisterFonts", deregister_fonts},
    {"getImageData", get_image_data}, {"getLineDash", get_line_dash},
    {"getTransform", get_transform},  {"isPointInside", is_point_inside},
    {"measureText", measure_text},    {"putImageData", put_image_data},
    {"resetCanvas", reset_canvas},    {NULL},
};
