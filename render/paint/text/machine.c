#include "paint/text/machine.h"

#include "base/file.h"
#include "paint/text/fonts.h"

/* A shared block. */
typedef struct loaded {
    cel_font_file_t *file; /* NULL if it cannot be used */
    cel_machine_font_t fonts[];
} loaded_t;

static cel_status_t
load(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_context_t context = cel_context_resolve(NULL);
    const char *path = data;
    cel_font_file_t *file = NULL;
    cel_bytes_t content;
    cel_status_t status = cel_file_read(&context, path, INT_MAX, &content, NULL);

    if (status == CEL_OK)
        status = cel_font_file_create(content, path, INT_MAX, &file, NULL);
    const size_t count = file ? file->count : 0;
    loaded_t *loaded = cel_shared_create(sizeof *loaded + count * sizeof *loaded->fonts, NULL);
    if (!loaded || status == CEL_ERROR_MEMORY) {
        cel_shared_release(loaded);
        cel_shared_release(file);
        return cel_out_of_memory(error);
    }
    loaded->file = file;
    for (size_t i = 0; i < count; i++) {
        loaded->fonts[i] = (cel_machine_font_t){file->typefaces[i].families.data, path,
                                                file->given.data, file->given.size};
        file->typefaces[i].machine = &loaded->fonts[i];
    }
    *block = loaded;
    *bytes = 0;
    return CEL_OK;
}

cel_status_t
cel_machine_typeface(const cel_machine_face_t *face, cel_typeface_t **typeface, cel_error_t *error)
{
    static cel_cache_t files = {
        .lock = PTHREAD_MUTEX_INITIALIZER, .made = PTHREAD_COND_INITIALIZER, .sweep_at = SIZE_MAX};
    const cel_buffer_t key = {.data = (char *)face->path, .size = strlen(face->path)};
    const void *block = NULL;

    CEL_TRY(cel_cache_get(&files, &key, load, key.data, &block, error));
    cel_font_file_t *file = ((const loaded_t *)block)->file;
    *typeface = file && face->index < file->count ? &file->typefaces[face->index] : NULL;
    cel_shared_release(block);
    return CEL_OK;
}
