#ifndef CELTREE_SHEET_H
#define CELTREE_SHEET_H
#include <celtree/atlas.h>
#include <celtree/clip.h>
#include <celtree/renderer.h>
CEL_BEGIN_DECLS
typedef struct cel_packer cel_packer_t;
typedef struct cel_sheet cel_sheet_t;
typedef struct cel_pack_options {
    size_t size;
    const cel_context_t *context;
    cel_atlas_format_t format;
    int padding;
    int extrude;
    int max_size;
    int grid_columns;
    bool trim;
    bool rotate;
    bool power_of_two;
    bool has_pivot;
    cel_point_t pivot;
    double scale;
    double fps;
    int jobs;
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
    bool files_only;
    bool fixed_rate;
} cel_pack_options_t;
static inline cel_pack_options_t
cel_pack_options_defaults(void)
{
    cel_pack_options_t defaults;
    memset(&defaults, 0, sizeof defaults);
    defaults.size = sizeof defaults;
    defaults.padding = 2;
    defaults.max_size = 4096;
    defaults.trim = true;
    defaults.scale = 1;
    defaults.fps = 24;
    return defaults;
}
CEL_API cel_status_t cel_packer_create(const cel_pack_options_t *options, cel_packer_t **packer,
                                       cel_error_t *error);
CEL_API void cel_packer_destroy(cel_packer_t *packer);
CEL_API cel_status_t cel_packer_add_image(cel_packer_t *packer, const char *name,
                                          const cel_image_t *image, cel_error_t *error);
CEL_API cel_status_t cel_packer_add_files(cel_packer_t *packer, const char *const *names,
                                          const char *const *paths, size_t count,
                                          cel_error_t *error);
CEL_API cel_status_t cel_packer_add_atlas(cel_packer_t *packer, const cel_atlas_t *atlas,
                                          cel_error_t *error);
CEL_API cel_status_t cel_packer_add_scene(cel_packer_t *packer, const char *name,
                                          cel_renderer_t *renderer, cel_scene_t *scene,
                                          cel_clip_t *clip, const cel_render_options_t *options,
                                          cel_error_t *error);
CEL_API cel_status_t cel_packer_add_timeline(cel_packer_t *packer, const char *name,
                                             const char *tag_prefix, cel_renderer_t *renderer,
                                             cel_scene_t *scene,
                                             const cel_render_options_t *options,
                                             cel_error_t *error);
CEL_API cel_status_t cel_packer_measure_clips(cel_packer_t *packer, cel_renderer_t *renderer,
                                              cel_scene_t *scene,
                                              const cel_render_options_t *options,
                                              cel_rect_t *region, cel_error_t *error);
CEL_API cel_status_t cel_packer_pack(cel_packer_t *packer, const char *name, cel_sheet_t **sheet,
                                     cel_error_t *error);
CEL_API void cel_sheet_destroy(cel_sheet_t *sheet);
typedef struct cel_sheet_page {
    const char *name;
    const cel_image_t *image;
    double occupancy;
    int width, height;
} cel_sheet_page_t;
CEL_API const cel_sheet_page_t *cel_sheet_page(const cel_sheet_t *sheet, size_t index);
CEL_API const cel_atlas_t *cel_sheet_atlas(const cel_sheet_t *sheet);
typedef struct cel_sheet_file {
    const char *name;
    const char *data;
    size_t size;
} cel_sheet_file_t;
CEL_API const cel_sheet_file_t *cel_sheet_file(const cel_sheet_t *sheet, size_t index);
CEL_API cel_status_t cel_sheets_save(const cel_sheet_t *const *sheets, size_t count,
                                     const char *folder, cel_error_t *error);
CEL_API int cel_sheet_page_number(const char *path);
CEL_API int cel_sheet_page_edition(const char *path);
CEL_API cel_status_t cel_frame_extract(const cel_context_t *context, const cel_frame_t *frame,
                                       const cel_image_t *page, cel_image_t **sprite,
                                       cel_error_t *error);
typedef struct cel_unpack_options {
    size_t size;
    const cel_context_t *context;
    int jobs;
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
} cel_unpack_options_t;
static inline cel_unpack_options_t
cel_unpack_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_unpack_options_t);
}
CEL_API cel_status_t cel_atlas_unpack(const cel_atlas_t *atlas, const char *folder,
                                      const cel_unpack_options_t *options, cel_error_t *error);
CEL_END_DECLS
#endif
