/* The fonts that a renderer's canvases share. */
#ifndef CELTREE_FONT_H
#define CELTREE_FONT_H

#include <celtree/renderer.h>

CEL_BEGIN_DECLS

/** A font, as CSS's @font-face describes one. A descriptor that is NULL is read from the font. */
typedef struct cel_font_source {
    size_t size;      /**< sizeof (cel_font_source_t) */
    const char *path; /**< A file, which is read at once; or NULL for `data`. */
    const void *data; /**< The bytes of a font file, which are copied. */
    size_t data_size;
    const char *family;
    const char *weight;        /**< Such as "bold", "300" or "100 900". */
    const char *style;         /**< "normal", "italic" or "oblique". */
    const char *stretch;       /**< Such as "condensed", "80%" or "75% 125%". */
    const char *unicode_range; /**< Such as "U+0-7F, U+4??". */
} cel_font_source_t;

/**
 * Give the canvases of @p renderer a font. @p id, which may be NULL, gets a number above 0 for
 * cel_canvas_remove_font(). Adding the same font again gives the same number.
 *
 * @retval CEL_ERROR_FORMAT It is not a font.
 * @retval CEL_ERROR_ARGUMENT A descriptor cannot be read.
 * @since 0.3
 */
CEL_API cel_status_t cel_canvas_add_font(cel_renderer_t *renderer, const cel_font_source_t *source,
                                         uint64_t *id, cel_error_t *error);

/** Undo one cel_canvas_add_font(). False if no font has that @p id. @since 0.3 */
CEL_API bool cel_canvas_remove_font(cel_renderer_t *renderer, uint64_t id);

/** Where a font comes from, in the order in which a family is looked for. */
typedef enum cel_font_origin {
    CEL_FONT_OWN,
    CEL_FONT_BUILT_IN,
    CEL_FONT_MACHINE
} cel_font_origin_t;

/** One face of a family. Only the library creates these; later versions may add fields. */
typedef struct cel_font_info {
    const char *family;
    double weight[2];  /**< The least and the most, from 1 to 1000. */
    double stretch[2]; /**< The least and the most, in percent. */
    bool italic;
    uint64_t id; /**< As cel_canvas_add_font() gave it, or 0. */
} cel_font_info_t;

/** @p face lasts until the call returns. It must not add or remove a font. */
typedef void (*cel_font_visitor_t)(void *data, const cel_font_info_t *face);

/** Call @p visit for each face of one @p origin. @since 0.3 */
CEL_API cel_status_t cel_canvas_list_fonts(cel_renderer_t *renderer, cel_font_origin_t origin,
                                           cel_font_visitor_t visit, void *data,
                                           cel_error_t *error);

CEL_END_DECLS

#endif
