#include "geom/length.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>

enum {
    MAX_DEPTH = 32
};

typedef struct reader {
    const char *at;
    cel_quantity_t kind;
    double em;
    int depth;
} reader_t;

/* `power` is that of its unit: 0 for a plain number. */
typedef struct term {
    double value;
    int power;
} term_t;

/* A unit that depends on a font's shapes has the value of a usual font. An r in front means root.
 */
static const struct {
    const char *name;
    cel_quantity_t kind;
    double value, ems;
} units[] = {{"px", CEL_QUANTITY_LENGTH, 1},         {"pt", CEL_QUANTITY_LENGTH, 96.0 / 72},
             {"pc", CEL_QUANTITY_LENGTH, 16},        {"in", CEL_QUANTITY_LENGTH, 96},
             {"cm", CEL_QUANTITY_LENGTH, 96 / 2.54}, {"mm", CEL_QUANTITY_LENGTH, 96 / 25.4},
             {"q", CEL_QUANTITY_LENGTH, 96 / 101.6}, {"em", CEL_QUANTITY_LENGTH, 0, 1},
             {"ex", CEL_QUANTITY_LENGTH, 0, 0.5},    {"ch", CEL_QUANTITY_LENGTH, 0, 0.5},
             {"ic", CEL_QUANTITY_LENGTH, 0, 1},      {"cap", CEL_QUANTITY_LENGTH, 0, 0.7},
             {"lh", CEL_QUANTITY_LENGTH, 0, 1.2},    {"deg", CEL_QUANTITY_ANGLE, 1},
             {"grad", CEL_QUANTITY_ANGLE, 0.9},      {"rad", CEL_QUANTITY_ANGLE, 180 / M_PI},
             {"turn", CEL_QUANTITY_ANGLE, 360}};

bool
cel_continues_name(char c)
{
    return (cel_to_lower(c) >= 'a' && cel_to_lower(c) <= 'z') || cel_is_digit(c) || c == '-' ||
           c == '_' || c == '\\' || (unsigned char)c >= 0x80;
}

/* What one of the unit is worth, or NaN if the reader's kind has no such unit. */
static double
scan_unit(reader_t *reader)
{
    const bool is_size = reader->kind == CEL_QUANTITY_FONT_SIZE;

    if (cel_scan_word(&reader->at, "%"))
        return is_size ? reader->em / 100 : reader->kind == CEL_QUANTITY_PERCENTAGE ? 0.01 : NAN;
    for (size_t i = 0; i < CEL_COUNT(units); i++) {
        const char *at = reader->at;
        double em = units[i].ems > 0 && cel_scan_word(&at, "r") ? CEL_DEFAULT_EM : reader->em;
        if (units[i].kind == (is_size ? CEL_QUANTITY_LENGTH : reader->kind) &&
            cel_scan_word(&at, units[i].name) && !cel_continues_name(*at)) {
            reader->at = at;
            return units[i].value + units[i].ems * em;
        }
    }
    return NAN;
}

static bool
scan_sign(reader_t *reader, const char *sign)
{
    const char *at = reader->at;

    cel_scan_space(&at);
    if (!cel_scan_word(&at, sign))
        return false;
    reader->at = at;
    return true;
}

static bool scan_sum(reader_t *reader, term_t *sum);

/* Takes a comma and one more argument, and leaves the one that `choose` picks. */
static bool
scan_choice(reader_t *reader, double (*choose)(double, double), term_t *term)
{
    term_t other;

    if (!scan_sign(reader, ",") || !scan_sum(reader, &other) || other.power != term->power)
        return false;
    term->value = choose(term->value, other.value);
    return true;
}

static bool
scan_extreme(reader_t *reader, double (*choose)(double, double), term_t *term)
{
    bool is_valid = scan_sum(reader, term);

    while (is_valid && !scan_sign(reader, ")"))
        is_valid = scan_choice(reader, choose, term);
    return is_valid;
}

static bool
scan_clamp(reader_t *reader, term_t *term)
{
    term_t least;

    if (!scan_sum(reader, &least) || !scan_sign(reader, ",") || !scan_sum(reader, term) ||
        !scan_choice(reader, fmin, term))
        return false;
    term->value = fmax(term->value, least.value);
    return least.power == term->power && scan_sign(reader, ")");
}

static bool
scan_term(reader_t *reader, term_t *term)
{
    if (cel_scan_number(&reader->at, &term->value)) {
        term->power = *reader->at == '%' || cel_continues_name(*reader->at);
        term->value *= term->power ? scan_unit(reader) : 1;
        return isfinite(term->value);
    }
    if (cel_scan_word(&reader->at, "min("))
        return scan_extreme(reader, fmin, term);
    if (cel_scan_word(&reader->at, "max("))
        return scan_extreme(reader, fmax, term);
    if (cel_scan_word(&reader->at, "clamp("))
        return scan_clamp(reader, term);
    return (cel_scan_word(&reader->at, "calc(") ||
            (reader->depth > 0 && cel_scan_word(&reader->at, "("))) &&
           scan_sum(reader, term) && scan_sign(reader, ")");
}

static bool
scan_product(reader_t *reader, term_t *product)
{
    term_t factor;

    cel_scan_space(&reader->at);
    if (!scan_term(reader, product))
        return false;
    while (scan_sign(reader, "*") || scan_sign(reader, "/")) {
        const bool divides = reader->at[-1] == '/';
        cel_scan_space(&reader->at);
        if (!scan_term(reader, &factor))
            return false;
        product->value = divides ? product->value / factor.value : product->value * factor.value;
        product->power += divides ? -factor.power : factor.power;
    }
    return true;
}

/* CSS wants a space on each side of a plus or a minus. */
static bool
scan_sum(reader_t *reader, term_t *sum)
{
    term_t term;

    if (++reader->depth > MAX_DEPTH || !scan_product(reader, sum))
        return false;
    while (cel_is_space(*reader->at) && (scan_sign(reader, "+") || scan_sign(reader, "-"))) {
        const bool subtracts = reader->at[-1] == '-';
        if (!cel_is_space(*reader->at) || !scan_product(reader, &term) || term.power != sum->power)
            return false;
        sum->value += subtracts ? -term.value : term.value;
    }
    reader->depth--;
    return true;
}

bool
cel_scan_quantity(const char **cursor, cel_quantity_t kind, double em, double *value)
{
    reader_t reader = {*cursor, kind, em};
    term_t term;

    if (!scan_term(&reader, &term) || term.power != (kind != CEL_QUANTITY_NUMBER) ||
        !isfinite(term.value))
        return false;
    *value = term.value;
    *cursor = reader.at;
    return true;
}

bool
cel_scan_length(const char **cursor, double em, double *pixels)
{
    const char *at = *cursor;
    double number;

    if (cel_scan_quantity(cursor, CEL_QUANTITY_LENGTH, em, pixels))
        return true;
    if (!cel_scan_number(&at, &number) || number != 0)
        return false;
    *pixels = 0;
    *cursor = at;
    return true;
}
