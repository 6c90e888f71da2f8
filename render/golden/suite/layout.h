/* Where goldens lie. Folders here are absolute, without links, and end in a slash. */
#ifndef CEL_GOLDEN_SUITE_LAYOUT_H
#define CEL_GOLDEN_SUITE_LAYOUT_H

#include "base/error.h"

#define CEL_GOLDEN_FOLDER "golden"
#define CEL_GOLDEN_EXTENSION ".png"
#define CEL_MANIFEST_EXTENSION ".manifest"

/*
 * The folder for the goldens of the scenes in `folder`. `goldens` is the mirror's top, or NULL.
 * `scene` is one of them as it was named, whose format may want another place, or NULL. Folders are
 * absolute and end in a slash. The caller frees the result, which is NULL when out of memory.
 */
char *cel_layout_goldens(const char *goldens, const char *folder, const char *scene);

#endif
