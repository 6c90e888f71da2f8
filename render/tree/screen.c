#include "tree/screen.h"

#include "base/parallel.h"
#include "image/convert.h"
#include "image/cpu.h"
#include "image/image.h"
#include "tree/damage.h"
#include "tree/exact-colors.h"

enum {
    MAX_COLUMNS = 32768 / CEL_COLUMN_WIDTH
};

/* The work of one frame. */
typedef struct pass {
    cel_screen_t *screen;
    int band_height, band_count, column_count;
    cel_bake_t *bakes;
} pass_t;

static void
mark_stale(void *data, cel_rect_t bounds)
{
    const pass_t *pass = data;
    cel_rect_t area =
        cel_rect_intersect(bounds, (cel_rect_t){0, 0, pass->screen->width, pass->screen->height});
    int first = area.x / CEL_COLUMN_WIDTH,
        end = (area.x + area.width + CEL_COLUMN_WIDTH - 1) / CEL_COLUMN_WIDTH;

    for (int band = area.y / pass->band_height; band * pass->band_height < area.y + area.height;
         band++)
        memset(pass->screen->stale + band * pass->column_count + first, 1, (size_t)(end - first));
}

static void
keep_bake(void *data, size_t before, size_t after)
{
    const pass_t *pass = data;

    pass->bakes[after] = pass->screen->bakes[before];
    pass->screen->bakes[before] = (cel_bake_t){0};
}

/* Finds the next run of stale columns from `*column` on, as pixels of the band. */
static bool
next_run(const pass_t *pass, const uint8_t *stale, int *column, int *x, size_t *width)
{
    while (*column < pass->column_count && !stale[*column])
        ++*column;
    *x = *column * CEL_COLUMN_WIDTH;
    while (*column < pass->column_count && stale[*column])
        ++*column;
    int end = *column < pass->column_count ? *column * CEL_COLUMN_WIDTH : pass->screen->width;
    *width = (size_t)(end - *x);
    return end > *x;
}

static void
paint_background(const pass_t *pass, const uint8_t *stale, uint32_t *pixels, int rows)
{
    const cel_screen_t *screen = pass->screen;
    cel_color_t color = screen->background;
    uint32_t argb;
    size_t width;

    cel_premultiply(&argb, (uint8_t[]){color.r, color.g, color.b, color.a}, 1, false);
    for (int column = 0, x; next_run(pass, stale, &column, &x, &width);) {
        for (size_t i = 0; i < width; i++)
            pixels[(size_t)x + i] = argb;
        for (int y = 1; y < rows; y++)
            memcpy(pixels + (size_t)y * (size_t)screen->width + x, pixels + x,
                   width * sizeof *pixels);
    }
}

static cel_status_t
draw_band(void *data, size_t index, int worker, cel_error_t *error)
{
    const pass_t *pass = data;
    cel_screen_t *screen = pass->screen;
    const uint8_t *stale = screen->stale + index * (size_t)pass->column_count;
    cel_rect_t band = cel_rect_intersect(
        (cel_rect_t){0, (int)index * pass->band_height, screen->width, pass->band_height},
        (cel_rect_t){0, 0, screen->width, screen->height});
    uint16_t wanted_before[MAX_COLUMNS + 1] = {0};
    size_t width;

    for (int i = 0; i < pass->column_count; i++)
        wanted_before[i + 1] = (uint16_t)(wanted_before[i] + stale[i]);
    if (wanted_before[pass->column_count] == 0)
        return CEL_OK;
    if (!screen->scratch[worker])
        screen->scratch[worker] =
            calloc((size_t)screen->width * (size_t)pass->band_height, sizeof(uint32_t));
    uint32_t *pixels = screen->scratch[worker];
    if (!pixels)
        return cel_out_of_memory(error);

    paint_background(pass, stale, pixels, band.height);
    CEL_TRY(cel_bands_paint(&screen->bands, worker, band, pixels, wanted_before, error));
    for (int column = 0, x; next_run(pass, stale, &column, &x, &width);)
        for (int y = 0; y < band.height; y++)
            cel_unpremultiply(cel_image_at(screen->image, x, band.y + y),
                              pixels + (size_t)y * (size_t)screen->width + x, width,
                              screen->bands.walk.target.avx2);
    if (screen->background.a == 0)
        cel_restore_exact_colors(&screen->bands, band, cel_image_at(screen->image, 0, band.y));
    return CEL_OK;
}

static void
free_scratch(cel_screen_t *screen)
{
    for (int i = 0; screen->scratch && i < screen->jobs; i++) {
        free(screen->scratch[i]);
        screen->scratch[i] = NULL;
    }
}

static cel_status_t
allocate(cel_screen_t *screen, size_t cell_count, cel_error_t *error)
{
    screen->jobs = cel_job_count(screen->jobs);
    screen->stale = malloc(cell_count);
    screen->scratch = calloc((size_t)screen->jobs, sizeof *screen->scratch);
    if (!screen->stale || !screen->scratch)
        return cel_out_of_memory(error);
    return cel_image_reserve(screen->width, screen->height, 0, &screen->image, error);
}

/* Marks what is stale, carries over the bakes that are not, and makes `next` the one shown. */
static cel_status_t
advance(pass_t *pass, cel_error_t *error)
{
    cel_screen_t *screen = pass->screen;
    size_t cell_count = (size_t)pass->column_count *
                        (size_t)((screen->height + CEL_BAND_HEIGHT - 1) / CEL_BAND_HEIGHT);
    /* Nothing tells what a callback will draw. */
    bool redraws_all = !screen->image || screen->shown.has_callbacks || screen->next.has_callbacks;

    if (!screen->image)
        CEL_TRY(allocate(screen, cell_count, error));
    if (screen->shown.has_callbacks != screen->next.has_callbacks)
        free_scratch(screen);
    CEL_TRY(cel_bakes_create(&screen->next, &pass->bakes, error));
    memset(screen->stale, redraws_all, cell_count);
    if (!redraws_all)
        cel_snapshot_compare(&screen->shown, &screen->next,
                             &(cel_damage_sink_t){mark_stale, keep_bake, pass});
    cel_bakes_destroy(&screen->shown, screen->bakes);
    screen->bakes = pass->bakes;
    cel_snapshot_t spare = screen->shown;
    screen->shown = screen->next;
    screen->next = spare;
    return CEL_OK;
}

cel_status_t
cel_screen_draw(cel_screen_t *screen, cel_error_t *error)
{
    /* A callback runs once, and on this thread. */
    bool in_one_piece = screen->next.has_callbacks;
    pass_t pass = {.screen = screen,
                   .band_height = in_one_piece ? screen->height : CEL_BAND_HEIGHT,
                   .column_count = (screen->width + CEL_COLUMN_WIDTH - 1) / CEL_COLUMN_WIDTH};

    pass.band_count = (screen->height + pass.band_height - 1) / pass.band_height;
    CEL_TRY(advance(&pass, error));
    CEL_TRY(cel_bands_begin(&screen->bands, &screen->shown, screen->bakes, screen->jobs, error));
    return cel_parallel_for((size_t)pass.band_count, screen->bands.worker_count, draw_band, &pass,
                            error);
}

void
cel_screen_finish(cel_screen_t *screen)
{
    cel_bakes_destroy(&screen->shown, screen->bakes);
    free_scratch(screen);
    cel_snapshot_finish(&screen->shown);
    cel_snapshot_finish(&screen->next);
    cel_image_destroy(screen->image);
    free(screen->stale);
    free(screen->scratch);
    cel_bands_finish(&screen->bands);
}
