#include "svg/librsvg.h"

#include "base/system/system.h"

#include <pthread.h>

static cel_rsvg_t functions = {.version = "unknown"};
static cel_error_t failure;

static bool
find(void *library, const char *name, void *function)
{
    void *address = cel_system_find_symbol(library, name);

    memcpy(function, &address, sizeof address);
    return address;
}

#define AND_FIND(result, name, parameters) &&find(library, #name, &functions.name)

static void
find_version(void *library)
{
    const unsigned *major = cel_system_find_symbol(library, "rsvg_major_version"),
                   *minor = cel_system_find_symbol(library, "rsvg_minor_version"),
                   *micro = cel_system_find_symbol(library, "rsvg_micro_version");

    if (major && minor && micro)
        snprintf(functions.version, sizeof functions.version, "%u.%u.%u", *major, *minor, *micro);
}

/* It is never unloaded, as it registers types with GObject. */
static void
load(void)
{
    const char *file = cel_system_variable("CELTREE_LIBRSVG");
    cel_error_t reason = {.message = "the one that was found is older"};
    void *library = file && *file ? cel_system_load_library_file(file, &reason)
                                  : cel_system_load_library("rsvg-2", 2, &reason);

    if (!(library CEL_RSVG_FUNCTIONS(AND_FIND))) {
        cel_error_set(&failure, CEL_ERROR_DRAW,
                      "reading SVG needs librsvg 2.54 or later: %s. %s, or set CELTREE_LIBRSVG to "
                      "the library's file",
                      reason.message, cel_system_librsvg_advice());
        return;
    }
    find_version(library);
    /* Each Cairo has this text at an address of its own. */
    functions.shares_cairo = functions.cairo_version_string() == cairo_version_string();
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
