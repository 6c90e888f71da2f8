#include <celtree/setters.h>

#include "scene/property.h"

static cel_status_t
set(cel_node_t *node, const char *property, cel_value_t value)
{
    return node ? cel_node_set(node, property, value, NULL) : CEL_ERROR_ARGUMENT;
}

/* Both lie in the content, so once the first is stored the second cannot fail. */
static cel_status_t
set_two(cel_node_t *node, const char *first, const char *second, cel_point_t values)
{
    if (!isfinite(values.y))
        return CEL_ERROR_ARGUMENT;
    CEL_TRY(set(node, first, cel_number(values.x)));
    return set(node, second, cel_number(values.y));
}

cel_status_t
cel_node_set_size(cel_node_t *node, double width, double height)
{
    return set_two(node, "width", "height", (cel_point_t){width, height});
}

cel_status_t
cel_node_set_anchor(cel_node_t *node, double x, double y)
{
    return set_two(node, "anchorX", "anchorY", (cel_point_t){x, y});
}

cel_status_t
cel_node_set_name(cel_node_t *node, const char *name)
{
    return set(node, "name", cel_text(name));
}

cel_status_t
cel_node_set_active(cel_node_t *node, bool active)
{
    return set(node, "active", cel_flag(active));
}

cel_status_t
cel_node_set_z_index(cel_node_t *node, double z_index)
{
    return set(node, "zIndex", cel_number(z_index));
}

cel_status_t
cel_node_set_alpha(cel_node_t *node, double alpha)
{
    return set(node, "alpha", cel_number(alpha));
}

cel_status_t
cel_node_set_opacity(cel_node_t *node, double opacity)
{
    return set(node, "opacity", cel_number(opacity));
}

cel_status_t
cel_node_set_filter(cel_node_t *node, const char *functions)
{
    return set(node, "filter", cel_text(functions));
}

cel_status_t
cel_node_set_fill(cel_node_t *node, cel_color_t color)
{
    return set(node, "fill", cel_color(color));
}

cel_status_t
cel_node_set_fill_paint(cel_node_t *node, const cel_paint_t *paint)
{
    return set(node, "fill", cel_paint(paint));
}

cel_status_t
cel_node_set_stroke(cel_node_t *node, cel_color_t color)
{
    return set(node, "stroke", cel_color(color));
}

cel_status_t
cel_node_set_stroke_paint(cel_node_t *node, const cel_paint_t *paint)
{
    return set(node, "stroke", cel_paint(paint));
}

cel_status_t
cel_node_set_line_width(cel_node_t *node, double width)
{
    return set(node, "lineWidth", cel_number(width));
}

cel_status_t
cel_node_set_radius(cel_node_t *node, double radius)
{
    return set(node, "radius", cel_number(radius));
}

cel_status_t
cel_node_set_text(cel_node_t *node, const char *text)
{
    return set(node, "text", cel_text(text));
}

cel_status_t
cel_node_set_font(cel_node_t *node, const char *font)
{
    return set(node, "font", cel_text(font));
}

cel_status_t
cel_node_set_image(cel_node_t *node, const char *file)
{
    return set(node, "image", cel_text(file));
}

cel_status_t
cel_node_set_atlas(cel_node_t *node, const char *file)
{
    return set(node, "atlas", cel_text(file));
}

cel_status_t
cel_node_set_frame(cel_node_t *node, const char *name)
{
    return set(node, "frame", cel_text(name));
}

cel_status_t
cel_node_set_tint(cel_node_t *node, cel_color_t color)
{
    return set(node, "tint", cel_color(color));
}

cel_status_t
cel_node_set_zoom(cel_node_t *node, double zoom)
{
    return set(node, "zoom", cel_number(zoom));
}

static cel_status_t
set_outline(cel_node_t *node, const char *name, const cel_path_t *path)
{
    if (!node || !path)
        return set(node, name, cel_unset());
    const cel_property_t *property = cel_property_of(node->kind, name);
    if (!property)
        return CEL_ERROR_NOT_FOUND;
    cel_slot_t slot = {.clip = {cel_path_outline(path, NULL), true}};
    bool stored = slot.path && cel_property_store(node, property, &slot);
    cel_shared_release(slot.path);
    return stored ? CEL_OK : CEL_ERROR_MEMORY;
}

cel_status_t
cel_node_set_path(cel_node_t *node, const cel_path_t *path)
{
    return set_outline(node, "d", path);
}

cel_status_t
cel_node_set_clip(cel_node_t *node, const cel_path_t *path)
{
    return set_outline(node, "clip", path);
}
