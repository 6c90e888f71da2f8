/* An entry in a scene's `fonts`, whose descriptors are those of CSS's @font-face. */
#include "paint/text/fonts.h"

#include "base/sort.h"
#include "base/text.h"
#include "geom/box.h"
#include "value/font.h"

#include <stdlib.h>

static bool
scan_weight(const char **cursor, double *weight)
{
    if (cel_scan_word(cursor, "normal"))
        *weight = 400;
    else if (cel_scan_word(cursor, "bolder") || cel_scan_word(cursor, "bold"))
        *weight = 700;
    else if (cel_scan_word(cursor, "lighter"))
        *weight = 100;
    else if (!cel_scan_number(cursor, weight))
        return false;
    return *weight >= 1 && *weight <= 1000;
}

static bool
scan_stretch(const char **cursor, double *stretch)
{
    for (int i = 0; cel_font_stretches[i]; i++) {
        if (cel_scan_word(cursor, cel_font_stretches[i])) {
            *stretch = cel_font_stretch_percent(i);
            return true;
        }
    }
    return cel_scan_number(cursor, stretch) && cel_scan_word(cursor, "%") && *stretch > 0;
}

static bool
scan_angle(const char **cursor, double *angle)
{
    return cel_scan_number(cursor, angle) && cel_scan_word(cursor, "deg");
}

/* One value, or two in either order. */
static bool
read_range(const char *text, bool (*scan)(const char **, double *), double range[2])
{
    double ends[2];
    int count = 0;

    for (; cel_scan_space(&text), *text; count++)
        if (count == 2 || !scan(&text, &ends[count]))
            return false;
    if (count == 0)
        return false;
    range[0] = cel_min(ends[0], ends[count - 1]);
    range[1] = cel_max(ends[0], ends[count - 1]);
    return true;
}

static bool
read_family(cel_own_font_t *font, const char *text)
{
    free(font->family);
    font->family = strdup(text);
    return true;
}

static bool
read_weight(cel_own_font_t *font, const char *text)
{
    return read_range(text, scan_weight, font->stated.weight);
}

static bool
read_stretch(cel_own_font_t *font, const char *text)
{
    return read_range(text, scan_stretch, font->stated.stretch);
}

static bool
read_style(cel_own_font_t *font, const char *text)
{
    double angles[2] = {CEL_ITALIC_SLANT, CEL_ITALIC_SLANT};

    cel_scan_space(&text);
    if (cel_scan_word(&text, "normal"))
        angles[0] = angles[1] = 0;
    else if (cel_scan_word(&text, "oblique"))
        text = read_range(text, scan_angle, angles) ? "" : text;
    else if (!cel_scan_word(&text, "italic"))
        return false;
    font->stated.upright = angles[0] <= 0;
    font->stated.italic = angles[1] > 0;
    cel_scan_space(&text);
    return !*text;
}

/* Up to six digits, of which the last may be question marks. */
static bool
scan_codes(const char **cursor, cel_code_range_t *range)
{
    int digits = 0;

    *range = (cel_code_range_t){0, 0};
    for (; digits < 6; digits++, ++*cursor) {
        int digit = range->first == range->last ? cel_hex_value(**cursor) : -1;
        if (digit < 0 && **cursor != '?')
            break;
        range->first = 16 * range->first + (uint32_t)(digit < 0 ? 0 : digit);
        range->last = 16 * range->last + (uint32_t)(digit < 0 ? 15 : digit);
    }
    return digits > 0;
}

static int
compare_ranges(const void *first, const void *second)
{
    return (int)((const cel_code_range_t *)first)->first -
           (int)((const cel_code_range_t *)second)->first;
}

/* There is room for the ranges already. */
static bool
read_codes(cel_own_font_t *font, const char *text)
{
    do {
        cel_code_range_t range, end;
        cel_scan_space(&text);
        if (!cel_scan_word(&text, "u+") || !scan_codes(&text, &range))
            return false;
        end = range;
        if ((cel_scan_word(&text, "-") && !scan_codes(&text, &end)) || end.last < range.first)
            return false;
        font->ranges.items[font->ranges.count++] = (cel_code_range_t){range.first, end.last};
        cel_scan_space(&text);
    } while (cel_scan_word(&text, ","));
    cel_sort(font->ranges.items, font->ranges.count, sizeof *font->ranges.items, compare_ranges);
    return !*text;
}

typedef struct descriptor {
    const char *key;
    bool (*read)(cel_own_font_t *font, const char *text);
    const char *expected;
} descriptor_t;

static const descriptor_t descriptors[] = {
    {"family=", read_family, ""},
    {"weight=", read_weight, "a weight such as bold, 300 or \"100 900\""},
    {"style=", read_style, "a style such as italic"},
    {"stretch=", read_stretch, "a stretch such as condensed or \"75% 125%\""},
    {"unicode-range=", read_codes, "a range such as U+0-7F"}};

static const descriptor_t *
find_descriptor(const char *text)
{
    for (size_t i = 0; i < CEL_COUNT(descriptors); i++)
        if (strncmp(text, descriptors[i].key, strlen(descriptors[i].key)) == 0)
            return &descriptors[i];
    return NULL;
}

size_t
cel_font_entry_file_length(const char *entry)
{
    const char *mark = strrchr(entry, '#');

    return mark && find_descriptor(mark + 1) ? (size_t)(mark - entry) : strlen(entry);
}

void
cel_font_entry_add(cel_buffer_t *entry, size_t file_length, const char *key, const char *value)
{
    if (!value)
        return;
    const bool is_text = cel_is_utf8(value);
    cel_buffer_printf(entry, "%s%s=", entry->size == file_length ? "#" : "&", key);
    for (; *value; value++) {
        if ((unsigned char)*value >= 0x80 ? is_text
                                          : cel_is_alnum(*value) || strchr(" -._~", *value))
            cel_buffer_add(entry, value, 1);
        else
            cel_buffer_printf(entry, "%%%02X", (unsigned char)*value);
    }
}

static cel_status_t
read_descriptor(cel_own_font_t *font, const char *text, size_t length, cel_error_t *error)
{
    const descriptor_t *descriptor = find_descriptor(text);
    cel_buffer_t decoded = {0};

    if (!descriptor)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "expected a font's family, weight, style, stretch or unicode-range, not "
                        "\"%.*s\"",
                        (int)length, text);
    cel_buffer_unescape(&decoded, text, length);
    const char *value = decoded.failed ? NULL : decoded.data + strlen(descriptor->key);
    const bool has_room =
        value && (descriptor->read != read_codes || CEL_RESERVE(font->ranges, length));
    cel_status_t status = CEL_OK;
    if (has_room && !descriptor->read(font, value))
        status = CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected %s, not \"%s\"",
                          descriptor->expected, value);
    else if (!has_room || (descriptor->read == read_family && !font->family))
        status = cel_out_of_memory(error);
    cel_buffer_finish(&decoded);
    return status;
}

static void
finish_font(void *block)
{
    cel_own_font_t *font = block;

    cel_shared_release(font->file);
    free(font->entry);
    free(font->family);
    free(font->ranges.items);
}

cel_status_t
cel_own_font_create(cel_font_file_t *file, const char *entry, cel_own_font_t **font,
                    cel_error_t *error)
{
    cel_own_font_t *made = cel_shared_create(sizeof *made, finish_font);

    if (!made)
        return cel_out_of_memory(error);
    cel_shared_retain(file);
    *made = (cel_own_font_t){file, strdup(entry)};
    cel_status_t status = made->entry ? CEL_OK : cel_out_of_memory(error);
    for (const char *at = entry + cel_font_entry_file_length(entry); status == CEL_OK && *at++;) {
        size_t length = strcspn(at, "&");
        if (length > 0)
            status = read_descriptor(made, at, length, error);
        at += length;
    }
    if (status == CEL_OK)
        *font = made;
    else
        cel_shared_release(made);
    return status;
}

cel_traits_t
cel_own_font_traits(const cel_own_font_t *font, const cel_typeface_t *typeface)
{
    const cel_traits_t *stated = &font->stated;
    cel_traits_t traits = typeface->traits;

    if (stated->weight[0] > 0)
        memcpy(traits.weight, stated->weight, sizeof traits.weight);
    if (stated->stretch[0] > 0)
        memcpy(traits.stretch, stated->stretch, sizeof traits.stretch);
    if (stated->upright || stated->italic) {
        traits.upright = stated->upright;
        traits.italic = stated->italic;
    }
    return traits;
}
