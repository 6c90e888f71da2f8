#include "sheet/mark.h"

#include "base/filename.h"
#include "base/mark.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define PAGE_TEXT "sheet, page "
#define EDITION_TEXT ", edition "
#define TEMPLATE_TEXT ", described in "

cel_status_t
cel_page_mark(cel_bytes_t *page, const cel_sheet_t *sheet, size_t number, cel_error_t *error)
{
    char edition[32] = "", text[CEL_MARK_SIZE];

    if (sheet->has_scenes)
        snprintf(edition, sizeof edition, EDITION_TEXT "%d", CEL_EDITION);
    snprintf(text, sizeof text, PAGE_TEXT "%zu%s%s%s", number, edition,
             sheet->has_template ? TEMPLATE_TEXT : "",
             sheet->has_template ? cel_filename_extension(sheet->files[sheet->page_count].name)
                                 : "");
    return cel_mark_add(page, text, error);
}

bool
cel_page_vouches_for(const char *page, const char *description)
{
    char text[CEL_MARK_SIZE];
    const char *found = cel_mark_read(page, text) ? strstr(text, TEMPLATE_TEXT) : NULL;

    return found && strcmp(found + strlen(TEMPLATE_TEXT), cel_filename_extension(description)) == 0;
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
