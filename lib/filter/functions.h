#ifndef CEL_FILTER_FUNCTIONS_H
#define CEL_FILTER_FUNCTIONS_H

#include "filter/filter.h"

/* Reads a function's arguments, which may be none, into a zeroed filter. */
typedef bool cel_filter_reader_t(const char **cursor, cel_filter_t *filter);

/* Each function's name in CSS, and its reader. */
#define CEL_FILTER_FUNCTIONS(X)                                                                    \
    X("blur", cel_read_blur)                                                                       \
    X("brightness", cel_read_brightness)                                                           \
    X("contrast", cel_read_contrast)                                                               \
    X("drop-shadow", cel_read_drop_shadow)                                                         \
    X("grayscale", cel_read_grayscale)                                                             \
    X("hue-rotate", cel_read_hue_rotate)                                                           \
    X("invert", cel_read_invert)                                                                   \
    X("opacity", cel_read_opacity)                                                                 \
    X("saturate", cel_read_saturate)                                                               \
    X("sepia", cel_read_sepia)

#define CEL_DECLARE_READER(name, reader) cel_filter_reader_t reader;
CEL_FILTER_FUNCTIONS(CEL_DECLARE_READER)

#endif
