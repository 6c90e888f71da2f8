#include "format/bmfont/bmfont.h"

#include "base/filename.h"
#include "base/sort.h"

#include <stdlib.h>

static void
finish_font(void *block)
{
    cel_bmfont_t *font = block;

    for (size_t i = 0; i < font->pages.count; i++)
        free(font->pages.items[i]);
    free(font->pages.items);
    free(font->glyphs.items);
    free(font->kernings.items);
}

cel_bmfont_t *
cel_bmfont_create(void)
{
    return cel_shared_create(sizeof(cel_bmfont_t), finish_font);
}

static int
compare(uint64_t first, uint64_t second)
{
    return (first > second) - (first < second);
}

static int
by_code(const void *first, const void *second)
{
    return compare(((const cel_bmglyph_t *)first)->code, ((const cel_bmglyph_t *)second)->code);
}

static int
by_code_latest_first(const void *first, const void *second)
{
    const cel_bmglyph_t *a = first, *b = second;

    return by_code(a, b) ? by_code(a, b) : compare(b->order, a->order);
}

static int
by_pair(const void *first, const void *second)
{
    const cel_bmkerning_t *a = first, *b = second;

    return compare((uint64_t)a->first << 32 | a->second, (uint64_t)b->first << 32 | b->second);
}

static int
by_pair_latest_first(const void *first, const void *second)
{
    const cel_bmkerning_t *a = first, *b = second;

    return by_pair(a, b) ? by_pair(a, b) : compare(b->order, a->order);
}

typedef int (*order_t)(const void *first, const void *second);

/* Sorts, keeps the first of each run of items that are `alike`, and gives how many are left. */
static size_t
sort_unique(void *items, size_t count, size_t size, order_t order, order_t alike)
{
    char *bytes = items;
    size_t kept = 0;

    if (count > 0)
        cel_sort(items, count, size, order);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || alike(bytes + (kept - 1) * size, bytes + i * size) != 0)
            memmove(bytes + kept++ * size, bytes + i * size, size);
    return kept;
}

void
cel_bmfont_sort(cel_bmfont_t *font)
{
    for (size_t i = 0; i < font->glyphs.count; i++)
        font->glyphs.items[i].order = i;
    for (size_t i = 0; i < font->kernings.count; i++)
        font->kernings.items[i].order = i;
    font->glyphs.count = sort_unique(font->glyphs.items, font->glyphs.count, sizeof(cel_bmglyph_t),
                                     by_code_latest_first, by_code);
    font->kernings.count = sort_unique(font->kernings.items, font->kernings.count,
                                       sizeof(cel_bmkerning_t), by_pair_latest_first, by_pair);
}

const cel_bmglyph_t *
cel_bmfont_glyph(const cel_bmfont_t *font, uint32_t code)
{
    const cel_bmglyph_t wanted = {.code = code};

    return font->glyphs.count
               ? bsearch(&wanted, font->glyphs.items, font->glyphs.count, sizeof wanted, by_code)
               : NULL;
}

double
cel_bmfont_kerning(const cel_bmfont_t *font, uint32_t first, uint32_t second)
{
    const cel_bmkerning_t wanted = {.first = first, .second = second};
    const cel_bmkerning_t *found =
        font->kernings.count
            ? bsearch(&wanted, font->kernings.items, font->kernings.count, sizeof wanted, by_pair)
            : NULL;

    return found ? found->amount : 0;
}

char *
cel_bmfont_page_file(const cel_bmfont_t *font, const char *file, size_t page)
{
    char *folder = cel_filename_folder(file);
    char *name = folder ? cel_filename_join(folder, font->pages.items[page]) : NULL;

    free(folder);
    return name;
}
