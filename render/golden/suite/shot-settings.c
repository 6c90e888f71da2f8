#include "golden/suite/shot-settings.h"

#include "base/context.h"
#include "base/map.h"
#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

#define SETTING_KEYS                                                                               \
    "animation", "time", "level", "camera", "scale", "size", "background", "set", "strict",        \
        "tolerance", "threshold", "ignoreAntialiasing", "maxPixels", "ignore"

static const char *const test_keys[] = {SETTING_KEYS, "shots", NULL};
static const char *const shot_keys[] = {SETTING_KEYS, "name", NULL};

cel_shot_settings_t
cel_shot_settings_of_options(const cel_suite_options_t *options)
{
    cel_shot_settings_t settings = {
        .animation = options->animation,
        .camera = options->camera,
        .level = options->level,
        .time = options->time,
        .scale = options->scale != 0 ? options->scale : 1,
        .width = options->width,
        .height = options->height,
        .has_background = options->background != NULL,
        .strict = options->strictness != CEL_STRICT_NEVER,
        .diff = cel_diff_options_defaults(),
    };

    if (options->background)
        settings.background = *options->background;
    cel_options_read(&settings.diff, sizeof settings.diff, options->diff);
    return settings;
}

static cel_status_t
read_text(const json_t *json, const cel_place_t *place, const char **text, cel_error_t *error)
{
    *text = json_string_value(json);
    return *text ? CEL_OK : cel_json_expected(json, place, "a string", error);
}

static cel_status_t
read_flag(const json_t *json, const cel_place_t *place, bool *flag, cel_error_t *error)
{
    *flag = json_is_true(json);
    return json_is_boolean(json) ? CEL_OK : cel_json_expected(json, place, "true or false", error);
}

static cel_status_t
read_number(const json_t *json, const cel_place_t *place, double low, double high, const char *what,
            double *number, cel_error_t *error)
{
    *number = json_number_value(json);
    return json_is_number(json) && *number >= low && *number <= high
               ? CEL_OK
               : cel_json_expected(json, place, what, error);
}

static cel_status_t
read_size(const json_t *json, const cel_place_t *place, cel_shot_settings_t *settings,
          cel_error_t *error)
{
    if (json_array_size(json) != 2)
        return cel_json_expected(json, place, "[width, height]", error);
    CEL_TRY(cel_json_integer(json_array_get(json, 0), CEL_PLACE_ITEM(place, 0), 1, INT_MAX,
                             &settings->width, error));
    return cel_json_integer(json_array_get(json, 1), CEL_PLACE_ITEM(place, 1), 1, INT_MAX,
                            &settings->height, error);
}

static cel_status_t
read_background(const json_t *json, const cel_place_t *place, cel_shot_settings_t *settings,
                cel_error_t *error)
{
    settings->has_background =
        json_is_string(json) && cel_color_parse(json_string_value(json), &settings->background);
    return settings->has_background ? CEL_OK
                                    : cel_json_expected(json, place, "a CSS colour", error);
}

static cel_status_t
read_budget(const json_t *json, const cel_place_t *place, cel_diff_options_t *diff,
            cel_error_t *error)
{
    const char *text = json_string_value(json);
    double number = json_number_value(json);
    bool is_percent =
        text && cel_scan_number(&text, &number) && strcmp(text, "%") == 0 && number <= 100;
    bool is_count = json_is_number(json) && number == floor(number) && number <= INT_MAX;

    if (number < 0 || (!is_percent && !is_count))
        return cel_json_expected(json, place, "a count of pixels, or a share such as \"0.5%\"",
                                 error);
    diff->max_pixels = is_count ? (uint64_t)number : 0;
    diff->max_percent = is_percent ? number : 0;
    return CEL_OK;
}

cel_status_t
cel_ignored_region_read(const json_t *json, const cel_place_t *place, cel_rect_t *region,
                        cel_error_t *error)
{
    int *const parts[] = {&region->x, &region->y, &region->width, &region->height};
    const int far = 1000000;

    if (json_array_size(json) != 4)
        return cel_json_expected(json, place, "a node's path or [x, y, width, height]", error);
    for (size_t i = 0; i < 4; i++)
        CEL_TRY(cel_json_integer(json_array_get(json, i), CEL_PLACE_ITEM(place, i),
                                 i < 2 ? -far : 1, far, parts[i], error));
    return CEL_OK;
}

static cel_status_t
check_list(const json_t *json, const cel_place_t *place, bool takes_regions, cel_error_t *error)
{
    cel_rect_t region;

    if (!json_is_array(json))
        return cel_json_expected(json, place, "a list", error);
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        if (json_is_string(item))
            continue;
        if (!takes_regions)
            return cel_json_expected(item, CEL_PLACE_ITEM(place, i), "\"PATH.PROPERTY=VALUE\"",
                                     error);
        CEL_TRY(cel_ignored_region_read(item, CEL_PLACE_ITEM(place, i), &region, error));
    }
    return CEL_OK;
}

static cel_status_t
read_setting(const json_t *json, const cel_place_t *place, cel_shot_settings_t *settings,
             cel_error_t *error)
{
    const char *key = place->key;

    if (strcmp(key, "animation") == 0)
        return read_text(json, place, &settings->animation, error);
    if (strcmp(key, "level") == 0)
        return read_text(json, place, &settings->level, error);
    if (strcmp(key, "camera") == 0)
        return read_text(json, place, &settings->camera, error);
    if (strcmp(key, "scale") == 0)
        return read_number(json, place, nextafter(0, 1), INFINITY, "a number above 0",
                           &settings->scale, error);
    if (strcmp(key, "size") == 0)
        return read_size(json, place, settings, error);
    if (strcmp(key, "background") == 0)
        return read_background(json, place, settings, error);
    if (strcmp(key, "strict") == 0)
        return read_flag(json, place, &settings->strict, error);
    if (strcmp(key, "tolerance") == 0)
        return cel_json_integer(json, place, 0, 255, &settings->diff.tolerance, error);
    if (strcmp(key, "threshold") == 0)
        return read_number(json, place, 0, 1, "a number from 0 to 1", &settings->diff.threshold,
                           error);
    if (strcmp(key, "ignoreAntialiasing") == 0)
        return read_flag(json, place, &settings->diff.ignore_antialiasing, error);
    if (strcmp(key, "maxPixels") == 0)
        return read_budget(json, place, &settings->diff, error);
    if (strcmp(key, "ignore") == 0 || strcmp(key, "set") == 0)
        return check_list(json, place, strcmp(key, "ignore") == 0, error);
    return CEL_OK;
}

static cel_status_t
read_settings(const cel_context_t *context, json_t *object, const cel_place_t *place,
              const char *const *known, cel_shot_settings_t *settings, cel_error_t *error)
{
    const char *key;
    json_t *value;

    if (!json_is_object(object))
        return cel_json_expected(object, place, "an object", error);
    cel_json_check_keys(context, object, place, known);
    json_object_foreach (object, key, value)
        CEL_TRY(read_setting(value, CEL_PLACE_KEY(place, key), settings, error));
    return CEL_OK;
}

static void extend_label(cel_shot_settings_t *settings, const char *format, ...) CEL_PRINTF(2, 3);

static void
extend_label(cel_shot_settings_t *settings, const char *format, ...)
{
    char *label = settings->label;
    size_t length = strlen(label);
    va_list arguments;

    if (length > 0 && length + 1 < sizeof settings->label)
        label[length++] = '-';
    va_start(arguments, format);
    cel_vformat(label + length, sizeof settings->label - length, format, arguments);
    va_end(arguments);
}

/* A file's name keeps to what Windows allows too. */
static void
spell_for_file(cel_shot_settings_t *settings, bool escapes)
{
    char *end = settings->file_label;

    for (const char *at = settings->label; *at; at++) {
        if ((unsigned char)*at >= ' ' && !strchr("/\\:*?\"<>|@", *at))
            *end++ = *at;
        else if (escapes)
            end += snprintf(end, sizeof "%00", "%%%02X", (unsigned char)*at);
        else
            *end++ = '_';
    }
    *end = '\0';
}

/* Different names that would share a file, as "hp<50" and "hp>50" would, are spelt out. */
static cel_status_t
separate_files(cel_shot_list_t *list, cel_error_t *error)
{
    cel_map_t holders = {0}; /* a file that different names share leads to the map itself */
    bool kept = true;

    for (size_t i = 0; kept && i < list->count; i++) {
        cel_shot_settings_t *shot = &list->items[i];
        void *holder = cel_map_get(&holders, shot->file_label, strlen(shot->file_label));
        bool is_shared = holder && (holder == &holders || strcmp(holder, shot->label) != 0);
        kept = cel_map_put(&holders, shot->file_label, strlen(shot->file_label),
                           is_shared ? (void *)&holders : shot->label);
    }
    for (size_t i = 0; i < list->count; i++) {
        cel_shot_settings_t *shot = &list->items[i];
        if (cel_map_get(&holders, shot->file_label, strlen(shot->file_label)) == &holders)
            spell_for_file(shot, true);
    }
    cel_map_finish(&holders, NULL);
    return kept ? CEL_OK : cel_out_of_memory(error);
}

/* A shot without a name is called after what it asks for itself. */
static cel_status_t
add_shot(cel_shot_list_t *list, cel_shot_settings_t settings, const cel_place_t *place,
         bool names_time, cel_error_t *error)
{
    const json_t *shot = settings.levels[1], *name = json_object_get(shot, "name");

    if (name && json_string_length(name) == 0)
        return cel_json_expected(name, CEL_PLACE_KEY(place, "name"), "a name", error);
    if (!name && json_object_get(shot, "level"))
        extend_label(&settings, "%s", settings.level);
    if (name || json_object_get(shot, "animation"))
        extend_label(&settings, "%s", name ? json_string_value(name) : settings.animation);
    if (names_time)
        extend_label(&settings, "%.10gs", settings.time);
    if (!name && json_object_get(shot, "camera"))
        extend_label(&settings, "%s", settings.camera);
    if (!name && json_object_get(shot, "size"))
        extend_label(&settings, "%dx%d", settings.width, settings.height);
    if (!name && json_object_get(shot, "scale"))
        extend_label(&settings, "%.10gx", settings.scale);
    if (strlen(settings.label) + 1 == sizeof settings.label)
        return cel_json_expected(name, CEL_PLACE_KEY(place, "name"), "a shorter name", error);
    spell_for_file(&settings, false);
    return CEL_PUSH(*list, settings) ? CEL_OK : cel_out_of_memory(error);
}

/* One shot, or one for each time in a list. */
static cel_status_t
add_times(const cel_context_t *context, cel_shot_settings_t settings, const cel_place_t *place,
          cel_shot_list_t *list, cel_error_t *error)
{
    const json_t *own = json_object_get(settings.levels[1], "time"),
                 *time = own ? own : json_object_get(settings.levels[0], "time");
    bool is_list = json_array_size(time) > 0;
    size_t count = is_list ? json_array_size(time) : 1;

    settings.is_timed = time != NULL;
    CEL_TRY(cel_error_at(error, cel_check_frames(context, list->count + count, error), place));
    for (size_t i = 0; i < count; i++) {
        if (time)
            CEL_TRY(read_number(is_list ? json_array_get(time, i) : time,
                                CEL_PLACE_KEY(place, "time"), -INFINITY, INFINITY,
                                "seconds, or a list of them", &settings.time, error));
        CEL_TRY(add_shot(list, settings, place,
                         is_list || (own && !json_object_get(settings.levels[1], "name")), error));
    }
    return CEL_OK;
}

cel_status_t
cel_shot_list_read(const cel_context_t *context, json_t *test, const cel_place_t *place,
                   cel_shot_settings_t base, cel_shot_list_t *list, cel_error_t *error)
{
    const cel_place_t *shots_place = CEL_PLACE_KEY(place, "shots");
    json_t *shots = json_object_get(test, "shots");

    if (json_is_false(test))
        return CEL_OK;
    if (test && !json_is_true(test))
        CEL_TRY(read_settings(context, test, place, test_keys, &base, error));
    base.levels[0] = test;
    if (!shots)
        return add_times(context, base, place, list, error);
    if (json_array_size(shots) == 0)
        return cel_json_expected(shots, shots_place, "a list of one or more shots", error);
    for (size_t i = 0; i < json_array_size(shots); i++) {
        json_t *shot = json_array_get(shots, i);
        cel_shot_settings_t settings = base;
        settings.levels[1] = shot;
        CEL_TRY(read_settings(context, shot, CEL_PLACE_ITEM(shots_place, i), shot_keys, &settings,
                              error));
        CEL_TRY(add_times(context, settings, CEL_PLACE_ITEM(shots_place, i), list, error));
    }
    return separate_files(list, error);
}
