#include "paint/text/shaper.h"

#include "base/map.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    SLOTS = 1 << 14,
    LOG_SIZE = 1 << 18, /* in units of uint32_t */
    MOST_IDLE_GLYPHS = 4096
};

struct cel_shaper {
    cel_shaper_t *next_idle;
    hb_buffer_t *buffer;
    CEL_ARRAY(cel_word_glyph_t) glyphs;
    /* Each word is a count, a key and glyphs. All are forgotten when it is full. */
    uint32_t *log;
    size_t used;
    /*
     * Each is 0, or the place of a key in the log under the high bits of its hash, so that a miss
     * seldom reads the log.
     */
    uint32_t slots[SLOTS];
};

static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static cel_shaper_t *pool;

static void
destroy(cel_shaper_t *shaper)
{
    hb_buffer_destroy(shaper->buffer);
    free(shaper->glyphs.items);
    free(shaper->log);
    free(shaper);
}

cel_shaper_t *
cel_shaper_borrow(void)
{
    pthread_mutex_lock(&pool_lock);
    cel_shaper_t *shaper = pool;
    if (shaper)
        pool = shaper->next_idle;
    pthread_mutex_unlock(&pool_lock);
    if (!shaper && (shaper = calloc(1, sizeof *shaper)))
        shaper->log = malloc(LOG_SIZE * sizeof *shaper->log);
    if (!shaper || shaper->log)
        return shaper;
    destroy(shaper);
    return NULL;
}

void
cel_shaper_return(cel_shaper_t *shaper)
{
    if (!shaper)
        return;
    if (shaper->glyphs.capacity > MOST_IDLE_GLYPHS ||
        (shaper->buffer && !hb_buffer_allocation_successful(shaper->buffer))) {
        destroy(shaper);
        return;
    }
    pthread_mutex_lock(&pool_lock);
    shaper->next_idle = pool;
    pool = shaper;
    pthread_mutex_unlock(&pool_lock);
}

hb_buffer_t *
cel_shaper_buffer(cel_shaper_t *shaper)
{
    if (!shaper->buffer)
        shaper->buffer = hb_buffer_create();
    return shaper->buffer;
}

static size_t
size_of(const cel_word_key_t *key)
{
    return offsetof(cel_word_key_t, codes) + key->length * sizeof *key->codes;
}

static uint32_t
tag_of(uint64_t hash)
{
    return (uint32_t)(hash >> 32) / LOG_SIZE * LOG_SIZE;
}

bool
cel_shaper_recall(const cel_shaper_t *shaper, const cel_word_key_t *key, cel_word_t *word)
{
    const size_t size = size_of(key);
    const uint64_t hash = cel_hash(key, size);
    const uint32_t slot = shaper->slots[hash % SLOTS], place = slot % LOG_SIZE;
    const uint32_t *kept = shaper->log + place;

    if (place == 0 || slot - place != tag_of(hash) || place + size / sizeof *kept > shaper->used ||
        memcmp(kept, key, size) != 0)
        return false;
    *word = (cel_word_t){(const void *)(kept + size / sizeof *kept), kept[-1]};
    return true;
}

static void
remember(cel_shaper_t *shaper, const cel_word_key_t *key, cel_word_t word)
{
    const size_t key_size = size_of(key), glyphs_size = word.count * sizeof *word.glyphs,
                 units = 1 + (key_size + glyphs_size) / sizeof *shaper->log;
    const uint64_t hash = cel_hash(key, key_size);

    if (units > LOG_SIZE)
        return;
    if (shaper->used + units > LOG_SIZE) {
        memset(shaper->slots, 0, sizeof shaper->slots);
        shaper->used = 0;
    }
    uint32_t *kept = shaper->log + shaper->used;
    *kept++ = (uint32_t)word.count;
    memcpy(kept, key, key_size);
    memcpy(kept + key_size / sizeof *kept, word.glyphs, glyphs_size);
    shaper->slots[hash % SLOTS] = tag_of(hash) + (uint32_t)shaper->used + 1;
    shaper->used += units;
}

bool
cel_shaper_read(cel_shaper_t *shaper, uint32_t start, const cel_word_key_t *key, cel_word_t *word)
{
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);

    if (!CEL_RESERVE(shaper->glyphs, count + 1))
        return false;
    for (unsigned i = 0; i < count; i++)
        shaper->glyphs.items[i] =
            (cel_word_glyph_t){infos[i].codepoint, infos[i].cluster - start, places[i].x_advance,
                               places[i].x_offset, places[i].y_offset};
    *word = (cel_word_t){shaper->glyphs.items, count};
    if (key)
        remember(shaper, key, *word);
    return true;
}

/* At exit, or when the library is unloaded. */
__attribute__((destructor)) static void
empty_pool(void)
{
    pthread_mutex_lock(&pool_lock);
    for (cel_shaper_t *shaper; (shaper = pool); destroy(shaper))
        pool = shaper->next_idle;
    pthread_mutex_unlock(&pool_lock);
}
