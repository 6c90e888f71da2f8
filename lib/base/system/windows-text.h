/* What the files for Windows share: its wide names and its errors. */
#ifndef CEL_BASE_SYSTEM_WINDOWS_TEXT_H
#define CEL_BASE_SYSTEM_WINDOWS_TEXT_H

#include "base/system/system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <windows.h>

/* Room for a path with the prefix that lifts the limit of 260 characters. */
enum {
    CEL_WIDE_PATH_MAX = CEL_PATH_MAX + 8
};

/* Sets errno from GetLastError(), and returns false. */
bool cel_windows_fail(void);

/* `path` as an absolute path for the system's calls, however long it is. EILSEQ: no file can have
 * it. */
bool cel_windows_path(const char *path, wchar_t wide[CEL_WIDE_PATH_MAX]);

bool cel_windows_to_wide(const char *text, wchar_t *wide, int room);
bool cel_windows_to_utf8(const wchar_t *wide, char *text, int room);

/* A string to free(). */
char *cel_windows_copy_as_utf8(const wchar_t *wide);

#endif

#endif
