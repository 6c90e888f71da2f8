/* Reading the results back from a report's folder. */
#include "golden/report/page.h"

#include "base/base64.h"
#include "base/context.h"
#include "base/file.h"
#include "base/text.h"
#include "format/json-write.h"
#include "golden/suite/suite.h"

#include <limits.h>
#include <stdlib.h>

#define LARGEST_COUNT 9e15

/* The first failure sticks, and the functions that follow give harmless values. */
typedef struct reader {
    const cel_results_reading_t *reading;
    const char *folder;
    char *path;
    cel_suite_t *suite;
    const json_t
        *pictures; /* those that the file holds itself: each shot's, then each stale one's */
    size_t items_read;
    cel_status_t status;
    cel_error_t *error;
} reader_t;

static void
require(reader_t *reader, bool holds, const char *what)
{
    if (!holds && reader->status == CEL_OK)
        reader->status = CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                                  "%s: the report is damaged, at \"%s\"", reader->path, what);
}

static void
require_memory(reader_t *reader, bool has_it)
{
    if (!has_it && reader->status == CEL_OK)
        reader->status = cel_out_of_memory(reader->error);
}

static const char *
optional_text(reader_t *reader, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);

    require(reader, !value || json_is_null(value) || json_is_string(value), key);
    return json_string_value(value);
}

static const char *
text_of(reader_t *reader, const json_t *object, const char *key)
{
    const char *text = optional_text(reader, object, key);

    require(reader, text != NULL, key);
    return text ? text : "";
}

static char *
copy_of(reader_t *reader, const char *text)
{
    char *copy = text ? strdup(text) : NULL;

    require_memory(reader, copy || !text);
    return copy;
}

/* For the fields of a suite that it does not free. */
static const char *
borrow(reader_t *reader, json_t *value)
{
    json_t **borrowed = &reader->suite->origin.borrowed;

    if (!*borrowed)
        *borrowed = json_array();
    require_memory(reader, !value || json_array_append(*borrowed, value) == 0);
    return json_string_value(value);
}

static double
number_in(reader_t *reader, const json_t *value, const char *key, double low, double high)
{
    double number = json_number_value(value);
    bool fits = json_is_number(value) && number >= low && number <= high;

    require(reader, fits, key);
    return fits ? number : low;
}

static double
number_of(reader_t *reader, const json_t *object, const char *key, double high)
{
    return number_in(reader, json_object_get(object, key), key, 0, high);
}

static int
word_of(reader_t *reader, const json_t *object, const char *key, const char *const *words)
{
    int index = cel_word_index(words, text_of(reader, object, key));

    require(reader, index >= 0, key);
    return index >= 0 ? index : 0;
}

/* One of the numbers of a size or a box, which is null if it is empty. */
static int
part_of(reader_t *reader, const json_t *object, const char *key, size_t index)
{
    const json_t *list = json_object_get(object, key);

    return json_is_null(list)
               ? 0
               : (int)number_in(reader, json_array_get(list, index), key, INT_MIN, INT_MAX);
}

static cel_rect_t
rect_of(reader_t *reader, const json_t *object, const char *key)
{
    return (cel_rect_t){part_of(reader, object, key, 0), part_of(reader, object, key, 1),
                        part_of(reader, object, key, 2), part_of(reader, object, key, 3)};
}

static json_t *
list_of(reader_t *reader, const json_t *object, const char *key)
{
    json_t *list = json_object_get(object, key);

    require(reader, json_is_array(list), key);
    return list;
}

static char *
value_of(reader_t *reader, const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    cel_buffer_t text = {0};

    require(reader, value != NULL, key);
    cel_json_add(&text, value ? value : json_null());
    require_memory(reader, !text.failed);
    return cel_buffer_take_text(&text);
}

static void
decode_picture(reader_t *reader, const json_t *pictures, const char *key, cel_bytes_t *kept)
{
    const char *url = optional_text(reader, pictures, key);
    size_t start = strlen(CEL_PICTURE_START);
    cel_buffer_t png = {0};

    if (!url)
        return;
    require(reader,
            strncmp(url, CEL_PICTURE_START, start) == 0 && cel_base64_decode(&png, url + start),
            key);
    require_memory(reader, !png.failed);
    if (reader->status == CEL_OK && png.size > 0)
        reader->status = cel_picture_store_add(&reader->suite->pictures, png.data, png.size, kept,
                                               reader->error);
    cel_buffer_finish(&png);
}

/* They are written anew, so that no text of the file reaches a page. */
static void
read_later_frames(reader_t *reader, const json_t *list, cel_bytes_t *kept)
{
    cel_buffer_t text = {0};

    for (size_t i = 0; i < json_array_size(list) && reader->status == CEL_OK; i++) {
        const json_t *frame = json_array_get(list, i);
        const cel_diff_result_t result = {
            .differing = (uint64_t)number_of(reader, frame, "differing", LARGEST_COUNT),
            .max_delta = (int)number_of(reader, frame, "max_delta", INT_MAX),
            .bounds = rect_of(reader, frame, "bounds")};
        cel_bytes_t png[CEL_PICTURE_KINDS] = {0};
        for (int kind = 0; kind < CEL_PICTURE_KINDS; kind++)
            decode_picture(reader, frame, cel_picture_keys[kind], &png[kind]);
        cel_frames_add(&text, (size_t)number_of(reader, frame, "frame", INT_MAX), &result, png);
    }
    require_memory(reader, !text.failed);
    if (reader->status == CEL_OK && text.size > 0)
        reader->status = cel_picture_store_add(&reader->suite->pictures, text.data, text.size, kept,
                                               reader->error);
    cel_buffer_finish(&text);
}

/* The file is one call of a function, whose last argument is the JSON. */
static json_t *
load_pictures_file(reader_t *reader, const char *name)
{
    const cel_context_t *context = &reader->reading->context;
    char *path = cel_page_path(reader->folder, CEL_PICTURES_FOLDER, name, CEL_PICTURES_EXTENSION);
    cel_bytes_t file = {0};
    json_t *pictures = NULL;

    require_memory(reader, path != NULL);
    if (reader->status == CEL_OK)
        reader->status = cel_file_read(context, path, context->max_memory, &file, reader->error);
    const char *start = file.data ? strchr(file.data, '{') : NULL,
               *end = start ? strstr(start, "});") : NULL;
    if (reader->status == CEL_OK && !end)
        reader->status = CEL_FAIL(reader->error, CEL_ERROR_FORMAT, "%s: is cut short", path);
    else if (reader->status == CEL_OK)
        reader->status =
            cel_json_parse(start, (size_t)(end + 1 - start), path, &pictures, reader->error);
    free(file.data);
    free(path);
    return pictures;
}

static void
read_pictures(reader_t *reader, const json_t *item, cel_bytes_t *const *slots, int count,
              cel_bytes_t *later)
{
    const char *name = optional_text(reader, item, "pictures");
    json_t *held = json_array_get(reader->pictures, reader->items_read++);

    require(reader, !name || cel_is_pictures_name(name, ""), "pictures");
    if (!name || !reader->reading->keeps_pictures || reader->status != CEL_OK)
        return;
    if (!held && reader->reading->filed && count == CEL_PICTURE_KINDS) {
        const char *golden = text_of(reader, item, "golden");
        require_memory(reader,
                       cel_map_put(reader->reading->filed, golden, strlen(golden), (void *)name));
        return;
    }
    json_t *pictures = held ? json_incref(held) : load_pictures_file(reader, name);
    for (int i = 0; i < count && reader->status == CEL_OK; i++)
        decode_picture(reader, pictures, cel_picture_keys[i], slots[i]);
    if (later)
        read_later_frames(reader, json_object_get(pictures, "later"), later);
    json_decref(pictures);
}

static void
read_causes(reader_t *reader, const json_t *list, cel_shot_entry_t *entry)
{
    cel_blame_t *blame = &entry->blame;

    blame->causes = calloc(json_array_size(list) + 1, sizeof *blame->causes);
    require_memory(reader, blame->causes != NULL);
    for (; blame->causes && blame->count < json_array_size(list); blame->count++) {
        const json_t *cause = json_array_get(list, blame->count);
        blame->causes[blame->count] = (cel_cause_t){
            .kind = (cel_cause_kind_t)word_of(reader, cause, "kind", cel_cause_kind_names),
            .text = copy_of(reader, text_of(reader, cause, "text")),
            .subject = copy_of(reader, text_of(reader, cause, "subject")),
            .property = copy_of(reader, optional_text(reader, cause, "property")),
            .group = copy_of(reader, text_of(reader, cause, "group")),
            .before = value_of(reader, cause, "before"),
            .after = value_of(reader, cause, "after"),
            .pixels = (uint64_t)number_of(reader, cause, "pixels", LARGEST_COUNT),
            .old_bounds = rect_of(reader, cause, "old_bounds"),
            .new_bounds = rect_of(reader, cause, "new_bounds"),
        };
    }
    entry->shot.cause_count = blame->count;
}

/* `json` is from "report", and `item` from "run". */
static void
read_shot(reader_t *reader, const json_t *json, const json_t *item)
{
    cel_shot_entry_t entry = {
        .accept = copy_of(reader, optional_text(reader, item, "own_accept")),
        .shot = {
            .name = copy_of(reader, text_of(reader, json, "name")),
            .scene = copy_of(reader, text_of(reader, json, "scene")),
            .golden = copy_of(reader, text_of(reader, item, "golden")),
            .outcome = (cel_outcome_t)word_of(reader, json, "outcome", cel_outcome_names),
            .status = (cel_status_t)number_of(reader, item, "status", INT_MAX),
            .message = copy_of(reader, optional_text(reader, json, "message")),
            .width = part_of(reader, json, "size", 0),
            .height = part_of(reader, json, "size", 1),
            .golden_width = part_of(reader, json, "golden_size", 0),
            .golden_height = part_of(reader, json, "golden_size", 1),
            .differing = (uint64_t)number_of(reader, json, "differing", LARGEST_COUNT),
            .max_delta = (int)number_of(reader, json, "max_delta", INT_MAX),
            .bounds = rect_of(reader, json, "bounds"),
            .edition = (int)number_of(reader, json, "edition", INT_MAX),
            .golden_edition = (int)number_of(reader, json, "golden_edition", INT_MAX),
            .old_golden = copy_of(reader, optional_text(reader, json, "old_golden")),
            .frame = (size_t)number_of(reader, json, "frame", INT_MAX),
            .frame_count = (size_t)number_of(reader, json, "frame_count", INT_MAX),
            .differing_frames = (size_t)number_of(reader, json, "differing_frames", INT_MAX),
            .excused = (uint64_t)number_of(reader, item, "excused", LARGEST_COUNT),
            .seconds = number_of(reader, item, "seconds", LARGEST_COUNT),
        }};
    cel_bytes_t *const slots[] = {&entry.shot.expected, &entry.shot.actual, &entry.shot.difference};

    read_causes(reader, list_of(reader, json, "causes"), &entry);
    read_pictures(reader, item, slots, CEL_PICTURE_KINDS, &entry.later_frames);
    if (reader->status == CEL_OK)
        require_memory(reader, CEL_PUSH(reader->suite->entries, entry));
    if (reader->status != CEL_OK)
        cel_shot_entry_finish(&entry);
}

static void
read_stale(reader_t *reader, const json_t *json, const json_t *item)
{
    cel_stale_t stale = {
        .golden = copy_of(reader, text_of(reader, item, "golden")),
        .state = (cel_stale_state_t)word_of(reader, json, "state", cel_stale_state_names),
    };

    read_pictures(reader, item, (cel_bytes_t *[]){&stale.picture}, 1, NULL);
    if (reader->status == CEL_OK)
        require_memory(reader, CEL_PUSH(reader->suite->stale, stale));
    if (reader->status != CEL_OK)
        free((char *)stale.golden);
}

static void
keep_warning(void *data, const cel_warning_t *warning)
{
    reader_t *reader = data;
    cel_warning_t *copy =
        CEL_RESERVE(reader->suite->warnings, 1) ? cel_warning_copy(warning) : NULL;

    require_memory(reader, copy != NULL);
    if (copy)
        reader->suite->warnings.items[reader->suite->warnings.count++] = copy;
}

static void
read_warning(reader_t *reader, const json_t *json)
{
    const cel_context_t keeper =
        cel_context_diverted(reader->reading->context, keep_warning, reader);
    const cel_warning_t warning = {.code = text_of(reader, json, "code"),
                                   .file = optional_text(reader, json, "file"),
                                   .node = optional_text(reader, json, "node"),
                                   .text = text_of(reader, json, "text")};

    borrow(reader, json_object_get(json, "code"));
    if (reader->status == CEL_OK)
        cel_warning_give(&keeper, warning);
}

static void
read_each(reader_t *reader, const json_t *report, const json_t *run, const char *key,
          void (*read)(reader_t *reader, const json_t *json, const json_t *item))
{
    const json_t *list = list_of(reader, report, key), *items = list_of(reader, run, key);

    require(reader, json_array_size(list) == json_array_size(items), key);
    for (size_t i = 0; i < json_array_size(list) && reader->status == CEL_OK; i++)
        read(reader, json_array_get(list, i), json_array_get(items, i));
}

static void
check_words(reader_t *reader, const json_t *run, const char *key)
{
    const json_t *words = list_of(reader, run, key);

    for (size_t i = 0; i < json_array_size(words); i++)
        require(reader, json_is_string(json_array_get(words, i)), key);
}

static void
read_results(reader_t *reader, const json_t *file, json_t *run)
{
    const json_t *report = json_object_get(file, "report");

    if (number_of(reader, file, "celtree-results", INT_MAX) > CEL_RESULTS_VERSION)
        reader->status = CEL_FAIL(reader->error, CEL_ERROR_FORMAT,
                                  "%s: was written by a later version of celtree", reader->path);
    reader->pictures = json_object_get(file, "pictures");
    number_in(reader, json_object_get(run, "shard"), "shard", 1,
              number_of(reader, run, "shard_count", INT_MAX));
    text_of(reader, run, "plan");
    optional_text(reader, run, "emptiness");
    check_words(reader, run, "command");
    check_words(reader, run, "filters");
    borrow(reader, run);
    read_each(reader, report, run, "shots", read_shot);
    read_each(reader, report, run, "stale", read_stale);
    const json_t *warnings = list_of(reader, report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        read_warning(reader, json_array_get(warnings, i));
}

cel_status_t
cel_results_read(const cel_results_reading_t *reading, const char *folder, cel_suite_t *suite,
                 json_t **run, cel_error_t *error)
{
    reader_t reader = {.reading = reading, .folder = folder, .suite = suite, .error = error};
    cel_bytes_t text = {0};
    json_t *file = NULL;

    reader.path = cel_page_path(folder, "", CEL_RESULTS_FILE, "");
    reader.status = reader.path ? cel_file_read(&reading->context, reader.path,
                                                reading->context.max_file_bytes, &text, error)
                                : cel_out_of_memory(error);
    if (reader.status == CEL_ERROR_NOT_FOUND)
        cel_error_prefix(error, "%s: is not a --report folder of this version of celtree", folder);
    if (reader.status == CEL_OK)
        reader.status = cel_json_parse(text.data, text.size, reader.path, &file, error);
    *run = json_object_get(file, "run");
    if (reader.status == CEL_OK)
        read_results(&reader, file, *run);
    json_t *inputs = json_object_get(file, "inputs");
    if (reader.status == CEL_OK && inputs)
        require_memory(&reader, json_object_set(*run, "inputs", inputs) == 0);
    json_decref(file);
    free(text.data);
    free(reader.path);
    return reader.status;
}

static bool
copy_words(cel_words_t *words, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!cel_words_add(words, json_string_value(json_array_get(list, i))))
            return false;
    return true;
}

cel_status_t
cel_results_adopt_run(cel_suite_t *suite, json_t *run, cel_error_t *error)
{
    const char *accept = json_string_value(json_object_get(run, "own_accept"));

    suite->emptiness = json_string_value(json_object_get(run, "emptiness"));
    suite->origin.renames_shots = json_is_true(json_object_get(run, "renames_shots"));
    suite->accept = accept ? strdup(accept) : NULL;
    return (suite->accept || !accept) &&
                   copy_words(&suite->command, json_object_get(run, "command")) &&
                   copy_words(&suite->filters, json_object_get(run, "filters"))
               ? CEL_OK
               : cel_out_of_memory(error);
}
