/*
 * Tilemaps. Tiles that are smoothed one by one leave seams, so they are first joined into one
 * picture at their own resolution, and that is smoothed.
 */
#include "paint/tilemap.h"

enum {
    PART = 256, /* the side, in pixels, of what one joined picture is made for */
    LONGEST_SIDE = 8192
};

typedef struct painting {
    const cel_drawing_t *drawing;
    cel_grid_t grid;
    cel_matrix_t matrix, inverse; /* from grid space to the device, and back */
    cel_point_t density;          /* of a joined picture, in texels to a unit */
} painting_t;

static cel_box_t
ink(const cel_drawing_t *drawing)
{
    const cel_grid_t grid = cel_grid_of(drawing->content);

    return cel_box_move(grid.ink, grid.origin.x, grid.origin.y);
}

/*
 * Joins the tiles in `area` of the space that `matrix` leads to from the grid's, and paints them
 * under the target's matrix, which takes that space to the device.
 */
static void
paint_joined(const painting_t *painting, cel_target_t *target, cel_rect_t area, cel_matrix_t matrix)
{
    cel_texture_t *texture = cel_texture_create(area.width, area.height);
    cel_drawing_t solid = *painting->drawing;

    if (!texture) {
        target->failure = CEL_PAINT_NO_MEMORY;
        return;
    }
    cel_compose_tiles(
        painting->drawing, &painting->grid,
        (cel_rows_t){texture->pixels, (size_t)area.width, area, cel_texels_end(&texture->texels)},
        matrix, target->avx2);
    solid.alpha = 1;
    cel_paint_picture(&solid, target, texture->texels, cel_rect_box(area));
    cel_shared_release(texture);
}

static void
paint_pixels(const painting_t *painting, cel_target_t *target)
{
    cairo_identity_matrix(target->cr);
    paint_joined(painting, target, target->ink, painting->matrix);
}

/* The part of grid space that the pixels in `ink` are sampled from. */
static cel_box_t
sampled_for(const painting_t *painting, cel_rect_t ink)
{
    cel_box_t box = cel_matrix_apply_box(painting->inverse, cel_box_grow(cel_rect_box(ink), 2));
    double x = 2 / painting->density.x, y = 2 / painting->density.y;

    return cel_box_intersect((cel_box_t){box.left - x, box.top - y, box.right + x, box.bottom + y},
                             painting->grid.ink);
}

static void
paint_resampled(const painting_t *painting, cel_target_t *target)
{
    cel_box_t box = sampled_for(painting, target->ink);
    cel_point_t density = painting->density;
    /* Every part's texels lie on one lattice. The slack keeps a rounding error from adding one. */
    cel_point_t start = {floor(box.left * density.x + 1e-6), floor(box.top * density.y + 1e-6)};
    cel_matrix_t to_texels = {density.x, 0, 0, density.y, -start.x, -start.y},
                 from_texels = {1 / density.x,      0, 0, 1 / density.y, start.x / density.x,
                                start.y / density.y};

    if (cel_box_is_empty(box))
        return;
    cel_rect_t area = cel_box_pixels((cel_box_t){0, 0, box.right * density.x - start.x - 1e-6,
                                                 box.bottom * density.y - start.y - 1e-6});
    cel_target_set_matrix(target, cel_matrix_multiply(painting->matrix, from_texels));
    if (!cel_rect_is_empty(area))
        paint_joined(painting, target, area, to_texels);
}

static void
paint_in_parts(const painting_t *painting, cel_target_t *target,
               void (*paint_part)(const painting_t *painting, cel_target_t *target))
{
    const cel_rect_t whole = target->ink;

    for (int y = 0; y < whole.height; y += PART) {
        for (int x = 0; x < whole.width && !target->failure; x += PART) {
            target->ink =
                cel_rect_intersect(whole, (cel_rect_t){whole.x + x, whole.y + y, PART, PART});
            cairo_save(target->cr);
            cel_target_clip_to(target, target->ink);
            paint_part(painting, target);
            cairo_restore(target->cr);
        }
    }
    target->ink = whole;
}

/* The finest of the tilesets', so that no texel is lost. */
static cel_point_t
own_density(const cel_tilemap_t *map)
{
    cel_point_t density = {0, 0};

    for (size_t i = 0; i < map->tilesets->sets.count; i++) {
        const cel_tileset_t *set = &map->tilesets->sets.items[i];
        cel_point_t size = cel_tile_size(map, set);
        cel_matrix_t placement = cel_tile_placement(map, set, 0);
        density.x = cel_max(density.x, size.x / placement.a);
        density.y = cel_max(density.y, size.y / placement.d);
    }
    return density;
}

/* Halves a density until `length` takes at most `most` texels. */
static double
thinned(double density, double length, double most)
{
    while (density * length > most)
        density /= 2;
    return density;
}

static bool
lies_on_pixels(const painting_t *painting)
{
    cel_matrix_t matrix = painting->matrix;

    return matrix.a == painting->density.x && matrix.d == painting->density.y && matrix.b == 0 &&
           matrix.c == 0 && matrix.tx == floor(matrix.tx) && matrix.ty == floor(matrix.ty);
}

/* A viewer would show seams between pictures too, so a vector target gets one. */
static void
paint_whole(painting_t *painting, cel_target_t *target)
{
    cel_box_t box = sampled_for(painting, target->ink);

    if (cel_box_is_empty(box))
        return;
    painting->density.x = thinned(painting->density.x, box.right - box.left, LONGEST_SIDE);
    painting->density.y = thinned(painting->density.y, box.bottom - box.top, LONGEST_SIDE);
    paint_resampled(painting, target);
}

static void
paint_smoothed(painting_t *painting, cel_target_t *target)
{
    const cel_matrix_t inverse = painting->inverse;
    double most = painting->drawing->smoothing == CEL_SMOOTHING_HIGH ? 8 : 2;

    painting->density.x = thinned(painting->density.x, cel_hypot(inverse.a, inverse.c), most);
    painting->density.y = thinned(painting->density.y, cel_hypot(inverse.b, inverse.d), most);
    paint_in_parts(painting, target, paint_resampled);
}

static void
paint(const cel_drawing_t *drawing, cel_target_t *target)
{
    painting_t painting = {.drawing = drawing, .grid = cel_grid_of(drawing->content)};
    cel_point_t origin = painting.grid.origin;

    painting.matrix = cel_matrix_multiply(cel_target_matrix(target),
                                          (cel_matrix_t){1, 0, 0, 1, origin.x, origin.y});
    if (cel_box_is_empty(painting.grid.ink) ||
        !cel_matrix_invert(painting.matrix, &painting.inverse))
        return;
    painting.density = own_density(painting.grid.map);
    if (target->vector) {
        paint_whole(&painting, target);
    } else if (drawing->smoothing != CEL_SMOOTHING_NEAREST && !lies_on_pixels(&painting)) {
        paint_smoothed(&painting, target);
    } else if (target->direct) {
        cairo_surface_t *surface = cairo_get_group_target(target->cr);
        cel_compose_tiles(drawing, &painting.grid, cel_rows_of(surface, target->ink),
                          painting.matrix, target->avx2);
        cairo_surface_mark_dirty(surface);
    } else {
        paint_in_parts(&painting, target, paint_pixels);
    }
}

const cel_painter_t cel_tilemap_painter = {
    .find_asset = cel_find_tile_images, .ink = ink, .paint = paint};
