#include "image/profile-open.h"

#include "base/memory.h"
#include "image/png.h"
#include "image/tone-map.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* Where fields are in an ICC profile's header. */
enum {
    SPACE_AT = 16,
    DATE_AT = 24,
    SIGNATURE_AT = 36,
    HEADER_SIZE = 128
};

/* Two profiles are compared on a grid of colours and a ramp of greys. */
enum {
    GRID_COLORS = 4 * 4 * 4,
    PROBE_COLORS = GRID_COLORS + 32,
    /* The sRGB profiles of different makers agree this well: 3/4 of a unit of a* or b*. */
    PROBE_SLACK = 192
};

typedef struct probe {
    cmsUInt16Number lab[3 * PROBE_COLORS];
} probe_t;

cel_status_t
cel_profile_create(cel_profile_kind_t kind, const void *bytes, size_t size,
                   const cel_profile_t **profile, cel_error_t *error)
{
    cel_profile_t *made = cel_shared_create(sizeof *made + size, NULL);

    if (!made)
        return cel_out_of_memory(error);
    made->kind = kind;
    made->size = (uint32_t)size;
    memcpy(made->bytes, bytes, size);
    *profile = made;
    return CEL_OK;
}

cel_status_t
cel_profile_from_icc(const uint8_t *icc, size_t size, cel_profile_kind_t samples,
                     const cel_profile_t **profile, cel_error_t *error)
{
    static const char *const spaces[] = {
        [CEL_PROFILE_RGB] = "RGB ", [CEL_PROFILE_GREY] = "GRAY", [CEL_PROFILE_CMYK] = "CMYK"};

    if (size <= HEADER_SIZE || size > UINT32_MAX || cel_png_number_at(icc) > size ||
        memcmp(icc + SIGNATURE_AT, "acsp", 4) != 0)
        return CEL_OK;
    if (samples == CEL_PROFILE_GREY && memcmp(icc + SPACE_AT, spaces[CEL_PROFILE_RGB], 4) == 0)
        samples = CEL_PROFILE_RGB;
    return memcmp(icc + SPACE_AT, spaces[samples], 4) == 0
               ? cel_profile_create(samples, icc, size, profile, error)
               : CEL_OK;
}

static void
close_profile(cmsHPROFILE open)
{
    if (open)
        cmsCloseProfile(open);
}

cel_status_t
cel_profile_widen(const cel_profile_t *grey, const cel_profile_t **rgb, cel_error_t *error)
{
    cmsUInt32Number size = 0;

    errno = 0;
    cmsHPROFILE open = cel_profile_open(grey);
    uint8_t *icc = open && cmsSaveProfileToMem(open, NULL, &size) ? malloc(size) : NULL;
    cel_status_t status = open || errno == ENOMEM ? CEL_ERROR_MEMORY : CEL_OK;
    *rgb = NULL;
    if (icc && cmsSaveProfileToMem(open, icc, &size)) {
        /* Little CMS writes today's date, and a sheet must have the same bytes each time. */
        memcpy(icc + DATE_AT, grey->bytes + DATE_AT, SIGNATURE_AT - DATE_AT);
        status = cel_profile_create(CEL_PROFILE_RGB, icc, size, rgb, NULL);
    }
    free(icc);
    close_profile(open);
    return status == CEL_OK ? CEL_OK : cel_out_of_memory(error);
}

/*
 * Closes `target`. A damaged profile gives NULL. As in Chromium, a CMYK profile sees the black ink
 * already mixed into the other three, and an opaque alpha reads as no more black.
 */
static cel_status_t
create_transform(const cel_profile_t *profile, cmsHPROFILE target, cmsUInt32Number format,
                 cmsUInt32Number flags, cmsHTRANSFORM *transform, cel_error_t *error)
{
    bool is_cmyk = profile && profile->kind == CEL_PROFILE_CMYK;

    errno = 0;
    cmsHPROFILE source = cel_profile_open(profile);
    *transform = source && target
                     ? cmsCreateTransform(source, is_cmyk ? TYPE_CMYK_8_REV : TYPE_RGBA_8, target,
                                          format, INTENT_PERCEPTUAL, flags)
                     : NULL;
    bool lacks_memory = !*transform && (!target || !profile || errno == ENOMEM);
    close_profile(source);
    close_profile(target);
    return lacks_memory ? cel_out_of_memory(error) : CEL_OK;
}

static int
transfer_of(const cel_profile_t *profile)
{
    return profile && profile->kind == CEL_PROFILE_CODES ? profile->bytes[1] : 0;
}

static cel_status_t
take_probe(const cel_profile_t *profile, probe_t *probe, cel_error_t *error)
{
    uint8_t colors[PROBE_COLORS][4];
    cmsHTRANSFORM transform;

    for (int i = 0; i < PROBE_COLORS; i++) {
        for (int channel = 0; channel < 3; channel++)
            colors[i][channel] = (uint8_t)(i < GRID_COLORS ? 85 * (i >> 2 * channel & 3)
                                                           : 8 * (i - GRID_COLORS) + 4);
        colors[i][3] = 255;
    }
    CEL_TRY(create_transform(profile, cmsCreateLab2Profile(NULL), TYPE_Lab_16, cmsFLAGS_NOOPTIMIZE,
                             &transform, error));
    if (!transform)
        return take_probe(NULL, probe, error);
    cel_tone_map(transfer_of(profile), (uint8_t *)colors, PROBE_COLORS);
    cmsDoTransform(transform, colors, probe->lab, PROBE_COLORS);
    cmsDeleteTransform(transform);
    return CEL_OK;
}

cel_status_t
cel_profiles_agree(const cel_profile_t *first, const cel_profile_t *second, bool *agree,
                   cel_error_t *error)
{
    probe_t probes[2];

    *agree = true;
    if (first == second || (first && second && first->size == second->size &&
                            memcmp(first, second, sizeof *first + first->size) == 0))
        return CEL_OK;
    CEL_TRY(take_probe(first, &probes[0], error));
    CEL_TRY(take_probe(second, &probes[1], error));
    for (size_t i = 0; i < CEL_COUNT(probes[0].lab); i++)
        *agree &= abs(probes[0].lab[i] - probes[1].lab[i]) <= PROBE_SLACK;
    return CEL_OK;
}

static void
name_icc(const cel_profile_t *profile, char name[CEL_PROFILE_NAME_SIZE])
{
    cmsHPROFILE open = cmsOpenProfileFromMem(profile->bytes, profile->size);
    char own[CEL_PROFILE_NAME_SIZE - sizeof "ICC \"\""] = "";

    if (open)
        cmsGetProfileInfoASCII(open, cmsInfoDescription, "en", "US", own, sizeof own - 1);
    close_profile(open);
    for (char *letter = own; *letter; letter++)
        if (*letter < ' ' || *letter > '~')
            *letter = '?';
    snprintf(name, CEL_PROFILE_NAME_SIZE, "ICC \"%s\"", *own ? own : "unnamed");
}

void
cel_profile_name(const cel_profile_t *profile, char name[CEL_PROFILE_NAME_SIZE])
{
    if (!profile)
        snprintf(name, CEL_PROFILE_NAME_SIZE, "sRGB");
    else if (profile->kind == CEL_PROFILE_CODES)
        snprintf(name, CEL_PROFILE_NAME_SIZE, "cICP %d/%d", profile->bytes[0], profile->bytes[1]);
    else if (profile->kind == CEL_PROFILE_GAMMA)
        snprintf(name, CEL_PROFILE_NAME_SIZE, "gAMA %u%s", cel_png_number_at(profile->bytes),
                 profile->size > CEL_GAMMA_SIZE ? " with cHRM" : "");
    else
        name_icc(profile, name);
}

static void
finish_conversion(void *block)
{
    const cel_conversion_t *conversion = block;

    if (conversion->transform)
        cmsDeleteTransform(conversion->transform);
}

cel_status_t
cel_conversion_create(const cel_profile_t *profile, const cel_conversion_t **conversion,
                      cel_error_t *error)
{
    bool is_srgb;

    CEL_TRY(cel_profiles_agree(profile, NULL, &is_srgb, error));
    cel_conversion_t *made = cel_shared_create(sizeof *made, finish_conversion);
    if (!made)
        return cel_out_of_memory(error);
    made->transfer = transfer_of(profile);
    cel_status_t status = is_srgb ? CEL_OK
                                  : create_transform(profile, cel_profile_open(NULL), TYPE_RGBA_8,
                                                     0, &made->transform, error);
    if (status == CEL_OK)
        *conversion = made;
    else
        cel_shared_release(made);
    return status;
}

void
cel_conversion_apply(const cel_conversion_t *conversion, uint8_t *rgba, size_t count)
{
    cel_tone_map(conversion->transfer, rgba, count);
    if (conversion->transform)
        cmsDoTransform(conversion->transform, rgba, rgba, (cmsUInt32Number)count);
}
