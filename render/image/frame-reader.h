/* Each animated format reads its frames as patches, and frame-reader.c composes them. */
#ifndef CEL_IMAGE_FRAME_READER_H
#define CEL_IMAGE_FRAME_READER_H

#include "base/context.h"
#include "base/memory.h"
#include "image/patch.h"

/* As cel_frame_reader_open(), on bytes that outlive the reader. `name` is for messages. */
cel_status_t cel_frame_reader_create(const cel_context_t *context, const char *name,
                                     const void *data, size_t size, cel_frame_reader_t **reader,
                                     cel_error_t *error);

/* What becomes of a patch's area when its time is up. */
typedef enum cel_disposal {
    CEL_DISPOSAL_KEEP,
    CEL_DISPOSAL_CLEAR,
    CEL_DISPOSAL_RESTORE
} cel_disposal_t;

typedef struct cel_stored_frame {
    cel_patch_t patch;
    cel_disposal_t disposal;
    double duration;
} cel_stored_frame_t;

typedef struct cel_animation_file cel_animation_file_t;

struct cel_animation_file {
    const cel_context_t *context; /* resolved */
    const uint8_t *data;
    size_t size;

    /* The format's opener sets the rest, and leaves `count` at 0 for a still image. */
    int width, height;
    size_t count;
    uint32_t plays; /* 0 for ever */
    const cel_profile_t *profile;
    void *state; /* a shared block */
    /* Called for each `index` in turn. The patch's image is to be destroyed even after a failure.
     */
    cel_status_t (*read)(const cel_animation_file_t *file, size_t index, cel_stored_frame_t *frame,
                         cel_error_t *error);
};

cel_status_t cel_apng_open(cel_animation_file_t *file, cel_error_t *error);
cel_status_t cel_gif_open(cel_animation_file_t *file, cel_error_t *error);
cel_status_t cel_webp_open(cel_animation_file_t *file, cel_error_t *error);

/* Chooses among those by content. Every GIF counts as an animation. */
cel_status_t cel_animation_open(cel_animation_file_t *file, cel_error_t *error);

/* Needed even after a failure to open. */
void cel_animation_close(cel_animation_file_t *file);

/* The first frame of an open file that has one. */
cel_status_t cel_animation_first_frame(const cel_animation_file_t *file, cel_image_t **image,
                                       cel_error_t *error);

#endif
