#include "kind/structure.h"

static const cel_domain_t positive = CEL_NUMBERS("a number above 0", 1e-100, DBL_MAX);

const cel_kind_class_t cel_group_class = {0};

const cel_kind_class_t cel_camera_class = {
    .own_size = sizeof(cel_camera_content_t),
    .own_defaults = &(const cel_camera_content_t){.zoom = 1},
    .properties =
        (const cel_property_t[]){{"zoom", CEL_TYPE_NUMBER,
                                  CEL_OWN(CEL_KIND_CAMERA, cel_camera_content_t, zoom), &positive},
                                 {0}},
};

#define INCLUDE(field) CEL_OWN(CEL_KIND_SCENE, cel_include_t, field)

static const cel_property_t include_properties[] = {
    {"file", CEL_TYPE_FILE, INCLUDE(file), NULL, CEL_PROPERTY_NO_TRACK | CEL_PROPERTY_READ_ONLY},
    {"level", CEL_TYPE_TEXT, INCLUDE(level), NULL, CEL_PROPERTY_NO_TRACK | CEL_PROPERTY_READ_ONLY},
    {"animation", CEL_TYPE_TEXT, INCLUDE(animation)},
    {"animationOffset", CEL_TYPE_NUMBER, INCLUDE(animation_offset), &cel_any_number},
    {0},
};

static void
each_shared_in_include(const cel_content_t *content, void (*visit)(const void *shared))
{
    visit(cel_include_of(content)->changes);
    visit(cel_include_of(content)->clips);
}

/* One side does not set the other, since an include is not stretched. */
cel_point_t
cel_include_size(const cel_content_t *content)
{
    cel_point_t frame = cel_include_of(content)->frame;

    return (cel_point_t){isnan(content->width) ? frame.x : content->width,
                         isnan(content->height) ? frame.y : content->height};
}

cel_point_t
cel_include_shift(const cel_content_t *content)
{
    cel_point_t size = cel_include_size(content);

    return (cel_point_t){0 - content->anchor_x * size.x, 0 - content->anchor_y * size.y};
}

static cel_status_t
include_box(const cel_query_t *query, cel_box_t *box)
{
    cel_content_t sized = *query->content;
    cel_point_t size = cel_include_size(query->content);

    sized.width = size.x;
    sized.height = size.y;
    *box = cel_content_box(&sized, size);
    return CEL_OK;
}

const cel_kind_class_t cel_scene_class = {
    .own_size = sizeof(cel_include_t),
    .properties = include_properties,
    .each_shared = each_shared_in_include,
    .content_box = include_box,
};

static void
callback_each_shared(const cel_content_t *content, void (*visit)(const void *shared))
{
    visit(cel_callback_of(content)->held);
}

const cel_kind_class_t cel_callback_class = {
    .own_size = sizeof(cel_callback_t), .is_unsaved = true, .each_shared = callback_each_shared};
