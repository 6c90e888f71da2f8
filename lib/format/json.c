#include "format/json.h"

#include "base/buffer.h"
#include "base/context.h"
#include "base/text.h"

#include <math.h>

/* The middle of a deep place is left out, to leave room for the message. */
static size_t
add_place(cel_buffer_t *text, const cel_place_t *place, size_t steps_below)
{
    enum {
        STEPS_AT_EACH_END = 12
    };

    if (!place->parent) {
        cel_buffer_text(text, place->key);
        return 0;
    }
    size_t steps_above = add_place(text, place->parent, steps_below + 1);
    if (steps_above >= STEPS_AT_EACH_END && steps_below >= STEPS_AT_EACH_END) {
        cel_buffer_text(text, steps_above == STEPS_AT_EACH_END ? ".." : "");
        return steps_above + 1;
    }
    cel_buffer_text(text, steps_above == 0 ? ": " : place->key ? "." : "");
    if (place->key)
        cel_buffer_text(text, place->key);
    else
        cel_buffer_printf(text, "[%zu]", place->index);
    return steps_above + 1;
}

cel_status_t
cel_error_at(cel_error_t *error, cel_status_t status, const cel_place_t *place)
{
    cel_buffer_t text = {0};

    if (status == CEL_OK || !error)
        return status;
    add_place(&text, place, 0);
    if (!text.failed)
        cel_error_prefix(error, "%s", text.data);
    cel_buffer_finish(&text);
    return status;
}

void
cel_warn_at(const cel_context_t *context, const char *code, const cel_place_t *place,
            const char *text)
{
    const cel_place_t *top = place;
    cel_buffer_t steps = {0};

    while (top->parent)
        top = top->parent;
    add_place(&steps, place, 0);
    if (top == place || steps.failed)
        cel_warn(context, code, top->key, "%s", text);
    else
        cel_warn(context, code, top->key, "%s: %s", steps.data + strlen(top->key) + strlen(": "),
                 text);
    cel_buffer_finish(&steps);
}

void
cel_json_report(const json_t *found, const cel_place_t *place, const char *what, cel_error_t *error)
{
    const cel_status_t status = CEL_ERROR_FORMAT;

    if (!found)
        cel_error_set(error, status, "is missing; expected %s", what);
    else if (json_is_string(found))
        cel_error_set(error, status, "expected %s, not \"%s\"", what, json_string_value(found));
    else if (json_is_number(found))
        cel_error_set(error, status, "expected %s, not %.15g", what, json_number_value(found));
    else if (json_is_array(found))
        cel_error_set(error, status, "expected %s, not this list of %zu", what,
                      json_array_size(found));
    else if (json_is_boolean(found))
        cel_error_set(error, status, "expected %s, not %s", what,
                      json_is_true(found) ? "true" : "false");
    else
        cel_error_set(error, status, "expected %s, not %s", what,
                      json_is_null(found) ? "null" : "an object");
    cel_error_at(error, status, place);
}

bool
cel_json_is_note(const char *key)
{
    return strcmp(key, "$schema") == 0 || strncmp(key, "//", 2) == 0 || strncmp(key, "x-", 2) == 0;
}

void
cel_json_check_keys(const cel_context_t *context, json_t *object, const cel_place_t *place,
                    const char *const *known)
{
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value) {
        cel_suggestion_t suggestion = {.typed = key};
        cel_error_t warning;
        if (cel_word_index(known, key) >= 0 || cel_json_is_note(key))
            continue;
        for (const char *const *word = known; *word; word++)
            cel_suggestion_offer(&suggestion, *word);
        cel_error_set(&warning, CEL_ERROR_NOT_FOUND, "unknown key; did you mean \"%s\"?",
                      suggestion.best);
        cel_warn_at(context, "unknown-key", CEL_PLACE_KEY(place, key), warning.message);
    }
}

cel_status_t
cel_json_integer(const json_t *json, const cel_place_t *place, int low, int high, int *integer,
                 cel_error_t *error)
{
    double number = json_number_value(json);
    char what[64];

    if (!json_is_number(json) || number != floor(number) || number < low || number > high) {
        snprintf(what, sizeof what, "a whole number from %d to %d", low, high);
        return cel_json_expected(json, place, what, error);
    }
    *integer = (int)number;
    return CEL_OK;
}

cel_status_t
cel_json_numbers(const json_t *json, const cel_place_t *place, const char *what, double *numbers,
                 size_t count, cel_error_t *error)
{
    if (!json_is_array(json) || json_array_size(json) != count)
        return cel_json_expected(json, place, what, error);
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(json, i);
        if (!json_is_number(item))
            return cel_json_expected(item, CEL_PLACE_ITEM(place, i), "a number", error);
        numbers[i] = json_number_value(item);
    }
    return CEL_OK;
}
