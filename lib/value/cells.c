#include "value/cells.h"

#include "base/map.h"
#include "geom/box.h"

#include <stdatomic.h>
#include <stdlib.h>

static void
finish_cells(void *block)
{
    cel_cells_t *cells = block;

    for (size_t i = 0; i < cells->rows.count; i++)
        cel_shared_release(cells->rows.items[i]);
    free(cells->rows.items);
    free(cells->text);
}

cel_cells_t *
cel_cells_create(const cel_cells_t *cells)
{
    cel_cells_t *copy = cel_shared_create(sizeof *copy, finish_cells);

    if (!copy || (cells && !CEL_RESERVE(copy->rows, cells->rows.count))) {
        cel_shared_release(copy);
        return NULL;
    }
    copy->identity = cel_fresh_identity(copy);
    if (!cells)
        return copy;
    for (size_t i = 0; i < cells->rows.count; i++)
        cel_shared_retain(copy->rows.items[copy->rows.count++] = cells->rows.items[i]);
    copy->area = cells->area;
    copy->tile_count = cells->tile_count;
    copy->used = cells->used;
    copy->flags = cells->flags;
    copy->furthest_shift = cells->furthest_shift;
    return copy;
}

static bool
holds(cel_rect_t outer, cel_rect_t inner)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           (int64_t)inner.x + inner.width <= outer.x + outer.width &&
           (int64_t)inner.y + inner.height <= outer.y + outer.height;
}

static void
note_change(cel_cells_t *cells)
{
    char *text = atomic_load_explicit(&cells->text, memory_order_relaxed);

    if (text)
        free(atomic_exchange(&cells->text, NULL));
    cells->identity++;
}

cel_status_t
cel_cells_cover(cel_cells_t *cells, cel_rect_t area, cel_error_t *error)
{
    const cel_rect_t most = {-CEL_FURTHEST_CELL, -CEL_FURTHEST_CELL, 2 * CEL_FURTHEST_CELL + 1,
                             2 * CEL_FURTHEST_CELL + 1};

    if (cel_rect_is_empty(area) || holds(cells->area, area))
        return CEL_OK;
    if (!holds(most, area))
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d cells from 0,0",
                        CEL_FURTHEST_CELL);
    area = cel_rect_union(cells->area, area);
    size_t count = cells->rows.count, added = (size_t)area.height - count,
           above = count ? (size_t)(cells->area.y - area.y) : 0;
    if (!CEL_RESERVE(cells->rows, added))
        return cel_out_of_memory(error);
    cel_cell_row_t **rows = cells->rows.items;
    if (above > 0)
        memmove(rows + above, rows, count * sizeof(cel_cell_row_t *));
    memset(rows, 0, above * sizeof(cel_cell_row_t *));
    memset(rows + above + count, 0, (added - above) * sizeof(cel_cell_row_t *));
    cells->rows.count += added;
    cells->area = area;
    note_change(cells);
    return CEL_OK;
}

static int
end_of(const cel_cell_run_t *run)
{
    return run->column + run->count;
}

/* The index of the first run that ends past `column`. */
static size_t
search(const cel_cell_row_t *row, int column)
{
    size_t low = 0, high = row->count;

    if (high == 0 || end_of(&row->runs[high - 1]) <= column)
        return high;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (end_of(&row->runs[middle]) <= column)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Makes `*row` one that nothing else holds, with room to split a run around a new one. */
static bool
prepare_row(cel_cell_row_t **row)
{
    size_t count = *row ? (*row)->count : 0, capacity = count + count / 2 + 2;

    if (*row && count + 2 <= (*row)->capacity && cel_shared_is_sole(*row))
        return true;
    cel_cell_row_t *copy = cel_shared_create(sizeof *copy + capacity * sizeof *copy->runs, NULL);
    if (!copy)
        return false;
    *copy = (cel_cell_row_t){count, capacity};
    if (*row)
        memcpy(copy->runs, (*row)->runs, count * sizeof *copy->runs);
    cel_shared_release(*row);
    *row = copy;
    return true;
}

static void
add_piece(cel_cell_run_t *pieces, size_t *count, cel_cell_run_t piece)
{
    cel_cell_run_t *last = *count ? &pieces[*count - 1] : NULL;

    if (piece.count <= 0 || !(piece.cell.tile & CEL_TILE_NUMBER))
        return;
    if (last && end_of(last) == piece.column && cel_cell_equal(last->cell, piece.cell))
        last->count += piece.count;
    else
        pieces[(*count)++] = piece;
}

/* Rewrites the runs that `run` overlaps or touches, so that equal neighbours stay one run. */
static void
splice(cel_cells_t *cells, cel_cell_row_t *row, cel_cell_run_t run)
{
    size_t first = search(row, run.column - 1), end = first, count = 0;
    cel_cell_run_t pieces[3];

    for (; end < row->count && row->runs[end].column <= end_of(&run); end++)
        cells->tile_count -= (uint64_t)row->runs[end].count;
    if (end > first) {
        const cel_cell_run_t *head = &row->runs[first];
        add_piece(pieces, &count,
                  (cel_cell_run_t){head->column, run.column - head->column, head->cell});
    }
    add_piece(pieces, &count, run);
    if (end > first) {
        const cel_cell_run_t *tail = &row->runs[end - 1];
        add_piece(pieces, &count,
                  (cel_cell_run_t){end_of(&run), end_of(tail) - end_of(&run), tail->cell});
    }
    if (end < row->count)
        memmove(row->runs + first + count, row->runs + end, (row->count - end) * sizeof run);
    row->count = row->count + count - (end - first);
    for (size_t i = 0; i < count; i++) {
        row->runs[first + i] = pieces[i];
        cells->tile_count += (uint64_t)pieces[i].count;
    }
}

cel_status_t
cel_cells_put(cel_cells_t *cells, int row, cel_cell_run_t run, cel_error_t *error)
{
    const cel_rect_t area = {run.column, row, run.count, 1};
    bool is_empty = !(run.cell.tile & CEL_TILE_NUMBER);

    if (!is_empty && cells->tile_count + (uint64_t)run.count > CEL_MOST_TILES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "past the limit of %d tiles", CEL_MOST_TILES);
    CEL_TRY(cel_cells_cover(cells, area, error));
    cel_cell_row_t **runs = &cells->rows.items[row - cells->area.y];
    if (is_empty && !*runs)
        return CEL_OK;
    if (!prepare_row(runs))
        return cel_out_of_memory(error);
    splice(cells, *runs, run);
    note_change(cells);
    if (is_empty)
        return CEL_OK;
    if (!holds(cells->used, area))
        cells->used = cel_rect_union(cells->used, area);
    cells->flags |= run.cell.tile & ~CEL_TILE_NUMBER;
    cells->furthest_shift =
        (int)cel_max(cells->furthest_shift, cel_max(abs(run.cell.dx), abs(run.cell.dy)));
    return CEL_OK;
}

const cel_cell_row_t *
cel_cells_row(const cel_cells_t *cells, int row)
{
    return cells && row >= cells->area.y && row < cells->area.y + cells->area.height
               ? cells->rows.items[row - cells->area.y]
               : NULL;
}

const cel_cell_t *
cel_row_cell(const cel_cell_row_t *row, int column, size_t *hint)
{
    size_t at = *hint;

    if (!row)
        return NULL;
    if (at < row->count && end_of(&row->runs[at]) <= column)
        at++;
    if (at >= row->count || end_of(&row->runs[at]) <= column ||
        (at > 0 && end_of(&row->runs[at - 1]) > column))
        at = search(row, column);
    *hint = at;
    return at < row->count && row->runs[at].column <= column ? &row->runs[at].cell : NULL;
}
