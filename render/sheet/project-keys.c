#include "sheet/project-keys.h"

#include "base/buffer.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    LONGEST = 32768
};

typedef struct value {
    json_t *json;
    const cel_place_t *place;
    void *target;
    int low, high;
    cel_blocks_t *blocks;
    cel_error_t *error;
} value_t;

typedef struct row {
    const char *key;
    cel_status_t (*read)(const value_t *value);
    size_t offset;
    size_t flag; /* the offset of a bool that says that it was given, or 0 */
    int low, high;
} row_t;

void *
cel_blocks_keep(cel_blocks_t *blocks, void *block)
{
    if (block && CEL_PUSH(*blocks, block))
        return block;
    free(block);
    return NULL;
}

static cel_status_t
expected(const value_t *value, const char *what)
{
    return cel_json_expected(value->json, value->place, what, value->error);
}

static cel_status_t
read_flag(const value_t *value)
{
    *(bool *)value->target = json_is_true(value->json);
    return json_is_boolean(value->json) ? CEL_OK : expected(value, "true or false");
}

static cel_status_t
read_whole(const value_t *value)
{
    return cel_json_integer(value->json, value->place, value->low, value->high, value->target,
                            value->error);
}

static cel_status_t
read_number(const value_t *value)
{
    *(double *)value->target = json_number_value(value->json);
    return json_is_number(value->json) ? CEL_OK : expected(value, "a number");
}

static cel_status_t
read_positive(const value_t *value)
{
    *(double *)value->target = json_number_value(value->json);
    return json_number_value(value->json) > 0 ? CEL_OK : expected(value, "a number above 0");
}

static cel_status_t
read_milliseconds(const value_t *value)
{
    *(double *)value->target = json_number_value(value->json) / 1000;
    return json_number_value(value->json) >= 1 ? CEL_OK : expected(value, "milliseconds, from 1");
}

static cel_status_t
read_text(const value_t *value)
{
    *(const char **)value->target = json_string_value(value->json);
    return json_string_length(value->json) > 0 ? CEL_OK
                                               : expected(value, "a string that is not empty");
}

/* A list of one may be written as its item. */
static size_t
count_items(const value_t *value)
{
    return json_is_array(value->json) ? json_array_size(value->json) : 1;
}

/* Reads each item into a new block, after `kept` items of `size` bytes and before a zeroed one. */
static cel_status_t
read_items(const value_t *value, cel_status_t (*read)(const value_t *value), size_t size,
           size_t kept, char **block)
{
    bool is_list = json_is_array(value->json);

    *block = cel_blocks_keep(value->blocks, calloc(kept + count_items(value) + 1, size));
    if (!*block)
        return cel_out_of_memory(value->error);
    for (size_t i = 0; i < count_items(value); i++) {
        const cel_place_t place = {value->place, NULL, i};
        value_t item = *value;
        item.json = is_list ? json_array_get(value->json, i) : value->json;
        item.place = is_list ? &place : value->place;
        item.target = *block + (kept + i) * size;
        CEL_TRY(read(&item));
    }
    return CEL_OK;
}

static cel_status_t
read_texts(const value_t *value)
{
    return read_items(value, read_text, sizeof(char *), 0, value->target);
}

/* Its backslashes, as Windows writes them, become slashes. */
static cel_status_t
read_path(const value_t *value)
{
    CEL_TRY(read_text(value));
    char *path = cel_blocks_keep(value->blocks, strdup(json_string_value(value->json)));
    for (char *at = path; at && (at = strchr(at, '\\'));)
        *at = '/';
    *(char **)value->target = path;
    return path ? CEL_OK : cel_out_of_memory(value->error);
}

/* They follow those that the defaults gave. */
static cel_status_t
read_paths(const value_t *value)
{
    char **earlier = *(char ***)value->target;
    size_t kept = 0;

    while (earlier && earlier[kept])
        kept++;
    CEL_TRY(read_items(value, read_path, sizeof(char *), kept, value->target));
    if (kept > 0)
        memcpy(*(char ***)value->target, earlier, kept * sizeof *earlier);
    return CEL_OK;
}

static cel_status_t
read_also(const value_t *value)
{
    cel_buffer_t list = {0};
    char *block;

    CEL_TRY(read_items(value, read_text, sizeof(char *), 0, &block));
    cel_buffer_text(&list, "");
    for (char **word = (void *)block; *word; word++)
        cel_buffer_printf(&list, "%s%s", *word, word[1] ? "," : "");
    char *text = *(char **)value->target =
        cel_blocks_keep(value->blocks, cel_buffer_take_text(&list));
    return text ? CEL_OK : cel_out_of_memory(value->error);
}

static cel_status_t
read_scales(const value_t *value)
{
    cel_recipe_t *recipe = value->target;
    char *block;

    CEL_TRY(read_items(value, read_positive, sizeof(double), 0, &block));
    recipe->scales = (void *)block;
    recipe->scale_count = count_items(value);
    return CEL_OK;
}

static cel_status_t
read_format(const value_t *value)
{
    const char *name = json_string_value(value->json);

    return name && cel_atlas_format_parse(name, value->target)
               ? CEL_OK
               : expected(
                     value,
                     "json, json-array, phaser, aseprite, plist, libgdx, starling, godot or css");
}

static cel_status_t
read_color(const value_t *value)
{
    const char *text = json_string_value(value->json);

    return text && cel_color_parse(text, value->target) ? CEL_OK : expected(value, "a CSS colour");
}

static cel_status_t
read_point(const value_t *value)
{
    double numbers[2];

    CEL_TRY(cel_json_numbers(value->json, value->place, "[x, y]", numbers, 2, value->error));
    *(cel_point_t *)value->target = (cel_point_t){numbers[0], numbers[1]};
    return CEL_OK;
}

/* Fills `count` ints, which follow each other in their struct. One number stands for them all. */
static cel_status_t
read_wholes(const value_t *value, size_t count, const char *form)
{
    char *block;

    if (json_is_array(value->json) ? count_items(value) != count : !json_is_number(value->json))
        return expected(value, form);
    CEL_TRY(read_items(value, read_whole, sizeof(int), 0, &block));
    for (size_t i = 0; i < count; i++)
        memcpy((char *)value->target + i * sizeof(int),
               block + i % count_items(value) * sizeof(int), sizeof(int));
    return CEL_OK;
}

static cel_status_t
read_size(const value_t *value)
{
    return read_wholes(value, 2, "[width, height]");
}

static cel_status_t
read_insets(const value_t *value)
{
    return read_wholes(value, 4, "[left, top, right, bottom]");
}

static cel_status_t
read_rules(const value_t *value)
{
    *(json_t **)value->target = value->json;
    return json_is_array(value->json) ? CEL_OK : expected(value, "a list of rules");
}

#define RECIPE(field) offsetof(cel_sheet_entry_t, recipe.field)
#define PACK(field) offsetof(cel_sheet_entry_t, options.field)
#define SPRITE(field) offsetof(cel_rule_entry_t, options.field)

static const row_t sheet_rows[] = {
    {"output", read_path, RECIPE(output)},
    {"inputs", read_paths, RECIPE(inputs)},
    {"exclude", read_paths, RECIPE(excludes)},
    {"also", read_also, RECIPE(also)},
    {"rules", read_rules, offsetof(cel_sheet_entry_t, rules)},
    {"scale", read_scales, offsetof(cel_sheet_entry_t, recipe)},
    {"format", read_format, PACK(format)},
    {"template", read_path, PACK(template_file)},
    {"name", read_text, PACK(name_template)},
    {"noAnimations", read_flag, PACK(no_animations)},
    {"filter", read_text, PACK(filter)},
    {"wrap", read_text, PACK(wrap)},
    {"padding", read_whole, PACK(padding), 0, 0, LONGEST},
    {"extrude", read_whole, PACK(extrude), 0, 0, LONGEST},
    {"trim", read_flag, PACK(trim)},
    {"rotate", read_flag, PACK(rotate)},
    {"grid", read_whole, PACK(grid_columns), 0, 0, LONGEST},
    {"maxSize", read_whole, PACK(max_size), 0, 1, LONGEST},
    {"powerOfTwo", read_flag, PACK(power_of_two)},
    {"multipleOf", read_whole, PACK(multiple_of), 0, 1, LONGEST},
    {"quality", read_whole, PACK(quality), 0, 1, 100},
    {"colors", read_whole, PACK(colors), 0, 2, 256},
    {"premultiply", read_flag, PACK(premultiply)},
    {"companions", read_texts, PACK(companions)},
    {"fps", read_positive, PACK(fps), PACK(fixed_rate)},
    {"pivot", read_point, PACK(pivot), PACK(has_pivot)},
    {"splitLayers", read_flag, PACK(split_layers)},
    {"slicesOnly", read_flag, PACK(slices_only)},
    {"layers", read_texts, PACK(layers)},
    {"ignoreLayers", read_texts, PACK(ignored_layers)},
    {"tags", read_texts, PACK(tags)},
    {"ignoreTags", read_texts, PACK(ignored_tags)},
    {"node", read_text, RECIPE(node)},
    {"level", read_text, RECIPE(level)},
    {"camera", read_text, RECIPE(camera)},
    {"animations", read_texts, RECIPE(animations)},
    {"set", read_texts, RECIPE(assignments)},
    {"time", read_number, RECIPE(time), RECIPE(has_time)},
    {"size", read_size, RECIPE(width), 0, 1, LONGEST},
    {"background", read_color, RECIPE(background), RECIPE(has_background)},
    {0},
};

static const row_t rule_rows[] = {
    {"match", read_paths, offsetof(cel_rule_entry_t, globs)},
    {"trim", read_flag, SPRITE(trim), SPRITE(has_trim)},
    {"extrude", read_whole, SPRITE(extrude), SPRITE(has_extrude), 0, LONGEST},
    {"pivot", read_point, SPRITE(pivot), SPRITE(has_pivot)},
    {"borders", read_insets, SPRITE(borders), SPRITE(has_borders), 0, LONGEST},
    {"contentPadding", read_insets, SPRITE(padding), SPRITE(has_padding), 0, LONGEST},
    {"scale", read_positive, SPRITE(scale)},
    {"duration", read_milliseconds, SPRITE(duration)},
    {"cell", read_size, SPRITE(cell_width), 0, 1, LONGEST},
    {"cellSpacing", read_whole, SPRITE(cell_spacing), 0, 0, LONGEST},
    {"cellMargin", read_whole, SPRITE(cell_margin), 0, 0, LONGEST},
    {0},
};

/* A misspelt key would give a wrong sheet, so it is more than a warning. */
static cel_status_t
read_member(const row_t *rows, value_t value, char *entry)
{
    cel_suggestion_t suggestion = {.typed = value.place->key};
    const row_t *row = rows;

    while (row->key && strcmp(row->key, value.place->key) != 0)
        row++;
    if (row->key) {
        value.target = entry + row->offset;
        value.low = row->low;
        value.high = row->high;
        if (row->flag)
            *(bool *)(entry + row->flag) = true;
        return row->read(&value);
    }
    for (row = rows; row->key; row++)
        cel_suggestion_offer(&suggestion, row->key);
    cel_error_set(value.error, CEL_ERROR_FORMAT, "unknown key; did you mean \"%s\"?",
                  suggestion.best ? suggestion.best : rows->key);
    return cel_error_at(value.error, CEL_ERROR_FORMAT, value.place);
}

static cel_status_t
read_object(const row_t *rows, value_t object, void *entry)
{
    value_t member = object;
    const char *key;

    if (!json_is_object(object.json))
        return expected(&object, "an object");
    json_object_foreach (object.json, key, member.json) {
        const cel_place_t place = {object.place, key, 0};
        member.place = &place;
        if (!cel_json_is_note(key))
            CEL_TRY(read_member(rows, member, entry));
    }
    return CEL_OK;
}

cel_status_t
cel_sheet_entry_read(cel_blocks_t *blocks, json_t *object, const cel_place_t *place,
                     cel_sheet_entry_t *entry, cel_error_t *error)
{
    return read_object(sheet_rows, (value_t){object, place, .blocks = blocks, .error = error},
                       entry);
}

cel_status_t
cel_rule_entry_read(cel_blocks_t *blocks, json_t *object, const cel_place_t *place,
                    cel_rule_entry_t *entry, cel_error_t *error)
{
    return read_object(rule_rows, (value_t){object, place, .blocks = blocks, .error = error},
                       entry);
}
