#include "tree/surface.h"

#include "base/clock.h"
#include "base/system/pages.h"
#include "image/image.h"
#include "kind/shapes.h"
#include "paint/assets/bitmap.h"
#include "tree/items.h"
#include "tree/renderer.h"

#include <stdlib.h>

/* In the time that filling a pixel takes. */
enum {
    WORK_OF_AN_ITEM = 2000,
    WORK_OF_A_SEGMENT = 1000,
    WORK_OF_A_SHAPED_PIXEL = 8,
    WORK_WORTH_A_THREAD = 2000000, /* shorter work is timed as it runs */
    MOST_WORK_OF_A_LOST_PIXEL = 16
};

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
    return (void *)cel_image_at(surface->store, 0, y);
}

static cel_band_state_t *
state_of(const cel_surface_t *surface, cel_rect_t band)
{
    return &surface->bands[band.y / CEL_BAND_HEIGHT];
}

static bool
allocate(cel_surface_t *surface)
{
    if (!surface->bands)
        surface->bands = calloc(bands_across(whole(surface)) + 1, sizeof *surface->bands);
    if (!surface->store)
        surface->store = cel_store_create(surface->width, surface->height);
    return surface->bands && surface->store;
}

/* NULL when out of memory. */
static cel_image_t *
copy_store(const cel_surface_t *surface)
{
    cel_image_t *copy = cel_store_create(surface->width, surface->height);

    if (copy)
        cel_transfer_pixels(CEL_COPY, cel_image_block(surface->store), copy->pixels,
                            4 * (size_t)surface->width, surface->jobs);
    return copy;
}

/* Gives the surface pixels that nothing else reads. */
static bool
own_pixels(cel_surface_t *surface)
{
    if (!allocate(surface))
        return false;
    if (cel_shared_is_sole(surface->store))
        return true;
    cel_image_t *copy = copy_store(surface);
    if (!copy)
        return false;
    cel_shared_release(surface->store);
    surface->store = copy;
    return true;
}

/* A band that is about to be covered with opaque pixels need not be cleared. */
static uint32_t *
ready_band(cel_surface_t *surface, cel_rect_t band, bool is_covered)
{
    cel_band_state_t *state = state_of(surface, band);
    const size_t size = 4 * (size_t)band.width * (size_t)band.height;

    if (*state == CEL_BAND_BLANK)
        cel_system_supply_pages(row_at(surface, band.y), size);
    if (*state == CEL_BAND_BLANK && !is_covered)
        memset(row_at(surface, band.y), 0, size);
    *state = CEL_BAND_READY;
    return row_at(surface, band.y);
}

const cel_image_t *
cel_surface_share(cel_surface_t *surface)
{
    if (!allocate(surface))
        return NULL;
    for (size_t i = 0; i < bands_across(whole(surface)); i++)
        ready_band(surface, band_in(surface, whole(surface), i), false);
    cel_shared_retain(surface->store);
    return surface->store;
}

bool
cel_surface_write(cel_surface_t *surface, cel_pixel_transfer_t transfer, cel_pixel_block_t from,
                  int x, int y)
{
    const cel_rect_t area = {x, y, from.width, from.height};

    if (!own_pixels(surface))
        return false;
    for (size_t i = 0; i < bands_across(area); i++) {
        cel_rect_t band = band_in(surface, area, i), covered = cel_rect_intersect(band, area);
        if (covered.width == band.width && covered.height == band.height)
            *state_of(surface, band) = CEL_BAND_READY;
        ready_band(surface, band, false);
    }
    cel_transfer_pixels(transfer, from, row_at(surface, y) + x, 4 * (size_t)surface->width,
                        surface->jobs);
    return true;
}

/* The pixels that a background or a photograph is sure to replace. */
static cel_box_t
find_covered(const cel_item_t *item)
{
    const cel_matrix_t m = item->matrix;

    if (item->kind != CEL_ITEM_DRAWING || item->has_hard_edges || m.a != 1 || m.b != 0 ||
        m.c != 0 || m.d != 1 || !cel_drawing_is_solid(&item->as.drawing))
        return CEL_BOX_EMPTY;
    return cel_box_move(cel_drawing_ink(&item->as.drawing), m.tx, m.ty);
}

static cel_status_t
draw_band(void *data, size_t index, int worker, cel_error_t *error)
{
    const cel_pass_t *pass = data;
    cel_surface_t *surface = pass->surface;
    const cel_rect_t band = band_in(surface, pass->ink, index);
    const bool is_uncleared = *state_of(surface, band) == CEL_BAND_BLANK &&
                              cel_box_holds(pass->covered, cel_rect_box(band));
    const cel_status_t status = cel_bands_paint(
        &pass->bands, worker, band, ready_band(surface, band, is_uncleared), NULL, error);

    if (status != CEL_OK && is_uncleared)
        *state_of(surface, band) = CEL_BAND_BLANK;
    if (status == CEL_OK && pass->delivers) {
        const size_t stride = 4 * (size_t)band.width;
        cel_transfer_pixels(
            CEL_UNPREMULTIPLY,
            (cel_pixel_block_t){row_at(surface, band.y), band.width, band.height, stride},
            surface->reader + (size_t)band.y * stride, stride, 1);
        *state_of(surface, band) = CEL_BAND_DELIVERED;
    }
    return status;
}

static int64_t
least_work(const cel_item_t *item)
{
    const cel_content_t *content = item->kind == CEL_ITEM_DRAWING ? item->as.drawing.content : NULL;
    const cel_kind_t kind = content ? content->kind : CEL_KIND_GROUP;
    const cel_outline_t *outline = kind == CEL_KIND_PATH ? cel_shape_of(content)->outline : NULL;
    const bool is_box = kind == CEL_KIND_RECT || kind == CEL_KIND_SPRITE;

    return WORK_OF_AN_ITEM + (outline ? (int64_t)outline->count * WORK_OF_A_SEGMENT : 0) +
           (int64_t)item->bounds.width * item->bounds.height *
               (is_box ? 1 : WORK_OF_A_SHAPED_PIXEL);
}

/* It stops counting at `enough`. */
static int64_t
least_work_of_all(const cel_snapshot_t *snapshot, int64_t enough)
{
    int64_t work = 0;

    for (size_t i = 0; i < snapshot->items.count && work < enough; i++)
        work += least_work(&snapshot->items.items[i]);
    return work;
}

/* Once drawing in readers' memory has cost as much as memory of its own, the pixels are kept. */
static bool
has_lent_long(const cel_surface_t *surface)
{
    const double seconds_per_fresh_pixel = 3e-9;

    return surface->seconds_lent + cel_seconds() - surface->lent_at >
           seconds_per_fresh_pixel * surface->width * surface->height;
}

/* Lent pixels are lost as they are delivered, so only a short pass does that. */
static bool
can_deliver(const cel_surface_t *surface, const cel_snapshot_t *snapshot)
{
    const int64_t most = (int64_t)MOST_WORK_OF_A_LOST_PIXEL * surface->width * surface->height;

    return surface->reader && (!surface->is_lent || (!has_lent_long(surface) &&
                                                     least_work_of_all(snapshot, most) < most));
}

static void
finish_pass(cel_pass_t *pass)
{
    cel_bakes_destroy(pass->snapshot, pass->bakes);
    cel_bands_finish(&pass->bands);
}

cel_status_t
cel_surface_begin(cel_surface_t *surface, const cel_snapshot_t *snapshot, cel_pass_kind_t kind,
                  cel_pass_t *pass, cel_error_t *error)
{
    const cel_item_t *items = snapshot->items.items;

    pass->surface = surface;
    pass->snapshot = snapshot;
    pass->ink =
        cel_rect_intersect(cel_items_bounds(items, items + snapshot->items.count), whole(surface));
    pass->delivers = kind == CEL_PASS_LAST && can_deliver(surface, snapshot);
    pass->covered = find_covered(items);
    pass->bands = (cel_bands_t){0};
    if (!own_pixels(surface))
        return cel_out_of_memory(error);
    CEL_TRY(cel_bakes_create(snapshot, &pass->bakes, error));
    const int count = (int)bands_across(pass->ink),
              most_threads = kind == CEL_PASS_AHEAD ? count + 1 : count;
    const bool is_long = kind == CEL_PASS_AHEAD ||
                         least_work_of_all(snapshot, WORK_WORTH_A_THREAD) >= WORK_WORTH_A_THREAD;
    cel_status_t status = cel_bands_begin(&pass->bands, snapshot, pass->bakes,
                                          is_long || count > 2 ? surface->jobs : 1, error);
    if (status != CEL_OK) {
        finish_pass(pass);
        return status;
    }
    cel_parallel_begin(&pass->work, (size_t)count, MIN(pass->bands.worker_count, most_threads) - 1,
                       draw_band, pass);
    if (is_long)
        cel_parallel_start_helpers(&pass->work);
    return CEL_OK;
}

cel_status_t
cel_surface_end(cel_pass_t *pass, cel_error_t *error)
{
    cel_status_t status = cel_parallel_end(&pass->work, error);

    pass->surface->is_half_drawn = status != CEL_OK;
    finish_pass(pass);
    return status;
}

static cel_status_t
draw_snapshot(cel_surface_t *surface, const cel_snapshot_t *snapshot, cel_error_t *error)
{
    cel_pass_t pass;

    CEL_TRY(cel_surface_begin(surface, snapshot, CEL_PASS_AWAITED, &pass, error));
    return cel_surface_end(&pass, error);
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
    cel_snapshot_t snapshot = {0};
    cel_status_t status = cel_snapshot_take(&snapshot, &lookup, &viewpoint, error);

    cel_buffer_finish(&lookup.key);
    surface->is_half_drawn = false;
    if (status == CEL_OK && snapshot.items.count > 0)
        status = draw_snapshot(surface, &snapshot, error);
    cel_snapshot_finish(&snapshot);
    return status;
}

static cel_band_state_t
state_at(const cel_surface_t *surface, int y)
{
    return surface->bands ? surface->bands[y / CEL_BAND_HEIGHT] : CEL_BAND_BLANK;
}

void
cel_surface_read(const cel_surface_t *surface, cel_rect_t area, uint8_t *rgba, size_t stride)
{
    for (int top = area.y, end = top; top < area.y + area.height; top = end) {
        uint8_t *to = rgba + (size_t)(top - area.y) * stride;
        const cel_band_state_t state = state_at(surface, end++);
        while (end < area.y + area.height && state_at(surface, end) == state)
            end++;
        const bool is_blank = state == CEL_BAND_BLANK;
        const cel_pixel_block_t rows = {is_blank ? NULL : row_at(surface, top) + area.x, area.width,
                                        end - top, 4 * (size_t)surface->width};
        if (state != CEL_BAND_DELIVERED)
            cel_transfer_pixels(is_blank ? CEL_ERASE : CEL_UNPREMULTIPLY, rows, to, stride,
                                surface->jobs);
    }
}

void
cel_surface_expect(cel_surface_t *surface, uint8_t *rgba, bool can_draw_again)
{
    surface->reader = rgba;
    if (surface->store || !can_draw_again || (uintptr_t)rgba % 4 != 0)
        return;
    surface->store = cel_shared_create(sizeof *surface->store, NULL);
    surface->is_lent = surface->store;
    surface->lent_at = cel_seconds();
    if (surface->is_lent)
        *surface->store = (cel_image_t){surface->width, surface->height, rgba};
}

static bool
has_delivered(const cel_surface_t *surface)
{
    for (int y = 0; y < surface->height; y += CEL_BAND_HEIGHT)
        if (state_at(surface, y) == CEL_BAND_DELIVERED)
            return true;
    return false;
}

bool
cel_surface_deliver(cel_surface_t *surface)
{
    cel_image_t *own = surface->is_lent && has_lent_long(surface) && !has_delivered(surface)
                           ? copy_store(surface)
                           : NULL;

    if (surface->is_lent)
        surface->seconds_lent += cel_seconds() - surface->lent_at;
    cel_surface_read(surface, whole(surface), surface->reader, 4 * (size_t)surface->width);
    for (int y = 0; y < surface->height; y += CEL_BAND_HEIGHT)
        if (state_at(surface, y) == CEL_BAND_DELIVERED)
            surface->bands[y / CEL_BAND_HEIGHT] = CEL_BAND_READY;
    surface->reader = NULL;
    if (!surface->is_lent)
        return true;
    surface->is_lent = false;
    cel_shared_release(surface->store);
    surface->store = own;
    return own;
}

void
cel_surface_clear(cel_surface_t *surface)
{
    if (surface->bands)
        memset(surface->bands, 0, bands_across(whole(surface)) * sizeof *surface->bands);
    if (surface->store && !cel_shared_is_sole(surface->store)) {
        cel_shared_release(surface->store);
        surface->store = NULL;
    }
}

void
cel_surface_finish(cel_surface_t *surface)
{
    cel_shared_release(surface->store);
    free(surface->bands);
}
