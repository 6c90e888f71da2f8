/* What an image's stored values mean, and converting them to sRGB as Chromium does. */
#ifndef CEL_IMAGE_PROFILE_H
#define CEL_IMAGE_PROFILE_H

#include "base/error.h"

typedef enum cel_profile_kind {
    CEL_PROFILE_RGB, /* this and the next two are ICC profiles */
    CEL_PROFILE_GREY,
    CEL_PROFILE_CMYK,
    CEL_PROFILE_CODES, /* a cICP chunk */
    CEL_PROFILE_GAMMA  /* a gAMA chunk, followed by a cHRM chunk if the file has one */
} cel_profile_kind_t;

enum {
    CEL_GAMMA_SIZE = 4,
    CEL_CHROMATICITIES_SIZE = 32
};

/* A shared block with no padding. NULL stands for sRGB everywhere. */
typedef struct cel_profile {
    cel_profile_kind_t kind;
    uint32_t size;
    uint8_t bytes[]; /* as the file has them, inflated */
} cel_profile_t;

cel_status_t cel_profile_create(cel_profile_kind_t kind, const void *bytes, size_t size,
                                const cel_profile_t **profile, cel_error_t *error);

/*
 * For an image whose samples are RGB, GREY or CMYK. As in browsers, an ICC profile that is damaged
 * or is for other samples is ignored, and leaves `profile` as it was.
 */
cel_status_t cel_profile_from_icc(const uint8_t *icc, size_t size, cel_profile_kind_t samples,
                                  const cel_profile_t **profile, cel_error_t *error);

/* Whether Chromium knows the four numbers of a cICP chunk. */
bool cel_profile_knows_codes(const uint8_t codes[4]);

/* A grey profile as an RGB one that shows the same greys. */
cel_status_t cel_profile_widen(const cel_profile_t *grey, const cel_profile_t **rgb,
                               cel_error_t *error);

/* Whether both show the same values as the same colours, however they are stored. */
cel_status_t cel_profiles_agree(const cel_profile_t *first, const cel_profile_t *second,
                                bool *agree, cel_error_t *error);

enum {
    CEL_PROFILE_NAME_SIZE = 64
};

/* In printable ASCII, for messages. */
void cel_profile_name(const cel_profile_t *profile, char name[CEL_PROFILE_NAME_SIZE]);

/* A shared block that threads may use at once. Creating one takes about a millisecond. */
typedef struct cel_conversion {
    void *transform; /* NULL if the profile is sRGB, so that nothing changes */
    int transfer;    /* of a cICP chunk; else 0 */
} cel_conversion_t;

cel_status_t cel_conversion_create(const cel_profile_t *profile,
                                   const cel_conversion_t **conversion, cel_error_t *error);

/* Takes straight RGBA to sRGB in place. */
void cel_conversion_apply(const cel_conversion_t *conversion, uint8_t *rgba, size_t count);

#endif
