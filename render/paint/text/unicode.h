#ifndef CEL_PAINT_TEXT_UNICODE_H
#define CEL_PAINT_TEXT_UNICODE_H

#include "base/letter-case.h"

#include <celtree/base.h>

#include <hb.h>

enum {
    CEL_JOINER = 0x200d,
    CEL_AS_TEXT = 0xfe0e,
    CEL_AS_EMOJI = 0xfe0f
};

typedef struct cel_code_range {
    uint32_t first, last;
} cel_code_range_t;

/* The ranges are in the order of their starts. */
bool cel_ranges_hold(const cel_code_range_t *ranges, size_t count, uint32_t code);

/* A pictograph can be shown as an emoji. An emoji is shown so unless the text asks otherwise. */
bool cel_is_pictograph(uint32_t code);
bool cel_is_emoji(uint32_t code);

/* Whether the character is invisible, and so needs no glyph. */
bool cel_is_ignorable(uint32_t code);

static inline bool
cel_ends_line(uint32_t code)
{
    return code == '\n' || code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029;
}

bool cel_is_cjk(uint32_t code);
bool cel_is_mark(uint32_t code);
hb_unicode_general_category_t cel_category_of(uint32_t code);

/* How many of `codes`, at least one, a reader takes for the first character. */
size_t cel_cluster_length(const uint32_t *codes, size_t count);

#endif
