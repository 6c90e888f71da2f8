/* What a shard has read, by which a merge knows one that is left from before a change. */
#include "golden/report/inputs.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/system/system.h"
#include "golden/blame/digest.h"

#include <stdlib.h>

cel_status_t
cel_inputs_note(cel_origin_t *origin, cel_digest_cache_t *cache, const char *path,
                cel_error_t *error)
{
    const cel_context_t anywhere = cel_context_resolve(NULL);
    const cel_digest_t *digest;
    char *absolute = NULL;

    if (!origin->inputs && !(origin->inputs = json_object()))
        return cel_out_of_memory(error);
    if (cel_digest_cache_file(cache, &anywhere, path, &digest) != CEL_OK)
        return cel_out_of_memory(error);
    if (!digest)
        return CEL_OK;
    CEL_TRY(cel_filename_absolute(path, &absolute, error));
    char *name = cel_origin_path(origin, absolute);
    bool is_noted =
        name && json_object_set_new_nocheck(origin->inputs, name, json_string(digest->text)) == 0;
    free(name);
    free(absolute);
    return is_noted ? CEL_OK : cel_out_of_memory(error);
}

const char *
cel_inputs_disagreement(json_t *first, const json_t *second)
{
    const char *name;
    json_t *digest;

    json_object_foreach (first, name, digest) {
        const json_t *other = json_object_get(second, name);
        if (other && !json_equal(digest, other))
            return name;
    }
    return NULL;
}

/* A checkout that has not fetched a large file has this in its place. */
static bool
is_lfs_pointer(const char *path)
{
    static const char mark[] = "version https://git-lfs";
    char start[sizeof mark] = "";

    cel_file_peek(path, start, strlen(mark));
    return strcmp(start, mark) == 0;
}

/* A file is taken to be removed, and not just absent from this checkout, if its folder is here. */
static cel_status_t
has_changed(cel_digest_cache_t *cache, const char *path, const char *then, bool *changed,
            bool *is_removed)
{
    const cel_context_t anywhere = cel_context_resolve(NULL);
    const cel_digest_t *now;

    CEL_TRY(cel_digest_cache_file(cache, &anywhere, path, &now));
    *changed = now && strcmp(now->text, then) != 0 && !is_lfs_pointer(path);
    *is_removed = !now && cel_filename_holds(path, (size_t)(cel_filename_base(path) - path), "");
    return CEL_OK;
}

cel_status_t
cel_inputs_find_change(json_t *inputs, const char *root, cel_digest_cache_t *cache,
                       const char **changed, cel_error_t *error)
{
    const char *name, *removed = NULL;
    bool has_any = false;
    json_t *digest;

    *changed = NULL;
    json_object_foreach (inputs, name, digest) {
        bool differs, is_removed;
        if (cel_system_root_length(name) > 0 || !json_is_string(digest))
            continue;
        char *path = cel_filename_append(root, name);
        cel_status_t status =
            path ? has_changed(cache, path, json_string_value(digest), &differs, &is_removed)
                 : CEL_ERROR_MEMORY;
        has_any |= path && cel_file_has_content(path);
        free(path);
        if (status != CEL_OK)
            return cel_out_of_memory(error);
        removed = is_removed ? name : removed;
        if (differs) {
            *changed = name;
            return CEL_OK;
        }
    }
    *changed = has_any ? removed : NULL;
    return CEL_OK;
}
