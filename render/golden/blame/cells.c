/* Which cells have changed: of a tilemap where pixels differ, and of a grid that a game reads. */
#include "golden/blame/blame.h"

#include "base/context.h"
#include "format/value-tiles.h"
#include "kind/tilemap.h"
#include "scene/node.h"

#include <stdlib.h>

enum {
    MOST_LISTED_CELLS = 24
};

/* The old cells are laid on the new grid: if that has moved, another change says so. */
typedef struct search {
    const cel_diff_t *diff; /* NULL to find the cells that change no pixel too */
    bool is_plain;          /* it has values, not tiles, and each cell is a unit of its space */
    cel_tilemap_t old_map;
    cel_grid_t grids[2];
    cel_matrix_t to_frame; /* from grid space */
    cel_changes_t *found;
    cel_record_change_t all;
} search_t;

static cel_status_t
read_cells(const json_t *json, const cel_cells_t **cells)
{
    char *text = NULL;
    cel_status_t status = cel_cells_from_json(
        json, CEL_PLACE_FILE(""), cel_context_resolve(NULL).max_file_bytes, &text, NULL);

    if (status == CEL_OK)
        status = cel_cells_parse(text, cells, NULL);
    free(text);
    return status;
}

static cel_status_t
read_old_map(const cel_node_record_t *old, cel_tilemap_t *map)
{
    map->cells = NULL;
    map->tilesets = NULL;
    CEL_TRY(read_cells(json_object_get(old->properties, "cells"), &map->cells));
    char *text = cel_tilesets_from_json(json_object_get(old->properties, "tilesets"), "");
    cel_status_t status = text ? cel_tilesets_parse(text, &map->tilesets, NULL) : CEL_ERROR_MEMORY;
    free(text);
    return status;
}

static cel_rect_t
tile_bounds(const search_t *search, const cel_grid_t *grid, int column, int row, cel_cell_t cell)
{
    if (search->is_plain)
        return cel_box_pixels(cel_box_grow(
            cel_matrix_apply_box(search->to_frame, cel_rect_box((cel_rect_t){column, row, 1, 1})),
            -1e-6));
    const cel_tilesets_t *sets = grid->map->tilesets;
    const cel_tileset_t *set =
        sets && cell.tile ? cel_tileset_of(sets, cell.tile & CEL_TILE_NUMBER) : NULL;
    cel_point_t corner = cel_grid_corner(grid, column, row);

    if (!set)
        return (cel_rect_t){0};
    cel_box_t box = cel_matrix_apply_box(cel_tile_placement(grid->map, set, cell.tile),
                                         (cel_box_t){0, 0, 1, 1});
    box = cel_matrix_apply_box(search->to_frame,
                               cel_box_move(box, corner.x + cell.dx, corner.y + cell.dy));
    return cel_box_pixels(cel_box_intersect(box, cel_box_grow((cel_box_t){0}, CEL_MANIFEST_REACH)));
}

static bool
add_cell(search_t *search, int column, int row, const cel_cell_t *old, const cel_cell_t *new)
{
    cel_record_change_t one = search->all, *all = &search->all;

    one.old_cell = old ? *old : (cel_cell_t){0};
    one.new_cell = new ? *new : (cel_cell_t){0};
    if (cel_cell_equal(one.old_cell, one.new_cell))
        return true;
    one.cell_count = 1;
    one.cells = (cel_rect_t){column, row, 1, 1};
    one.old_bounds = tile_bounds(search, &search->grids[0], column, row, one.old_cell);
    one.new_bounds = tile_bounds(search, &search->grids[1], column, row, one.new_cell);
    if (search->diff &&
        cel_diff_count(search->diff, cel_rect_union(one.old_bounds, one.new_bounds)) == 0)
        return true;
    all->cells = cel_rect_union(all->cells, one.cells);
    all->old_bounds = cel_rect_union(all->old_bounds, one.old_bounds);
    all->new_bounds = cel_rect_union(all->new_bounds, one.new_bounds);
    return ++all->cell_count > MOST_LISTED_CELLS || CEL_PUSH(*search->found, one);
}

/* The cells in use whose tiles may touch a pixel that differs. */
static cel_rect_t
area_in_question(const search_t *search)
{
    const cel_grid_t *grid = &search->grids[1];
    cel_box_t reach = cel_box_union(search->grids[0].reach, grid->reach);
    cel_matrix_t to_grid, to_cells;
    cel_rect_t used = {0};

    for (size_t i = 0; i < 2; i++)
        if (search->grids[i].map->cells)
            used = cel_rect_union(used, search->grids[i].map->cells->used);
    if (!search->diff)
        return used;
    if (cel_box_is_empty(reach) || !cel_matrix_invert(search->to_frame, &to_grid) ||
        !cel_matrix_invert(grid->corners, &to_cells))
        return (cel_rect_t){0};
    cel_box_t box =
        cel_matrix_apply_box(to_grid, cel_rect_box(cel_diff_result(search->diff)->bounds));
    box = (cel_box_t){box.left - reach.right, box.top - reach.bottom, box.right - reach.left,
                      box.bottom - reach.top};
    return cel_box_pixels(cel_box_intersect(cel_rect_box(used),
                                            cel_box_grow(cel_matrix_apply_box(to_cells, box), 2)));
}

static bool
find_cells(search_t *search)
{
    cel_rect_t area = area_in_question(search);
    size_t start = search->found->count;

    for (int row = area.y; row < area.y + area.height; row++) {
        const cel_cell_row_t *old = cel_cells_row(search->grids[0].map->cells, row),
                             *new = cel_cells_row(search->grids[1].map->cells, row);
        size_t hints[2] = {0};
        for (int column = area.x; (old || new) && column < area.x + area.width; column++)
            if (!add_cell(search, column, row, old ? cel_row_cell(old, column, &hints[0]) : NULL,
                          new ? cel_row_cell(new, column, &hints[1]) : NULL))
                return false;
    }
    if (search->all.cell_count <= MOST_LISTED_CELLS)
        return true;
    search->found->count = start;
    return CEL_PUSH(*search->found, search->all);
}

/*
 * Old cells that cannot be read leave the change as it is. With `fact`, the change to the digest of
 * the same cells, those that change no pixel are found instead, as changes to that fact.
 */
static bool
split(const cel_record_change_t *change, const cel_record_change_t *fact,
      const cel_evidence_t *evidence, cel_changes_t *found)
{
    cel_node_t *node = change->new->drawn;
    search_t search = {.diff = fact ? NULL : evidence->diff,
                       .grids[1] = cel_grid_of(cel_node_content(node)),
                       .found = found,
                       .all = fact ? *fact : *change};
    const cel_grid_t *grid = &search.grids[1];

    search.old_map = *grid->map;
    cel_status_t status = read_old_map(change->old, &search.old_map);
    search.to_frame =
        cel_matrix_multiply(cel_node_frame_matrix(node, evidence->new->view),
                            (cel_matrix_t){1, 0, 0, 1, grid->origin.x, grid->origin.y});
    search.grids[0] = *grid;
    search.grids[0].map = &search.old_map;
    for (size_t i = 0; status == CEL_OK && i < search.old_map.tilesets->sets.count; i++) {
        cel_matrix_t placement =
            cel_tile_placement(&search.old_map, &search.old_map.tilesets->sets.items[i], 0);
        search.grids[0].reach = cel_box_union(
            search.grids[0].reach, cel_matrix_apply_box(placement, (cel_box_t){0, 0, 1, 1}));
    }
    bool done = status == CEL_OK ? find_cells(&search)
                                 : status != CEL_ERROR_MEMORY && CEL_PUSH(*found, search.all);
    cel_shared_release(search.old_map.cells);
    cel_shared_release(search.old_map.tilesets);
    return done;
}

/* A grid whose rows the facts list. It is outlined as it now lies. */
static bool
split_plain(const cel_record_change_t *change, cel_changes_t *found)
{
    cel_tilemap_t maps[2] = {0};
    search_t search = {.is_plain = true,
                       .grids = {{.map = &maps[0]}, {.map = &maps[1]}},
                       .found = found,
                       .all = *change};
    cel_status_t status = read_cells(change->before, &maps[0].cells);
    size_t start = found->count;

    if (status == CEL_OK)
        status = read_cells(change->after, &maps[1].cells);
    if (status == CEL_OK && maps[1].cells && !cel_rect_is_empty(maps[1].cells->area)) {
        const cel_rect_t area = maps[1].cells->area, box = change->new_bounds;
        search.to_frame = (cel_matrix_t){(double)box.width / area.width,   0,     0,
                                         (double)box.height / area.height, box.x, box.y};
        search.all.old_bounds = search.all.new_bounds = (cel_rect_t){0};
        status = find_cells(&search) ? CEL_OK : CEL_ERROR_MEMORY;
    }
    cel_shared_release(maps[0].cells);
    cel_shared_release(maps[1].cells);
    return status != CEL_ERROR_MEMORY && (found->count > start || CEL_PUSH(*found, *change));
}

/* A member that only one of the two has is no disagreement if it is an animation. */
static bool
agree(json_t *old, json_t *new, bool are_animations)
{
    const char *key;
    json_t *value;

    json_object_foreach (old, key, value) {
        json_t *other = json_object_get(new, key);
        bool agrees = strcmp(key, "animations") == 0
                          ? agree(value, other, true)
                          : json_equal(value, other) || (are_animations && !other);
        if (!agrees)
            return false;
    }
    return true;
}

/* An imported layer lists only the tilesets and animations that its cells use. */
static bool
follows_from_cells(const cel_record_change_t *change)
{
    if (json_equal(json_object_get(change->old->properties, "cells"),
                   json_object_get(change->new->properties, "cells")))
        return false;
    for (size_t i = 0; i < json_array_size(change->before); i++) {
        for (size_t j = 0; j < json_array_size(change->after); j++) {
            json_t *old = json_array_get(change->before, i),
                   *new = json_array_get(change->after, j);
            bool is_same_set = json_number_value(json_object_get(old, "first")) ==
                               json_number_value(json_object_get(new, "first"));
            if (is_same_set && !(agree(old, new, false) && agree(new, old, false)))
                return false;
        }
    }
    return true;
}

static bool
is_to(const cel_record_change_t *change, const char *key)
{
    return change->kind == CEL_CAUSE_PROPERTY &&
           change->new->drawn &&cel_node_kind(change->new->drawn) ==
               CEL_KIND_TILEMAP &&strcmp(change->key, key) == 0;
}

/* Whether `record` is the node of the layer called `name`, or one of that layer's stacks. */
static bool
shows_layer(const cel_node_record_t *record, const char *name)
{
    for (int i = 0; i < 2 && record && cel_node_kind(record->node) == CEL_KIND_TILEMAP; i++) {
        if (cel_record_is_called(record, name))
            return true;
        record = record->parent;
    }
    return false;
}

/*
 * A tile layer's fact has only a digest, so the layer's nodes say which cells have changed. If some
 * of those show, they are in `found` already.
 */
static bool
split_digest(const cel_record_change_t *fact, const cel_changes_t *changes,
             const cel_evidence_t *evidence, cel_changes_t *found)
{
    size_t start = found->count;

    for (size_t i = 0; i < start; i++)
        if (found->items[i].cell_count > 0 && shows_layer(found->items[i].new, fact->fact))
            return true;
    for (size_t i = 0; i < changes->count && found->count == start; i++) {
        const cel_record_change_t *change = &changes->items[i];
        if (is_to(change, "cells") && shows_layer(change->new, fact->fact) &&
            !split(change, fact, evidence, found))
            return false;
    }
    return found->count > start || CEL_PUSH(*found, *fact);
}

/* The changes to facts come after those to nodes. */
bool
cel_changes_split_cells(cel_changes_t *changes, const cel_evidence_t *evidence)
{
    cel_changes_t found = {0};
    bool done = true;

    for (size_t i = 0; done && i < changes->count; i++) {
        const cel_record_change_t *change = &changes->items[i];
        if (is_to(change, "cells"))
            done = split(change, NULL, evidence, &found);
        else if (cel_change_is_to_grid(change))
            done = json_is_array(change->after) ? split_plain(change, &found)
                                                : split_digest(change, changes, evidence, &found);
        else if (!is_to(change, "tilesets") || !follows_from_cells(change))
            done = CEL_PUSH(found, *change);
    }
    for (size_t i = 0; i < found.count; i++)
        found.items[i].order = i;
    free(changes->items);
    *changes = found;
    return done;
}
