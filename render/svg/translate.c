/* The walk over what is drawn: groups, viewports and <use>. */
#include "base/file.h"
#include "svg/node.h"

/* NOLINTBEGIN(misc-no-recursion): cel_svg_descend() bounds it. */

void
cel_svg_write_children(const cel_svg_node_t *node)
{
    for (cel_svg_element_t *child = NULL; (child = cel_svg_next_child(node, child));)
        cel_svg_write_element(node, child);
}

static void
write_group(const cel_svg_node_t *node)
{
    cel_svg_write_start(node, "g");
    cel_buffer_text(node->out, ">");
    cel_svg_write_children(node);
    cel_buffer_text(node->out, "</g>");
}

static void
write_content(const cel_svg_node_t *node, cel_svg_element_t *element)
{
    (void)element;
    cel_buffer_text(node->out, "<g>");
    cel_svg_write_children(node);
    cel_buffer_text(node->out, "</g>");
}

/*
 * An <svg>, or a <symbol>, whose content all its uses share. Versions of librsvg disagree on the
 * space of a viewport's clip, mask and filter, and on what a <use> does to its size, so groups
 * stand between. Those effects lie outside a root's viewBox, and inside any other's.
 */
static void
write_viewport(const cel_svg_node_t *node)
{
    const cel_box_t frame = cel_svg_frame(node);
    const bool is_root = !node->element->parent;
    const int extra_levels = is_root ? 0 : 2;
    cel_svg_node_t inner = *node;

    if (!cel_svg_enter_viewport(&inner, frame) || !cel_svg_descend(node->job, extra_levels))
        return;
    if (is_root) {
        cel_svg_write_start(node, "g");
    } else {
        cel_buffer_text(node->out, "<g");
        cel_svg_write_matrix(node->out, "transform", node->transform);
    }
    cel_buffer_text(node->out, "><svg");
    cel_svg_write_box(node->out, frame);
    cel_svg_write_view_box(node);
    if (is_root || cel_svg_is_among(node->style.values[CEL_SVG_OVERFLOW], "visible auto"))
        cel_buffer_text(node->out, " style='overflow:visible'");
    cel_buffer_text(node->out, ">");
    if (!is_root) {
        inner.transform = cel_matrix_identity();
        cel_svg_write_start(&inner, "g");
        cel_buffer_text(node->out, ">");
    }
    if (cel_svg_equal(node->element->name, "symbol"))
        cel_buffer_printf(
            node->out, "<use href='#r%u'/>",
            cel_svg_define_copy(&inner, &node->element->definition, node->element, write_content));
    else
        cel_svg_write_children(&inner);
    cel_buffer_text(node->out, is_root ? "</svg></g>" : "</g></svg></g>");
    node->job->depth -= extra_levels;
}

static void
write_used_viewport(const cel_svg_node_t *use, cel_svg_element_t *target)
{
    cel_svg_node_t node;

    if (use->is_clipping || !cel_svg_enter(&node, use, target))
        return;
    cel_svg_size_as_used(&node, use);
    write_viewport(&node);
}

static void
write_use(cel_svg_node_t *node)
{
    cel_svg_element_t *target = cel_svg_use_target(node);
    cel_box_t frame = cel_svg_frame(node);
    const cel_matrix_t offset = {1, 0, 0, 1, frame.left, frame.top};

    /* Its x and y move its clip, mask and filter too. */
    node->transform = cel_matrix_multiply(node->transform, offset);
    node->matrix = cel_matrix_multiply(node->matrix, offset);
    cel_svg_set(&node->style, CEL_SVG_LEFT, NULL);
    cel_svg_set(&node->style, CEL_SVG_TOP, NULL);
    if (!target || !cel_svg_is_sound(node, node->matrix))
        return;
    node->element->is_open = true;
    unsigned id =
        cel_svg_is_among(target->name, "svg symbol")
            ? cel_svg_define_copy(node, NULL, target, write_used_viewport)
            : cel_svg_define_copy(node, &target->definition, target, cel_svg_write_element);
    node->element->is_open = false;
    if (!id)
        return;
    node->style.is_own[CEL_SVG_WIDTH] = node->style.is_own[CEL_SVG_HEIGHT] = false;
    cel_svg_write_start(node, "use");
    cel_buffer_printf(node->out, " href='#r%u'/>", id);
}

static void
refuse_foreign_object(const cel_svg_node_t *node)
{
    const cel_svg_element_t *content = node->element->last;

    /* Editors keep data of their own in one, and Figma a blur of what is behind the picture. */
    if (content && content->first && cel_svg_length(node, CEL_SVG_WIDTH, 'x', 0) > 0 &&
        cel_svg_length(node, CEL_SVG_HEIGHT, 'y', 0) > 0)
        cel_svg_refuse(node, "<foreignObject>");
    else if (content)
        cel_warn(node->job->source->context, "svg-unsupported", node->job->source->name,
                 "<foreignObject> is ignored");
}

static void
check_size(cel_svg_job_t *job, const cel_buffer_t *out)
{
    const cel_context_t *context = job->source->context;
    cel_error_t error;

    cel_svg_require(job, !out->failed && !job->definitions.failed);
    cel_svg_check(job,
                  cel_file_check_size("with its images and copies",
                                      out->size + job->definitions.size, context->max_file_bytes,
                                      &error),
                  &error);
    if (job->weight > (double)context->max_nodes)
        cel_svg_fail(job, CEL_ERROR_LIMIT,
                     "through its references, it is past the limit of %.0f elements",
                     (double)context->max_nodes);
}

/* librsvg ignores a clip path's own clip path, so each gets a group. Gives how many are open. */
static int
open_outer_clips(cel_svg_node_t *node)
{
    const char *value = node->style.values[CEL_SVG_CLIP_PATH];
    const cel_svg_element_t *first = NULL;
    int count = 0;

    while (value && !node->is_clipping) {
        cel_svg_element_t *clip = cel_svg_find(node->tree, cel_svg_scan_url(node->job, &value));
        if (!clip || clip == first || !cel_svg_equal(clip->name, "clipPath"))
            break;
        const cel_svg_style_t *style = cel_svg_style_in_file(node->tree, clip);
        const char *address = value = style ? style->values[CEL_SVG_CLIP_PATH] : NULL;
        unsigned id =
            value ? cel_svg_define(node, cel_svg_scan_url(node->job, &address), "clipPath") : 0;
        if (!id || !cel_svg_descend(node->job, 1))
            break;
        cel_buffer_printf(node->out, "<g clip-path='url(#r%u)'", id);
        cel_svg_write_matrix(node->out, "transform", node->transform);
        cel_buffer_text(node->out, ">");
        node->transform = cel_matrix_identity();
        first = first ? first : clip;
        count++;
    }
    return count;
}

void
cel_svg_write_element(const cel_svg_node_t *parent, cel_svg_element_t *element)
{
    const char *name = element->name;
    cel_svg_node_t node;

    if ((parent->is_clipping && !cel_svg_is_among(name, CEL_SVG_SHAPES " text use")) ||
        !cel_svg_enter(&node, parent, element) || !cel_svg_descend(node.job, 1))
        return;
    if (cel_svg_is_among(name, CEL_SVG_SHAPES " image foreignObject"))
        node.is_transparent |= cel_svg_is_hidden(&node.style);
    int groups = open_outer_clips(&node);
    if (cel_svg_is_among(name, CEL_SVG_SHAPES))
        cel_svg_write_shape(&node);
    else if (cel_svg_is_among(name, "g a switch"))
        write_group(&node);
    else if (cel_svg_equal(name, "use"))
        write_use(&node);
    else if (cel_svg_equal(name, "svg"))
        write_viewport(&node);
    else if (cel_svg_equal(name, "text"))
        cel_svg_write_text_element(&node);
    else if (cel_svg_equal(name, "image"))
        cel_svg_write_image(&node);
    else if (cel_svg_equal(name, "foreignObject"))
        refuse_foreign_object(&node);
    node.job->depth -= 1 + groups;
    while (groups-- > 0)
        cel_buffer_text(node.out, "</g>");
    check_size(node.job, node.out);
}

static void
write_background(const cel_svg_node_t *root)
{
    const char *given = root->style.values[CEL_SVG_BACKGROUND],
               *opacity = root->style.values[CEL_SVG_OPACITY];

    if (!cel_svg_has(&root->style, CEL_SVG_BACKGROUND))
        return;
    const char *color = cel_svg_clean(root->tree, CEL_SVG_COLOR, "currentColor", given, 0);
    if (!color) {
        if (strpbrk(given, "( "))
            cel_svg_refuse_property(root, CEL_SVG_BACKGROUND);
        return;
    }
    if (strlen(color) == 9 && cel_svg_equal(color + 7, "00"))
        return;
    if (isnan(root->tree->size.x + root->tree->size.y))
        cel_svg_refuse(root, "a background on an SVG that states no size");
    cel_buffer_text(root->out, "<rect");
    cel_svg_write_box(root->out, cel_svg_frame(root));
    cel_svg_write_attribute(root->out, "color", root->style.values[CEL_SVG_CURRENT_COLOR]);
    cel_svg_write_attribute(root->out, "opacity", opacity);
    cel_svg_write_attribute(root->out, "fill", color);
    cel_buffer_text(root->out, "/>");
}

void
cel_svg_write_root(const cel_svg_node_t *parent)
{
    cel_svg_node_t root;

    if (!cel_svg_enter(&root, parent, parent->tree->root))
        return;
    cel_svg_set_frame(&root, cel_svg_box(&root, "view-box"));
    write_background(&root);
    write_viewport(&root);
}

/* NOLINTEND(misc-no-recursion) */

cel_status_t
cel_svg_translate(const cel_svg_source_t *source, cel_svg_text_t *text, cel_error_t *error)
{
    cel_svg_job_t job = {.source = source, .text = text};
    cel_svg_tree_t tree;

    *text = (cel_svg_text_t){.tiles = CEL_BOX_EMPTY};
    if (cel_svg_tree_read(&tree, &job, source)) {
        text->size = tree.size;
        text->viewport = tree.viewport;
        cel_buffer_text(&text->xml,
                        "<svg xmlns='http://www.w3.org/2000/svg' xml:lang='en' "
                        "xml:space='preserve' font-size='16'><g id='" CEL_SVG_VIEW "'>");
        cel_svg_write_root(
            &(cel_svg_node_t){&job, &tree, &text->xml, tree.viewport, cel_matrix_identity()});
        cel_buffer_text(&text->xml, "</g><defs>");
        cel_buffer_add(&text->xml, job.definitions.data, job.definitions.size);
        cel_buffer_text(&text->xml, "</defs></svg>");
        cel_svg_require(&job, !text->xml.failed && !job.definitions.failed);
    }
    cel_svg_tree_finish(&tree);
    cel_svg_job_finish(&job);
    return cel_svg_is_ok(&job) ? CEL_OK
                               : CEL_FAIL(error, job.failure.status, "%s", job.failure.message);
}
