/* Where goldens lie. Folders here are absolute, without links, and end in a slash. */
#ifndef CEL_GOLDEN_SUITE_LAYOUT_H
#define CEL_GOLDEN_SUITE_LAYOUT_H

#include "base/error.h"

#define CEL_GOLDEN_FOLDER "golden"
#define CEL_GOLDEN_EXTENSION ".png"
#define CEL_MANIFEST_EXTENSION ".manifest"

/*
 * For the scenes in `folder`. `goldens` is the folder that mirrors them, or NULL. For Cocos files,
 * `cocos_folder` is their folder as it was named, and otherwise NULL. The caller frees the result,
 * which is NULL when out of memory.
 */
char *cel_layout_goldens(const char *goldens, const char *folder, const char *cocos_folder);

#endif
