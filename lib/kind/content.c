#include "kind/kind.h"

const cel_content_t cel_plain_content = {
    .width = NAN,
    .height = NAN,
    .style = {.fill.color = {0, 0, 0, 255}, .line_width = 1, .miter_limit = 10}};

static const cel_domain_t dash_lists =
    CEL_LIST("a list of up to 256 lengths", -DBL_MAX, DBL_MAX, 0, CEL_MAX_DASH_LENGTHS);
const cel_domain_t cel_any_matrix = CEL_LIST("[a, b, c, d, e, f]", -DBL_MAX, DBL_MAX, 6, 6);
const cel_domain_t cel_fill_rules = CEL_CHOICES("nonzero", "evenodd");
static const cel_domain_t caps = CEL_CHOICES("butt", "round", "square");
static const cel_domain_t joins = CEL_CHOICES("miter", "round", "bevel");

#define BOX(field)                                                                                 \
    .kinds = CEL_EVERY_KIND, .storage = CEL_IN_CONTENT, .offset = offsetof(cel_content_t, field)
#define STYLE(field)                                                                               \
    .kinds = 0, .storage = CEL_IN_CONTENT, .offset = offsetof(cel_content_t, style.field)

const cel_property_t cel_box_properties[] = {
    {"width", CEL_TYPE_NUMBER, BOX(width), &cel_any_number},
    {"height", CEL_TYPE_NUMBER, BOX(height), &cel_any_number},
    {"anchorX", CEL_TYPE_NUMBER, BOX(anchor_x), &cel_any_number},
    {"anchorY", CEL_TYPE_NUMBER, BOX(anchor_y), &cel_any_number},
    {0},
};

const cel_property_t cel_style_properties[] = {
    {"fill", CEL_TYPE_PAINT, STYLE(fill)},
    {"fillRule", CEL_TYPE_CHOICE, STYLE(even_odd), &cel_fill_rules},
    {"fillMatrix", CEL_TYPE_LIST, STYLE(fill_matrix), &cel_any_matrix},
    {"stroke", CEL_TYPE_PAINT, STYLE(stroke)},
    {"strokeMatrix", CEL_TYPE_LIST, STYLE(stroke_matrix), &cel_any_matrix},
    {"lineWidth", CEL_TYPE_NUMBER, STYLE(line_width), &cel_any_length},
    {"lineCap", CEL_TYPE_CHOICE, STYLE(cap), &caps},
    {"lineJoin", CEL_TYPE_CHOICE, STYLE(join), &joins},
    {"miterLimit", CEL_TYPE_NUMBER, STYLE(miter_limit), &cel_any_length},
    {"lineDash", CEL_TYPE_LIST, STYLE(dashes), &dash_lists},
    {"lineDashOffset", CEL_TYPE_NUMBER, STYLE(dash_offset), &cel_any_number},
    {0},
};

static void
each_shared(const cel_content_t *content, void (*visit)(const void *shared))
{
    const cel_kind_class_t *class = cel_kind_class(content->kind);

    cel_rows_each_shared(class->has_style ? cel_style_properties : NULL, content, visit);
    cel_rows_each_shared(class->properties, content, visit);
    if (class->each_shared)
        class->each_shared(content, visit);
}

static void
finish_content(void *content)
{
    each_shared(content, cel_shared_release);
}

cel_content_t *
cel_content_create(cel_kind_t kind, const cel_content_t *content)
{
    const cel_kind_class_t *class = cel_kind_class(kind);
    const void *own = content ? cel_content_own(content) : class->own_defaults;
    cel_content_t *copy = cel_shared_create(sizeof *copy + class->own_size, finish_content);

    if (!copy)
        return NULL;
    *copy = content ? *content : cel_plain_content;
    copy->kind = kind;
    if (own)
        memcpy(copy + 1, own, class->own_size);
    if (content)
        each_shared(copy, cel_shared_retain);
    return copy;
}

cel_box_t
cel_content_box(const cel_content_t *content, cel_point_t natural)
{
    double width = content->width, height = content->height;
    bool has_aspect = natural.x > 0 && natural.y > 0;

    if (isnan(width))
        width = isnan(height) || !has_aspect ? natural.x : height * natural.x / natural.y;
    if (isnan(height))
        height = has_aspect && !isnan(content->width) ? width * natural.y / natural.x : natural.y;

    /* As in Canvas2D, a negative side runs the other way and mirrors nothing. */
    double x = 0 - content->anchor_x * width, y = 0 - content->anchor_y * height;
    return (cel_box_t){cel_min(x, x + width), cel_min(y, y + height), cel_max(x, x + width),
                       cel_max(y, y + height)};
}

cel_box_t
cel_box_on_pivot(cel_box_t box, const cel_content_t *content, cel_point_t pivot)
{
    if (isnan(pivot.x))
        return box;
    return cel_box_move(box, (content->anchor_x - pivot.x) * (box.right - box.left),
                        (content->anchor_y - pivot.y) * (box.bottom - box.top));
}

const cel_outline_t *
cel_content_outline(const cel_content_t *content, cel_outline_room_t *room)
{
    const cel_kind_class_t *class = cel_kind_class(content->kind);

    return class->outline ? class->outline(content, room) : NULL;
}

static bool
are_usable(const cel_numbers_t *dashes)
{
    double sum = 0;

    for (size_t i = 0; i < dashes->count; i++) {
        if (dashes->items[i] < 0)
            return false;
        sum += dashes->items[i];
    }
    return isnormal(2 * sum);
}

/* Canvas2D ignores a width or limit of 0, and dashes that are negative or all 0. */
bool
cel_style_pen(const cel_style_t *style, cel_pen_t *pen)
{
    if (!style->stroke.set)
        return false;
    *pen = (cel_pen_t){.width = style->line_width > 0 ? style->line_width : 1,
                       .miter_limit = style->miter_limit > 0 ? style->miter_limit : 10,
                       .cap = style->cap,
                       .join = style->join};
    if (style->dashes && are_usable(style->dashes)) {
        pen->dashes = style->dashes->items;
        pen->dash_count = style->dashes->count;
        pen->dash_offset = style->dash_offset;
    }
    return true;
}
