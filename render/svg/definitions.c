/* What is referred to is written once, when it is first needed, under an id of ours. */
#include "svg/node.h"

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() bounds it. */

static unsigned
reuse(cel_svg_job_t *job, const cel_svg_definition_t *known)
{
    job->weight += known->weight;
    if (cel_svg_descend(job, known->height))
        job->depth -= known->height;
    return known->id;
}

/* Gives an id to the one element that `write` makes. It is remembered unless it varies. */
static unsigned
define(const cel_svg_node_t *parent, cel_svg_definition_t *known, cel_svg_element_t *element,
       cel_svg_writer_t write)
{
    cel_svg_job_t *job = parent->job;
    const double weight = job->weight;
    const int deepest = job->deepest;
    const bool varied = job->varies;
    cel_svg_node_t aside = *parent;
    cel_buffer_t text = {0};
    unsigned id = 0;

    if (known && known->id)
        return reuse(job, known);
    if (!cel_svg_descend(job, 1))
        return 0;
    aside.out = &text;
    job->deepest = job->depth;
    job->varies = false;
    write(&aside, element);
    job->depth--;
    if (cel_svg_require(job, !text.failed) && text.size > 0) {
        size_t tag = strcspn(text.data, " />");
        cel_buffer_add(&job->definitions, text.data, tag);
        cel_buffer_printf(&job->definitions, " id='r%u'", id = ++job->last_id);
        cel_buffer_add(&job->definitions, text.data + tag, text.size - tag);
    }
    if (known && !job->varies)
        *known = (cel_svg_definition_t){id, job->deepest - job->depth, job->weight - weight};
    job->deepest = deepest > job->deepest ? deepest : job->deepest;
    job->varies |= varied;
    cel_buffer_finish(&text);
    return id;
}

/* Whether shapes need nothing of ours for what they would inherit here. */
static bool
is_plain(const cel_svg_node_t *node)
{
    const cel_svg_style_t *style = &node->style;

    for (cel_svg_key_t key = 0; key < CEL_SVG_KEYS; key++)
        if (style->is_refused[key] || (cel_svg_properties[key].flags & CEL_SVG_INHERITED &&
                                       style->values[key] && strchr(style->values[key], '(')))
            return false;
    return !node->is_clipping && !cel_svg_has(style, CEL_SVG_STROKE_DASHARRAY) &&
           !style->values[CEL_SVG_IMAGE_RENDERING] && !cel_svg_is_hidden(style) &&
           !node->is_transparent;
}

unsigned
cel_svg_define_copy(const cel_svg_node_t *parent, cel_svg_definition_t *known,
                    cel_svg_element_t *element, cel_svg_writer_t write)
{
    if (!cel_svg_is_among(element->name,
                          CEL_SVG_SHAPES " g use text image a svg symbol switch foreignObject"))
        return 0;
    return define(parent, is_plain(parent) ? known : NULL, element, write);
}

/* A gradient's or pattern's units, transform and template. */
static void
write_server_attributes(const cel_svg_node_t *node, const char *transform, const char *kinds)
{
    const char *list = cel_svg_attribute(node->element, transform);
    cel_matrix_t matrix = cel_matrix_identity();
    unsigned id = cel_svg_define(node, cel_svg_attribute(node->element, "href"), kinds);

    cel_svg_copy_attributes(node, "gradientUnits patternUnits patternContentUnits spreadMethod",
                            CEL_SVG_WORD);
    if (list && cel_svg_read_transforms(list, 0, (cel_point_t){0}, &matrix)) {
        if (!cel_svg_is_sound(node, matrix))
            matrix = (cel_matrix_t){0};
        cel_buffer_printf(node->out, " %s='matrix(%.9g %.9g %.9g %.9g %.9g %.9g)'", transform,
                          matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty);
    }
    if (id)
        cel_buffer_printf(node->out, " href='#r%u'", id);
}

static void
write_gradient(cel_svg_node_t *node)
{
    cel_svg_node_t stop;

    cel_svg_write_start(node, node->element->name);
    write_server_attributes(node, "gradientTransform", "linearGradient radialGradient");
    cel_svg_copy_attributes(node, "x1 y1 x2 y2 fx fy", CEL_SVG_LENGTH);
    cel_svg_copy_attributes(node, "fr", CEL_SVG_SIZE);
    cel_buffer_text(node->out, ">");
    for (cel_svg_element_t *child = node->element->first; child; child = child->next) {
        if (!cel_svg_equal(child->name, "stop") || !cel_svg_enter(&stop, node, child))
            continue;
        cel_svg_write_start(&stop, "stop");
        cel_svg_copy_attributes(&stop, "offset", CEL_SVG_NUMBER);
        cel_buffer_text(node->out, "/>");
        node->job->weight -= 0.99; /* a stop costs far less than a shape */
    }
}

static void
write_container(cel_svg_node_t *node)
{
    const char *name = node->element->name;
    cel_box_t view;

    if (cel_svg_read_view_box(cel_svg_attribute(node->element, "viewBox"), &view) &&
        !cel_svg_is_sound(node,
                          (cel_matrix_t){.a = view.right - view.left, .d = view.bottom - view.top}))
        return;
    cel_svg_write_start(node, name);
    if (cel_svg_equal(name, "pattern"))
        write_server_attributes(node, "patternTransform", "pattern");
    cel_svg_copy_attributes(node, "clipPathUnits maskUnits maskContentUnits markerUnits",
                            CEL_SVG_WORD);
    cel_svg_copy_attributes(node, "refX refY", CEL_SVG_LENGTH);
    cel_svg_copy_attributes(node, "markerWidth markerHeight", CEL_SVG_SIZE);
    cel_svg_copy_attributes(node, "orient", CEL_SVG_ANY);
    cel_svg_write_view_box(node);
    cel_buffer_text(node->out, ">");
    cel_svg_write_children(node);
}

/* A definition inherits from where it stands in the file, not from what refers to it. */
static void
write_definition(const cel_svg_node_t *user, cel_svg_element_t *element)
{
    const cel_svg_style_t *style = cel_svg_style_in_file(user->tree, element);
    const char *name = element->name;
    cel_svg_node_t node = *user;

    if (!style)
        return;
    node.element = element;
    node.style = *style;
    node.is_adrift = true;
    node.is_clipping = cel_svg_equal(name, "clipPath");
    for (cel_svg_key_t key = 0; key < CEL_SVG_KEYS; key++)
        node.style.is_own[key] = style->values[key];
    node.style.values[CEL_SVG_MASK] = node.style.values[CEL_SVG_FILTER] = NULL;
    node.transform = cel_matrix_identity();
    if (node.is_clipping)
        cel_svg_find_transform(&node);
    node.style.values[CEL_SVG_CLIP_PATH] = NULL;
    node.matrix = cel_matrix_multiply(node.matrix, node.transform);
    if (cel_svg_is(style, CEL_SVG_COLOR_INTERPOLATION, "linearRGB") &&
        (strstr(name, "Gradient") || cel_svg_equal(name, "mask")))
        cel_svg_refuse_property(&node, CEL_SVG_COLOR_INTERPOLATION);
    user->job->varies = false;
    if (!cel_svg_is_sound(&node, node.matrix))
        cel_buffer_printf(node.out, "<%s>", name);
    else if (cel_svg_equal(name, "filter"))
        cel_svg_write_filter(&node, user);
    else
        (strstr(name, "Gradient") ? write_gradient : write_container)(&node);
    if (node.out->size > 0)
        cel_buffer_printf(node.out, "</%s>", name);
    /* Only a filter is ever fitted to what refers to it. */
    user->job->varies &= cel_svg_equal(name, "filter");
}

unsigned
cel_svg_define(const cel_svg_node_t *user, const char *address, const char *kinds)
{
    cel_svg_element_t *element = cel_svg_find(user->tree, address);

    user->job->varies |= user->is_transparent;
    if (!element || element->is_open || user->is_transparent ||
        !cel_svg_is_among(element->name, kinds))
        return 0;
    element->is_open = true;
    unsigned id = define(user, &element->definition, element, write_definition);
    element->is_open = false;
    user->job->line = user->element->line;
    return id;
}

/* NOLINTEND(misc-no-recursion) */
