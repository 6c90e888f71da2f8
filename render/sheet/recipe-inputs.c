/* Finding a recipe's files. */
#include "sheet/recipe.h"

#include <celtree/golden.h>

#include "base/context.h"
#include "base/filename.h"
#include "base/glob.h"
#include "base/guard.h"
#include "sheet/rules.h"

#include <stdlib.h>

#define IMAGE_FORMATS "PNG, JPEG, WebP or BMP"

typedef struct search {
    cel_making_t *making;
    cel_stored_sheet_t *stored; /* the sheet that an earlier run left */
    const char *glob;           /* that names must match, or NULL */
    size_t found, passed_over;
} search_t;

static cel_status_t
add_file(cel_named_files_t *files, const char *path, const char *name, cel_error_t *error)
{
    return cel_strings_take(&files->paths, strdup(path)) &&
                   cel_strings_take(&files->names, strdup(name))
               ? CEL_OK
               : cel_out_of_memory(error);
}

static bool
has_extension(const char *path, const char *extension)
{
    return strcasecmp(cel_filename_extension(path), extension) == 0;
}

static bool
is_image(const char *path)
{
    const cel_readable_format_t *format = cel_readable_format_for_name(path);

    return format && !format->is_vector;
}

static bool
is_excluded(const cel_making_t *making, const char *path, const char *name)
{
    for (const char *const *glob = making->recipe.excludes; glob && *glob; glob++)
        if (cel_glob_selects(*glob, name) || cel_glob_selects_file(*glob, making->base, path))
            return true;
    return false;
}

static bool
is_named_as_page(const cel_making_t *making, const char *path)
{
    const char *name = cel_filename_base(path), *stem = cel_filename_base(making->output);
    size_t length = (size_t)(cel_filename_extension(stem) - stem);
    const cel_packer_t *packer = making->packers[0];

    if (strncmp(name, stem, length) != 0)
        return false;
    for (size_t i = 0; i < packer->companion_count; i++)
        if (strstr(name + length, packer->options.companions[i]) == name + length)
            return true;
    return strchr(".-@", name[length]) != NULL;
}

/* A pattern such as *.png takes in the last run's pages. Any other sheet is packed as asked. */
static bool
is_own_page(const cel_making_t *making, const char *path)
{
    return is_named_as_page(making, path) && cel_sheet_page_number(path) >= 0;
}

/* Whether a description is that of the last run. */
static cel_status_t
is_own_description(const cel_making_t *making, const char *path, bool *is, cel_error_t *error)
{
    char *page = cel_filename_with_extension(path, cel_filename_extension(making->output)),
         *beside = cel_filename_within(making->folder, cel_filename_base(path));
    cel_status_t status = page && beside ? CEL_OK : cel_out_of_memory(error);

    *is = page && beside && is_own_page(making, page) && cel_file_is_same(path, beside);
    free(page);
    free(beside);
    return status;
}

/* A file that is no image is a sheet's description, or else a scene. */
static cel_status_t
add_document(cel_making_t *making, const char *path, const char *name, cel_error_t *error)
{
    bool is_description = false, is_own;

    if (!cel_scene_format(path))
        CEL_TRY(cel_sheet_is_description(path, &is_description, error));
    if (!is_description)
        return add_file(&making->scenes, path, name, error);
    CEL_TRY(is_own_description(making, path, &is_own, error));
    return is_own || cel_strings_take(&making->descriptions, strdup(path))
               ? CEL_OK
               : cel_out_of_memory(error);
}

static cel_status_t
add_found_image(search_t *search, const char *path, const char *name, cel_error_t *error)
{
    char start[4096 + 1], *manifest = cel_filename_with_extension(path, ".manifest");
    bool is_page = cel_sheet_page_number(path) >= 0;

    if (!manifest)
        return cel_out_of_memory(error);
    start[cel_file_peek(manifest, start, sizeof start - 1)] = '\0';
    free(manifest);
    if (!is_page && is_named_as_page(search->making, path))
        CEL_TRY(cel_stored_sheet_has_page(search->stored, path, &is_page, error));
    if (is_page || strstr(start, "\"celtree-manifest\""))
        return CEL_OK;
    search->found++;
    return add_file(&search->making->images, path, name, error);
}

static bool
is_named_as_art(const char *path)
{
    static const char *const extensions[] = {
        ".astc", ".avif", ".basis", ".ccz",  ".dds",    ".exr", ".hdr",  ".heic", ".heif",
        ".ico",  ".jfif", ".jp2",   ".jpe",  ".jxl",    ".kra", ".ktx",  ".ktx2", ".ora",
        ".pam",  ".pbm",  ".pcx",   ".pgm",  ".piskel", ".pkm", ".pnm",  ".ppm",  ".psb",
        ".psd",  ".pvr",  ".qoi",   ".svgz", ".tga",    ".tif", ".tiff", ".xcf",  ".xpm"};

    for (size_t i = 0; i < CEL_COUNT(extensions); i++)
        if (has_extension(path, extensions[i]))
            return true;
    return false;
}

/* One with an extension of another kind, such as a backup, is not meant as a sprite. */
static bool
is_image_without_extension(const char *path)
{
    char start[12] = "";

    if (strchr(cel_filename_base(path), '.'))
        return false;
    cel_file_peek(path, start, sizeof start);
    return memcmp(start, "\x89PNG", 4) == 0 || memcmp(start, "\xff\xd8\xff", 3) == 0 ||
           memcmp(start, "GIF8", 4) == 0 || memcmp(start + 8, "WEBP", 4) == 0;
}

static cel_status_t
visit(void *data, const char *path, const char *name, cel_error_t *error)
{
    search_t *search = data;
    cel_making_t *making = search->making;
    const char *also = making->recipe.also;
    /* A glob that gives an extension asks for files of that kind. */
    bool is_asked = search->glob && strchr(cel_filename_base(search->glob), '.');

    if ((search->glob && !cel_glob_matches(search->glob, name)) || is_excluded(making, path, name))
        return CEL_OK;
    /* A GIF among sprites is often only a preview of them. */
    if (has_extension(path, ".gif") && !is_asked && !(also && strstr(also, "gif"))) {
        cel_warn(&making->context, "left-out", path,
                 "is left out, since a folder gives its GIF files only with --also gif");
    } else if (is_image(path)) {
        return add_found_image(search, path, name, error);
    } else if (is_named_as_art(path) || is_image_without_extension(path)) {
        cel_warn(&making->context, "left-out", path,
                 "is left out, since only files named as " IMAGE_FORMATS " are packed");
    } else if (!is_asked && cel_search_passes_over(path, also)) {
        search->passed_over++;
    } else if (is_asked || cel_search_passes_over(path, NULL)) {
        search->found++;
        return add_document(making, path, name, error);
    }
    return CEL_OK;
}

static bool
enters(void *data, const char *path, const char *name)
{
    const search_t *search = data;

    return !is_excluded(search->making, path, name) &&
           (!search->glob || strstr(search->glob, "**") ||
            cel_name_depth(name) < cel_name_depth(search->glob));
}

/* `input` is the folder itself, or a glob that starts with it. */
static cel_status_t
search_folder(cel_making_t *making, const char *folder, const char *input, cel_error_t *error)
{
    search_t search = {making, .glob = input[strlen(folder)] ? input + strlen(folder) : NULL};

    CEL_TRY(cel_stored_sheet_open(making->output, &search.stored, error));
    cel_status_t status = cel_folder_walk(
        &(cel_folder_walker_t){&making->context, enters, visit, &search}, folder, error);
    cel_stored_sheet_destroy(search.stored);
    if (search.passed_over > 0)
        cel_warn(&making->context, "passed-over", input,
                 "passed over %zu file%s that --also aseprite,tiled,ldtk,svg would pack",
                 search.passed_over, search.passed_over == 1 ? "" : "s");
    if (status == CEL_OK && search.found == 0)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "%s: %s", input,
                        search.glob ? "matches no file to pack"
                                    : "holds no " IMAGE_FORMATS " images to pack");
    return status;
}

/*
 * The search starts in the last folder before the first mark in the recipe's part of `path`. Marks
 * in the name of a folder that exists, such as "art [old]", make no pattern.
 */
static cel_status_t
search_glob(cel_making_t *making, const char *path, size_t mark, cel_error_t *error)
{
    char *folder = strdup(path);

    if (!folder)
        return cel_out_of_memory(error);
    for (char *end; (end = strchr(folder + mark, '/')) && strpbrk(end, CEL_GLOB_MARKS);) {
        *end = '\0';
        if (!cel_file_is_folder(folder))
            break;
        *end = '/';
        mark = (size_t)(strpbrk(end, CEL_GLOB_MARKS) - folder);
    }
    while (mark > 0 && path[mark - 1] != '/')
        mark--;
    folder[mark] = '\0';
    cel_status_t status = search_folder(making, folder, path, error);
    free(folder);
    return status;
}

static cel_status_t
add_input(cel_making_t *making, const char *input, const char *path, cel_error_t *error)
{
    const char *mark = strpbrk(input, CEL_GLOB_MARKS);

    if (mark && strlen(mark) <= strlen(path) && cel_file_exists(path, NULL) != CEL_OK)
        return search_glob(making, path, strlen(path) - strlen(mark), error);
    CEL_TRY(cel_guard_watch_path(making->context.guard, path, error));
    CEL_TRY(cel_file_exists(path, error));
    if (cel_file_is_folder(path))
        return search_folder(making, path, path, error);
    if (is_excluded(making, path, cel_filename_base(path)))
        return CEL_OK;
    if (!is_image(path))
        return add_document(making, path, "", error);
    return is_own_page(making, path)
               ? CEL_OK
               : add_file(&making->images, path, cel_filename_base(path), error);
}

static cel_status_t
check_also(const char *also, cel_error_t *error)
{
    for (size_t length; also && *also; also += length + (also[length] == ',')) {
        char word[16] = "?";
        length = strcspn(also, ",");
        if (length < sizeof word)
            *((char *)memcpy(word, also, length) + length) = '\0';
        if (strcmp(word, "gif") != 0 && !cel_search_knows(word))
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "--also: expected any of aseprite,tiled,ldtk,svg,gif, not \"%.*s\"",
                            (int)length, also);
    }
    return CEL_OK;
}

cel_status_t
cel_making_find_inputs(cel_making_t *making, cel_error_t *error)
{
    const cel_recipe_t *recipe = &making->recipe;

    CEL_TRY(check_also(recipe->also, error));
    for (const char *const *input = recipe->inputs; input && *input; input++) {
        if (recipe->given_scene.data && strcmp(*input, "-") == 0) {
            CEL_TRY(add_file(&making->scenes, *input, "", error));
            continue;
        }
        char *path = recipe->folder ? cel_filename_join(making->base, *input) : strdup(*input);
        cel_status_t status =
            path ? add_input(making, *input, path, error) : cel_out_of_memory(error);
        free(path);
        CEL_TRY(status);
    }
    return CEL_OK;
}
