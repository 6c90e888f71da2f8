#include "cli/pack-output.h"

#include "cli/pack-earlier.h"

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
        printf("%s: %dx%d, %.1f%% occupied\n", target, cel_image_width(page->image),
               cel_image_height(page->image), 100 * page->occupancy);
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
        char *description = cli_with_extension(beside, extension);
        if (strcmp(extension, kept) != 0 && cli_describes(description, page))
            code = remove_file(description);
        free(description);
    }
    return code;
}

int
cli_sheet_write(const cel_sheet_t *sheet, const char *path, cel_atlas_format_t format)
{
    const cel_sheet_file_t *file;
    int code = CLI_OK;
    char *page;

    for (size_t i = 0; code == CLI_OK && (file = cel_sheet_file(sheet, i)); i++) {
        char *target = cli_beside(path, file->name);
        code = cli_write(target, file->data, file->size);
        free(target);
    }
    for (size_t i = page_count(sheet); code == CLI_OK && (page = leftover_page(path, i)); i++) {
        code = remove_descriptions(path, page, cel_atlas_format_extension(format));
        if (code == CLI_OK)
            code = remove_descriptions(page, page, "");
        if (code == CLI_OK)
            code = remove_file(page);
        free(page);
    }
    if (code == CLI_OK)
        print_summary(sheet, path);
    return code;
}

int
cli_sheet_check(const cel_sheet_t *sheet, const char *path)
{
    char *leftover = leftover_page(path, page_count(sheet));
    int code = leftover ? CLI_DIFFERENT : CLI_OK;
    const cel_sheet_file_t *file;

    for (size_t i = 0; (file = cel_sheet_file(sheet, i)); i++) {
        char *target = cli_beside(path, file->name);
        if (!holds_bytes(target, file)) {
            printf("%s: %s\n", target, access(target, F_OK) == 0 ? "stale" : "missing");
            code = CLI_DIFFERENT;
        }
        free(target);
    }
    if (leftover)
        printf("%s: stale, and no longer needed\n", leftover);
    if (code == CLI_OK)
        printf("%s: up to date\n", path);
    free(leftover);
    return code;
}
