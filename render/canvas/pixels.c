/* Reading and replacing pixels. */
#include "canvas/draw.h"

#include "canvas/source.h"
#include "image/image.h"

#include <stdlib.h>

/* A rectangle in doubles, where no sum overflows. A negative side runs the other way. */
static cel_box_t
box_of(cel_rect_t rect)
{
    double right = (double)rect.x + rect.width, bottom = (double)rect.y + rect.height;

    return (cel_box_t){cel_min(rect.x, right), cel_min(rect.y, bottom), cel_max(rect.x, right),
                       cel_max(rect.y, bottom)};
}

static cel_status_t
check_sides(cel_canvas_t *canvas, int width, int height)
{
    return width && height ? CEL_OK
                           : CEL_FAIL(&canvas->error, CEL_ERROR_ARGUMENT,
                                      "expected a width and a height other than 0");
}

cel_status_t
cel_canvas_create_image_data(cel_canvas_t *canvas, int width, int height, cel_image_t **image)
{
    CEL_TRY(check_sides(canvas, width, height));
    CEL_TRY(cel_check_size(&canvas->context, "image", fabs((double)width), fabs((double)height),
                           &canvas->error));
    return cel_image_create(&canvas->context, abs(width), abs(height), NULL, image, &canvas->error);
}

cel_status_t
cel_canvas_get_image_data(cel_canvas_t *canvas, int x, int y, int width, int height,
                          uint8_t *pixels)
{
    cel_box_t wanted = box_of((cel_rect_t){x, y, width, height});
    cel_rect_t inside = cel_box_pixels(cel_box_intersect(wanted, cel_canvas_box(canvas)));
    size_t stride = 4 * (size_t)(wanted.right - wanted.left);

    CEL_TRY(check_sides(canvas, width, height));
    if (x == 0 && y == 0 && width == canvas->width && height == canvas->height)
        return cel_record_read(canvas, pixels);
    CEL_TRY(cel_record_paint(canvas));
    if (!cel_box_holds(cel_canvas_box(canvas), wanted))
        memset(pixels, 0, stride * (size_t)(wanted.bottom - wanted.top));
    if (!cel_rect_is_empty(inside))
        cel_surface_read(&canvas->record.surface, inside,
                         pixels + stride * (size_t)(inside.y - wanted.top) +
                             4 * (size_t)(inside.x - wanted.left),
                         stride);
    return CEL_OK;
}

cel_status_t
cel_canvas_to_image(cel_canvas_t *canvas, cel_image_t **image)
{
    cel_image_t *made;

    CEL_TRY(cel_canvas_check_pixels(canvas));
    CEL_TRY(cel_image_reserve(canvas->width, canvas->height, 0, &made, &canvas->error));
    cel_status_t status =
        cel_canvas_get_image_data(canvas, 0, 0, canvas->width, canvas->height, made->pixels);
    if (status == CEL_OK)
        *image = made;
    else
        cel_image_destroy(made);
    return status;
}

cel_status_t
cel_canvas_to_bitmap(cel_canvas_t *canvas, cel_bitmap_t **bitmap)
{
    cel_record_t *record = &canvas->record;

    CEL_TRY(cel_canvas_check_pixels(canvas));
    if (!record->picture) {
        CEL_TRY(cel_record_paint(canvas));
        record->picture = cel_bitmap_wrap(cel_surface_share(&record->surface), false);
        if (!record->picture)
            return cel_out_of_memory(&canvas->error);
        record->picture->is_of_canvas = true;
        record->picture->source = cel_source_capture(canvas);
    }
    *bitmap = record->picture;
    cel_bitmap_retain(*bitmap);
    return CEL_OK;
}

static cel_canvas_draw_t
begin_over(cel_canvas_t *canvas, cel_kind_t kind, cel_rect_t area)
{
    cel_canvas_draw_t draw = cel_draw_begin(canvas, kind, CEL_CALL_PUT_IMAGE_DATA, CEL_IDENTITY,
                                            (cel_point_t){area.x, area.y});

    cel_draw_set_size(&draw, area.width, area.height);
    return draw;
}

static bool
covers_canvas(const cel_canvas_t *canvas, cel_rect_t area)
{
    return area.width == canvas->width && area.height == canvas->height;
}

static cel_status_t
replace(cel_canvas_t *canvas, const cel_bitmap_t *bitmap, cel_rect_t area)
{
    bool is_whole = covers_canvas(canvas, area);

    CEL_TRY(is_whole ? cel_record_clear(canvas) : cel_record_make_room(canvas));
    if (!is_whole && !bitmap->texture->texels.opaque) {
        cel_canvas_draw_t eraser = begin_over(canvas, CEL_KIND_RECT, area);
        cel_draw_set_erasing(&eraser);
        CEL_TRY(cel_record_add_unclipped(canvas, eraser.entry));
    }
    cel_canvas_draw_t draw = begin_over(canvas, CEL_KIND_SPRITE, area);
    cel_draw_set_bitmap(&draw, bitmap);
    return cel_record_add_unclipped(canvas, draw.entry);
}

/* No node is made, where one would be forgotten as soon as it was painted. */
static cel_status_t
write_directly(cel_canvas_t *canvas, cel_pixel_block_t rgba, cel_rect_t area)
{
    if (covers_canvas(canvas, area))
        CEL_TRY(cel_record_clear(canvas));
    cel_record_forget(&canvas->record);
    return cel_surface_write(&canvas->record.surface,
                             canvas->options.opaque ? CEL_DROP_ALPHA : CEL_PREMULTIPLY, rgba,
                             area.x, area.y)
               ? CEL_OK
               : cel_out_of_memory(&canvas->error);
}

cel_status_t
cel_canvas_put_image_data(cel_canvas_t *canvas, const uint8_t *pixels, int width, int height, int x,
                          int y, const cel_rect_t *dirty)
{
    const cel_image_t given = {width, height, (uint8_t *)pixels};
    cel_box_t part =
        cel_box_intersect((cel_box_t){0, 0, width, height}, dirty ? box_of(*dirty) : CEL_BOX_ALL);
    cel_rect_t area =
        cel_box_pixels(cel_box_intersect(cel_box_move(part, x, y), cel_canvas_box(canvas)));

    if (cel_box_is_empty(part) || cel_rect_is_empty(area))
        return CEL_OK;
    const cel_pixel_block_t rgba = {cel_image_at(&given, area.x - x, area.y - y), area.width,
                                    area.height, 4 * (size_t)width};
    /* A draw that cannot be painted must not fail this call, so none may be waiting. */
    if (cel_record_is_bounded(canvas) &&
        (covers_canvas(canvas, area) ||
         (canvas->record.has_forgotten && cel_record_is_painted(&canvas->record))))
        return write_directly(canvas, rgba, area);
    cel_bitmap_t *bitmap =
        cel_bitmap_from_pixels(rgba, canvas->options.opaque, canvas->options.jobs);
    if (!bitmap)
        return cel_out_of_memory(&canvas->error);
    cel_status_t status = replace(canvas, bitmap, area);
    cel_bitmap_release(bitmap);
    return status;
}
