/* Reading CSS's colours: names, hexadecimal, the functions, relative colours and color-mix(). */
#include "geom/color-css.h"

#include "base/text.h"
#include "geom/box.h"

enum {
    NAME_SIZE = 24,
    MAX_DEPTH = 32
};

#define HUGE_NUMBER 1e30

typedef struct reader {
    const char *at;
    bool is_strict;
    int depth;
} reader_t;

/* What a channel may refer to, and how it was written. */
typedef struct channel {
    const cel_css_color_t *origin; /* of a relative colour, in the space being read */
    double full;
    bool is_hue, is_percentage;
} channel_t;

static void
skip_blanks(reader_t *reader)
{
    cel_scan_space(&reader->at);
    while (reader->at[0] == '/' && reader->at[1] == '*') {
        const char *end = strstr(reader->at + 2, "*/");
        reader->at = end ? end + 2 : strchr(reader->at, '\0');
        cel_scan_space(&reader->at);
    }
}

static bool
scan_sign(reader_t *reader, char sign)
{
    skip_blanks(reader);
    if (*reader->at != sign)
        return false;
    reader->at++;
    return true;
}

/* In CSS, the end of the text closes whatever is open. */
static bool
scan_close(reader_t *reader)
{
    return scan_sign(reader, ')') || (reader->is_strict && !*reader->at);
}

static bool
is_letter(char c)
{
    return cel_to_lower(c) >= 'a' && cel_to_lower(c) <= 'z';
}

/* In lower case; "" if there is none. */
static void
scan_name(reader_t *reader, char name[NAME_SIZE])
{
    size_t length = 0;

    skip_blanks(reader);
    for (;
         length + 1 < NAME_SIZE &&
         (is_letter(*reader->at) || (length && (cel_is_digit(*reader->at) || *reader->at == '-')));
         reader->at++)
        name[length++] = (char)cel_to_lower(*reader->at);
    name[length] = '\0';
}

static bool
scan_keyword(reader_t *reader, const char *word)
{
    reader_t ahead = *reader;
    char name[NAME_SIZE];

    scan_name(&ahead, name);
    if (*name != *word || strcmp(name, word) != 0)
        return false;
    *reader = ahead;
    return true;
}

static bool scan_sum(reader_t *reader, channel_t *channel, double *value);

/* CSS wants a digit after a point, and takes a number past any double as merely very large. */
static bool
scan_number(reader_t *reader, double *value)
{
    const char *at = reader->at, *digits = at + (*at == '-' || *at == '+');

    if (cel_scan_number(&reader->at, value))
        return !reader->is_strict || reader->at[-1] != '.';
    if (!reader->is_strict || !cel_is_digit(*digits) || cel_to_lower(digits[1]) == 'x')
        return false;
    *value = *at == '-' ? -HUGE_NUMBER : HUGE_NUMBER;
    reader->at = digits + strspn(digits, "0123456789.eE+");
    return true;
}

static bool
scan_quantity(reader_t *reader, channel_t *channel, double *value)
{
    if (channel->is_hue && cel_scan_angle(&reader->at, value)) {
        *value *= 180 / M_PI;
        return true;
    }
    if (!scan_number(reader, value))
        return false;
    if (*reader->at == '%') {
        reader->at++;
        channel->is_percentage = true;
        *value = *value * channel->full / 100;
    }
    return !(reader->is_strict && channel->is_hue && channel->is_percentage);
}

/* A quantity, a channel of the origin, or calc(). */
static bool
scan_term(reader_t *reader, channel_t *channel, double *value)
{
    char name[NAME_SIZE];

    scan_name(reader, name);
    if (*reader->at == '(' && (!*name || strcmp(name, "calc") == 0)) {
        reader->at++;
        return scan_sum(reader, channel, value) && scan_close(reader);
    }
    if (!*name)
        return scan_quantity(reader, channel, value);
    if (!channel->origin)
        return false;
    const char *letters = cel_color_spaces[channel->origin->space].letters,
               *letter = name[1] ? NULL : strchr(letters, *name);
    *value = channel->origin->channels[letter ? letter - letters : 3];
    *value = isnan(*value) ? 0 : *value;
    return letter || strcmp(name, "alpha") == 0;
}

static bool
scan_sum(reader_t *reader, channel_t *channel, double *value)
{
    double product, term;

    *value = 0;
    if (++reader->depth > MAX_DEPTH || !scan_term(reader, channel, &product))
        return false;
    for (skip_blanks(reader); *reader->at && strchr("+-*/", *reader->at); skip_blanks(reader)) {
        char sign = *reader->at++;
        if (!scan_term(reader, channel, &term))
            return false;
        if (sign == '+' || sign == '-') {
            *value += product;
            product = sign == '+' ? term : -term;
        } else {
            product = sign == '*' ? product * term : product / term;
        }
    }
    reader->depth--;
    *value = isnan(*value + product) ? 0 : cel_clamp(*value + product, -HUGE_NUMBER, HUGE_NUMBER);
    return true;
}

static bool
scan_channel(reader_t *reader, channel_t *channel, double *value)
{
    skip_blanks(reader);
    if (!is_letter(*reader->at))
        return scan_quantity(reader, channel, value);
    *value = NAN;
    return scan_keyword(reader, "none") || scan_term(reader, channel, value);
}

/* With commas, rgb() takes all numbers or all percentages, and hsl() takes percentages. */
static bool
suits_commas(const reader_t *reader, const cel_css_color_t *color, const channel_t channels[4])
{
    const double *values = color->channels;

    if (color->space > CEL_SPACE_HSL || channels[0].origin)
        return false;
    for (int i = 0; i < 4; i++)
        if (isnan(values[i]))
            return false;
    return !reader->is_strict || (channels[1].is_percentage == channels[2].is_percentage &&
                                  channels[1].is_percentage ==
                                      (color->space == CEL_SPACE_HSL || channels[0].is_percentage));
}

static bool
scan_channels(reader_t *reader, const cel_css_color_t *origin, cel_css_color_t *color)
{
    const cel_color_space_t *space = &cel_color_spaces[color->space];
    channel_t channels[4] = {[3] = {origin, 1}};
    bool commas = false;

    for (int i = 0; i < 3; i++) {
        channels[i] = (channel_t){origin, space->full[i], space->letters[i] == 'h'};
        if (i == 1)
            commas = scan_sign(reader, ',');
        if ((i == 2 && commas && !scan_sign(reader, ',')) ||
            !scan_channel(reader, &channels[i], &color->channels[i]))
            return false;
    }
    color->channels[3] = origin ? origin->channels[3] : 1;
    if (scan_sign(reader, commas ? ',' : '/') &&
        !scan_channel(reader, &channels[3], &color->channels[3]))
        return false;
    return scan_close(reader) && (!commas || suits_commas(reader, color, channels));
}

static void
keep_between(double *channel, double low, double high)
{
    if (!isnan(*channel))
        *channel = cel_clamp(*channel, low, high);
}

static void
keep_in_range(cel_css_color_t *color)
{
    const cel_color_space_t *space = &cel_color_spaces[color->space];
    double *channels = color->channels;

    keep_between(&channels[3], 0, 1);
    for (int i = 0; i < 3 && color->space == CEL_SPACE_RGB; i++)
        keep_between(&channels[i], 0, 255);
    if (space->letters[0] == 'l')
        keep_between(&channels[0], 0, space->full[0]);
    if (space->letters[2] == 'h') {
        keep_between(&channels[1], 0, INFINITY);
        channels[2] = fmod(fmod(channels[2], 360) + 360, 360);
    }
}

/* CEL_SPACE_COUNT for none. */
static cel_space_t
find_space(const char *name)
{
    cel_space_t space = 0;

    while (space < CEL_SPACE_COUNT && strcmp(name, cel_color_spaces[space].name) != 0)
        space++;
    return strcmp(name, "xyz") == 0 ? CEL_SPACE_XYZ : space;
}

static bool scan_color(reader_t *reader, cel_css_color_t *color);

/* What follows the bracket of the function `name`. */
static bool
scan_function(reader_t *reader, char name[NAME_SIZE], cel_css_color_t *color)
{
    bool is_generic = strcmp(name, "color") == 0, is_relative = scan_keyword(reader, "from");
    cel_css_color_t origin;

    if (is_relative && !scan_color(reader, &origin))
        return false;
    if (is_generic)
        scan_name(reader, name);
    if (strcmp(name, "rgba") == 0 || strcmp(name, "hsla") == 0)
        name[3] = '\0';
    color->space = find_space(name);
    if (color->space == CEL_SPACE_COUNT || cel_color_spaces[color->space].is_function == is_generic)
        return false;
    if (is_relative)
        cel_css_color_convert(&origin, color->space);
    if (!scan_channels(reader, is_relative ? &origin : NULL, color))
        return false;
    if (is_relative && cel_css_color_is_legacy(color))
        cel_css_color_convert(color, CEL_SPACE_SRGB);
    keep_in_range(color);
    return true;
}

typedef enum hue_way {
    SHORTER,
    LONGER,
    INCREASING,
    DECREASING
} hue_way_t;

static double
hue_step(double from, double to, hue_way_t way)
{
    double up = fmod(fmod(to - from, 360) + 360, 360), down = up > 0 ? up - 360 : 0;

    if (way == LONGER)
        return up > 0 && up < 180 ? down : up + 360 * (up == 0);
    return way == INCREASING || (way == SHORTER && up <= 180 - 1e-9 * (to < from)) ? up : down;
}

/* Channels other than a hue mix premultiplied. */
static void
mix(const cel_css_color_t ends[2], double t, hue_way_t way, cel_css_color_t *color)
{
    double from[4], to[4];

    for (int i = 0; i < 4; i++) {
        from[i] = ends[isnan(ends[0].channels[i]) ? 1 : 0].channels[i];
        to[i] = ends[isnan(ends[1].channels[i]) ? 0 : 1].channels[i];
    }
    double alpha = color->channels[3] = from[3] + (to[3] - from[3]) * t;
    for (int i = 0; i < 3; i++)
        color->channels[i] =
            cel_color_spaces[color->space].letters[i] == 'h'
                ? from[i] + hue_step(from[i], to[i], way) * t
                : from[i] + (to[i] - from[i]) * (alpha > 0 ? t * to[3] / alpha : t);
}

/* Leaves `share` alone if there is no percentage here. */
static void
scan_share(reader_t *reader, double *share)
{
    skip_blanks(reader);
    const char *at = reader->at;
    double number;
    if (isnan(*share) && cel_scan_number(&at, &number) && *at == '%' && number >= 0 &&
        number <= 100) {
        *share = number / 100;
        reader->at = at + 1;
    }
}

static bool
scan_mixing_method(reader_t *reader, cel_space_t *space, hue_way_t *way)
{
    static const char *const ways[] = {"shorter", "longer", "increasing", "decreasing", NULL};
    char name[NAME_SIZE];

    if (!scan_keyword(reader, "in"))
        return true;
    scan_name(reader, name);
    *space = find_space(name);
    scan_name(reader, name);
    if (*space == CEL_SPACE_COUNT || *space == CEL_SPACE_RGB ||
        (*name && (cel_word_index(ways, name) < 0 || !scan_keyword(reader, "hue"))))
        return false;
    *way = *name ? (hue_way_t)cel_word_index(ways, name) : SHORTER;
    return scan_sign(reader, ',');
}

static bool
scan_mix(reader_t *reader, cel_css_color_t *color)
{
    cel_css_color_t ends[2];
    double shares[] = {NAN, NAN};
    hue_way_t way = SHORTER;

    color->space = CEL_SPACE_OKLAB;
    if (!scan_mixing_method(reader, &color->space, &way))
        return false;
    for (int i = 0; i < 2; i++) {
        scan_share(reader, &shares[i]);
        if (!scan_color(reader, &ends[i]))
            return false;
        scan_share(reader, &shares[i]);
        if (!(i ? scan_close(reader) : scan_sign(reader, ',')))
            return false;
        cel_css_color_convert(&ends[i], color->space);
    }
    for (int i = 0; i < 2; i++)
        if (isnan(shares[i]))
            shares[i] = isnan(shares[!i]) ? 0.5 : 1 - shares[!i];
    double total = shares[0] + shares[1];
    mix(ends, total > 0 ? shares[1] / total : 0.5, way, color);
    color->channels[3] *= cel_min(total, 1);
    if (cel_css_color_is_legacy(color))
        cel_css_color_convert(color, CEL_SPACE_SRGB);
    keep_in_range(color);
    return true;
}

static bool
scan_hex(const char **cursor, cel_color_t *color)
{
    size_t length = strspn(*cursor, "0123456789abcdefABCDEF"), width = length > 4 ? 2 : 1;
    uint8_t levels[4] = {0, 0, 0, 255};

    if (length != 3 && length != 4 && length != 6 && length != 8)
        return false;
    for (size_t i = 0; i < length; i++) {
        int c = cel_to_lower((*cursor)[i]), digit = c <= '9' ? c - '0' : c - 'a' + 10;
        levels[i / width] =
            (uint8_t)(i % width == 0 ? digit * 17 : (levels[i / width] & 0xf0) | digit);
    }
    *color = (cel_color_t){levels[0], levels[1], levels[2], levels[3]};
    *cursor += length;
    return true;
}

static bool
scan_color(reader_t *reader, cel_css_color_t *color)
{
    char name[NAME_SIZE];
    cel_color_t plain;
    bool found;

    scan_name(reader, name);
    if (*reader->at == '(') {
        reader->at++;
        found = ++reader->depth <= MAX_DEPTH &&
                (strcmp(name, "color-mix") == 0 ? scan_mix(reader, color)
                                                : scan_function(reader, name, color));
        reader->depth--;
        return found;
    }
    if (*name)
        found =
            cel_color_named(name, &plain) || (reader->is_strict && cel_color_of_page(name, &plain));
    else
        found = scan_sign(reader, '#') && scan_hex(&reader->at, &plain);
    if (found)
        *color = (cel_css_color_t){CEL_SPACE_RGB, {plain.r, plain.g, plain.b, plain.a / 255.0}};
    return found;
}

/* A number without a sign, after a bracket or a comma and perhaps a space. */
static inline bool
scan_plain_number(const char **at, double *value)
{
    const char *first = *at + ((*at)[1] == ' ' ? 2 : 1), *end = first;
    int whole = 0;

    for (; cel_is_digit(*end) && whole < 1000; end++)
        whole = 10 * whole + (*end - '0');
    *value = whole;
    *at = *end == '.' ? first : end;
    return *end == '.' ? cel_scan_number(at, value) && (*at)[-1] != '.' : end > first;
}

/* Programs often make a colour for each draw, nearly always as rgba(1, 2, 3, .4) or hsl(1, 2%, 3%).
 */
static bool
is_plain_function(const char *at, cel_css_color_t *color)
{
    const bool is_hsl = strncmp(at, "hsl", 3) == 0;

    if ((!is_hsl && strncmp(at, "rgb", 3) != 0) || at[at[3] == 'a' ? 4 : 3] != '(')
        return false;
    at += at[3] == 'a' ? 4 : 3;
    *color = (cel_css_color_t){is_hsl ? CEL_SPACE_HSL : CEL_SPACE_RGB, {[3] = 1}};
    for (int i = 0; i < 3 || (i == 3 && *at == ','); i++) {
        const bool is_percentage = is_hsl && (i == 1 || i == 2);
        const double most = i == 3 ? 1 : is_percentage ? 100 : is_hsl ? 359.999 : 255;
        if ((i > 0 && *at != ',') || !scan_plain_number(&at, &color->channels[i]) ||
            color->channels[i] > most || (is_percentage && *at++ != '%'))
            return false;
    }
    return at[0] == ')' && !at[1];
}

static bool
parse(reader_t reader, cel_css_color_t *color)
{
    if (is_plain_function(reader.at, color))
        return true;
    if (!scan_color(&reader, color))
        return false;
    skip_blanks(&reader);
    return !*reader.at;
}

bool
cel_css_color_parse(const char *text, cel_css_color_t *color)
{
    return parse((reader_t){text, true}, color);
}

bool
cel_color_parse(const char *text, cel_color_t *color)
{
    cel_css_color_t parsed;

    if (!parse((reader_t){text}, &parsed))
        return false;
    *color = cel_css_color_levels(parsed);
    return true;
}

bool
cel_scan_color(const char **cursor, cel_color_t *color)
{
    reader_t reader = {*cursor};
    cel_css_color_t parsed;

    if (!scan_color(&reader, &parsed))
        return false;
    *color = cel_css_color_levels(parsed);
    *cursor = reader.at;
    return true;
}
