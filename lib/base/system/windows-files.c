/* Files and folders on Windows. */
#include "base/system/windows-text.h"

#ifdef _WIN32

#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <stdatomic.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    TICKS_IN_SECOND = 10000000,
    MAX_RETRY_MS = 1024
};

#define SECONDS_BEFORE_1970 INT64_C(11644473600)

/*
 * Whether to try a call again that has just failed. A virus scanner, a viewer or another run may
 * hold a file for a moment, during which it can be neither replaced nor removed.
 */
static bool
waits_for(const wchar_t *path, DWORD *pause)
{
    DWORD code = GetLastError(), attributes = GetFileAttributesW(path);
    bool is_lasting = attributes != INVALID_FILE_ATTRIBUTES &&
                      attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY);

    SetLastError(code);
    if ((code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) || is_lasting ||
        *pause > MAX_RETRY_MS)
        return cel_windows_fail();
    Sleep(*pause);
    *pause *= 2;
    return true;
}

/* NULL on failure. */
static HANDLE
open_handle(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    wchar_t wide[CEL_WIDE_PATH_MAX];
    HANDLE file;

    if (!cel_windows_path(path, wide)) {
        errno = errno == EILSEQ && creation == OPEN_EXISTING ? ENOENT : errno;
        return NULL;
    }
    for (DWORD pause = 1; (file = CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags,
                                              NULL)) == INVALID_HANDLE_VALUE;)
        if (GetLastError() == ERROR_SHARING_VIOLATION ? !waits_for(wide, &pause)
                                                      : !cel_windows_fail())
            return NULL;
    return file;
}

static HANDLE
open_to_examine(const char *path, DWORD flags)
{
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/* Other reparse points, such as the files of a cloud drive, are what they seem. */
static bool
is_link(HANDLE file, DWORD attributes)
{
    FILE_ATTRIBUTE_TAG_INFO tag;

    return attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static uint64_t
joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static bool
describe(HANDLE file, cel_file_info_t *info)
{
    DWORD type = GetFileType(file);
    BY_HANDLE_FILE_INFORMATION facts;

    *info = (cel_file_info_t){.kind = type == FILE_TYPE_PIPE ? CEL_FILE_PIPE : CEL_FILE_DEVICE};
    if (type != FILE_TYPE_DISK)
        return true;
    if (!GetFileInformationByHandle(file, &facts))
        return cel_windows_fail();
    int64_t ticks =
        (int64_t)joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    info->kind = is_link(file, facts.dwFileAttributes)               ? CEL_FILE_LINK
                 : facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? CEL_FILE_FOLDER
                                                                     : CEL_FILE_REGULAR;
    info->id = (cel_file_id_t){facts.dwVolumeSerialNumber,
                               joined(facts.nFileIndexHigh, facts.nFileIndexLow)};
    info->size = joined(facts.nFileSizeHigh, facts.nFileSizeLow);
    info->modified = info->changed = ticks / TICKS_IN_SECOND - SECONDS_BEFORE_1970;
    info->modified_nanoseconds = ticks % TICKS_IN_SECOND * 100;
    return true;
}

static bool
examine(const char *path, DWORD flags, cel_file_info_t *info)
{
    HANDLE file = open_to_examine(path, flags);

    if (!file)
        return false;
    bool is_known = describe(file, info);
    CloseHandle(file);
    return is_known;
}

bool
cel_system_examine(const char *path, cel_file_info_t *info)
{
    return examine(path, 0, info);
}

bool
cel_system_examine_link(const char *path, cel_file_info_t *info)
{
    return examine(path, FILE_FLAG_OPEN_REPARSE_POINT, info);
}

bool
cel_system_list(const char *folder, cel_name_taker_t take, void *data)
{
    wchar_t pattern[CEL_WIDE_PATH_MAX + 2];
    char name[3 * MAX_PATH];
    WIN32_FIND_DATAW entry;
    bool is_taken = true;

    if (!cel_windows_path(folder, pattern))
        return false;
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    HANDLE listing =
        FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    /* An empty drive does not even have a "." to find. */
    if (listing == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || cel_windows_fail();
    do {
        if (cel_windows_to_utf8(entry.cFileName, name, sizeof name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0)
            is_taken = take(data, name);
    } while (is_taken && FindNextFileW(listing, &entry));
    DWORD code = is_taken ? GetLastError() : ERROR_OUTOFMEMORY;
    FindClose(listing);
    SetLastError(code);
    return code == ERROR_NO_MORE_FILES || cel_windows_fail();
}

bool
cel_system_real_path(const char *path, char real[CEL_PATH_MAX])
{
    HANDLE file = open_to_examine(path, 0);
    wchar_t wide[CEL_WIDE_PATH_MAX], *start = wide;

    if (!file)
        return false;
    DWORD length = GetFinalPathNameByHandleW(file, wide, CEL_WIDE_PATH_MAX, VOLUME_NAME_DOS);
    CloseHandle(file);
    /* Some virtual drives cannot say, and have no links either. */
    if ((length == 0 || length >= CEL_WIDE_PATH_MAX) && !cel_windows_path(path, wide))
        return false;
    if (wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0)
        *(start += 6) = L'\\';
    else if (wcsncmp(wide, L"\\\\?\\", 4) == 0)
        start += 4;
    if (!cel_windows_to_utf8(start, real, CEL_PATH_MAX))
        return false;
    size_t size = strlen(cel_system_use_slashes(real));
    if (size > cel_system_root_length(real) && real[size - 1] == '/')
        real[size - 1] = '\0';
    return true;
}

bool
cel_system_make_folder(const char *path)
{
    wchar_t wide[CEL_WIDE_PATH_MAX];

    if (!cel_windows_path(path, wide))
        return false;
    if (CreateDirectoryW(wide, NULL))
        return true;
    cel_windows_fail();
    if (GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES)
        errno = EEXIST;
    return false;
}

bool
cel_system_remove_folder(const char *path)
{
    wchar_t wide[CEL_WIDE_PATH_MAX];

    return cel_windows_path(path, wide) && (RemoveDirectoryW(wide) || cel_windows_fail());
}

bool
cel_system_remove(const char *path)
{
    wchar_t wide[CEL_WIDE_PATH_MAX];

    if (!cel_windows_path(path, wide)) {
        errno = errno == EILSEQ ? ENOENT : errno;
        return false;
    }
    for (DWORD pause = 1; !DeleteFileW(wide);)
        if (!waits_for(wide, &pause))
            return false;
    return true;
}

bool
cel_system_replace(const char *from, const char *to)
{
    wchar_t wide_from[CEL_WIDE_PATH_MAX], wide_to[CEL_WIDE_PATH_MAX];

    if (!cel_windows_path(from, wide_from) || !cel_windows_path(to, wide_to))
        return false;
    for (DWORD pause = 1; !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);)
        if (!waits_for(wide_to, &pause))
            return false;
    return true;
}

static int
open_descriptor(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    HANDLE file = open_handle(path, access, creation, flags);
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT) : -1;

    if (file && descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

static HANDLE
handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file);
}

FILE *
cel_system_open(const char *path)
{
    int descriptor = open_descriptor(path, GENERIC_READ, OPEN_EXISTING, 0);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");

    if (!file && descriptor >= 0)
        _close(descriptor);
    return file;
}

int
cel_system_create(const char *path)
{
    return open_descriptor(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
}

int
cel_system_open_device(const char *path)
{
    return open_descriptor(path, GENERIC_WRITE, OPEN_EXISTING, 0);
}

int
cel_system_create_unnamed(const char *folder)
{
    (void)folder;
    errno = ENOTSUP;
    return -1;
}

bool
cel_system_give_name(int unnamed, const char *path)
{
    (void)unnamed;
    (void)path;
    errno = ENOTSUP;
    return false;
}

/* A new file takes its folder's permissions. */
void
cel_system_set_permissions(int file, unsigned permissions)
{
    (void)file;
    (void)permissions;
}

bool
cel_system_write(int file, const void *data, size_t size)
{
    DWORD written;

    for (size_t done = 0; done < size; done += written)
        if (!WriteFile(handle_of(file), (const char *)data + done, (DWORD)MIN(size - done, 1 << 24),
                       &written, NULL))
            return cel_windows_fail();
    return true;
}

bool
cel_system_close(int file)
{
    return _close(file) == 0;
}

const char *
cel_system_scratch_folder(void)
{
    const char *folder = cel_system_variable("TEMP");

    return folder && *folder ? folder : ".";
}

int
cel_system_create_scratch(const char *folder)
{
    static atomic_uint next_number;
    char path[CEL_PATH_MAX];
    int file;

    do {
        snprintf(path, sizeof path, "%s/celtree-%d-%u", folder, cel_system_process_id(),
                 atomic_fetch_add(&next_number, 1));
        file = open_descriptor(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                               FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    } while (file < 0 && errno == EEXIST);
    return file;
}

bool
cel_system_seek(int file, uint64_t offset)
{
    return _lseeki64(file, (int64_t)offset, SEEK_SET) >= 0;
}

void *
cel_system_map(int file, uint64_t offset, size_t size)
{
    /* Only a mapping for writing lengthens the file. The view keeps it open. */
    HANDLE mapping =
        CreateFileMappingW(handle_of(file), NULL, PAGE_READWRITE, (DWORD)((offset + size) >> 32),
                           (DWORD)(offset + size), NULL);
    void *view =
        mapping ? MapViewOfFile(mapping, FILE_MAP_READ, (DWORD)(offset >> 32), (DWORD)offset, size)
                : NULL;

    if (!view)
        cel_windows_fail();
    if (mapping)
        CloseHandle(mapping);
    return view;
}

/* Unlocking pages that are not locked takes them out of the working set. */
void
cel_system_rest_map(void *view, size_t size)
{
    VirtualUnlock(view, size);
}

void
cel_system_unmap(void *view, size_t size)
{
    (void)size;
    UnmapViewOfFile(view);
}

/* A folder cannot be locked, so the lock is a mutex that is named after it, and never shared. */
int
cel_system_lock_folder(const char *path, bool exclusive, unsigned milliseconds)
{
    cel_file_info_t folder;
    char name[64];

    (void)exclusive;
    if (!cel_system_examine(path, &folder))
        return -1;
    snprintf(name, sizeof name, "Global\\celtree-%" PRIx64 "-%" PRIx64, folder.id.device,
             folder.id.number);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (!mutex)
        return -1;
    WaitForSingleObject(mutex, milliseconds);
    return HandleToLong(mutex);
}

void
cel_system_unlock_folder(int lock)
{
    ReleaseMutex(LongToHandle(lock));
    CloseHandle(LongToHandle(lock));
}

int
cel_system_mark_folder(const char *path)
{
    (void)path;
    errno = ENOTSUP;
    return -1;
}

bool
cel_system_is_marked_by(int folder, int process)
{
    (void)folder;
    (void)process;
    return false;
}

#endif
