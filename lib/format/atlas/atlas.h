/* An atlas as the readers and the packer build it, and as the writers see it. */
#ifndef CEL_FORMAT_ATLAS_ATLAS_H
#define CEL_FORMAT_ATLAS_ATLAS_H

#include <celtree/atlas.h>

#include "base/error.h"
#include "base/map.h"
#include "base/memory.h"
#include "format/playback.h"

typedef struct cel_page {
    char *image;
    int width, height; /* this and the next are known only to the packer */
    const char *normal_map;
} cel_page_t;

struct cel_animation {
    const char *name;
    CEL_ARRAY(size_t) frames; /* places in the atlas's list; a reader may leave it empty */
    cel_playback_t playback;
    const cel_user_data_t *user_data; /* held */

    /* Known only to the packer. */
    double fps;        /* of its shortest frame */
    bool is_uneven;    /* its frames differ in duration */
    bool is_named_run; /* its frames follow each other, and are numbered after it */
    bool shares_name;  /* with a run of frames that it does not play as they are numbered */
};

/* How the formats that have only names mark a frame that they repeat for an animation. */
#define CEL_ALIAS_KEY "celtreeTag"
enum {
    CEL_ALIAS_OF_RUN = 1,
    CEL_ALIAS_OF_TAG
};

/* How libGDX samples a page, in its own words, which are static. NULL says nothing. */
typedef struct cel_sampling {
    const char *min_filter, *mag_filter, *repeat;
} cel_sampling_t;

/* These read "Nearest" or "MipMap,Linear", and "none", "x", "y" or "xy", in any case. */
bool cel_sampling_set_filter(cel_sampling_t *sampling, const char *text);
bool cel_sampling_set_repeat(cel_sampling_t *sampling, const char *text);

struct cel_atlas {
    char *path;
    CEL_ARRAY(cel_page_t) pages;
    CEL_ARRAY(cel_frame_t *) frames;
    CEL_ARRAY(cel_animation_t *) animations;
    CEL_ARRAY(cel_point_t *) meshes; /* the frames' triangles */
    cel_map_t frames_by_name, animations_by_name;
    cel_sampling_t sampling;
    bool has_only_stills; /* besides its animations and indexed frames, whatever their numbers */

    /* Known only to the packer. */
    bool has_own_pivots; /* that authors gave */
    bool is_premultiplied;
    double scale; /* pixels to an engine's unit */
};

/* Each of these copies its arguments' strings. */

cel_status_t cel_atlas_create(const char *path, cel_atlas_t **atlas, cel_error_t *error);
cel_status_t cel_atlas_add_page(cel_atlas_t *atlas, const char *image, int width, int height,
                                cel_error_t *error);

/* The frame's page must have been added, and gives it its image. */
cel_status_t cel_atlas_add_frame(cel_atlas_t *atlas, const cel_frame_t *frame, cel_error_t *error);

/* `animation` receives one with no frames, which the atlas owns. No other may have its name. */
cel_status_t cel_atlas_add_animation(cel_atlas_t *atlas, const char *name, cel_playback_t playback,
                                     cel_animation_t **animation, cel_error_t *error);

/* NULL for none. */
cel_animation_t *cel_atlas_animation(const cel_atlas_t *atlas, const char *name);

/* How many steps it plays, and the place in the atlas of the frame that one shows. */
static inline size_t
cel_animation_length(const cel_animation_t *animation)
{
    return cel_playback_length(animation->playback, animation->frames.count);
}

static inline size_t
cel_animation_step(const cel_animation_t *animation, size_t step)
{
    return animation->frames
        .items[cel_playback_frame(animation->playback, animation->frames.count, step)];
}

/* The length of `name` before a final "_N", which libGDX takes as an index; 0 if it has none. */
size_t cel_indexed_name_length(const char *name);

/* The stored pixels' place in the upright, untrimmed sprite. */
cel_rect_t cel_frame_trimmed(const cel_frame_t *frame);

/* Sets the frame's region from its corner in the page and its upright size, after its turn. */
void cel_frame_place(cel_frame_t *frame, cel_rect_t upright);

#endif
