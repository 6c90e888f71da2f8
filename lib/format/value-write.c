#include "format/value-json.h"

#include "base/filename.h"
#include "format/json-write.h"
#include "format/value-tiles.h"
#include "geom/color.h"

#include <stdlib.h>

void
cel_json_add_file(cel_buffer_t *text, const char *file, const char *folder)
{
    char *path = cel_filename_join(folder, file);

    if (path)
        cel_json_add_string(text, path);
    else
        text->failed = true;
    free(path);
}

static void
add_color(cel_buffer_t *text, cel_color_t color)
{
    char hex[CEL_COLOR_TEXT_SIZE];

    cel_color_format(color, hex);
    cel_json_add_string(text, hex);
}

static void
add_gradient(cel_buffer_t *text, const cel_paint_t *paint)
{
    size_t count = paint->kind == CEL_PAINT_RADIAL ? 3 : 2;

    cel_json_add_key(text, paint->kind == CEL_PAINT_CONIC ? "center" : "from");
    cel_json_add_numbers(text, (double[]){paint->from.x, paint->from.y, paint->from_radius}, count);
    cel_json_add_key(text, paint->kind == CEL_PAINT_CONIC ? "rotation" : "to");
    if (paint->kind == CEL_PAINT_CONIC)
        cel_buffer_number(text, paint->rotation);
    else
        cel_json_add_numbers(text, (double[]){paint->to.x, paint->to.y, paint->to_radius}, count);
    cel_json_add_key(text, "stops");
    cel_buffer_text(text, "[");
    for (size_t i = 0; i < paint->stop_count; i++) {
        cel_buffer_text(text, i ? ", [" : "[");
        cel_buffer_number(text, paint->stops[i].offset);
        cel_buffer_text(text, ", ");
        add_color(text, paint->stops[i].color);
        cel_buffer_text(text, "]");
    }
    cel_buffer_text(text, "]");
}

static void
add_paint(cel_buffer_t *text, const cel_paint_t *paint, const char *folder)
{
    cel_buffer_printf(text, "{\"type\": \"%s\"", CEL_PAINT_NAMES[paint->kind]);
    if (paint->kind == CEL_PAINT_PATTERN) {
        cel_json_add_key(text, "image");
        cel_json_add_file(text, paint->image, folder);
        cel_json_add_key(text, "repeat");
        cel_json_add_string(text, CEL_REPEAT_NAMES[paint->repeat]);
    } else {
        add_gradient(text, paint);
    }
    cel_buffer_text(text, "}");
}

static void
add_tilesets(cel_buffer_t *text, const char *tilesets, const char *folder)
{
    char *moved = cel_tilesets_moved(tilesets, folder);

    if (moved)
        cel_buffer_text(text, moved);
    else
        text->failed = true;
    free(moved);
}

static void
add_text(cel_buffer_t *text, const cel_property_t *property, const char *value, const char *folder)
{
    if (property->type == CEL_TYPE_FILE)
        cel_json_add_file(text, value, folder);
    else if (property->type == CEL_TYPE_CELLS)
        cel_json_add_cells(text, value, false);
    else if (property->type == CEL_TYPE_TILESETS)
        add_tilesets(text, value, folder);
    else
        cel_json_add_string(text, value);
}

void
cel_json_add_value(cel_buffer_t *text, const cel_property_t *property, cel_value_t value,
                   const char *folder)
{
    switch (value.kind) {
    case CEL_VALUE_UNSET:
        cel_buffer_text(text, "null");
        break;
    case CEL_VALUE_FLAG:
        cel_buffer_text(text, value.as.flag ? "true" : "false");
        break;
    case CEL_VALUE_NUMBER:
        cel_buffer_number(text, value.as.number);
        break;
    case CEL_VALUE_TEXT:
        add_text(text, property, value.as.text, folder);
        break;
    case CEL_VALUE_COLOR:
        add_color(text, value.as.color);
        break;
    case CEL_VALUE_LIST:
        cel_json_add_numbers(text, value.as.list.items, value.as.list.count);
        break;
    case CEL_VALUE_PAINT:
        add_paint(text, value.as.paint, folder);
        break;
    }
}

void
cel_json_add_properties(cel_buffer_t *text, const cel_node_t *node, const char *folder,
                        const char *omit)
{
    char object[16] = "";

    CEL_FOR_EACH_PROPERTY (property, node->kind) {
        if (cel_property_is_default(node, property) || (omit && strcmp(property->name, omit) == 0))
            continue;
        /* Half a fade does nothing, and could not be read back. */
        if (cel_property_member(property, "fade") && !cel_node_has_fade(node))
            continue;
        const char *dot = strchr(property->name, '.');
        if (*object && !cel_property_member(property, object)) {
            cel_buffer_text(text, "}");
            *object = '\0';
        }
        if (dot && !*object) {
            snprintf(object, sizeof object, "%.*s", (int)(dot - property->name), property->name);
            cel_json_add_key(text, object);
            cel_buffer_text(text, "{");
        }
        cel_json_add_key(text, dot ? dot + 1 : property->name);
        cel_json_add_value(text, property, cel_property_get(node, property), folder);
    }
    if (*object)
        cel_buffer_text(text, "}");
}

char *
cel_node_describe(const cel_node_t *node)
{
    cel_buffer_t text = {0};

    cel_buffer_text(&text, "{");
    cel_json_add_properties(&text, node, "", "cells");
    const char *cells = node->kind == CEL_KIND_TILEMAP ? cel_node_get(node, "cells").as.text : NULL;
    if (cells) {
        cel_json_add_key(&text, "cells");
        cel_json_add_cells(&text, cells, true);
    }
    cel_buffer_text(&text, "}");
    return cel_buffer_take_text(&text);
}
