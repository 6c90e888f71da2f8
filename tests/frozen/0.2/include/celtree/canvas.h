#ifndef CELTREE_CANVAS_H
#define CELTREE_CANVAS_H
#include <celtree/path.h>
#include <celtree/renderer.h>
CEL_BEGIN_DECLS
typedef struct cel_canvas cel_canvas_t;
typedef struct cel_bitmap cel_bitmap_t;
typedef struct cel_canvas_paint cel_canvas_paint_t;
typedef enum cel_fill_rule {
    CEL_NONZERO,
    CEL_EVENODD
} cel_fill_rule_t;
typedef struct cel_canvas_options {
    size_t size;
    const cel_context_t *context;
    cel_renderer_t *renderer;
    uint64_t max_nodes;
    uint64_t max_bytes;
    int jobs;
    bool opaque;
} cel_canvas_options_t;
static inline cel_canvas_options_t
cel_canvas_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_canvas_options_t);
}
CEL_API cel_status_t cel_canvas_create(int width, int height, const cel_canvas_options_t *options,
                                       cel_canvas_t **canvas, cel_error_t *error);
CEL_API void cel_canvas_destroy(cel_canvas_t *canvas);
CEL_API const char *cel_canvas_message(const cel_canvas_t *canvas);
CEL_API int cel_canvas_width(const cel_canvas_t *canvas);
CEL_API int cel_canvas_height(const cel_canvas_t *canvas);
CEL_API cel_status_t cel_canvas_set_size(cel_canvas_t *canvas, int width, int height);
CEL_API void cel_canvas_set_opaque(cel_canvas_t *canvas, bool opaque);
CEL_API const cel_canvas_options_t *cel_canvas_get_context_attributes(const cel_canvas_t *canvas);
CEL_API bool cel_canvas_is_context_lost(const cel_canvas_t *canvas);
CEL_API size_t cel_canvas_memory(const cel_canvas_t *canvas);
CEL_API cel_status_t cel_canvas_save(cel_canvas_t *canvas);
CEL_API void cel_canvas_restore(cel_canvas_t *canvas);
CEL_API void cel_canvas_reset(cel_canvas_t *canvas);
CEL_API void cel_canvas_scale(cel_canvas_t *canvas, double x, double y);
CEL_API void cel_canvas_rotate(cel_canvas_t *canvas, double radians);
CEL_API void cel_canvas_translate(cel_canvas_t *canvas, double x, double y);
CEL_API void cel_canvas_transform(cel_canvas_t *canvas, double a, double b, double c, double d,
                                  double e, double f);
CEL_API void cel_canvas_set_transform(cel_canvas_t *canvas, double a, double b, double c, double d,
                                      double e, double f);
CEL_API void cel_canvas_reset_transform(cel_canvas_t *canvas);
CEL_API cel_matrix_t cel_canvas_get_transform(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_global_alpha(cel_canvas_t *canvas, double value);
CEL_API double cel_canvas_global_alpha(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_global_composite_operation(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_global_composite_operation(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_filter(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_filter(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_image_smoothing_enabled(cel_canvas_t *canvas, bool value);
CEL_API bool cel_canvas_image_smoothing_enabled(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_image_smoothing_quality(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_image_smoothing_quality(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_fill_style(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_fill_style(cel_canvas_t *canvas);
CEL_API void cel_canvas_set_stroke_style(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_stroke_style(cel_canvas_t *canvas);
CEL_API void cel_canvas_set_line_width(cel_canvas_t *canvas, double value);
CEL_API double cel_canvas_line_width(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_line_cap(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_line_cap(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_line_join(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_line_join(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_miter_limit(cel_canvas_t *canvas, double value);
CEL_API double cel_canvas_miter_limit(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_line_dash_offset(cel_canvas_t *canvas, double value);
CEL_API double cel_canvas_line_dash_offset(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_shadow_color(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_shadow_color(cel_canvas_t *canvas);
CEL_API void cel_canvas_set_shadow_blur(cel_canvas_t *canvas, double value);
CEL_API double cel_canvas_shadow_blur(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_shadow_offset_x(cel_canvas_t *canvas, double value);
CEL_API double cel_canvas_shadow_offset_x(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_shadow_offset_y(cel_canvas_t *canvas, double value);
CEL_API double cel_canvas_shadow_offset_y(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_font(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_font(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_text_align(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_text_align(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_text_baseline(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_text_baseline(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_direction(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_direction(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_lang(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_lang(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_letter_spacing(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_letter_spacing(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_word_spacing(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_word_spacing(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_font_kerning(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_font_kerning(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_font_stretch(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_font_stretch(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_font_variant_caps(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_font_variant_caps(const cel_canvas_t *canvas);
CEL_API void cel_canvas_set_text_rendering(cel_canvas_t *canvas, const char *value);
CEL_API const char *cel_canvas_text_rendering(const cel_canvas_t *canvas);
CEL_API cel_status_t cel_canvas_set_line_dash(cel_canvas_t *canvas, const double *lengths,
                                              size_t count);
CEL_API const double *cel_canvas_get_line_dash(const cel_canvas_t *canvas, size_t *count);
CEL_API void cel_canvas_set_fill_color(cel_canvas_t *canvas, cel_color_t color);
CEL_API void cel_canvas_set_stroke_color(cel_canvas_t *canvas, cel_color_t color);
CEL_API void cel_canvas_set_fill_paint(cel_canvas_t *canvas, cel_canvas_paint_t *paint);
CEL_API void cel_canvas_set_stroke_paint(cel_canvas_t *canvas, cel_canvas_paint_t *paint);
CEL_API cel_canvas_paint_t *cel_canvas_fill_paint(const cel_canvas_t *canvas);
CEL_API cel_canvas_paint_t *cel_canvas_stroke_paint(const cel_canvas_t *canvas);
CEL_API cel_status_t cel_canvas_create_linear_gradient(cel_canvas_t *canvas, double x0, double y0,
                                                       double x1, double y1,
                                                       cel_canvas_paint_t **paint);
CEL_API cel_status_t cel_canvas_create_radial_gradient(cel_canvas_t *canvas, double x0, double y0,
                                                       double r0, double x1, double y1, double r1,
                                                       cel_canvas_paint_t **paint);
CEL_API cel_status_t cel_canvas_create_conic_gradient(cel_canvas_t *canvas, double start_angle,
                                                      double x, double y,
                                                      cel_canvas_paint_t **paint);
CEL_API cel_status_t cel_canvas_create_pattern(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                               const char *repetition, cel_canvas_paint_t **paint);
CEL_API cel_status_t cel_canvas_paint_add_color_stop(cel_canvas_paint_t *paint, double offset,
                                                     const char *color, cel_error_t *error);
CEL_API void cel_canvas_paint_set_transform(cel_canvas_paint_t *paint, cel_matrix_t matrix);
CEL_API void cel_canvas_paint_retain(cel_canvas_paint_t *paint);
CEL_API void cel_canvas_paint_release(cel_canvas_paint_t *paint);
CEL_API void cel_canvas_begin_path(cel_canvas_t *canvas);
CEL_API void cel_canvas_close_path(cel_canvas_t *canvas);
CEL_API void cel_canvas_move_to(cel_canvas_t *canvas, double x, double y);
CEL_API void cel_canvas_line_to(cel_canvas_t *canvas, double x, double y);
CEL_API void cel_canvas_quadratic_curve_to(cel_canvas_t *canvas, double cx, double cy, double x,
                                           double y);
CEL_API void cel_canvas_bezier_curve_to(cel_canvas_t *canvas, double c1x, double c1y, double c2x,
                                        double c2y, double x, double y);
CEL_API void cel_canvas_rect(cel_canvas_t *canvas, double x, double y, double width, double height);
CEL_API cel_status_t cel_canvas_round_rect(cel_canvas_t *canvas, double x, double y, double width,
                                           double height, const cel_point_t *radii, size_t count);
CEL_API cel_status_t cel_canvas_arc(cel_canvas_t *canvas, double x, double y, double radius,
                                    double start, double end, bool anticlockwise);
CEL_API cel_status_t cel_canvas_ellipse(cel_canvas_t *canvas, double x, double y, double radius_x,
                                        double radius_y, double rotation, double start, double end,
                                        bool anticlockwise);
CEL_API cel_status_t cel_canvas_arc_to(cel_canvas_t *canvas, double x1, double y1, double x2,
                                       double y2, double radius);
CEL_API cel_status_t cel_canvas_clear_rect(cel_canvas_t *canvas, double x, double y, double width,
                                           double height);
CEL_API cel_status_t cel_canvas_fill_rect(cel_canvas_t *canvas, double x, double y, double width,
                                          double height);
CEL_API cel_status_t cel_canvas_stroke_rect(cel_canvas_t *canvas, double x, double y, double width,
                                            double height);
CEL_API cel_status_t cel_canvas_fill(cel_canvas_t *canvas, const cel_path_t *path,
                                     cel_fill_rule_t rule);
CEL_API cel_status_t cel_canvas_stroke(cel_canvas_t *canvas, const cel_path_t *path);
CEL_API cel_status_t cel_canvas_clip(cel_canvas_t *canvas, const cel_path_t *path,
                                     cel_fill_rule_t rule);
CEL_API cel_status_t cel_canvas_draw_focus_if_needed(cel_canvas_t *canvas, const cel_path_t *path,
                                                     bool focused);
CEL_API bool cel_canvas_is_point_in_path(cel_canvas_t *canvas, const cel_path_t *path, double x,
                                         double y, cel_fill_rule_t rule);
CEL_API bool cel_canvas_is_point_in_stroke(cel_canvas_t *canvas, const cel_path_t *path, double x,
                                           double y);
typedef struct cel_text_metrics {
    double width;
    double actual_bounding_box_left, actual_bounding_box_right;
    double actual_bounding_box_ascent, actual_bounding_box_descent;
    double font_bounding_box_ascent, font_bounding_box_descent;
    double em_height_ascent, em_height_descent;
    double hanging_baseline, alphabetic_baseline, ideographic_baseline;
} cel_text_metrics_t;
#define CEL_NO_MAX_WIDTH 1.7976931348623157e308
CEL_API cel_status_t cel_canvas_fill_text(cel_canvas_t *canvas, const char *text, double x,
                                          double y, double max_width);
CEL_API cel_status_t cel_canvas_stroke_text(cel_canvas_t *canvas, const char *text, double x,
                                            double y, double max_width);
CEL_API cel_status_t cel_canvas_measure_text(cel_canvas_t *canvas, const char *text,
                                             cel_text_metrics_t *metrics);
CEL_API cel_status_t cel_canvas_register_font(cel_renderer_t *renderer, const char *path,
                                              const char *family, const char *weight,
                                              const char *style, cel_error_t *error);
CEL_API void cel_canvas_deregister_fonts(cel_renderer_t *renderer);
CEL_API cel_status_t cel_bitmap_create(const cel_image_t *image, cel_bitmap_t **bitmap,
                                       cel_error_t *error);
CEL_API cel_status_t cel_canvas_to_bitmap(cel_canvas_t *canvas, cel_bitmap_t **bitmap);
CEL_API void cel_bitmap_retain(const cel_bitmap_t *bitmap);
CEL_API void cel_bitmap_release(const cel_bitmap_t *bitmap);
CEL_API int cel_bitmap_width(const cel_bitmap_t *bitmap);
CEL_API int cel_bitmap_height(const cel_bitmap_t *bitmap);
CEL_API cel_status_t cel_canvas_draw_image(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                           double x, double y);
CEL_API cel_status_t cel_canvas_draw_image_scaled(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                                  double x, double y, double width, double height);
CEL_API cel_status_t cel_canvas_draw_image_part(cel_canvas_t *canvas, const cel_bitmap_t *bitmap,
                                                double source_x, double source_y,
                                                double source_width, double source_height, double x,
                                                double y, double width, double height);
CEL_API cel_status_t cel_canvas_draw_scene(cel_canvas_t *canvas, cel_scene_t *scene,
                                           const cel_render_options_t *options, double x, double y);
CEL_API cel_status_t cel_canvas_create_image_data(cel_canvas_t *canvas, int width, int height,
                                                  cel_image_t **image);
CEL_API cel_status_t cel_canvas_get_image_data(cel_canvas_t *canvas, int x, int y, int width,
                                               int height, uint8_t *pixels);
CEL_API cel_status_t cel_canvas_put_image_data(cel_canvas_t *canvas, const uint8_t *pixels,
                                               int width, int height, int x, int y,
                                               const cel_rect_t *dirty);
CEL_API cel_status_t cel_canvas_to_image(cel_canvas_t *canvas, cel_image_t **image);
CEL_API cel_status_t cel_canvas_encode(cel_canvas_t *canvas, const cel_encode_options_t *options,
                                       cel_bytes_t *bytes);
CEL_API cel_status_t cel_canvas_write(cel_canvas_t *canvas, const char *path);
CEL_API cel_status_t cel_canvas_save_scene(cel_canvas_t *canvas, const char *path);
CEL_API cel_scene_t *cel_canvas_scene(cel_canvas_t *canvas);
CEL_API void cel_canvas_set_label(cel_canvas_t *canvas, const char *label);
CEL_API const char *cel_canvas_node_label(const cel_node_t *node);
CEL_API char *cel_canvas_node_call(const cel_node_t *node);
CEL_API const char *cel_canvas_attribute_name(const char *property);
CEL_END_DECLS
#endif
