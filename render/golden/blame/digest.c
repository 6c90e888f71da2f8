#include "golden/blame/digest.h"

#include "base/file.h"
#include "base/sort.h"
#include "geom/box.h"
#include "image/image.h"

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
cel_digest_bytes(const void *data, size_t size)
{
    return spell(crc64_ecma_refl(0, data, size));
}

static int
by_digits(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(cel_digest_t));
}

cel_digest_t
cel_digest_set(cel_digest_t *digests, size_t count)
{
    cel_sort(digests, count, sizeof *digests, by_digits);
    return cel_digest_bytes(digests, count * sizeof *digests);
}

static uint64_t
add_pixels(uint64_t sum, const uint8_t *pixels, size_t size)
{
    uint8_t visible[16384];

    for (size_t done = 0; done < size; done += sizeof visible) {
        size_t part = size - done < sizeof visible ? size - done : sizeof visible;
        memcpy(visible, pixels + done, part);
        for (size_t i = 0; i < part; i += 4)
            if (visible[i + 3] == 0)
                memset(visible + i, 0, 3);
        sum = crc64_ecma_refl(sum, visible, part);
    }
    return sum;
}

cel_digest_t
cel_digest_pixels(const cel_image_t *image)
{
    return spell(add_pixels(0, image->pixels, cel_image_bytes(image)));
}

cel_digest_t
cel_digest_frame(const cel_frame_t *frame, const cel_image_t *page)
{
    const double facts[] = {
        frame->region.width, frame->turn,        frame->left,         frame->top,
        frame->width,        frame->height,      frame->has_pivot,    frame->pivot.x,
        frame->pivot.y,      frame->flip_x,      frame->flip_y,       frame->slice.left,
        frame->slice.top,    frame->slice.right, frame->slice.bottom, frame->scale};
    cel_rect_t region =
        cel_rect_intersect(frame->region, (cel_rect_t){0, 0, page->width, page->height});
    uint64_t sum = 0;

    for (size_t i = 0; i < CEL_COUNT(facts); i++) {
        char text[32];
        sum = crc64_ecma_refl(sum, (const uint8_t *)text,
                              (size_t)snprintf(text, sizeof text, "%.0f ", facts[i] * 1e6));
    }
    for (int y = region.y; y < region.y + region.height; y++)
        sum = add_pixels(sum, cel_image_at(page, region.x, y), 4 * (size_t)region.width);
    return spell(sum);
}

/* As git does, it takes a file without a zero byte for text. */
static cel_digest_t
digest_file(cel_bytes_t bytes, bool keeps_mark, const char *line_end)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *line = bytes.data;

    if (memchr(bytes.data, 0, bytes.size))
        return cel_digest_bytes(bytes.data, bytes.size);
    uint64_t sum = 0;
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0) {
        line += strlen(byte_order_mark);
        sum = crc64_ecma_refl(sum, (const uint8_t *)byte_order_mark,
                              keeps_mark ? strlen(byte_order_mark) : 0);
    }
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        sum = crc64_ecma_refl(sum, (const uint8_t *)line,
                              (size_t)(end - line) - (end > line && end[-1] == '\r'));
        sum = crc64_ecma_refl(sum, (const uint8_t *)line_end, strlen(line_end));
    }
    return spell(crc64_ecma_refl(sum, (const uint8_t *)line, strlen(line)));
}

bool
cel_digest_was_of_text(const cel_context_t *context, const char *path, const char *digest)
{
    cel_bytes_t bytes;

    if (cel_file_read(context, path, context->max_memory, &bytes, NULL) != CEL_OK)
        return false;
    bool matches = strcmp(digest_file(bytes, true, "\n").text, digest) == 0 ||
                   strcmp(digest_file(bytes, true, "\r\n").text, digest) == 0;
    free(bytes.data);
    return matches;
}

static cel_status_t
add_file(cel_digest_cache_t *cache, const cel_context_t *context, const char *path,
         const cel_digest_t **added)
{
    cel_bytes_t bytes;

    CEL_TRY(cel_file_read(context, path, context->max_memory, &bytes, NULL));
    cel_digest_t *digest = malloc(sizeof *digest);
    if (digest)
        *digest = digest_file(bytes, false, "\n");
    free(bytes.data);
    if (digest && cel_map_put(&cache->digests, path, strlen(path), digest)) {
        *added = digest;
        return CEL_OK;
    }
    free(digest);
    return CEL_ERROR_MEMORY;
}

cel_status_t
cel_digest_cache_file(cel_digest_cache_t *cache, const cel_context_t *context, const char *path,
                      const cel_digest_t **digest)
{
    pthread_mutex_lock(&cache->lock);
    *digest = cel_map_get(&cache->digests, path, strlen(path));
    cel_status_t status = *digest ? CEL_OK : add_file(cache, context, path, digest);
    pthread_mutex_unlock(&cache->lock);
    return status == CEL_ERROR_MEMORY ? status : CEL_OK;
}

void
cel_digest_cache_finish(cel_digest_cache_t *cache)
{
    cel_map_finish(&cache->digests, free);
    pthread_mutex_destroy(&cache->lock);
}
