/* Small glyphs' coverage, found once for each size and sixteenth of a pixel. */
#include "paint/raster/raster.h"

#include "base/map.h"
#include "image/twins.h"
#include "paint/raster/scratch.h"

enum {
    SLOTS = 1024,
    PHASES = 16,
    LARGEST = 64, /* pixels a side */
    LANES = 8
};

/* It has no padding. */
typedef struct glyph_key {
    const cel_outline_t *outline; /* held */
    cel_matrix_t matrix;          /* with only a part of a pixel as its translation */
    uint64_t fit;                 /* its identity, or 0 */
} glyph_key_t;

struct cel_glyph_mask {
    glyph_key_t key;
    cel_rect_t area; /* its width is a multiple of LANES */
    uint16_t weights[];
};

typedef struct keeper {
    cel_row_sink_t sink;
    cel_glyph_mask_t *mask;
} keeper_t;

static void
keep_row(cel_row_sink_t *sink, int x, int y, int count, uint16_t *weights)
{
    cel_glyph_mask_t *mask = ((keeper_t *)sink)->mask;

    memcpy(mask->weights + (y - mask->area.y) * mask->area.width + (x - mask->area.x), weights,
           (size_t)count * sizeof *weights);
}

static void
destroy_mask(cel_glyph_mask_t *mask)
{
    if (mask)
        cel_shared_release(mask->key.outline);
    free(mask);
}

static cel_glyph_mask_t *
create_mask(const glyph_key_t *key, const cel_outline_t *outline, bool avx2)
{
    cel_rect_t area = cel_box_pixels(cel_matrix_apply_box(key->matrix, outline->hull));

    area.width = (area.width + LANES - 1) / LANES * LANES;
    keeper_t keeper = {
        {keep_row},
        malloc(sizeof *keeper.mask + (size_t)(area.width * area.height) * sizeof(uint16_t))};
    if (!keeper.mask)
        return NULL;
    keeper.mask->key = *key;
    keeper.mask->area = area;
    cel_shared_retain(key->outline);
    cel_cover_by_area(key->matrix, area, cel_trace_fill, outline, &keeper.sink, avx2);
    return keeper.mask;
}

static cel_glyph_mask_t *
create_fitted_mask(const glyph_key_t *key, const cel_text_fit_t *fit, bool avx2)
{
    cel_path_t path = {0};

    cel_text_fit_append(fit, &path, key->outline, cel_matrix_identity());
    const cel_outline_t *fitted = cel_path_build(&path, NULL);
    cel_glyph_mask_t *mask = fitted ? create_mask(key, fitted, avx2) : NULL;
    cel_shared_release(fitted);
    return mask;
}

static const cel_glyph_mask_t *
find_mask(const cel_target_t *target, const glyph_key_t *key, const cel_text_fit_t *fit)
{
    cel_glyph_mask_t **slot = &target->raster->glyphs[cel_hash(key, sizeof *key) % SLOTS];

    if (!*slot || memcmp((const char *)&(*slot)->key, (const char *)key, sizeof *key) != 0) {
        destroy_mask(*slot);
        *slot = fit ? create_fitted_mask(key, fit, target->avx2)
                    : create_mask(key, key->outline, target->avx2);
    }
    return *slot;
}

/* Rows of `sums` begin LARGEST before the area, and end as far after it. */
CEL_INLINE void
add_mask(uint16_t *restrict sums, size_t stride, int height, const cel_glyph_mask_t *mask, int x,
         int y)
{
    for (int row = y < 0 ? -y : 0; row < mask->area.height && y + row < height; row++) {
        uint16_t *restrict to = sums + (size_t)(y + row) * stride + (LARGEST + x);
        const uint16_t *restrict from = mask->weights + row * mask->area.width;
        for (int i = 0; i < mask->area.width; i += LANES, to += LANES, from += LANES) {
            for (int lane = 0; lane < LANES; lane++) {
                int16_t sum = (int16_t)(to[lane] + from[lane]);
                to[lane] = (uint16_t)(sum < 256 ? sum : 256);
            }
        }
    }
}

bool
cel_glyphs_are_small(cel_matrix_t matrix, const cel_placed_outline_t *glyphs, size_t count)
{
    double stretch = cel_max(fabs(matrix.a) + fabs(matrix.c), fabs(matrix.b) + fabs(matrix.d));

    for (size_t i = 0; i < count; i++) {
        const cel_matrix_t *placement = &glyphs[i].matrix;
        cel_box_t hull = glyphs[i].outline->hull;
        double scale = cel_max(fabs(placement->a) + fabs(placement->c),
                               fabs(placement->b) + fabs(placement->d));
        if (cel_max(hull.right - hull.left, hull.bottom - hull.top) * scale * stretch > LARGEST - 2)
            return false;
    }
    return true;
}

static bool
add_glyph(const cel_target_t *target, cel_rect_t area, size_t stride, glyph_key_t key,
          const cel_text_fit_t *fit)
{
    const int phases = fit ? CEL_FITTED_PHASES : PHASES;
    double x = floor(key.matrix.tx * phases + 0.5) / phases,
           y = floor(key.matrix.ty * PHASES + 0.5) / PHASES;

    key.matrix.tx = x - floor(x);
    key.matrix.ty = y - floor(y);
    const cel_glyph_mask_t *mask = find_mask(target, &key, fit);
    if (!mask)
        return false;
    x = floor(x) + mask->area.x - area.x;
    y = floor(y) + mask->area.y - area.y;
    if (x > -LARGEST && x < area.width && y > -LARGEST && y < area.height)
        add_mask(target->raster->sums.items, stride, area.height, mask, (int)x, (int)y);
    return true;
}

void
cel_cover_by_glyphs(cel_target_t *target, cel_rect_t area, const cel_placed_outline_t *glyphs,
                    size_t count, const cel_text_fit_t *fit, cel_row_sink_t *sink)
{
    cel_raster_t *raster = target->raster;
    cel_matrix_t matrix = cel_target_matrix(target);
    size_t stride = (size_t)area.width + 2 * LARGEST;

    if (!raster->glyphs)
        raster->glyphs = calloc(SLOTS, sizeof(cel_glyph_mask_t *));
    bool has_memory = raster->glyphs && CEL_RESERVE(raster->sums, stride * (size_t)area.height);
    if (has_memory)
        memset(raster->sums.items, 0, stride * (size_t)area.height * sizeof(uint16_t));
    for (size_t i = 0; has_memory && i < count; i++)
        has_memory = glyphs[i].outline->count == 0 ||
                     add_glyph(target, area, stride,
                               (glyph_key_t){glyphs[i].outline,
                                             cel_matrix_multiply(matrix, glyphs[i].matrix),
                                             fit ? fit->identity : 0},
                               fit);
    if (!has_memory)
        target->failure = CEL_PAINT_NO_MEMORY;
    for (int row = 0; has_memory && row < area.height; row++)
        sink->add(sink, area.x, area.y + row, area.width,
                  raster->sums.items + (size_t)row * stride + LARGEST);
}

void
cel_glyph_masks_destroy(cel_glyph_mask_t **masks)
{
    for (size_t i = 0; masks && i < SLOTS; i++)
        destroy_mask(masks[i]);
    free(masks);
}
