#include "scene/content.h"

#define COMMON_DEFAULTS                                                                            \
    .width = NAN, .height = NAN,                                                                   \
    .style = {.fill.color = {0, 0, 0, 255}, .line_width = 1, .miter_limit = 10}

const cel_content_t *
cel_content_default(cel_kind_t kind)
{
    static const cel_content_t defaults[] = {
        {CEL_KIND_GROUP, COMMON_DEFAULTS},
        {CEL_KIND_RECT, COMMON_DEFAULTS},
        {CEL_KIND_ELLIPSE, COMMON_DEFAULTS},
        {CEL_KIND_PATH, COMMON_DEFAULTS},
        {CEL_KIND_SPRITE, COMMON_DEFAULTS, .as.sprite = {0}},
        {CEL_KIND_TEXT, COMMON_DEFAULTS,
         .as.text = {.line_height = NAN, .align_x = NAN, .wrap = true}},
        {CEL_KIND_CAMERA, COMMON_DEFAULTS, .as.zoom = 1},
        {CEL_KIND_SCENE, COMMON_DEFAULTS},
        {CEL_KIND_CALLBACK, COMMON_DEFAULTS, .as.callback = {0}},
    };

    return &defaults[kind];
}

const char *
cel_kind_name(cel_kind_t kind)
{
    static const char *const names[] = {"group", "rect",   "ellipse", "path",    "sprite",
                                        "text",  "camera", "scene",   "callback"};

    return (size_t)kind < CEL_COUNT(names) ? names[kind] : "";
}

bool
cel_kind_draws(cel_kind_t kind)
{
    switch (kind) {
    case CEL_KIND_RECT:
    case CEL_KIND_ELLIPSE:
    case CEL_KIND_PATH:
    case CEL_KIND_SPRITE:
    case CEL_KIND_TEXT:
    case CEL_KIND_CALLBACK:
        return true;
    case CEL_KIND_GROUP:
    case CEL_KIND_CAMERA:
    case CEL_KIND_SCENE:
        break;
    }
    return false;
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

void
cel_content_radii(const cel_content_t *content, double radii[4])
{
    /* Which of one to four radii each corner takes, as in roundRect(). */
    static const uint8_t spread[4][4] = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}};
    const cel_numbers_t *given = content->as.radius;
    /* A negative side swaps the corners at its ends. */
    int mirror = (content->width < 0 ? 1 : 0) ^ (content->height < 0 ? 3 : 0);
    for (int i = 0; i < 4; i++)
        radii[i ^ mirror] = given ? given->items[spread[given->count - 1][i]] : 0;
}

static const cel_path_t *
rect_path(const cel_content_t *content, cel_box_t box, cel_outline_t *outline)
{
    double radii[4];

    cel_content_radii(content, radii);
    return cel_outline_rect(outline, box, radii);
}

const cel_path_t *
cel_content_path(const cel_content_t *content, cel_outline_t *outline)
{
    cel_box_t box = cel_content_box(content, (cel_point_t){0, 0});

    switch (content->kind) {
    case CEL_KIND_RECT:
        return rect_path(content, box, outline);
    case CEL_KIND_ELLIPSE:
        return cel_outline_ellipse(outline, box);
    case CEL_KIND_PATH:
        return content->as.path;
    case CEL_KIND_GROUP:
    case CEL_KIND_SPRITE:
    case CEL_KIND_TEXT:
    case CEL_KIND_CAMERA:
    case CEL_KIND_SCENE:
    case CEL_KIND_CALLBACK:
        break;
    }
    return NULL;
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
