/* The machine's fonts. Nothing about them is loaded until one of these functions is called. */
#ifndef CEL_PAINT_TEXT_MACHINE_H
#define CEL_PAINT_TEXT_MACHINE_H

#include "paint/text/typeface.h"

/* Its strings last as long as the process. */
typedef struct cel_machine_face {
    const char *family, *path;
    unsigned index;
    cel_traits_t traits;
} cel_machine_face_t;

typedef CEL_ARRAY(cel_machine_face_t) cel_machine_faces_t;

/* What a stand-in for a missing glyph should be like. */
typedef struct cel_fallback_request {
    const char *generic;  /* "serif", "sans-serif", "monospace" or "emoji" */
    const char *language; /* or NULL */
    bool is_bold, is_italic;
} cel_fallback_request_t;

/*
 * fontconfig.c supplies the next two functions. Any thread may call them,
 * and they return false when out of memory.
 */

/* Adds the faces of `family`, or of every family if that is NULL. */
bool cel_machine_list(const char *family, cel_machine_faces_t *faces);

/* Adds the best face that has a glyph for `code`, if any has. */
bool cel_machine_fall_back(const cel_fallback_request_t *request, uint32_t code,
                           cel_machine_faces_t *faces);

/* The typeface lasts as long as the process. It is NULL if the file is not a font that we read. */
cel_status_t cel_machine_typeface(const cel_machine_face_t *face, cel_typeface_t **typeface,
                                  cel_error_t *error);

#endif
