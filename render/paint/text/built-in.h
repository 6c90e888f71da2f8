/* The fonts that come with celtree. The build copies their bytes into the library. */
#ifndef CEL_PAINT_TEXT_BUILT_IN_H
#define CEL_PAINT_TEXT_BUILT_IN_H

#include "paint/text/typeface.h"

typedef struct cel_built_in_face {
    const char *family;
    cel_traits_t traits;
    const char *start, *end;
} cel_built_in_face_t;

/* The faces of a family lie together, and the families are in the order of falling back. */
extern const cel_built_in_face_t cel_built_in_faces[];
extern const size_t cel_built_in_count;

/* It lasts as long as the process. NULL when out of memory. */
cel_typeface_t *cel_built_in_typeface(const cel_built_in_face_t *face);

/* A name that stands for a built-in family. */
typedef struct cel_family_alias {
    const char *name, *family;
    const char *generic; /* "serif", "sans-serif" or "monospace" */
    bool is_generic;     /* it names no particular design */
    bool is_condensed;
} cel_family_alias_t;

/* NULL if no built-in family answers to `name`. */
const cel_family_alias_t *cel_built_in_alias(const char *name);

#endif
