/* The elements of one SVG. An image within it has a tree of its own. */
#ifndef CEL_SVG_TREE_H
#define CEL_SVG_TREE_H

#include "base/map.h"
#include "svg/job.h"

/* What has been written among the definitions, to be referred to as "#r" and its id. */
typedef struct cel_svg_definition {
    unsigned id; /* 0 for none */
    int height;
    double weight;
} cel_svg_definition_t;

typedef struct cel_svg_element {
    const char *name;        /* without a prefix; "" in another namespace, and NULL for text */
    const char *text;        /* if it is text */
    const char **attributes; /* names and values; a link is "href", whatever its prefix */
    struct cel_svg_element *parent, *first, *next;
    struct cel_svg_element *before, *after, *last; /* these pass over text */
    size_t line, position;                         /* the latter from 1, among elements */

    const struct cel_svg_style *style; /* where it stands in the file, once that is asked for */
    cel_svg_definition_t definition;
    bool is_open; /* it is being written, so a reference to it would be a cycle */
} cel_svg_element_t;

typedef struct cel_svg_tree {
    cel_svg_job_t *job;
    const cel_svg_source_t *source;
    cel_svg_element_t *root;
    cel_point_t size, viewport; /* as in cel_svg_text_t */
    cel_map_t ids;
    cel_map_t rules; /* lists, by the "#id", ".class" or name that their subject needs, or "*" */
    size_t rule_count;
    cel_map_t faces; /* the families that @font-face gives */
} cel_svg_tree_t;

/* Reads the elements and style sheets. Finish the tree even if the job fails. */
bool cel_svg_tree_read(cel_svg_tree_t *tree, cel_svg_job_t *job, const cel_svg_source_t *source);
void cel_svg_tree_finish(cel_svg_tree_t *tree);

static inline const char *
cel_svg_attribute(const cel_svg_element_t *element, const char *name)
{
    return cel_svg_find_attribute(element->attributes, name);
}

/* The element at "#id", or NULL. An address in another file gets a warning. */
cel_svg_element_t *cel_svg_find(const cel_svg_tree_t *tree, const char *address);

void cel_svg_warn_of_link(const cel_svg_tree_t *tree, const char *address, const char *reason);

#endif
