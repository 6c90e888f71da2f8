#include "image/decode.h"
#include "image/frame-reader.h"
#include "image/png-profile.h"

/* Where fields are in an fcTL chunk, and the sizes of others. */
enum {
    SIDES_AT = 4,
    CORNER_AT = 12,
    DELAY_AT = 20,
    DISPOSAL_AT = 24,
    BLEND_AT = 25,
    FRAME_CONTROL_SIZE = 26,
    ANIMATION_CONTROL_SIZE = 8,
    HEADER_SIZE = 13,
    SEQUENCE_NUMBER_SIZE = 4,
    SIDES_SIZE = 8
};

static cel_status_t
fail(cel_error_t *error)
{
    return CEL_FAIL(error, CEL_ERROR_FORMAT, "the PNG is damaged in its animation");
}

/* Moves on to the next fcTL chunk. */
static bool
find_control(const cel_animation_file_t *file, cel_png_chunk_t *chunk)
{
    while (cel_png_chunk_at(chunk->next, file->data + file->size, chunk) &&
           !cel_png_chunk_is(chunk, "IEND"))
        if (cel_png_chunk_is(chunk, "fcTL"))
            return true;
    return false;
}

/* Makes a still PNG of the frame that `control` begins. */
static cel_status_t
extract_frame(const cel_animation_file_t *file, const cel_png_chunk_t *control, cel_buffer_t *png,
              cel_error_t *error)
{
    static const char *const shared[] = {"PLTE", "tRNS"};
    uint8_t header[HEADER_SIZE];
    cel_png_chunk_t chunk;

    if (!cel_png_find_chunk(file->data, file->size, "IHDR", &chunk))
        return fail(error);
    memcpy(header, chunk.content, sizeof header);
    memcpy(header, control->content + SIDES_AT, SIDES_SIZE);
    cel_buffer_text(png, CEL_PNG_SIGNATURE);
    cel_png_add_chunk(png, "IHDR", header, sizeof header);
    for (size_t i = 0; i < CEL_COUNT(shared); i++) {
        if (!cel_png_find_chunk(file->data, file->size, shared[i], &chunk))
            continue;
        if (!cel_png_chunk_is_intact(&chunk))
            return fail(error);
        cel_png_add_chunk(png, shared[i], chunk.content, chunk.size);
    }
    for (chunk = *control; cel_png_chunk_at(chunk.next, file->data + file->size, &chunk) &&
                           !cel_png_chunk_is(&chunk, "fcTL");) {
        size_t skipped = cel_png_chunk_is(&chunk, "fdAT") ? SEQUENCE_NUMBER_SIZE : 0;
        if (!skipped && !cel_png_chunk_is(&chunk, "IDAT"))
            continue;
        if (chunk.size < skipped || !cel_png_chunk_is_intact(&chunk))
            return fail(error);
        cel_png_add_chunk(png, "IDAT", chunk.content + skipped, chunk.size - skipped);
    }
    cel_png_add_end(png);
    return png->failed ? cel_out_of_memory(error) : CEL_OK;
}

static cel_status_t
read_frame(const cel_animation_file_t *file, size_t index, cel_stored_frame_t *frame,
           cel_error_t *error)
{
    static const cel_disposal_t disposals[] = {CEL_DISPOSAL_KEEP, CEL_DISPOSAL_CLEAR,
                                               CEL_DISPOSAL_RESTORE};
    cel_png_chunk_t *control = file->state;
    cel_buffer_t png = {0};

    (void)index;
    if (!find_control(file, control) || control->size != FRAME_CONTROL_SIZE ||
        !cel_png_chunk_is_intact(control))
        return fail(error);
    const uint8_t *fields = control->content;
    int64_t left = cel_png_number_at(fields + CORNER_AT),
            top = cel_png_number_at(fields + CORNER_AT + 4);
    if (left + cel_png_number_at(fields + SIDES_AT) > file->width ||
        top + cel_png_number_at(fields + SIDES_AT + 4) > file->height ||
        fields[DISPOSAL_AT] >= CEL_COUNT(disposals))
        return fail(error);
    uint32_t delay = cel_png_number_at(fields + DELAY_AT), ticks = delay >> 16,
             rate = delay & 0xffff;
    *frame = (cel_stored_frame_t){{.x = (int)left, .y = (int)top, .blends = fields[BLEND_AT]},
                                  disposals[fields[DISPOSAL_AT]],
                                  (double)ticks / (rate ? rate : 100)};

    cel_status_t status = extract_frame(file, control, &png, error);
    if (status == CEL_OK)
        status = cel_png_decode_stored(file->context, (const uint8_t *)png.data, png.size,
                                       &frame->patch.image, error);
    cel_buffer_finish(&png);
    return status;
}

cel_status_t
cel_apng_open(cel_animation_file_t *file, cel_error_t *error)
{
    cel_png_chunk_t header, animation, chunk = {.next = file->data + CEL_PNG_SIGNATURE_SIZE};

    if (!cel_png_find_chunk(file->data, file->size, "acTL", &animation))
        return CEL_OK;
    if (!cel_png_find_chunk(file->data, file->size, "IHDR", &header) ||
        header.size != HEADER_SIZE || !cel_png_chunk_is_intact(&header) ||
        animation.size != ANIMATION_CONTROL_SIZE)
        return fail(error);
    double width = cel_png_number_at(header.content),
           height = cel_png_number_at(header.content + 4);
    CEL_TRY(cel_check_area(file->context, width, height, error));
    file->state = cel_shared_create(sizeof chunk, NULL);
    if (!file->state)
        return cel_out_of_memory(error);
    *(cel_png_chunk_t *)file->state = chunk;
    file->width = (int)width;
    file->height = (int)height;
    /* An animation without frames is shown as its default image. */
    file->count = find_control(file, &chunk) ? cel_png_number_at(animation.content) : 0;
    file->plays = cel_png_number_at(animation.content + 4);
    file->read = read_frame;
    return cel_png_read_profile(file->data, file->size, &file->profile, error);
}
