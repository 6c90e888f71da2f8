#ifndef CELTREE_SCENE_H
#define CELTREE_SCENE_H
#include <celtree/geom.h>
#include <celtree/node.h>
CEL_BEGIN_DECLS
typedef struct cel_scene cel_scene_t;
CEL_API cel_status_t cel_scene_create(const cel_context_t *context, int width, int height,
                                      cel_scene_t **scene, cel_error_t *error);
CEL_API void cel_scene_destroy(cel_scene_t *scene);
CEL_API cel_node_t *cel_scene_root(const cel_scene_t *scene);
CEL_API int cel_scene_width(const cel_scene_t *scene);
CEL_API int cel_scene_height(const cel_scene_t *scene);
CEL_API cel_status_t cel_scene_set_size(cel_scene_t *scene, int width, int height,
                                        cel_error_t *error);
CEL_API cel_color_t cel_scene_background(const cel_scene_t *scene);
CEL_API void cel_scene_set_background(cel_scene_t *scene, cel_color_t color);
CEL_API cel_status_t cel_scene_add_font(cel_scene_t *scene, const char *file, cel_error_t *error);
CEL_API void cel_scene_set_system_fonts(cel_scene_t *scene, bool enabled);
typedef struct cel_load_cache cel_load_cache_t;
CEL_API cel_load_cache_t *cel_load_cache_create(void);
CEL_API void cel_load_cache_destroy(cel_load_cache_t *cache);
typedef struct cel_load_options {
    size_t size;
    const cel_context_t *context;
    int width, height;
    cel_load_cache_t *cache;
    const char *level;
} cel_load_options_t;
static inline cel_load_options_t
cel_load_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_load_options_t);
}
CEL_API cel_status_t cel_scene_load(const char *path, const cel_load_options_t *options,
                                    cel_scene_t **scene, cel_error_t *error);
CEL_API const char *cel_scene_format(const char *path);
CEL_API cel_status_t cel_scene_parse(const char *json, size_t size, const char *path,
                                     const cel_load_options_t *options, cel_scene_t **scene,
                                     cel_error_t *error);
CEL_API cel_status_t cel_scene_include(cel_scene_t *scene, cel_node_t *parent, const char *file,
                                       cel_node_t **node, cel_error_t *error);
CEL_API cel_status_t cel_scene_assign(cel_scene_t *scene, const char *assignment,
                                      cel_error_t *error);
CEL_API cel_status_t cel_scene_to_json(const cel_scene_t *scene, const char *folder,
                                       cel_bytes_t *json, cel_error_t *error);
CEL_API cel_status_t cel_scene_save(const cel_scene_t *scene, const char *path, cel_error_t *error);
CEL_END_DECLS
#endif
