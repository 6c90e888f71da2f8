#include "cli/pack-earlier.h"

#include <stdlib.h>

/* NULL if it is none. */
static cel_atlas_t *
read_atlas(const char *path)
{
    cel_atlas_t *atlas = NULL;

    if (cel_atlas_load(NULL, path, &atlas, NULL) == CEL_OK && cel_atlas_frame_count(atlas) > 0)
        return atlas;
    cel_atlas_destroy(atlas);
    return NULL;
}

static bool
is_only_written(const char *path)
{
    return cli_has_extension(path, cel_atlas_format_extension(CEL_ATLAS_CSS)) ||
           cli_has_extension(path, cel_atlas_format_extension(CEL_ATLAS_GODOT));
}

static bool
has_header(const char *path)
{
    char *start = cli_file_start(path);
    bool found = strstr(start, CEL_ATLAS_SIGNATURE);

    free(start);
    return found;
}

bool
cli_is_description(const char *path)
{
    if (is_only_written(path))
        return has_header(path);
    cel_atlas_t *atlas = read_atlas(path);
    bool is_atlas = atlas != NULL;
    cel_atlas_destroy(atlas);
    return is_atlas;
}

/* A format that is only written has one description, for SHEET.png and every SHEET-N.png. */
static bool
is_named_after(const char *page, const char *description)
{
    char *stem = cli_with_extension(description, "");
    const char *rest = strncmp(page, stem, strlen(stem)) == 0 ? page + strlen(stem) : "";

    free(stem);
    if (*rest == '-')
        rest += 1 + strspn(rest + 1, "0123456789");
    return strlen(rest) == strlen(".png") && cli_has_extension(rest, ".png");
}

bool
cli_describes(const char *description, const char *page)
{
    if (is_only_written(description))
        return is_named_after(page, description) && has_header(description);
    cel_atlas_t *atlas = read_atlas(description);
    const cel_frame_t *frame;
    const char *tried = "";
    bool found = false;

    for (size_t i = 0; atlas && !found && (frame = cel_atlas_frame(atlas, i)); i++) {
        found = strcmp(frame->image, tried) != 0 && cli_is_same_file(frame->image, page);
        tried = frame->image;
    }
    cel_atlas_destroy(atlas);
    return found;
}

bool
cli_is_described_beside(const char *path, const char *page)
{
    const char *extension, *tried = "";
    bool found = false;

    for (cel_atlas_format_t format = 0; !found && (extension = cel_atlas_format_extension(format));
         format++) {
        char *description = cli_with_extension(path, extension);
        found = strcmp(extension, tried) != 0 && cli_describes(description, page);
        tried = extension;
        free(description);
    }
    return found;
}

bool
cli_is_described_page(const char *first, const char *page)
{
    /* Some formats do not link their pages. Then the first must have lost its mark as well. */
    return cli_is_described_beside(first, page) ||
           (cel_sheet_page_number(first) < 0 && cli_is_described_beside(first, first) &&
            cli_is_described_beside(page, page));
}
