/* Finding the scenes under some paths, and reading which shots each asks for. */
#include "golden/suite/suite.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/text.h"
#include "format/json-tape.h"
#include "golden/suite/layout.h"
#include "golden/suite/recognize.h"
#include "golden/suite/walk.h"

#include <stdio.h>
#include <stdlib.h>

void
cel_source_finish(cel_source_t *source)
{
    free(source->path);
    free(source->absolute);
    free(source->goldens);
    free(source->name);
    free(source->repository);
    free(source->content.data);
    json_decref(source->test);
    free(source->shots.items);
    free(source->problem);
    free(source->warning);
}

static cel_status_t
keep_error(cel_error_t **kept, const cel_error_t *problem, cel_error_t *error)
{
    *kept = malloc(sizeof **kept);
    if (!*kept)
        return cel_out_of_memory(error);
    **kept = *problem;
    return CEL_OK;
}

static cel_status_t
locate(const cel_test_run_t *run, cel_source_t *source, const char *path, cel_error_t *error)
{
    CEL_TRY(cel_filename_absolute(path, &source->absolute, error));
    char *folder = cel_filename_folder(source->absolute);
    source->importer = cel_importer_for_name(path);
    source->goldens =
        folder ? cel_system_use_slashes(cel_layout_goldens(run->goldens, folder, path)) : NULL;
    free(folder);
    while (path[0] == '.' && cel_system_is_separator(path[1]) && path[2])
        path += 2 + strspn(path + 2, "/");
    source->path = cel_system_use_slashes(strdup(path));
    return source->path && source->goldens ? cel_source_confine(source, source->absolute, error)
                                           : cel_out_of_memory(error);
}

static bool
is_named_json(const char *path)
{
    const char *extension = cel_filename_extension(path);

    return cel_scan_word(&extension, ".json") && !*extension;
}

static cel_status_t
add_source(cel_test_run_t *run, const char *path, bool is_named, bool unreadable,
           cel_error_t *error)
{
    cel_error_t problem;

    if (unreadable)
        cel_file_fail(path, &problem);
    else if (!is_named && !is_named_json(path) && !cel_importer_for_name(path))
        return CEL_OK;
    if (!CEL_PUSH(run->sources, (cel_source_t){.is_named = is_named}))
        return cel_out_of_memory(error);
    cel_source_t *source = &run->sources.items[run->sources.count - 1];
    CEL_TRY(locate(run, source, path, error));
    return unreadable ? keep_error(&source->problem, &problem, error) : CEL_OK;
}

static cel_status_t
add_found(void *run, const char *path, bool unreadable, cel_error_t *error)
{
    return add_source(run, path, false, unreadable, error);
}

static cel_status_t
add_path(cel_test_run_t *run, const char *path, cel_error_t *error)
{
    cel_file_info_t facts;

    if (!cel_system_examine(path, &facts))
        return cel_file_fail(path, error);
    CEL_TRY(cel_test_run_check_named(run, path, error));
    if (facts.kind != CEL_FILE_FOLDER)
        return add_source(run, path, true, false, error);
    if (!CEL_PUSH(run->folders, NULL))
        return cel_out_of_memory(error);
    CEL_TRY(cel_filename_absolute_folder(path, &run->folders.items[run->folders.count - 1], error));
    return cel_walk(path, add_found, run, error);
}

static cel_status_t
has_golden(cel_test_run_t *run, const cel_source_t *source, bool *found, cel_error_t *error)
{
    return cel_find_golden_of(run, source, found) == CEL_OK ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
admit_imported(cel_test_run_t *run, cel_source_t *source, bool *found_scene, cel_error_t *error)
{
    bool is_tentative = source->is_passed_over;

    *found_scene =
        is_tentative || source->is_named || !cel_is_optional(source->importer, run->options.also);
    if (!*found_scene)
        CEL_TRY(has_golden(run, source, found_scene, error));
    source->is_passed_over = is_tentative || !*found_scene;
    return CEL_OK;
}

/* Tiled's JSON, and a named file of any format, is known only by its content. */
static cel_status_t
recognize(cel_test_run_t *run, cel_source_t *source, const cel_input_t *input, cel_bytes_t text,
          const cel_importer_t *importer, bool *found_scene, cel_error_t *error)
{
    if (cel_is_optional(importer, NULL) && !cel_is_scene(input->json)) {
        source->importer = importer;
        return admit_imported(run, source, found_scene, error);
    }
    json_t *json = json_incref(input->json);
    cel_status_t status =
        json ? CEL_OK : cel_json_parse(text.data, text.size, source->path, &json, error);
    *found_scene = status == CEL_OK ? cel_is_scene(json) : cel_is_broken_scene(text);
    source->test = json_incref(json_object_get(json, "test"));
    json_decref(json);
    if (*found_scene || (status != CEL_OK && status != CEL_ERROR_FORMAT))
        return status;
    CEL_TRY(has_golden(run, source, found_scene, error));
    return *found_scene ? status : CEL_OK;
}

/* A plain scene is told without building a tree of its nodes. False leaves the file in doubt. */
static bool
read_plain_scene(cel_source_t *source, cel_bytes_t text)
{
    cel_tape_t tape = {0};
    json_t *json = NULL;
    bool is_plain = strstr(text.data, "\"root\"") &&
                    cel_json_parse_taping(text.data, text.size, source->path, "root", &tape, &json,
                                          NULL) == CEL_OK &&
                    json_object_get(json, "root") && cel_is_scene(json);

    if (is_plain)
        source->test = json_incref(json_object_get(json, "test"));
    json_decref(json);
    cel_tape_finish(&tape);
    return is_plain;
}

/* Only the `test` key is kept: each shot loads the scene for itself, on its own thread. */
static cel_status_t
read_test_key(cel_test_run_t *run, cel_source_t *source, bool *found_scene, cel_error_t *error)
{
    const cel_importer_t *importer = NULL;
    cel_input_t input;
    cel_bytes_t text;

    if (source->importer)
        CEL_TRY(admit_imported(run, source, found_scene, error));
    if (source->importer && (!*found_scene || !source->importer->shots))
        return CEL_OK;
    const cel_context_t context = cel_source_context(source, run->context);
    CEL_TRY(cel_file_read(&context, source->path, context.max_file_bytes, &text, error));
    if (!source->importer && read_plain_scene(source, text)) {
        *found_scene = true;
        free(text.data);
        return CEL_OK;
    }
    cel_status_t status =
        cel_input_open(&input, source->path, text.data, text.size, &importer, error);
    if (!source->importer && status != CEL_ERROR_MEMORY)
        status = recognize(run, source, &input, text, importer, found_scene, error);
    if (status == CEL_OK && *found_scene && source->importer && importer && importer->shots)
        status = importer->shots(&context, &input, &source->test, error);
    json_decref(input.json);
    free(text.data);
    return status;
}

/* A golden has its scene's name, and so, very often, has an image beside the scene. */
static cel_status_t
check_golden_folder(const cel_source_t *source, cel_error_t *error)
{
    size_t length = (size_t)(cel_filename_base(source->absolute) - source->absolute);

    if (strlen(source->goldens) != length ||
        strncmp(source->goldens, source->absolute, length) != 0)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                    "%s: its goldens would lie in its own folder; give them another", source->path);
}

static cel_status_t
read_source(void *data, size_t index, int worker, cel_error_t *error)
{
    cel_test_run_t *run = data;
    cel_source_t *source = &run->sources.items[index];
    cel_listener_t listener = {.run = run};
    cel_context_t context = cel_listener_context(&listener);
    bool found_scene = false;
    cel_error_t problem;

    (void)worker;
    if (source->problem)
        return CEL_OK;
    cel_status_t status = read_test_key(run, source, &found_scene, &problem);
    if (status == CEL_OK && !found_scene && source->is_named)
        cel_warn(&context, "not-a-scene", source->path, "is not a scene, so it is not tested");
    if (status == CEL_OK && found_scene)
        status = check_golden_folder(source, &problem);
    if (status == CEL_OK && found_scene)
        status = cel_shot_list_read(
            &context, source->test, CEL_PLACE_KEY(CEL_PLACE_FILE(source->path), "test"),
            cel_shot_settings_of_options(&run->options), &source->shots, &problem);
    if (status != CEL_OK) {
        source->shots.count = 0;
        return keep_error(&source->problem, &problem, error);
    }
    return listener.first.status == CEL_OK ? CEL_OK
                                           : keep_error(&source->warning, &listener.first, error);
}

static int
by_place(const void *first, const void *second)
{
    return strcmp(((const cel_source_t *)first)->absolute,
                  ((const cel_source_t *)second)->absolute);
}

/* Shards then agree on the list, however the paths are ordered or overlap. */
static void
sort_uniquely(cel_test_run_t *run)
{
    cel_source_t *sources = run->sources.items;
    size_t kept = 1;

    if (run->sources.count == 0)
        return;
    cel_sort(sources, run->sources.count, sizeof *sources, by_place);
    for (size_t i = 1; i < run->sources.count; i++) {
        if (by_place(&sources[kept - 1], &sources[i]) == 0) {
            sources[kept - 1].is_named |= sources[i].is_named;
            cel_source_finish(&sources[i]);
        } else {
            sources[kept++] = sources[i];
        }
    }
    run->sources.count = kept;
}

cel_status_t
cel_source_read_tentatively(cel_test_run_t *run, cel_source_t *source, cel_error_t *error)
{
    CEL_TRY(read_source(run, (size_t)(source - run->sources.items), 0, error));
    bool is_starved = source->problem && source->problem->status == CEL_ERROR_MEMORY;
    free(source->problem);
    source->problem = NULL;
    return is_starved ? cel_out_of_memory(error) : CEL_OK;
}

void
cel_sources_tell_of_passed_over(const cel_test_run_t *run)
{
    char formats[64] = "";
    size_t count = 0, length = 0;

    for (size_t i = 0; i < run->sources.count; i++) {
        const cel_source_t *source = &run->sources.items[i];
        count += source->is_passed_over;
        if (source->is_passed_over && !strstr(formats, source->importer->name))
            length += (size_t)snprintf(formats + length, sizeof formats - length, "%s%s",
                                       length ? "," : "", source->importer->name);
    }
    if (count > 0)
        cel_warn(&run->context, "passed-over", NULL,
                 "passed over %zu file%s without a golden; --also %s tests %s", count,
                 count == 1 ? "" : "s", formats, count == 1 ? "it" : "them");
}

cel_status_t
cel_sources_find(cel_test_run_t *run, const char *const *paths, size_t count, cel_error_t *error)
{
    for (size_t i = 0; i < count; i++)
        CEL_TRY(add_path(run, paths[i], error));
    sort_uniquely(run);
    return cel_parallel_for(run->sources.count, run->options.jobs, read_source, run, error);
}

const cel_source_t *
cel_source_at(const cel_test_run_t *run, const char *absolute)
{
    const cel_source_t wanted = {.absolute = (char *)absolute};

    return run->sources.count
               ? bsearch(&wanted, run->sources.items, run->sources.count, sizeof wanted, by_place)
               : NULL;
}
