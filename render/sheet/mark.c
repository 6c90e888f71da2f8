#include "sheet/mark.h"

#include "base/mark.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define PAGE_TEXT "sheet, page "
#define EDITION_TEXT ", edition "

cel_status_t
cel_page_mark(cel_bytes_t *png, size_t number, bool has_scenes, cel_error_t *error)
{
    char text[CEL_MARK_SIZE];

    if (has_scenes)
        snprintf(text, sizeof text, PAGE_TEXT "%zu" EDITION_TEXT "%d", number, CEL_EDITION);
    else
        snprintf(text, sizeof text, PAGE_TEXT "%zu", number);
    return cel_mark_add(png, text, error);
}

/* The number after `label` in a page's mark, or `fallback`. */
static int
read_number(const char *path, const char *label, int fallback)
{
    char text[CEL_MARK_SIZE];
    bool is_page = cel_mark_read(path, text) && strncmp(text, PAGE_TEXT, strlen(PAGE_TEXT)) == 0;
    const char *found = is_page ? strstr(text, label) : NULL;

    if (!found)
        return fallback;
    long number = strtol(found + strlen(label), NULL, 10);
    return number < 0 ? 0 : number > INT_MAX ? INT_MAX : (int)number;
}

int
cel_sheet_page_number(const char *path)
{
    return read_number(path, PAGE_TEXT, -1);
}

int
cel_sheet_page_edition(const char *path)
{
    return read_number(path, EDITION_TEXT, 1);
}
