#include "node/addon/addon.h"

#include "base/context.h"

#include <stdlib.h>

enum {
    MOST_WARNINGS = 1000 /* a server may be given any number of fonts' names */
};

static void
hear(void *data, const cel_warning_t *warning)
{
    warnings_t *warnings = data;
    size_t length = strlen(warning->message);

    /* A browser says nothing of a value that it ignores. */
    if (strcmp(warning->code, "ignored-value") == 0 && !warning->file)
        return;
    pthread_mutex_lock(&warnings->lock);
    bool is_new = warnings->heard.count < MOST_WARNINGS &&
                  !cel_map_get(&warnings->heard, warning->message, length) &&
                  CEL_RESERVE(warnings->waiting, 1) &&
                  cel_map_put(&warnings->heard, warning->message, length, warnings);
    cel_warning_t *copy = is_new ? cel_warning_copy(warning) : NULL;
    if (copy) {
        warnings->waiting.items[warnings->waiting.count++] = copy;
        warnings->has_waiting = true;
    }
    pthread_mutex_unlock(&warnings->lock);
}

void
warnings_init(warnings_t *warnings, cel_context_t *context)
{
    pthread_mutex_init(&warnings->lock, NULL);
    context->on_warning = hear;
    context->warn_data = warnings;
}

static void
emit(napi_env env, const cel_warning_t *warning)
{
    call_t call = {.env = env};
    napi_value global, process, function,
        arguments[] = {text_value(&call, warning->message), text_value(&call, "CeltreeWarning"),
                       text_value(&call, warning->code)};

    if (call_check(&call, napi_get_global(env, &global)) &&
        call_check(&call, napi_get_named_property(env, global, "process", &process)) &&
        call_check(&call, napi_get_named_property(env, process, "emitWarning", &function)))
        napi_call_function(env, process, function, CEL_COUNT(arguments), arguments, NULL);
}

/* They are taken first, since a listener may draw. */
void
warnings_emit(warnings_t *warnings, napi_env env)
{
    pthread_mutex_lock(&warnings->lock);
    cel_warning_t **taken = warnings->waiting.items;
    size_t count = warnings->waiting.count;
    memset(&warnings->waiting, 0, sizeof warnings->waiting);
    warnings->has_waiting = false;
    pthread_mutex_unlock(&warnings->lock);
    for (size_t i = 0; i < count; i++) {
        emit(env, taken[i]);
        free(taken[i]);
    }
    free(taken);
}

void
warnings_finish(warnings_t *warnings)
{
    for (size_t i = 0; i < warnings->waiting.count; i++)
        free(warnings->waiting.items[i]);
    free(warnings->waiting.items);
    cel_map_finish(&warnings->heard, NULL);
    pthread_mutex_destroy(&warnings->lock);
}
