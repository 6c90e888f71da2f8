/* The process and its surroundings on Linux and macOS. */
#include "base/system/system.h"

#ifndef _WIN32

#include "base/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

char **
cel_system_start_command(int *argc, char **argv) /* NOLINT(readability-non-const-parameter) */
{
    (void)argc;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

bool
cel_system_expand(const char *word, cel_name_taker_t take, void *data)
{
    return take(data, word);
}

bool
cel_system_has_terminal(void)
{
    return isatty(STDERR_FILENO);
}

void
cel_system_sleep(unsigned milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

int
cel_system_process_id(void)
{
    return getpid();
}

bool
cel_system_has_ended(int process)
{
    return kill(process, 0) != 0 && errno == ESRCH;
}

void
cel_system_run_undisturbed(void (*work)(void *data), void *data)
{
    const uint64_t before = cel_system_block_signals(UINT64_MAX);

    work(data);
    cel_system_block_signals(before);
}

void
cel_system_expect_threads(void (*forget)(void))
{
    static const char inside[] = "";
    Dl_info library;

    /* It fails for a program, which cannot be unloaded anyway. */
    if (dladdr(inside, &library))
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
    pthread_atfork(NULL, NULL, forget);
}

uint64_t
cel_system_block_signals(uint64_t signals)
{
    const size_t size = MIN(sizeof signals, sizeof(sigset_t));
    sigset_t blocked, before;

    sigemptyset(&blocked);
    memcpy(&blocked, &signals, size);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    memcpy(&signals, &before, size);
    return signals;
}

const char *
cel_system_variable(const char *name)
{
    return getenv(name);
}

int
cel_system_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

void *
cel_locale_enter(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    return plain ? uselocale(plain) : plain;
}

void
cel_locale_leave(void *previous)
{
    if (previous)
        freelocale(uselocale(previous));
}

cel_shell_t
cel_system_shell(void)
{
    return CEL_SHELL_POSIX;
}

void *
cel_system_load_library_file(const char *path, cel_error_t *error)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);

    if (!library)
        cel_error_set(error, CEL_ERROR_NOT_FOUND, "%s", dlerror());
    return library;
}

void *
cel_system_load_library(const char *stem, int major, cel_error_t *error)
{
    char name[256], path[CEL_PATH_MAX];
    void *library = NULL;

#ifdef __APPLE__
    /* Homebrew's two and MacPorts'. A bare name would be looked for in the working folder. */
    const char *prefixes[] = {"/opt/homebrew", "/usr/local", "/opt/local", getenv("CONDA_PREFIX")};
    snprintf(name, sizeof name, "lib%s.%d.dylib", stem, major);
    cel_error_set(error, CEL_ERROR_NOT_FOUND, "no %s for this processor was found", name);
#else
    const char *prefixes[] = {getenv("CONDA_PREFIX")};
    snprintf(name, sizeof name, "lib%s.so.%d", stem, major);
    library = cel_system_load_library_file(name, error);
#endif
    for (size_t i = 0; !library && i < CEL_COUNT(prefixes); i++) {
        if (!prefixes[i] || !*prefixes[i])
            continue;
        snprintf(path, sizeof path, "%s/lib/%s", prefixes[i], name);
        library = cel_system_load_library_file(path, NULL);
    }
    return library;
}

void *
cel_system_find_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

void
cel_system_narrow_path(char path[CEL_PATH_MAX]) /* NOLINT(readability-non-const-parameter) */
{
    (void)path;
}

#endif
