/* What the readers of each format share. */
#ifndef CEL_FORMAT_ATLAS_READ_H
#define CEL_FORMAT_ATLAS_READ_H

#include "format/atlas/slices.h"
#include "format/importer.h"

/* A frame whose name was taken. It waits until every other name is known. */
typedef struct cel_repeated_frame {
    cel_frame_t frame; /* its name belongs to the first of that name */
    size_t position;   /* how many of the atlas's frames come before it */
} cel_repeated_frame_t;

/* One frame of an animation. It waits until every frame is known. */
typedef struct cel_step {
    cel_animation_t *animation;
    cel_frame_t frame; /* its name, and perhaps a duration */
    bool has_place;    /* `frame` also says where its picture is, and that counts for more */
} cel_step_t;

typedef struct cel_atlas_reader {
    cel_context_t context;
    cel_atlas_t *atlas;
    const char *path; /* of the description being read */
    bool sees_files;
    CEL_ARRAY(char *) links; /* the other descriptions to read */
    CEL_ARRAY(cel_repeated_frame_t) repeats;
    CEL_ARRAY(cel_step_t) steps;
    CEL_ARRAY(cel_frame_t) listed; /* the current page's frames as they came, repeats too */
    double scale;                  /* of the current page */
    uint64_t slice_count;          /* in all the frames */
    bool has_run_aliases;          /* a libGDX description repeats numbered frames as a run */
    bool has_only_names;           /* its format has no list of animations */
    bool is_premultiplied;         /* the current page */
    cel_frame_t
        *newest; /* where the last frame is kept until the next comes; NULL for a duplicate */
    cel_error_t *error;
} cel_atlas_reader_t;

/* These two give a string to free(), or NULL when out of memory. */
char *cel_reader_path_beside(const cel_atlas_reader_t *reader, const char *name);

/* The file that `image` means or, if there is none, the path as named, for the message. */
char *cel_reader_find_image(const cel_atlas_reader_t *reader, const char *image);

/* Starts the page that later frames lie in. `image` is as the description has it, or NULL. */
cel_status_t cel_reader_add_page(cel_atlas_reader_t *reader, const char *image);

/* Gives the current page a scale, if `text` is a number above 0. It may be NULL. */
void cel_reader_set_scale(cel_atlas_reader_t *reader, const char *text);

/* A width or height of 0 stands for that of the stored pixels. The caller names the place of a
 * failure. */
cel_status_t cel_reader_add_frame(cel_atlas_reader_t *reader, cel_frame_t frame);

/* Once all is read, adds the repeats in their places, under names of their own. */
cel_status_t cel_reader_add_repeats(cel_atlas_reader_t *reader);

/* Adds to the animation `name`, which starts with `playback` if it is new. Strings are copied. */
cel_status_t cel_reader_add_step(cel_atlas_reader_t *reader, const char *name,
                                 cel_playback_t playback, cel_step_t step);

/* For a frame that is written again only to be a step of the animation `name`. */
cel_status_t cel_reader_add_alias(cel_atlas_reader_t *reader, const char *name, cel_frame_t frame);

/* After the repeats, gives the animations their frames. */
cel_status_t cel_reader_resolve_steps(cel_atlas_reader_t *reader);

/* Gives `frame`, which is the part `sprite` of the canvas, the pivot and borders that it lacks. */
void cel_slice_apply(cel_frame_slice_t slice, cel_rect_t sprite, cel_frame_t *frame);

/* The whole canvas takes borders only from a slice that fills it, or from the only slice. */
void cel_slice_apply_to_canvas(cel_frame_slice_t slice, size_t slice_count, cel_frame_t *frame);

cel_status_t cel_reader_add_link(cel_atlas_reader_t *reader, const char *description);

/* The keys by which tools say that a page is premultiplied, up to a NULL. */
extern const char *const cel_premultiplied_keys[];

/* Makes the current page premultiplied if the object `facts`, which may be NULL, says so. */
void cel_reader_read_alpha(cel_atlas_reader_t *reader, const json_t *facts);

/* Gives a placed frame the polygon, if any, of its `entry`. The caller names a failure's place. */
cel_status_t cel_reader_read_mesh(cel_atlas_reader_t *reader, const json_t *entry,
                                  cel_frame_t *frame);

/* A position or length in whole pixels, kept far enough from the ends of an int to be added to
 * others. */
int cel_to_pixels(double number);
cel_rect_t cel_to_rect(const double numbers[4]);

/* Exactly `count` numbers, with any commas, braces and spaces around them. */
bool cel_scan_list(const char *text, double *numbers, size_t count);

/* Whether it is one of the ways in which packers write "true". It may be NULL. */
bool cel_text_is_true(const char *text);

/* A number, which may be in a string. False for anything else. */
bool cel_value_to_number(const json_t *value, double *number);

/* A key's length without the mark of a repeat. */
static inline size_t
cel_key_length(const char *key)
{
    return strcspn(key, (const char[]){CEL_JSON_REPEAT, 0});
}

/* Reads each member of `frames`, if it is an object. `place` then has the frame's name. */
cel_status_t
cel_read_keyed_frames(cel_atlas_reader_t *reader, json_t *frames, const cel_place_t *place,
                      cel_status_t (*read)(cel_atlas_reader_t *reader, const json_t *entry,
                                           const cel_place_t *place));

cel_status_t cel_read_aseprite_atlas(cel_atlas_reader_t *reader, const cel_input_t *input);
cel_status_t cel_read_json_animations(cel_atlas_reader_t *reader, const json_t *json);
cel_status_t cel_read_json_atlas(cel_atlas_reader_t *reader, const char *text, size_t size);
cel_status_t cel_read_xml_atlas(cel_atlas_reader_t *reader, const char *text, size_t size);
cel_status_t cel_read_libgdx_atlas(cel_atlas_reader_t *reader, const char *text, size_t size);

/* `plist` is the top dictionary, with every leaf as a string or a boolean. */
cel_status_t cel_read_plist_atlas(cel_atlas_reader_t *reader, json_t *plist);

/* An element of a Starling file. `attributes` are pairs of name and value, up to a NULL. */
cel_status_t cel_read_starling_element(cel_atlas_reader_t *reader, const char *name,
                                       const char **attributes);

#endif
