/*
 * What librsvg is given in place of a file. librsvg aborts the process on some files and draws
 * others wrongly, so it gets only what is drawn, in a plain form that every version draws alike: no
 * style sheets, no cycles, no invalid values, and images copied in. It is told of no base address,
 * so it can read nothing else, from the disk or the network.
 */
#ifndef CEL_SVG_TRANSLATE_H
#define CEL_SVG_TRANSLATE_H

#include "base/buffer.h"
#include "base/folder.h"
#include "format/svg/source.h"

/* The id of a group around the picture, for a style sheet to place it by. */
#define CEL_SVG_VIEW "view"

typedef struct cel_svg_text {
    cel_buffer_t xml;
    cel_point_t size;     /* in pixels; NaN for a side that the file does not settle */
    cel_point_t viewport; /* the same, with a browser's default in place of NaN */
    bool has_text, has_filters;
    cel_strings_t links; /* the image files that were read, named from the SVG's folder */
    cel_box_t tiles; /* around what each <feTile> repeats: librsvg aborts if that is out of view */
} cel_svg_text_t;

/* Messages name the source. Finish `text->xml` and `text->links` even after a failure. */
cel_status_t cel_svg_translate(const cel_svg_source_t *source, cel_svg_text_t *text,
                               cel_error_t *error);

#endif
