#include "pack-earlier.h"

#include <stdio.h>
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
cli_is_unfinished(const char *path)
{
    char *start = cli_file_start(path);
    bool found = strncmp(start, CEL_ATLAS_UNFINISHED, strlen(CEL_ATLAS_UNFINISHED)) == 0;

    free(start);
    return found;
}

/* Whether it is ours, but does not say which its pages are. */
static bool
is_unlisted(const char *path)
{
    return cli_is_unfinished(path) || (is_only_written(path) && has_header(path));
}

/* Links are not followed: each page of a long sheet may lead to all the later ones. */
static bool
is_atlas_by_itself(const char *path)
{
    const size_t limit = (size_t)256 << 20;
    FILE *file = cli_has_content(path) ? fopen(path, "rbe") : NULL;
    off_t size = file && fseeko(file, 0, SEEK_END) == 0 ? ftello(file) : 0;
    char *text = size > 0 && (size_t)size <= limit ? cli_need(malloc((size_t)size)) : NULL;
    cel_atlas_t *atlas = NULL;
    bool is_atlas = text && fseeko(file, 0, SEEK_SET) == 0 &&
                    fread(text, (size_t)size, 1, file) == 1 &&
                    cel_atlas_parse(NULL, text, (size_t)size, path, &atlas, NULL) == CEL_OK &&
                    cel_atlas_frame_count(atlas) > 0;

    cel_atlas_destroy(atlas);
    free(text);
    if (file)
        fclose(file);
    return is_atlas;
}

bool
cli_is_description(const char *path)
{
    return is_unlisted(path) || (!is_only_written(path) && is_atlas_by_itself(path));
}

/* Whether it is SHEET.png or SHEET-N.png. */
static bool
is_named_after(const char *page, const char *description)
{
    char *stem = cli_need(cel_filename_with_extension(description, ""));
    const char *rest = strncmp(page, stem, strlen(stem)) == 0 ? page + strlen(stem) : "";

    free(stem);
    if (*rest == '-')
        rest += 1 + strspn(rest + 1, "0123456789");
    return strlen(rest) == strlen(".png") && cli_has_extension(rest, ".png");
}

static void
read_description(cli_earlier_sheet_t *earlier, const char *description)
{
    cel_atlas_t *atlas = is_only_written(description) ? NULL : read_atlas(description);
    const cel_frame_t *frame;
    const char *added = "";

    earlier->has_unlisted_pages |= !atlas && is_unlisted(description);
    for (size_t i = 0; atlas && (frame = cel_atlas_frame(atlas, i)); i++) {
        if (strcmp(frame->image, added) != 0)
            cli_file_set_add(&earlier->pages, frame->image);
        added = frame->image;
    }
    cel_atlas_destroy(atlas);
}

void
cli_earlier_sheet_finish(cli_earlier_sheet_t *earlier)
{
    cli_file_set_finish(&earlier->pages);
}

bool
cli_earlier_sheet_describes(cli_earlier_sheet_t *earlier, const char *page)
{
    const char *extension, *tried = "";

    for (cel_atlas_format_t format = 0;
         !earlier->is_read && (extension = cel_atlas_format_extension(format)); format++) {
        char *description = cli_need(cel_filename_with_extension(earlier->first, extension));
        if (strcmp(extension, tried) != 0)
            read_description(earlier, description);
        tried = extension;
        free(description);
    }
    earlier->is_read = true;
    return cli_file_set_holds(&earlier->pages, page) ||
           (earlier->has_unlisted_pages && is_named_after(page, earlier->first));
}

bool
cli_describes(const char *description, const char *page)
{
    cli_earlier_sheet_t one = {.first = description, .is_read = true};

    read_description(&one, description);
    bool found = cli_earlier_sheet_describes(&one, page);
    cli_earlier_sheet_finish(&one);
    return found;
}

bool
cli_is_described_beside(const char *page)
{
    cli_earlier_sheet_t own = {.first = page};
    bool found = cli_earlier_sheet_describes(&own, page);

    cli_earlier_sheet_finish(&own);
    return found;
}

bool
cli_earlier_sheet_has_page(cli_earlier_sheet_t *earlier, const char *page)
{
    /* Some formats do not link their pages. Then the first must have lost its mark as well. */
    return cli_earlier_sheet_describes(earlier, page) ||
           (cel_sheet_page_number(earlier->first) < 0 &&
            cli_earlier_sheet_describes(earlier, earlier->first) && cli_is_described_beside(page));
}
