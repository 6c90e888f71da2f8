#include "base/text.h"

#include "base/memory.h"
#include "base/system/system.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int
cel_vformat(char *text, size_t size, const char *format, va_list arguments)
{
    void *previous = cel_locale_enter();
    int length = vsnprintf(text, size, format, arguments);

    cel_locale_leave(previous);
    return length;
}

void
cel_scan_space(const char **cursor)
{
    while (cel_is_space(**cursor))
        ++*cursor;
}

/* Rounds as strtod does. False if it cannot. */
static bool
divide(uint64_t digits, uint64_t power, double *quotient)
{
    /* Every power of ten that fits is an exact double. */
    if (digits >> DBL_MANT_DIG == 0) {
        *quotient = (double)(int64_t)digits / (double)power;
        return true;
    }
#ifdef __SIZEOF_INT128__
    const int up = __builtin_clzll(digits), down = __builtin_clzll(power);
    __extension__ const unsigned __int128 dividend = (unsigned __int128)(digits << up) << 62;
    const uint64_t bits = (uint64_t)(dividend / (power << down));
    /* A remainder only has to break a tie. */
    *quotient = ldexp((double)(int64_t)(bits | (bits * (power << down) != (uint64_t)dividend)),
                      down - up - 62);
    return true;
#else
    return false;
#endif
}

/* Programs write most numbers in up to 19 digits and no exponent. Gives the end of one, or NULL. */
static const char *
scan_short_decimal(const char *at, double *magnitude)
{
    const char *start = at;
    uint64_t digits = 0, power = 1;

    while (cel_is_digit(*at))
        digits = 10 * digits + (uint64_t)(*at++ - '0');
    const bool has_point = *at == '.';
    for (at += has_point; has_point && cel_is_digit(*at); power *= 10)
        digits = 10 * digits + (uint64_t)(*at++ - '0');
    return at - start - has_point <= 19 && cel_to_lower(*at) != 'e' &&
                   divide(digits, power, magnitude)
               ? at
               : NULL;
}

bool
cel_scan_number(const char **cursor, double *number)
{
    const char *digits = *cursor + (**cursor == '+' || **cursor == '-');
    char *end;

    /* strtod alone would also take "nan", "inf" and hexadecimal. */
    if (!cel_is_digit(digits[digits[0] == '.']) ||
        (digits[0] == '0' && cel_to_lower(digits[1]) == 'x'))
        return false;
    const char *short_end = scan_short_decimal(digits, number);
    if (short_end) {
        *number = **cursor == '-' ? -*number : *number;
        *cursor = short_end;
        return true;
    }
    void *previous = cel_locale_enter();
    double value = strtod(*cursor, &end);
    cel_locale_leave(previous);
    if (!isfinite(value))
        return false;
    *number = value;
    *cursor = end;
    return true;
}

bool
cel_scan_word(const char **cursor, const char *word)
{
    const char *at = *cursor;

    for (; *word; word++, at++)
        if (cel_to_lower(*at) != *word)
            return false;
    *cursor = at;
    return true;
}

int
cel_word_index(const char *const *words, const char *text)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], text) == 0)
            return i;
    return -1;
}

bool
cel_is_utf8(const char *text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};

    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        uint32_t code = *at++;
        if (code < 0x80)
            continue;
        if (code < 0xc0 || code >= 0xf8)
            return false;
        int following = 1 + (code >= 0xe0) + (code >= 0xf0);
        code &= 0x3fU >> following;
        for (int i = 0; i < following; i++, at++) {
            if ((*at & 0xc0) != 0x80)
                return false;
            code = code << 6 | (*at & 0x3fU);
        }
        if (code < smallest[following] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
            return false;
    }
    return true;
}

uint32_t
cel_next_code(const char **cursor)
{
    uint32_t code = (unsigned char)*(*cursor)++;
    int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc0 ? 1 : 0;

    code &= more ? 0x3fU >> more : 0x7fU;
    while (more-- > 0)
        code = code << 6 | (*(*cursor)++ & 0x3f);
    return code;
}

size_t
cel_count_codes(const char *text)
{
    size_t count = 0;

    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

size_t
cel_write_code(char *text, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t length = 0;

    if (code == 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        code = 0xfffd;
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text[length++] = (char)(leads[more] | code >> 6 * more);
    while (more-- > 0)
        text[length++] = (char)(0x80 | (code >> 6 * more & 0x3f));
    text[length] = '\0';
    return length;
}

int
cel_compare_caseless(const char *first, const char *second, size_t most)
{
    for (; most > 0 && (*first || *second); most--, first++, second++)
        if (cel_to_lower(*first) != cel_to_lower(*second))
            return (uint8_t)cel_to_lower(*first) - (uint8_t)cel_to_lower(*second);
    return 0;
}

int
cel_compare_naturally(const char *first, const char *second)
{
    for (const char *a = first, *b = second; *a || *b; a++, b++) {
        if (cel_is_digit(*a) && cel_is_digit(*b)) {
            while (*a == '0' && cel_is_digit(a[1]))
                a++;
            while (*b == '0' && cel_is_digit(b[1]))
                b++;
            size_t length = strspn(a, "0123456789"), other = strspn(b, "0123456789");
            int order = length == other ? memcmp(a, b, length) : length < other ? -1 : 1;
            if (order != 0)
                return order;
            a += length - 1;
            b += length - 1;
        } else if (*a != *b) {
            return (uint8_t)*a - (uint8_t)*b;
        }
    }
    return strcmp(first, second);
}

const char *
cel_find_word(const char *text, size_t size, const char *word)
{
    for (size_t at = 0, length = strlen(word); at + length <= size; at++)
        if (text[at] == *word && memcmp(text + at, word, length) == 0)
            return text + at;
    return NULL;
}

char *
cel_cut_text(char **rest, char separator)
{
    char *text = *rest;

    *rest = text ? strchr(text, separator) : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return text;
}

static size_t
smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits between the starts of two words, ignoring case; swapping neighbours counts as one. */
static size_t
edit_distance(const char *a, const char *b)
{
    enum {
        LONGEST = 40
    };
    size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST),
           cost[LONGEST + 1][LONGEST + 1];

    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] =
                smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                        cost[i - 1][j - 1] + (cel_to_lower(a[i - 1]) != cel_to_lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void
cel_suggestion_offer(cel_suggestion_t *suggestion, const char *word)
{
    size_t distance = edit_distance(suggestion->typed, word);

    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}
