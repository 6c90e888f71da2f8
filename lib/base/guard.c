/* The files that a run has read, which it must neither replace nor remove. */
#include "base/guard.h"

#include "base/buffer.h"
#include "base/folder.h"
#include "base/letter-case.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

struct cel_guard {
    pthread_mutex_t lock;
    cel_map_t identities; /* of the inputs, each with one of `paths` */
    cel_map_t known;      /* `paths`, by their text */
    CEL_ARRAY(char *) paths;
    cel_map_t outputs; /* their names, by the same in capitals */
    bool is_holding, is_watching;
    cel_map_t watched_paths; /* to the `watched` */
    CEL_ARRAY(struct watched *) watched;
    cel_file_batch_t waiting;
};

/* The same under every name of a file. The time tells it from a later one with its number. */
typedef struct identity {
    cel_file_id_t id;
    int64_t modified;
} identity_t;

static identity_t
identity_of(const cel_file_info_t *facts)
{
    return (identity_t){facts->id, facts->modified};
}

/* A file or folder as it was when it was first looked for. */
typedef struct watched {
    uint64_t state;
    char path[];
} watched_t;

static void
finish_guard(void *block)
{
    cel_guard_t *guard = block;

    if (guard->is_holding)
        cel_file_batch_close(&guard->waiting, CEL_ERROR_CANCELLED, NULL);
    cel_map_finish(&guard->identities, NULL);
    cel_map_finish(&guard->known, free);
    cel_map_finish(&guard->outputs, free);
    cel_map_finish(&guard->watched_paths, free);
    free(guard->watched.items);
    free(guard->paths.items);
    pthread_mutex_destroy(&guard->lock);
}

cel_guard_t *
cel_guard_create(void)
{
    cel_guard_t *guard = cel_shared_create(sizeof *guard, finish_guard);

    if (guard)
        pthread_mutex_init(&guard->lock, NULL);
    return guard;
}

void
cel_guard_destroy(cel_guard_t *guard)
{
    cel_shared_release(guard);
}

cel_guard_t *
cel_guard_share(cel_guard_t *guard)
{
    cel_shared_retain(guard);
    return guard ? guard : cel_guard_create();
}

/* The guard's own copy of `path`, or NULL when out of memory. */
static char *
keep_path(cel_guard_t *guard, const char *path)
{
    char *kept = cel_map_get(&guard->known, path, strlen(path));

    if (kept)
        return kept;
    kept = CEL_RESERVE(guard->paths, 1) ? strdup(path) : NULL;
    if (kept && cel_map_put(&guard->known, path, strlen(path), kept))
        return guard->paths.items[guard->paths.count++] = kept;
    free(kept);
    return NULL;
}

cel_status_t
cel_guard_note(cel_guard_t *guard, const char *path, const cel_file_info_t *facts,
               cel_error_t *error)
{
    if (!guard || facts->kind != CEL_FILE_REGULAR)
        return CEL_OK;
    const identity_t identity = identity_of(facts);
    pthread_mutex_lock(&guard->lock);
    char *kept = keep_path(guard, path);
    bool is_noted = kept && cel_map_put(&guard->identities, &identity, sizeof identity, kept);
    pthread_mutex_unlock(&guard->lock);
    return is_noted ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_guard_add_input(cel_guard_t *guard, const char *path, cel_error_t *error)
{
    cel_file_info_t facts;

    CEL_TRY(cel_guard_watch_path(guard, path, error));
    return guard && cel_system_examine(path, &facts) ? cel_guard_note(guard, path, &facts, error)
                                                     : CEL_OK;
}

const char *
cel_guard_input(cel_guard_t *guard, size_t index)
{
    pthread_mutex_lock(&guard->lock);
    const char *path = index < guard->paths.count ? guard->paths.items[index] : NULL;
    pthread_mutex_unlock(&guard->lock);
    return path;
}

cel_status_t
cel_guard_merge(cel_guard_t *guard, cel_guard_t *other, cel_error_t *error)
{
    const char *path;

    for (size_t i = 0; other != guard && (path = cel_guard_input(other, i)); i++)
        CEL_TRY(cel_guard_add_input(guard, path, error));
    return CEL_OK;
}

cel_status_t
cel_guard_check(cel_guard_t *guard, const char *path, cel_error_t *error)
{
    cel_file_info_t facts;

    if (!guard || !cel_system_examine(path, &facts))
        return CEL_OK;
    const identity_t identity = identity_of(&facts);
    pthread_mutex_lock(&guard->lock);
    const char *input = cel_map_get(&guard->identities, &identity, sizeof identity);
    pthread_mutex_unlock(&guard->lock);
    if (!input)
        return CEL_OK;
    bool has_other_name = strcmp(input, path) != 0;
    return CEL_FAIL(error, CEL_ERROR_IO,
                    "%s: the output would replace this input%s%s; choose another name or folder",
                    path, has_other_name ? ", which was read as " : "",
                    has_other_name ? input : "");
}

static const char *
without_dot(const char *path)
{
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    return path;
}

static cel_buffer_t
in_capitals(const char *name)
{
    const bool is_utf8 = cel_is_utf8(name);
    cel_buffer_t capitals = {0};
    char letter[CEL_CODE_SIZE];

    cel_buffer_text(&capitals, "");
    while (*name) {
        uint32_t code = is_utf8 ? cel_next_code(&name) : (unsigned char)*name++;
        bool has_case = code < 0x80 ? cel_is_letter((char)code) : is_utf8;
        cel_buffer_add(&capitals, letter,
                       cel_write_code(letter, has_case ? cel_upper_case(code) : code));
    }
    return capitals;
}

const char *
cel_guard_output_like(cel_guard_t *guard, const char *path)
{
    cel_buffer_t key = in_capitals(without_dot(path));

    pthread_mutex_lock(&guard->lock);
    const char *output = key.failed ? NULL : cel_map_get(&guard->outputs, key.data, key.size);
    pthread_mutex_unlock(&guard->lock);
    cel_buffer_finish(&key);
    return output;
}

/* The first name that was reserved with this key, which may be `name`. NULL when out of memory. */
static const char *
keep_output(cel_guard_t *guard, const cel_buffer_t *key, const char *name)
{
    char *kept = cel_map_get(&guard->outputs, key->data, key->size);

    if (kept)
        return kept;
    kept = strdup(name);
    if (kept && cel_map_put(&guard->outputs, key->data, key->size, kept))
        return kept;
    free(kept);
    return NULL;
}

cel_status_t
cel_guard_reserve(cel_guard_t *guard, const char *path, cel_error_t *error)
{
    if (!guard)
        return CEL_OK;
    cel_buffer_t key = in_capitals(without_dot(path));
    pthread_mutex_lock(&guard->lock);
    const char *first = key.failed ? NULL : keep_output(guard, &key, without_dot(path));
    pthread_mutex_unlock(&guard->lock);
    cel_buffer_finish(&key);
    if (!first)
        return cel_out_of_memory(error);
    return strcmp(first, without_dot(path)) == 0
               ? CEL_OK
               : CEL_FAIL(error, CEL_ERROR_IO,
                          "%s: differs only in case from %s, so on Windows and macOS they would be "
                          "one file; give one another name",
                          path, first);
}

cel_status_t
cel_guard_remove(cel_guard_t *guard, const char *path, cel_error_t *error)
{
    if (cel_guard_check(guard, path, NULL) != CEL_OK)
        return CEL_FAIL(error, CEL_ERROR_IO, "%s: is an input, so it cannot be removed", path);
    return cel_system_remove(path) || errno == ENOENT ? CEL_OK : cel_file_fail(path, error);
}

void
cel_guard_hold(cel_guard_t *guard)
{
    if (!guard->is_holding)
        guard->waiting = (cel_file_batch_t)CEL_GUARDED_BATCH(guard);
    guard->is_holding = guard->waiting.is_loose = true;
}

cel_file_batch_t *
cel_guard_waiting(cel_guard_t *guard)
{
    return guard && guard->is_holding ? &guard->waiting : NULL;
}

cel_status_t
cel_guard_commit(cel_guard_t *guard, cel_error_t *error)
{
    if (!guard->is_holding)
        return CEL_OK;
    guard->is_holding = false;
    return cel_file_batch_close(&guard->waiting, CEL_OK, error);
}

/* A folder's state is its names, since its time also moves with hidden and temporary files. */
static uint64_t
state_of(const char *path)
{
    cel_strings_t names = {0};
    cel_file_info_t facts;
    uint64_t state = 1;

    if (!cel_system_examine(*path ? path : ".", &facts))
        return 0;
    const uint64_t numbers[] = {facts.id.number, facts.size, (uint64_t)facts.changed,
                                (uint64_t)facts.modified, (uint64_t)facts.modified_nanoseconds};
    if (facts.kind != CEL_FILE_FOLDER)
        return facts.kind == CEL_FILE_REGULAR ? cel_hash(numbers, sizeof numbers) : state;
    cel_folder_list(path, &names, NULL);
    for (size_t i = 0; i < names.count; i++)
        state += cel_hash(names.items[i], strlen(names.items[i]));
    cel_strings_finish(&names);
    return state;
}

void
cel_guard_watch(cel_guard_t *guard)
{
    guard->is_watching = true;
}

cel_status_t
cel_guard_watch_path(cel_guard_t *guard, const char *path, cel_error_t *error)
{
    if (!guard || !guard->is_watching)
        return CEL_OK;
    size_t length = strlen(path);
    watched_t *added = malloc(sizeof *added + length + 1);
    if (!added)
        return cel_out_of_memory(error);
    added->state = state_of(memcpy(added->path, path, length + 1));
    pthread_mutex_lock(&guard->lock);
    bool is_known = cel_map_get(&guard->watched_paths, path, length) != NULL,
         is_added = !is_known && CEL_RESERVE(guard->watched, 1) &&
                    cel_map_put(&guard->watched_paths, path, length, added);
    if (is_added)
        guard->watched.items[guard->watched.count++] = added;
    else
        free(added);
    pthread_mutex_unlock(&guard->lock);
    return is_known || is_added ? CEL_OK : cel_out_of_memory(error);
}

bool
cel_guard_is_watching_any(cel_guard_t *guard)
{
    pthread_mutex_lock(&guard->lock);
    bool has_any = guard->watched.count > 0;
    pthread_mutex_unlock(&guard->lock);
    return has_any;
}

const char *
cel_guard_poll(cel_guard_t *guard)
{
    const char *changed = NULL;

    pthread_mutex_lock(&guard->lock);
    for (size_t i = 0; i < guard->watched.count; i++) {
        watched_t *watched = guard->watched.items[i];
        uint64_t state = state_of(watched->path);
        if (state != watched->state && !changed)
            changed = *watched->path ? watched->path : ".";
        watched->state = state;
    }
    pthread_mutex_unlock(&guard->lock);
    return changed;
}
