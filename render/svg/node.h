/* An element as it is met in drawing, which through references may be many times. */
#ifndef CEL_SVG_NODE_H
#define CEL_SVG_NODE_H

#include "geom/path.h"
#include "svg/style.h"

#define CEL_SVG_SHAPES "path rect circle ellipse line polyline polygon"

enum {
    CEL_SVG_FILTER_WEIGHT = 20 /* how many shapes a step of a filter counts for */
};

typedef struct cel_svg_node {
    cel_svg_job_t *job;
    cel_svg_tree_t *tree;
    cel_buffer_t *out;
    cel_point_t viewport; /* what percentages refer to */
    cel_matrix_t matrix;  /* from its space to the picture's, but only roughly if `is_adrift` */
    bool is_adrift;       /* it is within a pattern, marker, mask or other such definition */
    bool is_clipping, is_transparent;

    cel_svg_element_t *element;
    cel_matrix_t transform; /* its own */
    bool is_in_viewport;    /* its own, so that its space is that of its viewBox */
    cel_svg_style_t style;
} cel_svg_node_t;

/* node.c */

/* Makes `node` of an element within `parent`. False if the element is not drawn. */
bool cel_svg_enter(cel_svg_node_t *node, const cel_svg_node_t *parent, cel_svg_element_t *element);

/* False for a matrix that flattens everything. One that is too large also fails the job. */
bool cel_svg_is_sound(const cel_svg_node_t *node, cel_matrix_t matrix);

/* The child of `node` that may be drawn after `child`, or the first after NULL. */
cel_svg_element_t *cel_svg_next_child(const cel_svg_node_t *node, const cel_svg_element_t *child);

/* What a <use> draws, or NULL if that is missing or would be a cycle. */
cel_svg_element_t *cel_svg_use_target(const cel_svg_node_t *use);

/* Fails, naming what cannot be drawn, unless the node is out of sight anyway. */
void cel_svg_refuse(const cel_svg_node_t *node, const char *what);
void cel_svg_refuse_property(const cel_svg_node_t *node, cel_svg_key_t key);

/* A property in pixels. Percentages are of the viewport's width ('x'), height ('y') or both. */
double cel_svg_length(const cel_svg_node_t *node, cel_svg_key_t key, char axis, double otherwise);

/* write.c */

void cel_svg_write_text(cel_buffer_t *out, const char *text, size_t size);

/* Writes nothing if `value` is NULL. */
void cel_svg_write_attribute(cel_buffer_t *out, const char *name, const char *value);
void cel_svg_write_matrix(cel_buffer_t *out, const char *name, cel_matrix_t matrix);
void cel_svg_write_box(cel_buffer_t *out, cel_box_t box);

/* Copies those of the element's attributes that are among `names` and valid. */
void cel_svg_copy_attributes(const cel_svg_node_t *node, const char *names, cel_svg_type_t type);

void cel_svg_write_view_box(const cel_svg_node_t *node);
void cel_svg_write_markers(const cel_svg_node_t *node, size_t vertices);

/* Writes "<name" with the node's properties, references and transform; the tag stays open. */
void cel_svg_write_start(const cel_svg_node_t *node, const char *name);

/* translate.c */

void cel_svg_write_element(const cel_svg_node_t *parent, cel_svg_element_t *element);
void cel_svg_write_children(const cel_svg_node_t *node);

/* Writes a tree's root, of the size of the tree's viewport, within `parent`. */
void cel_svg_write_root(const cel_svg_node_t *parent);

/* definitions.c. Each gives the id of what it has defined, or 0. */

/* The gradient, pattern, marker, clip path, mask or filter at `address`, if its name is in `kinds`.
 */
unsigned cel_svg_define(const cel_svg_node_t *user, const char *address, const char *kinds);

/* What `write` makes of `element`, for a <use> to draw. Uses share it through `known`, if any. */
typedef void (*cel_svg_writer_t)(const cel_svg_node_t *parent, cel_svg_element_t *element);
unsigned cel_svg_define_copy(const cel_svg_node_t *parent, cel_svg_definition_t *known,
                             cel_svg_element_t *element, cel_svg_writer_t write);

/* clip-shape.c: a clip path for the node's inset(), circle() or the like. */
unsigned cel_svg_define_clip_shape(const cel_svg_node_t *node);

/* filter-list.c: the node's `filter` attribute. */
void cel_svg_write_filters(const cel_svg_node_t *node);

/* filter.c: a <filter> but for its end tag. `user` is the node that is filtered. */
void cel_svg_write_filter(const cel_svg_node_t *filter, const cel_svg_node_t *user);

/* geometry.c */

const char *cel_svg_path_data(const cel_svg_node_t *node);

/* The x, y, width and height of a viewport or a <use>. */
cel_box_t cel_svg_frame(const cel_svg_node_t *node);
void cel_svg_set_frame(cel_svg_node_t *node, cel_box_t box);

/* Gives an <svg> or <symbol> the width and height of the <use> that draws it. */
void cel_svg_size_as_used(cel_svg_node_t *node, const cel_svg_node_t *use);

/* A shape's outline, as a shared block; NULL for none. */
const cel_outline_t *cel_svg_outline(const cel_svg_node_t *node);

/* The node's box in its own space, or its viewport, by a name such as "fill-box". */
cel_box_t cel_svg_box(const cel_svg_node_t *node, const char *name);

/* Takes the node's matrix and viewport through its viewBox, into `box`. False if that hides all. */
bool cel_svg_enter_viewport(cel_svg_node_t *node, cel_box_t box);

/* transform.c */

/* False if the list is invalid, or has a perspective. */
bool cel_svg_read_transforms(const char *text, double em, cel_point_t whole, cel_matrix_t *matrix);

/* Takes a position such as "left 20%". A side that it leaves out is the middle. */
cel_point_t cel_svg_scan_position(const char **cursor, double em, cel_box_t box);

/* Sets `node->transform`. */
void cel_svg_find_transform(cel_svg_node_t *node);

/* shape.c, text.c and images.c */

/* Fails the job if `box`, in the node's space, reaches farther than Cairo can draw. */
bool cel_svg_is_in_range(const cel_svg_node_t *node, cel_box_t box);

void cel_svg_write_shape(cel_svg_node_t *node);
void cel_svg_write_text_element(cel_svg_node_t *node);
void cel_svg_write_image(cel_svg_node_t *node);

/* False unless the <text> is one run of characters. */
bool cel_svg_text_box(const cel_svg_node_t *node, cel_box_t *box);

/* Writes the href of an <feImage> that links to a file or holds one. */
void cel_svg_write_filter_image(const cel_svg_node_t *node, const char *address);

#endif
