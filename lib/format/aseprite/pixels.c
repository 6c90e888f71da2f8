/* A cel's pixels, as straight RGBA. */
#include "format/aseprite/chunks.h"

#include "geom/box.h"

#include <libdeflate.h>
#include <stdlib.h>

typedef struct source {
    const cel_ase_cel_t *cel;
    const cel_ase_tileset_t *tileset; /* NULL unless the cel holds tiles */
    uint8_t *items, *tiles;           /* inflated */
    int pixel_size;
    uint8_t colors[256][4];
} source_t;

cel_picture_data_t *
cel_ase_blank_picture(int width, int height)
{
    cel_picture_data_t *picture =
        cel_shared_create(sizeof *picture + 4 * (size_t)width * (size_t)height, NULL);

    if (picture)
        *picture = (cel_picture_data_t){width, height};
    return picture;
}

cel_rect_t
cel_ase_cel_rect(const cel_ase_t *ase, size_t frame, size_t layer)
{
    const cel_ase_layer_t *owner = &ase->layers.items[layer];
    const cel_ase_cel_t *cel = cel_ase_cel(ase, frame, layer);
    const cel_ase_tileset_t *tileset = owner->is_tilemap ? cel_ase_tileset(ase, owner) : NULL;

    if (!cel || !cel->grid.data || (tileset && !tileset->pixels.data))
        return (cel_rect_t){0};
    double width = (double)cel->grid.width * (tileset ? tileset->width : 1),
           height = (double)cel->grid.height * (tileset ? tileset->height : 1);
    return cel_rect_intersect(
        (cel_rect_t){cel->x, cel->y, (int)cel_min(width, 1e6), (int)cel_min(height, 1e6)},
        (cel_rect_t){0, 0, ase->width, ase->height});
}

static double
bytes_of(const cel_ase_grid_t *grid)
{
    return (double)grid->width * (double)grid->height * grid->item_size;
}

/* The caller frees `items`, even after a failure. */
static cel_status_t
inflate_grid(const cel_ase_grid_t *grid, const char *what, uint8_t **items, cel_error_t *error)
{
    size_t size = (size_t)bytes_of(grid);

    *items = malloc(size);
    if (*items && !grid->is_compressed) {
        memcpy(*items, grid->data, size);
        return CEL_OK;
    }
    struct libdeflate_decompressor *inflater = *items ? libdeflate_alloc_decompressor() : NULL;
    if (!inflater)
        return cel_out_of_memory(error);
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, grid->data, grid->size, *items, size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "the %s's compressed data %s", what,
                    result == LIBDEFLATE_BAD_DATA ? "is damaged" : "is not of its stated size");
}

/* What is left as zeros is not drawn. */
static void
list_colors(source_t *source, const cel_ase_t *ase, size_t frame, bool is_background)
{
    const cel_ase_palette_t *palette = &ase->palettes.items[ase->frames.items[frame].palette];

    for (size_t i = 0; i < CEL_COUNT(source->colors) && i < palette->size; i++) {
        if (i == ase->clear_index && !is_background)
            continue;
        memcpy(source->colors[i], palette->rgba[i], 4);
        source->colors[i][0] |= palette->rgba[i][3] == 0;
    }
}

/* NULL where no tile has a pixel. */
static const uint8_t *
tile_pixel(const source_t *source, size_t x, size_t y)
{
    const cel_ase_cel_t *cel = source->cel;
    size_t width = (size_t)source->tileset->width, height = (size_t)source->tileset->height,
           size = (size_t)cel->grid.item_size, cell = y / height * cel->grid.width + x / width;
    uint32_t tile =
                 cel_ase_number(&(cel_ase_bytes_t){source->items + cell * size, size, false}, size),
             id = tile & cel->id_mask;
    size_t across = tile & cel->flip_x ? width - 1 - x % width : x % width,
           down = tile & cel->flip_y ? height - 1 - y % height : y % height,
           column = tile & cel->flip_diagonal ? down : across,
           row = tile & cel->flip_diagonal ? across : down;

    if (id >= source->tileset->count || (tile == 0 && source->tileset->first_is_empty) ||
        column >= width || row >= height)
        return NULL;
    return source->tiles + ((id * height + row) * width + column) * (size_t)source->pixel_size;
}

static void
fill(const source_t *source, cel_rect_t rect, uint8_t *rgba)
{
    const cel_ase_cel_t *cel = source->cel;
    size_t left = (size_t)(rect.x - cel->x), top = (size_t)(rect.y - cel->y);

    for (size_t y = top; y < top + (size_t)rect.height; y++) {
        for (size_t x = left; x < left + (size_t)rect.width; x++, rgba += 4) {
            const uint8_t *pixel = source->tileset ? tile_pixel(source, x, y)
                                                   : source->items + (y * cel->grid.width + x) *
                                                                         (size_t)source->pixel_size;
            if (pixel && source->pixel_size == 2)
                memcpy(rgba, (const uint8_t[]){pixel[0], pixel[0], pixel[0], pixel[1]}, 4);
            else if (pixel)
                memcpy(rgba, source->pixel_size == 1 ? source->colors[*pixel] : pixel, 4);
        }
    }
}

static cel_status_t
decode(const cel_context_t *context, source_t *source, cel_rect_t rect,
       const cel_picture_data_t **picture, cel_error_t *error)
{
    double bytes = 4.0 * rect.width * rect.height + bytes_of(&source->cel->grid) +
                   (source->tileset ? bytes_of(&source->tileset->pixels) : 0);

    CEL_TRY(cel_check_memory(context, bytes, error));
    CEL_TRY(inflate_grid(&source->cel->grid, "cel", &source->items, error));
    if (source->tileset)
        CEL_TRY(inflate_grid(&source->tileset->pixels, "tileset", &source->tiles, error));
    cel_picture_data_t *filled = cel_ase_blank_picture(rect.width, rect.height);
    if (!filled)
        return cel_out_of_memory(error);
    fill(source, rect, filled->rgba);
    *picture = filled;
    return CEL_OK;
}

cel_status_t
cel_ase_cel_picture(const cel_context_t *context, const cel_ase_t *ase, size_t frame, size_t layer,
                    const cel_picture_data_t **picture, cel_error_t *error)
{
    const cel_ase_layer_t *owner = &ase->layers.items[layer];
    source_t source = {.cel = cel_ase_cel(ase, frame, layer),
                       .tileset = owner->is_tilemap ? cel_ase_tileset(ase, owner) : NULL,
                       .pixel_size = ase->pixel_size};

    if (cel_ase_is_indexed(ase))
        list_colors(&source, ase, frame, owner->is_background);
    cel_status_t status =
        decode(context, &source, cel_ase_cel_rect(ase, frame, layer), picture, error);
    free(source.items);
    free(source.tiles);
    if (status != CEL_OK)
        cel_error_prefix(error, "frame %zu, layer \"%s\"", frame, owner->key);
    return status;
}
