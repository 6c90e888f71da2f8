#include "paint/text/fonts.h"

#include "base/file.h"
#include "base/filename.h"
#include "base/parallel.h"
#include "base/text.h"
#include "paint/text/woff.h"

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
release_block(void *block)
{
    cel_shared_release(block);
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
    cel_map_finish(&fonts->glyphs, release_block);
    cel_map_finish(&fonts->faces, release_block);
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

size_t
cel_font_entry_file_length(const char *entry)
{
    const char *mark = strrchr(entry, '#');

    return mark && (g_str_has_prefix(mark, "#family=") || g_str_has_prefix(mark, "#weight=") ||
                    g_str_has_prefix(mark, "#style="))
               ? (size_t)(mark - entry)
               : strlen(entry);
}

/* Reads a weight or a style as the font shorthand does. */
static bool
parse_modifier(const char *modifier, cel_font_t *font)
{
    char text[64];

    snprintf(text, sizeof text, "%s 1px serif", modifier);
    return cel_font_parse(text, font) && strcmp(font->families, "serif") == 0;
}

/* A face keeps its own family too. The highest version wins over an installed font of that name. */
static bool
restate_face(FcPattern *face, const char *key, const char *value)
{
    cel_font_t font;

    if (strcmp(key, "family") == 0) {
        FcPatternDel(face, FC_FONTVERSION);
        FcPatternDel(face, FC_FAMILYLANG);
        return FcPatternAddInteger(face, FC_FONTVERSION, INT_MAX) &&
               FcPatternAdd(face, FC_FAMILY, (FcValue){FcTypeString, {.s = (const FcChar8 *)value}},
                            FcFalse);
    }
    if (!parse_modifier(value, &font))
        return false;
    if (strcmp(key, "weight") == 0) {
        FcPatternDel(face, FC_WEIGHT);
        return font.slant == CEL_SLANT_NONE &&
               FcPatternAddDouble(face, FC_WEIGHT, FcWeightFromOpenTypeDouble(font.weight));
    }
    FcPatternDel(face, FC_SLANT);
    return strcmp(key, "style") == 0 && font.weight == 400 &&
           FcPatternAddInteger(face, FC_SLANT,
                               font.slant == CEL_SLANT_NONE ? FC_SLANT_ROMAN : FC_SLANT_ITALIC);
}

static cel_status_t
restate_faces(FcPattern **faces, int count, const char *descriptors, cel_error_t *error)
{
    GHashTable *table = g_uri_parse_params(descriptors, -1, "&", G_URI_PARAMS_NONE, NULL);
    bool is_valid = table != NULL;

    if (table) {
        GHashTableIter each;
        void *key, *value;
        for (g_hash_table_iter_init(&each, table); g_hash_table_iter_next(&each, &key, &value);)
            for (int i = 0; i < count && is_valid; i++)
                is_valid = restate_face(faces[i], key, value);
        g_hash_table_unref(table);
    }
    return is_valid ? CEL_OK
                    : CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                               "expected a font's family, a weight such as bold or 300, and a "
                               "style such as italic, not \"%s\"",
                               descriptors);
}

static cel_status_t
add_entry(cel_fonts_t *fonts, const cel_context_t *context, const char *entry, cel_error_t *error)
{
    const FcFontSet *set = FcConfigGetFonts(fonts->config, FcSetApplication);
    const int before = set ? set->nfont : 0;
    size_t length = cel_font_entry_file_length(entry);
    char *path = strndup(entry, length);
    cel_status_t status = path ? add_file(fonts, context, path, error) : cel_out_of_memory(error);

    free(path);
    if (status != CEL_OK || !entry[length])
        return status;
    set = FcConfigGetFonts(fonts->config, FcSetApplication);
    return restate_faces(set->fonts + before, set->nfont - before, entry + length + 1, error);
}

cel_status_t
cel_font_entry_check(const cel_context_t *context, const char *entry, cel_error_t *error)
{
    cel_fonts_t fonts = {0};

    cel_fonts_lock();
    fonts.config = FcConfigCreate();
    cel_status_t status =
        fonts.config ? add_entry(&fonts, context, entry, error) : cel_out_of_memory(error);
    cel_fonts_unlock();
    finish_fonts(&fonts);
    return status;
}

static bool
is_renamed(const FcPattern *face)
{
    int version;

    return FcPatternGetInteger(face, FC_FONTVERSION, 0, &version) == FcResultMatch &&
           version == INT_MAX;
}

/* A family that is given to some faces is taken from the renamed ones whose files also claim it. */
static void
reserve_family(const FcFontSet *set, const FcChar8 *given)
{
    FcChar8 *own;

    for (int i = 0; i < set->nfont; i++) {
        FcPattern *face = set->fonts[i];
        for (int place = 1;
             is_renamed(face) && FcPatternGetString(face, FC_FAMILY, place, &own) == FcResultMatch;)
            if (FcStrCmpIgnoreCase(own, given) != 0 || !FcPatternRemove(face, FC_FAMILY, place))
                place++;
    }
}

static void
reserve_given_families(const FcFontSet *set)
{
    FcChar8 *given;

    for (int i = 0; i < set->nfont; i++)
        if (is_renamed(set->fonts[i]) &&
            FcPatternGetString(set->fonts[i], FC_FAMILY, 0, &given) == FcResultMatch)
            reserve_family(set, given);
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
            path ? add_entry(fonts, &scene->context, path, error) : cel_out_of_memory(error);
        free(path);
        CEL_TRY(status);
    }
    reserve_given_families(FcConfigGetFonts(fonts->config, FcSetApplication));
    return CEL_OK;
}

/* Each takes milliseconds. The longer is first, as a new thread starts late. */
static cel_status_t
warm_up(void *data, size_t index, int worker, cel_error_t *error)
{
    (void)data;
    (void)worker;
    (void)error;
    if (index == 0)
        FcInit();
    else
        g_type_ensure(pango_cairo_font_map_get_type());
    return CEL_OK;
}

/* Without hinting or rounding, and in no language, the machine's settings change nothing. */
static void
start_pango(cel_fonts_t *fonts)
{
    cairo_font_options_t *options = cairo_font_options_create();

    /* Pango would start reading the machine's configuration on a thread, and we a second time. */
    if (!fonts->config)
        cel_parallel_for(2, 0, warm_up, NULL, NULL);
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

bool
cel_fonts_have_family(const cel_fonts_t *fonts, const char *family)
{
    return cel_font_is_generic(family) || is_installed(fonts->config, (const FcChar8 *)family) ||
           has_equal(fonts->config, family);
}
