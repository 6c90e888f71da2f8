/*
 * The search has two stages. A survey fills bins of many widths with the pieces sorted in a few
 * ways. The most promising of those plans then race: each moves pieces in its order until they
 * fit a bin smaller than the best page so far, and the worse half drops out after every round.
 * Work is counted in steps, so the result is the same on every machine.
 */
#include "sheet/layout.h"

#include "base/memory.h"
#include "base/sort.h"
#include "sheet/skyline.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    USUAL_STEPS = 60000000,
    STEPS_PER_PAIR = 100000, /* so that a handful of pieces takes no time */
    STEPS_PER_CHANGE = 50,
    SORT_COUNT = 4,
    ORDER_COUNT = 2 * SORT_COUNT, /* each sort, in rows and in columns */
    SURVEY_SHARE = 6,             /* one step in so many */
    ROUNDS = 7,
    MAX_PLANS = 1 << (ROUNDS - 1)
};

static const cel_fill_strategy_t styles[] = {
    {.levels = true, .pairs = true, .reach = INT_MAX},
    {.reach = INT_MAX},
    {.levels = true, .reach = 32},
    {.levels = true, .pairs = true, .reach = 32},
    {.levels = true, .reach = INT_MAX},
};

typedef struct plan {
    cel_shape_t *shapes;
    bool in_columns; /* x and y are exchanged */
    int width;       /* of the bin, which like the shapes includes one padding */
    cel_fill_strategy_t style;
    int64_t leftover; /* the area that did not fit */
} plan_t;

typedef struct search {
    cel_layout_t *layout;
    const cel_layout_rules_t *rules;
    cel_skyline_t *skyline;
    int shape_count, longest, max_bin;
    int64_t area;      /* of all the pieces, with padding */
    int64_t best_area; /* of the best page so far */
    plan_t orders[ORDER_COUNT], plans[MAX_PLANS];
    int plan_count;
    cel_shape_t *spare; /* room for one order */
    uint64_t steps, random;
} search_t;

int
cel_layout_side(const cel_layout_rules_t *rules, int length)
{
    int side = 1;

    if (!rules->power_of_two)
        return rules->multiple > 1
                   ? (length + rules->multiple - 1) / rules->multiple * rules->multiple
                   : length;
    while (side < length || side < rules->multiple)
        side *= 2;
    return side;
}

int
cel_layout_side_within(const cel_layout_rules_t *rules, int length)
{
    int side = cel_layout_side(rules, length);

    if (side <= length)
        return side;
    if (!rules->power_of_two)
        return side - rules->multiple;
    return side > rules->multiple ? side / 2 : 0;
}

static int
random_below(search_t *search, int limit)
{
    search->random = search->random * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (int)((search->random >> 32) * (uint64_t)limit >> 32);
}

static int64_t
sort_key(const cel_shape_t *shape, int sort)
{
    int64_t width = shape->width, height = shape->height;
    const int64_t keys[SORT_COUNT] = {height << 20 | width, width << 20 | height,
                                      width * height << 20 | height,
                                      (width + height) << 20 | width};

    return keys[sort];
}

static int
compare_shapes(const cel_shape_t *a, const cel_shape_t *b, int sort)
{
    int64_t key_a = sort_key(a, sort), key_b = sort_key(b, sort);

    return key_a != key_b ? (key_a < key_b) - (key_a > key_b) : a->piece - b->piece;
}

static int
by_height(const void *first, const void *second)
{
    return compare_shapes(first, second, 0);
}

static int
by_width(const void *first, const void *second)
{
    return compare_shapes(first, second, 1);
}

static int
by_area(const void *first, const void *second)
{
    return compare_shapes(first, second, 2);
}

static int
by_girth(const void *first, const void *second)
{
    return compare_shapes(first, second, 3);
}

static void
make_order(search_t *search, plan_t *order, int sort)
{
    static int (*const comparisons[SORT_COUNT])(const void *, const void *) = {by_height, by_width,
                                                                               by_area, by_girth};
    int padding = search->rules->padding, count = 0;

    for (int i = 0; i < (int)search->layout->count; i++) {
        const cel_piece_t *piece = &search->layout->pieces[i];
        int across = (order->in_columns ? piece->height : piece->width) + padding;
        int down = (order->in_columns ? piece->width : piece->height) + padding;
        order->shapes[count++] = (cel_shape_t){across, down, i, false};
        if (search->rules->may_turn && across != down)
            order->shapes[count++] = (cel_shape_t){down, across, i, true};
    }
    cel_sort(order->shapes, (size_t)count, sizeof *order->shapes, comparisons[sort]);
}

/* A page is at most twice as long as it is wide, unless one piece makes it so. */
static int
page_side(const search_t *search, int used, int other_used)
{
    const cel_layout_rules_t *rules = search->rules;
    int other = cel_layout_side(rules, other_used - rules->padding);
    bool is_forced = other <= cel_layout_side(rules, search->longest - rules->padding);

    return cel_layout_side(rules, MAX(used - rules->padding, is_forced ? 0 : (other + 1) / 2));
}

static void
keep_if_best(search_t *search, const cel_fill_t *fill, bool in_columns)
{
    cel_layout_t *layout = search->layout;
    int across = page_side(search, fill->width, fill->height),
        down = page_side(search, fill->height, fill->width);

    if ((int64_t)across * down >= search->best_area)
        return;
    search->best_area = (int64_t)across * down;
    layout->width = in_columns ? down : across;
    layout->height = in_columns ? across : down;
    for (size_t i = 0; i < layout->count; i++) {
        cel_spot_t spot = fill->spots[i];
        layout->pieces[i].x = in_columns ? spot.y : spot.x;
        layout->pieces[i].y = in_columns ? spot.x : spot.y;
        layout->pieces[i].turned = spot.turned;
    }
}

/* Fills a bin, and gives the area left over. */
static int64_t
attempt(search_t *search, const plan_t *plan, int height)
{
    cel_fill_t fill =
        cel_skyline_fill(search->skyline, plan->shapes, plan->style, plan->width, height);

    search->steps += fill.steps;
    if (fill.area == search->area)
        keep_if_best(search, &fill, plan->in_columns);
    return search->area - fill.area;
}

/* The tallest bin of this width whose page would beat the best so far. */
static int
target_height(const search_t *search, int width)
{
    const cel_layout_rules_t *rules = search->rules;
    int across = width - rules->padding;
    int down =
        (int)MIN((search->best_area - 1) / across,
                 MIN(rules->max_side,
                     MAX(2 * across, cel_layout_side(rules, search->longest - rules->padding))));

    down = cel_layout_side_within(rules, down);
    return page_side(search, rules->padding, width) > down ? 0 : down + rules->padding;
}

/* Beats the best page for as long as the plan can, and gives the area then left over. */
static int64_t
try_to_beat_best(search_t *search, const plan_t *plan)
{
    for (;;) {
        int64_t best_area = search->best_area;
        int height = target_height(search, plan->width);
        search->steps += STEPS_PER_CHANGE;
        if ((int64_t)plan->width * height < search->area)
            return INT64_MAX;
        int64_t leftover = attempt(search, plan, height);
        if (search->best_area == best_area)
            return leftover > 0 ? leftover : INT64_MAX;
    }
}

/* Keeps the plans in order of what they leave over; one that ties goes after. */
static void
insert_plan(plan_t *plans, int count, plan_t plan)
{
    for (; count > 0 && plans[count - 1].leftover > plan.leftover; count--)
        plans[count] = plans[count - 1];
    plans[count] = plan;
}

static void
survey_width(search_t *search, int width)
{
    int tight = (int)MIN((search->area + width - 1) / width, search->max_bin);

    for (int i = 0; i < ORDER_COUNT; i++) {
        plan_t plan = search->orders[i];
        plan.width = width;
        plan.style = styles[random_below(search, CEL_COUNT(styles))];
        /* A bin with no room to spare shows best how well a plan packs. */
        plan.leftover = attempt(search, &plan, tight);
        if (plan.leftover / 3 < search->best_area - search->area)
            try_to_beat_best(search, &plan);
        if (search->plan_count < MAX_PLANS)
            insert_plan(search->plans, search->plan_count++, plan);
        else if (plan.leftover < search->plans[MAX_PLANS - 1].leftover)
            insert_plan(search->plans, MAX_PLANS - 1, plan);
    }
}

static void
survey(search_t *search, uint64_t last_step)
{
    const cel_layout_rules_t *rules = search->rules;
    double square = sqrt((double)search->area);
    int low = (int)MAX(MIN(square * 0.7, (double)search->area / search->longest),
                       (double)search->area / search->max_bin);
    int high = MIN(MAX((int)(square * 1.5), search->longest), search->max_bin);
    low = MIN(MAX(low, rules->padding + 1), high);
    if (rules->power_of_two) {
        for (int side = cel_layout_side(rules, low - rules->padding);
             side <= rules->max_side && side <= 4 * high; side *= 2)
            survey_width(search, side + rules->padding);
        return;
    }
    /* A prime stride visits every width once, spread evenly however soon the steps run out. */
    const int64_t stride = 104729;
    int span = high - low + 1;
    survey_width(search, search->longest);
    for (int i = 0; i < span && search->steps < last_step; i++)
        survey_width(search, low + (int)((i * stride + span / 2) % span));
}

/* Moves `count` shapes from `from` to `to`. The same with those exchanged undoes it. */
static void
move_shapes(search_t *search, cel_shape_t *shapes, int from, int to, int count)
{
    size_t size = (size_t)count * sizeof *shapes,
           distance = (size_t)abs(to - from) * sizeof *shapes;

    memcpy(search->spare, shapes + from, size);
    if (from < to)
        memmove(shapes + from, shapes + from + count, distance);
    else
        memmove(shapes + to + count, shapes + to, distance);
    memcpy(shapes + to, search->spare, size);
}

static bool
is_alike(const cel_shape_t *a, const cel_shape_t *b)
{
    return a->width == b->width && a->height == b->height;
}

/* Widens a shape's place in the order to the run of like shapes around it, and gives its length. */
static int
find_run(const search_t *search, const cel_shape_t *shapes, int *start)
{
    int end = *start + 1;

    while (*start > 0 && is_alike(&shapes[*start - 1], &shapes[*start]))
        --*start;
    while (end < search->shape_count && is_alike(&shapes[end], &shapes[*start]))
        end++;
    return end - *start;
}

/* Tries a plan that differs a little, and keeps it unless it is worse. */
static void
vary(search_t *search, plan_t *plan)
{
    plan_t varied = *plan;
    int64_t best_area = search->best_area;
    int kind = random_below(search, 12), from = random_below(search, search->shape_count),
        to = from, count = 1;

    if (kind == 0) {
        varied.style = styles[random_below(search, CEL_COUNT(styles))];
    } else if (kind <= 2 && !search->rules->power_of_two) {
        int reach = 1 << random_below(search, 7),
            width = plan->width + random_below(search, 2 * reach + 1) - reach;
        varied.width = MIN(MAX(width, search->rules->padding + 1), search->max_bin);
    } else {
        if (kind > 3)
            count = find_run(search, plan->shapes, &from);
        to = random_below(search, search->shape_count - count + 1);
    }
    move_shapes(search, plan->shapes, from, to, count);
    varied.leftover = try_to_beat_best(search, &varied);
    if (varied.leftover <= plan->leftover || search->best_area < best_area)
        *plan = varied;
    else
        move_shapes(search, plan->shapes, to, from, count);
}

static void
improve(search_t *search, plan_t *plan, uint64_t steps)
{
    uint64_t last_step = search->steps + steps;

    plan->leftover = try_to_beat_best(search, plan);
    while (search->steps < last_step)
        vary(search, plan);
}

static void
improve_best_plans(search_t *search, cel_shape_t *room, uint64_t steps)
{
    size_t count = (size_t)search->shape_count;

    for (int i = 0; i < search->plan_count; i++)
        search->plans[i].shapes =
            memcpy(room + (size_t)i * count, search->plans[i].shapes, count * sizeof *room);
    for (int round = 0, alive = search->plan_count; round < ROUNDS;
         round++, alive = (alive + 1) / 2) {
        for (int i = 0; i < alive; i++)
            improve(search, &search->plans[i], steps / ROUNDS / (uint64_t)alive);
        for (int i = 0; i < alive; i++) {
            search->plans[i].leftover = try_to_beat_best(search, &search->plans[i]);
            insert_plan(search->plans, i, search->plans[i]);
        }
    }
}

static void
run(search_t *search, cel_shape_t *room, double effort)
{
    double count = (double)search->layout->count;
    uint64_t steps = (uint64_t)(effort * MIN(USUAL_STEPS, STEPS_PER_PAIR * count * count / 2));

    for (int i = 0; i < ORDER_COUNT; i++, room += search->shape_count) {
        search->orders[i] = (plan_t){room, i >= SORT_COUNT, search->max_bin, styles[0], 0};
        make_order(search, &search->orders[i], i % SORT_COUNT);
        if (attempt(search, &search->orders[i], search->max_bin) == 0 && effort == 0)
            return;
    }
    if (effort == 0)
        return;
    search->spare = room;
    room += search->shape_count;
    survey(search, search->steps + steps / SURVEY_SHARE);
    improve_best_plans(search, room, steps - steps / SURVEY_SHARE);
}

cel_status_t
cel_layout_search(cel_layout_t *layout, const cel_layout_rules_t *rules, double effort,
                  cel_error_t *error)
{
    search_t search = {.layout = layout,
                       .rules = rules,
                       .max_bin = rules->max_side + rules->padding,
                       .best_area = INT64_MAX};

    layout->width = layout->height = 0;
    for (size_t i = 0; i < layout->count; i++) {
        int width = layout->pieces[i].width + rules->padding,
            height = layout->pieces[i].height + rules->padding;
        search.shape_count += 1 + (rules->may_turn && width != height);
        search.longest = MAX(search.longest, MAX(width, height));
        search.area += (int64_t)width * height;
    }
    if (search.area == 0 || search.area > (int64_t)search.max_bin * search.max_bin)
        return CEL_OK;
    size_t orders = ORDER_COUNT + (effort > 0 ? 1 + MAX_PLANS : 0);
    cel_shape_t *room = malloc(orders * (size_t)search.shape_count * sizeof *room);
    search.skyline = cel_skyline_create((int)layout->count, search.shape_count, search.longest);
    bool ready = room && search.skyline;
    if (ready)
        run(&search, room, effort);
    layout->steps = search.steps;
    cel_skyline_destroy(search.skyline);
    free(room);
    return ready ? CEL_OK : cel_out_of_memory(error);
}
