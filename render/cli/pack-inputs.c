#include "pack-inputs.h"

#include <errno.h>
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
    finish_words(&inputs->stems);
    finish_words(&inputs->sheets);
    finish_words(&inputs->images);
    finish_words(&inputs->names);
}

static bool
is_named_as_page(const char *path, const char *output)
{
    const char *name = basename(path), *stem = basename(output);
    size_t length = strlen(stem) - strlen(".png");

    return strncmp(name, stem, length) == 0 && strchr(".-@", name[length]);
}

/* A pattern such as *.png takes in the last run's pages. Any other sheet is packed as asked. */
static bool
is_own_page(const char *path, const char *output)
{
    return is_named_as_page(path, output) && cel_sheet_page_number(path) >= 0;
}

static bool
is_description(const char *path)
{
    bool is;

    cli_need_ok(cel_sheet_is_description(path, &is, NULL));
    return is;
}

static bool
is_own_description(const char *path, const char *output)
{
    char *page = cli_need(cel_filename_with_extension(path, ".png"));
    char *beside_output = cli_beside(output, basename(path));
    bool is_own =
        is_own_page(page, output) && cli_is_same_file(path, beside_output) && is_description(path);

    free(beside_output);
    free(page);
    return is_own;
}

typedef struct search {
    cli_pack_inputs_t *inputs;
    const char *output;
    cel_stored_sheet_t *stored;
    const char *top;
} search_t;

static bool
is_golden(const char *path)
{
    char *manifest = cli_need(cel_filename_with_extension(path, ".manifest")),
         *start = cli_file_start(manifest);
    bool found = strstr(start, "\"celtree-manifest\"");

    free(manifest);
    free(start);
    return found;
}

static int
add_sprite(void *data, const char *path, const char *name)
{
    search_t *search = data;
    bool is_page = cel_sheet_page_number(path) >= 0;

    if (!is_page && is_named_as_page(path, search->output))
        cli_need_ok(cel_stored_sheet_has_page(search->stored, path, &is_page, NULL));
    if (!is_page && !is_golden(path)) {
        push(&search->inputs->images, path);
        push(&search->inputs->names, name);
    }
    return CLI_OK;
}

static bool
is_named_as_art(const char *path)
{
    static const char *const extensions[] = {
        ".astc", ".avif", ".basis", ".ccz",    ".dds",  ".exr", ".gif", ".hdr",  ".heic", ".heif",
        ".ico",  ".jfif", ".jp2",   ".jpe",    ".jxl",  ".kra", ".ktx", ".ktx2", ".ora",  ".pam",
        ".pbm",  ".pcx",  ".pgm",   ".piskel", ".pkm",  ".pnm", ".ppm", ".psb",  ".psd",  ".pvr",
        ".qoi",  ".svgz", ".tga",   ".tif",    ".tiff", ".xcf", ".xpm"};

    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (cli_has_extension(path, extensions[i]))
            return true;
    return false;
}

/* One with an extension of another kind, such as a backup, is not meant as a sprite. */
static bool
is_image_without_extension(const char *path)
{
    if (strchr(basename(path), '.'))
        return false;
    char *start = cli_file_start(path);
    bool is_image = strncmp(start, "\x89PNG", 4) == 0 || strncmp(start, "\xff\xd8\xff", 3) == 0 ||
                    strncmp(start, "GIF8", 4) == 0 || memcmp(start + 8, "WEBP", 4) == 0;
    free(start);
    return is_image;
}

static void
sort_other_file(void *data, const char *path)
{
    search_t *search = data;
    cli_pack_inputs_t *inputs = search->inputs;

    if (cel_search_passes_over(path, inputs->also)) {
        inputs->passed_over++;
    } else if (cel_search_passes_over(path, NULL)) {
        const char *name = path + strlen(search->top);
        push(&inputs->scenes, path);
        cli_parse_repeated(cli_need(cel_filename_with_extension(name + strspn(name, "/"), "")),
                           &inputs->stems);
    }
    if (!is_named_as_art(path) && !is_image_without_extension(path))
        return;
    char *message = cli_format("%s: is left out, since only files named as %s are packed", path,
                               cli_list(&(cli_list_t){0}, cli_sprite_format, ", ", " or "));
    cli_count_warning(&inputs->unread, message);
    free(message);
}

static int
add_folder(cli_pack_inputs_t *inputs, const char *folder, const char *output, const char *root)
{
    search_t search = {inputs, output, NULL, folder};
    size_t count = inputs->images.count + inputs->scenes.count, passed = inputs->passed_over;

    cli_need_ok(cel_stored_sheet_open(output, &search.stored, NULL));
    int code = cli_walk_images(
        folder, &(cli_walker_t){
                    .visit = add_sprite, .passes = sort_other_file, .data = &search, .root = root});
    cel_stored_sheet_destroy(search.stored);
    passed = inputs->passed_over - passed;
    /* --strict lets this be, since such a folder may have been packed before they could be read. */
    if (passed > 0)
        cli_warnf("%s: passed over %zu file%s that --also %s would pack", folder, passed,
                  passed == 1 ? "" : "s",
                  cli_list(&(cli_list_t){0}, cli_optional_format, ",", ","));
    if (code == CLI_OK && inputs->images.count + inputs->scenes.count == count)
        return cli_fail("%s: holds no %s images to pack", folder,
                        cli_list(&(cli_list_t){0}, cli_sprite_format, ", ", " or "));
    return code;
}

static void
add_named_file(cli_pack_inputs_t *inputs, const char *path)
{
    if (!cli_is_stream(path) && !cel_scene_format(path) && is_description(path)) {
        push(&inputs->sheets, path);
    } else {
        push(&inputs->scenes, path);
        push(&inputs->stems, "");
    }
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
        } else if (!cli_is_image(path)) {
            if (!is_own_description(path, output))
                add_named_file(inputs, path);
        } else if (!is_own_page(path, output)) {
            push(&inputs->images, path);
            push(&inputs->names, basename(path));
        }
    }
    return CLI_OK;
}

static int
by_falling_size(const void *first, const void *second)
{
    size_t a = cel_atlas_frame_count(*(cel_atlas_t *const *)first),
           b = cel_atlas_frame_count(*(cel_atlas_t *const *)second);

    return (a < b) - (a > b);
}

/* A pattern such as *.json names a sheet's later pages, which its first has brought in. */
static bool
is_brought_in(const cel_atlas_t *atlas, cel_atlas_t *const *others, size_t count)
{
    const cel_frame_t *first = cel_atlas_frame(atlas, 0);

    for (size_t i = 0; first && i < count; i++) {
        const cel_frame_t *same = cel_atlas_find(others[i], first->name, NULL);
        if (same && cli_is_same_file(same->image, first->image))
            return true;
    }
    return false;
}

/* Nothing but the sheets has been read yet, so an image that the guard knows is a page. */
static void
drop_pages(cli_pack_inputs_t *inputs)
{
    size_t kept = 0;

    for (size_t i = 0; i < inputs->images.count; i++) {
        if (cel_guard_check(cli_guard(), inputs->images.items[i], NULL) != CEL_OK) {
            free(inputs->images.items[i]);
            free(inputs->names.items[i]);
        } else {
            inputs->images.items[kept] = inputs->images.items[i];
            inputs->names.items[kept++] = inputs->names.items[i];
        }
    }
    inputs->images.count = inputs->names.count = kept;
}

int
cli_pack_inputs_add_sheets(cli_pack_inputs_t *inputs, const cel_context_t *context,
                           cel_packer_t *const *packers, size_t packer_count)
{
    size_t count = inputs->sheets.count;
    cel_error_t error;
    int code = CLI_OK;

    if (count == 0)
        return CLI_OK;
    cel_atlas_t **atlases = cli_need(calloc(count, sizeof(cel_atlas_t *)));
    for (size_t i = 0; code == CLI_OK && i < count; i++)
        code = cli_check(cel_atlas_load(context, inputs->sheets.items[i], &atlases[i], &error),
                         &error);
    if (code == CLI_OK)
        qsort(atlases, count, sizeof(cel_atlas_t *), by_falling_size);
    for (size_t i = 0; code == CLI_OK && i < count; i++) {
        if (is_brought_in(atlases[i], atlases, i))
            continue;
        for (size_t j = 0; code == CLI_OK && j < packer_count; j++)
            code = cli_check(cel_packer_add_atlas(packers[j], atlases[i], &error), &error);
    }
    drop_pages(inputs);
    for (size_t i = 0; i < count; i++)
        cel_atlas_destroy(atlases[i]);
    free(atlases);
    return code;
}
