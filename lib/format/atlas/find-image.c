/* Finding a page's image, which descriptions name loosely. */
#include "format/atlas/read.h"

#include "base/file.h"
#include "base/filename.h"
#include "base/folder.h"
#include "base/text.h"

#include <stdlib.h>

typedef struct search {
    const cel_atlas_reader_t *reader;
    char *found;
    bool out_of_memory;
} search_t;

static const char *const image_extensions[] = {".png", ".webp", ".jpg", ".jpeg", ".bmp"};

/* Formats that are not decoded. Games often keep an ordinary image beside such a file. */
static bool
is_texture_file(const char *path)
{
    static const char *const extensions[] = {".pvr", ".ccz",  ".gz",    ".pkm", ".ktx",
                                             ".dds", ".ktx2", ".basis", ".atf", ".astc",
                                             ".tga", ".etc1", ".avif"};

    for (size_t i = 0; i < CEL_COUNT(extensions); i++)
        if (strcasecmp(cel_filename_extension(path), extensions[i]) == 0)
            return true;
    return false;
}

/* Takes `path`, and keeps it if it is the first that exists. */
static void
offer(search_t *search, char *path)
{
    search->out_of_memory |= !path;
    if (path && !search->found && !is_texture_file(path) &&
        cel_file_check(&search->reader->context, path, NULL) == CEL_OK)
        search->found = path;
    else
        free(path);
}

static void
offer_extensions(search_t *search, const char *stem)
{
    for (size_t i = 0; !search->found && i < CEL_COUNT(image_extensions); i++)
        offer(search, cel_filename_append(stem, image_extensions[i]));
}

/* "a.pvr.ccz" may have become "a.png". */
static void
offer_other_extensions(search_t *search, const char *path)
{
    char *stem = cel_filename_with_extension(path, "");

    search->out_of_memory |= !stem;
    if (!stem)
        return;
    if (is_texture_file(stem))
        stem[cel_filename_extension(stem) - stem] = '\0';
    offer_extensions(search, stem);
    free(stem);
}

/* Windows and macOS ignore case. Of several matches none is taken. */
static void
offer_other_case(search_t *search, const char *path)
{
    if (search->found)
        return;
    char *folder = cel_filename_folder(path);
    cel_strings_t names = {0};
    size_t count = 0, match = 0;

    search->out_of_memory |= !folder || cel_folder_list(folder, &names, NULL) == CEL_ERROR_MEMORY;
    for (size_t i = 0; i < names.count; i++)
        if (cel_compare_caseless(names.items[i], cel_filename_base(path), SIZE_MAX) == 0 &&
            count++ == 0)
            match = i;
    if (count == 1)
        offer(search, cel_filename_append(folder, names.items[match]));
    cel_strings_finish(&names);
    free(folder);
}

static void
search_all(search_t *search, const char *named, const char *beside, const char *own)
{
    const cel_atlas_t *atlas = search->reader->atlas;
    /* A later page must not fall back on the first page's picture. */
    bool is_own_free = atlas->pages.count == 0 || strcmp(atlas->pages.items[0].image, own) != 0;

    offer(search, strdup(named));
    offer(search, strdup(beside));
    /* On the web a name may end in a query, such as "?v=2". */
    offer(search, strndup(beside, (size_t)(cel_filename_base(beside) - beside) +
                                      strcspn(cel_filename_base(beside), "?")));
    offer_extensions(search, named);
    offer_extensions(search, beside);
    offer_other_case(search, beside);
    if (is_own_free)
        offer(search, strdup(own));
    offer_other_extensions(search, named);
    offer_other_extensions(search, beside);
    if (atlas->pages.count == 0)
        offer_other_extensions(search, own);
}

char *
cel_reader_find_image(const cel_atlas_reader_t *reader, const char *image)
{
    search_t search = {.reader = reader};
    char *own = cel_filename_with_extension(reader->path, ".png");
    char *named = image && *image ? cel_reader_path_beside(reader, image)
                                  : cel_filename_with_extension(reader->path, ".png");
    char *beside = named ? cel_reader_path_beside(reader, cel_filename_base(named)) : NULL;

    search.out_of_memory = !own || !beside;
    if (own && beside && reader->sees_files)
        search_all(&search, named, beside, own);
    free(own);
    free(beside);
    if (!search.found && !search.out_of_memory)
        return named;
    free(named);
    if (!search.out_of_memory)
        return search.found;
    free(search.found);
    return NULL;
}
