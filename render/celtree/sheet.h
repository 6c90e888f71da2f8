/*
 * Sprite sheets. A packer collects images and rendered clips, and gives a sheet: pages, an atlas,
 * and the bytes of every file, all in memory. The same sprites give the same bytes, whatever the
 * order of adding them or the number of threads. Pages keep the sprites' stored values, and a
 * colour profile that all of them share. Sprites whose profiles differ are converted to sRGB.
 */
#ifndef CELTREE_SHEET_H
#define CELTREE_SHEET_H

#include <celtree/atlas.h>
#include <celtree/clip.h>
#include <celtree/renderer.h>

CEL_BEGIN_DECLS

/** It belongs to one thread at a time. */
typedef struct cel_packer cel_packer_t;

/** Once made it does not change, so threads may share it. */
typedef struct cel_sheet cel_sheet_t;

typedef struct cel_pack_options {
    size_t size;
    const cel_context_t *context; /**< Copied, but its root must outlive the packer. */
    cel_atlas_format_t format;
    int padding;  /**< Transparent pixels between sprites. */
    int extrude;  /**< How many times the edge of each trimmed sprite is repeated outwards. */
    int max_size; /**< The longest side of a page. More sprites go on more pages. */
    /** If above 0, equal cells in order of name, with nothing trimmed, turned or merged. */
    int grid_columns;
    bool trim;         /**< Leave out transparent margins. CSS sheets never do. */
    bool rotate;       /**< Turn sprites where that saves room. */
    bool power_of_two; /**< Both sides of each page are. */
    bool has_pivot;    /**< Give every frame @p pivot. */
    cel_point_t pivot; /**< In fractions of the untrimmed size, from its top left corner. */
    double scale;      /**< Scenes are drawn at it; images are resampled unless it is 1. */
    double fps;        /**< The rate of animations that have none of their own. */
    int jobs;          /**< Threads; 0 for one per core. */
    /** Hears of each finished file or frame of a call, one call at a time, on any thread. */
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
    /** Keep each page only as its PNG file, so that one page's pixels are in memory at a time.
     * @since 0.2 */
    bool files_only;
    /** Use @p fps even for clips and sprites that have durations of their own. @since 0.2 */
    bool fixed_rate;

    /* The rest are @since 0.3. Their strings must outlive the packer, and NULL ends each list. */

    /** The frames' names, such as "{path}": see docs/sprite-sheets.md. NULL keeps them as added. */
    const char *name_template;
    /** The file of a text template, which describes the sheet in place of @p format. */
    const char *template_file;
    const char *filter; /**< libGDX's, as "MIN,MAG" or one word for both, such as "Nearest". */
    const char *wrap;   /**< libGDX's: "none", "x", "y" or "xy". */
    /**
     * Up to 4 suffixes, such as "_n". The image hero_n.png is then a map for hero.png, and has the
     * same place on the further page SHEET_n.png.
     */
    const char *const *companions;
    /** Patterns for the layers and tags of Aseprite files to take, if not all, and to leave out. */
    const char *const *layers, *const *ignored_layers, *const *tags, *const *ignored_tags;
    int quality;        /**< Of WebP pages, from 1 to 100. At 0 or 100 nothing is lost. */
    int colors;         /**< If above 0, PNG pages have a palette of at most so many: 2 to 256. */
    int multiple_of;    /**< If above 0, both sides of each page are. */
    bool premultiply;   /**< Multiply the pages' colours by alpha. */
    bool no_animations; /**< Numbered stills make no animation, and have no index in libGDX. */
    bool split_layers;  /**< Each layer of an Aseprite file gives frames of its own. */
    bool slices_only;   /**< An Aseprite file that has slices gives only those. */
} cel_pack_options_t;

/** JSON, trimmed, 2 px of padding, pages of at most 4096 px, scale 1, 24 fps. @since 0.1 */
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

/**
 * Create a packer with no sprites.
 *
 * @param packer Receives a packer that the caller owns.
 * @retval CEL_ERROR_ARGUMENT An option is out of range, or the format cannot have turned frames.
 * @retval CEL_ERROR_LIMIT The page size is past the side limit.
 * @since 0.1
 */
CEL_API cel_status_t cel_packer_create(const cel_pack_options_t *options, cel_packer_t **packer,
                                       cel_error_t *error);

/** Free @p packer. Its sheets outlive it. @since 0.1 */
CEL_API void cel_packer_destroy(cel_packer_t *packer);

/**
 * Add a copy of @p image as the frame @p name. Names that differ only in a number before any
 * extension, such as "run_1.png" and "run_10.png", make a looping animation, here "run". The
 * number may be in brackets, and may come before a scale such as "@2x".
 *
 * @retval CEL_ERROR_ARGUMENT The name is empty, is not UTF-8 or holds a control character.
 * @retval CEL_ERROR_LIMIT The sprite cannot fit on a page, or the packer is past a limit.
 * @since 0.1
 */
CEL_API cel_status_t cel_packer_add_image(cel_packer_t *packer, const char *name,
                                          const cel_image_t *image, cel_error_t *error);

/** The order in which an animation plays its frames. @since 0.3 */
typedef enum cel_play_order {
    CEL_PLAY_FORWARD,
    CEL_PLAY_REVERSE,
    CEL_PLAY_PINGPONG,
    CEL_PLAY_PINGPONG_REVERSE
} cel_play_order_t;

/** What is said of one sprite. Lengths are in the pixels of its image. @since 0.3 */
typedef struct cel_sprite_options {
    size_t size;
    /** Each says that the field of its name is given. */
    bool has_pivot, has_borders, has_padding, has_trim, has_extrude;
    bool trim;
    int extrude;
    cel_point_t pivot;    /**< In fractions of the untrimmed size, from its top left corner. */
    cel_insets_t borders; /**< Of a nine-slice, which is never trimmed. */
    cel_insets_t padding; /**< Around a nine-slice's content. */
    double scale;         /**< If above 0, multiplies the packer's. */
    double duration;      /**< In seconds, if above 0. */
    /** If above 0, the image is cut into frames of this size: NAME_0000.png onwards, by rows. */
    int cell_width, cell_height;
    int cell_spacing, cell_margin; /**< Pixels between the cells, and around them all. */
    /** If not NULL, the sprite is the next frame of this animation. A rule cannot give it. */
    const char *animation;
    cel_play_order_t order; /**< Of the animation, as its first frame gives it. */
    int repeats;            /**< Likewise: how often it plays, or 0 for ever. */
} cel_sprite_options_t;

/** Options that say nothing. @since 0.3 */
static inline cel_sprite_options_t
cel_sprite_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_sprite_options_t);
}

/**
 * As cel_packer_add_image(), with options that count for more than the packer's and its rules.
 *
 * @retval CEL_ERROR_ARGUMENT An option is out of range, or does not fit the image.
 * @since 0.3
 */
CEL_API cel_status_t cel_packer_add_sprite(cel_packer_t *packer, const char *name,
                                           const cel_image_t *image,
                                           const cel_sprite_options_t *options, cel_error_t *error);

/**
 * Give @p options to each sprite that is added from now on, if its name or its file matches
 * @p glob, as in .gitignore. A later rule counts for more than an earlier one.
 *
 * @retval CEL_ERROR_ARGUMENT An option is out of range.
 * @since 0.3
 */
CEL_API cel_status_t cel_packer_add_rule(cel_packer_t *packer, const char *glob,
                                         const cel_sprite_options_t *options, cel_error_t *error);

/**
 * Read @p count image files on all jobs, and add each under its name. A file from
 * cel_atlas_unpack() brings its pivot, duration, tags, scale, and nine-slice borders and padding.
 * An Android nine-patch, NAME.9.png, is NAME.png with the borders and padding of its guides. An
 * animated GIF, PNG or WebP is the animation NAME, with the frames NAME_0000.png onwards.
 *
 * @return As cel_image_load() and cel_packer_add_image().
 * @since 0.1
 */
CEL_API cel_status_t cel_packer_add_files(cel_packer_t *packer, const char *const *names,
                                          const char *const *paths, size_t count,
                                          cel_error_t *error);

/**
 * Add every frame of an existing sheet under its own name, with its pivot, duration, borders and
 * padding, and the sheet's animations.
 *
 * @return As cel_image_load(), cel_frame_extract() and cel_packer_add_image().
 * @since 0.2
 */
CEL_API cel_status_t cel_packer_add_atlas(cel_packer_t *packer, const cel_atlas_t *atlas,
                                          cel_error_t *error);

/**
 * Render @p clip as the animation @p name, whose frames are NAME_0000.png and so on, and leave the
 * scene at rest. With a NULL @p clip, render the scene as it stands as the one frame NAME.png.
 *
 * The packer's scale multiplies that of @p options. Unless the packer has a pivot, it is the
 * frame's centre or, with a node in @p options, where that node's origin is at rest. A scene
 * from an Aseprite file has the pivots and nine-slice borders of its slices instead.
 *
 * @return As cel_render_frames() and cel_packer_add_image().
 * @since 0.1
 */
CEL_API cel_status_t cel_packer_add_scene(cel_packer_t *packer, const char *name,
                                          cel_renderer_t *renderer, cel_scene_t *scene,
                                          cel_clip_t *clip, const cel_render_options_t *options,
                                          cel_error_t *error);

/**
 * As cel_packer_add_scene() for cel_scene_timeline(), in its own frames; one frame alone is
 * NAME.png. An Aseprite file's tags become animations of those frames, and its slices become the
 * sprites NAME/SLICE.png. In a file of several frames only nine-slices do.
 *
 * @param tag_prefix Goes before the name of each tag, such as "hero/" or "".
 * @retval CEL_ERROR_ARGUMENT The scene has no timeline.
 * @since 0.2
 */
CEL_API cel_status_t cel_packer_add_timeline(cel_packer_t *packer, const char *name,
                                             const char *tag_prefix, cel_renderer_t *renderer,
                                             cel_scene_t *scene,
                                             const cel_render_options_t *options,
                                             cel_error_t *error);

/**
 * Find the region that holds the node of @p options in every frame of every clip of @p scene, and
 * leave the scene at rest. As the region of the options of cel_packer_add_scene(), it gives all the
 * clips one size and one origin.
 *
 * @retval CEL_ERROR_LIMIT The clips are past the limit on frames.
 * @return Otherwise as cel_render_ink().
 * @since 0.1
 */
CEL_API cel_status_t cel_packer_measure_clips(cel_packer_t *packer, cel_renderer_t *renderer,
                                              cel_scene_t *scene,
                                              const cel_render_options_t *options,
                                              cel_rect_t *region, cel_error_t *error);

/**
 * Lay out, paint and describe the sprites so far.
 *
 * @param name The first page's file, without a folder. After "sheet.png" comes "sheet-1.png".
 * A name that ends in ".webp" gives WebP pages.
 * @param sheet Receives a sheet that the caller owns.
 * @retval CEL_ERROR_ARGUMENT There are no sprites, two have one name, or the format cannot hold a
 * name.
 * @retval CEL_ERROR_LIMIT A row of the grid cannot fit on a page, or the pages are past the memory
 * limit.
 * @since 0.1
 */
CEL_API cel_status_t cel_packer_pack(cel_packer_t *packer, const char *name, cel_sheet_t **sheet,
                                     cel_error_t *error);

/** Free @p sheet. @since 0.1 */
CEL_API void cel_sheet_destroy(cel_sheet_t *sheet);

/** Only the library creates these, and later versions may add fields. */
typedef struct cel_sheet_page {
    const char *name;
    const cel_image_t *image; /**< NULL if the packer had @p files_only. */
    double occupancy;  /**< The share of it, from 0 to 1, in the rectangles of its sprites. */
    int width, height; /**< @since 0.2 */
    /** The suffix of a page of companion maps, or NULL. Those follow the rest. @since 0.3 */
    const char *companion;
} cel_sheet_page_t;

/** The page at @p index, or NULL past the end. @since 0.1 */
CEL_API const cel_sheet_page_t *cel_sheet_page(const cel_sheet_t *sheet, size_t index);

/** Where each frame lies. It belongs to the sheet. @since 0.1 */
CEL_API const cel_atlas_t *cel_sheet_atlas(const cel_sheet_t *sheet);

/** Only the library creates these, and later versions may add fields. */
typedef struct cel_sheet_file {
    const char *name; /**< Without a folder. */
    const char *data;
    size_t size;
} cel_sheet_file_t;

/** The file at @p index, or NULL past the end: the pages, then the descriptions. @since 0.1
 */
CEL_API const cel_sheet_file_t *cel_sheet_file(const cel_sheet_t *sheet, size_t index);

/**
 * Write the files of @p count sheets into @p folder, all or none. No old file is touched until
 * every new one is on disk. A kill while they are renamed leaves CEL_ATLAS_UNFINISHED in place of
 * the descriptions, which cel_atlas_load() then reports. Then remove the later pages that celtree
 * wrote for an earlier and longer sheet, with their descriptions. A file that has the right bytes
 * already is left alone.
 *
 * @retval CEL_ERROR_IO A file would replace one that the packer has read, a page would replace
 * anything but a page, or a description anything but a description. Nothing is written.
 * @return Otherwise as cel_file_write().
 * @since 0.2
 */
CEL_API cel_status_t cel_sheets_save(const cel_sheet_t *const *sheets, size_t count,
                                     const char *folder, cel_error_t *error);

/** How a file on disk differs from a sheet. Later versions may add values. @since 0.3 */
typedef enum cel_sheet_state {
    CEL_SHEET_MISSING,
    CEL_SHEET_STALE,
    CEL_SHEET_LEFT_OVER,     /**< It is a page of an earlier and longer sheet. */
    CEL_SHEET_OLDER_EDITION, /**< Its scenes were drawn in an older edition. */
    CEL_SHEET_IMPROVABLE     /**< An older release packed the same sprites. It passes the check. */
} cel_sheet_state_t;

/** Only the library creates these, and later versions may add fields. @since 0.3 */
typedef struct cel_sheet_finding {
    const char *path;
    cel_sheet_state_t state;
    const char *text; /**< The state in words, such as "stale". */
} cel_sheet_finding_t;

typedef void (*cel_sheet_listener_t)(void *data, const cel_sheet_finding_t *finding);

/**
 * Compare @p sheet with its files in @p folder, and write nothing.
 *
 * @param hear Hears of each file that differs. May be NULL.
 * @retval CEL_ERROR_DIFFERENT The sheet must be saved again. The message names the first file.
 * @retval CEL_ERROR_IO One of its files is an input.
 * @retval CEL_ERROR_FORMAT A page was drawn in an edition newer than CEL_EDITION.
 * @since 0.3
 */
CEL_API cel_status_t cel_sheet_check(const cel_sheet_t *sheet, const char *folder,
                                     cel_sheet_listener_t hear, void *data, cel_error_t *error);

/**
 * Tell a sheet's description, in any format and even an unfinished one, from other files. It fails
 * only when out of memory.
 *
 * @since 0.3
 */
CEL_API cel_status_t cel_sheet_is_description(const char *path, bool *is, cel_error_t *error);

/** A sheet on disk, by which to leave its pages out of a folder of sprites. @since 0.3 */
typedef struct cel_stored_sheet cel_stored_sheet_t;

/**
 * @param path The first page, which need not exist. Its descriptions are read once, when needed.
 * @param stored Receives an object that the caller owns, for one thread at a time.
 * @since 0.3
 */
CEL_API cel_status_t cel_stored_sheet_open(const char *path, cel_stored_sheet_t **stored,
                                           cel_error_t *error);

/** Free @p stored. @since 0.3 */
CEL_API void cel_stored_sheet_destroy(cel_stored_sheet_t *stored);

/**
 * Whether the descriptions of @p stored name @p page. Unlike cel_sheet_page_number(), this holds
 * after an optimiser has rewritten the page. It fails only when out of memory.
 *
 * @since 0.3
 */
CEL_API cel_status_t cel_stored_sheet_has_page(cel_stored_sheet_t *stored, const char *page,
                                               bool *has, cel_error_t *error);

/**
 * Tell a sheet's PNG from other files.
 *
 * @return Which page it was packed as, from 0, or -1 if it is not from a packer or cannot be read.
 * @since 0.1
 */
CEL_API int cel_sheet_page_number(const char *path);

/**
 * The edition in which the scenes on a sheet's PNG were drawn, which may be past CEL_EDITION. It
 * is 1 if the file names none, or cannot be read.
 *
 * @since 0.2
 */
CEL_API int cel_sheet_page_edition(const char *path);

/**
 * Cut @p frame out of the image of its @p page, upright and at its untrimmed size.
 *
 * @param sprite Receives an image that the caller owns.
 * @retval CEL_ERROR_FORMAT The frame reaches outside the page.
 * @since 0.1
 */
CEL_API cel_status_t cel_frame_extract(const cel_context_t *context, const cel_frame_t *frame,
                                       const cel_image_t *page, cel_image_t **sprite,
                                       cel_error_t *error);

typedef struct cel_unpack_options {
    size_t size;
    const cel_context_t *context;
    int jobs; /**< Threads; 0 for one per core. */
    /** Hears of each file written, one call at a time, on any thread. */
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
} cel_unpack_options_t;

/** The default context, on all cores. @since 0.1 */
static inline cel_unpack_options_t
cel_unpack_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_unpack_options_t);
}

/**
 * Write each frame to a PNG file of its name in @p folder, adding ".png" where the name lacks it.
 * Nothing is written outside: a name loses any leading slash and ".." steps. Its pivot,
 * duration, tags, scale, borders and padding go in a text chunk of its file.
 *
 * @retval CEL_ERROR_IO Two frames would be one file, or one would replace an input or pass through
 * a symbolic link. Nothing is written.
 * @return Otherwise as cel_image_load(), cel_frame_extract() and cel_file_write(). No file is
 * replaced until all are on disk.
 * @since 0.1
 */
CEL_API cel_status_t cel_atlas_unpack(const cel_atlas_t *atlas, const char *folder,
                                      const cel_unpack_options_t *options, cel_error_t *error);

CEL_END_DECLS

#endif
