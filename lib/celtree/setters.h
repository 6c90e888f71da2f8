/*
 * A function for each common property, so that the compiler finds a typo. Each fails as
 * cel_node_set() does. These and the setters in transform.h refuse a NULL node, so what
 * cel_node_add() returns need not be checked first.
 */
#ifndef CELTREE_SETTERS_H
#define CELTREE_SETTERS_H

#include <celtree/path.h>
#include <celtree/property.h>

CEL_BEGIN_DECLS

/** Set `name`. @since 0.2 */
CEL_API cel_status_t cel_node_set_name(cel_node_t *node, const char *name);

/** Set `active`. @since 0.2 */
CEL_API cel_status_t cel_node_set_active(cel_node_t *node, bool active);

/** Set `zIndex`. @since 0.2 */
CEL_API cel_status_t cel_node_set_z_index(cel_node_t *node, double z_index);

/** Set `alpha`. @since 0.2 */
CEL_API cel_status_t cel_node_set_alpha(cel_node_t *node, double alpha);

/** Set `opacity`. @since 0.2 */
CEL_API cel_status_t cel_node_set_opacity(cel_node_t *node, double opacity);

/** Set `filter`. @since 0.2 */
CEL_API cel_status_t cel_node_set_filter(cel_node_t *node, const char *functions);

/** Set `fill`. @since 0.2 */
CEL_API cel_status_t cel_node_set_fill(cel_node_t *node, cel_color_t color);

/** Set `fill`. @since 0.2 */
CEL_API cel_status_t cel_node_set_fill_paint(cel_node_t *node, const cel_paint_t *paint);

/** Set `stroke`. @since 0.2 */
CEL_API cel_status_t cel_node_set_stroke(cel_node_t *node, cel_color_t color);

/** Set `stroke`. @since 0.2 */
CEL_API cel_status_t cel_node_set_stroke_paint(cel_node_t *node, const cel_paint_t *paint);

/** Set `lineWidth`. @since 0.2 */
CEL_API cel_status_t cel_node_set_line_width(cel_node_t *node, double width);

/** Set `radius`. @since 0.2 */
CEL_API cel_status_t cel_node_set_radius(cel_node_t *node, double radius);

/** Set `text`. @since 0.2 */
CEL_API cel_status_t cel_node_set_text(cel_node_t *node, const char *text);

/** Set `font`. @since 0.2 */
CEL_API cel_status_t cel_node_set_font(cel_node_t *node, const char *font);

/** Set `image`. @since 0.2 */
CEL_API cel_status_t cel_node_set_image(cel_node_t *node, const char *file);

/** Set `atlas`. @since 0.2 */
CEL_API cel_status_t cel_node_set_atlas(cel_node_t *node, const char *file);

/** Set `frame`. @since 0.2 */
CEL_API cel_status_t cel_node_set_frame(cel_node_t *node, const char *name);

/** Set `tint`. @since 0.2 */
CEL_API cel_status_t cel_node_set_tint(cel_node_t *node, cel_color_t color);

/** Set `zoom`. @since 0.2 */
CEL_API cel_status_t cel_node_set_zoom(cel_node_t *node, double zoom);

/** Set `d` to a copy of @p path. @since 0.2 */
CEL_API cel_status_t cel_node_set_path(cel_node_t *node, const cel_path_t *path);

/** Set `clip` to a copy of @p path, or with NULL to none. @since 0.2 */
CEL_API cel_status_t cel_node_set_clip(cel_node_t *node, const cel_path_t *path);

CEL_END_DECLS

#endif
