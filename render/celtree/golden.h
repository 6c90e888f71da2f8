/* Golden tests: drawing every scene under some paths, and saying why a picture has changed. */
#ifndef CELTREE_GOLDEN_H
#define CELTREE_GOLDEN_H

#include <celtree/diff.h>

CEL_BEGIN_DECLS

/** The results of one run. They do not change, so threads may share them. */
typedef struct cel_suite cel_suite_t;

typedef enum cel_strictness {
    /** A warning fails a shot, but for what another tool's file cannot help. */
    CEL_STRICT_OWN_FORMAT,
    CEL_STRICT_ALWAYS,
    CEL_STRICT_NEVER
} cel_strictness_t;

typedef struct cel_suite_options {
    size_t size;
    /**
     * Its root confines what scenes read. Without one, a scene in a git repository is confined to
     * that, with its superproject and the machine's font folders. It hears one warning at a time.
     */
    const cel_context_t *context;
    const char *goldens; /**< A folder that mirrors the scenes' folders; NULL for `golden/`. */
    /** Globs. If there are any, a shot runs when one matches its name, scene or golden. */
    const char *const *filters;
    size_t filter_count;
    int shard, shard_count; /**< Run only this share of the shots, from 1; both 0 for all. */
    int jobs;               /**< Threads; 0 for one per core. */
    bool update;            /**< Write each golden that is missing or differs. */
    bool prune;         /**< Remove stale goldens that celtree wrote, unless the run is partial. */
    bool keep_pictures; /**< Keep those of shots that did not pass, for HTML. */

    /* From here to the assignments, a scene's `test` key overrides or adds to these. */
    cel_strictness_t strictness;
    const cel_diff_options_t *diff;
    double scale;      /**< 0 is 1. */
    int width, height; /**< If not 0, the frame's size. */
    const cel_color_t *background;
    const char *camera, *animation;
    double time;
    const char *const *assignments; /**< For cel_scene_assign(). */
    size_t assignment_count;

    /**
     * The words of a command that repeats this run but for its filters and shard. Reports add to it
     * to show how to accept a change. Without any, it is `celtree test` and the paths.
     */
    const char *const *command;
    size_t command_count;
    /** Hears of each finished shot, one call at a time. */
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
    /**
     * The tolerances in `diff` were asked for, even if all are 0, so a scene that overrides them
     * draws a warning, which fails no shot. @since 0.2
     */
    bool diff_is_explicit;
    /** Record again each golden of an older edition that passes. @since 0.2 */
    bool upgrade;
    int edition; /**< Unused. @since 0.2 */
    /** The formats that a search of a folder also takes: see cel_search_passes_over(). @since 0.2
     */
    const char *also;
    const char *level; /**< As in cel_load_options_t, unless a shot names its own. @since 0.2 */
} cel_suite_options_t;

/** An exact comparison of every shot, on all cores, that writes nothing. @since 0.1 */
static inline cel_suite_options_t
cel_suite_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_suite_options_t);
}

typedef enum cel_outcome {
    CEL_OUTCOME_PASSED,
    CEL_OUTCOME_DIFFERENT,
    CEL_OUTCOME_MISSING, /**< There is no golden. */
    CEL_OUTCOME_ERROR,   /**< The scene is broken, or a golden could not be read or written. */
    CEL_OUTCOME_UPDATED, /**< It differed, and the golden was replaced. */
    CEL_OUTCOME_CREATED  /**< There was no golden, and now there is. */
} cel_outcome_t;

/** One picture of a scene. Only the library creates these, and later versions may add fields. */
typedef struct cel_shot {
    const char *name;           /**< Such as "scenes/hero" or "scenes/hero@run-0.5s". */
    const char *scene, *golden; /**< Paths. */
    cel_outcome_t outcome;
    cel_status_t status;             /**< Of the error, if that is the outcome. */
    const char *message;             /**< The error, or what the causes leave unsaid, or NULL. */
    int width, height;               /**< Of the picture; 0 if it was not drawn. */
    int golden_width, golden_height; /**< 0 if no golden was read. */
    uint64_t differing;              /**< This and the next two are as in cel_diff_result_t. */
    int max_delta;
    cel_rect_t bounds;
    size_t cause_count; /**< At most 100. */
    double seconds;
    cel_bytes_t expected, actual, difference; /**< Borrowed PNG data, where pictures were kept. */
    int edition; /**< CEL_EDITION, or 0 if it was not drawn. @since 0.2 */
    /**
     * If the scene was renamed or moved, the golden of its old name, which it was compared with.
     * Until an update moves that, a shot that matches is CEL_OUTCOME_MISSING. @since 0.2
     */
    const char *old_golden;
    /**
     * All 0 unless animations were compared. Then the pixel counts, the bounds and the pictures are
     * those of @p frame, from 0: the first that differs. @since 0.2
     */
    size_t frame, frame_count, differing_frames;
    uint64_t excused;   /**< As in cel_diff_result_t. @since 0.2 */
    int golden_edition; /**< As its manifest has it; 0 without one. @since 0.3 */
} cel_shot_t;

/** Later versions may add kinds. */
typedef enum cel_cause_kind {
    CEL_CAUSE_PROPERTY, /**< The subject of this and the next three is a node's path. */
    CEL_CAUSE_ADDED,
    CEL_CAUSE_REMOVED,
    CEL_CAUSE_REORDERED,
    CEL_CAUSE_FILE,    /**< The subject is an image, atlas or font. */
    CEL_CAUSE_SETTING, /**< The subject is the frame's `width`, `background` or the like. */
    CEL_CAUSE_LIBRARY, /**< The subject is a library. */
    /**
     * The subject is something that a game reads from an artist's file, such as an object or a
     * frame. It fails a shot though no pixel differs. Its `property` is NULL if it was added or
     * removed. @since 0.3
     */
    CEL_CAUSE_DATA,
    CEL_CAUSE_FONT /**< The subject is one of the machine's fonts. @since 0.3 */
} cel_cause_kind_t;

/** One reason for a difference. Only the library creates these; later versions may add fields. */
typedef struct cel_cause {
    cel_cause_kind_t kind;
    const char *text; /**< Such as "hero/sword: rotation 0.52 → 0.61". */
    const char *subject;
    const char *property;       /**< NULL for other kinds. */
    const char *before, *after; /**< The values as JSON, which is `null` for none. */
    uint64_t pixels; /**< The differing pixels within its reach. Those of two causes can overlap. */
    cel_rect_t old_bounds, new_bounds; /**< Of the nodes concerned; empty if there are none. */
    /**
     * Words that are equal for the causes, in any shots, that come of one edit. A file is named by
     * its real path from the working folder. @since 0.2
     */
    const char *group;
} cel_cause_t;

typedef enum cel_stale_state {
    CEL_STALE_FOREIGN, /**< No manifest shows that celtree wrote it, so it is never removed. */
    CEL_STALE_PRUNABLE,
    CEL_STALE_PRUNED
} cel_stale_state_t;

/** A golden that no shot has. Only the library creates these; later versions may add fields. */
typedef struct cel_stale {
    const char *golden;
    cel_stale_state_t state;
    cel_bytes_t picture; /**< Borrowed PNG data, where pictures were kept. @since 0.2 */
} cel_stale_t;

/**
 * Whether a search of a folder passes over the file @p path because of its format. Aseprite, Tiled,
 * LDtk and SVG files are taken only where @p also names them, as "aseprite,tiled,ldtk,svg" does.
 *
 * @param also NULL for none.
 * @since 0.2
 */
CEL_API bool cel_search_passes_over(const char *path, const char *also);

/** Whether each word of @p also is a format that a search takes only when asked. @since 0.2 */
CEL_API bool cel_search_knows(const char *also);

/**
 * Test the scenes in the files and folders @p paths. What goes wrong with one scene, even lack of
 * memory, is the outcome of its shots and no failure of the call. A golden and its manifest are
 * replaced together, and those written before a failure stay.
 *
 * @param suite Receives results that the caller owns.
 * @retval CEL_ERROR_NOT_FOUND A path does not exist.
 * @retval CEL_ERROR_ARGUMENT An option is out of range.
 * @retval CEL_ERROR_IO A stale golden could not be removed.
 * @since 0.1
 */
CEL_API cel_status_t cel_suite_run(const char *const *paths, size_t path_count,
                                   const cel_suite_options_t *options, cel_suite_t **suite,
                                   cel_error_t *error);

/** Two versions of one image, animation or scene. Either file may be absent. @since 0.2 */
typedef struct cel_file_pair {
    const char *name; /**< For its shots. */
    const char *expected, *actual;
} cel_file_pair_t;

typedef struct cel_compare_options {
    size_t size;
    /** What concerns folders of goldens plays no part. An update copies and removes images. */
    const cel_suite_options_t *suite;
    cel_bytes_t standard_input; /**< The content of a file called "-". */
    /** If not NULL, scenes find the files that they name as if they lay at this path. */
    const char *scene_path;
    /**
     * Sees the comparison that the shot at @p index reports. It may run on several threads at once,
     * and its failure is the shot's.
     */
    cel_status_t (*on_compared)(void *data, size_t index, const cel_shot_t *shot,
                                const cel_diff_t *diff, const cel_image_t *expected,
                                cel_error_t *error);
    void *data;
    /**
     * The folders that hold the expected files and the actual ones; NULL for each file's own. An
     * update follows no link below the first. @since 0.3
     */
    const char *expected_folder, *actual_folder;
    /**
     * `on_compared` needs `expected` only as the backdrop of cel_diff_draw() or cel_diff_encode().
     * It may then be given NULL, which is quicker and draws the same. @since 0.3
     */
    bool only_draws;
} cel_compare_options_t;

/** An exact comparison, on all cores, that writes nothing. @since 0.2 */
static inline cel_compare_options_t
cel_compare_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_compare_options_t);
}

/**
 * Compare pairs of files, with results as of cel_suite_run(): `golden` is the expected file, and
 * `scene` the actual one. Animations are compared frame by frame. Two scenes, of any format, are
 * drawn in each of their shots, and their differences have causes.
 *
 * What only the actual side has is CEL_OUTCOME_MISSING. What only the expected side has is
 * CEL_OUTCOME_DIFFERENT, with a width of 0.
 *
 * @param suite Receives results that the caller owns.
 * @retval CEL_ERROR_ARGUMENT An option is out of range, or an update was asked of a scene.
 * @since 0.2
 */
CEL_API cel_status_t cel_suite_compare(const cel_file_pair_t *pairs, size_t pair_count,
                                       const cel_compare_options_t *options, cel_suite_t **suite,
                                       cel_error_t *error);

/** Free @p suite with all its results. @since 0.1 */
CEL_API void cel_suite_destroy(cel_suite_t *suite);

/**
 * Whether no shot is different, missing or in error. A run that selects nothing fails, but a shard
 * that is left without a share passes. Stale goldens play no part.
 *
 * @since 0.1
 */
CEL_API bool cel_suite_passed(const cel_suite_t *suite);

/** How many shots ran. @since 0.1 */
CEL_API size_t cel_suite_shot_count(const cel_suite_t *suite);

/** How many shots have @p outcome. @since 0.1 */
CEL_API size_t cel_suite_count(const cel_suite_t *suite, cel_outcome_t outcome);

/**
 * How many shots passed against a golden of an older edition. Such a golden may differ by
 * antialiasing and rounding while its scene is unchanged, until an upgrade makes it exact again.
 *
 * @since 0.3
 */
CEL_API size_t cel_suite_older_count(const cel_suite_t *suite);

/** The shot at @p index, in order of their scenes' paths, or NULL past the end. @since 0.1 */
CEL_API const cel_shot_t *cel_suite_shot(const cel_suite_t *suite, size_t index);

/**
 * The cause at @p index, or NULL past the end. Those with most pixels come first, but the framing
 * of a Cocos prefab, which follows from its content, comes last.
 *
 * @since 0.1
 */
CEL_API const cel_cause_t *cel_shot_cause(const cel_shot_t *shot, size_t index);

/** How many stale goldens there are. A filtered run or a later shard finds none. @since 0.1 */
CEL_API size_t cel_suite_stale_count(const cel_suite_t *suite);

/** The stale golden at @p index, or NULL past the end. @since 0.1 */
CEL_API const cel_stale_t *cel_suite_stale(const cel_suite_t *suite, size_t index);

/** The warning at @p index, in order of message, or NULL past the end. @since 0.2 */
CEL_API const cel_warning_t *cel_suite_warning(const cel_suite_t *suite, size_t index);

typedef enum cel_report_format {
    CEL_REPORT_TEXT, /**< For a terminal. */
    CEL_REPORT_JSON,
    CEL_REPORT_JUNIT,
    CEL_REPORT_HTML, /**< One page that needs no other file. It shows the pictures that were kept.
                      */
    CEL_REPORT_MARKDOWN /**< A summary for a pull request. @since 0.2 */
} cel_report_format_t;

/**
 * Write the results as text.
 *
 * @param report Receives text that the caller owns.
 * @retval CEL_ERROR_ARGUMENT There is no such format.
 * @since 0.1
 */
CEL_API cel_status_t cel_suite_report(const cel_suite_t *suite, cel_report_format_t format,
                                      cel_bytes_t *report, cel_error_t *error);

CEL_END_DECLS

#endif
