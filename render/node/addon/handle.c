#include "node/addon/addon.h"

#include "geom/path.h"
#include "svg/document.h"

#include <stdlib.h>

enum {
    SMALL_OBJECT_BYTES = 256,
    LEAST_REPORTED_CHANGE = 4096
};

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
    case HANDLE_SVG:
        cel_svg_finish(object);
        free(object);
        break;
    case HANDLE_SHARED:
        cel_shared_release(object);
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
    case HANDLE_SHARED:
        return SMALL_OBJECT_BYTES;
    case HANDLE_BITMAP:
        return 4 * (size_t)cel_bitmap_width(handle->object) *
               (size_t)cel_bitmap_height(handle->object);
    case HANDLE_SVG:
        return ((const cel_svg_t *)handle->object)->bytes;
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

/* `slot` is what the external holds. Unlike an address, it is safe to check whoever made that. */
static void
finalize(napi_env env, void *slot, void *data)
{
    handle_t *handle = data;
    addon_t *addon = handle->addon;

    addon->slots.items[(uintptr_t)slot] = (slot_t){NULL, addon->first_free_slot};
    addon->first_free_slot = (uintptr_t)slot + 1;
    report(env, handle, 0);
    destroy_object(handle->kind, handle->object);
    cel_shared_release(addon);
    free(handle->failure);
    free(handle);
}

static bool
has_free_slot(addon_t *addon)
{
    if (addon->first_free_slot == 0 && CEL_PUSH(addon->slots, (slot_t){0}))
        addon->first_free_slot = addon->slots.count;
    return addon->first_free_slot != 0;
}

napi_value
handle_create(call_t *call, handle_kind_t kind, void *object)
{
    addon_t *addon = call->addon;
    handle_t *handle = object && has_free_slot(addon) ? malloc(sizeof *handle) : NULL;
    napi_value value = NULL;

    if (!handle) {
        if (object)
            destroy_object(kind, object);
        if (call_is_ok(call))
            cel_out_of_memory(&call->error);
        return NULL;
    }
    *handle = (handle_t){.kind = kind, .object = object, .addon = addon};
    cel_shared_retain(addon);
    uintptr_t index = addon->first_free_slot - 1;
    addon->first_free_slot = addon->slots.items[index].next_free;
    addon->slots.items[index].handle = handle;
    void *slot = (void *)index; /* NOLINT(performance-no-int-to-ptr) */
    napi_status status = napi_create_external(call->env, slot, finalize, handle, &value);
    if (status == napi_ok)
        handle_report_memory(call->env, handle);
    else
        finalize(call->env, slot, handle);
    call_check(call, status);
    return value;
}

handle_t *
handle_of(call_t *call, napi_value value)
{
    handle_t *handle = NULL;
    void *slot;

    if (napi_get_value_external(call->env, value, &slot) == napi_ok &&
        (uintptr_t)slot < call->addon->slots.count)
        handle = call->addon->slots.items[(uintptr_t)slot].handle;
    return call_check(call, handle ? napi_ok : napi_invalid_arg) ? handle : NULL;
}

void *
handle_object(call_t *call, handle_t *handle, handle_kind_t kind)
{
    if (!handle || !call_check(call, handle->kind == kind ? napi_ok : napi_invalid_arg))
        return NULL;
    return handle->object;
}

cel_canvas_t *
handle_for_reading(call_t *call, handle_t *handle)
{
    if (!handle || !handle->failure)
        return handle_object(call, handle, HANDLE_CANVAS);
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
