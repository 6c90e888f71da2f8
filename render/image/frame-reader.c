#include "image/frame-reader.h"

#include "base/file.h"
#include "geom/box.h"
#include "image/decode.h"

#include <stdlib.h>

struct cel_frame_reader {
    cel_context_t context;
    char *path;
    cel_bytes_t bytes;
    cel_animation_file_t file;
    size_t next;
    cel_image_t *canvas;
    cel_patch_t undo; /* to apply before the next frame, if it has an image */
};

static cel_status_t
prepare_undo(const cel_stored_frame_t *frame, const cel_image_t *canvas, cel_patch_t *undo,
             cel_error_t *error)
{
    const cel_patch_t *patch = &frame->patch;
    cel_rect_t area = cel_rect_intersect(
        (cel_rect_t){patch->x, patch->y, patch->image->width, patch->image->height},
        (cel_rect_t){0, 0, canvas->width, canvas->height});

    if (frame->disposal == CEL_DISPOSAL_KEEP || cel_rect_is_empty(area))
        return CEL_OK;
    *undo = (cel_patch_t){.x = area.x, .y = area.y};
    CEL_TRY(cel_image_crop(canvas, area, &undo->image, error));
    if (frame->disposal == CEL_DISPOSAL_CLEAR)
        memset(cel_image_edit(undo->image), 0, cel_image_bytes(undo->image));
    return CEL_OK;
}

static cel_status_t
create_canvas(const cel_animation_file_t *file, cel_image_t **canvas, cel_error_t *error)
{
    CEL_TRY(cel_image_allocate(file->context, file->width, file->height, canvas, error));
    memset((*canvas)->pixels, 0, cel_image_bytes(*canvas));
    cel_image_set_profile(*canvas, file->profile);
    return CEL_OK;
}

static cel_status_t
compose_next(cel_frame_reader_t *reader, double *duration, cel_error_t *error)
{
    const cel_animation_file_t *file = &reader->file;
    cel_stored_frame_t frame = {0};

    if (!reader->canvas)
        CEL_TRY(create_canvas(file, &reader->canvas, error));
    if (reader->undo.image)
        cel_patch_apply(&reader->undo, reader->canvas);
    cel_image_destroy(reader->undo.image);
    reader->undo.image = NULL;
    cel_status_t status = file->read(file, reader->next, &frame, error);
    if (status == CEL_OK && frame.patch.image->deep)
        status = cel_image_deepen(reader->canvas, error);
    if (status == CEL_OK)
        status = prepare_undo(&frame, reader->canvas, &reader->undo, error);
    if (status == CEL_OK)
        cel_patch_apply(&frame.patch, reader->canvas);
    else
        cel_error_prefix(error, "frame %zu", reader->next);
    cel_image_destroy(frame.patch.image);
    *duration = frame.duration;
    return status;
}

cel_status_t
cel_animation_first_frame(const cel_animation_file_t *file, cel_image_t **image, cel_error_t *error)
{
    cel_frame_reader_t reader = {.file = *file};
    double duration;
    cel_status_t status = compose_next(&reader, &duration, error);

    cel_image_destroy(reader.undo.image);
    return cel_decode_finish(status, reader.canvas, image);
}

void
cel_animation_close(cel_animation_file_t *file)
{
    cel_shared_release(file->state);
    cel_shared_release(file->profile);
}

cel_status_t
cel_frame_reader_create(const cel_context_t *context, const char *name, const void *data,
                        size_t size, cel_frame_reader_t **reader, cel_error_t *error)
{
    cel_frame_reader_t *made = calloc(1, sizeof *made);

    if (!made)
        return cel_out_of_memory(error);
    made->context = cel_context_resolve(context);
    made->path = strdup(name);
    made->file = (cel_animation_file_t){.context = &made->context, .data = data, .size = size};
    cel_status_t status =
        made->path ? cel_animation_open(&made->file, error) : cel_out_of_memory(error);
    if (status == CEL_OK)
        status = cel_check_frames(&made->context, made->file.count, error);
    if (status == CEL_OK)
        *reader = made;
    else
        cel_frame_reader_destroy(made);
    return cel_error_in(error, status, name);
}

cel_status_t
cel_frame_reader_open(const cel_context_t *context, const char *path, cel_frame_reader_t **reader,
                      cel_error_t *error)
{
    cel_context_t limits = cel_context_resolve(context);
    cel_bytes_t bytes;

    CEL_TRY(cel_file_read(&limits, path, limits.max_memory, &bytes, error));
    cel_status_t status =
        cel_frame_reader_create(&limits, path, bytes.data, bytes.size, reader, error);
    if (status == CEL_OK)
        (*reader)->bytes = bytes;
    else
        free(bytes.data);
    return status;
}

void
cel_frame_reader_destroy(cel_frame_reader_t *reader)
{
    if (!reader)
        return;
    cel_animation_close(&reader->file);
    cel_image_destroy(reader->undo.image);
    cel_image_destroy(reader->canvas);
    free(reader->bytes.data);
    free(reader->path);
    free(reader);
}

size_t
cel_frame_reader_count(const cel_frame_reader_t *reader)
{
    return reader->file.count ? reader->file.count : 1;
}

bool
cel_frame_reader_loops(const cel_frame_reader_t *reader)
{
    return cel_frame_reader_plays(reader) == 0;
}

uint32_t
cel_frame_reader_plays(const cel_frame_reader_t *reader)
{
    return reader->file.count ? reader->file.plays : 1;
}

cel_status_t
cel_frame_reader_next(cel_frame_reader_t *reader, const cel_image_t **image, double *duration,
                      cel_error_t *error)
{
    const cel_animation_file_t *file = &reader->file;
    double seconds = 0;

    if (reader->next >= cel_frame_reader_count(reader))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "%s: has no more frames", reader->path);
    cel_status_t status =
        file->count ? cel_error_in(error, compose_next(reader, &seconds, error), reader->path)
                    : cel_image_decode_any_shape(file->context, reader->path, file->data,
                                                 file->size, &reader->canvas, error);
    reader->next = status == CEL_OK ? reader->next + 1 : SIZE_MAX;
    CEL_TRY(status);
    *image = reader->canvas;
    if (duration)
        *duration = seconds;
    return CEL_OK;
}
