#include "kind/tilemap.h"

static const cel_domain_t sides = CEL_NUMBERS("a number from 0.001 to 1000000", 1e-3, 1e6);
static const cel_domain_t lengths = CEL_NUMBERS("a number from 0 to 1000000", 0, 1e6);
static const cel_domain_t times = CEL_NUMBERS("seconds from 0 to 1000000000", 0, 1e9);
static const cel_domain_t skews = CEL_LIST("[x, y], each within 1000000", -1e6, 1e6, 2, 2);
static const cel_domain_t orientations =
    CEL_CHOICES("orthogonal", "isometric", "staggered", "hexagonal");
static const cel_domain_t staggers =
    CEL_CHOICES("odd-rows", "even-rows", "odd-columns", "even-columns");
static const cel_domain_t orders = CEL_CHOICES("right-down", "right-up", "left-down", "left-up");

#define TILEMAP(field) CEL_OWN(CEL_KIND_TILEMAP, cel_tilemap_t, field)

static const cel_property_t properties[] = {
    {"cellWidth", CEL_TYPE_NUMBER, TILEMAP(cell_width), &sides},
    {"cellHeight", CEL_TYPE_NUMBER, TILEMAP(cell_height), &sides},
    {"cellSkew", CEL_TYPE_LIST, TILEMAP(skew), &skews},
    {"orientation", CEL_TYPE_CHOICE, TILEMAP(orientation), &orientations},
    {"stagger", CEL_TYPE_CHOICE, TILEMAP(stagger), &staggers},
    {"hexSide", CEL_TYPE_NUMBER, TILEMAP(hex_side), &lengths},
    {"renderOrder", CEL_TYPE_CHOICE, TILEMAP(order), &orders},
    {"tileTint", CEL_TYPE_COLOR, TILEMAP(tint)},
    {"tileTime", CEL_TYPE_NUMBER, TILEMAP(time), &times},
    {"tilesets", CEL_TYPE_TILESETS, TILEMAP(tilesets)},
    {"cells", CEL_TYPE_CELLS, TILEMAP(cells)},
    {0},
};

static const cel_needed_key_t *
needs(const cel_content_t *content)
{
    static const cel_needed_key_t tilesets = {"tilesets", NULL,
                                              "a list such as [{\"image\": \"tiles.png\"}]"};
    const cel_tilemap_t *map = cel_tilemap_of(content);

    return map->cells && !map->tilesets ? &tilesets : NULL;
}

static cel_status_t
content_box(const cel_query_t *query, cel_box_t *box)
{
    const cel_content_t *content = query->content;
    const cel_grid_t grid = cel_grid_of(content);

    if (isnan(content->width) && isnan(content->height) && grid.map->cells &&
        !cel_rect_is_empty(grid.map->cells->area))
        *box =
            cel_box_move(cel_grid_box(&grid, grid.map->cells->area), grid.origin.x, grid.origin.y);
    else
        *box = cel_content_box(content, (cel_point_t){0, 0});
    return CEL_OK;
}

static cel_status_t
ink(const cel_query_t *query, cel_box_t *box)
{
    const cel_grid_t grid = cel_grid_of(query->content);

    *box = cel_box_move(grid.ink, grid.origin.x, grid.origin.y);
    return CEL_OK;
}

typedef struct probe {
    const cel_tilemap_t *map;
    cel_point_t point;
    bool is_hit;
} probe_t;

static void
probe_tile(void *data, const cel_cell_t *cell, cel_point_t corner)
{
    probe_t *probe = data;
    const cel_tileset_t *set = cel_tileset_of(probe->map->tilesets, cell->tile & CEL_TILE_NUMBER);
    cel_point_t point = {probe->point.x - corner.x, probe->point.y - corner.y};
    cel_matrix_t inverse;

    if (set && cel_matrix_invert(cel_tile_placement(probe->map, set, cell->tile), &inverse))
        probe->is_hit |= cel_box_contains((cel_box_t){0, 0, 1, 1}, cel_transform(&inverse, point));
}

/* Without pixels to ask, each tile counts as solid. */
static cel_status_t
contains(const cel_query_t *query, cel_point_t point, bool *inside)
{
    const cel_measurer_t *measurer = &query->measurer;

    if (measurer->contains)
        return measurer->contains(measurer->data, query->node, point, inside, query->error);
    const cel_grid_t grid = cel_grid_of(query->content);
    probe_t probe = {grid.map, {point.x - grid.origin.x, point.y - grid.origin.y}, false};
    cel_grid_visit(&grid, cel_box_add_point(CEL_BOX_EMPTY, probe.point), probe_tile, &probe);
    *inside = probe.is_hit;
    return CEL_OK;
}

const cel_kind_class_t cel_tilemap_class = {
    .own_size = sizeof(cel_tilemap_t),
    .own_defaults = &(const cel_tilemap_t){.cell_width = 16, .cell_height = 16},
    .properties = properties,
    .needs = needs,
    .content_box = content_box,
    .ink = ink,
    .contains = contains,
};
