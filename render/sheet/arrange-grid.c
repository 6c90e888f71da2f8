/* Equal cells in reading order, so that a frame's number gives its place. */
#include "sheet/arrange.h"
#include "sheet/names.h"

typedef struct grid {
    int column_step, row_step; /* a cell and its padding */
    size_t columns, cells_per_page;
} grid_t;

static cel_status_t
measure(const cel_packer_t *packer, grid_t *grid, cel_error_t *error)
{
    int padding = packer->rules.padding, room = packer->rules.max_side + padding;

    *grid = (grid_t){1, 1, MIN((size_t)packer->options.grid_columns, packer->sprites.count), 0};
    for (size_t i = 0; i < packer->sprites.count; i++) {
        cel_piece_t piece = cel_piece_of(packer->sprites.items[i].picture);
        grid->column_step = MAX(grid->column_step, piece.width + padding);
        grid->row_step = MAX(grid->row_step, piece.height + padding);
    }
    if (grid->columns > (size_t)(room / grid->column_step))
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "%zu columns of %d px are past the page size limit of %d px", grid->columns,
                        grid->column_step, packer->rules.max_side);
    grid->cells_per_page = grid->columns * (size_t)(room / grid->row_step);
    return CEL_OK;
}

static void
add_cell(const cel_packer_t *packer, const grid_t *grid, cel_arrangement_t *arrangement)
{
    const cel_layout_rules_t *rules = &packer->rules;
    size_t index = arrangement->placements.count++, last_page = arrangement->pages.count - 1;
    cel_page_plan_t *page = &arrangement->pages.items[last_page];
    const cel_packed_picture_t *picture = packer->sprites.items[index].picture;
    cel_piece_t piece = cel_piece_of(picture);

    piece.x = (int)(page->placement_count % grid->columns) * grid->column_step;
    piece.y = (int)(page->placement_count / grid->columns) * grid->row_step;
    page->placement_count++;
    page->width = cel_layout_side(rules, (int)grid->columns * grid->column_step - rules->padding);
    page->height = cel_layout_side(rules, piece.y + grid->row_step - rules->padding);
    arrangement->placements.items[index] = (cel_sprite_place_t){picture, piece, last_page};
    arrangement->placement_of_sprite[index] = index;
}

cel_status_t
cel_arrange_grid(const cel_packer_t *packer, cel_arrangement_t *arrangement, cel_error_t *error)
{
    size_t count = packer->sprites.count, free_cells = 0, animation_end = 0;
    grid_t grid;

    CEL_TRY(measure(packer, &grid, error));
    if (!CEL_RESERVE(arrangement->placements, count))
        return cel_out_of_memory(error);
    for (size_t i = 0; i < count; i++, free_cells--) {
        size_t length = i < animation_end
                            ? 0
                            : cel_sprites_animation_length(&packer->sprites.items[i], count - i);
        animation_end = MAX(animation_end, i + length);
        if (free_cells == 0 || (length > free_cells && length <= grid.cells_per_page)) {
            if (!CEL_PUSH(arrangement->pages, (cel_page_plan_t){.first_placement = i}))
                return cel_out_of_memory(error);
            free_cells = grid.cells_per_page;
        }
        add_cell(packer, &grid, arrangement);
    }
    return CEL_OK;
}
