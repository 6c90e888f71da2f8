/* Small glyphs' coverage, found once for each size and sixteenth of a pixel. */
#include "paint/raster/raster.h"

#include "base/map.h"
#include "image/twins.h"
#include "paint/raster/scratch.h"

#include <sys/param.h>

enum {
    SLOTS = 4096,
    MOST_BYTES = 2 << 20,
    PHASES = 16,
    LARGEST = CEL_LARGEST_GLYPH,
    MARGIN = 2 * LARGEST, /* the most that miters may make of that */
    LANES = 8
};

/* It has no padding. */
typedef struct glyph_key {
    const cel_outline_t *outline; /* held */
    cel_matrix_t matrix;          /* with only a part of a pixel as its translation */
    uint64_t fit;                 /* its identity, or 0 */
    struct {
        double width, miter_limit; /* the width is in the outline's units, or 0 for a fill */
        uint64_t join;
    } pen;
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

static size_t
mask_size(cel_rect_t area)
{
    return sizeof(cel_glyph_mask_t) + (size_t)(area.width * area.height) * sizeof(uint16_t);
}

/* A glyph's own corners are blunt enough for most miters to fall far short of their limit. */
static cel_box_t
glyph_box(const glyph_key_t *key, const cel_outline_t *outline, const cel_pen_t *pen)
{
    if (pen && pen->join == CEL_JOIN_MITER)
        return cel_box_grow(cel_outline_bounds(outline, pen, key->matrix), 0.1);
    return cel_matrix_apply_box(key->matrix, cel_box_grow(outline->hull, key->pen.width / 2));
}

static cel_glyph_mask_t *
create_mask(cel_target_t *target, const glyph_key_t *key, const cel_outline_t *outline)
{
    const cel_pen_t pen = {key->pen.width, key->pen.miter_limit,
                           .join = (cel_line_join_t)key->pen.join};
    cel_rect_t area = cel_box_pixels(glyph_box(key, outline, pen.width > 0 ? &pen : NULL));

    area.width = MIN((area.width + LANES - 1) / LANES * LANES, pen.width > 0 ? MARGIN : LARGEST);
    area.height = MIN(area.height, pen.width > 0 ? MARGIN : LARGEST);
    keeper_t keeper = {{keep_row}, calloc(1, mask_size(area))};
    if (!keeper.mask)
        return NULL;
    keeper.mask->key = *key;
    keeper.mask->area = area;
    cel_shared_retain(key->outline);
    if (pen.width > 0)
        cel_cover_by_winding(target, key->matrix, area, outline, &pen, false, &keeper.sink);
    else
        cel_cover_by_area(cel_loops(target->avx2), key->matrix, area, outline,
                          keeper.mask->weights);
    return keeper.mask;
}

static cel_glyph_mask_t *
create_fitted_mask(cel_target_t *target, const glyph_key_t *key, const cel_text_fit_t *fit)
{
    cel_path_t path = {0};

    cel_text_fit_append(fit, &path, key->outline, cel_matrix_identity());
    const cel_outline_t *fitted = cel_path_build(&path, NULL);
    cel_glyph_mask_t *mask = fitted ? create_mask(target, key, fitted) : NULL;
    cel_shared_release(fitted);
    return mask;
}

static void
empty_slot(cel_raster_t *raster, cel_glyph_mask_t **slot)
{
    if (!*slot)
        return;
    raster->glyph_bytes -= mask_size((*slot)->area);
    cel_shared_release((*slot)->key.outline);
    free(*slot);
    *slot = NULL;
}

static const cel_glyph_mask_t *
find_mask(cel_target_t *target, const glyph_key_t *key, const cel_text_fit_t *fit)
{
    cel_raster_t *raster = target->raster;
    size_t index = cel_hash(key, sizeof *key) % SLOTS;
    cel_glyph_mask_t **slot = &raster->glyphs[index];

    if (*slot && memcmp((const char *)&(*slot)->key, (const char *)key, sizeof *key) == 0)
        return *slot;
    empty_slot(raster, slot);
    while (raster->glyph_bytes > MOST_BYTES)
        empty_slot(raster, &raster->glyphs[++index % SLOTS]);
    *slot = fit ? create_fitted_mask(target, key, fit) : create_mask(target, key, key->outline);
    if (*slot && target->failure) {
        raster->glyph_bytes += mask_size((*slot)->area);
        empty_slot(raster, slot);
    }
    raster->glyph_bytes += *slot ? mask_size((*slot)->area) : 0;
    return *slot;
}

/* Rows of `sums` begin MARGIN before the area, and end as far after it. */
CEL_INLINE void
add_mask(uint16_t *restrict sums, size_t stride, int height, const cel_glyph_mask_t *mask, int x,
         int y)
{
    for (int row = y < 0 ? -y : 0; row < mask->area.height && y + row < height; row++) {
        uint16_t *restrict to = sums + (size_t)(y + row) * stride + (MARGIN + x);
        const uint16_t *restrict from = mask->weights + row * mask->area.width;
        for (int i = 0; i < mask->area.width; i += LANES, to += LANES, from += LANES) {
            for (int lane = 0; lane < LANES; lane++) {
                int16_t sum = (int16_t)(to[lane] + from[lane]);
                to[lane] = (uint16_t)(sum < 256 ? sum : 256);
            }
        }
    }
}

/* Whether a circle stays one, so that a pen can be restated in the glyph's own units. */
static bool
is_uniform(const cel_matrix_t *placement)
{
    return placement->b == 0 && placement->c == 0 && fabs(placement->a) == fabs(placement->d);
}

bool
cel_glyphs_can_be_kept(cel_matrix_t matrix, const cel_placed_outline_t *glyphs, size_t count,
                       const cel_pen_t *pen)
{
    double stretch = cel_max(fabs(matrix.a) + fabs(matrix.c), fabs(matrix.b) + fabs(matrix.d));

    if (pen && (pen->dash_count > 0 || 2 * cel_pen_reach(pen) * stretch > MARGIN - LARGEST - 2))
        return false;
    for (size_t i = 0; i < count; i++) {
        const cel_matrix_t *placement = &glyphs[i].matrix;
        cel_box_t hull = glyphs[i].outline->hull;
        double scale = cel_max(fabs(placement->a) + fabs(placement->c),
                               fabs(placement->b) + fabs(placement->d));
        if (cel_max(hull.right - hull.left, hull.bottom - hull.top) * scale * stretch >
                LARGEST - 2 ||
            (pen && !is_uniform(placement)))
            return false;
    }
    return true;
}

static glyph_key_t
key_of(const cel_placed_outline_t *glyph, cel_matrix_t matrix, const cel_text_fit_t *fit,
       const cel_pen_t *pen)
{
    glyph_key_t key = {glyph->outline, cel_matrix_multiply(matrix, glyph->matrix),
                       fit ? fit->identity : 0};

    if (pen) {
        key.pen.width = pen->width / fabs(glyph->matrix.a);
        key.pen.miter_limit = pen->miter_limit;
        key.pen.join = pen->join;
    }
    return key;
}

static bool
add_glyph(cel_target_t *target, cel_rect_t area, size_t stride, glyph_key_t key,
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
    if (x > -MARGIN && x < area.width && y > -MARGIN && y < area.height)
        add_mask(target->raster->sums.items, stride, area.height, mask, (int)x, (int)y);
    return true;
}

void
cel_cover_by_glyphs(cel_target_t *target, cel_rect_t area, const cel_placed_outline_t *glyphs,
                    size_t count, const cel_text_fit_t *fit, const cel_pen_t *pen,
                    cel_row_sink_t *sink)
{
    cel_raster_t *raster = target->raster;
    cel_matrix_t matrix = cel_target_matrix(target);
    size_t stride = (size_t)area.width + 2 * MARGIN;

    if (!raster->glyphs)
        raster->glyphs = calloc(SLOTS, sizeof(cel_glyph_mask_t *));
    bool has_memory = raster->glyphs && CEL_RESERVE(raster->sums, stride * (size_t)area.height);
    if (has_memory)
        memset(raster->sums.items, 0, stride * (size_t)area.height * sizeof(uint16_t));
    for (size_t i = 0; has_memory && i < count; i++)
        has_memory = glyphs[i].outline->count == 0 ||
                     add_glyph(target, area, stride, key_of(&glyphs[i], matrix, fit, pen), fit);
    if (!has_memory)
        target->failure = CEL_PAINT_NO_MEMORY;
    for (int row = 0; has_memory && row < area.height; row++)
        sink->add(sink, area.x, area.y + row, area.width,
                  raster->sums.items + (size_t)row * stride + MARGIN);
}

void
cel_raster_forget_glyphs(cel_raster_t *raster)
{
    for (size_t i = 0; raster->glyphs && i < SLOTS; i++)
        empty_slot(raster, &raster->glyphs[i]);
    free(raster->glyphs);
    raster->glyphs = NULL;
}
