#include "format/map-facts.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

const char *
cel_editor_string(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

void
cel_editor_note(map_reader_t *reader, json_t *values, const char *key, json_t *value)
{
    bool is_empty = json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0) ||
                    (json_is_object(value) && json_object_size(value) == 0);

    if (is_empty)
        json_decref(value);
    else
        cel_editor_put(reader, values, key, value);
}

void
cel_editor_note_text(map_reader_t *reader, json_t *values, const char *key, const char *text)
{
    if (*text)
        cel_editor_put(reader, values, key, json_string_nocheck(text));
}

void
cel_editor_note_number(map_reader_t *reader, json_t *values, const char *key, double number,
                       double usual)
{
    if (number != usual && isfinite(number))
        cel_editor_put(reader, values, key, json_real(number + 0.0));
}

void
cel_editor_note_cells(map_reader_t *reader, json_t *values, uint64_t sum)
{
    char digest[17];

    snprintf(digest, sizeof digest, "%016" PRIx64, sum);
    cel_editor_note_text(reader, values, CEL_FACT_CELLS, digest);
}

void
cel_editor_add_fact(map_reader_t *reader, json_t *values, bool is_thing, const char *format, ...)
{
    char name[1024];
    va_list arguments;

    va_start(arguments, format);
    cel_vformat(name, sizeof name, format, arguments);
    va_end(arguments);
    cel_editor_allocated(
        reader,
        cel_facts_add(reader->facts, (cel_fact_t){strdup(name), values, CEL_BOX_EMPTY, is_thing}));
}

/* Unlike a node's path, it does not number namesakes, which one more would all rename. */
static void
add_name(cel_buffer_t *name, const cel_node_t *node)
{
    if (node->parent->parent) {
        add_name(name, node->parent);
        cel_buffer_text(name, "/");
    }
    cel_buffer_text(name, node->name ? node->name : cel_kind_name(node->kind));
}

void
cel_editor_add_node_fact(map_reader_t *reader, cel_node_t *node, json_t *values, cel_box_t box,
                         bool is_thing)
{
    cel_buffer_t name = {0};

    add_name(&name, node);
    if (cel_box_is_finite(box))
        box = cel_matrix_apply_box(cel_node_world_matrix(node), box);
    cel_editor_allocated(
        reader, cel_facts_add(reader->facts,
                              (cel_fact_t){cel_buffer_take_text(&name), values, box, is_thing}));
}
