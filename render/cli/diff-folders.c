#include "diff-folders.h"

#include "files.h"

#include <stdlib.h>

typedef struct listing {
    const char *const *folders;
    cli_words_t names;
    bool follows_links;
} listing_t;

static bool
enters(void *data, const char *folder)
{
    const listing_t *listing = data;
    cel_file_info_t facts;

    if (!listing->follows_links && cel_system_examine_link(folder, &facts) &&
        facts.kind == CEL_FILE_LINK)
        return false;
    for (size_t i = 0; i < 4; i++)
        if (listing->folders[i] && cli_is_same_file(folder, listing->folders[i]))
            return false;
    return true;
}

static int
list_image(void *listing, const char *path, const char *name)
{
    (void)path;
    cli_parse_repeated(cli_format("%s", name), &((listing_t *)listing)->names);
    return CLI_OK;
}

static int
by_text(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static char *
below(const char *folder, const char *name)
{
    return cli_format("%s%s%s", folder, cli_has_extension(folder, "/") ? "" : "/", name);
}

static void
pair_names(cli_pairs_t *pairs, const listing_t *listing)
{
    char **names = listing->names.items;

    qsort(names, listing->names.count, sizeof *names, by_text);
    for (size_t i = 0; i < listing->names.count; i++) {
        if (i > 0 && strcmp(names[i - 1], names[i]) == 0)
            continue;
        char *expected = below(listing->folders[0], names[i]),
             *actual = below(listing->folders[1], names[i]);
        cli_pairs_add(pairs, names[i], expected, actual);
        free(expected);
        free(actual);
    }
}

static bool
lies_inside(const char *folder, const char *outer)
{
    char *path = cli_format("%s", folder);

    /* A folder that is yet to be made lies where its parent does. */
    while (*path && !cli_is_folder(path) && strrchr(path, '/'))
        *strrchr(path, '/') = '\0';
    if (!cli_is_folder(path)) {
        free(path);
        path = cli_format(".");
    }
    if (!cli_is_folder(folder) && cli_is_same_file(path, outer)) {
        free(path);
        return true;
    }
    char *parent = below(path, "..");

    while (cli_is_folder(parent) && !cli_is_same_file(path, parent) &&
           !cli_is_same_file(parent, outer)) {
        free(path);
        path = parent;
        parent = below(path, "..");
    }
    bool is_inside = cli_is_same_file(parent, outer) && !cli_is_same_file(folder, outer);
    free(path);
    free(parent);
    return is_inside;
}

int
cli_pairs_find(cli_pairs_t *pairs, const char *const folders[4], bool updates)
{
    listing_t listing = {.folders = folders, .follows_links = true};
    const cli_walker_t walker = {
        .enters = enters, .visit = list_image, .takes_gif = true, .data = &listing};

    if (updates && lies_inside(folders[1], folders[0]))
        return cli_fail("%s lies inside %s, so --update would remove every other image there; "
                        "keep the approved images in a folder of their own",
                        folders[1], folders[0]);
    if (folders[2] && lies_inside(folders[2], folders[0]))
        return cli_fail("%s lies inside %s, so a diff could replace an approved image; give -o "
                        "another folder",
                        folders[2], folders[0]);
    int code = cli_walk_images(folders[1], &walker);
    /* What a link in A leads to is not A's, so it cannot be said to have been removed. */
    listing.follows_links = false;
    if (code == CLI_OK && updates && listing.names.count == 0)
        code =
            cli_fail("%s has no images, so --update would only empty %s", folders[1], folders[0]);
    if (code == CLI_OK && cli_is_folder(folders[0]))
        code = cli_walk_images(folders[0], &walker);
    if (code == CLI_OK && listing.names.count == 0)
        code = cli_fail("no PNG or other images in %s or %s", folders[0], folders[1]);
    if (code == CLI_OK && listing.names.count > 0)
        pair_names(pairs, &listing);
    cli_words_finish(&listing.names);
    return code;
}

void
cli_pairs_add(cli_pairs_t *pairs, const char *name, const char *expected, const char *actual)
{
    pairs->items = cli_need(realloc(pairs->items, (pairs->count + 1) * sizeof *pairs->items));
    pairs->items[pairs->count++] = (cel_file_pair_t){
        cli_format("%s", name), cli_format("%s", expected), cli_format("%s", actual)};
}

void
cli_pairs_finish(cli_pairs_t *pairs)
{
    for (size_t i = 0; i < pairs->count; i++) {
        free((char *)pairs->items[i].name);
        free((char *)pairs->items[i].expected);
        free((char *)pairs->items[i].actual);
    }
    free(pairs->items);
}
