#include <celtree/celtree.h>

#include "support/support.h"

#include <stdlib.h>

static cel_node_t *
create_map(const char *cells)
{
    cel_node_t *map = cel_node_create(CEL_KIND_TILEMAP, NULL);

    assert_ok(cel_node_set(map, "tilesets", cel_text("[{\"image\": \"t.png\"}]"), &test_error));
    assert_ok(cel_node_set(map, "cells", cel_text(cells), &test_error));
    return map;
}

TEST(cells_are_written_in_their_shortest_form)
{
    cel_node_t *map = create_map("from -1 2\r\n7,7,7, 2*0 2147483650;4dh+2-1@50");

    ck_assert_str_eq(cel_node_get(map, "cells").as.text, "from -1 2\n3*7 0 0 2h\n4hd+2-1@50 5*0");
    ck_assert_uint_eq(cel_tilemap_get(map, 4, 2), 2 | CEL_TILE_FLIP_X);
    ck_assert_uint_eq(cel_tilemap_get(map, 5, 2), 0);
    cel_node_destroy(map);
}

TEST(random_edits_agree_with_an_array_and_survive_as_text)
{
    enum {
        SIDE = 12,
        HALF = SIDE / 2
    };
    uint32_t plain[SIDE][SIDE] = {0};
    cel_node_t *map = create_map(NULL);

    for (int step = 0; step < 2000; step++) {
        int x = (int)test_random_below(SIDE), y = (int)test_random_below(SIDE);
        plain[y][x] = test_random_below(3);
        assert_ok(cel_tilemap_set(map, x - HALF, y - HALF, plain[y][x], &test_error));
        if (step % 100 != 0)
            continue;
        cel_node_t *copy = create_map(cel_node_get(map, "cells").as.text);
        for (int i = 0; i < SIDE * SIDE; i++)
            ck_assert_uint_eq(cel_tilemap_get(copy, i % SIDE - HALF, i / SIDE - HALF),
                              plain[i / SIDE][i % SIDE]);
        ck_assert_str_eq(cel_node_get(copy, "cells").as.text, cel_node_get(map, "cells").as.text);
        cel_node_destroy(copy);
    }
    cel_node_destroy(map);
}

TEST(an_edit_leaves_a_clone_alone)
{
    cel_node_t *map = create_map("3*1"), *clone = cel_node_clone(map);

    assert_ok(cel_tilemap_set(map, 1, 0, 2, &test_error));
    ck_assert_str_eq(cel_node_get(map, "cells").as.text, "1 2 1");
    ck_assert_str_eq(cel_node_get(clone, "cells").as.text, "3*1");
    cel_node_destroy(map);
    cel_node_destroy(clone);
}

TEST(what_is_not_a_cell_is_refused_with_its_place)
{
    cel_node_t *map = create_map("1"), *rect = cel_node_create(CEL_KIND_RECT, NULL);

    assert_fails(cel_node_set(map, "cells", cel_text("1 1\n2*1 x3"), &test_error),
                 CEL_ERROR_ARGUMENT, "tile 2,1: expected a tile such as 7, 7h or 3*7, not \"x3\"");
    assert_fails(cel_node_set(map, "cells", cel_text("9999999*1"), &test_error), CEL_ERROR_LIMIT,
                 "1000000 cells");
    assert_fails(cel_tilemap_set(map, INT32_MAX, 0, 1, &test_error), CEL_ERROR_LIMIT, "limit");
    assert_fails(cel_tilemap_set(rect, 0, 0, 1, &test_error), CEL_ERROR_ARGUMENT, "not a rect");
    ck_assert_str_eq(cel_node_get(map, "cells").as.text, "1");
    cel_node_destroy(map);
    cel_node_destroy(rect);
}

TEST(only_cells_with_tiles_are_picked_and_bounded)
{
    cel_node_t *map = create_map("0 1 0 1\n0"), *picked;
    cel_box_t box;

    assert_ok(cel_node_world_bounds(map, NULL, &box, &test_error));
    ck_assert(box.left == 16 && box.top == 0 && box.right == 64 && box.bottom == 16);
    assert_ok(cel_node_pick(map, (cel_point_t){20, 8}, NULL, &picked, &test_error));
    ck_assert_ptr_eq(picked, map);
    assert_ok(cel_node_pick(map, (cel_point_t){40, 8}, NULL, &picked, &test_error));
    ck_assert_ptr_null(picked);
    cel_node_destroy(map);
}
