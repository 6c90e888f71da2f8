/* Comparing two images. The default is exact: only colour under zero alpha is ignored. */
#ifndef CELTREE_DIFF_H
#define CELTREE_DIFF_H

#include <celtree/image.h>

CEL_BEGIN_DECLS

typedef struct cel_diff cel_diff_t;

/** What to excuse. A changed pixel counts as differing when none of these excuses it. */
typedef struct cel_diff_options {
    size_t size;
    /** Excuses a change of up to this many levels in each channel, alpha included: 0 to 255. */
    int tolerance;
    /** Excuses a pixel that lies on a smoothed edge in either image. */
    bool ignore_antialiasing;
    /** Excuses a change of up to this OKLab distance, where black to white is 1; 0 is off. */
    double threshold;
    /** Regions that are not compared. They may overlap, be empty or reach outside the images. */
    const cel_rect_t *ignored;
    size_t ignored_count;
    /** The differing pixels that still pass, as a count or from 0 to 100% of the area. */
    uint64_t max_pixels;
    double max_percent; /**< The larger of the two budgets applies. */
} cel_diff_options_t;

/** An exact comparison. @since 0.1 */
static inline cel_diff_options_t
cel_diff_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_diff_options_t);
}

/** Only the library creates these, and later versions may add fields. */
typedef struct cel_diff_result {
    bool passed; /**< Sizes and profiles are equal, and differing pixels are within the budget. */
    bool same_size;
    int width, height;  /**< The area compared: the larger width and the larger height. */
    uint64_t differing; /**< A pixel that only one image has counts too. */
    uint64_t excused;   /**< Changed pixels, outside the ignored regions, that do not count. */
    int max_delta;      /**< The largest change of a channel among the differing pixels. */
    cel_rect_t bounds;  /**< Around the differing pixels; all zeros if there are none. */
    /**
     * The same stored values would be shown as other colours. No option excuses this. An sRGB tag
     * against none, or one profile stored in two ways, is no change. @since 0.3
     */
    bool profile_changed;
    /** A change of profile, or one that only 16-bit samples show, in words; or "". @since 0.3 */
    char remark[192];
} cel_diff_result_t;

/**
 * Compare two images, aligned at their top left corners. Images that differ are no failure.
 * Stored values are compared, in 16 bits where a file had them; a part of a level counts as one.
 *
 * @param diff Receives a comparison that the caller owns. It keeps neither image.
 * @retval CEL_ERROR_ARGUMENT An option is out of range.
 * @retval CEL_ERROR_LIMIT The area compared is past 2^30 pixels.
 * @since 0.1
 */
CEL_API cel_status_t cel_diff_create(const cel_image_t *expected, const cel_image_t *actual,
                                     const cel_diff_options_t *options, cel_diff_t **diff,
                                     cel_error_t *error);

/** Free @p diff. @since 0.1 */
CEL_API void cel_diff_destroy(cel_diff_t *diff);

/** What the comparison found. @since 0.1 */
CEL_API const cel_diff_result_t *cel_diff_result(const cel_diff_t *diff);

/** The differing pixels inside @p region, which may reach outside the images. @since 0.1 */
CEL_API uint64_t cel_diff_count(const cel_diff_t *diff, cel_rect_t region);

/**
 * Draw the comparison over a pale grey copy of @p backdrop, usually the expected image: differing
 * pixels in red, excused ones in yellow and ignored regions in blue.
 *
 * @param picture Receives an opaque image of the area compared, which the caller owns.
 * @since 0.1
 */
CEL_API cel_status_t cel_diff_draw(const cel_diff_t *diff, const cel_image_t *backdrop,
                                   cel_image_t **picture, cel_error_t *error);

/**
 * That picture as a file, in less time and memory than encoding it afterwards.
 *
 * @param bytes Receives the file's content, which the caller owns.
 * @since 0.3
 */
CEL_API cel_status_t cel_diff_encode(const cel_diff_t *diff, const cel_image_t *backdrop,
                                     const cel_encode_options_t *options, cel_bytes_t *bytes,
                                     cel_error_t *error);

/**
 * Compare @p actual with the golden PNG at @p path. <celtree/check.h> wraps this for Check.
 *
 * A failure leaves NAME.actual.png and NAME.diff.png beside NAME.png, or in the folder that the
 * environment variable CELTREE_FAILURES names; a success removes them. With CELTREE_UPDATE=1, a
 * golden that would fail is written instead.
 *
 * @retval CEL_ERROR_DIFFERENT The message says by how much, and where the pictures are.
 * @retval CEL_ERROR_NOT_FOUND There is no golden yet.
 * @since 0.1
 */
CEL_API cel_status_t cel_image_verify(const cel_image_t *actual, const char *path,
                                      const cel_diff_options_t *options, cel_error_t *error);

CEL_END_DECLS

#endif
