/*
 * A pixel can only turn transparent when the frame before it asks to be erased, so each frame is
 * written once the next one is known.
 */
#include "base/context.h"
#include "geom/box.h"
#include "image/encoder.h"
#include "image/palette.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>

typedef struct gif {
    cel_palette_t palette;
    cel_histogram_t *histogram;
    bool all_fit, each_fits; /* the colours of all the frames in one palette; of each in its own */
    bool has_clear, has_translucent;

    GifFileType *file;
    cel_buffer_t *bytes; /* where giflib's output goes, or NULL */
    int width, height;
    uint32_t *shown, *waiting; /* what a viewer has so far, and the frame that is to follow */
    cel_rect_t stale;          /* where those can differ */
    int delay;                 /* of the waiting frame, in hundredths of a second */
    GifPixelType *row;
} gif_t;

static uint32_t
color_of(const uint8_t *rgba)
{
    return rgba[3] < 128 ? CEL_CLEAR
                         : 0xff000000U | (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

static void
finish_gif(void *block)
{
    gif_t *gif = block;

    gif->bytes = NULL;
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    free(gif->histogram);
    free(gif->shown);
    free(gif->waiting);
    free(gif->row);
}

static int
add_piece(GifFileType *file, const GifByteType *piece, int size)
{
    gif_t *gif = file->UserData;

    if (gif->bytes)
        cel_buffer_add(gif->bytes, piece, (size_t)size);
    return size;
}

static void *
create_state(int width, int height)
{
    gif_t *gif = cel_shared_create(sizeof *gif, finish_gif);
    size_t count = (size_t)width * (size_t)height;

    if (!gif)
        return NULL;
    *gif = (gif_t){.histogram = cel_histogram_create(),
                   .all_fit = true,
                   .each_fits = true,
                   .file = EGifOpen(gif, add_piece, NULL),
                   .width = width,
                   .height = height,
                   .shown = calloc(count, sizeof *gif->shown),
                   .waiting = calloc(count, sizeof *gif->waiting),
                   .row = malloc((size_t)width)};
    if (gif->histogram && gif->file && gif->shown && gif->waiting && gif->row)
        return gif;
    cel_shared_release(gif);
    return NULL;
}

static bool
fits_own_palette(const cel_image_t *image)
{
    cel_palette_t palette = {0};

    cel_palette_index(&palette, CEL_CLEAR);
    for (size_t i = 0, size = cel_image_bytes(image); i < size; i += 4)
        if (cel_palette_index(&palette, color_of(image->pixels + i)) < 0)
            return false;
    return true;
}

static void
count_pixels(gif_t *gif, const uint8_t *rgba, int count)
{
    uint32_t color = color_of(rgba);

    gif->all_fit = gif->all_fit && cel_palette_index(&gif->palette, color) >= 0;
    gif->has_translucent |= rgba[3] > 0 && rgba[3] < 255;
    if (color == CEL_CLEAR)
        gif->has_clear = true;
    else
        cel_histogram_add(gif->histogram, color, (uint64_t)count);
}

/* Only what changes is counted, or a still backdrop would take the colours that the action needs.
 */
static void
survey_frame(void *state, const cel_animation_frame_t *frame)
{
    gif_t *gif = state;
    const cel_image_t *before = frame->change.before;
    cel_rect_t area = frame->change.area;

    gif->each_fits = gif->each_fits && fits_own_palette(frame->image);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0, run; x < area.width; x += run) {
            const uint8_t *pixel = cel_image_at(frame->image, area.x + x, area.y + y);
            run = 1;
            if (before && memcmp(pixel, cel_image_at(before, x, y), 4) == 0)
                continue;
            while (x + run < area.width && memcmp(pixel, pixel + 4 * run, 4) == 0)
                run++;
            count_pixels(gif, pixel, run);
        }
    }
}

static void
end_survey(void *state, const cel_context_t *context, const char *path)
{
    gif_t *gif = state;

    if (!gif->all_fit)
        gif->palette = (cel_palette_t){0};
    cel_palette_index(&gif->palette, CEL_CLEAR);
    if (!gif->all_fit && !gif->each_fits)
        cel_histogram_choose(gif->histogram, &gif->palette, CEL_PALETTE_SIZE, 3);
    if (gif->has_translucent && context)
        cel_warn(context, "translucency-lost", path,
                 "a GIF's pixels are opaque or clear, so translucent ones were made one or the "
                 "other; give it a background, or write a WebP");
}

static ColorMapObject
color_map(const cel_palette_t *palette, GifColorType colors[CEL_PALETTE_SIZE])
{
    int bits = GifBitSize(palette->count);

    for (int i = 0; i < CEL_PALETTE_SIZE; i++) {
        uint32_t color = palette->colors[i];
        colors[i] = (GifColorType){(GifByteType)(color >> 16), (GifByteType)(color >> 8),
                                   (GifByteType)color};
    }
    return (ColorMapObject){.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
}

static bool
write_header(gif_t *gif, bool loops)
{
    static const char application[] = "NETSCAPE2.0", for_ever[] = {1, 0, 0};
    GifColorType colors[CEL_PALETTE_SIZE];
    ColorMapObject map = color_map(&gif->palette, colors);
    int clear = cel_palette_index(&gif->palette, CEL_CLEAR);

    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->width, gif->height, 8, clear < 0 ? 0 : clear, &map) &&
           (!loops || (EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
                       EGifPutExtensionBlock(gif->file, sizeof application - 1, application) &&
                       EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever) &&
                       EGifPutExtensionTrailer(gif->file)));
}

static size_t
offset_of(const gif_t *gif, int x, int y)
{
    return (size_t)y * (size_t)gif->width + (size_t)x;
}

/* Around the waiting frame's pixels that are opaque, and are clear in the `next`. */
static cel_rect_t
find_vanishing(const gif_t *gif, const cel_animation_frame_t *next)
{
    cel_rect_t area = next->change.area, found = {0};

    for (int y = area.y; gif->has_clear && y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (color_of(cel_image_at(next->image, x, y)) == CEL_CLEAR &&
                gif->waiting[offset_of(gif, x, y)] != CEL_CLEAR)
                found = cel_rect_union(found, (cel_rect_t){x, y, 1, 1});
    return found;
}

static bool
write_rows(gif_t *gif, cel_rect_t area, cel_palette_t *palette, bool erases)
{
    int clear = cel_palette_index(palette, CEL_CLEAR);

    for (int y = area.y; y < area.y + area.height; y++) {
        const uint32_t *waiting = gif->waiting + offset_of(gif, area.x, y);
        uint32_t *shown = gif->shown + offset_of(gif, area.x, y);
        for (int x = 0; x < area.width; x++) {
            /* A run of one colour compresses better whole than with holes in it. */
            if (x > 0 && waiting[x] == waiting[x - 1] && gif->row[x - 1] != clear)
                gif->row[x] = gif->row[x - 1];
            else
                gif->row[x] = (GifPixelType)(clear >= 0 && waiting[x] == shown[x]
                                                 ? clear
                                                 : cel_palette_index(palette, waiting[x]));
            shown[x] = erases ? CEL_CLEAR : waiting[x];
        }
        if (!EGifPutLine(gif->file, gif->row, area.width))
            return false;
    }
    return true;
}

static bool
write_waiting(gif_t *gif, cel_rect_t vanishing, bool is_first)
{
    cel_rect_t area = cel_rect_union(gif->stale, vanishing);
    bool erases = !cel_rect_is_empty(vanishing), is_local = !gif->all_fit && gif->each_fits;
    cel_palette_t local = gif->palette, *palette = is_local ? &local : &gif->palette;
    GifColorType colors[CEL_PALETTE_SIZE];
    GifByteType extension[4];

    for (int y = area.y; is_local && y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            cel_palette_index(&local, gif->waiting[offset_of(gif, x, y)]);
    const ColorMapObject map = color_map(palette, colors);
    const GraphicsControlBlock control = {
        .DisposalMode = erases ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = gif->delay,
        .TransparentColor = is_first && !gif->has_clear ? NO_TRANSPARENT_COLOR
                                                        : cel_palette_index(palette, CEL_CLEAR)};
    gif->stale = erases ? area : (cel_rect_t){0};
    EGifGCBToExtension(&control, extension);
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif->file, area.x, area.y, area.width, area.height, false,
                            is_local ? &map : NULL) &&
           write_rows(gif, area, palette, erases);
}

static void
set_waiting(gif_t *gif, const cel_animation_frame_t *frame)
{
    bool is_exact = gif->all_fit || gif->each_fits;
    cel_rect_t area = frame->change.area;
    uint32_t given = CEL_CLEAR, kept = CEL_CLEAR;

    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            uint32_t color = color_of(cel_image_at(frame->image, x, y));
            if (color != given)
                kept = is_exact || color == CEL_CLEAR
                           ? color
                           : cel_histogram_nearest(gif->histogram, color);
            given = color;
            gif->waiting[offset_of(gif, x, y)] = kept;
        }
    }
    gif->stale = cel_rect_union(gif->stale, area);
    gif->delay = (int)cel_frame_ticks(frame, 100, 2, UINT16_MAX);
}

/* giflib fails only for lack of memory here. */
static cel_status_t
join_frame(void *state, cel_writer_t *writer, const cel_animation_frame_t *frame,
           cel_error_t *error)
{
    gif_t *gif = state;

    gif->bytes = &writer->bytes;
    if (frame->index == 0 ? !write_header(gif, frame->loops)
                          : !write_waiting(gif, find_vanishing(gif, frame), frame->index == 1))
        return cel_out_of_memory(error);
    set_waiting(gif, frame);
    if (frame->index + 1 == frame->count) {
        if (!write_waiting(gif, (cel_rect_t){0}, frame->index == 0))
            return cel_out_of_memory(error);
        EGifCloseFile(gif->file, NULL);
        gif->file = NULL;
    }
    return cel_writer_flush(writer, error);
}

static cel_status_t
write_image(cel_writer_t *writer, const cel_image_t *image, const cel_encode_options_t *options,
            cel_error_t *error)
{
    const cel_animation_frame_t frame = {
        .image = image, .change.area = {0, 0, image->width, image->height}, .count = 1};

    (void)options;
    if (image->width > UINT16_MAX || image->height > UINT16_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "%dx%d is past the limit of %d px a side in a GIF",
                        image->width, image->height, UINT16_MAX);
    gif_t *gif = create_state(image->width, image->height);
    if (!gif)
        return cel_out_of_memory(error);
    survey_frame(gif, &frame);
    end_survey(gif, NULL, NULL);
    cel_status_t status = join_frame(gif, writer, &frame, error);
    cel_shared_release(gif);
    return status;
}

const cel_encoder_t cel_gif_encoder = {
    .format = {.name = "GIF", .is_still = true, .is_animated = true},
    .extensions = {".gif"},
    .write_image = write_image,
    .create_state = create_state,
    .survey_frame = survey_frame,
    .end_survey = end_survey,
    .join_frame = join_frame,
    /* Browsers show a frame of one hundredth of a second for ten. */
    .shortest_frame = 0.02,
};
