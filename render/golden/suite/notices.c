/* Ways in which a shot checks less than, or other than, its author may think. */
#include "golden/suite/suite.h"

#include "geom/color.h"

static bool
differs(const char *given, const char *used)
{
    return given && strcmp(given, used) != 0;
}

void
cel_notice_overrides(cel_test_run_t *run, cel_subject_t subject)
{
    const cel_suite_options_t *options = &run->options;
    const cel_shot_settings_t given = cel_shot_settings_of_options(options),
                              *used = subject.settings;
    const cel_diff_options_t *asked = &given.diff, *diff = &used->diff;
    /* Whoever sets one tolerance has chosen the comparison, and so has left the others at 0. */
    bool is_chosen = options->diff_is_explicit || asked->tolerance > 0 || asked->threshold > 0 ||
                     asked->ignore_antialiasing || asked->max_pixels > 0 || asked->max_percent > 0;
    const struct {
        const char *key;
        bool is_overridden;
    } keys[] = {
        {"tolerance", is_chosen && diff->tolerance != asked->tolerance},
        {"threshold", is_chosen && diff->threshold != asked->threshold},
        {"ignoreAntialiasing",
         is_chosen && diff->ignore_antialiasing != asked->ignore_antialiasing},
        {"maxPixels", is_chosen && (diff->max_pixels != asked->max_pixels ||
                                    diff->max_percent != asked->max_percent)},
        {"strict", options->strictness != CEL_STRICT_OWN_FORMAT && used->strict != given.strict},
        {"scale", options->scale != 0 && used->scale != given.scale},
        {"size", given.width != 0 && (used->width != given.width || used->height != given.height)},
        {"background",
         given.has_background && !cel_color_equal(used->background, given.background)},
        {"camera", differs(given.camera, used->camera)},
        {"level", differs(given.level, used->level)},
        {"animation", differs(given.animation, used->animation)},
        {"time", given.time != 0 && used->time != given.time},
    };

    for (size_t i = 0; i < CEL_COUNT(keys); i++)
        if (keys[i].is_overridden)
            cel_warn(&run->context, "overridden-option", subject.source->path,
                     "test: \"%s\" overrides the command line", keys[i].key);
}

void
cel_notice_unplayed_clip(cel_test_run_t *run, cel_subject_t subject, const cel_clip_t *clip)
{
    const cel_shot_settings_t *own = subject.settings;
    const cel_shot_list_t *shots = &subject.source->shots;

    if (cel_clip_duration(clip) == 0 || json_object_get(own->levels[0], "time") ||
        json_object_get(own->levels[1], "time"))
        return;
    for (size_t i = 0; i < shots->count; i++) {
        const cel_shot_settings_t *shot = &shots->items[i];
        if (shot->time != 0 && shot->animation && strcmp(shot->animation, own->animation) == 0)
            return;
    }
    cel_warn(&run->context, "unplayed-clip", subject.source->path,
             "animation \"%s\" is checked only at time 0 of its %g s; give \"time\" a "
             "list of moments",
             own->animation, cel_clip_duration(clip));
}
