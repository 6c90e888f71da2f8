#ifndef CEL_SHEET_SHEET_H
#define CEL_SHEET_SHEET_H

#include <celtree/sheet.h>

#include "sheet/pictures.h"

struct cel_sheet {
    cel_atlas_t *atlas;
    size_t layout_count; /* of the pages without their companions */
    size_t page_count, file_count;
    char *companions[CEL_MOST_COMPANIONS];
    cel_sheet_page_t *pages;
    cel_sheet_file_t *files;
    cel_atlas_format_t format;
    cel_guard_t *guard; /* the packer's */
    bool has_scenes, has_template;
};

/*
 * The file of page `number` of the sheet whose first is `first`, with a companion's `suffix` or
 * NULL; a string to free(), or NULL.
 */
char *cel_sheet_page_name(const char *first, size_t number, const char *suffix);

/* Whether the file at `path` has the bytes of `file` already. */
cel_status_t cel_sheet_file_is_stored(const cel_sheet_file_t *file, const char *path, bool *is,
                                      cel_error_t *error);

/* Refuses a sheet whose files, in `folder`, would replace what it was made from. */
cel_status_t cel_sheet_check_inputs(const cel_sheet_t *sheet, const char *folder,
                                    cel_error_t *error);

/* The path, to free(), of page `number` that an earlier and longer sheet left; or NULL. */
cel_status_t cel_sheet_find_leftover(const cel_sheet_t *sheet, const char *folder, size_t number,
                                     char **path, cel_error_t *error);

/* Refuses a sheet whose files would replace anything but those of an earlier one. */
cel_status_t cel_sheet_check_targets(const cel_sheet_t *sheet, const char *folder,
                                     cel_error_t *error);

/* Removes the later pages of an earlier and longer sheet, with their descriptions. */
cel_status_t cel_sheet_remove_leftovers(const cel_sheet_t *sheet, const char *folder,
                                        cel_error_t *error);

#endif
