/* The filters that recolour each pixel, by the Filter Effects specification's matrices. */
#include "filter/functions.h"

#include "geom/maths.h"

#include "base/text.h"
#include "geom/box.h"
#include "geom/length.h"

/* Large enough to saturate any level, and small enough to keep floats finite. */
#define BOUNDLESS 1e6

/* A number or percentage, which is 1 when absent. */
static bool
scan_amount(const char **cursor, double most, double *amount)
{
    *amount = 1;
    if (!cel_scan_quantity(cursor, CEL_QUANTITY_NUMBER, 0, amount))
        cel_scan_quantity(cursor, CEL_QUANTITY_PERCENTAGE, 0, amount);
    *amount = cel_min(*amount, most);
    return *amount >= 0;
}

static void
set_linear(cel_filter_t *filter, double slope, double shift)
{
    *filter = (cel_filter_t){.kind = CEL_FILTER_COLOR, .shift = (float)shift, .alpha = 1};
    for (int i = 0; i < 3; i++)
        filter->mix[i][i] = (float)slope;
}

/* Goes `amount` of the way from no change to `target`. */
static void
set_toward(cel_filter_t *filter, const double target[3][3], double amount)
{
    set_linear(filter, 1 - amount, 0);
    for (int i = 0; i < 9; i++)
        filter->mix[i / 3][i % 3] += (float)(amount * target[i / 3][i % 3]);
}

static const double luminance[3][3] = {
    {0.213, 0.715, 0.072}, {0.213, 0.715, 0.072}, {0.213, 0.715, 0.072}};

bool
cel_read_brightness(const char **cursor, cel_filter_t *filter)
{
    double amount;
    bool read = scan_amount(cursor, BOUNDLESS, &amount);

    set_linear(filter, read ? amount : 1, 0);
    return read;
}

bool
cel_read_contrast(const char **cursor, cel_filter_t *filter)
{
    bool read = cel_read_brightness(cursor, filter);

    filter->shift = (1 - filter->mix[0][0]) / 2;
    return read;
}

bool
cel_read_invert(const char **cursor, cel_filter_t *filter)
{
    double amount;

    if (!scan_amount(cursor, 1, &amount))
        return false;
    set_linear(filter, 1 - 2 * amount, amount);
    return true;
}

bool
cel_read_opacity(const char **cursor, cel_filter_t *filter)
{
    double amount;

    if (!scan_amount(cursor, 1, &amount))
        return false;
    set_linear(filter, 1, 0);
    filter->alpha = (float)amount;
    return true;
}

static bool
read_toward(const char **cursor, cel_filter_t *filter, const double target[3][3])
{
    double amount;

    if (!scan_amount(cursor, 1, &amount))
        return false;
    set_toward(filter, target, amount);
    return true;
}

bool
cel_read_grayscale(const char **cursor, cel_filter_t *filter)
{
    static const double grey[3][3] = {
        {0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}};

    return read_toward(cursor, filter, grey);
}

bool
cel_read_sepia(const char **cursor, cel_filter_t *filter)
{
    static const double sepia[3][3] = {
        {0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}};

    return read_toward(cursor, filter, sepia);
}

bool
cel_read_saturate(const char **cursor, cel_filter_t *filter)
{
    double amount;

    if (!scan_amount(cursor, BOUNDLESS, &amount))
        return false;
    set_toward(filter, luminance, 1 - amount);
    return true;
}

bool
cel_read_hue_rotate(const char **cursor, cel_filter_t *filter)
{
    static const double quarter_turn[3][3] = {
        {-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}};
    double angle = 0;

    if (!cel_scan_quantity(cursor, CEL_QUANTITY_ANGLE, 0, &angle) &&
        cel_scan_number(cursor, &angle) && angle != 0)
        return false;
    angle *= M_PI / 180;
    set_toward(filter, luminance, 1 - cel_cos(angle));
    for (int i = 0; i < 9; i++)
        filter->mix[i / 3][i % 3] += (float)(cel_sin(angle) * quarter_turn[i / 3][i % 3]);
    return true;
}
