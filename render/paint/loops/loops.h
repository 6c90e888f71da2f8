/*
 * The inner loops, which work on a row of pixels without Cairo. Each is written once, on the types
 * of vector.h, and compiled for the baseline, for AVX2 and some for AVX-512. All give the same
 * bytes.
 *
 * Colours are premultiplied ARGB32, and a weight is a pixel's coverage in 256ths. A loop may touch
 * CEL_OVERRUN more of each array than it is asked for; pixels there keep their values.
 */
#ifndef CEL_PAINT_LOOPS_LOOPS_H
#define CEL_PAINT_LOOPS_LOOPS_H

#include "filter/filter.h"
#include "geom/path.h"
#include "image/cpu.h"
#include "paint/assets/texture.h"
#include "paint/target.h"

enum {
    CEL_OVERRUN = 8,
    CEL_WIDEST_VECTOR = 16 /* pixels */
};

/* Rounds up to a multiple of CEL_OVERRUN. */
static inline int
cel_with_overrun(int count)
{
    return (count + CEL_OVERRUN - 1) & -CEL_OVERRUN;
}

/* How colours reach pixels. */
typedef struct cel_blending {
    cairo_operator_t blend;
    uint16_t alpha; /* a weight, by which the colours are faded first */
    bool is_flat;   /* the first colour stands for all */
} cel_blending_t;

/* Without `weights`, every pixel is wholly covered. */
typedef void (*cel_blend_loop_t)(uint32_t *pixels, int count, const uint16_t *weights,
                                 const uint32_t *colors, cel_blending_t mix);

/* Whether the operator also changes the backdrop where the source is transparent. */
static inline bool
cel_blend_is_unbounded(cairo_operator_t blend)
{
    return blend == CAIRO_OPERATOR_SOURCE || blend == CAIRO_OPERATOR_IN ||
           blend == CAIRO_OPERATOR_OUT || blend == CAIRO_OPERATOR_DEST_IN ||
           blend == CAIRO_OPERATOR_DEST_ATOP;
}

/* A gradient's colours for the offsets from `from` up to `to`. */
typedef struct cel_ramp {
    float from, to, start;
    float color[4], slope[4]; /* at `start`: alpha from 0 to 1, then red, green and blue to 255 */
} cel_ramp_t;

typedef struct cel_gradient {
    cel_paint_kind_t kind;
    /* From a pixel's number: to the offset as x, or with the (first) centre as the origin. */
    cel_matrix_t from_pixels;
    float drift_x, drift_y; /* of the centre, from offset 0 to 1 */
    float radius, growth;   /* at 0, and from there to 1 */
    float least, most;      /* offsets past these look as these do */
    const cel_ramp_t *ramps;
    size_t ramp_count;
} cel_gradient_t;

typedef enum cel_texel_filter {
    CEL_SAMPLE_NEAREST,
    CEL_SAMPLE_BILINEAR,
    CEL_SAMPLE_CUBIC
} cel_texel_filter_t;

/* Across the texels, or down them. */
typedef struct cel_sampler_axis {
    double start, end; /* the edges, in texels */
    float sharpness;   /* how much coverage changes by in a texel there */
    float shift;       /* half a texel, or the bias of nearest sampling */
    bool repeats;      /* or else the outermost texels go on */
} cel_sampler_axis_t;

/*
 * What the rows of an upright picture have in common: each pixel's place across the texels, and the
 * last few rows of texels, already stretched to the pixels.
 */
typedef struct cel_stretch {
    int32_t *places; /* in 256ths of a texel; or for the cubic filter, floats */
    float *coverage;
    int width;
    bool has_places;
    struct cel_stretched_row {
        uint32_t *colors;    /* for the cubic filter, an array of floats for each channel */
        int row, start, end; /* of texels, and the pixels that it holds */
    } rows[4];
} cel_stretch_t;

static inline size_t
cel_stretch_array_length(int width)
{
    return (size_t)width + 2 * CEL_WIDEST_VECTOR;
}

typedef struct cel_sampler {
    cel_texels_t texels;
    cel_matrix_t from_pixels; /* from a pixel's number to its centre among the texels */
    cel_sampler_axis_t axes[2];
    float alpha; /* in 256ths */
    cel_texel_filter_t sampling;
    bool has_edges;
    cel_stretch_t *stretch; /* only for an upright picture, and only to save time */
} cel_sampler_t;

/* Takes rows in device pixels, and may read CEL_OVERRUN more. NULL weights mean whole coverage. */
typedef struct cel_row_sink cel_row_sink_t;
struct cel_row_sink {
    void (*add)(cel_row_sink_t *sink, int x, int y, int count, const uint16_t *weights);
};

/* The edges of a raster, which are to be scanned over `area`. */
typedef struct cel_scan {
    cel_raster_t *raster;
    cel_rect_t area;
    bool even_odd;
    int32_t bottom; /* in scanlines */
    int strip_bits; /* the logarithm of a strip's scanlines */
} cel_scan_t;

enum {
    CEL_LARGEST_KEPT = 256, /* pixels a side, of a glyph; its pen may add as many again */
    CEL_LEVELS_AT_ONCE = 16 /* a loop may touch as many more at the end of each row */
};

/* Coverage from 0 to 255. */
typedef struct cel_levels {
    const uint8_t *first;
    size_t stride;
    int width, height;
} cel_levels_t;

static inline int
cel_area_stride(int width)
{
    return (width + 1 + CEL_OVERRUN) / CEL_OVERRUN * CEL_OVERRUN;
}

static inline size_t
cel_area_scratch_count(int width, int height)
{
    return (size_t)cel_area_stride(width) * (size_t)(height + 3);
}

/* A line that covers two neighbours at each step. Places across it are in 65536ths of a pixel. */
typedef struct cel_hair {
    int32_t place, slope; /* at a whole place, all the ink is in the pixel before */
    int32_t count, breadth;
    bool is_steep;                      /* its steps go down, and not across */
    uint16_t first_weight, last_weight; /* of those steps; the others are whole */
    int x, y;                           /* of the pixel that steps and places count from */
    cel_row_sink_t *sink;
    uint16_t *weights; /* room for a row */
    /* If all that the sink does is to lay `color` over pixels, that pixel; otherwise NULL. */
    uint32_t *pixels, color;
    size_t stride;
    const uint32_t *end; /* of the memory that they lie in */
} cel_hair_t;

/* Pixels that a box covers wholly, but for the outer columns and rows, which have these weights. */
typedef struct cel_soft_box {
    int width, height;
    int left, right, top, bottom;
} cel_soft_box_t;

/* All that is within a radius of a box, its core; or between two radii. */
typedef struct cel_round {
    int x, y;                      /* of the pixel at its middle */
    float shift_x, shift_y;        /* from its middle to that pixel's centre */
    float half_width, half_height; /* of the core */
    float cosine, sine;            /* of the angle that the core is turned by */
    /* The radii, and those that stand for them where the edge is curved. Either may be 0. */
    float outer, outer_arc, inner, inner_arc;
} cel_round_t;

enum {
    CEL_STRIP_BYTES = 32, /* of each step along a strip */
    CEL_WIDEST_KERNEL = 6
};

/* Lines of `length` pixels, `along` bytes apart, with `across` bytes from line to line. */
typedef struct cel_strip {
    uint8_t *first;
    size_t count, length, along, across, pixel_size;
} cel_strip_t;

/* Three boxes of one width, or if that is 0, weights in 65536ths from the middle outwards. */
typedef struct cel_kernel {
    int box, reach;
    uint16_t weights[CEL_WIDEST_KERNEL + 1];
} cel_kernel_t;

static inline int
cel_kernel_margin(const cel_kernel_t *kernel)
{
    return kernel->box ? kernel->box / 2 : kernel->reach;
}

static inline size_t
cel_blur_scratch_size(size_t length, const cel_kernel_t *kernel)
{
    return (2 * length + 3 * (size_t)cel_kernel_margin(kernel)) * 2 * CEL_STRIP_BYTES;
}

/* The texels of a row that each texel of a narrower one is the mean of. */
typedef struct cel_footprints {
    int32_t *firsts;
    uint16_t *shares; /* weights: for the first texel of each footprint, then for the second... */
    size_t stride;    /* of both arrays, a multiple of CEL_WIDEST_VECTOR */
    int length;       /* of the longest, made even; so many texels are read for each */
} cel_footprints_t;

/* What each level of blue, green and red becomes in an opaque pixel. */
typedef struct cel_curves {
    uint8_t levels[3][256];
} cel_curves_t;

typedef struct cel_loops {
    /* The blends: source-over, the others that need no division, and those that do. */
    cel_blend_loop_t over, composite, mix_modes;

    /* The sources, from pixel number (x, y) on. */
    void (*shade)(uint32_t *colors, int count, const cel_gradient_t *gradient, int x, int y);
    void (*sample)(uint32_t *colors, int count, const cel_sampler_t *sampler, int x, int y);

    /* Coverage. */
    void (*scan)(const cel_scan_t *scan, cel_row_sink_t *sink);
    /* For a glyph, whose contours are closed and lie within the levels. */
    void (*cover_by_area)(uint8_t *levels, int width, int height, const cel_outline_t *glyph,
                          const cel_matrix_t *matrix, int32_t *scratch);
    void (*hair)(const cel_hair_t *hair);
    /* Runs are counted from the shape's middle pixel. Their rows follow each other, with overruns.
     */
    void (*round)(uint16_t *weights, const cel_round_t *shape, const cel_rect_t *runs,
                  size_t count);
    void (*add_levels)(uint8_t *sums, size_t stride, const cel_levels_t *levels);
    void (*multiply)(uint16_t *out, int count, const uint16_t *weights, const uint16_t *factors);
    void (*thicken)(uint16_t *out, int count, const uint16_t *weights, uint16_t thickening);

    /* Weights from two rows of levels, whose shares are weights. It keeps to `count`. */
    void (*widen)(uint16_t *weights, int count, const uint8_t *first, uint16_t first_share,
                  const uint8_t *second, uint16_t second_share);

    /* The filters, which keep to their pixels too. */
    void (*blur)(const cel_strip_t *strip, const cel_kernel_t *kernel, void *scratch);
    void (*recolor)(uint32_t *pixels, size_t count, const cel_filter_t *filters,
                    size_t filter_count);

    /* Halves a row of `count` pairs. Shares are of the lower row, and of each pair's second. */
    void (*halve)(uint32_t *out, int count, const uint32_t *upper, const uint32_t *lower,
                  uint16_t lower_share, const uint16_t *shares);
    /* The mean of `row_count` rows, whose shares are weights. These three keep to `count`. */
    void (*average)(uint32_t *out, int count, const uint32_t *rows, size_t stride,
                    const uint16_t *shares, int row_count);
    void (*average_across)(uint32_t *out, int count, const uint32_t *texels,
                           const cel_footprints_t *footprints);

    /* It stops near the first pixel that is not opaque, and gives how many it did. */
    int (*apply_curves)(uint32_t *pixels, int count, const cel_curves_t *curves);
    uint32_t curved_blends; /* a bit for each operator that takes longer than that */

    /* Short cuts for source-over, which give the bytes that the long way gives. */
    void (*sample_over)(uint32_t *pixels, int count, const cel_sampler_t *sampler, int x, int y);
    void (*stretch_over)(uint32_t *pixels, size_t stride, cel_rect_t rect,
                         const cel_sampler_t *sampler);
    void (*box_over)(uint32_t *pixels, size_t stride, const cel_soft_box_t *box, uint32_t color);
    void (*texels_over)(uint32_t *pixels, size_t stride, const cel_texels_t *texels);
    /* The levels past the end of each row are 0. */
    void (*levels_over)(uint32_t *pixels, size_t stride, const cel_levels_t *levels, uint32_t color,
                        uint16_t thickening);
} cel_loops_t;

extern const cel_loops_t cel_baseline_loops, cel_avx2_loops;

static inline const cel_loops_t *
cel_loops(bool avx2)
{
#if CEL_HAVE_AVX2
    if (avx2)
        return &cel_avx2_loops;
#endif
    (void)avx2;
    return &cel_baseline_loops;
}

/*
 * For rows of about `width` pixels. Long ones have their sources and blends in AVX-512, where the
 * processor has it. These loops may write CEL_WIDEST_VECTOR more `colors` than they are asked for.
 */
const cel_loops_t *cel_loops_for_rows(bool avx2, int width);

/* Puts those loops in a table. */
void cel_add_avx512_loops(cel_loops_t *loops);

static inline cel_blend_loop_t
cel_blend_loop(const cel_loops_t *loops, cairo_operator_t blend)
{
    const bool divides = blend == CAIRO_OPERATOR_COLOR_DODGE ||
                         blend == CAIRO_OPERATOR_COLOR_BURN || blend == CAIRO_OPERATOR_SOFT_LIGHT ||
                         blend >= CAIRO_OPERATOR_HSL_HUE;

    return blend == CAIRO_OPERATOR_OVER ? loops->over
           : divides                    ? loops->mix_modes
                                        : loops->composite;
}

#endif
