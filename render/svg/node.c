#include "svg/node.h"

#include <stddef.h>

void
cel_svg_refuse(const cel_svg_node_t *node, const char *what)
{
    node->job->varies = true;
    node->job->line = node->element->line;
    if (!node->is_transparent)
        cel_svg_fail(node->job, CEL_ERROR_FORMAT, "%s is not supported", what);
}

void
cel_svg_refuse_property(const cel_svg_node_t *node, cel_svg_key_t key)
{
    const char *value = node->style.values[key];

    cel_svg_refuse(node, key == CEL_SVG_UNKNOWN
                             ? value
                             : cel_svg_format(node->job, "\"%s: %.100s\"",
                                              cel_svg_properties[key].name, value));
}

double
cel_svg_length(const cel_svg_node_t *node, cel_svg_key_t key, char axis, double otherwise)
{
    cel_point_t size = node->viewport;
    double whole = axis == 'x'   ? size.x
                   : axis == 'y' ? size.y
                                 : cel_hypot(size.x, size.y) / sqrt(2);

    node->job->varies |= node->style.values[key] && strpbrk(node->style.values[key], "%e");
    return cel_svg_pixels(node->style.values[key], node->style.font_size, whole, otherwise);
}

/* The reader's language is English, whatever the machine's. */
static bool
meets_conditions(const cel_svg_element_t *element)
{
    const char *languages = cel_svg_attribute(element, "systemLanguage");

    if (cel_svg_attribute(element, "requiredExtensions"))
        return false;
    for (const char *at = languages; at && *at; at += strspn(at, ", ")) {
        if (cel_scan_word(&at, "en") && strchr("-, ", *at))
            return true;
        at += strcspn(at, ",");
    }
    return !languages;
}

cel_svg_element_t *
cel_svg_next_child(const cel_svg_node_t *node, const cel_svg_element_t *child)
{
    bool is_switch = cel_svg_equal(node->element->name, "switch");
    cel_svg_element_t *next = !child      ? node->element->first
                              : is_switch ? NULL
                                          : child->next,
                      *foreign = NULL;

    for (; next && cel_svg_spend(node->job, 1); next = next->next) {
        if (!next->name || !meets_conditions(next))
            continue;
        if (cel_svg_is_among(next->name, CEL_SVG_SHAPES " g use text image a svg switch") ||
            (!is_switch && cel_svg_equal(next->name, "foreignObject")))
            return next;
        if (cel_svg_equal(next->name, "foreignObject"))
            foreign = next;
    }
    return foreign;
}

cel_svg_element_t *
cel_svg_use_target(const cel_svg_node_t *use)
{
    cel_svg_element_t *target = cel_svg_find(use->tree, cel_svg_attribute(use->element, "href"));

    for (const cel_svg_element_t *each = use->element; each; each = each->parent)
        if (each == target)
            return NULL;
    return target && !use->element->is_open && meets_conditions(target) ? target : NULL;
}

bool
cel_svg_enter(cel_svg_node_t *node, const cel_svg_node_t *parent, cel_svg_element_t *element)
{
    memcpy(node, parent, offsetof(cel_svg_node_t, element));
    node->element = element;
    node->is_in_viewport = false;
    cel_svg_compute_style(node->tree, element, element->parent ? &parent->style : NULL,
                          &node->style);
    if (!cel_svg_spend(node->job, 32) || cel_svg_is(&node->style, CEL_SVG_DISPLAY, "none"))
        return false;
    node->is_transparent |=
        !node->is_clipping && cel_svg_pixels(node->style.values[CEL_SVG_OPACITY], 0, 1, 1) <= 0;
    cel_svg_find_transform(node);
    node->matrix = cel_matrix_multiply(node->matrix, node->transform);
    return cel_svg_is_ok(node->job) && cel_svg_is_sound(node, node->matrix);
}

bool
cel_svg_is_sound(const cel_svg_node_t *node, cel_matrix_t matrix)
{
    double stretch = cel_matrix_stretch(matrix), area = fabs(cel_matrix_determinant(matrix));

    if (!(stretch < 1e9 && fabs(matrix.tx) + fabs(matrix.ty) < 1e12))
        cel_svg_fail(node->job, CEL_ERROR_LIMIT,
                     "a transform or viewBox is past the limit of size");
    bool is_flat = !(area > 1e-18 && area > 1e-9 * stretch * stretch);
    node->job->varies |= is_flat;
    return !is_flat && cel_svg_is_ok(node->job);
}
