#ifndef CEL_TREE_STREAM_H
#define CEL_TREE_STREAM_H

#include "image/encoder.h"
#include "tree/screen.h"

/* Whether cel_screen_stream() suits the screen's next snapshot. */
bool cel_screen_can_stream(const cel_screen_t *screen, const cel_encode_options_t *encoding);

/* Instead of drawing on an unused screen, writes a PNG band by band, and never holds the frame. */
cel_status_t cel_screen_stream(cel_screen_t *screen, cel_writer_t *writer, cel_error_t *error);

#endif
