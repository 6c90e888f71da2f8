#include <celtree/renderer.h>

#include "base/buffer.h"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <ft2build.h>
#include <hb.h>
#include <isa-l.h>
#include <jansson.h>
#include <jconfig.h>
#include <libdeflate.h>
#include <linebreak.h>
#include <pixman.h>
#include <spng.h>
#include <webp/decode.h>
#include FT_FREETYPE_H

/* libunibreak 1 does not tell its version. */
#ifndef UNIBREAK_VERSION
#define UNIBREAK_VERSION 0x100
#endif

static void
add_freetype(cel_buffer_t *text)
{
    FT_Library library;
    FT_Int major, minor, patch;

    if (FT_Init_FreeType(&library) != 0) {
        text->failed = true;
        return;
    }
    FT_Library_Version(library, &major, &minor, &patch);
    FT_Done_FreeType(library);
    cel_buffer_printf(text, "freetype %d.%d.%d\n", major, minor, patch);
}

static void
add_number(cel_buffer_t *text, const char *name, int number, int base)
{
    cel_buffer_printf(text, "%s %d.%d.%d\n", name, number / base / base, number / base % base,
                      number % base);
}

char *
cel_library_versions(void)
{
    cel_buffer_t text = {0};

    cel_buffer_printf(&text, "celtree %s\ncairo %s\npixman %s\nharfbuzz %s\n", cel_version(),
                      cairo_version_string(), pixman_version_string(), hb_version_string());
    add_freetype(&text);
    cel_buffer_printf(&text, "fribidi %s\nlibunibreak %d.%d\n", FRIBIDI_VERSION,
                      UNIBREAK_VERSION >> 8, UNIBREAK_VERSION & 0xff);
    add_number(&text, "fontconfig", FcGetVersion(), 100);
    cel_buffer_printf(&text, "jansson %s\nspng %s\n", jansson_version_str(), spng_version_string());
    add_number(&text, "libwebp", WebPGetDecoderVersion(), 256);
    /* These three do not tell their version at run time. */
    add_number(&text, "libjpeg-turbo", LIBJPEG_TURBO_VERSION_NUMBER, 1000);
    cel_buffer_printf(&text, "libdeflate %s\nisa-l %d.%d.%d\n", LIBDEFLATE_VERSION_STRING,
                      ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION, ISAL_PATCH_VERSION);
    return cel_buffer_take_text(&text);
}
