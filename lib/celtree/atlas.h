/* Atlas descriptions: where each sprite lies in the images of a sheet. */
#ifndef CELTREE_ATLAS_H
#define CELTREE_ATLAS_H

#include <celtree/geom.h>

CEL_BEGIN_DECLS

/** Once read it does not change, so threads may share it. */
typedef struct cel_atlas cel_atlas_t;

/** The descriptions that can be written. All but Godot's and CSS can be read as well. */
typedef enum cel_atlas_format {
    CEL_ATLAS_JSON,       /**< TexturePacker's, with frames by name, for PixiJS. */
    CEL_ATLAS_JSON_ARRAY, /**< The same with frames in a list. */
    CEL_ATLAS_PHASER,     /**< Phaser's multiatlas, with its animations. */
    CEL_ATLAS_ASEPRITE,   /**< Aseprite's JSON, with tags. */
    CEL_ATLAS_PLIST,      /**< A Cocos property list, format 3. */
    CEL_ATLAS_LIBGDX,     /**< The text format of libGDX and Spine. */
    CEL_ATLAS_STARLING,   /**< The XML of Starling and Sparrow. */
    CEL_ATLAS_GODOT,      /**< A Godot 4 SpriteFrames resource. */
    CEL_ATLAS_CSS         /**< A class for each frame and animation. */
} cel_atlas_format_t;

/** The words by which a Godot or CSS description, in its second line, is known again. */
#define CEL_ATLAS_SIGNATURE "Written by celtree pack"

/** What stands in a description's place while its pages are being replaced. @since 0.2 */
#define CEL_ATLAS_UNFINISHED "celtree pack has not finished replacing this sheet; pack it again"

/** How a frame was turned to be stored. */
typedef enum cel_turn {
    CEL_TURN_NONE,
    CEL_TURN_CLOCKWISE,
    CEL_TURN_ANTICLOCKWISE
} cel_turn_t;

/** Distances in pixels inwards from the edges of an untrimmed sprite. @since 0.2 */
typedef struct cel_insets {
    int left, top, right, bottom;
} cel_insets_t;

/** What an artist attached to a slice or a tag. Each part is NULL if absent. @since 0.3 */
typedef struct cel_user_data {
    const char *text;
    const char *color;      /**< As "#rrggbbaa". */
    const char *properties; /**< A JSON object. */
} cel_user_data_t;

/**
 * A named box in one frame, such as a hitbox. Only the library creates these, and later versions
 * may add fields. @since 0.3
 */
typedef struct cel_frame_slice {
    const char *name;
    cel_rect_t bounds; /**< In the pixels of the upright, untrimmed sprite. */
    cel_rect_t center; /**< Of a nine-slice, from the corner of @p bounds. */
    cel_point_t pivot; /**< In pixels from the corner of @p bounds. */
    bool has_center, has_pivot;
    const cel_user_data_t *user_data; /**< NULL for none. */
} cel_frame_slice_t;

/** A named list of an atlas's frames. It belongs to the atlas. @since 0.3 */
typedef struct cel_animation cel_animation_t;

/** One sprite. Only the library creates these, and later versions may add fields. */
typedef struct cel_frame {
    const char *name;
    const char *image; /**< The path of its page, ready to open. */
    cel_rect_t region; /**< What it occupies there, so width and height swap when it is turned. */
    cel_turn_t turn;
    int left, top;     /**< The margins that trimming removed from the upright sprite. */
    int width, height; /**< The upright sprite's size before trimming. */
    size_t page;       /**< Counts from 0. Frames with one number have one image. */
    bool has_pivot;    /**< Whether the description gives a pivot. */
    cel_point_t pivot; /**< In fractions of the untrimmed size, from its top left corner. */
    double duration;   /**< In seconds; 0 when the description gives none. */
    /**
     * Mirror the trimmed picture once it is upright, then put it at @p left and @p top. A half turn
     * is both. @since 0.2
     */
    bool flip_x, flip_y;
    bool has_slice;       /**< Whether it is a nine-slice. @since 0.2 */
    bool has_padding;     /**< Whether a nine-slice says where its content goes. @since 0.2 */
    cel_insets_t slice;   /**< The borders that do not stretch. @since 0.2 */
    cel_insets_t padding; /**< Around the content; -1 for a side that is not given. @since 0.2 */
    double scale; /**< Pixels to a unit, as in `meta.scale`; 1 when none is given. @since 0.2 */
    bool is_premultiplied; /**< Its page stores colours multiplied by alpha. @since 0.3 */
    /**
     * For a sprite that was packed as a polygon, three corners for each triangle, in its page's
     * pixels. The rest of its region is not its own. @since 0.3
     */
    const cel_point_t *triangles;
    size_t triangle_count; /**< 0 for a rectangle. @since 0.3 */
    bool has_index;        /**< Its name ends in "_N", where N is its index in libGDX. @since 0.3 */
    const struct cel_slice_list *slices; /**< See cel_frame_slice(). @since 0.3 */
} cel_frame_t;

/**
 * Read an atlas description, with the pages that it links to. The format is told by content:
 * TexturePacker or Aseprite JSON, Cocos plist, Starling XML or libGDX. An Aseprite file is an
 * atlas too, of its frames, which are called "0", "1" and so on, and of its slices.
 *
 * Images are not read. A page's image is the one that it names if that exists, else that base name
 * beside the description, else the description's own name with ".png". A missing or different
 * extension, and a difference of case, are allowed for.
 *
 * Where different frames share a name, the others are called NAME~2, NAME~3 and so on, with the
 * number before any extension.
 *
 * @param atlas Receives an atlas that the caller owns.
 * @return On failure, a message with the file and the place in it.
 * @since 0.1
 */
CEL_API cel_status_t cel_atlas_load(const cel_context_t *context, const char *path,
                                    cel_atlas_t **atlas, cel_error_t *error);

/**
 * As cel_atlas_load(), from memory. No file is looked at, so linked pages are left out. @p path
 * names it in messages and gives the folder that its images are relative to.
 *
 * @since 0.1
 */
CEL_API cel_status_t cel_atlas_parse(const cel_context_t *context, const char *text, size_t size,
                                     const char *path, cel_atlas_t **atlas, cel_error_t *error);

/**
 * Read "json", "json-array", "phaser", "aseprite", "plist", "libgdx", "starling", "godot" or "css".
 *
 * @return false, leaving @p format alone, for any other name.
 * @since 0.1
 */
CEL_API bool cel_atlas_format_parse(const char *name, cel_atlas_format_t *format);

/** Its name for cel_atlas_format_parse(); NULL past the last format. It is static. @since 0.3 */
CEL_API const char *cel_atlas_format_name(cel_atlas_format_t format);

/** The extension of its files, such as ".json"; NULL for an unknown format. It is static. @since
 * 0.1 */
CEL_API const char *cel_atlas_format_extension(cel_atlas_format_t format);

/** Free @p atlas. @since 0.1 */
CEL_API void cel_atlas_destroy(cel_atlas_t *atlas);

/** How many frames @p atlas has. @since 0.1 */
CEL_API size_t cel_atlas_frame_count(const cel_atlas_t *atlas);

/** The frame at @p index, in the description's order, or NULL past the end. @since 0.1 */
CEL_API const cel_frame_t *cel_atlas_frame(const cel_atlas_t *atlas, size_t index);

/**
 * The frame called @p name, or NULL with CEL_ERROR_NOT_FOUND and the nearest name in @p error. A
 * libGDX region with an index is called NAME_INDEX.
 *
 * @since 0.1
 */
CEL_API const cel_frame_t *cel_atlas_find(const cel_atlas_t *atlas, const char *name,
                                          cel_error_t *error);

/** The slice of @p frame at @p index, or NULL past the last. @since 0.3 */
CEL_API const cel_frame_slice_t *cel_frame_slice(const cel_frame_t *frame, size_t index);

/**
 * The animation at @p index, or NULL past the last. In the plist, Starling and libGDX formats,
 * numbered names and indexes make looping animations.
 *
 * @since 0.3
 */
CEL_API const cel_animation_t *cel_atlas_animation_at(const cel_atlas_t *atlas, size_t index);

/**
 * The frame that @p animation shows at @p step, or NULL past the last. The steps spell out its
 * direction and its repeats.
 *
 * @since 0.3
 */
CEL_API const cel_frame_t *cel_atlas_step(const cel_atlas_t *atlas,
                                          const cel_animation_t *animation, size_t step);

/** Its name, which no other animation of its atlas has. @since 0.3 */
CEL_API const char *cel_animation_name(const cel_animation_t *animation);

/** Whether it starts again after its last step. @since 0.3 */
CEL_API bool cel_animation_loops(const cel_animation_t *animation);

/** That of its tag, or NULL. @since 0.3 */
CEL_API const cel_user_data_t *cel_animation_user_data(const cel_animation_t *animation);

CEL_END_DECLS

#endif
