/* What the readers of each format share. */
#ifndef CEL_FORMAT_ATLAS_READ_H
#define CEL_FORMAT_ATLAS_READ_H

#include "format/atlas/atlas.h"
#include "format/json.h"

typedef struct cel_atlas_reader {
    cel_context_t context;
    cel_atlas_t *atlas;
    const char *path; /* of the description being read */
    bool sees_files;
    CEL_ARRAY(char *) links; /* the other descriptions to read */
    bool warned_of_polygons;
    cel_error_t *error;
} cel_atlas_reader_t;

/* Starts the page that later frames lie in. `image` is as the description has it, or NULL. */
cel_status_t cel_reader_add_page(cel_atlas_reader_t *reader, const char *image);

/* A width or height of 0 stands for that of the stored pixels. The caller names the place of a
 * failure. */
cel_status_t cel_reader_add_frame(cel_atlas_reader_t *reader, cel_frame_t frame);

cel_status_t cel_reader_add_link(cel_atlas_reader_t *reader, const char *description);

/* For features that leave the pixels other than they were before packing. */
void cel_reader_note_premultiplied(const cel_atlas_reader_t *reader);
void cel_reader_note_polygons(cel_atlas_reader_t *reader);

/* A position or length in whole pixels, kept far enough from the ends of an int to be added to
 * others. */
int cel_to_pixels(double number);
cel_rect_t cel_to_rect(const double numbers[4]);

/* Exactly `count` numbers, with any commas, braces and spaces around them. */
bool cel_scan_list(const char *text, double *numbers, size_t count);

cel_status_t cel_read_json_atlas(cel_atlas_reader_t *reader, const char *text, size_t size);
cel_status_t cel_read_xml_atlas(cel_atlas_reader_t *reader, const char *text, size_t size);
cel_status_t cel_read_libgdx_atlas(cel_atlas_reader_t *reader, const char *text, size_t size);

/* `plist` is the top dictionary, with every leaf as a string or a boolean. */
cel_status_t cel_read_plist_atlas(cel_atlas_reader_t *reader, json_t *plist);

/* An element of a Starling file. `attributes` are pairs of name and value, up to a NULL. */
cel_status_t cel_read_starling_element(cel_atlas_reader_t *reader, const char *name,
                                       const char **attributes);

#endif
