/*
 * Patterns for paths. "*", "?" and "[a-z]" stay within one step, "**" crosses steps, and "{a,b}"
 * is either word.
 */
#ifndef CEL_BASE_GLOB_H
#define CEL_BASE_GLOB_H

#include <celtree/base.h>

#define CEL_GLOB_MARKS "*?[{"

enum {
    CEL_GLOB_LONGEST = 4095 /* no longer path matches anything */
};

/* Whether all of `path` matches. The time is at most the product of the two lengths. */
bool cel_glob_matches(const char *glob, const char *path);

/*
 * As in .gitignore: a folder that matches takes in all below it, and a pattern without a slash
 * matches at any depth.
 */
bool cel_glob_selects(const char *glob, const char *path);

/*
 * As fnmatch() without flags, in the C locale: "*" crosses slashes, a backslash quotes the next
 * character, and a class may hold names such as [:digit:].
 */
bool cel_wildcard_matches(const char *pattern, const char *text);

#endif
