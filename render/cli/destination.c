#include "cli/destination.h"

#include "cli/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Finds "%d" or "%04d". Any other percent sign is only a character. */
static const char *
find_number(const char *text, const char **after)
{
    for (const char *percent = strchr(text, '%'); percent; percent = strchr(percent + 1, '%')) {
        size_t digits = strspn(percent + 1, "0123456789");
        *after = percent + 2 + digits;
        if (digits <= 3 && percent[1 + digits] == 'd')
            return percent;
    }
    return NULL;
}

char *
cli_destination_path(const cli_destination_t *destination, const char *scene, uint64_t frame)
{
    const char *text = destination->text, *after = NULL,
               *percent = destination->kind == CLI_TO_PATTERN ? find_number(text, &after) : NULL;

    if (percent)
        return cli_format("%.*s%0*" PRIu64 "%s", (int)(percent - text), text,
                          (int)strtol(percent + 1, NULL, 10), frame, after);
    if (destination->kind != CLI_TO_FOLDER)
        return cli_format("%s", text);
    char *stem = cli_with_extension(cli_is_stream(scene) ? "stdin" : basename(scene), "");
    const char *slash = cli_has_extension(text, "/") ? "" : "/";
    char *path = destination->numbered
                     ? cli_format("%s%s%s-%04" PRIu64 ".png", text, slash, stem, frame)
                     : cli_format("%s%s%s.png", text, slash, stem);
    free(stem);
    return path;
}

typedef struct output_file {
    char *path;
    const char *scene;
} output_file_t;

static int
compare_paths(const void *first, const void *second)
{
    return strcmp(((const output_file_t *)first)->path, ((const output_file_t *)second)->path);
}

static int
check_distinct(const cli_destination_t *destination, cli_words_t scenes)
{
    output_file_t *files = cli_need(calloc(scenes.count, sizeof *files));
    int code = CLI_OK;

    for (size_t i = 0; i < scenes.count; i++)
        files[i] =
            (output_file_t){cli_destination_path(destination, scenes.items[i], 0), scenes.items[i]};
    qsort(files, scenes.count, sizeof *files, compare_paths);
    for (size_t i = 1; i < scenes.count && code == CLI_OK; i++)
        if (compare_paths(&files[i - 1], &files[i]) == 0)
            code = cli_fail("%s and %s would both be written to %s%s", files[i - 1].scene,
                            files[i].scene, files[i].path,
                            destination->kind == CLI_TO_FOLDER ? "" : "; give a folder");
    for (size_t i = 0; i < scenes.count; i++)
        free(files[i].path);
    free(files);
    return code;
}

static bool
names_other_format(const char *text)
{
    static const char *const extensions[] = {".jpg", ".jpeg", ".webp", ".gif", ".bmp",
                                             ".svg", ".pdf",  ".json", ".mp4", NULL};

    for (const char *const *extension = extensions; *extension; extension++)
        if (cli_has_extension(text, *extension))
            return true;
    return false;
}

int
cli_destination_init(cli_destination_t *destination, const char *text, cli_words_t scenes,
                     bool numbered)
{
    struct stat facts;
    bool exists = stat(text, &facts) == 0;
    const char *after;

    *destination = (cli_destination_t){CLI_TO_FOLDER, text, numbered};
    if (exists && S_ISDIR(facts.st_mode))
        return check_distinct(destination, scenes);
    if (cli_has_extension(text, ".apng"))
        destination->kind = CLI_TO_APNG;
    else if (cli_has_extension(text, ".png") && numbered && find_number(text, &after))
        destination->kind = CLI_TO_PATTERN;
    else if (cli_has_extension(text, ".png") || strcmp(text, "-") == 0 ||
             (exists && !S_ISREG(facts.st_mode)))
        destination->kind = CLI_TO_PNG;
    else if (exists || !*text || names_other_format(text))
        return cli_fail("-o: expected a .png, an .apng or a folder, not \"%s\"", text);

    if (destination->kind == CLI_TO_PNG && numbered)
        return cli_fail(
            "-o: frames need a folder, an .apng, or a pattern such as frames/%%04d.png");
    if (destination->kind == CLI_TO_PNG && find_number(text, &after) && after[0] == '.')
        return cli_fail("-o: a pattern for frame numbers needs --fps");
    if (destination->kind == CLI_TO_APNG && !numbered)
        return cli_fail("-o: an .apng needs --fps");
    return check_distinct(destination, scenes);
}
