/* The files that a text file seems to name, found without understanding its format. */
#include <celtree/scene.h>

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"

#include <stdlib.h>

enum {
    LONGEST_NAME = 1024,
    DEEPEST = 8
};

typedef struct search {
    cel_context_t context;
    cel_map_t seen; /* paths */
    cel_error_t *error;
} search_t;

static cel_status_t search_file(search_t *search, const char *path, int depth);

static bool
is_text(const char *path)
{
    char start[256];
    size_t size = cel_file_peek(path, start, sizeof start);

    return size > 0 && !memchr(start, '\0', size);
}

static bool
has_extension(const char *name)
{
    const char *extension = cel_filename_extension(name);

    return strlen(extension) > 2 && (extension[1] | 0x20) >= 'a' && (extension[1] | 0x20) <= 'z';
}

static cel_status_t
try_name(search_t *search, const char *folder, char *name, int depth)
{
    name += strspn(name, " \t");
    name[strcspn(name, "#")] = '\0';
    if (strlen(name) > LONGEST_NAME || !has_extension(name))
        return CEL_OK;
    char *path = cel_filename_join(folder, name);
    cel_status_t status =
        path ? search_file(search, path, depth) : cel_out_of_memory(search->error);
    free(path);
    return status;
}

static cel_status_t
search_text(search_t *search, const char *path, char *text, int depth)
{
    char *folder = cel_filename_folder(path);
    cel_status_t status = folder ? CEL_OK : cel_out_of_memory(search->error);

    while (status == CEL_OK && *text) {
        size_t length = strcspn(text, "\"'<>\r\n");
        char *name = text;
        text += length + (text[length] != '\0');
        name[length] = '\0';
        if (memchr(name, '.', length))
            status = try_name(search, folder, name, depth + 1);
    }
    free(folder);
    return status;
}

static cel_status_t
search_file(search_t *search, const char *path, int depth)
{
    const cel_context_t *context = &search->context;
    cel_bytes_t text;

    if (cel_map_get(&search->seen, path, strlen(path)))
        return CEL_OK;
    if (!cel_map_put(&search->seen, path, strlen(path), search))
        return cel_out_of_memory(search->error);
    cel_status_t status = cel_file_check(context, path, NULL);
    if (status == CEL_OK && depth < DEEPEST && is_text(path) &&
        (status = cel_file_read(context, path, context->max_file_bytes, &text, NULL)) == CEL_OK) {
        status = search_text(search, path, text.data, depth);
        free(text.data);
    }
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(search->error) : CEL_OK;
}

cel_status_t
cel_guard_mentioned_files(const cel_context_t *context, const char *path, cel_error_t *error)
{
    search_t search = {.context = cel_context_resolve(context), .error = error};
    cel_status_t status = search.context.guard ? search_file(&search, path, 0) : CEL_OK;

    cel_map_finish(&search.seen, NULL);
    return status;
}
