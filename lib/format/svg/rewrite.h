/*
 * What librsvg is given in place of a file: the same elements in UTF-8, with linked images copied
 * in. It is told of no base address, so it can read nothing else, from the disk or the network.
 */
#ifndef CEL_FORMAT_SVG_REWRITE_H
#define CEL_FORMAT_SVG_REWRITE_H

#include <celtree/geom.h>

#include "base/buffer.h"
#include "base/context.h"

/* The ids of two elements that are put around the root, for a style sheet to place it by. */
#define CEL_SVG_FRAME "celtree-frame"
#define CEL_SVG_VIEW "celtree-view"

/* The context is resolved. `name` is for messages; links are refused unless it `is_path`. */
typedef struct cel_svg_source {
    const cel_context_t *context;
    const char *name;
    bool is_path;
    const char *data;
    size_t size;
} cel_svg_source_t;

typedef struct cel_svg_text {
    cel_buffer_t xml;
    cel_point_t size; /* in pixels; NaN for a side that the file does not settle */
    bool has_text, has_filters;
    double image_bytes; /* what its images take when they are decoded */
} cel_svg_text_t;

/* Whether the root element is `svg`, however damaged the rest may be. */
bool cel_svg_recognise(const char *data, size_t size);

/* Messages name the source. Finish `text->xml` even after a failure. */
cel_status_t cel_svg_rewrite(const cel_svg_source_t *source, cel_svg_text_t *text,
                             cel_error_t *error);

/* Adds the image at `address` to the XML as a data URL, or adds nothing and warns. */
cel_status_t cel_svg_embed_image(const cel_svg_source_t *source, const char *address,
                                 cel_svg_text_t *text, cel_error_t *error);

/* Holds a PNG, JPEG or GIF to the limits, by the size that its header declares. */
cel_status_t cel_svg_weigh_image(const cel_svg_source_t *source, const char *data, size_t size,
                                 cel_svg_text_t *text, cel_error_t *error);

/* The same for a data URL in base64. Any other address passes. */
cel_status_t cel_svg_weigh_url(const cel_svg_source_t *source, const char *address,
                               cel_svg_text_t *text, cel_error_t *error);

/* Warns of `address`, which ends at `length`, unless it is within the document. */
void cel_svg_check_link(const cel_svg_source_t *source, const char *address, size_t length);

/* The same for each address in some CSS. */
void cel_svg_check_style(const cel_svg_source_t *source, const char *css);

#endif
