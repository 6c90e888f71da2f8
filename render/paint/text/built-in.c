#include "paint/text/built-in.h"

#include "base/system/system.h"
#include "font-folders.h"

#define SANS "DejaVu Sans"
#define SERIF "DejaVu Serif"
#define MONO "DejaVu Sans Mono"
#define MATH "DejaVu Math TeX Gyre"
#define ARIAL "Liberation Sans"
#define TIMES "Liberation Serif"
#define COURIER "Liberation Mono"

/* find-fonts reads this list too. */
/* clang-format off */
#define FACES(X) \
    X(DEJAVU, DejaVuSans, "DejaVuSans", SANS, 400, 100, false) \
    X(DEJAVU, DejaVuSans_Bold, "DejaVuSans-Bold", SANS, 700, 100, false) \
    X(DEJAVU, DejaVuSans_Oblique, "DejaVuSans-Oblique", SANS, 400, 100, true) \
    X(DEJAVU, DejaVuSans_BoldOblique, "DejaVuSans-BoldOblique", SANS, 700, 100, true) \
    X(DEJAVU, DejaVuSans_ExtraLight, "DejaVuSans-ExtraLight", SANS, 200, 100, false) \
    X(DEJAVU, DejaVuSansCondensed, "DejaVuSansCondensed", SANS, 400, 87.5, false) \
    X(DEJAVU, DejaVuSansCondensed_Bold, "DejaVuSansCondensed-Bold", SANS, 700, 87.5, false) \
    X(DEJAVU, DejaVuSansCondensed_Oblique, "DejaVuSansCondensed-Oblique", SANS, 400, 87.5, true) \
    X(DEJAVU, DejaVuSansCondensed_BoldOblique, "DejaVuSansCondensed-BoldOblique", SANS, 700, 87.5, true) \
    X(DEJAVU, DejaVuMathTeXGyre, "DejaVuMathTeXGyre", MATH, 400, 100, false) \
    X(DEJAVU, DejaVuSansMono, "DejaVuSansMono", MONO, 400, 100, false) \
    X(DEJAVU, DejaVuSansMono_Bold, "DejaVuSansMono-Bold", MONO, 700, 100, false) \
    X(DEJAVU, DejaVuSansMono_Oblique, "DejaVuSansMono-Oblique", MONO, 400, 100, true) \
    X(DEJAVU, DejaVuSansMono_BoldOblique, "DejaVuSansMono-BoldOblique", MONO, 700, 100, true) \
    X(DEJAVU, DejaVuSerif, "DejaVuSerif", SERIF, 400, 100, false) \
    X(DEJAVU, DejaVuSerif_Bold, "DejaVuSerif-Bold", SERIF, 700, 100, false) \
    X(DEJAVU, DejaVuSerif_Italic, "DejaVuSerif-Italic", SERIF, 400, 100, true) \
    X(DEJAVU, DejaVuSerif_BoldItalic, "DejaVuSerif-BoldItalic", SERIF, 700, 100, true) \
    X(DEJAVU, DejaVuSerifCondensed, "DejaVuSerifCondensed", SERIF, 400, 87.5, false) \
    X(DEJAVU, DejaVuSerifCondensed_Bold, "DejaVuSerifCondensed-Bold", SERIF, 700, 87.5, false) \
    X(DEJAVU, DejaVuSerifCondensed_Italic, "DejaVuSerifCondensed-Italic", SERIF, 400, 87.5, true) \
    X(DEJAVU, DejaVuSerifCondensed_BoldItalic, "DejaVuSerifCondensed-BoldItalic", SERIF, 700, 87.5, true) \
    X(LIBERATION, LiberationSans_Regular, "LiberationSans-Regular", ARIAL, 400, 100, false) \
    X(LIBERATION, LiberationSans_Bold, "LiberationSans-Bold", ARIAL, 700, 100, false) \
    X(LIBERATION, LiberationSans_Italic, "LiberationSans-Italic", ARIAL, 400, 100, true) \
    X(LIBERATION, LiberationSans_BoldItalic, "LiberationSans-BoldItalic", ARIAL, 700, 100, true) \
    X(LIBERATION, LiberationSerif_Regular, "LiberationSerif-Regular", TIMES, 400, 100, false) \
    X(LIBERATION, LiberationSerif_Bold, "LiberationSerif-Bold", TIMES, 700, 100, false) \
    X(LIBERATION, LiberationSerif_Italic, "LiberationSerif-Italic", TIMES, 400, 100, true) \
    X(LIBERATION, LiberationSerif_BoldItalic, "LiberationSerif-BoldItalic", TIMES, 700, 100, true) \
    X(LIBERATION, LiberationMono_Regular, "LiberationMono-Regular", COURIER, 400, 100, false) \
    X(LIBERATION, LiberationMono_Bold, "LiberationMono-Bold", COURIER, 700, 100, false) \
    X(LIBERATION, LiberationMono_Italic, "LiberationMono-Italic", COURIER, 400, 100, true) \
    X(LIBERATION, LiberationMono_BoldItalic, "LiberationMono-BoldItalic", COURIER, 700, 100, true)

/* The assembler copies a file at no cost, where a compiler would take minutes over its bytes. */
#define EMBED(folder, symbol, file, ...) \
    __asm__(CEL_READ_ONLY_SECTION "\n.balign 16\n" \
            "cel_" #symbol ": .incbin \"" CEL_##folder##_FOLDER "/" file ".ttf\"\n" \
            "cel_" #symbol "_end:\n.text"); \
    extern const char symbol[] __asm__("cel_" #symbol) __attribute__((visibility("hidden"))); \
    extern const char symbol##_end[] __asm__("cel_" #symbol "_end") __attribute__((visibility("hidden")));

#define DESCRIBE(folder, symbol, file, family, weight, stretch, italic) \
    {family, {{weight, weight}, {stretch, stretch}, !(italic), italic}, symbol, symbol##_end},
/* clang-format on */

FACES(EMBED) /* NOLINT(bugprone-macro-parentheses) */

const cel_built_in_face_t cel_built_in_faces[] = {FACES(DESCRIBE)};
const size_t cel_built_in_count = CEL_COUNT(cel_built_in_faces);

static const cel_family_alias_t aliases[] = {{"sans-serif", SANS, "sans-serif", true},
                                             {"serif", SERIF, "serif", true},
                                             {"monospace", MONO, "monospace", true},
                                             {"cursive", SANS, "sans-serif", true},
                                             {"fantasy", SANS, "sans-serif", true},
                                             {"emoji", SANS, "sans-serif", true},
                                             {"math", MATH, "serif", true},
                                             {"system-ui", SANS, "sans-serif", true},
                                             {"ui-sans-serif", SANS, "sans-serif", true},
                                             {"ui-rounded", SANS, "sans-serif", true},
                                             {"ui-serif", SERIF, "serif", true},
                                             {"ui-monospace", MONO, "monospace", true},
                                             {"-apple-system", SANS, "sans-serif", true},
                                             {"BlinkMacSystemFont", SANS, "sans-serif", true},
                                             {"sans", SANS, "sans-serif", true},
                                             {"sans serif", SANS, "sans-serif", true},
                                             {"mono", MONO, "monospace", true},
                                             {"Arial", ARIAL, "sans-serif"},
                                             {"Helvetica", ARIAL, "sans-serif"},
                                             {"Helvetica Neue", ARIAL, "sans-serif"},
                                             {"Times", TIMES, "serif"},
                                             {"Times New Roman", TIMES, "serif"},
                                             {"Courier", COURIER, "monospace"},
                                             {"Courier New", COURIER, "monospace"},
                                             {SANS, SANS, "sans-serif"},
                                             {SANS " Condensed", SANS, "sans-serif", false, true},
                                             {SERIF, SERIF, "serif"},
                                             {SERIF " Condensed", SERIF, "serif", false, true},
                                             {MONO, MONO, "monospace"},
                                             {MATH, MATH, "serif"},
                                             {ARIAL, ARIAL, "sans-serif"},
                                             {TIMES, TIMES, "serif"},
                                             {COURIER, COURIER, "monospace"}};

const cel_family_alias_t *
cel_built_in_alias(const char *name)
{
    for (size_t i = 0; i < CEL_COUNT(aliases); i++)
        if (cel_is_same_family(aliases[i].name, name))
            return &aliases[i];
    return NULL;
}

cel_typeface_t *
cel_built_in_typeface(const cel_built_in_face_t *face)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static cel_font_file_t *files[CEL_COUNT(cel_built_in_faces)];
    cel_font_file_t **file = &files[face - cel_built_in_faces];

    pthread_mutex_lock(&lock);
    if (!*file)
        *file = cel_font_file_wrap(
            (cel_bytes_t){(void *)face->start, (size_t)(face->end - face->start)});
    cel_typeface_t *typeface = *file ? (*file)->typefaces : NULL;
    pthread_mutex_unlock(&lock);
    return typeface;
}
