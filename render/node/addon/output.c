/* A canvas as a file. */
#include "node/addon/addon.h"

#include <stdlib.h>

/* (canvas, file name, quality, isSmall); the name only tells the format. */
static cel_encode_options_t
encode_options_argument(call_t *call)
{
    cel_encode_options_t options = cel_encode_options_defaults();
    const char *name = text_argument(call, 1);

    options.quality = int_argument(call, 2);
    options.compression = int_argument(call, 3) ? CEL_COMPRESSION_SMALL : CEL_COMPRESSION_FAST;
    options.matte = cel_rgb(0, 0, 0);
    if (call_is_ok(call))
        cel_image_format_find(name, &options.format, &call->error);
    return options;
}

static napi_value
encode(call_t *call)
{
    cel_encode_options_t options = encode_options_argument(call);
    handle_t *handle = handle_of(call, call->arguments[0]);
    cel_canvas_t *canvas = handle_for_reading(call, handle);
    cel_bytes_t bytes = {0};

    if (!canvas)
        return NULL;
    call_check_canvas(call, canvas, cel_canvas_encode(canvas, &options, &bytes));
    handle_report_memory(call->env, handle);
    return buffer_value(call, bytes);
}

typedef struct encoding {
    napi_async_work work;
    napi_deferred deferred;
    cel_encode_options_t options;
    cel_image_t *image;
    cel_bytes_t bytes;
    cel_error_t error;
} encoding_t;

static void
destroy_encoding(napi_env env, encoding_t *encoding)
{
    if (encoding->work)
        napi_delete_async_work(env, encoding->work);
    cel_image_destroy(encoding->image);
    free(encoding);
}

static void
encode_on_pool(napi_env env, void *data)
{
    encoding_t *encoding = data;

    (void)env;
    cel_image_encode(encoding->image, &encoding->options, &encoding->bytes, &encoding->error);
    /* Now, as the main thread may be busy for long. */
    cel_image_destroy(encoding->image);
    encoding->image = NULL;
}

static void
settle_encoding(napi_env env, napi_status status, void *data)
{
    encoding_t *encoding = data;
    call_t call = {.env = env, .error = encoding->error};

    call_check(&call, status);
    napi_value buffer = buffer_value(&call, encoding->bytes);
    if (call_is_ok(&call))
        napi_resolve_deferred(env, encoding->deferred, buffer);
    else
        napi_reject_deferred(env, encoding->deferred, error_value(env, &call.error));
    destroy_encoding(env, encoding);
}

/* As encode(), but only the drawing is done now, and it gives a promise. Not for vectors. */
static napi_value
encode_later(call_t *call)
{
    cel_encode_options_t options = encode_options_argument(call);
    handle_t *handle = handle_of(call, call->arguments[0]);
    cel_canvas_t *canvas = handle_for_reading(call, handle);
    napi_value promise = NULL;

    if (!canvas)
        return NULL;
    encoding_t *encoding = calloc(1, sizeof *encoding);
    if (!encoding) {
        cel_out_of_memory(&call->error);
        return NULL;
    }
    encoding->options = options;
    bool is_queued =
        call_check_canvas(call, canvas, cel_canvas_to_image(canvas, &encoding->image)) &&
        call_check(call, napi_create_async_work(call->env, NULL, text_value(call, "celtree"),
                                                encode_on_pool, settle_encoding, encoding,
                                                &encoding->work)) &&
        call_check(call, napi_create_promise(call->env, &encoding->deferred, &promise)) &&
        call_check(call, napi_queue_async_work(call->env, encoding->work));
    if (!is_queued)
        destroy_encoding(call->env, encoding);
    handle_report_memory(call->env, handle);
    return promise;
}

/* (canvas, path) */
static napi_value
save_scene(call_t *call)
{
    const char *path = text_argument(call, 1);
    cel_canvas_t *canvas = handle_for_reading(call, handle_of(call, call->arguments[0]));

    if (canvas)
        call_check_canvas(call, canvas, cel_canvas_save_scene(canvas, path));
    return NULL;
}

static napi_value
list_versions(call_t *call)
{
    char *versions = cel_library_versions();
    napi_value text = text_value(call, versions ? versions : "");

    free(versions);
    return text;
}

const function_t output_functions[] = {
    {"encode", encode},
    {"encodeLater", encode_later},
    {"listVersions", list_versions},
    {"saveScene", save_scene},
    {NULL},
};
