/* The values of properties and attributes. */
#include "geom/color.h"
#include "geom/length.h"
#include "svg/style.h"

#include <math.h>

/* librsvg holds numbers as floats, and aborts on some of their products that overflow. */
#define LARGEST_NUMBER 1e12

const char *
cel_svg_scan_url(cel_svg_job_t *job, const char **cursor)
{
    if (!cel_css_take(cursor, "url("))
        return NULL;
    const char *end = cel_css_skip(*cursor, ")"), *address = cel_css_unquote(job, *cursor, end);
    *cursor = end;
    cel_css_take(cursor, ")");
    return address;
}

bool
cel_svg_scan_length(const char **cursor, double em, double whole, double *pixels)
{
    const char *at = *cursor;
    bool has_number = cel_scan_number(&at, pixels);

    if (has_number && *at == '%') {
        *pixels *= whole / 100;
        at++;
    } else if (!has_number || cel_is_letter(*at)) {
        at = *cursor;
        if (!cel_scan_length(&at, em, pixels))
            return false;
    }
    *cursor = at + strspn(at, " ,\t\r\n");
    return true;
}

double
cel_svg_pixels(const char *text, double em, double whole, double otherwise)
{
    double pixels;

    return text && cel_svg_scan_length(&text, em, whole, &pixels) ? pixels : otherwise;
}

static const char *
find_word(cel_svg_job_t *job, const char *words, const char *text)
{
    size_t wanted = strlen(text);

    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == wanted && cel_compare_caseless(words, text, length) == 0)
            return memcmp(words, text, length) == 0 ? text : cel_svg_copy(job, words, length);
    }
    return NULL;
}

static const char *
clean_length(cel_svg_tree_t *tree, cel_svg_type_t type, const char *text, double em)
{
    const char *unit = text, *rest = text;
    double number;
    bool has_number = cel_scan_number(&unit, &number);
    bool is_known = has_number &&
                    (!*unit || cel_svg_equal(unit, "%") ||
                     (type != CEL_SVG_NUMBER && cel_svg_is_among(unit, "px em ex in cm mm pt pc")));

    if (has_number && cel_svg_is_among(unit, "vw vh"))
        number *= (unit[1] == 'w' ? tree->viewport.x : tree->viewport.y) / 100;
    else if (!is_known && !(((type != CEL_SVG_NUMBER && cel_scan_length(&rest, em, &number)) ||
                             cel_scan_quantity(&rest, CEL_QUANTITY_NUMBER, em, &number)) &&
                            !*rest))
        return NULL;
    if (number < 0 && (type == CEL_SVG_SIZE || type == CEL_SVG_SIZES))
        return NULL;
    if (fabs(number) > LARGEST_NUMBER)
        return cel_svg_format(tree->job, "%g", copysign(LARGEST_NUMBER, number));
    if (number != 0 && fabs(number) < 1 / LARGEST_NUMBER)
        return "0";
    return is_known ? text : cel_svg_format(tree->job, "%.9g", number);
}

static const char *
clean_lengths(cel_svg_tree_t *tree, const char *text, double em)
{
    cel_buffer_t list = {0};
    const char *each = "";

    while (*text && each) {
        const char *end = cel_css_skip(text, " ,\t\r\n");
        each = clean_length(tree, CEL_SVG_SIZES, cel_css_trim(tree->job, text, end), em);
        cel_buffer_printf(&list, "%s%s", list.size ? " " : "", each ? each : "");
        text = end + strspn(end, " ,\t\r\n");
    }
    const char *kept = cel_svg_keep(tree->job, &list);
    return each ? kept : NULL;
}

static const char *
clean_color(cel_svg_job_t *job, const char *text)
{
    const char *profile = strstr(text, " icc-color(");
    char levels[CEL_COLOR_TEXT_SIZE];
    cel_color_t color;

    if (profile)
        text = cel_css_trim(job, text, profile);
    if (strstr(text, "currentC") || strstr(text, "currentc") || !cel_color_parse(text, &color))
        return NULL;
    cel_color_format(color, levels);
    return cel_svg_copy(job, levels, strlen(levels));
}

const char *
cel_svg_clean(cel_svg_tree_t *tree, cel_svg_type_t type, const char *words, const char *text,
              double em)
{
    const char *word = find_word(tree->job, words, text), *rest = text;

    if (word || !*text)
        return word;
    switch (type) {
    case CEL_SVG_ANY:
        return text;
    case CEL_SVG_NUMBER:
    case CEL_SVG_LENGTH:
    case CEL_SVG_SIZE:
        return clean_length(tree, type, text, em);
    case CEL_SVG_SIZES:
        return clean_lengths(tree, text, em);
    case CEL_SVG_PAINT:
    case CEL_SVG_COLOR:
        return type == CEL_SVG_PAINT && cel_scan_word(&rest, "url(") ? text
                                                                     : clean_color(tree->job, text);
    case CEL_SVG_WORD:
    case CEL_SVG_REFUSED:
        break;
    }
    return NULL;
}
