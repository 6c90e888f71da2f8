/* What every file may rely on, although some system's C library lacks it. */
#ifndef CEL_BASE_SYSTEM_STANDARD_H
#define CEL_BASE_SYSTEM_STANDARD_H

#include <stddef.h>

/* Room for a path and its NUL. */
enum {
    CEL_PATH_MAX = 4096
};

#ifndef MIN
#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define MAX(a, b) (((a) > (b)) ? (a) : (b))
#endif

#ifdef _WIN32
#define strndup cel_system_strndup
char *strndup(const char *text, size_t most);
#endif

#endif
