/* What can be learnt of an SVG file without drawing it. render/svg/ draws it. */
#ifndef CEL_FORMAT_SVG_SOURCE_H
#define CEL_FORMAT_SVG_SOURCE_H

#include <celtree/geom.h>

#include "base/context.h"
#include "format/xml.h"

/* The context is resolved. `name` is for messages; no link is followed unless it `is_path`. */
typedef struct cel_svg_source {
    const cel_context_t *context;
    const char *name;
    bool is_path;
    const char *data;
    size_t size;
} cel_svg_source_t;

/* Whether a file has an SVG's extension. */
bool cel_svg_is_named(const char *path);

/* Whether the root element is `svg`, however damaged the rest may be. */
bool cel_svg_recognise(const char *data, size_t size);

/* As cel_xml_parse(), but the source may be compressed. */
cel_status_t cel_svg_parse(const cel_svg_source_t *source, const cel_xml_handlers_t *handlers,
                           void *data, cel_error_t *error);

/* An XML name without its prefix. */
const char *cel_svg_local_name(const char *name);

/* NULL if there is none of that name. */
const char *cel_svg_find_attribute(const char **attributes, const char *name);

/* False unless `text`, which may be NULL, is four numbers. */
bool cel_svg_read_view_box(const char *text, cel_box_t *box);

/* The size that a root element states, in whole pixels; NaN for a side that it leaves open. */
cel_status_t cel_svg_read_size(const char *name, const char **attributes, cel_point_t *size,
                               cel_error_t *error);

/* Refuses a size that is past the limit. */
cel_status_t cel_svg_check_size(cel_point_t size, cel_error_t *error);

/* A file that states no size takes its ink's. libceltree-render, as it loads, says how to find
 * that.
 */
typedef cel_status_t (*cel_svg_measure_t)(const cel_svg_source_t *source, cel_point_t *size,
                                          cel_error_t *error);
void cel_svg_set_measure(cel_svg_measure_t measure);

#endif
