#include "golden/report/page.h"

#include "base/base64.h"
#include "format/json-write.h"
#include "golden/suite/suite.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

const char *const cel_picture_keys[CEL_PICTURE_KINDS] = {"expected", "actual", "difference"};

size_t
cel_pictures_size(const cel_page_pictures_t *pictures)
{
    return pictures->png[0].size + pictures->png[1].size + pictures->png[2].size +
           pictures->later_frames.size;
}

static void
give_name(cel_page_pictures_t *pictures)
{
    uint64_t hashes[CEL_PICTURE_KINDS + 1] = {0};

    for (int i = 0; i < CEL_PICTURE_KINDS; i++)
        if (pictures->png[i].size > 0)
            hashes[i] = cel_hash(pictures->png[i].data, pictures->png[i].size);
    if (pictures->later_frames.size > 0)
        hashes[CEL_PICTURE_KINDS] =
            cel_hash(pictures->later_frames.data, pictures->later_frames.size);
    if (cel_pictures_size(pictures) > 0)
        snprintf(pictures->name, sizeof pictures->name, "%016" PRIx64,
                 cel_hash(hashes, sizeof hashes));
}

cel_page_pictures_t *
cel_pictures_of(const cel_suite_t *suite, size_t *count)
{
    size_t shots = cel_suite_shot_count(suite);

    *count = shots + cel_suite_stale_count(suite);
    cel_page_pictures_t *all = calloc(*count + 1, sizeof *all);
    for (size_t i = 0; all && i < *count; i++) {
        const cel_shot_t *shot = cel_suite_shot(suite, i);
        if (shot)
            all[i] = (cel_page_pictures_t){.png = {shot->expected, shot->actual, shot->difference},
                                           .later_frames = suite->entries.items[i].later_frames};
        else
            all[i].png[0] = cel_suite_stale(suite, i - shots)->picture;
        give_name(&all[i]);
        cel_picture_store_rest(&suite->pictures);
    }
    return all;
}

bool
cel_is_pictures_name(const char *text, const char *ending)
{
    size_t length = sizeof((cel_page_pictures_t){0}.name) - 1;

    return strspn(text, "0123456789abcdef") == length && strcmp(text + length, ending) == 0;
}

static void
add_urls(cel_buffer_t *text, const cel_bytes_t png[CEL_PICTURE_KINDS])
{
    for (int i = 0; i < CEL_PICTURE_KINDS; i++) {
        if (png[i].size == 0)
            continue;
        cel_json_add_key(text, cel_picture_keys[i]);
        cel_buffer_text(text, "\"" CEL_PICTURE_START);
        cel_base64_encode(text, png[i].data, png[i].size);
        cel_buffer_text(text, "\"");
    }
}

void
cel_frames_add(cel_buffer_t *text, size_t frame, const cel_diff_result_t *result,
               const cel_bytes_t png[CEL_PICTURE_KINDS])
{
    cel_buffer_printf(
        text, "%s{\"frame\": %zu, \"differing\": %" PRIu64 ", \"max_delta\": %d, \"bounds\": ",
        text->size ? ", " : "", frame, result->differing, result->max_delta);
    cel_json_add_rect(text, result->bounds);
    add_urls(text, png);
    cel_buffer_text(text, "}");
}

void
cel_pictures_add(cel_buffer_t *text, const cel_page_pictures_t *pictures)
{
    cel_buffer_text(text, "{");
    add_urls(text, pictures->png);
    if (pictures->later_frames.size > 0) {
        cel_json_add_key(text, "later");
        cel_buffer_text(text, "[");
        cel_buffer_add(text, pictures->later_frames.data, pictures->later_frames.size);
        cel_buffer_text(text, "]");
    }
    cel_buffer_text(text, "}");
}
