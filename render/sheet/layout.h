/* Finding a small page for a set of rectangles. */
#ifndef CEL_SHEET_LAYOUT_H
#define CEL_SHEET_LAYOUT_H

#include "base/error.h"

typedef struct cel_piece {
    int width, height; /* upright, without padding */
    int x, y;
    bool turned;
} cel_piece_t;

typedef struct cel_layout_rules {
    int max_side; /* a power of two if the sides must be */
    int padding;  /* between pieces, and not at the page's edge */
    bool may_turn, power_of_two;
    int multiple; /* that each side is of, if above 0 */
} cel_layout_rules_t;

typedef struct cel_layout {
    cel_piece_t *pieces; /* at least one, and each fits on a page by itself */
    size_t count;
    int width, height; /* the result; both 0 when no way to fit the pieces was found */
    uint64_t steps;    /* the work that it took */
} cel_layout_t;

/*
 * Places the pieces on the smallest page that it finds. `effort` is a share of the usual number of
 * steps. At 0 it only tries a few orders on the largest page; pieces that fit then fit at any
 * effort.
 */
cel_status_t cel_layout_search(cel_layout_t *layout, const cel_layout_rules_t *rules, double effort,
                               cel_error_t *error);

/* The least side that the rules allow from `length` up. */
int cel_layout_side(const cel_layout_rules_t *rules, int length);

/* The greatest from `length` down. */
int cel_layout_side_within(const cel_layout_rules_t *rules, int length);

#endif
