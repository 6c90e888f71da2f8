/* What a source may read. A scene from a pull request must not bring other files into a report. */
#include "golden/suite/suite.h"

#include "base/file.h"

#include <stdlib.h>

cel_status_t
cel_source_confine(cel_source_t *source, const char *place, cel_error_t *error)
{
    char *top;

    CEL_TRY(cel_repository_top(place, &top, error));
    free(source->repository);
    source->repository = top;
    return CEL_OK;
}

cel_context_t
cel_source_context(const cel_source_t *source, cel_context_t context)
{
    if (!context.root) {
        context.root = source->repository;
        context.allows_font_folders = true;
    }
    return context;
}

/* Goldens need not be inside a root that was given, but a link among them leads nowhere else. */
cel_context_t
cel_golden_context(const cel_test_run_t *run, const cel_source_t *source)
{
    cel_context_t context = run->golden_context;

    if (run->context.root && source->goldens &&
        cel_file_check_inside(&run->context, source->goldens, NULL) == CEL_OK)
        context.root = run->context.root;
    else
        context.root = run->goldens ? run->goldens_repository : source->repository;
    return context;
}
