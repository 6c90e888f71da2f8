#ifndef CELTREE_GOLDEN_H
#define CELTREE_GOLDEN_H
#include <celtree/diff.h>
CEL_BEGIN_DECLS
typedef struct cel_suite cel_suite_t;
typedef enum cel_strictness {
    CEL_STRICT_OWN_FORMAT,
    CEL_STRICT_ALWAYS,
    CEL_STRICT_NEVER
} cel_strictness_t;
typedef struct cel_suite_options {
    size_t size;
    const cel_context_t *context;
    const char *goldens;
    const char *const *filters;
    size_t filter_count;
    int shard, shard_count;
    int jobs;
    bool update;
    bool prune;
    bool keep_pictures;
    cel_strictness_t strictness;
    const cel_diff_options_t *diff;
    double scale;
    int width, height;
    const cel_color_t *background;
    const char *camera, *animation;
    double time;
    const char *const *assignments;
    size_t assignment_count;
    const char *const *command;
    size_t command_count;
    void (*progress)(void *data, uint64_t done, uint64_t total);
    void *progress_data;
    bool diff_is_explicit;
    bool upgrade;
    int edition;
    const char *also;
    const char *level;
} cel_suite_options_t;
static inline cel_suite_options_t
cel_suite_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_suite_options_t);
}
typedef enum cel_outcome {
    CEL_OUTCOME_PASSED,
    CEL_OUTCOME_DIFFERENT,
    CEL_OUTCOME_MISSING,
    CEL_OUTCOME_ERROR,
    CEL_OUTCOME_UPDATED,
    CEL_OUTCOME_CREATED
} cel_outcome_t;
typedef struct cel_shot {
    const char *name;
    const char *scene, *golden;
    cel_outcome_t outcome;
    cel_status_t status;
    const char *message;
    int width, height;
    int golden_width, golden_height;
    uint64_t differing;
    int max_delta;
    cel_rect_t bounds;
    size_t cause_count;
    double seconds;
    cel_bytes_t expected, actual, difference;
    int edition;
    const char *old_golden;
    size_t frame, frame_count, differing_frames;
    uint64_t excused;
} cel_shot_t;
typedef enum cel_cause_kind {
    CEL_CAUSE_PROPERTY,
    CEL_CAUSE_ADDED,
    CEL_CAUSE_REMOVED,
    CEL_CAUSE_REORDERED,
    CEL_CAUSE_FILE,
    CEL_CAUSE_SETTING,
    CEL_CAUSE_LIBRARY
} cel_cause_kind_t;
typedef struct cel_cause {
    cel_cause_kind_t kind;
    const char *text;
    const char *subject;
    const char *property;
    const char *before, *after;
    uint64_t pixels;
    cel_rect_t old_bounds, new_bounds;
    const char *group;
} cel_cause_t;
typedef enum cel_stale_state {
    CEL_STALE_FOREIGN,
    CEL_STALE_PRUNABLE,
    CEL_STALE_PRUNED
} cel_stale_state_t;
typedef struct cel_stale {
    const char *golden;
    cel_stale_state_t state;
    cel_bytes_t picture;
} cel_stale_t;
CEL_API bool cel_search_passes_over(const char *path, const char *also);
CEL_API bool cel_search_knows(const char *also);
CEL_API cel_status_t cel_suite_run(const char *const *paths, size_t path_count,
                                   const cel_suite_options_t *options, cel_suite_t **suite,
                                   cel_error_t *error);
typedef struct cel_file_pair {
    const char *name;
    const char *expected, *actual;
} cel_file_pair_t;
typedef struct cel_compare_options {
    size_t size;
    const cel_suite_options_t *suite;
    cel_bytes_t standard_input;
    const char *scene_path;
    cel_status_t (*on_compared)(void *data, size_t index, const cel_shot_t *shot,
                                const cel_diff_t *diff, const cel_image_t *expected,
                                cel_error_t *error);
    void *data;
} cel_compare_options_t;
static inline cel_compare_options_t
cel_compare_options_defaults(void)
{
    CEL_RETURN_DEFAULTS(cel_compare_options_t);
}
CEL_API cel_status_t cel_suite_compare(const cel_file_pair_t *pairs, size_t pair_count,
                                       const cel_compare_options_t *options, cel_suite_t **suite,
                                       cel_error_t *error);
CEL_API void cel_suite_destroy(cel_suite_t *suite);
CEL_API bool cel_suite_passed(const cel_suite_t *suite);
CEL_API size_t cel_suite_shot_count(const cel_suite_t *suite);
CEL_API size_t cel_suite_count(const cel_suite_t *suite, cel_outcome_t outcome);
CEL_API const cel_shot_t *cel_suite_shot(const cel_suite_t *suite, size_t index);
CEL_API const cel_cause_t *cel_shot_cause(const cel_shot_t *shot, size_t index);
CEL_API size_t cel_suite_stale_count(const cel_suite_t *suite);
CEL_API const cel_stale_t *cel_suite_stale(const cel_suite_t *suite, size_t index);
CEL_API const cel_warning_t *cel_suite_warning(const cel_suite_t *suite, size_t index);
typedef enum cel_report_format {
    CEL_REPORT_TEXT,
    CEL_REPORT_JSON,
    CEL_REPORT_JUNIT,
    CEL_REPORT_HTML,
    CEL_REPORT_MARKDOWN
} cel_report_format_t;
CEL_API cel_status_t cel_suite_report(const cel_suite_t *suite, cel_report_format_t format,
                                      cel_bytes_t *report, cel_error_t *error);
CEL_END_DECLS
#endif
