#include "value/font.h"

#include "base/memory.h"
#include "base/text.h"
#include "geom/box.h"
#include "geom/length.h"

#include <math.h>

/* Relative sizes count from a canvas's own font. */
#define EM 10.0

enum {
    NORMAL_WEIGHT = 400,
    BOLD_WEIGHT = 700,
    NORMAL_STRETCH = 4
};

/* Lists of these end with a NULL name. */
typedef struct keyword {
    const char *name;
    double value;
} keyword_t;

static const keyword_t sizes[] = {{"xx-small", 9},       {"x-small", 10},   {"small", 13},
                                  {"medium", 16},        {"large", 18},     {"x-large", 24},
                                  {"xx-large", 32},      {"xxx-large", 48}, {"larger", EM * 1.2},
                                  {"smaller", EM / 1.2}, {NULL, 0}};
static const keyword_t weights[] = {
    {"bold", BOLD_WEIGHT}, {"bolder", BOLD_WEIGHT}, {"lighter", 100}, {NULL, 0}};

const char *const cel_font_stretches[] = {
    "ultra-condensed", "extra-condensed", "condensed",      "semi-condensed", "normal",
    "semi-expanded",   "expanded",        "extra-expanded", "ultra-expanded", NULL};
static const char *const system_fonts[] = {"caption",       "icon",       "menu", "message-box",
                                           "small-caption", "status-bar", NULL};
static const char *const generics[] = {"serif",     "sans-serif", "monospace", "cursive", "fantasy",
                                       "system-ui", "emoji",      "math",      NULL};
static const char *const reserved[] = {"inherit",      "initial", "unset", "revert",
                                       "revert-layer", "default", NULL};

double
cel_font_stretch_percent(int stretch)
{
    static const double percents[] = {50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200};

    return percents[stretch];
}

static void
skip_blanks(const char **cursor)
{
    cel_scan_space(cursor);
    while (strncmp(*cursor, "/*", 2) == 0 && strstr(*cursor + 2, "*/")) {
        *cursor = strstr(*cursor + 2, "*/") + 2;
        cel_scan_space(cursor);
    }
}

static bool
starts_word(char c)
{
    return cel_continues_name(c) && !cel_is_digit(c) && c != '-';
}

static bool
starts_identifier(const char *text)
{
    return starts_word(text[text[0] == '-']) || strncmp(text, "--", 2) == 0;
}

/* Like each scanner here, it also takes the blanks that follow. */
static bool
scan_keyword(const char **cursor, const char *word)
{
    const char *at = *cursor;

    if (!cel_scan_word(&at, word) || cel_continues_name(*at))
        return false;
    skip_blanks(&at);
    *cursor = at;
    return true;
}

/* The position in `words` of the one that was taken, or -1. */
static int
scan_choice(const char **cursor, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (scan_keyword(cursor, words[i]))
            return i;
    return -1;
}

static int
find_choice(const char *text, const char *const *words)
{
    int choice = scan_choice(&text, words);

    return *text ? -1 : choice;
}

static bool
scan_value(const char **cursor, const keyword_t *keywords, double *value)
{
    for (; keywords->name; keywords++) {
        if (scan_keyword(cursor, keywords->name)) {
            *value = keywords->value;
            return true;
        }
    }
    return false;
}

/* One from `least` to `most`. What is calculated is brought into that range. */
static bool
scan_amount(const char **cursor, cel_quantity_t kind, double least, double most, double *amount)
{
    const char *at = *cursor;
    double number;

    if (!cel_scan_quantity(&at, kind, EM, &number) ||
        (!starts_word(**cursor) && (number < least || number > most)))
        return false;
    skip_blanks(&at);
    *amount = cel_clamp(number, least, most);
    *cursor = at;
    return true;
}

static bool
scan_slant(const char **cursor, cel_font_t *font)
{
    static const char *const slants[] = {"italic", "oblique", NULL};
    int choice = scan_choice(cursor, slants);

    if (choice < 0)
        return false;
    font->slant = choice == 0 ? CEL_SLANT_ITALIC : CEL_SLANT_OBLIQUE;
    font->angle = NAN;
    if (font->slant == CEL_SLANT_OBLIQUE &&
        scan_amount(cursor, CEL_QUANTITY_ANGLE, -90, 90, &font->angle) && font->angle == 0)
        font->slant = CEL_SLANT_NONE;
    return true;
}

/* Up to four, in any order; "normal" stands for any that is left out. */
static void
scan_modifiers(const char **cursor, cel_font_t *font)
{
    size_t slant = 0, variant = 0, weight = 0, stretch = 0, normal = 0;

    for (;;) {
        if (scan_keyword(cursor, "normal")) {
            normal++;
        } else if (scan_slant(cursor, font)) {
            slant++;
        } else if (scan_keyword(cursor, "small-caps")) {
            font->small_caps = true;
            variant++;
        } else if (scan_value(cursor, weights, &font->weight) ||
                   scan_amount(cursor, CEL_QUANTITY_NUMBER, 1, 1000, &font->weight)) {
            weight++;
        } else {
            int choice = scan_choice(cursor, cel_font_stretches);
            if (choice < 0)
                break;
            font->stretch = choice;
            stretch++;
        }
    }
    font->is_valid_css = slant <= 1 && variant <= 1 && weight <= 1 && stretch <= 1 &&
                         slant + variant + weight + stretch + normal <= 4;
}

static void
scan_line_height(const char **cursor, cel_font_t *font)
{
    double height;

    if (!cel_scan_word(cursor, "/"))
        return;
    skip_blanks(cursor);
    const char *start = *cursor;
    if ((scan_keyword(cursor, "normal") ||
         scan_amount(cursor, CEL_QUANTITY_FONT_SIZE, 0, INFINITY, &height) ||
         scan_amount(cursor, CEL_QUANTITY_NUMBER, 0, INFINITY, &height)) &&
        **cursor != ',')
        return;
    font->is_valid_css = false;
    *cursor = start + strcspn(start, " \t\r\n");
}

typedef struct family {
    char name[CEL_FAMILY_SIZE];
    size_t length; /* counts on past the room in `name` */
    bool quoted, is_valid_css;
} family_t;

static void
add_byte(family_t *family, uint32_t byte)
{
    if (family->length < CEL_FAMILY_SIZE - 1)
        family->name[family->length] = (char)byte;
    family->length++;
}

static void
add_character(family_t *family, uint32_t code)
{
    char text[CEL_CODE_SIZE];

    for (size_t i = 0, length = cel_write_code(text, code); i < length; i++)
        add_byte(family, (unsigned char)text[i]);
}

/* Takes one byte or one escape. */
static void
scan_letter(const char **cursor, family_t *family)
{
    const char *at = *cursor + 1;
    size_t digits = 0;
    uint32_t code = 0;

    if (**cursor != '\\' || !*at) {
        family->is_valid_css &= !strchr("\n\r\f", **cursor);
        add_byte(family, (unsigned char)*(*cursor)++);
        return;
    }
    for (; digits < 6 && cel_hex_value(*at) >= 0; digits++, at++)
        code = 16 * code + (uint32_t)cel_hex_value(*at);
    if (digits > 0)
        add_character(family, code);
    else if (!strchr("\n\r\f", *at))
        add_byte(family, (unsigned char)*at);
    else
        family->is_valid_css &= family->quoted;
    *cursor = at + (strncmp(at, "\r\n", 2) == 0 ? 2 : digits == 0 || cel_is_space(*at));
}

static bool
scan_string(const char **cursor, family_t *family)
{
    char quote = *(*cursor)++;

    while (**cursor && **cursor != quote)
        scan_letter(cursor, family);
    if (!**cursor)
        return false;
    ++*cursor;
    skip_blanks(cursor);
    return true;
}

static bool
scan_words(const char **cursor, family_t *family)
{
    for (bool at_start = true; !strchr(",\"'", **cursor);) {
        if (at_start && family->length > 0) {
            family->is_valid_css &= find_choice(family->name, generics) < 0;
            add_byte(family, ' ');
        }
        family->is_valid_css &=
            at_start ? starts_identifier(*cursor) : cel_continues_name(**cursor);
        scan_letter(cursor, family);
        const char *end = *cursor;
        skip_blanks(cursor);
        at_start = *cursor != end;
    }
    family->is_valid_css &= find_choice(family->name, reserved) < 0;
    return family->length > 0;
}

static bool
scan_family(const char **cursor, family_t *family)
{
    const char *at = *cursor;

    skip_blanks(&at);
    *family = (family_t){.quoted = *at == '"' || *at == '\'', .is_valid_css = true};
    if (!(family->quoted ? scan_string(&at, family) : scan_words(&at, family)) ||
        family->length >= CEL_FAMILY_SIZE || (*at && *at != ','))
        return false;
    family->is_valid_css &= !*at || at[1];
    *cursor = *at ? at + 1 : at;
    return true;
}

bool
cel_font_next_family(const char **families, char name[CEL_FAMILY_SIZE])
{
    family_t family;

    if (!scan_family(families, &family))
        return false;
    memcpy(name, family.name, sizeof family.name);
    return true;
}

bool
cel_font_parse(const char *text, cel_font_t *font)
{
    family_t family;

    *font = (cel_font_t){.weight = NORMAL_WEIGHT, .stretch = NORMAL_STRETCH, .angle = NAN};
    skip_blanks(&text);
    if (find_choice(text, system_fonts) >= 0)
        text = "medium system-ui";
    scan_modifiers(&text, font);
    if (!scan_value(&text, sizes, &font->size) &&
        !scan_amount(&text, CEL_QUANTITY_FONT_SIZE, 0, INFINITY, &font->size) &&
        (!scan_amount(&text, CEL_QUANTITY_NUMBER, 0, 0, &font->size) || cel_is_digit(*text)))
        return false;
    scan_line_height(&text, font);
    font->families = text;
    while (scan_family(&text, &family))
        font->is_valid_css &= family.is_valid_css;
    return text != font->families && !*text;
}

static void
serialize_family(const family_t *family, cel_buffer_t *text)
{
    int generic = find_choice(family->name, generics);
    bool bare = starts_identifier(family->name) && find_choice(family->name, reserved) < 0 &&
                (generic < 0 || !family->quoted);

    for (const char *at = family->name; *at; at++)
        bare = bare && cel_continues_name(*at) && *at != '\\';
    if (bare) {
        cel_buffer_text(text, generic < 0 ? family->name : generics[generic]);
        return;
    }
    cel_buffer_text(text, "\"");
    for (const char *at = family->name; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            cel_buffer_printf(text, "\\%x ", (unsigned)*at);
        else if (*at == '"' || *at == '\\')
            cel_buffer_printf(text, "\\%c", *at);
        else
            cel_buffer_add(text, at, 1);
    }
    cel_buffer_text(text, "\"");
}

void
cel_font_serialize(const cel_font_t *font, cel_buffer_t *text)
{
    const char *families = font->families;
    family_t family;

    if (font->slant != CEL_SLANT_NONE)
        cel_buffer_printf(text, "%s ", font->slant == CEL_SLANT_ITALIC ? "italic" : "oblique");
    if (font->slant == CEL_SLANT_OBLIQUE && !isnan(font->angle))
        cel_buffer_printf(text, "%gdeg ", font->angle);
    if (font->small_caps)
        cel_buffer_printf(text, "small-caps ");
    if (font->weight == BOLD_WEIGHT)
        cel_buffer_text(text, "bold ");
    else if (font->weight != NORMAL_WEIGHT)
        cel_buffer_printf(text, "%g ", font->weight);
    if (font->stretch != NORMAL_STRETCH)
        cel_buffer_printf(text, "%s ", cel_font_stretches[font->stretch]);
    cel_buffer_printf(text, "%gpx", font->size);
    for (const char *separator = " "; scan_family(&families, &family); separator = ", ") {
        cel_buffer_text(text, separator);
        serialize_family(&family, text);
    }
}
