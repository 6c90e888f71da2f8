/* Which files a new sheet may replace, and which it clears away. */
#include "sheet/sheet.h"

#include "base/filename.h"
#include "sheet/mark.h"
#include "sheet/stored.h"

#include <stdlib.h>

enum {
    OPENING_SIZE = 12
};

cel_status_t
cel_sheet_check_inputs(const cel_sheet_t *sheet, const char *folder, cel_error_t *error)
{
    for (size_t i = 0; i < sheet->file_count; i++) {
        char *path = cel_filename_within(folder, sheet->files[i].name);
        cel_status_t status =
            path ? cel_guard_check(sheet->guard, path, error) : cel_out_of_memory(error);
        if (status == CEL_OK)
            status = cel_guard_reserve(sheet->guard, path, error);
        free(path);
        CEL_TRY(status);
    }
    return CEL_OK;
}

/* It opens as the new one does, and lies beside a packed page that nothing else describes. */
static cel_status_t
is_damaged_description(cel_stored_sheet_t *stored, const char *path, const cel_sheet_file_t *file,
                       const char *page, bool *is, cel_error_t *error)
{
    char start[OPENING_SIZE + 1] = "";
    bool is_described = false;

    cel_file_peek(path, start, OPENING_SIZE);
    *is = *start && strncmp(start, file->data, strlen(start)) == 0 &&
          cel_sheet_page_number(page) >= 0;
    cel_status_t status =
        *is ? cel_stored_sheet_describes(stored, page, &is_described, error) : CEL_OK;
    if (status == CEL_OK && *is && !is_described)
        status = cel_page_is_described(page, &is_described, error);
    *is = *is && !is_described;
    return status;
}

static cel_status_t
may_replace_description(const cel_sheet_t *sheet, cel_stored_sheet_t *stored,
                        const cel_sheet_file_t *file, const char *path, bool *may,
                        cel_error_t *error)
{
    CEL_TRY(cel_sheet_is_description(path, may, error));
    if (*may)
        return CEL_OK;
    char *page = cel_filename_with_extension(path, cel_filename_extension(sheet->pages->name));
    if (!page)
        return cel_out_of_memory(error);
    *may = cel_page_vouches_for(page, path);
    cel_status_t status = *may ? CEL_OK
                          : sheet->has_template
                              ? cel_sheet_file_is_stored(file, path, may, error)
                              : is_damaged_description(stored, path, file, page, may, error);
    free(page);
    return status;
}

/* Whether the file at `path` may give way to the sheet's file at `index`. */
static cel_status_t
may_replace(const cel_sheet_t *sheet, cel_stored_sheet_t *stored, size_t index, const char *path,
            bool *may, cel_error_t *error)
{
    *may = !cel_file_has_content(path);
    if (*may)
        return CEL_OK;
    if (index >= sheet->page_count)
        return may_replace_description(sheet, stored, &sheet->files[index], path, may, error);
    int mark = cel_sheet_page_number(path);
    *may = (size_t)mark == index % sheet->layout_count;
    return mark >= 0 ? CEL_OK : cel_stored_sheet_has_page(stored, path, may, error);
}

cel_status_t
cel_sheet_check_targets(const cel_sheet_t *sheet, const char *folder, cel_error_t *error)
{
    cel_stored_sheet_t *stored = NULL;
    cel_status_t status = cel_sheet_check_inputs(sheet, folder, error);

    for (size_t i = 0; status == CEL_OK && i < sheet->file_count; i++) {
        char *path = cel_filename_within(folder, sheet->files[i].name);
        bool may = false;
        if (!path)
            status = cel_out_of_memory(error);
        else if (i == 0)
            status = cel_stored_sheet_open(path, &stored, error);
        if (status == CEL_OK)
            status = may_replace(sheet, stored, i, path, &may, error);
        if (status == CEL_OK && !may)
            status = CEL_FAIL(error, CEL_ERROR_IO,
                              "%s: the sheet would replace this file, which is not part of an "
                              "earlier one; remove it, or choose another name or folder",
                              path);
        free(path);
    }
    cel_stored_sheet_destroy(stored);
    return status;
}

static cel_status_t
find_leftover(const cel_sheet_t *sheet, const char *folder, size_t number, const char *suffix,
              char **path, cel_error_t *error)
{
    char *name = cel_sheet_page_name(sheet->pages->name, number, suffix);

    *path = name ? cel_filename_within(folder, name) : NULL;
    free(name);
    if (!*path)
        return cel_out_of_memory(error);
    if (cel_sheet_page_number(*path) != (int)number ||
        cel_guard_check(sheet->guard, *path, NULL) != CEL_OK) {
        free(*path);
        *path = NULL;
    }
    return CEL_OK;
}

cel_status_t
cel_sheet_find_leftover(const cel_sheet_t *sheet, const char *folder, size_t number, char **path,
                        cel_error_t *error)
{
    return find_leftover(sheet, folder, number, NULL, path, error);
}

static cel_status_t
remove_companions(const cel_sheet_t *sheet, const char *folder, size_t number, cel_error_t *error)
{
    for (size_t i = 0; i < CEL_MOST_COMPANIONS && sheet->companions[i]; i++) {
        char *path;
        CEL_TRY(find_leftover(sheet, folder, number, sheet->companions[i], &path, error));
        cel_status_t status = path ? cel_guard_remove(sheet->guard, path, error) : CEL_OK;
        free(path);
        CEL_TRY(status);
    }
    return CEL_OK;
}

/* Removes `beside`, with the extension of each format but `kept`, where that describes `page`. */
static cel_status_t
remove_descriptions(const cel_sheet_t *sheet, const char *beside, const char *page,
                    const char *kept, cel_error_t *error)
{
    const char *extension;
    cel_status_t status = CEL_OK;

    for (cel_atlas_format_t format = 0;
         status == CEL_OK && (extension = cel_atlas_format_extension(format)); format++) {
        char *path = cel_filename_with_extension(beside, extension);
        bool is_stale = false;
        if (!path)
            return cel_out_of_memory(error);
        if (strcmp(extension, kept) != 0 && cel_guard_check(sheet->guard, path, NULL) == CEL_OK)
            status = cel_file_describes(path, page, &is_stale, error);
        if (status == CEL_OK && is_stale)
            status = cel_guard_remove(sheet->guard, path, error);
        free(path);
    }
    return status;
}

cel_status_t
cel_sheet_remove_leftovers(const cel_sheet_t *sheet, const char *folder, cel_error_t *error)
{
    const char *kept = cel_atlas_format_extension(sheet->format);
    char *first = cel_filename_within(folder, sheet->pages->name), *page = NULL;
    cel_status_t status = first ? CEL_OK : cel_out_of_memory(error);

    for (size_t number = sheet->layout_count; status == CEL_OK; number++) {
        status = cel_sheet_find_leftover(sheet, folder, number, &page, error);
        if (!page)
            break;
        status = remove_descriptions(sheet, first, page, kept, error);
        if (status == CEL_OK)
            status = remove_descriptions(sheet, page, page, "", error);
        if (status == CEL_OK)
            status = remove_companions(sheet, folder, number, error);
        if (status == CEL_OK)
            status = cel_guard_remove(sheet->guard, page, error);
        free(page);
    }
    free(first);
    return status;
}
