#include "tree/surface.h"

#include "base/parallel.h"
#include "image/convert.h"
#include "image/cpu.h"
#include "tree/items.h"
#include "tree/renderer.h"

enum {
    /* Starting a thread costs about as much as drawing this many pixels, or items. */
    PIXELS_WORTH_A_THREAD = 1 << 17,
    ITEMS_WORTH_A_THREAD = 32
};

typedef struct reading {
    const cel_surface_t *surface;
    cel_rect_t area;
    uint8_t *rgba;
    size_t stride;
    bool avx2;
} reading_t;

typedef struct pass {
    cel_surface_t *surface;
    cel_rect_t ink;
} pass_t;

static size_t
bands_across(cel_rect_t area)
{
    return cel_rect_is_empty(area) ? 0
                                   : (size_t)((area.y + area.height - 1) / CEL_BAND_HEIGHT -
                                              area.y / CEL_BAND_HEIGHT + 1);
}

static cel_rect_t
whole(const cel_surface_t *surface)
{
    return (cel_rect_t){0, 0, surface->width, surface->height};
}

static cel_rect_t
band_in(const cel_surface_t *surface, cel_rect_t area, size_t index)
{
    int top = (area.y / CEL_BAND_HEIGHT + (int)index) * CEL_BAND_HEIGHT;

    return cel_rect_intersect((cel_rect_t){0, top, surface->width, CEL_BAND_HEIGHT},
                              whole(surface));
}

static uint32_t *
row_at(const cel_surface_t *surface, int y)
{
    return surface->pixels + (size_t)y * (size_t)surface->width;
}

static bool
allocate(cel_surface_t *surface)
{
    if (!surface->is_ready)
        surface->is_ready = calloc(bands_across(whole(surface)) + 1, sizeof *surface->is_ready);
    if (!surface->pixels)
        surface->pixels = malloc(4 * (size_t)surface->width * (size_t)surface->height + 1);
    return surface->is_ready && surface->pixels;
}

static uint32_t *
ready_band(cel_surface_t *surface, cel_rect_t band)
{
    bool *is_ready = &surface->is_ready[band.y / CEL_BAND_HEIGHT];

    if (!*is_ready)
        memset(row_at(surface, band.y), 0, 4 * (size_t)band.width * (size_t)band.height);
    *is_ready = true;
    return row_at(surface, band.y);
}

uint32_t *
cel_surface_rows(cel_surface_t *surface, int top, int bottom)
{
    cel_rect_t area =
        cel_rect_intersect((cel_rect_t){0, top, surface->width, bottom - top}, whole(surface));

    if (!allocate(surface))
        return NULL;
    for (size_t i = 0; i < bands_across(area); i++)
        ready_band(surface, band_in(surface, area, i));
    return row_at(surface, 0);
}

static cel_status_t
draw_band(void *data, size_t index, int worker, cel_error_t *error)
{
    const pass_t *pass = data;
    cel_rect_t band = band_in(pass->surface, pass->ink, index);

    return cel_bands_paint(&pass->surface->bands, worker, band, ready_band(pass->surface, band),
                           NULL, error);
}

static int
jobs_for(cel_rect_t area, size_t item_count, int jobs)
{
    return area.width * area.height < PIXELS_WORTH_A_THREAD && item_count < ITEMS_WORTH_A_THREAD
               ? 1
               : jobs;
}

static cel_status_t
draw_snapshot(cel_surface_t *surface, cel_error_t *error)
{
    const cel_snapshot_t *snapshot = &surface->snapshot;
    const cel_item_t *items = snapshot->items.items;
    pass_t pass = {
        surface,
        cel_rect_intersect(cel_items_bounds(items, items + snapshot->items.count), whole(surface))};
    cel_bake_t *bakes;

    if (!allocate(surface))
        return cel_out_of_memory(error);
    CEL_TRY(cel_bakes_create(snapshot, &bakes, error));
    cel_status_t status = cel_bands_begin(&surface->bands, snapshot, bakes, surface->jobs, error);
    if (status == CEL_OK)
        status =
            cel_parallel_for(bands_across(pass.ink),
                             jobs_for(pass.ink, snapshot->items.count, surface->bands.worker_count),
                             draw_band, &pass, error);
    cel_bakes_destroy(snapshot, bakes);
    return status;
}

cel_status_t
cel_surface_draw(cel_surface_t *surface, cel_renderer_t *renderer, cel_scene_t *scene,
                 cel_node_t *first, cel_error_t *error)
{
    cel_lookup_t lookup = {.assets = &renderer->assets, .scene = scene};
    const cel_viewpoint_t viewpoint = {.root = scene->root,
                                       .first = first,
                                       .view = cel_matrix_identity(),
                                       .effects = cel_matrix_identity(),
                                       .visible = cel_rect_box(whole(surface)),
                                       .frame = cel_rect_box(whole(surface)),
                                       .eye = {surface->width / 2.0, surface->height / 2.0},
                                       .measurer = *cel_renderer_measurer(renderer, scene)};
    cel_status_t status = cel_snapshot_take(&surface->snapshot, &lookup, &viewpoint, error);

    cel_buffer_finish(&lookup.key);
    if (status == CEL_OK && surface->snapshot.items.count > 0)
        status = draw_snapshot(surface, error);
    cel_items_truncate(&surface->snapshot, 0);
    return status;
}

static cel_status_t
read_band(void *data, size_t index, int worker, cel_error_t *error)
{
    const reading_t *reading = data;
    const cel_surface_t *surface = reading->surface;
    cel_rect_t part = cel_rect_intersect(band_in(surface, reading->area, index), reading->area);
    bool is_ready = surface->is_ready && surface->is_ready[part.y / CEL_BAND_HEIGHT];

    (void)worker;
    (void)error;
    for (int y = part.y; y < part.y + part.height; y++) {
        uint8_t *rgba = reading->rgba + (size_t)(y - reading->area.y) * reading->stride;
        if (is_ready)
            cel_unpremultiply(rgba, row_at(surface, y) + part.x, (size_t)part.width, reading->avx2);
        else
            memset(rgba, 0, 4 * (size_t)part.width);
    }
    return CEL_OK;
}

void
cel_surface_read(const cel_surface_t *surface, cel_rect_t area, uint8_t *rgba, size_t stride)
{
    reading_t reading = {surface, area, NULL, stride, surface->bands.walk.target.avx2};

    reading.rgba = rgba;
    cel_parallel_for(bands_across(area), jobs_for(area, 0, surface->jobs), read_band, &reading,
                     NULL);
}

void
cel_surface_clear(cel_surface_t *surface)
{
    if (surface->is_ready)
        memset(surface->is_ready, 0, bands_across(whole(surface)) * sizeof *surface->is_ready);
}

void
cel_surface_finish(cel_surface_t *surface)
{
    cel_snapshot_finish(&surface->snapshot);
    cel_bands_finish(&surface->bands);
    free(surface->pixels);
    free(surface->is_ready);
}
