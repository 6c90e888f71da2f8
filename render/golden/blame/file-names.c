/* One file has many names: through includes and links, and from a scene that has moved. */
#include "golden/blame/manifest.h"

#include "base/file.h"
#include "base/filename.h"
#include "format/picture-file.h"
#include "paint/text/fonts.h"
#include "scene/property.h"

#include <stdlib.h>

char *
cel_name_between(const char *folder, const char *file)
{
    cel_buffer_t name = {0};
    size_t shared = 0;

    if (!cel_filename_has_same_root(folder, file))
        return strdup(file);
    for (size_t i = 0; folder[i] && folder[i] == file[i]; i++)
        shared = folder[i] == '/' ? i + 1 : shared;
    for (size_t i = shared; folder[i]; i++)
        cel_buffer_text(&name, folder[i] == '/' ? "../" : "");
    cel_buffer_text(&name, file + shared);
    return cel_buffer_take_text(&name);
}

char *
cel_name_from(const char *folder, const char *path)
{
    char *from = NULL, *to = NULL, *name = NULL;

    if (cel_filename_absolute_folder(folder, &from, NULL) == CEL_OK &&
        cel_filename_absolute(path, &to, NULL) == CEL_OK)
        name = cel_name_between(from, to);
    free(from);
    free(to);
    return name;
}

char *
cel_manifest_locate(const cel_manifest_t *manifest, const char *name)
{
    char *folder = cel_filename_folder(manifest->scene_path ? manifest->scene_path : ""),
         *path = folder ? cel_filename_join(folder, name) : NULL, real[CEL_PATH_MAX];
    char *located =
        path ? cel_name_from("", cel_file_real_path(path, real, NULL) == CEL_OK ? real : path)
             : NULL;

    free(folder);
    free(path);
    return located;
}

static bool
put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_nocheck(object, key, value) == 0;
}

/* `renames` leads from names to the strings that replace them. What follows a # stays. */
static bool
rename_string(json_t *string, const json_t *renames)
{
    const char *name = json_string_value(string);
    size_t length = name ? MIN(cel_picture_file_length(name), cel_font_entry_file_length(name)) : 0;
    const char *other = name ? json_string_value(json_object_getn(renames, name, length)) : NULL;

    if (!other)
        return true;
    char *whole = cel_filename_append(other, name + length);
    bool renamed = whole && json_string_set_nocheck(string, whole) == 0;
    free(whole);
    return renamed;
}

static bool
rename_items(const json_t *list, const json_t *renames)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!rename_string(json_array_get(list, i), renames))
            return false;
    return true;
}

/* The frames that two names of one atlas have shown come together. */
static bool
rename_keys(json_t *object, const json_t *renames)
{
    json_t *renamed = json_object(), *value;
    bool done = renamed != NULL;
    const char *key;

    json_object_foreach (object, key, value) {
        const char *other = json_string_value(json_object_get(renames, key));
        json_t *earlier = json_object_get(renamed, other ? other : key);
        done = done && (json_is_object(earlier) && json_is_object(value)
                            ? json_object_update(earlier, value) == 0
                            : put(renamed, other ? other : key, value));
    }
    if (done && json_object_clear(object) == 0)
        done = json_object_update(object, renamed) == 0;
    json_decref(renamed);
    return done;
}

static bool
rename_in_record(const cel_node_record_t *record, const json_t *renames)
{
    CEL_FOR_EACH_PROPERTY (property, cel_node_kind(record->node)) {
        json_t *value = json_object_get(record->properties, property->name);
        if (property->type == CEL_TYPE_FILE
                ? !rename_string(value, renames)
                : !rename_string(json_object_get(value, "image"), renames))
            return false;
    }
    const json_t *tilesets = json_object_get(record->properties, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        if (!rename_string(json_object_get(json_array_get(tilesets, i), "image"), renames))
            return false;
    return rename_items(record->files, renames);
}

static bool
rename_files(cel_manifest_t *manifest, const json_t *renames)
{
    if (json_object_size(renames) == 0)
        return true;
    for (size_t i = 0; i < manifest->record_count; i++)
        if (!rename_in_record(&manifest->records[i], renames))
            return false;
    cel_manifest_sum(manifest);
    return rename_items(json_object_get(manifest->settings, "fonts"), renames) &&
           rename_keys(manifest->files, renames) && rename_keys(manifest->parts, renames);
}

/* Both lead to the name that is to stand for a file. */
typedef struct names {
    json_t *by_place, *by_name; /* the second from its name in the new manifest */
} names_t;

static bool
note_rename(json_t *renames, const char *name, json_t *chosen)
{
    return !chosen || strcmp(name, json_string_value(chosen)) == 0 || put(renames, name, chosen);
}

/* Of a file's names, the shortest is chosen. */
static bool
choose_name(const cel_manifest_t *new, const char *name, names_t *names)
{
    char *place = cel_manifest_locate(new, name);
    json_t *chosen = place ? json_object_get(names->by_place, place) : NULL;
    bool noted =
        place && (chosen || json_object_set_new_nocheck(names->by_place, place,
                                                        chosen = json_string_nocheck(name)) == 0);

    free(place);
    if (noted && strlen(name) < json_string_length(chosen))
        noted = json_string_set_nocheck(chosen, name) == 0;
    return noted && put(names->by_name, name, chosen);
}

/* A scene may have moved with its files or without them, and may itself be one of them. */
static bool
match_name(const cel_manifest_t *old, const cel_manifest_t *new, const char *name,
           const names_t *names, json_t *renames)
{
    bool is_own = strcmp(name, cel_filename_base(old->scene_file)) == 0;
    json_t *chosen =
        json_object_get(names->by_name, is_own ? cel_filename_base(new->scene_file) : name);
    char *place = chosen ? NULL : cel_manifest_locate(old, name);
    bool noted =
        (chosen || place) &&
        note_rename(renames, name, chosen ? chosen : json_object_get(names->by_place, place));

    free(place);
    return noted;
}

static bool
unify(cel_manifest_t *old, cel_manifest_t *new, names_t *names, json_t *renames)
{
    const char *name;
    json_t *value;

    json_object_foreach (new->files, name, value)
        if (!choose_name(new, name, names))
            return false;
    json_object_foreach (names->by_name, name, value)
        if (!note_rename(renames, name, value))
            return false;
    if (!rename_files(new, renames))
        return false;
    json_object_clear(renames);
    json_object_foreach (old->files, name, value)
        if (!match_name(old, new, name, names, renames))
            return false;
    return rename_files(old, renames);
}

/* Release 0.1 took a file's line endings into its digest. An Aseprite file has none, and reading it
 * again for each frame would be slow. */
static bool
forgive_line_endings(cel_manifest_t *old, const cel_manifest_t *new, const cel_context_t *context)
{
    const char *name;
    json_t *digest;

    json_object_foreach (old->files, name, digest) {
        const char *then = json_string_value(digest),
                   *now = json_string_value(json_object_get(new->files, name));
        if (!then || !now || strcmp(then, now) == 0 || cel_picture_is_imported(name))
            continue;
        char *path = cel_manifest_locate(new, name);
        bool done = path && (!cel_digest_was_of_text(context, path, then) ||
                             json_string_set(digest, now) == 0);
        free(path);
        if (!done)
            return false;
    }
    return true;
}

cel_status_t
cel_manifests_unify(cel_manifest_t *old, cel_manifest_t *new, const cel_context_t *context,
                    cel_error_t *error)
{
    names_t names = {json_object(), json_object()};
    json_t *renames = json_object();
    bool done = names.by_place && names.by_name && renames && unify(old, new, &names, renames) &&
                forgive_line_endings(old, new, context);

    json_decref(names.by_place);
    json_decref(names.by_name);
    json_decref(renames);
    return done ? CEL_OK : cel_out_of_memory(error);
}
