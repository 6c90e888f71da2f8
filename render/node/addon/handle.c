#include "node/addon/addon.h"

#include "geom/path.h"

#include <stdlib.h>

enum {
    SMALL_OBJECT_BYTES = 256,
    LEAST_REPORTED_CHANGE = 4096
};

/* It holds an address, so that another copy of the addon does not take these handles for its own. */
static napi_type_tag
handle_tag(void)
{
    static const char anchor;

    return (napi_type_tag){0x63656c7472656521, (uintptr_t)&anchor};
}

static void
destroy_object(handle_kind_t kind, void *object)
{
    switch (kind) {
    case HANDLE_CANVAS:
        cel_canvas_destroy(object);
        break;
    case HANDLE_PATH:
        cel_path_destroy(object);
        break;
    case HANDLE_PAINT:
        cel_canvas_paint_release(object);
        break;
    case HANDLE_BITMAP:
        cel_bitmap_release(object);
        break;
    }
}

static size_t
bytes_of(const handle_t *handle)
{
    switch (handle->kind) {
    case HANDLE_CANVAS:
        return cel_canvas_memory(handle->object);
    case HANDLE_PATH:
        return ((const cel_path_t *)handle->object)->segments.capacity * sizeof(cel_segment_t);
    case HANDLE_PAINT:
        return SMALL_OBJECT_BYTES;
    case HANDLE_BITMAP:
        return 4 * (size_t)cel_bitmap_width(handle->object) *
               (size_t)cel_bitmap_height(handle->object);
    }
    return 0;
}

static void
report(napi_env env, handle_t *handle, int64_t bytes)
{
    int64_t change = bytes - handle->reported_bytes, total;

    handle->reported_bytes = bytes;
    if (change != 0)
        napi_adjust_external_memory(env, change, &total);
}

void
handle_report_memory(napi_env env, handle_t *handle)
{
    int64_t bytes = (int64_t)bytes_of(handle);

    if (llabs(bytes - handle->reported_bytes) >= LEAST_REPORTED_CHANGE)
        report(env, handle, bytes);
}

static void
finalize(napi_env env, void *data, void *hint)
{
    handle_t *handle = data;

    (void)hint;
    report(env, handle, 0);
    destroy_object(handle->kind, handle->object);
    cel_shared_release(handle->addon);
    free(handle->failure);
    free(handle);
}

napi_value
handle_create(call_t *call, handle_kind_t kind, void *object)
{
    const napi_type_tag tag = handle_tag();
    handle_t *handle = object ? malloc(sizeof *handle) : NULL;
    napi_value value = NULL;

    if (!handle) {
        if (object)
            destroy_object(kind, object);
        if (call_is_ok(call))
            cel_out_of_memory(&call->error);
        return NULL;
    }
    *handle = (handle_t){.kind = kind, .object = object, .addon = call->addon};
    cel_shared_retain(handle->addon);
    napi_status status = napi_create_external(call->env, handle, finalize, NULL, &value);
    if (status == napi_ok) {
        status = napi_type_tag_object(call->env, value, &tag);
        handle_report_memory(call->env, handle);
    } else {
        finalize(call->env, handle, NULL);
    }
    call_check(call, status);
    return value;
}

handle_t *
handle_of(call_t *call, napi_value value)
{
    const napi_type_tag tag = handle_tag();
    bool is_ours = false;
    void *handle = NULL;

    if (call_is_ok(call) && napi_get_value_external(call->env, value, &handle) == napi_ok)
        napi_check_object_type_tag(call->env, value, &tag, &is_ours);
    return call_check(call, is_ours ? napi_ok : napi_invalid_arg) ? handle : NULL;
}

void *
handle_object(call_t *call, handle_t *handle, handle_kind_t kind)
{
    if (!handle || !call_check(call, handle->kind == kind ? napi_ok : napi_invalid_arg))
        return NULL;
    if (!handle->failure)
        return handle->object;
    call->error = *handle->failure;
    free(handle->failure);
    handle->failure = NULL;
    return NULL;
}

void *
object_argument(call_t *call, size_t index, handle_kind_t kind)
{
    return handle_object(call, handle_of(call, call->arguments[index]), kind);
}

cel_bitmap_t *
handle_to_bitmap(call_t *call, handle_t *handle)
{
    cel_bitmap_t *bitmap = NULL;

    if (handle && handle->kind == HANDLE_BITMAP) {
        cel_bitmap_retain(handle->object);
        return handle->object;
    }
    cel_canvas_t *canvas = handle_object(call, handle, HANDLE_CANVAS);
    if (canvas && call_check_canvas(call, canvas, cel_canvas_to_bitmap(canvas, &bitmap)))
        handle_report_memory(call->env, handle);
    return bitmap;
}
