#include "paint/svg-file.h"

#include "geom/matrix.h"

#include <stdlib.h>

enum {
    TILE_SIDE = 2048,
    FILTER_MARGIN = 256, /* around a tile, for blurs to gather from */
    MOST_TILES = 256,
    LEAST_BUDGET = 4 << 20,
    BUDGET_IN_TILES = 10 /* more than a row of them across the largest frame */
};

/* It has no padding: equal bytes draw alike. */
typedef struct tile_key {
    cel_matrix_t matrix; /* to the tile's own pixels */
    int width, height;
} tile_key_t;

typedef struct tile {
    struct tile *older;
    tile_key_t key;
    uint32_t pixels[];
} tile_t;

struct cel_svg_file {
    pthread_mutex_t lock;
    cel_svg_t svg;
    tile_t *newest;
};

static void
free_tiles(tile_t *tile)
{
    for (tile_t *older; tile; tile = older) {
        older = tile->older;
        free(tile);
    }
}

static void
finish_file(void *block)
{
    cel_svg_file_t *file = block;

    free_tiles(file->newest);
    cel_svg_finish(&file->svg);
    pthread_mutex_destroy(&file->lock);
}

/* Some faults show only in drawing, and a painter has no way to tell of them. */
static cel_status_t
try_drawing(cel_svg_file_t *file, cel_error_t *error)
{
    uint32_t pixels[8 * 8] = {0};

    return cel_svg_draw_pixels(&file->svg, pixels, cel_matrix_identity(), 8, 8, error);
}

static cel_status_t
make_file(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_file_request_t *request = data;
    cel_bytes_t text;

    CEL_TRY(cel_file_request_read(request, &text, error));
    cel_svg_file_t *file = cel_shared_create(sizeof *file, finish_file);
    cel_status_t status = file ? CEL_OK : cel_out_of_memory(error);
    if (file) {
        pthread_mutex_init(&file->lock, NULL);
        status = cel_svg_init(
            &file->svg,
            &(cel_svg_source_t){request->context, request->path, true, text.data, text.size},
            error);
    }
    free(text.data);
    if (status == CEL_OK)
        status = cel_error_in(error, try_drawing(file, error), request->path);
    if (status != CEL_OK) {
        cel_shared_release(file);
        return status;
    }
    *block = file;
    *bytes =
        file->svg.bytes + (size_t)cel_min(4.0 * file->svg.width * file->svg.height, LEAST_BUDGET);
    return CEL_OK;
}

cel_status_t
cel_lookup_svg_file(cel_lookup_t *lookup, const char *name, cel_svg_file_t **file, cel_rect_t *size,
                    cel_error_t *error)
{
    const void *block = NULL;

    CEL_TRY(cel_lookup_file(lookup, 'V', name, make_file, &block, error));
    *file = (cel_svg_file_t *)block;
    *size = (cel_rect_t){0, 0, (*file)->svg.width, (*file)->svg.height};
    return CEL_OK;
}

const cel_svg_t *
cel_svg_file_facts(const cel_svg_file_t *file)
{
    return &file->svg;
}

static size_t
tile_bytes(const tile_key_t *key)
{
    return sizeof(tile_t) + sizeof(uint32_t) * (size_t)key->width * (size_t)key->height;
}

static void
drop_old_tiles(tile_t *tile)
{
    size_t total = 0, budget = LEAST_BUDGET;

    for (int count = 1; tile; tile = tile->older, count++) {
        size_t bytes = tile_bytes(&tile->key);
        total += bytes;
        budget = BUDGET_IN_TILES * bytes > budget ? BUDGET_IN_TILES * bytes : budget;
        if (total >= budget || count == MOST_TILES) {
            free_tiles(tile->older);
            tile->older = NULL;
        }
    }
}

/* The sides of `large` are 2 to the `power` times as long. */
static void
shrink(uint32_t *pixels, const tile_key_t *key, const uint32_t *large, int power)
{
    size_t width = (size_t)key->width, factor = (size_t)1 << power, count = factor * factor;

    for (size_t i = 0; i < width * (size_t)key->height; i++) {
        const uint32_t *corner = large + i / width * width * count + i % width * factor;
        pixels[i] = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            size_t sum = count / 2;
            for (size_t j = 0; j < count; j++)
                sum += corner[j / factor * width * factor + j % factor] >> shift & 255;
            pixels[i] |= (uint32_t)(sum >> 2 * power) << shift;
        }
    }
}

/* Cairo fails on a gradient that is a small part of a pixel long, so it is then drawn larger. */
static bool
draw_tile(const cel_svg_t *svg, const tile_key_t *key, uint32_t *pixels)
{
    bool is_drawn =
        cel_svg_draw_pixels(svg, pixels, key->matrix, key->width, key->height, NULL) == CEL_OK;

    for (int power = 2;
         !is_drawn && (1 << power) * cel_max(key->width, key->height) <= 2 * TILE_SIDE;
         power += 2) {
        int factor = 1 << power, width = factor * key->width, height = factor * key->height;
        cel_image_t *large = NULL;
        is_drawn = cel_image_create(NULL, width, height, NULL, &large, NULL) == CEL_OK &&
                   cel_svg_draw_pixels(
                       svg, cel_image_edit(large),
                       cel_matrix_multiply((cel_matrix_t){factor, 0, 0, factor, 0, 0}, key->matrix),
                       width, height, NULL) == CEL_OK;
        if (is_drawn)
            shrink(pixels, key, (const void *)cel_image_pixels(large), power);
        cel_image_destroy(large);
    }
    return is_drawn;
}

static const tile_t *
find_tile(cel_svg_file_t *file, const tile_key_t *key)
{
    tile_t **link = &file->newest;

    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    while (*link && memcmp(&(*link)->key, key, sizeof *key) != 0)
        link = &(*link)->older;
    tile_t *tile = *link;
    if (tile) {
        *link = tile->older;
    } else {
        tile = calloc(1, tile_bytes(key));
        if (!tile || !draw_tile(&file->svg, key, tile->pixels)) {
            free(tile);
            return NULL;
        }
        tile->key = *key;
    }
    tile->older = file->newest;
    file->newest = tile;
    drop_old_tiles(tile);
    return tile;
}

/* Copies where `cell` and `area` meet. `drawn` is the cell with its margin. */
static bool
copy_cell(cel_svg_file_t *file, cel_matrix_t matrix, cel_rect_t cell, cel_rect_t drawn,
          cel_rect_t area, uint32_t *pixels)
{
    cel_rect_t common = cel_rect_intersect(cell, area);

    matrix.tx -= drawn.x;
    matrix.ty -= drawn.y;
    const tile_t *tile = find_tile(file, &(tile_key_t){matrix, drawn.width, drawn.height});
    for (int y = common.y; tile && y < common.y + common.height; y++)
        memcpy(pixels + (size_t)(y - area.y) * (size_t)area.width + (common.x - area.x),
               tile->pixels + (size_t)(y - drawn.y) * (size_t)drawn.width + (common.x - drawn.x),
               sizeof *pixels * (size_t)common.width);
    return tile;
}

/* The grid starts at the picture's corner, so that moving it by whole pixels finds the same tiles.
 */
bool
cel_svg_file_pixels(cel_svg_file_t *file, cel_box_t part, cel_matrix_t matrix, cel_rect_t area,
                    uint32_t *pixels)
{
    cel_box_t device = cel_matrix_apply_box(matrix, part);
    cel_rect_t whole = cel_box_pixels(device), wanted = cel_rect_intersect(whole, area);
    double margin = file->svg.has_filters
                        ? cel_min(FILTER_MARGIN, cel_max(whole.width, whole.height) / 8.0)
                        : 0;
    bool is_drawn = true;

    if (cel_rect_is_empty(wanted))
        return true;
    pthread_mutex_lock(&file->lock);
    for (int y = wanted.y - (wanted.y - whole.y) % TILE_SIDE; y < wanted.y + wanted.height;
         y += TILE_SIDE) {
        for (int x = wanted.x - (wanted.x - whole.x) % TILE_SIDE;
             is_drawn && x < wanted.x + wanted.width; x += TILE_SIDE) {
            cel_rect_t cell = cel_rect_intersect((cel_rect_t){x, y, TILE_SIDE, TILE_SIDE}, whole);
            is_drawn =
                copy_cell(file, matrix, cell,
                          cel_box_pixels(cel_box_grow(cel_rect_box(cell), margin)), area, pixels);
        }
    }
    pthread_mutex_unlock(&file->lock);
    return is_drawn;
}

bool
cel_svg_file_shapes(cel_svg_file_t *file, cel_matrix_t matrix, cel_rect_t area, cairo_t *cr)
{
    matrix.tx -= area.x;
    matrix.ty -= area.y;
    cairo_identity_matrix(cr);
    cairo_translate(cr, area.x, area.y);
    pthread_mutex_lock(&file->lock);
    cel_status_t status = cel_svg_draw(&file->svg, cr, matrix, area.width, area.height, NULL);
    pthread_mutex_unlock(&file->lock);
    return status == CEL_OK;
}
