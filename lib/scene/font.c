#include "scene/font.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>

static bool
scan_keyword(const char **cursor, const char *word)
{
    const char *at = *cursor;

    if (!cel_scan_word(&at, word) || !cel_is_space(*at))
        return false;
    *cursor = at;
    return true;
}

static bool
scan_weight(const char **cursor, int *weight)
{
    const char *at = *cursor;
    double number;

    if (scan_keyword(&at, "bold") || scan_keyword(&at, "bolder"))
        number = 700;
    else if (scan_keyword(&at, "lighter"))
        number = 100;
    else if (!cel_scan_number(&at, &number) || !cel_is_space(*at) || number < 1 || number > 1000)
        return false;
    *weight = (int)number;
    *cursor = at;
    return true;
}

static bool
scan_stretch(const char **cursor, int *stretch)
{
    static const char *const names[] = {
        "ultra-condensed", "extra-condensed", "condensed",      "semi-condensed", NULL,
        "semi-expanded",   "expanded",        "extra-expanded", "ultra-expanded"};

    for (int i = 0; i < (int)CEL_COUNT(names); i++) {
        if (names[i] && scan_keyword(cursor, names[i])) {
            *stretch = i;
            return true;
        }
    }
    return false;
}

static bool
scan_modifier(const char **cursor, cel_font_t *font)
{
    if (scan_keyword(cursor, "italic"))
        font->slant = CEL_SLANT_ITALIC;
    else if (scan_keyword(cursor, "oblique"))
        font->slant = CEL_SLANT_OBLIQUE;
    else if (scan_keyword(cursor, "small-caps"))
        font->small_caps = true;
    else
        return scan_keyword(cursor, "normal") || scan_weight(cursor, &font->weight) ||
               scan_stretch(cursor, &font->stretch);
    return true;
}

static bool
scan_size(const char **cursor, double *pixels)
{
    /* Relative units count from a canvas's own 10px. */
    static const struct {
        const char *name;
        double pixels;
    } units[] = {
        {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},  {"in", 96}, {"cm", 96 / 2.54},
        {"mm", 96 / 25.4}, {"em", 10},        {"rem", 10}, {"%", 0.1},
    };

    if (!cel_scan_number(cursor, pixels) || *pixels < 0)
        return false;
    for (size_t i = 0; i < CEL_COUNT(units); i++) {
        if (cel_scan_word(cursor, units[i].name)) {
            *pixels *= units[i].pixels;
            return isfinite(*pixels) &&
                   (cel_is_space(**cursor) || (**cursor && strchr("/\"'", **cursor)));
        }
    }
    return false;
}

bool
cel_font_next_family(const char **families, char name[CEL_FAMILY_SIZE])
{
    const char *start = *families;

    cel_scan_space(&start);
    bool quoted = *start == '"' || *start == '\'';
    const char *end = quoted ? strchr(start + 1, *start) : start + strcspn(start, ",\"'");
    if (!end)
        return false;
    const char *next = end + quoted;
    start += quoted;
    while (end > start && cel_is_space(end[-1]))
        end--;
    cel_scan_space(&next);
    if (end == start || end - start >= CEL_FAMILY_SIZE || (*next && *next != ','))
        return false;
    memcpy(name, start, (size_t)(end - start));
    name[end - start] = '\0';
    *families = *next ? next + 1 : next;
    return true;
}

bool
cel_font_parse(const char *text, cel_font_t *font)
{
    char name[CEL_FAMILY_SIZE];

    *font = (cel_font_t){.weight = 400, .stretch = 4};
    do
        cel_scan_space(&text);
    while (scan_modifier(&text, font));
    if (!scan_size(&text, &font->size))
        return false;
    cel_scan_space(&text);
    /* Canvas2D ignores the line height. */
    if (cel_scan_word(&text, "/")) {
        cel_scan_space(&text);
        text += strcspn(text, " \t\r\n");
    }
    font->families = text;
    while (cel_font_next_family(&text, name))
        continue;
    return text != font->families && !*text;
}
