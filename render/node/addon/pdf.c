/* A PDF with a page for each of several canvases, as node-canvas's addPage() makes. */
#include "node/addon/addon.h"

#include <cairo-pdf.h>

static cairo_status_t
append(void *buffer, const unsigned char *data, unsigned size)
{
    cel_buffer_add(buffer, data, size);
    return ((cel_buffer_t *)buffer)->failed ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS;
}

static void
add_metadata(call_t *call, cairo_surface_t *surface)
{
    static const cairo_pdf_metadata_t fields[] = {
        CAIRO_PDF_METADATA_TITLE,    CAIRO_PDF_METADATA_AUTHOR,  CAIRO_PDF_METADATA_SUBJECT,
        CAIRO_PDF_METADATA_KEYWORDS, CAIRO_PDF_METADATA_CREATOR, CAIRO_PDF_METADATA_CREATE_DATE,
        CAIRO_PDF_METADATA_MOD_DATE};

    for (size_t i = 0; i < CEL_COUNT(fields); i++)
        if (has_argument(call, i + 1))
            cairo_pdf_surface_set_metadata(surface, fields[i], text_argument(call, i + 1));
}

static void
add_page(call_t *call, cairo_surface_t *surface, uint32_t index)
{
    napi_value value = NULL;

    napi_get_element(call->env, call->arguments[0], index, &value);
    cel_canvas_t *canvas = handle_for_reading(call, handle_of(call, value));
    cel_scene_t *scene = canvas ? cel_canvas_scene(canvas) : NULL;
    if (!scene) {
        if (canvas)
            cel_out_of_memory(&call->error);
        return;
    }
    cairo_pdf_surface_set_size(surface, cel_scene_width(scene), cel_scene_height(scene));
    cairo_t *cr = cairo_create(surface);
    cel_render_to_cairo(call->addon->renderer, scene, NULL, cr, &call->error);
    cairo_show_page(cr);
    cairo_destroy(cr);
}

/* (canvases, title, author, subject, keywords, creator, creation date, modification date) */
static napi_value
encode_pdf(call_t *call)
{
    cel_buffer_t file = {0};
    cel_bytes_t bytes = {0};
    uint32_t count = 0;
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, &file, 1, 1);

    call_check(call, napi_get_array_length(call->env, call->arguments[0], &count));
    add_metadata(call, surface);
    for (uint32_t i = 0; i < count && call_is_ok(call); i++)
        add_page(call, surface, i);
    cairo_surface_finish(surface);
    cairo_status_t status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS && call_is_ok(call))
        cel_error_set(&call->error, CEL_ERROR_DRAW, "%s", cairo_status_to_string(status));
    if (call_is_ok(call))
        cel_buffer_take(&file, &bytes, &call->error);
    cel_buffer_finish(&file);
    return buffer_value(call, bytes);
}

const function_t pdf_functions[] = {
    {"encodePdf", encode_pdf},
    {NULL},
};
