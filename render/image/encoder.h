/* A format that we write is one file that defines an encoder, and one row in encoder-table.c. */
#ifndef CEL_IMAGE_ENCODER_H
#define CEL_IMAGE_ENCODER_H

#include <celtree/image.h>

#include "base/buffer.h"
#include "base/file.h"
#include "image/patch.h"

#include <cairo.h>

/* An encoder adds to `bytes`, and may flush them so that a large file is never whole in memory. */
typedef struct cel_writer {
    cel_buffer_t bytes;
    cel_output_t *output; /* NULL keeps the bytes */
} cel_writer_t;

cel_status_t cel_writer_flush(cel_writer_t *writer, cel_error_t *error);

/* All the frames of an animation are of one size. */
typedef struct cel_animation_frame {
    const cel_image_t *image;
    cel_pixel_change_t change;
    uint32_t index, count;
    double start, duration; /* in seconds */
    bool loops;
} cel_animation_frame_t;

/* The frame's length at `rate` ticks a second. Both ends are rounded, so that errors never add up.
 */
uint32_t cel_frame_ticks(const cel_animation_frame_t *frame, double rate, uint32_t least,
                         uint32_t most);

/* Each function is NULL where the format cannot do that. Options are resolved. */
typedef struct cel_encoder {
    cel_image_format_t format; /* first, so that a format leads to its encoder */
    const char *extensions[2]; /* in lower case, with the dot; the second may be NULL */

    cel_status_t (*write_image)(cel_writer_t *writer, const cel_image_t *image,
                                const cel_encode_options_t *options, cel_error_t *error);
    /*
     * For a vector format: a surface, whose unit is a pixel, that adds to `bytes`. Whatever became
     * of it, `close_surface` destroys it and completes the file.
     */
    cairo_surface_t *(*open_surface)(cel_buffer_t *bytes, double width, double height);
    cel_status_t (*close_surface)(cairo_surface_t *surface, cel_buffer_t *bytes,
                                  cel_error_t *error);

    /* An animation's steps, in order. Each is optional. `state` is a shared block, or NULL. */
    void *(*create_state)(int width, int height); /* NULL when out of memory */
    /* Sees each frame in turn, in a pass of its own. `context` hears warnings, if it is not NULL.
     */
    void (*survey_frame)(void *state, const cel_animation_frame_t *frame);
    void (*end_survey)(void *state, const cel_context_t *context, const char *path);
    /*
     * Adds a frame to empty `bytes`, with the file's start if it is the first and the file's end if
     * it is the last. Threads encode several at once.
     */
    cel_status_t (*write_frame)(cel_buffer_t *bytes, const cel_animation_frame_t *frame,
                                const cel_encode_options_t *options, cel_error_t *error);
    /* For each frame in turn, once those bytes are in the writer. Without it, they are flushed. */
    cel_status_t (*join_frame)(void *state, cel_writer_t *writer,
                               const cel_animation_frame_t *frame, cel_error_t *error);
    double shortest_frame; /* in seconds; browsers stretch any that is shorter */
} cel_encoder_t;

extern const cel_encoder_t cel_png_encoder, cel_apng_encoder, cel_gif_encoder, cel_webp_encoder,
    cel_jpeg_encoder, cel_pdf_encoder, cel_svg_encoder;

/* Resolves `given` into `options`, whose format is then set. `path` may be NULL. */
cel_status_t cel_encoder_choose(const cel_encode_options_t *given, const char *path,
                                cel_encode_options_t *options, cel_error_t *error);

static inline const cel_encoder_t *
cel_encoder_of(const cel_encode_options_t *options)
{
    return (const cel_encoder_t *)options->format;
}

/* PNG's `write_image`, which is also a valid APNG. */
cel_status_t cel_png_write(cel_writer_t *writer, const cel_image_t *image,
                           const cel_encode_options_t *options, cel_error_t *error);

struct cel_png_source;
cel_status_t cel_png_write_drawn(cel_writer_t *writer, const struct cel_png_source *source,
                                 int jobs, cel_error_t *error);

#endif
