/* Between the values that callers pass and the forms that nodes store. */
#include "value/value.h"

#include "base/buffer.h"
#include "base/text.h"
#include "geom/color.h"
#include "value/font.h"

const cel_domain_t cel_any_number = CEL_NUMBERS("a number", -DBL_MAX, DBL_MAX);
const cel_domain_t cel_any_angle =
    CEL_NUMBERS("radians or an angle such as \"30deg\"", -DBL_MAX, DBL_MAX);
const cel_domain_t cel_any_length = CEL_NUMBERS("a number of at least 0", 0, DBL_MAX);
const cel_domain_t cel_any_fraction = CEL_NUMBERS("a number from 0 to 1", 0, 1);

static const struct {
    size_t size;
    bool is_shared;
    const char *expected; /* NULL where the domain says */
} types[] = {
    [CEL_TYPE_FLAG] = {sizeof(bool), false, "true or false"},
    [CEL_TYPE_NUMBER] = {sizeof(double), false, NULL},
    [CEL_TYPE_ANGLE] = {sizeof(double), false, NULL},
    [CEL_TYPE_CHOICE] = {sizeof(uint8_t), false, NULL},
    [CEL_TYPE_TEXT] = {sizeof(void *), true, "a UTF-8 string"},
    [CEL_TYPE_FILE] = {sizeof(void *), true, "a file name"},
    [CEL_TYPE_FONT] = {sizeof(void *), true, "a CSS font such as \"bold 16px DejaVu Sans\""},
    [CEL_TYPE_COLOR] = {sizeof(cel_brush_t), true, "a CSS colour"},
    [CEL_TYPE_PAINT] = {sizeof(cel_brush_t), true, "a CSS colour, a gradient or a pattern"},
    [CEL_TYPE_LIST] = {sizeof(void *), true, NULL},
    [CEL_TYPE_PATH] = {sizeof(void *), true, "SVG path data"},
    [CEL_TYPE_CLIP] = {sizeof(cel_clipping_t), true, "true, false or SVG path data"},
    [CEL_TYPE_FILTERS] = {sizeof(void *), true, "CSS filter functions"},
    [CEL_TYPE_CELLS] = {sizeof(void *), true, "rows of tiles"},
    [CEL_TYPE_TILESETS] = {sizeof(void *), true, "a list of tilesets"},
};

size_t
cel_slot_size(const cel_property_t *property)
{
    return types[property->type].size;
}

bool
cel_slot_is_shared(const cel_property_t *property)
{
    return types[property->type].is_shared;
}

void
cel_slot_retain(const cel_property_t *property, const cel_slot_t *slot)
{
    if (cel_slot_is_shared(property))
        cel_shared_retain(slot->shared);
}

void
cel_slot_release(const cel_property_t *property, const cel_slot_t *slot)
{
    if (cel_slot_is_shared(property))
        cel_shared_release(slot->shared);
}

void
cel_rows_each_shared(const cel_property_t *rows, const void *start,
                     void (*visit)(const void *shared))
{
    for (const void *shared; rows && rows->name; rows++) {
        if (!cel_slot_is_shared(rows))
            continue;
        memcpy(&shared, (const char *)start + rows->offset, sizeof shared);
        visit(shared);
    }
}

cel_status_t
cel_property_refuse(const cel_property_t *property, const char *found, cel_error_t *error)
{
    const char *expected =
        property->domain ? property->domain->expected : types[property->type].expected;
    cel_buffer_t choices = {0};

    for (size_t i = 0;
         property->type == CEL_TYPE_CHOICE && property->domain && property->domain->choices[i]; i++)
        if (*property->domain->choices[i])
            cel_buffer_printf(&choices, "%s%s", choices.size ? ", " : "one of ",
                              property->domain->choices[i]);
    expected = expected ? expected : choices.data;
    cel_error_set(error, CEL_ERROR_ARGUMENT, "expected %s, not %s",
                  expected ? expected : "a keyword", found);
    cel_buffer_finish(&choices);
    return CEL_ERROR_ARGUMENT;
}

static cel_status_t
refuse(const cel_property_t *property, cel_value_t value, cel_error_t *error)
{
    cel_error_t found = {.message = "this kind of value"};

    if (value.kind == CEL_VALUE_TEXT && cel_is_utf8(value.as.text))
        cel_error_set(&found, CEL_OK, "\"%s\"", value.as.text);
    else if (value.kind == CEL_VALUE_NUMBER)
        cel_error_set(&found, CEL_OK, "%.15g", value.as.number);
    else if (value.kind == CEL_VALUE_FLAG)
        cel_error_set(&found, CEL_OK, value.as.flag ? "true" : "false");
    else if (value.kind == CEL_VALUE_LIST)
        cel_error_set(&found, CEL_OK, "this list of %zu", value.as.list.count);
    return cel_property_refuse(property, found.message, error);
}

static bool
suits(const cel_property_t *property, double number)
{
    return number >= property->domain->low && number <= property->domain->high &&
           (!(property->flags & CEL_PROPERTY_WHOLE) || number == floor(number));
}

static cel_status_t
make_flag(const cel_property_t *property, cel_value_t value, cel_slot_t *slot, cel_error_t *error)
{
    if (value.kind != CEL_VALUE_FLAG)
        return refuse(property, value, error);
    slot->flag = value.as.flag;
    return CEL_OK;
}

static cel_status_t
make_number(const cel_property_t *property, cel_value_t value, cel_slot_t *slot, cel_error_t *error)
{
    if (property->type == CEL_TYPE_ANGLE && value.kind == CEL_VALUE_TEXT) {
        const char *cursor = value.as.text;
        return cel_scan_angle(&cursor, &slot->number) && !*cursor ? CEL_OK
                                                                  : refuse(property, value, error);
    }
    if (value.kind != CEL_VALUE_NUMBER || !suits(property, value.as.number))
        return refuse(property, value, error);
    slot->number = value.as.number;
    return CEL_OK;
}

static cel_status_t
make_choice(const cel_property_t *property, cel_value_t value, cel_slot_t *slot, cel_error_t *error)
{
    int index = -1;

    if (value.kind == CEL_VALUE_FLAG)
        index = cel_word_index(property->domain->choices, value.as.flag ? "true" : "false");
    else if (value.kind == CEL_VALUE_TEXT && *value.as.text)
        index = cel_word_index(property->domain->choices, value.as.text);
    slot->choice = (uint8_t)index;
    return index >= 0 ? CEL_OK : refuse(property, value, error);
}

static cel_status_t
make_text(const cel_property_t *property, cel_value_t value, cel_slot_t *slot, cel_error_t *error)
{
    cel_font_t font;

    if (value.kind != CEL_VALUE_TEXT || !cel_is_utf8(value.as.text) ||
        (property->type == CEL_TYPE_FILE && !*value.as.text) ||
        (property->type == CEL_TYPE_FONT && !cel_font_parse(value.as.text, &font)))
        return refuse(property, value, error);
    slot->text = cel_shared_text(value.as.text);
    return slot->text ? CEL_OK : cel_out_of_memory(error);
}

static cel_status_t
make_brush(const cel_property_t *property, cel_value_t value, cel_slot_t *slot, cel_error_t *error)
{
    slot->brush = (cel_brush_t){.set = true};
    if (value.kind == CEL_VALUE_PAINT && property->type == CEL_TYPE_PAINT)
        return cel_paint_copy(value.as.paint, &slot->brush.paint, error);
    if (value.kind == CEL_VALUE_COLOR)
        slot->brush.color = value.as.color;
    else if (value.kind != CEL_VALUE_TEXT || !cel_color_parse(value.as.text, &slot->brush.color))
        return refuse(property, value, error);
    return CEL_OK;
}

static bool
takes_bare_number(const cel_property_t *property)
{
    return property->domain->fewest == 1;
}

static cel_status_t
make_list(const cel_property_t *property, cel_value_t value, cel_slot_t *slot, cel_error_t *error)
{
    cel_value_t list = value.kind == CEL_VALUE_NUMBER && takes_bare_number(property)
                           ? cel_list(&value.as.number, 1)
                           : value;

    if (list.kind != CEL_VALUE_LIST || list.as.list.count < property->domain->fewest ||
        list.as.list.count > property->domain->most)
        return refuse(property, value, error);
    size_t count = list.as.list.count;
    for (size_t i = 0; i < count; i++)
        if (!suits(property, list.as.list.items[i]))
            return refuse(property, cel_number(list.as.list.items[i]), error);
    cel_numbers_t *numbers = cel_shared_create(sizeof *numbers + count * sizeof(double), NULL);
    if (!numbers)
        return cel_out_of_memory(error);
    for (; numbers->count < count; numbers->count++)
        numbers->items[numbers->count] = list.as.list.items[numbers->count];
    slot->list = numbers;
    return CEL_OK;
}

static cel_status_t
make_path(const cel_property_t *property, cel_value_t value, const cel_outline_t **path,
          cel_error_t *error)
{
    return value.kind == CEL_VALUE_TEXT ? cel_outline_parse(value.as.text, path, error)
                                        : refuse(property, value, error);
}

static cel_status_t
make_clip(const cel_property_t *property, cel_value_t value, cel_slot_t *slot, cel_error_t *error)
{
    slot->clip = (cel_clipping_t){NULL, value.kind != CEL_VALUE_FLAG || value.as.flag};
    return value.kind == CEL_VALUE_FLAG ? CEL_OK
                                        : make_path(property, value, &slot->clip.path, error);
}

static cel_status_t
make_filters(const cel_property_t *property, cel_value_t value, cel_slot_t *slot,
             cel_error_t *error)
{
    return value.kind == CEL_VALUE_TEXT
               ? cel_filter_list_parse(value.as.text, &slot->filters, error)
               : refuse(property, value, error);
}

cel_status_t
cel_slot_make(const cel_property_t *property, cel_value_t value, cel_slot_t *slot,
              cel_error_t *error)
{
    *slot = (cel_slot_t){0};
    switch (property->type) {
    case CEL_TYPE_FLAG:
        return make_flag(property, value, slot, error);
    case CEL_TYPE_NUMBER:
    case CEL_TYPE_ANGLE:
        return make_number(property, value, slot, error);
    case CEL_TYPE_CHOICE:
        return make_choice(property, value, slot, error);
    case CEL_TYPE_TEXT:
    case CEL_TYPE_FILE:
    case CEL_TYPE_FONT:
        return make_text(property, value, slot, error);
    case CEL_TYPE_COLOR:
    case CEL_TYPE_PAINT:
        return make_brush(property, value, slot, error);
    case CEL_TYPE_LIST:
        return make_list(property, value, slot, error);
    case CEL_TYPE_PATH:
        return make_path(property, value, &slot->path, error);
    case CEL_TYPE_CLIP:
        return make_clip(property, value, slot, error);
    case CEL_TYPE_FILTERS:
        return make_filters(property, value, slot, error);
    case CEL_TYPE_CELLS:
        return value.kind == CEL_VALUE_TEXT ? cel_cells_parse(value.as.text, &slot->cells, error)
                                            : refuse(property, value, error);
    case CEL_TYPE_TILESETS:
        return value.kind == CEL_VALUE_TEXT
                   ? cel_tilesets_parse(value.as.text, &slot->tilesets, error)
                   : refuse(property, value, error);
    }
    return refuse(property, value, error);
}

static cel_value_t
choice_value(const char *choice)
{
    if (strcmp(choice, "true") == 0 || strcmp(choice, "false") == 0)
        return cel_flag(*choice == 't');
    return cel_text(*choice ? choice : NULL);
}

static cel_value_t
brush_value(const cel_brush_t *brush)
{
    return brush->set && !brush->paint ? cel_color(brush->color) : cel_paint(brush->paint);
}

static cel_value_t
list_value(const cel_property_t *property, const cel_numbers_t *list)
{
    if (!list)
        return cel_unset();
    return list->count == 1 && takes_bare_number(property) ? cel_number(list->items[0])
                                                           : cel_list(list->items, list->count);
}

cel_value_t
cel_slot_value(const cel_property_t *property, const cel_slot_t *slot)
{
    switch (property->type) {
    case CEL_TYPE_FLAG:
        return cel_flag(slot->flag);
    case CEL_TYPE_NUMBER:
    case CEL_TYPE_ANGLE:
        return isnan(slot->number) ? cel_unset() : cel_number(slot->number);
    case CEL_TYPE_CHOICE:
        return choice_value(property->domain->choices[slot->choice]);
    case CEL_TYPE_TEXT:
    case CEL_TYPE_FILE:
    case CEL_TYPE_FONT:
        return cel_text(slot->text);
    case CEL_TYPE_COLOR:
    case CEL_TYPE_PAINT:
        return brush_value(&slot->brush);
    case CEL_TYPE_LIST:
        return list_value(property, slot->list);
    case CEL_TYPE_PATH:
        return cel_text(slot->path ? cel_outline_data(slot->path) : NULL);
    case CEL_TYPE_CLIP:
        return slot->clip.path ? cel_text(cel_outline_data(slot->clip.path))
                               : cel_flag(slot->clip.set);
    case CEL_TYPE_FILTERS:
        return cel_text(slot->filters ? slot->filters->source : NULL);
    case CEL_TYPE_CELLS:
        return cel_text(slot->cells ? cel_cells_text(slot->cells) : NULL);
    case CEL_TYPE_TILESETS:
        return cel_text(slot->tilesets ? slot->tilesets->source : NULL);
    }
    return cel_unset();
}

static bool
lists_equal(cel_value_t first, cel_value_t second)
{
    size_t same = 0, count = first.as.list.count;

    while (count == second.as.list.count && same < count &&
           first.as.list.items[same] == second.as.list.items[same])
        same++;
    return same == count && same == second.as.list.count;
}

bool
cel_value_equal(cel_value_t first, cel_value_t second)
{
    if (first.kind != second.kind)
        return false;
    switch (first.kind) {
    case CEL_VALUE_FLAG:
        return first.as.flag == second.as.flag;
    case CEL_VALUE_NUMBER:
        return first.as.number == second.as.number;
    case CEL_VALUE_TEXT:
        return first.as.text == second.as.text || strcmp(first.as.text, second.as.text) == 0;
    case CEL_VALUE_COLOR:
        return cel_color_equal(first.as.color, second.as.color);
    case CEL_VALUE_LIST:
        return lists_equal(first, second);
    case CEL_VALUE_PAINT:
        return cel_paint_equal(first.as.paint, second.as.paint);
    case CEL_VALUE_UNSET:
        break;
    }
    return true;
}
