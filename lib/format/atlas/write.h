/* Writing atlas descriptions. Names are UTF-8 without control characters. */
#ifndef CEL_FORMAT_ATLAS_WRITE_H
#define CEL_FORMAT_ATLAS_WRITE_H

#include "base/buffer.h"
#include "format/atlas/atlas.h"

typedef struct cel_atlas_writer {
    const cel_atlas_t *atlas;
    size_t page; /* the one to describe, in a format with a file for each */
    cel_buffer_t text;
    cel_error_t *error;
} cel_atlas_writer_t;

typedef struct cel_format_facts {
    const char *name, *extension;
    cel_turn_t turn; /* CEL_TURN_NONE if its engine cannot draw a turned frame */
    bool can_trim, has_file_per_page, has_slice, has_padding, has_pivot, has_durations;
    cel_status_t (*write)(cel_atlas_writer_t *writer);
} cel_format_facts_t;

/* NULL for an unknown format. */
const cel_format_facts_t *cel_format_facts(cel_atlas_format_t format);

cel_status_t cel_write_json_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_json_array_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_phaser_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_aseprite_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_plist_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_libgdx_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_starling_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_godot_atlas(cel_atlas_writer_t *writer);
cel_status_t cel_write_css_atlas(cel_atlas_writer_t *writer);

/* The next frame in the writer's page from `*index`, which moves past it; or NULL. */
const cel_frame_t *cel_writer_next_frame(const cel_atlas_writer_t *writer, size_t *index);

/* The frame that an animation shows at `step`. */
static inline const cel_frame_t *
cel_writer_step(const cel_atlas_writer_t *writer, const cel_animation_t *animation, size_t step)
{
    return writer->atlas->frames.items[cel_animation_step(animation, step)];
}

/* How long that frame lasts, in periods of the animation's rate. */
static inline double
cel_writer_periods(const cel_atlas_writer_t *writer, const cel_animation_t *animation, size_t step)
{
    return animation->is_uneven
               ? cel_writer_step(writer, animation, step)->duration * animation->fps
               : 1;
}

/* Passes to `add` the name of a page's image, with `extension` in place of its own. */
void cel_writer_add_page_name(cel_atlas_writer_t *writer, size_t page, const char *extension,
                              void (*add)(cel_buffer_t *text, const char *name));

/* Adds `name` as XML's text, or as an attribute's value in double quotes. */
void cel_xml_add_escaped(cel_buffer_t *text, const char *name);

/*
 * Adds the frames' own slices to the list of Aseprite's JSON, which is opened unless `*is_open`.
 * `frames` has the atlas's frame for each of the page's `count` entries.
 */
void cel_write_frame_slices(cel_atlas_writer_t *writer, const size_t *frames, size_t count,
                            bool *is_open);

bool cel_frame_is_trimmed(const cel_frame_t *frame);

#endif
