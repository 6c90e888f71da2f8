/* A summary for a pull request. Users' text is always in code, where nothing is markup. */
#include "golden/report/groups.h"

#include "base/text.h"
#include "golden/report/shell.h"
#include "golden/suite/suite.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_BYTES = 60000, /* a GitHub comment holds 65,536 characters, and a step summary more */
    LONGEST_COMMAND = 12000,
    LONGEST_NAME = 400,
    LONGEST_OPEN_LIST = 5,
    MOST_WARNINGS = 10
};

/* More backticks than stand together in `words`, and at least `least`. */
static void
add_fence(cel_buffer_t *text, const char *words, size_t length, size_t least)
{
    for (size_t i = 0, run = 0; i < length; i++) {
        run = words[i] == '`' ? run + 1 : 0;
        least = run >= least ? run + 1 : least;
    }
    while (least-- > 0)
        cel_buffer_text(text, "`");
}

static void
add_characters(cel_buffer_t *text, const char *words, size_t length, bool keeps_controls)
{
    bool is_utf8 = cel_is_utf8(words);

    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)words[i];
        bool is_shown = byte > 127 ? is_utf8 : keeps_controls || (byte >= ' ' && byte != 127);
        cel_buffer_add(text, is_shown ? &words[i] : "?", 1);
    }
}

static void
add_code(cel_buffer_t *text, const char *words)
{
    size_t length = strnlen(words, LONGEST_NAME);

    while (length > 0 && ((unsigned char)words[length] & 0xc0) == 0x80)
        length--;
    /* Markdown takes one space from each end, if both have one. */
    const char *margin =
        length == 0 || strchr("` ", *words) || strchr("` ", words[length - 1]) ? " " : "";
    add_fence(text, words, length, 1);
    cel_buffer_text(text, margin);
    add_characters(text, words, length, false);
    cel_buffer_printf(text, "%s%s", words[length] ? "…" : "", margin);
    add_fence(text, words, length, 1);
}

static void
add_command(cel_buffer_t *text, const cel_suite_t *suite)
{
    char *command = cel_accept_command(text, suite, NULL, CEL_FROM_ROOT);
    size_t length = command ? strlen(command) : 0, start = text->size;

    if (!command)
        return;
    cel_buffer_text(text, "\nTo accept the changes, from the repository's root:\n\n");
    add_fence(text, command, length, 3);
    cel_buffer_printf(text, "%s\n", cel_shell_syntax()->name);
    add_characters(text, command, length, true);
    cel_buffer_text(text, "\n");
    add_fence(text, command, length, 3);
    cel_buffer_text(text, "\n");
    if (text->size - start > LONGEST_COMMAND) {
        cel_buffer_truncate(text, start);
        cel_buffer_text(text, "\nThe command that accepts the changes is in the HTML report.\n");
    }
    free(command);
}

/* Ends the heading that was begun. A long list is folded away. */
static void
open_list(cel_buffer_t *text, size_t count, size_t shown)
{
    cel_buffer_printf(text, " (%zu)\n\n", count);
    if (shown > LONGEST_OPEN_LIST)
        cel_buffer_text(text, "<details><summary>Show them</summary>\n\n");
}

static void
close_list(cel_buffer_t *text, size_t count, size_t shown)
{
    if (shown < count)
        cel_buffer_printf(text, "- and %zu more\n", count - shown);
    if (shown > LONGEST_OPEN_LIST)
        cel_buffer_text(text, "\n</details>\n");
}

static size_t
smaller(size_t first, size_t second)
{
    return first < second ? first : second;
}

static void
add_member(cel_buffer_t *text, const cel_group_t *group, const cel_group_member_t *member)
{
    const cel_shot_t *shot = member->shot;
    bool is_only_new = shot->outcome == CEL_OUTCOME_MISSING && !shot->old_golden;
    const char *detail = member->cause ? member->cause->text : is_only_new ? NULL : shot->message;

    cel_buffer_text(text, "- ");
    add_code(text, shot->name);
    if (member->pixels > 0)
        cel_buffer_printf(text, ": %" PRIu64 " px", member->pixels);
    if (detail && strcmp(detail, group->title) != 0) {
        cel_buffer_text(text, " — ");
        add_code(text, detail);
    }
    cel_buffer_text(text, "\n");
}

static void
add_group(cel_buffer_t *text, const cel_group_t *group, size_t most)
{
    size_t shown = smaller(group->members.count, most);

    cel_buffer_text(text, "\n#### ");
    if (group->is_cause)
        add_code(text, group->title);
    else
        cel_buffer_text(text, group->title);
    open_list(text, group->members.count, shown);
    for (size_t i = 0; i < shown; i++)
        add_member(text, group, &group->members.items[i]);
    close_list(text, group->members.count, shown);
}

static void
add_stale(cel_buffer_t *text, const cel_suite_t *suite, size_t most)
{
    size_t shown = smaller(suite->stale.count, most);

    if (shown == 0)
        return;
    cel_buffer_text(text, "\n#### Removed shots");
    open_list(text, suite->stale.count, shown);
    for (size_t i = 0; i < shown; i++) {
        char *golden = cel_origin_path(&suite->origin, suite->stale.items[i].golden);
        text->failed |= !golden;
        cel_buffer_text(text, "- ");
        add_code(text, golden ? golden : "");
        cel_buffer_text(text, "\n");
        free(golden);
    }
    close_list(text, suite->stale.count, shown);
}

static void
add_warnings(cel_buffer_t *text, const cel_suite_t *suite, size_t most)
{
    size_t shown = smaller(suite->warnings.count, smaller(most, MOST_WARNINGS));

    if (shown == 0)
        return;
    cel_buffer_text(text, "\n#### Warnings");
    open_list(text, suite->warnings.count, shown);
    for (size_t i = 0; i < shown; i++) {
        cel_buffer_text(text, "- ");
        add_code(text, suite->warnings.items[i]->message);
        cel_buffer_text(text, "\n");
    }
    close_list(text, suite->warnings.count, shown);
}

/* Lists up to `most` of each kind of thing, and as many causes as fit. False unless all do. */
static bool
add_lists(cel_buffer_t *text, const cel_suite_t *suite, const cel_groups_t *groups, size_t most)
{
    cel_buffer_t others = {0};
    size_t causes = groups->count, shown = 0;

    /* What comes after the causes must not be crowded out by them. */
    while (causes > 0 && !groups->items[causes - 1]->is_cause)
        causes--;
    for (size_t i = causes; i < groups->count; i++)
        add_group(&others, groups->items[i], most);
    add_stale(&others, suite, most);
    add_warnings(&others, suite, most);
    for (; shown < causes; shown++) {
        size_t start = text->size;
        add_group(text, groups->items[shown], most);
        if (text->size + others.size > MOST_BYTES) {
            cel_buffer_truncate(text, start);
            cel_buffer_printf(text, "\n**%zu more cause%s in the HTML report.**\n", causes - shown,
                              causes - shown == 1 ? " is" : "s are");
            break;
        }
    }
    cel_buffer_text(text, others.size ? others.data : "");
    text->failed |= others.failed;
    cel_buffer_finish(&others);
    return shown == causes && text->size <= MOST_BYTES;
}

void
cel_report_markdown(cel_buffer_t *text, const cel_suite_t *suite)
{
    static const size_t list_lengths[] = {200, 50, 20, 5, 2, 1};
    cel_groups_t groups = cel_groups_of(text, suite);

    cel_buffer_printf(text, "<!-- celtree -->\n### %s ", cel_suite_passed(suite) ? "✅" : "❌");
    cel_report_totals(text, suite);
    if (suite->shard_count > 1)
        cel_buffer_printf(text, " (shard %d/%d)", suite->shard, suite->shard_count);
    cel_buffer_text(text, "\n");
    cel_report_older(text, suite, "\n");
    add_command(text, suite);
    size_t start = text->size;
    for (size_t i = 0; i < CEL_COUNT(list_lengths); i++) {
        cel_buffer_truncate(text, start);
        if (add_lists(text, suite, &groups, list_lengths[i]))
            break;
    }
    cel_groups_finish(&groups);
}
