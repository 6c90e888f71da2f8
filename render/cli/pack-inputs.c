#include "cli/pack-inputs.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void
push(cli_words_t *words, const char *text)
{
    cli_parse_repeated(cli_format("%s", text), words);
}

static void
finish_words(cli_words_t *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
}

void
cli_pack_inputs_finish(cli_pack_inputs_t *inputs)
{
    finish_words(&inputs->scenes);
    finish_words(&inputs->images);
    finish_words(&inputs->names);
}

char *
cli_with_extension(const char *path, const char *extension)
{
    const char *base = basename(path), *dot = strrchr(base, '.');

    return cli_format("%.*s%s", (int)(dot && dot != base ? (size_t)(dot - path) : strlen(path)),
                      path, extension);
}

int
cli_page_number(const char *path)
{
    char header[CEL_SHEET_HEADER_SIZE];
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;

    if (!file)
        return -1;
    size_t size = fread(header, 1, sizeof header, file);
    fclose(file);
    return cel_sheet_page_number(header, size);
}

static bool
is_file(const char *path, const struct stat *other)
{
    struct stat facts;

    return stat(path, &facts) == 0 && facts.st_dev == other->st_dev &&
           facts.st_ino == other->st_ino;
}

bool
cli_pack_inputs_hold(const cli_pack_inputs_t *inputs, const char *path)
{
    const cli_words_t lists[] = {inputs->scenes, inputs->images};
    struct stat facts;

    if (stat(path, &facts) != 0)
        return false;
    for (size_t list = 0; list < 2; list++)
        for (size_t i = 0; i < lists[list].count; i++)
            if (is_file(lists[list].items[i], &facts))
                return true;
    return false;
}

static bool
is_image(const char *path)
{
    return cli_has_extension(path, ".png") || cli_has_extension(path, ".jpg") ||
           cli_has_extension(path, ".jpeg") || cli_has_extension(path, ".webp");
}

/* An optimiser strips a page's mark, but leaves its description beside it. */
static bool
has_description(const char *page)
{
    const char *extension;
    bool found = false;

    for (cel_atlas_format_t format = 0; !found && (extension = cel_atlas_format_extension(format));
         format++) {
        char *path = cli_with_extension(page, extension);
        struct stat facts;
        found = stat(path, &facts) == 0;
        free(path);
    }
    return found;
}

static bool
is_earlier_output(const char *path, const struct stat *facts, const char *output)
{
    return cli_page_number(path) >= 0 || (strcmp(basename(path), basename(output)) == 0 &&
                                          is_file(output, facts) && has_description(output));
}

/* A pattern such as *.png takes in the pages of the last run. Any other sheet is packed as asked.
 */
static bool
is_own_page(const char *path, const char *output)
{
    const char *name = basename(path), *stem = basename(output);
    size_t length = strlen(stem) - strlen(".png");

    return strncmp(name, stem, length) == 0 && strchr(".-@", name[length]) &&
           cli_page_number(path) >= 0;
}

static bool
is_own_description(const char *path, const char *output, const char *root)
{
    cel_context_t context = cel_context_defaults();
    char *page = cli_with_extension(path, ".png");
    cel_atlas_t *atlas = NULL;

    context.root = root;
    bool is_own =
        is_own_page(page, output) && cel_atlas_load(&context, path, &atlas, NULL) == CEL_OK;
    cel_atlas_destroy(atlas);
    free(page);
    return is_own;
}

static int
compare_entries(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool
is_inside(const char *path, const char *root)
{
    char *real = realpath(path, NULL), *real_root = realpath(root, NULL);
    size_t length = real_root && strcmp(real_root, "/") != 0 ? strlen(real_root) : 0;
    bool inside = real && real_root && strncmp(real, real_root, length) == 0 &&
                  (real[length] == '/' || real[length] == '\0');

    free(real);
    free(real_root);
    return inside;
}

static int
walk(cli_pack_inputs_t *inputs, FTS *tree, size_t folder_length, const char *output,
     const char *root)
{
    for (FTSENT *entry; (entry = fts_read(tree));) {
        const char *path = entry->fts_path;
        int kind = entry->fts_info;
        bool is_sprite = is_image(path) && (kind == FTS_F || kind == FTS_SLNONE);
        /* Hidden files include the "._name.png" that macOS leaves in archives. */
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
            return cli_fail("%s: %s", path, strerror(entry->fts_errno));
        } else if (root && (kind == FTS_D || (is_sprite && kind == FTS_F)) &&
                   !is_inside(path, root)) {
            return cli_fail("%s: is outside the root folder %s", path, root);
        } else if (is_sprite && !is_earlier_output(path, entry->fts_statp, output)) {
            push(&inputs->images, path);
            push(&inputs->names, path + folder_length + strspn(path + folder_length, "/"));
        }
    }
    return CLI_OK;
}

static int
add_folder(cli_pack_inputs_t *inputs, char *folder, const char *output, const char *root)
{
    FTS *tree = fts_open((char *[]){folder, NULL}, FTS_LOGICAL, compare_entries);
    size_t count = inputs->images.count;

    if (!tree)
        return cli_fail("%s: %s", folder, strerror(errno));
    int code = walk(inputs, tree, strlen(folder), output, root);
    fts_close(tree);
    if (code == CLI_OK && inputs->images.count == count)
        return cli_fail("%s: holds no PNG, JPEG or WebP images to pack", folder);
    return code;
}

int
cli_pack_inputs_find(cli_pack_inputs_t *inputs, cli_words_t operands, const char *output,
                     const char *root)
{
    for (size_t i = 0; i < operands.count; i++) {
        char *path = operands.items[i];
        struct stat facts = {0};
        if (strcmp(path, "-") != 0 && stat(path, &facts) != 0)
            return cli_fail("%s: %s", path,
                            errno == ENOENT ? "no such file or folder" : strerror(errno));
        if (S_ISDIR(facts.st_mode)) {
            if (add_folder(inputs, path, output, root) != CLI_OK)
                return CLI_BAD_INPUT;
        } else if (!is_image(path)) {
            if (!is_own_description(path, output, root))
                push(&inputs->scenes, path);
        } else if (!is_own_page(path, output)) {
            push(&inputs->images, path);
            push(&inputs->names, basename(path));
        }
    }
    return CLI_OK;
}
