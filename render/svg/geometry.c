/* Where elements lie. */
#include "geom/polygon.h"
#include "svg/node.h"

static void
add_points(cel_path_t *path, const char *text)
{
    double x, y;

    while (text && cel_svg_scan_length(&text, 0, 0, &x) && cel_svg_scan_length(&text, 0, 0, &y))
        cel_path_line_to(path, x, y);
}

static void
add_line_end(cel_path_t *path, const cel_svg_node_t *node, const char *x, const char *y)
{
    double em = node->style.font_size;

    cel_path_line_to(path,
                     cel_svg_pixels(cel_svg_attribute(node->element, x), em, node->viewport.x, 0),
                     cel_svg_pixels(cel_svg_attribute(node->element, y), em, node->viewport.y, 0));
}

/* A rectangle, an image's frame, a circle or an ellipse. */
static void
add_figure(cel_path_t *path, const cel_svg_node_t *node)
{
    const char *name = node->element->name;
    double across = cel_svg_length(node, CEL_SVG_RX, 'x', cel_svg_length(node, CEL_SVG_RY, 'y', 0));
    cel_point_t radii = {across, cel_svg_length(node, CEL_SVG_RY, 'y', across)};
    double width = cel_svg_length(node, CEL_SVG_WIDTH, 'x', 0),
           height = cel_svg_length(node, CEL_SVG_HEIGHT, 'y', 0);

    if (cel_svg_equal(name, "circle"))
        radii.x = radii.y = cel_svg_length(node, CEL_SVG_R, 0, 0);
    if (!cel_svg_is_among(name, "circle ellipse")) {
        radii = (cel_point_t){cel_min(radii.x, width / 2), cel_min(radii.y, height / 2)};
        if (width > 0 && height > 0)
            cel_path_round_rect(path, cel_svg_length(node, CEL_SVG_LEFT, 'x', 0),
                                cel_svg_length(node, CEL_SVG_TOP, 'y', 0), width, height, &radii,
                                1);
    } else if (radii.x > 0 && radii.y > 0) {
        cel_path_ellipse(path, cel_svg_length(node, CEL_SVG_CX, 'x', 0),
                         cel_svg_length(node, CEL_SVG_CY, 'y', 0), radii.x, radii.y, 0, 0, 2 * M_PI,
                         false);
        cel_path_close(path);
    }
}

const char *
cel_svg_path_data(const cel_svg_node_t *node)
{
    const char *data = node->style.values[CEL_SVG_D];

    return !cel_svg_has(&node->style, CEL_SVG_D) ? ""
           : cel_css_take(&data, "path(")
               ? cel_css_unquote(node->job, data, cel_css_skip(data, ")"))
               : data;
}

const cel_outline_t *
cel_svg_outline(const cel_svg_node_t *node)
{
    const char *name = node->element->name;
    cel_path_t path = {0};

    if (cel_svg_equal(name, "path")) {
        cel_path_add_svg(&path, cel_svg_path_data(node), NULL);
    } else if (cel_svg_equal(name, "line")) {
        add_line_end(&path, node, "x1", "y1");
        add_line_end(&path, node, "x2", "y2");
    } else if (cel_svg_is_among(name, "polyline polygon")) {
        add_points(&path, cel_svg_attribute(node->element, "points"));
        if (cel_svg_equal(name, "polygon"))
            cel_path_close(&path);
    } else {
        add_figure(&path, node);
    }
    if (path.too_long)
        cel_svg_fail(node->job, CEL_ERROR_LIMIT, "a path is past the limit of %d segments",
                     CEL_MAX_SEGMENTS);
    cel_svg_spend(node->job, 4 * path.segments.count);
    const cel_outline_t *outline = cel_path_build(&path, NULL);
    cel_svg_require(node->job, outline);
    return outline;
}

static double
alignment(const char *fit, const char *least, const char *most)
{
    return strstr(fit, least) ? 0 : strstr(fit, most) ? 1 : 0.5;
}

bool
cel_svg_enter_viewport(cel_svg_node_t *node, cel_box_t box)
{
    const char *given = cel_svg_attribute(node->element, "preserveAspectRatio"),
               *fit = given ? given : "";
    cel_point_t size = {box.right - box.left, box.bottom - box.top};
    cel_box_t view = {0, 0, size.x, size.y};

    cel_svg_read_view_box(cel_svg_attribute(node->element, "viewBox"), &view);
    node->viewport = (cel_point_t){view.right - view.left, view.bottom - view.top};
    node->is_in_viewport = true;
    if (!(node->viewport.x > 0 && node->viewport.y > 0))
        return false;
    double x = size.x / node->viewport.x, y = size.y / node->viewport.y;
    if (!strstr(fit, "none"))
        x = y = strstr(fit, "slice") ? cel_max(x, y) : cel_min(x, y);
    box.left += (size.x - x * node->viewport.x) * alignment(fit, "xMin", "xMax") - x * view.left;
    box.top += (size.y - y * node->viewport.y) * alignment(fit, "YMin", "YMax") - y * view.top;
    node->matrix = cel_matrix_multiply(node->matrix, (cel_matrix_t){x, 0, 0, y, box.left, box.top});
    return cel_svg_is_sound(node, node->matrix);
}

cel_box_t
cel_svg_frame(const cel_svg_node_t *node)
{
    double x = cel_svg_length(node, CEL_SVG_LEFT, 'x', 0),
           y = cel_svg_length(node, CEL_SVG_TOP, 'y', 0);

    return (cel_box_t){x, y, x + cel_svg_length(node, CEL_SVG_WIDTH, 'x', node->viewport.x),
                       y + cel_svg_length(node, CEL_SVG_HEIGHT, 'y', node->viewport.y)};
}

void
cel_svg_set_frame(cel_svg_node_t *node, cel_box_t box)
{
    static const cel_svg_key_t keys[] = {CEL_SVG_LEFT, CEL_SVG_TOP, CEL_SVG_WIDTH, CEL_SVG_HEIGHT};
    const double n[] = {box.left, box.top, box.right - box.left, box.bottom - box.top};

    for (size_t i = 0; i < CEL_COUNT(keys); i++)
        cel_svg_set(&node->style, keys[i], cel_svg_format(node->job, "%.9g", n[i]));
}

void
cel_svg_size_as_used(cel_svg_node_t *node, const cel_svg_node_t *use)
{
    if (use->style.values[CEL_SVG_WIDTH])
        cel_svg_set(&node->style, CEL_SVG_WIDTH, use->style.values[CEL_SVG_WIDTH]);
    if (use->style.values[CEL_SVG_HEIGHT])
        cel_svg_set(&node->style, CEL_SVG_HEIGHT, use->style.values[CEL_SVG_HEIGHT]);
}

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() bounds it. */

static cel_box_t bounds(const cel_svg_node_t *node, bool with_stroke);

static cel_box_t
child_bounds(const cel_svg_node_t *parent, cel_svg_element_t *element, bool with_stroke)
{
    cel_svg_node_t child;

    if (!cel_svg_enter(&child, parent, element))
        return CEL_BOX_EMPTY;
    if (cel_svg_equal(parent->element->name, "use") &&
        cel_svg_is_among(element->name, "svg symbol"))
        cel_svg_size_as_used(&child, parent);
    cel_box_t box = bounds(&child, with_stroke);
    return cel_box_is_empty(box) ? box : cel_matrix_apply_box(child.matrix, box);
}

static cel_box_t
group_bounds(const cel_svg_node_t *node, bool with_stroke)
{
    cel_svg_node_t inner = *node;
    cel_svg_element_t *element = node->element, *child = NULL;
    cel_box_t box = CEL_BOX_EMPTY, frame = cel_svg_frame(node);

    inner.matrix = cel_matrix_identity();
    if (cel_svg_equal(element->name, "use")) {
        inner.matrix = (cel_matrix_t){1, 0, 0, 1, frame.left, frame.top};
        if ((child = cel_svg_use_target(node))) {
            element->is_open = true;
            box = child_bounds(&inner, child, with_stroke);
            element->is_open = false;
        }
    } else if (node->is_in_viewport || !cel_svg_is_among(element->name, "svg symbol") ||
               cel_svg_enter_viewport(&inner, frame)) {
        while ((child = cel_svg_next_child(node, child)))
            box = cel_box_union(box, child_bounds(&inner, child, with_stroke));
    }
    return box;
}

static cel_box_t
bounds(const cel_svg_node_t *node, bool with_stroke)
{
    cel_box_t box = CEL_BOX_EMPTY;

    if (cel_svg_equal(node->element->name, "text")) {
        if (!cel_svg_text_box(node, &box))
            cel_svg_refuse(node, "a transform-box, clip-path shape or <feTile> that depends on the "
                                 "size of text with spans");
    } else if (cel_svg_is_among(node->element->name, CEL_SVG_SHAPES " image")) {
        const cel_outline_t *outline = cel_svg_outline(node);
        if (outline)
            box = cel_outline_bounds(outline, NULL, cel_matrix_identity());
        cel_shared_release(outline);
    } else {
        if (cel_svg_descend(node->job, 1)) {
            box = group_bounds(node, with_stroke);
            node->job->depth--;
        }
        return box;
    }
    return with_stroke && cel_svg_has(&node->style, CEL_SVG_STROKE)
               ? cel_box_grow(box, cel_svg_length(node, CEL_SVG_STROKE_WIDTH, 0, 1) / 2)
               : box;
}

cel_box_t
cel_svg_box(const cel_svg_node_t *node, const char *name)
{
    if (cel_svg_equal(name, "view-box"))
        return (cel_box_t){0, 0, node->viewport.x, node->viewport.y};
    node->job->varies = true;
    cel_box_t box = bounds(node, cel_svg_is_among(name, "stroke-box border-box margin-box"));
    return cel_box_is_empty(box) ? (cel_box_t){0} : box;
}

/* NOLINTEND(misc-no-recursion) */
