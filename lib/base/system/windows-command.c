/* What a command must do for itself on Windows: its arguments, wildcards and console. */
#include "base/system/windows-text.h"

#ifdef _WIN32

#include "base/filename.h"
#include "base/folder.h"
#include "base/glob.h"
#include "base/text.h"

#include <corecrt_startup.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

static UINT earlier_code_page;
static bool has_terminal;

/* The console outlives the command. */
static void
restore_console(void)
{
    SetConsoleOutputCP(earlier_code_page);
}

static void
prepare_streams(void)
{
    HANDLE messages = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;

    for (int stream = 0; stream < 3; stream++)
        _setmode(stream, _O_BINARY);
    /* Into a pipe or file it would be buffered. */
    setvbuf(stderr, NULL, _IONBF, 0);
    earlier_code_page = GetConsoleOutputCP();
    if (earlier_code_page && earlier_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    has_terminal = GetConsoleMode(messages, &mode) &&
                   SetConsoleMode(messages, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char **
cel_system_start_command(int *argc, char **argv)
{
    /* CommandLineToArgvW() would load the whole shell. */
    if (_configure_wide_argv(_crt_argv_unexpanded_arguments) != 0)
        return NULL;
    prepare_streams();
    *argc = __argc;
    argv = calloc((size_t)*argc + 1, sizeof *argv);
    for (int i = 0; argv && i < *argc; i++)
        if (!(argv[i] = cel_windows_copy_as_utf8(__wargv[i])))
            return NULL;
    return argv;
}

bool
cel_system_has_terminal(void)
{
    return has_terminal;
}

/* Case is ignored, and a bracket is only a bracket. The system's matching also sees 8.3 names. */
static bool
step_matches(const char *step, size_t length, const char *name)
{
    char pattern[2 * CEL_PATH_MAX], lower[CEL_PATH_MAX], *end = pattern;

    for (size_t i = 0; i < length; i++) {
        if (step[i] == '[')
            *end++ = '\\';
        *end++ = (char)cel_to_lower(step[i]);
    }
    *end = '\0';
    for (end = lower; (*end = (char)cel_to_lower(*name++));)
        end++;
    return cel_wildcard_matches(pattern, lower);
}

/* Adds what exists of `path`, whose first `done` bytes hold no wildcard. */
static bool
expand(const char *path, size_t done, cel_strings_t *found)
{
    const char *mark = strpbrk(path + done, "*?"), *step = mark;
    cel_strings_t names = {0};
    cel_file_info_t info;

    if (!mark)
        return !cel_system_examine_link(path, &info) || cel_strings_take(found, strdup(path));
    while (step > path + done && step[-1] != '/')
        step--;
    size_t length = strcspn(step, "/"), start = (size_t)(step - path);
    char *folder = strndup(path, start), next[CEL_PATH_MAX];
    bool has_memory = folder && cel_folder_list(folder, &names, NULL) != CEL_ERROR_MEMORY;
    for (size_t i = 0; has_memory && i < names.count; i++)
        if (step_matches(step, length, names.items[i]) &&
            snprintf(next, sizeof next, "%s%s%s", folder, names.items[i], step + length) <
                CEL_PATH_MAX)
            has_memory = expand(next, start + strlen(names.items[i]), found);
    cel_strings_finish(&names);
    free(folder);
    return has_memory;
}

bool
cel_system_expand(const char *word, cel_name_taker_t take, void *data)
{
    size_t root = cel_system_root_length(word);
    cel_strings_t found = {0};
    bool has_memory =
        !strpbrk(word + root, "*?") || strlen(word) >= CEL_PATH_MAX || expand(word, root, &found);

    if (found.count == 0)
        has_memory = has_memory && take(data, word);
    for (size_t i = 0; has_memory && i < found.count; i++)
        has_memory = take(data, found.items[i]);
    cel_strings_finish(&found);
    return has_memory;
}

#endif
