#ifndef CELTREE_SETTERS_H
#define CELTREE_SETTERS_H
#include <celtree/path.h>
#include <celtree/property.h>
CEL_BEGIN_DECLS
CEL_API cel_status_t cel_node_set_name(cel_node_t *node, const char *name);
CEL_API cel_status_t cel_node_set_active(cel_node_t *node, bool active);
CEL_API cel_status_t cel_node_set_z_index(cel_node_t *node, double z_index);
CEL_API cel_status_t cel_node_set_alpha(cel_node_t *node, double alpha);
CEL_API cel_status_t cel_node_set_opacity(cel_node_t *node, double opacity);
CEL_API cel_status_t cel_node_set_filter(cel_node_t *node, const char *functions);
CEL_API cel_status_t cel_node_set_fill(cel_node_t *node, cel_color_t color);
CEL_API cel_status_t cel_node_set_fill_paint(cel_node_t *node, const cel_paint_t *paint);
CEL_API cel_status_t cel_node_set_stroke(cel_node_t *node, cel_color_t color);
CEL_API cel_status_t cel_node_set_stroke_paint(cel_node_t *node, const cel_paint_t *paint);
CEL_API cel_status_t cel_node_set_line_width(cel_node_t *node, double width);
CEL_API cel_status_t cel_node_set_radius(cel_node_t *node, double radius);
CEL_API cel_status_t cel_node_set_text(cel_node_t *node, const char *text);
CEL_API cel_status_t cel_node_set_font(cel_node_t *node, const char *font);
CEL_API cel_status_t cel_node_set_image(cel_node_t *node, const char *file);
CEL_API cel_status_t cel_node_set_atlas(cel_node_t *node, const char *file);
CEL_API cel_status_t cel_node_set_frame(cel_node_t *node, const char *name);
CEL_API cel_status_t cel_node_set_tint(cel_node_t *node, cel_color_t color);
CEL_API cel_status_t cel_node_set_zoom(cel_node_t *node, double zoom);
CEL_API cel_status_t cel_node_set_path(cel_node_t *node, const cel_path_t *path);
CEL_API cel_status_t cel_node_set_clip(cel_node_t *node, const cel_path_t *path);
CEL_END_DECLS
#endif
