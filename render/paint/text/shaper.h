/* HarfBuzz's buffer, and the words that it has shaped lately. One thread has a shaper at a time. */
#ifndef CEL_PAINT_TEXT_SHAPER_H
#define CEL_PAINT_TEXT_SHAPER_H

#include "base/memory.h"

#include <hb.h>

enum {
    CEL_LONGEST_WORD = 32 /* in letters, of one that is remembered */
};

/* In HarfBuzz's units, which are the same at every size. */
typedef struct cel_word_glyph {
    uint32_t index;
    uint32_t letter; /* from the word's first */
    int32_t advance, x_offset, y_offset;
} cel_word_glyph_t;

typedef struct cel_word {
    const cel_word_glyph_t *glyphs;
    size_t count;
} cel_word_t;

/* All that a word's glyphs depend on. It has no padding, and ends after `length` codes. */
typedef struct cel_word_key {
    uint64_t font, language;
    uint32_t script;
    uint8_t is_backward, caps, switched_off, length;
    uint32_t codes[CEL_LONGEST_WORD];
} cel_word_key_t;

typedef struct cel_shaper cel_shaper_t;

/* NULL when out of memory, which cel_shaper_return() accepts. */
cel_shaper_t *cel_shaper_borrow(void);
void cel_shaper_return(cel_shaper_t *shaper);

hb_buffer_t *cel_shaper_buffer(cel_shaper_t *shaper);

/* A word that the next two give lasts until the shaper is used again. */
bool cel_shaper_recall(const cel_shaper_t *shaper, const cel_word_key_t *key, cel_word_t *word);

/*
 * Reads the shaped buffer, whose first letter has the number `start`, and remembers the word unless
 * `key` is NULL. False when out of memory.
 */
bool cel_shaper_read(cel_shaper_t *shaper, uint32_t start, const cel_word_key_t *key,
                     cel_word_t *word);

#endif
