/* Shapes, and what librsvg lacks of their strokes. */
#include "svg/node.h"

enum {
    FARTHEST = 4000000, /* Cairo's coordinates wrap at twice this, and it may crash */
    MOST_DASHES = 1000000
};

bool
cel_svg_is_in_range(const cel_svg_node_t *node, cel_box_t box)
{
    cel_box_t placed = cel_matrix_apply_box(node->matrix, box);

    if (!cel_box_is_empty(box) && !(placed.left > -FARTHEST && placed.top > -FARTHEST &&
                                    placed.right < FARTHEST && placed.bottom < FARTHEST))
        cel_svg_fail(node->job, CEL_ERROR_LIMIT, "<%s> reaches past the limit of %d px",
                     node->element->name, FARTHEST);
    return cel_svg_is_ok(node->job);
}

static double
measure(const cel_outline_t *outline)
{
    enum {
        STEPS = 32
    };
    cel_point_t start = {0}, last = {0};
    double length = 0;

    for (size_t i = 0; i < outline->count; i++) {
        const cel_segment_t *each = &outline->segments[i];
        const cel_point_t from = last;
        for (int step = 1; each->verb == CEL_CURVE && step < STEPS; step++) {
            double t = (double)step / STEPS;
            cel_point_t middle = cel_point_mix(each->controls[0], each->controls[1], t);
            cel_point_t next = cel_point_mix(
                cel_point_mix(cel_point_mix(from, each->controls[0], t), middle, t),
                cel_point_mix(middle, cel_point_mix(each->controls[1], each->to, t), t), t);
            length += cel_point_distance(last, next);
            last = next;
        }
        cel_point_t to = each->verb == CEL_CLOSE ? start : each->to;
        length += each->verb == CEL_MOVE ? 0 : cel_point_distance(last, to);
        start = each->verb == CEL_MOVE ? to : start;
        last = to;
    }
    return length;
}

/* Multiplies the dashes by `factor`, or fits them to the shape's pathLength. */
static void
fit_dashes(cel_svg_node_t *node, const cel_outline_t *outline, double factor)
{
    const char *text = node->style.values[CEL_SVG_STROKE_DASHARRAY];
    double stated = cel_svg_pixels(cel_svg_attribute(node->element, "pathLength"), 0, 0, 0),
           whole = cel_hypot(node->viewport.x, node->viewport.y) / sqrt(2), sum = 0, count = 0,
           dash;
    cel_buffer_t dashes = {0};

    if (!cel_svg_has(&node->style, CEL_SVG_STROKE_DASHARRAY))
        return;
    double length = measure(outline);
    factor = stated > 0 ? length / stated : factor;
    while (cel_svg_scan_length(&text, node->style.font_size, whole, &dash)) {
        cel_buffer_printf(&dashes, "%s%.9g", count++ > 0 ? " " : "", dash * factor);
        sum += dash * factor;
    }
    text = cel_svg_keep(node->job, &dashes);
    if (sum > 0 && length / sum * count > 2.0 * MOST_DASHES)
        cel_svg_fail(node->job, CEL_ERROR_LIMIT, "a stroke is past the limit of %d dashes",
                     MOST_DASHES);
    node->job->weight += sum > 0 ? length / sum * count / 32 : 0;
    double offset = factor * cel_svg_length(node, CEL_SVG_STROKE_DASHOFFSET, 0, 0);
    cel_svg_set(&node->style, CEL_SVG_STROKE_DASHARRAY, sum > 0 ? text : "none");
    cel_svg_set(&node->style, CEL_SVG_STROKE_DASHOFFSET,
                cel_svg_format(node->job, "%.9g", sum > 0 ? fmod(offset, 2 * sum) : 0));
}

static void
write_plainly(cel_svg_node_t *node, const cel_outline_t *outline)
{
    const char *name = node->element->name;

    cel_svg_write_start(node, name);
    if (cel_svg_equal(name, "path"))
        cel_svg_write_attribute(node->out, "d", cel_svg_path_data(node));
    cel_svg_copy_attributes(node, "x1 y1 x2 y2", CEL_SVG_LENGTH);
    if (cel_svg_is_among(name, "polyline polygon")) {
        cel_buffer_text(node->out, " points='");
        for (size_t i = 0; i < outline->count && outline->segments[i].verb != CEL_CLOSE; i++)
            cel_buffer_printf(node->out, "%s%.9g,%.9g", i ? " " : "", outline->segments[i].to.x,
                              outline->segments[i].to.y);
        cel_buffer_text(node->out, "'");
    }
    if (!node->is_clipping && cel_svg_is_among(name, "path line polyline polygon"))
        cel_svg_write_markers(node, outline->count);
    cel_buffer_text(node->out, "/>");
    node->job->weight += (double)outline->count / 16;
}

/* The stroke is drawn on its own, in the picture's space. */
static void
write_stroke_apart(cel_svg_node_t *node, const cel_outline_t *outline)
{
    cel_svg_node_t fill = *node;
    cel_matrix_t back = cel_matrix_identity();
    cel_path_t path = {0};

    cel_path_append(&path, outline, node->matrix);
    const cel_outline_t *placed = cel_path_build(&path, NULL);
    const char *data = placed ? cel_outline_data(placed) : NULL;
    if (cel_svg_require(node->job, data)) {
        fit_dashes(node, placed, 1);
        cel_svg_write_start(node, "g");
        cel_buffer_text(node->out, ">");
        for (cel_svg_key_t key = 0; key < CEL_SVG_KEYS; key++)
            if (!(cel_svg_properties[key].flags & (CEL_SVG_INHERITED | CEL_SVG_GEOMETRY)))
                cel_svg_set(&fill.style, key, NULL);
        cel_svg_set(&fill.style, CEL_SVG_STROKE, "none");
        fill.transform = cel_matrix_identity();
        write_plainly(&fill, outline);
        cel_matrix_invert(node->matrix, &back);
        cel_buffer_printf(node->out, "<path fill='none' d='%s'", data);
        cel_svg_write_matrix(node->out, "transform", back);
        cel_buffer_text(node->out, "/></g>");
    }
    cel_shared_release(placed);
}

/* Its width is in the picture's pixels, as in a browser's <img>, so it scales with the picture. */
static void
write_with_fixed_stroke(cel_svg_node_t *node, const cel_outline_t *outline)
{
    const char *order = node->style.values[CEL_SVG_PAINT_ORDER];
    double scale = sqrt(fabs(cel_matrix_determinant(node->matrix)));
    bool is_even = cel_matrix_stretch(node->matrix) < 1.001 * scale;

    node->job->varies = true;
    if (node->is_adrift || (!is_even && (strchr(node->style.values[CEL_SVG_STROKE], '(') ||
                                         (order && *order == 's')))) {
        cel_svg_refuse_property(node, CEL_SVG_VECTOR_EFFECT);
    } else if (is_even) {
        double width = cel_svg_length(node, CEL_SVG_STROKE_WIDTH, 0, 1) / scale;
        cel_svg_set(&node->style, CEL_SVG_STROKE_WIDTH, cel_svg_format(node->job, "%.9g", width));
        fit_dashes(node, outline, 1 / scale);
        write_plainly(node, outline);
    } else {
        write_stroke_apart(node, outline);
    }
}

void
cel_svg_write_shape(cel_svg_node_t *node)
{
    const cel_outline_t *outline = cel_svg_outline(node);
    bool is_stroked = !node->is_clipping && cel_svg_has(&node->style, CEL_SVG_STROKE);
    bool is_fixed = is_stroked && cel_svg_has(&node->style, CEL_SVG_VECTOR_EFFECT);
    double reach = is_stroked && !is_fixed ? cel_svg_length(node, CEL_SVG_STROKE_WIDTH, 0, 1) : 0;

    /* Another <use> may give it a stroke. */
    node->job->varies |= cel_svg_has(&node->style, CEL_SVG_VECTOR_EFFECT) ||
                         cel_svg_has(&node->style, CEL_SVG_STROKE_DASHARRAY);
    if (outline && cel_svg_is_in_range(node, cel_box_grow(outline->hull, reach))) {
        if (is_stroked && !is_fixed)
            fit_dashes(node, outline, 1);
        (is_fixed ? write_with_fixed_stroke : write_plainly)(node, outline);
    }
    cel_shared_release(outline);
}
