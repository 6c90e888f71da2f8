#include "image/profile-open.h"

#include "base/memory.h"
#include "image/png.h"
#include "image/tone-map.h"

/* The x and y of white, red, green and blue. */
typedef struct primaries {
    int code;
    double points[8];
} primaries_t;

/* The codes here and below are those of ITU-T H.273. The first row is sRGB. */
static const primaries_t known_primaries[] = {
    {1, {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06}},
    {4, {0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}},
    {5, {0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06}},
    {6, {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}},
    {7, {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}},
    {8, {0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}},
    {9, {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}},
    {10, {1.0 / 3, 1.0 / 3, 1, 0, 0, 1, 0, 0}},
    {11, {0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},
    {12, {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},
    {22, {0.3127, 0.329, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077}},
};

/* From a value to light: (ax + b)^g from d on, and cx below. */
typedef struct transfer {
    int code;
    double gabcd[5];
} transfer_t;

/* The first row is sRGB. Chromium shows television's curves as a gamma of 2.4. */
static const transfer_t known_transfers[] = {
    {13, {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045}},
    {1, {2.4, 1}},
    {4, {2.2, 1}},
    {5, {2.8, 1}},
    {6, {2.4, 1}},
    {7, {1 / 0.45, 1 / 1.1115, 0.1115 / 1.1115, 0.25, 0.0913}},
    {8, {1, 1}},
    {11, {2.4, 1}},
    {14, {2.4, 1}},
    {15, {2.4, 1}},
    {CEL_TRANSFER_PQ, {CEL_TONE_MAPPED_GAMMA, 1}},
    {17, {2.6, 1.03408}},
    {CEL_TRANSFER_HLG, {CEL_TONE_MAPPED_GAMMA, 1}},
};

static const primaries_t *
find_primaries(int code)
{
    for (size_t i = 0; i < CEL_COUNT(known_primaries); i++)
        if (known_primaries[i].code == code)
            return &known_primaries[i];
    return NULL;
}

static const transfer_t *
find_transfer(int code)
{
    for (size_t i = 0; i < CEL_COUNT(known_transfers); i++)
        if (known_transfers[i].code == code)
            return &known_transfers[i];
    return NULL;
}

bool
cel_profile_knows_codes(const uint8_t codes[4])
{
    bool is_full_range_rgb = codes[2] == 0 && codes[3] == 1;

    return is_full_range_rgb && find_primaries(codes[0]) && find_transfer(codes[1]);
}

static cmsToneCurve *
create_curve(const transfer_t *transfer)
{
    return cmsBuildParametricToneCurve(NULL, 4, transfer->gabcd);
}

/* Takes over `curve`, which may be NULL. */
static cmsHPROFILE
create_rgb(const double points[8], cmsToneCurve *curve)
{
    const cmsCIExyY white = {points[0], points[1], 1};
    const cmsCIExyYTRIPLE primaries = {
        {points[2], points[3], 1}, {points[4], points[5], 1}, {points[6], points[7], 1}};

    if (!curve)
        return NULL;
    cmsHPROFILE made =
        cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return made;
}

static cmsHPROFILE
open_gamma(const cel_profile_t *profile)
{
    const double unit = 100000;
    const transfer_t transfer = {.gabcd = {unit / cel_png_number_at(profile->bytes), 1}};
    primaries_t primaries = known_primaries[0];

    for (size_t i = 0; profile->size > CEL_GAMMA_SIZE && i < CEL_COUNT(primaries.points); i++)
        primaries.points[i] = cel_png_number_at(profile->bytes + CEL_GAMMA_SIZE + 4 * i) / unit;
    return primaries.points[1] > 0 ? create_rgb(primaries.points, create_curve(&transfer)) : NULL;
}

static cmsHPROFILE
open_grey(const cel_profile_t *profile)
{
    cmsHPROFILE grey = cmsOpenProfileFromMem(profile->bytes, profile->size);

    if (!grey)
        return NULL;
    cmsHPROFILE rgb =
        create_rgb(known_primaries[0].points, cmsDupToneCurve(cmsReadTag(grey, cmsSigGrayTRCTag)));
    cmsCloseProfile(grey);
    return rgb;
}

/* Little CMS would move the black point on the way to a profile of version 4. Chromium does not. */
static cmsHPROFILE
open_srgb(void)
{
    cmsHPROFILE srgb = create_rgb(known_primaries[0].points, create_curve(&known_transfers[0]));

    if (srgb)
        cmsSetProfileVersion(srgb, 2.1);
    return srgb;
}

cmsHPROFILE
cel_profile_open(const cel_profile_t *profile)
{
    if (!profile)
        return open_srgb();
    switch (profile->kind) {
    case CEL_PROFILE_RGB:
    case CEL_PROFILE_CMYK:
        return cmsOpenProfileFromMem(profile->bytes, profile->size);
    case CEL_PROFILE_GREY:
        return open_grey(profile);
    case CEL_PROFILE_CODES:
        return create_rgb(find_primaries(profile->bytes[0])->points,
                          create_curve(find_transfer(profile->bytes[1])));
    case CEL_PROFILE_GAMMA:
        return open_gamma(profile);
    }
    return NULL;
}
