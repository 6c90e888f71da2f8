/* Names on Windows: UTF-16, drives, shares and backslashes. */
#include "base/system/windows-text.h"

#ifdef _WIN32

#include "base/text.h"

#include <stdlib.h>
#include <wchar.h>

char *
strndup(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);

    return copy ? memcpy(copy, text, length) : NULL;
}

static int
errno_of(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    default:
        return EIO;
    }
}

bool
cel_windows_fail(void)
{
    errno = errno_of(GetLastError());
    return false;
}

/* A name that is not UTF-8 comes from a library, or a program, that uses the local code page. */
bool
cel_windows_to_wide(const char *text, wchar_t *wide, int room)
{
    return MultiByteToWideChar(cel_is_utf8(text) ? CP_UTF8 : CP_ACP, 0, text, -1, wide, room) ||
           cel_windows_fail();
}

bool
cel_windows_to_utf8(const wchar_t *wide, char *text, int room)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL) || cel_windows_fail();
}

char *
cel_windows_copy_as_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = calloc((size_t)size + 1, 1);

    if (text)
        cel_windows_to_utf8(wide, text, size);
    return text;
}

/* Windows would take "a:b" for a stream of the file "a", and drop a step's last dot or space. */
static bool
has_plain_steps(const char *path)
{
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        bool is_dots = length <= 2 && strspn(path, ".") >= length;
        if (strcspn(path, "<>:\"|?*") < length || (!is_dots && strchr(". ", path[length - 1])))
            return false;
    }
    return true;
}

bool
cel_windows_path(const char *path, wchar_t wide[CEL_WIDE_PATH_MAX])
{
    /* A new folder must leave room for a name of 8.3 letters. */
    const DWORD longest_plain = MAX_PATH - 13;
    wchar_t given[CEL_PATH_MAX];

    if (!cel_windows_to_wide(path, given, CEL_PATH_MAX))
        return false;
    DWORD length = GetFullPathNameW(given, CEL_PATH_MAX, wide, NULL);
    if (length == 0 || length >= CEL_PATH_MAX) {
        errno = length == 0 ? ENOENT : ENAMETOOLONG;
        return false;
    }
    bool is_share = wide[0] == L'\\', is_device = is_share && wide[2] == L'.';
    size_t root = cel_system_root_length(path);
    /* "NUL" means the device, but "art/nul.png" was meant to be a file. */
    if (!has_plain_steps(path + root) || (is_device && strpbrk(path + root, "./\\"))) {
        errno = EILSEQ;
        return false;
    }
    if (length <= longest_plain || is_device || (is_share && wide[2] == L'?'))
        return true;
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(wide + wcslen(prefix), wide + is_share, length + 1 - is_share);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

bool
cel_system_is_separator(char c)
{
    return c == '/' || c == '\\';
}

size_t
cel_system_root_length(const char *path)
{
    if (cel_is_letter(path[0]) && path[1] == ':')
        return cel_system_is_separator(path[2]) ? 3 : 2;
    if (!cel_system_is_separator(path[0]) || !cel_system_is_separator(path[1]))
        return cel_system_is_separator(path[0]);
    size_t length = 2;
    for (int step = 0; step < 2; step++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

char *
cel_system_use_slashes(char *path)
{
    for (char *at = path; at && (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

/* Its names of 8.3 letters are ASCII, on a drive that has them. */
void
cel_system_narrow_path(char path[CEL_PATH_MAX])
{
    wchar_t wide[CEL_PATH_MAX];

    if (cel_is_utf8(path) && cel_count_codes(path) < strlen(path) &&
        cel_windows_to_wide(path, wide, CEL_PATH_MAX) &&
        GetShortPathNameW(wide, wide, CEL_PATH_MAX) > 0)
        cel_windows_to_utf8(wide, path, CEL_PATH_MAX);
}

#endif
