/* Text in a BMFont: a layout that is all pictures. */
#ifndef CEL_PAINT_TEXT_BITMAP_TEXT_H
#define CEL_PAINT_TEXT_BITMAP_TEXT_H

#include "format/bmfont/bmfont.h"
#include "paint/text/text.h"

/* The caller releases `font`. `name` is as a node has it. */
cel_status_t cel_lookup_bitmap_font(cel_lookup_t *lookup, const char *name,
                                    const cel_bmfont_t **font, cel_error_t *error);

/* Adds what the layout depends on, beyond what any text's does. */
void cel_key_add_bitmap_text(cel_buffer_t *key, const cel_lookup_t *lookup,
                             const cel_content_t *content);

cel_status_t cel_lay_out_bitmap_text(cel_lookup_t *lookup, const cel_content_t *content,
                                     cel_text_layout_t *layout, cel_error_t *error);

#endif
