/* What is done to the 16 scanlines of one pixel, one to a lane. */
#ifndef CEL_PAINT_LOOPS_CROSSINGS_H
#define CEL_PAINT_LOOPS_CROSSINGS_H

#include "paint/loops/vector.h"
#include "paint/raster/scratch.h"

enum {
    PIXEL = CEL_PLACES,
    SHORT_BITS = 4,                     /* of a short step, below a place */
    PARTS = CEL_SCANLINES / (2 * LANES) /* vectors to a pixel */
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_EACH_PART(part) _Pragma("GCC unroll 2") for (int part = 0; (part) < PARTS; (part)++)

typedef shorts_t aliased_shorts_t __attribute__((may_alias));
#define PART(array) (((aliased_shorts_t *)(void *)(array))[part])

/* An edge on its way down. */
typedef struct slant {
    shorts_t ramp[PARTS]; /* places from where it enters a row */
    shorts_t direction;
    shorts_t since[PARTS], until[PARTS]; /* scanlines from its first, and to its last */
} slant_t;

/* Sums of products may wrap on the way, which signed lanes must not. */
VECTOR shorts_t
add_product(shorts_t sum, shorts_t a, shorts_t b)
{
    return (shorts_t)((halves_t)sum + (halves_t)a * (halves_t)b);
}

/* A negative number counts as larger than any other. */
VECTOR shorts_t
nearer(shorts_t a, shorts_t b)
{
    return (shorts_t)lesser_halves((halves_t)a, (halves_t)b);
}

VECTOR shorts_t
size_of(shorts_t value)
{
    return greater_shorts(value, (shorts_t)(-(halves_t)value));
}

static inline void
add_crossing(cel_crossings_t *pixel, int lane, int16_t place, int16_t direction)
{
    pixel->turns[lane] = (int16_t)(pixel->turns[lane] + direction);
    pixel->moment[lane] = (int16_t)(pixel->moment[lane] + direction * place);
    pixel->first[lane] = pixel->first[lane] < place ? pixel->first[lane] : place;
    pixel->last[lane] = pixel->last[lane] > place ? pixel->last[lane] : place;
}

/* Likewise for each of the `places` that lies inside the pixel. They move on to the next pixel. */
VECTOR void
add_to_pixel(cel_crossings_t *pixel, shorts_t places[PARTS], shorts_t direction)
{
    FOR_EACH_PART (part) {
        shorts_t inside = (halves_t)places[part] / PIXEL == 0, turn = direction & inside;
        PART(pixel->turns) = (shorts_t)((halves_t)PART(pixel->turns) + (halves_t)turn);
        PART(pixel->moment) = add_product(PART(pixel->moment), turn, places[part]);
        PART(pixel->first) = nearer(PART(pixel->first), places[part]);
        PART(pixel->last) = greater_shorts(PART(pixel->last), places[part] & inside);
        places[part] -= PIXEL;
    }
}

/* It crosses the scanlines from `first` up to `end`, by a short `step` from one to the next. */
VECTOR void
begin_slant(slant_t *slant, int16_t step, int16_t direction, int16_t first, int16_t end)
{
    static const int16_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

    slant->direction = (shorts_t){0} + direction;
    FOR_EACH_PART (part) {
        shorts_t lines = (shorts_t)load(numbers + 2 * LANES * part);
        slant->ramp[part] = lines * step >> SHORT_BITS;
        slant->since[part] = lines - first;
        slant->until[part] = (int16_t)(end - 1) - lines;
    }
}

/*
 * Adds one row of it, which starts `origin` places into `pixel` and reaches `more` pixels further.
 * Adding nothing to a second pixel is cheaper than guessing wrongly whether there is one.
 */
VECTOR void
add_slant(slant_t *restrict slant, cel_crossings_t *restrict pixel, int16_t origin, ptrdiff_t more)
{
    shorts_t places[PARTS];

    FOR_EACH_PART (part) {
        places[part] =
            (origin + slant->ramp[part]) | (slant->since[part] | slant->until[part]) >> 15;
        slant->since[part] += CEL_SCANLINES;
        slant->until[part] -= CEL_SCANLINES;
    }
    add_to_pixel(pixel, places, slant->direction);
    do
        add_to_pixel(++pixel, places, slant->direction);
    while (--more > 0);
}

/* Empties `pixel` and carries the `windings` across it. Gives its weight, and that of what follows.
 */
VECTOR uint16_t
resolve(cel_crossings_t *restrict pixel, shorts_t windings[PARTS], bool even_odd,
        uint16_t *following)
{
    const shorts_t none = {0}, inside_bits = none + (int16_t)(even_odd ? 1 : -1);
    unsigned places = 0, outside = 0;

    FOR_EACH_PART (part) {
        shorts_t before = windings[part], turns = PART(pixel->turns),
                 after = (shorts_t)((halves_t)before + (halves_t)turns);
        shorts_t first = PART(pixel->first), last = greater_shorts(PART(pixel->last), first),
                 span = last - first, ends_outside = (after & inside_bits) == 0;
        /* The winding's integral from the first crossing to the last. */
        shorts_t inner = size_of(add_product(
            (shorts_t)((halves_t)turns * (halves_t)first - (halves_t)PART(pixel->moment)),
            (shorts_t)((halves_t)after - (halves_t)(before & ~inside_bits)), span));
        if (even_odd)
            inner = nearer(inner, size_of((shorts_t)((halves_t)(span + span) - (halves_t)inner)));
        places += sum_small((first & ~((before & inside_bits) == 0)) + nearer(inner, span) +
                            ((PIXEL - last) & ~ends_outside));
        outside += count_shorts(ends_outside);
        PART(pixel->turns) = PART(pixel->moment) = PART(pixel->last) = none;
        PART(pixel->first) = none + PIXEL;
        windings[part] = after;
    }
    *following = (uint16_t)(256 - outside * (256 / CEL_SCANLINES));
    return (uint16_t)((places + 4) / (PIXEL * CEL_SCANLINES / 256));
}

#endif
