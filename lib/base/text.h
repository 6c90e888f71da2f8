/* Numbers and words in text, the same in every locale. */
#ifndef CEL_BASE_TEXT_H
#define CEL_BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>

int cel_vformat(char *text, size_t size, const char *format, va_list arguments) CEL_PRINTF(3, 0);

static inline bool
cel_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool
cel_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool
cel_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool
cel_is_alnum(char c)
{
    return cel_is_letter(c) || cel_is_digit(c);
}

static inline int
cel_to_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* -1 for what is no hexadecimal digit. */
static inline int
cel_hex_value(char c)
{
    const int lower = cel_to_lower(c);

    return cel_is_digit(c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* As strncmp(), ignoring the case of ASCII letters. */
int cel_compare_caseless(const char *first, const char *second, size_t most);

/* As strcmp(), but runs of digits compare as numbers. */
int cel_compare_naturally(const char *first, const char *second);

/* The first `word` in `size` bytes, or NULL. */
const char *cel_find_word(const char *text, size_t size, const char *word);

/*
 * Ends the text at `*rest` at the first `separator`, and returns it. `*rest` becomes what follows,
 * or NULL if nothing was cut off.
 */
char *cel_cut_text(char **rest, char separator);

/* Each scanner moves the cursor past what it accepts, and leaves it alone otherwise. */

void cel_scan_space(const char **cursor);

/* A finite decimal number as CSS and SVG write it. */
bool cel_scan_number(const char **cursor, double *number);

/* `word`, which is in lower case, in any case. */
bool cel_scan_word(const char **cursor, const char *word);

/* The position of `text` in a NULL-terminated list, or -1. */
int cel_word_index(const char *const *words, const char *text);

bool cel_is_utf8(const char *text);

/* Takes the next character from valid UTF-8. */
uint32_t cel_next_code(const char **cursor);
size_t cel_count_codes(const char *text);

/* The most that cel_write_code() writes. */
enum {
    CEL_CODE_SIZE = 5
};

/* Writes a character, or U+FFFD for a number that is none, and a NUL. Returns its length. */
size_t cel_write_code(char *text, uint32_t code);

/* Finds what the author of `typed` probably meant, among the words offered to it. */
typedef struct cel_suggestion {
    const char *typed, *best;
    size_t distance;
} cel_suggestion_t;

void cel_suggestion_offer(cel_suggestion_t *suggestion, const char *word);

#endif
