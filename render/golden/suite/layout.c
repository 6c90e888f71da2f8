#include "golden/suite/layout.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "format/cocos/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *
join(const char *head, size_t head_length, const char *middle, const char *tail)
{
    cel_buffer_t text = {0};

    cel_buffer_add(&text, head, head_length);
    cel_buffer_text(&text, middle);
    cel_buffer_text(&text, tail);
    return cel_buffer_take_text(&text);
}

char *
cel_concat(const char *first, const char *second)
{
    return join(first, strlen(first), second, "");
}

char *
cel_layout_sibling(const char *path, const char *extension)
{
    return join(path, (size_t)(cel_filename_extension(path) - path), extension, "");
}

/* The length of the folder above the first `length` bytes of `path`, with its slash. */
static size_t
parent_length(const char *path, size_t length)
{
    for (length--; length > 0 && path[length - 1] != '/';)
        length--;
    return length;
}

/* Whether `name` exists in the folder that is the first `length` bytes of `path`. */
static bool
holds(const char *path, size_t length, const char *name)
{
    char whole[PATH_MAX];

    return snprintf(whole, sizeof whole, "%.*s%s", (int)length, path, name) < PATH_MAX &&
           access(whole, F_OK) == 0;
}

static void
add_steps(cel_buffer_t *folder, const char *steps)
{
    while (*steps && !folder->failed) {
        size_t length = strcspn(steps, "/");
        if (length == 2 && strncmp(steps, "..", 2) == 0 && folder->size > 1)
            cel_buffer_truncate(folder, parent_length(folder->data, folder->size));
        else if (length > 0 && strncmp(steps, ".", length) != 0)
            cel_buffer_printf(folder, "%.*s/", (int)length, steps);
        steps += length + (steps[length] == '/');
    }
}

cel_status_t
cel_layout_folder(const char *path, char **folder, cel_error_t *error)
{
    char existing[PATH_MAX], real[PATH_MAX];
    size_t length = strlen(path);
    cel_buffer_t whole = {0};

    while (length > 0 && !holds(path, length, ""))
        length = parent_length(path, length);
    snprintf(existing, sizeof existing, "%.*s", (int)length, path);
    CEL_TRY(cel_file_real_path(existing, real, error));
    cel_buffer_text(&whole, "/");
    add_steps(&whole, real);
    add_steps(&whole, path + length);
    *folder = cel_buffer_take_text(&whole);
    return *folder ? CEL_OK : cel_out_of_memory(error);
}

cel_status_t
cel_layout_file(const char *path, char **file, cel_error_t *error)
{
    char *given = cel_filename_folder(path), *folder = NULL;
    cel_status_t status =
        given ? cel_layout_folder(given, &folder, error) : cel_out_of_memory(error);

    if (status == CEL_OK) {
        *file = cel_concat(folder, cel_filename_base(path));
        status = *file ? CEL_OK : cel_out_of_memory(error);
    }
    free(given);
    free(folder);
    return status;
}

/*
 * The mirror starts at the nearest folder that holds both sides, or else at the top of the scenes'
 * repository. So it depends neither on the working folder nor on the paths that a run is given.
 */
static char *
mirror(const char *goldens, const char *folder)
{
    size_t top = strlen(folder);

    while (strncmp(goldens, folder, top) != 0 && !holds(folder, top, ".git"))
        top = parent_length(folder, top);
    return cel_concat(goldens, folder + top);
}

/* The editor would import whatever is written among a project's assets. */
static char *
beside_assets(const cocos_project_t *project, const char *folder)
{
    const char *assets = project->assets;
    size_t length = strlen(assets);
    bool is_inside = strncmp(folder, assets, length) == 0 && folder[length] == '/';
    /* A folder that is only linked into the project goes by its own name. */
    const char *below = folder + (is_inside ? length + 1 : parent_length(folder, strlen(folder)));

    return join(assets, parent_length(assets, length), CEL_GOLDEN_FOLDER "/", below);
}

char *
cel_layout_goldens(const char *goldens, const char *folder, const char *cocos_folder)
{
    cocos_project_t project;

    if (goldens)
        return mirror(goldens, folder);
    if (cocos_folder && cocos_project_find(cocos_folder, &project, NULL) == CEL_OK && project.found)
        return beside_assets(&project, folder);
    return cel_concat(folder, CEL_GOLDEN_FOLDER "/");
}

bool
cel_layout_is_cocos(const char *path)
{
    static const char *const extensions[] = {".scene", ".prefab", ".fire", NULL};

    return cel_word_index(extensions, cel_filename_extension(path)) >= 0;
}

bool
cel_layout_in_cocos_top(const char *path)
{
    size_t length = (size_t)(cel_filename_base(path) - path);

    return holds(path, length, "assets/") && holds(path, length, "settings/v2/");
}
