#include "pack-inputs.h"

#include "pack-earlier.h"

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
    finish_words(&inputs->images);
    finish_words(&inputs->names);
    finish_words(&inputs->assets);
}

cli_file_set_t
cli_pack_inputs_files(const cli_pack_inputs_t *inputs)
{
    const cli_words_t lists[] = {inputs->scenes, inputs->images, inputs->assets};
    cli_file_set_t files = {0};

    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++)
        for (size_t i = 0; i < lists[list].count; i++)
            cli_file_set_add(&files, lists[list].items[i]);
    return files;
}

void
cli_pack_inputs_note_assets(cli_pack_inputs_t *inputs, cel_scene_t *scene, const char *path)
{
    static const char *const properties[] = {"image", "atlas", "fill", "stroke", NULL};

    CEL_FOR_EACH_IN_SUBTREE (it, cel_scene_root(scene)) {
        for (const char *const *property = properties; *property; property++) {
            cel_value_t value = cel_node_get(it.node, *property);
            bool is_pattern =
                value.kind == CEL_VALUE_PAINT && value.as.paint->kind == CEL_PAINT_PATTERN;
            if (is_pattern || value.kind == CEL_VALUE_TEXT)
                cli_parse_repeated(
                    cli_beside(path, is_pattern ? value.as.paint->image : value.as.text),
                    &inputs->assets);
        }
    }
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
is_own_description(const char *path, const char *output, const char *root)
{
    cel_context_t context = cel_context_defaults();
    char *page = cli_need(cel_filename_with_extension(path, ".png"));
    cel_atlas_t *atlas = NULL;

    context.root = root;
    bool is_own =
        is_own_page(page, output) &&
        (cel_atlas_load(&context, path, &atlas, NULL) == CEL_OK || cli_is_unfinished(path));
    cel_atlas_destroy(atlas);
    free(page);
    return is_own;
}

typedef struct search {
    cli_pack_inputs_t *inputs;
    cli_earlier_sheet_t output;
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
    bool is_page =
        cel_sheet_page_number(path) >= 0 || (is_named_as_page(path, search->output.first) &&
                                             cli_earlier_sheet_has_page(&search->output, path));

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
        ".ase", ".aseprite", ".astc", ".avif", ".basis", ".bmp",  ".ccz", ".dds", ".exr",
        ".gif", ".hdr",      ".heic", ".heif", ".ico",   ".jfif", ".jp2", ".jpe", ".jxl",
        ".kra", ".ktx",      ".ktx2", ".ora",  ".pam",   ".pbm",  ".pcx", ".pgm", ".piskel",
        ".pkm", ".pnm",      ".ppm",  ".psb",  ".psd",   ".pvr",  ".qoi", ".svg", ".svgz",
        ".tga", ".tif",      ".tiff", ".xcf",  ".xpm"};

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
warn_of_art(void *data, const char *path)
{
    search_t *search = data;

    if (!is_named_as_art(path) && !is_image_without_extension(path))
        return;
    char *message =
        cli_format("%s: is left out, since only .png, .jpg and .webp files are packed", path);
    cli_count_warning(&search->inputs->unread, message);
    free(message);
}

static int
add_folder(cli_pack_inputs_t *inputs, const char *folder, const char *output, const char *root)
{
    search_t search = {inputs, {.first = output}};
    size_t count = inputs->images.count;
    int code = cli_walk_images(
        folder,
        &(cli_walker_t){.visit = add_sprite, .passes = warn_of_art, .data = &search, .root = root});

    cli_earlier_sheet_finish(&search.output);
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
        } else if (!cli_is_image(path)) {
            if (!is_own_description(path, output, root))
                push(&inputs->scenes, path);
        } else if (!is_own_page(path, output)) {
            push(&inputs->images, path);
            push(&inputs->names, basename(path));
        }
    }
    return CLI_OK;
}
