/* PDF and SVG, which Cairo writes. The same drawing always gives the same bytes. */
#include "base/memory.h"
#include "base/text.h"
#include "image/encoder.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <stdlib.h>

static cairo_status_t
add_piece(void *data, const unsigned char *piece, unsigned size)
{
    cel_buffer_t *bytes = data;

    cel_buffer_add(bytes, piece, size);
    return bytes->failed ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS;
}

static cel_status_t
close_surface(cairo_surface_t *surface, cel_buffer_t *bytes, cel_error_t *error)
{
    cairo_surface_finish(surface);
    cairo_status_t status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (bytes->failed || status == CAIRO_STATUS_NO_MEMORY)
        return cel_out_of_memory(error);
    return status == CAIRO_STATUS_SUCCESS ? CEL_OK
                                          : CEL_FAIL(error, CEL_ERROR_DRAW, "Cairo failed: %s",
                                                     cairo_status_to_string(status));
}

static cairo_surface_t *
open_pdf(cel_buffer_t *bytes, double width, double height)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(add_piece, bytes, width, height);

    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return surface;
}

static cairo_surface_t *
open_svg(cel_buffer_t *bytes, double width, double height)
{
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream(add_piece, bytes, width, height);

    /* With 1.2, Cairo would write blends in a way that browsers ignore. */
    cairo_svg_surface_restrict_to_version(surface, CAIRO_SVG_VERSION_1_1);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return surface;
}

/* If a surface's name or a reference to one starts at `text`, where its number does. */
static const char *
find_surface_number(const char *text)
{
    static const char *const prefixes[] = {"surface", "image", "source-"};

    for (size_t i = 0; i < CEL_COUNT(prefixes); i++) {
        const char *end = text;
        if (cel_scan_word(&end, prefixes[i]) && cel_is_digit(*end))
            return end;
    }
    return NULL;
}

/* Cairo numbers surfaces across the whole process. This numbers them as the file meets them. */
static void
renumber_surfaces(const char *text, cel_buffer_t *out)
{
    cel_map_t numbers = {0};

    for (const char *mark; (mark = strpbrk(text, "\"#"));) {
        const char *digits = find_surface_number(mark + 1), *end = digits ? digits : mark + 1;
        cel_buffer_add(out, text, (size_t)(end - text));
        text = end;
        if (!digits)
            continue;
        size_t length = strspn(digits, "0123456789"),
               *number = cel_map_get(&numbers, digits, length);
        if (!number) {
            number = malloc(sizeof *number);
            if (!number || !cel_map_put(&numbers, digits, length, number)) {
                free(number);
                out->failed = true;
                break;
            }
            *number = numbers.count;
        }
        cel_buffer_printf(out, "%zu", *number);
        text += length;
    }
    cel_buffer_text(out, text);
    cel_map_finish(&numbers, free);
}

/* Cairo embeds an image again in each group. This makes the later copies refer to the first. */
static void
share_images(const char *text, cel_buffer_t *out)
{
    static const char opening[] = "<image id=\"";
    cel_map_t ids = {0}; /* by the rest of the tag */

    for (const char *tag; (tag = strstr(text, opening));) {
        const char *id = tag + strlen(opening), *rest = id + strcspn(id, "\"");
        size_t length = strcspn(rest, ">");
        const char *first = cel_map_get(&ids, rest, length), *end = rest + length;
        cel_buffer_add(out, text, (size_t)((first ? tag : end) - text));
        if (first)
            cel_buffer_printf(out, "<use id=\"%.*s\" xlink:href=\"#%.*s\"/", (int)(rest - id), id,
                              (int)strcspn(first, "\""), first);
        else if (!cel_map_put(&ids, rest, length, (void *)id))
            out->failed = true;
        text = end;
    }
    cel_buffer_text(out, text);
    cel_map_finish(&ids, NULL);
}

static cel_status_t
rewrite(cel_buffer_t *bytes, void (*edit)(const char *text, cel_buffer_t *out), cel_error_t *error)
{
    cel_buffer_t edited = {0};

    edit(bytes->data, &edited);
    cel_buffer_finish(bytes);
    *bytes = edited;
    return bytes->failed ? cel_out_of_memory(error) : CEL_OK;
}

static cel_status_t
close_svg(cairo_surface_t *surface, cel_buffer_t *bytes, cel_error_t *error)
{
    CEL_TRY(close_surface(surface, bytes, error));
    CEL_TRY(rewrite(bytes, share_images, error));
    return rewrite(bytes, renumber_surfaces, error);
}

const cel_encoder_t cel_pdf_encoder = {
    .format = {.name = "PDF", .is_still = true, .is_vector = true},
    .extensions = {".pdf"},
    .open_surface = open_pdf,
    .close_surface = close_surface,
};

const cel_encoder_t cel_svg_encoder = {
    .format = {.name = "SVG", .is_still = true, .is_vector = true},
    .extensions = {".svg"},
    .open_surface = open_svg,
    .close_surface = close_svg,
};
