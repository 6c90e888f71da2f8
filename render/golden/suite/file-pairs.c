/* A suite of pairs of files. Each pair is two sources: the expected side, and then the actual. */
#include "golden/suite/suite.h"

#include "base/context.h"
#include "base/file.h"
#include "base/filename.h"

#include <stdlib.h>
#include <strings.h>

bool
cel_source_is_absent(const cel_source_t *side)
{
    /* That is what git gives for the other side of a file that comes or goes. */
    return !side->content.data &&
           (strcmp(side->path, "/dev/null") == 0 || cel_is_absent(side->path));
}

/* A file that cannot be read is left for its shot to report. */
static cel_status_t
read_content(const cel_test_run_t *run, cel_source_t *side, cel_error_t *error)
{
    const cel_readable_format_t *format = cel_readable_format_for_name(side->path);
    const cel_bytes_t given = run->hooks.standard_input;
    cel_buffer_t copy = {0};

    if (given.data && strcmp(side->path, "-") == 0) {
        free(side->path);
        side->path = strdup("stdin");
        cel_buffer_add(&copy, given.data, given.size);
        copy.failed |= !side->path;
        return cel_buffer_take(&copy, &side->content, error);
    }
    cel_context_t context = cel_source_context(side, run->context);
    context.guard = NULL;
    if ((!format || format->is_vector) &&
        cel_file_read(&context, side->path, context.max_file_bytes, &side->content, NULL) ==
            CEL_ERROR_MEMORY)
        return cel_out_of_memory(error);
    return CEL_OK;
}

/* A scene, even a broken one, gets the one shot that the options ask for, and keeps its own list.
 */
static cel_status_t
recognize(const cel_test_run_t *run, cel_source_t *side, cel_error_t *error)
{
    const cel_bytes_t text = side->content;
    cel_input_t input;

    if (!text.data)
        return CEL_OK;
    cel_status_t status =
        cel_input_open(&input, side->path, text.data, text.size, &side->importer, NULL);
    bool is_scene = side->importer || text.data[strspn(text.data, "\xef\xbb\xbf \t\r\n")] == '{' ||
                    strcasecmp(cel_filename_extension(side->path), ".json") == 0 ||
                    cel_importer_for_name(side->path);
    if (side->importer && side->importer->shots)
        status = side->importer->shots(&run->context, &input, &side->test, NULL);
    else if (json_is_object(json_object_get(input.json, "test")))
        side->test = json_incref(json_object_get(input.json, "test"));
    json_decref(input.json);
    if (status == CEL_ERROR_MEMORY ||
        (is_scene && !CEL_PUSH(side->shots, cel_shot_settings_of_options(&run->options))))
        return cel_out_of_memory(error);
    if (is_scene && run->options.update)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s: is a scene, and an update copies only images", side->path);
    return CEL_OK;
}

static cel_status_t
confine_side(const cel_test_run_t *run, cel_source_t *side, cel_error_t *error)
{
    char *named = strndup(side->path, side->folder_length);
    cel_status_t status =
        named ? cel_test_run_check_named(run, named, error) : cel_out_of_memory(error);

    if (status == CEL_OK)
        status = cel_source_confine(side, named, error);
    free(named);
    return status;
}

static cel_status_t
add_side(cel_test_run_t *run, const char *path, const char *folder, cel_error_t *error)
{
    const char *shorter = path;

    while (strncmp(shorter, "./", 2) == 0 && shorter[2])
        shorter += 1 + strspn(shorter + 1, "/");
    size_t named = folder && strncmp(path, folder, strlen(folder)) == 0
                       ? strlen(folder)
                       : (size_t)(cel_filename_base(path) - path);
    named -= MIN(named, (size_t)(shorter - path));
    if (!CEL_PUSH(run->sources, (cel_source_t){.path = strdup(shorter), .folder_length = named}))
        return cel_out_of_memory(error);
    cel_source_t *side = &run->sources.items[run->sources.count - 1];
    if (!side->path)
        return cel_out_of_memory(error);
    CEL_TRY(confine_side(run, side, error));
    CEL_TRY(read_content(run, side, error));
    CEL_TRY(recognize(run, side, error));
    /* A file that holds its own pictures is read again for them, so it must keep its path. */
    const cel_importer_t *importer = side->importer;
    if (!run->hooks.scene_path || side->shots.count == 0 ||
        (importer && (importer->open_pictures || importer->is_image)))
        return CEL_OK;
    side->read_as = run->hooks.scene_path;
    return cel_source_confine(side, side->read_as, error);
}

/* Two scenes of one format are compared in all their shots, unless the options choose one view. */
static cel_status_t
list_shots(const cel_test_run_t *run, cel_source_t sides[2], cel_error_t *error)
{
    if (sides[0].shots.count == 0 || sides[1].shots.count == 0 ||
        sides[0].importer != sides[1].importer || run->options.animation || run->options.level)
        return CEL_OK;
    for (cel_source_t *side = sides; side < sides + 2; side++) {
        side->shots.count = 0;
        CEL_TRY(cel_shot_list_read(
            &run->context, side->test, CEL_PLACE_KEY(CEL_PLACE_FILE(side->path), "test"),
            cel_shot_settings_of_options(&run->options), &side->shots, error));
    }
    return CEL_OK;
}

/* A sprite's only frame has no name, but is still the first when others join it. */
static bool
has_only_unnamed_shot(const cel_source_t *side)
{
    return side->importer && side->shots.count == 1 && !*side->shots.items->label;
}

static const cel_shot_settings_t *
find_twin(const cel_source_t *side, size_t index, const cel_source_t *other)
{
    if (index == 0 && (has_only_unnamed_shot(side) || has_only_unnamed_shot(other)))
        return other->shots.items;
    /* It is mostly in the same place, or near it. */
    for (size_t step = 0, count = other->shots.count; step < count; step++) {
        size_t offset = step % 2 ? count - (step + 1) / 2 : step / 2;
        const cel_shot_settings_t *shot = &other->shots.items[(index + offset) % count];
        if (strcmp(shot->label, side->shots.items[index].label) == 0)
            return shot;
    }
    return NULL;
}

static bool
offer(cel_planner_t *planner, const cel_source_t sides[2], const cel_shot_settings_t *expected,
      const cel_shot_settings_t *actual)
{
    const char *name = sides[1].name, *label = actual     ? actual->label
                                               : expected ? expected->label
                                                          : "";
    cel_shot_entry_t entry = {.expected = {&sides[0], expected}, .actual = {&sides[1], actual}};
    cel_buffer_t whole = {0};

    cel_buffer_printf(&whole, "%s%s%s", name, *label ? "@" : "", label);
    /* No command accepts a change to a scene. */
    whole.failed |= (expected || actual) && !(entry.accept = strdup(""));
    entry.shot.name = cel_buffer_take_text(&whole);
    entry.shot.golden = strdup(sides[0].path);
    entry.shot.scene = strdup(sides[1].path);
    return cel_planner_offer(planner, &entry, name, label);
}

static bool
offer_pair(cel_planner_t *planner, const cel_source_t sides[2])
{
    const cel_shot_list_t *expected = &sides[0].shots, *actual = &sides[1].shots;
    bool offered = true;

    if (expected->count <= 1 && actual->count <= 1)
        return offer(planner, sides, expected->items, actual->items);
    for (size_t i = 0; offered && i < actual->count; i++)
        offered = offer(planner, sides, find_twin(&sides[1], i, &sides[0]), &actual->items[i]);
    for (size_t i = 0; offered && i < expected->count; i++)
        if (!find_twin(&sides[0], i, &sides[1]))
            offered = offer(planner, sides, &expected->items[i], NULL);
    return offered;
}

static cel_status_t
offer_pairs(cel_planner_t *planner, cel_test_run_t *run, cel_error_t *error)
{
    for (size_t i = 0; i < run->sources.count; i += 2) {
        cel_source_t *sides = &run->sources.items[i];
        CEL_TRY(list_shots(run, sides, error));
        if ((sides[0].shots.count > 0 || sides[1].shots.count > 0) && !run->suite->accept &&
            !(run->suite->accept = strdup("")))
            return cel_out_of_memory(error);
        if (!offer_pair(planner, sides))
            return cel_out_of_memory(error);
    }
    return CEL_OK;
}

/* Tells the guard of every actual file, or of every expected one. */
static cel_status_t
protect(cel_test_run_t *run, bool actual, cel_error_t *error)
{
    for (size_t i = actual; i < run->sources.count; i += 2)
        CEL_TRY(cel_guard_add_input(run->context.guard, run->sources.items[i].path, error));
    return CEL_OK;
}

static cel_status_t
compare_pairs(cel_test_run_t *run, const cel_file_pair_t *pairs, size_t count, cel_error_t *error)
{
    for (size_t i = 0; i < count; i++) {
        CEL_TRY(add_side(run, pairs[i].expected, run->hooks.expected_folder, error));
        CEL_TRY(add_side(run, pairs[i].actual, run->hooks.actual_folder, error));
        if (!(run->sources.items[2 * i + 1].name = strdup(pairs[i].name)))
            return cel_out_of_memory(error);
    }
    CEL_TRY(cel_shots_plan(run, offer_pairs, error));
    CEL_TRY(protect(run, true, error));
    if (!run->options.update)
        CEL_TRY(protect(run, false, error));
    CEL_TRY(cel_shots_check(run, error));
    return run->options.update ? protect(run, false, error) : CEL_OK;
}

cel_status_t
cel_suite_compare(const cel_file_pair_t *pairs, size_t pair_count,
                  const cel_compare_options_t *given, cel_suite_t **suite, cel_error_t *error)
{
    const char *const paths[] = {pair_count == 1 ? pairs->expected : NULL,
                                 pair_count == 1 ? pairs->actual : NULL};
    cel_compare_options_t options = cel_compare_options_defaults();
    cel_test_run_t run;

    cel_options_read(&options, sizeof options, given);
    cel_status_t status =
        cel_test_run_init(&run, options.suite, "diff", paths, pair_count == 1 ? 2 : 0, error);
    run.hooks = options;
    if (status == CEL_OK)
        status = compare_pairs(&run, pairs, pair_count, error);
    return cel_test_run_close(&run, status, suite);
}
