/* Each piece of a pattern moves on the set of places in the path that have been reached. */
#include "base/glob.h"

typedef struct places {
    const char *path;
    size_t length;
    bool reached[CEL_GLOB_LONGEST + 1];
} places_t;

static bool
is_in_class(const char *start, const char *end, char c)
{
    bool is_negated = *start == '!' || *start == '^', is_in = false;

    for (const char *at = start + is_negated; at < end; at++) {
        char low = *at;
        at += at + 2 < end && at[1] == '-' ? 2 : 0;
        is_in |= c >= low && c <= *at;
    }
    return is_in != is_negated;
}

/* Takes one character that is `piece`, or is in the class that ends at `class_end`. */
static void
take_one(places_t *places, const char *piece, const char *class_end)
{
    const char *path = places->path;
    bool *reached = places->reached, is_wild = class_end || *piece == '?';

    for (size_t i = places->length; i > 0; i--) {
        char c = path[i - 1];
        reached[i] = reached[i - 1] &&
                     (is_wild ? c != '/' && (!class_end || is_in_class(piece + 1, class_end, c))
                              : c == *piece);
    }
    reached[0] = false;
    /* A character of UTF-8 may have more bytes. */
    for (size_t i = 1; is_wild && i < places->length; i++) {
        if (reached[i] && (path[i] & 0xc0) == 0x80) {
            reached[i] = false;
            reached[i + 1] = true;
        }
    }
}

static void
take_many(places_t *places, bool crosses, bool ends_step)
{
    bool is_open = false;

    for (size_t i = 0; i < places->length; i++) {
        is_open = (is_open || places->reached[i]) && (crosses || places->path[i] != '/');
        places->reached[i + 1] |= is_open && (!ends_step || places->path[i] == '/');
    }
}

static void take_all(places_t *places, const char *glob, const char *end);

/* Words hold no braces, so this nests only once. */
static void
take_any_word(places_t *places, const char *start, const char *end)
{
    const places_t before = *places;

    memset(places->reached, 0, places->length + 1);
    for (const char *stop; start <= end; start = stop + 1) {
        places_t after = before;
        stop = start + strcspn(start, ",}");
        take_all(&after, start, stop);
        for (size_t i = 0; i <= places->length; i++)
            places->reached[i] |= after.reached[i];
    }
}

static void
take_all(places_t *places, const char *glob, const char *end)
{
    while (glob < end) {
        const char *close = *glob == '[' || *glob == '{'
                                ? memchr(glob, *glob == '[' ? ']' : '}', (size_t)(end - glob))
                                : NULL;
        if (*glob == '*') {
            bool crosses = glob + 1 < end && glob[1] == '*',
                 ends_step = crosses && glob + 2 < end && glob[2] == '/';
            take_many(places, crosses, ends_step);
            glob += crosses + ends_step;
        } else if (close && *glob == '{') {
            take_any_word(places, glob + 1, close);
        } else {
            take_one(places, glob, close);
        }
        glob = (close ? close : glob) + 1;
    }
}

static bool
match(const char *glob, size_t size, const char *path, bool at_any_depth, bool takes_folders)
{
    places_t places;

    places.path = path;
    places.length = strlen(path);
    if (places.length > CEL_GLOB_LONGEST)
        return false;
    for (size_t i = 0; i <= places.length; i++)
        places.reached[i] = i == 0 || (at_any_depth && path[i - 1] == '/');
    take_all(&places, glob, glob + size);
    for (size_t i = 0; takes_folders && i < places.length; i++)
        if (places.reached[i] && path[i] == '/')
            return true;
    return places.reached[places.length];
}

bool
cel_glob_matches(const char *glob, const char *path)
{
    return match(glob, strlen(glob), path, false, false);
}

bool
cel_glob_selects(const char *glob, const char *path)
{
    /* A name may itself hold the marks of a pattern. */
    if (strcmp(glob, path) == 0)
        return true;
    bool is_anchored = strncmp(glob, "./", 2) == 0;
    glob += is_anchored ? 2 : 0;
    size_t size = strlen(glob);
    size -= size > 0 && glob[size - 1] == '/';
    return match(glob, size, path, !is_anchored && !memchr(glob, '/', size), true);
}
