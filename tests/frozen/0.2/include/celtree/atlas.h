#ifndef CELTREE_ATLAS_H
#define CELTREE_ATLAS_H
#include <celtree/geom.h>
CEL_BEGIN_DECLS
typedef struct cel_atlas cel_atlas_t;
typedef enum cel_atlas_format {
    CEL_ATLAS_JSON,
    CEL_ATLAS_JSON_ARRAY,
    CEL_ATLAS_PHASER,
    CEL_ATLAS_ASEPRITE,
    CEL_ATLAS_PLIST,
    CEL_ATLAS_LIBGDX,
    CEL_ATLAS_STARLING,
    CEL_ATLAS_GODOT,
    CEL_ATLAS_CSS
} cel_atlas_format_t;
#define CEL_ATLAS_SIGNATURE "Written by celtree pack"
#define CEL_ATLAS_UNFINISHED "celtree pack has not finished replacing this sheet; pack it again"
typedef enum cel_turn {
    CEL_TURN_NONE,
    CEL_TURN_CLOCKWISE,
    CEL_TURN_ANTICLOCKWISE
} cel_turn_t;
typedef struct cel_insets {
    int left, top, right, bottom;
} cel_insets_t;
typedef struct cel_frame {
    const char *name;
    const char *image;
    cel_rect_t region;
    cel_turn_t turn;
    int left, top;
    int width, height;
    size_t page;
    bool has_pivot;
    cel_point_t pivot;
    double duration;
    bool flip_x, flip_y;
    bool has_slice;
    bool has_padding;
    cel_insets_t slice;
    cel_insets_t padding;
    double scale;
} cel_frame_t;
CEL_API cel_status_t cel_atlas_load(const cel_context_t *context, const char *path,
                                    cel_atlas_t **atlas, cel_error_t *error);
CEL_API cel_status_t cel_atlas_parse(const cel_context_t *context, const char *text, size_t size,
                                     const char *path, cel_atlas_t **atlas, cel_error_t *error);
CEL_API bool cel_atlas_format_parse(const char *name, cel_atlas_format_t *format);
CEL_API const char *cel_atlas_format_extension(cel_atlas_format_t format);
CEL_API void cel_atlas_destroy(cel_atlas_t *atlas);
CEL_API size_t cel_atlas_frame_count(const cel_atlas_t *atlas);
CEL_API const cel_frame_t *cel_atlas_frame(const cel_atlas_t *atlas, size_t index);
CEL_API const cel_frame_t *cel_atlas_find(const cel_atlas_t *atlas, const char *name,
                                          cel_error_t *error);
CEL_END_DECLS
#endif
