/* Atlas descriptions: where each sprite lies in the images of a sheet. */
#ifndef CELTREE_ATLAS_H
#define CELTREE_ATLAS_H

#include <celtree/geom.h>

CEL_BEGIN_DECLS

/** Once read it does not change, so threads may share it. */
typedef struct cel_atlas cel_atlas_t;

/** How a frame was turned to be stored. */
typedef enum cel_turn {
    CEL_TURN_NONE,
    CEL_TURN_CLOCKWISE,
    CEL_TURN_ANTICLOCKWISE
} cel_turn_t;

/** One sprite. Only the library creates these, and later versions may add fields. */
typedef struct cel_frame {
    const char *name;
    const char *image; /**< The path of its page, ready to open. */
    cel_rect_t region; /**< What it occupies there, so width and height swap when it is turned. */
    cel_turn_t turn;
    int left, top;     /**< The margins that trimming removed from the upright sprite. */
    int width, height; /**< The upright sprite's size before trimming. */
} cel_frame_t;

/**
 * Read an atlas description. Its images are not read.
 *
 * @param atlas Receives an atlas that the caller owns.
 * @return On failure, a message with the file and the place in it.
 * @since 0.1
 */
CEL_API cel_status_t cel_atlas_load(const cel_context_t *context, const char *path,
                                    cel_atlas_t **atlas, cel_error_t *error);

/** Free @p atlas. @since 0.1 */
CEL_API void cel_atlas_destroy(cel_atlas_t *atlas);

/** The frame called @p name, or NULL with CEL_ERROR_NOT_FOUND in @p error. @since 0.1 */
CEL_API const cel_frame_t *cel_atlas_find(const cel_atlas_t *atlas, const char *name,
                                          cel_error_t *error);

CEL_END_DECLS

#endif
