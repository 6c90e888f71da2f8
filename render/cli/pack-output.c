#include "pack-output.h"

#include "pack-earlier.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t
page_count(const cel_sheet_t *sheet)
{
    size_t count = 0;

    while (cel_sheet_page(sheet, count))
        count++;
    return count;
}

/* The path of page `number` of an earlier sheet, if it is there; a string to free(). */
static char *
leftover_page(const char *path, size_t number)
{
    const char *extension = strrchr(path, '.');
    char *page = cli_format("%.*s-%zu%s", (int)(extension - path), path, number, extension);

    if (cel_sheet_page_number(page) == (int)number)
        return page;
    free(page);
    return NULL;
}

static bool
holds_bytes(const char *path, const cel_sheet_file_t *file)
{
    struct stat facts;
    FILE *stream =
        stat(path, &facts) == 0 && (size_t)facts.st_size == file->size ? fopen(path, "rbe") : NULL;

    if (!stream)
        return false;
    char *data = cli_need(malloc(file->size));
    bool same = fread(data, 1, file->size, stream) == file->size &&
                memcmp(data, file->data, file->size) == 0;
    free(data);
    fclose(stream);
    return same;
}

static void
print_summary(const cel_sheet_t *sheet, const char *path)
{
    size_t pages = page_count(sheet), frames = cel_atlas_frame_count(cel_sheet_atlas(sheet));

    for (size_t i = 0; i < pages; i++) {
        const cel_sheet_page_t *page = cel_sheet_page(sheet, i);
        char *target = cli_beside(path, page->name);
        printf("%s: %dx%d, %.1f%% occupied\n", target, page->width, page->height,
               100 * page->occupancy);
        free(target);
    }
    char *description = cli_beside(path, cel_sheet_file(sheet, pages)->name);
    printf("%s: %zu frame%s on %zu page%s\n", description, frames, frames == 1 ? "" : "s", pages,
           pages == 1 ? "" : "s");
    free(description);
}

static int
remove_file(const char *path)
{
    return remove(path) == 0 || errno == ENOENT ? CLI_OK
                                                : cli_fail("%s: %s", path, strerror(errno));
}

/* Removes `beside`, with the extension of each format but `kept`, where that describes `page`. */
static int
remove_descriptions(const char *beside, const char *page, const char *kept)
{
    const char *extension;
    int code = CLI_OK;

    for (cel_atlas_format_t format = 0;
         code == CLI_OK && (extension = cel_atlas_format_extension(format)); format++) {
        char *description = cli_need(cel_filename_with_extension(beside, extension));
        if (strcmp(extension, kept) != 0 && cli_describes(description, page))
            code = remove_file(description);
        free(description);
    }
    return code;
}

static int
remove_leftovers(const cel_sheet_t *sheet, const char *path, cel_atlas_format_t format)
{
    int code = CLI_OK;
    char *page;

    for (size_t i = page_count(sheet); code == CLI_OK && (page = leftover_page(path, i)); i++) {
        code = remove_descriptions(path, page, cel_atlas_format_extension(format));
        if (code == CLI_OK)
            code = remove_descriptions(page, page, "");
        if (code == CLI_OK)
            code = remove_file(page);
        free(page);
    }
    return code;
}

int
cli_sheets_write(cel_sheet_t *const *sheets, char *const *paths, size_t count,
                 cel_atlas_format_t format)
{
    char *folder = cli_beside(paths[0], "");
    cel_error_t error;
    int code = cli_check(cel_sheets_save((const cel_sheet_t *const *)sheets, count, folder, &error),
                         &error);

    free(folder);
    for (size_t i = 0; code == CLI_OK && i < count; i++) {
        code = remove_leftovers(sheets[i], paths[i], format);
        if (code == CLI_OK)
            print_summary(sheets[i], paths[i]);
    }
    return code;
}

/* Release 0.1 did not pad the numbers in a Starling sheet's names, and its sheets are not stale. */
static bool
holds_unpadded_names(const char *path, const cel_sheet_file_t *file)
{
    static const char source[] = "\" sourceName=\"";
    const char *rest = file->data, *found;

    if (!cli_has_extension(path, cel_atlas_format_extension(CEL_ATLAS_STARLING)))
        return false;
    char *text = cli_need(malloc(file->size + 1)), *end = text;
    for (; (found = strstr(rest, source)); rest = found + strlen(source)) {
        const char *quote = memrchr(rest, '"', (size_t)(found - rest));
        end = mempcpy(end, rest, (size_t)(quote + 1 - rest));
    }
    end = stpcpy(end, rest);
    bool same = holds_bytes(path, &(cel_sheet_file_t){file->name, text, (size_t)(end - text)});
    free(text);
    return same;
}

static int
check_file(const char *path, const cel_sheet_file_t *file)
{
    if (holds_bytes(path, file))
        return CLI_OK;
    if (holds_unpadded_names(path, file)) {
        printf("%s: Starling plays its frames out of order; pack it again to mend that\n", path);
        return CLI_OK;
    }
    printf("%s: %s\n", path, access(path, F_OK) == 0 ? "stale" : "missing");
    return CLI_DIFFERENT;
}

int
cli_sheet_check(const cel_sheet_t *sheet, const char *path)
{
    char *leftover = leftover_page(path, page_count(sheet));
    int code = leftover ? CLI_DIFFERENT : CLI_OK;
    const cel_sheet_file_t *file;

    for (size_t i = 0; (file = cel_sheet_file(sheet, i)); i++) {
        char *target = cli_beside(path, file->name);
        if (check_file(target, file) != CLI_OK)
            code = CLI_DIFFERENT;
        free(target);
    }
    if (leftover)
        printf("%s: stale, and no longer needed\n", leftover);
    if (code == CLI_OK)
        printf("%s: up to date\n", path);
    free(leftover);
    return code;
}
