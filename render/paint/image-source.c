/* Texels as a Cairo source, kept within what pixman's 16.16 coordinates can address. */
#include "paint/assets/mipmap.h"
#include "paint/painters.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SAFE_TEXEL_SPAN = 14000,
    WIDEST_AVERAGE = 8
};

typedef struct source {
    cairo_surface_t *surface;
    int width, height;
    cel_matrix_t from_device;
} source_t;

static void
release_shared(void *block)
{
    cel_shared_release(block);
}

/* PDF and SVG embed images with the same identifier once. A PDF's image says how it is smoothed. */
static void
identify(cairo_surface_t *surface, cel_texels_t texels, bool nearest)
{
    enum {
        SIZE = 64
    };
    char *id = malloc(SIZE);
    uint64_t chain[2] = {nearest};

    for (int y = 0; y < texels.height; y++) {
        chain[1] = cel_hash(texels.pixels + (size_t)y * (size_t)texels.stride,
                            sizeof(uint32_t) * (size_t)texels.width);
        chain[0] = cel_hash(chain, sizeof chain);
    }
    if (!id)
        return;
    int length =
        snprintf(id, SIZE, "celtree-%dx%d-%" PRIx64, texels.width, texels.height, chain[0]);
    if (cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_UNIQUE_ID, (unsigned char *)id,
                                    (unsigned long)length, free, id) != CAIRO_STATUS_SUCCESS)
        free(id);
}

static void
halve(source_t *source, bool across, bool down)
{
    int width = across ? (source->width + 1) / 2 : source->width,
        height = down ? (source->height + 1) / 2 : source->height;
    cel_matrix_t shrink = {(double)width / source->width,   0, 0,
                           (double)height / source->height, 0, 0};
    cairo_surface_t *smaller = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(smaller);

    cairo_scale(cr, shrink.a, shrink.d);
    cairo_set_source_surface(cr, source->surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(source->surface);
    *source = (source_t){smaller, width, height, cel_matrix_multiply(shrink, source->from_device)};
}

/* Halves an axis until a pixel covers at most `most` texels along it. */
static void
shrink_to(source_t *source, double most)
{
    for (;;) {
        bool across =
            source->width > 1 && cel_hypot(source->from_device.a, source->from_device.c) > most;
        bool down =
            source->height > 1 && cel_hypot(source->from_device.b, source->from_device.d) > most;
        if (!across && !down)
            return;
        halve(source, across, down);
    }
}

static void
bring_tiles_near(source_t *source, cel_rect_t ink)
{
    cel_matrix_t *matrix = &source->from_device;
    double most = (double)SAFE_TEXEL_SPAN / (ink.width + ink.height) * 2;

    shrink_to(source, most);
    /* Along an axis of one texel every place looks alike, so it can be travelled more slowly. */
    cel_matrix_t slower = {cel_min(1, most / cel_hypot(matrix->a, matrix->c)), 0, 0,
                           cel_min(1, most / cel_hypot(matrix->b, matrix->d)), 0, 0};
    *matrix = cel_matrix_multiply(slower, *matrix);
    cel_point_t centre =
        cel_matrix_apply(*matrix, (cel_point_t){ink.x + ink.width / 2.0, ink.y + ink.height / 2.0});
    matrix->tx -= floor(centre.x / source->width) * source->width;
    matrix->ty -= floor(centre.y / source->height) * source->height;
}

static cairo_filter_t
choose_filter(cel_smoothing_t smoothing, const cel_target_t *target, source_t *source)
{
    if (smoothing == CEL_SMOOTHING_NEAREST) {
        source->from_device.tx -=
            cel_nearest_bias(cel_hypot(source->from_device.a, source->from_device.c));
        source->from_device.ty -=
            cel_nearest_bias(cel_hypot(source->from_device.b, source->from_device.d));
        return CAIRO_FILTER_NEAREST;
    }
    if (smoothing != CEL_SMOOTHING_HIGH)
        return CAIRO_FILTER_BILINEAR;
    if (!target->vector)
        shrink_to(source, WIDEST_AVERAGE);
    return CAIRO_FILTER_GOOD;
}

/* How many pixels pixman misplaces a texel's edge by, as its steps are whole 65536ths of one. */
static double
drift(double step_x, double step_y, cel_rect_t ink)
{
    const double one = 65536;
    double error = fabs(remainder(step_x * one, 1)) * ink.width +
                   fabs(remainder(step_y * one, 1)) * ink.height;

    return (error / 2 + 1) / one / cel_hypot(step_x, step_y);
}

static bool
is_too_magnified(const source_t *source, cel_rect_t ink, cairo_extend_t extend)
{
    cel_matrix_t matrix = source->from_device;
    bool has_edges = extend == CAIRO_EXTEND_NONE;

    return ((has_edges || source->width > 1) && drift(matrix.a, matrix.c, ink) > 0.5) ||
           ((has_edges || source->height > 1) && drift(matrix.b, matrix.d, ink) > 0.5);
}

/* Cairo cannot ask an SVG's viewer for hard texels, so they are enlarged beforehand. */
static bool
would_be_smoothed(const cel_target_t *target, const source_t *source, cairo_filter_t filter)
{
    cel_matrix_t matrix = source->from_device;

    return filter == CAIRO_FILTER_NEAREST &&
           cairo_surface_get_type(cairo_get_target(target->cr)) == CAIRO_SURFACE_TYPE_SVG &&
           cel_min(cel_hypot(matrix.a, matrix.c), cel_hypot(matrix.b, matrix.d)) < 0.999;
}

static void
magnify(source_t *source, cel_rect_t ink, cairo_extend_t extend, bool nearest)
{
    cairo_surface_t *pixels =
        cel_magnify(source->surface, source->from_device, ink, extend, nearest);

    cairo_surface_destroy(source->surface);
    *source = (source_t){pixels, ink.width, ink.height, {1, 0, 0, 1, -ink.x, -ink.y}};
}

/* Cairo refuses a matrix that its fixed point rounds to a singular one. */
static void
bound_magnification(source_t *source, cel_rect_t ink)
{
    const double least = 1.0 / 16384;
    cel_matrix_t *matrix = &source->from_device;
    cel_point_t centre =
        cel_matrix_apply(*matrix, (cel_point_t){ink.x + ink.width / 2.0, ink.y + ink.height / 2.0});
    double x = cel_max(1, least / cel_hypot(matrix->a, matrix->c)),
           y = cel_max(1, least / cel_hypot(matrix->b, matrix->d));

    if (x > 1 || y > 1)
        *matrix = cel_matrix_multiply(
            (cel_matrix_t){x, 0, 0, y, centre.x * (1 - x), centre.y * (1 - y)}, *matrix);
}

static bool
is_addressable(const source_t *source, cel_rect_t ink)
{
    cel_box_t seen = cel_matrix_apply_box(source->from_device, cel_rect_box(ink));

    return cel_matrix_stretch(source->from_device) < CEL_MAX_TEXELS_PER_PIXEL &&
           cel_box_overlaps(seen,
                            cel_box_grow((cel_box_t){0, 0, source->width, source->height}, 1));
}

static cairo_surface_t *
wrap(cel_texels_t texels)
{
    return cairo_image_surface_create_for_data((unsigned char *)texels.pixels, CAIRO_FORMAT_ARGB32,
                                               texels.width, texels.height, 4 * texels.stride);
}

/* The surface keeps the mipmap alive. False when out of memory. */
static bool
take_mipmap(source_t *source, cel_texels_t texels, cel_mipmap_t choice)
{
    static const cairo_user_data_key_t key;
    const cel_texture_t *mipmap = cel_mipmap_get(texels, choice);

    if (!mipmap)
        return false;
    cel_texels_t smaller = mipmap->texels;
    cel_matrix_t shrink = {.a = (double)smaller.width / texels.width,
                           .d = (double)smaller.height / texels.height};
    *source = (source_t){wrap(smaller), smaller.width, smaller.height,
                         cel_matrix_multiply(shrink, source->from_device)};
    if (cairo_surface_set_user_data(source->surface, &key, (void *)mipmap, release_shared) ==
        CAIRO_STATUS_SUCCESS)
        return true;
    cairo_surface_destroy(source->surface);
    cel_shared_release(mipmap);
    return false;
}

/* A large part of a JPEG is shown by cutting the whole file, which is smaller than its pixels. */
static const cel_bytes_t *
widen_to_jpeg(source_t *source, cel_texels_t *texels, bool repeats)
{
    const cel_texture_t *texture = texels->texture;

    if (!texture || !texture->jpeg)
        return NULL;
    cel_texels_t whole = texture->texels;
    double share = (double)texels->width * texels->height / whole.width / whole.height;
    if (share < (repeats ? 1 : 0.25))
        return NULL;
    ptrdiff_t offset = texels->pixels - whole.pixels, row = offset / whole.stride;
    source->from_device.tx += (double)(offset % whole.stride);
    source->from_device.ty += (double)row;
    source->width = whole.width;
    source->height = whole.height;
    *texels = whole;
    return texture->jpeg;
}

static void
wrap_for_vectors(source_t *source, cel_texels_t texels, bool repeats, bool nearest)
{
    const cel_bytes_t *jpeg = widen_to_jpeg(source, &texels, repeats);

    source->surface = wrap(texels);
    identify(source->surface, texels, nearest);
    if (jpeg && cairo_surface_set_mime_data(source->surface, CAIRO_MIME_TYPE_JPEG,
                                            (const unsigned char *)jpeg->data, jpeg->size,
                                            release_shared, (void *)jpeg) == CAIRO_STATUS_SUCCESS)
        cel_shared_retain(jpeg);
}

bool
cel_set_texels(const cel_drawing_t *drawing, cel_target_t *target, cel_texels_t texels,
               cel_matrix_t placement, cairo_extend_t extend)
{
    source_t source = {.width = texels.width, .height = texels.height};
    cel_matrix_t to_device = cel_matrix_multiply(cel_target_matrix(target), placement);

    if (!cel_matrix_invert(to_device, &source.from_device))
        return false;
    cel_smoothing_t smoothing = drawing->smoothing;
    const cel_mipmap_t mipmap = cel_mipmap_choose(&smoothing, target, texels, to_device);
    if (target->vector) {
        wrap_for_vectors(&source, texels, extend == CAIRO_EXTEND_REPEAT,
                         drawing->smoothing == CEL_SMOOTHING_NEAREST);
    } else if (!cel_mipmap_is_wanted(mipmap)) {
        source.surface = wrap(texels);
    } else if (!take_mipmap(&source, texels, mipmap)) {
        target->failure = CEL_PAINT_NO_MEMORY;
        return false;
    }
    cairo_filter_t filter = choose_filter(smoothing, target, &source);
    if (target->vector ? would_be_smoothed(target, &source, filter)
                       : is_too_magnified(&source, target->ink, extend))
        magnify(&source, target->ink, extend, filter == CAIRO_FILTER_NEAREST);
    else if (extend == CAIRO_EXTEND_REPEAT)
        bring_tiles_near(&source, target->ink);
    bound_magnification(&source, target->ink);

    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(source.surface);
    cairo_surface_destroy(source.surface);
    cairo_pattern_set_filter(pattern, filter);
    /* Cairo would store a padded copy at each draw, and a viewer's edges need none. */
    cairo_pattern_set_extend(
        pattern, target->vector && extend == CAIRO_EXTEND_PAD ? CAIRO_EXTEND_NONE : extend);
    if (!cel_set_device_source(target, pattern, source.from_device) ||
        !is_addressable(&source, target->ink))
        return false;
    if (drawing->alpha < 1) {
        cel_target_push_group(target, target->ink);
        cairo_paint_with_alpha(target->cr, drawing->alpha);
        cairo_pop_group_to_source(target->cr);
    }
    return true;
}
