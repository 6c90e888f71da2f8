#include "sheet/stored.h"

#include "base/filename.h"
#include "format/atlas/atlas.h"

#include <stdlib.h>

enum {
    START_SIZE = 4096
};

struct cel_stored_sheet {
    char *first;
    bool is_read;
    bool has_unlisted_pages; /* a description stands for SHEET.png and every SHEET-N.png */
    cel_guard_t *pages;      /* those that the descriptions name, under any name */
};

static bool
is_only_written(const char *path)
{
    const char *extension = cel_filename_extension(path);

    return strcasecmp(extension, cel_atlas_format_extension(CEL_ATLAS_CSS)) == 0 ||
           strcasecmp(extension, cel_atlas_format_extension(CEL_ATLAS_GODOT)) == 0;
}

/* Whether it is a description of ours that does not say which its pages are. */
static bool
is_unlisted(const char *path)
{
    char start[START_SIZE + 1];

    start[cel_file_peek(path, start, START_SIZE)] = '\0';
    return strncmp(start, CEL_ATLAS_UNFINISHED, strlen(CEL_ATLAS_UNFINISHED)) == 0 ||
           (is_only_written(path) && strstr(start, CEL_ATLAS_SIGNATURE));
}

cel_status_t
cel_sheet_is_description(const char *path, bool *is, cel_error_t *error)
{
    const cel_context_t anywhere = cel_context_resolve(NULL);
    cel_atlas_t *atlas = NULL;
    cel_bytes_t text = {0};

    *is = is_unlisted(path);
    if (*is || is_only_written(path))
        return CEL_OK;
    /* Links are not followed: each page of a long sheet may lead to all the later ones. */
    cel_status_t status = cel_file_read(&anywhere, path, anywhere.max_file_bytes, &text, NULL);
    if (status == CEL_OK)
        status = cel_atlas_parse(NULL, text.data, text.size, path, &atlas, NULL);
    *is = atlas && atlas->frames.count > 0;
    cel_atlas_destroy(atlas);
    free(text.data);
    return status == CEL_ERROR_MEMORY ? cel_out_of_memory(error) : CEL_OK;
}

cel_status_t
cel_stored_sheet_open(const char *path, cel_stored_sheet_t **stored, cel_error_t *error)
{
    cel_stored_sheet_t *opened = malloc(sizeof *opened);

    if (opened)
        *opened = (cel_stored_sheet_t){.first = strdup(path), .pages = cel_guard_create()};
    if (!opened || !opened->first || !opened->pages) {
        cel_stored_sheet_destroy(opened);
        return cel_out_of_memory(error);
    }
    *stored = opened;
    return CEL_OK;
}

void
cel_stored_sheet_destroy(cel_stored_sheet_t *stored)
{
    if (!stored)
        return;
    cel_guard_destroy(stored->pages);
    free(stored->first);
    free(stored);
}

static cel_status_t
read_description(cel_stored_sheet_t *stored, const char *description, cel_error_t *error)
{
    cel_atlas_t *atlas = NULL;

    if (!is_only_written(description) && cel_file_has_content(description) &&
        cel_atlas_load(NULL, description, &atlas, NULL) == CEL_ERROR_MEMORY)
        return cel_out_of_memory(error);
    stored->has_unlisted_pages |= !atlas && is_unlisted(description);
    cel_status_t status = CEL_OK;
    for (size_t i = 0; atlas && atlas->frames.count && status == CEL_OK && i < atlas->pages.count;
         i++)
        status = cel_guard_add_input(stored->pages, atlas->pages.items[i].image, error);
    cel_atlas_destroy(atlas);
    return status;
}

static cel_status_t
read_descriptions(cel_stored_sheet_t *stored, cel_error_t *error)
{
    const char *extension, *previous = "";

    for (cel_atlas_format_t format = 0; (extension = cel_atlas_format_extension(format));
         format++) {
        if (strcmp(extension, previous) == 0)
            continue;
        previous = extension;
        char *path = cel_filename_with_extension(stored->first, extension);
        cel_status_t status =
            path ? read_description(stored, path, error) : cel_out_of_memory(error);
        free(path);
        CEL_TRY(status);
    }
    return CEL_OK;
}

/* Whether it is the page SHEET or SHEET-N, where `first` is SHEET with any extension. */
static bool
is_named_after(const char *page, const char *first)
{
    size_t stem = (size_t)(cel_filename_extension(first) - first);
    const char *rest = strncmp(page, first, stem) == 0 ? page + stem : "";

    if (*rest == '-')
        rest += 1 + strspn(rest + 1, "0123456789");
    return strcasecmp(rest, ".png") == 0 || strcasecmp(rest, ".webp") == 0;
}

cel_status_t
cel_stored_sheet_describes(cel_stored_sheet_t *stored, const char *page, bool *does,
                           cel_error_t *error)
{
    if (!stored->is_read)
        CEL_TRY(read_descriptions(stored, error));
    stored->is_read = true;
    *does = cel_guard_check(stored->pages, page, NULL) != CEL_OK ||
            (stored->has_unlisted_pages && is_named_after(page, stored->first));
    return CEL_OK;
}

/* By `description` alone, or if that is NULL by those beside the page. */
static cel_status_t
describes(const char *description, const char *page, bool *does, cel_error_t *error)
{
    cel_stored_sheet_t *stored;

    CEL_TRY(cel_stored_sheet_open(description ? description : page, &stored, error));
    cel_status_t status = description ? read_description(stored, description, error) : CEL_OK;
    stored->is_read = description != NULL;
    if (status == CEL_OK)
        status = cel_stored_sheet_describes(stored, page, does, error);
    cel_stored_sheet_destroy(stored);
    return status;
}

cel_status_t
cel_file_describes(const char *description, const char *page, bool *does, cel_error_t *error)
{
    return describes(description, page, does, error);
}

cel_status_t
cel_page_is_described(const char *page, bool *is, cel_error_t *error)
{
    return describes(NULL, page, is, error);
}

cel_status_t
cel_stored_sheet_has_page(cel_stored_sheet_t *stored, const char *page, bool *has,
                          cel_error_t *error)
{
    CEL_TRY(cel_stored_sheet_describes(stored, page, has, error));
    /* Some formats do not link their pages. Then the first must have lost its mark as well. */
    if (*has || cel_sheet_page_number(stored->first) >= 0)
        return CEL_OK;
    CEL_TRY(cel_stored_sheet_describes(stored, stored->first, has, error));
    return *has ? cel_page_is_described(page, has, error) : CEL_OK;
}
