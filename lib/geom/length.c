#include "geom/length.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>

bool
cel_scan_length(const char **cursor, double em, double *pixels)
{
    const struct {
        const char *name;
        double pixels;
    } units[] = {{"px", 1},         {"pt", 96 / 72.0}, {"pc", 16},
                 {"in", 96},        {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
                 {"q", 96 / 101.6}, {"em", em},        {"rem", CEL_DEFAULT_EM},
                 {"ex", em / 2},    {"ch", em / 2},    {"ic", em},
                 {"cap", em * 0.7}};
    const char *at = *cursor;
    double number;
    size_t unit = 0;

    if (!cel_scan_number(&at, &number))
        return false;
    while (unit < CEL_COUNT(units) && !cel_scan_word(&at, units[unit].name))
        unit++;
    if (unit < CEL_COUNT(units) ? !isfinite(number * units[unit].pixels) : number != 0)
        return false;
    *pixels = number == 0 ? 0 : number * units[unit].pixels;
    *cursor = at;
    return true;
}
