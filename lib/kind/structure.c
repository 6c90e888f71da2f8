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

const cel_kind_class_t cel_scene_class = {
    .own_size = sizeof(cel_include_t),
    .properties = (const cel_property_t[]){{"file", CEL_TYPE_FILE,
                                            CEL_OWN(CEL_KIND_SCENE, cel_include_t, file), NULL,
                                            CEL_PROPERTY_NO_TRACK | CEL_PROPERTY_READ_ONLY},
                                           {0}},
};

const cel_kind_class_t cel_callback_class = {.own_size = sizeof(cel_callback_t),
                                             .is_unsaved = true};
