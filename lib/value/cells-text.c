/* Cells as text: "from -2 0", then a line such as "3*7 0 12hd 5+2-1@50" for each row. */
#include "value/cells.h"

#include "base/text.h"

#include <stdatomic.h>
#include <stdlib.h>

/* From the highest bit of a tile down. */
static const char flag_letters[] = "hvdr";

static bool
scan_digits(const char **cursor, int64_t most, int64_t *number)
{
    const char *start = *cursor;

    for (*number = 0; cel_is_digit(**cursor) && *number <= most; ++*cursor)
        *number = *number * 10 + (**cursor - '0');
    return *cursor > start && *number <= most;
}

static bool
scan_signed(const char **cursor, int64_t most, int64_t *number)
{
    bool is_negative = **cursor == '-';

    *cursor += is_negative || **cursor == '+';
    bool is_read = scan_digits(cursor, most, number);
    *number = is_negative ? -*number : *number;
    return is_read;
}

static bool
ends_row(char c)
{
    return c == '\n' || c == ';' || c == '\0';
}

static bool
is_separator(char c)
{
    return c == ',' || (cel_is_space(c) && c != '\n');
}

static void
skip_separators(const char **cursor)
{
    while (is_separator(**cursor))
        ++*cursor;
}

static bool
scan_run(const char **cursor, cel_cell_run_t *run)
{
    int64_t count = 1, tile, dx = 0, dy = 0, percent = 100;

    if (!scan_digits(cursor, UINT32_MAX, &tile))
        return false;
    if (**cursor == '*') {
        ++*cursor;
        count = tile;
        if (count < 1 || count > INT32_MAX || !scan_digits(cursor, UINT32_MAX, &tile))
            return false;
    }
    for (const char *letter; **cursor >= 'a' && (letter = strchr(flag_letters, **cursor));
         ++*cursor)
        tile |= CEL_TILE_FLIP_X >> (letter - flag_letters);
    if ((**cursor == '+' || **cursor == '-') &&
        !(scan_signed(cursor, INT16_MAX, &dx) && scan_signed(cursor, INT16_MAX, &dy)))
        return false;
    if (cel_scan_word(cursor, "@") && !scan_digits(cursor, 100, &percent))
        return false;
    run->count = (int)count;
    run->cell = (cel_cell_t){(uint32_t)tile, (int16_t)dx, (int16_t)dy, (uint8_t)(100 - percent)};
    return ends_row(**cursor) || is_separator(**cursor);
}

static cel_status_t
read_row(const char **cursor, int left, int row, cel_cells_t *cells, cel_error_t *error)
{
    cel_cell_run_t run = {.column = left};

    for (skip_separators(cursor); !ends_row(**cursor); skip_separators(cursor)) {
        const char *word = *cursor;
        cel_status_t status = CEL_ERROR_ARGUMENT;
        if (scan_run(cursor, &run))
            status = cel_cells_put(cells, row, run, error);
        else
            cel_error_set(error, status, "expected a tile such as 7, 7h or 3*7, not \"%.*s\"",
                          (int)strcspn(word, " ,;\r\n"), word);
        if (status != CEL_OK) {
            cel_error_prefix(error, "tile %d,%d", run.column, row);
            return status;
        }
        run.column += run.count;
    }
    return cel_cells_cover(cells, (cel_rect_t){left, row, 1, 1}, error);
}

static cel_status_t
read_rows(const char *cursor, cel_cells_t *cells, cel_error_t *error)
{
    int64_t corner[2] = {0, 0};

    if (cel_scan_word(&cursor, "from")) {
        bool is_read = true;
        for (int i = 0; i < 2; i++) {
            skip_separators(&cursor);
            is_read &= scan_signed(&cursor, CEL_FURTHEST_CELL, &corner[i]);
        }
        skip_separators(&cursor);
        if (!is_read || !ends_row(*cursor))
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected \"from COLUMN ROW\"");
        cursor += *cursor != '\0';
    }
    for (int row = (int)corner[1]; *cursor; row++, cursor += *cursor != '\0')
        CEL_TRY(read_row(&cursor, (int)corner[0], row, cells, error));
    return CEL_OK;
}

cel_status_t
cel_cells_parse(const char *text, const cel_cells_t **parsed, cel_error_t *error)
{
    cel_cells_t *cells = cel_cells_create(NULL);
    cel_status_t status = cells ? read_rows(text, cells, error) : cel_out_of_memory(error);

    if (status == CEL_OK)
        *parsed = cells;
    else
        cel_shared_release(cells);
    return status;
}

/* printf would take longer than drawing the tile. */
static void
add_digits(cel_buffer_t *text, uint32_t number)
{
    char digits[10], *end = digits + sizeof digits, *first = end;

    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    cel_buffer_add(text, first, (size_t)(end - first));
}

void
cel_cell_spell(cel_buffer_t *text, cel_cell_t cell)
{
    add_digits(text, cell.tile & CEL_TILE_NUMBER);
    for (int i = 0; flag_letters[i]; i++)
        if (cell.tile & CEL_TILE_FLIP_X >> i)
            cel_buffer_add(text, &flag_letters[i], 1);
    if (cell.dx || cell.dy)
        cel_buffer_printf(text, "%+d%+d", cell.dx, cell.dy);
    if (cell.transparency)
        cel_buffer_printf(text, "@%d", 100 - cell.transparency);
}

/* Adds the cells from `*column` up to `end`, with a space after them. */
static void
add_run(cel_buffer_t *text, int *column, int end, cel_cell_t cell)
{
    if (end - *column > 2) {
        add_digits(text, (uint32_t)(end - *column));
        cel_buffer_add(text, "*", 1);
        *column = end - 1;
    }
    for (; *column < end; ++*column) {
        cel_cell_spell(text, cell);
        cel_buffer_add(text, " ", 1);
    }
}

static void
add_row(cel_buffer_t *text, const cel_cell_row_t *row, cel_rect_t area)
{
    int column = area.x;

    for (size_t i = 0; row && i < row->count; i++) {
        add_run(text, &column, row->runs[i].column, (cel_cell_t){0});
        add_run(text, &column, column + row->runs[i].count, row->runs[i].cell);
    }
    add_run(text, &column, area.x + area.width, (cel_cell_t){0});
    if (!text->failed)
        cel_buffer_truncate(text, text->size - 1);
}

const char *
cel_cells_text(const cel_cells_t *cells)
{
    char *known = atomic_load(&((cel_cells_t *)cells)->text);
    cel_buffer_t text = {0};

    if (known)
        return known;
    if (cells->area.x != 0 || cells->area.y != 0)
        cel_buffer_printf(&text, "from %d %d", cells->area.x, cells->area.y);
    for (size_t i = 0; i < cells->rows.count; i++) {
        cel_buffer_text(&text, text.size ? "\n" : "");
        add_row(&text, cells->rows.items[i], cells->area);
    }
    char *made = cel_buffer_take_text(&text);
    if (!made)
        return CEL_CELLS_LOST;
    if (atomic_compare_exchange_strong(&((cel_cells_t *)cells)->text, &known, made))
        return made;
    free(made);
    return known;
}
