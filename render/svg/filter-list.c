/* The `filter` property. librsvg clips its functions, and 2.54 runs them in linear RGB. */
#include "filter/filter.h"
#include "geom/color.h"
#include "svg/node.h"

static void
write_step(cel_buffer_t *out, const cel_filter_t *step)
{
    const double most = 1e6, sigma = cel_min(step->sigma, most);
    char color[CEL_COLOR_TEXT_SIZE];

    switch (step->kind) {
    case CEL_FILTER_COLOR:
        cel_buffer_text(out, "<feColorMatrix values='");
        for (int i = 0; i < 3; i++)
            cel_buffer_printf(out, "%g %g %g 0 %g ", step->mix[i][0], step->mix[i][1],
                              step->mix[i][2], step->shift);
        cel_buffer_printf(out, "0 0 0 %g 0'/>", step->alpha);
        break;
    case CEL_FILTER_BLUR:
        cel_buffer_printf(out, "<feGaussianBlur stdDeviation='%g'/>", sigma);
        break;
    case CEL_FILTER_SHADOW:
        cel_color_format(step->color, color);
        cel_buffer_printf(
            out,
            "<feGaussianBlur stdDeviation='%g'/><feOffset dx='%g' dy='%g' result='a'/>"
            "<feFlood flood-color='%s'/><feComposite operator='in' in2='a'/>"
            "<feMerge><feMergeNode/><feMergeNode in='SourceGraphic'/></feMerge>",
            sigma, cel_clamp(step->offset.x, -most, most), cel_clamp(step->offset.y, -most, most),
            color);
        break;
    }
}

/* Takes one function, such as "blur(2px)". Gives 0 if it is invalid. */
static unsigned
define_function(const cel_svg_node_t *node, const char **at)
{
    cel_svg_job_t *job = node->job;
    const char *start = *at, *end = start + strcspn(start, "(");
    const double reach = 1e6 / cel_matrix_stretch(node->matrix);
    const cel_filter_list_t *list = NULL;

    *at = cel_css_skip(end + (*end != '\0'), ")");
    cel_css_take(at, ")");
    cel_status_t status = cel_filter_list_parse(cel_css_trim(job, start, *at), &list, NULL);
    if (!cel_svg_require(job, status != CEL_ERROR_MEMORY) || status != CEL_OK || list->count != 1) {
        cel_shared_release(list);
        return 0;
    }
    cel_buffer_printf(&job->definitions,
                      "<filter id='r%u' filterUnits='userSpaceOnUse' "
                      "color-interpolation-filters='sRGB'",
                      ++job->last_id);
    cel_svg_write_box(&job->definitions, (cel_box_t){-reach, -reach, reach, reach});
    cel_buffer_text(&job->definitions, ">");
    write_step(&job->definitions, list->items);
    cel_buffer_text(&job->definitions, "</filter>");
    job->weight += 4 * CEL_SVG_FILTER_WEIGHT;
    cel_shared_release(list);
    return job->last_id;
}

void
cel_svg_write_filters(const cel_svg_node_t *node)
{
    const char *at = node->style.values[CEL_SVG_FILTER];
    cel_buffer_t list = {0};
    bool is_valid = true;

    if (!at || !strchr(at, '('))
        return;
    while (*at && is_valid) {
        const char *address = cel_svg_scan_url(node->job, &at);
        unsigned id =
            address ? cel_svg_define(node, address, "filter") : define_function(node, &at);
        if (id)
            cel_buffer_printf(&list, "url(#r%u) ", id);
        is_valid = id || address;
    }
    const char *text = cel_svg_keep(node->job, &list);
    node->job->text->has_filters = true;
    cel_svg_write_attribute(node->out, "filter", is_valid && *text ? text : NULL);
}
