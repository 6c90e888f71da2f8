#include "kind/sprite.h"

static const cel_domain_t pixel_rect =
    CEL_LIST("[x, y, width, height] in whole pixels, none negative", 0, 1e6, 4, 4);
static const cel_domain_t borders =
    CEL_LIST("[top, right, bottom, left] in whole pixels, none negative", 0, 1e6, 4, 4);
static const cel_domain_t any_rect = CEL_LIST("[x, y, width, height], none negative", 0, 1e6, 4, 4);

#define SPRITE(field) CEL_OWN(CEL_KIND_SPRITE, cel_sprite_t, field)

static const cel_property_t properties[] = {
    {"image", CEL_TYPE_FILE, SPRITE(image)},
    {"atlas", CEL_TYPE_FILE, SPRITE(atlas)},
    {"frame", CEL_TYPE_TEXT, SPRITE(frame)},
    {"framePivot", CEL_TYPE_FLAG, SPRITE(frame_pivot)},
    {"frameScale", CEL_TYPE_FLAG, SPRITE(frame_scale)},
    {"frameSlice", CEL_TYPE_FLAG, SPRITE(frame_slice)},
    {"source", CEL_TYPE_LIST, SPRITE(source), &pixel_rect, CEL_PROPERTY_WHOLE},
    {"crop", CEL_TYPE_LIST, SPRITE(crop), &any_rect},
    {"rotated", CEL_TYPE_FLAG, SPRITE(rotated)},
    {"trim", CEL_TYPE_LIST, SPRITE(trim), &pixel_rect, CEL_PROPERTY_WHOLE},
    {"slice", CEL_TYPE_LIST, SPRITE(slice), &borders, CEL_PROPERTY_WHOLE},
    {"tiled", CEL_TYPE_FLAG, SPRITE(tiled)},
    {"tint", CEL_TYPE_COLOR, SPRITE(tint)},
    {"grayscale", CEL_TYPE_FLAG, SPRITE(grayscale)},
    {"storedColors", CEL_TYPE_FLAG, SPRITE(stored_colors)},
    {0},
};

static const cel_needed_key_t *
needs(const cel_content_t *content)
{
    static const cel_needed_key_t image = {"image", "atlas",
                                           "a file name, or \"atlas\" and \"frame\""},
                                  frame = {"frame", NULL, "the name of a frame in the atlas"};
    const cel_sprite_t *sprite = cel_sprite_of(content);

    if (sprite->atlas)
        return sprite->frame ? NULL : &frame;
    return sprite->image ? NULL : &image;
}

static cel_status_t
content_box(const cel_query_t *query, cel_box_t *box)
{
    const cel_measurer_t *measurer = &query->measurer;
    cel_point_t natural = {0, 0}, pivot = {NAN, NAN};

    if (measurer->image_size)
        CEL_TRY(measurer->image_size(measurer->data, query->node, &natural, query->error));
    if (measurer->image_pivot && cel_sprite_of(query->content)->frame_pivot)
        CEL_TRY(measurer->image_pivot(measurer->data, query->node, &pivot, query->error));
    *box = cel_box_on_pivot(cel_content_box(query->content, natural), query->content, pivot);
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

const cel_kind_class_t cel_sprite_class = {
    .own_size = sizeof(cel_sprite_t),
    .properties = properties,
    .needs = needs,
    .content_box = content_box,
    .contains = contains,
};
