#include "format/cocos/content/rich-tag.h"

#include "base/memory.h"
#include "base/text.h"
#include "geom/box.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

bool
cel_cocos_tag_is(const char *tag, const char *name)
{
    cel_scan_space(&tag);
    return strcspn(tag, " \t\r\n=/") == strlen(name) && strncmp(tag, name, strlen(name)) == 0;
}

bool
cel_cocos_tag_text(const char *tag, const char *name, char value[COCOS_TAG_SIZE])
{
    for (const char *at = strstr(tag, name); at; at = strstr(at + 1, name)) {
        const char *cursor = at + strlen(name);
        cel_scan_space(&cursor);
        if ((at > tag && !cel_is_space(at[-1])) || *cursor++ != '=')
            continue;
        cel_scan_space(&cursor);
        const char *ends = *cursor == '"' ? "\"" : *cursor == '\'' ? "'" : " \t\r\n/";
        cursor += *cursor == *ends;
        snprintf(value, COCOS_TAG_SIZE, "%.*s", (int)strcspn(cursor, ends), cursor);
        return true;
    }
    return false;
}

double
cel_cocos_tag_number(const char *tag, const char *name, double fallback)
{
    char value[COCOS_TAG_SIZE];
    const char *cursor = value;
    double number;

    return cel_cocos_tag_text(tag, name, value) && cel_scan_number(&cursor, &number)
               ? cel_clamp(trunc(number), 0, 1e4)
               : fallback;
}

/* Each pair of digits that is missing or wrong counts as `fallback`. */
static uint8_t
hex_pair(const char *digits, size_t at, uint8_t fallback)
{
    char pair[3] = "", *end;

    if (strlen(digits) > at)
        snprintf(pair, sizeof pair, "%.2s", digits + at);
    unsigned long number = strtoul(pair, &end, 16);
    return end > pair ? (uint8_t)number : fallback;
}

cel_color_t
cel_cocos_tag_color(const char *tag, cel_color_t fallback)
{
    static const char *const names[][2] = {
        {"white", "ffffff"},         {"gray", "7f7f7f"}, {"black", "000000"},
        {"transparent", "00000000"}, {"red", "ff0000"},  {"green", "00ff00"},
        {"blue", "0000ff"},          {"cyan", "00ffff"}, {"magenta", "ff00ff"},
        {"yellow", "ffff00"},
    };
    char value[COCOS_TAG_SIZE];

    if (!cel_cocos_tag_text(tag, "color", value))
        return fallback;
    const char *digits = value + (*value == '#');
    for (size_t i = 0; i < CEL_COUNT(names); i++) {
        const char *cursor = value;
        if (cel_scan_word(&cursor, names[i][0]) && !*cursor)
            digits = names[i][1];
    }
    return (cel_color_t){hex_pair(digits, 0, 0), hex_pair(digits, 2, 0), hex_pair(digits, 4, 0),
                         hex_pair(digits, 6, 255)};
}
