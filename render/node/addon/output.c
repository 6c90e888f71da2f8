/* A canvas as a file. */
#include "node/addon/addon.h"

#include <celtree/canvas-golden.h>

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

static cel_status_t
verify_pages(call_t *call, const cel_verify_options_t *options, cel_error_t *error)
{
    CEL_ARRAY(cel_canvas_t *) pages = {0};
    const char *golden = text_argument(call, 1);
    uint32_t count = 0;

    call_check(call, napi_get_array_length(call->env, call->arguments[0], &count));
    for (uint32_t i = 0; i < count && call_is_ok(call); i++) {
        napi_value page = NULL;
        napi_get_element(call->env, call->arguments[0], i, &page);
        if (!CEL_PUSH(pages, handle_for_reading(call, handle_of(call, page))))
            cel_out_of_memory(&call->error);
    }
    cel_status_t status = call_is_ok(call)
                              ? cel_canvas_verify_pages(pages.items, count, golden, options, error)
                              : CEL_OK;
    free(pages.items);
    return status;
}

/*
 * (a canvas or a list of pages, golden, update, accept, report): why it does not match, or else how
 * many of its goldens are of an older edition.
 */
static napi_value
verify_golden(call_t *call)
{
    cel_verify_options_t options = cel_verify_options_defaults();
    cel_status_t status = CEL_OK;
    bool has_pages = false;
    size_t older = 0;
    cel_error_t error;

    options.update = int_argument(call, 2);
    options.accept = text_argument(call, 3);
    options.report = has_argument(call, 4) ? text_argument(call, 4) : NULL;
    options.older_goldens = &older;
    napi_is_array(call->env, call->arguments[0], &has_pages);
    cel_canvas_t *canvas =
        has_pages ? NULL : handle_for_reading(call, handle_of(call, call->arguments[0]));
    if (has_pages)
        status = verify_pages(call, &options, &error);
    else if (canvas)
        status = cel_canvas_verify(canvas, text_argument(call, 1), &options, &error);
    return status == CEL_OK ? number_value(call, (double)older) : text_value(call, error.message);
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
    {"encode", encode},        {"encodeLater", encode_later},   {"listVersions", list_versions},
    {"saveScene", save_scene}, {"verifyGolden", verify_golden}, {NULL},
};
