#include "sheet/skyline.h"

#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>

enum {
    NONE = -1,
    /* Shapes of one size are many in a picture set, and as good as each other. */
    MAX_LOOKS = 16
};

typedef struct segment {
    int x, y, width;
} segment_t;
typedef struct extent {
    int width, height;
} extent_t;

/* For each length, the shapes with a side that long, in their order. */
typedef struct chains {
    int *first, *next;
} chains_t;

/* The lowest segment, with the room above it and the heights of the walls on either side. */
typedef struct gap {
    int index, width, height, left, right;
} gap_t;

struct cel_skyline {
    int piece_count, shape_count, longest;
    const cel_shape_t *shapes;
    cel_spot_t *spots;
    segment_t *segments;
    int segment_count;
    chains_t by_width, by_height;
    /* A binary tree over the shapes, rooted at 1. A node has the least width and height below it.
     */
    extent_t *least;
    int first_leaf;
    uint64_t steps;
};

static bool
create_chains(chains_t *chains, int shape_count, int longest)
{
    size_t size = ((size_t)longest + 1) * sizeof(int);

    chains->first = malloc(size);
    chains->next = calloc((size_t)shape_count, sizeof(int));
    return chains->first && chains->next && memset(chains->first, NONE, size);
}

cel_skyline_t *
cel_skyline_create(int piece_count, int shape_count, int longest)
{
    cel_skyline_t *skyline = calloc(1, sizeof *skyline);

    if (!skyline)
        return NULL;
    *skyline = (cel_skyline_t){.piece_count = piece_count,
                               .shape_count = shape_count,
                               .longest = longest,
                               .first_leaf = 1};
    while (skyline->first_leaf < shape_count)
        skyline->first_leaf *= 2;
    skyline->spots = calloc((size_t)piece_count, sizeof(cel_spot_t));
    skyline->segments = calloc((size_t)piece_count + 2, sizeof(segment_t));
    skyline->least = calloc(2 * (size_t)skyline->first_leaf, sizeof(extent_t));
    if (skyline->spots && skyline->segments && skyline->least &&
        create_chains(&skyline->by_width, shape_count, longest) &&
        create_chains(&skyline->by_height, shape_count, longest))
        return skyline;
    cel_skyline_destroy(skyline);
    return NULL;
}

void
cel_skyline_destroy(cel_skyline_t *skyline)
{
    if (!skyline)
        return;
    free(skyline->spots);
    free(skyline->segments);
    free(skyline->least);
    free(skyline->by_width.first);
    free(skyline->by_width.next);
    free(skyline->by_height.first);
    free(skyline->by_height.next);
    free(skyline);
}

static const extent_t absent = {INT_MAX, INT_MAX};

static void
update_node(extent_t *least, int node)
{
    extent_t left = least[2 * node], right = least[2 * node + 1];

    least[node] = (extent_t){MIN(left.width, right.width), MIN(left.height, right.height)};
}

static void
prepend(chains_t *chains, int length, int shape)
{
    chains->next[shape] = chains->first[length];
    chains->first[length] = shape;
}

static void
index_shapes(cel_skyline_t *skyline)
{
    const cel_shape_t *shapes = skyline->shapes;
    extent_t *leaves = skyline->least + skyline->first_leaf;

    for (int i = 0; i < skyline->shape_count; i++)
        skyline->by_width.first[shapes[i].width] = skyline->by_height.first[shapes[i].height] =
            NONE;
    for (int i = skyline->shape_count - 1; i >= 0; i--) {
        prepend(&skyline->by_width, shapes[i].width, i);
        prepend(&skyline->by_height, shapes[i].height, i);
        leaves[i] = (extent_t){shapes[i].width, shapes[i].height};
    }
    for (int i = skyline->shape_count; i < skyline->first_leaf; i++)
        leaves[i] = absent;
    for (int node = skyline->first_leaf - 1; node > 0; node--)
        update_node(skyline->least, node);
}

static bool
is_placed(const cel_skyline_t *skyline, int shape)
{
    return skyline->spots[skyline->shapes[shape].piece].placed;
}

/* Placed shapes leave the tree, like the chains, when a search next meets them. */
static int
first_fitting(cel_skyline_t *skyline, int node, const gap_t *gap)
{
    extent_t *least = skyline->least;

    skyline->steps++;
    if (least[node].width > gap->width || least[node].height > gap->height)
        return NONE;
    if (node >= skyline->first_leaf) {
        if (!is_placed(skyline, node - skyline->first_leaf))
            return node - skyline->first_leaf;
        least[node] = absent;
        return NONE;
    }
    int found = first_fitting(skyline, 2 * node, gap);
    if (found == NONE)
        found = first_fitting(skyline, 2 * node + 1, gap);
    update_node(least, node);
    return found;
}

/* A shape before `end` that fits and has a side of `length`; one level with a wall if possible. */
static int
best_in_chain(cel_skyline_t *skyline, chains_t *chains, int length, int end, const gap_t *gap)
{
    int best = NONE;

    if (length > skyline->longest)
        return NONE;
    int *link = &chains->first[length];
    for (int looks = 0; *link != NONE && *link < end && looks < MAX_LOOKS; skyline->steps++) {
        const cel_shape_t *shape = &skyline->shapes[*link];
        if (is_placed(skyline, *link)) {
            *link = chains->next[*link];
            continue;
        }
        if (shape->width <= gap->width && shape->height <= gap->height) {
            if (shape->height == gap->left || shape->height == gap->right)
                return *link;
            if (best == NONE)
                best = *link;
        }
        link = &chains->next[*link];
        looks++;
    }
    return best;
}

/* A shape near `first` that leaves a gap exactly as wide as another, which comes before `end`. */
static int
first_of_pair(cel_skyline_t *skyline, int first, int end, const gap_t *gap)
{
    const cel_shape_t *shapes = skyline->shapes;
    chains_t *chains = &skyline->by_width;

    for (int i = first; i < MIN(end, first + MAX_LOOKS); i++, skyline->steps += 2) {
        int rest = gap->width - shapes[i].width;
        if (rest > skyline->longest)
            break;
        if (rest < 1 || shapes[i].height > gap->height || is_placed(skyline, i))
            continue;
        int *link = &chains->first[rest];
        while (*link != NONE && is_placed(skyline, *link))
            *link = chains->next[*link];
        int other = *link == i ? chains->next[i] : *link;
        if (other != NONE && other < end && shapes[other].height <= gap->height)
            return i;
    }
    return NONE;
}

static int
choose_shape(cel_skyline_t *skyline, const gap_t *gap, cel_fill_strategy_t style)
{
    int first = first_fitting(skyline, 1, gap);

    if (first == NONE)
        return NONE;
    int end = first + MIN(style.reach, skyline->shape_count - first);
    int shape = best_in_chain(skyline, &skyline->by_width, gap->width, end, gap);
    if (shape == NONE && style.pairs)
        shape = first_of_pair(skyline, first, end, gap);
    if (shape == NONE && style.levels)
        shape = best_in_chain(skyline, &skyline->by_height, MAX(gap->left, gap->right), end, gap);
    return shape == NONE ? first : shape;
}

static gap_t
lowest_gap(cel_skyline_t *skyline, int ceiling)
{
    const segment_t *segments = skyline->segments;
    int count = skyline->segment_count, index = 0, y = segments[0].y;

    for (int i = 1; i < count; i++) {
        if (segments[i].y < y) {
            index = i;
            y = segments[i].y;
        }
    }
    skyline->steps += 4 + (uint64_t)count / 4;
    return (gap_t){index, segments[index].width, ceiling - y,
                   (index > 0 ? segments[index - 1].y : ceiling) - y,
                   (index + 1 < count ? segments[index + 1].y : ceiling) - y};
}

static void
join_with_next(cel_skyline_t *skyline, int index)
{
    segment_t *segments = skyline->segments;

    if (index < 0 || index + 1 >= skyline->segment_count ||
        segments[index].y != segments[index + 1].y)
        return;
    segments[index].width += segments[index + 1].width;
    skyline->segment_count--;
    memmove(&segments[index + 1], &segments[index + 2],
            (size_t)(skyline->segment_count - index - 1) * sizeof *segments);
}

static void
lift(cel_skyline_t *skyline, int index, int height)
{
    skyline->segments[index].y += height;
    join_with_next(skyline, index);
    join_with_next(skyline, index - 1);
}

/* Puts a shape against the wall that it is level with, or else the taller one. */
static cel_spot_t
place(cel_skyline_t *skyline, const cel_shape_t *shape, const gap_t *gap)
{
    segment_t *segment = &skyline->segments[gap->index];
    int index = gap->index;

    if (shape->width < gap->width) {
        bool on_right = gap->right > gap->left && shape->height != gap->left;
        memmove(segment + 1, segment, (size_t)(skyline->segment_count++ - index) * sizeof *segment);
        segment[0].width = on_right ? gap->width - shape->width : shape->width;
        segment[1].x += segment[0].width;
        segment[1].width -= segment[0].width;
        index += on_right;
    }
    cel_spot_t spot = {skyline->segments[index].x, skyline->segments[index].y, true, shape->turned};
    lift(skyline, index, shape->height);
    return spot;
}

cel_fill_t
cel_skyline_fill(cel_skyline_t *skyline, const cel_shape_t *shapes, cel_fill_strategy_t style,
                 int width, int height)
{
    cel_fill_t fill = {.spots = skyline->spots};

    skyline->shapes = shapes;
    skyline->steps = 2 * (uint64_t)skyline->shape_count;
    skyline->segments[0] = (segment_t){0, 0, width};
    skyline->segment_count = 1;
    memset(skyline->spots, 0, (size_t)skyline->piece_count * sizeof *skyline->spots);
    index_shapes(skyline);
    for (int remaining = skyline->piece_count; remaining > 0;) {
        gap_t gap = lowest_gap(skyline, height);
        if (gap.height == 0)
            break;
        int chosen = choose_shape(skyline, &gap, style);
        if (chosen == NONE) {
            lift(skyline, gap.index, MIN(gap.left, gap.right));
            continue;
        }
        const cel_shape_t *shape = &shapes[chosen];
        cel_spot_t spot = skyline->spots[shape->piece] = place(skyline, shape, &gap);
        fill.width = MAX(fill.width, spot.x + shape->width);
        fill.height = MAX(fill.height, spot.y + shape->height);
        fill.area += (int64_t)shape->width * shape->height;
        remaining--;
    }
    fill.steps = skyline->steps;
    return fill;
}
