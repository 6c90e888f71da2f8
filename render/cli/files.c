#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

bool
cli_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);

    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

const char *
cli_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

char *
cli_beside(const char *path, const char *name)
{
    return cli_format("%.*s%s",
                      cel_system_root_length(name) > 0 ? 0 : (int)(cli_base_name(path) - path),
                      path, name);
}

static bool
is_image(const char *path)
{
    const cel_readable_format_t *format = cel_readable_format_for_name(path);

    return format && !format->is_vector;
}

bool
cli_is_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

bool
cli_exists(const char *path)
{
    cel_file_info_t facts;

    return cel_system_examine(path, &facts);
}

bool
cli_is_folder(const char *path)
{
    cel_file_info_t facts;

    return !cli_is_stream(path) && cel_system_examine(path, &facts) &&
           facts.kind == CEL_FILE_FOLDER;
}

bool
cli_is_same_file(const char *first, const char *second)
{
    cel_file_info_t a, b;

    return cel_system_examine(first, &a) && cel_system_examine(second, &b) &&
           a.id.device == b.id.device && a.id.number == b.id.number;
}

bool
cli_has_content(const char *path)
{
    cel_file_info_t facts;

    return cel_system_examine(path, &facts) && facts.kind == CEL_FILE_REGULAR && facts.size > 0;
}

const char *
cli_optional_format(size_t index)
{
    const char *name = cel_scene_format_at(index);

    return !name || cel_search_knows(name) ? name : "";
}

const char *
cli_also_help(void)
{
    static char help[sizeof(cli_list_t) + 32];

    snprintf(help, sizeof help, "in folders, also take %s files",
             cli_list(&(cli_list_t){0}, cli_optional_format, ", ", " or "));
    return help;
}

const char *
cli_parse_also(const char *text, void *string)
{
    static char expected[sizeof(cli_list_t) + 32];

    *(const char **)string = text;
    snprintf(expected, sizeof expected, "any of %s",
             cli_list(&(cli_list_t){0}, cli_optional_format, ",", ","));
    return cel_search_knows(text) ? NULL : expected;
}

static int
by_name(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

bool
cli_list_folder(const char *path, cli_words_t *names)
{
    if (!cel_system_list(path, cli_words_add_copy, names))
        return false;
    if (names->count > 1)
        qsort(names->items, names->count, sizeof *names->items, by_name);
    return true;
}

void
cli_words_finish(cli_words_t *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
}

/* A folder that is being walked, and those that it was reached through. */
typedef struct trail {
    const char *path;
    const struct trail *above;
    size_t top_length;
} trail_t;

static int walk(const trail_t *trail, const cli_walker_t *walker);

static int
visit_entry(const trail_t *trail, const char *path, const cli_walker_t *walker)
{
    const char *name = path + trail->top_length;
    cel_file_info_t facts;

    /* A broken link is for the visitor to judge. */
    if (!cel_system_examine(path, &facts) && !cel_system_examine_link(path, &facts))
        return cli_fail("%s: %s", path, strerror(errno));
    if (facts.kind != CEL_FILE_FOLDER)
        return is_image(path) && (walker->takes_gif || !cli_has_extension(path, ".gif"))
                   ? walker->visit(walker->data, path, name + strspn(name, "/"))
                   : CLI_OK;
    for (const trail_t *above = trail; above; above = above->above)
        if (cli_is_same_file(above->path, path))
            return CLI_OK;
    return !walker->enters || walker->enters(walker->data, path)
               ? walk(&(trail_t){path, trail, trail->top_length}, walker)
               : CLI_OK;
}

static int
walk(const trail_t *trail, const cli_walker_t *walker)
{
    const char *slash = cli_has_extension(trail->path, "/") ? "" : "/";
    cli_words_t names = {0};
    int code = cli_list_folder(trail->path, &names)
                   ? CLI_OK
                   : cli_fail("%s: %s", trail->path, strerror(errno));

    for (size_t i = 0; code == CLI_OK && i < names.count; i++) {
        /* Hidden files include the "._name.png" that macOS leaves in archives. */
        if (names.items[i][0] == '.')
            continue;
        char *path = cli_format("%s%s%s", trail->path, slash, names.items[i]);
        code = visit_entry(trail, path, walker);
        free(path);
    }
    cli_words_finish(&names);
    return code;
}

int
cli_walk_images(const char *top, const cli_walker_t *walker)
{
    return walk(&(trail_t){top, NULL, strlen(top)}, walker);
}
