/* A scene's or a canvas's own fonts. */
#ifndef CEL_PAINT_TEXT_FONTS_H
#define CEL_PAINT_TEXT_FONTS_H

#include "paint/assets/assets.h"
#include "paint/text/typeface.h"
#include "paint/text/unicode.h"

/* A shared block: a file, with what an entry restates about it. */
typedef struct cel_own_font {
    cel_font_file_t *file; /* held */
    char *entry;
    char *family;        /* NULL if none is given */
    cel_traits_t stated; /* zeros for what is not */
    CEL_ARRAY(cel_code_range_t) ranges;
    uint64_t id, additions; /* kept by canvas/fonts.c */
} cel_own_font_t;

/* A shared block. */
typedef struct cel_fonts {
    uint64_t identity;
    size_t count;
    cel_own_font_t *items[]; /* held */
} cel_fonts_t;

/* An entry is a file's name, perhaps followed by "#family=Pixel&weight=bold&style=italic". */
size_t cel_font_entry_file_length(const char *entry);

/* Adds a descriptor, unless `value` is NULL, to an entry whose file's name is that long. */
void cel_font_entry_add(cel_buffer_t *entry, size_t file_length, const char *key,
                        const char *value);

cel_status_t cel_own_font_create(cel_font_file_t *file, const char *entry, cel_own_font_t **font,
                                 cel_error_t *error);
cel_traits_t cel_own_font_traits(const cel_own_font_t *font, const cel_typeface_t *typeface);

/* An empty list with room for `capacity` fonts; NULL when out of memory. */
cel_fonts_t *cel_fonts_create(size_t capacity);

/* Adds what tells the scene's fonts from other scenes' to `key`. */
void cel_key_add_fonts(cel_buffer_t *key, const cel_scene_t *scene);

/* The caller releases `fonts`, which is NULL for a scene that has none. */
cel_status_t cel_lookup_fonts(cel_lookup_t *lookup, const cel_fonts_t **fonts, cel_error_t *error);

/* Makes `fonts`, which may be NULL, the scene's, beside the machine's. Their files are not read. */
cel_status_t cel_scene_hold_fonts(cel_scene_t *scene, const cel_fonts_t *fonts, cel_error_t *error);

/* One of the machine's fonts. It lasts as long as the process. */
typedef struct cel_machine_font {
    const char *family, *path;
    const void *data;
    size_t size;
} cel_machine_font_t;

/* Those that the scene's text has been drawn or measured in so far. NULL past the last. */
const cel_machine_font_t *cel_scene_machine_font(const cel_scene_t *scene, size_t index);

/* False when out of memory. */
bool cel_scene_note_machine_font(cel_scene_t *scene, const cel_machine_font_t *font);

#endif
