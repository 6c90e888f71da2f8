/* A font file held as bytes, its typefaces, and those at one weight, width and slant. */
#ifndef CEL_PAINT_TEXT_TYPEFACE_H
#define CEL_PAINT_TEXT_TYPEFACE_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include "paint/text/metrics.h"

#include <ft2build.h>
#include <hb.h>
#include <pthread.h>
#include FT_FREETYPE_H

/* HarfBuzz's units to an em, at every size. */
#define CEL_EM_UNITS 1048576.0

/* How far an italic leans, in degrees. */
#define CEL_ITALIC_SLANT 14.0

/* The styles that a typeface offers. Ranges are the least, then the most. */
typedef struct cel_traits {
    double weight[2], stretch[2];
    bool upright, italic;
} cel_traits_t;

/* The style that text asks for. It has no padding. */
typedef struct cel_font_style {
    double weight, stretch; /* as in CSS; the stretch is in percent */
    double slant;           /* in degrees; 0 is upright */
    double size;
    double skew; /* of a made-up italic, in x for each y */
} cel_font_style_t;

typedef struct cel_typeface {
    struct cel_font_file *file;
    unsigned index;
    hb_font_t *font; /* with every axis at its default */
    cel_traits_t traits;
    bool is_color;
    uint32_t version;
    cel_buffer_t families; /* its names, each with its NUL; there is at least one */
    const struct cel_machine_font *machine; /* NULL unless it is one of the machine's */

    pthread_mutex_t lock; /* for what follows, and for what its instances keep */
    cel_map_t instances;
    FT_Library library;
    FT_Face outlines; /* opened by the first instance */
} cel_typeface_t;

/* A shared block. */
typedef struct cel_font_file {
    cel_bytes_t given, plain; /* they differ for WOFF */
    bool owns_bytes;
    size_t count;
    cel_typeface_t typefaces[];
} cel_font_file_t;

enum {
    CEL_FONT_AXES = 5
};

/* It has no padding. */
typedef struct cel_instance_key {
    hb_variation_t axes[CEL_FONT_AXES]; /* those that the typeface lacks come last, as zeros */
    uint32_t axis_count;
    uint32_t is_emboldened;
    float skew;
} cel_instance_key_t;

/* It is held together with its file: see cel_instance_retain(). */
typedef struct cel_instance {
    cel_typeface_t *typeface;
    cel_instance_key_t key;
    hb_font_t *font;
    uint64_t identity; /* which no other has had; never 0 */
    cel_face_metrics_t metrics;
    int strike;  /* the largest size of its bitmaps, as FreeType numbers them; or -1 */
    double grid; /* for a font of bitmaps alone, their pixels to an em; otherwise 0 */
    bool has_half_widths, has_small_caps, has_caps_to_small;

    _Atomic int space_rules[2]; /* 0 until it is known; then 1 for none, or 2 */
    cel_map_t glyphs;           /* shared blocks, kept by glyphs.c */
    size_t picture_bytes;
    const struct cel_glyph *_Atomic recent_outlines[256]; /* among those; read without the lock */
} cel_instance_t;

/* Checks the bytes, and takes them over even if it fails. Messages start with `name`. */
cel_status_t cel_font_file_create(cel_bytes_t bytes, const char *name, uint64_t max_bytes,
                                  cel_font_file_t **file, cel_error_t *error);

/* For a plain font in bytes that are never freed. NULL when out of memory. */
cel_font_file_t *cel_font_file_wrap(cel_bytes_t bytes);

/* Family names are equal whatever their case and spaces. */
bool cel_is_same_family(const char *first, const char *second);
bool cel_typeface_is_named(const cel_typeface_t *typeface, const char *family);

/* Opens a font in a library of its own, which the caller closes in any case. */
FT_Error cel_open_font(cel_bytes_t bytes, unsigned index, FT_Library *library, FT_Face *face);

/* What comes nearest to `style` within `traits`. Release it. NULL when out of memory. */
cel_instance_t *cel_typeface_instance(cel_typeface_t *typeface, const cel_traits_t *traits,
                                      const cel_font_style_t *style);

/* Whether the space takes part in any of the font's rules of position, or of substitution. */
bool cel_instance_has_space_rules(cel_instance_t *instance, bool of_position);

/* Both accept NULL. */
void cel_instance_retain(const cel_instance_t *instance);
void cel_instance_release(const cel_instance_t *instance);

#endif
