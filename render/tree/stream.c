#include "tree/stream.h"

#include "base/parallel.h"
#include "image/convert.h"
#include "image/cpu.h"
#include "image/png-compress.h"
#include "tree/exact-colors.h"

enum {
    NARROWEST = 512, /* or a band is too small to compress well */
    LARGE_FRAME = 1 << 24
};

typedef struct stream {
    cel_screen_t *screen;
    uint32_t background;
} stream_t;

static bool
is_surely_opaque(const cel_screen_t *screen)
{
    const cel_item_t *first = screen->next.items.items;

    return screen->background.a == 255 &&
           !(screen->next.may_blend && first &&
             cel_items_blend(first, first + screen->next.items.count));
}

/* The header must say whether there is alpha. Only a large frame is worth keeping it needlessly. */
bool
cel_screen_can_stream(const cel_screen_t *screen, const cel_encode_options_t *encoding)
{
    return cel_encoder_of(encoding) == &cel_png_encoder &&
           encoding->compression == CEL_COMPRESSION_FAST && !screen->next.has_callbacks &&
           screen->width >= NARROWEST &&
           ((double)screen->width * screen->height > LARGE_FRAME || is_surely_opaque(screen));
}

static cel_status_t
draw_band(void *data, int top, int worker, cel_image_t *band, cel_error_t *error)
{
    const stream_t *stream = data;
    const cel_bands_t *bands = &stream->screen->bands;
    uint32_t *pixels = (void *)band->pixels;
    size_t width = (size_t)band->width;
    cel_rect_t area = {0, top, band->width, band->height};

    for (size_t x = 0; x < width; x++)
        pixels[x] = stream->background;
    for (int y = 1; y < band->height; y++)
        memcpy(cel_image_at(band, 0, y), pixels, width * sizeof *pixels);
    CEL_TRY(cel_bands_paint(bands, worker, area, pixels, NULL, error));
    cel_unpremultiply(band->pixels, pixels, width * (size_t)band->height, bands->walk.target.avx2);
    if (stream->background == 0)
        cel_restore_exact_colors(bands, area, band->pixels);
    return CEL_OK;
}

cel_status_t
cel_screen_stream(cel_screen_t *screen, cel_writer_t *writer, cel_error_t *error)
{
    cel_color_t color = screen->background;
    stream_t stream = {.screen = screen};
    const cel_png_source_t source = {.width = screen->width,
                                     .height = screen->height,
                                     .channels = is_surely_opaque(screen) ? 3 : 4,
                                     .band_height = CEL_BAND_HEIGHT,
                                     .draw = draw_band,
                                     .data = &stream};
    cel_bake_t *bakes;

    cel_premultiply(&stream.background, (uint8_t[]){color.r, color.g, color.b, color.a}, 1, false);
    CEL_TRY(cel_bakes_create(&screen->next, &bakes, error));
    cel_status_t status =
        cel_bands_begin(&screen->bands, &screen->next, bakes, screen->jobs, error);
    if (status == CEL_OK)
        status = cel_png_write_drawn(writer, &source, screen->bands.worker_count, error);
    cel_bakes_destroy(&screen->next, bakes);
    return status;
}
