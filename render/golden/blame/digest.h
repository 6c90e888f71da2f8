/* The hashes that manifests store. They are CRC-64/XZ, so they are the same on every machine. */
#ifndef CEL_GOLDEN_BLAME_DIGEST_H
#define CEL_GOLDEN_BLAME_DIGEST_H

#include <celtree/atlas.h>
#include <celtree/image.h>

#include "base/map.h"

#include <pthread.h>

typedef struct cel_digest {
    char text[17];
} cel_digest_t;

cel_digest_t cel_digest_bytes(const void *data, size_t size);

/* One digest for several, whatever their order. It sorts them. */
cel_digest_t cel_digest_set(cel_digest_t *digests, size_t count);

/* Colour under zero alpha plays no part, as a PNG optimiser may change it. */
cel_digest_t cel_digest_pixels(const cel_image_t *image);

/* What a sprite shows of `page`, and how; but not where it lies there. */
cel_digest_t cel_digest_frame(const cel_frame_t *frame, const cel_image_t *page);

/* Whether `digest` is that which 0.1 took of this text file, with either kind of line ending. */
bool cel_digest_was_of_text(const cel_context_t *context, const char *path, const char *digest);

/* Reads each asset once, however many threads and scenes ask about it. */
typedef struct cel_digest_cache {
    pthread_mutex_t lock;
    cel_map_t digests;
} cel_digest_cache_t;

#define CEL_DIGEST_CACHE_INITIALIZER                                                               \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER                                                          \
    }

/*
 * The context is resolved. An asset that cannot be read gives NULL, not a failure: the renderer has
 * reported it already if it matters. A text file's line endings and byte order mark play no part.
 * The result lasts as long as `cache`.
 */
cel_status_t cel_digest_cache_file(cel_digest_cache_t *cache, const cel_context_t *context,
                                   const char *path, const cel_digest_t **digest);

void cel_digest_cache_finish(cel_digest_cache_t *cache);

#endif
