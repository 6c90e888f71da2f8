/*
 * All that differs between Linux, macOS and Windows. Each file here compiles to nothing on the
 * systems that it is not for. Names are UTF-8, and paths that come back use slashes. A function
 * that returns false, NULL or -1 has set errno.
 */
#ifndef CEL_BASE_SYSTEM_SYSTEM_H
#define CEL_BASE_SYSTEM_SYSTEM_H

#include "base/error.h"
#include "base/system/command.h"

#include <stdio.h>

/* Paths and folders. */

bool cel_system_is_separator(char c);

/* The absolute path of something that exists, without links or dots. */
bool cel_system_real_path(const char *path, char real[CEL_PATH_MAX]);

bool cel_system_make_folder(const char *path);
bool cel_system_remove_folder(const char *path);
bool cel_system_remove(const char *path);

/* Gives `from` the name `to`. A reader of `to` sees the old file or the new one. */
bool cel_system_replace(const char *from, const char *to);

/* Files, by their descriptors. No child process inherits one. */

/* For reading bytes. */
FILE *cel_system_open(const char *path);

/* For writing. It fails with EEXIST if the name is taken. */
int cel_system_create(const char *path);

/* For writing to a pipe or device. */
int cel_system_open_device(const char *path);

/* A file that vanishes unless it is given a name, where the file system has such files. */
int cel_system_create_unnamed(const char *folder);
bool cel_system_give_name(int unnamed, const char *path);

void cel_system_set_permissions(int file, unsigned permissions);
bool cel_system_write(int file, const void *data, size_t size);
bool cel_system_close(int file);

/* A private file in `folder` that vanishes when it is closed. */
int cel_system_create_scratch(const char *folder);
const char *cel_system_scratch_folder(void);
bool cel_system_seek(int file, uint64_t offset);

/* A view for reading, which may reach past the file's end. `offset` is a multiple of 64 KB. */
void *cel_system_map(int file, uint64_t offset, size_t size);

/* Lets the system take back the memory in which a view was read. */
void cel_system_rest_map(void *view, size_t size);
void cel_system_unmap(void *view, size_t size);

/* Processes that share a folder. */

/*
 * Waits up to `milliseconds` for other threads and processes, leaving no file behind. The same
 * thread must unlock what this returns, unless that is -1.
 */
int cel_system_lock_folder(const char *path, bool exclusive, unsigned milliseconds);
void cel_system_unlock_folder(int lock);

int cel_system_process_id(void);
bool cel_system_has_ended(int process);

/*
 * Marks this process as writing in a folder until the descriptor is closed, if the system has a
 * mark that can be seen from another container.
 */
int cel_system_mark_folder(const char *path);
bool cel_system_is_marked_by(int folder, int process);

/* Calls `work`. A signal that can wait for it does. */
void cel_system_run_undisturbed(void (*work)(void *data), void *data);

/* Threads that outlive the call which starts them. */

/* Keeps this code loaded from now on. A forked child, which has none of them, calls `forget`. */
void cel_system_expect_threads(void (*forget)(void));

/* Sets the signals that this thread blocks, a bit for each, and gives those that it did. */
uint64_t cel_system_block_signals(uint64_t signals);

/* The process and its surroundings. */

/* A variable of the environment, or NULL. */
const char *cel_system_variable(const char *name);

/* The cores that this process may use. */
int cel_system_core_count(void);

/* Whether the processor has x86's AVX2 and BMI2, and the system supports them. */
bool cel_system_has_avx2(void);

/* Likewise AVX-512, with VBMI2, which marks the processors that run it without slowing down. */
bool cel_system_has_avx512(void);

/* Switches this thread to numbers as C writes them, until cel_locale_leave() gets the result. */
void *cel_locale_enter(void);
void cel_locale_leave(void *previous);

typedef enum cel_shell {
    CEL_SHELL_POSIX,
    CEL_SHELL_WINDOWS
} cel_shell_t;

/* The quoting that suits a command which the user will paste. */
cel_shell_t cel_system_shell(void);

/* Libraries, which are never unloaded. `error` may be written even on success. */

/* For ("rsvg-2", 2), librsvg-2.so.2 or what this system calls it, from where it is usually put. */
void *cel_system_load_library(const char *stem, int major, cel_error_t *error);
void *cel_system_load_library_file(const char *path, cel_error_t *error);

/* It searches the libraries that `library` needs, too. */
void *cel_system_find_symbol(void *library, const char *name);

/* How to get librsvg here, as a sentence without its full stop. */
const char *cel_system_librsvg_advice(void);

/* Fonts. */

/* The assembler's directive for constant data. */
#if defined(_WIN32)
#define CEL_READ_ONLY_SECTION ".section .rdata,\"dr\""
#elif defined(__APPLE__)
#define CEL_READ_ONLY_SECTION ".const_data"
#else
#define CEL_READ_ONLY_SECTION ".section .rodata"
#endif

/*
 * The machine's and the user's font folders, which need not exist; false past the last. One that
 * this user cannot have is "".
 */
bool cel_system_font_folder(size_t index, char path[CEL_PATH_MAX]);

/* The user's folder for caches, or "". */
void cel_system_cache_folder(char path[CEL_PATH_MAX]);

/* Where libraries do not take names in UTF-8, respells an existing path in ASCII if it can. */
void cel_system_narrow_path(char path[CEL_PATH_MAX]);

#endif
