#include "svg/librsvg.h"

#include <dlfcn.h>
#include <pthread.h>

static cel_rsvg_t functions;
static cel_error_t failure;

static bool
find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);

    memcpy(function, &address, sizeof address);
    return address;
}

#define AND_FIND(result, name, parameters) &&find(library, #name, &functions.name)

/* It is never unloaded, as it registers types with GObject. */
static void
load(void)
{
    void *library = dlopen("librsvg-2.so.2", RTLD_LAZY | RTLD_LOCAL);

    if (!(library CEL_RSVG_FUNCTIONS(AND_FIND)))
        cel_error_set(&failure, CEL_ERROR_DRAW, "reading SVG needs librsvg 2.54 or later: %s",
                      dlerror());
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
