/* The machine's fonts, as Fontconfig lists them. Its rules for drawing them are not used. */
#include "paint/text/machine.h"

#include "base/system/system.h"

#include <fontconfig/fontconfig.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Each question's FcFontSet, kept for ever: asking takes up to milliseconds. */
static cel_map_t answers;

/* Ours, or NULL for the machine's own. */
static FcConfig *config;

static void
add_folder(cel_buffer_t *xml, const char *element, char path[CEL_PATH_MAX], const char *rest)
{
    if (!*path)
        return;
    cel_system_narrow_path(path);
    cel_buffer_printf(xml, "<%s>", element);
    for (const char *at = path; *at; at++)
        cel_buffer_printf(xml, strchr("<>&", *at) ? "&#%d;" : "%c", *at);
    cel_buffer_printf(xml, "%s</%s>", rest, element);
}

static bool
read_system_folders(FcConfig *own)
{
    cel_buffer_t xml = {0};
    char path[CEL_PATH_MAX];

    cel_buffer_text(&xml, "<fontconfig>");
    for (size_t i = 0; cel_system_font_folder(i, path); i++)
        add_folder(&xml, "dir", path, "");
    cel_system_cache_folder(path);
    add_folder(&xml, "cachedir", path, "/celtree/fonts");
    cel_buffer_text(&xml, "</fontconfig>");
    bool is_read = !xml.failed &&
                   FcConfigParseAndLoadFromMemory(own, (FcChar8 *)xml.data, FcFalse) &&
                   FcConfigBuildFonts(own);
    cel_buffer_finish(&xml);
    return is_read;
}

/* macOS, Windows and a bare Linux have no fonts.conf, of which Fontconfig would complain. */
static bool
configure(void)
{
    static bool is_configured;

    if (is_configured || cel_system_variable("FONTCONFIG_FILE"))
        return true;
    FcConfig *own = FcConfigCreate();
    if (!own)
        return false;
    FcChar8 *file = FcConfigGetFilename(own, NULL);
    is_configured = file || read_system_folders(own);
    if (is_configured && !file)
        config = own;
    else
        FcConfigDestroy(own);
    FcStrFree(file);
    return is_configured;
}

static bool
is_readable(const FcPattern *font)
{
    FcChar8 *format;

    return FcPatternGetString(font, FC_FONTFORMAT, 0, &format) == FcResultMatch &&
           (strcmp((char *)format, "TrueType") == 0 || strcmp((char *)format, "CFF") == 0);
}

static bool
add_face(const FcPattern *font, cel_machine_faces_t *faces)
{
    double weight = FC_WEIGHT_REGULAR, width = FC_WIDTH_NORMAL;
    int index = 0, slant = FC_SLANT_ROMAN;
    FcChar8 *family, *path;

    if (!is_readable(font) || FcPatternGetString(font, FC_FAMILY, 0, &family) != FcResultMatch ||
        FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
        return true;
    FcPatternGetDouble(font, FC_WEIGHT, 0, &weight);
    FcPatternGetDouble(font, FC_WIDTH, 0, &width);
    FcPatternGetInteger(font, FC_SLANT, 0, &slant);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    weight = FcWeightToOpenTypeDouble(weight);
    /* The index's upper half numbers a variable font's named instances. */
    return CEL_PUSH(
        *faces,
        (cel_machine_face_t){
            (char *)family,
            (char *)path,
            (unsigned)index & 0xffff,
            {{weight, weight}, {width, width}, slant == FC_SLANT_ROMAN, slant != FC_SLANT_ROMAN}});
}

static FcFontSet *
list(const FcChar8 *family)
{
    FcPattern *pattern = FcPatternCreate();
    FcObjectSet *fields = FcObjectSetBuild(FC_FAMILY, FC_FILE, FC_INDEX, FC_FONTFORMAT, FC_WEIGHT,
                                           FC_WIDTH, FC_SLANT, NULL);
    FcFontSet *found =
        pattern && fields && (!family || FcPatternAddString(pattern, FC_FAMILY, family))
            ? FcFontList(config, pattern, fields)
            : NULL;

    if (fields)
        FcObjectSetDestroy(fields);
    if (pattern)
        FcPatternDestroy(pattern);
    return found;
}

/* Fontconfig binds a family strongly to those with the same widths, as Calibri to Carlito. */
static FcFontSet *
list_or_equal(const void *family)
{
    FcFontSet *found = list(family);
    FcValueBinding binding;
    FcValue name;

    if (!family || !found || found->nfont > 0)
        return found;
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    if (!pattern)
        return found;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    for (int i = 0;
         found && found->nfont == 0 &&
         FcPatternGetWithBinding(pattern, FC_FAMILY, i, &name, &binding) == FcResultMatch;
         i++) {
        if (binding != FcValueBindingWeak && name.type == FcTypeString) {
            FcFontSetDestroy(found);
            found = list(name.u.s);
        }
    }
    FcPatternDestroy(pattern);
    return found;
}

/* The language is always stated, so that the locale has no say. */
static FcFontSet *
sort(const void *question)
{
    const cel_fallback_request_t *request = question;
    FcPattern *pattern =
        FcPatternBuild(NULL, FC_FAMILY, FcTypeString, request->generic, FC_LANG, FcTypeString,
                       request->language ? request->language : "und", FC_WEIGHT, FcTypeInteger,
                       request->is_bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SLANT,
                       FcTypeInteger, request->is_italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN,
                       FC_COLOR, FcTypeBool, strcmp(request->generic, "emoji") == 0, NULL);
    FcResult result;

    if (!pattern)
        return NULL;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcFontSet *found = FcFontSort(config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    return found ? found : FcFontSetCreate();
}

/* It finishes `key`. NULL when out of memory. */
static const FcFontSet *
ask(cel_buffer_t *key, FcFontSet *(*answer)(const void *question), const void *question)
{
    pthread_mutex_lock(&lock);
    FcFontSet *found = key->failed ? NULL : cel_map_get(&answers, key->data, key->size);
    if (!found && !key->failed && configure()) {
        found = answer(question);
        if (found && !cel_map_put(&answers, key->data, key->size, found)) {
            FcFontSetDestroy(found);
            found = NULL;
        }
    }
    pthread_mutex_unlock(&lock);
    cel_buffer_finish(key);
    return found;
}

bool
cel_machine_list(const char *family, cel_machine_faces_t *faces)
{
    cel_buffer_t key = {0};

    cel_buffer_printf(&key, "%s%s", family ? "=" : "*", family ? family : "");
    const FcFontSet *found = ask(&key, list_or_equal, family);
    for (int i = 0; found && i < found->nfont; i++)
        if (!add_face(found->fonts[i], faces))
            return false;
    return found;
}

bool
cel_machine_fall_back(const cel_fallback_request_t *request, uint32_t code,
                      cel_machine_faces_t *faces)
{
    cel_buffer_t key = {0};
    FcCharSet *codes;

    cel_buffer_printf(&key, "%d%d%s %s", request->is_bold, request->is_italic, request->generic,
                      request->language ? request->language : "");
    const FcFontSet *found = ask(&key, sort, request);
    for (int i = 0; found && i < found->nfont; i++)
        if (FcPatternGetCharSet(found->fonts[i], FC_CHARSET, 0, &codes) == FcResultMatch &&
            FcCharSetHasChar(codes, code) && is_readable(found->fonts[i]))
            return add_face(found->fonts[i], faces);
    return found;
}
