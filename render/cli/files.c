#include "files.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

bool
cli_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);

    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

char *
cli_beside(const char *path, const char *name)
{
    return cli_format("%.*s%s", *name == '/' ? 0 : (int)(basename(path) - path), path, name);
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
cli_is_folder(const char *path)
{
    struct stat facts;

    return !cli_is_stream(path) && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool
cli_is_same_file(const char *first, const char *second)
{
    struct stat a, b;

    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool
cli_has_content(const char *path)
{
    struct stat facts;

    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0;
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
by_name(const FTSENT **first, const FTSENT **second)
{
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

/* Hidden files include the "._name.png" that macOS leaves in archives. */
static bool
is_passed_over(const FTSENT *entry, const cli_walker_t *walker)
{
    return entry->fts_level > FTS_ROOTLEVEL &&
           (entry->fts_name[0] == '.' || (entry->fts_info == FTS_D && walker->enters &&
                                          !walker->enters(walker->data, entry->fts_path)));
}

static int
visit_entry(const FTSENT *entry, const char *top, const cli_walker_t *walker)
{
    const char *path = entry->fts_path;
    int kind = entry->fts_info;

    if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
        return cli_fail("%s: %s", path, strerror(entry->fts_errno));
    if (!is_image(path) || (!walker->takes_gif && cli_has_extension(path, ".gif")) ||
        (kind != FTS_F && kind != FTS_SLNONE && kind != FTS_DEFAULT))
        return CLI_OK;
    const char *name = path + strlen(top);
    return walker->visit(walker->data, path, name + strspn(name, "/"));
}

int
cli_walk_images(const char *top, const cli_walker_t *walker)
{
    FTS *tree = fts_open((char *[]){(char *)top, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    int code = CLI_OK;

    if (!tree)
        return cli_fail("%s: %s", top, strerror(errno));
    for (FTSENT *entry; code == CLI_OK && (entry = fts_read(tree));) {
        if (is_passed_over(entry, walker))
            fts_set(tree, entry, FTS_SKIP);
        else
            code = visit_entry(entry, top, walker);
    }
    fts_close(tree);
    return code;
}
