/* blur() and drop-shadow(). */
#include "filter/functions.h"

#include "base/text.h"
#include "geom/color-css.h"
#include "geom/length.h"

bool
cel_read_blur(const char **cursor, cel_filter_t *filter)
{
    filter->kind = CEL_FILTER_BLUR;
    cel_scan_length(cursor, CEL_DEFAULT_EM, &filter->sigma);
    return filter->sigma >= 0;
}

static bool
scan_color(const char **cursor, cel_color_t *color)
{
    return cel_scan_word(cursor, "currentcolor") || cel_scan_color(cursor, color);
}

bool
cel_read_drop_shadow(const char **cursor, cel_filter_t *filter)
{
    double *const lengths[] = {&filter->offset.x, &filter->offset.y, &filter->sigma};
    int count = 0;

    *filter = (cel_filter_t){.kind = CEL_FILTER_SHADOW, .color = {0, 0, 0, 255}};
    bool has_color = scan_color(cursor, &filter->color);
    for (cel_scan_space(cursor);
         count < 3 && cel_scan_length(cursor, CEL_DEFAULT_EM, lengths[count]); count++)
        cel_scan_space(cursor);
    if (!has_color)
        scan_color(cursor, &filter->color);
    return count >= 2 && filter->sigma >= 0;
}
