/* A scene: a tree of nodes with a frame size, fonts and clips, and its file. */
#ifndef CELTREE_SCENE_H
#define CELTREE_SCENE_H

#include <celtree/geom.h>
#include <celtree/node.h>

CEL_BEGIN_DECLS

typedef struct cel_scene cel_scene_t;

/**
 * Create a scene whose root is an empty group, and whose file names are relative to the working
 * folder. It keeps a copy of @p context, and gives each distinct warning once.
 *
 * @param scene Receives a scene that the caller owns.
 * @return As cel_scene_set_size().
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_create(const cel_context_t *context, int width, int height,
                                      cel_scene_t **scene, cel_error_t *error);

/** Free @p scene with its nodes and clips. @since 0.1 */
CEL_API void cel_scene_destroy(cel_scene_t *scene);

/** The root, which belongs to the scene: do not destroy it. @since 0.1 */
CEL_API cel_node_t *cel_scene_root(const cel_scene_t *scene);

/** The frame's width in pixels. @since 0.1 */
CEL_API int cel_scene_width(const cel_scene_t *scene);

/** The frame's height in pixels. @since 0.1 */
CEL_API int cel_scene_height(const cel_scene_t *scene);

/**
 * Change the frame's size. Nothing is stretched.
 *
 * @retval CEL_ERROR_ARGUMENT A side is below 1.
 * @retval CEL_ERROR_LIMIT A side is past the limit.
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_set_size(cel_scene_t *scene, int width, int height,
                                        cel_error_t *error);

/** The colour painted first; transparent by default. @since 0.1 */
CEL_API cel_color_t cel_scene_background(const cel_scene_t *scene);

/** Set the colour painted first. @since 0.1 */
CEL_API void cel_scene_set_background(cel_scene_t *scene, cel_color_t color);

/** Add a font file, which is read when text is first drawn. @since 0.1 */
CEL_API cel_status_t cel_scene_add_font(cel_scene_t *scene, const char *file, cel_error_t *error);

/** Let text use the machine's fonts even though the scene has its own. @since 0.1 */
CEL_API void cel_scene_set_system_fonts(cel_scene_t *scene, bool enabled);

/**
 * What loads can share: the index of each Cocos Creator project that they meet. Any number of
 * threads may use one at once. It never notices assets that are added or moved afterwards.
 */
typedef struct cel_load_cache cel_load_cache_t;

/** @return A cache that the caller owns, or NULL when out of memory. @since 0.1 */
CEL_API cel_load_cache_t *cel_load_cache_create(void);

/** Free @p cache. Scenes that were loaded with it do not need it. @since 0.1 */
CEL_API void cel_load_cache_destroy(cel_load_cache_t *cache);

typedef struct cel_load_options {
    size_t size;
    const cel_context_t *context;
    int width, height;       /**< If not 0, the frame's size instead of the file's. */
    cel_load_cache_t *cache; /**< If not NULL, it makes later loads from a project quicker. */
    /**
     * If not NULL, the one level of an LDtk project to load instead of its world. For a file that
     * has no such level, loading fails with CEL_ERROR_NOT_FOUND. Since 0.2.
     */
    const char *level;
} cel_load_options_t;

/** The default context and the file's own size. @since 0.1 */
static inline cel_load_options_t
cel_load_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_load_options_t);
}

/**
 * Read a scene file and those that it includes. Images and fonts are read when they are drawn.
 * The file may also be in another tool's format, which is told by its content.
 *
 * @param scene Receives a scene that the caller owns.
 * @return On failure, a message with the file and a line and column or a JSON path.
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_load(const char *path, const cel_load_options_t *options,
                                    cel_scene_t **scene, cel_error_t *error);

/**
 * The other tool's format that @p path has the extension of, such as "cocos", or NULL. The string
 * is static.
 *
 * @since 0.2
 */
CEL_API const char *cel_scene_format(const char *path);

/** The name of each other tool's format in turn; NULL past the last. It is static. @since 0.3 */
CEL_API const char *cel_scene_format_at(size_t index);

/**
 * As cel_scene_load(), from a file's content in memory. @p path names it in messages and gives the
 * folder that its file names are relative to; it need not exist. But an Aseprite or SVG file is
 * drawn from @p path if that has its extension. Otherwise the scene keeps a copy, and cannot be
 * saved.
 *
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_parse(const char *json, size_t size, const char *path,
                                     const cel_load_options_t *options, cel_scene_t **scene,
                                     cel_error_t *error);

/**
 * Read the scene file @p file, relative to the folder of @p scene, into a new `scene` node that is
 * the last child of @p parent. Its fonts join those of @p scene.
 *
 * @param node Receives the node, which @p parent owns. May be NULL.
 * @return As cel_scene_load().
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_include(cel_scene_t *scene, cel_node_t *parent, const char *file,
                                       cel_node_t **node, cel_error_t *error);

/**
 * Set one property from text of the form PATH.PROPERTY=VALUE, as `--set` does. The value is JSON
 * or a bare string.
 *
 * @return As cel_node_find() and cel_node_set().
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_assign(cel_scene_t *scene, const char *assignment,
                                      cel_error_t *error);

/**
 * Write @p scene as JSON whose file names are relative to @p folder, which must exist.
 *
 * @param json Receives text that the caller owns.
 * @retval CEL_ERROR_LIMIT The tree is too deep to be read back.
 * @retval CEL_ERROR_ARGUMENT It holds a callback node.
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_to_json(const cel_scene_t *scene, const char *folder,
                                       cel_bytes_t *json, cel_error_t *error);

/**
 * Count each file that @p scene names as read, so that its guard keeps even those that are not
 * drawn.
 *
 * @since 0.3
 */
CEL_API cel_status_t cel_scene_guard_files(const cel_scene_t *scene, cel_error_t *error);

/**
 * Count as read, in the guard of @p context, the file at @p path and each file that its text seems
 * to name, and so on through those. This keeps the art of a scene that is broken or is not loaded.
 *
 * @since 0.3
 */
CEL_API cel_status_t cel_guard_mentioned_files(const cel_context_t *context, const char *path,
                                               cel_error_t *error);

/**
 * cel_scene_to_json(), then cel_file_write(), with their failures.
 *
 * @retval CEL_ERROR_IO @p path holds something other than a scene, or is a file that @p scene has
 * read and not its own.
 * @since 0.1
 */
CEL_API cel_status_t cel_scene_save(const cel_scene_t *scene, const char *path, cel_error_t *error);

CEL_END_DECLS

#endif
