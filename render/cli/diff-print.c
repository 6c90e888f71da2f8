#include "diff-print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_CAUSES = 12
};

typedef enum verdict {
    PASSED,
    DIFFERENT,
    REMOVED,
    ADDED,
    UNREADABLE,
    VERDICT_COUNT
} verdict_t;

static const char *const verdict_names[] = {"passed", "different", "removed", "added", "error"};

/* What was found, whether or not it has been accepted since. */
static verdict_t
verdict_of(const cel_shot_t *shot)
{
    switch (shot->outcome) {
    case CEL_OUTCOME_PASSED:
        return PASSED;
    case CEL_OUTCOME_DIFFERENT:
    case CEL_OUTCOME_UPDATED:
        return shot->width ? DIFFERENT : REMOVED;
    case CEL_OUTCOME_MISSING:
    case CEL_OUTCOME_CREATED:
        return ADDED;
    case CEL_OUTCOME_ERROR:
        break;
    }
    return UNREADABLE;
}

static bool
has_same_size(const cel_shot_t *shot)
{
    return shot->width == shot->golden_width && shot->height == shot->golden_height;
}

/* A control character in a name must not reach the terminal. */
static void
print_plain(const char *before, const char *text, FILE *stream)
{
    fputs(before, stream);
    for (; *text; text++)
        fputc((unsigned char)*text < ' ' || *text == 0x7f ? '?' : *text, stream);
}

static void
print_comparison(const cel_shot_t *shot, FILE *stream)
{
    double area = fmax(shot->width, shot->golden_width) * fmax(shot->height, shot->golden_height);
    cel_rect_t bounds = shot->bounds;

    if (!has_same_size(shot) && shot->golden_width > 0)
        fprintf(stream, "different sizes, %dx%d and %dx%d", shot->golden_width, shot->golden_height,
                shot->width, shot->height);
    else
        fputs(verdict_of(shot) != PASSED ? "different"
              : shot->differing          ? "within budget"
                                         : "same",
              stream);
    if (shot->differing)
        fprintf(stream, ": %" PRIu64 " px (%.3g%%), by up to %d of 255, within %dx%d at %d,%d",
                shot->differing, 100 * (double)shot->differing / area, shot->max_delta,
                bounds.width, bounds.height, bounds.x, bounds.y);
    if (shot->excused)
        fprintf(stream, "; %" PRIu64 " px excused", shot->excused);
    for (size_t i = 0; i < shot->cause_count && i < MOST_CAUSES; i++) {
        print_plain("\n  ", cel_shot_cause(shot, i)->text, stream);
        if (cel_shot_cause(shot, i)->pixels > 0)
            fprintf(stream, " (%" PRIu64 " px)", cel_shot_cause(shot, i)->pixels);
    }
    if (shot->cause_count > MOST_CAUSES)
        fprintf(stream, "\n  and %zu more", shot->cause_count - MOST_CAUSES);
    if (shot->message)
        print_plain("\n  ", shot->message, stream);
}

static void
print_shot(const cli_diff_results_t *results, const cel_shot_t *shot, FILE *stream)
{
    verdict_t verdict = verdict_of(shot);

    if (verdict == REMOVED || verdict == ADDED)
        print_plain("only in ", results->paths[verdict == ADDED], stream);
    else
        print_comparison(shot, stream);
    fputc('\n', stream);
}

static bool
is_list(const cli_diff_results_t *results)
{
    return results->are_folders || cel_suite_shot_count(results->suite) != 1;
}

static void
print_list(const cli_diff_results_t *results, FILE *stream)
{
    size_t counts[VERDICT_COUNT] = {0};
    const cel_shot_t *shot;

    for (size_t i = 0; (shot = cel_suite_shot(results->suite, i)); i++) {
        verdict_t verdict = verdict_of(shot);
        counts[verdict]++;
        if (verdict == PASSED || verdict == UNREADABLE)
            continue;
        print_plain("", shot->name, stream);
        fputs(": ", stream);
        print_shot(results, shot, stream);
    }
    fprintf(stream, "%zu of %zu passed", counts[PASSED], cel_suite_shot_count(results->suite));
    for (int verdict = DIFFERENT; verdict < VERDICT_COUNT; verdict++)
        if (counts[verdict])
            fprintf(stream, ", %zu %s", counts[verdict],
                    verdict == UNREADABLE ? "in error" : verdict_names[verdict]);
    fputc('\n', stream);
}

void
cli_diff_print(const cli_diff_results_t *results, FILE *stream)
{
    size_t updated = cel_suite_count(results->suite, CEL_OUTCOME_UPDATED) +
                     cel_suite_count(results->suite, CEL_OUTCOME_CREATED);

    if (is_list(results))
        print_list(results, stream);
    else
        print_shot(results, cel_suite_shot(results->suite, 0), stream);
    if (updated > 0)
        fprintf(stream, "%s has taken %zu change%s\n", results->paths[0], updated,
                updated == 1 ? "" : "s");
}

static void
print_member(const char *key, const char *text)
{
    printf(", \"%s\": ", key);
    if (text)
        cli_print_json_string(text);
    else
        fputs("null", stdout);
}

static void
print_causes(const cel_shot_t *shot)
{
    static const char *const kinds[] = {
        [CEL_CAUSE_PROPERTY] = "property", [CEL_CAUSE_ADDED] = "added",
        [CEL_CAUSE_REMOVED] = "removed",   [CEL_CAUSE_REORDERED] = "reordered",
        [CEL_CAUSE_FILE] = "file",         [CEL_CAUSE_SETTING] = "setting",
        [CEL_CAUSE_LIBRARY] = "library",   [CEL_CAUSE_DATA] = "data",
        [CEL_CAUSE_FONT] = "font",
    };

    fputs(", \"causes\": [", stdout);
    for (size_t i = 0; i < shot->cause_count; i++) {
        const cel_cause_t *cause = cel_shot_cause(shot, i);
        printf("%s{\"kind\": \"%s\"", i ? ", " : "", kinds[cause->kind]);
        print_member("text", cause->text);
        print_member("subject", cause->subject);
        print_member("property", cause->property);
        printf(", \"before\": %s, \"after\": %s, \"pixels\": %" PRIu64 "}", cause->before,
               cause->after, cause->pixels);
    }
    putchar(']');
}

/* The members of an object, without its braces. */
static void
print_counts(const cel_shot_t *shot)
{
    printf("\"differing\": %" PRIu64 ", \"max_delta\": %d, \"bounds\": ", shot->differing,
           shot->max_delta);
    if (shot->differing)
        printf("[%d, %d, %d, %d]", shot->bounds.x, shot->bounds.y, shot->bounds.width,
               shot->bounds.height);
    else
        fputs("null", stdout);
    if (!has_same_size(shot))
        printf(", \"sizes\": [[%d, %d], [%d, %d]]", shot->golden_width, shot->golden_height,
               shot->width, shot->height);
    if (shot->frame_count > 0)
        printf(", \"frames\": %zu, \"differing_frames\": %zu, \"frame\": %zu", shot->frame_count,
               shot->differing_frames, shot->frame);
    if (shot->message)
        print_member("message", shot->message);
    if (shot->cause_count > 0)
        print_causes(shot);
}

static void
print_list_json(const cli_diff_results_t *results)
{
    cel_shot_t total = {0};
    const cel_shot_t *shot;

    printf("\"%s\": [", results->are_folders ? "files" : "shots");
    for (size_t i = 0; (shot = cel_suite_shot(results->suite, i)); i++) {
        verdict_t verdict = verdict_of(shot);
        printf("%s\n  {\"%s\": ", i ? "," : "", results->are_folders ? "path" : "name");
        cli_print_json_string(shot->name);
        print_member("status", verdict_names[verdict]);
        if (verdict == PASSED || verdict == DIFFERENT) {
            fputs(", ", stdout);
            print_counts(shot);
            total.differing += shot->differing;
            total.max_delta = (int)fmax(total.max_delta, shot->max_delta);
        }
        putchar('}');
    }
    printf("\n], \"differing\": %" PRIu64 ", \"max_delta\": %d, \"bounds\": null", total.differing,
           total.max_delta);
}

void
cli_diff_print_json(const cli_diff_results_t *results)
{
    json_t *warnings = cli_need(json_array());

    putchar('{');
    if (is_list(results))
        print_list_json(results);
    else
        print_counts(cel_suite_shot(results->suite, 0));
    for (size_t i = 0; cel_suite_warning(results->suite, i); i++)
        cli_add_json_warning(warnings, cel_suite_warning(results->suite, i));
    fputs(", \"warnings\": ", stdout);
    json_dumpf(warnings, stdout, 0);
    puts("}");
    json_decref(warnings);
}
