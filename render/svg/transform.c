/* Transforms, in the attribute's syntax and in CSS's. */
#include "geom/color.h"
#include "svg/node.h"

static cel_matrix_t
moved(cel_point_t by)
{
    return (cel_matrix_t){1, 0, 0, 1, by.x, by.y};
}

static cel_matrix_t
about(cel_point_t origin, cel_matrix_t matrix)
{
    return cel_matrix_multiply(cel_matrix_multiply(moved(origin), matrix),
                               moved((cel_point_t){-origin.x, -origin.y}));
}

/* Angles become radians. Gives how many there were, or 0 if they are invalid. */
static int
scan_arguments(const char **at, const char *name, double em, cel_point_t whole, double n[6])
{
    int count = 0;

    for (; count < 6 && !cel_css_take(at, ")"); count++) {
        bool is_angle = strstr(name, "skew") || (strstr(name, "rotate") && count == 0);
        double side = strstr(name, "scale") ? 1 : count || strchr(name, 'y') ? whole.y : whole.x;
        if (is_angle && cel_scan_angle(at, &n[count]))
            *at += strspn(*at, " ,");
        else if (cel_svg_scan_length(at, em, side, &n[count]))
            n[count] *= is_angle ? M_PI / 180 : 1;
        else
            return 0;
    }
    return count < 6 || cel_css_take(at, ")") ? count : 0;
}

static bool
scan_function(const char **at, double em, cel_point_t whole, cel_matrix_t *matrix)
{
    char name[16] = "";
    double n[6] = {0};

    for (size_t i = 0; i + 1 < sizeof name && cel_is_alnum(**at); i++)
        name[i] = (char)cel_to_lower(*(*at)++);
    int count = cel_css_take(at, "(") ? scan_arguments(at, name, em, whole, n) : 0;
    double x = n[0], y = n[1];
    if (cel_svg_equal(name, "matrix") && count == 6)
        *matrix = (cel_matrix_t){x, y, n[2], n[3], n[4], n[5]};
    else if (cel_svg_is_among(name, "translate translatex translate3d"))
        *matrix = moved((cel_point_t){x, y});
    else if (cel_svg_is_among(name, "translatey translatez"))
        *matrix = moved((cel_point_t){0, strchr(name, 'y') ? x : 0});
    else if (cel_svg_is_among(name, "scale scale3d"))
        *matrix = (cel_matrix_t){.a = x, .d = count > 1 ? y : x};
    else if (cel_svg_is_among(name, "scalex rotatey"))
        *matrix = (cel_matrix_t){.a = *name == 'r' ? cel_cos(x) : x, .d = 1};
    else if (cel_svg_is_among(name, "scaley rotatex"))
        *matrix = (cel_matrix_t){.a = 1, .d = *name == 'r' ? cel_cos(x) : x};
    else if (cel_svg_is_among(name, "rotate rotatez") && count != 2)
        *matrix = about((cel_point_t){y, n[2]}, cel_matrix_from_trs(0, 0, x, 1, 1));
    else if (cel_svg_is_among(name, "skew skewx"))
        *matrix = (cel_matrix_t){1, cel_tan(y), cel_tan(x), 1};
    else if (cel_svg_equal(name, "skewy"))
        *matrix = (cel_matrix_t){1, cel_tan(x), 0, 1};
    else
        return false;
    return count > 0;
}

bool
cel_svg_read_transforms(const char *text, double em, cel_point_t whole, cel_matrix_t *matrix)
{
    cel_matrix_t product = *matrix, next;

    for (; *text; text += strspn(text, " ,\t\r\n")) {
        if (!scan_function(&text, em, whole, &next))
            return false;
        product = cel_matrix_multiply(product, next);
    }
    *matrix = product;
    return true;
}

cel_point_t
cel_svg_scan_position(const char **cursor, double em, cel_box_t box)
{
    const double sides[] = {box.right - box.left, box.bottom - box.top};
    double at[] = {sides[0] / 2, sides[1] / 2};

    for (int i = 0; i < 2; i++) {
        double length;
        if (cel_css_take(cursor, "left"))
            at[0] = 0;
        else if (cel_css_take(cursor, "right"))
            at[0] = sides[0];
        else if (cel_css_take(cursor, "top"))
            at[1] = 0;
        else if (cel_css_take(cursor, "bottom"))
            at[1] = sides[1];
        else if (!cel_css_take(cursor, "center") &&
                 cel_svg_scan_length(cursor, em, sides[i], &length))
            at[i] = length;
    }
    return (cel_point_t){box.left + at[0], box.top + at[1]};
}

void
cel_svg_find_transform(cel_svg_node_t *node)
{
    static const cel_svg_key_t keys[] = {CEL_SVG_TRANSLATE, CEL_SVG_ROTATE, CEL_SVG_SCALE,
                                         CEL_SVG_TRANSFORM};
    const cel_svg_style_t *style = &node->style;
    const char *origin = style->values[CEL_SVG_TRANSFORM_ORIGIN],
               *box_name = style->values[CEL_SVG_TRANSFORM_BOX];
    cel_matrix_t matrix = node->transform = cel_matrix_identity();
    cel_box_t box = CEL_BOX_EMPTY;

    if (!origin && !node->element->parent)
        origin = "center";
    for (size_t i = 0; i < CEL_COUNT(keys); i++) {
        const char *list = style->values[keys[i]];
        if (!cel_svg_has(style, keys[i]))
            continue;
        if (cel_box_is_empty(box))
            box = cel_svg_box(node, box_name && node->element->parent ? box_name : "view-box");
        if (keys[i] != CEL_SVG_TRANSFORM)
            list = cel_svg_format(node->job, "%s(%.400s)", cel_svg_properties[keys[i]].name, list);
        cel_point_t whole = {box.right - box.left, box.bottom - box.top};
        node->job->varies |= origin || strpbrk(list, "%") || strstr(list, "em");
        if (!cel_svg_read_transforms(list, style->font_size, whole, &matrix) &&
            (keys[i] != CEL_SVG_TRANSFORM || strstr(list, "3d(") || strstr(list, "calc(") ||
             strstr(list, "perspective(")))
            cel_svg_refuse_property(node, keys[i]);
    }
    if (!cel_box_is_empty(box))
        node->transform = about(origin ? cel_svg_scan_position(&origin, style->font_size, box)
                                       : (cel_point_t){box.left, box.top},
                                matrix);
    if (!cel_box_is_empty(box) && origin && strstr(origin, "calc("))
        cel_svg_refuse_property(node, CEL_SVG_TRANSFORM_ORIGIN);
}
