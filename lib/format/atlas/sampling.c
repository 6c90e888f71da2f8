#include "format/atlas/atlas.h"

#include <strings.h>

/* The word that is the text from `start` to `end`, apart from spaces and case; or NULL. */
static const char *
find_word(const char *const *words, const char *start, const char *end)
{
    start += strspn(start, " ");
    while (end > start && end[-1] == ' ')
        end--;
    for (; *words; words++)
        if (strlen(*words) == (size_t)(end - start) &&
            strncasecmp(*words, start, strlen(*words)) == 0)
            break;
    return *words;
}

bool
cel_sampling_set_filter(cel_sampling_t *sampling, const char *text)
{
    static const char *const filters[] = {"Nearest",
                                          "Linear",
                                          "MipMap",
                                          "MipMapNearestNearest",
                                          "MipMapLinearNearest",
                                          "MipMapNearestLinear",
                                          "MipMapLinearLinear",
                                          NULL};
    const char *comma = strchr(text, ','), *end = text + strlen(text);
    const char *min = find_word(filters, text, comma ? comma : end);
    /* Only shrinking uses mipmaps. */
    const char *mag = comma               ? find_word(filters, comma + 1, end)
                      : min == filters[0] ? min
                                          : filters[1];

    if (!min || !mag)
        return false;
    sampling->min_filter = min;
    sampling->mag_filter = mag;
    return true;
}

bool
cel_sampling_set_repeat(cel_sampling_t *sampling, const char *text)
{
    static const char *const repeats[] = {"none", "x", "y", "xy", NULL};
    const char *repeat = find_word(repeats, text, text + strlen(text));

    if (repeat)
        sampling->repeat = repeat;
    return repeat != NULL;
}
