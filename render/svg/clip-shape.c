/* CSS's basic shapes, as clip paths. */
#include "svg/node.h"

typedef struct shape {
    const char *at; /* within its brackets */
    cel_point_t size;
    double em;
    cel_path_t path;
} shape_t;

static bool
scan(shape_t *shape, double whole, double *length)
{
    return cel_svg_scan_length(&shape->at, shape->em, whole, length);
}

/* One to four lengths, which CSS repeats as it does margins. */
static void
scan_four(shape_t *shape, double even, double odd, double n[4])
{
    const char *starts[4];

    for (int i = 0; i < 4; i++) {
        starts[i] = shape->at;
        if (scan(shape, i % 2 ? odd : even, &n[i]))
            continue;
        starts[i] = i ? starts[i == 3] : "0";
        n[i] = cel_svg_pixels(starts[i], shape->em, i % 2 ? odd : even, 0);
    }
}

static void
add_inset(shape_t *shape)
{
    double n[4], across[4] = {0}, down[4] = {0};
    cel_point_t radii[4];

    scan_four(shape, shape->size.y, shape->size.x, n);
    if (cel_css_take(&shape->at, "round")) {
        const char *start = shape->at;
        scan_four(shape, shape->size.x, shape->size.x, across);
        if (!cel_css_take(&shape->at, "/"))
            shape->at = start;
        scan_four(shape, shape->size.y, shape->size.y, down);
    }
    for (int i = 0; i < 4; i++)
        radii[i] = (cel_point_t){across[i], down[i]};
    cel_path_round_rect(&shape->path, n[3], n[0], cel_max(0, shape->size.x - n[1] - n[3]),
                        cel_max(0, shape->size.y - n[0] - n[2]), radii, 4);
}

static double
scan_radius(shape_t *shape, double whole, double closest, double farthest)
{
    double radius;

    if (scan(shape, whole, &radius))
        return radius;
    return !cel_css_take(&shape->at, "closest-side") && cel_css_take(&shape->at, "farthest-side")
               ? farthest
               : closest;
}

static void
add_ellipse(shape_t *shape, bool is_circle)
{
    const cel_point_t size = shape->size;
    const char *at = strstr(shape->at, "at "), *position = at ? at + 3 : ")";
    cel_point_t centre =
        cel_svg_scan_position(&position, shape->em, (cel_box_t){0, 0, size.x, size.y});
    double left = fabs(centre.x), right = fabs(size.x - centre.x), top = fabs(centre.y),
           bottom = fabs(size.y - centre.y);
    cel_point_t near = {fmin(left, right), fmin(top, bottom)},
                far = {fmax(left, right), fmax(top, bottom)};
    double x = is_circle ? scan_radius(shape, cel_hypot(size.x, size.y) / sqrt(2),
                                       fmin(near.x, near.y), fmax(far.x, far.y))
                         : scan_radius(shape, size.x, near.x, far.x);
    double y = is_circle ? x : scan_radius(shape, size.y, near.y, far.y);

    cel_path_ellipse(&shape->path, centre.x, centre.y, x, y, 0, 0, 2 * M_PI, false);
    shape->at = at ? position : shape->at;
}

static bool
add_shape(cel_svg_job_t *job, shape_t *shape, const char *name)
{
    double x, y;

    if (cel_css_take(&shape->at, "evenodd") || cel_css_take(&shape->at, "nonzero"))
        cel_css_take(&shape->at, ",");
    if (cel_svg_equal(name, "inset")) {
        add_inset(shape);
    } else if (cel_svg_is_among(name, "circle ellipse")) {
        add_ellipse(shape, *name == 'c');
    } else if (cel_svg_equal(name, "polygon")) {
        while (scan(shape, shape->size.x, &x) && scan(shape, shape->size.y, &y))
            cel_path_line_to(&shape->path, x, y);
    } else if (cel_svg_equal(name, "path")) {
        const char *end = cel_css_skip(shape->at, ")");
        cel_path_add_svg(&shape->path, cel_css_unquote(job, shape->at, end), NULL);
        shape->at = end;
    } else {
        return false;
    }
    return *shape->at == ')';
}

static const char *
box_name(const cel_svg_node_t *node, const char *value)
{
    if (!node->element->parent || strstr(value, "view-box"))
        return "view-box";
    return strstr(value, "fill-box") || strstr(value, "content-box") || strstr(value, "padding-box")
               ? "fill-box"
               : "stroke-box";
}

unsigned
cel_svg_define_clip_shape(const cel_svg_node_t *node)
{
    cel_svg_job_t *job = node->job;
    const char *value = node->style.values[CEL_SVG_CLIP_PATH], *bracket = strchr(value, '('),
               *name = bracket;

    if (!bracket && !strstr(value, "-box"))
        return 0;
    while (name && name > value && name[-1] != ' ')
        name--;
    cel_box_t box = cel_svg_box(node, box_name(node, value));
    shape_t shape = {bracket ? bracket + 1 + strspn(bracket + 1, " \t\r\n") : "0)",
                     {box.right - box.left, box.bottom - box.top},
                     node->style.font_size};
    bool is_known = add_shape(job, &shape, bracket ? cel_css_trim(job, name, bracket) : "inset");
    const cel_outline_t *outline = cel_path_build(&shape.path, NULL);
    const char *data = outline ? cel_outline_data(outline) : NULL;
    job->varies = true;
    if (!is_known)
        cel_svg_refuse_property(node, CEL_SVG_CLIP_PATH);
    if (cel_svg_require(job, data) && cel_svg_is_in_range(node, outline->hull))
        cel_buffer_printf(&job->definitions,
                          "<clipPath id='r%u'><path transform='translate(%.9g %.9g)' "
                          "clip-rule='%s' d='%s'/></clipPath>",
                          ++job->last_id, box.left, box.top,
                          strstr(value, "evenodd") ? "evenodd" : "nonzero", data);
    cel_shared_release(outline);
    return job->last_id;
}
