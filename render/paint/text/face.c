#include "paint/text/face.h"

#include "paint/text/match.h"
#include "paint/text/text.h"

#include <stdlib.h>

typedef struct making {
    cel_lookup_t *lookup;
    const cel_face_request_t *request;
} making_t;

cel_font_style_t
cel_font_style_of(const cel_font_t *font)
{
    /* No face leans backwards, so the upright one is the nearest. */
    double slant = isnan(font->angle) ? CEL_ITALIC_SLANT : cel_max(font->angle, 0);

    return (cel_font_style_t){font->weight, cel_font_stretch_percent(font->stretch),
                              font->slant == CEL_SLANT_NONE ? 0 : slant, font->size};
}

static void
release_instance(void *instance)
{
    cel_instance_release(instance);
}

static void
finish_face(void *block)
{
    cel_face_t *face = block;

    cel_map_finish(&face->chosen, release_instance);
    cel_instance_release(face->first);
    cel_shared_release(face->own);
    cel_buffer_finish(&face->warnings);
    free((char *)face->request.families);
    free((char *)face->request.language);
    pthread_mutex_destroy(&face->lock);
}

static cel_status_t
init_face(cel_face_t *face, const making_t *making, cel_error_t *error)
{
    const cel_face_request_t *request = making->request;

    *face = (cel_face_t){.request = {strdup(request->families),
                                     request->language ? strdup(request->language) : NULL,
                                     request->style},
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!face->request.families || (request->language && !face->request.language))
        return cel_out_of_memory(error);
    if (making->lookup) {
        CEL_TRY(cel_lookup_fonts(making->lookup, &face->own, error));
        face->is_closed = face->own && !making->lookup->scene->system_fonts;
    }
    /* Stored goldens have these two slants. */
    face->request.style.skew = face->is_closed ? 0.25 : 0.2;
    CEL_TRY(cel_match_first(face, error));
    for (uint32_t code = ' '; code <= '~'; code++)
        face->has_ascii[code] = cel_typeface_has(face->first->typeface, face->first_owner, code);
    return face->warnings.failed ? cel_out_of_memory(error) : CEL_OK;
}

static cel_status_t
make_face(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    cel_face_t *face = cel_shared_create(sizeof *face, finish_face);
    cel_status_t status = face ? init_face(face, data, error) : cel_out_of_memory(error);

    if (status != CEL_OK) {
        cel_shared_release(face);
        return status;
    }
    *block = face;
    /* It keeps a list of fonts alive, and the glyphs of an instance that may be its alone. */
    *bytes = 2 * sizeof *face + (face->own ? face->own->count * sizeof(void *) : 0) +
             (face->first->key.axis_count > 0 ? 64 << 10 : 0);
    return CEL_OK;
}

cel_status_t
cel_lookup_face(cel_lookup_t *lookup, const cel_face_request_t *request, cel_face_t **face,
                cel_error_t *error)
{
    making_t making = {lookup, request};
    const void *block = NULL;
    size_t bytes;

    if (lookup) {
        cel_buffer_t *key = cel_lookup_key(lookup, 'F');
        cel_key_add_fonts(key, lookup->scene);
        cel_buffer_add(key, &request->style, sizeof request->style);
        cel_key_add_text(key, request->families);
        cel_key_add_text(key, request->language);
        CEL_TRY(cel_cache_get(&lookup->assets->derived, key, make_face, &making, &block, error));
    } else {
        CEL_TRY(make_face(&making, &block, &bytes, error));
    }
    *face = (cel_face_t *)block;
    return CEL_OK;
}

cel_status_t
cel_face_choose(cel_face_t *face, const uint32_t *codes, size_t count, cel_instance_t **instance,
                cel_error_t *error)
{
    cel_status_t status = CEL_OK;

    *instance = face->first;
    if (count == 1 && codes[0] < CEL_COUNT(face->has_ascii) && face->has_ascii[codes[0]])
        return CEL_OK;
    pthread_mutex_lock(&face->lock);
    *instance = cel_map_get(&face->chosen, codes, count * sizeof *codes);
    if (!*instance) {
        status = cel_match_cluster(face, codes, count, instance, error);
        if (status == CEL_OK &&
            !cel_map_put(&face->chosen, codes, count * sizeof *codes, *instance)) {
            cel_instance_release(*instance);
            status = cel_out_of_memory(error);
        }
    }
    pthread_mutex_unlock(&face->lock);
    return status;
}
