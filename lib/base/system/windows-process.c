/* The process and its surroundings on Windows. */
#include "base/system/windows-text.h"

#ifdef _WIN32

#include "base/filename.h"
#include "base/map.h"
#include "base/memory.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    MAX_VARIABLE_LENGTH = 32767,
    MAX_IMPORT_DEPTH = 3
};

/* Node.js unloads an addon with the worker that loaded it, which our threads may outlive. */
__attribute__((constructor)) static void
stay_loaded(void)
{
    static const wchar_t inside[] = L"";
    HMODULE module;

    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       inside, &module);
}

void
cel_system_expect_threads(void (*forget)(void))
{
    (void)forget;
}

uint64_t
cel_system_block_signals(uint64_t signals)
{
    return signals;
}

void
cel_system_sleep(unsigned milliseconds)
{
    Sleep(milliseconds);
}

int
cel_system_process_id(void)
{
    return (int)GetCurrentProcessId();
}

bool
cel_system_has_ended(int process)
{
    HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)process);

    if (!handle)
        return GetLastError() == ERROR_INVALID_PARAMETER;
    bool has_ended = WaitForSingleObject(handle, 0) == WAIT_OBJECT_0;
    CloseHandle(handle);
    return has_ended;
}

static SRWLOCK undisturbed = SRWLOCK_INIT;

/* Ctrl+C is handled on a thread of its own, which waits here before the next handler acts. */
static BOOL WINAPI
wait_for_work(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&undisturbed);
    ReleaseSRWLockExclusive(&undisturbed);
    return FALSE;
}

void
cel_system_run_undisturbed(void (*work)(void *data), void *data)
{
    SetConsoleCtrlHandler(wait_for_work, TRUE);
    AcquireSRWLockShared(&undisturbed);
    work(data);
    ReleaseSRWLockShared(&undisturbed);
    SetConsoleCtrlHandler(wait_for_work, FALSE);
}

/* getenv() is not UTF-8, and misses what Node.js sets. Each value is converted once, and kept. */
const char *
cel_system_variable(const char *name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static wchar_t wide[MAX_VARIABLE_LENGTH + 1];
    static cel_map_t values;
    wchar_t wide_name[MAX_PATH];
    char *value = NULL;

    if (!cel_windows_to_wide(name, wide_name, MAX_PATH) ||
        GetEnvironmentVariableW(wide_name, NULL, 0) == 0)
        return NULL;
    pthread_mutex_lock(&lock);
    DWORD length = GetEnvironmentVariableW(wide_name, wide, MAX_VARIABLE_LENGTH + 1);
    if (length <= MAX_VARIABLE_LENGTH) {
        size_t size = (length + 1) * sizeof *wide;
        wide[length] = L'\0';
        value = cel_map_get(&values, wide, size);
        if (!value && (value = cel_windows_copy_as_utf8(wide)))
            cel_map_put(&values, wide, size, value);
    }
    pthread_mutex_unlock(&lock);
    return value;
}

int
cel_system_core_count(void)
{
    DWORD_PTR allowed = 0, all;

    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

typedef struct saved_locale {
    int scope;
    char name[];
} saved_locale_t;

/* Switching is slow here, and few programs need it. */
void *
cel_locale_enter(void)
{
    if (strcmp(localeconv()->decimal_point, ".") == 0)
        return NULL;
    const char *name = setlocale(LC_NUMERIC, NULL);
    saved_locale_t *saved = malloc(sizeof *saved + strlen(name) + 1);
    if (saved) {
        memcpy(saved->name, name, strlen(name) + 1);
        saved->scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
        setlocale(LC_NUMERIC, "C");
    }
    return saved;
}

void
cel_locale_leave(void *previous)
{
    saved_locale_t *saved = previous;

    if (!saved)
        return;
    setlocale(LC_NUMERIC, saved->name);
    _configthreadlocale(saved->scope);
    free(saved);
}

cel_shell_t
cel_system_shell(void)
{
    /* Git Bash and MSYS2 set it. */
    return cel_system_variable("MSYSTEM") ? CEL_SHELL_POSIX : CEL_SHELL_WINDOWS;
}

/* What the library needs is looked for beside it. */
void *
cel_system_load_library_file(const char *path, cel_error_t *error)
{
    wchar_t wide[CEL_WIDE_PATH_MAX];
    HMODULE library =
        cel_windows_path(path, wide)
            ? LoadLibraryExW(wide, NULL,
                             LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
            : NULL;

    if (!library)
        cel_error_set(error, CEL_ERROR_NOT_FOUND, "%s: cannot be loaded (error %lu)", path,
                      GetLastError());
    return library;
}

/* `folders` are separated by semicolons, and may be NULL. */
static void *
load_from(const char *folders, const char *stem, int major, cel_error_t *error)
{
    /* As MinGW and Visual C++ name it. */
    static const char *const prefixes[] = {"lib", ""};
    char path[CEL_PATH_MAX];
    cel_file_info_t info;
    void *library = NULL;

    for (size_t length; folders && *folders; folders += length + (folders[length] == ';')) {
        length = strcspn(folders, ";");
        for (size_t i = 0; !library && i < 2 && cel_system_root_length(folders) > 0; i++) {
            snprintf(path, sizeof path, "%.*s/%s%s-%d.dll", (int)length, folders, prefixes[i], stem,
                     major);
            if (cel_system_examine(path, &info))
                library = cel_system_load_library_file(path, error);
        }
    }
    return library;
}

/* The system's own search would take a library from the working folder. */
void *
cel_system_load_library(const char *stem, int major, cel_error_t *error)
{
    wchar_t program[CEL_PATH_MAX] = L"";
    char beside[CEL_PATH_MAX] = "";
    const char *places[] = {beside, cel_system_variable("PATH"),
                            "C:/msys64/ucrt64/bin;C:/msys64/clang64/bin;C:/msys64/mingw64/bin"};
    void *library = NULL;

    GetModuleFileNameW(NULL, program, CEL_PATH_MAX);
    if (cel_windows_to_utf8(program, beside, sizeof beside))
        beside[cel_filename_base(beside) - beside] = '\0';
    cel_error_set(error, CEL_ERROR_NOT_FOUND, "no folder in PATH has lib%s-%d.dll or %s-%d.dll",
                  stem, major, stem, major);
    for (size_t i = 0; !library && i < CEL_COUNT(places); i++)
        library = load_from(places[i], stem, major, error);
    return library;
}

/* A module's handle is the address of its headers, which lead to the names of its imports. */
static FARPROC
find_in(HMODULE library, const char *name, int depth)
{
    const char *base = (const char *)library;
    const IMAGE_NT_HEADERS *headers =
        (const void *)(base + ((const IMAGE_DOS_HEADER *)library)->e_lfanew);
    DWORD imports =
        headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    FARPROC found = NULL;

    if (depth == 0)
        return GetProcAddress(library, name);
    for (const IMAGE_IMPORT_DESCRIPTOR *import = (const void *)(base + imports);
         imports && import->Name && !found; import++) {
        HMODULE needed = GetModuleHandleA(base + import->Name);
        found = needed ? find_in(needed, name, depth - 1) : NULL;
    }
    return found;
}

void *
cel_system_find_symbol(void *library, const char *name)
{
    FARPROC found = NULL;
    void *address;

    for (int depth = 0; !found && depth <= MAX_IMPORT_DEPTH; depth++)
        found = find_in(library, name, depth);
    memcpy(&address, &found, sizeof address);
    return address;
}

#endif
