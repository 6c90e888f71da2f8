/* What becomes of warnings during a run. */
#include "golden/suite/suite.h"

#include "base/sort.h"

#include <stdlib.h>

static void
keep_warning(void *data, const cel_warning_t *warning)
{
    cel_test_run_t *run = data;
    size_t length = strlen(warning->message);

    pthread_mutex_lock(&run->lock);
    if (!cel_map_get(&run->warned, warning->message, length)) {
        /* Without memory to keep it, the warning is still heard. */
        cel_warning_t *copy = cel_warning_copy(warning);
        if (copy && !CEL_PUSH(run->suite->warnings, copy))
            free(copy);
        cel_map_put(&run->warned, warning->message, length, run);
        cel_warning_give(&run->caller, *warning);
    }
    pthread_mutex_unlock(&run->lock);
}

void
cel_test_run_listen(cel_test_run_t *run)
{
    run->caller = run->context;
    run->context = cel_context_diverted(run->context, keep_warning, run);
    run->golden_context = cel_context_diverted(run->golden_context, keep_warning, run);
}

static int
by_message(const void *first, const void *second)
{
    return strcmp((*(cel_warning_t *const *)first)->message,
                  (*(cel_warning_t *const *)second)->message);
}

void
cel_suite_sort_warnings(cel_suite_t *suite)
{
    if (suite->warnings.count > 0)
        cel_sort(suite->warnings.items, suite->warnings.count, sizeof(cel_warning_t *), by_message);
}

/* An included file is excused as it would be by itself. */
static bool
is_excused(const cel_listener_t *listener, const cel_warning_t *warning)
{
    return listener->is_lenient &&
           (cel_importer_excuses(listener->importer, warning->code) ||
            (warning->file &&
             cel_importer_excuses(cel_importer_for_name(warning->file), warning->code)));
}

static void
hear(void *data, const cel_warning_t *warning)
{
    cel_listener_t *listener = data;

    pthread_mutex_lock(&listener->run->lock);
    if (listener->first.status == CEL_OK && !is_excused(listener, warning))
        cel_error_set(&listener->first, CEL_ERROR_FORMAT, "%s", warning->message);
    pthread_mutex_unlock(&listener->run->lock);
    keep_warning(listener->run, warning);
}

cel_context_t
cel_listener_context(cel_listener_t *listener)
{
    return cel_context_diverted(listener->run->context, hear, listener);
}
