#include "base/glob.h"

#include "base/memory.h"

/* Moves past a name such as [:digit:], and says whether it holds `c`. */
static bool
take_named_class(const char **at, uint8_t c, bool *is_in)
{
    static const char *const classes[][2] = {
        {"[:alnum:]", "09AZaz"},   {"[:alpha:]", "AZaz"},
        {"[:blank:]", "\t\t  "},   {"[:cntrl:]", "\1\37\177\177"},
        {"[:digit:]", "09"},       {"[:graph:]", "!~"},
        {"[:lower:]", "az"},       {"[:print:]", " ~"},
        {"[:punct:]", "!/:@[`{~"}, {"[:space:]", "\t\r  "},
        {"[:upper:]", "AZ"},       {"[:xdigit:]", "09AFaf"}};

    for (size_t i = 0; i < CEL_COUNT(classes); i++) {
        if (strncmp(*at, classes[i][0], strlen(classes[i][0])) != 0)
            continue;
        for (const char *range = classes[i][1]; *range; range += 2)
            *is_in |= c >= range[0] && c <= range[1];
        *at += strlen(classes[i][0]);
        return true;
    }
    return false;
}

static uint8_t
take_character(const char **at)
{
    *at += **at == '\\' && (*at)[1];
    return (uint8_t) * (*at)++;
}

/* What follows the piece at `start` if that matches `c`, or NULL. */
static const char *
match_piece(const char *start, uint8_t c)
{
    if (*start == '[') {
        bool is_negated = start[1] == '!' || start[1] == '^', is_in = false;
        const char *first = start + 1 + is_negated, *at = first;
        while (*at && (*at != ']' || at == first)) {
            if (take_named_class(&at, c, &is_in))
                continue;
            uint8_t low = take_character(&at), high = low;
            if (*at == '-' && at[1] && at[1] != ']') {
                at++;
                high = take_character(&at);
            }
            is_in |= c >= low && c <= high;
        }
        if (*at)
            return is_in != is_negated ? at + 1 : NULL;
    }
    if (*start == '?')
        return start + 1;
    return *start && take_character(&start) == c ? start : NULL;
}

/* After a mismatch only the last star needs to take more. */
bool
cel_wildcard_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL, *starred = NULL;

    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            starred = text;
        } else if (!(pattern = match_piece(pattern, (uint8_t)*text++))) {
            if (!after_star)
                return false;
            pattern = after_star;
            text = ++starred;
        }
    }
    return !pattern[strspn(pattern, "*")];
}
