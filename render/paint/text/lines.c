/* Breaks text into lines, and shrinks it until they fit. */
#include "paint/text/shape.h"

#include <linebreak.h>
#include <stdlib.h>
#include <thai/thbrk.h>
#include <thai/thwchar.h>

enum {
    AN_IDEOGRAPH = 0x4e00
};

static ThBrk *thai_words; /* NULL if its dictionary cannot be read */

static void
load_thai_words(void)
{
    thai_words = th_brk_new(NULL);
}

static bool
is_thai(uint32_t code)
{
    return code > 0xe00 && code <= 0xe5b;
}

/* Thai has no spaces between its words, so only a dictionary finds their ends. */
static bool
break_thai(const uint32_t *codes, size_t count, char *breaks)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    thchar_t *text = calloc(count + 1, 1);
    int *starts = text ? malloc(count * sizeof *starts) : NULL;
    bool has_room = starts != NULL;

    pthread_once(&once, load_thai_words);
    for (size_t i = 0; has_room && i < count; i++)
        text[i] = th_uni2tis((thwchar_t)codes[i]);
    for (int i = has_room && thai_words ? th_brk_find_breaks(thai_words, text, starts, count) : 0;
         i-- > 0;)
        if (starts[i] > 0 && (size_t)starts[i] < count)
            breaks[starts[i] - 1] = LINEBREAK_ALLOWBREAK;
    free(starts);
    free(text);
    return has_room;
}

static bool
find_thai_breaks(cel_shaping_t *shaping)
{
    for (size_t start = 0, end; start < shaping->count; start = end + 1) {
        for (end = start; end < shaping->count && is_thai(shaping->codes[end]);)
            end++;
        if (end > start + 1 &&
            !break_thai(shaping->codes + start, end - start, shaping->breaks + start))
            return false;
    }
    return true;
}

static bool
find_breaks(cel_shaping_t *shaping)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    utf32_t *codes = malloc(shaping->count * sizeof *codes);

    shaping->breaks = codes ? malloc(shaping->count) : NULL;
    if (shaping->breaks) {
        /* Emoji break as ideographs do, which an old libunibreak does not know. */
        for (size_t i = 0; i < shaping->count; i++)
            codes[i] = cel_is_emoji(shaping->codes[i]) ||
                               (shaping->codes[i] > 0xffff && cel_is_pictograph(shaping->codes[i]))
                           ? AN_IDEOGRAPH
                           : shaping->codes[i];
        pthread_once(&once, init_linebreak);
        set_linebreaks_utf32(codes, shaping->count, NULL, shaping->breaks);
    }
    free(codes);
    return shaping->breaks && find_thai_breaks(shaping);
}

static bool
is_blank(uint32_t code)
{
    return code == ' ' || code == 0x3000;
}

/* Where the next line starts. Spaces hang past the edge, and a word that is too long is cut. */
static size_t
find_line_end(const cel_shaping_t *shaping, size_t start, size_t end, double room)
{
    size_t word = start, cluster = start;
    double width = 0;

    for (size_t i = start; i < end; i++) {
        if (i > start && shaping->letters[i].starts_cluster) {
            cluster = i;
            word = shaping->breaks[i - 1] <= LINEBREAK_ALLOWBREAK ? i : word;
        }
        width += shaping->letters[i].advance;
        if (width > room && !is_blank(shaping->codes[i]) && cluster > start)
            return word > start ? word : cluster;
    }
    return end;
}

/* The paragraph is shaped whole to find its widths, and again line by line if it is too wide. */
static bool
add_paragraph(cel_shaping_t *shaping, size_t start, size_t end, double room)
{
    const size_t glyphs = shaping->glyphs.count, runs = shaping->runs.count;

    if (!cel_shape_line(shaping, start, end))
        return false;
    if (start == end || !(shaping->lines.items[shaping->lines.count - 1].width > room))
        return true;
    if (!shaping->breaks && !find_breaks(shaping))
        return false;
    shaping->glyphs.count = glyphs;
    shaping->runs.count = runs;
    shaping->lines.count--;
    for (size_t next; start < end; start = next) {
        size_t shown = next = find_line_end(shaping, start, end, room);
        while (shown > start && is_blank(shaping->codes[shown - 1]))
            shown--;
        if (!cel_shape_line(shaping, start, shown))
            return false;
    }
    return true;
}

static double
slack(const cel_shaping_t *shaping)
{
    return 1e-7 * shaping->request.style.size;
}

static bool
break_lines(cel_shaping_t *shaping, double size)
{
    const uint32_t *codes = shaping->codes;

    shaping->shrink = size / shaping->request.style.size;
    const double room = shaping->text->wrap && shaping->room.x > 0
                            ? shaping->room.x / shaping->shrink + slack(shaping)
                            : INFINITY;
    shaping->glyphs.count = shaping->runs.count = shaping->lines.count = 0;
    for (size_t start = 0, end = 0; start <= shaping->count; start = end) {
        while (end < shaping->count && !cel_ends_line(codes[end]))
            end++;
        if (!add_paragraph(shaping, start, end, room))
            return false;
        end += codes[end] == '\r' && codes[end + 1] == '\n' ? 2 : 1;
    }
    shaping->width = shaping->lines.items[0].width;
    for (size_t i = 1; i < shaping->lines.count; i++)
        shaping->width = cel_max(shaping->width, shaping->lines.items[i].width);
    return true;
}

double
cel_shaped_line_height(const cel_shaping_t *shaping)
{
    const double height = shaping->text->line_height;

    return isnan(height) ? 1.2 * shaping->request.style.size : height;
}

/* A side that is unset is NaN, which nothing exceeds. */
static bool
overflows(const cel_shaping_t *shaping)
{
    return shaping->width * shaping->shrink > shaping->room.x + slack(shaping) ||
           (double)shaping->lines.count * cel_shaped_line_height(shaping) * shaping->shrink >
               shaping->room.y + slack(shaping);
}

static bool
shrink_to_fit(cel_shaping_t *shaping)
{
    /* Sizes are whole, unless the units are so small or so large that this means nothing. */
    const double size = shaping->request.style.size,
                 step = size <= 1 || size > 1e6 ? size / 1024 : 1;
    double fitting = 1, too_large = ceil(size / step);

    while (too_large - fitting > 1) {
        double steps = floor((fitting + too_large) / 2);
        if (!break_lines(shaping, steps * step))
            return false;
        *(overflows(shaping) ? &too_large : &fitting) = steps;
    }
    return break_lines(shaping, fitting * step);
}

cel_status_t
cel_shape_text(cel_shaping_t *shaping, cel_error_t *error)
{
    CEL_TRY(cel_read_letters(shaping, error));
    shaping->shaper = cel_shaper_borrow();
    if (!shaping->shaper || !CEL_RESERVE(shaping->glyphs, shaping->count + 1) ||
        !break_lines(shaping, shaping->request.style.size) ||
        (shaping->text->shrink && overflows(shaping) && !shrink_to_fit(shaping)))
        return cel_out_of_memory(error);
    const double width = shaping->width * shaping->shrink, most = shaping->text->max_width;
    shaping->squeeze = width > most ? most / width : 1;
    return CEL_OK;
}

void
cel_shaping_finish(cel_shaping_t *shaping)
{
    for (size_t i = 0; i < shaping->span_faces.count; i++)
        cel_shared_release(shaping->span_faces.items[i]);
    cel_shared_release(shaping->face);
    cel_shaper_return(shaping->shaper);
    free(shaping->span_faces.items);
    free(shaping->letters);
    free(shaping->features.items);
    free(shaping->glyphs.items);
    free(shaping->runs.items);
    free(shaping->lines.items);
    free(shaping->breaks);
}
