/* Drawing bitmaps and scenes. */
#include "canvas/draw.h"

#include "image/image.h"
#include "tree/renderer.h"

#include <stdatomic.h>

enum {
    MOST_WHOLE_PICTURES = 8
};

/* One axis of a drawImage(). */
typedef struct span {
    double source, source_length, start, length;
} span_t;

/* Makes both lengths positive, and cuts both to the image. False if nothing is left. */
static bool
fit_span(span_t *span, int image_length)
{
    double source = cel_min(span->source, span->source + span->source_length),
           source_length = fabs(span->source_length);
    double start = cel_min(span->start, span->start + span->length), length = fabs(span->length);
    double first = cel_max(source, 0), last = cel_min(source + source_length, image_length);

    if (source >= 0 && source + source_length <= image_length)
        *span = (span_t){source, source_length, start, length};
    else
        *span = (span_t){first, last - first, start + (first - source) * length / source_length,
                         (last - first) * length / source_length};
    return span->source_length > 0 && span->length > 0 && isfinite(span->start + span->length);
}

static void
set_crop(cel_canvas_draw_t *draw, span_t across, span_t down)
{
    const double crop[] = {across.source, down.source, across.source_length, down.source_length};
    cel_numbers_t *numbers = cel_draw_allocate(draw, sizeof *numbers + sizeof crop);

    if (!numbers)
        return;
    numbers->count = CEL_COUNT(crop);
    memcpy(numbers->items, crop, sizeof crop);
    ((cel_sprite_t *)cel_sprite_of(draw->entry->content))->crop = numbers;
}

static cel_status_t
draw_part(cel_canvas_t *canvas, const cel_bitmap_t *bitmap, span_t across, span_t down)
{
    const cel_box_t box = {across.start, down.start, across.start + across.length,
                           down.start + down.length};

    /* Stored manifests have the draws under an opaque picture, so a golden test keeps them. */
    CEL_TRY(cel_draw_make_room(canvas, box,
                               bitmap->texture->texels.opaque && cel_record_is_bounded(canvas)));
    bool erases = canvas->state.blend == CEL_BLEND_CLEAR;
    cel_canvas_draw_t draw =
        cel_draw_begin(canvas, erases ? CEL_KIND_RECT : CEL_KIND_SPRITE, CEL_CALL_DRAW_IMAGE,
                       canvas->state.matrix, (cel_point_t){across.start, down.start});
    cel_draw_set_size(&draw, across.length, down.length);
    if (erases)
        return cel_draw_end(&draw);
    cel_draw_set_bitmap(&draw, bitmap);
    if (across.source_length < bitmap->store->width || down.source_length < bitmap->store->height)
        set_crop(&draw, across, down);
    cel_draw_set_smoothing(&draw);
    return cel_draw_end(&draw);
}

/*
 * A node that holds a canvas's pixels makes that canvas copy them all at its next change. Small
 * parts are copied instead, until they add up to a fair share of that cost. Blame cannot follow
 * a part into its canvas, so a record that is kept takes its first few pictures whole.
 */
static bool
is_cheaper_to_copy(const cel_canvas_t *canvas, const cel_bitmap_t *bitmap, cel_rect_t part)
{
    const size_t pixels_per_bitmap = 1024, limit = cel_bitmap_bytes(bitmap) / 4 / 2,
                 cost = (size_t)part.width * (size_t)part.height + pixels_per_bitmap;

    return (cel_record_is_bounded(canvas) ||
            canvas->record.large_pictures >= MOST_WHOLE_PICTURES) &&
           bitmap->copied_pixels < limit &&
           atomic_fetch_add(&((cel_bitmap_t *)bitmap)->copied_pixels, cost) + cost < limit;
}

/* The texels that drawing the spans can read: one more on each side than they cover. */
static cel_rect_t
part_read(const cel_bitmap_t *bitmap, span_t across, span_t down)
{
    const cel_box_t source = {across.source, down.source, across.source + across.source_length,
                              down.source + down.source_length};

    return cel_rect_intersect(cel_box_pixels(cel_box_grow(source, 1)),
                              (cel_rect_t){0, 0, bitmap->store->width, bitmap->store->height});
}

cel_status_t
cel_canvas_draw_image_part(cel_canvas_t *canvas, const cel_bitmap_t *bitmap, double source_x,
                           double source_y, double source_width, double source_height, double x,
                           double y, double width, double height)
{
    span_t across = {source_x, source_width, x, width}, down = {source_y, source_height, y, height};

    if (!CEL_ARE_FINITE(source_x + source_width, source_y + source_height, x + width, y + height) ||
        !fit_span(&across, bitmap->store->width) || !fit_span(&down, bitmap->store->height) ||
        !cel_draw_can_show(canvas, (cel_point_t){across.start, down.start}))
        return CEL_OK;
    const cel_rect_t part =
        bitmap->is_of_canvas ? part_read(bitmap, across, down) : (cel_rect_t){0};
    if (cel_rect_is_empty(part) || !is_cheaper_to_copy(canvas, bitmap, part))
        return draw_part(canvas, bitmap, across, down);
    cel_bitmap_t *copy = cel_bitmap_copy_part(bitmap, part);
    across.source -= part.x;
    down.source -= part.y;
    cel_status_t status =
        copy ? draw_part(canvas, copy, across, down) : cel_out_of_memory(&canvas->error);
    cel_bitmap_release(copy);
    return status;
}

cel_status_t
cel_canvas_draw_image_scaled(cel_canvas_t *canvas, const cel_bitmap_t *bitmap, double x, double y,
                             double width, double height)
{
    return cel_canvas_draw_image_part(canvas, bitmap, 0, 0, bitmap->store->width,
                                      bitmap->store->height, x, y, width, height);
}

cel_status_t
cel_canvas_draw_image(cel_canvas_t *canvas, const cel_bitmap_t *bitmap, double x, double y)
{
    return cel_canvas_draw_image_scaled(canvas, bitmap, x, y, bitmap->store->width,
                                        bitmap->store->height);
}

/* How many pixels to take for each of the frame's, so that the picture is sharp but not huge. */
static double
scene_density(const cel_canvas_t *canvas, const cel_scene_t *scene,
              const cel_render_options_t *options)
{
    double side = cel_max(scene->width, scene->height) * options->scale;
    double most =
        cel_min(2 * cel_max(canvas->width, canvas->height), (double)scene->context.max_side) / side;

    return cel_rect_is_empty(options->region)
               ? cel_max(1, cel_min(cel_matrix_stretch(canvas->state.matrix), most))
               : 1;
}

cel_status_t
cel_canvas_draw_scene(cel_canvas_t *canvas, cel_scene_t *scene, const cel_render_options_t *given,
                      double x, double y)
{
    cel_render_options_t options = cel_render_options_resolve(given);
    cel_image_t *image;
    cel_bitmap_t *bitmap;

    if (!cel_draw_can_show(canvas, (cel_point_t){x, y}))
        return CEL_OK;
    double density = scene_density(canvas, scene, &options);
    options.scale *= density;
    CEL_TRY(cel_render(canvas->options.renderer, scene, &options, &image, &canvas->error));
    CEL_TRY(cel_bitmap_adopt(image, &bitmap, &canvas->error));
    cel_status_t status =
        cel_canvas_draw_image_scaled(canvas, bitmap, x, y, cel_bitmap_width(bitmap) / density,
                                     cel_bitmap_height(bitmap) / density);
    cel_bitmap_release(bitmap);
    return status;
}
