/* What a CSS font comes to among a scene's own fonts, the built-in ones and the machine's. */
#ifndef CEL_PAINT_TEXT_FACE_H
#define CEL_PAINT_TEXT_FACE_H

#include "paint/text/fonts.h"
#include "paint/text/metrics.h"
#include "value/font.h"

typedef struct cel_face_request {
    const char *families; /* as in CSS */
    const char *language; /* or NULL */
    cel_font_style_t style;
} cel_face_request_t;

/* A shared block. */
typedef struct cel_face {
    cel_face_request_t request;
    const cel_fonts_t *own; /* held; NULL for none */
    bool is_closed;         /* it may not use the machine's fonts */
    const char *generic;    /* what its fallbacks should look like */

    cel_instance_t *first; /* held: the first choice, whose metrics a line has */
    const cel_own_font_t *first_owner;
    bool has_ascii[128];
    cel_buffer_t warnings; /* as a layout's, of the families that are missing */

    pthread_mutex_t lock;
    cel_map_t chosen; /* the instance, held, for each cluster that has been asked for */
} cel_face_t;

cel_font_style_t cel_font_style_of(const cel_font_t *font);

/* The caller releases `face`. Without a `lookup`, it has no fonts of its own and is not kept. */
cel_status_t cel_lookup_face(cel_lookup_t *lookup, const cel_face_request_t *request,
                             cel_face_t **face, cel_error_t *error);

/* The font for one cluster, which lasts as long as `face`. It is the first if no font has it. */
cel_status_t cel_face_choose(cel_face_t *face, const uint32_t *codes, size_t count,
                             cel_instance_t **instance, cel_error_t *error);

#endif
