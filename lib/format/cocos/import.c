#include "format/cocos/import.h"

#include "base/context.h"

#include <inttypes.h>
#include <math.h>

enum {
    STEPS_PER_NODE = 128
};

bool
cel_cocos_spend(cocos_import_t *import, uint64_t steps)
{
    import->steps += steps;
    if (cocos_ok(import) && import->steps / STEPS_PER_NODE > import->context->max_nodes)
        import->status = CEL_FAIL(
            import->error, CEL_ERROR_LIMIT,
            "its overrides, clips and text come to more work than the node limit of %" PRIu64
            " allows",
            import->context->max_nodes);
    return cocos_ok(import);
}

void
cel_cocos_omit(cocos_import_t *import, cocos_omission_t kind, const char *name)
{
    if (cocos_ok(import))
        cocos_allocated(import, cel_cocos_omissions_add(&import->omissions, kind, name));
}

cel_node_t *
cel_cocos_add_node(cocos_import_t *import, cel_node_t *parent, cel_kind_t kind, const char *name)
{
    if (!cocos_ok(import) ||
        !cocos_check(import, cel_check_nodes(import->context, ++import->node_count, import->error)))
        return NULL;
    cel_node_t *node = cel_node_create(kind, name);
    if (cocos_allocated(import, node && (!parent || cel_node_append(parent, node) == CEL_OK)))
        return node;
    cel_node_destroy(node);
    return NULL;
}

void
cel_cocos_set(cocos_import_t *import, cel_node_t *node, const char *property, cel_value_t value)
{
    if (cel_cocos_spend(import, value.kind == CEL_VALUE_TEXT ? strlen(value.as.text) : 0))
        cocos_check(import,
                    cel_error_in(import->error, cel_node_set(node, property, value, import->error),
                                 property));
}

void
cel_cocos_set_number(cocos_import_t *import, cel_node_t *node, const char *property, double number)
{
    /* Flipping y makes many a negative zero, which adding zero mends. */
    cel_cocos_set(import, node, property, cel_number(number + 0.0));
}

void
cel_cocos_set_position(cocos_import_t *import, cel_node_t *node, double x, double y)
{
    cel_cocos_set_number(import, node, "x", x);
    cel_cocos_set_number(import, node, "y", y);
}

void
cel_cocos_set_size(cocos_import_t *import, cel_node_t *node, double width, double height)
{
    cel_cocos_set_number(import, node, "width", fmax(width, 0));
    cel_cocos_set_number(import, node, "height", fmax(height, 0));
}

void
cel_cocos_set_built(cocos_import_t *import, cel_node_t *node, const char *property,
                    cel_buffer_t *text)
{
    if (cocos_allocated(import, !text->failed))
        cel_cocos_set(import, node, property, cel_text(text->data));
    cel_buffer_finish(text);
}

void
cel_cocos_set_frame(cocos_import_t *import, double width, double height)
{
    if (cocos_ok(import) &&
        cocos_check(import, cel_check_size(import->context, "frame", width, height, import->error)))
        cocos_check(import, cel_scene_set_size(import->scene, (int)fmax(width, 0),
                                               (int)fmax(height, 0), import->error));
}

void
cel_cocos_add_box(cel_buffer_t *path, cel_box_t box)
{
    cel_buffer_printf(path, "M%.9g %.9gH%.9gV%.9gH%.9gZ", box.left, box.top, box.right, box.bottom,
                      box.left);
}

void
cel_cocos_clip_to(cocos_import_t *import, cel_node_t *node, cel_box_t box)
{
    cel_buffer_t path = {0};

    cel_cocos_add_box(&path, box);
    cel_cocos_set_built(import, node, "clip", &path);
}
