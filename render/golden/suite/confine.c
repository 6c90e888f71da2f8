/* What a source may read. A scene from a pull request must not bring other files into a report. */
#include "golden/suite/suite.h"

#include "base/file.h"
#include "base/filename.h"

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

/* The top of the repository that holds the first link on the way to `path`, or NULL. */
static cel_status_t
find_repository_of_link(const char *path, char **top, cel_error_t *error)
{
    char *start = strdup(path);
    cel_status_t status = start ? CEL_OK : cel_out_of_memory(error);

    *top = NULL;
    for (size_t end = 1; status == CEL_OK && !*top && end <= strlen(path); end++) {
        if (path[end] && path[end] != '/')
            continue;
        start[end] = '\0';
        if (cel_file_is_link(start)) {
            start[cel_filename_base(start) - start] = '\0';
            status = cel_repository_top(start, top, error);
        }
        memcpy(start, path, strlen(path));
    }
    free(start);
    return status;
}

/* A pull request can turn the very folder that CI names into a link. */
cel_status_t
cel_test_run_check_named(const cel_test_run_t *run, const char *path, cel_error_t *error)
{
    cel_context_t context = run->golden_context;
    char *top;

    if (run->context.root && cel_file_check_inside(&run->context, path, NULL) == CEL_OK)
        return CEL_OK;
    CEL_TRY(find_repository_of_link(path, &top, error));
    context.root = top;
    cel_status_t status = cel_file_check_inside(&context, path, NULL);
    if (status != CEL_OK)
        cel_error_set(error, status,
                      "%s: a link leads it outside the repository %s; name the folder that it "
                      "leads to, or give a root that holds it",
                      path, top);
    free(top);
    return status;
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
