#include "paint/text/woff.h"

#include "base/file.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include <glib.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

struct cel_unpacked_font {
    char *checksum, *path;
    int descriptor;
    size_t users;
};

/* One for the process, so that a font that a thousand folders name takes one descriptor. */
static GSList *unpacked_fonts;

static bool
is_woff(const char *path)
{
    FILE *file = fopen(path, "rbe");
    char tag[4];

    if (!file)
        return false;
    bool woff = fread(tag, sizeof tag, 1, file) == 1 &&
                (memcmp(tag, "wOFF", 4) == 0 || memcmp(tag, "wOF2", 4) == 0);
    (void)fclose(file);
    return woff;
}

/*
 * Cairo remembers a font by its path after we close it, and descriptors are used again. So each
 * path is spelled differently, with the bits of a serial number as "./" and "/".
 */
static char *
name_descriptor(int descriptor)
{
    static uint64_t serial;
    GString *path = g_string_new("/proc/self/fd/");

    for (uint64_t bits = ++serial; bits; bits >>= 1)
        g_string_append(path, bits & 1 ? "./" : "/");
    g_string_append_printf(path, "%d", descriptor);
    return g_string_free(path, FALSE);
}

static cel_status_t
copy_tables(FT_Face face, FT_ULong size, int descriptor, const char *path, cel_error_t *error)
{
    void *plain = ftruncate(descriptor, (off_t)size) == 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                      : MAP_FAILED;

    if (plain == MAP_FAILED)
        return cel_file_fail(path, error);
    FT_Error failed = FT_Load_Sfnt_Table(face, 0, 0, plain, &size);
    munmap(plain, size);
    return failed ? CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: the WOFF font is damaged", path)
                  : CEL_OK;
}

/* FreeType unpacks the font as it opens it, and gives the whole as table 0. */
static cel_status_t
write_plain(const cel_context_t *context, const char *path, cel_bytes_t packed, int descriptor,
            cel_error_t *error)
{
    FT_Library library;
    FT_Face face;
    FT_ULong size = 0;
    cel_status_t status;

    if (FT_Init_FreeType(&library))
        return cel_out_of_memory(error);
    if (FT_New_Memory_Face(library, (const FT_Byte *)packed.data, (FT_Long)packed.size, 0, &face) ||
        FT_Load_Sfnt_Table(face, 0, 0, NULL, &size))
        status = CEL_FAIL(error, CEL_ERROR_FORMAT, "%s: the WOFF font is damaged", path);
    else
        status = cel_file_check_size(path, size, context->max_memory, error);
    if (status == CEL_OK)
        status = copy_tables(face, size, descriptor, path, error);
    FT_Done_FreeType(library);
    return status;
}

static cel_unpacked_font_t *
find_or_add(cel_bytes_t packed)
{
    char *checksum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)packed.data, packed.size);

    for (const GSList *each = unpacked_fonts; each; each = each->next) {
        cel_unpacked_font_t *font = each->data;
        if (strcmp(font->checksum, checksum) == 0) {
            g_free(checksum);
            font->users++;
            return font;
        }
    }
    cel_unpacked_font_t *font = g_new(cel_unpacked_font_t, 1);
    *font = (cel_unpacked_font_t){.checksum = checksum, .descriptor = -1, .users = 1};
    unpacked_fonts = g_slist_prepend(unpacked_fonts, font);
    return font;
}

cel_status_t
cel_woff_unpack(const cel_context_t *context, const char *path, cel_unpacked_font_t **font,
                cel_error_t *error)
{
    cel_status_t status = CEL_OK;
    cel_bytes_t packed;

    *font = NULL;
    if (!is_woff(path))
        return CEL_OK;
    CEL_TRY(cel_file_read(context, path, context->max_memory, &packed, error));
    cel_unpacked_font_t *found = find_or_add(packed);
    if (!found->path) {
        found->descriptor = memfd_create("celtree-font", MFD_CLOEXEC);
        status = found->descriptor < 0
                     ? cel_file_fail(path, error)
                     : write_plain(context, path, packed, found->descriptor, error);
        found->path = name_descriptor(found->descriptor);
    }
    free(packed.data);
    if (status == CEL_OK)
        *font = found;
    else
        cel_woff_release(found);
    return status;
}

const char *
cel_woff_path(const cel_unpacked_font_t *font)
{
    return font->path;
}

void
cel_woff_release(cel_unpacked_font_t *font)
{
    if (--font->users > 0)
        return;
    unpacked_fonts = g_slist_remove(unpacked_fonts, font);
    if (font->descriptor >= 0)
        close(font->descriptor);
    g_free(font->checksum);
    g_free(font->path);
    g_free(font);
}
