/* The images of a tilemap's tilesets, and each tile's part of them. */
#include "paint/tilemap.h"

#include "geom/color.h"
#include "image/image.h"

typedef struct request {
    cel_lookup_t *lookup;
    const cel_tilemap_t *map;
    const cel_tileset_t *set;
    const cel_tile_images_t *images;
} request_t;

cel_texels_t
cel_tile_texels(const cel_tilemap_t *map, const cel_tile_images_t *images, uint32_t number,
                const cel_tileset_t **found)
{
    const cel_tileset_t *set = *found = cel_tileset_of(map->tilesets, number);

    if (!set)
        return (cel_texels_t){0};
    cel_texels_t whole = images->textures[set - map->tilesets->sets.items]->texels;
    cel_point_t size = cel_tile_size(map, set);
    int width = (int)size.x, height = (int)size.y, index = (int)(number - set->first);
    int columns = set->columns
                      ? set->columns
                      : (whole.width - set->margin_x + set->spacing) / (width + set->spacing);
    if (columns < 1)
        return (cel_texels_t){0};
    int64_t x = set->margin_x + (int64_t)(index % columns) * (width + set->spacing),
            y = set->margin_y + (int64_t)(index / columns) * (height + set->spacing);
    if (x >= whole.width || y >= whole.height)
        return (cel_texels_t){0};
    return cel_texels_part(whole,
                           cel_rect_intersect((cel_rect_t){(int)x, (int)y, width, height},
                                              (cel_rect_t){0, 0, whole.width, whole.height}));
}

static cel_status_t
lookup_tinted(const request_t *request, const cel_texture_t **texture, cel_error_t *error)
{
    const cel_sprite_t sprite = {
        .image = request->set->image, .tint = request->map->tint, .stored_colors = true};

    return cel_lookup_texture(request->lookup, &sprite, texture, error);
}

/* The key is matched in the image, since a tint may make other colours equal to it. */
static cel_texture_t *
without_key(cel_texels_t tinted, const cel_image_t *image, cel_color_t key)
{
    cel_texture_t *texture = cel_texture_create(tinted.width, tinted.height);
    const uint8_t opaque_key[] = {key.r, key.g, key.b, 255};

    for (int y = 0; texture && y < tinted.height && y < image->height; y++) {
        for (int x = 0; x < tinted.width && x < image->width; x++) {
            size_t at = (size_t)y * (size_t)tinted.width + (size_t)x;
            if (memcmp(cel_image_at(image, x, y), opaque_key, sizeof opaque_key) != 0)
                texture->pixels[at] = tinted.pixels[at];
        }
    }
    return texture;
}

static cel_status_t
make_keyed(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const request_t *request = data;
    const cel_texture_t *tinted = NULL;
    const cel_image_t *image = NULL;
    cel_status_t status = lookup_tinted(request, &tinted, error);

    if (status == CEL_OK)
        status = cel_lookup_image(request->lookup, request->set->image, &image, error);
    if (status == CEL_OK) {
        *block = without_key(tinted->texels, image, request->set->color_key);
        *bytes = cel_texture_bytes(tinted);
        status = *block ? CEL_OK : cel_out_of_memory(error);
    }
    cel_shared_release(tinted);
    cel_shared_release(image);
    return status;
}

/* Starts a key with all that a map's textures depend on, but for its tilesets. */
static cel_buffer_t *
start_key(const request_t *request, char kind)
{
    cel_lookup_t *lookup = request->lookup;
    cel_buffer_t *key = cel_lookup_key(lookup, kind);
    const cel_brush_t *tint = &request->map->tint;
    const cel_color_t color = tint->set ? tint->color : cel_rgb(255, 255, 255);

    cel_buffer_add(key, &lookup->assets->identity, sizeof lookup->assets->identity);
    cel_key_add_text(key, lookup->scene->folder);
    cel_buffer_add(key, &color, sizeof color);
    return key;
}

static cel_status_t
lookup_set(request_t *request, const cel_texture_t **texture, cel_error_t *error)
{
    const void *block = NULL;

    if (request->set->color_key.a == 0)
        return lookup_tinted(request, texture, error);
    cel_buffer_t *key = start_key(request, 'K');
    cel_buffer_add(key, &request->set->color_key, sizeof request->set->color_key);
    cel_key_add_text(key, request->set->image);
    cel_status_t status =
        cel_cache_get(&request->lookup->assets->derived, key, make_keyed, request, &block, error);
    *texture = block;
    return status;
}

static void
finish_images(void *block)
{
    cel_tile_images_t *images = block;

    for (size_t i = 0; i < images->count; i++)
        cel_shared_release(images->textures[i]);
}

static cel_status_t
make_images(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    request_t *request = data;
    const cel_tilesets_t *tilesets = request->map->tilesets;
    size_t size = sizeof(cel_tile_images_t) + tilesets->sets.count * sizeof(cel_texture_t *);
    cel_tile_images_t *images = cel_shared_create(size, finish_images);
    cel_status_t status = images ? CEL_OK : cel_out_of_memory(error);

    *bytes = size;
    while (status == CEL_OK && images->count < tilesets->sets.count) {
        request->set = &tilesets->sets.items[images->count];
        status = lookup_set(request, &images->textures[images->count++], error);
    }
    if (status == CEL_OK)
        *block = images;
    else
        cel_shared_release(images);
    return status;
}

/* The first tile in a map that has no picture; its number is 0 if there is none. */
typedef struct gap {
    uint32_t number;
    int column, row;
} gap_t;

static gap_t
find_gap(const request_t *request)
{
    const cel_cells_t *cells = request->map->cells;
    const cel_tileset_t *set;

    for (int y = cells->used.y; y < cells->used.y + cells->used.height; y++) {
        const cel_cell_row_t *row = cel_cells_row(cells, y);
        for (size_t i = 0; row && i < row->count; i++) {
            uint32_t number = row->runs[i].cell.tile & CEL_TILE_NUMBER;
            if (!request->images ||
                !cel_tile_texels(request->map, request->images, number, &set).pixels)
                return (gap_t){number, row->runs[i].column, y};
        }
    }
    for (size_t i = 0; request->images && i < request->map->tilesets->frames.count; i++) {
        uint32_t number = request->map->tilesets->frames.items[i].tile;
        if (!cel_tile_texels(request->map, request->images, number, &set).pixels)
            return (gap_t){number, INT32_MAX, 0};
    }
    return (gap_t){0};
}

static cel_status_t
make_gap(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    gap_t *gap = cel_shared_create(sizeof *gap, NULL);

    if (!gap)
        return cel_out_of_memory(error);
    *gap = find_gap(data);
    *block = gap;
    *bytes = sizeof *gap;
    return CEL_OK;
}

/* The answer is kept, so that only a change to the map costs by its whole size. */
static cel_status_t
warn_of_gap(request_t *request, cel_error_t *error)
{
    cel_lookup_t *lookup = request->lookup;
    const cel_tilemap_t *map = request->map;
    cel_buffer_t *key = start_key(request, 'G');
    const void *block = NULL;

    cel_buffer_add(key, &map->cells->identity, sizeof map->cells->identity);
    cel_buffer_add(key, (double[]){map->cell_width, map->cell_height}, 2 * sizeof(double));
    cel_key_add_text(key, map->tilesets ? map->tilesets->source : NULL);
    CEL_TRY(cel_cache_get(&lookup->assets->derived, key, make_gap, request, &block, error));
    const gap_t *gap = block;
    if (gap->number && gap->column == INT32_MAX)
        cel_scene_warn(lookup->scene, lookup->node, "missing-tile",
                       "an animation shows tile %u, which is in no tileset's image", gap->number);
    else if (gap->number)
        cel_scene_warn(lookup->scene, lookup->node, "missing-tile",
                       "tile %d,%d is %u, which is in no tileset's image", gap->column, gap->row,
                       gap->number);
    cel_shared_release(gap);
    return CEL_OK;
}

cel_status_t
cel_find_tile_images(cel_drawing_t *drawing, cel_lookup_t *lookup, cel_error_t *error)
{
    request_t request = {.lookup = lookup, .map = cel_tilemap_of(drawing->content)};

    if (!request.map->cells)
        return CEL_OK;
    if (request.map->tilesets) {
        cel_buffer_t *key = start_key(&request, 'M');
        cel_key_add_text(key, request.map->tilesets->source);
        CEL_TRY(cel_cache_get(&lookup->assets->derived, key, make_images, &request,
                              &drawing->asset.shared, error));
        request.images = drawing->asset.shared;
    }
    return warn_of_gap(&request, error);
}
