#include "diff-options.h"

#include <stdlib.h>

enum {
    MAX_COORDINATE = 1000000000
};

const char *
cli_parse_tolerance(const char *text, void *options)
{
    cli_diff_options_t *diff = options;
    double levels;

    if (!cli_scan_numbers(text, "", &levels, 1) || !cli_is_whole(levels, 0, 255))
        return "a whole number from 0 to 255";
    diff->tolerance = (int)levels;
    diff->has_tolerance = true;
    return NULL;
}

const char *
cli_parse_threshold(const char *text, void *options)
{
    cli_diff_options_t *diff = options;

    if (!cli_scan_numbers(text, "", &diff->threshold, 1) || diff->threshold < 0 ||
        diff->threshold > 1)
        return "a number from 0 to 1";
    diff->has_threshold = true;
    return NULL;
}

const char *
cli_parse_ignore(const char *text, void *options)
{
    cli_diff_options_t *diff = options;
    double parts[4];
    bool valid = cli_scan_numbers(text, ",", parts, 4);

    for (int i = 0; valid && i < 4; i++)
        valid = cli_is_whole(parts[i], i < 2 ? -MAX_COORDINATE : 1, MAX_COORDINATE);
    if (!valid)
        return "X,Y,W,H in whole pixels, with W and H from 1";
    diff->regions =
        cli_need(realloc(diff->regions, (diff->region_count + 1) * sizeof *diff->regions));
    diff->regions[diff->region_count++] =
        (cel_rect_t){(int)parts[0], (int)parts[1], (int)parts[2], (int)parts[3]};
    return NULL;
}

const char *
cli_parse_budget(const char *text, void *options)
{
    cli_diff_options_t *diff = options;
    size_t length = strlen(text);
    bool is_percent = length > 0 && text[length - 1] == '%';
    char *digits = cli_format("%.*s", (int)(length - is_percent), text);
    double amount;
    bool valid = cli_scan_numbers(digits, "", &amount, 1) &&
                 (is_percent ? amount >= 0 && amount <= 100 : cli_is_whole(amount, 0, 1e15));

    free(digits);
    if (!valid)
        return "a whole number of pixels, or a share from 0% to 100%";
    diff->max_pixels = is_percent ? 0 : (uint64_t)amount;
    diff->max_percent = is_percent ? amount : 0;
    diff->has_budget = true;
    return NULL;
}

cel_diff_options_t
cli_diff_options_resolve(const cli_diff_options_t *options)
{
    cel_diff_options_t diff = cel_diff_options_defaults();

    diff.tolerance = options->tolerance;
    diff.threshold = options->threshold;
    diff.ignore_antialiasing = options->ignore_antialiasing;
    diff.ignored = options->regions;
    diff.ignored_count = options->region_count;
    diff.max_pixels = options->max_pixels;
    diff.max_percent = options->max_percent;
    return diff;
}
