#include "options.h"

#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_OPTIONS = 64,
    FIRST_CODE = 256
};

static bool
is_output(const cli_option_t *option)
{
    return strcmp(option->name, "output") == 0;
}

static void
print_help(const cli_verb_t *verb, const cli_option_t *options)
{
    printf("Usage: celtree %s %s\n\n%s.\n\nOptions:\n", verb->name, verb->usage, verb->summary);
    for (const cli_option_t *option = options; option->name; option++) {
        char form[64];
        snprintf(form, sizeof form, "%s--%s %s", is_output(option) ? "-o, " : "", option->name,
                 option->argument ? option->argument : "");
        printf("  %-26s %s\n", form, option->help);
    }
    printf("\nExamples:\n%s", verb->examples);
}

int
cli_misuse(const cli_verb_t *verb, const char *message)
{
    return cli_fail("%s; see \"celtree %s --help\"", message, verb->name);
}

static bool
is_repeatable(const cli_option_t *option)
{
    return strstr(option->help, "; repeatable") != NULL;
}

/* `earlier` is the value that the option was last given, or NULL. */
static void
store(const cli_option_t *option, const char *text, const char **earlier)
{
    if (!option->argument) {
        *(bool *)option->target = true;
        return;
    }
    const char *expected = option->parse(text, option->target);
    if (expected)
        exit(cli_fail("--%s: expected %s, not \"%s\"", option->name, expected, text));
    if (*earlier && strcmp(*earlier, text) != 0 && !is_repeatable(option))
        cli_warnf("--%s takes one value, so \"%s\" replaces \"%s\"", option->name, text, *earlier);
    *earlier = text;
}

/* Each C library has its own wording. `word` is the last that getopt took, if it took all of it. */
static void
explain_mistake(int code, const struct option *known, const char *word)
{
    int length = (int)strcspn(word, "="), matches = 0;

    if (code == ':' && !word[length]) {
        cli_fail("option '%s' requires an argument", word);
    } else if (optopt > 0 && optopt < FIRST_CODE && optopt != 'h') {
        cli_fail("invalid option -- '%c'", optopt);
    } else {
        for (; known->name; known++)
            matches += length > 2 && strncmp(known->name, word + 2, (size_t)length - 2) == 0;
        if (matches == 0)
            cli_fail("unrecognized option '%s'", word);
        else
            cli_fail("option '%.*s' %s", length, word,
                     optopt ? "doesn't allow an argument" : "is ambiguous");
    }
}

/* The words last as long as the command. */
static cli_words_t
take_operands(const cli_verb_t *verb, char **words)
{
    static cli_words_t expanded;

    expanded.items = cli_need(calloc(1, sizeof *expanded.items));
    for (; *words; words++) {
        cel_system_use_slashes(*words);
        if (verb->takes_patterns)
            cli_words_add_copy(&expanded, *words);
        else if (!cel_system_expand(*words, cli_words_add_copy, &expanded))
            cli_need(NULL);
    }
    return expanded;
}

uint64_t
cli_parse(const cli_verb_t *verb, int argc, char **argv, const cli_option_t *options,
          cli_words_t *operands)
{
    struct option known[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    const cli_option_t *output = NULL;
    const char *values[MAX_OPTIONS] = {0};
    uint64_t given = 0;

    for (int i = 0; i < MAX_OPTIONS && options[i].name; i++) {
        known[i + 1] =
            (struct option){options[i].name, options[i].argument ? required_argument : no_argument,
                            NULL, FIRST_CODE + i};
        if (is_output(&options[i]))
            output = &options[i];
    }
    for (int code; (code = getopt_long(argc, argv, output ? ":ho:" : ":h", known, NULL)) != -1;) {
        if (code == 'h') {
            print_help(verb, options);
            exit(cli_flush(CLI_OK));
        }
        ptrdiff_t index = code == 'o' && output ? output - options : code - FIRST_CODE;
        if (index < 0) {
            explain_mistake(code, known, argv[optind - 1]);
            exit(cli_misuse(verb, "bad usage"));
        }
        store(&options[index], optarg, &values[index]);
        given |= UINT64_C(1) << index;
    }
    *operands = take_operands(verb, argv + optind);
    return given;
}

bool
cli_scan_numbers(const char *text, const char *separator, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        /* Cut first: strtod would take the dot of "1..5", and "0x5" as hexadecimal. */
        const char *next = i + 1 < count ? strstr(text, separator) : text + strlen(text);
        char field[64], *end;
        if (!next || next == text || (size_t)(next - text) >= sizeof field)
            return false;
        snprintf(field, sizeof field, "%.*s", (int)(next - text), text);
        numbers[i] = strtod(field, &end);
        if (*end || !isfinite(numbers[i]))
            return false;
        text = *next ? next + strlen(separator) : next;
    }
    return true;
}

bool
cli_is_whole(double number, double low, double high)
{
    return number == floor(number) && number >= low && number <= high;
}

const char *
cli_parse_text(const char *text, void *string)
{
    *(const char **)string = text;
    return NULL;
}

/* It respells the argument in place, so a command that is repeated has slashes too. */
const char *
cli_parse_path(const char *text, void *string)
{
    return cli_parse_text(cel_system_use_slashes((char *)text), string);
}

const char *
cli_parse_repeated(const char *text, void *words)
{
    cli_words_t *list = words;

    list->items = cli_need(realloc(list->items, (list->count + 2) * sizeof *list->items));
    list->items[list->count++] = (char *)text;
    list->items[list->count] = NULL;
    return NULL;
}

bool
cli_words_add_copy(void *words, const char *word)
{
    cli_parse_repeated(cli_format("%s", word), words);
    return true;
}

const char *
cli_parse_number(const char *text, void *real)
{
    return cli_scan_numbers(text, "", real, 1) ? NULL : "a number";
}

const char *
cli_parse_positive(const char *text, void *real)
{
    return cli_scan_numbers(text, "", real, 1) && *(double *)real > 0 ? NULL : "a number above 0";
}

const char *
cli_parse_count(const char *text, void *integer)
{
    double number;

    if (!cli_scan_numbers(text, "", &number, 1) || !cli_is_whole(number, 1, INT_MAX))
        return "a whole number from 1";
    *(int *)integer = (int)number;
    return NULL;
}

const char *
cli_parse_shard(const char *text, void *shard)
{
    double parts[2];

    if (!cli_scan_numbers(text, "/", parts, 2) || !cli_is_whole(parts[1], 1, INT_MAX) ||
        !cli_is_whole(parts[0], 1, parts[1]))
        return "I/N with I from 1 to N";
    *(cli_shard_t *)shard = (cli_shard_t){(int)parts[0], (int)parts[1]};
    return NULL;
}

const char *
cli_parse_compression(const char *text, void *compression)
{
    bool small = strcmp(text, "small") == 0;

    *(cel_compression_t *)compression = small ? CEL_COMPRESSION_SMALL : CEL_COMPRESSION_FAST;
    return small || strcmp(text, "fast") == 0 ? NULL : "fast or small";
}

const char *
cli_parse_quality(const char *text, void *quality)
{
    return cli_parse_count(text, quality) || *(int *)quality > 100 ? "a whole number from 1 to 100"
                                                                   : NULL;
}
