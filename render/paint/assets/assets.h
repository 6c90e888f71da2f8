/* The files that scenes name, each read once. */
#ifndef CEL_PAINT_ASSETS_ASSETS_H
#define CEL_PAINT_ASSETS_ASSETS_H

#include <celtree/atlas.h>
#include <celtree/image.h>

#include "paint/assets/cache.h"
#include "scene/scene.h"

typedef struct cel_assets {
    cel_cache_t files;   /* images, atlases and font sets */
    cel_cache_t derived; /* textures and text layouts, which are cheap to make again */
    cel_map_t named;     /* the caller's images */
    uint64_t identity;   /* changes with those */
    const struct cel_fonts *canvas_fonts; /* held; NULL for none */
} cel_assets_t;

struct cel_bitmap;

void cel_assets_init(cel_assets_t *assets);
void cel_assets_finish(cel_assets_t *assets);
cel_status_t cel_assets_add_image(cel_assets_t *assets, const char *name, const cel_image_t *image,
                                  cel_error_t *error);

/* Makes the name of `bitmap` known while `known`, which has its pixels and must be released, lives.
 */
cel_status_t cel_assets_share_bitmap(cel_assets_t *assets, const struct cel_bitmap *bitmap,
                                     const struct cel_bitmap **known, cel_error_t *error);

/* The version of librsvg that drew the known bitmap of this name, or NULL. */
const char *cel_assets_bitmap_librsvg(cel_assets_t *assets, const char *name);

/* Fails if the assets in use and `extra` bytes are together past the scene's memory limit. */
cel_status_t cel_assets_check_memory(cel_assets_t *assets, const cel_scene_t *scene, double extra,
                                     cel_error_t *error);

/* One thread's way to the assets of one scene. Finish `key` afterwards. */
typedef struct cel_lookup {
    cel_assets_t *assets;
    cel_scene_t *scene;
    const cel_node_t *node; /* whose assets are being found */
    cel_buffer_t key;       /* reused, so that finding what is cached allocates nothing */
} cel_lookup_t;

/* Starts a key for a kind of asset; a file read for one root folder never serves another. */
cel_buffer_t *cel_lookup_key(cel_lookup_t *lookup, char kind);
void cel_key_add_text(cel_buffer_t *key, const char *text);

/* These give shared blocks to release. `name` is as a node has it; `path` is ready to open. */
cel_status_t cel_lookup_image(cel_lookup_t *lookup, const char *name, const cel_image_t **image,
                              cel_error_t *error);
cel_status_t cel_lookup_image_file(cel_lookup_t *lookup, const char *path,
                                   const cel_image_t **image, cel_error_t *error);
cel_status_t cel_lookup_atlas(cel_lookup_t *lookup, const char *name, cel_atlas_t *const **atlas,
                              cel_error_t *error);

typedef struct cel_file_request {
    const cel_context_t *context;
    const char *path;
    const cel_bytes_t *held; /* the file's content, if the scene has it in memory */
} cel_file_request_t;

/* The caller frees the bytes. */
cel_status_t cel_file_request_read(const cel_file_request_t *request, cel_bytes_t *bytes,
                                   cel_error_t *error);

/* The shared block that `make`, given a cel_file_request_t, makes of the scene's file `name`. */
cel_status_t cel_lookup_file(cel_lookup_t *lookup, char kind, const char *name, cel_maker_t make,
                             const void **block, cel_error_t *error);

#endif
