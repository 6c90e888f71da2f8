/*
 * One attempt to fill a bin. The lowest gap in the outline of what is placed takes the shape that
 * fits it most snugly, and the order of the shapes settles ties.
 */
#ifndef CEL_SHEET_SKYLINE_H
#define CEL_SHEET_SKYLINE_H

#include <celtree/base.h>

/* One way to lay a piece. A piece that may turn has two. */
typedef struct cel_shape {
    int width, height;
    int piece;
    bool turned;
} cel_shape_t;

/* How a gap chooses, short of a shape of exactly its width. No one style suits every set. */
typedef struct cel_fill_strategy {
    bool pairs;  /* prefer a shape that leaves exactly the width of another */
    bool levels; /* then one that comes level with the taller wall */
    int reach;   /* how far down the order a snug shape may be, from the first that fits */
} cel_fill_strategy_t;

typedef struct cel_spot {
    int x, y;
    bool placed, turned;
} cel_spot_t;

typedef struct cel_fill {
    int width, height;       /* of the box around what was placed */
    int64_t area;            /* of what was placed */
    uint64_t steps;          /* the work that it took */
    const cel_spot_t *spots; /* by piece; valid until the next fill */
} cel_fill_t;

typedef struct cel_skyline cel_skyline_t;

/* Room for fills of so many pieces and shapes, none longer than `longest`; or NULL. */
cel_skyline_t *cel_skyline_create(int piece_count, int shape_count, int longest);
void cel_skyline_destroy(cel_skyline_t *skyline);

cel_fill_t cel_skyline_fill(cel_skyline_t *skyline, const cel_shape_t *shapes,
                            cel_fill_strategy_t style, int width, int height);

#endif
