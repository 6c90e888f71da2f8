#include "kind/shapes.h"

void
cel_content_radii(const cel_content_t *content, double radii[4])
{
    /* Which of one to four radii each corner takes, as in roundRect(). */
    static const uint8_t spread[4][4] = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}};
    const cel_numbers_t *given = cel_shape_of(content)->radius;
    /* A negative side swaps the corners at its ends. */
    int mirror = (content->width < 0 ? 1 : 0) ^ (content->height < 0 ? 3 : 0);
    for (int i = 0; i < 4; i++)
        radii[i ^ mirror] = given ? given->items[spread[given->count - 1][i]] : 0;
}

static const cel_outline_t *
rect_outline(const cel_content_t *content, cel_outline_room_t *room)
{
    double radii[4];

    cel_content_radii(content, radii);
    return cel_outline_rect(room, cel_content_box(content, (cel_point_t){0, 0}), radii);
}

static const cel_outline_t *
ellipse_outline(const cel_content_t *content, cel_outline_room_t *room)
{
    return cel_outline_ellipse(room, cel_content_box(content, (cel_point_t){0, 0}));
}

static const cel_outline_t *
path_outline(const cel_content_t *content, cel_outline_room_t *room)
{
    (void)room;
    return cel_shape_of(content)->outline;
}

static const cel_domain_t radii =
    CEL_LIST("a radius of at least 0, or a list of up to four", 0, DBL_MAX, 1, 4);

const cel_kind_class_t cel_rect_class = {
    .own_size = sizeof(cel_shape_content_t),
    .properties =
        (const cel_property_t[]){
            {"radius", CEL_TYPE_LIST, CEL_OWN(CEL_KIND_RECT, cel_shape_content_t, radius), &radii},
            {0}},
    .has_style = true,
    .outline = rect_outline,
};

const cel_kind_class_t cel_ellipse_class = {.has_style = true, .outline = ellipse_outline};

const cel_kind_class_t cel_path_class = {
    .own_size = sizeof(cel_shape_content_t),
    .properties =
        (const cel_property_t[]){
            {"d", CEL_TYPE_PATH, CEL_OWN(CEL_KIND_PATH, cel_shape_content_t, outline)}, {0}},
    .has_style = true,
    .outline = path_outline,
};
