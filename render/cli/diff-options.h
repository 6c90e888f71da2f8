/* The tolerances of every verb that compares images. */
#ifndef CEL_CLI_DIFF_OPTIONS_H
#define CEL_CLI_DIFF_OPTIONS_H

#include "options.h"

/* It starts as all zeros; free `regions` afterwards. */
typedef struct cli_diff_options {
    int tolerance;
    double threshold;
    bool ignore_antialiasing;
    cel_rect_t *regions;
    size_t region_count;
    uint64_t max_pixels;
    double max_percent;
    bool has_tolerance, has_threshold, has_budget; /* given, if only as 0 */
} cli_diff_options_t;

/* The target of each is the whole cli_diff_options_t. */
const char *cli_parse_tolerance(const char *text, void *options);
const char *cli_parse_threshold(const char *text, void *options);
const char *cli_parse_ignore(const char *text, void *options);
const char *cli_parse_budget(const char *text, void *options);

/* Rows for a verb's table. */
/* clang-format off */
#define CLI_DIFF_OPTIONS(options) \
    {"tolerance", "LEVELS", cli_parse_tolerance, options, "excuse this much per channel, 0 to 255 (0)"}, \
    {"threshold", "T", cli_parse_threshold, options, "excuse this perceptual distance, 0 to 1 (0)"}, \
    {"ignore-antialiasing", NULL, NULL, &(options)->ignore_antialiasing, "excuse pixels on smoothed edges"}, \
    {"ignore", "X,Y,W,H", cli_parse_ignore, options, "leave a region out; repeatable"}, \
    {"max-pixels", "N|P%", cli_parse_budget, options, "pass with up to this many differing pixels (0)"}
/* clang-format on */

/* The library's form of `options`, which borrows their regions. */
cel_diff_options_t cli_diff_options_resolve(const cli_diff_options_t *options);

#endif
