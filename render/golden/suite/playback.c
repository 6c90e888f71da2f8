/* How two animations differ, besides in the pixels of one frame. */
#include "golden/suite/check.h"

#include "golden/report/page.h"

#include <math.h>
#include <stdlib.h>

/* A GIF counts in hundredths of a second. */
#define TIMING_SLACK 0.0101

enum {
    MOST_LISTED_FRAMES = 8,
    MOST_LATER_BYTES = 64 << 20 /* a page loads the pictures of one shot at once */
};

static bool
are_animations(const cel_check_t *check)
{
    return check->expected.count > 1 && check->actual.count > 1;
}

/* The slack is for rounding, which does not add up, so it holds for the clock as for each frame. */
static void
note_timing(cel_playback_check_t *playback, const cel_check_t *check)
{
    double before = check->expected.duration, after = check->actual.duration;
    double *elapsed = playback->elapsed;

    elapsed[0] += before;
    elapsed[1] += after;
    if (fabs(before - after) > TIMING_SLACK)
        cel_error_set(&playback->timing, CEL_ERROR_DIFFERENT, "frame %zu lasts %.0f → %.0f ms",
                      check->frames_read - 1, 1e3 * before, 1e3 * after);
    else if (fabs(elapsed[0] - elapsed[1]) > TIMING_SLACK)
        cel_error_set(&playback->timing, CEL_ERROR_DIFFERENT,
                      "the first %zu frames last %.0f → %.0f ms", check->frames_read,
                      1e3 * elapsed[0], 1e3 * elapsed[1]);
}

bool
cel_playback_note(cel_playback_check_t *playback, cel_check_t *check)
{
    if (are_animations(check) && playback->timing.status == CEL_OK)
        note_timing(playback, check);
    if (cel_diff_result(check->diff)->passed)
        return false;
    if (check->shot->differing_frames < MOST_LISTED_FRAMES)
        cel_buffer_printf(&playback->differing, "%s%zu", playback->differing.size ? ", " : "",
                          check->frames_read - 1);
    return check->shot->differing_frames++ == 0;
}

cel_status_t
cel_playback_keep(cel_playback_check_t *playback, const cel_check_t *check, cel_error_t *error)
{
    const cel_diff_result_t *result = cel_diff_result(check->diff);
    cel_png_options_t options = cel_png_options_defaults();
    cel_bytes_t png[CEL_PICTURE_KINDS] = {0};
    cel_image_t *difference;

    if (!check->run->options.keep_pictures || result->passed ||
        playback->later.size > MOST_LATER_BYTES)
        return CEL_OK;
    CEL_TRY(cel_diff_draw(check->diff, check->expected.image, &difference, error));
    const cel_image_t *const images[] = {check->expected.image, check->actual.image, difference};
    cel_status_t status = CEL_OK;
    options.jobs = check->run->jobs_per_shot;
    for (int i = 0; status == CEL_OK && i < CEL_PICTURE_KINDS; i++)
        status = cel_image_encode(images[i], &options, &png[i], error);
    if (status == CEL_OK)
        cel_frames_add(&playback->later, check->frames_read - 1, result, png);
    for (int i = 0; i < CEL_PICTURE_KINDS; i++)
        free(png[i].data);
    cel_image_destroy(difference);
    return status == CEL_OK && playback->later.failed ? cel_out_of_memory(error) : status;
}

static bool
loops_otherwise(const cel_check_t *check)
{
    return are_animations(check) && cel_frame_reader_plays(check->expected.reader) !=
                                        cel_frame_reader_plays(check->actual.reader);
}

bool
cel_playback_differs(const cel_playback_check_t *playback, const cel_check_t *check)
{
    return check->expected.count != check->actual.count || playback->timing.status != CEL_OK ||
           loops_otherwise(check);
}

/* 0 stands for "for ever". */
static void
add_plays(cel_buffer_t *text, const char *before, unsigned plays)
{
    cel_buffer_text(text, before);
    if (plays > 1)
        cel_buffer_printf(text, "%u times", plays);
    else
        cel_buffer_text(text, plays ? "once" : "for ever");
}

cel_status_t
cel_playback_describe(const cel_playback_check_t *playback, cel_check_t *check, cel_error_t *error)
{
    size_t before = check->expected.count, after = check->actual.count;
    cel_shot_t *shot = check->shot;
    size_t count = shot->differing_frames;
    cel_buffer_t text = {.failed = playback->differing.failed};

    if (before == 1 && after == 1) {
        shot->differing_frames = 0;
        return CEL_OK;
    }
    shot->frame_count = MAX(before, after);
    if (playback->later.size > 0)
        CEL_TRY(cel_picture_store_add(&check->run->suite->pictures, playback->later.data,
                                      playback->later.size, &check->entry->later_frames, error));
    if (count > 0 && !text.failed)
        cel_buffer_printf(&text, "; frame%s %s%s differ%s (%zu of %zu)", count > 1 ? "s" : "",
                          playback->differing.data, count > MOST_LISTED_FRAMES ? ", …" : "",
                          count > 1 ? "" : "s", count, MIN(before, after));
    if (before != after)
        cel_buffer_printf(&text, "; frames %zu → %zu", before, after);
    if (playback->timing.status != CEL_OK)
        cel_buffer_printf(&text, "; %s", playback->timing.message);
    if (loops_otherwise(check)) {
        add_plays(&text, "; plays ", cel_frame_reader_plays(check->expected.reader));
        add_plays(&text, " → ", cel_frame_reader_plays(check->actual.reader));
    }
    if (shot->message)
        cel_buffer_printf(&text, "; %s", shot->message);
    cel_status_t status = text.failed ? cel_out_of_memory(error)
                          : text.size ? cel_shot_say(shot, error, "%s", text.data + strlen("; "))
                                      : CEL_OK;
    cel_buffer_finish(&text);
    return status;
}
