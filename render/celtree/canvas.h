/*
 * The HTML standard's CanvasRenderingContext2D, with a function for each member. A draw becomes a
 * node of a scene, and is painted when pixels are wanted. A canvas belongs to one thread at a time.
 *
 * What the standard ignores is ignored: a number that is not finite or is out of range, or text
 * that does not parse. What it refuses gives a status, and cel_canvas_message() says why:
 *
 *   CEL_ERROR_ARGUMENT   IndexSizeError, or RangeError from cel_canvas_round_rect()
 *   CEL_ERROR_FORMAT     SyntaxError
 *   CEL_ERROR_NOT_FOUND  InvalidStateError
 *   CEL_ERROR_LIMIT      RangeError, as is CEL_ERROR_MEMORY
 *
 * Text that a getter gives is serialised as the standard says, and lasts until the next call.
 */
#ifndef CELTREE_CANVAS_H
#define CELTREE_CANVAS_H

#include <celtree/path.h>
#include <celtree/renderer.h>

CEL_BEGIN_DECLS

typedef struct cel_canvas cel_canvas_t;

/** Pixels to draw, which never change. It is counted, and any canvas or thread may use it. */
typedef struct cel_bitmap cel_bitmap_t;

/** A CanvasGradient or a CanvasPattern. It is counted, and any canvas of one thread may use it. */
typedef struct cel_canvas_paint cel_canvas_paint_t;

typedef enum cel_fill_rule {
    CEL_NONZERO,
    CEL_EVENODD
} cel_fill_rule_t;

/* The canvas */

typedef struct cel_canvas_options {
    size_t size;
    const cel_context_t *context; /**< Limits and warnings. It is copied. */
    /** Shares fonts and shaped text among canvases, and must outlive them. NULL for one's own. */
    cel_renderer_t *renderer;
    /** Past this many nodes, old draws are flattened into a picture; 0 for 32,768. */
    uint64_t max_nodes;
    /** The same for the bytes of the paths and pictures that they hold; 0 for 64 MB. */
    uint64_t max_bytes;
    int jobs;    /**< Threads; 0 for one per core. Pixels do not depend on it. */
    bool opaque; /**< The standard's `alpha: false`: clear pixels are black. */
    /**
     * Once they are painted, draws that weigh more than this many times the canvas's pixels are
     * kept only as those pixels, unless a label is set. 0 keeps them, as golden tests and vector
     * files need. @since 0.3
     */
    double max_kept_sizes;
} cel_canvas_options_t;

/** A transparent canvas with a renderer of its own, on all cores. @since 0.2 */
static inline cel_canvas_options_t
cel_canvas_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_canvas_options_t);
}

/**
 * Create a canvas. A side may be 0. No pixels are allocated until they are painted.
 *
 * @param canvas Receives a canvas that the caller owns.
 * @retval CEL_ERROR_ARGUMENT A side is negative.
 * @retval CEL_ERROR_LIMIT It is past the side or memory limit.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_create(int width, int height, const cel_canvas_options_t *options,
                                       cel_canvas_t **canvas, cel_error_t *error);

/** Free @p canvas. Bitmaps and paints that came from it stay valid. @since 0.2 */
CEL_API void cel_canvas_destroy(cel_canvas_t *canvas);

/** Why the last call on @p canvas that failed did so. @since 0.2 */
CEL_API const char *cel_canvas_message(const cel_canvas_t *canvas);

/** The width in pixels. @since 0.2 */
CEL_API int cel_canvas_width(const cel_canvas_t *canvas);

/** The height in pixels. @since 0.2 */
CEL_API int cel_canvas_height(const cel_canvas_t *canvas);

/** Set the size, and reset the canvas. @return As cel_canvas_create(). @since 0.2 */
CEL_API cel_status_t cel_canvas_set_size(cel_canvas_t *canvas, int width, int height);

/** Whether clear pixels are black; changing that resets the canvas. @since 0.2 */
CEL_API void cel_canvas_set_opaque(cel_canvas_t *canvas, bool opaque);

/** The options in force, with their defaults filled in. @since 0.2 */
CEL_API const cel_canvas_options_t *cel_canvas_get_context_attributes(const cel_canvas_t *canvas);

/** False: the pixels are in ordinary memory, which is never taken away. @since 0.2 */
CEL_API bool cel_canvas_is_context_lost(const cel_canvas_t *canvas);

/** Roughly the bytes that its pixels and recorded draws take. It costs nothing. @since 0.2 */
CEL_API size_t cel_canvas_memory(const cel_canvas_t *canvas);

/* State */

/** Push the state. @retval CEL_ERROR_LIMIT 65,536 are saved already. @since 0.2 */
CEL_API cel_status_t cel_canvas_save(cel_canvas_t *canvas);

/** Pop the state, if one is saved. @since 0.2 */
CEL_API void cel_canvas_restore(cel_canvas_t *canvas);

/** Clear the pixels, the path and the saved states, and restore every default. @since 0.2 */
CEL_API void cel_canvas_reset(cel_canvas_t *canvas);

/** Scale what is drawn from now on. @since 0.2 */
CEL_API void cel_canvas_scale(cel_canvas_t *canvas, double x, double y);

/** Turn it clockwise. @since 0.2 */
CEL_API void cel_canvas_rotate(cel_canvas_t *canvas, double radians);

/** Move it. @since 0.2 */
CEL_API void cel_canvas_translate(cel_canvas_t *canvas, double x, double y);

/** Multiply the transform by a matrix. @since 0.2 */
CEL_API void cel_canvas_transform(cel_canvas_t *canvas, double a, double b, double c, double d,
                                  double e, double f);

/** Replace the transform. @since 0.2 */
CEL_API void cel_canvas_set_transform(cel_canvas_t *canvas, double a, double b, double c, double d,
                                      double e, double f);

/** Make the transform the identity. @since 0.2 */
CEL_API void cel_canvas_reset_transform(cel_canvas_t *canvas);

/** The transform. @since 0.2 */
CEL_API cel_matrix_t cel_canvas_get_transform(const cel_canvas_t *canvas);

/* Attributes */

/** From 0 to 1. @since 0.2 */
CEL_API void cel_canvas_set_global_alpha(cel_canvas_t *canvas, double value);

/** `globalAlpha`. @since 0.2 */
CEL_API double cel_canvas_global_alpha(const cel_canvas_t *canvas);

/** "source-over", "clear", or a scene's `blend`. @since 0.2 */
CEL_API void cel_canvas_set_global_composite_operation(cel_canvas_t *canvas, const char *value);

/** `globalCompositeOperation`. @since 0.2 */
CEL_API const char *cel_canvas_global_composite_operation(const cel_canvas_t *canvas);

/** "none", or CSS filter functions. @since 0.2 */
CEL_API void cel_canvas_set_filter(cel_canvas_t *canvas, const char *value);

/** `filter`. @since 0.2 */
CEL_API const char *cel_canvas_filter(const cel_canvas_t *canvas);

/** False takes the nearest pixel. @since 0.2 */
CEL_API void cel_canvas_set_image_smoothing_enabled(cel_canvas_t *canvas, bool value);

/** `imageSmoothingEnabled`. @since 0.2 */
CEL_API bool cel_canvas_image_smoothing_enabled(const cel_canvas_t *canvas);

/** "low", "medium" or "high". @since 0.2 */
CEL_API void cel_canvas_set_image_smoothing_quality(cel_canvas_t *canvas, const char *value);

/** `imageSmoothingQuality`. @since 0.2 */
CEL_API const char *cel_canvas_image_smoothing_quality(const cel_canvas_t *canvas);

/** A CSS colour. @since 0.2 */
CEL_API void cel_canvas_set_fill_style(cel_canvas_t *canvas, const char *value);

/** `fillStyle`, or NULL if it is a gradient or pattern. @since 0.2 */
CEL_API const char *cel_canvas_fill_style(cel_canvas_t *canvas);

/** A CSS colour. @since 0.2 */
CEL_API void cel_canvas_set_stroke_style(cel_canvas_t *canvas, const char *value);

/** `strokeStyle`, or NULL if it is a gradient or pattern. @since 0.2 */
CEL_API const char *cel_canvas_stroke_style(cel_canvas_t *canvas);

/** Above 0. @since 0.2 */
CEL_API void cel_canvas_set_line_width(cel_canvas_t *canvas, double value);

/** `lineWidth`. @since 0.2 */
CEL_API double cel_canvas_line_width(const cel_canvas_t *canvas);

/** node-canvas's: "none" gives hard edges, and "default", "gray" and "subpixel" do not. @since 0.3
 */
CEL_API void cel_canvas_set_antialias(cel_canvas_t *canvas, const char *value);

/** `antialias`. @since 0.3 */
CEL_API const char *cel_canvas_antialias(const cel_canvas_t *canvas);

/** "butt", "round" or "square". @since 0.2 */
CEL_API void cel_canvas_set_line_cap(cel_canvas_t *canvas, const char *value);

/** `lineCap`. @since 0.2 */
CEL_API const char *cel_canvas_line_cap(const cel_canvas_t *canvas);

/** "miter", "round" or "bevel". @since 0.2 */
CEL_API void cel_canvas_set_line_join(cel_canvas_t *canvas, const char *value);

/** `lineJoin`. @since 0.2 */
CEL_API const char *cel_canvas_line_join(const cel_canvas_t *canvas);

/** Above 0. @since 0.2 */
CEL_API void cel_canvas_set_miter_limit(cel_canvas_t *canvas, double value);

/** `miterLimit`. @since 0.2 */
CEL_API double cel_canvas_miter_limit(const cel_canvas_t *canvas);

/** How far into the dashes a stroke starts. @since 0.2 */
CEL_API void cel_canvas_set_line_dash_offset(cel_canvas_t *canvas, double value);

/** `lineDashOffset`. @since 0.2 */
CEL_API double cel_canvas_line_dash_offset(const cel_canvas_t *canvas);

/** A CSS colour. @since 0.2 */
CEL_API void cel_canvas_set_shadow_color(cel_canvas_t *canvas, const char *value);

/** `shadowColor`. @since 0.2 */
CEL_API const char *cel_canvas_shadow_color(cel_canvas_t *canvas);

/** At least 0, in pixels. @since 0.2 */
CEL_API void cel_canvas_set_shadow_blur(cel_canvas_t *canvas, double value);

/** `shadowBlur`. @since 0.2 */
CEL_API double cel_canvas_shadow_blur(const cel_canvas_t *canvas);

/** In pixels, whatever the transform. @since 0.2 */
CEL_API void cel_canvas_set_shadow_offset_x(cel_canvas_t *canvas, double value);

/** `shadowOffsetX`. @since 0.2 */
CEL_API double cel_canvas_shadow_offset_x(const cel_canvas_t *canvas);

/** In pixels, whatever the transform. @since 0.2 */
CEL_API void cel_canvas_set_shadow_offset_y(cel_canvas_t *canvas, double value);

/** `shadowOffsetY`. @since 0.2 */
CEL_API double cel_canvas_shadow_offset_y(const cel_canvas_t *canvas);

/** CSS's font shorthand. @since 0.2 */
CEL_API void cel_canvas_set_font(cel_canvas_t *canvas, const char *value);

/** `font`. @since 0.2 */
CEL_API const char *cel_canvas_font(const cel_canvas_t *canvas);

/** "start", "end", "left", "right" or "center". @since 0.2 */
CEL_API void cel_canvas_set_text_align(cel_canvas_t *canvas, const char *value);

/** `textAlign`. @since 0.2 */
CEL_API const char *cel_canvas_text_align(const cel_canvas_t *canvas);

/** "alphabetic", "top", "hanging", "middle", "ideographic" or "bottom". @since 0.2 */
CEL_API void cel_canvas_set_text_baseline(cel_canvas_t *canvas, const char *value);

/** `textBaseline`. @since 0.2 */
CEL_API const char *cel_canvas_text_baseline(const cel_canvas_t *canvas);

/** "inherit", "ltr" or "rtl". @since 0.2 */
CEL_API void cel_canvas_set_direction(cel_canvas_t *canvas, const char *value);

/** `direction`. @since 0.2 */
CEL_API const char *cel_canvas_direction(const cel_canvas_t *canvas);

/** "inherit", or a language tag such as "tr". @since 0.2 */
CEL_API void cel_canvas_set_lang(cel_canvas_t *canvas, const char *value);

/** `lang`. @since 0.2 */
CEL_API const char *cel_canvas_lang(const cel_canvas_t *canvas);

/** A CSS length, such as "2px". @since 0.2 */
CEL_API void cel_canvas_set_letter_spacing(cel_canvas_t *canvas, const char *value);

/** `letterSpacing`. @since 0.2 */
CEL_API const char *cel_canvas_letter_spacing(const cel_canvas_t *canvas);

/** A CSS length. @since 0.2 */
CEL_API void cel_canvas_set_word_spacing(cel_canvas_t *canvas, const char *value);

/** `wordSpacing`. @since 0.2 */
CEL_API const char *cel_canvas_word_spacing(const cel_canvas_t *canvas);

/** "auto", "normal" or "none". @since 0.2 */
CEL_API void cel_canvas_set_font_kerning(cel_canvas_t *canvas, const char *value);

/** `fontKerning`. @since 0.2 */
CEL_API const char *cel_canvas_font_kerning(const cel_canvas_t *canvas);

/** From "ultra-condensed" to "ultra-expanded". @since 0.2 */
CEL_API void cel_canvas_set_font_stretch(cel_canvas_t *canvas, const char *value);

/** `fontStretch`. @since 0.2 */
CEL_API const char *cel_canvas_font_stretch(const cel_canvas_t *canvas);

/** "normal", "small-caps", or another of CSS's. @since 0.2 */
CEL_API void cel_canvas_set_font_variant_caps(cel_canvas_t *canvas, const char *value);

/** `fontVariantCaps`. @since 0.2 */
CEL_API const char *cel_canvas_font_variant_caps(const cel_canvas_t *canvas);

/** "auto", "optimizeSpeed", "optimizeLegibility" or "geometricPrecision". @since 0.2 */
CEL_API void cel_canvas_set_text_rendering(cel_canvas_t *canvas, const char *value);

/** `textRendering`. @since 0.2 */
CEL_API const char *cel_canvas_text_rendering(const cel_canvas_t *canvas);

/** Set the dashes. @retval CEL_ERROR_LIMIT There are more than 256 lengths. @since 0.2 */
CEL_API cel_status_t cel_canvas_set_line_dash(cel_canvas_t *canvas, const double *lengths,
                                              size_t count);

/** The dashes, of which there are an even @p count. @since 0.2 */
CEL_API const double *cel_canvas_get_line_dash(const cel_canvas_t *canvas, size_t *count);

/* Colours, gradients and patterns */

/** Set `fillStyle` to a colour. @since 0.2 */
CEL_API void cel_canvas_set_fill_color(cel_canvas_t *canvas, cel_color_t color);

/** Set `strokeStyle` to a colour. @since 0.2 */
CEL_API void cel_canvas_set_stroke_color(cel_canvas_t *canvas, cel_color_t color);

/** Set `fillStyle` to @p paint, which is retained. Each draw takes it as it is then. @since 0.2 */
CEL_API void cel_canvas_set_fill_paint(cel_canvas_t *canvas, cel_canvas_paint_t *paint);

/** The same for `strokeStyle`. @since 0.2 */
CEL_API void cel_canvas_set_stroke_paint(cel_canvas_t *canvas, cel_canvas_paint_t *paint);

/** `fillStyle`, or NULL if it is a colour. @since 0.2 */
CEL_API cel_canvas_paint_t *cel_canvas_fill_paint(const cel_canvas_t *canvas);

/** `strokeStyle`, or NULL if it is a colour. @since 0.2 */
CEL_API cel_canvas_paint_t *cel_canvas_stroke_paint(const cel_canvas_t *canvas);

/**
 * Create a gradient with no stops.
 *
 * @param paint Receives a paint that the caller releases.
 * @retval CEL_ERROR_ARGUMENT A number is not finite, or a radius is negative.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_create_linear_gradient(cel_canvas_t *canvas, double x0, double y0,
                                                       double x1, double y1,
                                                       cel_canvas_paint_t **paint);

/** The same between two circles. @since 0.2 */
CEL_API cel_status_t cel_canvas_create_radial_gradient(cel_canvas_t *canvas, double x0, double y0,
                                                       double r0, double x1, double y1, double r1,
                                                       cel_canvas_paint_t **paint);

/** The same around a point. @since 0.2 */
CEL_API cel_status_t cel_canvas_create_conic_gradient(cel_canvas_t *canvas, double start_angle,
                                                      double x, double y,
                                                      cel_canvas_paint_t **paint);

/**
 * Create a pattern. @p repetition is "repeat", "repeat-x", "repeat-y" or "no-repeat"; "" and NULL
 * are the first.
 *
 * @param paint Receives a paint that the caller releases.
 * @retval CEL_ERROR_FORMAT @p repetition is none of these.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_create_pattern(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                               const char *repetition, cel_canvas_paint_t **paint);

/**
 * Add a stop to a gradient.
 *
 * @retval CEL_ERROR_ARGUMENT @p offset is not from 0 to 1, or @p paint is a pattern.
 * @retval CEL_ERROR_FORMAT @p color is not a CSS colour.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_paint_add_color_stop(cel_canvas_paint_t *paint, double offset,
                                                     const char *color, cel_error_t *error);

/** Place a pattern, or a gradient, within the space of what it paints. @since 0.2 */
CEL_API void cel_canvas_paint_set_transform(cel_canvas_paint_t *paint, cel_matrix_t matrix);

/** Add an owner. @since 0.2 */
CEL_API void cel_canvas_paint_retain(cel_canvas_paint_t *paint);

/** Remove an owner; the last one frees it. @since 0.2 */
CEL_API void cel_canvas_paint_release(cel_canvas_paint_t *paint);

/* The current path. These are the functions of <celtree/path.h>, under the transform. */

/** Empty the path. @since 0.2 */
CEL_API void cel_canvas_begin_path(cel_canvas_t *canvas);

/** As cel_path_close(). @since 0.2 */
CEL_API void cel_canvas_close_path(cel_canvas_t *canvas);

/** As cel_path_move_to(). @since 0.2 */
CEL_API void cel_canvas_move_to(cel_canvas_t *canvas, double x, double y);

/** As cel_path_line_to(). @since 0.2 */
CEL_API void cel_canvas_line_to(cel_canvas_t *canvas, double x, double y);

/** As cel_path_quadratic_curve_to(). @since 0.2 */
CEL_API void cel_canvas_quadratic_curve_to(cel_canvas_t *canvas, double cx, double cy, double x,
                                           double y);

/** As cel_path_bezier_curve_to(). @since 0.2 */
CEL_API void cel_canvas_bezier_curve_to(cel_canvas_t *canvas, double c1x, double c1y, double c2x,
                                        double c2y, double x, double y);

/** As cel_path_rect(). @since 0.2 */
CEL_API void cel_canvas_rect(cel_canvas_t *canvas, double x, double y, double width, double height);

/** As cel_path_round_rect(). @since 0.2 */
CEL_API cel_status_t cel_canvas_round_rect(cel_canvas_t *canvas, double x, double y, double width,
                                           double height, const cel_point_t *radii, size_t count);

/** As cel_path_arc(). @since 0.2 */
CEL_API cel_status_t cel_canvas_arc(cel_canvas_t *canvas, double x, double y, double radius,
                                    double start, double end, bool anticlockwise);

/** As cel_path_ellipse(). @since 0.2 */
CEL_API cel_status_t cel_canvas_ellipse(cel_canvas_t *canvas, double x, double y, double radius_x,
                                        double radius_y, double rotation, double start, double end,
                                        bool anticlockwise);

/** As cel_path_arc_to(). @since 0.2 */
CEL_API cel_status_t cel_canvas_arc_to(cel_canvas_t *canvas, double x1, double y1, double x2,
                                       double y2, double radius);

/* Drawing. A @p path is a Path2D, or NULL for the current path. */

/** Make a rectangle transparent. Clearing the whole canvas drops the recorded draws. @since 0.2 */
CEL_API cel_status_t cel_canvas_clear_rect(cel_canvas_t *canvas, double x, double y, double width,
                                           double height);

/** Fill a rectangle. @since 0.2 */
CEL_API cel_status_t cel_canvas_fill_rect(cel_canvas_t *canvas, double x, double y, double width,
                                          double height);

/** Stroke a rectangle. @since 0.2 */
CEL_API cel_status_t cel_canvas_stroke_rect(cel_canvas_t *canvas, double x, double y, double width,
                                            double height);

/** Fill a path. @since 0.2 */
CEL_API cel_status_t cel_canvas_fill(cel_canvas_t *canvas, const cel_path_t *path,
                                     cel_fill_rule_t rule);

/** Stroke a path. @since 0.2 */
CEL_API cel_status_t cel_canvas_stroke(cel_canvas_t *canvas, const cel_path_t *path);

/** Cut what is drawn from now on to a path. @since 0.2 */
CEL_API cel_status_t cel_canvas_clip(cel_canvas_t *canvas, const cel_path_t *path,
                                     cel_fill_rule_t rule);

/** Draw a focus ring along a path, if @p focused. @since 0.2 */
CEL_API cel_status_t cel_canvas_draw_focus_if_needed(cel_canvas_t *canvas, const cel_path_t *path,
                                                     bool focused);

/** Whether filling a path would cover a point, which is in the canvas's pixels. @since 0.2 */
CEL_API bool cel_canvas_is_point_in_path(cel_canvas_t *canvas, const cel_path_t *path, double x,
                                         double y, cel_fill_rule_t rule);

/** The same for stroking it. @since 0.2 */
CEL_API bool cel_canvas_is_point_in_stroke(cel_canvas_t *canvas, const cel_path_t *path, double x,
                                           double y);

/* Text */

/** The standard's TextMetrics. It will not grow. */
typedef struct cel_text_metrics {
    double width;
    double actual_bounding_box_left, actual_bounding_box_right;
    double actual_bounding_box_ascent, actual_bounding_box_descent;
    double font_bounding_box_ascent, font_bounding_box_descent;
    double em_height_ascent, em_height_descent;
    double hanging_baseline, alphabetic_baseline, ideographic_baseline;
} cel_text_metrics_t;

/** For text that is as wide as it likes. */
#define CEL_NO_MAX_WIDTH 1.7976931348623157e308

/** Fill one line of text, squeezed to @p max_width if it is wider. @since 0.2 */
CEL_API cel_status_t cel_canvas_fill_text(cel_canvas_t *canvas, const char *text, double x,
                                          double y, double max_width);

/** The same with the stroke. @since 0.2 */
CEL_API cel_status_t cel_canvas_stroke_text(cel_canvas_t *canvas, const char *text, double x,
                                            double y, double max_width);

/** Measure one line of text. @since 0.2 */
CEL_API cel_status_t cel_canvas_measure_text(cel_canvas_t *canvas, const char *text,
                                             cel_text_metrics_t *metrics);

/**
 * Give the canvases of @p renderer a font file, as CSS's @font-face does, beside the machine's
 * fonts. @p family, @p weight (such as "bold" or "300") and @p style ("normal", "italic" or
 * "oblique") stand in for what the file says; each may be NULL. No other thread may be using the
 * renderer.
 *
 * @retval CEL_ERROR_FORMAT The file is not a font.
 * @retval CEL_ERROR_ARGUMENT The weight or style is not one of CSS's.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_register_font(cel_renderer_t *renderer, const char *path,
                                              const char *family, const char *weight,
                                              const char *style, cel_error_t *error);

/** Forget the fonts that were registered. @since 0.2 */
CEL_API void cel_canvas_deregister_fonts(cel_renderer_t *renderer);

/* Pictures */

/** @param bitmap Receives a copy of @p image, which the caller releases. @since 0.2 */
CEL_API cel_status_t cel_bitmap_create(const cel_image_t *image, cel_bitmap_t **bitmap,
                                       cel_error_t *error);

/**
 * The canvas as it is now, to draw on any canvas. Asking again before it changes costs nothing.
 *
 * @param bitmap Receives a bitmap that the caller releases.
 * @retval CEL_ERROR_NOT_FOUND A side of the canvas is 0.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_to_bitmap(cel_canvas_t *canvas, cel_bitmap_t **bitmap);

/** Add an owner. @since 0.2 */
CEL_API void cel_bitmap_retain(const cel_bitmap_t *bitmap);

/** Remove an owner; the last one frees it. @since 0.2 */
CEL_API void cel_bitmap_release(const cel_bitmap_t *bitmap);

/** The width in pixels. @since 0.2 */
CEL_API int cel_bitmap_width(const cel_bitmap_t *bitmap);

/** The height in pixels. @since 0.2 */
CEL_API int cel_bitmap_height(const cel_bitmap_t *bitmap);

/** Draw @p bitmap at its own size. @since 0.2 */
CEL_API cel_status_t cel_canvas_draw_image(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                           double x, double y);

/** Draw it into a rectangle. @since 0.2 */
CEL_API cel_status_t cel_canvas_draw_image_scaled(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                                  double x, double y, double width, double height);

/** Draw a part of it into a rectangle. @since 0.2 */
CEL_API cel_status_t cel_canvas_draw_image_part(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                                double source_x, double source_y,
                                                double source_width, double source_height, double x,
                                                double y, double width, double height);

/**
 * Draw @p scene as it stands, with its frame's corner at @p x, @p y. It is taken as a picture that
 * is sharp under the current transform.
 *
 * @return As cel_render().
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_draw_scene(cel_canvas_t *canvas, cel_scene_t *scene,
                                           const cel_render_options_t *options, double x, double y);

/**
 * Create transparent image data. A negative side counts as its size.
 *
 * @param image Receives an image that the caller owns.
 * @retval CEL_ERROR_ARGUMENT A side is 0.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_create_image_data(cel_canvas_t *canvas, int width, int height,
                                                  cel_image_t **image);

/**
 * Copy a rectangle into @p pixels, which has room for 4 bytes each, laid out as an image's. What
 * lies outside the canvas is transparent, and a negative side runs the other way.
 *
 * @retval CEL_ERROR_ARGUMENT A side is 0.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_get_image_data(cel_canvas_t *canvas, int x, int y, int width,
                                               int height, uint8_t *pixels);

/**
 * Replace the canvas's pixels with @p pixels, which are @p width by @p height, or with their part
 * @p dirty unless that is NULL. No state applies, not even the clip.
 *
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_put_image_data(cel_canvas_t *canvas, const uint8_t *pixels,
                                               int width, int height, int x, int y,
                                               const cel_rect_t *dirty);

/* Results */

/**
 * The canvas as it is now. cel_renderer_add_image() makes that a sprite's image, and
 * cel_packer_add_image() a sheet's frame.
 *
 * @param image Receives an image that the caller owns.
 * @retval CEL_ERROR_NOT_FOUND A side of the canvas is 0, here and below.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_to_image(cel_canvas_t *canvas, cel_image_t **image);

/**
 * Encode the canvas in the format of @p options. PDF and SVG hold the draws as vectors.
 *
 * @param bytes Receives a file's content, which the caller owns.
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_encode(cel_canvas_t *canvas, const cel_encode_options_t *options,
                                       cel_bytes_t *bytes);

/** Write the canvas to a file, in the format of its extension. @since 0.2 */
CEL_API cel_status_t cel_canvas_write(cel_canvas_t *canvas, const char *path);

/**
 * Write the draws as a scene file that renders to the same pixels. The pictures and registered
 * fonts that it needs go in a folder beside it: "x.files" for "x.json".
 *
 * @since 0.2
 */
CEL_API cel_status_t cel_canvas_save_scene(cel_canvas_t *canvas, const char *path);

/**
 * The draws as a scene, to read or to render with the canvas's renderer, until the next call that
 * draws. Do not change it. Each node is named after its method, as "fillText" or "save", and each
 * picture after its pixels.
 *
 * @return NULL when out of memory.
 * @since 0.2
 */
CEL_API cel_scene_t *cel_canvas_scene(cel_canvas_t *canvas);

/**
 * Say where the calls that follow come from, as in "game.js:41"; NULL for nowhere. No scene file or
 * manifest holds it.
 *
 * @since 0.2
 */
CEL_API void cel_canvas_set_label(cel_canvas_t *canvas, const char *label);

/** The label that a node of cel_canvas_scene() was drawn under, or NULL. @since 0.2 */
CEL_API const char *cel_canvas_node_label(const cel_node_t *node);

/**
 * The call that made @p node, such as `fillText("Score")` or `fillRect(0, 0, 8, 8)`. It may also be
 * a node of a saved scene.
 *
 * @return A string for the caller to free(), or NULL when out of memory.
 * @since 0.2
 */
CEL_API char *cel_canvas_node_call(const cel_node_t *node);

/**
 * The context's name for a node's property: "fillStyle" for "fill", "transform" for "matrix". It is
 * static, or @p property itself where the two agree.
 *
 * @since 0.2
 */
CEL_API const char *cel_canvas_attribute_name(const char *property);

CEL_END_DECLS

#endif
