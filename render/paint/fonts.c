#include "paint/fonts.h"

#include "base/file.h"
#include "base/filename.h"
#include "base/text.h"
#include "kind/sprite.h"
#include "paint/text.h"
#include "paint/woff.h"

#include <hb-ot.h>
#include <pango/pangofc-fontmap.h>
#include <stdlib.h>

/*
 * Like a browser, prefer colour for emoji, make up a bold or slanted face where a family has none,
 * and scale a font of bitmaps to the size that was asked for. Pango reads the factor by this name.
 */
static const char own_font_rules[] =
    "<fontconfig><match><test name='family'><string>emoji</string></test>"
    "<edit name='color'><bool>true</bool></edit>"
    "</match><match target='font'>"
    "<test name='weight' compare='less_eq'><const>medium</const></test>"
    "<test target='pattern' name='weight' compare='more_eq'><const>semibold</const></test>"
    "<edit name='embolden'><bool>true</bool></edit>"
    "</match><match target='font'>"
    "<test name='slant'><const>roman</const></test>"
    "<test name='color'><bool>false</bool></test>"
    "<test target='pattern' name='slant' compare='not_eq'><const>roman</const></test>"
    "<edit name='matrix'><matrix>"
    "<double>1</double><double>0.25</double><double>0</double><double>1</double>"
    "</matrix></edit></match><match target='font'>"
    "<test name='outline'><bool>false</bool></test>"
    "<edit name='pixelsizefixupfactor'><divide>"
    "<name target='pattern'>pixelsize</name><name target='font'>pixelsize</name>"
    "</divide></edit><edit name='matrix'><times><name>matrix</name><matrix>"
    "<name>pixelsizefixupfactor</name><double>0</double>"
    "<double>0</double><name>pixelsizefixupfactor</name>"
    "</matrix></times></edit></match></fontconfig>";

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void
cel_fonts_lock(void)
{
    pthread_mutex_lock(&lock);
}

void
cel_fonts_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static void
release_glyph(void *glyph)
{
    cel_shared_release(glyph);
}

static void
release_unpacked(void *font)
{
    cel_woff_release(font);
}

/*
 * Pango sorts fonts on threads of its own, which hold the map. If one of them were the last to, it
 * would close the faces outside our lock. There is no call that waits for them.
 */
static void
wait_for_pango(PangoFontMap *map)
{
    const gint64 deadline = g_get_monotonic_time() + 5 * G_TIME_SPAN_SECOND;

    while (g_atomic_int_get(&((GObject *)map)->ref_count) > 1 && g_get_monotonic_time() < deadline)
        g_usleep(100);
}

static void
finish_fonts(void *block)
{
    cel_fonts_t *fonts = block;

    cel_fonts_lock();
    cel_map_finish(&fonts->glyphs, release_glyph);
    cel_map_finish(&fonts->families, NULL);
    g_clear_object(&fonts->context);
    if (fonts->map) {
        wait_for_pango(fonts->map);
        /* Pango 1.50 never releases the configuration that a map ends with. */
        pango_fc_font_map_set_config((PangoFcFontMap *)fonts->map, NULL);
        g_object_unref(fonts->map);
    }
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    g_slist_free_full(fonts->unpacked, release_unpacked);
    cel_fonts_unlock();
}

static cel_status_t
add_file(cel_fonts_t *fonts, const cel_context_t *context, const char *path, cel_error_t *error)
{
    const FcFontSet *set = FcConfigGetFonts(fonts->config, FcSetApplication);
    int before = set ? set->nfont : 0;
    cel_unpacked_font_t *unpacked;

    CEL_TRY(cel_file_check(context, path, error));
    CEL_TRY(cel_woff_unpack(context, path, &unpacked, error));
    if (unpacked)
        fonts->unpacked = g_slist_prepend(fonts->unpacked, unpacked);
    if (!FcConfigAppFontAddFile(fonts->config,
                                (const FcChar8 *)(unpacked ? cel_woff_path(unpacked) : path)) ||
        FcConfigGetFonts(fonts->config, FcSetApplication)->nfont == before)
        return CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: expected a TrueType, OpenType or WOFF font",
                        path);
    return CEL_OK;
}

static cel_status_t
configure(cel_fonts_t *fonts, const cel_scene_t *scene, cel_error_t *error)
{
    fonts->config = scene->system_fonts ? FcInitLoadConfigAndFonts() : FcConfigCreate();
    if (!fonts->config ||
        (!scene->system_fonts &&
         !FcConfigParseAndLoadFromMemory(fonts->config, (const FcChar8 *)own_font_rules, FcTrue)))
        return cel_out_of_memory(error);
    for (size_t i = 0; i < scene->fonts.count; i++) {
        char *path = cel_filename_join(scene->folder, scene->fonts.items[i]);
        cel_status_t status =
            path ? add_file(fonts, &scene->context, path, error) : cel_out_of_memory(error);
        free(path);
        CEL_TRY(status);
    }
    return CEL_OK;
}

/* Without hinting or rounding, and in no language, the machine's settings change nothing. */
static void
start_pango(cel_fonts_t *fonts)
{
    cairo_font_options_t *options = cairo_font_options_create();

    /* Pango would start reading the machine's configuration on a thread, and we a second time. */
    if (!fonts->config)
        FcInit();
    fonts->map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    if (fonts->config)
        pango_fc_font_map_set_config((PangoFcFontMap *)fonts->map, fonts->config);
    fonts->context = pango_font_map_create_context(fonts->map);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(fonts->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(fonts->context, FALSE);
    pango_context_set_language(fonts->context, pango_language_from_string("und"));
}

static cel_status_t
make_fonts(void *data, const void **block, size_t *bytes, cel_error_t *error)
{
    const cel_scene_t *scene = data;
    cel_fonts_t *fonts = cel_shared_create(sizeof *fonts, finish_fonts);

    if (!fonts)
        return cel_out_of_memory(error);
    cel_fonts_lock();
    cel_status_t status = scene->fonts.count ? configure(fonts, scene, error) : CEL_OK;
    if (status == CEL_OK)
        start_pango(fonts);
    cel_fonts_unlock();
    if (status != CEL_OK) {
        cel_shared_release(fonts);
        return status;
    }
    *block = fonts;
    *bytes = 0;
    return CEL_OK;
}

void
cel_key_add_fonts(cel_buffer_t *key, const cel_scene_t *scene)
{
    cel_buffer_add(key, &scene->fonts.count, sizeof scene->fonts.count);
    if (scene->fonts.count == 0)
        return;
    cel_buffer_add(key, &scene->system_fonts, sizeof scene->system_fonts);
    cel_key_add_text(key, scene->folder);
    for (size_t i = 0; i < scene->fonts.count; i++)
        cel_key_add_text(key, scene->fonts.items[i]);
}

cel_status_t
cel_lookup_fonts(cel_lookup_t *lookup, cel_fonts_t **fonts, cel_error_t *error)
{
    const void *block = NULL;

    cel_key_add_fonts(cel_lookup_key(lookup, 'f'), lookup->scene);
    cel_status_t status = cel_cache_get(&lookup->assets->files, &lookup->key, make_fonts,
                                        lookup->scene, &block, error);
    *fonts = (cel_fonts_t *)block;
    return status;
}

static bool
is_installed(FcConfig *config, const FcChar8 *family)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcObjectSet *nothing = FcObjectSetCreate();
    FcFontSet *found = pattern && nothing ? FcFontList(config, pattern, nothing) : NULL;
    bool installed = found && found->nfont > 0;

    if (found)
        FcFontSetDestroy(found);
    if (nothing)
        FcObjectSetDestroy(nothing);
    if (pattern)
        FcPatternDestroy(pattern);
    return installed;
}

/* Fontconfig binds a family strongly to its equals, as Arial to Liberation Sans. */
static bool
has_equal(FcConfig *config, const char *family)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcValueBinding binding;
    FcValue name;
    bool found = false;

    if (!pattern)
        return false;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    for (int i = 0;
         !found && FcPatternGetWithBinding(pattern, FC_FAMILY, i, &name, &binding) == FcResultMatch;
         i++)
        found = binding != FcValueBindingWeak && name.type == FcTypeString &&
                is_installed(config, name.u.s);
    FcPatternDestroy(pattern);
    return found;
}

static bool
has_family(cel_fonts_t *fonts, const char *family)
{
    const char *answer =
        cel_font_is_generic(family) ? "yes" : cel_map_get(&fonts->families, family, strlen(family));

    if (!answer) {
        answer =
            is_installed(fonts->config, (const FcChar8 *)family) || has_equal(fonts->config, family)
                ? "yes"
                : "no";
        cel_map_put(&fonts->families, family, strlen(family), (void *)answer);
    }
    return *answer == 'y';
}

PangoFontDescription *
cel_fonts_describe(cel_fonts_t *fonts, const cel_font_t *font, cel_buffer_t *warnings)
{
    static const PangoStyle styles[] = {[CEL_SLANT_NONE] = PANGO_STYLE_NORMAL,
                                        [CEL_SLANT_ITALIC] = PANGO_STYLE_ITALIC,
                                        [CEL_SLANT_OBLIQUE] = PANGO_STYLE_OBLIQUE};
    PangoFontDescription *description = pango_font_description_new();
    GString *list = g_string_new("");
    char family[CEL_FAMILY_SIZE];
    bool found = false;

    for (const char *families = font->families; cel_font_next_family(&families, family);) {
        found = found || has_family(fonts, family);
        if (!found)
            CEL_LAYOUT_WARN(warnings, "font-stand-in",
                            "the font family \"%s\" is missing, so another is used", family);
        g_string_append_printf(list, "%s%s", list->len ? "," : "", family);
    }
    pango_font_description_set_family(description, list->str);
    g_string_free(list, TRUE);
    pango_font_description_set_absolute_size(description, CEL_SHAPING_SIZE * PANGO_SCALE);
    pango_font_description_set_weight(description, (PangoWeight)(int)font->weight);
    pango_font_description_set_stretch(description, (PangoStretch)font->stretch);
    /* No face leans backwards, so the upright one is the nearest. */
    pango_font_description_set_style(description,
                                     styles[font->angle < 0 ? CEL_SLANT_NONE : font->slant]);
    if (font->small_caps)
        pango_font_description_set_variant(description, PANGO_VARIANT_SMALL_CAPS);
    return description;
}

/* The share of the em square above the baseline, which browsers take from the OS/2 table. */
static double
em_ascent(hb_font_t *font, double ascent, double descent)
{
    enum {
        TYPO_ASCENDER = 68
    };
    hb_blob_t *table = hb_face_reference_table(hb_font_get_face(font), HB_TAG('O', 'S', '/', '2'));
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);

    if (size >= TYPO_ASCENDER + 4 && (bytes[TYPO_ASCENDER] || bytes[TYPO_ASCENDER + 1])) {
        ascent = (int16_t)(bytes[TYPO_ASCENDER] << 8 | bytes[TYPO_ASCENDER + 1]);
        descent = -(int16_t)(bytes[TYPO_ASCENDER + 2] << 8 | bytes[TYPO_ASCENDER + 3]);
    }
    hb_blob_destroy(table);
    return ascent + descent > 0 ? ascent / (ascent + descent) : 0.8;
}

double
cel_fonts_baseline(cel_fonts_t *fonts, const PangoFontDescription *description, int baseline,
                   double size)
{
    PangoFont *font = baseline == CEL_BASELINE_ALPHABETIC
                          ? NULL
                          : pango_context_load_font(fonts->context, description);
    hb_font_extents_t extents;

    if (!font)
        return 0;
    hb_font_get_h_extents(pango_font_get_hb_font(font), &extents);
    double ascent = extents.ascender / (double)(CEL_SHAPING_SIZE * PANGO_SCALE),
           descent = -extents.descender / (double)(CEL_SHAPING_SIZE * PANGO_SCALE);
    double top = -em_ascent(pango_font_get_hb_font(font), ascent, descent) * size;
    g_object_unref(font);
    ascent *= size;
    descent *= size;
    /* Chromium rounds the font's ascent and descent. In small units that would leave nothing. */
    if (ascent >= 3) {
        ascent = round(ascent);
        descent = round(descent);
    }
    const double offsets[] = {[CEL_BASELINE_TOP] = top,
                              [CEL_BASELINE_HANGING] = -0.8 * ascent,
                              [CEL_BASELINE_MIDDLE] = top + size / 2,
                              [CEL_BASELINE_IDEOGRAPHIC] = descent,
                              [CEL_BASELINE_BOTTOM] = top + size};
    return offsets[baseline];
}
