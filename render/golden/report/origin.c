#include "golden/report/origin.h"

#include "base/buffer.h"
#include "base/filename.h"
#include "base/map.h"
#include "base/system/system.h"

#include <stdlib.h>

enum {
    FIRST_PATH = 2 /* after "celtree" and the verb */
};

static bool
starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The length of the repository's top in `path`, or 0. */
static size_t
repository_length(const char *path)
{
    size_t length = (size_t)(cel_filename_base(path) - path);

    while (length > 0 && !cel_filename_holds(path, length, ".git"))
        length = cel_filename_parent_length(path, length);
    return length;
}

/* A submodule's scenes are named from the repository that the run was started in. */
static cel_status_t
find_root(cel_origin_t *origin, const char *first_path, cel_error_t *error)
{
    size_t around_run = repository_length(origin->working);
    char *scenes;

    CEL_TRY(cel_filename_absolute_folder(first_path, &scenes, error));
    size_t around_scenes = repository_length(scenes);
    if (around_run > 0 && (!around_scenes || strncmp(scenes, origin->working, around_run) == 0))
        origin->root = strndup(origin->working, around_run);
    else
        origin->root = around_scenes > 0 ? strndup(scenes, around_scenes) : strdup(origin->working);
    free(scenes);
    return origin->root ? CEL_OK : cel_out_of_memory(error);
}

static bool
is_relative(const char *path)
{
    return cel_system_root_length(path) == 0;
}

/* A link keeps its name, since what it leads to may lie elsewhere on another machine. */
static char *
absolute_of(const cel_origin_t *origin, const char *path)
{
    char *whole = cel_filename_append(is_relative(path) ? origin->working : "", path),
         *absolute = NULL;
    const char *base = cel_filename_base(path);

    if (whole && (!*base || strcmp(base, ".") == 0 || strcmp(base, "..") == 0))
        cel_filename_absolute_folder(whole, &absolute, NULL);
    else if (whole && cel_filename_absolute(whole, &absolute, NULL) == CEL_ERROR_IO)
        return whole;
    free(whole);
    return absolute;
}

char *
cel_origin_path(const cel_origin_t *origin, const char *path)
{
    if (!origin->root || (is_relative(path) && strcmp(origin->root, origin->working) == 0))
        return cel_system_use_slashes(strdup(path));
    char *absolute = absolute_of(origin, path);
    size_t top = strlen(origin->root) - strlen("/");
    if (!absolute || strncmp(absolute, origin->root, top) != 0 || !strchr("/", absolute[top]))
        return absolute;
    const char *inside = absolute + top + (absolute[top] == '/');
    char *relative = strdup(*inside ? inside : ".");
    free(absolute);
    return relative;
}

bool
cel_word_is_option(const char *word, const char *name)
{
    size_t length = strcspn(word, "=");

    return length > strlen("--") && strncmp(word, name, length) == 0;
}

static bool
takes_path(const char *word)
{
    return cel_word_is_option(word, "--goldens") || cel_word_is_option(word, "--root");
}

/* `word` with what follows its first `start` bytes named from the root. */
static char *
moved_word(const cel_origin_t *origin, const char *word, size_t start)
{
    char *path = cel_origin_path(origin, word + start);
    cel_buffer_t moved = {0};

    if (!path)
        return NULL;
    cel_buffer_printf(&moved, "%.*s%s%s", (int)start, word, *path == '-' ? "./" : "", path);
    free(path);
    return cel_buffer_take_text(&moved);
}

static bool
move_command(cel_origin_t *origin, char *const *command, size_t count, bool is_ours)
{
    bool has_options = false;

    for (size_t i = 0; i < count; i++) {
        const char *word = command[i], *equals = strchr(word, '=');
        has_options |= starts_with(word, "--");
        if (!CEL_RESERVE(origin->command, 1))
            return false;
        char **moved = &origin->command.items[origin->command.count++];
        bool may_be_path = is_ours && i >= FIRST_PATH;
        if (may_be_path &&
            (!has_options || (takes_path(command[i - 1]) && !strchr(command[i - 1], '='))))
            *moved = moved_word(origin, word, 0);
        else if (may_be_path && equals && takes_path(word))
            *moved = moved_word(origin, word, (size_t)(equals + 1 - word));
        else
            *moved = strdup(word);
        if (!*moved)
            return false;
        origin->renames_shots |= strcmp(*moved, word) != 0;
    }
    return true;
}

cel_status_t
cel_origin_init(cel_origin_t *origin, char *const *command, size_t count, cel_error_t *error)
{
    bool is_ours = count > FIRST_PATH && strcmp(command[0], "celtree") == 0;

    CEL_TRY(cel_filename_absolute_folder("", &origin->working, error));
    CEL_TRY(find_root(origin, is_ours ? command[FIRST_PATH] : "", error));
    return move_command(origin, command, count, is_ours) ? CEL_OK : cel_out_of_memory(error);
}

void
cel_origin_note(cel_origin_t *origin, const char *golden, const char *digest)
{
    /* The folders above differ between machines, and the command names them. */
    const char *name = cel_filename_base(golden);
    const uint64_t parts[] = {origin->plan, cel_hash(name, strlen(name)),
                              cel_hash(digest, strlen(digest))};

    origin->plan = cel_hash(parts, sizeof parts);
}

void
cel_origin_finish(cel_origin_t *origin)
{
    for (size_t i = 0; i < origin->command.count; i++)
        free(origin->command.items[i]);
    free(origin->command.items);
    free(origin->root);
    free(origin->working);
    json_decref(origin->inputs);
    json_decref(origin->borrowed);
}
