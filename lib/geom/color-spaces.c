/* The colour spaces of CSS Color 4, with its constants. */
#include "geom/color-css.h"

#include "geom/maths.h"

#include "geom/box.h"

typedef const double matrix_t[3][3];

static matrix_t srgb_to_xyz = {{506752.0 / 1228815, 87881.0 / 245763, 12673.0 / 70218},
                               {87098.0 / 409605, 175762.0 / 245763, 12673.0 / 175545},
                               {7918.0 / 409605, 87881.0 / 737289, 1001167.0 / 1053270}};
static matrix_t p3_to_xyz = {{608311.0 / 1250200, 189793.0 / 714400, 198249.0 / 1000160},
                             {35783.0 / 156275, 247089.0 / 357200, 198249.0 / 2500400},
                             {0, 32229.0 / 714400, 5220557.0 / 5000800}};
static matrix_t a98_to_xyz = {{573536.0 / 994567, 263643.0 / 1420810, 187206.0 / 994567},
                              {591459.0 / 1989134, 6239551.0 / 9945670, 374412.0 / 4972835},
                              {53769.0 / 1989134, 351524.0 / 4972835, 4929758.0 / 4972835}};
static matrix_t rec2020_to_xyz = {{0.6369580483, 0.1446169036, 0.1688809752},
                                  {0.2627002120, 0.6779980715, 0.0593017165},
                                  {0, 0.0280726930, 1.0609850577}};
static matrix_t prophoto_to_d50 = {{0.7977666449, 0.1351812974, 0.0313477341},
                                   {0.2880748288, 0.7118352342, 0.0000899369},
                                   {0, 0, 0.8251046025}};
static matrix_t d50_to_xyz = {{0.9554734215, -0.0230984549, 0.0632592432},
                              {-0.0283697093, 1.0099953981, 0.0210414412},
                              {0.0123140149, -0.0205076493, 1.3303659262}};
static matrix_t white_d50 = {{0.3457 / 0.3585, 0, 0}, {0, 1, 0}, {0, 0, 0.2958 / 0.3585}};
static matrix_t oklab_to_cones = {{1, 0.3963377774, 0.2158037573},
                                  {1, -0.1055613458, -0.0638541728},
                                  {1, -0.0894841775, -1.2914855480}};
static matrix_t cones_to_xyz = {{1.2268798758, -0.5578149945, 0.2813910457},
                                {-0.0405757452, 1.1122868033, -0.0717110581},
                                {-0.0763729367, -0.4214933324, 1.5869240198}};
static matrix_t levels_to_unit = {{1 / 255.0, 0, 0}, {0, 1 / 255.0, 0}, {0, 0, 1 / 255.0}};

static void
multiply(matrix_t matrix, double c[3])
{
    const double x = c[0], y = c[1], z = c[2];

    for (int i = 0; i < 3; i++)
        c[i] = matrix[i][0] * x + matrix[i][1] * y + matrix[i][2] * z;
}

static void
multiply_by_inverse(matrix_t m, double c[3])
{
    double adjugate[3][3], determinant = 0;

    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            adjugate[j][i] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                             m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
    for (int i = 0; i < 3; i++)
        determinant += m[0][i] * adjugate[i][0];
    multiply((const double(*)[3])adjugate, c);
    for (int i = 0; i < 3; i++)
        c[i] /= determinant;
}

/* A transfer curve: a line of `slope` up to the encoded value `knee`, then a power. */
typedef struct curve {
    double knee, slope, lift, power;
} curve_t;

static void
decode(curve_t curve, double c[3])
{
    for (int i = 0; i < 3; i++)
        c[i] = fabs(c[i]) <= curve.knee
                   ? c[i] / curve.slope
                   : copysign(cel_pow((fabs(c[i]) + curve.lift) / (1 + curve.lift), curve.power),
                              c[i]);
}

static void
encode(curve_t curve, double c[3])
{
    for (int i = 0; i < 3; i++)
        c[i] = fabs(c[i]) * curve.slope <= curve.knee
                   ? c[i] * curve.slope
                   : copysign((1 + curve.lift) * cel_pow(fabs(c[i]), 1 / curve.power) - curve.lift,
                              c[i]);
}

#define CURVE(name, ...)                                                                           \
    static void decode_##name(double c[3])                                                         \
    {                                                                                              \
        decode((curve_t){__VA_ARGS__}, c);                                                         \
    }                                                                                              \
    static void encode_##name(double c[3])                                                         \
    {                                                                                              \
        encode((curve_t){__VA_ARGS__}, c);                                                         \
    }

CURVE(srgb, 0.04045, 12.92, 0.055, 2.4)
CURVE(a98, 0, 1, 0, 563.0 / 256)
CURVE(prophoto, 16.0 / 512, 16, 0, 1.8)
CURVE(rec2020, 0.0812428583, 4.5, 0.0992968268, 1 / 0.45)

static void
hsl_to_rgb(double c[3])
{
    double twelfths = fmod(c[0], 360) / 30 + 12;
    double saturation = cel_clamp(c[1] / 100, 0, 1), lightness = cel_clamp(c[2] / 100, 0, 1);
    double swing = saturation * cel_min(lightness, 1 - lightness);

    for (int i = 0; i < 3; i++) {
        double phase = fmod(twelfths + 8 * i, 12);
        c[i] = 255 * (lightness - swing * cel_clamp(cel_min(phase - 3, 9 - phase), -1, 1));
    }
}

static void
hwb_to_rgb(double c[3])
{
    double total = cel_max(c[1] + c[2], 100), white = c[1] / total, black = c[2] / total;

    c[1] = 100;
    c[2] = 50;
    hsl_to_rgb(c);
    for (int i = 0; i < 3; i++)
        c[i] = c[i] * (1 - white - black) + 255 * white;
}

/* Grey has no hue. */
static void
rgb_to_hwb(double c[3])
{
    int top = c[0] >= c[1] && c[0] >= c[2] ? 0 : 1 + (c[2] > c[1]);
    double most = c[top], least = cel_min(c[0], cel_min(c[1], c[2]));
    double sixths = 2 * top + (c[(top + 1) % 3] - c[(top + 2) % 3]) / (most - least);

    c[0] = most - least < 1e-4 ? NAN : fmod(60 * sixths + 360, 360);
    c[1] = least / 2.55;
    c[2] = 100 - most / 2.55;
}

static void
rgb_to_hsl(double c[3])
{
    rgb_to_hwb(c);
    double lightness = (c[1] + 100 - c[2]) / 2, room = cel_min(lightness, 100 - lightness);
    c[1] = room > 0 ? 100 * (lightness - c[1]) / room : 0;
    c[2] = lightness;
}

static void
from_polar(double c[3])
{
    double chroma = c[1], hue = c[2] * M_PI / 180;

    c[1] = chroma * cel_cos(hue);
    c[2] = chroma * cel_sin(hue);
}

static void
to_polar(double c[3])
{
    double chroma = cel_hypot(c[1], c[2]);

    c[2] = chroma < 1e-5 ? NAN : fmod(cel_atan2(c[2], c[1]) * 180 / M_PI + 360, 360);
    c[1] = chroma;
}

#define LAB_KNEE (6.0 / 29)
#define LAB_SLOPE (24389.0 / 27)

static void
from_lab(double c[3])
{
    const double y = (c[0] + 16) / 116, roots[] = {y + c[1] / 500, y, y - c[2] / 200};

    for (int i = 0; i < 3; i++)
        c[i] = roots[i] > LAB_KNEE ? cel_pow(roots[i], 3) : (116 * roots[i] - 16) / LAB_SLOPE;
}

static void
to_lab(double c[3])
{
    double roots[3];

    for (int i = 0; i < 3; i++)
        roots[i] = cel_cbrt(c[i]) > LAB_KNEE ? cel_cbrt(c[i]) : (LAB_SLOPE * c[i] + 16) / 116;
    c[0] = 116 * roots[1] - 16;
    c[1] = 500 * (roots[0] - roots[1]);
    c[2] = 200 * (roots[1] - roots[2]);
}

static void
from_oklab(double c[3])
{
    multiply(oklab_to_cones, c);
    for (int i = 0; i < 3; i++)
        c[i] = cel_pow(c[i], 3);
}

static void
to_oklab(double c[3])
{
    for (int i = 0; i < 3; i++)
        c[i] = cel_cbrt(c[i]);
    multiply_by_inverse(oklab_to_cones, c);
}

/* clang-format off */
const cel_color_space_t cel_color_spaces[] = {
    {"rgb", "rgb", {255, 255, 255}, true, CEL_SPACE_SRGB, NULL, NULL, levels_to_unit},
    {"hsl", "hsl", {100, 100, 100}, true, CEL_SPACE_RGB, hsl_to_rgb, rgb_to_hsl},
    {"hwb", "hwb", {100, 100, 100}, true, CEL_SPACE_RGB, hwb_to_rgb, rgb_to_hwb},
    {"lab", "lab", {100, 125, 125}, true, CEL_SPACE_XYZ_D50, from_lab, to_lab, white_d50},
    {"lch", "lch", {100, 150}, true, CEL_SPACE_LAB, from_polar, to_polar},
    {"oklab", "lab", {1, 0.4, 0.4}, true, CEL_SPACE_XYZ, from_oklab, to_oklab, cones_to_xyz},
    {"oklch", "lch", {1, 0.4}, true, CEL_SPACE_OKLAB, from_polar, to_polar},
    {"srgb", "rgb", {1, 1, 1}, false, CEL_SPACE_SRGB_LINEAR, decode_srgb, encode_srgb},
    {"srgb-linear", "rgb", {1, 1, 1}, false, CEL_SPACE_XYZ, NULL, NULL, srgb_to_xyz},
    {"display-p3", "rgb", {1, 1, 1}, false, CEL_SPACE_XYZ, decode_srgb, encode_srgb, p3_to_xyz},
    {"a98-rgb", "rgb", {1, 1, 1}, false, CEL_SPACE_XYZ, decode_a98, encode_a98, a98_to_xyz},
    {"prophoto-rgb", "rgb", {1, 1, 1}, false, CEL_SPACE_XYZ_D50, decode_prophoto, encode_prophoto,
     prophoto_to_d50},
    {"rec2020", "rgb", {1, 1, 1}, false, CEL_SPACE_XYZ, decode_rec2020, encode_rec2020,
     rec2020_to_xyz},
    {"xyz-d50", "xyz", {1, 1, 1}, false, CEL_SPACE_XYZ, NULL, NULL, d50_to_xyz},
    {"xyz-d65", "xyz", {1, 1, 1}, false, CEL_SPACE_XYZ},
};
/* clang-format on */

/* The space just below `base` on the way up from `space`, or none if that way misses it. */
static cel_space_t
step_toward(cel_space_t base, cel_space_t space)
{
    for (; space != CEL_SPACE_XYZ; space = cel_color_spaces[space].base)
        if (cel_color_spaces[space].base == base)
            return space;
    return CEL_SPACE_COUNT;
}

void
cel_css_color_convert(cel_css_color_t *color, cel_space_t space)
{
    double *channels = color->channels;

    while (color->space != space) {
        cel_space_t below = step_toward(color->space, space);
        bool goes_up = below == CEL_SPACE_COUNT;
        const cel_color_space_t *step = &cel_color_spaces[goes_up ? color->space : below];
        for (int i = 0; i < 3; i++)
            channels[i] = isnan(channels[i]) ? 0 : channels[i];
        if (goes_up && step->to_base)
            step->to_base(channels);
        if (step->matrix)
            (goes_up ? multiply : multiply_by_inverse)(step->matrix, channels);
        if (!goes_up && step->from_base)
            step->from_base(channels);
        color->space = goes_up ? step->base : below;
    }
}
