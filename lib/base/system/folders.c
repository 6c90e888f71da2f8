/* Where each system keeps fonts and caches. */
#include "base/system/system.h"

#include "base/memory.h"

typedef struct place {
    const char *variable; /* holds the start of the path, unless it is NULL */
    const char *rest;
} place_t;

#if defined(_WIN32)
static const place_t fonts[] = {{"WINDIR", "/Fonts"}, {"LOCALAPPDATA", "/Microsoft/Windows/Fonts"}};
static const place_t caches[] = {{"LOCALAPPDATA", ""}};
#elif defined(__APPLE__)
static const place_t fonts[] = {
    {NULL, "/System/Library/Fonts"}, {NULL, "/Library/Fonts"}, {"HOME", "/Library/Fonts"}};
static const place_t caches[] = {{"HOME", "/Library/Caches"}};
#else
static const place_t fonts[] = {{NULL, "/usr/share/fonts"},
                                {NULL, "/usr/local/share/fonts"},
                                {"HOME", "/.fonts"},
                                {"HOME", "/.local/share/fonts"},
                                {"XDG_DATA_HOME", "/fonts"}};
static const place_t caches[] = {{"XDG_CACHE_HOME", ""}, {"HOME", "/.cache"}};
#endif

static void
spell(const place_t *place, char path[CEL_PATH_MAX])
{
    const char *start = place->variable ? cel_system_variable(place->variable) : "";

    if (!start || (place->variable && !*start) ||
        snprintf(path, CEL_PATH_MAX, "%s%s", start, place->rest) >= CEL_PATH_MAX)
        *path = '\0';
    cel_system_use_slashes(path);
}

bool
cel_system_font_folder(size_t index, char path[CEL_PATH_MAX])
{
    if (index >= CEL_COUNT(fonts))
        return false;
    spell(&fonts[index], path);
    return true;
}

void
cel_system_cache_folder(char path[CEL_PATH_MAX])
{
    *path = '\0';
    for (size_t i = 0; !*path && i < CEL_COUNT(caches); i++)
        spell(&caches[i], path);
}
