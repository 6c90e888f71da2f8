/* Nodes in the words of the calls that made them. */
#include "canvas/calls.h"

#include "base/text.h"
#include "canvas/canvas.h"
#include "format/json-write.h"

#include <stdlib.h>

enum {
    MOST_CHARACTERS_SHOWN = 40
};

const char *const cel_call_names[] = {
    "save",         "clip",          "clearRect",      "fillRect",   "strokeRect",
    "fill",         "stroke",        "fillText",       "strokeText", "drawImage",
    "putImageData", "earlier draws", "black backdrop", NULL};

void
cel_canvas_set_label(cel_canvas_t *canvas, const char *label)
{
    if (!label || !canvas->label || strcmp(label, canvas->label) != 0)
        CEL_REPLACE(canvas->label, label ? cel_shared_text(label) : NULL);
}

static void
add_text(cel_buffer_t *call, const char *text)
{
    char shown[4 * MOST_CHARACTERS_SHOWN + 1];
    const char *end = text;

    for (int i = 0; i < MOST_CHARACTERS_SHOWN && *end; i++)
        cel_next_code(&end);
    memcpy(shown, text, (size_t)(end - text));
    shown[end - text] = '\0';
    cel_json_add_string(call, shown);
    cel_buffer_text(call, *end ? "…" : "");
}

/* Under a transform, the corner is a part of the matrix. */
static void
add_rectangle(cel_buffer_t *call, const cel_node_t *node)
{
    if (cel_node_extras(node)->matrix)
        cel_buffer_text(call, "…");
    else
        cel_buffer_printf(call, "%g, %g", node->x, node->y);
    cel_buffer_printf(call, ", %g, %g", node->content->width, node->content->height);
}

char *
cel_canvas_node_call(const cel_node_t *node)
{
    int index = cel_word_index(cel_call_names, cel_node_name(node));
    cel_value_t text = cel_node_get(node, "text");
    cel_buffer_t call = {0};

    cel_buffer_text(&call, cel_node_name(node));
    if (index < 0 || index >= CEL_CALL_FLATTENED)
        return cel_buffer_take_text(&call);
    cel_buffer_text(&call, node->kind == CEL_KIND_SPRITE ? "(image, " : "(");
    if (text.kind == CEL_VALUE_TEXT)
        add_text(&call, text.as.text);
    else if (node->kind == CEL_KIND_RECT || node->kind == CEL_KIND_SPRITE)
        add_rectangle(&call, node);
    cel_buffer_text(&call, ")");
    return cel_buffer_take_text(&call);
}

const char *
cel_canvas_attribute_name(const char *property)
{
    static const char *const names[][2] = {{"fill", "fillStyle"},
                                           {"stroke", "strokeStyle"},
                                           {"fillMatrix", "fillStyle's transform"},
                                           {"strokeMatrix", "strokeStyle's transform"},
                                           {"matrix", "transform"},
                                           {"d", "path"},
                                           {"clipRule", "fillRule"},
                                           {"crop", "source rectangle"},
                                           {"alpha", "globalAlpha"},
                                           {"blend", "globalCompositeOperation"},
                                           {"smoothing", "imageSmoothingEnabled"},
                                           {"shadow.color", "shadowColor"},
                                           {"shadow.blur", "shadowBlur"},
                                           {"shadow.offsetX", "shadowOffsetX"},
                                           {"shadow.offsetY", "shadowOffsetY"}};

    for (size_t i = 0; i < CEL_COUNT(names); i++)
        if (strcmp(property, names[i][0]) == 0)
            return names[i][1];
    return property;
}
