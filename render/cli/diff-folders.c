#include "cli/diff-folders.h"

#include <fts.h>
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

static bool
is_image(const char *name)
{
    static const char *const extensions[] = {".png", ".apng", ".jpg", ".jpeg", ".webp", NULL};
    const char *const *extension = extensions;

    while (*extension && !cli_has_extension(name, *extension))
        extension++;
    return *extension != NULL;
}

/* Hidden files, and the other side or the diffs when they lie inside this side. */
static bool
is_passed_over(const cli_diff_request_t *request, const FTSENT *file)
{
    const char *const folders[] = {request->paths[0], request->paths[1], request->output};

    for (int i = 0; i < 3 && file->fts_info == FTS_D; i++) {
        if (folders[i] && cli_is_same_file(file->fts_path, folders[i]))
            return true;
    }
    return file->fts_name[0] == '.';
}

/* Until its twin is found, an image of the first folder counts as removed and the rest as added. */
static int
list_side(const cli_diff_request_t *request, int side, listing_t *listing)
{
    char *roots[] = {(char *)request->paths[side], NULL};
    FTS *walk = cli_need(fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, NULL));
    int code = CLI_OK;

    for (FTSENT *file; code == CLI_OK && (file = fts_read(walk));) {
        if (file->fts_level > 0 && is_passed_over(request, file)) {
            fts_set(walk, file, FTS_SKIP);
        } else if (file->fts_info == FTS_DNR || file->fts_info == FTS_ERR) {
            code = cli_fail("%s: %s", file->fts_path, strerror(file->fts_errno));
        } else if (file->fts_info != FTS_D && file->fts_info != FTS_DP &&
                   is_image(file->fts_name)) {
            const char *name = file->fts_path + strlen(roots[0]);
            listing->entries =
                cli_need(realloc(listing->entries, (listing->count + 1) * sizeof(entry_t)));
            listing->entries[listing->count++] =
                (entry_t){.name = cli_format("%s", name + strspn(name, "/")),
                          .verdict = side ? ADDED : REMOVED};
        }
    }
    fts_close(walk);
    return code;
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
