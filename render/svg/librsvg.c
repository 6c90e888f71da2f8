#include "svg/librsvg.h"

#include "base/system/system.h"

#include <pthread.h>

static cel_rsvg_t functions;
static cel_error_t failure;

static bool
find(void *library, const char *name, void *function)
{
    void *address = cel_system_find_symbol(library, name);

    memcpy(function, &address, sizeof address);
    return address;
}

#define AND_FIND(result, name, parameters) &&find(library, #name, &functions.name)

/* It is never unloaded, as it registers types with GObject. */
static void
load(void)
{
    cel_error_t reason;
    void *library = cel_system_load_library("rsvg-2", 2, &reason);

    if (!(library CEL_RSVG_FUNCTIONS(AND_FIND)))
        cel_error_set(&failure, CEL_ERROR_DRAW, "reading SVG needs librsvg 2.54 or later: %s",
                      library ? "the one that was found is older" : reason.message);
}

cel_status_t
cel_rsvg_load(const cel_rsvg_t **rsvg, cel_error_t *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load);
    *rsvg = &functions;
    return failure.status == CEL_OK ? CEL_OK
                                    : CEL_FAIL(error, failure.status, "%s", failure.message);
}
