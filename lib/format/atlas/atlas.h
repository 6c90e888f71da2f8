/* An atlas as the readers and the packer build it, and as the writers see it. */
#ifndef CEL_FORMAT_ATLAS_ATLAS_H
#define CEL_FORMAT_ATLAS_ATLAS_H

#include <celtree/atlas.h>

#include "base/error.h"
#include "base/map.h"
#include "base/memory.h"

typedef struct cel_page {
    char *image;
    int width, height; /* known only to the packer */
} cel_page_t;

/* A run of the atlas's frames, all of one duration. */
typedef struct cel_animation {
    char *name;
    size_t first, count;
    double fps;
    bool loops;
} cel_animation_t;

struct cel_atlas {
    char *path;
    CEL_ARRAY(cel_page_t) pages;
    CEL_ARRAY(cel_frame_t *) frames;
    CEL_ARRAY(cel_animation_t) animations;
    cel_map_t frames_by_name;
    double scale; /* pixels to an engine's unit; known only to the packer */
};

/* Each of these copies its arguments' strings. */

cel_status_t cel_atlas_create(const char *path, cel_atlas_t **atlas, cel_error_t *error);
cel_status_t cel_atlas_add_page(cel_atlas_t *atlas, const char *image, int width, int height,
                                cel_error_t *error);

/* The frame's page must have been added, and gives it its image. */
cel_status_t cel_atlas_add_frame(cel_atlas_t *atlas, const cel_frame_t *frame, cel_error_t *error);
cel_status_t cel_atlas_add_animation(cel_atlas_t *atlas, cel_animation_t animation,
                                     cel_error_t *error);

/* The stored pixels' place in the upright, untrimmed sprite. */
cel_rect_t cel_frame_trimmed(const cel_frame_t *frame);

/* Sets the frame's region from its corner in the page and its upright size, after its turn. */
void cel_frame_place(cel_frame_t *frame, cel_rect_t upright);

#endif
