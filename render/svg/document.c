/*
 * librsvg's layers are as large as its viewport, and go wrong under a turned cairo_t. So the
 * viewport is always the pixels wanted, and a style sheet places the root element within it.
 */
#include "svg/document.h"

#include "base/buffer.h"
#include "geom/box.h"

#include <stdlib.h>

#include <pthread.h>

enum {
    LARGEST_VIEW_SIDE = 32766,
    MOST_VIEW_PIXELS = 1 << 26,
    MOST_SCANNED_PIXELS = 1 << 25
};

static cel_status_t
fail(const cel_svg_t *svg, cel_rsvg_error_t *problem, cel_error_t *error)
{
    cel_error_set(error, CEL_ERROR_FORMAT, "librsvg cannot draw it: %s",
                  problem ? problem->message : "no reason given");
    if (problem)
        svg->rsvg->g_error_free(problem);
    return CEL_ERROR_FORMAT;
}

static cel_status_t
place(const cel_svg_t *svg, cel_matrix_t matrix, cel_error_t *error)
{
    cel_rsvg_error_t *problem = NULL;
    cel_buffer_t css = {0};

    matrix =
        cel_matrix_multiply(matrix, (cel_matrix_t){1, 0, 0, 1, -svg->corner.x, -svg->corner.y});
    cel_buffer_printf(&css, "#" CEL_SVG_VIEW "{transform:matrix(%.9g,%.9g,%.9g,%.9g,%.9g,%.9g)}",
                      matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty);
    if (css.failed) {
        cel_buffer_finish(&css);
        return cel_out_of_memory(error);
    }
    bool is_set = svg->rsvg->rsvg_handle_set_stylesheet(svg->handle, css.data, css.size, &problem);
    cel_buffer_finish(&css);
    return is_set ? CEL_OK : fail(svg, problem, error);
}

/* librsvg draws text through Cairo's FreeType faces, which threads cannot safely share. */
static void
lock_fonts(const cel_svg_t *svg, bool is_locked)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    if (svg->has_text)
        (is_locked ? pthread_mutex_lock : pthread_mutex_unlock)(&lock);
}

/* Grows `view` until it holds what each <feTile> repeats. */
static cel_status_t
take_in_tiles(const cel_svg_t *svg, cel_matrix_t matrix, cel_box_t *view, cel_error_t *error)
{
    if (cel_box_is_empty(svg->tiles))
        return CEL_OK;
    cel_box_t box = cel_box_union(*view, cel_box_grow(cel_matrix_apply_box(matrix, svg->tiles), 1));
    double width = box.right - box.left, height = box.bottom - box.top;
    if (!(cel_max(width, height) < LARGEST_VIEW_SIDE && width * height <= MOST_VIEW_PIXELS))
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "an <feTile> needs %.0fx%.0f px, past the limit",
                        width, height);
    *view = cel_rect_box(cel_box_pixels(box));
    return CEL_OK;
}

cel_status_t
cel_svg_draw(const cel_svg_t *svg, cairo_t *cr, cel_matrix_t matrix, int width, int height,
             cel_error_t *error)
{
    /* Style sheets hold floats, and librsvg would keep the last matrix if it could not invert this.
     */
    double area =
        fabs((double)(float)matrix.a * (float)matrix.d - (double)(float)matrix.b * (float)matrix.c);
    cel_rsvg_error_t *problem = NULL;

    if (!(area > 1e-24 && area < 1e24 && fabs(matrix.tx) + fabs(matrix.ty) < 1e24))
        return CEL_OK;
    cel_box_t view = {0, 0, width, height};
    CEL_TRY(take_in_tiles(svg, matrix, &view, error));
    matrix.tx -= view.left;
    matrix.ty -= view.top;
    CEL_TRY(place(svg, matrix, error));
    svg->rsvg->cairo_translate(cr, view.left, view.top);
    lock_fonts(svg, true);
    bool is_drawn = svg->rsvg->rsvg_handle_render_document(
        svg->handle, cr, &(cel_rsvg_rect_t){0, 0, view.right - view.left, view.bottom - view.top},
        &problem);
    lock_fonts(svg, false);
    return is_drawn ? CEL_OK : fail(svg, problem, error);
}

cel_status_t
cel_svg_draw_pixels(const cel_svg_t *svg, void *pixels, cel_matrix_t matrix, int width, int height,
                    cel_error_t *error)
{
    cairo_surface_t *surface = svg->rsvg->cairo_image_surface_create_for_data(
        pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
    cairo_t *cr = svg->rsvg->cairo_create(surface);
    cel_status_t status = cel_svg_draw(svg, cr, matrix, width, height, error);

    svg->rsvg->cairo_destroy(cr);
    svg->rsvg->cairo_surface_destroy(surface);
    return status;
}

/* librsvg's own measure is generous with what is turned or clipped, and leaves out filters. */
static cel_status_t
scan_for_ink(const cel_svg_t *svg, const cel_context_t *context, cel_rect_t *ink,
             cel_error_t *error)
{
    double margin = svg->has_filters ? 16 + 0.25 * cel_max(ink->width, ink->height) : 1;
    cel_rect_t area = cel_box_pixels(cel_box_grow(cel_rect_box(*ink), margin));
    cel_box_t found = CEL_BOX_EMPTY;

    if ((double)area.width * area.height > MOST_SCANNED_PIXELS ||
        cel_check_size(context, "image", area.width, area.height, NULL) != CEL_OK)
        return CEL_OK;
    uint32_t *pixels = calloc((size_t)area.width * (size_t)area.height, sizeof *pixels);
    const uint32_t *row = pixels;
    if (!pixels)
        return cel_out_of_memory(error);
    cel_status_t status = cel_svg_draw_pixels(
        svg, pixels, (cel_matrix_t){1, 0, 0, 1, -area.x, -area.y}, area.width, area.height, error);
    for (int y = 0; y < area.height; y++, row += area.width) {
        int first = 0, end = area.width;
        while (first < end && !row[first])
            first++;
        while (first < end && !row[end - 1])
            end--;
        if (first < end)
            found = cel_box_union(found, (cel_box_t){first, y, end, y + 1});
    }
    free(pixels);
    *ink = cel_box_is_empty(found) ? (cel_rect_t){0}
                                   : cel_box_pixels(cel_box_move(found, area.x, area.y));
    return status;
}

static cel_status_t
find_ink(const cel_svg_t *svg, const cel_context_t *context, cel_rect_t *ink, cel_error_t *error)
{
    const cel_rsvg_rect_t viewport = {0, 0, svg->viewport.x, svg->viewport.y};
    cel_rsvg_error_t *problem = NULL;
    cel_rsvg_rect_t box, logical;

    CEL_TRY(place(svg, cel_matrix_identity(), error));
    lock_fonts(svg, true);
    bool is_measured = svg->rsvg->rsvg_handle_get_geometry_for_layer(svg->handle, NULL, &viewport,
                                                                     &box, &logical, &problem);
    lock_fonts(svg, false);
    if (!is_measured)
        return fail(svg, problem, error);
    *ink = cel_box_pixels((cel_box_t){box.x, box.y, box.x + box.width, box.y + box.height});
    if (!cel_rect_is_empty(*ink))
        CEL_TRY(scan_for_ink(svg, context, ink, error));
    return cel_rect_is_empty(*ink) ? CEL_FAIL(error, CEL_ERROR_FORMAT,
                                              "states no size, and draws nothing to take one from")
                                   : CEL_OK;
}

/* A side that the file does not settle is its ink's. */
static cel_status_t
settle_size(cel_svg_t *svg, const cel_context_t *context, cel_point_t stated, cel_error_t *error)
{
    cel_rect_t ink = {0};

    if (isnan(stated.x) || isnan(stated.y))
        CEL_TRY(find_ink(svg, context, &ink, error));
    double width = isnan(stated.x) ? ink.width : svg->viewport.x,
           height = isnan(stated.y) ? ink.height : svg->viewport.y;
    CEL_TRY(cel_svg_check_size((cel_point_t){width, height}, error));
    svg->corner = (cel_point_t){isnan(stated.x) ? ink.x : 0, isnan(stated.y) ? ink.y : 0};
    svg->width = (int)width;
    svg->height = (int)height;
    return CEL_OK;
}

static cel_status_t
load(cel_svg_t *svg, const cel_context_t *context, const cel_svg_text_t *text, cel_error_t *error)
{
    cel_rsvg_error_t *problem = NULL;

    CEL_TRY(cel_rsvg_load(&svg->rsvg, error));
    void *stream = svg->rsvg->g_memory_input_stream_new_from_data(text->xml.data,
                                                                  (ptrdiff_t)text->xml.size, NULL);
    /* The text has been held to our own limits. */
    svg->handle = svg->rsvg->rsvg_handle_new_from_stream_sync(
        stream, NULL, CEL_RSVG_UNLIMITED | CEL_RSVG_KEEP_IMAGE_DATA, NULL, &problem);
    svg->rsvg->g_object_unref(stream);
    if (!svg->handle)
        return fail(svg, problem, error);
    svg->rsvg->rsvg_handle_set_dpi(svg->handle, 96);
    svg->has_text = text->has_text;
    svg->has_filters = text->has_filters;
    svg->viewport = text->viewport;
    svg->tiles = text->tiles;
    svg->bytes = 8 * text->xml.size;
    return settle_size(svg, context, text->size, error);
}

cel_status_t
cel_svg_init(cel_svg_t *svg, const cel_svg_source_t *source, cel_error_t *error)
{
    cel_svg_text_t text;
    cel_status_t status = cel_svg_translate(source, &text, error);

    *svg = (cel_svg_t){.links = text.links};
    if (status == CEL_OK)
        status = cel_error_in(error, load(svg, source->context, &text, error), source->name);
    cel_buffer_finish(&text.xml);
    return status;
}

void
cel_svg_finish(cel_svg_t *svg)
{
    if (svg->handle)
        svg->rsvg->g_object_unref(svg->handle);
    cel_strings_finish(&svg->links);
}

static cel_status_t
measure(const cel_svg_source_t *source, cel_point_t *size, cel_error_t *error)
{
    cel_svg_t svg;
    cel_status_t status = cel_svg_init(&svg, source, error);

    *size = (cel_point_t){svg.width, svg.height};
    cel_svg_finish(&svg);
    return status;
}

__attribute__((constructor)) static void
offer_to_measure(void)
{
    cel_svg_set_measure(measure);
}
