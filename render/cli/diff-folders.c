#include "diff-folders.h"

#include "files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

typedef enum verdict {
    PASSED,
    DIFFERENT,
    REMOVED,
    ADDED,
    UNREADABLE,
    VERDICT_COUNT
} verdict_t;

static const char *const verdict_names[] = {"passed", "different", "removed", "added", "error"};

typedef struct entry {
    char *name; /* below its folder */
    verdict_t verdict;
    cli_pair_t pair;
} entry_t;

typedef struct listing {
    entry_t *entries;
    size_t count;
} listing_t;

typedef struct side {
    const cli_diff_request_t *request;
    listing_t *listing;
    verdict_t verdict; /* of its images, until their twins are found */
} side_t;

/* The other side and the diffs may lie inside this side. */
static bool
enters(void *data, const char *folder)
{
    const cli_diff_request_t *request = ((const side_t *)data)->request;

    return !cli_is_same_file(folder, request->paths[0]) &&
           !cli_is_same_file(folder, request->paths[1]) &&
           !(request->output && cli_is_same_file(folder, request->output));
}

static int
list_image(void *data, const char *path, const char *name)
{
    const side_t *side = data;
    listing_t *listing = side->listing;

    (void)path;
    listing->entries = cli_need(realloc(listing->entries, (listing->count + 1) * sizeof(entry_t)));
    listing->entries[listing->count++] =
        (entry_t){.name = cli_format("%s", name), .verdict = side->verdict};
    return CLI_OK;
}

static int
list_side(const cli_diff_request_t *request, int index, listing_t *listing)
{
    side_t side = {request, listing, index ? ADDED : REMOVED};

    return cli_walk_images(request->paths[index],
                           &(cli_walker_t){.enters = enters, .visit = list_image, .data = &side});
}

static int
by_name(const void *first, const void *second)
{
    return strcmp(((const entry_t *)first)->name, ((const entry_t *)second)->name);
}

static void
compare_entry(const cli_diff_request_t *folders, entry_t *entry)
{
    static const verdict_t by_code[] = {
        [CLI_OK] = PASSED, [CLI_DIFFERENT] = DIFFERENT, [CLI_BAD_INPUT] = UNREADABLE};
    char *first = cli_format("%s/%s", folders->paths[0], entry->name),
         *second = cli_format("%s/%s", folders->paths[1], entry->name);
    char *output = folders->output
                       ? cli_format("%s/%s%s", folders->output, entry->name,
                                    cli_has_extension(entry->name, ".png") ? "" : ".png")
                       : NULL;
    cli_diff_request_t request = {
        .paths = {first, second}, .output = output, .options = folders->options};

    entry->verdict = by_code[cli_pair_compare(&request, &entry->pair)];
    free(first);
    free(second);
    free(output);
}

/* Leaves one entry for each name. */
static void
compare_twins(const cli_diff_request_t *request, listing_t *listing)
{
    entry_t *entries = listing->entries;
    size_t kept = 0;

    qsort(entries, listing->count, sizeof *entries, by_name);
    for (size_t i = 0; i < listing->count; i++) {
        if (kept > 0 && by_name(&entries[kept - 1], &entries[i]) == 0) {
            free(entries[i].name);
            compare_entry(request, &entries[kept - 1]);
        } else {
            entries[kept++] = entries[i];
        }
        cli_progress("comparing", i + 1, listing->count);
    }
    listing->count = kept;
}

static void
print_json(const listing_t *listing)
{
    cli_pair_t total = {.result.same_size = true};

    fputs("{\"files\": [", stdout);
    for (size_t i = 0; i < listing->count; i++) {
        const entry_t *entry = &listing->entries[i];
        printf("%s\n  {\"path\": ", i ? "," : "");
        cli_print_json_string(entry->name);
        printf(", \"status\": \"%s\"", verdict_names[entry->verdict]);
        if (entry->verdict == PASSED || entry->verdict == DIFFERENT) {
            fputs(", ", stdout);
            cli_pair_print_json(&entry->pair);
            total.result.differing += entry->pair.result.differing;
            total.result.max_delta = MAX(total.result.max_delta, entry->pair.result.max_delta);
        }
        putchar('}');
    }
    printf("\n], \"differing\": %" PRIu64 ", \"max_delta\": %d, \"bounds\": null}\n",
           total.result.differing, total.result.max_delta);
}

static void
print_text(const cli_diff_request_t *request, const listing_t *listing, const size_t *counts)
{
    for (size_t i = 0; i < listing->count; i++) {
        const entry_t *entry = &listing->entries[i];
        if (entry->verdict == DIFFERENT) {
            printf("%s: ", entry->name);
            cli_pair_print(&entry->pair, stdout);
        } else if (entry->verdict == REMOVED || entry->verdict == ADDED) {
            printf("%s: only in %s\n", entry->name, request->paths[entry->verdict == ADDED]);
        }
    }
    printf("%zu of %zu passed", counts[PASSED], listing->count);
    for (int verdict = DIFFERENT; verdict < VERDICT_COUNT; verdict++) {
        if (counts[verdict])
            printf(", %zu %s", counts[verdict],
                   verdict == UNREADABLE ? "in error" : verdict_names[verdict]);
    }
    putchar('\n');
}

static int
compare_listed(const cli_diff_request_t *request, listing_t *listing)
{
    size_t counts[VERDICT_COUNT] = {0};

    if (listing->count == 0)
        return cli_fail("no PNG, JPEG or WebP files in %s or %s", request->paths[0],
                        request->paths[1]);
    compare_twins(request, listing);
    for (size_t i = 0; i < listing->count; i++)
        counts[listing->entries[i].verdict]++;
    if (request->json)
        print_json(listing);
    else
        print_text(request, listing, counts);
    if (counts[UNREADABLE])
        return CLI_BAD_INPUT;
    return counts[PASSED] == listing->count ? CLI_OK : CLI_DIFFERENT;
}

int
cli_diff_folders(const cli_diff_request_t *request)
{
    listing_t listing = {0};
    int code = list_side(request, 0, &listing);

    if (code == CLI_OK)
        code = list_side(request, 1, &listing);
    if (code == CLI_OK)
        code = compare_listed(request, &listing);
    for (size_t i = 0; i < listing.count; i++)
        free(listing.entries[i].name);
    free(listing.entries);
    return code;
}
