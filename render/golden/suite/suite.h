/* A run finds the files, reads their shots, checks those selected, then finds stale goldens. */
#ifndef CEL_GOLDEN_SUITE_SUITE_H
#define CEL_GOLDEN_SUITE_SUITE_H

#include <celtree/clip.h>
#include <celtree/golden.h>

#include "format/importer.h"
#include "golden/blame/blame.h"
#include "golden/report/origin.h"
#include "golden/report/picture-store.h"
#include "golden/suite/shot-settings.h"
#include "golden/suite/walk.h"

typedef CEL_ARRAY(char *) cel_words_t;

/* A picture that the caller has drawn. Without a scene, its golden has no manifest. */
typedef struct cel_given_shot {
    const char *name, *golden;
    cel_renderer_t *renderer;
    cel_scene_t *scene;
    const cel_image_t *image;
    cel_wording_t wording;
} cel_given_shot_t;

/* As cel_suite_run(), for one such picture. No other run takes its golden for a stale one. */
cel_status_t cel_suite_check_given(const cel_given_shot_t *given,
                                   const cel_compare_options_t *options, cel_suite_t **suite,
                                   cel_error_t *error);

/* Where one side of a shot comes from. Without settings, the source is a file of pixels. */
typedef struct cel_subject {
    const struct cel_source *source;
    const cel_shot_settings_t *settings;
} cel_subject_t;

/* What is to replace the expected side of a shot. Without a picture, that is removed. */
typedef struct cel_update {
    bool is_due;
    cel_bytes_t picture, manifest; /* in the run's `updates` */
} cel_update_t;

/* A shot and the storage behind it. */
typedef struct cel_shot_entry {
    cel_shot_t shot; /* first, so that a shot leads to its entry; it owns its strings */
    cel_blame_t blame;
    cel_bytes_t later_frames; /* the others that differ, as cel_frames_add() wrote them; borrowed */
    char *accept; /* what to do to accept it, where that is no command of ours; or NULL */

    /* These last only as long as the run. */
    cel_subject_t expected, actual; /* the first has no source if it is the stored golden */
    const char *old_scene;          /* where it was when it had the shot's `old_golden` */
    cel_update_t update;
    bool has_warned; /* of something that is not excused */
} cel_shot_entry_t;

struct cel_suite {
    CEL_ARRAY(cel_shot_entry_t) entries;
    CEL_ARRAY(cel_stale_t) stale;
    CEL_ARRAY(cel_warning_t *) warnings;
    const char *emptiness; /* why there was nothing to run, or NULL; it is static */
    cel_words_t command, filters;
    int shard, shard_count;
    cel_origin_t origin;
    cel_guard_t *guard; /* has what the run read, which its reports must not replace either */
    cel_picture_store_t pictures;
    char *accept; /* as an entry's, for all of them */
};

/* A file that may be a scene, one of a pair of files, or what the caller has drawn. */
typedef struct cel_source {
    char *path;               /* as the caller would name it */
    char *absolute, *goldens; /* the file, and the folder of its goldens */
    bool is_named;            /* it is one of the run's paths, and was not only found under one */
    bool is_passed_over;      /* for its format, which a search takes only if it is asked to */
    const cel_importer_t *importer; /* NULL for our own JSON */
    char *name;                     /* in a comparison, the actual side has that of the pair */
    cel_bytes_t content;            /* in a comparison, unless it is named as an image */
    const char *read_as;            /* if not NULL, `content` names files as if it lay there */
    const cel_given_shot_t *given;  /* in place of a file, or NULL */
    char *repository;               /* the top of the one that confines it, or NULL */
    size_t folder_length; /* in a comparison, of the start of `path` that the caller named */
    bool is_in_doubt;     /* a shot of it has failed or warned, so it may lack another */
    json_t *test;
    cel_shot_list_t shots;          /* none if it is no scene, opts out or is broken */
    cel_error_t *problem, *warning; /* NULL for none; a warning is about the `test` key */
} cel_source_t;

/* Where a shot's golden and its scene were before. Both are absolute. */
typedef struct cel_rename {
    char *golden, *scene;
} cel_rename_t;

typedef struct cel_test_run {
    cel_suite_options_t options;
    cel_context_t context, golden_context; /* resolved; the second has no root and no guard */
    cel_suite_t *suite;
    cel_compare_options_t hooks;     /* all zeros for a test of scenes */
    char *working_folder, *goldens;  /* as in layout.h; `goldens` may be NULL */
    char *goldens_repository;        /* its top, or NULL */
    cel_words_t folders;             /* those among the run's paths, as in layout.h */
    CEL_ARRAY(cel_source_t) sources; /* in order of absolute path */
    cel_map_t renames;       /* from the absolute path of a missing golden to a cel_rename_t */
    cel_map_t golden_owners; /* from the absolute path of every shot's golden to its source */

    /* The threads share these. */
    cel_renderer_t *renderer;
    cel_load_cache_t *load_cache;
    cel_digest_cache_t digest_cache;
    cel_picture_store_t updates;
    int jobs_per_shot;
    pthread_mutex_t lock; /* for the rest, and the caller's callbacks */
    cel_context_t caller;
    cel_map_t warned;
    cel_map_t listings; /* from a folder of goldens to the cel_words_t of its names, in order */
    size_t finished;
} cel_test_run_t;

bool cel_words_add(cel_words_t *words, const char *word);
void cel_words_finish(cel_words_t *words);

/* `verb` and `paths` make the command, unless the options have one. Close it whatever this returns.
 */
cel_status_t cel_test_run_init(cel_test_run_t *run, const cel_suite_options_t *options,
                               const char *verb, const char *const *paths, size_t path_count,
                               cel_error_t *error);

/* Hands over the results if `status` is CEL_OK, and frees all else. Returns `status`. */
cel_status_t cel_test_run_close(cel_test_run_t *run, cel_status_t status, cel_suite_t **suite);

/* Hears the warnings about one scene. */
typedef struct cel_listener {
    cel_test_run_t *run;
    bool is_lenient;                /* it excuses what the importer does */
    const cel_importer_t *importer; /* the scene's */
    cel_error_t first; /* that is not excused; its status is CEL_OK until there is one */
} cel_listener_t;

/* The run's context, with warnings going to `listener` and, once each, to the caller. */
cel_context_t cel_listener_context(cel_listener_t *listener);

/* Diverts the run's contexts, so that the suite keeps each warning and the caller hears it once. */
void cel_test_run_listen(cel_test_run_t *run);

/* Gives one group to the causes, in any shots, that differ only in their values. */
cel_status_t cel_suite_regroup(cel_suite_t *suite, cel_error_t *error);

/* Puts the warnings in an order that does not depend on threads. */
void cel_suite_sort_warnings(cel_suite_t *suite);

/* Tells of each option that the shot's `test` key overrides. */
void cel_notice_overrides(cel_test_run_t *run, cel_subject_t subject);

/* Tells if the shot has `clip` at its start for want of a time, and no other shot goes further. */
void cel_notice_unplayed_clip(cel_test_run_t *run, cel_subject_t subject, const cel_clip_t *clip);

cel_status_t cel_sources_find(cel_test_run_t *run, const char *const *paths, size_t count,
                              cel_error_t *error);

/* Reads the shots of a source that was passed over, and leaves it marked so. */
cel_status_t cel_source_read_tentatively(cel_test_run_t *run, cel_source_t *source,
                                         cel_error_t *error);
void cel_sources_tell_of_passed_over(const cel_test_run_t *run);
const cel_source_t *cel_source_at(const cel_test_run_t *run, const char *absolute);
bool cel_source_is_absent(const cel_source_t *source);
void cel_source_finish(cel_source_t *source);

/* Refuses a path that the caller named, if a link in a repository leads it out of that. */
cel_status_t cel_test_run_check_named(const cel_test_run_t *run, const char *path,
                                      cel_error_t *error);

static inline bool
cel_test_run_writes_pictures(const cel_test_run_t *run)
{
    return run->options.update || run->options.upgrade || run->options.prune ||
           run->hooks.on_compared;
}

/* Confines the source to the repository that `place` lies in, if any. */
cel_status_t cel_source_confine(cel_source_t *source, const char *place, cel_error_t *error);

/* `context` with the source's root, and the run's context for the source's goldens. */
cel_context_t cel_source_context(const cel_source_t *source, cel_context_t context);
cel_context_t cel_golden_context(const cel_test_run_t *run, const cel_source_t *source);

typedef struct cel_planner cel_planner_t;

/* Makes the suite's entries: those that `offer_all` offers, and the filters and the shard select.
 */
cel_status_t cel_shots_plan(cel_test_run_t *run,
                            cel_status_t (*offer_all)(cel_planner_t *planner, cel_test_run_t *run,
                                                      cel_error_t *error),
                            cel_error_t *error);

/* Takes over an entry that has its name, scene and golden, or lacks one for want of memory. */
bool cel_planner_offer(cel_planner_t *planner, cel_shot_entry_t *entry, const char *stem,
                       const char *label);

/* Offers each shot of each source. */
cel_status_t cel_sources_offer(cel_planner_t *planner, cel_test_run_t *run, cel_error_t *error);

/* Gives each entry its outcome, on all the run's threads. */
cel_status_t cel_shots_check(cel_test_run_t *run, cel_error_t *error);

/* The absolute path of a shot's golden, to free(). `settings` is NULL for a broken source. */
char *cel_source_golden(const cel_source_t *source, const cel_shot_settings_t *settings);

/* Gives the shots that lack a golden that of a scene which is gone and was much like theirs. */
cel_status_t cel_renames_find(cel_test_run_t *run, cel_error_t *error);
void cel_renames_finish(cel_test_run_t *run);

/* Gives a shot its outcome, unless this fails. */
cel_status_t cel_shot_check(cel_test_run_t *run, cel_shot_entry_t *entry, cel_error_t *error);

/* Keeps a copy of what is to replace the shot's expected side, which cel_shot_commit() writes. */
cel_status_t cel_shot_plan_update(cel_test_run_t *run, cel_shot_entry_t *entry, cel_bytes_t picture,
                                  cel_bytes_t manifest, cel_error_t *error);
cel_status_t cel_shot_commit(cel_test_run_t *run, cel_shot_entry_t *entry, cel_error_t *error);

/* Replaces the shot's message, which may be among the arguments. */
cel_status_t cel_shot_say(cel_shot_t *shot, cel_error_t *error, const char *format, ...)
    CEL_PRINTF(3, 4);
bool cel_shot_has_older_golden(const cel_shot_t *shot);
void cel_shot_entry_finish(cel_shot_entry_t *entry);

/* Visits, perhaps more than once, each file that may be a golden of a scene in the run's folders.
 */
cel_status_t cel_goldens_walk(const cel_test_run_t *run, cel_walker_t visit, void *data,
                              cel_error_t *error);

/* The absolute path, to free(), of the scene that the manifest at `path` was written for. */
cel_status_t cel_scene_of_manifest(const char *path, const cel_manifest_t *manifest, char **scene,
                                   cel_error_t *error);

cel_status_t cel_stale_find(cel_test_run_t *run, cel_error_t *error);

/* An absolute path without the working folder, if it lies there. It points into `absolute`. */
const char *cel_test_run_shorten(const cel_test_run_t *run, const char *absolute);

#endif
