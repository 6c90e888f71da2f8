#include "destination.h"

#include "files.h"

#include <inttypes.h>
#include <stdlib.h>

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
    char *stem = cli_need(
        cel_filename_with_extension(cli_is_stream(scene) ? "stdin" : cli_base_name(scene), ""));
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
    size_t index;
} output_file_t;

static int
compare_paths(const void *first, const void *second)
{
    const output_file_t *a = first, *b = second;
    int order = strcmp(a->path, b->path);

    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static int
check_distinct(const cli_destination_t *destination, cli_words_t scenes)
{
    output_file_t *files = cli_need(calloc(scenes.count, sizeof *files));
    int code = CLI_OK;
    cel_error_t error;

    for (size_t i = 0; i < scenes.count; i++)
        files[i] = (output_file_t){cli_destination_path(destination, scenes.items[i], 0),
                                   scenes.items[i], i};
    qsort(files, scenes.count, sizeof *files, compare_paths);
    for (size_t i = 1; i < scenes.count && code == CLI_OK; i++)
        if (strcmp(files[i - 1].path, files[i].path) == 0)
            code = cli_fail("%s and %s would both be written to %s%s", files[i - 1].scene,
                            files[i].scene, files[i].path,
                            destination->kind == CLI_TO_FOLDER ? "" : "; give a folder");
    for (size_t i = 0; i < scenes.count && code == CLI_OK; i++)
        code = cli_check(cel_guard_reserve(cli_guard(), files[i].path, &error), &error);
    for (size_t i = 0; i < scenes.count; i++)
        free(files[i].path);
    free(files);
    return code;
}

static cli_destination_kind_t
kind_of_file(const cli_destination_t *destination)
{
    const cel_image_format_t *format = destination->format;
    const char *after;

    if (!format)
        return CLI_TO_STILL;
    if (destination->numbered && format->is_still && !format->is_vector &&
        find_number(destination->text, &after))
        return CLI_TO_PATTERN;
    return format->is_animated && (destination->numbered || !format->is_still) ? CLI_TO_ANIMATION
                                                                               : CLI_TO_STILL;
}

int
cli_destination_init(cli_destination_t *destination, const char *text, cli_words_t scenes,
                     bool numbered)
{
    cel_file_info_t facts;
    bool exists = cel_system_examine(text, &facts);
    const char *after;
    cel_error_t error;

    *destination = (cli_destination_t){CLI_TO_FOLDER, text, numbered, NULL};
    if (exists && facts.kind == CEL_FILE_FOLDER)
        return check_distinct(destination, scenes);
    if (cel_image_format_find(text, &destination->format, &error) != CEL_OK)
        return cli_fail("-o: %s, or a folder", error.message);
    if (destination->format &&
        (!destination->format->is_still || (find_number(text, &after) && after[0] == '.')))
        destination->numbered = true;
    if (destination->format || cli_is_stream(text) || (exists && facts.kind != CEL_FILE_REGULAR))
        destination->kind = kind_of_file(destination);
    else if (exists || !*text || cli_has_extension(text, ".json"))
        return cli_fail("-o: expected a picture, such as out.png, or a folder, not \"%s\"", text);

    if (destination->kind == CLI_TO_STILL && destination->numbered)
        return cli_fail("-o: frames need a folder, an animation such as out.gif, or a pattern such "
                        "as frames/%%04d.png");
    return check_distinct(destination, scenes);
}

/* The length of what comes before the number in the path of each frame. */
static size_t
number_offset(const cli_destination_t *destination, const char *path)
{
    const char *after;

    return (size_t)(destination->kind == CLI_TO_PATTERN
                        ? find_number(destination->text, &after) - destination->text
                        : strrchr(path, '-') + 1 - path);
}

void
cli_destination_warn_of_stale(const cli_destination_t *destination, const char *scene,
                              uint64_t count)
{
    char *start = cli_destination_path(destination, scene, 0);
    start[number_offset(destination, start)] = '\0';
    char *folder = cli_beside(start, ".");
    const char *prefix = cli_base_name(start);
    cli_words_t names = {0};
    uint64_t stale = 0, first = UINT64_MAX;

    cli_list_folder(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *entry = names.items[i];
        if (strncmp(entry, prefix, strlen(prefix)) != 0)
            continue;
        uint64_t number = strtoull(entry + strlen(prefix), NULL, 10);
        char *path = cli_destination_path(destination, scene, number);
        const char *name = path + (prefix - start);
        size_t length = strcspn(name, "/");
        if (number >= count && strncmp(name, entry, length) == 0 && !entry[length] &&
            cli_has_content(path)) {
            stale++;
            first = number < first ? number : first;
        }
        free(path);
    }
    if (stale > 0) {
        char *path = cli_destination_path(destination, scene, first);
        cli_warnf("%s: is past the clip's last frame, %" PRIu64 "; an earlier run has left %" PRIu64
                  " stale frame%s",
                  path, count - 1, stale, stale == 1 ? "" : "s");
        free(path);
    }
    cli_words_finish(&names);
    free(folder);
    free(start);
}
