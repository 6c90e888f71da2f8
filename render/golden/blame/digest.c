#include "golden/blame/digest.h"

#include "base/file.h"

#include <inttypes.h>
#include <isa-l/crc64.h>
#include <stdio.h>
#include <stdlib.h>

static cel_digest_t
spell(uint64_t sum)
{
    cel_digest_t digest;

    snprintf(digest.text, sizeof digest.text, "%016" PRIx64, sum);
    return digest;
}

cel_digest_t
cel_digest_pixels(const cel_image_t *image)
{
    const uint8_t *pixels = cel_image_pixels(image);
    size_t size = 4 * (size_t)cel_image_width(image) * (size_t)cel_image_height(image);
    uint8_t visible[16384];
    uint64_t sum = 0;

    for (size_t done = 0; done < size; done += sizeof visible) {
        size_t part = size - done < sizeof visible ? size - done : sizeof visible;
        memcpy(visible, pixels + done, part);
        for (size_t i = 0; i < part; i += 4)
            if (visible[i + 3] == 0)
                memset(visible + i, 0, 3);
        sum = crc64_ecma_refl(sum, visible, part);
    }
    return spell(sum);
}

static void
release_atlas(void *atlas)
{
    cel_atlas_destroy(atlas);
}

static cel_status_t
load_atlas(const cel_context_t *context, const char *path, void **loaded)
{
    cel_atlas_t *atlas = NULL;
    cel_status_t status = cel_atlas_load(context, path, &atlas, NULL);

    *loaded = atlas;
    return status;
}

static cel_status_t
load_digest(const cel_context_t *context, const char *path, void **loaded)
{
    cel_bytes_t bytes;

    CEL_TRY(cel_file_read(context, path, context->max_memory, &bytes, NULL));
    cel_digest_t *digest = *loaded = malloc(sizeof *digest);
    if (digest)
        *digest = spell(crc64_ecma_refl(0, (const uint8_t *)bytes.data, bytes.size));
    free(bytes.data);
    return digest ? CEL_OK : CEL_ERROR_MEMORY;
}

static cel_status_t
fetch(cel_digest_cache_t *cache, cel_map_t *known, const cel_context_t *context, const char *path,
      cel_status_t (*load)(const cel_context_t *context, const char *path, void **loaded),
      void (*release)(void *loaded), void **found)
{
    cel_status_t status = CEL_OK;

    pthread_mutex_lock(&cache->lock);
    *found = cel_map_get(known, path, strlen(path));
    if (!*found) {
        status = load(context, path, found);
        if (status == CEL_OK && !cel_map_put(known, path, strlen(path), *found)) {
            release(*found);
            *found = NULL;
            status = CEL_ERROR_MEMORY;
        }
    }
    pthread_mutex_unlock(&cache->lock);
    return status == CEL_ERROR_MEMORY ? status : CEL_OK;
}

cel_status_t
cel_digest_cache_file(cel_digest_cache_t *cache, const cel_context_t *context, const char *path,
                      const cel_digest_t **digest)
{
    void *found;
    cel_status_t status = fetch(cache, &cache->digests, context, path, load_digest, free, &found);

    *digest = found;
    return status;
}

cel_status_t
cel_digest_cache_atlas(cel_digest_cache_t *cache, const cel_context_t *context, const char *path,
                       const cel_atlas_t **atlas)
{
    void *found;
    cel_status_t status =
        fetch(cache, &cache->atlases, context, path, load_atlas, release_atlas, &found);

    *atlas = found;
    return status;
}

void
cel_digest_cache_finish(cel_digest_cache_t *cache)
{
    cel_map_finish(&cache->digests, free);
    cel_map_finish(&cache->atlases, release_atlas);
    pthread_mutex_destroy(&cache->lock);
}
