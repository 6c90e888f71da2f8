#include "golden/suite/suite.h"

#include "base/text.h"
#include "format/cocos/omission.h"
#include "paint/fonts.h"

static bool
is_excused(const cel_listener_t *listener, const char *message)
{
    return listener->is_lenient &&
           (cocos_warns_of_unsupported(message) || strstr(message, CEL_STAND_IN_FONT));
}

static void
warn_once(cel_test_run_t *run, const char *message)
{
    pthread_mutex_lock(&run->lock);
    if (run->context.warn && !cel_map_get(&run->warned, message, strlen(message))) {
        /* Without memory to note it, the warning is only repeated. */
        cel_map_put(&run->warned, message, strlen(message), run);
        run->context.warn(run->context.warn_data, message);
    }
    pthread_mutex_unlock(&run->lock);
}

static void
hear(void *data, const char *message)
{
    cel_listener_t *listener = data;

    pthread_mutex_lock(&listener->run->lock);
    if (listener->first.status == CEL_OK && !is_excused(listener, message))
        cel_error_set(&listener->first, CEL_ERROR_FORMAT, "%s", message);
    pthread_mutex_unlock(&listener->run->lock);
    warn_once(listener->run, message);
}

void
cel_notice(cel_test_run_t *run, const char *format, ...)
{
    char message[2048];
    va_list arguments;

    va_start(arguments, format);
    cel_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    warn_once(run, message);
}

cel_context_t
cel_listener_context(cel_listener_t *listener)
{
    cel_context_t context = listener->run->context;

    context.warn = hear;
    context.warn_data = listener;
    return context;
}
