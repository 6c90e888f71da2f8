/* An Aseprite file as it was read. Its pixels stay compressed until they are asked for. */
#ifndef CEL_FORMAT_ASEPRITE_DOCUMENT_H
#define CEL_FORMAT_ASEPRITE_DOCUMENT_H

#include "format/importer.h"
#include "format/playback.h"
#include "scene/merge.h"

/* A grid of pixels or tiles, in the file's bytes. */
typedef struct cel_ase_grid {
    const uint8_t *data; /* NULL for none */
    size_t size;
    uint64_t width, height;
    int item_size;
    bool is_compressed;
} cel_ase_grid_t;

typedef struct cel_ase_tileset {
    uint32_t id, count;
    int width, height; /* of a tile */
    bool first_is_empty;
    cel_ase_grid_t pixels; /* the tiles, one under another */
} cel_ase_tileset_t;

typedef struct cel_ase_layer {
    char *name;
    char *key; /* tells it from the others in a picture's name */
    int level; /* how many groups it is in */
    bool is_visible, is_background, is_group, is_tilemap, is_unknown;
    cel_mix_t mix;
    int opacity;
    uint32_t tileset;
} cel_ase_layer_t;

typedef struct cel_ase_cel {
    int x, y, z_index, opacity;
    cel_ase_grid_t grid;
    uint32_t id_mask, flip_x, flip_y, flip_diagonal; /* the bits of a tile */
} cel_ase_cel_t;

typedef struct cel_ase_frame {
    int milliseconds;
    size_t palette;
} cel_ase_frame_t;

typedef struct cel_ase_palette {
    uint32_t size;
    uint8_t rgba[256][4];
} cel_ase_palette_t;

/* A chunk of user data in the file's bytes, which only the file's facts are read from. */
typedef struct cel_ase_note {
    const uint8_t *data; /* NULL for none */
    size_t size;
    enum {
        CEL_ASE_OF_SPRITE,
        CEL_ASE_OF_LAYER,
        CEL_ASE_OF_CEL, /* `index` is its layer's */
        CEL_ASE_OF_TILESET,
        CEL_ASE_OF_TAG,
        CEL_ASE_OF_SLICE
    } owner;
    size_t frame, index;
    size_t rank; /* among the chunks that follow its owner's: a tileset's tiles come after it */
} cel_ase_note_t;

typedef struct cel_ase_tag {
    char *name; /* no other tag has it */
    size_t first, count;
    cel_playback_t playback;
    cel_color_t color;
    cel_ase_note_t user_data;
} cel_ase_tag_t;

/* It holds from its frame on. The centre and the pivot are from the corner of `bounds`. */
typedef struct cel_ase_slice_key {
    size_t frame;
    cel_rect_t bounds, center;
    cel_point_t pivot;
} cel_ase_slice_key_t;

typedef struct cel_ase_slice {
    char *name;
    bool has_center, has_pivot;
    CEL_ARRAY(cel_ase_slice_key_t) keys;
    cel_ase_note_t user_data;
} cel_ase_slice_t;

/* A shared block, with a copy of the file. */
typedef struct cel_ase {
    int width, height, pixel_size;
    uint8_t clear_index;
    bool has_layer_opacity, merges_groups, has_z_index, has_translucent_colors;
    CEL_ARRAY(cel_ase_frame_t) frames;
    CEL_ARRAY(cel_ase_layer_t) layers;
    CEL_ARRAY(cel_ase_tileset_t) tilesets;
    CEL_ARRAY(cel_ase_palette_t) palettes;
    CEL_ARRAY(cel_ase_tag_t) tags;
    CEL_ARRAY(cel_ase_slice_t) slices;
    CEL_ARRAY(cel_ase_note_t) notes; /* but for those of tags and slices */
    cel_ase_note_t external_files;
    cel_map_t cels;       /* by frame and layer */
    cel_map_t layer_keys; /* to the layers, once all are read */
    cel_map_t tag_names;
    uint8_t bytes[];
} cel_ase_t;

static inline bool
cel_ase_is_indexed(const cel_ase_t *ase)
{
    return ase->pixel_size == 1;
}

bool cel_ase_recognises(const cel_input_t *input);
cel_status_t cel_ase_read(const cel_context_t *context, const cel_input_t *input,
                          const cel_ase_t **ase, cel_error_t *error);

/* Each is NULL for none. */
const cel_ase_cel_t *cel_ase_cel(const cel_ase_t *ase, size_t frame, size_t layer);
const cel_ase_tileset_t *cel_ase_tileset(const cel_ase_t *ase, const cel_ase_layer_t *layer);

/* The part of the canvas that a layer's cel covers; empty for none. */
cel_rect_t cel_ase_cel_rect(const cel_ase_t *ase, size_t frame, size_t layer);

/* The pixels of that part, which must not be empty. */
cel_status_t cel_ase_cel_picture(const cel_context_t *context, const cel_ase_t *ase, size_t frame,
                                 size_t layer, const cel_picture_data_t **picture,
                                 cel_error_t *error);

/* Transparent; NULL when out of memory. */
cel_picture_data_t *cel_ase_blank_picture(int width, int height);

#endif
