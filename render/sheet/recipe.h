/* One recipe on its way to its sheets. */
#ifndef CEL_SHEET_RECIPE_H
#define CEL_SHEET_RECIPE_H

#include <celtree/project.h>

#include "base/folder.h"
#include "sheet/packer.h"

enum {
    CEL_MOST_SCALES = 16
};

/* Files, and for each its path below the folder that it was found in. */
typedef struct cel_named_files {
    cel_strings_t paths, names;
} cel_named_files_t;

typedef struct cel_making {
    cel_recipe_t recipe;
    cel_context_t context; /* resolved, with a guard; it counts `warnings` */
    const cel_context_t *caller;
    pthread_mutex_t *lock; /* around the caller's callbacks */
    size_t warnings;
    bool is_strict;
    cel_load_cache_t *cache;
    char *base;                       /* the recipe's folder, as "" or with a slash at its end */
    char *output, *folder;            /* the first page, and where it lies */
    cel_named_files_t images, scenes; /* a scene that was named has the name "" */
    cel_strings_t descriptions;
    /* One of each for every scale. */
    size_t count;
    cel_packer_t *packers[CEL_MOST_SCALES];
    cel_sheet_t *sheets[CEL_MOST_SCALES];
} cel_making_t;

/* Sorts the recipe's inputs into images, scenes and descriptions, and searches its folders. */
cel_status_t cel_making_find_inputs(cel_making_t *making, cel_error_t *error);

/* Adds the sheets to each packer. Their pages stop being images to pack. */
cel_status_t cel_making_add_sheets(cel_making_t *making, cel_error_t *error);

cel_status_t cel_making_add_scenes(cel_making_t *making, cel_error_t *error);

/* Fails, naming `path`, if the build is strict and there has been a warning since `earlier`. */
static inline cel_status_t
cel_making_check_warnings(const cel_making_t *making, size_t earlier, const char *path,
                          cel_error_t *error)
{
    return making->is_strict && making->warnings > earlier
               ? CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s: warnings are errors under --strict", path)
               : CEL_OK;
}

#endif
