/* librsvg is loaded by the first SVG. */
#ifndef CEL_SVG_LIBRSVG_H
#define CEL_SVG_LIBRSVG_H

#include "base/error.h"

#include <cairo.h>

/* RsvgRectangle. */
typedef struct cel_rsvg_rect {
    double x, y, width, height;
} cel_rsvg_rect_t;

/* GError. */
typedef struct cel_rsvg_error {
    uint32_t domain;
    int code;
    char *message;
} cel_rsvg_error_t;

enum {
    CEL_RSVG_UNLIMITED = 1,
    CEL_RSVG_KEEP_IMAGE_DATA = 2
};

/* clang-format off */
#define CEL_RSVG_FUNCTIONS(X) \
    X(void *, rsvg_handle_new_from_stream_sync, (void *stream, void *base, int flags, void *cancellable, cel_rsvg_error_t **error)) \
    X(void, rsvg_handle_set_dpi, (void *handle, double dpi)) \
    X(int, rsvg_handle_set_stylesheet, (void *handle, const char *css, size_t size, cel_rsvg_error_t **error)) \
    X(int, rsvg_handle_render_document, (void *handle, cairo_t *cr, const cel_rsvg_rect_t *viewport, cel_rsvg_error_t **error)) \
    X(int, rsvg_handle_get_geometry_for_layer, (void *handle, const char *id, const cel_rsvg_rect_t *viewport, \
        cel_rsvg_rect_t *ink, cel_rsvg_rect_t *logical, cel_rsvg_error_t **error)) \
    X(void, g_error_free, (cel_rsvg_error_t *error)) \
    X(void, g_object_unref, (void *object)) \
    X(void *, g_memory_input_stream_new_from_data, (const void *data, ptrdiff_t size, void (*destroy)(void *))) \
    X(const char *, cairo_version_string, (void)) \
    X(cairo_surface_t *, cairo_image_surface_create_for_data, (unsigned char *data, cairo_format_t format, \
        int width, int height, int stride)) \
    X(void, cairo_surface_destroy, (cairo_surface_t *surface)) \
    X(cairo_t *, cairo_create, (cairo_surface_t *surface)) \
    X(void, cairo_destroy, (cairo_t *cr)) \
    X(void, cairo_translate, (cairo_t *cr, double x, double y))
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define CEL_RSVG_MEMBER(result, name, parameters) result(*name) parameters;

/* The Cairo functions are those of librsvg's Cairo. A package has another Cairo inside it. */
typedef struct cel_rsvg {
    char version[40];
    bool shares_cairo; /* only then may librsvg be given a cairo_t of ours */
    CEL_RSVG_FUNCTIONS(CEL_RSVG_MEMBER)
} cel_rsvg_t;

cel_status_t cel_rsvg_load(const cel_rsvg_t **rsvg, cel_error_t *error);

#endif
