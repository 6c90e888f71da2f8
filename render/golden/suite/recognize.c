#include "golden/suite/recognize.h"

#include "base/filename.h"
#include "base/sort.h"
#include "base/system/system.h"
#include "golden/suite/layout.h"

#include <errno.h>
#include <stdlib.h>

/* Two of a scene's marks are enough, so that one with a misspelt key fails and is not passed over.
 */
bool
cel_is_scene(json_t *json)
{
    bool has_size = json_object_get(json, "width") || json_object_get(json, "height");
    const json_t *root = json_object_get(json, "root");
    const char *key;
    json_t *value;

    if (root)
        return has_size || json_object_get(root, "children");
    json_object_foreach (json, key, value)
        if (json_object_get(value, "children"))
            return has_size;
    return false;
}

/* Drops spaces, quotes and what is not ASCII, so that neither style nor encoding matters. */
static void
squeeze(cel_bytes_t text)
{
    size_t kept = 0;

    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c > ' ' && c < 0x80 && c != '"' && c != '\'')
            text.data[kept++] = (char)c;
    }
    text.data[kept] = '\0';
}

/* Whether its first key is a scene's, as far as the text goes. */
static bool
opens_as_scene(const char *text)
{
    static const char *const openings[] = {
        "{width:", "{height:", "{background:", "{root:{", "{fonts:[", "{animations:{"};

    for (size_t i = 0; *text && i < CEL_COUNT(openings); i++)
        if (strncmp(text, openings[i], strnlen(text, strlen(openings[i]))) == 0)
            return true;
    return false;
}

bool
cel_is_broken_scene(cel_bytes_t text)
{
    squeeze(text);
    bool has_size = strstr(text.data, "width:") || strstr(text.data, "height:"),
         has_children = strstr(text.data, "children:"), has_root = strstr(text.data, "root:{");
    bool is_other = strstr(text.data, "frames:") || strstr(text.data, "layers:");

    return has_size + has_children + has_root >= 2 ||
           (!is_other &&
            (opens_as_scene(text.data) || (has_size && strstr(text.data, "$schema:"))));
}

/* Whether `name` is STEM.manifest or STEM@LABEL.manifest. Another tool's file has its extension in
 * STEM, so the picture alone is proof enough. */
static bool
is_named_for(const char *name, const char *scene, size_t stem_length)
{
    const char *extension = cel_filename_extension(name);
    bool counts = strcmp(extension, CEL_MANIFEST_EXTENSION) == 0 ||
                  (!scene[stem_length] && strcmp(extension, CEL_GOLDEN_EXTENSION) == 0);

    return counts && strncmp(name, scene, stem_length) == 0 &&
           (name + stem_length == extension || name[stem_length] == '@');
}

/* JSON that no longer parses may have been another tool's. */
static bool
may_be_golden_of(const char *name, const cel_source_t *source)
{
    const char *scene = cel_filename_base(source->absolute);

    return is_named_for(name, scene, strlen(scene)) ||
           (!source->importer &&
            is_named_for(name, scene, (size_t)(cel_filename_extension(scene) - scene)));
}

/* "a@2x.manifest" may be that of "a@2x.json". One that cannot be read is taken at its name. */
static cel_status_t
check_owner(const cel_test_run_t *run, const cel_source_t *source, const char *name, bool *owns)
{
    char *file = cel_filename_append(source->goldens, name),
         *path = file ? cel_filename_with_extension(file, CEL_MANIFEST_EXTENSION) : NULL;
    cel_manifest_t manifest = {0};
    cel_status_t status =
        path ? cel_manifest_load(&run->golden_context, path, &manifest, NULL) : CEL_ERROR_MEMORY;

    *owns = status != CEL_OK || strcmp(cel_filename_base(manifest.scene_file),
                                       cel_filename_base(source->absolute)) == 0;
    cel_manifest_finish(&manifest);
    free(file);
    free(path);
    return status == CEL_ERROR_MEMORY ? status : CEL_OK;
}

static void
destroy_listing(void *names)
{
    if (names)
        cel_words_finish(names);
    free(names);
}

static bool
add_name(void *names, const char *name)
{
    return cel_words_add(names, name);
}

/* NULL when out of memory. The caller holds the run's lock. */
static const cel_words_t *
list_once(cel_test_run_t *run, const char *path)
{
    cel_words_t *names = cel_map_get(&run->listings, path, strlen(path));

    if (names)
        return names;
    names = calloc(1, sizeof *names);
    bool listed = names && (cel_system_list(path, add_name, names) || errno != ENOMEM);
    if (listed && names->count > 0)
        cel_sort(names->items, names->count, sizeof *names->items, cel_compare_texts);
    if (listed && cel_map_put(&run->listings, path, strlen(path), names))
        return names;
    destroy_listing(names);
    return NULL;
}

cel_status_t
cel_find_golden_of(cel_test_run_t *run, const cel_source_t *source, bool *found)
{
    const char *scene = cel_filename_base(source->absolute);
    size_t stem = (size_t)(cel_filename_extension(scene) - scene), at = 0;

    pthread_mutex_lock(&run->lock);
    const cel_words_t *names = list_once(run, source->goldens);
    pthread_mutex_unlock(&run->lock);
    *found = false;
    if (!names)
        return CEL_ERROR_MEMORY;
    for (size_t end = names->count; at < end;) {
        size_t middle = (at + end) / 2;
        if (strncmp(names->items[middle], scene, stem) < 0)
            at = middle + 1;
        else
            end = middle;
    }
    for (; !*found && at < names->count && strncmp(names->items[at], scene, stem) == 0; at++)
        if (may_be_golden_of(names->items[at], source))
            CEL_TRY(check_owner(run, source, names->items[at], found));
    return CEL_OK;
}

void
cel_listings_finish(cel_test_run_t *run)
{
    cel_map_finish(&run->listings, destroy_listing);
}
