#include "node/addon/addon.h"

#include <stdlib.h>

enum {
    LONGEST_SIDE = 32766
};

static napi_value
dispatch(napi_env env, napi_callback_info info)
{
    call_t call;
    size_t count = MOST_ARGUMENTS;
    void *function, *addon;

    if (napi_get_cb_info(env, info, &count, call.arguments, NULL, &function) != napi_ok ||
        napi_get_instance_data(env, &addon) != napi_ok)
        return NULL;
    /* Field by field, as clearing the error's message would take as long as a short call. */
    call.env = env;
    call.addon = addon;
    call.error.status = CEL_OK;
    memset(call.texts, 0, sizeof call.texts);

    napi_value result = ((const function_t *)function)->run(&call);
    for (size_t i = 0; i < count && i < MOST_ARGUMENTS; i++)
        cel_buffer_finish(&call.texts[i]);
    if (call.addon->warnings.has_waiting)
        warnings_emit(&call.addon->warnings, env);
    if (call_is_ok(&call))
        return result;
    napi_throw(env, error_value(env, &call.error));
    return NULL;
}

static bool
add_functions(napi_env env, napi_value exports, const function_t *functions)
{
    for (const function_t *function = functions; function->name; function++) {
        napi_value value;
        if (napi_create_function(env, function->name, NAPI_AUTO_LENGTH, dispatch, (void *)function,
                                 &value) != napi_ok ||
            napi_set_named_property(env, exports, function->name, value) != napi_ok)
            return false;
    }
    return true;
}

static void
finish_addon(void *block)
{
    addon_t *addon = block;

    cel_renderer_destroy(addon->renderer);
    warnings_finish(&addon->warnings);
    free(addon->slots.items);
}

static void
release_addon(napi_env env, void *addon, void *hint)
{
    (void)env, (void)hint;
    cel_shared_release(addon);
}

static bool
create_addon(napi_env env)
{
    addon_t *addon = cel_shared_create(sizeof *addon, finish_addon);

    if (!addon)
        return false;
    addon->context = cel_context_resolve(NULL);
    addon->context.max_side = LONGEST_SIDE;
    warnings_init(&addon->warnings, &addon->context);
    addon->renderer = cel_renderer_create();
    if (addon->renderer && napi_set_instance_data(env, addon, release_addon, NULL) == napi_ok)
        return true;
    cel_shared_release(addon);
    return false;
}

NAPI_MODULE_INIT()
{
    const function_t *const lists[] = {
        attribute_functions, canvas_functions, command_functions, font_functions,  golden_functions,
        output_functions,    paint_functions,  pdf_functions,     scene_functions, sheet_functions};
    bool is_ready = create_addon(env);

    for (size_t i = 0; is_ready && i < CEL_COUNT(lists); i++)
        is_ready = add_functions(env, exports, lists[i]);
    if (!is_ready)
        napi_throw_error(env, NULL, "celtree could not start: out of memory");
    return exports;
}
