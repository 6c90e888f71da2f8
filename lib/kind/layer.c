#include "kind/layer.h"

#include "geom/box.h"

static const cel_domain_t pixel_rect =
    CEL_LIST("[x, y, width, height] in whole pixels, none negative", 0, 1e6, 4, 4);
static const cel_domain_t places = CEL_NUMBERS("a whole number of places", -1e6, 1e6);
static const cel_domain_t modes = CEL_CHOICES("", "subtract", "divide", "replace");

#define LAYER(field) CEL_OWN(CEL_KIND_LAYER, cel_layer_content_t, field)

static const cel_property_t properties[] = {
    {"cel", CEL_TYPE_FILE, LAYER(cel)},
    {"celBox", CEL_TYPE_LIST, LAYER(box), &pixel_rect, CEL_PROPERTY_WHOLE},
    {"celOrder", CEL_TYPE_NUMBER, LAYER(order), &places, CEL_PROPERTY_HOLDS | CEL_PROPERTY_WHOLE},
    {"celBlend", CEL_TYPE_CHOICE, LAYER(mode), &modes},
    {0},
};

cel_rect_t
cel_layer_cel_rect(const cel_content_t *content)
{
    const cel_layer_content_t *layer = cel_layer_of(content);

    if (!layer->cel || !layer->box)
        return (cel_rect_t){0};
    const double *box = layer->box->items;
    return (cel_rect_t){(int)box[0], (int)box[1], (int)box[2], (int)box[3]};
}

bool
cel_layer_has_size(const cel_content_t *content)
{
    return content->width >= 1 && content->height >= 1;
}

cel_rect_t
cel_layer_area(const cel_content_t *content)
{
    return cel_layer_has_size(content) ? (cel_rect_t){0, 0, (int)cel_min(content->width, 1e6),
                                                      (int)cel_min(content->height, 1e6)}
                                       : cel_layer_cel_rect(content);
}

static const cel_needed_key_t *
needs(const cel_content_t *content)
{
    static const cel_needed_key_t box = {"celBox", NULL, "the cel's [x, y, width, height]"};

    return cel_layer_of(content)->cel && !cel_layer_of(content)->box ? &box : NULL;
}

static cel_status_t
content_box(const cel_query_t *query, cel_box_t *box)
{
    cel_rect_t area = cel_layer_area(query->content);

    *box = (cel_box_t){area.x, area.y, area.x + area.width, area.y + area.height};
    return CEL_OK;
}

/* What it merges belongs to its children. */
static cel_status_t
ink(const cel_query_t *query, cel_box_t *box)
{
    *box = cel_rect_box(cel_layer_cel_rect(query->content));
    return CEL_OK;
}

static cel_status_t
contains(const cel_query_t *query, cel_point_t point, bool *inside)
{
    const cel_measurer_t *measurer = &query->measurer;

    return measurer->contains
               ? measurer->contains(measurer->data, query->node, point, inside, query->error)
               : CEL_OK;
}

const cel_kind_class_t cel_layer_class = {
    .own_size = sizeof(cel_layer_content_t),
    .properties = properties,
    .needs = needs,
    .content_box = content_box,
    .ink = ink,
    .contains = contains,
};
