#include "format/load-cache.h"

#include "base/file.h"
#include "base/filename.h"
#include "format/importer.h"

#include <stdlib.h>

/* A file as its importer has opened it for its shots. It does not change once it has been read. */
typedef struct cel_opened_file {
    pthread_mutex_t lock;
    cel_bytes_t content; /* borrowed, from the shot that first asked */
    bool is_read, lacks_memory;
    const cel_importer_t *importer;
    const void *shots;
    CEL_ARRAY(cel_warning_t *) warnings; /* that each shot gives again */
    cel_map_t warned;
    char path[];
} opened_t;

cel_load_cache_t *
cel_load_cache_create(void)
{
    cel_load_cache_t *cache = calloc(1, sizeof *cache);

    if (cache)
        pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

cel_load_cache_t *
cel_load_cache_create_for_shots(void)
{
    cel_load_cache_t *cache = cel_load_cache_create();

    if (cache)
        cache->is_for_shots = true;
    return cache;
}

static void
release(void *block)
{
    cel_shared_release(block);
}

void
cel_load_cache_destroy(cel_load_cache_t *cache)
{
    if (!cache)
        return;
    cel_map_finish(&cache->indexes, release);
    for (size_t i = 0; i < CEL_COUNT(cache->opened); i++)
        cel_shared_release(cache->opened[i]);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static void
finish_opened(void *block)
{
    opened_t *opened = block;

    for (size_t i = 0; i < opened->warnings.count; i++)
        free(opened->warnings.items[i]);
    free(opened->warnings.items);
    cel_map_finish(&opened->warned, NULL);
    cel_shared_release(opened->shots);
    pthread_mutex_destroy(&opened->lock);
}

static opened_t *
create_opened(const cel_shot_file_t *file)
{
    opened_t *opened = cel_shared_create(sizeof *opened + strlen(file->path) + 1, finish_opened);

    if (!opened)
        return NULL;
    pthread_mutex_init(&opened->lock, NULL);
    opened->content = file->content;
    memcpy(opened->path, file->path, strlen(file->path));
    return opened;
}

static bool
stands_for(const opened_t *opened, const cel_shot_file_t *file)
{
    return opened && opened->content.data == file->content.data &&
           opened->content.size == file->content.size && strcmp(opened->path, file->path) == 0;
}

/* The file's entry, to release, which may not have been read yet. NULL when out of memory. */
static opened_t *
find_opened(cel_load_cache_t *cache, const cel_shot_file_t *file)
{
    opened_t *dropped = NULL;
    size_t index = 0;

    pthread_mutex_lock(&cache->lock);
    while (index + 1 < CEL_COUNT(cache->opened) && !stands_for(cache->opened[index], file))
        index++;
    opened_t *opened = cache->opened[index];
    if (!stands_for(opened, file)) {
        dropped = opened;
        opened = create_opened(file);
    }
    memmove(cache->opened + 1, cache->opened, index * sizeof(opened_t *));
    cel_shared_retain(cache->opened[0] = opened);
    pthread_mutex_unlock(&cache->lock);
    cel_shared_release(dropped);
    return opened;
}

static void
keep_warning(void *data, const cel_warning_t *warning)
{
    opened_t *opened = data;
    size_t length = strlen(warning->text);

    if (cel_map_get(&opened->warned, warning->text, length))
        return;
    cel_warning_t *copy = cel_warning_copy(warning);
    if (!copy || !cel_map_put(&opened->warned, warning->text, length, opened) ||
        !CEL_PUSH(opened->warnings, copy)) {
        free(copy);
        opened->lacks_memory = true;
    }
}

/* A file that cannot be opened is left without `shots`, for the ordinary load to say why. */
static void
read_opened(opened_t *opened, const cel_scene_t *scene)
{
    const cel_context_t context = cel_context_diverted(scene->context, keep_warning, opened);
    cel_bytes_t text = opened->content;
    cel_input_t input = {0};
    cel_status_t status =
        text.data ? CEL_OK
                  : cel_file_read(&context, opened->path, context.max_file_bytes, &text, NULL);

    if (status == CEL_OK)
        status =
            cel_input_open(&input, opened->path, text.data, text.size, &opened->importer, NULL);
    if (status == CEL_OK && opened->importer && opened->importer->open_shots)
        status = opened->importer->open_shots(&context, &input, &opened->shots, NULL);
    if (status != CEL_OK) {
        cel_shared_release(opened->shots);
        opened->shots = NULL;
    }
    json_decref(input.json);
    if (!opened->content.data)
        free(text.data);
    opened->lacks_memory |= status == CEL_ERROR_MEMORY;
    opened->is_read = true;
}

/* Nodes that draw from their own file need a name with its extension, and its bytes. */
static cel_status_t
name_scene(cel_scene_t *scene, const cel_shot_file_t *file, const cel_importer_t *importer,
           cel_error_t *error)
{
    const char *const *extension = importer->extensions;

    if (!importer->open_pictures || !file->content.data || cel_importer_for_name(file->path))
        return cel_scene_set_file(scene, file->path, error);
    while (extension[1])
        extension++;
    char *name = cel_filename_append(file->path, *extension);
    cel_status_t status = name && cel_scene_hold(scene, file->content.data, file->content.size)
                              ? cel_scene_set_file(scene, name, error)
                              : cel_out_of_memory(error);
    free(name);
    return status;
}

/* CEL_ERROR_NOT_FOUND leaves the shot to the ordinary load. */
static cel_status_t
fill_shot(cel_scene_t *scene, opened_t *opened, const cel_shot_file_t *file,
          const cel_load_options_t *options, cel_error_t *error)
{
    CEL_TRY(file->content.data ? cel_file_check_size(file->path, file->content.size,
                                                     scene->context.max_file_bytes, error)
                               : cel_file_check(&scene->context, file->path, error));
    pthread_mutex_lock(&opened->lock);
    if (!opened->is_read)
        read_opened(opened, scene);
    pthread_mutex_unlock(&opened->lock);
    if (opened->lacks_memory)
        return cel_out_of_memory(error);
    if (!opened->shots)
        return CEL_ERROR_NOT_FOUND;
    CEL_TRY(name_scene(scene, file, opened->importer, error));
    CEL_TRY(opened->importer->load_shot(scene, opened->shots, file, options, error));
    for (size_t i = 0; i < opened->warnings.count; i++)
        cel_warning_give(&scene->context, *opened->warnings.items[i]);
    return CEL_OK;
}

static cel_status_t
load_from_cache(const cel_shot_file_t *file, const cel_load_options_t *options, cel_scene_t **scene,
                cel_error_t *error)
{
    cel_scene_t *made;

    CEL_TRY(cel_scene_create(options->context, 1, 1, &made, error));
    opened_t *opened = find_opened(options->cache, file);
    cel_status_t status =
        opened ? fill_shot(made, opened, file, options, error) : cel_out_of_memory(error);
    cel_shared_release(opened);
    if (status == CEL_OK)
        *scene = made;
    else
        cel_scene_destroy(made);
    return status;
}

/* It parses nothing, so that our own scenes are not parsed twice. */
static bool
may_be_one_of_many(const cel_shot_file_t *file, const cel_load_options_t *options)
{
    const cel_input_t input = {file->path, file->content.data, file->content.size, NULL};
    const cel_importer_t *importer;

    for (size_t i = 0; file->animation && (importer = cel_importer_at(i)); i++)
        if (importer->open_shots && importer->recognises(&input))
            return true;
    return options->level != NULL;
}

cel_status_t
cel_scene_load_shot(const cel_shot_file_t *file, const cel_load_options_t *options,
                    cel_scene_t **scene, cel_error_t *error)
{
    cel_status_t status = may_be_one_of_many(file, options)
                              ? load_from_cache(file, options, scene, error)
                              : CEL_ERROR_NOT_FOUND;

    if (status != CEL_ERROR_NOT_FOUND)
        return status;
    return file->content.data ? cel_scene_parse(file->content.data, file->content.size, file->path,
                                                options, scene, error)
                              : cel_scene_load(file->path, options, scene, error);
}
