/* Glyphs' coverage, found once for each size, pen and part of a pixel. */
#include "paint/raster/glyphs.h"

#include "paint/raster/mask-store.h"
#include "paint/raster/raster.h"
#include "paint/raster/scratch.h"
#include "paint/text/typeface.h"

enum {
    PHASE_BITS = 4,
    PHASES = 1 << PHASE_BITS,
    AT_ONCE = 32 /* glyphs are looked up together, so that their loads from memory overlap */
};

/* All that a mask depends on, but for its glyph and phase. It has no padding. */
typedef struct look {
    uint64_t font;
    double size, squeeze;
    double a, b, c, d;   /* of the matrix */
    uint64_t fit_font;   /* whose heights the glyphs are fitted to, or 0 */
    double fit_size;     /* likewise */
    double width, miter; /* of the pen; the width is 0 for a fill */
    uint64_t join;
} look_t;

typedef struct mask {
    int16_t x, y, width, height; /* from the pixel that has the glyph's origin */
    uint8_t levels[];
} mask_t;

/* A glyph, and its origin in phases. */
typedef struct spot {
    const cel_placed_glyph_t *glyph;
    int x, y;
    const mask_t *mask;
} spot_t;

/* Adds up the masks of one piece. */
typedef struct adder {
    cel_compositor_t *compositor;
    const cel_shown_piece_t *shown;
    const cel_pen_t *pen;
    look_t look;
    uint64_t look_key; /* its part of a mask's key; 0 until it is found in the raster's store */
    uint8_t *sums;     /* for the compositor's area */
    size_t stride;
    int left, top, right, bottom; /* around what has been added, in that area */
} adder_t;

typedef struct keeper {
    cel_row_sink_t sink;
    mask_t *mask;
} keeper_t;

/* As cel_target_reserve_mask(). */
static void *
reserve(adder_t *adder, size_t size)
{
    void *entry = cel_target_reserve_mask(adder->compositor->target, size);

    if (!entry)
        adder->look_key = 0;
    return entry;
}

/* A look's place in the store stands for it in its masks' keys. */
static bool
find_look(adder_t *adder)
{
    const cel_target_t *target = adder->compositor->target;

    while (!adder->look_key && !target->failure) {
        cel_mask_store_t *store = target->raster->masks;
        const uint64_t key = cel_mask_store_key(&adder->look, sizeof adder->look, CEL_STORED_LOOK);
        const char *found = cel_mask_store_find(store, key);
        if (!found || memcmp(found, (const char *)&adder->look, sizeof adder->look) != 0) {
            look_t *added = reserve(adder, sizeof *added);
            if (!added)
                continue;
            *added = adder->look;
            cel_mask_store_add(store, added, key);
            found = (const char *)added;
        }
        adder->look_key = 1 + (uint64_t)(found - store->bytes) / sizeof adder->look;
    }
    return !target->failure;
}

static uint64_t
key_of(const adder_t *adder, const spot_t *spot)
{
    const uint64_t glyph = adder->look_key << 16 | spot->glyph->index;

    return ((glyph * PHASES + (unsigned)spot->x % PHASES) * PHASES + (unsigned)spot->y % PHASES) *
           2;
}

static void
keep_row(cel_row_sink_t *sink, int x, int y, int count, const uint16_t *weights)
{
    mask_t *mask = ((keeper_t *)sink)->mask;
    uint8_t *levels = mask->levels + (y - mask->y) * mask->width + (x - mask->x);

    for (int i = 0; i < count; i++)
        levels[i] = weights ? (uint8_t)(weights[i] - (weights[i] >= 128)) : 255;
}

typedef struct measurer {
    cel_lines_t lines;
    cel_box_t box;
} measurer_t;

static void
measure_line(cel_lines_t *lines, cel_point_t from, cel_point_t to, int sign)
{
    measurer_t *measurer = (measurer_t *)lines;

    (void)sign;
    measurer->box = cel_box_add_point(cel_box_add_point(measurer->box, from), to);
}

/* A glyph's own corners are blunt enough for most miters to fall far short of their limit. */
static cel_box_t
glyph_box(const cel_outline_t *outline, const cel_pen_t *pen, cel_matrix_t matrix)
{
    const int middle = INT16_MAX; /* of rows that no kept glyph leaves */
    measurer_t measurer = {{1, 2 * middle, matrix, measure_line}, CEL_BOX_EMPTY};

    if (!pen || pen->join != CEL_JOIN_MITER)
        return cel_matrix_apply_box(matrix, cel_box_grow(outline->hull, pen ? pen->width / 2 : 0));
    measurer.lines.matrix.ty += middle;
    cel_lines_add_stroke(&measurer.lines, outline, pen);
    return cel_box_grow(cel_box_move(measurer.box, 0, -middle), 0.1);
}

/* NULL as for reserve(). */
static mask_t *
draw_mask(adder_t *adder, const cel_outline_t *outline, cel_matrix_t matrix)
{
    cel_target_t *target = adder->compositor->target;
    const cel_rect_t area = cel_box_pixels(glyph_box(outline, adder->pen, matrix));
    const size_t size = (size_t)area.width * (size_t)area.height;
    mask_t *mask = reserve(adder, sizeof *mask + size);

    if (!mask)
        return NULL;
    *mask = (mask_t){.x = (int16_t)area.x,
                     .y = (int16_t)area.y,
                     .width = (int16_t)area.width,
                     .height = (int16_t)area.height};
    if (adder->pen) {
        keeper_t keeper = {{keep_row}, mask};
        memset(mask->levels, 0, size);
        cel_cover_by_winding(target, matrix, area, outline, adder->pen, 0, &keeper.sink);
    } else if (CEL_RESERVE(target->raster->areas,
                           cel_area_scratch_count(area.width, area.height))) {
        matrix.tx -= area.x;
        matrix.ty -= area.y;
        adder->compositor->loops->cover_by_area(mask->levels, area.width, area.height, outline,
                                                &matrix, target->raster->areas.items);
    } else {
        target->failure = CEL_PAINT_NO_MEMORY;
    }
    return mask;
}

/* NULL as for reserve(). */
static const mask_t *
add_mask_to_store(adder_t *adder, const spot_t *spot)
{
    const cel_placed_glyph_t *glyph = spot->glyph;
    const cel_shown_piece_t *shown = adder->shown;
    cel_target_t *target = adder->compositor->target;
    cel_matrix_t placement = cel_glyph_placement(shown->layout, glyph), matrix = shown->matrix;
    cel_path_t path = {0};
    cel_text_fit_t fit;

    placement.tx = placement.ty = 0;
    matrix.tx = (double)((unsigned)spot->x % PHASES) / PHASES;
    matrix.ty = (double)((unsigned)spot->y % PHASES) / PHASES;
    if (shown->is_fitted)
        cel_text_fit_init(&fit, shown->layout, matrix);
    const cel_box_t hull =
        cel_text_fit_append(shown->is_fitted ? &fit : NULL, &path, glyph->outline, placement);
    if (path.failed)
        target->failure = CEL_PAINT_NO_MEMORY;
    mask_t *mask =
        path.failed
            ? NULL
            : draw_mask(adder, &(cel_outline_t){path.segments.items, path.segments.count, hull},
                        matrix);
    free(path.segments.items);
    if (!mask || target->failure)
        return NULL;
    cel_mask_store_add(target->raster->masks, mask, key_of(adder, spot));
    return mask;
}

/* NULL for a glyph that is out of sight, or after a failure. */
static const mask_t *
find_or_make_mask(adder_t *adder, const spot_t *spot)
{
    const cel_compositor_t *compositor = adder->compositor;
    const mask_t *mask = NULL;

    if (!cel_glyph_is_in_sight(adder->shown->layout, spot->glyph, adder->shown->matrix, adder->pen,
                               compositor->rows.area))
        return NULL;
    while (!mask && find_look(adder)) {
        mask = cel_mask_store_find(compositor->target->raster->masks, key_of(adder, spot));
        mask = mask ? mask : add_mask_to_store(adder, spot);
    }
    return mask;
}

static void
add_mask(adder_t *adder, const spot_t *spot, const mask_t *mask)
{
    const cel_rect_t area = adder->compositor->rows.area;
    const int x = (spot->x >> PHASE_BITS) + mask->x - area.x,
              y = (spot->y >> PHASE_BITS) + mask->y - area.y;
    const int left = MAX(x, 0), right = MIN(x + mask->width, area.width), top = MAX(y, 0),
              bottom = MIN(y + mask->height, area.height);

    if (left >= right || top >= bottom)
        return;
    adder->compositor->loops->add_levels(
        adder->sums + (size_t)top * adder->stride + left, adder->stride,
        &(cel_levels_t){mask->levels + (top - y) * mask->width + (left - x), (size_t)mask->width,
                        right - left, bottom - top});
    adder->left = MIN(adder->left, left);
    adder->top = MIN(adder->top, top);
    adder->right = MAX(adder->right, right);
    adder->bottom = MAX(adder->bottom, bottom);
}

static spot_t
spot_of(const cel_shown_piece_t *shown, const cel_placed_glyph_t *glyph)
{
    const cel_point_t origin = cel_transform(&shown->matrix, glyph->origin);
    const int x = shown->is_fitted ? cel_round_pixel(origin.x * CEL_FITTED_PHASES + 0.5, false) *
                                         (PHASES / CEL_FITTED_PHASES)
                                   : cel_round_pixel(origin.x * PHASES + 0.5, false);

    return (spot_t){glyph, x, cel_round_pixel(origin.y * PHASES + 0.5, false)};
}

/* Adds some glyphs that have the font and size of the first, and gives the one after them. */
static const cel_placed_glyph_t *
add_glyphs(adder_t *adder, const cel_placed_glyph_t *first, const cel_placed_glyph_t *end)
{
    const cel_placed_glyph_t *glyph = first;
    spot_t spots[AT_ONCE];
    int count = 0;

    if (first->font->identity != adder->look.font || first->size != adder->look.size) {
        adder->look.font = first->font->identity;
        adder->look.size = first->size;
        adder->look_key = 0;
    }
    if (!find_look(adder))
        return end;
    cel_mask_store_t *store = adder->compositor->target->raster->masks;
    for (; glyph < end && count < AT_ONCE; glyph++) {
        if (!glyph->outline)
            continue;
        if (glyph > first && (glyph->font != first->font || glyph->size != first->size))
            break;
        spots[count] = spot_of(adder->shown, glyph);
        __builtin_prefetch(&store->slots[cel_mask_store_home(key_of(adder, &spots[count++]))]);
    }
    for (spot_t *spot = spots; spot < spots + count; spot++) {
        spot->mask = cel_mask_store_find(store, key_of(adder, spot));
        for (size_t offset = 0; spot->mask && offset < CEL_STORE_LOOK_AHEAD; offset += 64)
            __builtin_prefetch((const char *)spot->mask + offset);
    }
    for (int i = 0; i < count; i++)
        if (spots[i].mask)
            add_mask(adder, &spots[i], spots[i].mask);
    /* These come last, since making a mask may free the store that has the others. */
    for (int i = 0; i < count; i++) {
        const mask_t *made = spots[i].mask ? NULL : find_or_make_mask(adder, &spots[i]);
        if (made)
            add_mask(adder, &spots[i], made);
    }
    return glyph;
}

/* `levels` cover the compositor's pixels from (x, y) on. */
static void
paint_levels(cel_compositor_t *compositor, int x, int y, const cel_levels_t *levels)
{
    const cel_target_t *target = compositor->target;
    const bool is_plain = cel_compositor_is_plain(compositor);
    uint16_t *weights = target->raster->weights;
    cel_levels_t plain = *levels;

    while (plain.height > 0 &&
           !(is_plain &&
             cel_has_room(cel_rows_at(&compositor->rows, x, y + plain.height - 1),
                          plain.width + CEL_LEVELS_AT_ONCE - CEL_OVERRUN, compositor->rows.end))) {
        const uint8_t *row = plain.first + (size_t)--plain.height * plain.stride;
        compositor->loops->widen(weights, plain.width, row, 256, row, 0);
        compositor->sink.add(&compositor->sink, x, y + plain.height, plain.width, weights);
    }
    if (plain.height > 0)
        compositor->loops->levels_over(cel_rows_at(&compositor->rows, x, y),
                                       compositor->rows.stride, &plain, compositor->source.color,
                                       compositor->thickening);
}

bool
cel_glyphs_can_be_kept(const cel_shown_piece_t *shown, const cel_pen_t *pen)
{
    const cel_matrix_t *m = &shown->matrix;
    const double stretch = cel_max(fabs(m->a) + fabs(m->c), fabs(m->b) + fabs(m->d));

    return shown->piece->largest * stretch <= CEL_LARGEST_KEPT &&
           shown->piece->farthest * stretch <= INT16_MAX / 2.0 &&
           (!pen || (pen->dash_count == 0 && 2 * cel_pen_reach(pen) * stretch <= CEL_LARGEST_KEPT));
}

static look_t
look_of(const cel_shown_piece_t *shown, const cel_pen_t *pen)
{
    const cel_text_layout_t *layout = shown->layout;
    const cel_matrix_t *m = &shown->matrix;
    look_t look = {.squeeze = layout->squeeze, .a = m->a, .b = m->b, .c = m->c, .d = m->d};

    if (shown->is_fitted) {
        look.fit_font = layout->fonts.items[0]->identity;
        look.fit_size = layout->font_size;
    }
    if (pen) {
        look.width = pen->width;
        look.miter = pen->miter_limit;
        look.join = pen->join;
    }
    return look;
}

void
cel_cover_by_glyphs(cel_compositor_t *compositor, const cel_shown_piece_t *shown,
                    const cel_pen_t *pen)
{
    cel_target_t *target = compositor->target;
    cel_raster_t *raster = target->raster;
    const cel_rect_t area = compositor->rows.area;
    const size_t stride = (size_t)area.width + CEL_LEVELS_AT_ONCE,
                 size = stride * (size_t)area.height;
    const cel_placed_glyph_t *glyphs = shown->layout->glyphs.items + shown->piece->first_glyph;

    if (!cel_target_hold_masks(target))
        return;
    if (!CEL_RESERVE(raster->sums, size)) {
        target->failure = CEL_PAINT_NO_MEMORY;
        return;
    }
    adder_t adder = {compositor,
                     shown,
                     pen,
                     look_of(shown, pen),
                     .stride = stride,
                     .sums = memset(raster->sums.items, 0, size),
                     .left = INT_MAX,
                     .top = INT_MAX};
    for (const cel_placed_glyph_t *end = glyphs + shown->piece->glyph_count; glyphs < end;)
        glyphs = glyphs->outline ? add_glyphs(&adder, glyphs, end) : glyphs + 1;
    if (adder.left < adder.right && !target->failure)
        paint_levels(compositor, area.x + adder.left, area.y + adder.top,
                     &(cel_levels_t){adder.sums + (size_t)adder.top * stride + adder.left, stride,
                                     adder.right - adder.left, adder.bottom - adder.top});
}
