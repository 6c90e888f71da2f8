#include <celtree/geom.h>

#include "sheet/layout.h"
#include "support/support.h"

enum {
    MAX_PIECES = 300
};

static cel_piece_t pieces[MAX_PIECES];

static int
between(int low, int high)
{
    return low + (int)test_random_below((uint32_t)(high - low + 1));
}

static cel_rect_t
box_of(const cel_piece_t *piece)
{
    return (cel_rect_t){piece->x, piece->y, piece->turned ? piece->height : piece->width,
                        piece->turned ? piece->width : piece->height};
}

static bool
are_apart(cel_rect_t a, cel_rect_t b, int gap)
{
    return a.x + a.width + gap <= b.x || b.x + b.width + gap <= a.x ||
           a.y + a.height + gap <= b.y || b.y + b.height + gap <= a.y;
}

/* Checks the layout against every rule, and gives its occupancy. */
static double
lay_out(cel_layout_t *layout, cel_layout_rules_t rules, double effort)
{
    double area = 0;
    bool valid = true;

    assert_ok(cel_layout_search(layout, &rules, effort, &test_error));
    ck_assert(layout->width > 0 && layout->width <= rules.max_side &&
              layout->height <= rules.max_side);
    ck_assert(!rules.power_of_two ||
              (!(layout->width & (layout->width - 1)) && !(layout->height & (layout->height - 1))));
    for (size_t i = 0; i < layout->count; i++) {
        cel_rect_t box = box_of(&pieces[i]);
        valid = valid && box.x >= 0 && box.y >= 0 && box.x + box.width <= layout->width &&
                box.y + box.height <= layout->height && (rules.may_turn || !pieces[i].turned);
        for (size_t j = 0; j < i; j++)
            valid = valid && are_apart(box, box_of(&pieces[j]), rules.padding);
        area += box.width * box.height;
    }
    ck_assert(valid);
    return area / layout->width / layout->height;
}

TEST(pieces_stay_apart_and_inside_under_any_rules)
{
    for (int round = 0; round < 200; round++) {
        cel_layout_rules_t rules = {1024, between(0, 5), between(0, 1), between(0, 1)};
        cel_layout_t layout = {.pieces = pieces, .count = (size_t)between(1, 60)};
        int widest = between(1, 90), tallest = between(1, 90);
        for (size_t i = 0; i < layout.count; i++)
            pieces[i] = (cel_piece_t){.width = between(1, widest), .height = between(1, tallest)};
        lay_out(&layout, rules, round % 4 * 0.001);
    }
}

/* Sprites of nearly one size, as a character's are, and then a few sizes many times, as buttons
 * are. */
TEST(pages_are_tight_and_at_most_twice_as_long_as_wide)
{
    for (int sizes = MAX_PIECES; sizes > 1; sizes /= 20) {
        cel_layout_t layout = {.pieces = pieces, .count = MAX_PIECES};
        for (int i = 0; i < MAX_PIECES; i++) {
            if (i >= sizes)
                pieces[i] = pieces[between(0, sizes - 1)];
            else if (sizes == MAX_PIECES)
                pieces[i] = (cel_piece_t){.width = between(58, 96), .height = between(75, 105)};
            else
                pieces[i] = (cel_piece_t){.width = between(10, 190), .height = between(10, 50)};
        }
        ck_assert_double_gt(lay_out(&layout, (cel_layout_rules_t){.max_side = 4096}, 1), 0.975);
        ck_assert_int_le(MAX(layout.width, layout.height), 2 * MIN(layout.width, layout.height));
    }
}

TEST(one_long_piece_may_make_a_long_page)
{
    cel_layout_t layout = {.pieces = pieces, .count = 2};

    pieces[0] = (cel_piece_t){.width = 1000, .height = 10};
    pieces[1] = (cel_piece_t){.width = 5, .height = 5};
    lay_out(&layout, (cel_layout_rules_t){.max_side = 1000, .padding = 2}, 1);
    ck_assert_int_eq(layout.width, 1000);
    ck_assert_int_eq(layout.height, 17);
}

TEST(an_exact_power_of_two_is_found)
{
    cel_layout_t layout = {.pieces = pieces, .count = 32};

    for (size_t i = 0; i < layout.count; i++)
        pieces[i] = (cel_piece_t){.width = 16, .height = 16};
    ck_assert_double_eq(
        lay_out(&layout, (cel_layout_rules_t){.max_side = 4096, .power_of_two = true}, 1), 1);
}

/* At no effort, so that the fixed budget cannot hide how one pass grows. */
TEST(ten_times_the_pieces_take_at_most_twenty_times_the_steps)
{
    static cel_piece_t many[10000];
    cel_layout_t few = {.pieces = many, .count = 1000}, all = {.pieces = many, .count = 10000};
    const cel_layout_rules_t rules = {.max_side = 4096, .padding = 2};

    for (size_t i = 0; i < all.count; i++)
        many[i] = (cel_piece_t){.width = between(8, 48), .height = between(8, 48)};
    assert_ok(cel_layout_search(&few, &rules, 0, &test_error));
    assert_ok(cel_layout_search(&all, &rules, 0, &test_error));
    ck_assert_int_gt(all.width, 0);
    ck_assert_uint_le(all.steps, 20 * few.steps);
}
