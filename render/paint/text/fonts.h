/* The fonts that a scene may use. */
#ifndef CEL_PAINT_TEXT_FONTS_H
#define CEL_PAINT_TEXT_FONTS_H

#include "paint/assets/assets.h"
#include "value/font.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

/* Text is shaped at this size and scaled, so that no size is too large or too small for Pango. */
enum {
    CEL_SHAPING_SIZE = 32
};

/* A shared block. Hold the lock of cel_fonts_lock() to use it, but not to release it. */
typedef struct cel_fonts {
    FcConfig *config; /* NULL for the machine's own */
    PangoFontMap *map;
    PangoContext *context;
    cel_map_t glyphs; /* shared blocks, kept by glyphs.c */
    cel_map_t faces;  /* shared blocks, kept by face.c */
    GSList *unpacked; /* the WOFF files among them, as cel_unpacked_font_t */
} cel_fonts_t;

/*
 * One lock for every font of the process. Cairo shares its FreeType faces among all font maps, and
 * past ten open ones it closes any that looks idle, without taking that face's own lock.
 * Nothing may be looked up in a cache under this lock, since caches release fonts under theirs.
 */
void cel_fonts_lock(void);
void cel_fonts_unlock(void);

/* Adds what tells the scene's fonts from other scenes' to `key`. */
void cel_key_add_fonts(cel_buffer_t *key, const cel_scene_t *scene);

/* The caller releases `fonts`. */
cel_status_t cel_lookup_fonts(cel_lookup_t *lookup, cel_fonts_t **fonts, cel_error_t *error);

/* Whether text can be drawn in `family` itself, or in one that Fontconfig takes for its equal. */
bool cel_fonts_have_family(const cel_fonts_t *fonts, const char *family);

/* Refuses a scene's entry for a font, with its folder, that could not be loaded. */
cel_status_t cel_font_entry_check(const cel_context_t *context, const char *entry,
                                  cel_error_t *error);

/* An entry is a file's name, perhaps followed by "#family=Pixel&weight=bold&style=italic". */
size_t cel_font_entry_file_length(const char *entry);

#endif
